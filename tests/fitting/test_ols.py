from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from course import HAND, exact_fit
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lib import datasets, fit

X, Y = np.array([1, 2, 3, 4, 5]), np.array([2, 4, 5, 4, 5])


def close(got, want, rtol=1e-12):
    assert_allclose(got, np.array(want, dtype=float), rtol=rtol)


def test_the_hand_example():
    model = fit(*HAND)
    close(model.coef, [F(37, 15), F(17, 15)])
    close([model.sst, model.ssr, model.sse, model.r2], [64, F(578, 15), F(382, 15), F(289, 480)])
    close(model.residuals * 15, [-24, 19, -30, 58, -23])
    close(model.stderr**2, [F(382, 45) * (F(1, 5) + F(16, 30)), F(382, 45 * 30)])


def test_the_penguins():
    flipper, mass = datasets.penguins("flipper_length_mm", "body_mass_g")
    assert len(mass) == 342
    close(fit(flipper, mass).coef, exact_fit(flipper, mass))


def test_without_an_intercept_the_sums_are_still_about_the_mean():
    model = fit(X, Y, intercept=False)
    close([*model.coef, model.sse, model.residuals.sum()], [F(6, 5), F(34, 5), 2])
    close([model.sst, model.ssr, model.r2], [6, F(76, 5), F(-2, 15)])
    close(model.fitted, 1.2 * X)


@pytest.mark.parametrize(
    "x",
    [
        X + 1_700_000_000,
        X + 1e15,
        X + 1_700_000_000_000_000_000,
        (X - 1_700_000_000_000_000_000).tolist(),
        [int(v) + 10**30 for v in X],
        X.astype(np.uint64) + np.uint64(2**63),
        (X * 100_000).astype(np.int32),
        np.array([-128, -60, 0, 70, 127], dtype=np.int8),
        np.array([-(2**63), -5, 0, 2**62, 2**63 - 1]),
        X * 1e-200,
        X * 1e200,
        X.astype(np.float32),
        X.astype(np.float16),
        X > 2,
        [F(v, 3) for v in range(5)],
        [Decimal(v) / 4 for v in range(5)],
        range(5),
        X[:, None],
        pd.Series(X, dtype="Int64"),
        pd.Series(X, dtype="category"),
        pd.DataFrame({"a": X}),
    ],
    ids=lambda x: f"{type(x).__name__}-{np.ravel(x)[0]}",
)
def test_offsets_units_and_types(x):
    values = np.asarray(x, dtype=object).ravel().tolist()
    close(fit(x, Y).coef, exact_fit(values, Y.tolist()))


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_r2_survives_a_y_whose_squares_do_not_fit_a_float(unit):
    model = fit(X, Y * unit)
    close([*model.coef / unit, model.r2], [2.2, 0.6, 0.6])


@pytest.mark.parametrize("y", [Y[:, None], pd.DataFrame({"y": Y}), tuple(Y)], ids=type)
def test_y_may_be_a_column(y):
    model = fit(X, y)
    close(model.sse, F(12, 5))
    assert model.residuals.shape == (5,)


def test_what_the_data_cannot_define_is_nan():
    flat = fit([1, 2, 4], [0.1, 0.1, 0.1])
    assert flat.coef.tolist() == [0.1, 0] and np.isnan(flat.r2)
    pair = fit([1, 3], [2, 8])
    close(pair.coef, [-1, 3])
    assert np.isnan(pair.stderr).all()


def test_the_arguments_are_left_alone():
    x, y = X.astype(float), np.array([2, None, 5, 4, 5], dtype=object)
    fit(x, x)
    with pytest.raises(ValueError):
        fit(x, y)
    assert x.tolist() == X.tolist() and y[1] is None


TENTHS = np.array([0.1, 0.7, 0.2, 1.3, 0.9])


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([0.1] * 3, [1, 2, 3], "x does not vary"),
        ([0.3, 0.1 + 0.2, 0.3], [1, 2, 3], "x does not vary"),
        ([0] * 3, [1, 2, 3], "x does not vary"),
        (np.c_[X, X + 2], Y, "column 2 of x is linearly dependent"),
        (np.c_[TENTHS + 1.7e9, TENTHS], Y, "column 2 of x is linearly dependent"),
        (np.c_[TENTHS, TENTHS * 1.8 + 32].astype(np.float32), Y, "column 2 of x is linearly"),
        (np.c_[X, TENTHS, X - 3 * TENTHS], Y, "column 3 of x is linearly dependent"),
        (np.c_[np.ones(5), X], Y, "column 1 of x does not vary"),
        (pd.DataFrame({"C": X, "F": X * 1.8 + 32}), Y, "column 'F' is linearly dependent"),
        (X, [2, 4, np.nan, 4, 5], r"y is missing in row 3 \(position 2"),
        (X, [2, 4, None, 4, 5], "y is missing in row 3"),
        (X, pd.Series([2, 4, None, 4, 5], dtype="Int64", name="m"), "'m' is missing in row 3"),
        (X, pd.Series([True, False, None, True, True], dtype="boolean"), "missing in row 3"),
        (X, np.ma.masked_equal(Y, 5), "y is missing in row 3"),
        ([1, -np.inf, 3, 4, 5], Y, "x is infinite in row 2"),
        ([1, 2, "three", 4, 5], Y, "'three' in row 3"),
        (X * 1j, Y, "not a real number"),
        (pd.date_range("2020", periods=5), Y, "dates or times"),
        (X, Y[:4], "x has 5 rows and y has 4"),
        ([X, Y], Y, "each predictor in a column"),
        (X, np.c_[Y, Y], "y must be one column"),
        ([[1, 2], [3]], [1, 2], "not all the same length"),
        (np.ones((5, 1, 1)), Y, "3 dimensions"),
        (3, 4, "is one int"),
        ([], [], "x is empty"),
        ([1], [1], "Too few rows"),
        (np.eye(3), [1, 2, 3], "Too few rows"),
        (pd.Series(X), pd.Series(Y)[::-1], "different row labels"),
    ],
)
def test_bad_data_is_refused_with_its_cause(x, y, message):
    with pytest.raises(ValueError, match=message):
        fit(x, y)


def digits(x, y):
    exact = exact_fit(x.tolist(), y.tolist())
    worst = max(abs(F(got) / want - 1) for got, want in zip(fit(x, y).coef, exact, strict=True))
    return -np.log10(float(worst) + 1e-17)


@pytest.mark.parametrize(
    ("t", "degree", "noise", "least"),
    [
        (np.arange(25.0), 5, 0, 9),
        (np.arange(25.0), 5, 3000, 9),
        (np.arange(1, 31) * 1e5, 2, 1e12, 12),
        (np.arange(1990.0, 2020), 3, 1e5, 7),
        (np.linspace(-9, -3, 70), 10, 1e6, 6),
    ],
)
def test_ill_conditioned_designs_are_fitted(t, degree, noise, least):
    x = t[:, None] ** np.arange(1, degree + 1)
    y = 1 + x.sum(axis=1) + np.round(noise * np.random.default_rng(1).normal(size=len(t)))
    assert digits(x, y) >= least


def test_a_tall_table_agrees_with_statsmodels_and_its_twin_columns_are_found():
    rng = np.random.default_rng(0)
    x, y = rng.normal(50, 3, (60_001, 3)), rng.normal(size=60_001)
    peer, model = sm.OLS(y, sm.add_constant(x)).fit(), fit(x, y)
    close([*model.coef, *model.stderr], [*peer.params, *peer.bse], 1e-8)
    with pytest.raises(ValueError, match="column 4 of x is linearly dependent"):
        fit(np.c_[x, x @ [0.1, -0.7, 0.3] + 2], y)


@st.composite
def problems(draw):
    rng, p = np.random.default_rng(draw(st.integers(0, 2**32))), draw(st.integers(1, 5))
    n = p + draw(st.integers(3, 40))
    x = rng.normal(rng.normal(size=p) * 5, 1, (n, p))
    return x, x @ rng.normal(size=p) + rng.standard_t(3, n), rng


@given(problems())
def test_the_sums_add_up_and_residuals_are_perpendicular_to_x(problem):
    x, y, _ = problem
    model = fit(x, y)
    close(model.ssr + model.sse, model.sst)
    assert_allclose(sm.add_constant(x).T @ model.residuals, 0, atol=1e-9)
    assert_allclose(model.fitted + model.residuals, y, atol=1e-11)


@given(problems(), st.booleans())
def test_it_agrees_with_statsmodels(problem, intercept):
    x, y, _ = problem
    model, peer = fit(x, y, intercept), sm.OLS(y, sm.add_constant(x) if intercept else x).fit()
    close([*model.coef, *model.stderr, model.sse], [*peer.params, *peer.bse, peer.ssr], 1e-8)
    assert model.dof == peer.df_resid


@given(problems(), st.floats(-1e4, 1e4), st.integers(-100, 100), st.integers(-100, 100))
def test_shifting_rescaling_and_reordering(problem, shift, x_power, y_power):
    x, y, rng = problem
    model, rows, a, b = fit(x, y), rng.permutation(len(y)), 10.0**x_power, 10.0**y_power
    changed = fit((x[rows, ::-1] + shift) * a, (y[rows] - shift) * b)
    close(changed.coef[:0:-1] * a / b, model.coef[1:], 1e-6)
    close(changed.stderr[:0:-1] * a / b, model.stderr[1:], 1e-6)
    assert_allclose(changed.residuals / b, model.residuals[rows], atol=1e-8)
