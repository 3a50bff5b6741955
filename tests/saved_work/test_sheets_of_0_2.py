"""Sheets that version 0.2 wrote and ran keep their numbers, and are still counted."""

import copy
import shutil
from pathlib import Path

import nbformat
import pytest
from course import lesson
from refresh import run

from lib import cli
from lib.classroom import progress

SAVED = Path(__file__).parent / "v0_2" / "handed_in"
RECORDS = {
    "ann": ("Ann Lee", {"anova": "right", "t test": "wrong"}),
    "tom": ("Tom B.", {"line": "right"}),  # 0.2 recorded "Tom B"
    "blank": ("Bo", {"line": "unfinished"}),  # 0.2 counted it wrong
    "late_name": ("Cy", {"line": "other numbers"}),  # solved for "...", which 0.2 counted right
}


def tables(sheet):
    shown = [cell for cell in sheet.cells if cell.source.startswith("problem = ")]
    return [cell.outputs[0].data["text/plain"] for cell in shown]


@pytest.mark.parametrize("name", RECORDS)
def test_a_saved_sheet_is_counted(name):
    record = progress.read(SAVED / f"{name}.ipynb")
    assert (record.student, record.results) == RECORDS[name]


@pytest.mark.parametrize("name", ["ann", "tom"])
def test_run_again_it_has_the_same_numbers_and_counts(name, tmp_path):
    saved = lesson(SAVED / f"{name}.ipynb")
    again = run(copy.deepcopy(saved), tmp_path)
    assert tables(again) == tables(saved) != []
    nbformat.write(again, tmp_path / "again.ipynb")
    assert progress.read(tmp_path / "again.ipynb").results == RECORDS[name][1]


@pytest.mark.parametrize("saved", [SAVED, SAVED.parents[1] / "v0_1" / "live"])
def test_open_adds_nothing_to_an_older_classs_folder(saved, tmp_path, monkeypatch):
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda _: None)
    shutil.copytree(saved, tmp_path / "week1" / "returned")
    cli.main(["open", str(tmp_path / "week1")])
    assert [path.name for path in (tmp_path / "week1").iterdir()] == ["returned"]
