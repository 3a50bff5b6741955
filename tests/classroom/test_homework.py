"""What a sheet asks, and on which numbers."""

import copy

import nbformat
import pytest
from course import BY_LABEL, LESSONS, lesson

from lib import cli, practice
from lib.classroom import course, homework, plans
from lib.classroom.cutting import Lesson, begins


@pytest.fixture(scope="module")
def lessons():
    return [Lesson(path) for path in LESSONS]


@pytest.fixture(scope="module")
def whole_sheets(lessons):
    return [sheet for one in lessons for sheet in homework.sheets(plans.whole(one), [])]


def test_each_sheet_has_numbers_of_its_own(whole_sheets):
    shown = [
        repr(eval(cell.source, {"practice": practice, "student": "Ann"}))
        for sheet in whole_sheets
        for cell in sheet.cells()
        if cell.source.startswith("practice('line'") and "problem" not in cell.metadata
    ]
    assert len(set(shown)) == len(shown) > 1


def test_an_answer_goes_in_an_editor_and_no_cell_can_be_cut(whole_sheets):
    for sheet in whole_sheets:
        boxes = [cell for cell in sheet.cells() if cell.cell_type == "raw"]
        assert len(boxes) == len(sheet.lesson.teach["homework"])
        assert all(cell.metadata.deletable is False for cell in sheet.cells())


def test_every_need_names_one_heading(lessons):
    everywhere = [f"{course.label(one.path)} {s.title}" for one in lessons for s in one.sections]
    for one in lessons:
        headings = everywhere + [section.title for section in one.sections[1:]]
        for need in (need for item in homework.items(one) for need in item.get("needs", [])):
            found = [title for title in headings if begins(title, need)]
            assert len(found) == 1, f"{one.path.name} needs {need!r}, which begins {found}"


def test_a_plan_sets_each_item_once_when_its_needs_have_been_shown(tmp_path):
    for label in ("02", "03"):
        notebook = copy.deepcopy(lesson(BY_LABEL[label]))
        notebook.metadata.teach = {}
        nbformat.write(notebook, tmp_path / BY_LABEL[label].name)
    needs = {"ALPHA": ["Move 4"], "BETA": ["Move 4", "02 Move 1"], "GAMMA": ["Move 7"]}
    notebook.metadata.teach = {
        "homework": [{"problem": word, "answer": "", "needs": its} for word, its in needs.items()]
        + [{"problem": "DELTA", "answer": ""}],
        "problems": ["sums", {"kind": "line", "needs": ["move 9"]}],
    }
    nbformat.write(notebook, tmp_path / BY_LABEL["03"].name)
    (tmp_path / "p.txt").write_text("# 1\n03 Move 4\n# 2\n02 Move 1\n# 3\n03 Move 9")
    for plan in ([], ["--plan", str(tmp_path / "p.txt")]):
        cli.main(["teach", str(tmp_path / "out"), "--lessons", str(tmp_path), *plan])
    marks = ["ALPHA", "BETA", "GAMMA", "DELTA", "'sums'", "'line'"]
    assert {
        path.stem: [mark for mark in marks if mark in path.read_text("utf-8")]
        for path in (tmp_path / "out/homework").iterdir()
    } == {
        "03_slope": marks,
        "plan_p_1-03_slope": ["ALPHA"],
        "plan_p_2-03_slope": ["BETA"],
        "plan_p_3-03_slope": ["'line'"],
    }
