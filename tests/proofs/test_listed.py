"""Numerical tests for the few equations that are listed, and not proved."""

import re
from dataclasses import replace

import numpy as np
import pytest
from course import HAND
from scipy import stats

from proofs import exact
from proofs.facts import facts_for
from proofs.printed import BY_TAG
from proofs.reading import Link


def test_the_design_matrix_is_drawn_with_row_i_and_column_j():
    drawn = r"\\begin\{bmatrix\}.*?\\end\{bmatrix\}"
    assert re.sub(drawn, "M", str(BY_TAG["4.9"].links[0])) == "M = M M + M"
    y, X, beta, errors = (
        [row.split(",") for row in body.replace(" ", "").split(";")]
        for body in re.findall(r"begin\{bmatrix\}(.*?)\\end", str(BY_TAG["4.9"].links[0]))
    )
    for i, y_row, x_row, error in zip("12.n", y, X, errors, strict=True):
        if i != ".":
            assert y_row + error == [f"y_{i}", rf"\varepsilon_{i}"]
            assert x_row == ["1", f"x_{{{i}1}}", r"\cdots", f"x_{{{i}p}}"]
    assert beta == [[r"\beta_0"], [r"\beta_1"], [r"\vdots"], [r"\beta_p"]]


@pytest.mark.parametrize(("j", "column"), [("0", "1"), ("1", "x_i"), ("2", "z_i")])
def test_the_derivative_in_each_coefficient(j, column):
    """(4.11) as printed, with p = 2: the columns are x and z."""
    printed = str(BY_TAG["4.11"].links[0]).replace(r"- \cdots ", "")
    for old, new in {
        r"\mathrm{SSE}(\mathbf{b})": "Σ (y_i - b_0 - b_1 x_i - b_2 z_i)^2",
        "b_j": f"b_{j}",
        "x_{ij}": column,
        "x_{i1}": "x_i",
        "x_{ip}": "z_i",
        "b_p": "b_2",
    }.items():
        assert old in printed
        printed = printed.replace(old, new)
    link = Link(*printed.split(" = "))
    assert exact.counterexample(*link.sides, exact.worlds(facts_for(link, {}))) is None


UNBIASED = Link("n", "n", ("2", "6.18"), assumptions=frozenset([3]))


def test_a_rival_is_unbiased_with_its_two_conditions_and_not_with_one():
    claim = Link(r"\mathrm{E}[\tilde\beta_1]", r"\beta_1").sides
    facts = facts_for(UNBIASED, BY_TAG, shorthand=True)
    assert exact.counterexample(*claim, exact.worlds(facts)) is None
    for relation in facts.relations:
        assert exact.counterexample(*claim, exact.worlds(replace(facts, relations=[relation])))


def test_the_interval_as_printed_covers_as_often_as_it_says():
    link, rng, x = BY_TAG["6.15"].links[0], np.random.default_rng(0), np.array(HAND[0])
    (slopes, _), sses, *_ = np.polyfit(
        x, 2 * x[:, None] + rng.normal(size=(5, 10**5)), 1, full=True
    )
    text = re.sub(r"\\frac\{\\hat\\sigma\}\{\\sqrt\{S_\{xx\}\}\}", "* error", link.left)
    text = text.replace(r"\hat\beta_1", "slopes").replace(r"\beta_1", "2")
    values = {"slopes": slopes, "error": np.sqrt(sses / 3 / 30), "t": stats.t.ppf(0.975, 3)}
    bounds = re.fullmatch(r"\\mathrm\{P\}\\left\((.*)\\right\)", text)[1].split(r"\le")
    low, truth, high = (eval(bound, values) for bound in bounds)
    assert np.mean((low <= truth) & (truth <= high)) == pytest.approx(float(link.right), abs=0.003)
