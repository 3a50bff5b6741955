"""Lesson 01."""

import numpy as np

from lib.arrays import Array
from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.pencil import Pencil


def e(b0: float, b1: float, x: Array, y: Array) -> Array:
    return y - b0 - b1 * x


EXERCISES = {
    "one residual": Choice(
        "a",
        a=("5", "The line is at 2 + 5 = 7 and the point is at 12, which is 5 above it."),
        b=(
            "−5",
            "That is the line minus the point. A point above the line has a positive residual.",
        ),
        c=("7", "That is the height of the line at x = 5. How far is the point from there?"),
        d=("25", "That is the area of the square. The residual is its side, with a sign."),
    ),
    "residuals": Code(
        e,
        "One number for each point: positive above the line, and negative below it.",
        {
            "Every sign is reversed. Which comes first, the point or the line?": lambda *a: -e(*a),
            "The slope's term is added. Is the whole of b0 + b1 * x subtracted?": (
                lambda b0, b1, x, y: e(b0, -b1, x, y)
            ),
            "Those are the heights of the line. What is their distance from y?": (
                lambda b0, b1, x, y: b0 + b1 * x
            ),
            "The signs are gone, and a residual keeps its sign.": lambda *a: abs(e(*a)),
        },
    ),
    "linear": Choice(
        "b",
        a=(
            r"$\beta_0 + X^{\beta_1}$",
            "Here β₁ is an exponent. Is it simply multiplied by something that the data give?",
        ),
        b=(
            r"$\beta_0 + \beta_1 X^2$",
            "Call x² the predictor, and this is a straight line again. "
            "Each β only multiplies a number that the data give.",
        ),
        c=(
            r"$\beta_0 + \sin(\beta_1 X)$",
            "Here β₁ is inside the sine, so doubling it does not double its term.",
        ),
        d=(
            "None, because they all bend.",
            "We may fit any column that can be made from X alone. "
            "Is one of them straight in such a column?",
        ),
    ),
    "cancelling": Choice(
        "c",
        a=(
            "Only the best line.",
            "The best line does score 0. Would a steep line, with large misses on both sides?",
        ),
        b=(
            "Only a line that passes through every point.",
            "A perfect fit would score 0, but so does a miss of +5 beside a miss of −5.",
        ),
        c=(
            "Endlessly many, and some of them fit very badly.",
            "Any line through (x̄, ȳ) scores 0, however badly it fits. Watch it happen below.",
        ),
    ),
    "sse": Code(
        lambda b0, b1, x, y: np.sum(e(b0, b1, x, y) ** 2),
        "That is (5), the function that the next two lessons make as small as it can be.",
        {
            "That compares every y with every point of the line: shape (n, 1) minus shape (n,) "
            "makes an n × n table. Keep both flat.": (
                lambda b0, b1, x, y: np.sum(e(b0, b1, x, y[:, None]) ** 2)
            ),
            "That is summed first and then squared, so the misses still cancel. "
            "Where does the square stand in (5)?": lambda *a: e(*a).sum() ** 2,
            "The residuals are not squared, so the misses cancel.": lambda *a: e(*a).sum(),
            "The residuals are reversed and not squared.": lambda *a: -e(*a).sum(),
            "That is the mean of the squares. Does (5) divide?": lambda *a: np.mean(e(*a) ** 2),
            "That adds lengths, and SSE adds areas.": lambda *a: abs(e(*a)).sum(),
            "Those are the squares, one by one. What is left to do?": lambda *a: e(*a) ** 2,
            "The slope's term is added. Is the whole of b0 + b1 * x subtracted?": (
                lambda b0, b1, x, y: np.sum(e(b0, -b1, x, y) ** 2)
            ),
        },
    ),
    "flat line": Code(
        lambda y: np.median(y),
        "It is the median. It depends on which side of the line a point is, and not on how far.",
        {
            "That is the mean, which is best for squares. With absolute values, does a far point "
            "pull any harder than a near one?": lambda y: y.mean(),
            "That is halfway between the extremes, and ignores the other points.": (
                lambda y: (y.min() + y.max()) / 2
            ),
            "That is the middle of the list, and y is not in order.": lambda y: y[len(y) // 2],
        },
    ),
    "score a line": Pencil(
        (1 - 2) ** 2 + (4 - 3) ** 2 + (3 - 4) ** 2,
        "Each point misses by 1, above or below, and each square counts.",
        {
            "That adds the residuals. Square each one first.": -1 + 1 - 1,
            "That adds first and then squares, so the misses cancel.": (-1 + 1 - 1) ** 2,
        },
    ),
    "error or residual": Choice(
        "b",
        a=(
            "Its error is 300 g.",
            "An error is measured from the true line. Is that the line that you fitted?",
        ),
        b=(
            "Its residual is 300 g, and its error is unknown.",
            "We see only residuals. They are our best guesses at the errors.",
        ),
        c=(
            "Its residual is 300 g, so it was weighed wrongly.",
            "Birds with equal flippers really do differ in mass. Must a miss be a mistake?",
        ),
    ),
}
