"""Find the table in a grid of cells: its heading and its rows. The index holds the row numbers."""

import re
import unicodedata

import numpy as np
import pandas as pd

from lib.numerals import is_number, is_word

TOTAL = re.compile(r"(\b((grand |sub)?totals?|sum|mean|average)\b|합계|총계|소계|평균):?", re.I)


def heading_row(grid: pd.DataFrame) -> int:
    """The row of names. Titles and notes above it are narrower, or set apart by an empty row."""
    top = {row: [c for c in cells if str(c).strip()] for row, *cells in grid[:200].itertuples()}
    top = {row: cells for row, cells in top.items() if cells}
    if not top:
        raise ValueError("The file holds no table: it is empty.")
    heading, names, widest, in_data = 0, 0, 0, False
    for row, cells in top.items():
        words = sum(map(is_word, cells))
        if any(map(is_number, cells)):  # data, unless it is a note such as "Year, 2024"
            in_data |= not words or names >= max(2, len(cells) - 1)
        elif words > widest or (
            words == widest and not in_data and (words > names or row - 1 not in top)
        ):
            heading, names = row, words
        widest = max(widest, len(cells))

    half = np.median([len(cells) for cells in top.values()]) / 2
    if names > half:
        return heading
    first, second, *_ = [row for row in top if len(top[row]) > half] * 2
    if any(
        is_word(a) and is_number(b) for a, b in zip(grid.loc[first], grid.loc[second], strict=True)
    ):
        return first  # some names are numbers, such as years
    if heading == first - 1 > 0:
        return heading  # it names only some of the columns
    raise ValueError(
        f"Row {first} holds numbers, and no row above it names the columns. Add a row of "
        "names, each with a letter in it."
    )


def below(grid: pd.DataFrame, heading: int) -> pd.DataFrame:
    """The cells under the heading, under distinct names, without unnamed empty columns."""
    body, columns = grid.loc[heading + 1 :], {}
    for place, cell in enumerate(grid.loc[heading]):
        name = unicodedata.normalize("NFC", " ".join(str(cell).split()))
        if name or any(str(cell).strip() for cell in body[place].unique()):
            name = name or f"column {place + 1}"
            columns[f"{name} (column {place + 1})" if name in columns else name] = body[place]
    return pd.DataFrame(columns)


def observations(table: pd.DataFrame, heading: int) -> pd.DataFrame:
    """The table without its empty rows. Refuse rows that would pass for data, and are not."""
    table = table.dropna(how="all")
    if table.empty:
        raise ValueError(f"There are no rows of data under the names in row {heading}.")
    numeric = table.select_dtypes(["number", "object"], exclude="str").dropna(axis=1, how="all")
    first = numeric.iloc[0].dropna().tolist()
    if first and all(isinstance(cell, str) for cell in first):
        raise ValueError(
            f"Row {table.index[0]} has {first[0]!r} where numbers should start. If that row or "
            f"row {heading} is a second heading, or holds units, delete it."
        )
    if row := _subtotal(table) or _closing_total(table):
        raise ValueError(
            f"Row {row} looks like a total or a mean of other rows, and would be fitted as one "
            "more observation. Delete it and any like it. If it is data, rename or move it."
        )
    return table


def _subtotal(table: pd.DataFrame) -> int | None:
    """The first row that is called a total or a mean, if the numbers of such rows bear that out."""
    marked = pd.Series(False, table.index)
    for _, column in table.select_dtypes(exclude="number").items():
        labels = [cell for cell in pd.unique(column.to_numpy()) if type(cell) is str]
        if TOTAL.search("\n".join(labels)):
            marked |= column.isin(set(filter(TOTAL.search, labels)))
    if not marked.any():
        return None
    numbers = _numbers(table)
    for block in (marked.cumsum(), marked[::-1].cumsum()[::-1]):  # it heads its rows, or ends them
        stated = numbers[marked].set_axis(block[marked])
        rows = numbers[~marked].groupby(block[~marked])
        slack = (rows.max() - rows.min()) / 100  # for rounding. A constant column proves nothing.
        gaps = np.minimum(abs(stated - rows.sum()), abs(stated - rows.mean()))
        misses = (gaps / slack[slack > 0]).stack().dropna()
        if (misses < 1).mean() > 0.5:
            return int(marked.idxmax())
    return None


def _closing_total(table: pd.DataFrame) -> int | None:
    """One of the last rows, if it alone is called a total, or if it sums all the others."""
    for row, *cells in table[-3:].itertuples():
        labels = [cell for cell in cells if isinstance(cell, str) and TOTAL.fullmatch(cell)]
        if any((table[:-3] != label).all(axis=None) for label in labels):
            return row
    numbers = _numbers(table)
    adds_up = len(table) > 4 and numbers.shape[1] > 1 and numbers.iloc[-1].all()
    adds_up = adds_up and np.allclose(numbers[:-1].sum(), numbers.iloc[-1], rtol=1e-9, atol=0)
    return table.index[-1] if adds_up else None


def _numbers(table: pd.DataFrame) -> pd.DataFrame:
    return table.select_dtypes("number").dropna(axis=1, how="all").astype(float)
