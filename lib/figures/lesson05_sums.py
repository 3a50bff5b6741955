"""Lesson 05: SST, SSR and SSE, when they add up and when they do not."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lib.arrays import Array
from lib.drawing.controls import Slider, round_values
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.look import EXPLAINED, GROUPS, GUIDE, INK, LINE, PRODUCT, RESIDUAL, TOTAL
from lib.drawing.plot import Picture, Plot, fitted, padded
from lib.figures.scene import Names, Scene
from lib.text import tidy


class Sums(NamedTuple):
    sst: float
    ssr: float
    sse: float

    @classmethod
    def of(cls, y: Array, y_hat: Array) -> "Sums":
        sst, ssr, sse = (float(v @ v) for v in (y - y.mean(), y_hat - y.mean(), y - y_hat))
        return cls(sst, tidy(ssr, sst), tidy(sse, sst))

    def numbers(self) -> Numbers:
        gap = tidy(self.sst - self.ssr - self.sse, self.sst)
        return {"SST": self.sst, "SSR": self.ssr, "SSE": self.sse, "SST − SSR − SSE": gap}


def ledger(picture: Picture, extremes: list[Sums]) -> Plot:
    """Room for SST as one bar, over SSR and SSE end to end, over the gap between the two."""
    longest = max(max(sst, ssr + sse) for sst, ssr, sse in extremes) or 1
    plot = picture.plot((100, 690), (0, 1.02 * longest), (0, 3), up=(4, 70))
    for row, label in enumerate(["gap", "SSR + SSE", "SST"]):
        plot.words(f"{label} label", label, (0, row + 0.5), (-8, -5), align="right")
    return plot


def enter(plot: Plot, sums: Sums) -> None:
    sst, ssr, sse = sums
    for name, row, start, end, colour in [
        ("SST bar", 2, 0, sst, TOTAL),
        ("SSR bar", 1, 0, ssr, EXPLAINED),
        ("SSE bar", 1, ssr, ssr + sse, RESIDUAL),
        ("gap bar", 0, ssr + sse, sst, PRODUCT),
    ]:
        plot.boxes(name, (start, row + 0.1, end, row + 0.9), colour, fill=0.7)


def three_sums(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """The three sums as squares and as bars, for any line."""
    data, picture = Scene(x, y, names), Picture(350)
    low, high = min(0, data.b1) - 0.2 * data.tilt, max(0, data.b1) + 0.25 * data.tilt
    b1s = round_values(low, high, 40, also=[data.b1])
    lifts = round_values(-0.45 * data.rise, 0.45 * data.rise, 40)
    few, d = data.few("squares"), data.x - data.x_bar
    titles = {"SST: point to ȳ": TOTAL, "SSR: line to ȳ": EXPLAINED, "SSE: point to line": RESIDUAL}
    places = [(62, 264), (276, 478), (490, 692)]
    plots = [data.plot(picture, at, up=(120, 320), y_axis=at == places[0]) for at in places]
    for plot, entry in zip(plots, titles.items(), strict=True):
        plot.key(entry)
        plot.line("mean", data.y_bar, 0, GUIDE, 1)
        data.points(plot)
    total, explained, left = plots
    total.squares("SST squares", data.x[few], data.y[few], data.y_bar, TOTAL)
    corners = [data.y_bar + lift + b1 * d for b1 in (low, high) for lift in (lifts[0], lifts[-1])]
    bars = ledger(picture, [Sums.of(data.y, y_hat) for y_hat in corners])

    def draw(b1: float, lift: float) -> Numbers:
        y_hat = data.y_bar + lift + b1 * d
        explained.squares("SSR squares", data.x[few], y_hat[few], data.y_bar, EXPLAINED)
        left.squares("SSE squares", data.x[few], data.y[few], y_hat[few], RESIDUAL)
        for plot in (explained, left):
            plot.line("line", data.through_mean(b1) + lift, b1)
        enter(bars, sums := Sums.of(data.y, y_hat))
        return sums.numbers()

    controls = {"b1": Slider("slope b₁", b1s, data.b1), "lift": Slider("lift the line", lifts, 0)}
    description = (
        "The same data three times, with squares from each point to the mean, from the line to the "
        "mean, and from each point to the line. Below, the bars for SSR and SSE, end to end, are "
        "exactly as long as the bar for SST."
    )
    return Explorer(picture, draw, controls, description, data.note)


def triangle(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """A triangle whose sides' squares are the three sums. The best line gives a right angle."""
    data, picture = Scene(x, y, names), Picture(370)
    if not 0.01 < data.model.r2 < 0.999:
        raise ValueError(f"With R² = {data.model.r2:.3f}, the triangle would be flat.")
    ends = 0.3 * data.b1, 1.4 * data.b1
    b1s = round_values(min(ends), max(ends), 50, also=[data.b1])
    # With the long side from (0, 0) to (1, 0), the best line puts the third corner here.
    best = np.array([data.model.r2, np.sqrt(data.model.r2 * (1 - data.model.r2))])
    start, end = np.zeros(2), np.array([1.0, 0])

    def square(a: Array, b: Array) -> Array:
        out = (b - a)[::-1] * [-1, 1]
        return np.array([a, b, b + out, a + out])

    def sides(b1: float) -> list[tuple[str, Array, str]]:
        top = best * b1 / data.b1
        return [
            ("SST", square(end, start), TOTAL),
            ("SSR", square(start, top), EXPLAINED),
            ("SSE", square(top, end), RESIDUAL),
        ]

    plot = data.plot(picture, (64, 290), up=(70, 330))
    plot.key(("━ line", LINE), data.mark_mean(plot))
    data.points(plot)
    reach = np.vstack([shape for b1 in (b1s[0], b1s[-1]) for _, shape, _ in sides(b1)])
    room = np.array([390, 360])
    half = 0.51 * room * max(np.ptp(reach, axis=0) / room)
    middle = (reach.min(axis=0) + reach.max(axis=0)) / 2
    xlim, ylim = zip(middle - half, middle + half, strict=True)
    page = picture.plot((305, 695), xlim, ylim, up=(5, 365))

    def draw(b1: float) -> Numbers:
        b0, top = data.through_mean(b1), best * b1 / data.b1
        data.line(plot, b0, b1)
        for name, shape, colour in sides(b1):
            page.shapes(name, [shape], colour, fill=0.25, edge=2)
            page.words(f"{name} label", name, shape.mean(axis=0), (0, -5), colour)
        a, b = ((corner - top) / np.linalg.norm(corner - top) for corner in (start, end))
        if b1 == data.b1:
            across, up = (top + 0.09 * np.array([a, a + b, b])).T
            page.curve("corner", across, up, INK, 1.6)
        angle = f"{np.degrees(np.arccos(a @ b)):.1f}°"
        return Sums.of(data.y, b0 + b1 * data.x).numbers() | {"Angle at the top": angle}

    description = (
        "The best line through the data, and a right triangle with a square on each side. The "
        "squares on the short sides have the areas SSR and SSE, and the one on the long side SST."
    )
    return Explorer(picture, draw, {"b1": Slider("slope b₁", b1s, data.b1)}, description, data.note)


def no_intercept(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """The best line through the origin, as the data are moved away from it."""
    data, picture = Scene(x, y, names), Picture(370)

    def slope(y: Array) -> float:
        return float(data.x @ y / (data.x @ data.x))

    # SSE is the best line's, plus its intercept squared times this. Go on until SSE is past SST,
    # or until the data would no longer fill the plot.
    cost = data.n * data.sxx / (data.x @ data.x)
    intercept = np.sqrt((data.model.ssr + 0.5 * data.n * data.rise**2) / cost)
    far = np.copysign(np.clip(intercept - abs(data.b0), data.rise, 2 * data.rise), data.b0)
    lifts = round_values(min(0, far), max(0, far), 50)
    ends = [data.y + lift for lift in (lifts[0], lifts[-1])]
    data.ylim = padded(*ends)
    if not data.far_from_zero(data.x):
        data.xlim = padded(data.x, [0])
    if not data.far_from_zero(data.y):
        data.ylim = padded(*ends, [0])
    plot = data.plot(picture, (100, 690), up=(120, 340))
    plot.key(("━ best line through the origin", LINE), ("┃ residuals", RESIDUAL), ("─ ȳ", GUIDE))
    plot.dots("origin", 0, 0, LINE, hollow=True)
    bars = ledger(picture, [Sums.of(y, slope(y) * data.x) for y in ends])

    def draw(lift: float) -> Numbers:
        y = data.y + lift
        b1 = slope(y)
        plot.line("mean", y.mean(), 0, GUIDE, 1)
        data.line(plot, 0, b1, y)
        data.points(plot, y)
        enter(bars, sums := Sums.of(y, b1 * data.x))
        total = tidy(np.sum(y - b1 * data.x), data.n * data.rise)
        r2 = 1 - sums.sse / sums.sst if data.model.sst else np.nan
        return sums.numbers() | {"Sum of residuals": total, "R²": r2}

    description = (
        "Data with the best line through the origin. Below, the bars for SSR and SSE, end to end, "
        "no longer match the bar for SST."
    )
    controls = {"lift": Slider("lift every y", lifts, 0)}
    return Explorer(picture, draw, controls, description, data.note)


def groups(x: ArrayLike, y: ArrayLike, group: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """Slide up to four groups together, until only the variation within them is left."""
    data, picture = Scene(x, y, names), Picture()
    labels, member = np.unique(np.asarray(group, dtype=str), return_inverse=True)
    if member.shape != (data.n,) or len(labels) > 4:
        raise ValueError("group must give each point one label, out of at most four.")
    points = np.array([data.x, data.y])
    centres = np.array([points[:, member == k].mean(axis=1) for k in range(len(labels))])
    away = centres[member].T - points.mean(axis=1, keepdims=True)
    data.xlim, data.ylim = (padded(*pair) for pair in zip(points, points - away, strict=True))
    plot = data.plot(picture, (66, 690))
    named = [
        f"{sign} {fitted(label, 460 / len(labels) - 30)}"
        for sign, label in zip("●▲■◆", labels, strict=False)
    ]
    plot.key(*zip(named, GROUPS, strict=False), ("━ one line for all", LINE))

    def draw(percent: float) -> Numbers:
        moved = points - away * percent / 100
        for k, (colour, shape, _) in enumerate(zip(GROUPS, "o^sD", labels, strict=False)):
            across, up = moved[:, data.shown[member[data.shown] == k]]
            plot.dots(f"group {k}", across, up, colour, 5.5 if data.n > 60 else 9, shape)
        d, rise = moved - points.mean(axis=1, keepdims=True)
        slope = d @ rise / (d @ d) if tidy(d @ d, data.sxx) else np.nan
        plot.line("line", data.through_mean(slope), slope, width=4)
        return {"Slope": slope}

    description = (
        "A scatter plot in which each group has a colour and a marker of its own, with one line "
        "fitted to all the groups together."
    )
    controls = {"percent": Slider("together, %", round_values(0, 100, 50), 0)}
    return Explorer(picture, draw, controls, description, data.note)
