"""Read a learner's table from CSV, TSV or xlsx. pandas loads on first use."""

from __future__ import annotations

import csv
import io
import itertools
import os
import re
import warnings
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

# These keep a kernel well inside Binder's 2 GB.
MOST_BYTES, MOST_UNPACKED, MOST_CELLS, MOST_COLUMNS = 20_000_000, 100_000_000, 5_000_000, 1000


def read_table(
    path: str | os.PathLike[str],
    encoding: str = "utf-8",
    decimal: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """The table in a file. A file that is ambiguous or too large raises ValueError.

    `decimal` ("." or ",") and `sheet` are needed only when that error asks for them. A stray word
    in a column of numbers stays where it is, with a warning, and `fit` refuses that column.
    """
    from lib.numerals import stray

    table = parse(load(path), os.fspath(path), encoding, decimal, sheet)
    for fault in filter(None, (stray(table[name]) for name in table)):
        warnings.warn(fault, stacklevel=2)
    return table.reset_index(drop=True)


def load(path: str | os.PathLike[str]) -> bytes:
    with open(os.path.expanduser(path), "rb") as file:
        return file.read(MOST_BYTES + 1)


def parse(
    content: bytes,
    name: str,
    encoding: str = "utf-8",
    decimal: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """The table in a file's content, indexed by the row numbers that a spreadsheet would show."""
    from lib import layout, numerals

    _limit(len(content), MOST_BYTES, "bytes")
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    kind = Path(name).suffix.lower()
    if kind in (".xls", ".ods", ".numbers"):
        raise ValueError(f"{kind} files are not read. Save the table as .xlsx or as CSV.")
    if kind in (".xlsx", ".xlsm"):
        grid, separator, widths = _workbook(content, sheet), "\t", None
    else:
        grid, separator, widths = _text(_decode(content, encoding))
    grid.index += 1
    heading = layout.heading_row(grid)
    if widths:
        _refuse_long_rows(grid.loc[heading:].iloc[:, widths[heading - 1] :], separator)
    return layout.observations(
        numerals.convert(layout.below(grid, heading), separator, decimal), heading
    )


def _limit(size: int, most: int, what: str) -> None:
    if size > most:
        raise ValueError(
            f"The file is over the limit of {most:,} {what}. Keep fewer rows or columns."
        )


def _decode(content: bytes, encoding: str) -> str:
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise ValueError(f"There is no text encoding called {encoding!r}.") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise ValueError(
            f"The file is not {encoding} text. Save it as CSV UTF-8, or name its encoding: "
            'encoding="cp949" for Korean Excel, "cp1252" for Western Excel, "utf-16" for Unicode '
            "Text."
        )
    return text


def _text(text: str) -> tuple[pd.DataFrame, str, list[int]]:
    """The cells, the separator that lays bare the most numbers, and the first rows' widths."""
    import pandas as pd

    from lib.numerals import is_number

    def first_rows(separator: str) -> list[list[str]]:
        lines = io.StringIO(text[:100_000], newline="")
        return list(
            itertools.islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 200)
        )

    def score(separator: str) -> tuple[int, int]:
        rows = first_rows(separator)
        return sum(is_number(cell) for row in rows for cell in row), sum(
            len(row) > 1 for row in rows
        )

    separator = max("\t;,|", key=score)
    widths = [len(row) for row in first_rows(separator)]
    width = max([1, *widths])
    _limit(width, MOST_COLUMNS, "columns")
    _limit(width * (max(text.count("\n"), text.count("\r")) - 1), MOST_CELLS, "cells")
    options = {
        "dtype": object,
        "na_filter": False,
        "skip_blank_lines": False,
        "skipinitialspace": True,
    }
    try:
        grid = pd.read_csv(io.BytesIO(text.encode()), sep=separator, names=range(width), **options)
    except pd.errors.ParserError as error:
        if long := re.search(r"in line (\d+), saw", str(error)):
            raise _too_long(int(long[1]), separator) from None
        raise ValueError('A quotation mark (") opens a cell and is never closed.') from None
    return grid, separator, widths


def _refuse_long_rows(beyond: pd.DataFrame, separator: str) -> None:
    filled = beyond.map(str.strip).ne("").any(axis=1)
    if filled.any():
        raise _too_long(filled.idxmax(), separator)


def _too_long(row: int, separator: str) -> ValueError:
    return ValueError(
        f"Row {row} has more cells than the heading has names. Add the missing name or, if a "
        f"value holds a {separator!r}, put it in quotes."
    )


def _workbook(content: bytes, sheet: str | None) -> pd.DataFrame:
    """The cells of the named sheet, or of the only one that has numbers in two rows or more."""
    import pandas as pd
    from python_calamine import CalamineError

    from lib.numerals import is_number

    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        _limit(sum(part.file_size for part in parts), MOST_UNPACKED, "bytes, once unpacked")
        options = {"header": None, "dtype": object, "na_filter": False, "engine": "calamine"}
        sheets = pd.read_excel(io.BytesIO(content), sheet_name=None, **options)
    except (zipfile.BadZipFile, CalamineError):
        raise ValueError(
            "The file is not an xlsx workbook, or is damaged, or has a password."
        ) from None

    def cells(grid: pd.DataFrame) -> pd.DataFrame:
        _limit(grid.shape[1], MOST_COLUMNS, "columns")
        _limit(grid.size, MOST_CELLS, "cells")
        keep = np.frompyfunc(lambda cell: cell if type(cell) in (int, float) else str(cell), 1, 1)
        return pd.DataFrame(keep(grid.to_numpy()), dtype=object)

    if sheet is None:
        numeric = {n: cells(g[:200]).map(is_number).any(axis=1).sum() for n, g in sheets.items()}
        tables = [name for name, rows in numeric.items() if rows > 1] or list(sheets)[:1]
        if len(tables) == 1:
            return cells(sheets[tables[0]])
        raise ValueError(
            f"Several sheets hold numbers: {tables}. Name one, as in sheet={tables[0]!r}."
        )
    if sheet not in sheets:
        raise ValueError(f"There is no sheet called {sheet!r}. The sheets are {list(sheets)}.")
    return cells(sheets[sheet])
