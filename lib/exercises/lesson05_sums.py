"""Lesson 05."""

import numpy as np

from lib.algebra.expressions import Node, walk
from lib.algebra.typeset import text
from lib.arrays import Array
from lib.checking.argument import Task
from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.pages import Page
from lib.checking.spellings import MATRICES
from lib.checking.steps import Step
from lib.exercises.lesson03_slope import slope
from lib.fitting.ols import fit


def r2(x: Array, y: Array) -> float:
    return fit(x, y).r2


def lift(b1: float, x: Array, y: Array) -> float:
    return float(np.sqrt(b1 * (slope(x, y) - b1) * np.var(x)))


def has_no_brackets(line: Node) -> bool:
    return "(" not in text(line)


def has_one_y(line: Node) -> bool:
    return sum(part.text == r"\mathbf{Y}" for part in walk(line)) == 1


def has_no_inverse(line: Node) -> bool:
    return not any(part.kind == "power" for part in walk(line))


NO_INVERSE = {"it still has an inverse in it. Which matrix does that undo?": has_no_inverse}
LEAP = "Write out all that SST is made of, and cross out only what you have shown to be zero."
R_SQUARED = Code(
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
)

EXERCISES = {
    "expand the square": Step(
        "Sum((y_i - y_hat_i + y_hat_i - y_bar)^2)",
        "SSR, SSE, and twice a cross term. This much holds for any line at all.",
        terms=("SSR", "SSE"),
        mistakes={
            "(u + v)² has a third term, and nothing has shown yet that it vanishes.": "SSR + SSE",
            "How many times does uv appear in (u + v)²?": "SSR + SSE + Sum(e_i (y_hat_i - y_bar))",
            "Look at the sign of the third term.": "SSR + SSE - 2 Sum(e_i (y_hat_i - y_bar))",
            "A sum of products is not a product of sums.": (
                "SSR + SSE + 2 Sum(e_i) Sum(y_hat_i - y_bar)"
            ),
        },
    ),
    "cross term": Step(
        "Sum((y_i - y_hat_i)(y_hat_i - y_bar))",
        "Two sums are left, and Parts 2 and 3 show that each is zero.",
        outside=("y_bar",),
        mistakes={
            "Look at the sign of ȳ's term.": "Sum(e_i y_hat_i) + y_bar Sum(e_i)",
            "ȳ is a factor here, so it gains no n.": "Sum(e_i y_hat_i) - n y_bar Sum(e_i)",
            "Keep the second piece. It is Part 2 that shows it to be zero.": "Sum(e_i y_hat_i)",
            "ȳ multiplies each residual: it is a factor.": "Sum(e_i y_hat_i) - n y_bar",
        },
    ),
    "converse": Choice(
        "b",
        a=(
            "It is the least-squares line.",
            "The theorem runs one way only. Try slope 0 and lift 0 in the figure.",
        ),
        b=(
            "It may be, but other lines do this too.",
            "The flat line at ȳ is one: its SSR is 0 and its SSE is SST. There are many more.",
        ),
        c=(
            "Nothing special: every line through the mean point does this.",
            "Try a slope of 0.5 with no lift. That line passes through (x̄, ȳ): is the gap zero?",
        ),
    ),
    "r2": R_SQUARED,
    "without ones": Choice(
        "c",
        a=(
            "Flipper length alone.",
            "Can any multiple of the flipper lengths be 1 for every penguin?",
        ),
        b=(
            "Dummies for Adélie and Chinstrap.",
            "Add the two columns. Is the result 1 for every penguin, the Gentoos included?",
        ),
        c=(
            "Dummies for all three species.",
            "The three columns add up to 1, so c = (1, 1, 1) and Part 2 goes through.",
        ),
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
    "derive the theorem": Page(
        Task(
            "SST = SSR + SSE",
            allowed={
                "Sum(y_hat_i) = Sum(y_i)": "the first normal equation",
                "Sum(e_i) = 0": "the first normal equation",
                "Sum(x_i e_i) = 0": "the second normal equation",
            },
            free_once_written={
                "b0 = y_bar - b1 x_bar": "the intercept's formula",
                "Sxy = b1 Sxx": "the slope's formula",
            },
            counted=("SST", "SSR", "SSE"),
        ),
        praise="You have proved the theorem for one predictor, and every step holds for any data.",
        nudges={
            "start": (
                "Go from ȳ to yᵢ by way of ŷᵢ, and multiply out the square. What is left over?"
            ),
            "end": "Use the normal equations on what is left over, and end on SST = SSR + SSE.",
            "leap": LEAP,
        },
        mistakes={
            "The residuals add up to zero, but their squares do not.": "SSE = 0",
        },
    ),
    "transpose the product": Step(
        "(X c)^T e",
        "Now X and e stand side by side, where the normal equations can make them zero.",
        goals={"it still has a bracket. Transpose each factor.": has_no_brackets},
        vocabulary=MATRICES,
    ),
    "take Y out": Step(
        "Y - X (X^T X)^-1 X^T Y",
        "One matrix, made from X alone, turns any Y into its residuals.",
        goals={"Y does not yet stand in it just once. Take it out of both terms.": has_one_y},
        mistakes={
            "The first term is lost. What is left where Y stood alone?": "-H Y",
            "Look at the sign between the two terms.": "(I + H) Y",
        },
        vocabulary=MATRICES,
    ),
    "cancel the inverse": Step(
        "X^T X (X^T X)^-1 X^T",
        "A matrix times its inverse is the identity, and the identity changes nothing.",
        goals=NO_INVERSE,
        mistakes={
            "The inverse takes its matrix with it.": "X^T X X^T",
        },
        vocabulary=MATRICES,
    ),
    "fit the fit": Step(
        "X (X^T X)^-1 X^T X b",
        "Fitting the fitted values gives them back.",
        goals=NO_INVERSE,
        mistakes={
            "The inverse takes its matrix with it.": "X X^T X b",
        },
        vocabulary=MATRICES,
    ),
    "derive the theorem with matrices": Page(
        Task(
            "SST = SSR + SSE",
            allowed={
                "SSE = (Y - H Y)^T (Y - H Y)": "the formula for b",
                "SSR = (H Y - y_bar ones)^T (H Y - y_bar ones)": "the formula for b",
                "Y_hat = H Y": "the formula for b",
                "e = Y - H Y": "the formula for b",
                "b = (X^T X)^-1 X^T Y": "the formula for b",
                "ones = X c": "the definition of c",
                "X^T e = 0": "the normal equations",
            },
            counted=("SST", "SSR", "SSE"),
            vocabulary=MATRICES,
        ),
        praise="You have proved the theorem for any number of predictors.",
        nudges={
            "start": "Split SST into SSR, SSE and a cross term. Then take that term in two pieces.",
            "end": "Show that each piece of the cross term is zero, and end on SST = SSR + SSE.",
            "leap": LEAP,
        },
    ),
    "new square": Step(
        "Sum(y_i^2)",
        "Two steps, a square, and a cross term that vanishes: the same proof, for a flat line.",
        outside=("y_bar",),
        terms=("SST",),
        mistakes={
            "How many times does the sum add the constant square?": "SST + y_bar^2",
            "Look at the sign. Is y further from 0, or from its own mean?": "SST - n y_bar^2",
            "The constant is squared too.": "SST + n y_bar",
        },
    ),
    "meaning of r2": Choice(
        "b",
        a=(
            "The line gets 76% of the penguins right.",
            "The line passes through hardly any of them. Does R² count points?",
        ),
        b=(
            "The line's squared misses are 76% smaller, in total, than those of the mean.",
            "It compares two scores, that of the line and that of the mean, and does nothing else.",
        ),
        c=(
            "Flipper length causes 76% of a penguin's mass.",
            "Swap x and y, and R² is the same. Could it then say which causes which?",
        ),
    ),
}
