"""The cells of one sheet of an xlsx workbook. Its size is measured before it is built."""

import io
import re
import zlib
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from lib.tables import limits
from lib.tables.doubts import Doubt
from lib.tables.heading import Row, top_rows
from lib.tables.numerals import Cell, is_number
from lib.tables.options import Options

# The start of a row or of a cell: its place if it gives one, and a slash if it is empty.
TAG = re.compile(rb"""<(?:\w+:)?(row|c)\b(?:[^>]*?\sr\s*=\s*["']([A-Za-z]*)(\d+))?[^>]*?(/?)>""")
STYLED_NUMBER = re.compile(rb'<c r="([A-Z]+)\d+" s="(\d+)"(?: t="n")?>')
SHARED_TEXT = re.compile(rb"""t\s*=\s*["']s["'][^>]*>\s*<[^>]*>(\d+)""")


class Sheet:
    """The named sheet, or the only one that has numbers in two rows or more."""

    separator = "\t"  # a workbook's text is read as if it stood between tabs

    def __init__(self, content: bytes, options: Options) -> None:
        try:
            book = Book(content)
            name = book.choose(options.sheet)
            self.rows, too_far = book.rows(name, options.spans[-1].stop - 1)
            self.per_cent = book.per_cent(name)
        except (BadZipFile, CalamineError, ElementTree.ParseError, LookupError, zlib.error):
            raise ValueError(
                "The file is not an xlsx workbook, or is damaged, or has a password."
            ) from None
        self.top, self.height = top_rows(self.rows, options), len(self.rows)
        if too_far and too_far not in options.leave_out:
            question = f"A cell in row {too_far:,} takes the sheet over its limit. Stop above it?"
            raise Doubt(question, {"Leave it out, with all below": {"leave_out": [too_far]}})

    def names(self, heading: int) -> Row:
        return self.top.get(heading, [])

    def cells(self, rows: np.ndarray, mark: str | None) -> pd.DataFrame:
        cells = pd.DataFrame([self.rows[k - 1] for k in rows], index=rows, dtype=object)
        return cells.mask(cells == "").infer_objects()


class Book:
    def __init__(self, content: bytes) -> None:
        self.size, self.zip = len(content), ZipFile(io.BytesIO(content))
        unpacked = sum(part.file_size for part in self.zip.infolist())
        limits.check(unpacked, limits.most_unpacked(self.size), "bytes, once unpacked")
        links = self._xml("_rels/workbook.xml.rels")
        parts = {link.get("Id"): link.get("Target", "") for link in links}
        self.parts = {
            sheet.attrib["name"]: "xl/" + parts[link].removeprefix("/xl/")
            for sheet in self._xml("workbook.xml").iterfind("{*}sheets/*")
            for key, link in sheet.items()
            if key.endswith("}id")
        }

    def _xml(self, name: str) -> ElementTree.Element:
        return ElementTree.fromstring(self.zip.read(f"xl/{name}"))

    def choose(self, name: str | None) -> str:
        names = list(self.parts)
        if name is None and len(names) > 1:
            limits.check(len(names), 100, "sheets, unless one is named")
            names = [name for name in names if self._holds_numbers(name)] or names[:1]
            if len(names) > 1:
                answers = {name: {"sheet": name} for name in names}
                raise Doubt("Several sheets hold numbers. Which one is it?", answers)
        elif name is not None and name not in names:
            raise ValueError(f"There is no sheet called {name!r}. The sheets are {names}.")
        return names[0] if name is None else name

    def per_cent(self, name: str) -> set[int]:
        """The places of the columns that show numbers with a % sign, near the top of a sheet."""
        if "xl/styles.xml" not in self.zip.namelist():
            return set()
        styles = self._xml("styles.xml")
        codes = {"9": "0%", "10": "0.00%"}  # built in
        for own in styles.iterfind("{*}numFmts/*"):
            codes[own.attrib["numFmtId"]] = own.attrib["formatCode"]
        shown = [codes.get(xf.get("numFmtId", ""), "") for xf in styles.iterfind("{*}cellXfs/*")]
        scaled = {k for k, code in enumerate(shown) if re.search(r"[0#] ?%", code)}
        cells = STYLED_NUMBER.findall(self.zip.open(self.parts[name]).read(200_000))
        return {_column(letters) - 1 for letters, style in cells if int(style) in scaled}

    def _holds_numbers(self, name: str) -> bool:
        return sum(any(map(is_number, row)) for row in self.rows(name, 50)[0]) > 1

    def rows(self, name: str, last: int) -> tuple[list[Row], int | None]:
        """A sheet's rows down to `last`. If it outgrows the limits before that, also where."""
        xml, too_far = self._cut(self.zip.read(self.parts[name]), last)
        others = set(self.zip.namelist()) - set(self.parts.values())
        with ZipFile(stream := io.BytesIO(), "w") as small:
            small.writestr(self.parts[name], xml)
            for part in filter(re.compile(r"_rels/|xl/(_rels/)?[^/]+$").match, others):
                small.writestr(part, content := self.zip.read(part))
                if part.endswith("sharedStrings.xml"):  # each cell gets a copy of its text
                    sizes = [len(text) for text in re.split(rb"<(?:\w+:)?si\b", content)[1:]]
                    letters = sum(sizes[int(k)] for k in SHARED_TEXT.findall(xml))
                    limits.check(letters, 2 * limits.most_unpacked(self.size), "bytes of text")
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        return [list(map(_plain, row)) for row in sheet.to_python(skip_empty_area=False)], too_far

    def _cut(self, xml: bytes, last: int) -> tuple[bytes, int | None]:
        """A sheet is built as a full rectangle, however empty. Cut it off before it is too big."""
        row = column = width = start = 0
        most = limits.most_cells(self.size)
        for tag in TAG.finditer(xml):
            kind, letters, digits, empty = tag.groups()
            if kind == b"row":
                row, column, start = int(digits or row + 1), 0, tag.start()
            else:
                row, column = int(digits or row), _column(letters) if letters else column + 1
                width = width if empty else max(width, column)
            too_big = row * max(width, 4) > most or width > limits.MOST_COLUMNS
            if row > last or (too_big and kind == b"c" and not empty):
                closing = re.findall(rb"</(?:\w+:)?(?:sheetData|worksheet)>", xml[start:])
                return xml[:start] + b"".join(closing), None if row > last else row
        return xml, None


def _column(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number


def _plain(cell: object) -> Cell:
    """A number, or else text: dates, times and truth values are not fitted."""
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() and abs(cell) < 2**53 else cell
    return cell if type(cell) is int else str(cell).strip()
