"""The plots of a learner's fit."""

import numpy as np

from lib.arrays import Array
from lib.drawing.look import DATA, GUIDE, LINE, RESIDUAL
from lib.drawing.plot import Picture, padded
from lib.fitting.model import Model

MOST_POINTS = 2000


def diagnostics(x: Array, y: Array, rows: Array, model: Model, names: list[str]) -> Picture:
    """The fit, and the residuals by fitted value and by row. `names` are y's and then the x's."""
    e, shown = model.residuals, np.arange(len(y))
    if len(y) > MOST_POINTS:  # a random choice, but for the largest residuals, which must be seen
        lots = np.random.default_rng(0).random(len(y))
        lots[np.argpartition(np.abs(e), -20)[-20:]] = -1
        shown = np.argpartition(lots, MOST_POINTS)[:MOST_POINTS]
    along, label = (x[:, 0], names[1]) if x.shape[1] == 1 else (model.fitted, "fitted value")
    ends = [along.argmin(), along.argmax()]
    reach = max(np.abs(e).max(), 1e-9 * np.abs(y).max())  # an exact fit hides its rounding

    picture = Picture(300)
    first = picture.plot((66, 390), padded(along), padded(y, model.fitted), label, names[0])
    first.key(("● data", DATA), ("━ fit", LINE))
    first.dots("points", along[shown], y[shown])
    first.curve("line", along[ends], model.fitted[ends], LINE, 3).set_zorder(6)
    for up, values, xlabel in (
        ((192, 290), model.fitted, "fitted value"),
        ((46, 144), rows, "row of the file"),
    ):
        xlim, ylim = padded(values), padded([-reach, reach])
        plot = picture.plot((470, 690), xlim, ylim, xlabel, "residual", up)
        plot.line("zero", 0, 0, GUIDE, 1)
        plot.dots(f"by {xlabel}", values[shown], e[shown], RESIDUAL, size=3 if len(y) > 60 else 6)
    return picture
