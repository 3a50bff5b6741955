"""Lesson 06: the same experiment, again and again."""

from functools import lru_cache

import numpy as np

from lib.drawing.controls import Slider, round_values
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.look import DATA, INK, LINE
from lib.drawing.plot import Picture, padded
from lib.figures.sample import bell, histogram, true_value
from lib.simulation import INTERCEPT, SLOPE, simulate

COUNTS = [*range(1, 10), *range(10, 100, 10), *range(100, 1000, 100), 1000, 1500, 2000]
FAN = 25  # lines on show


def sampling() -> Explorer:
    """Fitted lines fan out about the true one, and their slopes make a histogram."""
    picture = Picture(310)
    left = picture.plot((56, 345), (-0.5, 10.5), (-6, 28), "x", "y")
    left.key(("● latest sample", DATA), ("━ fits", LINE), ("╌ truth", INK))
    right = picture.plot((380, 690), (0.4, 3.6), (0, 1), "fitted slope")
    right.key(("■ slopes", LINE), ("─ theory", INK), ("╌ true slope", INK))
    ends = np.array([*left.xlim, np.nan])
    experiment = lru_cache(1)(simulate)  # showing more of the samples needs no new ones

    def draw(count: int, n: int, sigma: float, width: float) -> Numbers:
        runs = experiment(n=n, sigma=sigma, width=width)
        slopes, intercepts = runs.slopes[:count], runs.intercepts[:count]
        lines = intercepts[-FAN:, None] + slopes[-FAN:, None] * ends
        left.curve("fan", np.tile(ends, len(lines)), lines.ravel(), LINE, 0.5)
        left.line("line", intercepts[-1], slopes[-1])
        left.reference("true line", INTERCEPT, SLOPE)
        left.dots("points", runs.data.x[:, 0], runs.data.y[:, count - 1])
        sd = runs.theory.slope_variance**0.5
        histogram(right, slopes, SLOPE, sd, LINE)
        bell(right, SLOPE, sd)
        true_value(right, SLOPE)
        return {
            "Mean of the slopes": slopes.mean(),
            "Their spread (SD)": slopes.std(ddof=1) if count > 1 else np.nan,
            "SD, in theory": sd,
        }

    controls = {
        "count": Slider("samples drawn", COUNTS, 20),
        "n": Slider("points in each, n", range(10, 81, 5), 20),
        "sigma": Slider("noise σ", round_values(1, 3, 20), 2),
        "width": Slider("range of x", round_values(5, 10, 10), 5),
    }
    description = (
        "Lines fitted to 20 samples fan out about the true line, and are closest together in the "
        "middle. Their slopes make a histogram about the true slope, 2, under a bell curve."
    )
    return Explorer(picture, draw, controls, description)


def intervals() -> Explorer:
    """Forty samples' intervals at a time, against the true slope."""
    runs, size, picture = simulate(), 40, Picture(280)
    low, high = runs.slopes - runs.margins, runs.slopes + runs.margins
    missed, places = (low > SLOPE) | (high < SLOPE), np.arange(1.0, size + 1)
    plot = picture.plot((62, 690), (0, size + 1), padded(low, high, margin=0), "sample", "slope")
    plot.key(("┃ 95% interval", LINE), ("○ misses", INK), ("╌ true slope", INK))

    def draw(batch: int) -> Numbers:
        these = slice((batch - 1) * size, batch * size)
        slopes, misses = runs.slopes[these], missed[these]
        plot.sticks("intervals", places, low[these], high[these], LINE, 3)
        plot.reference("truth", SLOPE, 0)
        plot.dots("slopes", places, slopes, LINE, size=7)
        plot.dots("misses", places[misses], slopes[misses], size=18, hollow=True)
        return {
            "Misses in these 40": misses.sum(),
            "Samples so far": these.stop,
            "Coverage so far": f"{1 - missed[: these.stop].mean():.1%}",
        }

    description = (
        "Forty vertical intervals, one for each sample, at different heights. Nearly all of them "
        "cross the level of the true slope."
    )
    return Explorer(picture, draw, {"batch": Slider("batch", range(1, 51), 1)}, description)
