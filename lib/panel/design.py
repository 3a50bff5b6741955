"""From a table and the choices to the columns that are fitted, by the code that the form shows."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lib.panel.choices import Choices
from lib.tables import Reading, stray_word
from lib.text import listed, read_number

MOST_COLUMNS = 50
AS_WORDS = "{:.15g}"  # the name of a group that is coded by a number
PREPARE = """\
rows = table[{columns!r}].dropna().infer_objects()
{coded}
def predictors(rows):
    return pd.DataFrame({{
{terms}
    }})

x, y = predictors(rows), {response}"""
WHOLE = """\
import numpy as np
import pandas as pd
from lib import datasets, fit, read_table

table = read_table({arguments})
{prepare}
model = fit(x, y)
print(model)"""


class Term(NamedTuple):
    """One fitted column: a column as it is, its logarithm, or the dummy for one of its groups."""

    column: str
    log: bool = False
    group: str | None = None

    def __str__(self) -> str:
        if self.group is not None:
            return f"{self.column}: {self.group}"
        return f"log({self.column})" if self.log else self.column

    def code(self) -> str:
        values = f"rows[{self.column!r}]"
        if self.group is not None:
            return f"{values} == {self.group!r}"
        return f"np.log({values}.astype(float))" if self.log else values


def levels(column: pd.Series) -> list[str]:
    """The names of a column's different values, in order."""
    values = sorted(column.dropna().unique())
    return values if column.dtype == "str" else [AS_WORDS.format(value) for value in values]


class Design:
    def __init__(self, reading: Reading, choices: Choices) -> None:
        self.choices, table, columns = choices, reading.table, [choices.y, *choices.x]
        if not choices.x:
            raise ValueError("Choose at least one x.")
        if choices.y in choices.x:
            raise ValueError(f"{choices.y!r} is chosen as both y and x. Change one of them.")
        for name in columns:
            if doubt := stray_word(table[name]):
                raise doubt
        words = table.select_dtypes("str")
        self.labels = words.iloc[:, 0] if words.shape[1] else pd.Series()  # to call a row by
        self.per_cent = {name for name in columns if name in reading.per_cent}
        self.dropped = sorted(choices.options.get("leave_out", ()))
        self.incomplete = table.index[table[columns].isna().any(axis=1)]
        complete = table[columns].drop(index=self.incomplete)
        if complete.empty:
            raise ValueError("No row has a value in all of the chosen columns.")

        self.response, self.baselines = Term(choices.y, choices.y in choices.log), dict[str, str]()
        numbers = [name for name in choices.x if name not in words and name not in choices.groups]
        self.terms = [Term(name, name in choices.log) for name in numbers]
        for name in (name for name in choices.x if name not in numbers):
            self.terms += self._dummies(name, levels(complete[name]))
        if (count := len(self.terms)) > MOST_COLUMNS:
            raise ValueError(f"That makes {count} predictors. Choose at most {MOST_COLUMNS}.")
        self._check_logarithms(complete)

        coded = [f"rows[{name!r}]" for name in self.baselines if name not in words]
        self.prepare = PREPARE.format(
            columns=columns,
            coded="".join(f"{column} = {column}.map({AS_WORDS!r}.format)\n" for column in coded),
            terms="\n".join(f"        {str(term)!r}: {term.code()}," for term in self.terms),
            response=self.response.code(),
        )
        made: dict[str, Any] = {"np": np, "pd": pd, "table": table}
        exec(self.prepare, made)  # a learner's words are in it only as quoted strings
        self.rows, self.predictors = made["rows"], made["predictors"]
        self.x, self.y = made["x"], made["y"]
        for name, values in [*self.x.items(), (choices.y, self.y)]:
            if (size := float(np.abs(values).max())) and not 1e-50 < size < 1e50:
                raise ValueError(f"{name!r} is too large or too small to square. Rescale it.")

    def _dummies(self, name: str, groups: list[str]) -> list[Term]:
        if len(groups) < 2:
            raise ValueError(f"Column {name!r} is {groups[0]!r} in every row that is fitted.")
        wanted = str(self.choices.groups.get(name, ""))
        self.baselines[name] = wanted if wanted in groups else groups[0]
        return [Term(name, group=group) for group in groups if group != self.baselines[name]]

    def _check_logarithms(self, rows: pd.DataFrame) -> None:
        for name in (term.column for term in (self.response, *self.terms) if term.log):
            if name in rows and (bad := rows[name][rows[name] <= 0]).size:
                where = f" in row {bad.index[0]}" if bad.index[0] else ""
                raise ValueError(f"{name!r} is {bad.iloc[0]}{where}, which has no logarithm.")

    def new_row(self) -> pd.DataFrame:
        """The values at which to predict, in the table's units."""
        typed, names = self.choices.predict, self.choices.x
        parts = [part.strip() for part in typed.split(";")]
        if len(parts) != len(names):
            raise ValueError(
                f"To predict, give a value for each of {listed(names)}, with ; between."
            )
        row = pd.DataFrame([dict(zip(names, map(self._value, names, parts), strict=True))])
        self._check_logarithms(row)
        return row

    def _value(self, name: str, typed: str) -> str | float:
        if name in self.baselines:
            if typed not in (groups := levels(self.rows[name])):
                raise ValueError(f"To predict, {name!r} must be one of {listed(groups)}.")
            return typed
        value = read_number(typed)
        if typed.endswith("%") != (name in self.per_cent):
            how = "with" if name in self.per_cent else "without"
            raise ValueError(f"To predict, write {name!r} as the file does, {how} a % sign.")
        if abs(value) > 1e50:
            raise ValueError(f"{typed} is too large to square.")
        return value

    def code(self) -> str:
        """A program that reads the file, makes the fit, and predicts if that was asked."""
        path = repr(self.choices.path) if self.choices.path else "datasets.PENGUINS"
        options = [f"{name}={value!r}" for name, value in self.choices.options.items()]
        code = WHOLE.format(arguments=", ".join([path, *options]), prepare=self.prepare)
        try:
            values = self.new_row().to_dict("records")
        except ValueError:  # there is no prediction, and the report says why
            return code
        shown = "map(np.exp, ahead)" if self.response.log else "ahead"
        ahead = f"ahead = model.predict(predictors(pd.DataFrame({values!r})))"
        return f"{code}\n{ahead}\nprint(*{shown})"
