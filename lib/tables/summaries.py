"""Rows that sum up other rows. Their arithmetic gives them away, in any language.

A label such as "Total" proves nothing. It only excuses coarse rounding, and names the rarer
statistics to try, which an ordinary row would too often match by chance.
"""

import re
from collections.abc import Callable, Collection

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lib.tables.body import numbers
from lib.tables.doubts import about_rows

Column = NDArray[np.float64]
Statistic = Callable[[Column], float]
RARER: dict[str, Statistic] = {
    r"\bmedian|중앙값": np.median,
    r"\bm[ií]n(\b|im)|최[소솟]": np.min,
    r"\bm[aá]x(\b|im)|최[대댓]": np.max,
    r"^(count|n)$|개수": len,
    r"\b(sd|std|st\.? ?dev)|표준편차": np.std,
    r"\brange\b|범위": np.ptp,
    r"^se$|\bsem\b|표준오차": lambda values: values.std(ddof=1) / np.sqrt(len(values)),
    r"\bvar(iance)?\b|분산": lambda values: values.var(ddof=1),
}
TOTAL = r"total|\bsum|[합총소]계"
LABEL = re.compile("|".join([TOTAL, r"\bmean|average|\bavg|평균", *RARER]), re.I)


def refuse(table: pd.DataFrame, keep: Collection[int]) -> None:
    values = numbers(table).to_numpy(float)
    labels = _labels(table)
    if found := _find(values, labels) if values.size else []:
        closing = range(max(found[-1] + 1, len(values) - 8), len(values))
        for k in closing:
            if any(_sums_up(values[k], values[:end], labels.get(k, "")) for end in (found[0], k)):
                found.append(k)
        if rows := [row for row in table.index[found] if row not in keep]:
            raise about_rows(f"Row {rows[0]} looks like a total", rows[:1])


def _labels(table: pd.DataFrame) -> dict[int, str]:
    """The places of the rows that are labelled as summaries, or that lack the first column."""
    blank = np.flatnonzero(table.iloc[:, 0].isna())[:200].tolist()
    labels = {k: "" for k in blank if k == len(table) - 1 or table.iloc[k].count() > 1}
    for _, column in table.select_dtypes(exclude="number").items():
        words = [cell for cell in column.unique() if isinstance(cell, str)]
        if column.dtype != object:  # among numbers, any word is a label
            words = list(filter(LABEL.search, words))
        if words:
            labels |= {k: column.iloc[k] for k in np.flatnonzero(column.isin(words))[:200].tolist()}
    return dict(sorted(labels.items()))


def _find(values: Column, labels: dict[int, str]) -> list[int]:
    """The places of the summary rows: among the groups, at the bottom, or at the top."""
    n = len(values)
    kinds: dict[str, list[int]] = {}  # "North total" and "South total" are one kind
    for k, label in labels.items():
        word = LABEL.search(label)
        kinds.setdefault(word[0].lower() if word else label, []).append(k)
    for places in list(kinds.values())[:10]:
        edges = [-1, *places, n]
        blocks = [values[a + 1 : b] for a, b in zip(edges, edges[1:], strict=False)]
        for groups in (blocks[:-1], blocks[1:]):  # each one closes its rows, or heads them
            found = [
                _sums_up(values[k], rows, labels[k]) for k, rows in zip(places, groups, strict=True)
            ]
            if 2 * sum(found) > len(places):
                return places
    for k in range(max(n - 6, 1), n):
        if _sums_up(values[k], values[:k], labels.get(k)):
            return [k]
    for end in range(n, max(n - 3, 1), -1):
        if _sums_up(values[0], values[1:end], labels.get(0)):
            return [0]
    top = np.nan_to_num(values[:5000])  # the first subtotal is the running total, whatever its name
    running = np.cumsum(top, axis=0)[:-1]
    equal = np.isclose(top[1:], running, rtol=1e-9, atol=0) & (top[1:] != 0)
    for k in np.flatnonzero(equal.any(axis=1))[:20] + 1:
        if _sums_up(values[k], values[:k], None, sums_only=True):
            return [k]
    return []


def _sums_up(row: Column, others: Column, label: str | None, sums_only: bool = False) -> bool:
    """Whether most of a row's numbers are statistics of the other rows."""
    statistics: list[Statistic] = [np.sum] if sums_only else [np.sum, np.mean]
    statistics += [f for word, f in RARER.items() if re.search(word, label or "", re.I)]
    computed = label is not None or any(
        _decimals(value) > max(map(_decimals, column[:20]), default=0)
        for value, column in zip(row[:20], others.T, strict=False)
    )
    matches: list[bool] = []
    for value, column in zip(row, others.T, strict=True):
        column = column[~np.isnan(column)]
        if np.isnan(value) or len(column) < 2:
            continue
        if not (spread := np.ptp(column)):  # a constant column can only speak against
            if label is None and not np.isclose(value, [column[0], column.sum(), 0]).any():
                matches.append(False)
            continue
        steps = np.diff([*column[-50:], value])
        if np.all(steps == steps[0]):  # it counts the rows, or the years
            continue
        rounding = 10.0 ** -_decimals(value) / 2
        if not computed:  # it is written like the data, so it must match all but exactly
            rounding = min(rounding, spread / 2000)
        # Under such a label one sum is enough, since the row may hold weighted means as well.
        a_total = re.search(TOTAL, label or "", re.I) and abs(value) > np.abs(column).max()
        terms_rounded = min(len(column) * rounding, abs(value) / 200)
        if a_total and abs(column.sum() - value) <= terms_rounded * 1.001:
            return True
        slack = min(rounding, spread / 10) * 1.001 + 1e-12 * abs(value)
        results = [statistic(column) for statistic in statistics]
        if computed and not sums_only:
            results.append(column.std(ddof=1))
        close = any(abs(result - value) <= slack for result in results)
        by_chance = len(column) < 3 or (len(row) == 1 and value in column)
        matches.append(close and (label is not None or not by_chance))
        if matches.count(False) > 3 + matches.count(True):
            break
    return 2 * sum(matches) > len(matches)


def _decimals(value: float) -> int:
    return len(np.format_float_positional(value, trim="-").partition(".")[2])
