"""Lesson 06."""

import numpy as np

from lib.arrays import Array
from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.pencil import Pencil
from lib.fitting.ols import fit


def sxx(x: Array) -> float:
    return float(np.sum((x - x.mean()) ** 2))


def weights(x: Array) -> Array:
    return (x - x.mean()) / sxx(x)


def sse(x: Array, y: Array) -> float:
    return fit(x, y).sse


EXERCISES = {
    "variances": Choice(
        "d",
        a=("2", "That is 3 − 1, the rule for expectations. What does scaling do to a variance?"),
        b=("4", "A variance is an average square. What happens to the 3?"),
        c=("8", "The −1 is squared too. Can subtracting noise remove noise?"),
        d=("10", "3² + (−1)². Variances add, even when the quantities are subtracted."),
    ),
    "weights": Code(
        weights,
        "They add up to 0, and the far points weigh most.",
        {
            "Those are the deviations. What are they divided by?": lambda x: x - x.mean(),
            "The top is not centred. What is dᵢ?": lambda x: x / sxx(x),
            "That divides by the variance of x. Sxx is a sum, not a mean.": (
                lambda x: weights(x) * len(x)
            ),
        },
    ),
    "halve it": Choice(
        "b",
        a=(
            "Measure twice at each $x$.",
            "That doubles Sxx and halves the variance. "
            "What does it do to the variance's square root?",
        ),
        b=(
            "Spread the same number of points over twice the range.",
            "Every deviation doubles, so Sxx is four times as large, and its square root twice.",
        ),
        c=(
            "Add 100 to every $x$.",
            "Sxx is built from deviations. Does moving every x the same way change them?",
        ),
    ),
    "sigma squared": Code(
        lambda x, y: sse(x, y) / (len(x) - 2),
        "Two numbers were fitted, so n − 2 are left to measure the noise.",
        {
            "That divides by n, which is too small an answer on average. What did we find "
            "that SSE averages?": lambda x, y: sse(x, y) / len(x),
            "That divides by n − 1, which is right after fitting a mean. How many numbers does a "
            "line fit?": lambda x, y: sse(x, y) / (len(x) - 1),
            "That is σ̂. The question asks for its square.": (
                lambda x, y: np.sqrt(sse(x, y) / (len(x) - 2))
            ),
            "That divides by n and then subtracts 2. Mind the brackets.": lambda x, y: (
                sse(x, y) / len(x) - 2
            ),
            "That is SSE itself, which grows with n.": sse,
        },
    ),
    "interval": Choice(
        "c",
        a=(
            "95% of penguins weigh between 46.7 and 52.7 g for each millimetre of flipper.",
            "The interval is about the slope of the line. Single penguins scatter far more widely.",
        ),
        b=(
            "95% of new samples would give a slope between 46.7 and 52.7.",
            "A new slope would scatter about the true slope. Is this interval centred there?",
        ),
        c=(
            "95% of the intervals made in this way hold the true slope.",
            "The 95% belongs to the method. "
            "This one interval either holds the true slope or does not.",
        ),
    ),
    "end points": Code(
        lambda x, sigma: 2 * sigma**2 / np.ptp(x) ** 2,
        "On the hand example that is 2σ²/49, against σ²/30 for least squares: 22% more.",
        {
            "That is the variance of the least-squares slope. This estimator has other weights.": (
                lambda x, sigma: sigma**2 / sxx(x)
            ),
            "That counts the error of one point. How many weights are not zero?": (
                lambda x, sigma: sigma**2 / np.ptp(x) ** 2
            ),
            "Variances add, even when the quantities are subtracted.": lambda x, sigma: 0,
            "sigma is a standard deviation. What is the variance of one error?": lambda x, sigma: (
                2 * sigma / np.ptp(x) ** 2
            ),
            "A weight enters the variance squared.": lambda x, sigma: 2 * sigma**2 / np.ptp(x),
            "That takes the first and the last x, and x is not always in order.": (
                lambda x, sigma: 2 * sigma**2 / (x[-1] - x[0]) ** 2
            ),
        },
    ),
    "coin": Pencil(
        [(0 + 4) / 2, 2**2],
        "Its standard deviation is 2, the distance of each outcome from the centre.",
        {
            "The second is the standard deviation. The variance is its square.": [2, 2],
            "That adds the two squared distances. A variance averages them.": [2, 2**2 + 2**2],
        },
    ),
    "interval by hand": Pencil(
        3 + 2 * np.sqrt(200 / 50 / 16) * np.array([-1, 1]),
        "The estimate, give or take two standard errors.",
        {
            "That is half as wide as it should be. Did you take the root, and multiply by t*?": [
                2.5,
                3.5,
            ],
            "That divides SSE by n. How many degrees of freedom are left?": (
                3 + 2 * np.sqrt(200 / 52 / 16) * np.array([-1, 1])
            ),
            "That leaves out Sxx. A wide range of x makes the interval narrower.": [3 - 4, 3 + 4],
        },
    ),
}
