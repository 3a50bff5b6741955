"""Lesson 03: SSE as a function of the slope, Sxy as areas, and the bowl."""

import numpy as np
from numpy.typing import ArrayLike
from traitlets import Bunch

from lib.arrays import Array
from lib.drawing.controls import Slider, menu, round_values
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.look import GUIDE, INK, LINE, PRODUCT, RESIDUAL
from lib.drawing.mouse import Drag, follow_mouse, near
from lib.drawing.plot import Picture, padded
from lib.figures.scene import Names, Scene, tangent
from lib.text import tidy


def pivot(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """Turn the line about (x̄, ȳ), with SSE beside it."""
    data, picture = Scene(x, y, names), Picture()
    b1s = data.slopes(flatter=1.1, steeper=0.9)
    plot = data.plot(picture, (66, 385))
    plot.key(("━ line", LINE), ("┃ residuals", RESIDUAL), data.mark_mean(plot))
    data.points(plot)
    sses = [data.sse(data.through_mean(b1), b1) for b1 in b1s]
    graph = picture.plot((455, 690), padded(b1s), (0, 1.08 * max(sses)), "slope b₁", "SSE")
    graph.key(("━ SSE", RESIDUAL), ("━ tangent", LINE))
    graph.curve("parabola", b1s, sses, RESIDUAL)

    def draw(b1: float) -> Numbers:
        b0, derivative = data.through_mean(b1), 2 * data.sxx * (b1 - data.b1)
        data.line(plot, b0, b1)
        tangent(graph, b1, data.sse(b0, b1), derivative)
        return {"SSE": data.sse(b0, b1), "Tangent's slope": derivative, "Intercept, by (18)": b0}

    description = (
        "A line through the mean point, too flat for the data, and SSE as a parabola in the "
        "slope, with a falling tangent."
    )
    controls = {"b1": Slider("slope b₁", b1s, data.b1 - 0.78 * data.tilt)}
    return Explorer(picture, draw, controls, description, data.note)


def rectangles(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """Sxy as signed areas. Move a point with the mouse, or with the sliders."""
    data, picture = Scene(x, y, names), Picture()
    few = data.few("rectangles")
    start = np.array([data.x, data.y])
    placed = start.copy()  # where the points were left. The sliders hold the chosen one's place.
    xs, ys = (round_values(*padded(v, margin=0.15), 70, also=v[few]) for v in start)
    data.xlim, data.ylim = padded(xs, margin=0.02), padded(ys, margin=0.04)
    plot = data.plot(picture, (66, 690))
    plot.key(
        ("■ adds to Sxy", PRODUCT),
        ("□ subtracts", PRODUCT),
        ("┼ means", GUIDE),
        ("━ best line", LINE),
    )

    def draw(point: int, x: float, y: float) -> Numbers:
        points = placed.copy()
        points[:, point] = x, y
        x_bar, y_bar = points.mean(axis=1)
        dx, dy = points[0] - x_bar, points[1] - y_bar
        sxx, sxy = tidy(dx @ dx, data.sxx), tidy(dx @ dy, data.sxx * data.tilt)
        slope = sxy / sxx if sxx else np.nan
        adding, taking = few[dx[few] * dy[few] > 0], few[dx[few] * dy[few] < 0]
        plot.boxes("adding", (x_bar, y_bar, *points[:, adding]), PRODUCT)
        plot.boxes("taking", (x_bar, y_bar, *points[:, taking]), PRODUCT, fill=0, edge=2.5)
        cross = [*data.xlim, np.nan, x_bar, x_bar], [y_bar, y_bar, np.nan, *data.ylim]
        plot.curve("means", *cross, GUIDE, 1)
        plot.line("line", y_bar - slope * x_bar, slope)
        plot.dots("points", *points[:, data.shown])
        plot.dots("ring", x, y, size=20, hollow=True)
        return {"Sxy": sxy, "Sxx": sxx, "Slope, Sxy / Sxx": slope}

    def choose(change: Bunch) -> None:
        placed[:, change.old] = across.value, up.value
        explorer.set(x=placed[0, change.new], y=placed[1, change.new])

    def restore(_button: object) -> None:
        with explorer.changing():
            placed[:] = start

    def grab(at: Array) -> Drag | None:
        placed[:, choice.value] = across.value, up.value
        k = few[np.hypot(*((placed[:, few].T - at) / plot.pixel).T).argmin()]
        if not near(plot, at, placed[:, k]):
            return None
        choice.value, (x, y) = int(k), placed[:, k]
        return lambda dx, dy: {"x": x + dx, "y": y + dy}

    last = int(few[data.x[few].argmax()])
    choice = menu("point", [(str(k + 1), int(k)) for k in few], 110)
    choice.value = last
    choice.observe(choose, "value")
    across, up = Slider("its x", xs, data.x[last]), Slider("its y", ys, data.y[last])
    description = (
        "Each point is the corner of a rectangle whose opposite corner is the mean point. Those to "
        "the upper right and lower left add to Sxy, and the others subtract from it."
    )
    controls = {"point": choice, "x": across, "y": up}
    explorer = Explorer(picture, draw, controls, description, data.note)
    explorer.reset_button.on_click(restore)
    follow_mouse(explorer, plot, grab)
    return explorer


def bowl(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """SSE over both coefficients, with the two normal equations as lines across it."""
    data, picture = Scene(x, y, names, centre=True), Picture()
    b0s = round_values(data.b0 - 1.2 * data.rise, data.b0 + 1.2 * data.rise, 70, also=[data.b0])
    b1s = data.slopes(flatter=0.7, steeper=0.7)
    xlim, ylim = padded(b0s, margin=0.03), padded(b1s, margin=0.04)
    chart = picture.plot((66, 410), xlim, ylim, "intercept b₀", "slope b₁")
    chart.key(("○ equal SSE", RESIDUAL), ("solid: (13)", INK), ("dashed: (21)", INK))
    # On a ring, the penalties for the wrong height and for the wrong slope have the same total.
    radii = np.array([[0.15], [0.35], [0.6], [0.95], [1.4], [1.9]])
    angles = np.append(np.linspace(0, 2 * np.pi, 91), np.nan)
    slopes = data.b1 + data.tilt * radii * np.sin(angles)
    intercepts = data.y_bar - slopes * data.x_bar + data.rise * radii * np.cos(angles)
    chart.curve("rings", intercepts.ravel(), slopes.ravel(), RESIDUAL, 1.2)
    chart.curve("first", [data.through_mean(b1) for b1 in chart.ylim], chart.ylim, INK, 1.6)
    fall = data.x.sum() / (data.x @ data.x)
    chart.reference("second", data.b1 + fall * data.b0, -fall)
    plot = data.plot(picture, (480, 690))
    plot.key(("━ the line at the dot", LINE))
    data.points(plot)

    def draw(b0: float, b1: float) -> Numbers:
        chart.dots("dot", b0, b1, LINE, size=15)
        data.line(plot, b0, b1)
        first, second = data.balances(b0, b1)
        return {"SSE": data.sse(b0, b1), "Left side of (13)": first, "Left side of (21)": second}

    def grab(at: Array) -> Drag | None:
        b0, b1 = explorer.values().values()
        if near(chart, at, np.array([b0, b1])):
            return lambda across, up: {"b0": b0 + across, "b1": b1 + up}
        return None

    controls = {
        "b0": Slider("intercept b₀", b0s, data.b0 - 0.5 * data.rise),
        "b1": Slider("slope b₁", b1s, data.b1 - 0.25 * data.tilt),
    }
    description = (
        "A contour map of SSE over intercept and slope: nested ellipses, with the lines on which "
        "(13) and (21) hold crossing at their centre. Beside it, the line for one spot on the map."
    )
    explorer = Explorer(picture, draw, controls, description, data.note)
    follow_mouse(explorer, chart, grab)
    return explorer
