"""Derive a lesson's two classroom editions from its tags and its `teach` metadata."""

import ast
import copy
import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lib.server import STILL, keep_stills
from lib.slides import LARGE_TYPE, slide_types

NOTES = {
    "ask": "Ask first",
    "expect": "Expect",
    "mistake": "Slip on purpose",
    "cut": "If late, cut",
}
HEADING = re.compile(r"^#{1,3} .*", re.M)
EQUATION = re.compile(r"(?:^[^$\n].*\n\n?)?^(\$\$[\s\S]*?\$\$)", re.M)  # with its reason


@dataclass
class Part:
    """One cell of the live edition, and what the script shows at that point."""

    kind: str  # heading, text, equation, task, exercise, figure, typed or code
    live: Any
    script: list[Any]
    notes: dict[str, Any] = field(default_factory=dict)


def editions(path: Path) -> dict[str, bytes]:
    """The files for one lesson, by their names under the classroom folder."""
    try:
        lesson = nbformat.reads(path.read_text(encoding="utf-8"), 4)
    except (nbformat.ValidationError, AttributeError, ValueError):
        raise ValueError("it is not a notebook, or it is damaged.") from None
    keep_stills(lesson)
    parts = list(_parts(lesson.cells))
    files = {}
    if typed := [part.script[-1].source for part in parts if part.kind == "typed"]:
        listing = json.dumps(typed, indent=1).encode()
        # Named by content, so that a fresh notebook never meets a stale list.
        name = f"catch_up/{path.stem}-{hashlib.sha256(listing).hexdigest()[:8]}.json"
        files[f"live/{name}"] = listing
        setup = next(part.live for part in parts if part.kind == "code")
        setup.source += f'\n\nfrom lib.catch_up import catch_up\n\nfill = catch_up("{name}")'
        parts[
            0
        ].live.source += (
            "\n\nRun all cells first. Missed the cell marked Type 1? Run `fill(1)` in it."
        )

    # A typed cell needs room for the code that will go in it.
    types = slide_types([(p.kind, p.script[-1] if p.kind == "typed" else p.live) for p in parts])
    for part, slide_type in zip(parts, types, strict=True):
        part.live.metadata = {"slideshow": {"slide_type": slide_type}} if slide_type else {}
        if part.kind == "exercise":  # a slip in an answer must not stop Run All
            part.live.metadata["tags"] = ["raises-exception"]
    homework = lesson.metadata.get("teach", {}).get("homework", [])
    both = {
        "live": [part.live for part in parts],
        "script": [*_script(parts), *_homework(homework)],
    }
    for edition, cells in both.items():
        for number, cell in enumerate(cells):
            cell.id = f"{edition}-{number}"
        metadata = {
            k: v for k, v in lesson.metadata.items() if k in ("kernelspec", "language_info")
        }
        notebook = new_notebook(
            cells=cells, metadata=metadata | (LARGE_TYPE if edition == "live" else {})
        )
        files[f"{edition}/{path.name}"] = f"{nbformat.writes(notebook)}\n".encode()
    return files


def stub(name: str, solution: str) -> str:
    """An exercise's untouched cell, rebuilt from its solution, whatever has been typed in it."""
    code = "".join(re.findall(r"```python\n(.*?)```", solution, re.S))
    match ast.parse(code).body:
        case [*_, ast.FunctionDef(name=function, args=arguments)]:
            head = f"def {function}({ast.unparse(arguments)}):"
            return f'{head}\n    return ...\n\n\ncheck("{name}", {function})'
        case [*_, ast.Assign(targets=[ast.Name(id=answer)], value=value)]:
            remark = "  # a letter, in quotes" * isinstance(value, ast.Constant)
            return f'{answer} = ...{remark}\n\ncheck("{name}", {answer})'
    raise ValueError(f"exercise {name!r} needs a solution that ends in a def or an assignment")


def _parts(cells: list[Any]) -> Iterator[Part]:
    count, last = 0, None
    for place, cell in enumerate(cells):
        tags, notes = cell.metadata.get("tags", []), cell.metadata.get("teach", {})
        if "self-study" in tags or "solution" in tags or cell.cell_type == "raw":
            continue
        if name := cell.metadata.get("exercise"):
            solution = next(
                (c.source for c in cells[place:] if "solution" in c.metadata.get("tags", [])), ""
            )
            code, worked = (
                stub(name, solution),
                re.sub(r"<summary>(.*)</summary>", r"**\1**", solution),
            )
            worked = re.sub(r"</?details>\n?", "", worked)
            found = [
                Part(
                    "exercise",
                    new_code_cell(code),
                    [new_code_cell(code), new_markdown_cell(worked)],
                )
            ]
        elif cell.cell_type == "code":
            whole = new_code_cell(
                cell.source, outputs=cell.outputs, execution_count=cell.execution_count
            )
            if "prompt" in notes:
                prompt = f"Type {(count := count + 1)}: {notes['prompt']}"
                found = [
                    Part(
                        "typed",
                        new_code_cell(f"# {prompt}"),
                        [new_markdown_cell(f"**{prompt}**"), whole],
                    )
                ]
            elif any(output.get("metadata", {}).get(STILL) for output in cell.outputs):
                found = [Part("figure", copy.deepcopy(whole), [whole])]
            else:
                found = [Part("code", copy.deepcopy(whole), [whole])]
        else:
            found = list(
                _markdown(cell, "task" if "task" in tags else "text" if "keep" in tags else None)
            )
            opening = cell.source.split("\n\n")[0]
            if (
                last
                and last.kind == "figure"
                and cells[place - 1].cell_type == "code"
                and not (tags or HEADING.match(opening))
            ):
                last.script.append(new_markdown_cell(f"**Afterwards:** {opening}"))
        if found:
            found[0].notes, last = notes, found[-1]
        yield from found


def _markdown(cell: Any, whole: str | None) -> Iterator[Part]:
    """A cell that is kept whole, or else its headings and equations."""

    def part(kind: str, live: str, script: str = "") -> Part:
        pictures = {"attachments": cell.attachments} if "attachments" in cell else {}
        return Part(
            kind,
            new_markdown_cell(live, **pictures),
            [new_markdown_cell(script or live, **pictures)],
        )

    text = cell.source
    if heading := HEADING.match(text):
        yield part("heading", heading[0])
        text = text[heading.end() :].strip()
    if whole and text:
        yield part(whole, text)
    for equation in [] if whole else EQUATION.finditer(text):
        yield part("equation", equation[1], equation[0])


def _notes(notes: dict[str, Any]) -> str:
    return "\n>\n".join(
        f"> **{label}:** {notes[key]}" for key, label in NOTES.items() if key in notes
    )


def _script(parts: list[Part]) -> Iterator[Any]:
    clock = 0
    total = sum(part.notes.get("minutes", 0) for part in parts)
    for number, part in enumerate(parts):
        before = _notes(part.notes)
        if minutes := part.notes.get("minutes"):
            before = f"**Clock: minute {clock} to {clock + minutes}, of {total}.**\n\n{before}"
            clock += minutes
        if number == 0:
            before = f"**Instructor's script: {total} minutes, with nothing cut.**\n\n{before}"
        cells = list(part.script)
        if before:
            cells.insert(part.kind == "heading", new_markdown_cell(before.strip()))
        yield from cells


def _homework(problems: list[dict[str, str]]) -> Iterator[Any]:
    for number, item in enumerate(problems, 1):
        text = f"**{number}.** {item['problem']}\n\n> **Answer:** {item['answer']}"
        yield new_markdown_cell("## Homework\n\n" * (number == 1) + text)
