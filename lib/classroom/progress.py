"""What has been answered, from the verdicts in saved notebooks. Nothing is run."""

import ast
import csv
import io
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lib import metadata
from lib.checking.feedback import is_blank
from lib.classroom import older, statements
from lib.metadata import RIGHT, UNFINISHED, UNTRIED, WRONG, Edition, Verdict, however_typed

CHECKED = re.compile(r"""\bcheck\(\s*["'](.*?)["']""")
OTHER_NUMBERS = "other numbers"  # than those which the sheet's name chooses
COLUMNS = RIGHT, WRONG, UNFINISHED, UNTRIED, OTHER_NUMBERS
FURTHEST_FIRST = RIGHT, WRONG, UNFINISHED, OTHER_NUMBERS, UNTRIED


@dataclass
class Record:
    path: Path
    edition: Edition | None  # if `teach` wrote it
    student: str = ""
    results: dict[str, str] = field(default_factory=dict)  # the furthest, for each exercise

    @property
    def sheet(self) -> str:
        return self.edition.sheet if self.edition else ""

    @property
    def is_begun(self) -> bool:
        return any(result != UNTRIED for result in self.results.values())

    def having(self, result: str) -> list[str]:
        return [name for name, its in self.results.items() if its == result]

    def enter(self, verdict: Verdict) -> None:
        """Count an exercise once. On a sheet, only its own problems and numbers count."""
        result = verdict.result
        if self.edition and self.sheet:
            if verdict.exercise not in self.edition.problems:
                return
            is_own = (
                self.student
                and however_typed(verdict.seed or "") == however_typed(self.student)
                and verdict.sheet == self.edition.numbers
            )
            has_failed = verdict.seed is None and result == WRONG  # before it chose any numbers
            if not (is_own or has_failed or result == UNTRIED):
                result = OTHER_NUMBERS
        so_far = self.results.get(verdict.exercise, UNTRIED)
        self.results[verdict.exercise] = min(so_far, result, key=FURTHEST_FIRST.index)

    def __str__(self) -> str:
        shown = [r for r in COLUMNS if r in (RIGHT, WRONG, UNTRIED) or self.having(r)]
        lines = [f"{self.path.name}: " + ", ".join(f"{len(self.having(r))} {r}" for r in shown)]
        for result in shown:
            if self.is_begun and result != RIGHT and self.having(result):
                lines.append(f"    {result}: {', '.join(self.having(result))}")
        return "\n".join(lines)


def read(path: Path) -> Record:
    """Raises ValueError if the file is damaged."""
    try:
        notebook = json.loads(path.read_bytes())
        cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        edition = metadata.edition(notebook) or older.edition(notebook)
        record = Record(path, edition, _student(cells))
        record.results = dict.fromkeys(edition.problems if edition else [], UNTRIED)
        for place, cell in enumerate(cells):
            for verdict in _verdicts(cell, cells[:place], record.student):
                record.enter(verdict)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError(f"{path} is damaged, or is not a notebook.") from None
    return record


def _student(cells: list[dict[str, Any]]) -> str:
    """The name that a sheet is handed in under, whatever else has been typed in its cell."""
    name: object = ...
    for cell in cells:
        for line in re.findall(r"(?m)^ *(student\b.*)", "".join(cell["source"])):
            match statements.parse(line):
                case [ast.Assign([ast.Name("student")], ast.Constant(value)), *_]:
                    name = name if is_blank(value) else value
    return "" if is_blank(name) else str(name)


def _verdicts(cell: dict[str, Any], above: list[dict[str, Any]], student: str) -> list[Verdict]:
    """Those that a cell shows. An exercise's cell that shows none has failed, or is untried."""
    if recorded := [verdict for verdict in map(metadata.verdict, cell["outputs"]) if verdict]:
        return recorded
    checked = CHECKED.search("".join(cell["source"]))
    name = cell["metadata"].get("exercise") or cell["metadata"].get("problem")
    if not (name := name or (checked and checked[1])):
        return []
    if any(output["output_type"] == "error" for output in cell["outputs"]):
        return [Verdict(str(name), WRONG)]
    return [older.verdict(str(name), cell, above, student) or Verdict(str(name), UNTRIED)]


def files(folder: Path) -> Iterator[Path]:
    """All that is not hidden, at any depth. A link, or a locked folder, is not entered."""
    for path in sorted(folder.glob("[!.]*")):
        if os.access(path, os.R_OK | os.X_OK) and path.is_dir() and not path.is_symlink():
            yield from files(path)
        else:
            yield path


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def as_csv(records: list[Record], folder: Path) -> bytes:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["student", "sheet", *COLUMNS, "file"])
    for record in records:
        counts = [len(record.having(result)) for result in COLUMNS]
        file = record.path.relative_to(folder).as_posix()
        writer.writerow([_text(record.student), _text(record.sheet), *counts, _text(file)])
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark


def _text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from taking a name for a formula, a number or a date."""
    return f"'{cell}" if re.match(r"\s*[-=+@]|[\d\s.,/:eE-]*\d\s*$", cell) else cell
