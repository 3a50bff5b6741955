"""From a table and the learner's choices to the columns that are fitted, and the code for that."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from lib.tables import Reading
from lib.tables.body import stray_word
from lib.tables.selection import Selection
from lib.text import listed

MOST_COLUMNS, MOST_GROUPS = 50, 20


@dataclass
class Choices:
    y: str
    x: list[str]
    log_y: bool = False
    log_x: bool = False
    baseline: dict[str, str] = field(default_factory=dict)  # for a column of words
    leave_out: str = ""  # rows, as in "5, 20-22"
    predict: str = ""  # a value for each x


class Term(NamedTuple):
    """One fitted column: a column as it is, its logarithm, or the dummy for one of its words."""

    column: str
    log: bool = False
    group: str | None = None

    def __str__(self) -> str:
        if self.group is not None:
            return f"{self.column}: {self.group}"
        return f"log({self.column})" if self.log else self.column

    def of(self, rows: pd.DataFrame) -> pd.Series:
        values = rows[self.column]
        if self.group is not None:
            return values == self.group
        if self.log and (values <= 0).any():
            row = (values <= 0).idxmax()
            where = f" in row {row}" if row else ""
            raise ValueError(f"{self.column!r} is {values[row]}{where}, which has no logarithm.")
        return np.log(values.astype(float)) if self.log else values

    def code(self, rows: str) -> str:
        values = f"{rows}[{self.column!r}]"
        if self.group is not None:
            return f"{values} == {self.group!r}"
        return f"np.log({values})" if self.log else values


def groups(column: pd.Series) -> list[str]:
    """The words of a column that can be a predictor, in order. Names and dates have too many."""
    if column.dtype != "str":
        return []
    words = column.dropna().unique()
    return sorted(words) if 1 < len(words) <= min(MOST_GROUPS, column.count() / 2) else []


class Design:
    def __init__(self, reading: Reading, choices: Choices) -> None:
        self.choices, table = choices, reading.table
        self.columns = [choices.y, *choices.x]
        if not choices.x:
            raise ValueError("Choose at least one x.")
        if choices.y in choices.x:
            raise ValueError(f"{choices.y!r} is chosen as both y and x. Change one of them.")
        words = table.select_dtypes("str")
        self.labels = words.iloc[:, 0] if words.shape[1] else pd.Series()  # to call a row by
        self.dropped = self._dropped(table)
        table = table[self.columns].drop(index=self.dropped)
        for name in self.columns:
            if fault := stray_word(table[name], reading.heading):
                raise ValueError(fault)
        self.rows = table.dropna().infer_objects()
        self.incomplete = table.index[table.isna().any(axis=1)]
        self.positions = reading.table.index.get_indexer(self.dropped).tolist()
        if self.rows.empty:
            raise ValueError("No row has a value in all of the chosen columns.")

        self.response, self.baselines = Term(choices.y, choices.log_y), dict[str, str]()
        self.terms = [Term(name, choices.log_x) for name in choices.x if table[name].dtype != "str"]
        for name in (name for name in choices.x if table[name].dtype == "str"):
            words = sorted(self.rows[name].unique())
            if len(words) < 2:
                raise ValueError(f"Column {name!r} is {words[0]!r} in every row that is fitted.")
            wanted = choices.baseline.get(name, "")
            self.baselines[name] = wanted if wanted in words else words[0]
            self.terms += [Term(name, group=word) for word in words if word != self.baselines[name]]
        if len(self.terms) > MOST_COLUMNS:
            raise ValueError(
                f"That makes {len(self.terms)} predictors. Choose at most {MOST_COLUMNS}."
            )
        self.x, self.y = self.predictors(self.rows), self.response.of(self.rows)
        for name, values in [*self.x.items(), (choices.y, self.y)]:
            if (size := float(np.abs(values).max())) and not 1e-50 < size < 1e50:
                raise ValueError(
                    f"Column {name!r} is too large or too small to square. Rescale it."
                )

    def _dropped(self, table: pd.DataFrame) -> list[int]:
        if not (typed := self.choices.leave_out.strip()):
            return []
        try:
            parts = [Selection.parse(part).spans[0] for part in typed.split(",")]
        except ValueError:
            raise ValueError(
                f"List the rows to leave out by number, as 5, 20-22, not {typed!r}."
            ) from None
        found = [table.loc[first:last].index for first, last in parts]
        for (first, _), rows in zip(parts, found, strict=True):
            if rows.empty:
                raise ValueError(f"There is no row {first} of data to leave out.")
        return sorted({int(row) for rows in found for row in rows})

    def predictors(self, rows: pd.DataFrame) -> pd.DataFrame:
        return pd.DataFrame({str(term): term.of(rows) for term in self.terms})

    def new_row(self) -> pd.DataFrame:
        """The values at which to predict, as they were typed."""
        typed, names = self.choices.predict, self.choices.x
        parts = [
            part.strip() for part in typed.split(";" if ";" in typed or len(names) == 1 else ",")
        ]
        if len(parts) != len(names):
            raise ValueError(
                f"To predict, give a value for each of {listed(names)}, with ; between them."
            )
        row: dict[str, str | float] = {}
        for name, part in zip(names, parts, strict=True):
            if name in self.baselines:
                if part not in (words := sorted(self.rows[name].unique())):
                    raise ValueError(f"To predict, {name!r} must be one of {listed(words)}.")
                row[name] = part
            else:
                row[name] = float(pd.to_numeric(part.replace("−", "-"), errors="coerce"))
                if not abs(float(row[name])) < 1e50:
                    raise ValueError(
                        f"To predict, write {name!r} as a plain number, such as 1250.5, "
                        f"not {part!r}."
                    )
        return pd.DataFrame([row])

    def code(self) -> list[str]:
        """The lines that make x and y from `table`."""
        lines = [f"rows = table[{self.columns!r}].dropna()"]
        if self.dropped:
            lines.insert(
                0,
                (
                    f"table = table.drop(index={self.positions})  # row {listed(self.dropped)} "
                    "of the file"
                ),
            )
        columns = [f"        {str(term)!r}: {term.code('rows')}," for term in self.terms]
        function = [
            "",
            "def predictors(rows):",
            "    return pd.DataFrame({",
            *columns,
            "    })",
            "",
        ]
        return [*lines, *function, f"x, y = predictors(rows), {self.response.code('rows')}"]
