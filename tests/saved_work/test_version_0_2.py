"""Lessons, decks and plans that were saved under 0.2 still run. Outputs are left out of them."""

import re
import shutil
from pathlib import Path

import pytest
from course import lesson
from no_kernel import run_here
from refresh import run
from saved_work.test_version_0_1 import printed

from lib import cli
from lib.classroom import course, plans
from lib.classroom.cutting import Lesson

SAVED = Path(__file__).parent / "v0_2"


@pytest.mark.parametrize("path", sorted(SAVED.glob("answered/*")), ids=lambda path: path.stem)
def test_an_answered_lesson_is_still_right(path, tmp_path):
    cells = run_here(lesson(path), tmp_path).cells
    answers = [cell for cell in cells if {"exercise", "problem"} & set(cell.metadata)]
    assert answers
    for cell in answers:
        assert printed(cell).startswith("Correct."), cell.source


def test_a_plans_live_notebook_still_fills_its_cells():
    notebook = lesson(SAVED / "live/plan_50.ipynb")
    typed = [cell for cell in notebook.cells if cell.source.startswith("# Type ")]
    for cell in typed:
        cell.source = re.sub(r"# Type (\d+).*", r"fill(\1)", cell.source)
    run(notebook, SAVED / "live")
    assert "70 70" in printed(typed[0]) and "[1.1333 2.4667]" in printed(typed[-1])


def test_an_edited_lesson_still_makes_a_class(tmp_path):
    source = shutil.copytree(SAVED / "edited", tmp_path / "mine")
    cli.main(["teach", str(tmp_path / "class"), "--lessons", str(source)])
    live = lesson(tmp_path / "class/live/02_intercept.ipynb")
    assert "A paragraph for my class." in [cell.source for cell in live.cells]
    assert (tmp_path / "class/homework/02_intercept.ipynb").is_file()


def test_each_plan_file_still_names_sections():
    lessons = [Lesson(path) for path in course.lessons()]
    classes = {path.stem: plans.read(str(path), lessons) for path in SAVED.glob("plans/*")}
    assert len(classes["unit"]) == 6 and len(classes["50"][0].sections) == 10
    assert classes["workshop"][0].sections[-1][1].title == "Why look at the plots"
