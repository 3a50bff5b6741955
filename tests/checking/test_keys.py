"""Keys that come from data accept the exact answer, and one worked from the printed numbers."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
from pandas import read_csv
from statsmodels.datasets import engel

from lib import check, datasets, fit, simulate


def penguin_coefficients(predictors):
    return smf.ols(f"body_mass_g ~ {predictors}", read_csv(datasets.PENGUINS)).fit().params


def test_the_difference_of_the_lessons_own_coefficients_passes():
    flipper, mass, species = datasets.penguins("flipper_length_mm", "body_mass_g", "species")
    dummies = {name: species == name for name in ("Chinstrap", "Gentoo")}
    full = fit({"flipper": flipper, **dummies}, mass)
    assert check("read the dummies", full.coef[3] - full.coef[2]).correct is True


def test_exact_answers_found_another_way_pass():
    by_species = penguin_coefficients("flipper_length_mm + species")
    by_sex = penguin_coefficients("flipper_length_mm + species + sex")
    logs = np.log(engel.load_pandas().data)
    answers = {
        "read the dummies": by_species["species[T.Gentoo]"] - by_species["species[T.Chinstrap]"],
        "add sex": by_sex["flipper_length_mm"],
        "elasticity": 2 ** np.polyfit(logs["income"], logs["foodexp"], 1)[0],
        "one wrong record": simulate(9, 5).slopes[0] - simulate().slopes[0],
    }
    for name, answer in answers.items():
        assert check(name, answer).correct is True, name


@pytest.mark.parametrize(
    ("name", "honest", "wrong"),
    [
        ("read the dummies", [266.8 + 206.5, 473, 267 + 207], [472, 475, 470]),
        ("elasticity", [2**0.856, 1.81], [1.8, 1.82]),
        ("one wrong record", [0.0187 * 5, 0.09355, 0.019 * 5], [0.0934, 0.0937, 0.094]),
        ("add sex", [20.0, 20.02], [19.9, 20.1]),
    ],
)
def test_honest_rounding_passes_and_a_wrong_last_figure_fails(name, honest, wrong):
    assert [answer for answer in honest if not check(name, answer).correct] == []
    assert [answer for answer in wrong if check(name, answer).correct is not False] == []


@pytest.mark.parametrize(
    ("name", "slip", "words"),
    [
        ("read the dummies", 266.8, "with an Adélie"),
        ("read the dummies", 266.8 - 206.5, "distances add"),
        ("elasticity", 1.856, "small change"),
        ("elasticity", 2 * 0.856, "a power"),
        ("one wrong record", 0.167, "mean of y"),
        ("add sex", 40.6, "not sex"),
        ("add sex", 47.0, "not species"),
        ("add sex", 50.2, "flippers alone"),
    ],
)
def test_a_slip_made_with_rounded_numbers_is_named(name, slip, words):
    assert words in check(name, slip).message
