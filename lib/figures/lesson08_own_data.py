"""Lesson 08: the plots of a learner's fit, and Anscombe's reason for looking at them."""

import numpy as np
from matplotlib.figure import Figure

from lib import datasets
from lib.arrays import Array
from lib.drawing import style
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.style import DATA, GUIDE, LINE, RESIDUAL, canvas, key, padded, panel, styled
from lib.ols import Model, fit
from lib.text import number

MOST_POINTS = 2000


@styled
def diagnostics(x: Array, y: Array, rows: Array, model: Model, names: list[str]) -> Figure:
    """The fit, and the residuals by fitted value and by row. `names` are y's and then the x's."""
    e, shown = model.residuals, np.arange(len(y))
    if len(y) > MOST_POINTS:  # a random choice, but for the largest residuals, which must be seen
        lots = np.random.default_rng(0).random(len(y))
        lots[np.argpartition(np.abs(e), -20)[-20:]] = -1
        shown = np.argpartition(lots, MOST_POINTS)[:MOST_POINTS]
    single = x.shape[1] == 1
    along = x[:, 0] if single else model.fitted
    label, ends = (
        style.drawable(names[1], "x") if single else "fitted value",
        [along.argmin(), along.argmax()],
    )
    reach = max(
        np.abs(e).max(), 1e-9 * np.abs(y).max()
    )  # an exact fit should not show its rounding

    figure = canvas(260)
    ylim, elim = padded(y, model.fitted), padded([-reach, reach])
    first = panel(figure, (72, 270), padded(along), ylim, label, style.drawable(names[0], "y"))
    key(first, ("● data", DATA), ("━ fit", LINE))
    first.plot(along[ends], model.fitted[ends], color=LINE, lw=2, zorder=6)
    style.dots(first, along[shown], y[shown]).set_animated(False)
    for across, values, xlabel, ylabel in (
        ((350, 545), model.fitted, "fitted value", "residual"),
        ((565, 745), rows, "row of the file", ""),
    ):
        axes = panel(figure, across, padded(values), elim, xlabel, ylabel)
        key(axes, ("● residuals", RESIDUAL))
        axes.axhline(0, color=GUIDE, lw=1)
        style.dots(axes, values[shown], e[shown], color=RESIDUAL).set_animated(False)
    figure.canvas.draw()
    return figure


@styled
def quartet() -> Explorer:
    """Four data sets with the same numbers."""
    sets = datasets.anscombe()
    figure = canvas(280)
    left = panel(figure, (66, 380), (2, 20), (2, 14), "x", "y")
    right = panel(figure, (450, 750), (2, 20), (-3.8, 3.8), "x", "residual")
    key(left, ("● data", DATA), ("━ fitted line", LINE))
    right.axhline(0, color=GUIDE, lw=1)
    line, points = style.moving(left), style.dots(left, count=11)
    residuals = style.dots(right, count=11, color=RESIDUAL)

    def draw(which: int) -> Numbers:
        x, y = sets[which - 1]
        model = fit(x, y)
        points.set_data(x, y)
        residuals.set_data(x, model.residuals)
        style.set_line(line, *model.coef)
        values = {"Intercept": model.coef[0], "Slope": model.coef[1], "R²": model.r2}
        return {label: number(value, 2) for label, value in values.items()}

    description = (
        "The first of Anscombe's four data sets: a plain scatter about a rising line, beside a "
        "residual plot with no pattern."
    )
    return Explorer(figure, draw, {"which": style.slider("data set", range(1, 5), 1)}, description)
