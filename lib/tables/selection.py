"""Which rows to read, numbered as a spreadsheet numbers them."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

END = 10**9  # where "22-" stops


@dataclass
class Selection:
    spans: list[range]
    leave_out: Collection[int] = ()

    def __contains__(self, row: int) -> bool:
        return row not in self.leave_out and any(row in span for span in self.spans)

    def between(self, first: int, last: int) -> NDArray[np.int64]:
        parts = [np.arange(max(span.start, first), min(span.stop, last + 1)) for span in self.spans]
        rows = np.concatenate(parts)
        return rows[~np.isin(rows, list(self.leave_out))]


def parse(text: object) -> list[range]:
    """The spans in "3-20, 22-"."""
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
        spans.append(range(first, last + 1))
        previous = last
    return spans
