"""What only reads the files that versions 0.1 and 0.2 saved."""

import ast
import re
from typing import Any

from lib.metadata import RIGHT, UNFINISHED, WRONG, Edition, Verdict

Json = dict[str, Any]
RESULTS = {"Correct.": RIGHT, "Not yet.": WRONG, "Right so far.": UNFINISHED}
PROBLEM = re.compile(r"""Problem ('.*'|".*"): x = """)

# A saved plan may name a heading that has changed: lesson → that heading → its sections today.
RENAMED = {
    "12": {
        "three blank pages": ["Part 1: four blank pages"],
        "fresh numbers": ["Part 1: fresh numbers", "Part 3: a table and a report"],
        "find the mistake": ["Part 1: find the mistake"],
        "all the formulas": [f"Part {part}: the formulas" for part in (1, 2, 3)],
        "optional: five failures, quickly": ["Part 2: five failures"],
    }
}


def edition(notebook: Json) -> Edition | None:
    """A sheet named its lesson. The other editions are known only by their numbered cells."""
    cells = notebook["cells"]
    if sheet := notebook["metadata"].get("homework"):
        kinds = [cell["metadata"]["problem"] for cell in cells if "problem" in cell["metadata"]]
        return Edition("homework", sheet=str(sheet), problems=kinds)
    if any(re.fullmatch(r"cell-\d+", cell.get("id", "")) for cell in cells):
        return Edition("live or script")
    return None


def verdict(exercise: str, cell: Json, above: list[Json], student: str) -> Verdict | None:
    """From the feedback's first words. Its seed is that of the last table shown above it."""
    tables = [found for other in above for found in map(PROBLEM.match, _texts(other)) if found]
    seed = student
    if tables:
        try:
            seed = ast.literal_eval(tables[-1][1])
        except SyntaxError:
            raise ValueError("its table has been edited") from None
    for text in _texts(cell):
        for words, result in RESULTS.items():
            if text.startswith(words):
                return Verdict(exercise, result, seed)
    return None


def _texts(cell: Json) -> list[str]:
    return ["".join(output.get("data", {}).get("text/plain", "")) for output in cell["outputs"]]
