"""A lesson's x and y, made ready to draw: their fit, and ranges that suit them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib.arrays import Array
from lib.drawing.controls import round_values
from lib.drawing.look import GUIDE, LINE, RESIDUAL
from lib.drawing.plot import Picture, Plot, Range, padded
from lib.fitting.inputs import variables
from lib.fitting.ols import fit
from lib.text import number, tidy

Names = tuple[str, str]
MOST_POINTS, MOST_SHAPES = 350, 20  # more would be slow to draw, and no clearer


class Scene:
    """With `centre`, an x far from zero is measured from its mean: else b₀ and b₁ move as one."""

    def __init__(self, x: ArrayLike, y: ArrayLike, names: Names, centre: bool = False) -> None:
        found = variables(x, y)
        if len(found.data) != 2:
            raise ValueError(f"This figure draws one predictor, and x has {len(found.data) - 1}.")
        if isinstance(names, str) or len(names) != 2:
            raise ValueError('names must be a pair, such as ("height (cm)", "weight (kg)").')
        self.x, self.y = found.data + found.offsets[:, None]
        for letter, values in zip("xy", (self.x, self.y), strict=True):
            _refuse_extremes(letter, values)
        self.model, self.n = fit(x, y), len(self.x)
        self.labels = [str(name) or letter for name, letter in zip(names, "xy", strict=True)]
        self.notes = [f"{a} is {b}." for a, b in zip("xy", self.labels, strict=True) if len(b) > 18]
        if centre and self.far_from_zero(self.x):
            self.notes.append(f"x is measured from its mean ({number(self.x.mean())}).")
            self.labels[0] += " − mean"
            self.x = self.x - self.x.mean()

        self.x_bar, self.y_bar = float(self.x.mean()), float(self.y.mean())
        self.sxx = float(np.sum((self.x - self.x_bar) ** 2))
        self.b1 = float(self.model.coef[1])
        self.b0 = self.y_bar - self.b1 * self.x_bar
        self.rise = (self.model.sst / self.n) ** 0.5 or abs(self.y_bar) or 1.0  # a change in y
        self.tilt = self.rise / float(self.x.std())  # and a change in slope
        self.xlim = padded(self.x, [0] if centre else self.x)
        self.ylim = padded(self.y, self.y_bar + self.rise * np.array([-1, 1]), margin=0.12)
        self.shown = spaced(self.x, MOST_POINTS)
        if self.n > MOST_POINTS:
            self.notes.append(f"{MOST_POINTS} of {self.n:,} points are drawn; the numbers use all.")

    @staticmethod
    def far_from_zero(values: Array) -> bool:
        return bool(abs(values.mean()) > 2 * values.std())

    @property
    def note(self) -> str:
        return " ".join(self.notes)

    def few(self, shapes: str) -> NDArray[np.intp]:
        """The points that get a square or a rectangle."""
        if self.n > MOST_SHAPES:
            self.notes.append(f"Only {MOST_SHAPES} {shapes} are drawn; the sums use every point.")
        return self.shown[spaced(self.x[self.shown], MOST_SHAPES)]

    def residuals(self, b0: float, b1: float) -> Array:
        return self.y - b0 - b1 * self.x

    def sse(self, b0: float, b1: float) -> float:
        """SSE for any line, by lesson 03's formula for the bowl."""
        miss = b0 + b1 * self.x_bar - self.y_bar
        penalty = self.n * miss**2 + self.sxx * (b1 - self.b1) ** 2
        return tidy(self.model.sse + penalty, self.model.sst)

    def balances(self, b0: float, b1: float) -> tuple[float, float]:
        """Σeᵢ and Σxᵢeᵢ: the left sides of the normal equations."""
        total = self.n * (self.y_bar - b0 - b1 * self.x_bar)
        weighted = self.x_bar * total + self.sxx * (self.b1 - b1)
        scale = self.n * (self.rise + 1e-5 * abs(b0))
        return tidy(total, scale), tidy(weighted, scale * (abs(self.x_bar) + self.rise / self.tilt))

    def through_mean(self, b1: float) -> float:
        """The intercept that sends a line of slope b₁ through (x̄, ȳ)."""
        return self.y_bar - b1 * self.x_bar

    def slopes(self, flatter: float, steeper: float, count: int = 60) -> list[float]:
        """Stops for a slider, so many typical changes to each side of the best slope, and at it."""
        low, high = self.b1 - flatter * self.tilt, self.b1 + steeper * self.tilt
        return round_values(low, high, count, also=[self.b1])

    def plot(
        self, picture: Picture, across: Range, up: Range | None = None, y_axis: bool = True
    ) -> Plot:
        """A plot that the data fill. A wild line leaves it."""
        ylabel = self.labels[1] if y_axis else ""
        return picture.plot(across, self.xlim, self.ylim, self.labels[0], ylabel, up)

    def points(self, plot: Plot, y: Array | None = None) -> None:
        plot.dots("points", self.x[self.shown], (self.y if y is None else y)[self.shown])

    def line(self, plot: Plot, b0: float, b1: float, y: Array | None = None) -> None:
        """A line with its residuals."""
        x, y = self.x[self.shown], (self.y if y is None else y)[self.shown]
        plot.sticks("residuals", x, y, b0 + b1 * x, RESIDUAL, 2.5 if self.n <= 60 else 0.6)
        plot.line("line", b0, b1)

    def mark_mean(self, plot: Plot) -> tuple[str, str]:
        """Mark (x̄, ȳ), and return its entry for the key."""
        plot.dots("mean", self.x_bar, self.y_bar, GUIDE, size=11, shape="D", hollow=True)
        return "◇ mean point", GUIDE


def _refuse_extremes(letter: str, values: Array) -> None:
    size = float(np.abs(values).max())
    if size and not 1e-50 < size < 1e50:
        raise ValueError(f"{letter} is too large or too small to draw. Change its units.")
    if 0 < np.ptp(values) < 1e-10 * size:
        raise ValueError(f"{letter} varies too little for its size. Subtract its mean first.")


def spaced(values: Array, most: int) -> NDArray[np.intp]:
    """The positions of at most so many values, evenly spaced in rank."""
    if len(values) <= most:
        return np.arange(len(values))
    ranks = np.linspace(0, len(values) - 1, most).round().astype(int)
    return np.sort(np.argsort(values, kind="stable")[ranks])


def tangent(plot: Plot, x: float, y: float, derivative: float) -> None:
    """A dot on a curve, with its tangent."""
    run = np.array([-0.17, 0.17]) * np.ptp(plot.xlim)
    plot.curve("tangent", x + run, y + derivative * run, LINE, 2)
    plot.dots("dot", x, y, LINE, size=12)
