"""Sums over any n: are two expressions equal, and is one equation another one rearranged?

The rules of Σ turn any expression into a ratio of polynomials, in the coefficients, the means, n,
and plain sums such as Σxᵢyᵢ. Two expressions agree for all data when those polynomials do.
"""

import itertools
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import sympy as sp
from sympy.core.sympify import converter
from sympy.polys.rings import PolyElement
from sympy.printing.str import StrPrinter


class Entry(sp.Symbol):
    """A letter that carries the index i, and so cannot leave a Σ."""


class Sigma(sp.Function):
    """Σ over i = 1, …, n. It stays as it is written, so a step's form can be judged."""

    nargs = 1

    def _eval_derivative(self, symbol: sp.Symbol) -> sp.Expr:
        return Sum(self.args[0].diff(symbol))

    def _sympystr(self, printer: StrPrinter) -> str:
        return f"Sum({printer.doprint(self.args[0])})"


Sum = Sigma  # SymPy's printers would take a class called Sum for their own
n, b0, b1, x_bar, y_bar = CONSTANTS = sp.symbols("n b0 b1 x_bar y_bar")
x_i, y_i, y_hat_i = ENTRIES = [Entry(name) for name in ("x_i", "y_i", "y_hat_i")]
converter[type(...)] = lambda _: sp.Symbol("...")  # so that an unfinished answer reaches `check`

Facts = tuple[tuple[sp.Expr, sp.Expr], ...]  # each replaces a symbol or a plain sum
MEANS: Facts = ((Sum(x_i), n * x_bar), (Sum(y_i), n * y_bar))
HIGHEST_POWER, MOST_PRODUCTS = 4, 3000
POWERS = [p for p in itertools.product(range(5), repeat=3) if 0 < sum(p) <= HIGHEST_POWER]
SUMS = {powers: Sum(sp.Mul(*map(sp.Pow, ENTRIES, powers))) for powers in POWERS}
RING, *_ = sp.ring([*ENTRIES, *CONSTANTS, *SUMS.values()], sp.QQ)
LETTERS = dict(zip(RING.symbols, RING.gens, strict=True))


class TooHard(ValueError):
    """The rules of Σ do not reach this expression, or would take too long over it."""


class Ratio(NamedTuple):
    top: PolyElement
    bottom: PolyElement = RING.one


def _times(a: PolyElement, b: PolyElement) -> PolyElement:
    if len(a) * len(b) > MOST_PRODUCTS:
        raise TooHard("That multiplies out to far more terms than any line here needs.")
    return a * b


def _plus(a: Ratio, b: Ratio) -> Ratio:
    if a.bottom == b.bottom:
        return Ratio(a.top + b.top, a.bottom)
    return Ratio(_times(a.top, b.bottom) + _times(b.top, a.bottom), _times(a.bottom, b.bottom))


@lru_cache(4096)
def ratio(expression: sp.Expr, facts: Facts = ()) -> Ratio:
    """The expression multiplied out, with the facts put in."""
    if expression in (known := dict(facts)):
        return ratio(known[expression], facts)
    if expression in LETTERS or expression.is_Rational:
        return Ratio(LETTERS.get(expression) or RING(expression))
    if isinstance(expression, Sum):
        return _add_up(ratio(expression.args[0], facts), facts)
    if expression.is_Add:
        total = Ratio(RING.zero)
        for term in expression.args:
            total = _plus(total, ratio(term, facts))
        return total
    if expression.is_Mul:
        factors = [ratio(factor, facts) for factor in expression.args]
    elif (
        expression.is_Pow and expression.exp.is_Integer and abs(expression.exp) <= 2 * HIGHEST_POWER
    ):
        top, bottom = ratio(expression.base, facts)
        if expression.exp < 0 and not top:
            raise TooHard("That divides by something that is always 0.")
        factors = [Ratio(top, bottom) if expression.exp > 0 else Ratio(bottom, top)] * abs(
            expression.exp
        )
    elif expression.is_number and not expression.is_finite:
        raise TooHard("That divides by 0.")
    else:
        raise TooHard("Use only + − * /, small whole powers and Sum.")
    top = bottom = RING.one
    for factor in factors:
        top, bottom = _times(top, factor.top), _times(bottom, factor.bottom)
    return Ratio(top, bottom)


def _add_up(summand: Ratio, facts: Facts) -> Ratio:
    """The rules of Σ: split it into terms, take out each one's factor, and count a constant."""
    if any(any(powers[:3]) for powers in summand.bottom):
        raise TooHard("No rule of Σ deals with dividing by something that changes with i.")
    total = RING.zero
    for powers, number in summand.top.items():
        if sum(powers[:3]) > HIGHEST_POWER:
            raise TooHard("No line here needs so high a power inside a Σ.")
        plain_sum = ratio(SUMS.get(powers[:3], n), facts).top
        total += plain_sum.mul_term(((0, 0, 0, *powers[3:]), number))
    return Ratio(total, summand.bottom)


def equal(left: sp.Expr, right: sp.Expr, facts: Facts = ()) -> bool:
    """Whether they agree for every n and all data. Without `MEANS`, x̄ and ȳ are any numbers."""
    return not ratio(left - right, facts).top


def is_multiple(line: PolyElement, source: PolyElement, estimates: Iterable[sp.Symbol]) -> bool:
    """Whether line = 0 is source = 0 rearranged: it is a multiple of it, but not by 0, and not by
    anything with an estimate in it. Anything else is taken not to be 0."""
    ring = line.ring
    places = [ring.symbols.index(symbol) for symbol in estimates if symbol in ring.symbols]

    def leading(polynomial: PolyElement) -> PolyElement:
        """What multiplies the highest power of the estimates."""
        degrees = {powers: [powers[k] for k in places] for powers in polynomial}
        highest = max(degrees.values())
        terms = {powers: c for powers, c in polynomial.items() if degrees[powers] == highest}
        return ring(
            {
                tuple(0 if k in places else p for k, p in enumerate(powers)): c
                for powers, c in terms.items()
            }
        )

    return bool(line and source) and line * leading(source) == source * leading(line)


def rearranges(line: sp.Expr, source: sp.Expr, facts: Facts = ()) -> bool:
    return is_multiple(ratio(line, facts).top, ratio(source, facts).top, (b0, b1))


def terms(expression: sp.Expr) -> tuple[sp.Expr, ...]:
    return tuple(sp.Add.make_args(expression))


def outside_sums(expression: sp.Expr) -> set[Entry]:
    return set(expression.xreplace({s: sp.Dummy() for s in expression.atoms(Sum)}).atoms(Entry))
