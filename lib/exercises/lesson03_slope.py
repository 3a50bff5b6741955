"""Lesson 03."""

import numpy as np

from lib.arrays import Array
from lib.checking.argument import Task
from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.pages import Page
from lib.checking.pencil import Pencil
from lib.checking.steps import Step
from lib.exercises.lesson01_assumptions import e
from lib.fitting.ols import fit


def gradient(b0: float, b1: float, x: Array, y: Array) -> Array:
    return -2 * np.array([e(b0, b1, x, y).sum(), x @ e(b0, b1, x, y)])


def slope(x: Array, y: Array) -> float:
    return float(fit(x, y).coef[1])


def uncentred(x: Array, y: Array) -> float:
    return float(x @ y / (x @ x))


SLOPE = Code(
    slope,
    "That is (47).",
    {
        "That is Σxᵢyᵢ / Σxᵢ², with nothing centred: the best line through the origin. "
        "What does Sxy subtract before it multiplies?": uncentred,
        "x and y are swapped: that is the slope of x on y. Whose spread belongs below the "
        "line?": lambda x, y: slope(y, x),
        "That is too large by n / (n − 1). np.cov divides by n − 1, while np.var divides by "
        "n, so they do not cancel.": lambda x, y: np.cov(x, y)[0, 1] / np.var(x),
        "That is the correlation, which has no units. What is a slope measured in?": (
            lambda x, y: np.corrcoef(x, y)[0, 1]
        ),
        "The fraction is upside down.": lambda x, y: 1 / slope(x, y),
        "That is the intercept. np.polyfit lists the highest power first.": (
            lambda x, y: fit(x, y).coef[0]
        ),
    },
)

EXERCISES = {
    "slope derivative": Step(
        "Sum((y_i - b0 - b1 x_i)^2)",
        "Each residual is now weighted by its xᵢ.",
        target="-2 Sum(x_i (y_i - b0 - b1 x_i))",
        mistakes={
            "That is the derivative in b₀. What multiplies b₁?": "-2 Sum(y_i - b0 - b1 x_i)",
            "The sign is off. What is the inner derivative?": "2 Sum(x_i (y_i - b0 - b1 x_i))",
            "A factor is missing. What comes down from the square?": (
                "-Sum(x_i (y_i - b0 - b1 x_i))"
            ),
            "Each xᵢ belongs to its own residual, in one Σ.": "-2 Sum(x_i) Sum(y_i - b0 - b1 x_i)",
        },
    ),
    "gradient": Code(
        gradient,
        "The best line is the one place where both of these are zero.",
        {
            "Both signs are reversed: the inner minus sign is lost.": (lambda *a: -gradient(*a)),
            "Both are half the size: the 2 from the square is lost.": (lambda *a: gradient(*a) / 2),
            "The two are equal, so the factor xᵢ is lost. Compare (20) with (11).": (
                lambda *a: gradient(*a)[[0, 0]]
            ),
            "Those are the bare sums. What multiplies them?": lambda *a: gradient(*a) / -2,
            "They are in the other order: b₀ comes first.": lambda *a: gradient(*a)[::-1],
        },
    ),
    "move a point": Choice(
        "c",
        a=(
            "It rises.",
            "A rectangle's area is width times height. How wide is this point's rectangle?",
        ),
        b=("It falls.", "That would take a negative area. How wide is this point's rectangle?"),
        c=(
            "It stays the same.",
            "Its rectangle has no width, so Sxy stays as it is. The line rises, and does not turn.",
        ),
    ),
    "denominator": Step(
        "Sum(x_i (x_i - x_bar))",
        "That is Sxx, and a leftover that is about to vanish.",
        terms=("Sum((x_i - x_bar)^2)",),
        mistakes={
            "Dropping the leftover skips ahead: nothing has shown yet that it is zero.": "Sxx",
            "Look at the sign of the leftover.": "Sxx - x_bar Sum(x_i - x_bar)",
            "The leftover has lost its factor.": "Sxx + Sum(x_i - x_bar)",
            "In the leftover, what does x̄ multiply?": "Sxx + x_bar Sum(x_i)",
        },
        means=False,
    ),
    "lemma": Step(
        "Sum(x_i - x_bar)",
        "And Σxᵢ is nx̄, by the definition of the mean, so the whole thing is 0.",
        outside=("x_bar",),
        mistakes={
            "How many times does the sum subtract x̄?": "Sum(x_i) - x_bar",
            "The hand example has 5 points, but a proof needs n.": "Sum(x_i) - 5 x_bar",
        },
        means=False,
    ),
    "slope": SLOPE,
    "through the origin": Code(
        uncentred,
        "With no intercept there is no (13), so nothing gets centred. Lesson 05 counts the cost.",
        {
            "That is the slope of a line that is free to choose its intercept. Which steps of "
            "the derivation used (18)?": slope,
            "That line passes through (x̄, ȳ). It was the intercept's equation, (13), that made "
            "it do so, and here there is no intercept.": lambda x, y: y.mean() / x.mean(),
            "That averages each point's own slope. Start from the derivative of SSE instead.": (
                lambda x, y: np.mean(y / x)
            ),
        },
    ),
    "derive the slope": Page(
        Task(
            "b1 = Sxy / Sxx",
            given="Sum(x_i (y_i - b0 - b1 x_i)) = 0",
            allowed={"Sum(e_i) = 0": "the first normal equation"},
            free={"b0 = y_bar - b1 x_bar": "the intercept's formula"},
            counted=("Sxy",),
        ),
        praise="You have derived the slope, and every step holds for any data.",
        nudges={
            "two unknowns": "There are still two unknowns. What do you know about b₀?",
            "start": "b₁ is still under a Σ. Gather the terms that hold it, and take it out.",
            "end": "Get b₁ alone on one side. Then write the top as Sxy, and the bottom as Sxx.",
            "leap": (
                "Replace b₀ first, before Sxy comes in. And bring b₁ out from under every Σ "
                "before you solve for it."
            ),
        },
        mistakes={
            "The term in b₀ has lost its xᵢ.": "Sum(x_i y_i) - n b0 - b1 Sum(x_i^2) = 0",
            "A sum of squares is not the square of a sum.": (
                "Sum(x_i y_i) - b0 Sum(x_i) - b1 Sum(x_i)^2 = 0"
            ),
            "A sum of products is not a product of sums.": (
                "Sum(x_i) Sum(y_i) - b0 Sum(x_i) - b1 Sum(x_i^2) = 0"
            ),
            "Subtracting −b₁x̄ adds it: two minus signs make a plus.": (
                "Sum(x_i (y_i - y_bar - b1 x_bar - b1 x_i)) = 0"
            ),
            "The fraction is upside down.": "b1 = Sxx / Sxy",
            "The means are lost. That is the line through the origin.": (
                "b1 = Sum(x_i y_i) / Sum(x_i^2)"
            ),
        },
    ),
    "new slope derivative": Step(
        "Sum((y_i - b1 x_i^2)^2)",
        "Each residual is weighted by whatever multiplies the coefficient.",
        target="-2 Sum(x_i^2 (y_i - b1 x_i^2))",
        mistakes={
            "What multiplies b₁ in this bracket?": "-2 Sum(x_i (y_i - b1 x_i^2))",
            "That differentiates in x. The unknown is b₁.": "-4 b1 Sum(x_i (y_i - b1 x_i^2))",
            "The sign is off. What is the inner derivative?": "2 Sum(x_i^2 (y_i - b1 x_i^2))",
        },
    ),
    "last deviation": Pencil(
        -(-4 - 1 + 0 + 2),
        "Know all the deviations but one, and you know the last.",
        {"That is what the four add up to. What brings the total to zero?": -4 - 1 + 0 + 2},
    ),
    "meaning of a slope": Choice(
        "c",
        a=(
            "A penguin weighs 49.69 g for each millimetre of flipper.",
            "That would make a bird with 200 mm flippers weigh 10 kg. It forgets the intercept.",
        ),
        b=(
            "Stretch a penguin's flippers by 1 mm, and it gains 49.69 g.",
            "Nobody stretched a flipper. Do these data follow one bird, or compare different ones?",
        ),
        c=(
            "Penguins whose flippers are 1 mm longer are, on average, 49.69 g heavier.",
            'It compares groups of birds, it says "on average", and it claims no cause.',
        ),
    ),
    "penalties": Pencil(
        12 + 10 * 2**2 + 50 * 0.2**2,
        "You scored a line without seeing a single point.",
        {
            "Those are the two penalties. What are they added to?": 10 * 2**2 + 50 * 0.2**2,
            "Every point feels the wrong height, so m² is counted n times.": 12
            + 2**2
            + 50 * 0.2**2,
            "The slope's penalty has s squared in it.": 12 + 10 * 2**2 + 50 * 0.2,
            "The square of −2 is positive. A penalty is never a gain.": 12
            - 10 * 2**2
            + 50 * 0.2**2,
        },
    ),
}
