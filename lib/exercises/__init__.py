"""The exercises: one module for each lesson. `lib.checking` has the kinds that they come in."""

import difflib
import pkgutil
from collections.abc import Mapping
from importlib import import_module
from typing import TypeVar

from lib.checking.feedback import NOT_TRIED, Exercise, Feedback, is_blank
from lib.checking.problems import Problem
from lib.exercises.problems import PROBLEMS

Found = TypeVar("Found")
EXERCISES: dict[str, Exercise] = {}
for module in pkgutil.iter_modules(__path__):
    if module.name.startswith("lesson"):
        EXERCISES |= import_module(f"{__name__}.{module.name}").EXERCISES


def check(name: str, answer: object) -> Feedback:
    """Judge an answer to the named exercise. As a cell's last line, the result shows itself."""
    if not isinstance(name, str):
        raise ValueError('The exercise\'s name comes first, in quotes: check("slope", my_slope).')
    exercise = _look_up(name, EXERCISES, "exercise")
    feedback = NOT_TRIED if is_blank(answer) else exercise.judge(answer)
    return feedback.on(name)


def practice(kind: str, seed: object = None, *, sheet: str = "") -> Problem:
    """A problem with fresh numbers. The same seed, which may be any text, gives the same one.

    A homework sheet gives its name too, so that its numbers are its own.
    """
    return Problem(kind, _look_up(str(kind), PROBLEMS, "kind of problem"), seed, sheet)


def _look_up(name: str, known: Mapping[str, Found], what: str) -> Found:
    if name not in known:
        nearest = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0)[0]
        raise ValueError(f"There is no {what} called {name!r}. Did you mean {nearest!r}?")
    return known[name]
