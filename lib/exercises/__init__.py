"""The checker. Each lesson's module lists its exercises, of three kinds: Choice, Step and Code."""

import difflib
from typing import Any

from lib.exercises import (
    assumptions,
    intercept,
    lab,
    matrix,
    own_data,
    slope,
    start,
    sums,
    uncertainty,
)
from lib.exercises.feedback import NOT_TRIED, Feedback

EXERCISES: dict[str, Any] = {
    name: exercise
    for lesson in (start, assumptions, intercept, slope, matrix, sums, uncertainty, lab, own_data)
    for name, exercise in lesson.EXERCISES.items()
}


def check(name: str, answer: Any) -> Feedback:
    """Judge an answer to the named exercise. As a cell's last line, the result shows itself."""
    if not isinstance(name, str):
        raise ValueError('The exercise\'s name comes first, in quotes: check("slope", my_slope).')
    if name not in EXERCISES:
        nearest = difflib.get_close_matches(name.lower(), EXERCISES, n=1, cutoff=0)[0]
        raise ValueError(f"There is no exercise called {name!r}. Did you mean {nearest!r}?")
    return NOT_TRIED if answer is ... else EXERCISES[name].judge(answer)
