"""The lessons as they are saved. nbval runs them."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from course import LESSONS, lesson
from refresh import refresh

from lib.server import STILL, WIDGET_VIEW, keep_stills

every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


@every_lesson
def test_it_is_saved_with_outputs_stills_and_no_widget_state(path):
    notebook = lesson(path)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert not any(WIDGET_VIEW in output.get("data", {}) for output in cell.outputs)
        if re.search(r"^figures\.", cell.source, re.M):
            assert re.search(r'<img alt="[^"]{40,}"', cell.outputs[0].data["text/html"])


@every_lesson
def test_its_links_and_equation_numbers_lead_somewhere(path):
    tags = {
        t for p in LESSONS for c in lesson(p).cells for t in re.findall(r"\\tag\{(.*?)\}", c.source)
    }
    for cell in lesson(path).cells:
        for target in (
            re.findall(r"\]\((\S+?)\)", cell.source) if cell.cell_type == "markdown" else []
        ):
            assert (path.parent / target).is_file()
        words = re.findall(r"#.*", cell.source) if cell.cell_type == "code" else [cell.source]
        prose = re.sub(r"\$.*?\$|```.*?```|`.*?`", "", " ".join(words), flags=re.S)
        assert set(re.findall(r"\((\d+(?:\.\d+)?)\)", prose)) <= tags


def test_the_route_gives_each_lessons_own_time():
    route = "".join(cell.source for cell in lesson(LESSONS[0]).cells)
    for path in LESSONS[1:]:
        [minutes] = re.findall(r"\*\*(\d+) minutes\*\*", lesson(path).cells[0].source)
        assert 20 <= int(minutes) <= 45
        assert re.search(rf"\({path.name}\) \|.*\| {minutes} \|", route)


def test_a_lone_copy_refreshes_steadily_in_a_locale_that_is_not_utf8(tmp_path):
    copy = shutil.copy(LESSONS[1], tmp_path)
    plain = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    subprocess.run([sys.executable, sys.modules["refresh"].__file__, copy], env=plain, check=True)
    first = (tmp_path / LESSONS[1].name).read_bytes()
    refresh(tmp_path / LESSONS[1].name)
    assert (tmp_path / LESSONS[1].name).read_bytes() == first


def test_saving_leaves_a_learners_own_widgets_alone():
    ours = {"data": {WIDGET_VIEW: 1, "text/html": "still"}, "metadata": {STILL: True}}
    theirs = {"data": {WIDGET_VIEW: 2}, "metadata": {}}
    keep_stills({"cells": [{"outputs": [ours, theirs, {"text": "printed"}]}, {}]})
    assert ours["data"] == {"text/html": "still"} and theirs["data"] == {WIDGET_VIEW: 2}


def test_importing_lib_loads_nothing_heavy():
    code = (
        "from lib import check, figures, fit, read_table, simulate; import sys; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sympy", "pandas", "scipy", "matplotlib.pyplot"} & set(loaded)
