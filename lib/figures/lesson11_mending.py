"""Lesson 11: one point's influence, and what logarithms do to a fan."""

import numpy as np
from numpy.typing import ArrayLike

from lib import diagnostics
from lib.arrays import Array
from lib.drawing.controls import Slider, round_values
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.look import GUIDE, INK, LINE, RESIDUAL
from lib.drawing.plot import Picture, fitted, padded
from lib.figures.scene import Names, Scene, spaced
from lib.fitting.ols import fit
from lib.text import number


def leave_one_out(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """The line without each point in turn, beside every point's Cook's distance."""
    data, picture = Scene(x, y, names), Picture()
    leverage, distances = (
        data.model.leverage(data.x),
        diagnostics.cooks_distances(data.model, data.x),
    )
    if data.model.is_exact or not np.isfinite(distances).all():
        raise ValueError("These data are too few, or fit too exactly, to leave a point out.")
    order = np.argsort(data.x, kind="stable")
    ranks = {*spaced(data.x[order], 60), *np.argsort(distances[order])[-10:]}
    data.shown = np.union1d(data.shown, order[list(ranks)])

    plot = data.plot(picture, (66, 450))
    plot.key(("╌ all the points", INK), ("━ without the ringed one", LINE))
    plot.reference("all", data.b0, data.b1)
    data.points(plot)
    ylim = padded(distances, [0, 1], margin=0.04)
    chart = picture.plot((515, 690), data.xlim, ylim, data.labels[0], "Cook's distance")
    chart.dots("distances", data.x[data.shown], distances[data.shown], RESIDUAL)

    def draw(rank: int) -> Numbers:
        k = order[rank - 1]
        missed = data.model.residuals[k] / (1 - leverage[k])  # by the line of the other points
        b1 = data.b1 - missed * (data.x[k] - data.x_bar) / data.sxx
        plot.line("line", data.through_mean(b1) - missed / data.n, b1)
        plot.dots("ring", data.x[k], data.y[k], LINE, size=16, hollow=True)
        chart.dots("dot", data.x[k], distances[k], LINE, size=16, hollow=True)
        return {
            "Slope of all": data.b1,
            "Slope without it": b1,
            "Its leverage": number(leverage[k], 2),
            "Its Cook's distance": f"{distances[k]:.2f}",
        }

    description = (
        "The data with their line, which hardly moves when the ringed point is left out. Beside "
        "them, each point's Cook's distance."
    )
    slider = Slider("point, from the left", sorted(int(rank) + 1 for rank in ranks), 1)
    return Explorer(picture, draw, {"rank": slider}, description, data.note)


def straighten(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """Bend both axes by degrees, from raw to logarithmic, and fit a line on the bent page."""
    data, picture = Scene(x, y, names), Picture()
    if min(data.x.min(), data.y.min()) <= 0 or data.model.is_exact:
        raise ValueError("This figure needs positive x and y, with some scatter about their line.")
    edge = (-0.05, 1.05)
    plot = picture.plot((76, 400), edge, edge)
    plot.key(("━ fitted line", LINE))
    plot.curve("frame axis", [edge[0], edge[0], edge[1]], [edge[1], edge[0], edge[0]], GUIDE, 1)
    plot.words("x label", fitted(data.labels[0], 320), (0.5, edge[0]), (0, -37))
    plot.words("y label", fitted(data.labels[1], 260), (edge[0], 0.5), (-58, 0), turn=90)
    chart = picture.plot((440, 690), edge, (-1.1, 1.1))
    chart.key(("● residuals, to scale", RESIDUAL))
    chart.line("zero", 0, 0, GUIDE, 1)

    def place(values: ArrayLike, among: Array, power: float) -> Array:
        """From 0 at the least to 1 at the most. Near the power 0, this becomes a logarithm."""
        logs, reach = np.log(np.divide(values, among.min())), np.log(among.max() / among.min())
        return np.expm1(power * logs) / np.expm1(power * reach) if power else logs / reach

    def draw(percent: float) -> Numbers:
        power = 1 - percent / 100
        across, up = place(data.x, data.x, power), place(data.y, data.y, power)
        model = fit(across, up)
        for k, share in enumerate([0, 0.45, 0.75, 1]):  # these stay apart at any power
            at_x, at_y = (
                float(f"{v.min() + share**1.5 * np.ptp(v):.2g}") for v in (data.x, data.y)
            )
            spot_x, spot_y = float(place(at_x, data.x, power)), float(place(at_y, data.y, power))
            if k != 2 and max(abs(spot_x - 0.5), abs(spot_y - 0.5)) < 0.55:
                plot.words(f"x tick {k}", number(at_x), (spot_x, edge[0]), (0, -17), GUIDE, size=13)
                plot.words(
                    f"y tick {k}", number(at_y), (edge[0], spot_y), (-6, -4), GUIDE, "right", 13
                )
        plot.line("line", *model.coef)
        plot.dots("points", across[data.shown], up[data.shown])
        scaled = model.residuals / (np.abs(model.residuals).max() or 1)
        chart.dots("residuals", across[data.shown], scaled[data.shown], RESIDUAL)
        ratio = diagnostics.robust_stderr(model, across)[0] / (model.stderr[1] or np.nan)
        return {
            "Robust SE ÷ usual SE": number(ratio, 2),
            "Largest Cook's distance": number(diagnostics.cooks_distances(model, across).max(), 2),
        }

    description = (
        "The data on raw axes, with their line and their residuals. A slider bends both axes "
        "until they are logarithmic."
    )
    controls = {"percent": Slider("towards logarithms, %", round_values(0, 100, 50), 0)}
    return Explorer(picture, draw, controls, description, data.note)
