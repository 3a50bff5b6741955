"""Lesson 02: SSE as a function of the intercept."""

import numpy as np
from numpy.typing import ArrayLike

from lib.drawing.controls import Slider, round_values
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.look import LINE, RESIDUAL
from lib.drawing.plot import Picture, padded
from lib.figures.scene import Names, Scene, tangent


def parabola(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """With the slope frozen, slide the intercept until the residuals balance."""
    data, picture = Scene(x, y, names, centre=True), Picture()
    b1s = round_values(data.b1 - 0.43 * data.tilt, data.b1 + 0.25 * data.tilt, 5)
    bests = [data.through_mean(b1) for b1 in b1s]  # the bottom of every parabola can be reached
    b0s = round_values(min(bests) - 0.55 * data.rise, max(bests) + 0.55 * data.rise, 45, bests)
    corners = [(b0, b1) for b0 in (b0s[0], b0s[-1]) for b1 in (b1s[0], b1s[-1])]

    def sides(b0: float, b1: float) -> tuple[float, float]:
        e = data.residuals(b0, b1)
        return np.maximum(e, 0).sum(), np.maximum(-e, 0).sum()

    plot = data.plot(picture, (64, 275))
    plot.key(("━ line", LINE), data.mark_mean(plot))
    data.points(plot)
    top = 1.05 * max(data.sse(*corner) for corner in corners)
    graph = picture.plot((338, 525), padded(b0s), (0, top), "intercept b₀", "SSE")
    graph.key(("━ SSE", RESIDUAL), ("━ tangent", LINE))
    top = 1.03 * np.max([sides(*corner) for corner in corners])
    scales = picture.plot((590, 698), (-0.5, 1.5), (0, top), ylabel="total length")
    scales.key(("residuals", RESIDUAL))

    def draw(b0: float, b1: float) -> Numbers:
        total, (above, below) = data.balances(b0, b1)[0], sides(b0, b1)
        data.line(plot, b0, b1)
        graph.curve("parabola", b0s, [data.sse(other, b1) for other in b0s], RESIDUAL)
        tangent(graph, b0, data.sse(b0, b1), -2 * total)
        scales.bar("above", 0, above, RESIDUAL)
        scales.bar("below", 1, below, RESIDUAL)
        return {"SSE": data.sse(b0, b1), "Tangent's slope": -2 * total, "Sum of residuals": total}

    controls = {
        "b0": Slider("intercept b₀", b0s, b0s[-6]),
        "b1": Slider("frozen slope b₁", b1s, data.b1 - 0.1 * data.tilt),
    }
    description = (
        "A line that lies too high in the data; SSE as a parabola in the intercept, with a "
        "rising tangent; and two bars, in which the residuals below the line outweigh those above."
    )
    return Explorer(picture, draw, controls, description, data.note)
