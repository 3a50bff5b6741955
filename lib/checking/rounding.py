"""The one rule for rounding, and arithmetic that follows every working which the rule allows."""

import operator
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib.arrays import Array

UNITS = 10.0 ** -np.arange(2, 9)  # of the third figure and of later ones, if the first is worth 1
RULE = (
    "Give each number exactly, or to at least three significant figures. "
    "You may round the steps on the way to three figures too."
)
DUST = 1e-9  # what floating point may get wrong, in numbers of this course's size


def roundings(values: ArrayLike) -> Array:
    """Each value to three figures, and to more. A final 5 may go either way."""
    values = np.asarray(values, float)
    units = np.multiply.outer(UNITS, 10 ** np.floor(np.log10(np.maximum(abs(values), DUST))))
    steps = values / units
    both_ways = [np.rint(steps + nudge) * units for nudge in (-1e-6, 1e-6)]
    return np.concatenate(both_ways).round(12)  # so that a power of 2 stays a whole number


class Rounded:
    """A number, or a list of them, with the least and the most that honest working can make it."""

    __array_ufunc__ = None  # so that an array on the left leaves the arithmetic to us

    def __init__(self, exact: ArrayLike, *others: ArrayLike) -> None:
        self.exact = np.asarray(exact, float)
        results = np.array([exact, *others], float)
        self.low, self.high = results.min(axis=0), results.max(axis=0)

    def accepts(self, answer: Array | float) -> Any:
        """Whether that is such a result, or one of them rounded. There is a verdict for each."""
        within = (self.low - DUST <= answer) & (answer <= self.high + DUST)
        ends = np.concatenate([roundings(self.low), roundings(self.high)])
        return within | (abs(ends - answer) <= DUST).any(axis=0)

    def is_near(self, answer: Array | float) -> bool:
        """Whether rounding could be to blame: it is off by no more than 1 in its second figure."""
        second_place = 10 ** np.floor(np.log10(abs(self.exact) + DUST) - 1)
        comes_out_whole = abs(self.exact - np.round(self.exact)) < DUST
        return bool(abs(self.exact - answer) <= second_place and not comes_out_whole)

    @cached_property
    def _ends(self) -> tuple[Array, Array]:
        """It is about to be used, so it may be rounded first."""
        low, high = roundings(self.low).min(axis=0), roundings(self.high).max(axis=0)
        return np.minimum(self.low, low), np.maximum(self.high, high)

    def _apply(self, operation: Callable[[Any, Any], Any], other: Any) -> "Rounded":
        other = other if isinstance(other, Rounded) else Rounded(other)
        corners = [operation(a, b) for a in self._ends for b in other._ends]
        return Rounded(operation(self.exact, other.exact), *corners)

    def __add__(self, other: Any) -> "Rounded":
        return self._apply(operator.add, other)

    def __sub__(self, other: Any) -> "Rounded":
        return self._apply(operator.sub, other)

    def __mul__(self, other: Any) -> "Rounded":
        return self._apply(operator.mul, other)

    def __truediv__(self, other: Any) -> "Rounded":
        return self._apply(operator.truediv, other)

    def __pow__(self, other: Any) -> "Rounded":
        return self._apply(operator.pow, other)

    __radd__, __rmul__ = __add__, __mul__

    def __rsub__(self, other: Any) -> "Rounded":
        return Rounded(other) - self

    def __rtruediv__(self, other: Any) -> "Rounded":
        return Rounded(other) / self

    def __rpow__(self, other: Any) -> "Rounded":
        return Rounded(other) ** self

    def sum(self) -> "Rounded":
        return Rounded(self.exact.sum(), *(end.sum() for end in self._ends))
