"""Pictures of simulated samples."""

import numpy as np

from lib.arrays import Array
from lib.drawing.look import GUIDE, INK, RESIDUAL
from lib.drawing.plot import Plot
from lib.fitting.model import Model
from lib.fitting.ols import fit
from lib.simulation import INTERCEPT, SLOPE, Samples

SEED = 49054  # a sample on which each violation looks as it typically does


def first_sample(data: Plot, residuals: Plot, samples: Samples) -> Model:
    """A sample with its fit, and its residuals.

    A second predictor is drawn in the residuals' place, and its fitted share is taken out of y.
    """
    x, y, second = samples.x[:, 0], samples.y[:, 0], samples.second
    residuals.line("zero", 0, 0, GUIDE, 1)
    if second is None:
        model = fit(x, y)
        residuals.dots("residuals", x, model.residuals, RESIDUAL)
    else:
        model = fit(np.column_stack([x, second]), y)
        residuals.dots("second", x, second[:, 0])
        y = y - model.coef[2] * second[:, 0]
    data.line("line", *model.coef[:2])
    if samples.bend is None:
        data.reference("truth", INTERCEPT, SLOPE)
    else:
        data.curve("truth", x, INTERCEPT + SLOPE * x + samples.bend, INK, 1.6, dashed=True)
    data.dots("points", x, y)
    return model


def histogram(plot: Plot, values: Array, mean: float, sd: float, colour: str) -> None:
    """Bins follow the spread, and heights follow `bell`, so that only the width tells the story."""
    counts, edges = np.histogram(values, mean + sd * np.arange(-15, 31) / 3)
    peak = max(len(values), 60) / 3 / np.sqrt(2 * np.pi)  # a few samples make low bars
    heights = counts * min(0.8 / peak, 0.97 / max(counts.max(), 1))
    outline = np.column_stack([np.repeat(edges, 2), np.pad(np.repeat(heights, 2), 1)])
    plot.shapes("histogram", [outline], colour, fill=0.5, edge=0)


def bell(plot: Plot, mean: float, sd: float) -> None:
    z = np.linspace(-4, 4, 65)
    plot.curve("bell", mean + sd * z, 0.8 * np.exp(-(z**2) / 2), INK, 1.6)


def true_value(plot: Plot, value: float) -> None:
    plot.curve("truth", [value, value], plot.ylim, INK, 1.6, dashed=True)
