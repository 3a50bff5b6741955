"""What the learner is told."""

from dataclasses import dataclass
from typing import Protocol

from lib.text import plain


@dataclass(frozen=True)
class Feedback:
    correct: bool | None  # None: not tried yet
    message: str

    def __repr__(self) -> str:
        return self.message

    def __bool__(self) -> bool:
        return bool(self.correct)

    def _repr_html_(self) -> str:
        # The text takes the theme's own colour, over a tint that suits light and dark alike.
        colour = {True: "#00a07e", False: "#e06a10", None: "#8a8a8a"}[self.correct]
        verdict, rest = self.message.split(".", 1)
        return (
            f'<div role="status" style="border-left:5px solid {colour};background:{colour}1f;'
            'padding:8px 12px;max-width:730px;white-space:pre-wrap;overflow-wrap:anywhere">'
            f"<b>{plain(verdict)}.</b>{plain(rest)}</div>"
        )


class Exercise(Protocol):
    def judge(self, answer: object, /) -> Feedback: ...


def right(message: str) -> Feedback:
    return Feedback(True, f"Correct. {message}")


def wrong(message: str) -> Feedback:
    return Feedback(False, f"Not yet. {message}")


NOT_TRIED = Feedback(None, "This one is not tried yet. Put your answer in place of the three dots.")
