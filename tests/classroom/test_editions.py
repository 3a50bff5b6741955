import json
import re

import nbformat
import pytest
from course import LESSONS, ROOT, lesson, typed_cells
from refresh import run

from lib import cli
from lib.classroom.cutting import stub

every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class room 수업")
    cli.main(["teach", str(folder)])
    return folder


def both(classroom, path):
    return lesson(classroom / "live" / path.name), lesson(classroom / "script" / path.name)


def words(notebook):
    return "\n".join(cell.source for cell in notebook.cells)


def results(notebook):
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [[o.get("text") or o.data["text/plain"] for o in cell.outputs] for cell in code]


@every_lesson
def test_both_editions_run_and_typing_the_script_reproduces_the_lesson(classroom, path):
    """One kernel runs the live edition untouched, and then again with the code typed in."""
    live, script = both(classroom, path)
    typed, filled = typed_cells(live, script), both(classroom, path)[0]
    assert typed and all(len(cell.source.splitlines()) <= 6 for cell in typed.values())
    for index, cell in typed.items():
        assert "\n" not in live.cells[index].source and not live.cells[index].outputs
        filled.cells[index].source = cell.source
    for cell in filled.cells:
        cell.id += "-typed"
    reset = nbformat.v4.new_code_cell("%reset -f")
    run(nbformat.v4.new_notebook(cells=[*live.cells, reset, *filled.cells]), classroom / "live")
    assert results(filled) == results(lesson(path))
    assert results(run(script, classroom / "script")) == results(lesson(path))


@every_lesson
def test_the_live_edition_has_every_equation_and_gives_nothing_away(classroom, path):
    source, (live, script) = lesson(path), both(classroom, path)
    nbformat.validate(live)
    nbformat.validate(script)
    equations = re.findall(r"\$\$.*?\$\$", words(source), re.S)
    for edition in (live, script):
        assert re.findall(r"\$\$.*?\$\$", words(edition), re.S) == equations
    everything = words(live) + json.dumps([live.metadata, [c.metadata for c in live.cells]])
    assert (
        "Solution" not in everything
        and "<details" not in everything
        and '"teach"' not in everything
    )
    for cell in source.cells:
        if "solution" in cell.metadata.get("tags", []):
            [code] = re.findall("```python\n(.*?)```", cell.source, re.S)
            assert code not in words(live) and code in words(script)
    for item in source.metadata.teach.homework:
        assert item["answer"] in words(script)
        assert item["answer"] not in words(live) + words(source)


@every_lesson
def test_the_script_has_all_the_notes(classroom, path):
    source, script = lesson(path), words(both(classroom, path)[1])
    notes = [cell.metadata.get("teach", {}) for cell in source.cells]
    assert {"minutes", "ask", "expect", "mistake", "cut", "prompt"} == {k for n in notes for k in n}
    assert all(text in script for n in notes for key, text in n.items() if key != "minutes")
    clock = [tuple(map(int, m)) for m in re.findall(r"minute (\d+) to (\d+), of (\d+)", script)]
    assert [start for start, _, _ in clock] == [0] + [end for _, end, _ in clock[:-1]]
    assert clock[-1][1] == clock[-1][2] == sum(n.get("minutes", 0) for n in notes)
    assert len(source.metadata.teach.homework) in (2, 3)


@every_lesson
def test_pictures_and_links_work_from_the_folder(classroom, path):
    for name, edition in zip(("live", "script"), both(classroom, path), strict=True):
        assert json.dumps(edition).count("data:image/jpeg") == path.read_text("utf-8").count(
            "data:image/jpeg"
        )
        links = re.findall(r"\]\((\S+?\.\w+)\)", words(edition))
        assert links and all((classroom / name / link).is_file() for link in links)


@every_lesson
def test_the_saved_stubs_are_the_untouched_ones(path):
    cells = lesson(path).cells
    for cell, solution in zip(cells, cells[1:], strict=False):
        if name := cell.metadata.get("exercise"):
            assert cell.source == stub(name, solution.source)


def test_an_instructors_saved_answers_stay_out(tmp_path):
    notebook = lesson(LESSONS[0])
    [cell] = [cell for cell in notebook.cells if "exercise" in cell.metadata]
    cell.source = cell.source.replace("...", "x.mean()")
    cell.outputs[0].data = {"text/plain": "Correct."}
    nbformat.write(notebook, tmp_path / LESSONS[0].name)
    cli.main(["teach", str(tmp_path / "out"), "--lessons", str(tmp_path)])
    live = (tmp_path / "out/live" / LESSONS[0].name).read_text("utf-8")
    assert "x.mean()" not in live and "Correct" not in live


def test_one_step_catches_up_on_everything_missed(classroom, tmp_path):
    live, script = both(classroom, LESSONS[3])
    index, last = max(typed_cells(live, script).items())
    setup = next(cell for cell in live.cells if cell.cell_type == "code")
    number = re.match(r"# Type (\d+)", live.cells[index].source)[1]
    notebook = nbformat.v4.new_notebook(cells=[setup, nbformat.v4.new_code_cell(f"fill({number})")])
    assert results(run(notebook, classroom / "live"))[1] == [last.outputs[0].text]
    with pytest.raises(Exception, match="Keep that folder beside this notebook"):
        run(notebook, tmp_path)


def test_the_plans_add_up_from_the_lessons_own_minutes():
    text = (ROOT / "docs/teaching.md").read_text("utf-8")
    plans = re.findall(r"^### .* of (\d+) minutes\n\n((?:\|.*\n)+)", text, re.M)
    assert [total for total, _ in plans] == ["50", "90", "240"]
    for total, table in plans:
        rows = re.findall(r"^\| (\d*) ?\| (.*) \| (\d+) \|$", table, re.M)
        assert sum(int(minutes) for *_, minutes in rows) == int(total)
        for number, names, minutes in (row for row in rows if row[0]):
            cells = lesson(LESSONS[int(number)]).cells
            own = {c.source: m for c in cells if (m := c.metadata.get("teach", {}).get("minutes"))}
            starts = ["## "] if names == "all" else [f"## {name}" for name in names.split("; ")]
            chosen = [[m for source, m in own.items() if source.startswith(s)] for s in starts]
            assert all(chosen) and sum(map(sum, chosen)) == int(minutes), names
