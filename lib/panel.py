"""The upload-and-fit form of lesson 08."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from lib import datasets, tables
from lib.explorer import DENSITY, Picture, close_all, close_on_rerun, encode, live_or_still, picture
from lib.figures.own_data import diagnostics
from lib.figures.style import WIDTH, control, menu
from lib.numerals import stray
from lib.report import Report, numeric_columns
from lib.text import plain

PLOTS = "The data with their fit, the residuals by fitted value, and the residuals by row."
ENCODINGS = ["utf-8", "cp949", "cp1252", "utf-16", "shift_jis", "gb18030", "cp1251", "cp1250"]
MARKS = [("automatic", ""), ("1.5", "."), ("1,5", ",")]


def _text_box(label: str, width: int, hint: str) -> widgets.Widget:
    return control(widgets.Text, label, width, placeholder=hint, continuous_update=False)


class Panel:
    """Choose a file and its columns, and read the fit. It opens on the penguins."""

    def __init__(self) -> None:
        self.upload = control(
            widgets.FileUpload, "Upload", 120, accept=".csv,.tsv,.txt,.xlsx,.xlsm"
        )
        self.path = _text_box("or a path", 300, "heights.csv, then Enter")
        self.again = widgets.Button(description="Read again", layout={"width": "100px"})
        self.options = {
            "encoding": menu("encoding", [(name, name) for name in ENCODINGS], 170),
            "decimal": menu("decimal", MARKS, 176),
            "sheet": _text_box("sheet", 170, "automatic"),
        }
        self.y, self.x = menu("y", [], 260), control(widgets.SelectMultiple, "x", 260, rows=4)
        self.status, self.summary, self.reading, self.code = (widgets.HTML() for _ in range(4))
        self.derivation = widgets.HTMLMath()
        self.image = Picture(tooltip=PLOTS, layout={"margin": "0"})

        groups = [self.upload, self.path, self.again], self.options.values(), [self.y, self.x]
        form = [widgets.HBox(list(group), layout={"flex_flow": "row wrap"}) for group in groups]
        half = {"flex": "1 1 540px", "max_width": f"min({WIDTH}px, 100%)", "padding": "0 12px 0 0"}
        halves = [
            widgets.VBox([*form, self.status, self.summary, self.derivation], layout=half),
            widgets.VBox([self.image, self.reading, self.code], layout=half),
        ]
        self.widget = widgets.HBox(halves, layout={"flex_flow": "row wrap"})
        self.widget.add_class("lsq-panel")
        parts = [self.widget, *halves, *(part for box in halves + form for part in box.children)]
        close_on_rerun(lambda: close_all(parts))

        self._busy, self._choice = False, ["body_mass_g", "flipper_length_mm"]
        self.report: Report | None = None
        self.name, self._source = "The penguins", "datasets.PENGUINS"
        self._content = tables.load(datasets.PENGUINS)
        with self._attempt():
            self._read()
        self.upload.observe(self._uploaded, "value")
        self.path.observe(self._named, "value")
        self.again.on_click(self._reread)
        for option in self.options.values():
            option.observe(self._reread, "value")
        for choice in (self.y, self.x):
            choice.observe(self._chosen, "value")

    @contextmanager
    def _attempt(self) -> Iterator[None]:
        """Old results go before new work starts, and trouble takes their place as a sentence."""
        self._busy, self.report, self.image.layout.display = True, None, "none"
        for part in (self.summary, self.derivation, self.reading, self.code):
            part.value = ""
        self.status.value = _html("<p>Working…</p>")
        try:
            yield
        except (ValueError, OSError) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            if re.search(r"(encoding|decimal|sheet)=", str(cause)):
                cause = f"{cause} You can set that in the form above."
            look = "border-left:5px solid #e06a10;padding:4px 12px"
            self.status.value = _html(
                f'<p role="alert" style="{look}">{plain(f"{self.name}: {cause}")}</p>'
            )
        finally:
            self._busy = False

    def _start(self, name: str) -> None:
        """A new file owes nothing to the options that suited the last one."""
        if name != self.name:
            for option, default in zip(self.options.values(), ("utf-8", "", ""), strict=True):
                option.value = default
        self.name, self._source, self._content = name, repr(name), b""
        self.y.options = self.x.options = []

    def _uploaded(self, change: Any) -> None:
        if change.new and not self._busy:
            with self._attempt():
                self.path.value, self.upload.value = "", ()
                self._start(change.new[0]["name"])
                self._content = bytes(change.new[0]["content"][: tables.MOST_BYTES + 1])
                self._read()

    def _named(self, *_: Any) -> None:
        if (path := self.path.value.strip().strip("\"'")) and not self._busy:
            with self._attempt():
                self._start(path)
                self._content = tables.load(path)
                self._read()

    def _reread(self, _change: Any) -> None:
        if self.path.value.strip():
            self._named()
        elif not self._busy:
            with self._attempt():
                self._read()

    def _chosen(self, _change: Any) -> None:
        if not self._busy:
            with self._attempt():
                self._show()

    def _given(self) -> dict[str, str]:
        values = {name: option.value for name, option in self.options.items()}
        return {name: value for name, value in values.items() if value not in ("", "utf-8")}

    def _read(self) -> None:
        self.y.options = self.x.options = []
        self.table = tables.parse(self._content, self.name, **self._given())
        names = numeric_columns(self.table)
        if len(names) < 2:
            found = ", ".join(map(repr, list(self.table)[:10]))
            raise ValueError(
                f"A fit needs two columns of plain numbers, and the count is {len(names)} among "
                f"{found}. Take any units, such as % or $, out of the cells."
            )
        self._strays = [fault for name in names if (fault := stray(self.table[name]))]
        self.y.options = self.x.options = names
        y, *xs = self._choice if set(self._choice) <= set(names) else (names[-1], names[0])
        self.y.value, self.x.value = y, xs
        self._show()

    def _show(self) -> None:
        report = self.report = Report(self.table, self.y.value, list(self.x.value))
        self._choice = report.names  # a mended file keeps the learner's columns
        figure: Any = diagnostics(report.x, report.y, report.rows, report.model, report.names)
        self.image.value, self.image.layout.display = encode(figure.canvas), None
        notes = [f"{self.name}: {len(self.table):,} rows.", *self._strays[:3]]
        if words := [name for name in self.table if name not in self.y.options]:
            notes.append(
                "Not plain numbers, so not offered: "
                f"{', '.join(words[:8])}{', …' * (len(words) > 8)}."
            )
        self.status.value = _html(f"<p>{plain(' '.join(notes))}</p>")
        self.summary.value = _html(report.summary())
        self.derivation.value = _html(report.derivation())
        self.reading.value = _html(f"<p>{_axes(report.names)}</p>{report.reading()}")
        source = ", ".join([self._source, *(f"{k}={v!r}" for k, v in self._given().items())])
        uploaded = self._source == repr(self.name) and not self.path.value
        self.code.value = _html(
            f"<p>The same in code{', once the file is beside this notebook' * uploaded}:</p>"
            f'<pre style="margin:0;white-space:pre-wrap">{plain(report.code(source))}</pre>'
        )

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        plots = picture(self.image.value, PLOTS, WIDTH * DENSITY) if self.report else ""
        description = "A form that reads a table, fits the chosen columns and reports the result."
        return live_or_still(
            self.widget, self.status.value + self.summary.value + plots, description
        )


def _axes(names: list[str]) -> str:
    """The picture's font lacks some alphabets, so the names stand here too."""
    return plain(
        f"In the plots, y is {names[0]}" + (f" and x is {names[1]}." if len(names) == 2 else ".")
    )


def _html(body: str) -> str:
    body = body.replace("<p>", '<p style="margin:4px 0">')
    return f'<div style="font-size:14px;line-height:1.45;overflow-wrap:anywhere">{body}</div>'
