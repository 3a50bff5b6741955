"""Lesson 10: the interval for the mean, and the interval for one new observation."""

from functools import lru_cache

import numpy as np

from lib.drawing.controls import Slider, round_values
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.look import EXPLAINED, GUIDE, INK, LINE, RESIDUAL
from lib.drawing.plot import Picture
from lib.fitting.ols import fit
from lib.simulation import INTERCEPT, SLOPE, simulate

SIGMA = 3.0


def two_bands() -> Explorer:
    """Both 95% bands of one sample, and how often each holds its target in 2,000."""
    picture = Picture()
    plot = picture.plot((56, 690), (-4, 14), (-23, 45), "x", "y")
    plot.key(
        ("━ fit", LINE),
        ("╌ truth", INK),
        ("■ for the mean", EXPLAINED),
        ("■ for a new y", RESIDUAL),
    )
    experiment, along = lru_cache(1)(simulate), np.linspace(-4, 14, 37)
    new_errors = SIGMA * np.random.default_rng(0).standard_normal(2000)

    def draw(x0: float, n: int) -> Numbers:
        runs = experiment(n=n, sigma=SIGMA)
        x, y = runs.data.x[:, 0], runs.data.y[:, 0]
        model = fit(x, y)
        bands, here = model.predict(along), model.predict([x0])
        for name, band, ends, colour, width in [
            ("new", bands.new_interval, here.new_interval, RESIDUAL, 3),
            ("mean", bands.mean_interval, here.mean_interval, EXPLAINED, 8),
        ]:
            outline = np.column_stack([np.r_[along, along[::-1]], np.r_[band[:, 0], band[::-1, 1]]])
            plot.shapes(f"{name} band", [outline], colour, fill=0.15, edge=0.8)
            plot.curve(name, [x0, x0], ends[0], colour, width).set_zorder(6)
        plot.line("line", *model.coef)
        plot.reference("truth", INTERCEPT, SLOPE)
        plot.dots("sample", x[:: 1 + n // 300], y[:: 1 + n // 300], GUIDE)

        misses = runs.intercepts + runs.slopes * x0 - (INTERCEPT + SLOPE * x0)
        [leverage], reach = model.leverage([x0]), model.t_star() * np.sqrt(runs.sigma2s)
        inner, outer = reach * np.sqrt(leverage), reach * np.sqrt(1 + leverage)
        return {
            "Inner band reaches ±": np.ptp(here.mean_interval) / 2,
            "Outer band reaches ±": np.ptp(here.new_interval) / 2,
            "Inner holds the truth": f"{np.mean(abs(misses) < inner):.0%}",
            "Outer holds a new y": f"{np.mean(abs(misses - new_errors) < outer):.0%}",
            "Inner holds a new y": f"{np.mean(abs(misses - new_errors) < inner):.0%}",
        }

    controls = {
        "x0": Slider("x₀", round_values(-3, 13, 32), 7),
        "n": Slider("points, n", [6, 8, 10, 15, 20, 30, 50, 100, 200, 500, 1000], 10),
    }
    description = (
        "A fitted line inside two bands that flare at both ends: a narrow one for the mean, and a "
        "wide one for a new observation. Both are marked at one value of x."
    )
    note = "The shares are of 2,000 samples like this one."
    return Explorer(picture, draw, controls, description, note)
