"""Lesson 02."""

from types import ModuleType

from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.step import Line, Step


def chain_rule(a: ModuleType) -> Line:
    e = a.y_i - a.b0 - a.b1 * a.x_i
    return Line(
        a.Sum(e**2),
        "That is (11): the derivative is −2 times the sum of the residuals.",
        target=-2 * a.Sum(e),
        mistakes={
            "The sign is off. What is the inner derivative, in (10)?": 2 * a.Sum(e),
            "A factor is missing. What does (9) bring down from the square?": -a.Sum(e),
            "The square is still there. What does (9) turn u² into?": -2 * a.Sum(e**2),
        },
    )


def split_the_sum(a: ModuleType) -> Line:
    y, x = a.Sum(a.y_i), a.Sum(a.x_i)
    return Line(
        a.Sum(a.y_i - a.b0 - a.b1 * a.x_i),
        "The data now enter only through n, Σxᵢ and Σyᵢ.",
        outside=(a.b0, a.b1),
        mistakes={
            "How many times does the sum add b₀?": y - a.b0 - a.b1 * x,
            "The slope is a factor, not a term, so it gains no n.": y - a.n * (a.b0 + a.b1 * x),
            "The hand example has 5 points, but a proof needs n.": y - 5 * a.b0 - a.b1 * x,
            "Look at the sign of the slope's term.": y - a.n * a.b0 + a.b1 * x,
        },
    )


def complete_the_square(a: ModuleType) -> Line:
    spread, miss = a.Sum((a.y_i - a.y_bar) ** 2), (a.y_bar - a.b0) ** 2
    return Line(
        a.Sum((a.y_i - a.b0) ** 2),
        "The first term is fixed, and the rest is n(ȳ − b₀)², which is smallest at b₀ = ȳ.",
        outside=(a.b0,),
        terms={"Σ(yᵢ − ȳ)²": spread},
        mistakes={
            "How many times does the sum add the constant square?": spread + miss,
            "Should a worse line lower the SSE?": spread - a.n * miss,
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
    "chain rule": Step(chain_rule),
    "split the sum": Step(split_the_sum),
    "intercept": Code(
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
    ),
    "complete the square": Step(complete_the_square),
}
