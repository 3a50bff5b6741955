"""The learner's file: keeping an upload, and showing what was read from it."""

import itertools
import re
from pathlib import Path

import numpy as np
import pandas as pd

from lib.panel.design import groups
from lib.tables import Reading, limits
from lib.tables.body import stray_word
from lib.text import folded, html_table, listed, plain


def keep(name: str, content: bytes) -> Path:
    """Save an upload beside the notebook. If another file has its name, number it."""
    limits.check(len(content), limits.MOST_BYTES, "bytes")
    wanted = Path(re.sub(r'[\x00-\x1f\\/:*?"<>|]', "_", name).lstrip(". ~")[-80:] or "upload.csv")
    path = wanted
    for copy in itertools.count(2):
        try:
            with path.open("xb") as file:
                file.write(content)
            break
        except FileExistsError:
            same_size = path.is_file() and path.stat().st_size == len(content)
            if same_size and path.read_bytes() == content:
                break
        path = wanted.with_stem(f"{wanted.stem} ({copy})")
    return path


def numeric_columns(table: pd.DataFrame) -> list[str]:
    """Columns of numbers, including those that a stray word has spoiled."""
    return [name for name in table if table[name].dtype != "str" and table[name].notna().any()]


def first_choice(table: pd.DataFrame) -> tuple[str, list[str]]:
    """The last column of numbers as y, and as x the first that does not number the rows."""
    names = numeric_columns(table)
    if len(names) == 1 and (grouping := [name for name in table if groups(table[name])]):
        return names[0], grouping[:1]
    if len(names) < 2:
        words = [
            f"{name!r} holds text, such as {column.dropna().iloc[0][:30]!r}"
            for name, column in table.items()
            if name not in names and column.notna().any()
        ]
        said = f"A fit needs two columns of numbers, and this table has {len(names)}."
        if words:
            said += f" {listed(words, 3, '; ')}."
        if re.search(r"as '\d+[-/.]\d+", said):
            said += " To fit dates, add a column that counts the days, or holds the year."
        raise ValueError(said)
    if len(names) > 2 and re.fullmatch(r"column 1|unnamed: 0|id|index|no\.?|#", names[0], re.I):
        names = names[1:]
    return names[-1], names[:1]


def describe(name: str, reading: Reading) -> str:
    """Where the names and the data stand, their first and last rows, and all that was left out."""
    table, rows = reading.table, reading.table.index
    names = f"Names in row {reading.heading}" if reading.heading else "No row of names"
    left_out = [f"row {row} ({text})" for row, text in reading.left_out.items()]
    gaps = np.flatnonzero(np.diff(rows) > 1)
    left_out += [
        f"row {rows[k] + 1}"
        if rows[k] + 2 == rows[k + 1]
        else f"rows {rows[k] + 1} to {rows[k + 1] - 1}"
        for k in gaps[:21]
    ]
    said = f"{names}, and {len(rows):,} rows of data, from row {rows[0]} to row {rows[-1]}."
    if left_out:
        said += f" Left out: {listed(left_out, 20)}."
    strays = filter(None, (stray_word(table[column], reading.heading) for column in table))
    ends = table.loc[rows[:2].union(rows[-2:])].iloc[:, :12]
    cells = [[row, *(_cell(v) for v in values)] for row, *values in ends.itertuples()]
    shown = html_table(map(plain, ["row", *ends]), [list(map(plain, row)) for row in cells])
    return (
        f"<p><b>{plain(name)}.</b> {plain(said)}</p>"
        + "".join(f"<p>{plain(fault)}</p>" for fault in itertools.islice(strays, 3))
        + folded("The first and last rows, as they were read", shown)
    )


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return value[:40]
    return "" if pd.isna(value) else f"{value:.15g}"
