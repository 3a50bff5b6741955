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
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from lib.tables import body, heading, limits, numerals, summaries, text_file, workbook
from lib.tables.body import why_text
from lib.tables.doubts import Doubt, about_rows
from lib.tables.selection import Selection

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

    `rows="3-20, 22-"` reads just those rows, and takes the names from the first. Begin with row 0
    if there are no names. The other options are needed only when an error asks for them.
    A word among numbers stays where it is, with a warning, and `fit` refuses that column.
    """
    reading = read(path, encoding, decimal, sheet, rows, separator, leave_out, keep)
    for name in reading.table:
        if fault := body.stray_word(reading.table[name], reading.heading):
            warnings.warn(fault, stacklevel=2)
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
    chosen = None if rows is None else Selection.parse(rows)
    kind, content = Path(path).suffix.lower(), limits.load(path)
    if kind in (".xls", ".ods", ".numbers"):
        raise ValueError(f"{kind} files are not read. Save the table as .xlsx or as CSV.")
    file: text_file.TextFile | workbook.Sheet
    if kind in (".xlsx", ".xlsm"):
        file = workbook.Sheet(content, sheet, chosen)
    else:
        file = text_file.TextFile(content, encoding, separator, chosen)
    if not file.top:
        raise ValueError("The file holds no table: it is empty" + (" there." if chosen else "."))

    selection = chosen or heading.find(file.top)
    names = file.names(selection)
    mark = decimal or numerals.usual_mark(file.top.values())
    cells = file.cells(selection, mark).dropna(how="all").drop(list(leave_out), errors="ignore")
    left_out = {row: heading.quote(file.top[row]) for row in file.top if row < selection.first}
    if not chosen:
        left_out |= (notes := body.notes_below(cells))
        cells = cells[: len(cells) - len(notes)]
    if cells.empty:
        raise selection.refusal(f"There are no rows of data under row {selection.heading}.")

    columns = heading.name_columns(cells, names)
    table = pd.DataFrame(
        {
            name: numerals.read_column(column.rename(name), file.separator, decimal, mark)
            for name, column in columns.items()
        },
        index=cells.index,
        copy=False,
    )
    if not chosen:
        selection = selection.ending_at(table.index[-1])
        body.refuse_other_headings(table, selection)
        file.refuse_misaligned(cells, len(names), selection)
        summaries.refuse(table, keep)
        body.refuse_stragglers(table, selection)
    per_cent = [
        name for name in body.numbers(table) if "%" in str(columns[name].dropna()[:1].values)
    ]
    return Reading(table, selection.heading, left_out, per_cent)


def stray_word(column: pd.Series) -> Doubt | None:
    """The doubt about the words in a column of numbers, if there are any."""
    words = column[[isinstance(cell, str) for cell in column]]
    if column.dtype != object or words.empty:
        return None
    trouble = f"Column {column.name!r} has {words.iloc[0][:40]!r} in row {words.index[0]}"
    return about_rows(trouble, words.index, may_keep=False)
