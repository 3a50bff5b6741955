"""All that was chosen in the form, as one value, and how it outlives the kernel."""

import json
import os
import re
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from IPython import get_ipython

Role = tuple[bool, str | None]  # whether a column's logarithm is fitted, and its baseline, if any
ROW_LISTS = ("leave_out", "keep")
READING = ("encoding", "decimal", "sheet", "rows", "separator", *ROW_LISTS)
SAVED = "least_squares_form"  # the metadata that holds the choices, on the form's result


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
        options = earlier | changes
        return replace(self, options={name: value for name, value in options.items() if value})

    def answered(self, answer: dict[str, Any]) -> Self:
        """With the answer to a doubt. Its rows join those of the earlier answers."""
        lists = [name for name in ROW_LISTS if name in answer]
        rows = {name: sorted({*self.options.get(name, ()), *answer[name]}) for name in lists}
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

    def role(self, column: str) -> Role:
        return column in self.log, self.groups.get(column)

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
        span = re.fullmatch(r"(\d{1,6})(?: *[-–] *(\d{1,6}))?", part.strip())
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise ValueError(f"List rows by number, as 5, 20-22, not {text!r}.")
        rows.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return sorted(rows)


class Memory:
    """The choices last made in the running cell's form, if the cell still asks for the same one."""

    in_kernel: dict[tuple[str, str], Choices] = {}  # noqa: RUF012 (shared by every form)

    def __init__(self, asked: Choices) -> None:
        request = getattr(get_ipython(), "parent_header", {})
        self.cell, self.asked = request.get("metadata", {}).get("cellId"), asked.call()

    def recall(self) -> Choices | None:
        """From this kernel or, after a restart, from the notebook as it was last saved."""
        if not self.cell:
            return None
        if known := self.in_kernel.get((self.cell, self.asked)):
            return known
        try:
            notebook = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())
            [cell] = [cell for cell in notebook["cells"] if cell.get("id") == self.cell]
            saved = [output.get("metadata", {}).get(SAVED, {}) for output in cell["outputs"]]
            return next((Choices(**s[self.asked]) for s in saved if self.asked in s), None)
        except (OSError, ValueError, KeyError, TypeError):  # not saved, or not in JupyterLab
            return None

    def remember(self, choices: Choices) -> dict[str, Any]:
        """Return the metadata that takes the choices into the saved notebook."""
        self.in_kernel[self.cell, self.asked] = choices
        return {SAVED: {self.asked: asdict(choices)}}
