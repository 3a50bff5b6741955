import copy
import csv
import shutil

import nbformat
import pytest
from course import BY_LABEL, lesson
from nbformat.v4 import new_code_cell, new_notebook
from refresh import run

from lib import cli, practice


def test_a_learner_sees_what_is_right_wrong_and_untried(tmp_path, capsys):
    notebook = lesson(BY_LABEL["A"])
    answers = [cell for cell in notebook.cells if "exercise" in cell.metadata]
    for cell, typed in zip(answers, ["[7, 11, 17]", "1", "...", "oops"], strict=False):
        cell.source = cell.source.replace("...", typed)
    nbformat.write(run(notebook, tmp_path), tmp_path / "A_mine.ipynb")
    (tmp_path / "half.ipynb").write_text('{"cells": [')
    cli.main(["progress", str(tmp_path)])
    said = capsys.readouterr()
    assert said.out.splitlines() == [
        "A_mine.ipynb: 1 right, 2 wrong, 2 untried",
        "    wrong: matrix times matrix, invert",
        "    untried: transpose a product, right side",
    ]
    assert "half.ipynb is damaged" in said.err


NAME = "03_slope"


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("written")
    shutil.copy(BY_LABEL["03"], folder)
    cli.main(["teach", str(folder), "--lessons", str(folder)])
    return folder


def answered(written, student, **changes):
    sheet = copy.deepcopy(lesson(written / "homework" / f"{NAME}.ipynb"))
    sheet.cells[1].source = sheet.cells[1].source.replace("...", student)
    for name, value in (practice("line", student, sheet=NAME).answers | changes).items():
        sheet.cells[-1].source = sheet.cells[-1].source.replace(f" {name}=...", f" {name}={value}")
    return sheet


@pytest.fixture(scope="module")
def toms(written):
    return run(answered(written, "Tom B."), written)


def marked(folder, sheet):
    """Its row: the name, and the columns that are not zero."""
    nbformat.write(sheet, folder / "sheet.ipynb")
    cli.main(["progress", str(folder)])
    [row] = csv.DictReader((folder / "progress.csv").read_text("utf-8-sig").splitlines())
    assert row.pop("sheet") == NAME and row.pop("file") == "sheet.ipynb"
    return row.pop("student"), {column: int(n) for column, n in row.items() if n != "0"}


def test_the_name_is_recorded_exactly_and_the_key_shows_its_table(written, toms, tmp_path):
    name, counts = marked(tmp_path, toms)
    assert (name, counts) == ("Tom B.", {"right": 1})
    source = lesson(written / "script" / f"{NAME}.ipynb").cells[-1].source
    key = new_code_cell(source.replace("a student's name", name))
    run(new_notebook(cells=[key]), tmp_path)
    table, answers = (output.data for output in key.outputs)
    assert table == toms.cells[-2].outputs[0].data and "Tom B." in table["text/html"]
    assert "slope" in answers["text/plain"]


def test_the_verdict_is_read_from_metadata_and_not_from_its_words(toms, tmp_path):
    sheet = copy.deepcopy(toms)
    sheet.cells[-1].outputs[0].data = {"text/plain": "Not yet."}
    assert marked(tmp_path, sheet)[1] == {"right": 1}


@pytest.mark.parametrize(("typed", "recorded"), [("...", ""), ("Ann", "Ann")])
def test_work_with_no_name_is_not_right(written, tmp_path, capsys, typed, recorded):
    sheet = run(answered(written, "..."), tmp_path)
    assert "does not count" in sheet.cells[-1].outputs[0].data["text/plain"]
    sheet.cells[1].source = f"student = {typed!r}"
    assert marked(tmp_path, sheet) == (recorded, {"other numbers": 1})
    assert "sheet.ipynb has n" in capsys.readouterr().out


def test_work_on_another_sheets_numbers_is_not_right(written, tmp_path):
    sheet = answered(written, "Ann", **practice("line", "Ann").answers)
    sheet.cells[-1].source = sheet.cells[-1].source.replace(f", sheet={NAME!r}", "")
    assert marked(tmp_path, run(sheet, tmp_path))[1] == {"other numbers": 1}


def test_an_exercise_named_like_the_problem_is_not_the_problem(toms, tmp_path):
    sheet = copy.deepcopy(toms)
    sheet.cells[-1].outputs[0].metadata.least_squares_verdict.update(seed=None, sheet="")
    assert "right" not in marked(tmp_path, sheet)[1]


@pytest.mark.parametrize(("copies", "counts"), [(4, {"right": 1}), (0, {"untried": 1})])
def test_a_problem_counts_once_whether_pasted_or_deleted(toms, tmp_path, copies, counts):
    sheet = copy.deepcopy(toms)
    last = sheet.cells.pop()
    sheet.cells += [new_code_cell(last.source, outputs=last.outputs) for _ in range(copies)]
    assert marked(tmp_path, sheet)[1] == counts


def test_one_blank_value_is_unfinished(written, tmp_path):
    sheet = run(answered(written, "김 민지", Sxy="..."), tmp_path)
    assert marked(tmp_path, sheet) == ("김 민지", {"unfinished": 1})


@pytest.mark.parametrize("line", ["%pip install numpy", "!pip list", "pip install numpy"])
def test_a_command_in_the_first_cell_does_not_hide_the_name(toms, tmp_path, line):
    sheet = copy.deepcopy(toms)
    sheet.cells[1].source = f"{line}\n{sheet.cells[1].source}"
    assert marked(tmp_path, sheet) == ("Tom B.", {"right": 1})


@pytest.mark.parametrize("name", ["=1+1", "00123"])
def test_a_name_stays_text_in_a_spreadsheet(written, tmp_path, name):
    assert marked(tmp_path, answered(written, name)) == (f"'{name}", {"untried": 1})


def test_returned_folders_are_read_and_every_other_file_is_named(toms, tmp_path, capsys):
    for place in ("tom/homework", "tom/homework/.ipynb_checkpoints"):
        (tmp_path / place).mkdir(parents=True)
        nbformat.write(toms, tmp_path / place / "a.ipynb")
    nbformat.write(new_notebook(), tmp_path / "tom/Untitled.ipynb")
    (tmp_path / "ann.zip").write_bytes(b"")
    (tmp_path / "progress.csv").write_text("my marks")
    cli.main(["progress", str(tmp_path)])
    said = capsys.readouterr().out
    assert "ann.zip" in said and "Untitled.ipynb" in said
    assert (tmp_path / "progress.csv").read_text() == "my marks"
    rows = (tmp_path / "progress (2).csv").read_text("utf-8-sig").splitlines()
    assert rows[1:] == ["Tom B.,03_slope,1,0,0,0,0,tom/homework/a.ipynb"]
