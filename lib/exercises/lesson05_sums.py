"""Lesson 05."""

from types import ModuleType

import numpy as np

from lib.arrays import Array
from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.step import Line, Step
from lib.exercises.lesson03_slope import slope
from lib.ols import fit


def expand_the_square(a: ModuleType) -> Line:
    e, explained = a.y_i - a.y_hat_i, a.y_hat_i - a.y_bar
    ssr, sse, cross = a.Sum(explained**2), a.Sum(e**2), a.Sum(e * explained)
    return Line(
        a.Sum((a.y_i - a.y_bar) ** 2),
        "SSR, SSE, and twice a cross term. This much holds for any line at all.",
        terms={"Σ(ŷᵢ − ȳ)²": ssr, "Σ(yᵢ − ŷᵢ)²": sse},
        mistakes={
            "(u + v)² has a third term, and nothing has shown yet that it vanishes.": ssr + sse,
            "How many times does uv appear in (u + v)²?": ssr + sse + cross,
            "Look at the sign of the third term.": ssr + sse - 2 * cross,
            "A sum of products is not a product of sums.": ssr
            + sse
            + 2 * a.Sum(e) * a.Sum(explained),
        },
    )


def cross_term(a: ModuleType) -> Line:
    e = a.y_i - a.y_hat_i
    return Line(
        a.Sum(e * (a.y_hat_i - a.y_bar)),
        "Two sums are left, and Parts 2 and 3 show that each is zero.",
        outside=(a.y_bar,),
        mistakes={
            "Look at the sign of ȳ's term.": a.Sum(e * a.y_hat_i) + a.y_bar * a.Sum(e),
            "ȳ multiplies each residual: it is a factor.": a.Sum(e * a.y_hat_i) - a.n * a.y_bar,
        },
    )


def r2(x: Array, y: Array) -> float:
    return fit(x, y).r2


def lift(b1: float, x: Array, y: Array) -> float:
    return float(np.sqrt(b1 * (slope(x, y) - b1) * np.var(x)))


EXERCISES = {
    "expand the square": Step(expand_the_square),
    "cross term": Step(cross_term),
    "converse": Choice(
        "b",
        a="The theorem runs one way only. Try slope 0 and lift 0 in the figure.",
        b="The flat line at ȳ is one: its SSR is 0 and its SSE is SST. There are many more.",
        c="Try a slope of 0.5 with no lift. That line passes through (x̄, ȳ): is the gap zero?",
    ),
    "r2": Code(
        r2,
        "The share of SST that the line accounts for.",
        {
            "SSR and SSE are swapped: that is the share that the line leaves unexplained.": (
                lambda x, y: 1 - r2(x, y)
            ),
            "That is the correlation r, not yet squared.": lambda x, y: np.corrcoef(x, y)[0, 1],
            "That is SSR / SSE. A share is taken of the total.": (
                lambda x, y: r2(x, y) / (1 - r2(x, y))
            ),
            "That measures y from 0. From what does SST measure it?": (
                lambda x, y: 1 - fit(x, y).sse / (y @ y)
            ),
        },
    ),
    "without ones": Choice(
        "c",
        a="Can any multiple of the flipper lengths be 1 for every penguin?",
        b="Add the two columns. Is the result 1 for every penguin, the Gentoos included?",
        c="The three columns add up to 1, so c = (1, 1, 1) and Part 2 goes through.",
    ),
    "ellipse": Code(
        lift,
        "Lowering the line as far works too. Together these lines trace the ellipse.",
        {
            "That is the square of the lift.": lambda *a: lift(*a) ** 2,
            "That lowers the line. Give the lift that is positive.": lambda *a: -lift(*a),
            "A factor of n is lost: every point feels the lift.": (
                lambda b1, x, y: lift(b1, x, y) * len(x) ** 0.5
            ),
        },
    ),
}
