"""Pencil: work out a number, or a few."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from lib.checking.feedback import Feedback, is_blank, right, unfinished, wrong
from lib.checking.rounding import RULE, Rounded
from lib.text import read_number

Working = ArrayLike | Callable[[], ArrayLike | Rounded]  # a function waits until it is needed


def worked_out(working: Working) -> Rounded:
    result = working() if callable(working) else working
    return result if isinstance(result, Rounded) else Rounded(result)


@dataclass
class Pencil:
    answer: Working
    praise: str
    mistakes: dict[str, Working] = field(default_factory=dict)  # what to say → the wrong working

    def judge(self, answer: object) -> Feedback:
        entries, key = np.array(answer, dtype=object), worked_out(self.answer)
        if any(map(is_blank, entries.flat)):
            return unfinished("It still has three dots in it.")
        if isinstance(answer, tuple) and key.exact.ndim == 0:
            return wrong("To Python, a comma separates two numbers. Write 1.5, or 1500.")
        try:
            given = np.squeeze(np.vectorize(read_number, otypes=[float])(entries))
        except ValueError as trouble:
            return wrong(str(trouble))

        def matches(values: Rounded) -> bool:
            return given.shape == values.exact.shape and bool(values.accepts(given).all())

        if matches(key):
            return right(self.praise)
        for message, slip in self.mistakes.items():
            if matches(worked_out(slip)):
                return wrong(message)
        if given.shape != key.exact.shape:
            pattern = str(np.full(key.exact.shape, "?").tolist()).replace("'", "")
            return wrong(f"The answer has the form {pattern}, with a number for each ?.")
        if given.size > 1:
            place = list(key.accepts(given).flat).index(False) + 1
            return wrong(f"Entry {place} is the first that is wrong. Work it out again.")
        if key.is_near(given):
            return wrong(f"That is close. {RULE}")
        return wrong("That is not it, nor a slip that we know. Work it out again.")
