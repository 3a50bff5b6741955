"""Derive: one step, or a whole page. Both are written as text, in the learner's own notation.

SymPy is slow to load, so `steps` and `pages`, which judge them, load with the first answer.
"""

from dataclasses import dataclass, field

from lib.checking.feedback import Feedback


@dataclass
class Step:
    """The answer must equal the given line, or the target if there is one, and reach the goal."""

    given: str
    praise: str
    target: str = ""  # for a derivative
    outside: tuple[str, ...] = ()  # goal: none of these is left inside a Σ
    terms: tuple[str, ...] = ()  # goal: each of these is a term of its own
    mistakes: dict[str, str] = field(default_factory=dict)  # the wrong line → what to say
    means: bool = True  # whether the step may use what x̄ and ȳ stand for

    def judge(self, answer: object) -> Feedback:
        from lib.checking import steps

        return steps.judge(self, answer)


@dataclass
class Page:
    """From a given equation to a result, by any route. With none given, prove an identity."""

    given: str
    result: str
    praise: str
    allowed: dict[str, str] = field(default_factory=dict)  # a symbol or a plain sum → its formula
    allowance: str = ""  # the same, in words
    nudges: dict[str, str] = field(default_factory=dict)  # by how far the page has come
    mistakes: dict[str, str] = field(default_factory=dict)  # the wrong equation → what to say

    def judge(self, answer: object) -> Feedback:
        from lib.checking import pages

        return pages.judge(self, answer)
