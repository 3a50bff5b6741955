"""Lesson 10."""

from lib.arrays import Array
from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.pencil import Pencil
from lib.exercises.lesson06_uncertainty import sxx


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
