"""Lesson 10."""

import numpy as np

from lib.arrays import Array
from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.pencil import Pencil
from lib.checking.problems import Kind, Quantity
from lib.exercises.lesson06_uncertainty import sxx
from lib.exercises.lesson09_tests import TESTS

T_STAR = 3.182  # for five points


def line_part(x: Array, x0: float) -> float:
    """The variance of the line's height, in units of σ²."""
    return float(1 / len(x) + (x0 - x.mean()) ** 2 / sxx(x))


EXERCISES = {
    "which interval": Choice(
        "b",
        a=(
            "Yes. It is far outside 4,603 to 4,703.",
            "That interval is for the average of all such birds. "
            "Must each bird be near the average?",
        ),
        b=(
            "No. It is inside 3,876 to 5,430.",
            "One bird is judged by the prediction interval, and this one is ordinary.",
        ),
        c=(
            "She cannot tell without weighing more birds.",
            "We have an interval made for exactly one new bird. Which is it?",
        ),
    ),
    "endless data": Pencil(
        2 * 5,
        "Data can remove our doubt about the line, but not the next error.",
        {
            "That is so for the mean. Does a new observation lose its own error?": 0,
            "That uses the variance. Take its root first.": 2 * 5**2,
            "That is one standard deviation. Go t* of those each way.": 5,
            "That is the whole width. The question asks for the reach each way.": 2 * 2 * 5,
        },
    ),
    "second test": Pencil(
        60 + 0.6 * (40 - 60),
        "Still below the mean, but less so, with no coaching at all.",
        {
            "That would take a correlation of 1. Some of the 40 was bad luck.": 40,
            "That would take a correlation of 0. The first score does tell us something.": 60,
            "It is the distance from the mean that shrinks, and not the score.": 0.6 * 40,
        },
    ),
    "total reach": Code(
        lambda x, x0, sigma: sigma**2 * (1 / 4 + line_part(x, x0)),
        "Averaging shrinks the new errors, and leaves our doubt about the line as it was.",
        {
            "That is for one new observation. What does averaging four do to its 1?": (
                lambda x, x0, sigma: sigma**2 * (1 + line_part(x, x0))
            ),
            "That is the line's part alone. Four new errors do not cancel entirely.": (
                lambda x, x0, sigma: sigma**2 * line_part(x, x0)
            ),
            "All four share the same fitted line, so its part does not shrink.": (
                lambda x, x0, sigma: sigma**2 * (1 + line_part(x, x0)) / 4
            ),
        },
    ),
}

PREDICTION = TESTS | {
    "x0": Quantity("x_0", [lambda x: x.max() - 0.5]),
    "guess": Quantity(
        r"\hat y_0",
        [lambda intercept, slope, x0: intercept + slope * x0],
        {"The intercept is lost.": lambda slope, x0: slope * x0},
    ),
    "SE_new": Quantity(
        r"\text{standard error of the miss}",
        [lambda MSE, x, x0: np.sqrt(MSE * (1 + line_part(x, x0)))],
        {
            "That is for the mean. A new observation adds one σ².": lambda MSE, x, x0: np.sqrt(
                MSE * line_part(x, x0)
            ),
            "That is the variance. Take its square root.": lambda MSE, x, x0: (
                MSE * (1 + line_part(x, x0))
            ),
            "That is the new error alone. The line is uncertain too.": lambda MSE: np.sqrt(MSE),
        },
    ),
    "low": Quantity(
        r"\text{lower end}",
        [lambda guess, SE_new: guess - T_STAR * SE_new],
        {"Go t* standard errors each way, and not one.": lambda guess, SE_new: guess - SE_new},
    ),
    "high": Quantity(
        r"\text{upper end}",
        [lambda guess, SE_new: guess + T_STAR * SE_new],
        {"Go t* standard errors each way, and not one.": lambda guess, SE_new: guess + SE_new},
    ),
}
PROBLEMS = {
    "prediction": Kind(
        f"Find the 95% prediction interval for one new y at x₀. Take t* = {T_STAR}.",
        PREDICTION,
        asked=["guess", "SE_new", "low", "high"],
        given=["x0", "intercept", "slope", "x_bar", "Sxx", "MSE"],
    )
}
