"""A class's two notebooks: live for the room, and a script for the instructor."""

import ast
import copy
import hashlib
import itertools
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lib.classroom import cutting, homework, slides, statements
from lib.classroom.cutting import Lesson, Part, prompt, tags
from lib.classroom.plans import Class
from lib.metadata import Edition

NOTES = {
    "ask": "Ask first",
    "expect": "Expect",
    "mistake": "Slip on purpose",
    "cut": "If late, cut",
}
DIRECTIONS = (
    "Run all cells first. **Ctrl + Enter** runs one cell and stays on it.\n\n"
    "Missed the cell marked Type 1? Clear it, and run `fill(1)` there.\n\n"
    "For slides, click this title, and then the orange cards in the toolbar."
)


def files(one: Class, earlier: list[Class]) -> dict[str, bytes]:
    """All that a class needs, by its name under the classroom folder."""
    sheets = homework.sheets(one, earlier)
    cells, setup = list(_cells(one)), _setup(one.lessons)
    typed = [_typed_code(lesson, cell) for lesson, cell in cells if prompt(cell)]
    listing = json.dumps(typed, indent=1).encode()
    # Named by content, so that a fresh notebook never meets a stale list.
    name = f"catch_up/{one.name}-{hashlib.sha256(listing).hexdigest()[:8]}.json"
    fill = f"from lib.catch_up import catch_up\n\nfill = catch_up({name!r})"

    title = new_markdown_cell(f"# {one.title}\n\n{DIRECTIONS}")
    parts = [
        Part("heading", title),
        Part("code", new_code_cell(f"{setup}\n\n{fill}"), slide_type="skip"),
    ]
    numbers = itertools.count(1)
    for _, cell in cells:
        parts += cutting.parts(cell, next(numbers) if prompt(cell) else 0)
    equations = {tag: latex for lesson in one.lessons for tag, latex in lesson.equations.items()}
    script = [new_markdown_cell(f"# {one.title}: the script"), new_code_cell(setup)]
    script += _script([cell for _, cell in cells])
    script += [cell for sheet in sheets for cell in sheet.key()]

    live, kernel = list(slides.deck(parts, equations)), one.lessons[0].kernel
    made = {
        f"live/{name}": listing,
        f"live/{one.name}.ipynb": _notebook(live, Edition("live"), kernel | slides.METADATA),
        f"script/{one.name}.ipynb": _notebook(script, Edition("script"), kernel),
    }
    for sheet in sheets:
        made[f"homework/{sheet.name}.ipynb"] = _notebook(sheet.cells(), sheet.edition, kernel)
    for lesson in one.lessons:
        used = lesson.sections[0].cells + [cell for owner, cell in cells if owner is lesson]
        for path, content in _companions(lesson.path, used):
            made |= {f"live/{path}": content, f"script/{path}": content}
    return made


def _notebook(cells: list[NotebookNode], edition: Edition, metadata: dict[str, object]) -> bytes:
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    notebook = new_notebook()
    notebook.update(cells=cells, metadata=metadata | edition.as_metadata())
    return f"{nbformat.v4.writes(notebook)}\n".encode()


def _set_up_cell(lesson: Lesson) -> NotebookNode | None:
    return next((cell for cell in lesson.sections[0].cells if cell.cell_type == "code"), None)


def _setup(lessons: list[Lesson]) -> str:
    """The lessons' set-up cells, as one. They must agree about each name that they share."""
    sources: list[str] = []
    first: dict[str, tuple[Lesson, list[str]]] = {}
    for lesson in lessons:
        if not (cell := _set_up_cell(lesson)):
            continue
        sources.append(cell.source)
        for name in sorted(set().union(*map(statements.binds, statements.parse(cell.source)))):
            history = statements.history(name, [cell.source])
            other, its_history = first.setdefault(name, (lesson, history))
            if history != its_history:
                raise ValueError(
                    f"the first cells of {other.path.name} and {lesson.path.name} "
                    f"give {name} different values, and this class runs both. Rename one."
                )
    return "\n\n".join(dict.fromkeys(block for source in sources for block in source.split("\n\n")))


def _cells(one: Class) -> Iterator[tuple[Lesson, NotebookNode]]:
    """The sections' cells. Before each goes any code that it needs from a section left out."""
    openings = {lesson: lesson.sections[0].cells[1:] for lesson in one.lessons}
    run = [_setup(one.lessons)]
    for lesson, section in one.sections:
        opening = [cell for cell in openings.pop(lesson, []) if cell is not _set_up_cell(lesson)]
        for cell in opening + section.cells:
            code = cell.source if cell.cell_type == "code" else ""
            if code and (lines := statements.missing(code, lesson.code_before(cell), run)):
                run.append("\n".join(["# From earlier in the lesson.", *lines]))
                yield lesson, new_code_cell(run[-1])
            if cutting.is_worked_code(cell):
                run.append(cell.source)
            yield lesson, cell


def _typed_code(lesson: Lesson, cell: NotebookNode) -> str:
    """With all that it needs but the set-up's imports, so that it is right whatever went before."""
    earlier = lesson.code_before(cell)
    if earlier and _set_up_cell(lesson):
        earlier[0] = re.sub(r"(?m)^(import|from) [^(\n]*$", "", earlier[0])
    return statements.self_contained(cell.source, earlier)


def _script(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """The lesson's own text and code, with a clock, the notes, and the solutions unfolded."""
    clock, numbers = 0, itertools.count(1)
    total = sum(cell.metadata.get("teach", {}).get("minutes", 0) for cell in cells)
    for cell in map(copy.deepcopy, cells):
        if prompt(cell):
            yield new_markdown_cell(f"**Type {next(numbers)}: {prompt(cell)}**")
        teach = cell.metadata.get("teach", {})
        notes = [f"> - **{label}:** {teach[key]}" for key, label in NOTES.items() if key in teach]
        if minutes := teach.get("minutes"):
            start, clock = clock, clock + minutes
            timing = f"> **{minutes} min. Clock: minute {start} to {clock}, of {total}.**\n>"
            notes.insert(0, timing)
        if "solution" in tags(cell):
            cell.source = re.sub(r"<details>\s*<summary>(.*)</summary>", r"**\1**", cell.source)
            cell.source = cell.source.replace("</details>", "")
        cell.metadata = {"tags": ["raises-exception"]} if "exercise" in cell.metadata else {}
        if cell.cell_type == "markdown":
            cell.source = cutting.without_links(cell.source)
            if notes and (heading := cutting.HEADING.match(cell.source)):
                yield new_markdown_cell(heading[0])
                cell.source = cell.source[heading.end() :].strip()
        if notes:
            yield new_markdown_cell("\n".join(notes))
        if cell.source:
            yield cell


def _companions(lesson: Path, cells: list[NotebookNode]) -> Iterator[tuple[str, bytes]]:
    """The files beside a lesson that its code reads or imports, and the pictures that it shows."""
    named = []
    for cell in cells:
        if cell.cell_type == "markdown" and "solution" not in tags(cell):
            named += re.findall(r"""(?:!\[[^\]]*\]\(|<img [^>]*src=["'])([^"')]+)""", cell.source)
        for statement in statements.parse(cell.source) if cell.cell_type == "code" else []:
            for node in ast.walk(statement):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    named.append(node.value)
                elif isinstance(node, ast.Import | ast.ImportFrom):
                    named.append(f"{getattr(node, 'module', node.names[0].name)}.py")
    for name in dict.fromkeys(named):
        path = Path(name)
        is_beside_it = not path.is_absolute() and os.path.isfile(lesson.parent / path)
        if not is_beside_it or path.suffix == ".ipynb":
            continue
        if ".." in path.parts:
            raise ValueError(f"{lesson.name} uses {name}. Move that file into the lessons' folder.")
        yield path.as_posix(), (lesson.parent / path).read_bytes()
