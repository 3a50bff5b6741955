"""Find the table in a grid of cells: its heading and its rows. The index holds the row numbers."""

import re
import unicodedata

import numpy as np
import pandas as pd

from lib.numerals import is_number, is_word

TOTAL = re.compile(r"((grand |sub)?totals?|sum|mean|average|합계|총계|소계|평균):?", re.I)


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
    clean = table.select_dtypes("number").dropna(axis=1, how="all").astype(float)
    adds_up = len(table) > 4 and clean.shape[1] > 1 and clean.iloc[-1].all()
    adds_up = adds_up and np.allclose(clean[:-1].sum(), clean.iloc[-1], rtol=1e-9, atol=0)
    for row, *cells in table[-3:].itertuples():
        labels = [cell for cell in cells if isinstance(cell, str) and TOTAL.fullmatch(cell)]
        labels = [label for label in labels if (table[:-3] != label).all(axis=None)]
        if labels or (adds_up and row == table.index[-1]):
            raise ValueError(
                f"Row {row} looks like a total or a mean of the rows above, and would be fitted "
                "as one more observation. Delete it, or if it is data, move it up."
            )
    return table
