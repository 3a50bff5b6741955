"""Which rows to read, numbered as a spreadsheet numbers them: "3-20, 22-"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

END = 10**9  # where "22-" stops


@dataclass
class Selection:
    """Spans of rows, each with its first and last. The very first row holds the names."""

    spans: list[tuple[int, int]]

    @classmethod
    def parse(cls, text: object) -> Self:
        spans, previous = [], -1
        for part in str(text).split(","):
            match = re.fullmatch(r"\s*(\d{1,9})\s*([-–:]\s*(\d{0,9}))?\s*", part)
            first = int(match[1]) if match else -1
            last = int(match[3] or END) if match and match[2] else first
            if not previous < first <= last:
                raise ValueError(
                    f'rows must list row numbers in order, as in rows="3-20, 22-", not {text!r}. '
                    "The first holds the names: begin with 0 if there are none."
                )
            spans.append((first, last))
            previous = last
        return cls(spans)

    @property
    def heading(self) -> int:
        return self.spans[0][0]

    @property
    def first(self) -> int:
        """The first row of the file that is read."""
        return self.without([0]).heading

    def __contains__(self, row: int) -> bool:
        return any(first <= row <= last for first, last in self.spans)

    def data_rows(self, height: int) -> NDArray[np.int64]:
        """The rows under the heading, in a file of this height."""
        return np.concatenate([np.arange(a, min(b, height) + 1) for a, b in self.spans])[1:]

    def ending_at(self, row: int) -> "Selection":
        return Selection([(first, min(last, row)) for first, last in self.spans if first <= row])

    def without(self, rows: Iterable[int]) -> "Selection":
        spans = self.spans
        for row in rows:
            halves = [((a, min(b, row - 1)), (max(a, row + 1), b)) for a, b in spans]
            spans = [(a, b) for pair in halves for a, b in pair if a <= b]
        return Selection(spans)

    def __str__(self) -> str:
        spans = [str(a) if a == b else f"{a}-{'' if b == END else b}" for a, b in self.spans]
        return ", ".join(spans)

    def refusal(self, trouble: str, suspects: Iterable[int] = ()) -> ValueError:
        """An error that says how to overrule it."""
        way = f'List the rows to read, with the row of names first, as in rows="{self}".'
        if suspects := list(suspects):
            way = (
                f'To read the table without it, use rows="{self.without(suspects)}". '
                f'To read it as data, use rows="{self}".'
            )
        return ValueError(f"{trouble} {way}")
