"""The form's controls. All of its state is in them, and the result is an ordinary output, which
is saved with the notebook just as it is shown."""

import base64
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import ipywidgets as widgets
from IPython.display import DisplayHandle, display
from traitlets import Bunch

from lib import datasets, tables
from lib.drawing import render
from lib.drawing.controls import menu
from lib.drawing.outputs import TO_REVIVE, close_all, close_on_rerun
from lib.panel import source
from lib.panel.design import Choices, Design, groups
from lib.panel.report import Report
from lib.stills import STILL
from lib.text import alert, listed, plain, shorten

ENCODINGS = ["utf-8", "cp949", "cp1252", "utf-16", "shift_jis", "gb18030", "cp1251", "cp1250"]
SEPARATORS = [("comma", ","), ("semicolon", ";"), ("tab", "\t"), ("bar", "|"), ("spaces", " ")]
AUTOMATIC = ("automatic", "")
PENGUINS = "body_mass_g", ["flipper_length_mm"]
STALE_COPY = (
    "This is the copy that you uploaded, and it has not changed. "
    "If you have mended the original, upload it again."
)


class Panel:
    """Choose a file and its columns, and read the fit. With no path, it opens on the penguins.

    `options` are those of `read_table`.
    """

    def __init__(
        self, path: str | os.PathLike[str] = "", y: str = "", x: Sequence[str] = (), **options: str
    ) -> None:
        kinds = ".csv,.tsv,.txt,.dat,.xlsx,.xlsm"
        self.upload = widgets.FileUpload(accept=kinds, layout={"width": "120px"})
        self.path = _text_box("or a path", 300, "heights.csv, then Enter")
        self.again = widgets.Button(description="Read again", layout={"width": "100px"})
        self.options = {
            "rows": _text_box("rows", 230, "automatic, or 3-20, 22-"),
            "decimal": menu("decimal", [AUTOMATIC, ("1.5", "."), ("1,5", ",")], 170),
            "sheet": _text_box("sheet", 170, "automatic"),
            "encoding": menu(
                "encoding", [("utf-8", ""), *zip(ENCODINGS[1:], ENCODINGS[1:], strict=True)], 170
            ),
            "separator": menu("separator", [AUTOMATIC, *SEPARATORS], 180),
        }
        self.y = _sized(widgets.Select(description="y", rows=4), 340)
        self.x = _sized(widgets.SelectMultiple(description="x", rows=4), 340)
        self.log_y, self.log_x = (_tick_box(f"logarithm of {name}") for name in "yx")
        self.baseline = menu("baseline", [], 260)
        self.leave_out = _text_box("leave out rows", 230, "5, 20-22")
        self.predict = _text_box("predict at x =", 340, "a value for each x, with ; between")
        self.status = widgets.HTML()
        changes = [self.log_y, self.log_x, self.baseline, self.leave_out, self.predict]
        more = widgets.VBox([_row(changes), _row(list(self.options.values()))])
        self.more = widgets.Accordion([more], titles=["More options"])
        top = _row([self.upload, self.path, self.again, self.status])
        self.widget = widgets.VBox(
            [top, _row([self.y, self.x]), self.more], layout={"max_width": "760px"}
        )
        self.widget.add_class("lsq-panel")
        close_on_rerun(lambda: close_all(self.widget))

        self.html, self._busy = "", False
        self._output: DisplayHandle | None = None
        self.reading: tables.Reading | None = None
        self.report: Report | None = None
        self._choice = asked = (y, [x] if isinstance(x, str) else list(x)) if y else PENGUINS
        self._uploaded: tuple[str, float] | None = None  # the copy's name, and when it was written
        self._spent: set[str] = set()  # options that belong to the present file
        self.path.value = os.fspath(path)
        for name, value in options.items():
            self._set_option(name, value)
        with self._attempt():
            self._read()
            self._spent = set(options)
            if y and self._choice != asked:
                names = [name for _, name in self.x.options]
                self.html, self.report = "", None
                raise ValueError(
                    f"y = {y!r} and x = {asked[1]} cannot be fitted. "
                    f"The columns are {listed(names, 30)}."
                )

        self.upload.observe(self._on_upload, "value")
        self.path.observe(self._on_path, "value")
        self.again.on_click(self._on_again)
        for option in self.options.values():
            option.observe(self._on_option, "value")
        for choice in (self.y, self.x, *changes):
            choice.observe(self._on_choice, "value")

    def _ipython_display_(self) -> None:
        note = f"<p><em>To bring the form back, {TO_REVIVE}.</em></p>"
        form = self.widget._repr_mimebundle_() | {"text/html": note, "text/plain": "A form."}
        display(form, metadata={STILL: True}, raw=True)
        self._output = DisplayHandle()
        self._output.display(self._bundle(), raw=True)

    def _bundle(self) -> dict[str, str]:
        page = f'<div class="lsq-report" style="max-width:760px;font-size:14px">{self.html}</div>'
        bundle = {"text/html": page, "text/plain": "The fit of the table that the form has read."}
        if self.report:
            bundle["image/png"] = base64.b64encode(render.png(self.report.picture)).decode()
        return bundle

    @contextmanager
    def _attempt(self) -> Iterator[None]:
        """Show what the work adds to `self.html`, or its trouble, in place of the old result."""
        self._busy, self.report, self.html = True, None, ""
        self.status.value = "Working…"
        try:
            yield
        except (ValueError, OSError) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else str(error)
            if any(f"{name}=" in cause for name in self.options):
                cause += ' The form has a box for that, under "More options".'
                self.more.selected_index = 0
            self.html = alert(plain(f"{self._name()}: {cause}")) + self.html
        finally:
            self._busy, self.status.value = False, ""
            if self._output:
                self._output.update(self._bundle(), raw=True)

    def _on_upload(self, change: Bunch) -> None:
        if change.new and not self._busy:
            file = change.new[0]
            with self._attempt():
                self.upload.value, self.path.value = (), file["name"]
                self._forget_file()
                path = source.keep(file["name"], bytes(file["content"]))
                self.path.value, self._uploaded = str(path), (str(path), path.stat().st_mtime)
                self.html += (
                    f"<p>{plain(f'Your upload is kept beside this notebook, as {path}.')}</p>"
                )
                self._read()

    def _on_path(self, _change: Bunch) -> None:
        if not self._busy:
            with self._attempt():
                self._forget_file()
                self._read()

    def _on_again(self, _button: widgets.Button) -> None:
        with self._attempt():
            if self._file() and self._uploaded == (
                self._file(),
                Path(self._file()).stat().st_mtime,
            ):
                self.html += alert(STALE_COPY)
            self._read()

    def _on_option(self, change: Bunch) -> None:
        """An option that the present file takes to belongs to it. Any other waits for the next."""
        if self._busy or not self._file():
            return
        [name] = [name for name, option in self.options.items() if option is change.owner]
        before, trouble = self.reading, self.html
        with self._attempt():
            self._read()
        if self.reading is None:  # it helped, if it led from one refusal to another
            helped = before is None and self.html != trouble
        else:
            helped = name != "encoding" or not (before and before.table.equals(self.reading.table))
        self._spent = self._spent | {name} if helped else self._spent - {name}

    def _on_choice(self, _change: Bunch) -> None:
        if not self._busy:
            with self._attempt():
                self._show()

    def _forget_file(self) -> None:
        self.reading, self.y.options, self.x.options = None, [], []
        if spent := sorted(self._spent & set(self._given())):
            self.html += f"<p>A new file, so these are automatic again: {', '.join(spent)}.</p>"
        for name in spent:
            self.options[name].value = ""
        self._spent = set()
        self.leave_out.value = self.predict.value = ""
        self.log_y.value = self.log_x.value = False

    def _set_option(self, name: str, value: str) -> None:
        if name not in self.options:
            raise ValueError(f"There is no option {name!r}. There are {', '.join(self.options)}.")
        option = self.options[name]
        if isinstance(option, widgets.Dropdown) and value not in dict(option.options).values():
            option.options = [*option.options, (value, value)]
        option.value = value

    def _file(self) -> str:
        return _unquoted(self.path.value)

    def _name(self) -> str:
        return self._file() or "The penguins"

    def _given(self) -> dict[str, str]:
        given = {name: option.value for name, option in self.options.items()}
        given |= {name: _unquoted(given[name]) for name in ("rows", "sheet")}
        return {name: value for name, value in given.items() if value and self._file()}

    def _read(self) -> None:
        self.reading, self.y.options, self.x.options = None, [], []
        self.reading = tables.read(self._file() or datasets.PENGUINS, **self._given())
        table = self.reading.table
        numeric = source.numeric_columns(table)
        usable = [name for name in table if name in numeric or groups(table[name])]
        self.y.options, self.x.options = (
            [(shorten(n, 44), n) for n in ns] for ns in (numeric, usable)
        )
        y, xs = self._choice
        if y not in numeric or not set(xs) <= set(usable):  # a mended file keeps its columns
            y, xs = source.first_choice(table)
        self.y.value, self.x.value = y, xs
        self._show()

    def _show(self) -> None:
        if self.reading is None:
            return self._read()
        self.html += source.describe(self._name(), self.reading)
        y, xs = self.y.value, list(self.x.value)
        words = [(name, word) for name in xs for word in groups(self.reading.table[name])]
        if words != [pair for _, pair in self.baseline.options]:
            self.baseline.options = [
                (shorten(f"{name}: {word}", 44), (name, word)) for name, word in words
            ]
            self.baseline.index = 0 if words else None
        self.baseline.layout.display = None if words else "none"
        baseline = dict([self.baseline.value]) if words else {}
        typed = self.leave_out.value, self.predict.value
        choices = Choices(y, xs, self.log_y.value, self.log_x.value, baseline, *typed)
        self._choice = y, xs
        self.report = Report(Design(self.reading, choices))
        self.html += self.report.html(self._file(), self._given())
        if self._file():
            arguments = {"y": y, "x": xs, **self._given()}
            call = (
                f"Panel({self._file()!r}, {', '.join(f'{k}={v!r}' for k, v in arguments.items())})"
            )
            advice = (
                "Running this cell again starts afresh. To start on this table, make the cell read"
            )
            self.html += f"<p>{advice} <code>{plain(call)}</code></p>"


def _row(controls: list[widgets.Widget]) -> widgets.HBox:
    return widgets.HBox(controls, layout={"flex_flow": "row wrap"})


def _tick_box(label: str) -> widgets.Checkbox:
    return widgets.Checkbox(description=label, indent=False, layout={"width": "140px"})


def _text_box(label: str, width: int, hint: str) -> widgets.Text:
    return _sized(widgets.Text(description=label, placeholder=hint, continuous_update=False), width)


def _sized(control: widgets.Widget, width: int) -> widgets.Widget:
    control.layout.width, control.style.description_width = f"{width}px", "initial"
    return control


def _unquoted(typed: str) -> str:
    """What was typed in a box, less any quotes, or a `rows=`, copied from a message."""
    text = typed.strip().removeprefix("rows=").removeprefix("sheet=")
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text
