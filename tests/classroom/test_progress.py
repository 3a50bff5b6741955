import csv
import shutil

import nbformat
from course import BY_LABEL, lesson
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


def test_handed_in_sheets_make_one_csv_in_which_names_stay_text(classroom, tmp_path):
    sheet = lesson(classroom / "homework" / BY_LABEL["03"].name)
    sheet.cells[1].source = sheet.cells[1].source.replace("...", "김 민지")
    for name, value in practice("line", "김 민지").answers.items():
        sheet.cells[-1].source = sheet.cells[-1].source.replace(f" {name}=...", f" {name}={value}")
    nbformat.write(run(sheet, tmp_path), tmp_path / "a.ipynb")
    for name, student in (("b", "=1+1"), ("c", "00123")):
        text = (tmp_path / "a.ipynb").read_text("utf-8").replace("김 민지", student)
        (tmp_path / f"{name}.ipynb").write_text(text.replace("Correct.", "Not yet."), "utf-8")
    shutil.copy(classroom / "homework" / BY_LABEL["09"].name, tmp_path / "d.ipynb")
    (tmp_path / "progress.csv").write_text("my marks")
    cli.main(["progress", str(tmp_path)])
    assert (tmp_path / "progress.csv").read_text() == "my marks"
    assert list(csv.reader((tmp_path / "progress (2).csv").read_text("utf-8-sig").splitlines()))[
        1:
    ] == [
        ["김 민지", "03_slope", "1", "0", "0", "a.ipynb"],
        ["'=1+1", "03_slope", "0", "1", "0", "b.ipynb"],
        ["'00123", "03_slope", "0", "1", "0", "c.ipynb"],
        ["", "09_tests_and_anova", "0", "0", "2", "d.ipynb"],
    ]
