"""Rows that sum up other rows. Their arithmetic gives them away, in any language."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lib.tables.body import numbers

Numbers = NDArray[np.float64]
TWO_DIGITS = 10  # a sum of smaller terms is often an accident
LONG_ODDS = 10_000  # against an ordinary row matching a mean, which is an ordinary number
MOST_COLUMNS, MOST_ROWS = 30, 5000  # searched for a total that has no label
NAMED: dict[str, Callable[[Numbers], float]] = {
    r"\bmedian|중앙값": np.median,
    r"\bm[ií]n(\b|im)|최[소솟]": np.min,
    r"\bm[aá]x(\b|im)|최[대댓]": np.max,
    r"^(count|n)$|개수": len,
    r"\b(sd|std|st\.? ?dev)|표준편차": np.std,
    r"\brange\b|범위": np.ptp,
    r"^se$|\bsem\b|표준오차": lambda values: values.std(ddof=1) / np.sqrt(len(values)),
    r"\bvar(iance)?\b|분산": lambda values: values.var(ddof=1),
}
LABEL = re.compile(
    "|".join([r"total|\bsum(me|a)?\b|[합총소]계|\bmean|average|\bavg|평균", *NAMED]), re.I
)


def find(table: pd.DataFrame, apart: Collection[int], keep: Collection[int]) -> list[int]:
    """The rows that sum up those above them, and then those that sum up those below."""
    labels = dict.fromkeys(apart, "") if len(apart) == 1 else {}
    for _, column in table.select_dtypes(exclude="number").items():
        if words := [cell for cell in column.unique() if LABEL.search(str(cell))]:
            categories = column[column == column.shift()]  # a total is not twice in a row
            labels |= column[column.isin(words) & ~column.isin(categories)][:200].to_dict()
    found = _closing_rows(table, labels, keep)
    rest = table.drop(found) if found else table
    return sorted(found + _closing_rows(rest[::-1], labels, keep))


def _closing_rows(table: pd.DataFrame, labels: dict[int, str], keep: Collection[int]) -> list[int]:
    """Try each row that has a label, is near the end, or equals the sum since the last total."""
    values, n = numbers(table).iloc[:, :MOST_COLUMNS].to_numpy(float), len(table)
    before = np.nancumsum(values, axis=0) - np.nan_to_num(values)
    labelled = np.flatnonzero(table.index.isin(list(labels)))
    found: list[int] = []
    start = 0
    for k in sorted({*range(min(n, MOST_ROWS)), *range(n)[-3:], *labelled}):
        label = labels.get(table.index[k])
        is_sum = (abs(values[k] - before[k] + before[start]) < 1e-9 * abs(values[k])).any()
        if table.index[k] in keep or not (is_sum or k >= n - 3 or label is not None):
            continue
        if is_sum and found:  # one subtotal leads us to expect another
            label = label or ""
        groups = [values[start:k], values[1:k]]  # the first row may be a summary too
        if found:
            above = np.delete(values[:k], found, axis=0)
            groups[1:] = [above, above[1:]]
        if not any(_sums_up(values[k], group, label) for group in groups):
            continue
        if label or not _carries_on_a_counter(table.iloc[max(k - 5, 0) : k + 1]):
            found.append(k)
            start = min(k + 1, n - 1)
    return table.index[found].tolist()


def _carries_on_a_counter(rows: pd.DataFrame) -> bool:
    """Whether a column goes in equal steps, as years do, or "day 1", "day 2", "day 3"."""
    for _, column in rows.items():
        ends = column.astype("str").str.extract(r"(\d+\.?\d*)$")[0].astype(float)
        steps = np.diff(ends)
        if len(steps) > 2 and steps[0] != 0 and np.allclose(steps, steps[0], atol=0):
            return True
    return False


def _sums_up(row: Numbers, group: Numbers, label: str | None) -> bool:
    """Whether a row has a sum of two-digit terms, or statistics of a group in most columns.

    A statistic must also beat long odds, unless the row has a label or more decimals than the data.
    """
    named = [statistic for word, statistic in NAMED.items() if re.search(word, label or "", re.I)]
    expected, odds = label is not None, 1.0
    matches, sizes = [], []  # `sizes` has the typical term of each sum that matches
    for value, column in zip(row, group.T, strict=True):
        terms = column[~np.isnan(column)]
        if np.isnan(value) or len(terms) < 2 or (value == terms).all():
            continue
        finest = min(map(_last_digit, terms[:20].tolist()))
        digit, total, sd = min(finest, _last_digit(value)), terms.sum(), terms.std(ddof=1)
        slack = 0.501 * digit + 1e-12 * abs(value)
        rounded_terms = min(len(terms) * slack, abs(value) / 200) if label or len(row) > 1 else 0
        if len(terms) > 2 and abs(total - value) <= slack + rounded_terms and _towers(value, terms):
            step = 0.5 if digit == 0.1 and not (terms % 0.5).any() else digit  # half stars
            sizes.append(min(np.median(abs(terms[terms != 0])) / step, TWO_DIGITS))
        if digit < finest:
            expected = expected or len(terms) > 2
        elif label:
            slack += 0.5 * (_last_digit(value) - digit)
        results = [total, total / len(terms), sd, *(f(terms) for f in named)]
        matches.append(any(abs(result - value) <= slack for result in results))
        if matches[-1]:
            odds = min(odds * max(terms.std() / digit, 1), LONG_ODDS)
    if 2 * sum(matches) > len(matches):
        return expected or odds >= LONG_ODDS or bool(np.prod(sizes) >= TWO_DIGITS)
    return TWO_DIGITS in sizes


def _towers(total: float, terms: Numbers) -> bool:
    """Whether a sum is larger than each of its terms, with less than a tenth cancelled."""
    return bool(abs(total) > max(abs(terms).max(), 0.9 * abs(terms).sum()))


@lru_cache(4096)
def _last_digit(value: float) -> float:
    """What a number's last place is worth: 0.01 for 2.74, and 1 for any whole number."""
    return 10.0 ** -min(len(np.format_float_positional(value, trim="-").partition(".")[2]), 300)
