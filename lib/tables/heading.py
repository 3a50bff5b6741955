"""Find the row of names among a file's top rows, and name the columns."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from itertools import islice

import numpy as np
import pandas as pd

from lib.tables.doubts import Doubt
from lib.tables.numerals import Cell, is_number, is_word
from lib.tables.options import Options

Row = list[Cell]
YEAR = re.compile(r"(1[89]|20)\d\d(\.0)?")
LONGEST_NAME = 200


def top_rows(rows: Iterable[Row], options: Options) -> dict[int, Row]:
    """The first 200 rows with anything in them, by number, without their empty ends."""
    wanted = ((k, row) for k, row in enumerate(rows, 1) if options.reads(k))
    top = dict(islice(((k, row) for k, row in wanted if filled(row)), 200))
    return {k: row[: max(filled(row)) + 1] for k, row in top.items()}


def filled(row: Row) -> list[int]:
    return [place for place, cell in enumerate(row) if str(cell).strip()]


def quote(row: Iterable[Cell]) -> str:
    text = " | ".join(str(cell).strip() for cell in row if str(cell).strip())
    return text if len(text) <= 80 else text[:79] + "…"


def find(top: dict[int, Row], leave_out: Collection[int], keep: Collection[int]) -> tuple[int, int]:
    """The row of names, or 0, and the row after it. Once data have begun, no row is the heading."""
    numeric = [k for k, row in top.items() if any(map(is_number, row))]
    fewest = 2 if any(len(filled(top[k])) > 1 for k in numeric or top) else 1  # a title has one
    rows = [k for k, row in top.items() if len(filled(row)) >= fewest and not _is_comment(row)]
    heading, *later = rows or list(top)

    def data_after(k: int) -> Row:
        return next((top[j] for j in rows if j > k and j in numeric), [])

    data_rows = 0
    for k in later:
        if _is_names(top[k], data_after(k)):
            set_apart = k - 1 not in rows and k - 1 not in leave_out
            if _is_preamble(top[heading], top[k], data_after(k), set_apart, data_rows):
                heading, data_rows = k, 0
        elif k in numeric and (data_rows := data_rows + 1) == 2:
            break

    row, above, data = top[heading], top.get(heading - 1, []), data_after(heading)
    pairs = zip(row, data, strict=False)
    words_over_numbers = any(is_word(name) and is_number(cell) for name, cell in pairs)
    mostly_words = sum(map(is_word, row)) > sum(map(is_number, row))
    if _is_names(row, data) or (words_over_numbers and mostly_words):
        return heading, heading + 1
    if len(above) == len(row) and len(filled(above)) == 1:  # one named column, beside an index
        return heading - 1, heading
    could_be_names = above and (len(above) == len(row) or not _is_comment(above))
    all_numbers = all(is_number(row[j]) for j in {*filled(row), *filled(data[: len(row)])})
    if 0 in keep or (all_numbers and not could_be_names and not _is_years(row)):
        return 0, heading
    if heading in keep:
        return heading, heading + 1
    answers: dict[str, dict] = {"Names": {"keep": [heading]}, "Data": {"keep": [0]}}
    if len(above) == 1:
        answers["Data, in a single column"] = {"separator": "|"}
    raise Doubt(f"Row {heading} ({quote(row)}) could be names or data. Which is it?", answers)


def _is_comment(row: Row) -> bool:
    return str(row[0]).startswith(("# ", "##"))


def _is_years(row: Row) -> bool:
    numbers = [str(cell).strip() for cell in row if is_number(cell)]
    return bool(numbers) and all(map(YEAR.fullmatch, numbers))


def _is_names(row: Row, data: Row) -> bool:
    """Whether a row is words, or words and years, over data that are not all years too."""
    if any(map(is_number, row)):
        return _is_years(row) and not _is_years(data)
    return any(map(is_word, row))


def _is_preamble(first: Row, names: Row, data: Row, set_apart: bool, data_rows: int) -> bool:
    """Whether what we took for the heading is a title or a note, such as "Year, 2024"."""
    too_narrow = len(names) > len(first) and any(map(is_number, data[len(first) :]))
    is_note = any(map(is_number, first)) and any(map(is_word, first))
    if data_rows:
        return too_narrow and (is_note or set_apart)
    pairs = zip(names, data, strict=False)
    names_every_number = all(is_word(name) and is_number(cell) for name, cell in pairs)
    all_words = all(is_word(names[j]) for j in filled(names))
    return too_narrow or (set_apart and all_words) or (is_note and names_every_number)


def name_columns(cells: pd.DataFrame, names: Row) -> dict[str, pd.Series]:
    """The columns under distinct names, less unnamed ones that are empty or count the rows."""
    columns: dict[str, pd.Series] = {}
    named = len(filled(names))
    for place, column in cells.items():
        name = " ".join(str(names[place]).split()) if place < len(names) else ""
        name = unicodedata.normalize("NFC", name[:LONGEST_NAME])
        if name or not (column.isna().all() or (place == 0 and named > 1 and counts(column))):
            name = name or f"column {place + 1}"
            columns[f"{name} (column {place + 1})" if name in columns else name] = column
    return columns


def counts(column: pd.Series) -> bool:
    """Whether a column runs 0, 1, 2, … or 1, 2, 3, …"""
    values = pd.to_numeric(column, errors="coerce").to_numpy(float)
    return values[0] in (0, 1) and bool(np.all(np.diff(values) == 1))
