"""The folded cell in which a lesson quotes every equation that it cites from earlier lessons."""

from itertools import takewhile

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from lib.classroom import course
from lib.classroom.citations import cited, quote, results

PLACE = 2  # after the title and the set-up


def own_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.id != "recall"]


def own_text(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in own_cells(notebook))


def with_recall(notebook: NotebookNode, name: str) -> list[NotebookNode]:
    """The cells of the lesson in the file `name`, with that cell written afresh."""
    cells, wanted, blocks = own_cells(notebook), cited(own_text(notebook)), []
    for path in takewhile(lambda path: path.name != name, course.lessons()):
        known = results(own_text(nbformat.read(path, 4)))
        if tags := [tag for tag in known if tag in wanted]:
            blocks += [f"From [lesson {course.label(path)}]({path.name}):", quote(tags, known)]
    if blocks:
        summary = "<details>\n<summary>Equations that this lesson uses from earlier ones</summary>"
        text = "\n\n".join([summary, *blocks, "</details>"])
        cells.insert(PLACE, new_markdown_cell(text, id="recall", metadata={"tags": ["self-study"]}))
    return cells
