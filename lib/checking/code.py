"""Code: write the function. It runs on several data sets, beside the right and wrong formulas."""

import inspect
import linecache
import reprlib
import traceback
from dataclasses import dataclass
from typing import Any

import numpy as np

from lib.arrays import Array
from lib.checking.feedback import NOT_TRIED, Feedback, right, unfinished, wrong
from lib.text import number

Formula = Any  # a function of some of the names in DATA; mypy cannot read lambdas as a Callable


def _data(x: list[float], y: list[float], z: list[float], b0: float, b1: float) -> dict[str, Any]:
    """Every argument that an exercise's function can ask for, by name."""
    columns = {"x": x, "y": y, "z": z, "X": np.column_stack([np.ones(len(x)), x, z])}
    arrays = {name: np.array(values, dtype=float) for name, values in columns.items()}
    return arrays | {
        "b0": b0,
        "b1": b1,
        "x0": 2 * b0,
        "sigma": 1 + abs(b1),
        "sigmas": 1 + arrays["z"] / 2,
    }


# The hand example comes first. No set has a symmetry that could hide a slip, no line here is
# the best one, and each b1 lies between zero and the best slope. An odd n gives one median.
# The third has fractions throughout, so that rounding to a whole number shows.
DATA = [
    _data([1, 2, 4, 5, 8], [2, 6, 5, 12, 10], [3, 1, 4, 1, 5], 1.0, 0.5),
    _data([7, 2, 9, 3, 4, 12, 5], [4, 11, 1, 14, 8, -3, 9], [2, 7, 1, 8, 2, 8, 3], 6.0, -0.75),
    _data([-3.5, 0.5, -1, 6, 2.5], [-9, 4.5, 1.25, 21, 3.5], [0, 5.5, 7, 2, 1], -2.5, 2.25),
    _data(
        [13, 10, 18, 11, 25, 16, 10, 21, 14],
        [31, 20, 33, 27, 58, 30, 25, 40, 36],
        [1, 6, 1, 8, 0, 3, 3, 9, 4],
        9.0,
        1.25,
    ),
]


# Words in Python's own complaint → what a beginner has most likely done.
ADVICE = {
    "xor": "A power is written **, not ^.",
    "for ^": "A power is written **, not ^.",
    "_bar' is not defined": "x_bar and y_bar are for algebra, in quotes. In code, write x.mean().",
    "'n' is not defined": "In code, n is len(x).",
    "attribute 'median'": "NumPy writes that as a function: np.median(y).",
    "broadcast": "* works entry by entry, and needs equal shapes. A matrix product is @.",
    "concatenation axis": "The columns differ in length. Not every x has 5 entries: use len(x).",
}


class Fault(Exception):
    """The learner's function did not give numbers to compare."""


@dataclass
class Code:
    """`formula`'s parameters name the arguments."""

    formula: Formula
    praise: str
    mistakes: dict[str, Formula]  # what to say → the wrong formula

    def cases(self) -> list[dict[str, Any]]:
        names = inspect.signature(self.formula).parameters
        if unknown := [name for name in names if name not in DATA[0]]:
            raise ValueError(
                f"An exercise's formula has an argument called {unknown[0]!r}, and there are no "
                f"data for it. Use {', '.join(DATA[0])}, or add it to _data in {__name__}."
            )
        return [{name: data[name] for name in names} for data in DATA]

    def judge(self, function: Any) -> Feedback:
        cases = self.cases()
        try:
            results = [_run(function, case) for case in cases]
            if any(result is ... for result in results):
                return NOT_TRIED
            if any(isinstance(r, tuple | list) and any(v is ... for v in r) for r in results):
                return unfinished("What it returns still has three dots in it.")
            values = [_numbers(result, case) for result, case in zip(results, cases, strict=True)]
        except Fault as fault:
            return wrong(str(fault))

        def differences(formula: Formula) -> list[tuple[dict[str, Any], Array, Array]]:
            expected = (np.asarray(formula(*case.values()), dtype=float) for case in cases)
            triples = zip(cases, values, expected, strict=True)
            return [(case, got, want) for case, got, want in triples if not _close(got, want)]

        if not (failures := differences(self.formula)):
            return right(self.praise)
        case, got, want = failures[0]
        for message, formula in self.mistakes.items():
            if not differences(formula):
                return wrong(f"On {_inputs(case)} your function gives {_show(got)}. {message}")
        if got.shape != want.shape:
            return wrong(
                f"On {_inputs(case)} your function returns {_shape(got)}, "
                f"and the answer is {_shape(want)}."
            )
        near = _close(got, want, 2e-3)
        digits, advice = (8, " That is close: leave out any rounding.") if near else (4, "")
        if not near and case is not cases[0] and len(failures) == len(cases) - 1:
            advice = (
                " It is right on the hand example alone. Does it use a number, or a variable such "
                "as Sxx, from outside the function? Compute everything from its arguments."
            )
        return wrong(
            f"On {_inputs(case)} your function gives {_show(got, digits)}, "
            f"and the right value is {_show(want, digits)}.{advice}"
        )


def _run(function: Any, case: dict[str, Any]) -> Any:
    names = ", ".join(case)
    if not callable(function):
        raise Fault(f"Give check your function of ({names}) itself: its name, with no brackets.")
    copies = [v.copy() if isinstance(v, np.ndarray) else v for v in case.values()]
    try:
        with np.errstate(all="ignore"):
            result = function(*copies)
    except (Exception, SystemExit) as error:
        frames = list(traceback.walk_tb(error.__traceback__))[1:]
        problem = f"{type(error).__name__}: {error}"
        if not frames:
            raise Fault(f"Your function must take ({names}), in that order.\n{problem}") from None
        frame, line = [f for f in frames if f[0].f_globals is frames[0][0].f_globals][-1]
        source = linecache.getline(frame.f_code.co_filename, line).strip()
        advice = next((f"\n{text}" for words, text in ADVICE.items() if words in problem), "")
        where = f"On {_inputs(case)} your function stopped at line {line}:"
        raise Fault(f"{where}\n    {source}\n{problem}{advice}") from None
    for (name, before), after in zip(case.items(), copies, strict=True):
        if not np.array_equal(before, after):
            raise Fault(
                f"Your function changes {name}, which would spoil the caller's data. Make a new "
                f"array instead: {name} = {name} - 1 does, while {name} -= 1 changes the old one."
            )
    return result


def _numbers(result: Any, case: dict[str, Any]) -> Array:
    if result is None:
        raise Fault("Your function returns nothing. End it with return, and the value.")
    try:
        if np.asarray(result).dtype.kind not in "iufO":
            raise TypeError
        values = np.array(result, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise Fault(_not_numbers(result)) from None
    if not np.isfinite(values).all():
        what = "NaN (not a number)" if np.isnan(values).any() else "infinity"
        raise Fault(
            f"On {_inputs(case)} your function gives {what}. "
            "Look for a division by zero, or the root of a negative number."
        )
    return values


def _not_numbers(result: Any) -> str:
    is_several = isinstance(result, tuple | list | np.ndarray) and np.iterable(result)
    items = list(result) if is_several else [result]
    if any(getattr(item, "free_symbols", None) or hasattr(item, "is_Function") for item in items):
        return "Sum, x_bar and the like are for derivations. In code, use np.sum and x.mean()."
    if callable(result):
        return "Your function returns a function. Call it with brackets, as in x.mean()."
    if len(set(shapes := [getattr(item, "shape", ()) for item in items])) > 1:
        return f"Your function returns {len(items)} things of different shapes: {shapes}."
    return f"Your function must return numbers, not {reprlib.repr(result)}."


def _close(got: Array, want: Array, tolerance: float = 1e-5) -> bool:
    return got.shape == want.shape and np.allclose(got, want, rtol=tolerance, atol=1e-8)


def _show(values: Any, digits: int = 4) -> str:
    if np.ndim(values) == 0:
        return number(float(values), digits)
    more = ", …" if len(values) > 12 else ""
    return f"[{', '.join(_show(value, digits) for value in values[:12])}{more}]"


def _inputs(case: dict[str, Any]) -> str:
    return ", ".join(f"{name} = {_show(value)}" for name, value in case.items())


def _shape(values: Array) -> str:
    return f"an array of shape {values.shape}" if values.ndim else "a single number"
