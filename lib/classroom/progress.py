"""What has been answered, from the verdicts in saved notebooks. Nothing is run."""

import ast
import csv
import io
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lib import statements
from lib.checking.feedback import CORRECT, NOT_YET, SO_FAR

CHECKED = re.compile(r"""\bcheck\(\s*["'](.*?)["']""")


@dataclass
class Record:
    path: Path
    sheet: str = ""  # the lesson whose homework it is
    student: str = ""
    right: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)
    untried: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = f"{len(self.right)} right, {len(self.wrong)} wrong, {len(self.untried)} untried"
        lines = [f"{self.path.name}: {counts}"]
        if self.right or self.wrong:
            lists = {"wrong": self.wrong, "untried": self.untried}
            lines += [f"    {kind}: {', '.join(names)}" for kind, names in lists.items() if names]
        return "\n".join(lines)


def read(path: Path) -> Record:
    """Raises ValueError if the file is damaged."""
    try:
        notebook = json.loads(path.read_bytes())
        record = Record(path, str(notebook["metadata"].get("homework", "")))
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                _enter(record, cell)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError(f"{path} is damaged, or is not a notebook.") from None
    return record


def _enter(record: Record, cell: dict[str, Any]) -> None:
    source, metadata = "".join(cell["source"]), cell["metadata"]
    for statement in statements.parse(source) if "student" in source else []:
        match statement:
            case ast.Assign([ast.Name("student")], ast.Constant(str() | int() as value)):
                record.student = str(value).strip(". ")
    checked = CHECKED.search(source)
    if name := metadata.get("exercise") or metadata.get("problem") or (checked and checked[1]):
        said = ["".join(output.get("data", {}).get("text/plain", "")) for output in cell["outputs"]]
        failed = any(output["output_type"] == "error" for output in cell["outputs"])
        if failed or any(text.startswith((NOT_YET, SO_FAR)) for text in said):
            record.wrong.append(str(name))
        elif any(text.startswith(CORRECT) for text in said):
            record.right.append(str(name))
        else:
            record.untried.append(str(name))


def survey(folder: Path) -> tuple[list[Record], list[str]]:
    """The notebooks in a folder and the folders in it, and a sentence for each damaged one."""
    records, damaged = [], []
    for path in sorted([*folder.glob("*.ipynb"), *folder.glob("[!.]*/*.ipynb")]):
        try:
            records.append(read(path))
        except ValueError as trouble:
            damaged.append(str(trouble))
    return records, damaged


def as_csv(records: list[Record], folder: Path) -> bytes:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["student", "sheet", "right", "wrong", "untried", "file"])
    for r in records:
        counts = len(r.right), len(r.wrong), len(r.untried)
        writer.writerow(
            [
                _text(r.student),
                _text(r.sheet),
                *counts,
                _text(r.path.relative_to(folder).as_posix()),
            ]
        )
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark


def _text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from taking a name for a formula, a number or a date."""
    return f"'{cell}" if re.match(r"\s*[-=+@]|[\d\s.,/:eE-]*\d\s*$", cell) else cell
