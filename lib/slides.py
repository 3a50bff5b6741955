"""Break a live edition into slides that fit 1280 × 720, by estimating each cell's height."""

import math
import re
from typing import Any

ROOM = 650  # CSS pixels, like the heights below, which were measured in JupyterLab's deck mode

# Notebook metadata for jupyterlab-fonts, which comes with the slideshow extension.
SIZES = {
    "--jp-content-font-size1": "19px",
    "--jp-code-font-size": "17px",
    "--jp-ui-font-size1": "16px",
}
PRESENTING = "body[data-jp-deck-mode='presenting'] &"
LARGE_TYPE = {"@deathbeds/jupyterlab-fonts": {"styles": {":root": {PRESENTING: SIZES}}}}


def slide_types(cells: list[tuple[str, Any]]) -> list[str]:
    """For each (kind, cell): start a slide, appear on a key press, or come with the one before."""
    types, used, previous = [], 0.0, ""
    for place, (kind, cell) in enumerate(cells):
        height = _height(kind, cell)
        apart = kind in ("heading", "task", "figure") or previous in ("exercise", "figure")
        bound = kind == "exercise" or (previous == "heading" and kind != "heading")
        fresh = not bound and (apart or used + height > ROOM)
        stepwise = kind in ("equation", "typed", "code") and place > 1
        types.append("slide" if fresh else "fragment" if stepwise else "")
        used, previous = height + (0 if fresh else used), kind
    return types


def _height(kind: str, cell: Any) -> float:
    lines = cell.source.splitlines()
    if kind == "equation":
        return 40 + sum(_row_height(row) for row in lines if re.search("[=&]", row))
    if cell.cell_type == "markdown":
        visible = (re.sub(r"\\[a-zA-Z]+|[{}$*_]|\]\(.*?\)", "", line) for line in lines)
        return 35 + sum(32 * math.ceil(len(line) / 105) or 14 for line in visible)
    printed = sum(len(output.get("text", "\n").splitlines()) for output in cell.outputs)
    return 14 + 24 * (len(lines) + printed + (kind == "typed"))  # the prompt takes a line


def _row_height(row: str) -> float:
    matrices = re.findall(r"\\begin\{bmatrix\}(.*?)\\end", row)
    stacked = max((body.count(r"\\") for body in matrices), default=0)
    tall = 72 if re.search(r"\\sum|\\frac", row) else 36
    return max(tall, 44 * (stacked + 1) if stacked else 0)
