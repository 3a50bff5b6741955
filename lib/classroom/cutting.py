"""Cut a lesson into the parts that a class goes through, by its cells' tags and metadata."""

import ast
import copy
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from nbformat.v4 import new_code_cell as code_cell
from nbformat.v4 import new_markdown_cell as text_cell

from lib.stills import STILL

HEADING = re.compile(r"^#{1,3} .*")
EQUATION = re.compile(r"(?:^.+\n\n?)?^(\$\$[\s\S]*?\$\$)", re.M)  # with its reason


@dataclass
class Part:
    """One cell of the live edition, and what the script shows at that point."""

    kind: str  # heading, text, equation, task, exercise, figure, typed or code
    live: Any
    script: list[Any]
    notes: dict[str, Any] = field(default_factory=dict)


def cut(cells: list[Any]) -> list[Part]:
    parts: list[Part] = []
    numbers = itertools.count(1)
    for place, cell in enumerate(cells):
        tags, first = cell.metadata.get("tags", []), len(parts)
        if "self-study" in tags or "solution" in tags:
            continue
        if name := cell.metadata.get("exercise"):
            later = (c.source for c in cells[place:] if "solution" in c.metadata.get("tags", []))
            parts.append(_exercise(name, next(later, "")))
        elif cell.cell_type == "code":
            parts.append(_code(cell, numbers))
        elif cell.cell_type == "markdown":
            after_figure = parts and parts[-1].kind == "figure" and len(parts[-1].script) == 1
            if after_figure and not tags and not HEADING.match(cell.source):
                parts[-1].script.append(
                    text_cell("**Afterwards:** " + cell.source.split("\n\n")[0])
                )
            parts += _markdown(cell, tags)
        if len(parts) > first:
            parts[first].notes = cell.metadata.get("teach", {})
    return parts


def stub(name: str, solution: str) -> str:
    """An exercise's untouched cell, rebuilt from its solution, whatever has been typed in it."""
    code = "".join(re.findall(r"```python\n(.*?)```", solution, re.S))
    match ast.parse(code).body:
        case [*_, ast.FunctionDef(name=function, args=arguments)]:
            head = f"def {function}({ast.unparse(arguments)}):"
            return f'{head}\n    return ...\n\n\ncheck("{name}", {function})'
        case [*_, ast.Assign(targets=[ast.Name(id=answer)], value=value)]:
            blank = "..."
            if isinstance(value, ast.Constant) and isinstance(value.value, str):
                blank = '"""\n...\n"""' if "\n" in value.value else '"..."'
            return f'{answer} = {blank}\n\ncheck("{name}", {answer})'
    raise ValueError(f"exercise {name!r} needs a solution that ends in a def or an assignment")


def _exercise(name: str, solution: str) -> Part:
    unfolded = re.sub(r"<details>\s*<summary>(.*)</summary>", r"**\1**", solution)
    worked = text_cell(unfolded.replace("</details>", ""))
    live = code_cell(stub(name, solution), metadata={"tags": ["raises-exception"]})
    return Part("exercise", live, [copy.deepcopy(live), worked])


def _code(cell: Any, numbers: Iterator[int]) -> Part:
    whole = code_cell(cell.source, outputs=cell.outputs, execution_count=cell.execution_count)
    if words := cell.metadata.get("teach", {}).get("prompt"):
        prompt = f"Type {next(numbers)}: {words}"
        return Part("typed", code_cell(f"# {prompt}"), [text_cell(f"**{prompt}**"), whole])
    if any(output.get("metadata", {}).get(STILL) for output in cell.outputs):
        return Part("figure", copy.deepcopy(whole), [whole])
    return Part("code", code_cell(cell.source), [whole])


def _markdown(cell: Any, tags: list[str]) -> Iterator[Part]:
    """The heading, and then the whole text if it is tagged so, or else its equations."""
    text = cell.source
    if heading := HEADING.match(text):
        yield Part("heading", text_cell(heading[0]), [text_cell(heading[0])])
        text = text[heading.end() :].strip()
    if not {"task", "keep"} & set(tags):
        for equation in EQUATION.finditer(text):
            yield Part("equation", text_cell(equation[1]), [text_cell(equation[0])])
    elif text:
        whole = text_cell(text, attachments=cell.get("attachments", {}))
        yield Part("task" if "task" in tags else "text", whole, [copy.deepcopy(whole)])
