"""Lesson 01: fitting by eye, why squares, and what each assumption looks like when it fails."""

from typing import Any

import ipywidgets as widgets
import numpy as np

from lib.arrays import Array
from lib.drawing import style
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.sample import SEED, SampleView
from lib.drawing.scene import Names, Scene
from lib.drawing.style import DATA, LINE, REFERENCE, RESIDUAL, canvas, key, panel, slider, styled
from lib.simulation import ASSUMPTIONS, Samples
from lib.text import number


@styled
def fit_by_hand(x: Any, y: Any, names: Names = ("x", "y")) -> Explorer:
    """Choose b₀ and b₁ to make the residuals' squares small."""
    data = Scene(x, y, names, centre=True)
    b0s, b1s = data.heights(0.9, 1.3, about=data.b0), data.slopes(0.78, 0.45, 50)
    few = data.few("squares")
    figure = canvas()
    axes = data.panel(figure, (70, 590), data.reach(b0s, b1s))
    key(axes, ("● data", DATA), ("━ your line", LINE), ("□ squared residuals", RESIDUAL))
    squares, move = style.boxes(axes, RESIDUAL), data.line(axes)
    worst = data.sse(np.array(b0s)[:, None], np.array(b1s)).max()
    meter = panel(figure, (680, 750), (0, 1), (0, 1.03 * worst), ylabel="total area")
    set_bar = style.bars(meter, {"SSE": RESIDUAL})
    best = [style.moving(axes, **REFERENCE), style.moving(meter, **REFERENCE)]
    style.set_line(best[0], data.b0, data.b1)
    style.set_line(best[1], data.model.sse, 0)

    def draw(b0: float, b1: float, reveal: bool) -> Numbers:
        move(b0, b1)
        style.set_squares(squares, data.x[few], data.y[few], b0 + b1 * data.x[few])
        set_bar(data.sse(b0, b1))
        for line in best:
            line.set_visible(reveal)
        equation = f"{number(data.b0)} {'−' if data.b1 < 0 else '+'} {number(abs(data.b1))}x"
        return {
            "Your SSE": data.sse(b0, b1),
            "Best (dashed)": equation if reveal else "hidden",
            "Its SSE": data.model.sse if reveal else "hidden",
        }

    controls = {
        "b0": slider("intercept b₀", b0s, data.b0 + data.rise),
        "b1": slider("slope b₁", b1s, data.b1 - 0.65 * data.tilt),
        "reveal": widgets.Checkbox(description="Show the best line", indent=False),
    }
    description = (
        "Data points and a line that is too flat. Each residual is one side of a square, and a "
        "bar shows the squares' total area, SSE."
    )
    return Explorer(figure, draw, controls, description, data.note)


@styled
def why_squares(x: Any, y: Any, names: Names = ("x", "y")) -> Explorer:
    """Turn a line about the mean point, and score it in three ways."""
    data = Scene(x, y, names)
    b1s = data.slopes(1.6, 1.2, 80)
    figure = canvas()
    axes = data.panel(figure, (70, 370), data.reach([data.y_bar], b1s, data.x_bar))
    key(axes, ("━ line", LINE), ("┃ residuals", RESIDUAL), data.mark_mean(axes))
    move = data.line(axes)

    def scores(b1: float) -> tuple[float, float, float]:
        b0 = data.through_mean(b1)
        return data.balances(b0, b1)[0], np.abs(data.residuals(b0, b1)).sum(), data.sse(b0, b1)

    titles = ("Sum of residuals", "Sum of absolute values", "Sum of squares")
    curves, markers = np.array([scores(b1) for b1 in b1s]).T, []
    for row, (title, curve) in enumerate(zip(titles, curves, strict=True)):
        ylim = style.padded(curve, margin=0.15) if row else (-1, 1)
        up = (244 - 97 * row, 312 - 97 * row)
        small = panel(figure, (430, 745), style.padded(b1s), ylim, "slope b₁" * (row == 2), up=up)
        small.text(0.5, 1.04, title, transform=small.transAxes, ha="center", color=RESIDUAL)
        small.set_yticks([0] if row == 0 else [])
        small.plot(b1s, curve, color=RESIDUAL, lw=2)
        markers.append(style.dots(small, color=LINE, ms=8))

    def draw(b1: float) -> Numbers:
        move(data.through_mean(b1), b1)
        totals = scores(b1)
        for marker, total in zip(markers, totals, strict=True):
            marker.set_data([b1], [total])
        return dict(zip(titles, totals, strict=True))

    description = (
        "A line through the mean point, and three scores plotted against its slope. The sum of "
        "residuals is zero at every slope, the sum of absolute values has corners, and the sum "
        "of squares is a smooth valley."
    )
    return Explorer(figure, draw, {"b1": slider("slope b₁", b1s, b1s[10])}, description, data.note)


def _least_absolute(data: Scene) -> tuple[float, float]:
    """The line with the smallest Σ|eᵢ|. There is no formula, so narrow down its slope."""

    def leftover(b1: float) -> Array:
        e = data.residuals(0, b1)
        return e - np.median(e)

    low, high = data.b1 - 20 * data.tilt, data.b1 + 20 * data.tilt
    while high - low > 1e-7 * data.tilt:
        left, right = 0.51 * low + 0.49 * high, 0.49 * low + 0.51 * high
        falling = np.abs(leftover(left)).sum() > np.abs(leftover(right)).sum()
        low, high = (left, high) if falling else (low, right)
    return float(np.median(data.residuals(0, low))), low


@styled
def outlier(x: Any, y: Any, names: Names = ("x", "y")) -> Explorer:
    """Lift one point: least squares follows it, and least absolute values does not."""
    data = Scene(x, y, names)
    a0, a1 = _least_absolute(data)
    # A point above that line can rise any distance without moving it.
    k = data.shown[data.residuals(a0, a1)[data.shown].argmax()]
    lifts = style.grid(0, 5.6 * data.rise, 40)
    figure = canvas(300)
    axes = data.panel(figure, (70, 740), data.y[k] + lifts[-1])
    key(axes, ("━ least squares", LINE), ("- - - least absolute values", "black"))
    style.set_line(style.moving(axes, **REFERENCE), a0, a1)
    line = style.moving(axes)

    def draw(lift: float) -> Numbers:
        b1 = data.b1 + lift * (data.x[k] - data.x_bar) / data.sxx
        height = data.y_bar + lift / data.n
        style.set_line(line, height - b1 * data.x_bar, b1)
        data.dots.set_ydata(data.y[data.shown] + lift * (data.shown == k))
        return {"Slope, squares": b1, "Slope, absolute values": a1}

    description = (
        "Two lines through the same data. As one point is lifted, the least-squares line follows "
        "it, and the line with the least sum of absolute values stays where it is."
    )
    controls = {"lift": slider("lift one point", lifts, 0)}
    return Explorer(figure, draw, controls, description, data.note)


SIGNS = {
    1: "The true relation bends. The residuals form a U.",
    2: "The errors are lopsided: many a little below zero, and a few far above.",
    3: "Every error is pushed up. The fitted line rises with them, so the residuals do not change.",
    4: "The errors grow with x. The residuals fan out.",
    5: "Each error leans towards the one before. The residuals drift in long runs.",
    6: "x is random, and a large x comes with a large error. The line tilts, unnoticed.",
    7: "x is recorded with noise. The cloud spreads sideways, and the fitted line flattens.",
    8: "A second predictor turns into a copy of x, so the fit can hardly tell which one moves y. "
    "(The left panel shows y less the share given to the second predictor.)",
    9: "The last y was written down wrongly. One residual stands apart, and pulls the line.",
}


@styled
def nine_assumptions() -> Explorer:
    """One sample and its residuals, with a chosen assumption broken by degrees."""
    figure = canvas(320)
    left = panel(figure, (60, 380), (-1.5, 11.5), (-3, 28), "x", "y")
    right = panel(figure, (450, 750), (-1.5, 11.5), (-5.8, 5.8), "x", "residual")
    key(left, ("● sample", DATA), ("━ fitted line", LINE), ("- - - truth", "black"))
    view = SampleView(left, right, 30)

    def draw(assumption: int, percent: float) -> Numbers:
        broken = ASSUMPTIONS[assumption]
        strength = broken.strong * percent / 100
        model = view.show(Samples(assumption, strength, seed=SEED))
        return {
            broken.meaning.capitalize(): strength,
            "Fitted intercept (true: 1)": model.coef[0],
            "Fitted slope (true: 2)": model.coef[1],
            "": SIGNS[assumption] if percent else "Nothing is broken yet. Move the slider.",
        }

    def relabel(change: Any) -> None:
        if 8 in (change.old, change.new):
            right.set_ylabel("second predictor" if change.new == 8 else "residual")
            explorer.repaint()

    choice = style.menu("assumption", [(f"{k}. {a.name}", k) for k, a in ASSUMPTIONS.items()])
    choice.observe(relabel, "value")
    controls = {"assumption": choice, "percent": slider("broken, %", style.grid(0, 100, 20), 0)}
    description = (
        "On the left, a sample of 30 points with its fitted line close to the true line. On the "
        "right, its residuals, in an even band about zero."
    )
    explorer = Explorer(figure, draw, controls, description)
    return explorer
