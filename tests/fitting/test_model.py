"""Tests, intervals and predictions, against statsmodels and the syllabus's exact cases."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from course import BY_LABEL, HAND, lesson
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import variance_inflation_factor

from lib import datasets, diagnostics, fit


@given(st.integers(0, 10**6), st.integers(1, 4), st.sampled_from(["ones", "none", "dummies"]))
def test_it_agrees_with_statsmodels(seed, p, constant):
    rng = np.random.default_rng(seed)
    x, new, y = rng.normal(3, 2, (14, p)), rng.normal(3, 4, (5, p)), rng.normal(5, 1, 14)
    if constant == "dummies":
        x, new = (np.column_stack([v, np.eye(2)[np.arange(len(v)) % 2]]) for v in (x, new))
    design = sm.add_constant if constant == "ones" else np.asarray
    model, peer = fit(x, y, intercept=constant == "ones"), sm.OLS(y, design(x)).fit()
    ahead, theirs = model.predict(new, level=0.9), peer.get_prediction(design(new))
    for ours, wanted in [
        ([model.t, model.p], [peer.tvalues, peer.pvalues]),
        ([model.f, model.f_p], [peer.fvalue, peer.f_pvalue]),
        (model.interval(0.9), peer.conf_int(0.1)),
        (ahead.value, theirs.predicted_mean),
        (ahead[1:], [theirs.conf_int(obs, alpha=0.1) for obs in (False, True)]),
    ]:
        assert_allclose(ours, wanted, rtol=1e-7)
    if constant == "ones":
        assert_allclose(diagnostics.robust_stderr(model, x), peer.HC3_se[1:])
        assert_allclose(
            diagnostics.cooks_distances(model, x), peer.get_influence().cooks_distance[0]
        )
        factors = [variance_inflation_factor(design(x), j + 1) for j in range(p)]
        assert_allclose(diagnostics.inflation(model, x), factors)


@pytest.mark.parametrize("offset", [0, 1.7e9, 1e15, 1_700_000_000_000_000_001])
def test_it_stays_accurate_far_from_zero(offset):
    x, y = [offset + v for v in (1, 2, 4, 5, 9)], HAND[1]
    near = sm.OLS(y, sm.add_constant([1, 2, 4, 5, 9])).fit()
    model, wanted = fit(x, y), near.get_prediction([1, 6])
    assert_allclose([model.t[1], model.f], [near.tvalues[1], near.fvalue], rtol=1e-11)
    assert_allclose(model.predict([offset + 6]).new_interval, wanted.conf_int(obs=True), rtol=1e-11)


def test_it_displays_as_two_tables():
    shown = " ".join(repr(fit(*HAND)).split())
    assert "x 1.133 0.5319 2.131 0.1229 −0.5595 to 2.826" in shown
    assert "regression 38.53 1 38.53 4.539 0.1229 residual 25.47 3 8.489 total 64 4" in shown
    assert "<b>" not in fit({"<b>": HAND[0]}, HAND[1])._repr_html_()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("x", "y"), [([1, 3], [2, 8]), ([1, 2, 4], [0.1] * 3), ([0.1, 0.2, 0.7], [0.3, 0.6, 2.1])]
)
def test_what_the_data_cannot_define_is_undefined(x, y):
    model = fit(x, y)
    assert np.isnan([*model.t, *model.p, model.f, model.f_p]).all()
    assert "undefined" in repr(model) and not re.search(r"nan|inf|e−1\d", repr(model))
    assert np.isfinite(model.predict(5).value)


def test_named_columns_are_matched_by_name():
    table = pd.DataFrame({"a": HAND[0], "b": [3, 1, 4, 1, 5]})
    model = fit(table, HAND[1])
    assert_allclose(model.predict(table[["b", "a"]]).value, model.fitted)
    for call, words in [
        (lambda: model.predict(table.rename(columns={"b": "c"})), "must have the columns"),
        (lambda: model.predict([1, 2]), r"as in \[\[1, 2\]\]"),
        (lambda: model.predict([[1, np.nan]]), "missing in row 1"),
        (lambda: model.predict([[1, 2]], level=95), "such as 0.95"),
        (lambda: model.interval("0.9"), "such as 0.95"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()


def test_the_key_to_statsmodels_quotes_its_real_summary():
    flipper, mass = datasets.penguins("flipper_length_mm", "body_mass_g")
    summary = str(sm.OLS(mass, sm.add_constant(flipper)).fit().summary())
    [key] = [
        cell.source for cell in lesson(BY_LABEL["09"]).cells if "In the summary" in cell.source
    ]
    entries = re.findall(r"^\| `(.*?)` \| ([\d.]+) \|", key, re.M)
    assert [value for _, value in entries[:6]] == re.search(r"^x1 (.*)", summary, re.M)[1].split()
    for label, value in entries[6:]:
        assert re.search(rf"{label}: +{value}\b", summary), label


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_a_sum_that_no_float_holds_is_undefined_and_spoils_no_test(unit):
    x, y = np.array(HAND)
    model = fit(x * unit, y * unit)
    assert model.f == pytest.approx(867 / 191) and model.f_p == pytest.approx(model.p[1])
    assert re.search(r"regression +undefined +1 +undefined +4.539", repr(model))
    with pytest.raises(ValueError, match="too far apart in size"):
        fit(x / unit, y * unit)
