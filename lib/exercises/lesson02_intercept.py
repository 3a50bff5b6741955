"""Lesson 02."""

from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.derivation import Page, Step

INTERCEPT = Code(
    lambda b1, x, y: y.mean() - b1 * x.mean(),
    "Whatever the slope, this intercept sends the line through (x̄, ȳ).",
    {
        "That is n times too large, as if Σb₀ were b₀. How many times does (14) add the "
        "intercept?": lambda b1, x, y: y.sum() - b1 * x.sum(),
        "The slope's term has the wrong sign. What happens to it between (17) and (18)?": (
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
        a="Raising the line further makes SSE grow, so its derivative in b₀ is positive.",
        b="The residuals are negative, but the question is about SSE. If the line goes higher "
        "still, do the squares grow or shrink?",
        c="Zero would mean that a small move changes nothing. Would lowering this line help?",
    ),
    "chain rule": Step(
        "Sum((y_i - b0 - b1 x_i)^2)",
        "That is (11): the derivative is −2 times the sum of the residuals.",
        target="-2 Sum(y_i - b0 - b1 x_i)",
        mistakes={
            "2 Sum(y_i - b0 - b1 x_i)": "The sign is off. What is the inner derivative?",
            "-Sum(y_i - b0 - b1 x_i)": "A factor is missing. What comes down from the square?",
            "-2 Sum((y_i - b0 - b1 x_i)^2)": "The square is still there. What does u² turn into?",
        },
    ),
    "split the sum": Step(
        "Sum(y_i - b0 - b1 x_i)",
        "The data now enter only through n, Σxᵢ and Σyᵢ.",
        outside=("b0", "b1"),
        mistakes={
            "Sum(y_i) - b0 - b1 Sum(x_i)": "How many times does the sum add b₀?",
            "Sum(y_i) - n b0 - n b1 Sum(x_i)": "The slope is a factor, not a term: it gains no n.",
            "Sum(y_i) - 5 b0 - b1 Sum(x_i)": "The hand example has 5 points, but a proof needs n.",
            "Sum(y_i) - n b0 + b1 Sum(x_i)": "Look at the sign of the slope's term.",
        },
    ),
    "intercept": INTERCEPT,
    "complete the square": Step(
        "Sum((y_i - b0)^2)",
        "The first term is fixed, and the rest is n(ȳ − b₀)², which is smallest at b₀ = ȳ.",
        outside=("b0",),
        terms=("Sum((y_i - y_bar)^2)",),
        mistakes={
            "Syy + (y_bar - b0)^2": "How many times does the sum add the constant square?",
            "Syy - n (y_bar - b0)^2": "Should a worse line lower the SSE?",
        },
    ),
    "derive the intercept": Page(
        given="Sum(y_i - b0 - b1 x_i) = 0",
        result="b0 = y_bar - b1 x_bar",
        praise="You have derived the intercept, and every line holds for any data.",
        fewest=1,
        nudges={
            "start": "b₀ is still under a Σ. Which rules of Σ bring it out?",
            "end": "Now get b₀ alone on one side, with means in place of the sums.",
            "leap": "Show how b₀ comes out from under the Σ, before you solve for it.",
        },
        mistakes={
            "Sum(y_i) - b0 - b1 Sum(x_i) = 0": "How many times does the sum add b₀?",
            "Sum(y_i) - 5 b0 - b1 Sum(x_i) = 0": "The hand example has 5 points, but a proof needs n.",
            "y_bar - b0 - b1 Sum(x_i) = 0": "The slope's term is not divided by n, as the others are.",
            "b0 = y_bar + b1 x_bar": "The slope's term has the wrong sign.",
        },
    ),
}
