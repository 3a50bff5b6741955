"""Simulation against textbook formulas, written out here on their own."""

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lib import simulate
from lib.simulation import ASSUMPTIONS, Samples

MANY = 20_000
X = np.linspace(0, 10, 30)
D = X - 5
SXX = D @ D
W = D / SXX


def textbook(assumption, s):
    """The slope's mean and variance."""
    if assumption == 4:
        variances = np.exp(s * X / 5)
        return 2, W**2 @ variances / variances.mean()
    if assumption == 5:
        return 2, sum(W[i] * W[j] * s ** abs(i - j) for i in range(30) for j in range(30))
    if assumption == 6:
        return 2 + s / 3, (1 - s**2) / (9 * 27)
    if assumption == 7:
        total = 9 + s**2
        return 2 * 9 / total, (4 * 9 + 1 - 18**2 / total) / (total * 27)
    return 2 + s * W[-1] * (assumption == 9), 1 / SXX / (1 - s**2 * (assumption == 8))


CASES = [(k, a.strong * share) for k, a in ASSUMPTIONS.items() for share in (0, 0.4, 1)]


@pytest.mark.parametrize(
    ("assumption", "s"), [*CASES, (2, -1), (4, -2), (5, -0.6), (6, -0.9), (8, -0.5)]
)
def test_the_estimates_follow_theory(assumption, s):
    runs, (mean, variance) = simulate(assumption, s, MANY, seed=1), textbook(assumption, s)
    assert (runs.theory.slope, runs.theory.slope_variance) == pytest.approx((mean, variance))
    for values, expected in [
        (runs.slopes, mean),
        ((runs.slopes - mean) ** 2, variance),
        (runs.intercepts, runs.theory.intercept),
        (runs.sigma2s, runs.theory.sigma2),
    ]:
        assert abs(values.mean() - expected) < 4 * stats.sem(values)
    if s == 0:
        coverages = [runs.coverage, runs.intercept_coverage, runs.sigma2_coverage]
        assert coverages == pytest.approx([0.95] * 3, abs=0.006)


@pytest.mark.parametrize(
    ("assumption", "s", "quantity", "value"),
    [
        (1, 0.2, lambda r: r.sigma2s.mean(), 3.71),
        (2, 2, lambda r: r.sigma2_coverage, 0.72),
        (2, 2, lambda r: r.coverage, 0.95),
        (3, 3, lambda r: r.intercepts.mean(), 4),
        (4, 3, lambda r: r.coverage, 0.86),
        (4, 3, lambda r: 100 * np.mean(r.stderrs**2), 0.36),
        (5, 0.7, lambda r: r.coverage, 0.60),
        (7, 1.5, lambda r: r.coverage, 0.33),
        (8, 0.95, lambda r: r.coverage, 0.95),
        (9, 5, lambda r: r.coverage, 0.87),
    ],
)
def test_the_costs_that_lesson_07_quotes(assumption, s, quantity, value):
    assert quantity(simulate(assumption, s, MANY)) == pytest.approx(value, abs=0.02)


@given(st.sampled_from(list(ASSUMPTIONS)), st.floats(0, 1), st.integers(0, 999), st.integers(5, 60))
def test_each_sample_is_fitted_as_statsmodels_fits_it(assumption, share, seed, n):
    runs = simulate(
        assumption, share * ASSUMPTIONS[assumption].strong, 3, seed, n=n, sigma=2, width=4
    )
    data = runs.data
    columns = [np.ones(n), data.x[:, -1]] + [data.second] * (assumption == 8)
    peer = sm.OLS(data.y[:, -1], np.column_stack(columns)).fit()
    ours = [runs.intercepts[-1], runs.slopes[-1], runs.stderrs[-1], runs.sigma2s[-1]]
    assert ours == pytest.approx([*peer.params[:2], peer.bse[1], peer.scale])


@pytest.mark.parametrize("s", [0.5, 2, -2, 5])
def test_skewed_errors_are_a_standardised_gamma(s):
    shape, errors = 4 / s**2, Samples(2, s, 500).errors.ravel()
    quantiles = np.linspace(0.05, 0.95, 7)
    gamma = (stats.gamma.ppf(quantiles, shape) - shape) / np.sqrt(shape)
    assert np.quantile(np.sign(s) * errors, quantiles) == pytest.approx(gamma, abs=0.08)


def test_the_second_predictor_has_exactly_the_correlation_asked_for():
    sample = Samples(8, 0.3)
    assert np.corrcoef(sample.x.T, sample.second.T)[0, 1] == pytest.approx(0.3)


def test_another_point_can_be_misrecorded():
    moved = simulate(9, 5, point=4).slopes - simulate(9, 0).slopes
    assert moved == pytest.approx(np.full(2000, 5 * W[3]))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"assumption": 10}, "assumption must be a whole number from 1 to 9"),
        ({"assumption": "five"}, "from 1 to 9"),
        ({"assumption": True}, "from 1 to 9"),
        ({"strength": 1}, "needs an assumption"),
        (
            {"assumption": 5, "strength": 1},
            r"\(correlation\) must be a number above -1 and below 1",
        ),
        ({"assumption": 6, "strength": -1.2}, "correlation"),
        ({"assumption": 7, "strength": -1}, "cannot be negative"),
        ({"assumption": 8, "strength": 1}, "no fit is unique"),
        ({"assumption": 1, "strength": float("nan")}, "must be a number"),
        ({"assumption": 1, "strength": "2"}, "must be a number"),
        ({"samples": 0}, "samples must"),
        ({"samples": 10**9}, "from 1 to 333,333"),
        ({"n": 2}, "n must"),
        ({"sigma": 0}, "sigma must"),
        ({"assumption": 9, "point": 31}, "point must"),
    ],
)
def test_nonsense_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        simulate(**arguments)
