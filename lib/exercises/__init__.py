"""The exercises: one module for each lesson. `lib.checking` has the kinds that they come in."""

import difflib
import pkgutil
from importlib import import_module

from lib.checking.feedback import NOT_TRIED, Exercise, Feedback

EXERCISES: dict[str, Exercise] = {
    name: exercise
    for lesson in pkgutil.iter_modules(__path__)
    for name, exercise in import_module(f"{__name__}.{lesson.name}").EXERCISES.items()
}


def check(name: str, answer: object) -> Feedback:
    """Judge an answer to the named exercise. As a cell's last line, the result shows itself."""
    if not isinstance(name, str):
        raise ValueError('The exercise\'s name comes first, in quotes: check("slope", my_slope).')
    if name not in EXERCISES:
        nearest = difflib.get_close_matches(name.lower(), EXERCISES, n=1, cutoff=0)[0]
        raise ValueError(f"There is no exercise called {name!r}. Did you mean {nearest!r}?")
    return NOT_TRIED if answer is ... else EXERCISES[name].judge(answer)
