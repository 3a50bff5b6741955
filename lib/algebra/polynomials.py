"""Expressions multiplied out. Two agree for every n, p and data set when these forms of them do.

A form is a ratio of polynomials. Their letters are the coefficients, the means, n, plain sums such
as Σxᵢyᵢ, and products of matrices.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from lib.algebra import matrices
from lib.algebra.matrices import Word

Factor = str | Word  # a number: a symbol, a plain sum, or a row times a column
MOST_PRODUCTS, MOST_FACTORS, LARGEST = 3000, 24, 10**200


class Term(NamedTuple):
    factors: tuple[Factor, ...] = ()
    word: Word = ()  # empty for a number, and for the identity


Polynomial = dict[Term, int]


class TooHard(ValueError):
    """The rules do not reach this expression, or would take too long over it."""


def collect(terms: Iterable[tuple[Term, int]]) -> Polynomial:
    total: Polynomial = {}
    for term, count in terms:
        total[term] = total.get(term, 0) + count
    return {term: count for term, count in total.items() if count}


@lru_cache(20_000)
def _join(a: Term, b: Term) -> Term:
    numbers, word = matrices.split(a.word + b.word)
    named = ["n" if all(letter.name == "1" for letter in number) else number for number in numbers]
    factors = sorted([*a.factors, *b.factors, *named], key=str)
    if len(factors) + len(word) > MOST_FACTORS:
        raise TooHard("No line here needs so high a power.")
    return Term(tuple(factors), word)


def _times(a: Polynomial, b: Polynomial) -> Polynomial:
    if len(a) * len(b) > MOST_PRODUCTS:
        raise TooHard("That multiplies out to far more terms than any line here needs.")
    product = collect((_join(s, t), j * k) for s, j in a.items() for t, k in b.items())
    if any(abs(count) > LARGEST for count in product.values()):
        raise TooHard("No line here needs so large a number.")
    return product


@dataclass(frozen=True, eq=False)
class Form:
    """It is false when it is zero."""

    top: Polynomial
    bottom: Polynomial

    def __bool__(self) -> bool:
        return bool(self.top)

    def __neg__(self) -> "Form":
        return Form({term: -count for term, count in self.top.items()}, self.bottom)

    def __add__(self, other: "Form") -> "Form":
        if self.bottom == other.bottom:
            return Form(collect([*self.top.items(), *other.top.items()]), self.bottom)
        ours, theirs = _times(self.top, other.bottom), _times(other.top, self.bottom)
        return Form(collect([*ours.items(), *theirs.items()]), _times(self.bottom, other.bottom))

    def __sub__(self, other: "Form") -> "Form":
        return self + -other

    def __mul__(self, other: "Form") -> "Form":
        return Form(_times(self.top, other.top), _times(self.bottom, other.bottom))

    def __truediv__(self, other: "Form") -> "Form":
        if not other:
            raise TooHard("That divides by 0.")
        return self * Form(other.bottom, other.top)

    def same(self, other: "Form") -> bool:
        return self.top == other.top if self.bottom == other.bottom else not self - other

    def factors(self) -> set[Factor]:
        return {factor for term in [*self.top, *self.bottom] for factor in term.factors}

    def each_term(self, change: Callable[[Term], "Form"]) -> "Form":
        """Change each term of the top. What it changes into must have no denominator."""
        parts = ((change(term).top, count) for term, count in self.top.items())
        top = collect((term, k * count) for part, count in parts for term, k in part.items())
        return Form(top, self.bottom)


def monomial(factors: Iterable[Factor] = (), word: Word = (), count: int = 1) -> Form:
    return Form(collect([(_join(Term(tuple(factors), word), Term()), count)]), {Term(): 1})


ZERO, ONE = monomial(count=0), monomial()


@lru_cache(20_000)
def put(form: Form, factor: Factor, formula: Form) -> Form:
    """The form, with a formula in place of one of its letters."""

    def change(term: Term) -> Form:
        result = monomial((other for other in term.factors if other != factor), term.word)
        for _ in range(term.factors.count(factor)):
            result *= formula
        return result

    if factor not in form.factors():
        return form
    top, bottom = (Form(part, ONE.top).each_term(change).top for part in (form.top, form.bottom))
    return Form(top, bottom)


def derivative(form: Form, factor: str) -> Form:
    def change(term: Term) -> Form:
        rest = Counter(term.factors) - Counter([factor])
        return monomial(rest.elements(), count=term.factors.count(factor))

    if any(factor in term.factors for term in form.bottom):
        raise TooHard("No line here needs the derivative of a quotient.")
    return form.each_term(change)


def cancelled(form: Form) -> Form:
    """The form, with each matrix that meets its inverse taken out."""

    def change(term: Term) -> Form:
        result = monomial(word=matrices.cancel(term.word))
        for f in term.factors:
            result *= monomial([f]) if isinstance(f, str) else monomial(word=matrices.cancel(f))
        return result

    return form.each_term(change)


@lru_cache(20_000)
def _grouped(form: Form, may_hold: Callable[[Factor], bool]) -> dict[Term, Polynomial]:
    """Each product of the other letters → what multiplies it."""
    groups: dict[Term, Polynomial] = {}
    for (factors, word), count in form.top.items():
        others = tuple(factor for factor in factors if not may_hold(factor))
        groups.setdefault(Term(others, word), {})[Term(tuple(filter(may_hold, factors)))] = count
    return groups


def multiplier(line: Form, source: Form, may_hold: Callable[[Factor], bool]) -> Form | None:
    """What turns source = 0 into line = 0, if that is not 0 and has only letters that it may hold.

    Denominators are cleared first, and are taken not to be 0.
    """
    ours, theirs = _grouped(line, may_hold), _grouped(source, may_hold)
    if not ours or ours.keys() != theirs.keys():
        return None
    group = min(theirs, key=lambda group: len(theirs[group]))
    fits = _times(line.top, theirs[group]) == _times(source.top, ours[group])
    return Form(ours[group], theirs[group]) if fits else None
