"""Encodings, separators, numerals, workbooks and limits."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sheets import read, workbook

from lib import datasets, fit, read_table, tables
from lib.tables import Doubt, limits

pytestmark = pytest.mark.filterwarnings("ignore:Column")
WANT = {"size": [1.5, 2.25, -4, 8], "cost": [980, 12000, 1345000, 45500.5]}
CLEAN = "name,size,cost\nZoë,1.5,980\nBo,2.25,12000\nCy,-4,1345000\nDi,8,45500.5\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


ROWS = [["name", *WANT], *zip(["Zoë", "Bo", "Cy", "Di"], *WANT.values(), strict=True)]
SAME = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "thousands points": GERMAN.replace("12000", "12.000").replace("1345000", "1.345.000"),
    "thousands spaces": GERMAN.replace("12000", "12\u00a0000").replace("45500", "45\u202f500"),
    "thousands commas": CLEAN.replace("12000", '"12,000"').replace("45500.5", '"45,500.5"'),
    "titles": "Costs, 2024\n\nby size\n" + CLEAN,
    "padded title": "Costs;;\n;;\n" + GERMAN,
    "details": "Year,2024\nSource,lab\n\n" + CLEAN,
    "numbered details": "Year,2024\nRun,3\n" + CLEAN,
    "group names": ",measured,\n" + CLEAN,
    "separator line": "sep=;\n" + GERMAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "padded cells": CLEAN.replace(",", " ,  "),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "minus sign": CLEAN.replace("-", "−"),
    "brackets": CLEAN.replace("-4", "(4)"),
    "wide digits": CLEAN.replace("2.25", "２．２５"),
    "exponents": CLEAN.replace("12000", "1.2E+04"),
    "xlsx": workbook(data=ROWS),
    "xlsx with notes": workbook(notes=[["About"], ["Year", 2024]], data=[["Costs"], [], *ROWS]),
    "xlsx as text": workbook(data=[[None, *map(str, row)] for row in ROWS]),
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_gives_the_clean_numbers(form):
    table = read(SAME[form], "table.XLSX" if form.startswith("xlsx") else "table.csv")
    assert table.to_dict("list") == {"name": ["Zoë", "Bo", "Cy", "Di"], **WANT}
    assert [dtype.kind for dtype in table.dtypes[1:]] == ["f", "f"]
    assert list(table.index) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("x,y\n1,2\nNA,NA\n3,4\n5,6\n", 3),
        ("who,x\nAl,1\nBo,NA\nCy,3\nDi,4\n", 4),
        ("who,x\nAl,NA\nBo,NA\nCy,3\nDi,4\n", 4),
        ("who,x\nAl,1\n\nBo,absent\nCy,3\nDi,4\n", 4),
        (",y,x\nAl,1,2\nBo,absent,absent\nCy,3,4\nDi,4,5\n", 4),
        ("Source,lab\n\ny,x\n1,2\n3,4\n", 2),
        ("Year,2024\ny,x\n1,2\n3,4\n", 2),
        ("Title\n\nx\n1\n2\n", 2),
    ],
)
def test_no_row_of_data_is_taken_for_a_title_or_for_the_names(content, rows):
    table = read(content)
    assert "x" in table and len(table) == rows


def test_the_penguins_are_read_as_pandas_reads_them():
    pd.testing.assert_frame_equal(read_table(datasets.PENGUINS), pd.read_csv(datasets.PENGUINS))


@given(
    st.lists(
        st.tuples(st.floats(-1e12, 1e12), st.integers(-(10**18), 10**18)), min_size=1, max_size=3
    ),
    st.sampled_from([",.", "\t.", ";,", "\t,", ";."]),
)
def test_what_pandas_writes_comes_back_to_the_last_digit(rows, style):
    table = pd.DataFrame([(0.5, 1), *rows], columns=["a", "b"])
    text = table.to_csv(sep=style[0], decimal=style[1], index=False)
    # The rows are named, because in so small a table one may be the sum of the rest.
    assert read(text, rows="1-").to_dict("list") == table.to_dict("list")


def test_a_constant_column_can_show_that_a_row_is_no_total():
    assert read("a,b\n0.5,1\n0,0\n0,0\n0,1\n")["a"].tolist() == [0.5, 0, 0, 0]


@given(st.text('ab1205,;.\t"\n\r -e()', max_size=40))
def test_any_text_gives_a_table_or_a_reason(text):
    try:
        assert len(read(text))
    except ValueError as error:
        assert type(error) in (ValueError, Doubt) and str(error).endswith((".", "?"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x;y\n1;1.250\n2;980\n", r"row 2 of column 'y', 1.250 could have decimals.*decimal="),
        ('x,y\n1,"1,250"\n2,"3,500"\n', "row 2 of column 'y'"),
        ('x,y\n1,1.62\n2,"1,805"\n3,1.7\n', "row 3 of column 'y'"),
        ('x,answers\n1.250,"1,2"\n2.500,"3,4"\n', "row 2 of column 'x'"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", "Row 2 has more cells"),
        ("x,y\n" + "1,2\n" * 300 + "1,2,5\n", "Row 302 has more cells"),
        ("A,1,2\nB,3,4\nC,5,7\n", "Row 1 .* could be names or data"),
        ("x\n1,5\n2,5\n", "could be names or data"),
        ("x,y\ncm,kg\n1,2\n3,4\n", "Row 2 .cm | kg. has words"),
        (CLEAN + "Total,7.75,1403480.5\n", "Row 6 looks like a total"),
        ("x,y\n1,2\n2,6\n4,5\n5,12\n12,25\n", "Row 6 looks like a total"),
        ('x,y\n1,"2\n3,4\n', "never closed"),
        ("x,y\n", "no rows of data"),
        ("", "empty"),
        ("\n ,\n", "empty"),
        ("키,몸무게\n1,2\n".encode("cp949"), 'not utf-8 text.*encoding="cp949"'),
        (CLEAN.encode("utf-16"), "utf-16"),
        (b"1,2\n" * 5_000_001, "limit of 20,000,000 bytes"),
        (b"a," * 2000, "limit of 1,000 columns"),
        (b"a," * 900 + b"\n" * 10_000, "limit of 1,023,600 cells"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_an_ambiguous_or_broken_file_is_refused_with_its_cause(content, message):
    with pytest.raises(ValueError, match=f"(?s){message}"):
        read(content)


def test_the_options_settle_it():
    assert read("x;y\n1;1.250\n2;980\n", decimal=",").y.tolist() == [1250, 980]
    assert read("x;y\n1;1.250\n2;980\n", decimal=".").y.tolist() == [1.25, 980]
    assert list(read("키,몸무게\n1,2\n".encode("cp949"), encoding="cp949")) == ["키", "몸무게"]
    both = workbook(a=ROWS, b=[["x"], [1.234], [2.5]])
    with pytest.raises(ValueError, match='(?s)Several sheets.*sheet="a"'):
        read(both, "t.xlsx")
    assert read(both, "t.xlsx", sheet="b", decimal=",").x.tolist() == [1.234, 2.5]
    for options, message in [
        ({"sheet": "c"}, "no sheet called"),
        ({"decimal": ";"}, "decimal must"),
    ]:
        with pytest.raises(ValueError, match=message):
            read(both, "t.xlsx", **options)
    with pytest.raises(ValueError, match="no text encoding"):
        read(CLEAN, encoding="klingon")


def test_workbooks_that_cannot_be_read():
    with zipfile.ZipFile(
        stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as file:
        file.writestr("xl/worksheets/sheet1.xml", bytes(limits.most_unpacked(10**9) + 1))
    with zipfile.ZipFile(other := io.BytesIO(), "w") as file:
        file.writestr("notes.txt", "")
    for content, name, message in [
        (stream.getvalue(), "t.xlsx", "once unpacked"),
        (other.getvalue(), "t.xlsx", "not an xlsx"),
        (CLEAN, "t.xlsx", "not an xlsx"),
        (workbook(a=[]), "t.xlsx", "empty"),
        (CLEAN, "t.xls", "Save the table as"),
    ]:
        with pytest.raises(ValueError, match=message):
            read(content, name)


@pytest.mark.parametrize("word", ["about 5", "#DIV/0!", "inf", "1_000", "5,5", "5²"])
def test_a_stray_word_is_reported_with_its_row_and_never_fitted(word):
    with pytest.warns(UserWarning, match="'y' has .* in row 6"):
        table = read(f'Title\n\nx,y\n1,2.5\n2,4.5\n3,"{word}"\n4,4\n')
    assert table.y.tolist() == [2.5, 4.5, word, 4]
    with pytest.raises(ValueError, match="not a real number"):
        fit(table.x, table.y)


def test_missing_values_odd_names_and_long_integers():
    table = read("x,x,,2020\nNA,1700000000000000001,a,1\n2,1700000000000000002,b,\n")
    assert list(table) == ["x", "x (column 2)", "column 3", "2020"]
    assert np.isnan(table.x[0]) and np.isnan(table["2020"][1])
    assert table.iloc[1, 1] - table.iloc[0, 1] == 1


@pytest.mark.parametrize("mark", ".,")
def test_gaps_and_a_word_far_down_a_column(mark):
    cells = [f"{k}{mark}5" for k in range(30)] + ["NA", "", "-", " 7 ", "n.d."]
    text = "x;y\n" + "".join(f"{k};{cell}\n" for k, cell in enumerate(cells))
    y = read(text).y
    assert y[:30].tolist() == [k + 0.5 for k in range(30)]
    assert y[30:33].isna().all() and y[33:].tolist() == [7, "n.d."]


NORTH, SOUTH = "1,N,2020,1,2\n2,N,2020,2,6\n3,N,2020,4,5\n", "5,S,2021,5,12\n6,S,2021,8,10\n"
MORE = "".join(f"{k},W,2022,{k},{k % 3}\n" for k in range(7, 11))


@pytest.mark.parametrize(
    ("rows", "row"),
    [
        (f"{NORTH},Subtotal,,7,13\n{SOUTH},Subtotal,,13,22\n", 5),
        (f"{NORTH}4,N Total,2020,7,13\n{SOUTH}7,S Total,2021,13,22\n,Grand Total,,20,35\n", 5),
        (f"{NORTH},Average,,2.33,4.33\n{SOUTH},Average,,6.5,11\n{MORE}", 5),
        (f"{NORTH}Total,,,,13\n{SOUTH}{MORE}", 5),
        (f",소계,,7,13\n{NORTH},소계,,13,22\n{SOUTH}", 2),
        (f",합계,,20,35\n{NORTH}{SOUTH}", 2),
    ],
    ids=["subtotals", "as Excel adds them", "means", "among numbers", "over groups", "on top"],
)
def test_a_subtotal_is_never_fitted(rows, row):
    with pytest.raises(ValueError, match=f"Row {row} looks like a total"):
        read(f"id,region,year,x,y\n{rows}")


@given(st.integers(0, 2**32), st.sampled_from(["average", "total", "Total Energy"]))
def test_a_category_with_such_a_name_is_data(seed, word):
    rng = np.random.default_rng(seed)
    kinds = rng.permutation([word, "good", "poor"] * 10)
    table = pd.DataFrame({"kind": kinds, "x": rng.integers(1, 9, 30), "y": rng.normal(size=30)})
    assert len(read(table.to_csv())) == 30


@pytest.mark.parametrize("name", ["shops.xlsx", "shops.csv", "shops.txt"])
def test_files_that_libreoffice_wrote(name):
    path = Path(__file__).parent / "saved" / name
    with pytest.raises(ValueError, match=r"(?s)Row 8 looks like a total.*leave_out=\[8\]"):
        read_table(path)
    table = read_table(path, leave_out=[8])
    assert table.to_dict() == read_table(path, rows="3-7").to_dict()
    assert table.drop(columns="opened").to_dict("list") == {
        "shop": ["Zoë", "Bo", "Cy", "Di"],
        "share": [0.42, 0.07, 0.305, 0.11],
        "price": [120000, 98500.5, 1250, 830],
        "visits": [67311748, 9411000, 512, 1200],
    }


@pytest.mark.parametrize("cell", ["A1048576", "XFD1048576", "ALL5000"])
def test_a_far_cell_on_any_sheet_costs_little_memory(tmp_path, cell):
    (tmp_path / "here.xlsx").write_bytes(workbook(far=cell, data=ROWS))
    (tmp_path / "there.xlsx").write_bytes(workbook(far=cell, notes=[["About"]], data=ROWS))
    code = f"""
import pytest, resource
from lib import read_table
assert len(read_table("there.xlsx")) == 4
with pytest.raises(ValueError, match='row {int(cell.lstrip("ADFLX")):,} ') as doubt:
    read_table("here.xlsx")
assert len(read_table("here.xlsx", **doubt.value.answers.popitem()[1])) == 4
assert len(read_table("here.xlsx", rows="1-5")) == 4
status = open("/proc/self/status").read()
assert int(status.split("VmHWM:")[1].split()[0]) < 400_000
"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


def test_one_long_text_in_many_cells_is_refused():
    with zipfile.ZipFile(Path(__file__).parent / "saved/shops.xlsx") as real:
        parts = {name: real.read(name) for name in real.namelist()}
    parts["xl/sharedStrings.xml"] = b"<sst><si><t>%s</t></si></sst>" % (b"a" * 30_000)
    rows = b'<row><c t="s"><v>0</v></c></row>' * 50_000
    parts["xl/worksheets/sheet1.xml"] = b"<worksheet><sheetData>%s</sheetData></worksheet>" % rows
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    with pytest.raises(ValueError, match="bytes of text"):
        read(stream.getvalue(), "t.xlsx", sheet="Shops")


def test_subtotals_per_cents_and_text_in_a_workbook_that_libreoffice_saved():
    path = Path(__file__).parent / "saved/regions.xlsx"
    with pytest.raises(Doubt, match="row 9 of column 'sales'"):
        tables.read(path, tables.Options())
    with pytest.raises(Doubt, match="Row 8 looks like a total") as doubt:
        tables.read(path, tables.Options(decimal=","))
    assert doubt.value.answers["Leave out rows 8, 12, 13"] == {"leave_out": [8, 12, 13]}
    reading = tables.read(path, tables.Options(decimal=",", leave_out=[8, 12, 13]))
    assert reading.per_cent == ["share"]
    assert tables.stray_word(reading.table.sales).answers.popitem()[1] == {"leave_out": [6]}
    table = read_table(path, decimal=",", leave_out=[6, 8, 12, 13])
    assert table.sales.tolist() == [980, 1100, 1400, 1250, 870, 1320]
    assert table.region.tolist() == ["NA"] * 3 + ["EU"] * 3
