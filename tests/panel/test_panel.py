import html
import os
import random
import re
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from lib.panel import Panel
from lib.text import NO_MATH

D = "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n"


@pytest.fixture(autouse=True)
def beside_the_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def text(panel):
    page = panel.html + panel.controls.question.value
    return html.unescape(re.sub("<.*?>", "", re.sub("</t[dh]>", " ", page)))


def press(panel, words):
    next(b for b in panel.controls.answers.children if words in b.description).click()


def take(panel, column, role):
    panel.controls.roles[column].label = f"{column} as {role}"


def coef(panel):
    return panel.report.model.coef


def offered_line(panel):
    return html.unescape(re.sub("<.*?>", "", re.search("<code>.*?</code>", panel.html)[0]))


def upload(panel, content, name="mine.csv"):
    content = memoryview(content.encode() if isinstance(content, str) else content)
    file = {"name": name, "type": "", "size": len(content), "content": content}
    panel.controls.upload.value = [file | {"last_modified": datetime.now(UTC)}]
    return text(panel)


def printed_code_gives(panel):
    code = html.unescape(re.sub("<.*?>", "", re.search("<pre.*?</pre>", panel.html, re.S)[0]))
    exec(code, space := {})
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


def test_a_missing_value_is_left_out_and_counted(panel):
    shown = upload(panel, "A title\n" + D.replace("3,5", "3,"))
    assert "Left out for a missing value: 1 (row 5)" in shown and "y = 1.95 + 0.6 × x" in shown


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        ("x,y\n1,2\n1,3\n1,4\n", "'x' does not vary"),
        ("x,y\n1,2\n", "Too few rows"),
        ("x,y\n1,\n,2\n", "No row has a value in all"),
        ("date,sales\n2024-01-01,5\n2024-01-02,7\n", "counts the days"),
        ("a" * 200_000 + ",y\n1,2\n", "131,072 letters"),
        ("x,y\n1,2e60\n2,7e60\n4,1e60\n", "too large or too small"),
        (b"", "empty"),
        (b"\x89PNG\r\n", "not utf-8 text"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_trouble_is_a_sentence_and_the_old_results_are_gone(panel, content, sentence):
    shown = upload(panel, content)
    assert shown.startswith("mine.csv: ") and sentence in shown
    assert "fitted" not in shown and "flipper" not in shown
    assert "body_mass_g" not in str(panel.controls.y.options)
    assert "2.2 + 0.6" in upload(panel, D)


def test_choices_that_make_no_fit(panel):
    panel.controls.x.value = []
    assert "at least one x" in text(panel)
    panel.controls.x.value = ["body_mass_g"]
    assert "both y and x" in text(panel) and "fitted" not in text(panel)


def test_a_path_its_options_and_the_code_that_repeats_them(panel, tmp_path):
    path = tmp_path / "키.csv"
    panel.controls.path.value = str(path)
    assert "There is no file" in text(panel) and "Nothing has changed" in text(panel)
    path.write_bytes("키;몸무게\n1;1.250\n2;980\n3;710\n".encode("cp949"))
    panel.controls.path.value = str(path)
    press(panel, "Korean")
    assert panel.controls.options["encoding"].value == "cp949" and not panel.report
    panel.controls.options["decimal"].value = ","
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


def test_it_shows_what_it_read_and_what_it_left_out(panel):
    shown = upload(panel, "My lab\n" + D.replace("3,5", "\n3,5") + "Source: a survey\n")
    assert "Names in row 2, and 5 rows of data, from row 3 to row 8." in shown
    assert "Left out: row 1 (My lab), row 5, row 9 (Source: a survey)." in shown
    assert "3 1 2 4 2 4 7 4 4 8 5 5" in shown


def test_an_upload_is_kept_overwrites_nothing_and_its_code_runs(panel, tmp_path):
    (tmp_path / "mine.csv").write_text("other work")
    for _ in range(2):
        assert upload(panel, D).startswith("mine (2).csv.")
    upload(panel, D, "../up.csv")
    assert {p.name for p in tmp_path.iterdir()} == {"mine.csv", "mine (2).csv", "_up.csv"}
    assert (tmp_path / "mine.csv").read_text() == "other work"
    assert printed_code_gives(panel) == pytest.approx([2.2, 0.6])


def test_an_option_leaves_with_its_file(panel):
    upload(panel, "x;y\n1;1,175\n2;2,350\n", "data.csv")
    panel.controls.options["decimal"].value = ","
    assert "+ 1.175 × x" in text(panel)
    assert "+ 1.175 × x" in upload(panel, "x,y\n1,1.175\n2,2.350\n", "data.csv")
    upload(panel, D.replace("y", "키").encode("cp949"), "data.csv")
    panel.controls.options["encoding"].value = "cp949"
    assert "fitted é = " in upload(panel, D.replace("y", "é"), "data.csv")


def test_it_does_not_open_on_a_row_number(panel):
    upload(panel, ",a,b\n3,1,2\n7,2,4\n9,4,5\n")
    assert (panel.controls.y.value, panel.controls.x.value) == ("b", ("a",))


def lines(*rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def test_a_new_file_starts_afresh(panel):
    upload(panel, lines("xy", *((k, k * k) for k in range(1, 31))))
    panel = Panel("mine.csv", rows="1-20")
    panel.controls.options["leave_out"].value = "3, 5-6"
    take(panel, "y", "its logarithm")
    panel.controls.predict.value = "4"
    assert len(panel.report.y) == 16
    upload(panel, lines("xy", *((k, 2 * k + k % 3) for k in range(40))), "next.csv")
    assert panel.choices == Panel("next.csv").choices and len(panel.report.y) == 40
    assert not any(box.value for box in panel.controls.options.values())
    panel.controls.undo.click()
    assert len(panel.report.y) == 16 and panel.controls.options["leave_out"].value == "3, 5, 6"


SHOPS = [("a", 112, 431), ("b", 157, 502), ("c", 139, 488), ("d", 201, 640), ("e", 175, 561)]
MORE = [("f", 148, 470), ("g", 190, 633), ("h", 121, 419)]


def test_answers_add_up_and_can_be_undone(panel):
    subtotals = ("Subtotal", 784, 2622), ("Subtotal", 459, 1522)
    strays = ("i", 133, "closed"), ("j", "unknown", 500)
    upload(panel, lines(("shop", "x", "y"), *SHOPS, subtotals[0], *MORE, subtotals[1], *strays))
    for _ in range(4):
        if not panel.report:
            assert "fitted" not in text(panel) and "=" not in text(panel).split("as they")[0]
            press(panel, "Leave")
    _, x, y = zip(*SHOPS, *MORE, strict=True)
    assert panel.choices.options == {"leave_out": [7, 11, 12, 13]}
    assert coef(panel) == pytest.approx(np.polyfit(x, y, 1)[::-1])
    assert not panel.controls.answers.children
    panel.controls.undo.click()
    assert panel.controls.answers.children and not panel.report


def test_a_doubted_row_can_be_kept(panel):
    upload(panel, lines(("shop", "x", "y"), *SHOPS, ("Total", 784, 2622)))
    press(panel, "Keep")
    assert len(panel.report.y) == 6
    panel.controls.options["keep"].value = ""
    assert not panel.report


def test_a_decimal_mark_is_one_click(panel):
    upload(panel, "x;y\n1;1.250\n2;980\n3;710\n")
    slopes = set()
    for k in range(2):
        panel.controls.answers.children[k].click()
        slopes.add(round(coef(panel)[1]))
        panel.controls.undo.click()
    assert slopes == {-270, 354}


def test_read_again_gives_the_mended_file(panel, tmp_path):
    upload(panel, "x,y\n1,2\n2,4\n3,60\n4,8\n")
    (tmp_path / "mine.csv").write_text("x,y\n1,2\n2,4\n3,6\n4,8\n")
    os.utime(tmp_path / "mine.csv", (0, 0))
    panel.controls.again.click()
    assert "fitted y = 0 + 2 × x" in text(panel) and "upload it again" in text(panel)


def test_a_change_that_makes_no_sense_is_refused(panel):
    before = panel.choices
    assert "over the limit" in upload(panel, bytes(20_000_001))
    for typed in ("<b>", "9-3", "1-999999"):
        panel.controls.options["leave_out"].value = typed
        assert f"not {typed!r}. Nothing has changed." in text(panel)
    assert panel.choices == before and not panel.controls.options["leave_out"].value


def test_words_are_fitted_against_a_named_baseline(panel):
    panel.controls.x.value = ["species", "flipper_length_mm"]
    assert coef(panel)[1:] == pytest.approx([40.705, -206.51, 266.81], rel=1e-4)
    take(panel, "species", "groups, against Gentoo")
    assert coef(panel)[2] == pytest.approx(-266.81, rel=1e-4)
    for typed, words in [
        ("210", "a value for each"),
        ("Emperor; 210", "must be one of"),
        ("Gentoo; 1,250", "can be read in two ways"),
        ("Gentoo; 80%", "without a % sign"),
        ("Gentoo; 210,0", "predicted body_mass_g is 4,783"),
    ]:
        panel.controls.predict.value = typed
        assert words in text(panel)


def mixed_table(seed=0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"size": rng.uniform(1, 90, 40).round(2), "flag": np.arange(40) % 2})
    table["code"], table["it's {a} \\"] = (
        rng.integers(1, 4, 40),
        rng.choice(["u'", "EU", "{w}"], 40),
    )
    return table.assign(y=(table["size"] + 9 * table.code + rng.uniform(1, 9, 40)).round(2))


def test_each_column_has_its_own_role(panel):
    upload(panel, (table := mixed_table()).to_csv(index=False))
    panel.controls.x.value = ["size", "flag", "code"]
    take(panel, "size", "its logarithm")
    take(panel, "code", "groups, against 2")
    x = [np.ones(40), np.log(table["size"]), table.flag, table.code == 1, table.code == 3]
    assert coef(panel) == pytest.approx(sm.OLS(table.y, np.column_stack(x)).fit().params.values)
    take(panel, "flag", "its logarithm")
    assert "'flag' is 0 in row 2, which has no logarithm" in text(panel)
    panel.controls.x.value = ["size"]
    assert (panel.choices.log, panel.choices.groups) == (["size"], {})


@pytest.mark.filterwarnings("ignore:Column")  # read_table warns of a word in a column not chosen
@pytest.mark.parametrize("seed", range(40))
def test_the_code_and_the_offered_line_give_the_forms_fit(panel, seed):
    pick, table = random.Random(seed), mixed_table(seed).astype(object)
    separator, decimal, encoding = pick.choice([(",", ".", "utf-8"), (";", ",", "cp1252")])
    table.loc[5, "size"], table.loc[9, "y"] = "closed", ""
    content = table.to_csv(index=False, sep=separator).replace(".", decimal)
    upload(panel, content.encode(encoding))
    typed = {"separator": separator, "decimal": decimal, "encoding": encoding}
    for name, value in (typed | {"rows": "1-38", "leave_out": "3, 20-22"}).items():
        if pick.random() < 0.5:
            panel.controls.options[name].value = value
    while not panel.controls.x.options:
        press(panel, "Keep")
    panel.controls.x.value = xs = pick.sample(list(table)[:4], pick.randint(1, 4))
    for name, menu in panel.controls.roles.items():
        if name != "flag":
            menu.label = pick.choice(menu.options)[0]
    if not panel.report:
        press(panel, "Leave")
    at = dict(zip(table, ["40,5", "1", "2", "EU"], strict=False))
    panel.controls.predict.value = "; ".join(at[name] for name in xs)

    design, model = panel.report.design, panel.report.model
    exec(
        html.unescape(re.sub("<.*?>", "", re.search("<pre.*?</pre>", panel.html, re.S)[0])), s := {}
    )
    assert (s["model"].coef == model.coef).all() and (s["model"].stderr == model.stderr).all()
    assert s["ahead"][0] == model.predict(design.predictors(design.new_row()))[0]
    assert eval(offered_line(panel)).html == panel.html


def test_a_per_cent_is_typed_as_the_file_writes_it(panel):
    upload(panel, lines(("humid", "y"), *((f"{k}%", 2 * k) for k in (50, 60, 75, 90, 95))))
    panel.controls.predict.value = "80%"
    assert "the predicted y is 160" in text(panel)
    panel.controls.predict.value = "80"
    assert "with a % sign" in text(panel) and "predicted" not in text(panel)


def test_a_column_that_is_not_offered_says_why(panel):
    rows = [(f"{160 + k % 2} m²", "town", f"name{k}", k, k * k % 7) for k in range(8)]
    shown = upload(panel, lines(("area", "kind", "who", "x", "y"), *rows))
    assert "'160 m²'" in shown and "'kind' is 'town' throughout" in shown
    assert "'who' has 8 different texts" in shown
    assert [name for _, name in panel.controls.x.options] == ["x", "y"]


def test_a_group_spelled_in_two_ways_gets_a_word(panel):
    sexes = ["male", "female"] * 4 + ["Male"]
    shown = upload(panel, lines(("sex", "y"), *((sex, k * k % 7) for k, sex in enumerate(sexes))))
    assert "'Male' and 'male' are two groups. Check the spelling." in shown


def test_a_mistyped_name_or_option(panel):
    upload(panel, D)
    assert "cannot be fitted. The columns are x, y" in text(Panel("mine.csv", y="Y", x="x"))
    with pytest.raises(ValueError, match="no option 'row'"):
        Panel("mine.csv", row="1-4")


@pytest.mark.filterwarnings("error")
def test_extreme_logarithms(panel):
    upload(panel, "b,a\n" + "".join(f"{k / 10_000},{2**k + k}\n" for k in range(1, 9)))
    shown = text(Panel("mine.csv", y="a", x="b", log="a", predict="5000"))
    assert "Where b is 0.0001 higher, a is typically" in shown


def test_a_wrong_guess_at_the_names_is_overruled_by_leaving_rows_out(panel):
    upload(panel, "a,b\n7,1\n9,3\n" + D)
    panel.controls.options["leave_out"].value = "1-3"
    assert "fitted y = 2.2 + 0.6 × x" in text(panel)


def test_a_sheet_is_one_click_and_another_sheet_has_other_rows(panel):
    with pd.ExcelWriter("book.xlsx") as book:
        for slope, name in enumerate(["first", "second"], 2):
            x = np.array([1, 3, 8, 20, 47])
            pd.DataFrame({"x": x, "y": slope * x}).to_excel(book, sheet_name=name, index=False)
    panel.controls.path.value = "book.xlsx"
    press(panel, "second")
    panel.controls.options["leave_out"].value = "3"
    assert coef(panel)[1] == pytest.approx(3) and len(panel.report.y) == 4
    panel.controls.options["sheet"].value = "first"
    assert coef(panel)[1] == pytest.approx(2) and len(panel.report.y) == 5


@pytest.mark.parametrize(
    ("option", "slip"), [("sheet", "comma"), ("decimal", "comma"), ("leave_out", "6, 1o")]
)
def test_a_slip_in_an_option_costs_no_answer(tmp_path, option, slip):
    table = pd.DataFrame({"x": [11, 25, 32, 47, 115], "y": [23, 51, 65, 95, 234]})
    table.to_excel(path := tmp_path / "t.xlsx", index=False)
    panel = Panel(path, leave_out=[6])
    panel.controls.options[option].value = slip
    assert "Nothing has changed" in panel.html and "Left out: row 6." in panel.html
    assert panel.report.model.coef == pytest.approx([1, 2])
