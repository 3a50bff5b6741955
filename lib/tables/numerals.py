"""Turn cells into numbers, however they are written, without guessing."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
import pandas as pd

from lib.tables.doubts import Doubt

Cell = str | float
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "-", "–", "—", ".", "..", ":", "?"}
_NUMBER = r"[+-]?((\d+|[1-9]\d{{0,2}}([{0} ']\d{{3}})+)([{1}]\d*)?|[{1}]\d+)([eE][+-]?\d+)?"
NUMBER = {".": re.compile(_NUMBER.format(",", ".")), ",": re.compile(_NUMBER.format(".", ","))}
DOUBTFUL = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 is a little over one, or a thousand
SIGNS = str.maketrans("−\u00a0\u202f’０１２３４５６７８９．，－", "-  '0123456789.,-")
UNIT = re.compile(r"\s*([%$€£¥₩₹])\s*")


def bare(cell: str) -> tuple[str, str]:
    """A cell in plain signs, and its % or currency sign apart. Accountants write −5 as (5)."""
    text, unit = cell.translate(SIGNS).strip(), ""
    if found := UNIT.search(text):
        text, unit = text.replace(found[0], "", 1).strip(), found[1]
    if unit and text == "-":  # their zero
        text = "0"
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    return text, unit


def marks(text: str) -> list[str]:
    """The decimal marks with which this bare text is a number."""
    return [mark for mark, pattern in NUMBER.items() if pattern.fullmatch(text)]


@lru_cache(4096)
def is_number(cell: Cell) -> bool:
    return bool(marks(bare(cell)[0])) if isinstance(cell, str) else not pd.isna(cell)


def is_word(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip().lower() not in MISSING and not is_number(cell)


def _clear_marks(texts: Iterable[str]) -> Iterator[str]:
    """The decimal mark of each text that can be read in only one way."""
    for text in texts:
        if len(fitting := marks(text)) == 1:
            yield fitting[0]


def usual_mark(rows: Iterable[list[Cell]]) -> str | None:
    """The decimal mark that these rows use, if they show one and only one."""
    texts = {bare(cell)[0] for row in rows for cell in row if isinstance(cell, str)}
    found = set(_clear_marks(texts))
    return found.pop() if len(found) == 1 else None


def per_cent(rows: Iterable[list[Cell]]) -> set[int]:
    """The places of the columns in which every number is written with a % sign."""
    numbers = [(j, str(cell)) for row in rows for j, cell in enumerate(row) if is_number(cell)]
    return {j for j, _ in numbers} - {j for j, cell in numbers if "%" not in cell}


def read_columns(
    columns: dict[str, pd.Series], separator: str, given: str | None, usual: str | None
) -> pd.DataFrame:
    read = {k: _read(cells.rename(k), separator, given, usual) for k, cells in columns.items()}
    return pd.DataFrame(read, index=next(iter(columns.values())).index, copy=False)


def _read(cells: pd.Series, separator: str, given: str | None, usual: str | None) -> object:
    """Numbers, or text. In a column that is at least half numbers, words stay as they are."""
    if cells.dtype.kind in "iuf" and not np.isinf(cells).any():
        return cells.to_numpy()
    codes, found = pd.factorize(cells, use_na_sentinel=False)
    distinct = found.tolist()
    sample = distinct[:: len(distinct) // 500 + 1]
    if any(map(is_number, sample)) or not any(map(is_word, sample)):
        texts = {cell: bare(cell) for cell in distinct if isinstance(cell, str)}
        numerals = {cell: parts for cell, parts in texts.items() if marks(parts[0])}
        units = {unit for _, unit in numerals.values()}
        if len(units - {""}) > 1 or units == {"%", ""}:  # is 42, beside 42%, a share too?
            numerals = {cell: parts for cell, parts in numerals.items() if not parts[1]}
        mark = given or _column_mark(cells, numerals, separator, usual)
        values = np.array([_value(cell, numerals.get(cell), mark) for cell in distinct], object)
        words = np.array([isinstance(value, str) for value in values])[codes]
        if not words.any():
            return pd.to_numeric(values)[codes]
        if 2 * words.sum() <= pd.notna(values)[codes].sum():
            return pd.Series(values[codes], cells.index, dtype=object)
    labels = pd.Series(distinct).astype("str").str.strip()
    missing = labels.str.lower().isin(MISSING)
    if labels[~missing].dropna().str.fullmatch("[A-Z]{2,}").all():  # NA, among EU and APAC
        missing &= labels != "NA"
    return labels.mask(missing).array[codes]


def _value(cell: Cell, parts: tuple[str, str] | None, mark: str) -> Cell:
    """The cell's number, or NaN if it is missing, or else its text."""
    if not isinstance(cell, str):
        return str(cell) if isinstance(cell, bool) or abs(cell) == np.inf else cell
    if parts is None or not NUMBER[mark].fullmatch(parts[0]):
        return np.nan if cell.strip().lower() in MISSING else cell.strip()
    digits = re.sub(r"[, ']" if mark == "." else r"[. ']", "", parts[0]).replace(",", ".")
    whole = len(digits) < 19 or len(digits) == 19 and digits < "9"  # it fits in 64 bits
    value = int(digits) if whole and digits.lstrip("+-").isdigit() else float(digits)
    if abs(value) == np.inf:
        return cell
    return float(f"{value / 100:.15g}") if parts[1] == "%" else value


def _column_mark(
    cells: pd.Series, numerals: dict[str, tuple[str, str]], separator: str, usual: str | None
) -> str:
    """A column's decimal mark. Where it would be a guess, and it matters, raise a Doubt."""
    texts = [text for text, _ in numerals.values()]
    own = list(_clear_marks(texts))
    doubtful = {cell: text for cell, (text, _) in numerals.items() if DOUBTFUL.fullmatch(text)}
    mark = max(".,", key=own.count) if own else usual
    priced_in_points = any(unit in ("$", "£", "¥", "₩", "₹") for _, unit in numerals.values())
    if mark is None:
        beside_whole_numbers = any(bare(str(cell))[0].isdigit() for cell in cells.unique())
        points = separator == "," or (separator != ";" and not beside_whole_numbers)
        if priced_in_points and all("," in text for text in doubtful.values()):
            return "."
        if not doubtful or (points and all("." in text for text in doubtful.values())):
            return "."
    else:  # 1,805 among 1.62 and 1.7 may be a slip. Believe it beside a clear 4,500.5.
        other = "," if mark == "." else "."
        grouped = any(other in text and marks(text) == [mark] for text in texts)
        doubtful = {cell: text for cell, text in doubtful.items() if other in text}
        settled_by_the_file = not own and (mark == "." or separator == ";")
        if not doubtful or grouped or settled_by_the_file or (priced_in_points and mark == "."):
            return mark
    row = cells.isin(doubtful).idxmax()
    text = doubtful[cells[row]]
    answers = {f"It is {_value(text, (text, ''), mark):g}": {"decimal": mark} for mark in ".,"}
    where = f"In row {row} of column {cells.name!r}"
    raise Doubt(f"{where}, {text} could have decimals or be in the thousands. Which?", answers)
