"""Cut a lesson into sections, and those into the parts that a class goes through."""

import ast
import copy
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell as code_cell
from nbformat.v4 import new_markdown_cell as text_cell

from lib.classroom import statements
from lib.classroom.citations import results
from lib.exercises import PROBLEMS
from lib.stills import STILL, keep_stills

KERNEL = ("kernelspec", "language_info")  # the metadata that an edition keeps
HEADING = re.compile(r"#{1,3} (.*)")
# The author's marks: one ends a paragraph that the class does not see, and one is a paragraph.
SELF_STUDY, NEW_SLIDE = "<!-- self-study -->", "<!-- slide -->"
PARAGRAPH = re.compile(r"\s*(\$\$.*?\$\$|```.*?```|\S.*?(?=\n\s*\n|\n\$\$|\Z))", re.S)


@dataclass
class Part:
    """One cell of the live edition."""

    kind: str  # heading, text, equation, task, exercise, figure, typed or code
    live: NotebookNode
    code: str = ""  # what is to be typed in it
    slide_type: str = ""  # if its author chose one


@dataclass
class Section:
    title: str
    cells: list[NotebookNode]  # the lesson's own

    @property
    def minutes(self) -> int:
        return sum(cell.metadata.get("teach", {}).get("minutes", 0) for cell in self.cells)


class Lesson:
    """Its first section is its opening: the title and the set-up."""

    def __init__(self, path: Path) -> None:
        try:
            notebook = nbformat.reads(path.read_text(encoding="utf-8"), 4)
            text = "\n".join(cell.source for cell in notebook.cells)
        except (nbformat.ValidationError, AttributeError, ValueError):
            raise ValueError(f"cannot use {path}: it is not a notebook, or is damaged.") from None
        keep_stills(notebook)
        self.path, self.equations = path, results(text)
        self.teach = notebook.metadata.get("teach", {})
        self.kernel = {key: value for key, value in notebook.metadata.items() if key in KERNEL}
        self.sections = [Section(path.stem, [])]
        for place, cell in enumerate(notebook.cells):
            heading = HEADING.match(cell.source) if cell.cell_type == "markdown" else None
            if "self-study" in tags(cell):
                continue
            if heading and place == 0:
                self.sections[0].title = heading[1]
            elif heading and not heading[0].startswith("###"):
                self.sections.append(Section(heading[1], []))
            self.sections[-1].cells.append(cell)
            if name := cell.metadata.get("exercise"):
                later = (c.source for c in notebook.cells[place:] if "solution" in tags(c))
                cell.source, cell.outputs = stub(name, next(later, "")), []
            elif "problem" in cell.metadata:
                cell.source, cell.outputs = blank_problem(cell), []
        if SELF_STUDY not in text and NEW_SLIDE not in text:
            for section in self.sections:
                _break_evenly(section.cells)

    @property
    def main_path(self) -> list[Section]:
        """The timed sections, but for the optional ones."""
        return [s for s in self.sections[1:] if s.minutes and not begins(s.title, "optional")]

    def code_before(self, cell: NotebookNode) -> list[str]:
        cells = (other for section in self.sections for other in section.cells)
        earlier = itertools.takewhile(lambda other: other is not cell, cells)
        return [other.source for other in earlier if is_worked_code(other)]


def begins(title: str, start: str) -> bool:
    """Whether a heading begins with these whole words, with or without its "Optional:"."""
    title, pattern = title.casefold(), rf"{re.escape(start.casefold())}(?!\w)"
    return any(re.match(pattern, text) for text in (title, title.replace("optional: ", "")))


def tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def prompt(cell: NotebookNode) -> str:
    """What the class is asked to type, if it types this cell."""
    return str(cell.metadata.get("teach", {}).get("prompt", ""))


def is_worked_code(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and "exercise" not in cell.metadata


def stub(name: str, solution: str) -> str:
    """An exercise's untouched cell, rebuilt from its solution, whatever has been typed in it."""
    match statements.parse("".join(re.findall(r"```python\n(.*?)```", solution, re.S))):
        case [*_, ast.FunctionDef(name=function, args=arguments)]:
            head = f"def {function}({ast.unparse(arguments)}):"
            return f'{head}\n    return ...\n\n\ncheck("{name}", {function})'
        case [*_, ast.Assign(targets=[ast.Name(id=answer)], value=value)]:
            blank = "..."
            if isinstance(value, ast.Constant) and isinstance(value.value, str):
                blank = '"""\n...\n"""' if "\n" in value.value else '"..."'
                blank = blank if len(value.value) == 1 else f"r{blank}"  # algebra may be LaTeX
            return f'{answer} = {blank}\n\ncheck("{name}", {answer})'
    raise ValueError(f"exercise {name!r} needs a solution that ends in a def or an assignment")


def blank_problem(cell: NotebookNode) -> str:
    """A practice problem's untouched cell, rebuilt from its kind, whatever has been typed in it."""
    call = re.search(r"(?m)^.*\.check\(", cell.source)
    if not call or cell.metadata.problem not in PROBLEMS:
        raise ValueError(f"the cell of problem {cell.metadata.problem!r} must call its .check().")
    blanks = "".join(f"    {name}=...,\n" for name in PROBLEMS[cell.metadata.problem].asked)
    return f"{call[0]}\n{blanks})"


def _break_evenly(cells: list[NotebookNode]) -> None:
    """Where the author has set no breaks: a slide for each cell, or for each three paragraphs."""
    for cell in cells:
        if cell.cell_type == "markdown" and not {"task", "solution"} & set(tags(cell)):
            blocks = _blocks(cell.source)
            slides = ["\n\n".join(blocks[k : k + 3]) for k in range(0, len(blocks), 3)]
            cell.source = f"\n\n{NEW_SLIDE}\n\n".join(slides)
        if "exercise" not in cell.metadata:
            cell.metadata.setdefault("slideshow", {"slide_type": "slide"})


def parts(cell: NotebookNode, number: int) -> list[Part]:
    """What the class sees of a cell. `number` is its own, if it is typed."""
    found: list[Part] = []
    if cell.cell_type == "markdown" and "solution" not in tags(cell):
        found = list(_markdown(cell))
    elif cell.cell_type != "code":
        pass
    elif "exercise" in cell.metadata:
        found = [Part("exercise", code_cell(cell.source, metadata={"tags": ["raises-exception"]}))]
    elif prompt(cell):
        found = [Part("typed", code_cell(f"# Type {number}: {prompt(cell)}\n"), cell.source)]
    elif any(output.get("metadata", {}).get(STILL) for output in cell.outputs):
        found = [Part("figure", code_cell(cell.source, outputs=copy.deepcopy(cell.outputs)))]
    else:
        found = [Part("code", code_cell(cell.source))]
    if found:
        chosen = cell.metadata.get("slideshow", {}).get("slide_type", "")
        found[0].slide_type = chosen or found[0].slide_type
    return found


def without_links(text: str) -> str:
    """A link to another notebook would break the deck, and that notebook may not be there."""
    text = re.sub(r"(?m)^.*\bNext: \[.*", "", text)
    return re.sub(r"\[([^\]]*)\]\(\S+\.ipynb\S*?\)", r"\1", text).strip()


def _blocks(text: str) -> list[str]:
    """The paragraphs, with each display joined to the one before it, which is its reason."""
    blocks: list[str] = []
    for paragraph in PARAGRAPH.findall(text):
        if paragraph.startswith("$$") and blocks and not blocks[-1].startswith(("#", NEW_SLIDE)):
            blocks[-1] += f"\n\n{paragraph}"
        else:
            blocks.append(paragraph.strip())
    return blocks


def _markdown(cell: NotebookNode) -> Iterator[Part]:
    """Each paragraph that is not marked for self-study, whole and unfolded. A task stays in one."""
    text = re.sub(r"</?details>|<summary>.*</summary>", "", without_links(cell.source))
    if heading := HEADING.match(text):
        yield Part("heading", text_cell(heading[0]))
        text = text[heading.end() :]
    blocks = [block for block in _blocks(text) if not block.endswith(SELF_STUDY)]
    is_task, slide_type = "task" in tags(cell), ""
    for block in ["\n\n".join(blocks)] if is_task else blocks:
        if block == NEW_SLIDE:
            slide_type = "slide"
            continue
        live = text_cell(block)
        if "attachment:" in block:
            live.attachments = cell.get("attachments", {})
        kind = "heading" if HEADING.match(block) else "equation" if "$$" in block else "text"
        yield Part("task" if is_task else kind, live, slide_type=slide_type)
        slide_type = ""
