"""Lesson 11."""

from lib.checking.choice import Choice
from lib.checking.pencil import Pencil

EXERCISES = {
    "influence": Choice(
        "b",
        a=(
            "high leverage, and high influence.",
            "Leave it out. Does the line of the other points lie anywhere else?",
        ),
        b=(
            "high leverage, and no influence.",
            "It could move the line a long way, and it happens to agree with the rest.",
        ),
        c=(
            "low leverage, and no influence.",
            "Leverage depends on x alone. How far is this point from x̄?",
        ),
    ),
    "elasticity": Pencil(
        2**0.856,
        "Twice the income, and less than twice the food.",
        {
            "That treats 100% as a small change. Multiply logarithms, and then undo them.": 1
            + 0.856,
            "The elasticity is a power, and not a factor.": 2 * 0.856,
        },
    ),
    "read the dummies": Pencil(
        266.8 + 206.5,
        "Another baseline would change the coefficients, and never this difference.",
        {
            "That compares a Gentoo with an Adélie.": 266.8,
            "The Chinstrap is below the baseline, so the two distances add.": 266.8 - 206.5,
        },
    ),
}
