"""Lesson 04."""

import numpy as np

from lib.arrays import Array
from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.pencil import Pencil


def design(x: Array) -> Array:
    return np.column_stack([np.ones(len(x)), x])


def hat(X: Array) -> Array:
    return X @ np.linalg.pinv(X)


EXERCISES = {
    "design matrix": Code(
        design,
        "One row for each observation, and one column for each coefficient.",
        {
            "That is Xᵀ. Each observation needs a row of its own.": lambda x: design(x).T,
            "The ones come first, as the intercept does.": lambda x: design(x)[:, ::-1],
            "The intercept has no column. What does b₀ multiply?": lambda x: x[:, None],
        },
    ),
    "shapes": Choice(
        "c",
        a=(
            "342 × 342",
            "That is the shape of XXᵀ. In XᵀX, is it X's rows or its columns that meet?",
        ),
        b=("3 × 3", "Three predictors, yes. Which other column does X have?"),
        c=(
            "4 × 4",
            "X is 342 × 4, with the ones. So XᵀX is 4 × 4, however many penguins there are.",
        ),
        d=(
            "342 × 4",
            "That is the shape of X. "
            "A product has the first factor's rows and the second's columns.",
        ),
    ),
    "normal equations": Code(
        lambda X, y: np.linalg.pinv(X) @ y,
        "That one line fits any number of predictors.",
        {
            "That is XᵀY, the right side. The system is still to be solved.": lambda X, y: X.T @ y,
            "That divides entry by entry, and 1 / A is not the inverse of a matrix.": (
                lambda X, y: 1 / (X.T @ X) @ X.T @ y
            ),
            "That multiplies by XᵀX, where it should undo it.": lambda X, y: X.T @ X @ X.T @ y,
            "Those are the fitted values, Xβ̂. Stop one step sooner.": lambda X, y: hat(X) @ y,
        },
    ),
    "rank": Choice(
        "b",
        a=(
            "Height and weight.",
            "These two are correlated, but is one an exact combination of the other and the ones?",
        ),
        b=(
            "Temperature in °C, and the same temperature in °F.",
            "°F = 32 · 1 + 1.8 · °C, so the third column is built from the first two. "
            "The rank is 2.",
        ),
        c=(
            "Age, and age squared.",
            "Squaring is not scaling and adding. Can a + b·x equal x² at many different ages?",
        ),
    ),
    "leverage": Code(
        lambda X: np.diag(hat(X)),
        "It is the diagonal of H, called the leverage, and it depends on X alone.",
        {
            "That is all of H. Which entry of row i multiplies yᵢ itself?": hat,
            "That is the rise when every y goes up by 1. Only yᵢ moves.": (
                lambda X: hat(X).sum(axis=1)
            ),
            "That is how far the residual rises.": lambda X: 1 - np.diag(hat(X)),
        },
    ),
    "perpendicular": Pencil(
        [1 - 2 + 1, 1 * 1 - 2 * 2 + 4 * 1],
        "The residuals balance, but the second entry is not 0. A steeper line would be better.",
        {
            "The ones come first, so the plain sum does too.": [1, 0],
            "That would be the best line. Work out the second entry again.": [0, 0],
        },
    ),
}
