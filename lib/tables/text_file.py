"""The cells of a CSV file, or of any text in columns."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Collection

import numpy as np
import pandas as pd

from lib.tables import limits
from lib.tables.doubts import Doubt, about_row
from lib.tables.heading import Row, counts, top_rows
from lib.tables.numerals import MISSING, is_number, is_word
from lib.tables.options import Options

SPELLINGS_OF_MISSING = [*MISSING, *(word.upper() for word in MISSING), "NaN"]
ENCODINGS = {"Western Excel": "cp1252", "Korean Excel": "cp949", "Unicode Text": "utf-16"}


class TextFile:
    def __init__(self, content: bytes, options: Options) -> None:
        text, separator = _decode(content, options.encoding), options.separator
        if separator not in (None, *"\t;,| "):
            raise ValueError(f'separator must be ",", ";", "\\t", "|" or " ", not {separator!r}.')
        self.separator = separator or _separator(text[:50_000], options)
        if self.separator == " ":
            text = re.sub(r"(?m)^#.*", lambda line: f'"# {line[0][1:].replace(chr(34), "")}"', text)
            text = text.replace("\t", " ")
        self.text = _quote_dittos(text, self.separator)
        self.top = _top_rows(self.text, self.separator, options)
        self.width = max(map(len, self.top.values()), default=1)
        self.height = self.text.count("\n") + 1
        limits.check(self.width, limits.MOST_COLUMNS, "columns")
        limits.check(self.width * (self.height - 1), limits.most_cells(len(content)), "cells")
        if max(options.leave_out, default=0) > self.height:
            raise ValueError(f"There is no row {max(options.leave_out)} to leave out.")

    def names(self, heading: int) -> Row:
        """The heading. R writes each row's name first, and no name for that column."""
        names = self.top.get(heading, [])
        data = [row for k, row in self.top.items() if k > heading]
        data = [row for row in data if any(map(is_number, row))]
        if len(names) < 2 or not data or any(len(row) != len(names) + 1 for row in data):
            return names
        labels = pd.Series([row[0] for row in data])
        quoted = f'\n"{labels[0]}"{self.separator}' in self.text
        plain = self.separator != "," and (counts(labels) or all(map(is_word, labels)))
        return ["", *names] if labels.is_unique and (quoted or plain) else names

    def cells(self, rows: np.ndarray, mark: str | None) -> pd.DataFrame:
        """pandas reads each column of plain numbers, and leaves the others as text."""
        if not len(rows):
            return pd.DataFrame()
        skipped = np.flatnonzero(np.bincount(rows)[1:] == 0)
        sample = [row for k, row in self.top.items() if k >= rows[0]]
        wordy = {j for row in sample for j, cell in enumerate(row) if is_word(cell)}
        missing = {j: SPELLINGS_OF_MISSING for j in range(self.width + 1)}
        missing |= {j: [*MISSING] for j in wordy}  # among words, NA may be one
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of columns that mix words with numbers
            try:
                cells = pd.read_csv(
                    io.BytesIO(self.text.encode()),
                    sep=self.separator,
                    decimal=mark or ("." if self.separator == "," else "\1"),  # or whole numbers
                    names=range(self.width + 1),  # the last should stay empty
                    dtype=dict.fromkeys(wordy, object),
                    skiprows=skipped,
                    nrows=len(rows),
                    index_col=False,
                    na_values=missing,
                    keep_default_na=False,
                    skip_blank_lines=False,
                    skipinitialspace=True,
                )
            except pd.errors.ParserError as error:
                if long := re.search(r"in line (\d+), saw", str(error)):
                    question = f"Row {long[1]} has more cells than there are columns: leave it out?"
                    raise Doubt(question, {"Leave it out": {"leave_out": [int(long[1])]}}) from None
                raise ValueError('A quotation mark (") is never closed.') from None
        return cells.set_axis(rows[: len(cells)])

    def doubt_misaligned(self, cells: pd.DataFrame, heading: int, keep: Collection[int]) -> None:
        """Ask about a row whose numbers may stand under the wrong names, or inside another row."""
        first = heading or cells.index[0]
        width = len(self.names(heading) or self.top[first])
        line = self.text.split("\n", first)[first - 1].rstrip()
        padding = len(line) - len(line.rstrip(self.separator))  # as a spreadsheet saves it
        beyond = cells.iloc[:, width + padding :].notna().any(axis=1)
        for row, values in cells[beyond].iterrows():
            if row in keep:  # so it is a name that is missing
                break
            if any(map(is_number, values)):
                raise about_row(row, "has more cells than there are names, so one may be split")
        if self.separator == " ":
            for row in cells.index[cells[width - 1].isna()].difference(list(keep)):
                if len(self.top.get(row, [])) < width:
                    doubt = about_row(row, "has too few cells to tell which columns they are in")
                    doubt.answers["Read without the names"] = {"leave_out": [heading], "keep": [0]}
                    raise doubt
        swallowed = rf"\n(?s:.*)\d{re.escape(self.separator)}\d|\d{re.escape(self.separator)}\d.*\n"
        for _, column in cells.select_dtypes(exclude="number").items() if '"' in self.text else ():
            for row in cells.index[column.astype("str").str.contains(swallowed)]:
                if row not in keep:
                    raise about_row(row, "has a quotation mark that seems to enclose other rows")


def _decode(content: bytes, encoding: str) -> str:
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read().removeprefix("\ufeff")
        if "\0" not in text:
            return text
    except LookupError:
        raise ValueError(f"There is no text encoding called {encoding!r}.") from None
    except UnicodeError:
        pass
    answers = {label: {"encoding": name} for label, name in ENCODINGS.items() if name != encoding}
    raise Doubt(f"The file is not {encoding} text. What saved it?", answers)


def _top_rows(text: str, separator: str, options: Options) -> dict[int, Row]:
    lines = (line[0] for line in re.finditer(r".*\n|.+", text))
    try:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return top_rows(([*row] for row in rows), options)
    except csv.Error:
        raise ValueError(
            'A cell holds over 131,072 letters. Is a quotation mark (") never closed?'
        ) from None


def _separator(start: str, options: Options) -> str:
    """Of those that split most rows of numbers, the one that leaves the most digits in numbers."""
    start = "\n".join(start.split("\n")[: options.spans[0].start + 40])
    digits = {}
    for separator in filter(start.__contains__, "\t;,|"):
        rows = list(_top_rows(_quote_dittos(start, separator), separator, Options()).values())
        rows = [row for row in rows if re.search(r"\d", str(row))] or rows
        if 2 * sum(len(row) > 1 for row in rows) >= len(rows):
            numbers = [cell for row in rows for cell in row if is_number(cell)]
            digits[separator] = len(re.findall(r"\d", str(numbers)))
    if digits:
        return max(digits, key=digits.__getitem__)
    return " " if re.search(r"\S[ \t]+[-+.]?\d\S*\s*$|\d[ \t]+[-+.]?\d", start, re.M) else "\t"


def _quote_dittos(text: str, separator: str) -> str:
    """A " alone in a cell means "as above". Quote it, or it would swallow the rows below."""
    lone = re.compile(rf'"(?<![^{separator}\n]")(?![^{separator}\n])')
    if not lone.search(text):
        return text
    lines, in_a_cell = text.split("\n"), False
    usual = Counter(line.count(separator) for line in lines if line).most_common(1)[0][0]
    for k, line in enumerate(lines):
        if not in_a_cell and line.count(separator) == usual:
            lines[k] = lone.sub('""""', line)
        in_a_cell ^= lines[k].count('"') % 2 == 1
    return "\n".join(lines)
