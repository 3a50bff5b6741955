"""The form. Its controls edit one value, `Choices`, and all that it shows is made from that.
The result is an ordinary output, which is saved with the notebook just as it is shown."""

import base64
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import ipywidgets as widgets
import pandas as pd
from IPython.display import DisplayHandle, display

from lib.drawing import render
from lib.drawing.controls import WHOLE_LABEL, menu, wrapping_row
from lib.drawing.outputs import TO_REVIVE, close_all, close_on_rerun
from lib.panel import source
from lib.panel.choices import Choices, Memory
from lib.panel.design import Design
from lib.panel.report import Report
from lib.stills import STILL
from lib.tables import WORKBOOKS, Doubt
from lib.text import alert, folded, plain, shorten

WIDE = {"width": "340px"}
READ_AGAIN = "<p>Read again. An upload is a copy: if you mend the original, upload it again.</p>"


class Panel:
    """Choose a file and its columns, and read the fit. With no path, it opens on the penguins."""

    def __init__(
        self,
        path: str | os.PathLike[str] = "",
        y: str = "",
        x: Sequence[str] = (),
        log: Sequence[str] = (),
        groups: dict[str, str] | None = None,
        predict: str = "",
        **options: Any,
    ) -> None:
        xs, logs = ([names] if isinstance(names, str) else list(names) for names in (x, log))
        asked = Choices(y, xs, logs, groups or {}, str(predict), os.fspath(path))
        self._memory = Memory(asked.with_options(**options))
        self.choices, self._earlier = self._memory.recall(), list[Choices]()
        self._output: DisplayHandle | None = None
        self.report: Report | None = None
        self.controls = Controls(self.edit)
        self.controls.undo.on_click(self._undo)
        self.controls.again.on_click(lambda _: self._show(READ_AGAIN))
        self._show()

    def edit(self, change: Callable[[Choices], Choices]) -> None:
        """Change the choices, and show the result. A change that makes no sense is refused."""
        try:
            self.choices, self._earlier = change(self.choices), [*self._earlier, self.choices]
        except (ValueError, OSError) as error:
            return self._show(alert(plain(f"{_cause(error)} Nothing has changed.")))
        self._show()

    def _undo(self, _button: object) -> None:
        if self._earlier:
            self.choices = self._earlier.pop()
            self._show()

    def _show(self, note: str = "") -> None:
        self.controls.status.value, self.report = "Working…", None
        self.html, choices, table, doubt = note, self.choices, None, None
        name = choices.path or "The penguins"
        try:
            reading = source.reading(choices)
            table, self.html = reading.table, self.html + source.describe(name, reading)
            choices = source.with_columns(choices, table)
            self.html += self._fit(Design(reading, choices))
        except Doubt as raised:
            doubt = raised
            self.html = f"<p>{plain(name)}: no fit, until the question is answered.</p>{self.html}"
        except (ValueError, OSError) as error:
            self.html = alert(plain(f"{name}: {_cause(error)}")) + self.html
        self.controls.show(choices, table, doubt)
        self.controls.undo.disabled = not self._earlier
        if self._output:
            self._output.update(self._bundle(), metadata=self._memory.keep(self.choices), raw=True)

    def _fit(self, design: Design) -> str:
        self.report = Report(design)
        code = f'<pre style="white-space:pre-wrap">{plain(design.code())}</pre>'
        call = f"<code>{plain(design.choices.call())}</code>"
        line = f"<p>To open a form on this fit in another cell, run {call}</p>"
        return self.report.html() + folded("The same in code", code + line)

    def _ipython_display_(self) -> None:
        note = f"<p><em>To bring the form back, {TO_REVIVE}.</em></p>"
        still = {"text/html": note, "text/plain": "A form."}
        display(self.controls.widget._repr_mimebundle_() | still, metadata={STILL: True}, raw=True)
        self._output = DisplayHandle()
        self._output.display(self._bundle(), metadata=self._memory.keep(self.choices), raw=True)

    def _bundle(self) -> dict[str, str]:
        page = f'<div class="lsq-report" style="max-width:760px;font-size:14px">{self.html}</div>'
        bundle = {"text/html": page, "text/plain": "The fit of the table that the form has read."}
        if self.report:
            bundle["image/png"] = base64.b64encode(render.png(self.report.picture)).decode()
        return bundle


class Controls:
    """The widgets. They hold no state: each shows the choices, and asks to change them."""

    def __init__(self, edit: Callable[[Callable[[Choices], Choices]], None]) -> None:
        self._edit, self._showing = edit, False
        self.upload = widgets.FileUpload(accept=".csv,.tsv,.txt,.dat,.xlsx,.xlsm")
        self.path = _box("or a path", "heights.csv, then Enter", 280)
        self.again = widgets.Button(description="Read again", layout={"width": "auto"})
        self.undo = widgets.Button(description="Undo", layout={"width": "auto"})
        self.y = widgets.Select(description="y", rows=4, style=WHOLE_LABEL, layout=WIDE)
        self.x = widgets.SelectMultiple(description="x", rows=4, style=WHOLE_LABEL, layout=WIDE)
        self.predict = _box("predict at", "", 400)
        self.options = {
            "leave_out": _box("leave out rows", "5, 20-22"),
            "keep": _box("doubted rows to keep", ""),
            "rows": _box("read only rows", ""),  # shown only if the cell gives it
            "decimal": _box("decimal mark", "automatic"),
            "sheet": _box("sheet", "automatic"),
            "encoding": _box("encoding", "utf-8"),
            "separator": _box("separator", "automatic, or , ; | tab"),
        }
        self.roles: dict[str, widgets.Dropdown] = {}
        self.status, self.question = widgets.HTML(), widgets.HTML()
        self.answers, self._roles = wrapping_row(), wrapping_row()
        more = widgets.Accordion([wrapping_row(*self.options.values())], titles=["More options"])
        top = wrapping_row(self.upload, self.path, self.again, self.undo, self.status)
        columns = [wrapping_row(self.y, self.x), self._roles, self.predict]
        parts = [top, *columns, more, self.question, self.answers]
        self.widget = widgets.VBox(parts, layout={"max_width": "760px"}).add_class("lsq-panel")
        close_on_rerun(lambda: close_all(self.widget))

        self._on(self.upload, lambda _, files: Choices(path=source.keep(files[0])))
        self._on(self.path, lambda _, path: Choices(path=source.existing(path)))
        for select in (self.y, self.x):
            self._on(select, lambda old, _: old.with_columns(self.y.value or "", [*self.x.value]))
        self._on(self.predict, lambda choices, typed: replace(choices, predict=typed))
        for name, box in self.options.items():
            self._on(box, source.with_typed, name)

    def _on(self, control: widgets.Widget, change: Callable[..., Choices], *first: str) -> None:
        def changed(event: Any) -> None:
            if not self._showing:
                self._edit(lambda choices: change(choices, *first, event.new))

        control.observe(changed, "value")

    def show(self, choices: Choices, table: pd.DataFrame | None, doubt: Doubt | None) -> None:
        self._showing = True
        self.upload.value, self.path.value, self.predict.value = (), choices.path, choices.predict
        self.predict.placeholder = f"a value for {'; '.join(choices.x)}, then Enter"
        for name, box in self.options.items():
            box.value = choices.typed(name)
        self.options["rows"].layout.display = None if "rows" in choices.options else "none"
        has_sheets = choices.path.lower().endswith(WORKBOOKS)
        self.options["sheet"].layout.display = None if has_sheets else "none"
        ys, xs = ([], []) if table is None else source.offered(table)
        if xs != [name for _, name in self.x.options]:
            self.x.value = ()  # or the browser would look for the old choice in the new list
        for select, names in ((self.y, ys), (self.x, xs)):
            select.options = tuple((shorten(name, 44), name) for name in names)
        self.y.value = choices.y if choices.y in ys else None
        self.x.value = [name for name in choices.x if name in xs]
        chosen = [name for name in (choices.y, *choices.x) if name in xs]
        self._show_roles(choices, {} if table is None else {name: table[name] for name in chosen})
        self.question.value = alert(plain(doubt.question)) if doubt else ""
        _fill(self.answers, [self._answer(doubt, text) for text in doubt.answers] if doubt else [])
        self._showing, self.status.value = False, ""

    def _show_roles(self, choices: Choices, columns: dict[str, pd.Series]) -> None:
        if list(columns) != list(self.roles):  # otherwise keep the menus, and the keyboard's focus
            self.roles = {name: menu("fit", [], 340) for name in columns}
            _fill(self._roles, list(self.roles.values()))
            for name, control in self.roles.items():
                self._on(control, Choices.with_role, name)
        for name, control in self.roles.items():
            roles = source.roles(columns[name], may_group=name != choices.y)
            # The name is not in the menu's label, where $…$ would be typeset.
            control.options = tuple((f"{shorten(name, 20)} as {r}", roles[r]) for r in roles)
            role = name in choices.log, choices.groups.get(name)
            control.value = role if role in roles.values() else next(iter(roles.values()), None)

    def _answer(self, doubt: Doubt, label: str) -> widgets.Button:
        button = widgets.Button(description=label, layout={"width": "auto"})
        button.on_click(lambda _: self._edit(lambda old: old.answered(doubt.answers[label])))
        return button


def _fill(row: widgets.HBox, controls: list[widgets.Widget]) -> None:
    old, row.children = row.children, controls
    for control in old:
        close_all(control)


def _box(label: str, hint: str, width: int = 235) -> widgets.Text:
    look = {"style": WHOLE_LABEL, "layout": {"width": f"{width}px"}}
    return widgets.Text(description=label, placeholder=hint, continuous_update=False, **look)


def _cause(error: Exception) -> str:
    return f"{error.strerror}." if isinstance(error, OSError) else str(error)
