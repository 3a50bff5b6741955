"""A learner's file → a DataFrame: the clean table or a question, and never another table.

What the file leaves open raises a `Doubt`. Any other ValueError is a refusal that no option mends.
"""

import os
import warnings
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from lib.tables import body, heading, limits, numerals, summaries
from lib.tables.body import stray_word, why_text
from lib.tables.doubts import Doubt
from lib.tables.options import Options
from lib.tables.text_file import TextFile
from lib.tables.workbook import Sheet

__all__ = ["Doubt", "Options", "Reading", "read", "read_table", "stray_word", "why_text"]
WORKBOOKS = (".xlsx", ".xlsm")


@dataclass
class Reading:
    """A table, indexed by the row numbers that a spreadsheet shows, and what stood around it."""

    table: pd.DataFrame
    heading: int  # 0 if the columns have no names
    left_out: dict[int, str]  # by row, with the text of each title and note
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
    options = Options(encoding, decimal, sheet, rows, separator, leave_out, keep)
    try:
        table = read(path, options).table
    except Doubt as doubt:
        doubt.earlier = options
        raise
    for _, column in table.items():
        if stray := stray_word(column):
            stray.earlier = options
            warnings.warn(str(stray), stacklevel=2)
    return table.reset_index(drop=True)


def read(path: str | os.PathLike[str], options: Options) -> Reading:
    file, leave_out, keep = _open(path, options), options.leave_out, options.keep
    if options.rows is None:
        head, first = heading.find(file.top, leave_out, keep)
    else:
        head, first = options.spans[0].start, options.spans[0].start + 1
    mark = options.decimal or numerals.usual_mark(file.top.values())
    cells = file.cells(options.between(first, file.height), mark).dropna(how="all")
    apart = body.after_empty_rows(cells.index, leave_out)
    notes = {} if options.rows else body.notes_below(cells, apart, keep)
    cells = cells[: len(cells) - len(notes)]
    if cells.empty:
        raise ValueError(f"There are no rows of data under row {head}.")

    columns = heading.name_columns(cells, names := file.names(head))
    table = numerals.read_columns(columns, file.separator, options.decimal, mark)
    if options.rows is None:
        body.doubt_other_headings(table, apart, keep)
        if isinstance(file, TextFile):
            file.doubt_misaligned(cells, head, keep)
        totals = summaries.find(table, apart, keep)
        if leave_out:  # a total still counts the rows that are left out
            with suppress(ValueError):
                whole = file.cells(np.arange(first, table.index[-1] + 1), mark).dropna(how="all")
                named = heading.name_columns(whole, names)
                whole = numerals.read_columns(named, file.separator, options.decimal, mark)
                totals += summaries.find(whole, apart, keep)
        body.doubt_totals(cells, sorted(set(totals).difference(leave_out)))
        body.doubt_stragglers(table, apart, keep)
    titles = {k: heading.quote(row) for k, row in file.top.items() if k < (head or first)}
    shown = numerals.per_cent(row for k, row in file.top.items() if k in table.index)
    if isinstance(file, Sheet):
        shown |= file.per_cent
    per_cent = [name for name in body.numbers(table) if columns[name].name in shown]
    return Reading(table, head, dict.fromkeys(leave_out, "") | titles | notes, per_cent)


def _open(path: str | os.PathLike[str], options: Options) -> TextFile | Sheet:
    kind, content = Path(path).suffix.lower(), limits.load(path)
    if kind in (".xls", ".ods", ".numbers"):
        raise ValueError(f"{kind} files are not read. Save the table as .xlsx or as CSV.")
    file = Sheet(content, options) if kind in WORKBOOKS else TextFile(content, options)
    if not file.top:
        where = " there" if options.rows else ""
        raise ValueError(f"The file holds no table: it is empty{where}.")
    return file
