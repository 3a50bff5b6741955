"""Break a live edition into slides that fit 1280 × 720, by estimating each cell's height."""

import math
import re
from collections.abc import Iterator, Mapping

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from lib.classroom.citations import DISPLAY, bare, cited, quote, results
from lib.classroom.cutting import Part

# In CSS pixels, as measured in JupyterLab's deck mode with the sizes below.
ROOM, TEXT_LINE, CODE_LINE, LETTERS_TO_A_LINE = 660, 39, 25, 84
MOST_QUOTED = 3

# Notebook metadata for jupyterlab-fonts, which comes with the slideshow extension.
SIZES = {
    "--jp-content-font-size1": "24px",
    "--jp-code-font-size": "19px",
    "--jp-ui-font-size1": "16px",
    "& .lsq-figure": {"zoom": "1.1"},
    "& .jp-RenderedMarkdown table": {"font-size": "19px"},
}
PRESENTING = "body[data-jp-deck-mode='presenting'] &"
LARGE_TYPE = {"@deathbeds/jupyterlab-fonts": {"styles": {":root": {PRESENTING: SIZES}}}}


def deck(parts: list[Part], equations: Mapping[str, str]) -> Iterator[NotebookNode]:
    """The live cells. Each starts a slide, appears on a key press, or comes with the one before.

    A slide that takes up from equations now out of sight opens by quoting them.
    """
    used, previous, last_line, opening = 0.0, "", "", True
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        if part.slide_type in ("skip", "notes"):
            yield _mark(part.live, part.slide_type)
            continue
        height = _height(part)
        if part.kind == "task" and following:  # its cell, and the feedback, stay with it
            height += _height(following)
        apart = part.kind in ("heading", "task", "figure") or previous in ("exercise", "figure")
        full = used + height > ROOM
        fresh = part.kind != "exercise" and (
            full or (apart and (previous != "heading" or part.kind == "heading"))
        )
        if part.slide_type:
            fresh = part.slide_type in ("slide", "subslide")
        used = height + (0 if fresh else used)
        opening = fresh or (opening and previous in ("heading", "text"))  # no step is on show yet
        if opening and (reminder := _reminder(part, equations, last_line)):
            extra = _text_height(reminder)
            if used + extra <= ROOM:
                yield _mark(new_markdown_cell(reminder), "slide" if fresh else "fragment")
                used, fresh = used + extra, False
        at_once = part.kind in ("exercise", "figure", "task") or part.slide_type == "-"
        yield _mark(part.live, "slide" if fresh else "" if at_once else "fragment")
        previous = part.kind
        if displays := DISPLAY.findall(part.live.source):
            last_line = bare(displays[-1])


def _reminder(part: Part, equations: Mapping[str, str], last_line: str) -> str:
    """The line that a step carries on from, or else what it cites."""
    source = part.live.source
    if (displays := DISPLAY.findall(source)) and bare(displays[0]).startswith("="):
        return rf"> $\displaystyle {last_line}$"
    if part.kind not in ("equation", "task", "typed", "code"):
        return ""
    wanted = set(cited(source + part.code)) - results(source).keys()
    return quote([tag for tag in equations if tag in wanted][-MOST_QUOTED:], equations)


def _mark(cell: NotebookNode, slide_type: str) -> NotebookNode:
    if slide_type:  # the deck hides a cell whose type is the usual "-"
        cell.metadata["slideshow"] = {"slide_type": slide_type}
    return cell


def _height(part: Part) -> float:
    """A cell of code needs room for what will be typed in it, and for its output."""
    if part.kind == "figure":
        return 540
    if part.kind == "heading":
        return 85
    if part.live.cell_type == "markdown":
        return _text_height(part.live.source)
    lines = len(part.live.source.splitlines()) + len(part.code.splitlines())
    shown = 0
    for output in part.output:
        data = output.get("data", {})
        text = output.get("text") or data.get("text/plain", "")
        shown += 330 if "image/png" in data else CODE_LINE * len(text.splitlines())
        shown += 170 if "text/html" in data else 0
    return 25 + CODE_LINE * lines + (110 if part.kind == "exercise" else shown)


def _text_height(text: str) -> float:
    rows = [row for latex in DISPLAY.findall(text) for row in latex.splitlines()]
    height = 20 + sum(_row_height(row) for row in rows if re.search("[=&]", row))
    for line in DISPLAY.sub("\n", text).splitlines():
        visible = re.sub(r"\\[a-zA-Z]+|[{}$*_^]", "", line)
        height += TEXT_LINE * math.ceil(len(visible) / LETTERS_TO_A_LINE) or 14
        height += _row_height(line) - 45 if re.search("bmatrix|displaystyle|sum", line) else 0
    return height


def _row_height(row: str) -> float:
    matrices = re.findall(r"\\begin\{bmatrix\}(.*?)\\end", row)
    stacked = max((body.count(r"\\") for body in matrices), default=0)
    return max(90 if re.search(r"\\sum|\\frac", row) else 45, 52 * (stacked + 1) if stacked else 0)
