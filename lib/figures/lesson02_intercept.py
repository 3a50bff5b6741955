"""Lesson 02: SSE as a function of the intercept."""

from typing import Any

import numpy as np

from lib.drawing import style
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.scene import Names, Scene, tangent
from lib.drawing.style import GUIDE, LINE, RESIDUAL, canvas, key, panel, slider, styled


@styled
def parabola(x: Any, y: Any, names: Names = ("x", "y")) -> Explorer:
    """With the slope frozen, slide the intercept until the residuals balance."""
    data = Scene(x, y, names, centre=True)
    b1s = data.slopes(0.43, 0.32, 11)
    bests = data.through_mean(np.array(b1s))
    low, high = bests.min() - 0.6 * data.rise, bests.max() + 0.6 * data.rise
    b0s = style.grid(low, high, 70, bests)  # the bottom of every parabola can be reached
    corners = [(b0, b1) for b0 in (b0s[0], b0s[-1]) for b1 in (b1s[0], b1s[-1])]

    def sides(b0: float, b1: float) -> tuple[float, float]:
        e = data.residuals(b0, b1)
        return e[e > 0].sum(), -e[e < 0].sum()

    figure = canvas()
    axes = data.panel(figure, (68, 290), data.reach(b0s, b1s))
    key(axes, ("━ line", LINE), data.mark_mean(axes))
    move = data.line(axes)
    top = 1.06 * max(data.sse(*corner) for corner in corners)
    graph = panel(figure, (365, 570), style.padded(b0s), (0, top), "intercept b₀", "SSE")
    key(graph, ("━ SSE", RESIDUAL), ("─ tangent", GUIDE))
    curve, touch, sweep = style.moving(graph, RESIDUAL), tangent(graph), np.array(b0s)
    top = 1.03 * np.max([sides(*corner) for corner in corners])
    scales = panel(figure, (645, 757), (0, 1), (0, top), ylabel="total length")
    key(scales, ("residuals", RESIDUAL))
    set_bars = style.bars(scales, {"above": RESIDUAL, "below": RESIDUAL})

    def draw(b0: float, b1: float) -> Numbers:
        total = data.balances(b0, b1)[0]
        move(b0, b1)
        curve.set_data(sweep, data.sse(sweep, b1))
        touch(b0, data.sse(b0, b1), -2 * total)
        set_bars(*sides(b0, b1))
        return {"SSE": data.sse(b0, b1), "Tangent's slope": -2 * total, "Sum of residuals": total}

    controls = {
        "b0": slider("intercept b₀", b0s, b0s[-12]),
        "b1": slider("frozen slope b₁", b1s, data.b1 - 0.1 * data.tilt),
    }
    description = (
        "A line that lies too high in the data; SSE as a parabola in the intercept, with a "
        "rising tangent; and two bars, in which the residuals below the line outweigh those above."
    )
    return Explorer(figure, draw, controls, description, data.note)
