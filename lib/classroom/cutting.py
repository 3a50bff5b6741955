"""Cut a lesson into sections, and those into the parts that a class goes through."""

import ast
import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell as code_cell
from nbformat.v4 import new_markdown_cell as text_cell

from lib import statements
from lib.classroom.citations import results
from lib.stills import STILL, keep_stills

HEADING = re.compile(r"#{1,3} (.*)")
SENTENCE_END = re.compile(r"(?:(?<=[.?:])|(?<=[.?]\*\*)|(?<=∎)) (?=[A-Z*$(`])")
REFERS_BACK = re.compile(r"\**(This|That|These|Those|It|Its|Such|So|They)\b")
SHORT = 190  # letters of a paragraph that a slide can take whole


@dataclass
class Part:
    """One cell of the live edition."""

    kind: str  # heading, text, equation, task, exercise, figure, typed or code
    live: NotebookNode
    code: str = ""  # what is to be typed in it
    output: list[NotebookNode] = field(default_factory=list)  # what it will show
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
        self.path, self.equations, self.teach = (
            path,
            results(text),
            notebook.metadata.get("teach", {}),
        )
        self.kernel = {
            k: v for k, v in notebook.metadata.items() if k in ("kernelspec", "language_info")
        }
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
                cell.source, cell.outputs = re.sub(r"(\w+) *=[^,\n)]*", r"\1=...", cell.source), []

    def code_before(self, cell: NotebookNode) -> list[NotebookNode]:
        cells = [
            c for section in self.sections for c in section.cells if is_worked_code(c) or c is cell
        ]
        return cells[: next(k for k, c in enumerate(cells) if c is cell)]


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
        found = [
            Part(
                "typed", code_cell(f"# Type {number}: {prompt(cell)}\n"), cell.source, cell.outputs
            )
        ]
    elif any(output.get("metadata", {}).get(STILL) for output in cell.outputs):
        found = [Part("figure", code_cell(cell.source, outputs=copy.deepcopy(cell.outputs)))]
    else:
        found = [Part("code", code_cell(cell.source), output=cell.outputs)]
    if found:
        found[0].slide_type = cell.metadata.get("slideshow", {}).get("slide_type", "")
    return found


def without_links(text: str) -> str:
    """A link to another notebook would break the deck, and that notebook may not be there."""
    text = re.sub(r"(?m)^.*\bNext: \[.*", "", text)
    return re.sub(r"\[([^\]]*)\]\(\S+\.ipynb\S*?\)", r"\1", text).strip()


def _markdown(cell: NotebookNode) -> Iterator[Part]:
    """The heading. Then the whole text if it is tagged so, or else what a slide needs of it."""
    text = without_links(cell.source)
    if heading := HEADING.match(text):
        yield Part("heading", text_cell(heading[0]))
        text = text[heading.end() :].strip()
    if {"task", "keep"} & set(tags(cell)):
        if text:
            whole = text_cell(text, attachments=cell.get("attachments", {}))
            yield Part("task" if "task" in tags(cell) else "text", whole)
        return
    *pieces, rest = re.split(r"(\$\$.*?\$\$)", text, flags=re.S)
    for before, display in zip(pieces[::2], pieces[1::2], strict=True):
        *earlier, reason = before.strip().split("\n\n")
        yield from _conclusions(earlier)
        yield Part("equation", text_cell(f"{_gist(reason, is_a_reason=True)}\n\n{display}".strip()))
    yield from _conclusions(rest.strip().split("\n\n"))


def _conclusions(paragraphs: list[str]) -> Iterator[Part]:
    """A term that is defined, or a conclusion, is in bold. A theorem is quoted."""
    for paragraph in paragraphs:
        if ("**" in paragraph or paragraph.startswith(">")) and not re.search(
            r"\*\*\d+ minutes", paragraph
        ):
            yield Part("text", text_cell(_gist(paragraph)))


def _gist(paragraph: str, is_a_reason: bool = False) -> str:
    """Its sentences in bold, with any that they refer back to, and the last words of a reason."""
    if len(paragraph) <= SHORT or "\n" in paragraph or paragraph.startswith(">"):
        return paragraph
    sentences = SENTENCE_END.split(paragraph)
    kept = {k for k, sentence in enumerate(sentences) if "**" in sentence}
    if is_a_reason:
        kept |= {
            len(sentences) - 1,
            *(k for k, s in enumerate(sentences) if re.search(r"\d\)|[Dd]efine", s)),
        }
    kept |= {k - 1 for k in kept if k and REFERS_BACK.match(sentences[k])}
    return " ".join(sentences[k] for k in sorted(kept))
