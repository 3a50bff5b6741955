"""How a file is to be read. Rows are numbered as a spreadsheet numbers them."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

END = 10**9  # where "22-" stops


@dataclass(frozen=True)
class Options:
    """The arguments of `read_table`."""

    encoding: str = "utf-8"
    decimal: str | None = None
    sheet: str | None = None
    rows: str | None = None
    separator: str | None = None
    leave_out: Collection[int] = ()
    keep: Collection[int] = ()

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {self.decimal!r}.')
        for rows in (self.leave_out, self.keep):
            if not (isinstance(rows, Collection) and all(isinstance(k, Integral) for k in rows)):
                raise ValueError("leave_out and keep must list row numbers, as in [5, 62].")

    @cached_property
    def spans(self) -> list[range]:
        """Those in rows="3-20, 22-"."""
        spans, previous = [], -1
        for part in ["1-"] if self.rows is None else str(self.rows).split(","):
            span = span_of(part)
            if not span or span.start <= previous:
                raise ValueError(
                    'rows must list row numbers in order, as in rows="3-20, 22-", '
                    f"not {self.rows!r}. The first holds the names: begin with 0 if there are none."
                )
            spans.append(span)
            previous = span[-1]
        return spans

    def reads(self, row: int) -> bool:
        return row not in self.leave_out and any(row in span for span in self.spans)

    def between(self, first: int, last: int) -> NDArray[np.int64]:
        parts = [np.arange(max(span.start, first), min(span.stop, last + 1)) for span in self.spans]
        rows = np.concatenate(parts)
        return rows[~np.isin(rows, list(self.leave_out))]


def span_of(text: str) -> range:
    """The rows in "5", "3-20" or "22-". In anything else there are none."""
    match = re.fullmatch(r"\s*(\d{1,9})\s*([-–:]\s*(\d{0,9}))?\s*", text)
    if not match:
        return range(0)
    last = (match[3] or END) if match[2] else match[1]
    return range(int(match[1]), int(last) + 1)
