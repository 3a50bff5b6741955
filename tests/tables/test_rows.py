"""The clean table or a refusal, and never another table."""

import csv
import io
import random
import re
import statistics
import warnings

import pytest
from sheets import as_workbook, read, workbook

from lib import read_table, tables

H = "1,2 / 2,6 / 4,5 / 5,12 / 8,10"
X, Y = [1, 2, 4, 5, 8], [2, 6, 5, 12, 10]
GDP = "country,2019,2020 / A,1.5,2.5 / B,2.5,3.5 / C,..,: / D,3.1,4.4 / E,3.3,4.1"
BY_YEAR = {
    "country": [*"ABCDE"],
    "2019": [1.5, 2.5, None, 3.1, 3.3],
    "2020": [2.5, 3.5, None, 4.4, 4.1],
}
NAMED = "name,x,y / A,1,2 / B,2,6 / C,4,5 / D,5,12 / E,8,10"
HAND = {"x": X, "y": Y}
both_kinds = pytest.mark.parametrize("kind", ["csv", "xlsx"])


def table(lines, kind="csv", **options):
    text = "\n".join(lines.split(" / ")) + "\n"
    return columns(read(as_workbook(text) if kind == "xlsx" else text, f"t.{kind}", **options))


def columns(frame):
    return frame.astype(object).where(frame.notna(), None).to_dict("list")


def ways(error):
    """The arguments that a message offers, by label, as a reader would copy them."""
    offered = re.findall(r"(?m)^(.*): use (.*)\.$", str(error))
    return {label: eval(f"dict({typed})") for label, typed in offered}


def way_out(error):
    """The answer that leaves out the most, and no other rows of data."""
    offered = ways(error)
    offered.pop("Read the table that starts there", None)
    if "(closed)" in str(error):
        offered.pop("Read the table above it", None)
    return max(offered.values(), key=lambda way: len(way.get("leave_out", ())))


@both_kinds
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (GDP, BY_YEAR),
        (f"GDP by country,, / {GDP}", BY_YEAR),
        (f'"Data Source","WDI", /  / "Last Updated Date","2024-03-28", /  / {GDP}', BY_YEAR),
        (f"My lab, week 3 /  / x,y / {H}", HAND),
        (f"# run 3, 2024 / # by Bo / x,y / {H}", HAND),
        (f"x,y / {H} / Source: a survey", HAND),
        (f"x,y / {H} /  / Notes / Made in spring, by Bo", HAND),
        (H, {"column 1": X, "column 2": Y}),
        (",x,y / 0,1,2 / 1,2,6 / 2,4,5 / 3,5,12 / 4,8,10", HAND),
        ('a,b,c / 42%,"$120,000"," 67,311,748 "', {"a": [0.42], "b": [120000], "c": [67311748]}),
        (NAMED.replace("E,", "Average,"), {"name": [*"ABCD", "Average"], **HAND}),
        (NAMED.replace("E,", "Total,"), {"name": [*"ABCD", "Total"], **HAND}),
        (NAMED.replace("A,", "Total,"), {"name": ["Total", *"BCDE"], **HAND}),
        ("m,p / a,$1.50 / b, $ -  / c,($3.25)", {"m": [*"abc"], "p": [1.5, 0, -3.25]}),
        ("age,y / 20-,3 / 30-,5 / 40-,4", {"age": ["20-", "30-", "40-"], "y": [3, 5, 4]}),
        (
            "a,b / 2001,2005 / 1990,2003 / 1995,1999",
            {"a": [2001, 1990, 1995], "b": [2005, 2003, 1999]},
        ),
    ],
)
def test_these_are_read(lines, expected, kind):
    assert table(lines, kind) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("  1   2 /   2   6 /   4   5 /   5  12  /   8  10", {"column 1": X, "column 2": Y}),
        ("170 165 / 180 171", {"column 1": [170, 180], "column 2": [165, 171]}),
        ("# two columns of data / x y / 1 2 / 2 6", {"x": [1, 2], "y": [2, 6]}),
        ('"x" "y" / "1" 1 2 / "2" 2 6 / "3" 4 5 / "4" 5 12 / "5" 8 10', HAND),
        ("x\ty / 1\t1\t2 / 2\t2\t6 / 3\t4\t5 / 4\t5\t12 / 5\t8\t10", HAND),
        ("a\tb / 9,411,000\t1,234,567 / 512\t3", {"a": [9411000, 512], "b": [1234567, 3]}),
        ("room,y / Room 1,2 / Room 2,6", {"room": ["Room 1", "Room 2"], "y": [2, 6]}),
        (
            's,h,w / A,1,2 / ",2,4 / ",3,7 / B,4,9',
            {"s": [*'A""B'], "h": [1, 2, 3, 4], "w": [2, 4, 7, 9]},
        ),
        ('s,d,h / A,B,2 / ",",4', {"s": [*'A"'], "d": [*'B"'], "h": [2, 4]}),
        ('"a\n",y / "b,\nc",2', {"a": ["b,\nc"], "y": [2]}),
    ],
)
def test_these_text_files_are_read(lines, expected):
    assert table(lines) == expected


@both_kinds
@pytest.mark.parametrize(
    ("lines", "row"),
    [
        ("name,x,y / A,1,2 / B,absent,absent,off sick / C,4,5 / D,5,12", 3),
        ("name,y / A,absent / B,4 / C,7 / D,9", 2),
    ],
)
def test_a_row_of_words_stays_under_the_first_heading(lines, row, kind):
    with pytest.warns(UserWarning, match=f"'absent' in row {row}") as said:
        found = table(lines, kind)
    assert found["name"] == [*"ABCD"]
    assert "absent" not in table(lines, kind, **way_out(said[0].message))["y"]


@both_kinds
@pytest.mark.parametrize(
    ("lines", "row", "count"),
    [
        (
            "year,ads,sales / 2019,1,12 / 2020,2,11 / 2021,3,13 / 2022,4,12 / 2023,5,13 / ,15,61",
            7,
            5,
        ),
        ("n,x,y / A,1,2 / B,2,6 / C,4,5 / Summe,7,13", 5, 3),
        ("n,x,y / 계,7,13 / A,1,2 / B,2,6 / C,4,5", 2, 3),
        ("n,y / A,2 / B,6 / C,5 / Summe,13 / Quelle: Amt", 5, 3),
        ("n,x,y / A,1,2 / B,2,6 / C,4,5 / Summe,7,13 / D,5,12 / E,8,10 / F,1,1", 5, 6),
        (f"{NAMED} / Avg,4,7 / Median,4,6 / SD,2.74,4", 7, 5),
        (f"{NAMED} / Median,4,6", 7, 5),
        (f"{NAMED} / Range,7,10", 7, 5),
        ("n,a,b,c / N,120,34.1,5.5 / S,150,41,4.1 / E,90,28.2,7.2 / Total,360,35.5,5.3", 5, 3),
        ("n,a,b / N,12.1,340 / S,15.3,410 / E,9.2,280 / W,21.4,515 / Total,58.1,1546", 6, 4),
        (f"{NAMED} / Écart,2.74,4", 7, 5),
        (f"x,y / {H} /  / 4,7", 8, 5),
        ("country,people,gdp / ,2020,2020 / A,5.5,300 / B,8.1,410 / C,60,2100", 2, 3),
        (f"x,y / {H} /  / stat,mean,sd / x,4,2.7 / y,7,4", 9, 5),
        (f"x,y / cm,kg / {H}", 2, 5),
        (NAMED.replace("y / ", "y / Who,Height in cm,Mass in kg / "), 2, 5),
        (f"x,y / {H} /  /  / 99", 9, 5),
        (f"{NAMED} / Year:,2020,", 7, 5),
    ],
)
def test_these_are_refused_with_the_row_and_a_way_round(lines, row, count, kind):
    with pytest.raises(ValueError, match=f"Row ({row}|{row - 1}) ") as refusal:
        table(lines, kind)
    found = table(lines, kind, **way_out(refusal.value))
    assert list(found) == lines.split(" / ")[0].split(",")
    assert all(len(column) == count for column in found.values())


@both_kinds
def test_a_sum_by_chance_can_be_overruled(kind):
    lines = "x,y / 11,3 / 17,3 / 12,6 / 40,5"
    with pytest.raises(ValueError, match="Row 5") as refusal:
        table(lines, kind)
    assert table(lines, kind, **ways(refusal.value)["Keep it"])["x"] == [11, 17, 12, 40]


@pytest.mark.parametrize("rows", ["", "x", "5-2", "3, 1", "1-,4", "-3", 2.5])
def test_rows_that_make_no_sense(rows):
    with pytest.raises(ValueError, match="rows must list"):
        table(NAMED, rows=rows)


def dressed(rng):
    """A random table, and its rows among titles, notes, gaps, units and summaries."""
    count, digits, labelled = rng.randint(4, 30), rng.choice([0, 1, 2]), rng.random() < 0.5
    clean = {"name": [f"r{k}" for k in range(count)]} if labelled else {}
    numeric = ["x", "y", "z"][: rng.randint(2, 3)]
    for name in numeric:
        clean[name] = [round(rng.uniform(-20, 300), digits) for _ in range(count)]
    rows, plain = [list(row) for row in zip(*clean.values(), strict=True)], True

    def sometimes():
        return rng.random() < 0.25

    summaries = [("Summe", sum), ("Media", statistics.mean), ("SD", statistics.stdev)]
    if count > 8 and sometimes():
        groups, rows, plain = [rows[:4], rows[4:]], [], False
        for group in groups:
            sums = [round(sum(row[j] for row in group), 2) for j in range(-len(numeric), 0)]
            rows += [*group, ["Region"] * labelled + sums]
        summaries = summaries[:1]
    for _ in range(2):
        if count > 8 and sometimes():
            stray = ["shut"] * labelled + ["closed"] + [None] * (len(numeric) - 1)
            rows.insert(rng.randint(1, 3), stray)
            plain = False
    if sometimes():
        rows.insert(rng.randrange(count), [])
    for label, statistic in summaries:
        if rng.random() < 0.15:
            row = [label] * labelled + [round(statistic(clean[name]), 4) for name in numeric]
            rows, plain = [row, *rows] if plain and sometimes() else [*rows, row], False
    if rng.random() < 0.1:
        rows, plain = [[""] * labelled + ["cm", "kg", "s"][: len(numeric)], *rows], False
    if rng.random() < 0.1:
        rows, plain = [*rows, [], ["stat", "a", "b", "c", "d"], ["n", 1, 2, 3, 4]], False
    titles = [[["Survey 2024"]], [["My lab", "week 3"], []], [["# made by Bo"]], [[], []]]
    notes = [[["Source: a survey"]], [[], ["Provisional"]], [[]]]
    above, below = (
        [row for part in parts if sometimes() for row in part] for parts in (titles, notes)
    )
    return clean, [*above, list(clean), *rows, *below], plain


@pytest.mark.parametrize("seed", range(8))
def test_a_dressed_table_ends_as_the_clean_one_when_the_advice_is_followed(seed):
    rng = random.Random(seed)
    for _ in range(40):
        clean, rows, plain = dressed(rng)
        separator = rng.choice([*",;\t|", "xlsx"])
        if rng.random() < 0.5:
            rows = [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]
        csv.writer(text := io.StringIO(), delimiter=separator[0]).writerows(rows)
        content = text.getvalue().replace(".", "," if separator == ";" else ".")
        file = (workbook(data=rows), "t.xlsx") if separator == "xlsx" else (content, "t.csv")
        options = {}
        for _ in range(8):
            try:
                with warnings.catch_warnings(action="error"):
                    found = columns(read(*file, **options))
                break
            except (tables.Doubt, UserWarning) as advice:
                assert not plain, content
                options |= way_out(advice)
        else:
            pytest.fail(f"The advice never ends:\n{content}")
        assert found == clean, content


def reading(folder, lines, **options):
    (folder / "t.csv").write_text(lines.replace(" / ", "\n"))
    return tables.read(folder / "t.csv", tables.Options(**options))


@both_kinds
@pytest.mark.parametrize(
    "lines",
    [
        "year,y / 2000,4 / 2001,3 / 2002,2 / 2003,3 / 2004,4",
        "day,y / 1,10 / 2,10 / 3,20 / 4,40 / 5,80 / 6,160",
        "day,y / 1,1 / 2,2 / 3,4 / 4,8 / 5,16 / 6,32",
    ],
)
def test_a_row_that_carries_on_a_counter_is_an_observation(lines, kind):
    assert len(table(lines, kind)["y"]) == lines.count("/")


@pytest.mark.parametrize("leave_out", [[], [3]])
def test_a_row_called_world_is_doubted_even_with_a_term_left_out(tmp_path, leave_out):
    lines = "country,gdp,life / A,160,55 / B,172,70 / C,181,77 / D,165,61 / World,678,66.2"
    with pytest.raises(tables.Doubt) as doubt:
        reading(tmp_path, lines, leave_out=leave_out)
    assert doubt.value.question == (
        "Row 6 looks like a total: leave it out, or keep it? It reads World | 678 | 66.2"
    )
    assert doubt.value.answers == {"Leave it out": {"leave_out": [6]}, "Keep it": {"keep": [6]}}


def test_text_among_a_workbooks_whole_numbers_may_be_thousands():
    book = workbook(data=[["y"], [980], [1100], ["1.250"], [1400]])
    with pytest.raises(tables.Doubt) as doubt:
        read(book, "t.xlsx")
    assert read(book, "t.xlsx", **doubt.value.answers["It is 1250"]).y[2] == 1250


@pytest.mark.parametrize("area", ["12", "1,200", "North"])
def test_one_answer_settles_thousands_between_tabs(area):
    lines = f"area\tpeople / {area}\t410,000 / {area}\t520,000 / {area}\t95,500"
    with pytest.raises(tables.Doubt) as doubt:
        table(lines)
    assert table(lines, **ways(doubt.value).popitem()[1]) != table(lines, decimal=".")
    assert table(lines, decimal=".")["people"] == [410000, 520000, 95500]


@both_kinds
def test_na_is_a_group_among_codes_and_missing_among_words(kind):
    found = table("region,sex,y / NA,male,NA / EU,NA,5 / APAC,female,7 / NA,male,9", kind)
    assert found["region"] == ["NA", "EU", "APAC", "NA"]
    assert found["sex"][1] is None and found["y"][0] is None


def test_per_cents_and_units_are_noticed(tmp_path):
    found = reading(tmp_path, "who,share,area,y / A,42%,160 m²,1 / B,7%,85 m²,4")
    assert found.per_cent == ["share"]
    assert [name for name in found.table if tables.why_text(found.table[name])] == ["area"]


def test_an_answer_about_the_names_does_not_hide_a_total():
    lines = "A,11,2 / B,23,4 / C,15,9 / D,19,1 / All,68,16"
    with pytest.raises(tables.Doubt, match="names or data") as doubt:
        table(lines)
    with pytest.raises(tables.Doubt, match="Row 5 looks like a total"):
        table(lines, **ways(doubt.value)["Data"])
    assert list(table(lines, **ways(doubt.value)["Names"])) == ["A", "11", "2"]


@both_kinds
def test_the_second_table_can_be_chosen(kind):
    lines = f"x,y / {H} /  / a,b / 3,1 / 7,9"
    with pytest.raises(tables.Doubt) as doubt:
        table(lines, kind)
    second = ways(doubt.value)["Read the table that starts there"]
    assert table(lines, kind, **second) == {"a": [3, 7], "b": [1, 9]}


def test_a_row_that_does_not_exist_cannot_be_left_out(tmp_path):
    (path := tmp_path / "t.csv").write_text("x,y\n1,2\n2,5\n4,6\n7,1\n")
    assert len(read_table(path, leave_out=[5])) == 3
    with pytest.raises(ValueError, match="no row 999"):
        read_table(path, leave_out=[999])


def test_a_total_of_rounded_terms_is_doubted_under_any_label(tmp_path):
    rows = ["Jan,310,1204", "Feb,420,1873", "Mar,385,1490", "Apr,296,1118", "FY26,1412,5684"]
    (path := tmp_path / "t.csv").write_text("\n".join(["month,ads,sales", *rows]))
    with pytest.raises(ValueError, match="Row 6 looks like a total"):
        read_table(path)
