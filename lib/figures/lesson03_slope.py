"""Lesson 03: SSE as a function of the slope, Sxy as areas, and the bowl."""

from typing import Any

import numpy as np

from lib.drawing import style
from lib.drawing.explorer import DENSITY, Explorer, Numbers
from lib.drawing.mouse import Pixel, follow_mouse
from lib.drawing.scene import Names, Scene, tangent
from lib.drawing.style import GUIDE, LINE, PRODUCT, RESIDUAL, canvas, key, panel, slider, styled
from lib.text import tidy


@styled
def pivot(x: Any, y: Any, names: Names = ("x", "y")) -> Explorer:
    """Turn the line about (x̄, ȳ), with SSE beside it."""
    data = Scene(x, y, names)
    b1s = data.slopes(1.1, 0.9, best=True)
    figure = canvas()
    axes = data.panel(figure, (70, 400), data.reach([data.y_bar], b1s, data.x_bar))
    key(axes, ("━ line", LINE), ("┃ residuals", RESIDUAL), data.mark_mean(axes))
    move = data.line(axes)
    sses = data.sse(data.through_mean(np.array(b1s)), np.array(b1s))
    graph = panel(figure, (480, 750), style.padded(b1s), (0, 1.08 * sses.max()), "slope b₁", "SSE")
    key(graph, ("━ SSE", RESIDUAL), ("─ tangent", GUIDE))
    graph.plot(b1s, sses, color=RESIDUAL, lw=2)
    touch = tangent(graph)

    def draw(b1: float) -> Numbers:
        b0, derivative = data.through_mean(b1), 2 * data.sxx * (b1 - data.b1)
        move(b0, b1)
        touch(b1, data.sse(b0, b1), derivative)
        return {"SSE": data.sse(b0, b1), "Tangent's slope": derivative, "Intercept, by (18)": b0}

    description = (
        "A line through the mean point, too flat for the data, and SSE as a parabola in the "
        "slope, with a falling tangent."
    )
    controls = {"b1": slider("slope b₁", b1s, data.b1 - 0.78 * data.tilt)}
    return Explorer(figure, draw, controls, description, data.note)


@styled
def rectangles(x: Any, y: Any, names: Names = ("x", "y")) -> Explorer:
    """Sxy as signed areas. Move a point with the mouse, or with the sliders."""
    data = Scene(x, y, names)
    few = data.few("rectangles")
    start = np.array([data.x, data.y])
    points = start.copy()
    xs, ys = (style.grid(*style.padded(v, margin=0.2), 70, v[few]) for v in start)
    data.xlim = style.padded(xs, margin=0.03)
    figure = canvas()
    axes = data.panel(figure, (70, 745), ys)
    key(
        axes,
        ("■ adds to Sxy", PRODUCT),
        ("□ subtracts", PRODUCT),
        ("┼ x̄, ȳ", GUIDE),
        ("━ best line", LINE),
    )
    adding = style.boxes(axes, PRODUCT)
    taking = style.boxes(axes, PRODUCT, facecolor="none", lw=1.6, linestyle=(0, (3, 1.5)))
    means, line = style.moving(axes, GUIDE, lw=1), style.moving(axes)
    ring = style.dots(axes, ms=16, mfc="none", mew=1.5)

    def draw(point: int, x: float, y: float) -> Numbers:
        points[:, point] = x, y
        x_bar, y_bar = points.mean(axis=1)
        dx, dy = points[0] - x_bar, points[1] - y_bar
        sxx, sxy = tidy(dx @ dx, data.sxx), tidy(dx @ dy, data.sxx * data.tilt)
        slope = sxy / sxx if sxx else np.nan
        for shapes, sign in ((adding, 1), (taking, -1)):
            chosen = few[sign * dx[few] * dy[few] > 0]
            style.set_boxes(shapes, x_bar, y_bar, *points[:, chosen])
        means.set_data([*data.xlim, np.nan, x_bar, x_bar], [y_bar, y_bar, np.nan, *axes.get_ylim()])
        style.set_line(line, y_bar - slope * x_bar, slope)
        data.dots.set_data(*points[:, data.shown])
        ring.set_data([x], [y])
        return {"Sxy": sxy, "Sxx": sxx, "Slope, Sxy / Sxx": slope}

    def place(point: int) -> dict[str, float]:
        return {"x": float(points[0, point]), "y": float(points[1, point])}

    def restore(_button: object) -> None:
        points[:] = start
        explorer.refresh()

    last = int(few[data.x[few].argmax()])
    choice = style.menu("point", [(str(k + 1), int(k)) for k in few], 106)
    choice.value = last
    choice.observe(lambda change: explorer.set(**place(change.new)), "value")
    controls = {
        "point": choice,
        "x": slider("its x", xs, data.x[last], 270),
        "y": slider("its y", ys, data.y[last], 270),
    }
    description = (
        "Each point is the corner of a rectangle whose opposite corner is the mean point. Those to "
        "the upper right and lower left add to Sxy, and the others subtract from it."
    )
    explorer: Explorer = Explorer(figure, draw, controls, description, data.note)
    explorer.reset_button.on_click(restore)

    def grab(at: Pixel) -> bool:
        gaps = np.hypot(*(axes.transData.transform(points[:, few].T) - at).T)
        if near := bool(gaps.min() < 24 * DENSITY):
            choice.value = int(few[gaps.argmin()])
        return near

    def drag(at: Pixel) -> None:
        to_x, to_y = axes.transData.inverted().transform(at)
        to = {"x": style.nearest(xs, to_x), "y": style.nearest(ys, to_y)}
        if to != place(choice.value):
            explorer.set(**to)

    follow_mouse(explorer, grab, drag)
    return explorer


@styled
def bowl(x: Any, y: Any, names: Names = ("x", "y")) -> Explorer:
    """SSE over both coefficients, with the two normal equations as lines across it."""
    data = Scene(x, y, names, centre=True)
    b0s = style.grid(data.b0 - 1.2 * data.rise, data.b0 + 1.2 * data.rise, 80, [data.b0])
    b1s = data.slopes(0.7, 0.7, 50, best=True)
    figure = canvas()
    b0lim, b1lim = style.padded(b0s, margin=0.03), style.padded(b1s, margin=0.04)
    chart = panel(figure, (70, 440), b0lim, b1lim, "intercept b₀", "slope b₁")
    key(chart, ("◯ equal SSE", RESIDUAL), ("── (13) holds", "black"), ("- - - (21) holds", "black"))
    b0, b1 = np.linspace(*b0lim, 90), np.linspace(*b1lim, 90)
    levels = (
        data.model.sse + data.n * (data.rise * np.array([0.15, 0.35, 0.6, 0.95, 1.4, 1.9])) ** 2
    )
    chart.contour(b0, b1, data.sse(b0, b1[:, None]), levels, colors=RESIDUAL, linewidths=0.9)
    chart.plot(data.through_mean(b1), b1, color="black", lw=1.3)
    chart.plot(b0, data.b1 - (b0 - data.b0) * data.x.sum() / (data.x @ data.x), **style.REFERENCE)
    dot = style.dots(chart, color=LINE, ms=10)
    axes = data.panel(figure, (520, 745), data.reach(b0s, b1s))
    key(axes, ("━ the line at the dot", LINE))
    move = data.line(axes)

    def draw(b0: float, b1: float) -> Numbers:
        dot.set_data([b0], [b1])
        move(b0, b1)
        first, second = data.balances(b0, b1)
        return {"SSE": data.sse(b0, b1), "Left side of (13)": first, "Left side of (21)": second}

    controls = {
        "b0": slider("intercept b₀", b0s, data.b0 - 0.7 * data.rise),
        "b1": slider("slope b₁", b1s, data.b1 - 0.36 * data.tilt),
    }
    description = (
        "A contour map of SSE over intercept and slope: nested ellipses, with the lines on which "
        "(13) and (21) hold crossing at their centre. Beside it, the line for one spot on the map."
    )
    return Explorer(figure, draw, controls, description, data.note)
