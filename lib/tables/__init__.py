"""A learner's file → a DataFrame: the clean table or a question, and never another table.

`read(path, encoding, decimal, sheet, rows, separator, leave_out, keep)` gives a `Reading`.
`leave_out` and `keep` are row numbers as a spreadsheet shows them. `keep` overrules a doubt about
a row, and `keep=[0]` says that the columns have no names.

Where the file leaves something open, `read` raises a `Doubt`. Its `question` is a sentence, and
its `answers` map a button's label to the arguments to add, as {"Keep it": {"keep": [62]}}. Row
numbers add up with earlier ones. Any other ValueError is a refusal that no option mends.

Two things matter only once a column is chosen. `stray_word(column)` gives the Doubt about words
among its numbers, and `why_text(column)` says why one of "160 m²" is not numbers.
Each gives None if there is nothing to say.
"""

import os
import warnings
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path

import numpy as np
import pandas as pd

from lib.tables import body, heading, limits, numerals, summaries, text_file, workbook
from lib.tables.body import stray_word, why_text
from lib.tables.doubts import Doubt, about_row
from lib.tables.selection import END, Selection, parse
from lib.text import listed

__all__ = ["Doubt", "Reading", "read", "read_table", "stray_word", "why_text"]


@dataclass
class Reading:
    """A table, indexed by the row numbers that a spreadsheet shows, and what stood around it."""

    table: pd.DataFrame
    heading: int  # 0 if the columns have no names
    left_out: dict[int, str]  # the titles and notes, by row
    per_cent: list[str] = field(default_factory=list)  # the columns in which 42% became 0.42


def read_table(
    path: str | os.PathLike[str],
    encoding: str = "utf-8",
    decimal: str | None = None,
    sheet: str | None = None,
    rows: str | None = None,
    separator: str | None = None,
    leave_out: Collection[int] = (),
    keep: Collection[int] = (),
) -> pd.DataFrame:
    """The table in a CSV, text or xlsx file. If it is ambiguous or too large, raise ValueError.

    An error says which option to add. `rows="3-20, 22-"` reads just those rows and asks nothing
    about them. The first holds the names: begin with row 0 if there are none.
    A word among numbers stays where it is, with a warning, and `fit` refuses that column.
    """
    earlier = {"leave_out": leave_out, "keep": keep}
    try:
        reading = read(path, encoding, decimal, sheet, rows, separator, leave_out, keep)
    except Doubt as doubt:
        doubt.earlier = earlier
        raise
    for _, column in reading.table.items():
        if stray := stray_word(column):
            stray.earlier = earlier
            warnings.warn(str(stray), stacklevel=2)
    return reading.table.reset_index(drop=True)


def read(
    path: str | os.PathLike[str],
    encoding: str = "utf-8",
    decimal: str | None = None,
    sheet: str | None = None,
    rows: str | None = None,
    separator: str | None = None,
    leave_out: Collection[int] = (),
    keep: Collection[int] = (),
) -> Reading:
    """As `read_table`, with the file's own row numbers and what was left out."""
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if not all(isinstance(row, Integral) for row in [*leave_out, *keep]):
        raise ValueError("leave_out and keep must list row numbers, as in leave_out=[5, 62].")
    chosen = Selection([range(1, END)] if rows is None else parse(rows), set(leave_out))
    kind, content = Path(path).suffix.lower(), limits.load(path)
    if kind in (".xls", ".ods", ".numbers"):
        raise ValueError(f"{kind} files are not read. Save the table as .xlsx or as CSV.")
    file: text_file.TextFile | workbook.Sheet
    if kind in (".xlsx", ".xlsm"):
        file = workbook.Sheet(content, sheet, chosen)
    else:
        file = text_file.TextFile(content, encoding, separator, chosen)
        if max(leave_out, default=0) > file.height:
            raise ValueError(f"There is no row {max(leave_out)} to leave out.")
    if not file.top:
        raise ValueError("The file holds no table: it is empty" + (" there." if rows else "."))

    if rows is None:
        head, first = heading.find(file.top, leave_out, keep)
    else:
        head, first = chosen.spans[0].start, chosen.spans[0].start + 1
    names = file.names(head)
    mark = decimal or numerals.usual_mark(file.top.values())
    cells = file.cells(chosen.between(first, file.height), mark).dropna(how="all")
    apart = body.after_empty_rows(cells.index, leave_out)
    notes = {} if rows else body.notes_below(cells, apart, keep)
    cells = cells[: len(cells) - len(notes)]
    if cells.empty:
        raise ValueError(f"There are no rows of data under row {head}.")

    columns = heading.name_columns(cells, names)
    table = numerals.read_columns(columns, file.separator, decimal, mark)
    if rows is None:
        body.doubt_other_headings(table, apart, keep)
        if isinstance(file, text_file.TextFile):
            file.doubt_misaligned(cells, head, keep)
        totals = summaries.find(table, apart, keep)
        if leave_out:  # a total still counts the rows that are left out
            with suppress(ValueError):
                whole = file.cells(np.arange(first, table.index[-1] + 1), mark).dropna(how="all")
                named = heading.name_columns(whole, names)
                whole = numerals.read_columns(named, file.separator, decimal, mark)
                totals += summaries.find(whole, apart, keep)
        if totals := sorted(set(totals).difference(leave_out)):
            doubt = about_row(totals[0], "looks like a total")
            doubt.question += f" It reads {heading.quote(cells.loc[totals[0]].dropna())}"
            if len(totals) > 1:
                doubt.answers[f"Leave out rows {listed(totals)}"] = {"leave_out": totals}
            raise doubt
        body.doubt_stragglers(table, apart, keep)
    titles = {k: heading.quote(row) for k, row in file.top.items() if k < (head or first)}
    shown = numerals.per_cent(row for k, row in file.top.items() if k in table.index)
    if isinstance(file, workbook.Sheet):
        shown |= file.per_cent
    per_cent = [name for name in body.numbers(table) if columns[name].name in shown]
    return Reading(table, head, titles | notes, per_cent)
