"""The form's widgets. They hold no state: each shows the choices, and asks to change them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import ipywidgets as widgets
import pandas as pd

from lib.drawing.controls import menu
from lib.drawing.outputs import close_all, close_on_rerun
from lib.panel import source
from lib.panel.choices import Choices
from lib.text import alert, plain, shorten

Change = Callable[[Choices], Choices]


class Controls:
    def __init__(self, edit: Callable[[Change], None]) -> None:
        self._edit, self._showing = edit, False
        self.upload = widgets.FileUpload(accept=".csv,.tsv,.txt,.dat,.xlsx,.xlsm")
        self.path = _box("or a path", "heights.csv, then Enter", 280)
        self.again, self.undo = _button("Read again"), _button("Undo")
        self.y = _sized(widgets.Select(description="y", rows=4), 340)
        self.x = _sized(widgets.SelectMultiple(description="x", rows=4), 340)
        self.predict = _box("predict at", "", 400)
        self.options = {
            "leave_out": _box("leave out rows", "5, 20-22"),
            "keep": _box("doubted rows to keep", ""),
            "rows": _box("the table's rows", "automatic, or 3-20"),
            "decimal": _box("decimal mark", "automatic, or , or ."),
            "sheet": _box("sheet", "automatic"),
            "encoding": _box("encoding", "utf-8"),
            "separator": _box("separator", "automatic, or tab"),
        }
        self.roles: dict[str, widgets.Dropdown] = {}
        self.status, self.question = widgets.HTML(), widgets.HTML()
        self.answers, self._roles = _row(), _row()
        more = widgets.Accordion([_row(self.predict, *self.options.values())])
        more.titles = ["More options"]
        top = _row(self.upload, self.path, self.again, self.undo, self.status)
        parts = [top, _row(self.y, self.x), self._roles, more, self.question, self.answers]
        self.widget = widgets.VBox(parts, layout={"max_width": "760px"})
        close_on_rerun(lambda: close_all(self.widget))

        self._on(self.upload, lambda _, files: Choices(path=source.keep(files[0])))
        self._on(self.path, lambda _, path: Choices(path=path.strip().strip("'\"")))
        self._on(self.y, lambda choices, y: replace(choices, y=y, x=list(self.x.value)))
        self._on(self.x, lambda choices, x: replace(choices, y=self.y.value, x=[*x], predict=""))
        self._on(self.predict, lambda choices, typed: replace(choices, predict=typed))
        for name, box in self.options.items():
            self._on(box, Choices.with_typed, name)

    def _on(self, control: widgets.Widget, change: Callable[..., Choices], *first: str) -> None:
        def changed(event: Any) -> None:
            if not self._showing:
                self._edit(lambda choices: change(choices, *first, event.new))

        control.observe(changed, "value")

    def show(self, choices: Choices, table: pd.DataFrame | None) -> None:
        self._showing = True
        self.upload.value, self.path.value, self.predict.value = (), choices.path, choices.predict
        self.predict.placeholder = "; ".join(choices.x)
        for name, box in self.options.items():
            box.value = choices.typed(name)
        ys, xs = ([], []) if table is None else source.offered(table)
        for select, names in ((self.y, ys), (self.x, xs)):
            select.options = tuple((shorten(name, 44), name) for name in names)
        self.y.value = choices.y if choices.y in ys else None
        self.x.value = [name for name in choices.x if name in xs]
        chosen = [name for name in (choices.y, *choices.x) if name in xs and table is not None]
        self._show_roles(choices, {} if table is None else {name: table[name] for name in chosen})
        self._showing, self.status.value = False, ""

    def _show_roles(self, choices: Choices, columns: dict[str, pd.Series]) -> None:
        if list(columns) != list(self.roles):  # otherwise keep the menus, and the keyboard's focus
            self.roles = {name: menu(f"{shorten(name, 20)} as", [], 340) for name in columns}
            _fill(self._roles, list(self.roles.values()))
            for name, control in self.roles.items():
                self._on(control, Choices.with_role, name)
        for name, control in self.roles.items():
            roles = source.roles(columns[name], may_group=name != choices.y)
            control.options = tuple(roles.items())
            role = choices.role(name)
            control.value = role if role in roles.values() else next(iter(roles.values()), None)

    def ask(self, question: str, answers: dict[str, Any]) -> None:
        """Show a question with a button for each answer's change, or take the last one away."""
        self.question.value = alert(plain(question)) if question else ""
        _fill(self.answers, [_button(label) for label in answers])
        for button in self.answers.children:
            button.on_click(lambda pressed: self._edit(answers[pressed.description]))


def _fill(row: widgets.HBox, controls: list[widgets.Widget]) -> None:
    old, row.children = row.children, controls
    for control in old:
        close_all(control)


def _row(*controls: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(controls, layout={"flex_flow": "row wrap"})


def _button(label: str) -> widgets.Button:
    return widgets.Button(description=label, layout={"width": "auto"})


def _box(label: str, hint: str, width: int = 235) -> widgets.Text:
    return _sized(widgets.Text(description=label, placeholder=hint, continuous_update=False), width)


def _sized(control: widgets.Widget, width: int) -> widgets.Widget:
    control.layout.width, control.style.description_width = f"{width}px", "initial"
    return control
