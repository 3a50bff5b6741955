"""Pencil: work out a number, or a few. Fractions and sensible rounding pass."""

import re
import reprlib
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib.checking.feedback import Feedback, right, wrong


def read_number(answer: Any) -> float:
    """A number of any type, or text such as "17/15". Anything else raises ValueError."""
    try:
        if isinstance(answer, str) and re.fullmatch(r"[-−+\d./ ]{1,40}", answer):
            top, _, bottom = answer.replace("−", "-").partition("/")
            answer = Fraction(top) / Fraction(bottom or 1)
        if not isinstance(answer, str | bool) and np.isfinite(number := float(answer)):
            return number
    except (TypeError, ValueError, ArithmeticError):
        pass
    raise ValueError(f"{reprlib.repr(answer)} is not a number. Write 1.25 or 5/4, with no quotes.")


def agrees(answer: float, exact: float) -> bool:
    """Whether it is the exact value, rounded to two decimals or to two figures at least."""
    whole, _, decimals = f"{abs(answer):.9f}".rstrip("0").partition(".")
    places, figures = len(decimals), len((whole + decimals).lstrip("0"))
    if figures < (2 if places else 3):
        places = max(places + 1, 2)
    slack = 0.5 * 10.0**-places
    if abs(round(exact, 2) - exact) > 1e-9:  # steps on the way will have been rounded too
        slack += 0.002 * abs(exact)
    return abs(answer - exact) <= slack + 1e-9


@dataclass
class Pencil:
    answer: ArrayLike
    praise: str
    mistakes: dict[str, ArrayLike] = field(default_factory=dict)  # what to say → the wrong working

    def judge(self, answer: object) -> Feedback:
        try:
            given = np.vectorize(read_number, otypes=[float])(np.array(answer, dtype=object))
        except ValueError as trouble:
            return wrong(str(trouble))

        def matches(values: ArrayLike) -> bool:
            exact = np.squeeze(np.asarray(values, float))
            return np.squeeze(given).shape == exact.shape and all(
                map(agrees, given.flat, exact.flat)
            )

        if matches(self.answer):
            return right(self.praise)
        for message, slip in self.mistakes.items():
            if matches(slip):
                return wrong(message)
        exact = np.asarray(self.answer, float)
        if np.squeeze(given).shape != exact.shape:
            pattern = str(np.full(exact.shape, "?").tolist()).replace("'", "")
            return wrong(f"The answer has the form {pattern}, with a number for each ?.")
        if exact.size > 1:
            place = list(map(agrees, given.flat, exact.flat)).index(False) + 1
            return wrong(f"Entry {place} is the first that is wrong. Work it out again.")
        return wrong("That is not it, nor a slip that we know. Open the hint, and try again.")
