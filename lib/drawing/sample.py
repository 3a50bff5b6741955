"""Pictures of simulated samples, for lessons 01, 06 and 07."""

import numpy as np
from matplotlib.axes import Axes

from lib.arrays import Array
from lib.drawing import style
from lib.drawing.style import DATA, GUIDE, REFERENCE, RESIDUAL
from lib.ols import Model, fit
from lib.simulation import INTERCEPT, SLOPE, Samples

SEED = 49054  # a sample on which each violation looks as it typically does


class SampleView:
    def __init__(self, data_axes: Axes, residual_axes: Axes, count: int) -> None:
        self.line = style.moving(data_axes)
        self.truth = style.moving(data_axes, **REFERENCE)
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
        style.set_line(self.truth, INTERCEPT, SLOPE)
        if samples.bend is not None and samples.bend.any():
            self.truth.set_data(x, INTERCEPT + SLOPE * x + samples.bend)
        style.set_line(self.line, *model.coef[:2])
        return model


class Histogram:
    """Many estimates, the truth, and the mean (▲) and the bell curve that theory predicts."""

    def __init__(self, axes: Axes, colour: str, truth: float) -> None:
        axes.spines["left"].set_visible(False)
        self.bars = style.boxes(axes, colour, facecolor=colour, alpha=0.55, lw=0)
        self.curve = style.moving(axes, "black", lw=1.2)
        self.mean = style.dots(axes, marker="^", ms=9, color="black", clip_on=False)
        style.moving(axes, **REFERENCE).set_data([truth, truth], [0, 1])

    def show(self, values: Array, mean: float, sd: float, bell: bool = True) -> None:
        """Bins follow the spread, and heights the curve, so that only the width tells the story."""
        low, high = self.curve.axes.get_xlim()  # type: ignore[union-attr]
        z = np.arange(-15, 31) / 3
        counts, edges = np.histogram(values, mean + sd * z)
        peak = max(len(values), 60) / 3 / np.sqrt(2 * np.pi)  # a few samples make a low pile
        heights = counts * min(0.8 / peak, 0.97 / max(counts.max(), 1))
        outline = np.repeat(edges.clip(low, high), 2), np.pad(np.repeat(heights, 2), 1)
        self.bars.set_verts([np.column_stack(outline)])
        z = np.linspace(-4, 4, 65)
        self.curve.set(data=(mean + sd * z, 0.8 * np.exp(-(z**2) / 2)), visible=bell)
        self.mean.set_data([mean], [0.03])
