"""What a file does not settle is asked, and never guessed."""

import json
from itertools import groupby
from typing import Any

from lib.tables.options import Options


class Doubt(ValueError):
    """A question. `answers` maps each button's label to the arguments that it adds."""

    def __init__(self, question: str, answers: dict[str, dict[str, Any]]) -> None:
        super().__init__(question, answers)
        self.question, self.answers = question, answers
        self.earlier = Options()  # what was already given

    def __str__(self) -> str:
        """The question, and each answer as it would be typed, with the earlier rows added in."""
        lines = [self.question]
        for label, arguments in self.answers.items():
            lines.append(f"{label}: use {', '.join(map(self._typed, arguments.items()))}.")
        return "\n".join(lines)

    def _typed(self, argument: tuple[str, Any]) -> str:
        name, value = argument
        if name not in ("leave_out", "keep"):
            return f"{name}={json.dumps(value, ensure_ascii=False)}"
        rows = sorted({*getattr(self.earlier, name), *value})
        parts: list[str] = []
        for _, pairs in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            run = [row for _, row in pairs]
            parts += [f"*range({run[0]}, {run[-1] + 1})"] if len(run) > 5 else map(str, run)
        return f"{name}=[{', '.join(parts)}]"


def about_row(row: int, trouble: str) -> Doubt:
    answers = {"Leave it out": {"leave_out": [int(row)]}, "Keep it": {"keep": [int(row)]}}
    return Doubt(f"Row {row} {trouble}: leave it out, or keep it?", answers)
