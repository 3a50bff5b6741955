"""Sums over any n: are two expressions equal, and if not, on what data.

Write a line of a derivation as it stands on the page: Σ(yᵢ − ȳ)² is `Sum((y_i - y_bar)**2)`.
"""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

import sympy as sp


class Entry(sp.Symbol):
    """A letter that carries the index i, and so cannot leave a Σ."""


class Sigma(sp.Function):
    """Σ over i = 1, …, n. It stays as it is written, so a step's form can be judged."""

    nargs = 1

    def _eval_derivative(self, symbol: sp.Symbol) -> sp.Expr:
        return Sum(self.args[0].diff(symbol))

    def _sympystr(self, printer: Any) -> str:
        return f"Sum({printer._print(self.args[0])})"


Sum = Sigma  # SymPy's printers would take a class called Sum for their own
n, b0, b1, x_bar, y_bar = sp.symbols("n b0 b1 x_bar y_bar")
x_i, y_i, y_hat_i = (Entry(name) for name in ("x_i", "y_i", "y_hat_i"))
SYMBOLS = {n: "n", b0: "b₀", b1: "b₁", x_bar: "x̄", y_bar: "ȳ", x_i: "x", y_i: "y", y_hat_i: "ŷ"}
MEANS = {x_bar: Sum(x_i) / n, y_bar: Sum(y_i) / n}


def add_up(summand: sp.Expr, total: Callable[[sp.Expr], sp.Expr]) -> sp.Expr:
    """The rules of Σ: split the summand into terms, and take each one's constant factor out.

    `total` gives the sum of what remains, which is a product of entries, or 1.
    """
    entries = summand.atoms(Entry)
    terms = (t.as_independent(*entries, as_Add=False) for t in sp.Add.make_args(sp.expand(summand)))
    return sp.Add(*(constant * total(rest) for constant, rest in terms))


def outside_sums(expression: sp.Expr) -> set[Entry]:
    return set(expression.xreplace({s: sp.Dummy() for s in expression.atoms(Sum)}).atoms(Entry))


def equal(left: sp.Expr, right: sp.Expr, means: bool = False) -> bool:
    """Whether they agree for every n and all data. Without `means`, x̄ and ȳ are any numbers."""

    def moment(product: sp.Expr) -> sp.Expr:
        return n if product == 1 else sp.Symbol(f"Σ {product}")

    difference = (left - right).xreplace(MEANS if means else {})
    return bool(sp.cancel(difference.replace(Sum, lambda inside: add_up(inside, moment))) == 0)


class Counterexample(NamedTuple):
    data: dict[sp.Symbol, Any]  # a whole number for each symbol, or a list of them for an entry
    left: sp.Expr
    right: sp.Expr
    false_means: bool  # with the true x̄ and ȳ, the two sides would agree


def counterexample(left: sp.Expr, right: sp.Expr) -> Counterexample | None:
    """Small whole numbers on which the two differ. x̄ and ȳ are the true means, if that will do."""
    rng = random.Random(0)
    off = equal(left, right, means=True)
    for attempt in range(200):
        size = 3 + attempt // 40
        data: dict[sp.Symbol, Any] = {n: size, b0: rng.randint(1, 4), b1: rng.randint(2, 4)}
        for entry in (x_i, y_i, y_hat_i):
            data[entry] = rng.sample(range(1, 10), size)
            data[entry][-1] += -sum(data[entry]) % size  # so that the mean is whole
        data |= {x_bar: sum(data[x_i]) // size + off, y_bar: sum(data[y_i]) // size + off}
        sides = value(left, data), value(right, data)
        if sp.simplify(sides[0] - sides[1]) != 0:
            used = left.free_symbols | right.free_symbols
            used |= {entry for mean in used & set(MEANS) for entry in MEANS[mean].free_symbols}
            return Counterexample({s: data[s] for s in SYMBOLS if s in used | {n}}, *sides, off)
    return None


def value(expression: sp.Expr, data: dict[sp.Symbol, Any]) -> sp.Expr:
    def total(summand: sp.Expr) -> sp.Expr:
        entries = summand.atoms(Entry)
        rows = ({entry: sp.Integer(data[entry][i]) for entry in entries} for i in range(data[n]))
        return sp.Add(*(summand.xreplace(row) for row in rows))

    constants = {s: sp.Integer(v) for s, v in data.items() if not isinstance(s, Entry)}
    return expression.xreplace(constants).replace(Sum, total)
