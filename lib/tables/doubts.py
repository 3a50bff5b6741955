"""What a file does not settle is asked, and never guessed."""

from collections.abc import Iterable
from typing import Any


class Doubt(ValueError):
    """A question. `answers` maps each button's label to the arguments that it adds to `read`."""

    def __init__(self, question: str, answers: dict[str, dict[str, Any]]) -> None:
        super().__init__(question, answers)
        self.question, self.answers = question, answers
        self.earlier: dict[str, Iterable[int]] = {}  # the `leave_out` and `keep` already given

    def __str__(self) -> str:
        """The question, and each answer as it would be typed, with the earlier rows added in."""
        lines = [self.question]
        for label, arguments in self.answers.items():
            for name, value in arguments.items():
                if name in self.earlier:
                    value = sorted({*self.earlier[name], *value})
                lines.append(f"{label}: use {name}={value!r}.")
        return "\n".join(lines)


def about_rows(trouble: str, rows: Iterable[int], may_keep: bool = True) -> Doubt:
    """Ask whether to leave these rows out, or keep them."""
    rows = [int(row) for row in rows]
    them = "it" if len(rows) == 1 else "them"
    answers = {f"Leave {them} out": {"leave_out": rows}}
    if not may_keep:
        return Doubt(f"{trouble}: leave {them} out?", answers)
    answers[f"Keep {them}"] = {"keep": rows}
    return Doubt(f"{trouble}: leave {them} out, or keep {them}?", answers)
