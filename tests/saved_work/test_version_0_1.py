"""What people saved under version 0.1 still runs. `v0_1/` holds samples, without their outputs."""

import re
import shutil
from pathlib import Path

import pytest
from course import lesson
from no_kernel import run_here
from refresh import run

from lib import cli

SAVED = Path(__file__).parent / "v0_1"


def printed(cell):
    assert not [output for output in cell.outputs if output.output_type == "error"], cell.source
    return "".join(o.get("text") or o.data["text/plain"] for o in cell.outputs)


@pytest.mark.parametrize("path", sorted(SAVED.glob("answered/*")), ids=lambda path: path.stem)
def test_an_answered_lesson_is_still_right(path, tmp_path):
    cells = run_here(lesson(path), tmp_path).cells
    answers = [cell for cell in cells if "exercise" in cell.metadata]
    assert answers
    for cell in answers:
        assert printed(cell).startswith("Correct."), cell.source


def test_a_live_edition_still_fills_its_cells():
    notebook = lesson(SAVED / "live/03_slope.ipynb")
    typed = [cell for cell in notebook.cells if cell.source.startswith("# Type ")]
    for cell in typed[2:]:
        cell.source = re.sub(r"# Type (\d+).*", r"fill(\1)", cell.source)
    run(notebook, SAVED / "live")
    assert "[1.1333 2.4667]" in printed(typed[4])
    assert re.search(r"25.4667 +5. +0.5333 +31.", printed(typed[-1]))


def test_an_edited_lesson_still_makes_a_class(tmp_path):
    source = shutil.copytree(SAVED / "edited", tmp_path / "mine")
    cli.main(["teach", str(tmp_path / "class"), "--lessons", str(source)])
    live, script = (tmp_path / "class" / e / "02_intercept.ipynb" for e in ("live", "script"))
    assert "for my class" in run(lesson(live), live.parent).cells[0].source
    words = "".join(cell.source for cell in lesson(script).cells)
    assert "What will the two bars look like" in words and "Find the fifth." in words
