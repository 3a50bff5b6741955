"""The one rule for rounding, and arithmetic that follows every working which the rule allows."""

import operator
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib.arrays import Array

RULE = (
    "Give each number exactly, or to at least three significant figures. "
    "You may round the steps on the way to three figures too."
)
DUST = 1e-9  # what floating point may get wrong, in numbers of this course's size
FIGURES = np.array([3, 4, 5])  # more than these is as good as exact


def roundings(values: Array) -> Array:
    """The values as they are, and then to each number of figures. A final 5 may go either way."""
    first_place = np.floor(np.log10(np.maximum(abs(values), DUST)))
    units = 10.0 ** np.add.outer(1 - FIGURES, first_place)
    both_ways = [np.rint(values / units + nudge) * units for nudge in (-1e-6, 1e-6)]
    return np.concatenate([[values], *both_ways]).round(12)


def _distinct(results: Array) -> Array:
    if results.ndim == 1:
        return np.unique(results)
    return np.array(list({row.tobytes(): row for row in results}.values()))


class Rounded:
    """A number, or a list of them, with every value that honest working can give it."""

    __array_ufunc__ = None  # so that an array on the left leaves the arithmetic to us

    def __init__(self, exact: ArrayLike, *others: Array) -> None:
        """Each of the `others` lists further results."""
        self.exact = np.asarray(exact, float)
        self.results = _distinct(np.concatenate([[self.exact], *others]))

    def accepts(self, answer: Array | float) -> Any:
        """Whether that is such a result, rounded or not. There is a verdict for each entry."""
        return np.isclose(self._as_used, answer, rtol=5e-5, atol=DUST).any(axis=0)

    def is_near(self, answer: Array | float) -> bool:
        """Whether rounding could be to blame: it is off by no more than 1 in its second figure."""
        second_place = 10 ** np.floor(np.log10(abs(self.exact) + DUST) - 1)
        comes_out_whole = abs(self.exact - np.round(self.exact)) < DUST
        return bool(abs(self.exact - answer) <= second_place and not comes_out_whole)

    @cached_property
    def _as_used(self) -> Array:
        """Each result may be rounded before it is written down, or used."""
        return _distinct(np.concatenate(roundings(self.results)))

    def _apply(self, operation: Callable[[Any, Any], Any], other: Any) -> "Rounded":
        other = other if isinstance(other, Rounded) else Rounded(other)
        exact = operation(self.exact, other.exact)
        ours, theirs = (side._as_used.reshape(len(side._as_used), -1) for side in (self, other))
        return Rounded(exact, operation(ours[:, None], theirs).reshape(-1, *exact.shape))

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
        totals = np.zeros(1)
        for entry in self._as_used.T:
            totals = np.unique(np.add.outer(totals, np.unique(entry)).round(12))
        return Rounded(self.exact.sum(), totals)
