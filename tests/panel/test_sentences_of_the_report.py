"""Each sentence of the report, read against statsmodels or against how the data were made."""

import html
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from benchmarks.functions import false_alarms
from figures.driving import assert_in_frame

from lib import datasets, diagnostics, fit, read_table
from lib.panel.choices import Choices
from lib.panel.design import Design
from lib.panel.report import Report
from lib.tables import Reading

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

STEERS, OUTLIER = "One row steers the fit.", "A row is far from the fit (an outlier)."
FAN, BEND = "The spread is unequal (heteroscedasticity).", "The data bend."
RUNS = "Neighbouring rows are alike (autocorrelation)."
ALONE = "One row sets a coefficient by itself."


def report(table, y="y", x=("x",), per_cent=(), **choices):
    table = pd.DataFrame(table)
    table = table.set_axis(np.arange(len(table)) + 2)  # under a row of names
    return Report(Design(Reading(table, 1, {}, list(per_cent)), Choices(y, list(x), **choices)))


def text(made):
    page = re.sub("<svg.*?</svg>", "", made.html(), flags=re.S)
    page = re.sub("<.*?>", "", re.sub("</t[dh]>", " ", page))
    return html.unescape(page).replace("−", "-")


def alarms(made):
    return {finding.title: finding.text for finding in made.findings}


def sample(name):
    data = getattr(sm.datasets, name).load_pandas().data
    return data.reset_index(drop=name != "statecrime")


def peer(y, x, robust=False):
    model = sm.OLS(y, sm.add_constant(pd.DataFrame(x).astype(float)))
    return model.fit(cov_type="HC3", use_t=True) if robust else model.fit()


def between(low, high):
    return f"{low:.4g} to {high:.4g}"


def line(n=60, seed=0):
    rng = np.random.default_rng(seed)
    return rng.uniform(1, 10, n), rng.normal(size=n)


def test_the_penguins_are_healthy_and_the_interval_is_not_about_these_rows():
    shown = text(report(read_table(datasets.PENGUINS), "body_mass_g", ["flipper_length_mm"]))
    assert "body_mass_g is on average 49.69 higher (95% interval: 46.7 to 52.67 higher)" in shown
    assert "for the population or process behind these 342 rows" in shown
    assert "flipper_length_mm 49.69 1.518 32.72 under 0.0001 46.7 to 52.67" in shown
    assert "missing value: 2 (row 5, 273)" in shown and "None of these stands out" in shown


def test_the_formulas_hold_the_learners_numbers():
    shown = text(report({"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5]}))
    assert "fitted y = 2.2 + 0.6 × x" in shown
    assert r"\bar x = 3, \quad \bar y = 4" in shown and "= 6 \\,/\\, 10 = 0.6" in shown
    assert "regression 3.6 1 3.6 4.5 0.124 residual 2.4 3 0.8" in shown
    assert "No check was made" in shown and "stands out" not in shown


def test_several_predictors_get_the_matrix_form():
    x = ["bill_length_mm", "flipper_length_mm"]
    shown = text(report(read_table(datasets.PENGUINS), "body_mass_g", x))
    assert r"\begin{bmatrix} 342 & 15{,}021 & 68{,}713" in shown
    assert "and the other predictors are the same" in shown


def test_timestamps_get_enough_digits_to_use_the_equation():
    shown = text(report({"x": 1_700_000_001 + np.arange(5), "y": [2, 4, 5, 4, 5]}))
    assert "y = -1,019,999,997.8 + 0.6 × x" in shown


def test_what_the_data_cannot_define_is_not_given():
    shown = text(report({"x": [1, 3], "y": [2, 8]}, predict="2"))
    assert "x 3 undefined undefined" in shown and "can give no interval" in shown
    assert "predicted y is 5." in shown and "one new case" not in shown
    assert "R² is undefined" in text(report({"x": [1, 2, 4], "y": [0.1] * 3}))


def test_a_long_table_is_all_fitted_and_its_outlier_is_plotted():
    x = np.arange(30_000)
    y = 3 * x + x % 7 + 10**6 * (x == 12_345)
    made = report({"x": x, "y": y})
    assert "The plots show 2,000 of the rows" in text(made)
    assert made.model.coef == pytest.approx(np.polyfit(x, y, 1)[::-1])
    assert y[12_345] in made.picture.plots[0].marks["points"].get_ydata()
    assert_in_frame(made.picture)


@pytest.mark.parametrize(
    ("spoil", "title"),
    [
        (lambda x, e: (x - 5) ** 2 + e, BEND),
        (lambda x, e: x + np.cumsum(e), RUNS),
        (lambda x, e: x + e + 40 * (x == x.max()), STEERS),
    ],
)
def test_each_fault_raises_its_alarm_and_spoils_a_prediction(spoil, title):
    x, e = line()
    made = report({"x": x, "y": spoil(x, e)}, predict="5")
    assert title in alarms(made) and "intervals cannot be trusted" in text(made)


def test_a_fan_that_leaves_the_standard_error_alone_still_spoils_a_prediction():
    x, e = line(400)
    y = 50 + x + x * e
    assert peer(y, x, robust=True).bse[0] / peer(y, x).bse[0] < 1.2
    made = report({"x": x, "y": y}, predict="2")
    assert FAN in alarms(made) and "intervals cannot be trusted" in text(made)


@pytest.mark.parametrize("fault", [FAN, OUTLIER])
def test_a_group_of_one_hides_no_fault(fault):
    x, e = line(120)
    y = x + x**2 * e / 10 if fault == FAN else x + e + 30 * (x == np.sort(x)[60])
    group = ["solo"] + ["a", "b"] * 59 + ["a"]
    made = report({"x": x, "y": y, "g": group}, x=["x", "g"])
    assert fault in alarms(made) and "row 2 (solo)" in alarms(made)[ALONE]
    if fault == FAN:  # the lone row has no bearing on the slope of x
        rest = peer(y[1:], {"x": x[1:], "b": np.array(group[1:]) == "b"}, robust=True)
        assert f"robust 95% interval: {between(*rest.conf_int().loc['x'])}" in text(made)


def test_a_slope_that_rests_on_one_row_has_no_robust_error():
    x, e = line()
    x = np.column_stack([x, np.arange(60) == 0])
    assert np.isnan(diagnostics.robust_stderr(fit(x, e), x)).tolist() == [False, True]


def test_studentized_residuals_are_statsmodels():
    x, e = line()
    model, expected = fit(x, e), peer(e, x).get_influence().resid_studentized_external
    assert diagnostics.studentized(model, model.leverage(x)) == pytest.approx(expected)


def test_a_slipped_digit_at_a_middling_x_is_named():
    x = np.arange(150, 191, 2)
    y = np.round(59.2 + 0.5 * (x - 170) + line(21)[1], 1)
    y[10] = 159.2
    expected = peer(np.delete(y, 10), np.delete(x, 10)).predict([1, 170])[0]
    assert alarms(report({"x": x, "y": y})) == {
        OUTLIER: f"In row 12, y is 159.2, where the other rows predict {expected:.4g}. "
        "Check its record."
    }


@pytest.mark.parametrize("n", [7, 12, 40])
@pytest.mark.parametrize("noise", [0, 1])
def test_a_gross_outlier_is_found_wherever_it_lies(n, noise):
    x, e = line(n)
    for k in range(n):
        found = alarms(report({"x": x, "y": x + noise * e + 100 * (np.arange(n) == k)}))
        assert re.search(rf"row {k + 2},", found.get(STEERS) or found[OUTLIER])
        assert BEND not in found


@pytest.mark.parametrize(
    ("name", "y", "x"), [("cpunish", "EXECUTIONS", "INCOME"), ("fair", "affairs", "rate_marriage")]
)
def test_skewed_counts_do_not_pass_as_healthy(name, y, x):
    table = sample(name)
    worst = peer(table[y], table[x]).get_influence().resid_studentized_internal.argmax()
    shown = text(report(table, y, [x]))
    assert f"In row {worst + 2}, {y} is" in shown and "stands out" not in shown


def test_a_per_cent_moves_by_one_point_and_is_predicted_as_written():
    x, e = line()
    table = {"x": x / 10, "y": 0.5 + x / 50 + e / 100}
    points = peer(100 * table["y"], 10 * x)
    shown = text(report(table, per_cent=["x", "y"], predict="80%"))
    assert (
        f"one percentage point higher, y is on average {points.params[0]:.4g} percentage" in shown
    )
    assert f"At x = 80%, the predicted y is {points.predict([1, 80])[0]:.4g}%" in shown


def test_the_step_is_no_larger_than_the_data():
    k = np.arange(1, 9)
    made = report({"x": k / 10_000, "y": 2**k + k}, log=["y"], predict="5000")
    assert "Where x is 0.0001 higher, y is typically" in text(made)
    assert "x is 0.1 higher" in report({"x": k / 10, "y": 2**k}).sentence()


def test_a_negative_slope_says_which_way_each_end_lies():
    x, e = line()
    low, high = peer(e - x, x).conf_int().loc[0]
    assert f"interval: {between(-high, -low)} lower)" in text(report({"x": x, "y": e - x}))
    table = sample("ccard")
    x = ["AGE", "INCOME", "OWNRENT"]
    low, high = peer(table.AVGEXP, table[x]).conf_int().loc["AGE"]
    assert f"{-low:.4g} lower to {high:.4g} higher" in text(report(table, "AVGEXP", x))


@pytest.mark.parametrize(
    ("name", "y", "x", "free"),
    [
        ("ccard", "AVGEXP", ["INCOME", "INCOMESQ"], "AGE"),
        ("ccard", "AVGEXP", ["INCOMESQ", "INCOME"], "AGE"),
        ("scotland", "YES", ["COUTAX", "UNEMPF", "COUTAX_FEMALEUNEMP"], "MOR"),
        ("anes96", "PID", ["popul", "logpopul"], "age"),
    ],
)
def test_a_predictor_is_not_moved_while_its_own_square_stands_still(name, y, x, free):
    said = report(sample(name), y, [*x, free]).sentence()
    assert f"cannot change one at a time: {', '.join(x)}." in said and "the same" not in said
    assert said != report(sample(name), y, [free, *x]).sentence()
    assert report(sample(name), y, [free, *x]).sentence().startswith(f"Where {free} is")


def test_two_trends_are_not_taken_for_a_formula_and_their_inflation_is_told():
    made = report(sample("longley"), "TOTEMP", ["YEAR", "GNPDEFL", "GNP", "UNEMP", "ARMED", "POP"])
    assert "Where YEAR is one unit" in text(made) and "factors: GNP 1,789" in text(made)


def test_a_response_with_two_values_is_called_that():
    table, x = sample("spector"), ["GPA", "TUCE", "PSI"]
    made = report(table, "GRADE", x, predict="3; 20; 1")
    assert list(alarms(made)) == ["GRADE has only two values."]
    assert between(*peer(table.GRADE, table[x], robust=True).conf_int().loc["GPA"]) in text(made)
    assert "cannot be trusted" in text(made) and "logarithm" not in text(made)
    assert "outlier" not in made.checked()


def test_engels_headline_has_the_robust_interval():
    table = sample("engel")
    made = report(table, "foodexp", ["income"])
    robust = between(*peer(table.foodexp, table.income, robust=True).conf_int().loc["income"])
    assert f"robust 95% interval: {robust}" in made.sentence() and robust in alarms(made)[FAN]
    assert "try the logarithm of foodexp" in text(made) and "not the robust ones" in text(made)


def test_engel_in_logarithms_is_not_advised_to_take_them():
    table, choices = sample("engel"), {"x": ["income"], "log": ["foodexp", "income"]}
    shown = text(report(table, "foodexp", predict="1000", **choices))
    logs = peer(np.log(table.foodexp), np.log(table.income))
    [ends] = np.exp(logs.get_prediction([1, np.log(1000)]).conf_int(obs=True))
    assert "is 1% higher, foodexp is typically 0.8553% higher" in shown
    assert f"one new case {between(*ends)}" in shown
    assert "logarithm" not in shown and "extrapolation" not in shown
    assert "That is extrapolation" in text(report(table, "foodexp", predict="9000", **choices))


def test_an_interval_for_a_survival_time_that_reaches_below_zero_is_doubted():
    shown = text(report(sample("heart"), "survival", ["censors", "age"], predict="1; 50"))
    assert "reaches below 0" in shown


@pytest.mark.parametrize("numbers", [[], ["value", "capital"]])
def test_grunfeld_is_steered_only_where_a_slope_moves(numbers):
    table = sample("grunfeld")
    found = alarms(report(table, "invest", [*numbers, "firm"]))
    pattern = r"row (\d+) .* slope of (?:firm: )?(.*) is (\S+)\. Without it, (\S+)\. "
    row, name, before, after = re.search(pattern, found[STEERS]).groups()
    x = table[numbers].join(pd.get_dummies(table.firm, drop_first=True))
    rest = table.index != int(row) - 2
    assert before != after == f"{peer(table.invest[rest], x[rest]).params[name]:.4g}"
    for name in numbers:
        ends = peer(table.invest, x, robust=True).conf_int().loc[name]
        assert f"{name}, {between(*ends)}" in found[FAN] and "firm" not in found[FAN]


def test_the_row_that_makes_a_slope_significant_is_named():
    said = alarms(report(sample("statecrime"), "murder", ["urban"]))[STEERS]
    assert "With row 10 (District of Columbia)" in said and "decides whether" in said


@pytest.mark.parametrize("step", [1, 0.1])
def test_a_symmetric_u_bends_and_has_no_slope(step):
    x = step * np.arange(-5, 6)
    made = report({"x": x, "y": x**2})
    assert "y is on average no different" in text(made)
    assert "remove 100%" in alarms(made)[BEND]
    assert_in_frame(made.picture)


def test_only_the_checks_that_were_made_are_named():
    x, e = line(12)
    said = report({"x": x, "y": x + e}).checked()
    assert "a bend" in said and "runs" not in said and "multicollinearity" not in said
    said = report({"x": ["a", "b", "c"] * 20, "y": line()[1]}).checked()
    assert "runs" in said and "bend" not in said and "multicollinearity" not in said


@pytest.mark.parametrize("groups", [0, 3])
def test_a_healthy_fit_seldom_raises_an_alarm(groups):
    assert false_alarms(n=30, p=2, runs=300, groups=groups) < 0.05
