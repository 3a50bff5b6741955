"""A picture, its plots, and the marks on them. Sizes are pixels, at the picture's own width.

Every mark has a name. One that is made inside `Picture.frame` moves: it lasts until the next
frame, which starts afresh. Any other stays for good.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import lru_cache
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D, Bbox, BboxTransform
from numpy.typing import ArrayLike

from lib.arrays import Array
from lib.drawing.look import DATA, GUIDE, INK, LINE, WIDTH
from lib.text import number, shorten

Range = tuple[float, float]
ON_TOP = 5  # the order of points and words, which nothing may cover


class Picture:
    def __init__(self, height: int = 330) -> None:
        self.height, self.moving = height, False
        self.figure = Figure((WIDTH / 72, height / 72), dpi=72)
        self.plots: list[Plot] = []

    def plot(
        self,
        across: Range,
        xlim: Range,
        ylim: Range,
        xlabel: str = "",
        ylabel: str = "",
        up: Range | None = None,
    ) -> "Plot":
        """A plot with fixed limits, between given pixels. An axis with no label is not drawn."""
        (left, right), (bottom, top) = across, up or (46, self.height - 30)
        self.plots.append(plot := Plot(self, Bbox([[left, bottom], [right, top]]), xlim, ylim))
        if xlabel:
            plot.x_axis(xlabel)
        if ylabel:
            plot.y_axis(ylabel)
        return plot

    @contextmanager
    def frame(self) -> Iterator[None]:
        for plot in self.plots:
            plot.marks = {name: m for name, m in plot.marks.items() if not m.get_animated()}
        self.moving = True
        try:
            yield
        finally:
            self.moving = False

    def marks(self) -> list[Artist]:
        """What is on show, from the back to the front."""
        shown = [mark for plot in self.plots for mark in plot.marks.values()]
        return sorted(shown, key=Artist.get_zorder)


class Plot:
    def __init__(self, picture: Picture, box: Bbox, xlim: Range, ylim: Range) -> None:
        self.picture, self.box, self.xlim, self.ylim = picture, box, xlim, ylim
        self.to_pixels = BboxTransform(Bbox(np.transpose([xlim, ylim])), box)
        self.pixel = np.ptp([xlim, ylim], axis=1) / box.size  # its width and height, in the data
        self.clip = box.padded(1)
        self.marks: dict[str, Any] = {}

    def _new(self, name: str, kind: type, **look: Any) -> Any:
        """Put an empty mark on the plot, in place of any that has its name."""
        self.marks[name] = mark = copy(_template(kind, **look))
        mark.set_transform(self.to_pixels)
        mark.set_clip_box(self.clip)
        mark.set_animated(self.picture.moving)
        mark.set_figure(self.picture.figure)
        return mark

    def curve(
        self,
        name: str,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = LINE,
        width: float = 2.5,
        dashed: bool = False,
    ) -> Line2D:
        """A line through some points, with a gap at each NaN."""
        look: dict[str, Any] = {"lw": width, "ls": "--" if dashed else "-", "marker": ""}
        line = self._new(name, Line2D, color=colour, solid_capstyle="butt", **look)
        line.set_data(x, y)
        return line

    def line(self, name: str, b0: float, b1: float, colour: str = LINE, width: float = 3) -> None:
        self.curve(name, self.xlim, b0 + b1 * np.array(self.xlim), colour, width)

    def reference(self, name: str, b0: float, b1: float) -> None:
        """A dashed line: the best one, or the true one."""
        self.curve(name, self.xlim, b0 + b1 * np.array(self.xlim), INK, 1.6, dashed=True)

    def sticks(
        self, name: str, x: Array, start: ArrayLike, end: ArrayLike, colour: str, width: float
    ) -> None:
        """Vertical segments."""
        heights = np.column_stack(np.broadcast_arrays(start, end, x * np.nan))
        self.curve(name, np.repeat(x, 3), heights.ravel(), colour, width)

    def dots(
        self,
        name: str,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = DATA,
        size: float = 0,
        shape: str = "o",
        hollow: bool = False,
    ) -> None:
        """Points, which are smaller when there are many."""
        size = size or float(np.interp(np.size(x), [10, 40, 300], [10, 6, 4]))
        look: dict[str, Any] = {"marker": shape, "ls": "", "zorder": ON_TOP, "mec": colour}
        look |= {"mfc": "none", "mew": 2} if hollow else {"mfc": colour, "mew": 0}
        points = self._new(name, Line2D, color=colour, markersize=size, **look)
        points.set_clip_box(self.box.padded(size))
        points.set_data(np.atleast_1d(x), np.atleast_1d(y))

    def shapes(
        self, name: str, outlines: ArrayLike, colour: str, fill: float = 0.2, edge: float = 1
    ) -> None:
        """Polygons, each a list of corners. `fill` runs from clear, 0, to solid, 1."""
        look: dict[str, Any] = {"facecolor": to_rgba(colour, fill), "edgecolor": colour, "lw": edge}
        self._new(name, PolyCollection, **look).set_verts(list(np.array(outlines)))

    def boxes(self, name: str, corners: tuple[ArrayLike, ...], colour: str, **look: float) -> None:
        """Rectangles from (x0, y0) to (x1, y1)."""
        x0, y0, x1, y1 = np.broadcast_arrays(*map(np.atleast_1d, corners))
        outlines = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]).transpose(2, 0, 1)
        self.shapes(name, outlines, colour, **look)

    def squares(self, name: str, x: Array, start: ArrayLike, end: ArrayLike, colour: str) -> None:
        """On each vertical segment, a shape that is square on the screen and faces the middle."""
        side = np.abs(np.subtract(end, start)) * self.pixel[0] / self.pixel[1]
        other = np.where(x > np.mean(self.xlim), x - side, x + side)
        self.boxes(name, (x, start, other, end), colour)

    def bar(self, label: str, place: float, height: float, colour: str) -> None:
        """A vertical bar with its label below. An arrow says that it runs out of the plot."""
        self.boxes(label, (place - 0.36, 0, place + 0.36, height), colour, fill=1, edge=0)
        self.words(f"{label} label", label, (place, 0), (0, -18))
        if height > self.ylim[1]:
            self.words(f"{label} arrow", "▲", (place, self.ylim[1]), (0, 2), colour)

    def words(
        self,
        name: str,
        text: str,
        at: ArrayLike,
        nudge: Range = (0, 0),
        colour: str = INK,
        align: str = "center",
        size: float = 14,
        turn: float = 0,
    ) -> None:
        """Text whose baseline stands `nudge` pixels from a point, turned by `turn` degrees."""
        font = {"family": "DejaVu Sans", "size": size, "weight": 400, "style": "normal"}
        look: dict[str, Any] = {"ha": align, "rotation": turn, "rotation_mode": "anchor"}
        look |= {"parse_math": False, "usetex": False, "zorder": ON_TOP, "clip_on": False}
        words = self._new(name, Text, color=colour, **font, **look)
        words.set_transform(self.to_pixels + Affine2D().translate(*nudge))
        words.set_position(tuple(np.asarray(at, float)))
        words.set_text(text)

    def key(self, *entries: tuple[str, str]) -> None:
        """Above the plot, name the things in it, each in its own colour."""
        corner, gap = (self.xlim[0], self.ylim[1]), 0.0
        for k, (text, colour) in enumerate(entries):
            self.words(f"key {k}", text, corner, (gap, 11), colour, "left")
            gap += text_width(text) + 14

    def x_axis(self, label: str) -> None:
        low = self.ylim[0]
        ticks, label = _ticks(self.xlim, self.box.width / 75, label)
        self.curve("x axis", self.xlim, [low, low], GUIDE, 1)
        for at, text in ticks.items():
            self.words(f"x axis {at}", text, (at, low), (0, -17), GUIDE, size=13)
        label = fitted(label, self.box.width + 20)
        self.words("x axis label", label, (sum(self.xlim) / 2, low), (0, -37))

    def y_axis(self, label: str) -> None:
        left = self.xlim[0]
        ticks, label = _ticks(self.ylim, self.box.height / 48, label)
        self.curve("y axis", [left, left], self.ylim, GUIDE, 1)
        for at, text in ticks.items():
            self.words(f"y axis {at}", text, (left, at), (-6, -4.5), GUIDE, "right", 13)
        gap = 13 + max((text_width(text, 13) for text in ticks.values()), default=0)
        label = fitted(label, self.box.height + 20)
        self.words("y axis label", label, (left, sum(self.ylim) / 2), (-gap, 0), turn=90)


@lru_cache(maxsize=512)
def _template(kind: type, **look: Any) -> Any:
    """An empty mark to copy, which is several times quicker than to make one."""
    no_data: dict[type, list[list[float]]] = {Line2D: [[], []], PolyCollection: [[]], Text: []}
    return kind(*no_data[kind], **look)


def _ticks(limits: Range, room: float, label: str) -> tuple[dict[float, str], str]:
    """A few round values with short texts. What they share, if it is long, goes in the label."""
    low, high = limits
    locator = MaxNLocator(int(np.clip(room + 1, 4, 8)), steps=[1, 2, 5, 10])
    base = float(f"{low:.11g}") if max(-low, high) > 2000 * (high - low) else 0.0
    ticks = [t for t in locator.tick_values(low - base, high - base) if low <= base + t <= high]
    size = max(map(abs, ticks), default=0)
    unit = 10.0 ** (3 * np.floor(np.log10(size or 1) / 3)) if not 0.01 < size < 10_000 else 1.0
    suffix = {1: "", 1e3: "k", 1e6: "M"}.get(unit)
    if base:
        label += f" {'−' if base > 0 else '+'} {number(abs(base), 11)}"
    if suffix is None:
        label += f" (× {number(unit)})"
    texts = [f"{round(t / unit, 9) + 0:g}{suffix or ''}" if t else "0" for t in ticks]
    return {base + t: text.replace("-", "−") for t, text in zip(ticks, texts, strict=True)}, label


def text_width(text: str, size: float = 14) -> float:
    """About how wide the browser will set it."""
    wide = sum(east_asian_width(letter) == "W" or letter in "●━■□▲◆MWmw" for letter in text)
    narrow = sum(letter in " .,:il()jtfr₀₁" for letter in text)
    return size * (0.63 * len(text) + 0.33 * wide - 0.27 * narrow)


def fitted(text: str, pixels: float) -> str:
    """The text, shortened if it must be."""
    return shorten(text, int(len(text) * min(1, pixels / (text_width(text) or 1))))


def padded(*values: ArrayLike, margin: float = 0.07) -> Range:
    """Limits that hold all the values, with room to spare."""
    low, high = min(float(np.min(v)) for v in values), max(float(np.max(v)) for v in values)
    room = margin * ((high - low) or abs(high) or 1)
    return low - room, high + room
