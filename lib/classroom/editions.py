"""Write a lesson's two classroom editions: live for the class, and a script for the instructor."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook

from lib.classroom.citations import results
from lib.classroom.cutting import Part, cut
from lib.classroom.slides import LARGE_TYPE, deck
from lib.stills import keep_stills

NOTES = {
    "ask": "Ask first",
    "expect": "Expect",
    "mistake": "Slip on purpose",
    "cut": "If late, cut",
}
DIRECTIONS = (
    "Run all cells first. **Ctrl + Enter** runs one cell and stays on it.\n\n"
    "Missed the cell marked Type 1? Run `fill(1)` in it."
)


def editions(path: Path) -> dict[str, bytes]:
    """The files for one lesson, by their names under the classroom folder."""
    try:
        lesson = nbformat.reads(path.read_text(encoding="utf-8"), 4)
    except (nbformat.ValidationError, AttributeError, ValueError):
        raise ValueError("it is not a notebook, or it is damaged.") from None
    keep_stills(lesson)
    parts = cut(lesson.cells)
    equations = results("\n".join(cell.source for cell in lesson.cells))
    kernel = {k: v for k, v in lesson.metadata.items() if k in ("kernelspec", "language_info")}
    homework = lesson.metadata.get("teach", {}).get("homework", [])
    return _offer_fill(parts, path.stem) | {
        f"live/{path.name}": _notebook(list(deck(parts, equations)), kernel | LARGE_TYPE),
        f"script/{path.name}": _notebook([*_script(parts), *_homework(homework)], kernel),
    }


def _notebook(cells: list[Any], metadata: dict[str, Any]) -> bytes:
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return f"{nbformat.writes(new_notebook(cells=cells, metadata=metadata))}\n".encode()


def _offer_fill(parts: list[Part], stem: str) -> dict[str, bytes]:
    """Set `fill` up in the live edition, and return the file of typed code that it reads."""
    typed = [part.script[-1].source for part in parts if part.kind == "typed"]
    setup = next((part.live for part in parts if part.kind == "code"), None)
    if not typed or setup is None:
        return {}
    listing = json.dumps(typed, indent=1).encode()
    # Named by content, so that a fresh notebook never meets a stale list.
    name = f"catch_up/{stem}-{hashlib.sha256(listing).hexdigest()[:8]}.json"
    setup.source += f'\n\nfrom lib.catch_up import catch_up\n\nfill = catch_up("{name}")'
    parts[0].live.source += f"\n\n{DIRECTIONS}" * (parts[0].kind == "heading")
    return {f"live/{name}": listing}


def _script(parts: list[Part]) -> Iterator[Any]:
    clock, total = 0, sum(part.notes.get("minutes", 0) for part in parts)
    for part in parts:
        notes = [f"- **{label}:** {part.notes[k]}" for k, label in NOTES.items() if k in part.notes]
        if minutes := part.notes.get("minutes"):
            start, clock = clock, clock + minutes
            notes.insert(0, f"**{minutes} min. Clock: minute {start} to {clock}, of {total}.**\n")
        cells = list(part.script)
        if notes:
            cells.insert(part.kind == "heading", new_markdown_cell("\n".join(notes)))
        yield from cells


def _homework(problems: list[dict[str, str]]) -> Iterator[Any]:
    for number, item in enumerate(problems, 1):
        text = f"**{number}.** {item['problem']}\n\n> **Answer:** {item['answer']}"
        yield new_markdown_cell("## Homework\n\n" * (number == 1) + text)
