"""Turn a table's cells into numbers, however they are written, without guessing."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "-", "–", "—", ".", "?", "```"}
_PATTERN = r"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{0} ']\d{{3}})+)(?:[{1}]\d*)?|[{1}]\d+)(?:e[+-]?\d+)?"
STYLES = {mark: re.compile(_PATTERN.format(other, mark), re.I) for mark, other in (".,", ",.")}
EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 is a little over one, or a thousand
SIGNS = str.maketrans("−\u00a0\u202f’０１２３４５６７８９．，－", "-  '0123456789.,-")
ACCOUNTANTS = re.compile(r"\((\d[^()]*)\)|(\d[^-]*)-")  # (5) and 5- are both −5


def is_number(cell: Any) -> bool:
    return not isinstance(cell, str) or any(s.fullmatch(_clean(cell)) for s in STYLES.values())


def is_word(cell: Any) -> bool:
    return not is_number(cell) and cell.strip().lower() not in MISSING


def _clean(cell: str) -> str:
    text = cell.strip().translate(SIGNS)
    negative = ACCOUNTANTS.fullmatch(text)
    return f"-{negative[1] or negative[2]}" if negative else text


def _marks(cells: Iterable[Any]) -> Iterable[str]:
    """The decimal mark of each cell that can be read in only one way."""
    for cell in cells:
        if isinstance(cell, str) and ("," in cell or "." in cell):
            fits = [mark for mark, style in STYLES.items() if style.fullmatch(_clean(cell))]
            if len(fits) == 1:
                yield fits[0]


def convert(cells: pd.DataFrame, separator: str, decimal: str | None) -> pd.DataFrame:
    """Each column as numbers or as text. In a mostly numeric one, stray words stay as they are."""
    sample = cells.iloc[:: len(cells) // 200 + 1].to_numpy().ravel()
    marks = set(_marks(sample))
    usual = marks.pop() if len(marks) == 1 else None  # for a column that gives no sign of its own
    columns = {name: _column(cells[name], separator, decimal, usual) for name in cells}
    return pd.DataFrame(columns, index=cells.index)


def _column(cells: pd.Series, separator: str, decimal: str | None, usual: str | None) -> Any:
    if (numbers := _plain(cells, decimal or usual)) is not None:
        return numbers
    codes, distinct = pd.factorize(cells.to_numpy())
    sample = distinct[:: len(distinct) // 500 + 1]
    if any(map(is_number, sample)) or not any(map(is_word, sample)):
        mark = decimal or _mark(cells, distinct, separator, usual)
        read = np.array([_read(cell, mark) for cell in distinct], dtype=object)
        words = np.array([isinstance(value, str) for value in read], dtype=bool)[codes]
        if not words.any():
            return pd.to_numeric(read)[codes]
        if words.sum() <= (pd.notna(read)[codes] & ~words).sum():
            return pd.Series(read[codes], cells.index, dtype=object)
    labels = pd.Series(distinct).astype("str").str.strip()
    return labels.mask(labels.str.lower().isin(MISSING)).array[codes]


def _plain(cells: pd.Series, mark: str | None) -> Any:
    """Bare numbers, with a few gaps and words, which NumPy reads far quicker than `_read`."""
    values = cells.to_numpy()
    try:
        text = "\n".join(values)
        if sum(map(is_word, values[:20])) > 10:  # a column of text
            return None
        bare = f"-+0-9eE {mark or ''}"
        odd = set(re.findall(f"^[{bare}]*+[^\n].*", text, re.M))  # cells that hold anything else
        if len(odd) > 1000 or any(map(is_number, odd)):
            return None
        gaps = cells.isin(odd | {"", "-", "."}).to_numpy()
        if mark == "," and "," in text:
            values = np.array([value.replace(",", ".") for value in values], dtype=object)
        kind = float if gaps.any() or re.search("[.,eE]", text) else np.int64
        numbers = np.where(gaps, "nan", values).astype(kind)
    except (TypeError, ValueError, OverflowError):
        return None
    words = cells.isin(set(filter(is_word, odd)))
    if np.isinf(numbers).any() or words.sum() > (~gaps).sum():
        return None
    return cells.where(words, numbers) if words.any() else numbers


def _read(cell: Any, mark: str) -> Any:
    if not isinstance(cell, str):
        return cell
    if not STYLES[mark].fullmatch(text := _clean(cell)):
        return np.nan if text.lower() in MISSING else cell.strip()
    text = text.replace("," if mark == "." else ".", "").replace(" ", "").replace("'", "")
    whole = len(text) < 20 and text.lstrip("+-").isdigit()
    value = int(text) if whole else float(text.replace(",", "."))
    return value if abs(value) < np.inf else cell


def _mark(cells: pd.Series, distinct: Any, separator: str, usual: str | None) -> str:
    """A column's decimal mark. Where it would be a guess, and it matters, raise ValueError."""
    texts = [_clean(cell) for cell in distinct if isinstance(cell, str)]
    own = list(_marks(texts))
    mark = max(".,", key=own.count) if own else usual
    doubtful = [text for text in texts if EITHER.fullmatch(text)]
    if mark is None and all("." in text for text in doubtful):
        whole = any(text.isdigit() for text in texts)
        if not doubtful or separator == "," or (separator != ";" and not whole):
            return "."
    if mark:
        # 1,805 among 1.62 and 1.7 may be a slip. Believe it only beside a clear 4,500.5.
        other = "," if mark == "." else "."
        doubtful = [text for text in doubtful if other in text]
        grouped = any(
            other in t and STYLES[mark].fullmatch(t) and not EITHER.fullmatch(t) for t in texts
        )
        if not doubtful or grouped or (not own and (mark == "." or separator == ";")):
            return mark
    row = next(
        row for row, cell in cells.items() if isinstance(cell, str) and _clean(cell) == doubtful[0]
    )
    raise ValueError(
        f"In row {row} of column {cells.name!r}, {doubtful[0]} could have decimals or be in the "
        'thousands. Say which mark is the decimal one: decimal="." or decimal=",".'
    )


def stray(column: pd.Series) -> str | None:
    """A sentence about the first word in a column of numbers, if there is one."""
    if column.dtype != object:
        return None
    words = column[[isinstance(cell, str) for cell in column]]
    if words.empty:  # integers too long for NumPy
        return None
    more = f", and {len(words) - 1:,} more cells that are not numbers" * (len(words) > 1)
    return (
        f"Column {column.name!r} has {words.iloc[0][:40]!r} in row {words.index[0]}{more}. "
        "To use that column, put a number there or empty the cell."
    )
