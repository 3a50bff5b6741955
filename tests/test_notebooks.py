"""The lessons as they are saved. nbval runs them."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from course import LESSONS, lesson
from recall import with_recall
from refresh import refresh

from lib.classroom.citations import cited, results
from lib.classroom.course import label
from lib.stills import STILL, WIDGET_VIEW, keep_stills

every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def anchors(path):
    text = "\n".join(cell.source for cell in lesson(path).cells)
    return [title.replace(" ", "-") for title in re.findall(r"^#+ (.*)", text, re.M)]


def lacks(path, route):
    """All that a lesson needs and does not have, in sentences."""
    notebook = lesson(path)
    nbformat.validate(notebook)
    title = notebook.cells[0].source
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    text = "\n".join(cell.source for cell in notebook.cells)
    if not title.startswith(f"# {label(path)} · "):
        yield f'The first cell must begin with its title, as "# {label(path)} · …".'
    if not (minutes := re.findall(r"\*\*(\d+) minutes\*\*", title)):
        yield 'The first cell must say how long the lesson takes, as "**30 minutes**".'
    elif int(minutes[0]) > 45:
        yield "A lesson takes 45 minutes at most. Split it, or mark a part as optional."
    elif label(path) != "00" and not re.search(rf"\({path.name}\) \|.*\| {minutes[0]} \|", route):
        yield f"The route in lesson 00 needs a row for it, with its {minutes[0]} minutes."
    ran = [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    live = any(WIDGET_VIEW in output.get("data", {}) for cell in code for output in cell.outputs)
    if not ran or live or notebook.cells != with_recall(notebook, path.name):
        yield "Its saved outputs or its quoted equations are stale: run make refresh."
    elif label(path) != "00" and (unknown := set(cited(text)) - set(results(text))):
        yield f"It cites ({min(unknown)}), which neither it nor an earlier lesson displays."
    for target, anchor in re.findall(r"\]\(([^\s#)]+\.ipynb)?(?:#(\S+?))?\)", text):
        if not (other := path.parent / (target or path.name)).is_file():
            yield f"It links to {target}, which does not exist."
        elif anchor and anchor not in anchors(other):
            yield f"It links to #{anchor}, and {other.name} has no such heading."
    made = re.findall(r"(?m)^(\w+) = practice\(", "\n".join(cell.source for cell in code))
    if len(made) > len(set(made)):
        yield "Two problems share a variable, so one is judged by the other's key. Rename one."
    for before, cell, after in zip(
        notebook.cells, notebook.cells[1:], notebook.cells[2:], strict=False
    ):
        tags = before.metadata.get("tags", []), after.metadata.get("tags", [])
        if (name := cell.metadata.get("exercise")) and not (
            "task" in tags[0] and "solution" in tags[1]
        ):
            yield f'Exercise "{name}" needs a cell tagged task before it, and solution after it.'


@every_lesson
def test_a_lesson_lacks_nothing(path):
    route = "".join(cell.source for cell in lesson(LESSONS[0]).cells)
    if found := list(lacks(path, route)):
        pytest.fail("\n".join([f"{path.name} is not complete.", *found]), pytrace=False)


def test_a_minimal_lesson_is_told_what_it_lacks(tmp_path):
    path, cell = tmp_path / "13_new.ipynb", nbformat.v4.new_markdown_cell("# New")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path)
    assert [sentence.split(",")[0] for sentence in lacks(path, "")] == [
        "The first cell must begin with its title",
        "The first cell must say how long the lesson takes",
    ]
    cell.source = "# 13 · New\n\nAbout **10 minutes**."
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path)
    assert not list(lacks(path, "| [13](13_new.ipynb) | Why? | 10 |"))


def test_a_lone_copy_refreshes_steadily_in_a_locale_that_is_not_utf8(tmp_path):
    copy = shutil.copy(LESSONS[1], tmp_path)
    plain = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    subprocess.run([sys.executable, sys.modules["refresh"].__file__, copy], env=plain, check=True)
    first = (tmp_path / LESSONS[1].name).read_bytes()
    refresh(tmp_path / LESSONS[1].name)
    assert (tmp_path / LESSONS[1].name).read_bytes() == first


def test_saving_keeps_a_view_only_of_a_learners_widget_whose_state_is_saved():
    def output(model, faces, metadata):
        data = {WIDGET_VIEW: {"model_id": model}, "text/plain": "Slider()"}
        return {"data": data | faces, "metadata": metadata}

    ours = output("a", {"text/html": "still"}, {STILL: True})
    saved, lost, pictured = output("b", {}, {}), output("c", {}, {}), output("d", {"png": 1}, {})
    cells = [{"outputs": [ours, saved, lost, pictured, {"text": "printed"}]}, {}]
    states = {"application/vnd.jupyter.widget-state+json": {"state": {"a": {}, "b": {}}}}
    keep_stills({"cells": cells, "metadata": {"widgets": states}})
    assert ours["data"] == {"text/html": "still", "text/plain": "Slider()"}
    assert saved == output("b", {}, {})
    assert list(lost["data"]) == ["text/plain"] and "Run All" in lost["data"]["text/plain"]
    assert pictured["data"] == {"png": 1, "text/plain": "Slider()"}
    keep_stills({"cells": cells})
    assert WIDGET_VIEW not in saved["data"]
