"""Controls + a drawing = a live picture.

It has three layers. What never moves is sent once, some of it behind and some in front. Between
them is the frame: the marks that move, with their numbers.
"""

import base64
import html
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
from traitlets import Bunch

from lib.drawing import outputs, render
from lib.drawing.controls import Slider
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
        self.book = Flipbook(sliders)
        self.book.show(self.frame())
        layers = widgets.Box([widgets.HTML(STYLE + behind), self.book.stack, self.front])
        self.reset_button = widgets.Button(description="Reset", layout={"width": "70px"})
        row = [control.row if control in sliders else control for control in controls.values()]
        top = widgets.HBox(
            [*row, self.reset_button], layout={"flex_flow": "row wrap", "grid_gap": "0 8px"}
        )
        self.widget = widgets.VBox([top, layers.add_class("lsq-layers")]).add_class("lsq-figure")
        self.helpers: list[widgets.Widget] = []  # which have no view, and close with the rest

        self.reset_button.on_click(lambda _: self.reset())
        for control in controls.values():
            control.observe(self._moved, "value")
        for slider in sliders:
            slider.box.observe(lambda change, slider=slider: self._typed(slider, change), "value")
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

    def _moved(self, change: Bunch) -> None:
        if self._busy:
            return
        if isinstance(slider := change.owner, Slider):
            [name] = [name for name, control in self.controls.items() if control is slider]
            self.book.turn(slider, lambda value: self.frame(**{name: value}))
        else:
            self.book.show(self.frame())

    def _typed(self, slider: Slider, change: Bunch) -> None:
        if change.new:
            with self.changing():
                slider.take_typed(change)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Change any controls, or the data, and then draw once."""
        nested, self._busy = self._busy, True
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
        self.set(**self._start)

    def close(self) -> None:
        self.book.close()
        for widget in (*self.helpers, self.book.pages[0], self.widget):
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
