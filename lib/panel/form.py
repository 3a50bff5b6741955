"""The form. Its controls edit one value, `Choices`, and all that it shows is made from that.
The result is an ordinary output, which is saved with the notebook just as it is shown."""

import base64
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from IPython.display import DisplayHandle, display

from lib import datasets, tables
from lib.drawing import render
from lib.drawing.outputs import TO_REVIVE
from lib.panel import source
from lib.panel.choices import Choices, Memory
from lib.panel.controls import Controls
from lib.panel.design import Design
from lib.panel.report import Report
from lib.stills import STILL
from lib.text import alert, folded, plain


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
        asked = asked.with_options(**options)
        self._memory, self._metadata = Memory(asked), dict[str, Any]()
        self.choices, self._earlier = self._memory.recall() or asked, list[Choices]()
        self._output: DisplayHandle | None = None
        self.reading: tables.Reading | None = None
        self.controls = Controls(self.edit)
        self.controls.undo.on_click(lambda _: self._undo())
        self.controls.again.on_click(lambda _: self._read_again())
        self._show()

    def edit(self, change: Callable[[Choices], Choices]) -> None:
        """Change the choices, and show the result. A change that makes no sense is refused."""
        try:
            choices = change(self.choices)
        except (ValueError, OSError) as error:
            return self._show(alert(plain(f"{_cause(error)} Nothing has changed.")))
        self._earlier.append(self.choices)
        self._adopt(choices)

    def _undo(self) -> None:
        if self._earlier:
            self._adopt(self._earlier.pop())

    def _read_again(self) -> None:
        self.reading = None
        self._show("<p>Read again. An upload is a copy: after mending yours, upload it again.</p>")

    def _adopt(self, choices: Choices) -> None:
        if (choices.path, choices.options) != (self.choices.path, self.choices.options):
            self.reading = None
        self.choices = choices
        self._metadata = self._memory.remember(choices)
        self._show()

    def _show(self, note: str = "") -> None:
        self.controls.status.value = "Working…"
        self.report: Report | None = None
        self.html, choices, question, answers = note, self.choices, "", {}
        name = choices.path or "The penguins"
        try:
            path = Path(choices.path or datasets.PENGUINS)
            self.reading = self.reading or tables.read(path, **choices.options)
            self.html += source.describe(name, self.reading)
            choices = source.with_columns(choices, self.reading.table)
            self.html += self._fit(Design(self.reading, choices))
        except tables.Doubt as doubt:
            question, answers = f"{name}: {doubt.question}", doubt.answers
            self.html = f"<p>{plain(name)}: no fit, until the question is answered.</p>{self.html}"
        except (ValueError, OSError) as error:
            self.html = alert(plain(f"{name}: {_cause(error)}")) + self.html
        self.controls.show(choices, self.reading.table if self.reading else None)
        buttons = {label: partial(Choices.answered, answer=a) for label, a in answers.items()}
        self.controls.ask(question, buttons)
        self.controls.undo.disabled = not self._earlier
        if self._output:
            self._output.update(self._bundle(), metadata=self._metadata, raw=True)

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
        if self._memory.recall():
            self._metadata = self._memory.remember(self.choices)
        self._output = DisplayHandle()
        self._output.display(self._bundle(), metadata=self._metadata, raw=True)

    def _bundle(self) -> dict[str, str]:
        page = f'<div class="lsq-report" style="max-width:760px;font-size:14px">{self.html}</div>'
        bundle = {"text/html": page, "text/plain": "The fit of the table that the form has read."}
        if self.report:
            bundle["image/png"] = base64.b64encode(render.png(self.report.picture)).decode()
        return bundle


def _cause(error: Exception) -> str:
    return f"{error.strerror}." if isinstance(error, OSError) else str(error)
