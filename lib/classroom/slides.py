"""Break a live edition into slides: where its author says, and around tasks and figures."""

from collections.abc import Iterator, Mapping

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from lib.classroom.citations import DISPLAY, TAG, bare, cited, quote, results
from lib.classroom.cutting import Part

MOST_QUOTED = 3
# Type sizes, as notebook metadata for jupyterlab-fonts, which comes with the slideshow extension.
SIZES = {
    "--jp-content-font-size1": "24px",
    "--jp-code-font-size": "19px",
    "--jp-ui-font-size1": "16px",
    "& .lsq-figure": {"zoom": "1.1"},
    "& .jp-RenderedMarkdown table": {"font-size": "19px"},
}
PRESENTING = "body[data-jp-deck-mode='presenting'] &"
METADATA = {"@deathbeds/jupyterlab-fonts": {"styles": {":root": {PRESENTING: SIZES}}}}


def deck(parts: list[Part], equations: Mapping[str, str]) -> Iterator[NotebookNode]:
    """The live cells. Each starts a slide, appears on a key press, or comes with the one before."""
    last_line, unseen = "", dict(equations)
    for slide in _slides(parts):
        steps = [part for part in slide if part.kind not in ("heading", "text")]
        slide_type = "slide"
        for part in slide:
            if part.slide_type in ("skip", "notes"):
                yield _mark(part.live, part.slide_type)
                continue
            # A later step is reminded only of what this class has skipped, on a new slide.
            is_first = bool(steps) and part is steps[0]
            reminder = _reminder(part, equations, last_line) if is_first else _quoted(part, unseen)
            for tag in [*TAG.findall(part.live.source), *results(reminder)]:
                unseen.pop(tag, None)
            if reminder:
                yield _mark(new_markdown_cell(reminder), slide_type if is_first else "slide")
                slide_type = "fragment"
            at_once = part.kind in ("exercise", "figure", "task") or part.slide_type == "-"
            yield _mark(part.live, "" if at_once and slide_type != "slide" else slide_type)
            slide_type = "fragment"
            if displays := DISPLAY.findall(part.live.source):
                last_line = bare(displays[-1])


def _slides(parts: list[Part]) -> list[list[Part]]:
    slides: list[list[Part]] = []
    for part in parts:
        if not slides or _starts_a_slide(part, slides[-1]):
            slides.append([])
        slides[-1].append(part)
    return slides


def _starts_a_slide(part: Part, so_far: list[Part]) -> bool:
    if part.slide_type:
        return part.slide_type in ("slide", "subslide")
    kinds = [earlier.kind for earlier in so_far]
    introduces_a_figure = kinds == ["text"] and so_far[0].slide_type == "slide"
    if part.kind == "task":
        return kinds != ["heading"]
    if part.kind == "figure":
        return kinds != ["heading"] and not introduces_a_figure
    return part.kind == "heading" or kinds[-1] in ("exercise", "figure")


def _reminder(part: Part, equations: Mapping[str, str], last_line: str) -> str:
    """What a slide's first step takes up from: the line that it carries on, or what it cites."""
    if (displays := DISPLAY.findall(part.live.source)) and bare(displays[0]).startswith("="):
        return rf"> $\displaystyle {last_line}$"
    return _quoted(part, equations)


def _quoted(part: Part, equations: Mapping[str, str]) -> str:
    source = part.live.source
    if part.kind in ("figure", "exercise") or source.startswith("|"):  # a table has its formulas
        return ""
    wanted = set(cited(source + part.code)) - set(TAG.findall(source))
    return quote([tag for tag in equations if tag in wanted][-MOST_QUOTED:], equations)


def _mark(cell: NotebookNode, slide_type: str) -> NotebookNode:
    if slide_type:  # the deck hides a cell whose type is the usual "-"
        cell.metadata["slideshow"] = {"slide_type": slide_type}
    return cell
