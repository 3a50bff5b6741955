"""Lesson 02."""

from lib.checking.argument import Task
from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.pages import Page
from lib.checking.pencil import Pencil
from lib.checking.steps import Step

INTERCEPT = Code(
    lambda b1, x, y: y.mean() - b1 * x.mean(),
    "Whatever the slope, this intercept sends the line through (x̄, ȳ).",
    {
        "That is n times too large, as if Σb₀ were b₀. How many times does the sum add the "
        "intercept?": lambda b1, x, y: y.sum() - b1 * x.sum(),
        "The slope's term has the wrong sign. What happens to it when it changes sides?": (
            lambda b1, x, y: y.mean() + b1 * x.mean()
        ),
        "x and y have changed places.": lambda b1, x, y: x.mean() - b1 * y.mean(),
        "That is one intercept for each point, and the line needs a single one.": (
            lambda b1, x, y: y - b1 * x
        ),
    },
)

EXERCISES = {
    "tangent": Choice(
        "a",
        a=(
            "Positive.",
            "Raising the line further makes SSE grow, so its derivative in b₀ is positive.",
        ),
        b=(
            "Negative.",
            "The residuals are negative, but the question is about SSE. "
            "If the line goes higher still, do the squares grow or shrink?",
        ),
        c=(
            "Zero.",
            "Zero would mean that a small move changes nothing. Would lowering this line help?",
        ),
    ),
    "chain rule": Step(
        "Sum((y_i - b0 - b1 x_i)^2)",
        "That is (11): the derivative is −2 times the sum of the residuals.",
        target="-2 Sum(y_i - b0 - b1 x_i)",
        mistakes={
            "The sign is off. What is the inner derivative?": "2 Sum(y_i - b0 - b1 x_i)",
            "A factor is missing. What comes down from the square?": "-Sum(y_i - b0 - b1 x_i)",
            "The square is still there. What does u² turn into?": "-2 Sum((y_i - b0 - b1 x_i)^2)",
        },
    ),
    "split the sum": Step(
        "Sum(y_i - b0 - b1 x_i)",
        "The data now enter only through n, Σxᵢ and Σyᵢ.",
        outside=("b0", "b1"),
        mistakes={
            "How many times does the sum add b₀?": "Sum(y_i) - b0 - b1 Sum(x_i)",
            "The slope is a factor, not a term: it gains no n.": "Sum(y_i) - n b0 - n b1 Sum(x_i)",
            "The hand example has 5 points, but a proof needs n.": "Sum(y_i) - 5 b0 - b1 Sum(x_i)",
            "Look at the sign of the slope's term.": "Sum(y_i) - n b0 + b1 Sum(x_i)",
        },
    ),
    "intercept": INTERCEPT,
    "complete the square": Step(
        "Sum((y_i - b0)^2)",
        "The first term is fixed, and the rest is n(ȳ − b₀)², which is smallest at b₀ = ȳ.",
        outside=("b0",),
        terms=("Sum((y_i - y_bar)^2)",),
        mistakes={
            "How many times does the sum add the constant square?": "Syy + (y_bar - b0)^2",
            "Should a worse line lower the SSE?": "Syy - n (y_bar - b0)^2",
        },
    ),
    "derive the intercept": Page(
        Task(
            "b0 = y_bar - b1 x_bar",
            given="Sum(y_i - b0 - b1 x_i) = 0",
            allowed={"Sum(x_i e_i) = 0": "the second normal equation"},
        ),
        praise="You have derived the intercept, and every step holds for any data.",
        nudges={
            "start": "b₀ is still under a Σ. Which rules of Σ bring it out?",
            "end": "Now get b₀ alone on one side, with means in place of the sums.",
            "leap": (
                "Start from the sum, and write the whole equation with b₀ outside every Σ, "
                "before you solve for it."
            ),
        },
        mistakes={
            "How many times does the sum add b₀?": "Sum(y_i) - b0 - b1 Sum(x_i) = 0",
            "The hand example has 5 points, but a proof needs n.": (
                "Sum(y_i) - 5 b0 - b1 Sum(x_i) = 0"
            ),
            "The slope's term is not divided by n, as the others are.": (
                "y_bar - b0 - b1 Sum(x_i) = 0"
            ),
            "The slope's term has the wrong sign.": "b0 = y_bar + b1 x_bar",
        },
    ),
    "new chain rule": Step(
        "Sum((y_i - 3 b0 + x_i)^2)",
        "Twice the bracket, times whatever multiplies b₀ inside it.",
        target="-6 Sum(y_i - 3 b0 + x_i)",
        mistakes={
            "The inner derivative is not −1 this time. What multiplies b₀?": (
                "-2 Sum(y_i - 3 b0 + x_i)"
            ),
            "The sign is off. What is the inner derivative?": "6 Sum(y_i - 3 b0 + x_i)",
            "A factor is missing. What comes down from the square?": "-3 Sum(y_i - 3 b0 + x_i)",
            "That is the outer derivative alone. Multiply by the inner one.": (
                "2 Sum(y_i - 3 b0 + x_i)"
            ),
        },
    ),
    "new split": Step(
        "Sum(2 y_i - b0 x_i + 3 b1)",
        "A factor comes out as it is, and a constant term is counted n times.",
        outside=("b0", "b1"),
        mistakes={
            "How many times does the sum add 3b₁?": "2 Sum(y_i) - b0 Sum(x_i) + 3 b1",
            "Here b₀ is a factor of xᵢ, so it gains no n.": "2 Sum(y_i) - n b0 Sum(x_i) + 3 n b1",
        },
    ),
    "intercept by hand": Pencil(
        70 - 4 * 6,
        "The line is 46 + 4x, and it passes through (6, 70).",
        {
            "That walks the wrong way. From 6 hours to 0, does the line rise or fall?": 70 + 4 * 6,
            "x and y have changed places.": 6 - 4 * 70,
            "That is the height at the mean of x. The intercept is the height at 0.": 70,
        },
    ),
    "mistake in the intercept": Choice(
        "b",
        a=(
            r"$\sum y_i - \sum \hat\beta_0 - \sum \hat\beta_1 x_i = 0$",
            "That line only splits the sum in three, which is always allowed.",
        ),
        b=(
            r"$\sum y_i - n \hat\beta_0 - n \hat\beta_1 \sum x_i = 0$",
            "The slope is a factor, and gains no n. Only a constant term is counted.",
        ),
        c=(
            r"$\bar y - \hat\beta_0 - \hat\beta_1 \sum x_i = 0$",
            "That line is wrong, but it is the line above it divided by n. Look earlier.",
        ),
    ),
}
