"""Controls + a drawing = a live picture.

The figure is drawn once, and that background is kept. A move restores it, draws only the artists
marked `animated`, and sends one JPEG to one Image widget.
"""

import base64
import html
import io
from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

import ipywidgets as widgets
from IPython import get_ipython
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
from traitlets import Unicode

from lib.stills import STILL
from lib.text import number, plain

DENSITY = 2  # picture pixels to a CSS pixel, for high-density screens
Numbers = dict[str, float | str]  # what a drawing reports: label → value, and "" → a sentence


class Picture(widgets.Image):
    """An Image of what `encode` returns. It can have no alt text, so give it a tooltip."""

    format = Unicode("url").tag(sync=True)
    description = Unicode().tag(sync=True)  # the browser cannot show a tooltip without this


class Explorer:
    """`draw` takes each control's value by name, moves the artists, and returns its numbers."""

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., Numbers],
        controls: Mapping[str, widgets.ValueWidget],
        description: str,
        note: str = "",
    ) -> None:
        self.figure, self.controls, self.description = figure, controls, description
        self._draw, self._note, self._paused = draw, note, False
        self._canvas = cast(FigureCanvasAgg, figure.canvas)
        self._start = {name: control.value for name, control in controls.items()}

        width = f"{figure.bbox.width / DENSITY:.0f}px"
        self.image = Picture(tooltip=description, layout={"margin": "0"})
        self.readout = widgets.HTML(layout={"margin": "0"})
        self.reset_button = widgets.Button(description="Reset", layout={"width": "70px"})
        self.reset_button.on_click(lambda _: self.reset())
        row = widgets.HBox(
            [*controls.values(), self.reset_button],
            layout={"flex_flow": "row wrap", "grid_gap": "0 6px"},
        )
        self.widget = widgets.VBox(
            [row, self.image, self.readout], layout={"width": width, "max_width": "100%"}
        )
        self.widget.add_class("lsq-figure")
        self.parts: list[widgets.Widget] = [self.widget, row, *row.children]
        self.parts += [self.image, self.readout]

        self.repaint()
        self.refresh()
        for control in controls.values():
            control.observe(self.refresh, "value")
        close_on_rerun(self.close)

    def repaint(self) -> None:
        """Draw the background anew. Call it after changing an artist that is not animated."""
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(self.figure.bbox)
        artists = [artist for axes in self.figure.axes for artist in axes.get_children()]
        self._moving = sorted((a for a in artists if a.get_animated()), key=lambda a: a.zorder)

    def refresh(self, _change: object = None) -> None:
        if self._paused:
            return
        numbers = self._draw(**{name: c.value for name, c in self.controls.items()})
        self._canvas.restore_region(self._background)
        for artist in self._moving:
            self.figure.draw_artist(artist)
        self.image.value = encode(self._canvas)
        self.readout.value = _readout(numbers, self._note)

    def set(self, **values: Any) -> None:
        """Move several controls, and draw once."""
        paused, self._paused = self._paused, True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._paused = paused
        self.refresh()

    def reset(self) -> None:
        self.set(**self._start)

    def close(self) -> None:
        close_all(self.parts)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = picture(self.image.value, self.description, self.figure.bbox.width)
        return live_or_still(self.widget, still, self.description)


def encode(canvas: FigureCanvasAgg) -> bytes:
    """What the canvas holds, as a JPEG in a data URL.

    A JPEG is several times quicker to write than a PNG. The URL is a third larger than the bytes,
    but the browser paints it about one screen refresh sooner, having nothing to load.
    """
    pixels: Any = canvas.buffer_rgba()
    frame = Image.frombuffer("RGBX", canvas.get_width_height(), pixels, "raw", "RGBX", 0, 1)
    frame.save(stream := io.BytesIO(), "jpeg", quality=80)
    return b"data:image/jpeg;base64," + base64.b64encode(stream.getvalue())


def picture(url: memoryview, description: str, pixels: float) -> str:
    return (
        f'<img alt="{html.escape(description)}" width="{pixels / DENSITY:.0f}" '
        f'style="max-width:100%" src="{bytes(url).decode()}">'
    )


def live_or_still(
    widget: widgets.Widget, still: str, description: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    """One output with two faces: the widget where a kernel runs, and HTML everywhere else."""
    caption = f"<p><em>A still picture: run the cell to move it.</em> {plain(description)}</p>"
    bundle = widget._repr_mimebundle_() | {"text/html": still + caption, "text/plain": description}
    return bundle, {STILL: True}


def _readout(numbers: Numbers, note: str) -> str:
    cells = "".join(
        f"<div>{label}: <b>{value if isinstance(value, str) else number(value)}</b></div>"
        for label, value in numbers.items()
        if label
    )
    # Fixed columns and a reserved line keep the page still while the numbers change.
    grid = "display:grid;white-space:nowrap;grid-template-columns:repeat(auto-fill,250px)"
    sentence = f'<div style="min-height:3em">{numbers[""]}</div>' if "" in numbers else ""
    return (
        f'<div style="font-size:14.5px;line-height:1.5"><div style="{grid}">{cells}</div>'
        f"{sentence}{plain(note) if note else ''}</div>"
    )


def close_all(parts: Sequence[widgets.Widget]) -> None:
    for part in parts:
        for widget in (getattr(part, "layout", None), getattr(part, "style", None), part):
            if widget is not None:
                widget.close()


_open: dict[str, list[tuple[str, Callable[[], None]]]] = {}  # cell → (run, how to close)


def close_on_rerun(close: Callable[[], None]) -> None:
    """Free what this cell made on earlier runs: ipywidgets keeps a widget until it is closed."""
    request = getattr(get_ipython(), "parent_header", {})
    if cell := request.get("metadata", {}).get("cellId"):
        run, made = request["header"]["msg_id"], _open.setdefault(cell, [])
        while made and made[0][0] != run:
            made.pop(0)[1]()
        made.append((run, close))
