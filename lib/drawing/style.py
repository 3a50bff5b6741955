"""The look that every figure shares: colours, panels, marks and controls. Sizes are CSS pixels."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets as widgets
import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import EngFormatter, FixedLocator, MaxNLocator
from numpy.typing import ArrayLike

from lib.arrays import Array
from lib.drawing.explorer import DENSITY
from lib.text import number

# One colour, one meaning. Most are Okabe and Ito's, which stay apart under colour blindness.
DATA = "#2b2b2b"
LINE = "#0072b2"
RESIDUAL = "#c85200"
EXPLAINED = "#00856a"
TOTAL = "#7b4ea3"
PRODUCT = "#a67c00"  # products of two deviations: Sxy, and the cross term
GUIDE = "#6e6e6e"  # means, and other construction lines
REFERENCE: dict[str, Any] = {"color": "black", "ls": (0, (4, 3)), "lw": 1.3}  # best, or true

WIDTH, HEIGHT = 760, 340
Range = tuple[float, float]

# A decorator for every figure. The learner's own matplotlib settings stay as they were.
styled = matplotlib.rc_context(
    {
        "font.size": 10.5,
        "font.family": "DejaVu Sans",
        "text.parse_math": False,  # a column may be called "cost in $"
        "text.usetex": False,
        "text.color": DATA,
        "figure.autolayout": False,
        "figure.constrained_layout.use": False,
        "axes.facecolor": "white",
        "axes.edgecolor": GUIDE,
        "axes.labelcolor": DATA,
        "axes.grid": False,
        "axes.titlesize": 10.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.limits": (-3, 5),
        "xtick.color": DATA,
        "ytick.color": DATA,
        "xtick.labelsize": 9.5,
        "ytick.labelsize": 9.5,
    }
)


def canvas(height: int = HEIGHT) -> Figure:
    figure = Figure((WIDTH / 100, height / 100), dpi=100 * DENSITY, facecolor="white")
    FigureCanvasAgg(figure)
    return figure


def panel(
    figure: Figure,
    across: Range,
    xlim: Range,
    ylim: Range,
    xlabel: str = "",
    ylabel: str = "",
    up: Range | None = None,
) -> Axes:
    """Axes with fixed limits, between given pixels. An axis with no label has no ticks."""
    height = figure.bbox.height / DENSITY
    (left, right), (bottom, top) = across, up or (50, height - 36)
    box = (left / WIDTH, bottom / height, (right - left) / WIDTH, (top - bottom) / height)
    axes = figure.add_axes(box, xlim=xlim, ylim=ylim, autoscale_on=False)
    _mark(axes.xaxis, xlabel, xlim, (right - left) // 70)
    widest = _mark(axes.yaxis, ylabel, ylim, (top - bottom) // 45)
    # Labels and the title get fixed places, which spares matplotlib measuring every tick.
    axes.xaxis.set_label_coords(0.5, -27 / (top - bottom))
    axes.yaxis.set_label_coords(-(14 + 8.4 * widest) / (right - left), 0.5)
    axes.set_title("", y=1)
    return axes


def _mark(axis: Axis, label: str, limits: Range, room: float) -> int:
    """Give an axis its label and a few round ticks. Return the length of the longest one's text."""
    low, high = limits
    ticks = MaxNLocator(int(np.clip(room, 3, 6)), steps=[1, 2, 5, 10]).tick_values(low, high)
    ticks = [tick for tick in ticks if label and low <= tick <= high]
    axis.set_label_text(label)
    axis.set_major_locator(FixedLocator(ticks))
    if 1e4 <= max(-low, high) < 20 * (high - low):
        axis.set_major_formatter(EngFormatter(sep=""))
    return max(map(len, axis.get_major_formatter().format_ticks(ticks)), default=0)


def key(axes: Axes, *entries: tuple[str, str]) -> None:
    """Above a panel, name the things in it, each in its own colour."""
    anchor: Any = axes.transAxes
    place, gap = (0, 1), (0, 9)
    for words, colour in entries:
        anchor = axes.annotate(
            words,
            place,
            gap,
            xycoords=anchor,
            textcoords="offset points",
            color=colour,
            va="bottom",
        )
        place, gap = (1, 0), (11, 0)


def drawable(name: str, fallback: str, room: int = 24) -> str:
    """The name, if it fits beside an axis and the font has all of its letters."""
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    fits = 0 < len(name) <= room and all(font.get_char_index(ord(letter)) for letter in name)
    return name if fits else fallback


def padded(*values: ArrayLike, margin: float = 0.06) -> Range:
    """Limits that hold all the values, with room to spare."""
    low, high = min(float(np.min(v)) for v in values), max(float(np.max(v)) for v in values)
    room = margin * ((high - low) or abs(high) or 1)
    return low - room, high + room


def moving(axes: Axes, colour: str = LINE, **look: Any) -> Line2D:
    """An empty line that each frame fills in."""
    look = {"color": colour, "lw": 2, "animated": True, **look}
    return axes.plot([], [], **look)[0]


def dots(axes: Axes, x: ArrayLike = (), y: ArrayLike = (), count: int = 0, **look: Any) -> Line2D:
    """Data points: smaller when there are many, and on top of whatever else moves."""
    count = count or np.size(x)
    size = 7 if count <= 12 else 4.5 if count <= 60 else 2.5
    look = {"ls": "", "marker": "o", "ms": size, "mew": 0, "zorder": 5, "color": DATA} | look
    return axes.plot(x, y, animated=True, **look)[0]


def set_line(line: Line2D, b0: float, b1: float) -> None:
    ends = np.array(line.axes.get_xlim())  # type: ignore[union-attr]
    line.set_data(ends, b0 + b1 * ends)


def set_sticks(line: Line2D, x: Array, start: ArrayLike, end: ArrayLike) -> None:
    """Upright segments, as one line with gaps, which draws far quicker than many lines."""
    line.set_data(
        np.repeat(x, 3), np.column_stack(np.broadcast_arrays(start, end, x * np.nan)).ravel()
    )


def boxes(axes: Axes, colour: str, **look: Any) -> PolyCollection:
    shapes = PolyCollection([], facecolor=to_rgba(colour, 0.2), edgecolor=colour, lw=0.8)
    shapes.set(animated=True, **look)
    axes.add_collection(shapes, autolim=False)
    return shapes


def set_boxes(shapes: PolyCollection, *corners: ArrayLike) -> None:
    """Rectangles from (x0, y0) to (x1, y1)."""
    x0, y0, x1, y1 = np.broadcast_arrays(*corners)
    shapes.set_verts(np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]).transpose(2, 0, 1))  # type: ignore[arg-type]


def set_squares(shapes: PolyCollection, x: Array, start: ArrayLike, end: ArrayLike) -> None:
    """On each upright segment, a shape that is square on the screen and faces the middle."""
    axes: Any = shapes.axes
    aspect = axes.viewLim.width / axes.viewLim.height * axes.bbox.height / axes.bbox.width
    side = np.abs(np.subtract(end, start)) * aspect
    set_boxes(shapes, x, start, np.where(x > np.mean(axes.get_xlim()), x - side, x + side), end)


def bars(axes: Axes, colours: dict[str, str], upright: bool = True) -> Callable[..., None]:
    """Named bars. The function returned takes each one's length, or its (start, end)."""
    axis, count = axes.xaxis if upright else axes.yaxis, len(colours)
    axis.set_ticks(range(count), list(colours), fontsize=10.5)
    axis.set_tick_params(length=0)
    if upright:
        axes.set_xlim(-0.6, count - 0.4)
    else:
        axes.set_ylim(count - 0.4, -0.6)
    shapes = [Rectangle((0, 0), 0, 0, color=c, lw=0, animated=True) for c in colours.values()]
    for shape in shapes:
        axes.add_artist(shape)

    def set_bars(*sizes: float | Range) -> None:
        for place, (shape, size) in enumerate(zip(shapes, sizes, strict=True)):
            start, end = size if isinstance(size, tuple) else (0, size)
            if upright:
                shape.set_bounds(place - 0.36, start, 0.72, end - start)
            else:
                shape.set_bounds(start, place - 0.36, end - start, 0.72)

    return set_bars


def grid(low: float, high: float, stops: int = 60, also: Iterable[float] = ()) -> list[float]:
    """Round numbers from about low to about high, with `also` slipped in among them."""
    power = math.floor(math.log10((high - low) / stops))
    unit = min((1, 2, 5, 10), key=lambda u: abs(math.log(u * 10.0**power * stops / (high - low))))
    step = unit * 10.0**power
    values = [
        float(f"{k * unit}e{power}") for k in range(round(low / step), round(high / step) + 1)
    ]
    extra = {float(value) for value in also}
    return sorted(extra | {v for v in values if all(abs(v - e) > step / 20 for e in extra)})


def nearest(values: Sequence[float], wanted: float) -> float:
    return min(values, key=lambda value: abs(value - wanted))


def slider(label: str, values: Sequence[float], start: float, width: int = 330) -> widgets.Widget:
    """A slider over exact values. It sends positions, so the browser never rounds a value."""
    reach = max(abs(values[0]), abs(values[-1])) / (values[-1] - values[0])
    digits = 4 + max(0, math.floor(math.log10(reach)))
    options, value = [(number(value, digits), value) for value in values], nearest(values, start)
    made = control(widgets.SelectionSlider, label, width, options=options, value=value)
    made.layout.flex = "1 1 auto"  # a longer track, where the row has room
    return made


def menu(label: str, options: Sequence[tuple[str, Any]], width: int = 330) -> widgets.Widget:
    return control(widgets.Dropdown, label, width, options=options)


def control(kind: Any, label: str, width: int, **options: Any) -> widgets.Widget:
    """A widget whose label is never cut short."""
    style = (
        {"description_width": "initial"} if hasattr(kind.style.klass, "description_width") else {}
    )
    return kind(description=label, style=style, layout={"width": f"{width}px"}, **options)
