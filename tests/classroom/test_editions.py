import copy
import json
import re

import nbformat
import pytest
from course import BY_LABEL, LESSONS, lesson, typed_cells
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from no_kernel import run_here
from refresh import run

from lib import cli
from lib.classroom.citations import DISPLAY, chains
from lib.classroom.cutting import SELF_STUDY, stub, without_links

every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
PLANS = ["plan_50", "plan_90", "plan_workshop", *(f"plan_unit_{k}" for k in range(1, 11))]


def both(classroom, stem):
    return [lesson(classroom / edition / f"{stem}.ipynb") for edition in ("live", "script")]


def words(cells):
    return "\n".join(cell.source for cell in cells)


def printed(cell):
    text = "".join(output.get("text", "") for output in cell.outputs)
    return re.sub(r"Date: +\w+, \d+ \w+ \d+|Time: +[\d:]+", "", text)  # in statsmodels' summary


@pytest.mark.parametrize("stem", PLANS)
def test_a_class_that_runs_all_and_then_types_gets_the_lessons_results(classroom, stem):
    live, script = both(classroom, stem)
    typed = typed_cells(live, script)
    assert all(re.fullmatch(r"# Type .*\n", live.cells[k].source) for k in typed)
    again = [new_code_cell(cell.source) for cell in typed.values()]
    runner = run if "interact" in words(again) or stem == "plan_50" else run_here
    runner(new_notebook(cells=[*live.cells, *again]), classroom / "live")
    assert list(map(printed, again)) == list(map(printed, typed.values()))


def test_a_plans_script_runs_and_has_one_clock(classroom):
    for stem, most in zip(PLANS, [50, 90, 240, *[90] * 10], strict=True):
        clock = re.findall(
            r"minute (\d+) to (\d+), of (\d+)", words(both(classroom, stem)[1].cells)
        )
        starts, ends, totals = zip(*([*map(int, times)] for times in clock), strict=True)
        assert (
            starts == (0, *ends[:-1])
            and {ends[-1]} == set(totals)
            and 0.45 * most < ends[-1] <= most
        )
    live, script = both(classroom, "plan_50")
    assert "## Move 5" in words(live.cells) and "## Move 7" not in words(live.cells + script.cells)
    run(script, classroom / "script")


def test_the_unit_covers_every_lesson(classroom):
    unit = "".join(words(both(classroom, stem)[0].cells) for stem in PLANS[3:])
    for path in LESSONS:
        timed = [c.source for c in lesson(path).cells if c.metadata.get("teach", {}).get("minutes")]
        assert all(s.split("\n")[0] in unit for s in timed if "Optional" not in s), (
            "Add it to unit.txt."
        )


@every_lesson
def test_the_editions_keep_the_teaching_and_give_nothing_away(classroom, path):
    source, (live, script) = lesson(path), both(classroom, path.stem)
    taught = [
        c
        for c in source.cells[1:]
        if not {"self-study", "solution"} & {*c.metadata.get("tags", [])}
    ]
    prose = words(cell for cell in taught if cell.cell_type == "markdown")
    for edition in (live, script):
        nbformat.validate(edition)
        text = words(edition.cells)
        assert DISPLAY.findall(text) == DISPLAY.findall(prose)
        assert all(
            step.reason for chain in chains(text) for step in chain if "&&" not in step.latex
        )
        assert not re.search(r"\]\(\S+\.ipynb", text)
    for cell in (cell for cell in taught if cell.cell_type == "markdown"):
        for paragraph in without_links(cell.source).split("\n\n"):
            if paragraph.endswith(SELF_STUDY):
                assert paragraph in words(script.cells) and paragraph not in words(live.cells)
            elif not paragraph.startswith("<"):
                assert paragraph in words(live.cells)
    assert "<details" not in words(live.cells) and '"teach"' not in json.dumps(live)
    assert live.cells[0].source.startswith("# ") and "slideshow" not in json.dumps(script.cells)
    for cell in source.cells:
        if "solution" in cell.metadata.get("tags", []):
            [code] = re.findall("```python\n(.*?)```", cell.source, re.S)
            assert code not in words(live.cells) and code in words(script.cells)
        notes = cell.metadata.get("teach", {})
        assert all(note in words(script.cells) for key, note in notes.items() if key != "minutes")
    for item in source.metadata.get("teach", {}).get("homework", []):
        sheet = words(lesson(classroom / "homework" / path.name).cells)
        assert item["problem"] in sheet and item["answer"] in words(script.cells)
        assert item["answer"] not in sheet + words(live.cells + source.cells)


@every_lesson
def test_the_saved_stubs_are_the_untouched_ones(path):
    cells = lesson(path).cells
    for cell, solution in zip(cells, cells[1:], strict=False):
        if name := cell.metadata.get("exercise"):
            assert cell.source == stub(name, solution.source)


def test_a_filled_cell_needs_nothing_but_the_imports(classroom, tmp_path):
    live, script = both(classroom, BY_LABEL["03"].stem)
    typed = list(typed_cells(live, script).values())
    cells = [live.cells[1]]
    for number in reversed(range(1, len(typed) + 1)):
        cells += [
            new_code_cell("x = y = slope = intercept = Sxx = Sxy = 0"),
            new_code_cell(f"fill({number})"),
        ]
    run(new_notebook(cells=cells), classroom / "live")
    assert list(map(printed, cells[:1:-2])) == list(map(printed, typed))
    with pytest.raises(Exception, match="Keep that folder beside this notebook"):
        run(new_notebook(cells=cells[:3]), tmp_path)


def teach_edited(tmp_path, edit, *options):
    notebook = copy.deepcopy(lesson(BY_LABEL["03"]))
    edit(notebook.cells)
    (tmp_path / "mine").mkdir(exist_ok=True)
    nbformat.write(notebook, tmp_path / "mine" / BY_LABEL["03"].name)
    cli.main(["teach", str(tmp_path / "out"), "--lessons", str(tmp_path / "mine"), *options])
    [live] = (tmp_path / "out/live").glob("*.ipynb")
    return lesson(live)


def test_an_instructors_saved_answers_stay_out(tmp_path):
    def answer(cells):
        for cell in cells:
            if {"exercise", "problem"} & set(cell.metadata):
                cell.source = cell.source.replace(
                    "...", "(1+777)/5" if "problem" in cell.metadata else "777"
                )
                cell.outputs[0].data = {"text/plain": "Correct."}

    live = teach_edited(tmp_path, answer)
    assert "    x_bar=...,\n" in words(live.cells)
    assert "777" not in words(live.cells) and "Correct" not in json.dumps(live)


def test_a_lesson_brings_its_own_files_and_no_others(tmp_path):
    for name in ("data/heights.csv", "marks.csv", "sketch.png"):
        (tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "mine" / name).write_text("h,w\n1,2\n2,4\n4,5\n")

    def add(cells):
        cells.append(new_code_cell('from lib import read_table\nread_table("data/heights.csv")'))
        cells.append(new_markdown_cell("![A sketch](sketch.png)", metadata={"tags": ["keep"]}))

    live = teach_edited(tmp_path, add)
    brought = [p for p in (tmp_path / "out").rglob("*.*") if p.suffix not in (".ipynb", ".json")]
    assert sorted(p.name for p in brought) == ["heights.csv"] * 2 + ["sketch.png"] * 2
    run(new_notebook(cells=live.cells[-2:]), tmp_path / "out/live")


def test_an_authors_slide_break_wins(tmp_path):
    def add(cells):
        for text, kind in (("## One", "slide"), ("**Two**", "slide"), ("## Three", "fragment")):
            cells.append(new_markdown_cell(text, metadata={"slideshow": {"slide_type": kind}}))

    kinds = [cell.metadata.slideshow.slide_type for cell in teach_edited(tmp_path, add).cells[-3:]]
    assert kinds == ["slide", "slide", "fragment"]


def test_a_lesson_with_no_marks_keeps_all_its_text_in_short_slides(tmp_path):
    def unmark(cells):
        for cell in cells:
            cell.source = re.sub(r"(\n\n)?<!-- slide -->| <!-- self-study -->", "", cell.source)
            cell.metadata.pop("slideshow", None)

    live = teach_edited(tmp_path, unmark)
    assert "A good place to stop" in words(live.cells)
    kinds = "".join(c.metadata.get("slideshow", {}).get("slide_type", "-")[0] for c in live.cells)
    assert max(map(len, kinds.split("s"))) <= 5


def test_an_own_plan_brings_the_code_of_sections_that_it_skips(tmp_path):
    (plan := tmp_path / "monday.txt").write_bytes(
        "\ufeff# Monday\r\n\r\n3  move 9 \r\nbreak 5\r\n".encode()
    )
    live = teach_edited(tmp_path, lambda cells: None, "--plan", str(plan))
    typed = new_code_cell("print(Sxy / Sxx)")
    run(new_notebook(cells=[*live.cells, typed]), tmp_path / "out/live")
    assert live.cells[0].source.startswith("# Monday") and printed(typed).startswith("1.133")


def test_a_plan_may_name_a_heading_as_version_0_2_had_it(tmp_path):
    (plan := tmp_path / "old.txt").write_text("12 Three blank\n12 five failures\n05 Any number of")
    cli.main(["teach", str(tmp_path), "--plan", str(plan)])
    text = words(lesson(tmp_path / "live/plan_old.ipynb").cells)
    assert all(name in text for name in ("derive the slope", "break 5", "take Y out"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "03 Two cuations",
            "line 1 of p.txt: lesson 03 has no section 'Two cuations'. Did you mean 'Two cautions'",
        ),
        ("03 Move", "begins several sections"),
        ("\n13 Move 1", "line 2 .* no lesson '13'"),
        ("break soon", "a break comes after"),
        ("# Empty", "names no section"),
        (None, "there is no plan .* 50, 90, unit, workshop"),
    ],
)
def test_a_plan_that_cannot_be_used(tmp_path, text, message):
    if text:
        (tmp_path / "p.txt").write_text(text)
    with pytest.raises(SystemExit, match=message):
        teach_edited(tmp_path, lambda cells: None, "--plan", str(tmp_path / "p.txt"))
    assert not (tmp_path / "out").exists()
