"""Lesson 05: SST, SSR and SSE, when they add up and when they do not."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lib.arrays import Array
from lib.drawing import style
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.scene import Names, Scene
from lib.drawing.style import (
    DATA,
    EXPLAINED,
    GUIDE,
    LINE,
    PRODUCT,
    RESIDUAL,
    TOTAL,
    canvas,
    key,
    panel,
    slider,
    styled,
)
from lib.text import tidy

Sums = tuple[float, float, float]


def _sums(y: Array, fitted: Array) -> Sums:
    sst, ssr, sse = (float(v @ v) for v in (y - y.mean(), fitted - y.mean(), y - fitted))
    return sst, tidy(ssr, sst), tidy(sse, sst)


def _ledger(figure: Figure, extremes: Iterable[Sums]) -> Callable[[Sums], Numbers]:
    """SST as one bar, over SSR and SSE end to end, over the gap between the two."""
    longest = max(max(sst, ssr + sse) for sst, ssr, sse in extremes) or 1
    axes = panel(figure, (100, 745), (0, 1.02 * longest), (0, 1), "sum of squares", up=(46, 122))
    set_bars = style.bars(axes, {"SST": TOTAL, "SSR + SSE": RESIDUAL, "gap": PRODUCT}, False)
    explained = style.boxes(axes, EXPLAINED, facecolor=EXPLAINED, edgecolor="white", zorder=3)

    def show(sums: Sums) -> Numbers:
        sst, ssr, sse = sums
        set_bars(sst, (ssr, ssr + sse), (ssr + sse, sst))
        style.set_boxes(explained, [0], 0.63, ssr, 1.37)
        gap = tidy(sst - ssr - sse, sst)
        return {"SST": sst, "SSR": ssr, "SSE": sse, "SST − SSR − SSE": gap}

    return show


@styled
def three_sums(x: Any, y: Any, names: Names = ("x", "y")) -> Explorer:
    """The three sums as squares and as bars, for any line."""
    data = Scene(x, y, names)
    low, high = min(0, data.b1) - 0.2 * data.tilt, max(0, data.b1) + 0.3 * data.tilt
    b1s, lifts = style.grid(low, high, 40, [data.b1]), data.heights(0.7, 0.7, about=0)
    few, d = data.few("squares"), data.x - data.x_bar
    figure = canvas(380)
    reach = data.y_bar + data.reach(lifts, b1s, data.x_bar)
    titles = {"SST: point to ȳ": TOTAL, "SSR: line to ȳ": EXPLAINED, "SSE: point to line": RESIDUAL}
    squares, lines = [], []
    for k, (title, colour) in enumerate(titles.items()):
        unlabelled = {"ylabel": ""} if k else {}
        axes = data.panel(figure, (66 + 232 * k, 282 + 232 * k), reach, up=(178, 348), **unlabelled)
        key(axes, (title, colour))
        axes.axhline(data.y_bar, color=GUIDE, lw=1)
        squares.append(style.boxes(axes, colour))
        lines.append(style.moving(axes, visible=k > 0))

    def fitted(b1: float, lift: float) -> Array:
        return data.y_bar + lift + b1 * d

    corners = [fitted(b1, lift) for b1 in (b1s[0], b1s[-1]) for lift in (lifts[0], lifts[-1])]
    show = _ledger(figure, [_sums(data.y, corner) for corner in corners])

    def draw(b1: float, lift: float) -> Numbers:
        y_hat = fitted(b1, lift)
        spans: list[Any] = [
            (data.y[few], data.y_bar),
            (y_hat[few], data.y_bar),
            (data.y[few], y_hat[few]),
        ]
        for shapes, line, span in zip(squares, lines, spans, strict=True):
            style.set_squares(shapes, data.x[few], *span)
            style.set_line(line, data.through_mean(b1) + lift, b1)
        return show(_sums(data.y, y_hat))

    controls = {"b1": slider("slope b₁", b1s, data.b1), "lift": slider("lift the line", lifts, 0)}
    description = (
        "The same data three times, with squares from each point to the mean, from the line to the "
        "mean, and from each point to the line. Below, the bars for SSR and SSE, end to end, are "
        "exactly as long as the bar for SST."
    )
    return Explorer(figure, draw, controls, description, data.note)


@styled
def no_intercept(x: Any, y: Any, names: Names = ("x", "y")) -> Explorer:
    """The best line through the origin, as the data are lifted away from it."""
    data = Scene(x, y, names)

    def slope(y: Array) -> float:
        return float(data.x @ y / (data.x @ data.x))

    # Each unit of lift adds `per_unit` to the residuals. Go on until SSE is well past SST.
    now, per_unit = (v - slope(v) * data.x for v in (data.y, np.ones(data.n)))
    enough = 1.35 * data.rise * data.n**0.5 - now @ per_unit / np.linalg.norm(per_unit)
    lifts = style.grid(0, max(enough / np.linalg.norm(per_unit), data.rise), 40)
    ends = [data.y + lift for lift in (lifts[0], lifts[-1])]
    data.xlim = style.padded(data.x, [0])
    figure = canvas(380)
    axes = data.panel(
        figure, (100, 745), 0, *ends, *(slope(y) * data.x for y in ends), up=(178, 348)
    )
    key(axes, ("━ best line through the origin", LINE), ("┃ residuals", RESIDUAL), ("─ ȳ", GUIDE))
    style.dots(axes, [0], [0], color=LINE, mfc="white", mew=1.5)
    mean, move = style.moving(axes, GUIDE, lw=1), data.line(axes)
    show = _ledger(figure, [_sums(y, slope(y) * data.x) for y in ends])

    def draw(lift: float) -> Numbers:
        y = data.y + lift
        b1 = slope(y)
        move(0, b1, y)
        style.set_line(mean, y.mean(), 0)
        data.dots.set_ydata(y[data.shown])
        sst, _, sse = sums = _sums(y, b1 * data.x)
        total = tidy(np.sum(y - b1 * data.x), data.n * data.rise)
        return show(sums) | {"Sum of residuals": total, "R²": 1 - sse / sst if sst else np.nan}

    description = (
        "Data with the best line through the origin. Below, the bars for SSR and SSE, end to end, "
        "no longer match the bar for SST."
    )
    return Explorer(
        figure, draw, {"lift": slider("lift every y", lifts, 0)}, description, data.note
    )


@styled
def groups(x: Any, y: Any, group: Any, names: Names = ("x", "y")) -> Explorer:
    """Slide up to four groups together, until only the variation within them is left."""
    data = Scene(x, y, names)
    labels, member = np.unique(np.asarray(group, dtype=str), return_inverse=True)
    if member.shape != (data.n,) or len(labels) > 4:
        raise ValueError("group must give each point one label, out of at most four.")
    points = np.array([data.x, data.y])
    centres = np.array([points[:, member == k].mean(axis=1) for k in range(len(labels))])
    away = centres[member].T - points.mean(axis=1, keepdims=True)
    data.xlim = style.padded(data.x, data.x - away[0])
    figure = canvas()
    axes = data.panel(figure, (70, 745), data.y - away[1])
    data.dots.remove()
    shapes = list(zip("●△✕□", "o^xs", labels, strict=False))
    named = [(f"{sign} {style.drawable(label, 'a group', 14)}", DATA) for sign, _, label in shapes]
    key(axes, *named, ("━ one line for all", LINE))
    clouds = [
        style.dots(axes, marker=m, ms=4, mew=0.7, mfc=DATA if m == "o" else "none")
        for _, m, _ in shapes
    ]
    line = style.moving(axes, lw=2.5, zorder=6)

    def draw(percent: float) -> Numbers:
        moved = points - away * percent / 100
        for k, cloud in enumerate(clouds):
            cloud.set_data(*moved[:, data.shown[member[data.shown] == k]])
        d, rise = moved - points.mean(axis=1, keepdims=True)
        slope = d @ rise / (d @ d) if tidy(d @ d, data.sxx) else np.nan
        style.set_line(line, data.through_mean(slope), slope)
        return {"Slope": slope}

    description = (
        "A scatter plot in which each group has a marker of its own, with one line fitted to all "
        "the groups together."
    )
    controls = {"percent": slider("together, %", style.grid(0, 100, 50), 0)}
    return Explorer(figure, draw, controls, description, data.note)
