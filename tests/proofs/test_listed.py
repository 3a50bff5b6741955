"""Numerical tests for the few equations that are listed, and not proved."""

import re
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from course import HAND
from scipy import stats

from proofs import exact
from proofs.facts import facts_for
from proofs.printed import BY_TAG, EQUATIONS
from proofs.reading import Link, parse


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
    facts = facts_for(UNBIASED, BY_TAG, shorthand="first")
    assert exact.counterexample(*claim, exact.worlds(facts)) is None
    for relation in facts.relations:
        assert exact.counterexample(*claim, exact.worlds(replace(facts, relations=[relation])))


def test_the_interval_as_printed_covers_as_often_as_it_says():
    link, rng, x = BY_TAG["6.15"].links[0], np.random.default_rng(0), np.array(HAND[0])
    (slopes, _), sses, *_ = np.polyfit(
        x, 2 * x[:, None] + rng.normal(size=(5, 10**5)), 1, full=True
    )
    [error] = [
        e.links[0].sides[1]
        for e in EQUATIONS
        if e.claims[0].left == r"\mathrm{SE}" and e.is_definition
    ]
    facts = facts_for(Link("n", "n", ("1.1", "1.2", "46", "47")), BY_TAG, "first")
    [world] = exact.worlds(facts, 1)  # the standard error, as printed, is the one that is simulated
    data = [
        np.array(world.value(parse(name), {"i": i}), float)
        for name in ("x_i", "y_i")
        for i in range(4)
    ]
    peer = stats.linregress(data[:4], data[4:]).stderr
    assert float(world.value(error, {})) == pytest.approx(peer)
    text = link.left.replace(r"t^* \mathrm{SE}", "t * error")
    text = text.replace(r"\hat\beta_1", "slopes").replace(r"\beta_1", "2")
    values = {"slopes": slopes, "error": np.sqrt(sses / 3 / 30), "t": stats.t.ppf(0.975, 3)}
    bounds = re.fullmatch(r"\\mathrm\{P\}\((.*)\)", text)[1].split(r"\le")
    low, truth, high = (eval(bound, values) for bound in bounds)
    assert np.mean((low <= truth) & (truth <= high)) == pytest.approx(float(link.right), abs=0.003)


def test_cooks_distance_and_the_robust_variance_as_printed():
    [world] = exact.worlds(
        facts_for(Link("n", "n", ("1.1", "1.2", "46", "47")), BY_TAG, "first"), 1
    )

    def column(tree):
        return [float(world.value(tree, {"i": i})) for i in range(exact.N)]

    peer = sm.OLS(column(parse("y_i")), sm.add_constant(column(parse("x_i")))).fit()
    cook, robust = (column(BY_TAG[tag].links[0].sides[1]) for tag in ("11.3", "11.4"))
    assert cook == pytest.approx(peer.get_influence().cooks_distance[0])
    assert robust[0] == pytest.approx(peer.HC3_se[1] ** 2)


def value_as_printed(tag, values):
    """The right side of an equation that is one fraction, with numbers in place of its symbols."""
    text = BY_TAG[tag].links[0].right
    for symbol, value in values.items():
        assert symbol in text, f"({tag}) no longer has {symbol}. Name its symbols in this test."
        text = text.replace(symbol, f"({value})")
    top, bottom = re.fullmatch(r"\\frac\{(.*)\}\{(.*)\}", text).groups()
    return eval(top) / eval(bottom)


@pytest.mark.parametrize("claim", [0, 2.5, -1])
def test_t_for_a_claimed_slope_as_printed(claim):
    peer = sm.OLS(HAND[1], sm.add_constant(HAND[0])).fit()
    values = {r"\hat\beta_1": peer.params[1], r"\mathrm{SE}": peer.bse[1], "k": claim}
    assert value_as_printed("9.10", values) == pytest.approx(
        peer.t_test(([0, 1], claim)).tvalue.item()
    )


@pytest.mark.parametrize(("p", "q"), [(3, 2), (4, 1), (2, 2)])
def test_the_nested_f_as_printed(p, q):
    rng, n = np.random.default_rng(0), 12
    X, y = sm.add_constant(rng.normal(size=(n, p))), rng.normal(size=n)
    small, large = sm.OLS(y, X[:, :-q]).fit(), sm.OLS(y, X).fit()
    values = {r"\mathrm{SSE}_0": small.ssr, r"\mathrm{SSE}": large.ssr, "n": n, "p": p, "q": q}
    assert value_as_printed("11.6", values) == pytest.approx(large.compare_f_test(small)[0])
