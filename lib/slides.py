"""Break a live edition into slides that fit 1280 × 720, by estimating each cell's height."""

import math
import re
from typing import Any

ROOM = 640  # CSS pixels, like the heights below, which were measured in JupyterLab's deck mode


def slide_types(cells: list[tuple[str, Any]]) -> list[str]:
    """For each (kind, cell): start a slide, appear on a key press, or come with the one before."""
    types, used, previous = [], 0.0, ""
    for place, (kind, cell) in enumerate(cells):
        height = _height(kind, cell)
        together = height + (_height(*cells[place + 1]) if kind == "task" else 0)
        if kind == "exercise":
            fresh = False
        elif previous == "heading":
            fresh = used + together > ROOM
        else:
            apart = kind in ("heading", "task", "figure") or previous in ("exercise", "figure")
            fresh = apart or used + together > ROOM
        stepwise = kind in ("equation", "typed", "code") and place > 1
        types.append("slide" if fresh else "fragment" if stepwise else "-")
        used, previous = height + (0 if fresh else used), kind
    return types


def _height(kind: str, cell: Any) -> float:
    lines = cell.source.splitlines()
    if kind == "heading":
        return 70 + 25 * (len(lines) - 1)
    if kind == "equation":
        return 40 + sum(_row_height(row) for row in lines if re.search(r"=|&", row))
    if cell.cell_type == "markdown":
        visible = (re.sub(r"\\[a-zA-Z]+|[{}$*_]|\]\(.*?\)", "", line) for line in lines)
        return 20 + sum(30 * math.ceil(len(line) / 110) or 14 for line in visible)
    printed = sum(len(output.get("text", "\n").splitlines()) for output in cell.outputs)
    return 30 + 22 * len(lines) + {"figure": 500, "exercise": 190}.get(kind, 10 + 22 * printed)


def _row_height(row: str) -> float:
    if stacked := max((body.count(r"\\") for body in row.split(r"\begin{bmatrix}")[1:]), default=0):
        return 36 * (stacked + 1)
    return 68 if re.search(r"\\sum|\\frac", row) else 36
