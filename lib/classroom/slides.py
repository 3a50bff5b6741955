"""Break a live edition into slides that fit 1280 × 720, by estimating each cell's height."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from nbformat.v4 import new_markdown_cell

from lib.classroom.citations import cited, quote, results
from lib.classroom.cutting import Part

ROOM = 630  # CSS pixels, like the heights below, which were measured in JupyterLab's deck mode
MOST_QUOTED = 4

# Notebook metadata for jupyterlab-fonts, which comes with the slideshow extension.
SIZES = {
    "--jp-content-font-size1": "19px",
    "--jp-code-font-size": "17px",
    "--jp-ui-font-size1": "16px",
    "& .lsq-figure": {"zoom": "1.2"},
}
PRESENTING = "body[data-jp-deck-mode='presenting'] &"
LARGE_TYPE = {"@deathbeds/jupyterlab-fonts": {"styles": {":root": {PRESENTING: SIZES}}}}


def deck(parts: list[Part], equations: Mapping[str, str]) -> Iterator[Any]:
    """The live cells. Each starts a slide, appears on a key press, or comes with the one before.

    A slide that takes up from equations now out of sight opens by quoting them.
    """
    used, previous = 0.0, ""
    for place, part in enumerate(parts):
        # A cell needs room for the code that will be typed in it, and for its output.
        kind, filled = part.kind, part.script[-1] if part.kind in ("typed", "code") else part.live
        height = _height(kind, filled)
        apart = kind in ("heading", "task", "figure") or previous in ("exercise", "figure")
        bound = kind == "exercise" or (previous == "heading" and kind != "heading")
        fresh = not bound and (apart or used + height > ROOM)
        used = height + (0 if fresh else used)
        if (fresh or previous == "heading") and (tags := _sources(part, equations)):
            extra = 20 + 52 * len(tags)
            if used + extra <= ROOM:
                yield _mark(new_markdown_cell(quote(tags, equations)), "slide" * fresh)
                used, fresh = used + extra, False
        stepwise = kind in ("equation", "typed", "code") and place > 1
        yield _mark(part.live, "slide" if fresh else "fragment" * stepwise)
        previous = kind


def _sources(part: Part, equations: Mapping[str, str]) -> list[str]:
    """What a step cites, or only the first if there are many."""
    if part.kind not in ("equation", "task", "typed", "code"):
        return []
    text = "\n".join(cell.source for cell in part.script)
    elsewhere = equations.keys() - results(text)
    tags = [tag for tag in cited(text) if tag in elsewhere]
    tags = tags if len(tags) <= MOST_QUOTED else tags[:1]
    return [tag for tag in equations if tag in tags]


def _mark(cell: Any, slide_type: str) -> Any:
    if slide_type:  # the deck hides a cell whose type is the usual "-"
        cell.metadata["slideshow"] = {"slide_type": slide_type}
    return cell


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
