"""The facts that a notebook records: that `teach` wrote it, and what each verdict was."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

EDITION = "least_squares_edition"  # in a notebook's metadata
VERDICT = "least_squares_verdict"  # in an output's
RIGHT, WRONG, UNFINISHED, UNTRIED = "right", "wrong", "unfinished", "untried"


@dataclass(frozen=True)
class Edition:
    kind: str  # live, script or homework
    sheet: str = ""  # a homework sheet's name
    numbers: str = ""  # what its problems give to `practice` as their sheet
    problems: Sequence[str] = ()  # their kinds

    def as_metadata(self) -> dict[str, object]:
        return {EDITION: {name: fact for name, fact in asdict(self).items() if fact}}


@dataclass(frozen=True)
class Verdict:
    exercise: str  # its name, or a problem's kind
    result: str
    seed: str | None = None  # with the sheet, it chose a problem's numbers
    sheet: str = ""

    def as_metadata(self) -> dict[str, object]:
        return {VERDICT: asdict(self)}


def however_typed(seed: str) -> str:
    """Capitals and spacing do not change a seed."""
    return " ".join(unicodedata.normalize("NFC", seed).casefold().split())


def edition(notebook: Mapping[str, Any]) -> Edition | None:
    facts = notebook["metadata"].get(EDITION)
    return Edition(**facts) if facts else None


def verdict(output: Mapping[str, Any]) -> Verdict | None:
    facts = output.get("metadata", {}).get(VERDICT)
    return Verdict(**facts) if facts else None
