"""Write a table as a file, and read it back."""

import csv
import io
import tempfile
from contextlib import suppress
from pathlib import Path

import openpyxl

from lib import read_table


def read(content, name="table.csv", **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)


def workbook(far=None, **sheets):
    """`far` is the place of one more cell, on the first sheet."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if far:
        book.worksheets[0][far] = 1
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def as_workbook(text):
    """A CSV file, as a spreadsheet would store it."""

    def stored(cell):
        with suppress(ValueError):
            return float(cell)
        return cell or None

    return workbook(data=[list(map(stored, row)) for row in csv.reader(io.StringIO(text))])
