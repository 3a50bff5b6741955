"""Controls + a drawing = a live picture.

It has three layers. What never moves is sent once, some of it behind and some in front. Between
them is the frame: the marks that move, with their numbers.
"""

import base64
import html
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import ipywidgets as widgets
from traitlets import Bunch

from lib.drawing import outputs, render
from lib.drawing.controls import Attention, Slider, wrapping_row
from lib.drawing.flipbook import Flipbook
from lib.drawing.look import STYLE
from lib.drawing.plot import ON_TOP, Picture
from lib.stills import STILL
from lib.text import number, plain

Numbers = dict[str, float | str]  # what a drawing reports, by label


class Explorer:
    """`draw` takes each control's value by name, makes the moving marks, and returns its numbers.

    It is also called for values that are not chosen yet, so it must change nothing else.
    `comment` takes the same values, and returns a sentence in HTML.
    """

    def __init__(
        self,
        picture: Picture,
        draw: Callable[..., Numbers],
        controls: Mapping[str, widgets.ValueWidget],
        description: str,
        note: str = "",
        comment: Callable[..., str] | None = None,
    ) -> None:
        self.picture, self.controls, self.description = picture, controls, description
        self._draw, self._comment, self._note, self._busy = draw, comment, note, False
        self._start = self.values()
        sliders = [control for control in controls.values() if isinstance(control, Slider)]

        fixed = picture.marks()
        behind = render.svg([mark for mark in fixed if mark.zorder < ON_TOP], picture.height)
        front = render.svg([mark for mark in fixed if mark.zorder >= ON_TOP], picture.height)
        self.front = widgets.HTML(
            f'<div role="img" aria-label="{html.escape(description)}">{front}</div>'
        )
        self.book = Flipbook(sliders, self._frame_at)
        self.book.show(self.frame())
        layers = widgets.Box([widgets.HTML(STYLE + behind), self.book.stack, self.front])
        self.reset_button = widgets.Button(description="Reset", layout={"width": "70px"})
        row = [control.row if control in sliders else control for control in controls.values()]
        top = wrapping_row(*row, self.reset_button)
        self.message = widgets.HTML(layout={"margin": "0"})  # why typing could not be read
        self.widget = widgets.VBox([top, self.message, layers.add_class("lsq-layers")])
        self.widget.add_class("lsq-figure")
        self.helpers: list[widgets.Widget] = []  # which have no view, and close with the rest

        self.reset_button.on_click(lambda _: self.reset())
        for control in controls.values():
            control.observe(self._moved, "value")
        for slider in sliders:
            slider.box.observe(partial(self._typed, slider), "value")
            attention = Attention(slider)
            attention.on_dom_event(partial(self._noticed, slider))
            self.helpers.append(attention)
        outputs.close_on_rerun(self.close)

    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def frame(self, **changed: Any) -> str:
        """The moving marks and the numbers, for the controls' values with any changes."""
        values = self.values() | changed
        with self.picture.frame():
            numbers = self._draw(**values)
        moving = [mark for mark in self.picture.marks() if mark.get_animated()]
        cells = "".join(
            f"<div>{label}: <b>{value if isinstance(value, str) else number(value)}</b></div>"
            for label, value in numbers.items()
        )
        words = plain(self._note) if self._note else ""
        if self._comment:  # two lines are reserved, to keep the page still
            words = f"<div style='min-height:3em'>{self._comment(**values)}</div>{words}"
        text = f"<div style='font-size:14.5px'><div class='lsq-numbers'>{cells}</div>{words}</div>"
        return render.svg(moving, self.picture.height) + text

    def _frame_at(self, slider: Slider, value: float) -> str:
        [name] = [name for name, control in self.controls.items() if control is slider]
        return self.frame(**{name: value})

    def _moved(self, change: Bunch) -> None:
        self.message.value = ""
        if self._busy:
            return
        if isinstance(change.owner, Slider):
            self.book.turn(change.owner)
        else:
            self.book.show(self.frame())

    def _noticed(self, slider: Slider, event: dict[str, Any]) -> None:
        if event.get("buttons"):  # the pointer has only strayed, in the middle of a drag
            return
        if event["type"] in Attention.COMING:
            self.book.expect(slider)
        else:
            self.book.pause()

    def _typed(self, slider: Slider, change: Bunch) -> None:
        slider.box.value = ""
        if not change.new.strip():
            return
        try:
            wanted = slider.read(change.new)
        except ValueError as error:
            self.message.value = f"<div role='alert'>{plain(error)}</div>"
            return
        with self.changing():
            slider.go_exactly(wanted)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Change any controls, or the data, and then draw once."""
        nested, self._busy = self._busy, True
        self.message.value = ""
        try:
            yield
        finally:
            self._busy = nested
            if not nested:
                self.book.show(self.frame())

    def set(self, **values: Any) -> None:
        """Move several controls. A slider goes to its nearest stop."""
        with self.changing():
            for name, value in values.items():
                control = self.controls[name]
                control.value = control.nearest(value) if isinstance(control, Slider) else value

    def reset(self) -> None:
        with self.changing():
            for name, control in self.controls.items():
                if isinstance(control, Slider) and len(control.options) > len(control.stops):
                    control.go_exactly(self._start[name])  # which takes the typed stop away
            self.set(**self._start)

    def close(self) -> None:
        self.book.close()
        for widget in (*self.helpers, self.widget):
            outputs.close_all(widget)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        """One output with several faces: the widget where a kernel runs, and stills elsewhere."""
        self.frame()
        caption = f"<p><em>A still picture. To move it, {outputs.TO_REVIVE}.</em></p>"
        bundle = self.widget._repr_mimebundle_() | {
            "text/html": outputs.still(self.picture, self.description) + caption,
            "image/png": base64.b64encode(render.png(self.picture)).decode(),
            "text/plain": self.description,
        }
        return bundle, {STILL: True, "image/png": {"alt": self.description}}
