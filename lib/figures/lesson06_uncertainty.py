"""Lesson 06: the same experiment, again and again."""

from functools import lru_cache

import numpy as np

from lib.drawing import style
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.sample import Histogram
from lib.drawing.style import DATA, LINE, REFERENCE, canvas, grid, key, panel, slider, styled
from lib.simulation import INTERCEPT, SLOPE, simulate

COUNTS = [*range(1, 10), *range(10, 100, 10), *range(100, 1000, 100), 1000, 1500, 2000]
FAN = 25  # lines on show


@styled
def sampling() -> Explorer:
    """Fitted lines fan out about the true one, and their slopes pile up."""
    figure = canvas(320)
    left = panel(figure, (66, 370), (-0.5, 10.5), (-10, 32), "x", "y")
    key(left, ("● latest sample", DATA), ("━ fits", LINE), ("- - - true line", "black"))
    fan, latest = style.moving(left, lw=0.7, alpha=0.4), style.moving(left)
    style.set_line(style.moving(left, **REFERENCE), INTERCEPT, SLOPE)
    points = style.dots(left, count=30)
    right = panel(figure, (410, 750), (0, 4), (0, 1), "fitted slope")
    key(right, ("■ slopes", LINE), ("── theory", "black"), ("- - - true slope", "black"))
    pile = Histogram(right, LINE, SLOPE)
    ends = np.array([*left.get_xlim(), np.nan])
    experiment = lru_cache(1)(simulate)  # showing more of the samples needs no new ones

    def draw(count: int, n: float, sigma: float, width: float) -> Numbers:
        runs = experiment(n=int(n), sigma=sigma, width=width)
        slopes, intercepts = runs.slopes[:count], runs.intercepts[:count]
        lines = intercepts[-FAN:, None] + slopes[-FAN:, None] * ends
        fan.set_data(np.tile(ends, len(lines)), lines.ravel())
        style.set_line(latest, intercepts[-1], slopes[-1])
        points.set_data(runs.data.x[:, 0], runs.data.y[:, count - 1])
        pile.show(slopes, runs.theory.slope, runs.theory.slope_variance**0.5)
        return {
            "Mean of the slopes": slopes.mean(),
            "Their spread (SD)": slopes.std(ddof=1) if count > 1 else np.nan,
            "Theory, σ / √Sxx": runs.theory.slope_variance**0.5,
        }

    controls = {
        "count": slider("samples drawn", COUNTS, 20),
        "n": slider("points in each, n", grid(10, 80, 14), 20),
        "sigma": slider("noise σ", grid(1, 3, 20), 2),
        "width": slider("range of x", grid(5, 10, 10), 5),
    }
    description = (
        "Lines fitted to 20 samples fan out about the true line, and are closest together in the "
        "middle. Their slopes pile up in a histogram about the true slope, 2, under a bell curve."
    )
    return Explorer(figure, draw, controls, description)


@styled
def intervals() -> Explorer:
    """Forty samples' intervals at a time, against the true slope."""
    runs, size = simulate(), 40
    low, high = runs.slopes - runs.margins, runs.slopes + runs.margins
    missed, places = (low > SLOPE) | (high < SLOPE), np.arange(1.0, size + 1)
    figure = canvas(280)
    axes = panel(figure, (72, 750), (0, size + 1), style.padded(low, high), "sample", "slope")
    key(axes, ("┃ 95% interval", LINE), ("✕ misses", "black"), ("- - - true slope", "black"))
    sticks, estimates = (
        style.moving(axes, solid_capstyle="butt"),
        style.dots(axes, count=size, color=LINE),
    )
    crosses = style.dots(axes, marker="x", ms=11, mew=2.2, color="black")
    style.set_line(style.moving(axes, **REFERENCE), SLOPE, 0)

    def draw(batch: int) -> Numbers:
        these = slice((batch - 1) * size, batch * size)
        style.set_sticks(sticks, places, low[these], high[these])
        estimates.set_data(places, runs.slopes[these])
        crosses.set_data(places[missed[these]], runs.slopes[these][missed[these]])
        return {
            "Misses in these 40": missed[these].sum(),
            "Samples so far": these.stop,
            "Coverage so far": f"{1 - missed[: these.stop].mean():.1%}",
        }

    description = (
        "Forty upright intervals, one for each sample, at different heights. Nearly all of them "
        "cross the level of the true slope."
    )
    return Explorer(figure, draw, {"batch": slider("batch", range(1, 51), 1)}, description)
