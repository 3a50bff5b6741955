"""One simulated sample beside its residual plot, for lessons 01 and 07."""

import numpy as np
from matplotlib.axes import Axes

from lib.figures import style
from lib.figures.style import DATA, GUIDE, REFERENCE, RESIDUAL
from lib.ols import Model, fit
from lib.simulation import INTERCEPT, SLOPE, Samples


class SampleView:
    def __init__(self, data_axes: Axes, residual_axes: Axes, count: int) -> None:
        self.line = style.moving(data_axes)
        style.set_line(style.moving(data_axes, **REFERENCE), INTERCEPT, SLOPE)
        self.points = style.dots(data_axes, count=count)
        residual_axes.axhline(0, color=GUIDE, lw=1)
        self.residuals = style.dots(residual_axes, count=count, color=RESIDUAL)

    def show(self, samples: Samples) -> Model:
        """Draw the first sample. A second predictor stands in for the residuals, and its fitted
        share is taken out of y."""
        x, y, second = samples.x[:, 0], samples.y[:, 0], samples.second
        if second is None:
            model = fit(x, y)
            self.residuals.set(data=(x, model.residuals), color=RESIDUAL)
        else:
            model = fit(np.column_stack([x, second]), y)
            self.residuals.set(data=(x, second[:, 0]), color=DATA)
            y = y - model.coef[2] * second[:, 0]
        self.points.set_data(x, y)
        style.set_line(self.line, *model.coef[:2])
        return model
