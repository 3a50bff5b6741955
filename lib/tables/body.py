"""What stands under the heading, and is not an observation: notes, units and stray cells."""

import re

import numpy as np
import pandas as pd

from lib.tables.heading import quote
from lib.tables.numerals import is_number
from lib.tables.selection import Selection

NOTE = re.compile(r"[#*`]|.*\w:( |$)")  # "# …", "* estimated", "Source: …"


def notes_below(cells: pd.DataFrame) -> dict[int, str]:
    """The closing rows with no number, from the first that is set apart or reads as a note."""
    closing = {}
    for row, *values in cells[:-200:-1].itertuples():
        values = [value for value in values if pd.notna(value)]
        if any(map(is_number, values)) and not str(values[0]).startswith("# "):
            break
        closing[row] = values
    else:
        return {}  # a table of words
    rows = sorted(closing)
    for k, row in enumerate(rows):
        first = str(closing[row][0])
        sentence = len(closing[row]) == 1 and len(first.split()) > 2
        if row - 1 not in cells.index or NOTE.match(first) or sentence:
            return {note: quote(closing[note]) for note in rows[k:]}
    return {}


def numbers(table: pd.DataFrame) -> pd.DataFrame:
    """The columns of numbers, with NaN for any stray word."""
    columns = {name: column for name, column in table.items() if column.dtype != "str"}
    columns = {name: _without_words(column) for name, column in columns.items()}
    return pd.DataFrame(columns, index=table.index, copy=False)


def _without_words(column: pd.Series) -> pd.Series:
    if column.dtype != object:
        return column
    return column.mask([isinstance(cell, str) for cell in column]).astype(float)


def refuse_other_headings(table: pd.DataFrame, selection: Selection) -> None:
    """Refuse a row of units, of years, or of another table's names."""
    values = numbers(table)
    spoiled = table[[name for name in values if table[name].dtype == object]]
    for row, cells in spoiled[spoiled.notna().any(axis=1) & values.isna().all(axis=1)].iterrows():
        unlabelled = table.loc[row].drop(values.columns).isna().all()
        set_apart = row - 1 not in table.index and row != table.index[0]
        if cells.nunique() > 1 or (unlabelled and (set_apart or row == table.index[0])):
            trouble = f"Row {row} ({quote(cells.dropna())}) has words where numbers should be."
            if set_apart:
                way = selection.ending_at(table.index[table.index < row][-1])
                raise ValueError(
                    f'{trouble} Another table may start there. Use rows="{way}" for the table '
                    f'above it, or rows="{row}-" for that one.'
                )
            raise selection.refusal(f"{trouble} It may hold units, or more names.", [row])

    top = values[:200]
    years = (top % 1 == 0) & (top >= 1800) & (top < 2100)
    for row in top.index[:2]:
        held = top.loc[row].notna()
        alone = years.loc[row] & ~((top.drop(row) > 1500) & (top.drop(row) < 2500)).any()
        telling = held.sum() > 1 or pd.isna(table.loc[row].iloc[0])
        if len(top) > 2 and telling and years.loc[row][held].all() and alone.any():
            raise selection.refusal(f"Row {row} looks like a row of years.", [row])


def refuse_stragglers(table: pd.DataFrame, selection: Selection) -> None:
    """Refuse closing rows with numbers that read as notes, or that stand apart and are narrower."""
    for row, label in table.iloc[-6:, 0].items():
        if NOTE.match(str(label)) and not NOTE.match(str(table.iloc[0, 0])):
            raise selection.refusal(f"Row {row} ({quote([label])}) looks like a note.", [row])
    gaps = np.flatnonzero(np.diff(table.index) > 1)
    if 0 < len(gaps) < len(table) / 3:
        above, below = table[: gaps[-1] + 1].notna(), table[gaps[-1] + 1 :].notna()
        if (above.all() & ~below.any()).any() or (~above.any() & below.all()).any():
            raise selection.refusal(
                f"Row {below.index[0]} stands apart, and fills other columns than the rows above.",
                below.index[:20],
            )


def stray_word(column: pd.Series, heading: int) -> str | None:
    """A sentence about the first word in a column of numbers, if there is one."""
    if column.dtype != object:
        return None
    words = column[[isinstance(cell, str) for cell in column]]
    if words.empty:  # integers too long for NumPy
        return None
    way = Selection([(heading, heading), (column.index[0], column.index[-1])])
    if heading + 1 == column.index[0]:
        way = Selection([(heading, column.index[-1])])
    more = f", and {len(words) - 1:,} more cells that are not numbers" if len(words) > 1 else ""
    return (
        f"Column {column.name!r} has {words.iloc[0][:40]!r} in row {words.index[0]}{more}. To use "
        "that column, put a number there, or empty the cell, or leave the row out with "
        f'rows="{way.without(words.index[:8])}".'
    )


def why_text(column: pd.Series) -> str | None:
    """Why a column of text that begins with digits, as "160 m²" does, was not read as numbers."""
    cells = column.dropna()[:200]
    if column.dtype != "str" or not cells.str.match(r"[-+−]?\d[\d.,]* ?[^\d\s.,]\S?\D*$").all():
        return None
    return (
        f"Column {column.name!r} has more than a number in each cell, as in {cells.iloc[0]!r}. "
        "Put the unit in the column's name, and only numbers under it."
    )
