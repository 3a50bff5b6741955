import html
import os
import re
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from benchmarks.functions import false_alarms
from figures.driving import assert_in_frame
from matplotlib import pyplot

from lib import datasets
from lib.panel import Panel
from lib.text import NO_MATH

D = "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n"


@pytest.fixture(autouse=True)
def beside_the_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def text(panel):
    return html.unescape(re.sub("<.*?>", "", re.sub("</t[dh]>", " ", panel.html)))


def upload(panel, content, name="mine.csv"):
    content = memoryview(content.encode() if isinstance(content, str) else content)
    file = {"name": name, "type": "", "size": len(content), "content": content}
    panel.upload.value = [file | {"last_modified": datetime.now(UTC)}]
    return text(panel)


def printed_code_gives(panel):
    code = html.unescape(re.sub("<.*?>", "", re.search("<pre.*?</pre>", panel.html, re.S)[0]))
    exec(code, space := {})
    pyplot.close("all")
    return space["model"].coef


@pytest.fixture
def panel():
    return Panel()


def test_it_opens_on_the_penguins(panel):
    shown = text(panel)
    assert (
        "these 342 rows" in shown
        and "missing value: 2 (row 5, 273)" in shown
        and not panel.report.findings
    )
    assert "flipper_length_mm 49.69 1.518 32.72 under 0.0001 46.7 to 52.67" in shown
    assert "body_mass_g is on average 49.69 higher" in shown and "R² is 0.759" in shown
    assert printed_code_gives(panel) == pytest.approx([-5780.83, 49.6856], rel=1e-5)


def test_the_formulas_hold_the_learners_numbers(panel):
    shown = upload(panel, D)
    assert "fitted y = 2.2 + 0.6 × x" in shown
    assert r"\bar x = 3, \quad \bar y = 4" in shown and "= 6 \\,/\\, 10 = 0.6" in shown
    assert "regression 3.6 1 3.6 4.5 0.124 residual 2.4 3 0.8" in shown


def test_several_predictors_get_the_matrix_form(panel):
    panel.x.value = ["bill_length_mm", "flipper_length_mm"]
    y, *xs = datasets.penguins("body_mass_g", *panel.x.value)
    peer = sm.OLS(y, sm.add_constant(np.column_stack(xs))).fit()
    low, high = peer.conf_int()[1]
    assert (
        f"{peer.params[1]:.4g} {peer.bse[1]:.4g} {peer.tvalues[1]:.4g} "
        f"{peer.pvalues[1]:.4g} {low:.4g} to {high:.4g}"
    ) in text(panel).replace("−", "-")
    assert r"\begin{bmatrix} 342 & 15{,}021 & 68{,}713" in text(panel)
    assert printed_code_gives(panel) == pytest.approx(peer.params)


def test_a_missing_value_is_left_out_and_counted(panel):
    shown = upload(panel, "A title\n" + D.replace("3,5", "3,"))
    assert "Left out for a missing value: 1 (row 5)" in shown and "y = 1.95 + 0.6 × x" in shown


def test_timestamps_get_enough_digits_to_use_the_equation(panel):
    shown = upload(panel, re.sub(r"(?m)^(\d),", r"170000000\1,", D))
    assert "y = −1,019,999,997.8 + 0.6 × x" in shown


def test_what_the_data_cannot_define_is_called_undefined(panel):
    assert "x 3 undefined undefined" in upload(panel, "x,y\n1,2\n3,8\n")
    assert "R² is undefined" in upload(panel, "x,y\n1,0.1\n2,0.1\n4,0.1\n")


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        (D.replace("3,5", "3,five"), "Column 'y' has 'five' in row 4"),
        ("x,y\n1,2\n1,3\n1,4\n", "'x' does not vary"),
        ("x,y\n1,2\n", "Too few rows"),
        ("x,y\n1,\n,2\n", "No row has a value in all"),
        ("date,sales\n2024-01-01,5\n2024-01-02,7\n", "counts the days"),
        ("a" * 200_000 + ",y\n1,2\n", "131,072 letters"),
        ("x,y\n1,2e200\n2,3e200\n4,1e200\n", "too large or too small"),
        (b"", "empty"),
        (b"\x89PNG\r\n", "not utf-8 text"),
        (bytes(20_000_001), "over the limit"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_trouble_is_a_sentence_and_the_old_results_are_gone(panel, content, sentence):
    shown = upload(panel, content)
    assert shown.startswith("mine.csv: ") and sentence in shown
    assert "fitted" not in shown and "flipper" not in shown
    assert "body_mass_g" not in str(panel.y.options)
    assert "2.2 + 0.6" in upload(panel, D)


def test_a_mended_file_keeps_the_chosen_columns(panel):
    upload(panel, D)
    panel.y.value, panel.x.value = "x", ["y"]
    assert "fitted x = " in upload(panel, D + "6,7\n")


def test_choices_that_make_no_fit(panel):
    panel.x.value = []
    assert "at least one x" in text(panel)
    panel.x.value = ["body_mass_g"]
    assert "both y and x" in text(panel) and "fitted" not in text(panel)


def test_a_path_its_options_and_the_code_that_repeats_them(panel, tmp_path):
    path = tmp_path / "키.csv"
    panel.path.value = str(path)
    assert "No such file" in text(panel) and "fitted" not in text(panel)
    path.write_bytes("키;몸무게\n1;1.250\n2;980\n3;710\n".encode("cp949"))
    panel.again.click()
    assert "cp949" in text(panel)
    panel.options["encoding"].value = "cp949"
    assert "could have decimals" in text(panel)
    panel.options["decimal"].value = ","
    assert "fitted 몸무게 = 1,520 − 270 × 키" in text(panel)
    assert printed_code_gives(panel) == pytest.approx([1520, -270])
    assert "fitted y = 1 + 0.25 × x" in upload(
        panel, "x,y\n1,1.250\n2,1.500\n"
    )  # the options are reset


def test_names_stay_text(panel, recwarn):
    names = ["<b>$a_b$ \\(x\\)", "몸무게 'é'"]
    shown = upload(panel, D.replace("x,y", ",".join(names)), "<img src=x>.csv")
    assert f"fitted {names[1]} = 2.2 + 0.6 × {names[0]}" in shown
    assert "<b>$" not in panel.html and "<img src=x" not in panel.html
    assert "a_b" not in re.sub(f'<span class="{NO_MATH}">.*?</span>', "", panel.html, flags=re.S)
    assert not recwarn.list  # matplotlib warns of a letter that it cannot draw


def test_a_long_table_is_all_fitted_and_its_outlier_is_plotted(panel):
    x = np.arange(30_000)
    y = 3 * x + x % 7 + 10**6 * (x == 12_345)
    shown = upload(panel, "x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)))
    assert "these 30,000 rows" in shown and "The plots show 2,000 of the rows" in shown
    report = panel.report
    assert report.model.coef == pytest.approx(np.polyfit(x, y, 1)[::-1])
    figure = report.picture
    assert y[12_345] in figure.plots[0].marks["points"].get_ydata()
    assert_in_frame(figure)


def test_it_shows_what_it_read_and_what_it_left_out(panel):
    shown = upload(panel, "My lab\n" + D.replace("3,5", "\n3,5") + "Source: a survey\n")
    assert "Names in row 2, and 5 rows of data, from row 3 to row 8." in shown
    assert "Left out: row 1 (My lab), row 9 (Source: a survey), row 5." in shown
    assert "3 1 2 4 2 4 7 4 4 8 5 5" in shown


def test_an_upload_is_kept_overwrites_nothing_and_its_code_runs(panel, tmp_path):
    (tmp_path / "mine.csv").write_text("other work")
    for _ in range(2):
        assert "kept beside this notebook, as mine (2).csv" in upload(panel, D)
    upload(panel, D, "../up.csv")
    assert {p.name for p in tmp_path.iterdir()} == {"mine.csv", "mine (2).csv", "_up.csv"}
    assert (tmp_path / "mine.csv").read_text() == "other work"
    assert printed_code_gives(panel) == pytest.approx([2.2, 0.6])


def test_read_again_gives_the_mended_file_or_asks_for_it(panel, tmp_path):
    upload(panel, "x,y\n1,2\n2,4\n3,60\n4,8\n")
    panel.again.click()
    assert "upload it again" in text(panel)
    (tmp_path / "mine.csv").write_text("x,y\n1,2\n2,4\n3,6\n4,8\n")
    os.utime(tmp_path / "mine.csv", (0, 0))
    panel.again.click()
    assert "fitted y = 0 + 2 × x" in text(panel) and "upload it again" not in text(panel)


def test_an_option_leaves_with_its_file(panel):
    upload(panel, "x;y\n1;1,175\n2;2,350\n", "data.csv")
    panel.options["decimal"].value = ","
    assert "+ 1.175 × x" in text(panel)
    assert "+ 1.175 × x" in upload(panel, "x,y\n1,1.175\n2,2.350\n", "data.csv")
    upload(panel, D.replace("y", "키").encode("cp949"), "data.csv")
    panel.options["encoding"].value = "cp949"
    assert "fitted é = " in upload(panel, D.replace("y", "é"), "data.csv")


@pytest.mark.parametrize("first", [None, D])
def test_an_option_chosen_before_an_upload_is_used(panel, first):
    if first:
        upload(panel, first)
    panel.options["encoding"].value = "cp949"
    assert "fitted 키 = 2.2" in upload(panel, D.replace("y", "키").encode("cp949"))


def test_a_refusal_is_overruled_by_pasting_from_it(panel):
    shown = upload(panel, D + "15,20\n")
    panel.options["rows"].value = re.search('rows=".*?"', shown)[0]
    assert "2.2 + 0.6" in text(panel) and printed_code_gives(panel) == pytest.approx([2.2, 0.6])
    assert "2.2 + 0.6" in text(Panel("mine.csv", y="y", x="x", rows="1-6"))


def test_it_does_not_open_on_a_row_number(panel):
    upload(panel, ",a,b\n3,1,2\n7,2,4\n9,4,5\n")
    assert (panel.y.value, panel.x.value) == ("b", ("a",))


def sample(panel, name, y, *xs):
    table = getattr(sm.datasets, name).load_pandas().data
    upload(panel, table.to_csv(index=name == "statecrime"))
    panel.y.value = y
    panel.x.value = xs
    return table, sm.OLS(table[y], sm.add_constant(table[list(xs)]))


def test_engel_gets_a_robust_interval_and_is_mended_by_logarithms(panel, capsys):
    table, peer = sample(panel, "engel", "foodexp", "income")
    low, high = peer.fit(cov_type="HC3", use_t=True).conf_int().loc["income"]
    assert f"{low:.4g} to {high:.4g}, is 4.6 times as wide" in text(panel)
    panel.log_x.value = panel.log_y.value = True
    panel.predict.value = "1000"
    logs = sm.OLS(np.log(table.foodexp), sm.add_constant(np.log(table.income))).fit()
    [(low, high)] = np.exp(logs.get_prediction([1, np.log(1000)]).conf_int(obs=True))
    assert "is 1% higher, foodexp is typically 0.8553% higher" in text(panel)
    assert f"one new case {low:.4g} to {high:.4g}" in text(panel) and "extrapolation" not in text(
        panel
    )
    assert printed_code_gives(panel) == pytest.approx(logs.params.to_numpy())
    assert str(low)[:6] in capsys.readouterr().out
    panel.predict.value = "9000"
    assert "That is extrapolation" in text(panel)


def test_the_row_that_makes_a_slope_significant_is_named_and_can_be_left_out(panel):
    table, _ = sample(panel, "statecrime", "violent", "urban")
    assert "With row 10 (District of Columbia)" in text(panel)
    panel.y.value = "murder"
    assert "That one row decides whether the slope is significant" in text(panel)
    panel.leave_out.value = "10"
    rest = table.drop("District of Columbia")
    assert printed_code_gives(panel) == pytest.approx(np.polyfit(rest.urban, rest.murder, 1)[::-1])
    assert "Left out by you: 1 (row 10)" in text(panel)


def test_longleys_inflation_is_told(panel):
    sample(panel, "longley", "TOTEMP", "GNPDEFL", "GNP", "UNEMP", "ARMED", "POP", "YEAR")
    assert "inflated by these factors: GNP 1,789" in text(panel)


def test_words_are_fitted_against_a_named_baseline(panel):
    panel.x.value = ["species", "flipper_length_mm"]
    assert "The baseline of species is Adelie" in text(panel)
    assert printed_code_gives(panel)[1:] == pytest.approx([40.705, -206.51, 266.81], rel=1e-4)
    panel.baseline.value = ("species", "Gentoo")
    assert printed_code_gives(panel)[2] == pytest.approx(-266.81, rel=1e-4)
    for box, typed, words in [
        (panel.predict, "210", "a value for each"),
        (panel.predict, "Emperor; 210", "must be one of"),
        (panel.predict, "Gentoo; 1,250", "plain number"),
        (panel.predict, "Gentoo, 210", "predicted body_mass_g is 4,783"),
        (panel.leave_out, "999", "no row 999"),
        (panel.leave_out, "<b>", "by number"),
    ]:
        box.value = typed
        assert words in text(panel)


@pytest.mark.parametrize(
    ("spoil", "title"),
    [
        (lambda x, e: (x - 5) ** 2 + e, "The data bend."),
        (lambda x, e: x + np.cumsum(e), "Neighbouring rows are alike (autocorrelation)."),
        (lambda x, e: x + e + 40 * (x == x.max()), "One row steers the fit."),
    ],
)
def test_each_fault_raises_its_alarm(panel, spoil, title):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 60)
    upload(panel, pd.DataFrame({"x": x, "y": spoil(x, rng.normal(size=60))}).to_csv(index=False))
    assert title in [finding.title for finding in panel.report.findings]
    assert printed_code_gives(panel) == pytest.approx(panel.report.model.coef)


def test_a_healthy_fit_seldom_raises_an_alarm():
    assert false_alarms(n=30, p=2, runs=150) < 0.05


@pytest.mark.filterwarnings("error")
def test_a_mistyped_name_and_extreme_logarithms(panel):
    upload(panel, "b,a\n" + "".join(f"{k / 10_000},{2**k + k}\n" for k in range(1, 9)))
    assert "cannot be fitted. The columns are b, a" in text(Panel("mine.csv", y="A", x=["b"]))
    panel.log_y.value, panel.predict.value = True, "5000"
    assert (
        "Where b is 0.0001 higher, a is typically" in text(panel)
        and "inf" not in text(panel).split("That describes")[0]
    )
