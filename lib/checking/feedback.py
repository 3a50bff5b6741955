"""What the learner is told."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from lib.metadata import RIGHT, UNFINISHED, UNTRIED, WRONG, Verdict
from lib.text import plain

TINTS = {RIGHT: "#00a07e", WRONG: "#e06a10", UNFINISHED: "#3d8fd1", UNTRIED: "#8a8a8a"}


class Line(NamedTuple):
    """A line of the answer, as it was understood. The LaTeX is ours, and never the learner's."""

    latex: str
    mark: str = ""
    note: str = ""
    number: int | None = None
    passed_over: str = ""  # its words and labels

    def html(self) -> str:
        number = f'<span style="opacity:.75">{self.number}</span>&ensp;' if self.number else ""
        latex = rf"\(\displaystyle {self.latex}\)&emsp;" if self.latex else ""
        words = f"passed over: “{self.passed_over}”" if self.passed_over else ""
        notes = "; ".join(filter(None, [self.note, words]))
        return (
            f'<div style="padding:3px 0">{number}<b>{self.mark}</b>&ensp;{latex}'
            f'<em style="display:inline-block">{plain(notes)}</em></div>'
        )


@dataclass(frozen=True)
class Feedback:
    result: str  # right, wrong, unfinished or untried
    message: str
    lines: Sequence[Line] = ()
    verdict: Verdict | None = None  # what a saved notebook records of it

    def on(self, exercise: str, seed: str | None = None, sheet: str = "") -> "Feedback":
        """The same feedback, knowing what it is about."""
        return replace(self, verdict=Verdict(exercise, self.result, seed, sheet))

    @property
    def correct(self) -> bool | None:
        """None for an answer that is untried or unfinished, and so neither right nor wrong."""
        return {RIGHT: True, WRONG: False}.get(self.result)

    def __repr__(self) -> str:
        return self.message

    def __bool__(self) -> bool:
        return bool(self.correct)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, object]]:
        return {}, self.verdict.as_metadata() if self.verdict else {}

    def _repr_html_(self) -> str:
        # The text takes the theme's own colour, over a tint that suits light and dark alike.
        verdict, _, rest = self.message.partition(".")
        colour = TINTS[self.result]
        lines = "".join(line.html() for line in self.lines)
        return (
            f'<div role="status" style="border-left:5px solid {colour};background:{colour}1f;'
            f'padding:8px 12px;max-width:730px;overflow-wrap:anywhere">{lines}'
            f'<div style="white-space:pre-wrap"><b>{plain(verdict)}.</b>{plain(rest)}</div></div>'
        )


class Exercise(Protocol):
    def judge(self, answer: object, /) -> Feedback: ...


def right(message: str, lines: Sequence[Line] = ()) -> Feedback:
    return Feedback(RIGHT, f"Correct. {message}", lines)


def wrong(message: str, lines: Sequence[Line] = ()) -> Feedback:
    return Feedback(WRONG, f"Not yet. {message}", lines)


def so_far(message: str, lines: Sequence[Line] = ()) -> Feedback:
    return Feedback(UNFINISHED, f"Right so far. {message}", lines)


def unfinished(message: str, lines: Sequence[Line] = ()) -> Feedback:
    return Feedback(UNFINISHED, f"Unfinished. {message}", lines)


def is_blank(answer: object) -> bool:
    """Whether it is still a stub's three dots."""
    return answer is ... or (isinstance(answer, str) and not answer.strip(".… \n"))


NOT_TRIED = Feedback(
    UNTRIED, "This one is not tried yet. Put your answer in place of the three dots."
)
