"""Lesson 03."""

from types import ModuleType

import numpy as np

from lib.arrays import Array
from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.step import Line, Step
from lib.exercises.lesson01_assumptions import e
from lib.ols import fit


def slope_derivative(a: ModuleType) -> Line:
    e = a.y_i - a.b0 - a.b1 * a.x_i
    return Line(
        a.Sum(e**2),
        "Each residual is now weighted by its xᵢ.",
        target=-2 * a.Sum(a.x_i * e),
        mistakes={
            "That is the derivative in b₀. What multiplies b₁ in the bracket?": -2 * a.Sum(e),
            "The sign is off. What is the inner derivative?": 2 * a.Sum(a.x_i * e),
            "A factor is missing. What comes down from the square?": -a.Sum(a.x_i * e),
            "Each xᵢ belongs to its own residual, in one Σ.": -2 * a.Sum(a.x_i) * a.Sum(e),
        },
    )


def denominator(a: ModuleType) -> Line:
    d = a.x_i - a.x_bar
    return Line(
        a.Sum(a.x_i * d),
        "That is Sxx, and a leftover that the lemma is about to remove.",
        terms={"Σ(xᵢ − x̄)²": a.Sum(d**2)},
        mistakes={
            "Dropping the leftover skips ahead: the lemma has not been proved yet.": a.Sum(d**2),
            "Look at the sign of the leftover.": a.Sum(d**2) - a.x_bar * a.Sum(d),
            "The leftover has lost its factor.": a.Sum(d**2) + a.Sum(d),
            "In the leftover, what does x̄ multiply?": a.Sum(d**2) + a.x_bar * a.Sum(a.x_i),
        },
        means=False,
    )


def lemma(a: ModuleType) -> Line:
    return Line(
        a.Sum(a.x_i - a.x_bar),
        "And Σxᵢ is nx̄, by the definition of the mean, so the whole thing is 0.",
        outside=(a.x_bar,),
        mistakes={
            "How many times does the sum subtract x̄?": a.Sum(a.x_i) - a.x_bar,
            "The hand example has 5 points, but a proof needs n.": a.Sum(a.x_i) - 5 * a.x_bar,
        },
        means=False,
    )


def gradient(b0: float, b1: float, x: Array, y: Array) -> Array:
    return -2 * np.array([e(b0, b1, x, y).sum(), x @ e(b0, b1, x, y)])


def slope(x: Array, y: Array) -> float:
    return float(fit(x, y).coef[1])


def uncentred(x: Array, y: Array) -> float:
    return float(x @ y / (x @ x))


EXERCISES = {
    "slope derivative": Step(slope_derivative),
    "gradient": Code(
        gradient,
        "The best line is the one place where both of these are zero.",
        {
            "Both signs are reversed: the inner minus sign is lost. See (10).": (
                lambda *a: -gradient(*a)
            ),
            "Both are half the size: the 2 from the square is lost. See (9).": (
                lambda *a: gradient(*a) / 2
            ),
            "The two are equal, so the factor xᵢ is lost. Compare (20) with (11).": (
                lambda *a: gradient(*a)[[0, 0]]
            ),
            "Those are the bare sums. What multiplies them?": lambda *a: gradient(*a) / -2,
            "They are in the other order: b₀ comes first.": lambda *a: gradient(*a)[::-1],
        },
    ),
    "move a point": Choice(
        "c",
        a="A rectangle's area is width times height. How wide is this point's rectangle?",
        b="That would take a negative area. How wide is this point's rectangle?",
        c="Its rectangle has no width, so Sxy stays as it is. The line rises, and does not turn.",
    ),
    "denominator": Step(denominator),
    "lemma": Step(lemma),
    "slope": Code(
        slope,
        "That is (47).",
        {
            "That is Σxᵢyᵢ / Σxᵢ², with nothing centred: the best line through the origin. "
            "What does (31) subtract before it multiplies?": uncentred,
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
    ),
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
}
