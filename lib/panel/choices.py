"""All that was chosen in the form, as one value, and how it outlives the kernel."""

import json
import os
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from IPython import get_ipython

from lib.tables.options import Options, span_of

Role = tuple[bool, str | None]  # whether a column's logarithm is fitted, and its baseline, if any
ROW_LISTS = ("leave_out", "keep")
READING = list(asdict(Options()))
SAVED = "least_squares_form"  # the metadata that holds the choices, on the form's result
_in_kernel: dict[tuple[str, str], "Choices"] = {}  # by the cell, and the line that it runs


@dataclass(frozen=True)
class Choices:
    y: str = ""
    x: list[str] = field(default_factory=list)
    log: list[str] = field(default_factory=list)  # the columns whose logarithm is fitted
    groups: dict[str, str] = field(default_factory=dict)  # column → its baseline
    predict: str = ""  # a value for each x, as typed
    path: str = ""  # the penguins, if there is none
    options: dict[str, Any] = field(default_factory=dict)  # those of `read_table`

    def with_options(self, **changes: Any) -> Self:
        """With these options in place of the old ones. An empty one is automatic again."""
        if unknown := [name for name in changes if name not in READING]:
            raise ValueError(f"There is no option {unknown[0]!r}. There are {', '.join(READING)}.")
        earlier = {} if "sheet" in changes else self.options  # they were about another sheet
        rows = {name: sorted(map(int, changes[name])) for name in ROW_LISTS if name in changes}
        options = earlier | changes | rows
        return replace(self, options={name: value for name, value in options.items() if value})

    def answered(self, answer: dict[str, Any]) -> Self:
        """With the answer to a doubt. Its rows join those of the earlier answers."""
        rows = {k: {*self.options.get(k, ()), *answer[k]} for k in ROW_LISTS if k in answer}
        return self.with_options(**answer | rows)

    def typed(self, option: str) -> str:
        value = self.options.get(option, "")
        if option in ROW_LISTS:
            return ", ".join(map(str, value))
        return {"\t": "tab", " ": "spaces"}.get(value, str(value))

    def with_typed(self, option: str, text: str) -> Self:
        if option in ROW_LISTS:
            return self.with_options(**{option: _row_numbers(text)})
        words = {"tab": "\t", "spaces": " "} if option == "separator" else {}
        return self.with_options(**{option: words.get(text.strip(), text.strip())})

    def with_columns(self, y: str, x: list[str]) -> Self:
        """A column that is no longer chosen loses its role, and the prediction is cleared."""
        log = [name for name in self.log if name in (y, *x)]
        groups = {name: baseline for name, baseline in self.groups.items() if name in x}
        return replace(self, y=y, x=x, log=log, groups=groups, predict="")

    def with_role(self, column: str, role: Role) -> Self:
        logged, baseline = role
        log = [name for name in self.log if name != column]
        groups = {name: group for name, group in self.groups.items() if name != column}
        if baseline is not None:
            groups[column] = baseline
        return replace(self, log=[*log, column] if logged else log, groups=groups)

    def call(self) -> str:
        """The line that opens a form on these choices."""
        named = asdict(self)
        path, options = named.pop("path"), named.pop("options")
        arguments = [f"{name}={value!r}" for name, value in (named | options).items() if value]
        return f"Panel({', '.join([repr(path), *arguments])})"


def _row_numbers(text: str) -> list[int]:
    rows: set[int] = set()
    for part in filter(str.strip, text.split(",")):
        if not 0 < len(span := span_of(part)) <= 1000:
            raise ValueError(f"List rows as 5, 20-22, up to 1,000 in a span, not {text!r}.")
        rows.update(span)
    return sorted(rows)


class Memory:
    """The choices last made in the running cell's form, if the cell still asks for the same one."""

    def __init__(self, asked: Choices) -> None:
        request = getattr(get_ipython(), "parent_header", {})
        self.cell, self.asked = request.get("metadata", {}).get("cellId"), asked

    def recall(self) -> Choices:
        """From this kernel or, after a restart, from the notebook as it was last saved."""
        if self.cell and (known := _in_kernel.get((self.cell, self.asked.call()))):
            return known
        try:
            notebook = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())
            [cell] = [cell for cell in notebook["cells"] if cell["id"] == self.cell]
            [saved] = filter(None, (out.get("metadata", {}).get(SAVED) for out in cell["outputs"]))
            return Choices(**saved[self.asked.call()])
        except (OSError, ValueError, KeyError, TypeError):  # none saved, or not in JupyterLab
            return self.asked

    def keep(self, choices: Choices) -> dict[str, Any]:
        """Remember them, and return the metadata that takes them into the saved notebook."""
        _in_kernel[self.cell, self.asked.call()] = choices
        return {} if choices == self.asked else {SAVED: {self.asked.call(): asdict(choices)}}
