"""Lesson 11."""

import numpy as np

from lib import datasets
from lib.checking.choice import Choice
from lib.checking.pencil import Pencil
from lib.checking.rounding import Rounded
from lib.fitting.ols import fit

DUMMIES = {"Chinstrap": "species", "Gentoo": "species", "male": "sex"}  # and the column of each


def elasticity() -> Rounded:
    """The slope of Engel's households, with both variables in logarithms."""
    from statsmodels.datasets import engel

    table = engel.load_pandas().data
    return Rounded(fit(np.log(table["income"]), np.log(table["foodexp"])).coef[1])


def penguin_fit(*groups: str, with_sex: bool = False) -> dict[str, Rounded]:
    """The slopes of mass on flipper length and on a dummy for each of these groups, by name.

    `with_sex` keeps only the birds whose sex is known.
    """
    labels = ["species", "sex"] if with_sex else ["species"]
    flipper, mass, *words = datasets.penguins("flipper_length_mm", "body_mass_g", *labels)
    table = dict(zip(labels, words, strict=True))
    columns = {"flipper": flipper} | {group: table[DUMMIES[group]] == group for group in groups}
    return dict(zip(columns, map(Rounded, fit(columns, mass).coef[1:]), strict=True))


def above_adelie(species: str) -> Rounded:
    return penguin_fit("Chinstrap", "Gentoo")[species]


def flipper_slope(*groups: str) -> Rounded:
    return penguin_fit(*groups, with_sex=True)["flipper"]


EXERCISES = {
    "influence": Choice(
        "b",
        a=(
            "high leverage, and high influence.",
            "Leave it out. Does the line of the other points lie anywhere else?",
        ),
        b=(
            "high leverage, and no influence on the line.",
            "It could move the line a long way, and it happens to agree with the rest.",
        ),
        c=(
            "low leverage, and no influence on the line.",
            "Leverage depends on x alone. How far is this point from x̄?",
        ),
    ),
    "elasticity": Pencil(
        lambda: 2 ** elasticity(),
        "Twice the income, and less than twice the food.",
        {
            "That treats 100% as a small change. Multiply logarithms, and then undo them.": (
                lambda: 1 + elasticity()
            ),
            "The elasticity is a power, and not a factor.": lambda: 2 * elasticity(),
        },
    ),
    "read the dummies": Pencil(
        lambda: above_adelie("Gentoo") - above_adelie("Chinstrap"),
        "Another baseline would change the coefficients, and never this difference.",
        {
            "That compares a Gentoo with an Adélie.": lambda: above_adelie("Gentoo"),
            "The Chinstrap is below the baseline, so the two distances add.": (
                lambda: above_adelie("Gentoo") + above_adelie("Chinstrap")
            ),
        },
    ),
    "add sex": Pencil(
        lambda: flipper_slope("Chinstrap", "Gentoo", "male"),
        "Within a species, flippers had been taking the credit for sex.",
        {
            "That fit has species, but not sex. Add a dummy for the males.": (
                lambda: flipper_slope("Chinstrap", "Gentoo")
            ),
            "That fit has sex, but not species. Keep both species dummies in.": (
                lambda: flipper_slope("male")
            ),
            "That fit has the flippers alone. Add the three dummies.": flipper_slope,
        },
    ),
}
