"""The course's data.

Palmer penguins (CC0): collected by Kristen Gorman and Palmer Station LTER, and published by
Allison Horst, Alison Hill and Kristen Gorman. Anscombe's quartet: F. J. Anscombe, 1973.
"""

import csv
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.arrays import Array

PENGUINS = Path(__file__).parent / "data" / "penguins.csv"


def penguins(*columns: str) -> list[NDArray[Any]]:
    """One array for each named column, over the penguins that have a value in all of them."""
    header, *rows = csv.reader(PENGUINS.read_text(encoding="utf-8").splitlines())
    if unknown := [name for name in columns if name not in header]:
        raise ValueError(f"The penguins have no {unknown[0]!r}. They have {', '.join(header)}.")
    table = np.array(rows)[:, [header.index(name) for name in columns]]
    table = table[(table != "NA").all(axis=1)]
    return [
        values if name in ("species", "island", "sex") else values.astype(float)
        for name, values in zip(columns, table.T, strict=True)
    ]


def anscombe() -> list[tuple[Array, Array]]:
    """Four sets of (x, y) with the same line and the same R²."""
    x = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
    x4 = [8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8]
    sets = [
        (x, [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]),
        (x, [9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74]),
        (x, [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73]),
        (x4, [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89]),
    ]
    return [(np.array(x, dtype=float), np.array(y)) for x, y in sets]
