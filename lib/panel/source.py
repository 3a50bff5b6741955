"""The learner's file: keeping an upload, what was read from it, and what its columns can be."""

import functools
import itertools
import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from lib import datasets
from lib.panel.choices import Choices, Role
from lib.panel.design import levels
from lib.tables import Doubt, Options, Reading, limits, read, why_text
from lib.text import folded, html_table, listed, plain, shorten

MOST_GROUPS = 20
AS_NUMBERS: dict[str, Role] = {"a number": (False, None), "its logarithm": (True, None)}


def existing(typed: str) -> str:
    """A typed path, or none for the penguins. A slip in it must not cost the present choices."""
    path = typed.strip().strip("'\"")
    if path and not Path(path).expanduser().is_file():
        raise ValueError(f"There is no file {path}.")
    return path


def keep(upload: dict[str, Any]) -> str:
    """Save an upload beside the notebook. If another file has its name, number it."""
    content, name = bytes(upload["content"]), re.sub(r'[\x00-\x1f\\/:*?"<>|]', "_", upload["name"])
    limits.check(len(content), limits.MOST_BYTES, "bytes")
    path = wanted = Path(name.lstrip(". ~")[-80:] or "upload.csv")
    for copy in itertools.count(2):
        with suppress(FileExistsError), path.open("xb") as file:
            file.write(content)
        if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
            break
        path = wanted.with_stem(f"{wanted.stem} ({copy})")
    return str(path)


def with_typed(choices: Choices, option: str, text: str) -> Choices:
    """A slip in an option must not cost them either, so the file is tried with it first."""
    changed = choices.with_typed(option, text)
    with suppress(Doubt):
        reading(changed)
    return changed


def reading(choices: Choices) -> Reading:
    path = Path(choices.path or datasets.PENGUINS)
    return _read(path.absolute(), path.stat().st_mtime_ns, json.dumps(choices.options))


@functools.lru_cache(1)
def _read(path: Path, _when_changed: int, options: str) -> Reading:
    return read(path, Options(**json.loads(options)))


def _can_group(column: pd.Series) -> bool:
    return 1 < column.nunique() <= min(MOST_GROUPS, column.count() / 2)


def why_not_offered(column: pd.Series) -> str | None:
    if column.isna().all():
        return f"Column {column.name!r} is empty."
    if column.dtype != "str" or (_can_group(column) and not why_text(column)):
        return None
    first, count = column.dropna().iloc[0][:30], column.nunique()
    if count == 1:
        return f"Column {column.name!r} is {first!r} throughout."
    if re.match(r"\d+[-/.]\d+[-/.]\d", first):
        return f"Column {column.name!r} holds dates. To fit them, add one that counts the days."
    many = f"Column {column.name!r} has {count:,} different texts, too many to be groups."
    return why_text(column) or many


def offered(table: pd.DataFrame) -> tuple[list[str], list[str]]:
    """The columns that can be y, and those that can be x."""
    usable = [name for name in table if not why_not_offered(table[name])]
    return [name for name in usable if table[name].dtype != "str"], usable


def roles(column: pd.Series, may_group: bool) -> dict[str, Role]:
    found = {} if column.dtype == "str" else dict(AS_NUMBERS)
    if may_group and column.dtype != object and _can_group(column):
        found |= {f"groups, against {shorten(g, 60)}": (False, g) for g in levels(column)}
    return found


def with_columns(choices: Choices, table: pd.DataFrame) -> Choices:
    """If none are chosen, y is the last column of numbers, and x the first that is no row label."""
    ys, xs = offered(table)
    if choices.y:
        if choices.y not in ys or not {*choices.x, *choices.log, *choices.groups} <= set(xs):
            raise ValueError(f"Those columns cannot be fitted. The columns are {listed(xs, 30)}.")
        return choices
    if not choices.path:
        return replace(choices, y="body_mass_g", x=choices.x or ["flipper_length_mm"])
    if not ys or len(xs) < 2:
        raise ValueError("A fit needs a column of numbers, and another of numbers or of groups.")
    if len(ys) > 2 and re.fullmatch(r"column 1|unnamed: 0|id|index|no\.?|#", ys[0], re.I):
        ys = ys[1:]
    others = ys[:-1] or [name for name in xs if name not in ys]
    return with_columns(replace(choices, y=ys[-1], x=choices.x or others[:1]), table)


def _spelling(column: pd.Series) -> str | None:
    seen: dict[str, str] = {}
    for word in levels(column) if column.dtype == "str" and _can_group(column) else []:
        if (other := seen.setdefault(word.casefold(), word)) != word:
            return f"In {column.name!r}, {other!r} and {word!r} are two groups. Check the spelling."
    return None


def describe(name: str, reading: Reading) -> str:
    """Where the names and the data stand, their first and last rows, and all that was left out."""
    table, rows = reading.table, reading.table.index
    names = f"Names in row {reading.heading}" if reading.heading else "No row of names"
    said = f"{names}, and {len(rows):,} rows of data, from row {rows[0]} to row {rows[-1]}."
    gaps = dict.fromkeys(pd.RangeIndex(rows[0], rows[-1]).difference(rows)[:21], "")
    left_out = sorted((gaps | reading.left_out).items())
    if named := [f"row {row} ({text})" if text else f"row {row}" for row, text in left_out]:
        said += f" Left out: {listed(named, 20)}."
    if reasons := list(filter(None, (why_not_offered(table[column]) for column in table))):
        said += f" Not offered: {listed(reasons, 12, ' ')}"
    spellings = filter(None, (_spelling(table[column]) for column in table))
    ends = table.loc[rows[:2].union(rows[-2:])].iloc[:, :12]
    cells = [[row, *map(_cell, values)] for row, *values in ends.itertuples()]
    shown = html_table(map(plain, ["row", *ends]), [list(map(plain, row)) for row in cells])
    summary = f"<p><b>{plain(name)}.</b> {plain(' '.join([said, *spellings]))}</p>"
    return summary + folded("The first and last rows, as they were read", shown)


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return value[:40]
    return "" if pd.isna(value) else f"{value:.15g}"
