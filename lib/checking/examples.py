"""Small data on which a wrong line fails, for the learner to try with a pencil."""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

import sympy as sp

from lib.algebra import ENTRIES, Entry, Sum, b0, b1, n, x_bar, x_i, y_bar, y_hat_i, y_i

Data = dict[sp.Symbol, sp.Expr | list[int]]  # a number for each constant, and a list for an entry
SHOWN = {n: "n", x_i: "x", y_i: "y", y_hat_i: "ŷ", x_bar: "x̄", y_bar: "ȳ", b0: "b₀", b1: "b₁"}


class Example(NamedTuple):
    data: str
    left: str
    right: str


def data_sets() -> Iterator[Data]:
    """Whole numbers with whole means. The least-squares line is whole too, and is not (b₀, b₁)."""
    rng = random.Random(0)
    for size in [3] * 6 + [4, 5, 6, 7, 8, 9, 10, 11, 12]:
        while True:
            x, y, y_hat = (rng.choices(range(1, 10), k=size) for _ in ENTRIES)
            sxx = size * sum(a * a for a in x) - sum(x) ** 2
            sxy = size * sum(a * b for a, b in zip(x, y, strict=True)) - sum(x) * sum(y)
            whole = sxx and sxy and not (sum(x) % size or sum(y) % size or sxy % sxx)
            if whole and sum(x) != sum(y):
                break
        numbers = {n: size, b0: rng.randint(1, 4), b1: rng.randint(2, 4)}
        numbers |= {x_bar: sum(x) // size, y_bar: sum(y) // size}
        yield {x_i: x, y_i: y, y_hat_i: y_hat} | {s: sp.Integer(v) for s, v in numbers.items()}


def value(expression: sp.Expr, data: Data) -> sp.Expr:
    def total(summand: sp.Expr) -> sp.Expr:
        rows = zip(*(map(sp.Integer, data[entry]) for entry in ENTRIES), strict=True)
        return sp.Add(*(summand.xreplace(dict(zip(ENTRIES, row, strict=True))) for row in rows))

    constants = {symbol: v for symbol, v in data.items() if not isinstance(symbol, Entry)}
    return expression.xreplace(constants).replace(Sum, total)


def counterexample(
    left: sp.Expr, right: sp.Expr, adjust: Callable[[Data], Data] = lambda data: data
) -> Example | None:
    """Data on which the two differ. `adjust` makes the data meet whatever is taken as given."""
    used = left.free_symbols | right.free_symbols | {n}
    used |= {entry for mean, entry in ((x_bar, x_i), (y_bar, y_i)) if mean in used}
    for data in map(adjust, data_sets()):
        sides = value(left, data), value(right, data)
        if all(side.is_finite for side in sides) and sides[0] != sides[1]:
            shown = ", ".join(f"{name} = {data[s]}" for s, name in SHOWN.items() if s in used)
            return Example(*(str(part).replace("-", "−") for part in (shown, *sides)))
    return None
