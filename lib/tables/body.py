"""What stands under the heading, and is not an observation: notes, units and stray cells."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from lib.tables.doubts import Doubt, about_row
from lib.tables.heading import quote
from lib.tables.numerals import is_number
from lib.text import listed

NOTE = re.compile(r"[#*`]|.*\w:( |$)")  # "# …", "* estimated", "Source: …"
WITH_UNIT = r"[-+−]?\d[\d.,]* ?[^\d.,:/ -]\S*"  # "160 m²", "12kg"


def after_empty_rows(rows: pd.Index, leave_out: Collection[int]) -> set[int]:
    return {row for row in rows[1:][np.diff(rows) > 1].tolist() if row - 1 not in leave_out}


def notes_below(cells: pd.DataFrame, apart: set[int], keep: Collection[int]) -> dict[int, str]:
    """The closing rows with no number, from the first that is set apart or reads as a note."""
    closing = {}
    for row, *values in cells[:-200:-1].itertuples():
        values = [value for value in values if pd.notna(value)]
        if row in keep or (any(map(is_number, values)) and not str(values[0]).startswith("# ")):
            break
        closing[row] = values
    else:
        return {}  # a table of words
    rows = sorted(closing)
    for k, row in enumerate(rows):
        first = str(closing[row][0])
        sentence = len(closing[row]) == 1 and len(first.split()) > 2
        if row in apart or NOTE.match(first) or sentence:
            return {note: quote(closing[note]) for note in rows[k:]}
    return {}


def numbers(table: pd.DataFrame) -> pd.DataFrame:
    """The columns of numbers, with NaN for any stray word."""
    return table.select_dtypes(["number", object], exclude="str").apply(_without_words)


def _without_words(column: pd.Series) -> pd.Series:
    return pd.to_numeric(column.mask(_words(column))) if column.dtype == object else column


def _words(column: pd.Series) -> list[bool]:
    return [isinstance(cell, str) for cell in column]


def doubt_other_headings(table: pd.DataFrame, apart: set[int], keep: Collection[int]) -> None:
    """Ask about a row of units, of years, or of another table's names."""
    values = numbers(table)
    spoiled = table[[name for name in values if table[name].dtype == object]]
    for row, cells in spoiled[spoiled.notna().any(axis=1) & values.isna().all(axis=1)].iterrows():
        unlabelled = table.loc[row].drop(values.columns).isna().all()
        opens = row in apart or row == table.index[0]
        if row not in keep and (cells.nunique() > 1 or (unlabelled and opens)):
            trouble = f"({quote(cells.dropna())}) has words where numbers should be"
            doubt = about_row(row, trouble)
            if row in apart:
                doubt.question = f"Row {row} {trouble}. Does another table start there?"
                below = table.loc[row:].index.tolist()
                doubt.answers["Read the table above it"] = {"leave_out": below}
                doubt.answers["Read the table that starts there"] = {"leave_out": [*range(1, row)]}
            raise doubt

    top = values[:200]
    years = (top % 1 == 0) & (top >= 1800) & (top < 2100)
    for row in top.index[:2].difference(list(keep)):
        held = top.loc[row].notna()
        alone = years.loc[row] & ~((top.drop(row) > 1500) & (top.drop(row) < 2500)).any()
        telling = held.sum() > 1 or pd.isna(table.loc[row].iloc[0])
        if len(top) > 2 and telling and years.loc[row][held].all() and alone.any():
            raise about_row(row, "looks like a row of years")


def doubt_totals(cells: pd.DataFrame, totals: list[int]) -> None:
    if totals:
        doubt = about_row(totals[0], "looks like a total")
        doubt.question += f" It reads {quote(cells.loc[totals[0]].dropna())}"
        if len(totals) > 1:
            doubt.answers[f"Leave out rows {listed(totals)}"] = {"leave_out": totals}
        raise doubt


def doubt_stragglers(table: pd.DataFrame, apart: set[int], keep: Collection[int]) -> None:
    """Ask about closing rows with numbers that read as notes, or stand apart in other columns."""
    for row, label in table.iloc[-6:, 0].items():
        if row not in keep and NOTE.match(str(label)) and not NOTE.match(str(table.iloc[0, 0])):
            raise about_row(row, f"({quote([label])}) looks like a note")
    gaps = table.index.intersection(list(apart))
    if 0 < len(gaps) < len(table) / 3 and (row := gaps.max()) not in keep:
        above, below = table.loc[: row - 1].notna(), table.loc[row:].notna()
        if (above.all() & ~below.any()).any() or (~above.any() & below.all()).any():
            doubt = about_row(row, "stands apart, and fills other columns than the rows above")
            doubt.answers = {"Leave it out, with all below": {"leave_out": below.index.tolist()}}
            doubt.answers["Keep it"] = {"keep": [int(row)]}
            raise doubt


def stray_word(column: pd.Series) -> Doubt | None:
    """The doubt about the words in a column of numbers, if there are any."""
    if column.dtype != object or (words := column[_words(column)]).empty:
        return None
    found = f"Column {column.name!r} has {words.iloc[0][:40]!r} in row {words.index[0]}"
    rows = "that row" if len(words) == 1 else f"all {len(words):,} rows that have no number there"
    answers = {f"Leave out {rows}": {"leave_out": words.index.tolist()}}
    return Doubt(f"{found}, among numbers: leave out {rows}?", answers)


def why_text(column: pd.Series) -> str | None:
    """Why a column of text that begins with digits, as "160 m²" does, was not read as numbers."""
    cells = column.dropna()[:200]
    if column.dtype != "str" or cells.empty or not cells.str.fullmatch(WITH_UNIT).all():
        return None
    return (
        f"Column {column.name!r} has more than a number in each cell, as in {cells.iloc[0]!r}. "
        "Put the unit in the column's name, and only numbers under it."
    )
