"""A lesson's x and y, made ready to draw: their fit, and ranges that suit them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from lib.arrays import Array
from lib.drawing import style
from lib.drawing.style import GUIDE, RESIDUAL, Range
from lib.inputs import variables
from lib.ols import fit
from lib.text import number, tidy

Names = tuple[str, str]
MOST_POINTS, MOST_SHAPES = 400, 20  # more would be slow to draw, and no clearer


class Scene:
    """With `centre`, an x far from zero is measured from its mean: else b₀ and b₁ move as one."""

    def __init__(self, x: Any, y: Any, names: Names, centre: bool = False) -> None:
        found = variables(x, y)
        if len(found.data) != 2:
            raise ValueError(f"This figure draws one predictor, and x has {len(found.data) - 1}.")
        if isinstance(names, str) or len(names) != 2:
            raise ValueError('names must be a pair, such as ("height (cm)", "weight (kg)").')
        self.model = fit(x, y)
        self.x, self.y = found.data + found.offsets[:, None]
        self.n = len(self.x)
        self.labels, self.notes = [], []
        for name, letter in zip(map(str, names), "xy", strict=True):
            self.labels.append(style.drawable(name, letter))
            if self.labels[-1] != name:
                self.notes.append(f"{letter} is {name}.")
        if centre and abs(self.x.mean()) > 2 * self.x.std():
            self.notes.append(f"x is measured from its mean ({number(self.x.mean())}).")
            self.labels[0] = f"{style.drawable(self.labels[0], 'x', 20)} − mean"
            self.x = self.x - self.x.mean()

        self.x_bar, self.y_bar = float(self.x.mean()), float(self.y.mean())
        self.sxx = float(np.sum((self.x - self.x_bar) ** 2))
        self.b1 = float(self.model.coef[1])
        self.b0 = self.y_bar - self.b1 * self.x_bar
        self.rise = (self.model.sst / self.n) ** 0.5 or 1.0  # a typical change in y
        self.tilt = self.rise / float(self.x.std())  # and in slope
        self.xlim = style.padded(self.x, [0] if centre else self.x)
        self.shown = spaced(self.x, MOST_POINTS)
        if self.n > MOST_POINTS:
            self.notes.append(f"{MOST_POINTS} of {self.n:,} points are drawn; the numbers use all.")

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

    def sse(self, b0: Any, b1: Any) -> Any:
        """SSE for any lines, by lesson 03's formula for the bowl."""
        miss = b0 + b1 * self.x_bar - self.y_bar
        return self.model.sse + self.n * miss**2 + self.sxx * (b1 - self.b1) ** 2

    def balances(self, b0: float, b1: float) -> tuple[float, float]:
        """Σeᵢ and Σxᵢeᵢ: the left sides of the normal equations."""
        e, scale = self.residuals(b0, b1), self.n * self.rise
        return tidy(e.sum(), scale), tidy(self.x @ e, scale * np.abs(self.x).max())

    def through_mean(self, b1: Any) -> Any:
        """The intercept that sends a line of slope b₁ through (x̄, ȳ)."""
        return self.y_bar - b1 * self.x_bar

    def slopes(
        self, below: float, above: float, stops: int = 60, best: bool = False
    ) -> list[float]:
        low, high = self.b1 - below * self.tilt, self.b1 + above * self.tilt
        return style.grid(low, high, stops, [self.b1] if best else [])

    def heights(self, below: float, above: float, about: float | None = None) -> list[float]:
        middle = self.y_bar if about is None else about
        return style.grid(middle - below * self.rise, middle + above * self.rise, 80)

    def reach(self, b0s: Sequence[float], b1s: Sequence[float], at: float = 0.0) -> Array:
        """The extreme heights, over the data, of lines with these heights at x = `at`."""
        run = np.array([self.x.min(), self.x.max()]) - at
        return np.add.outer([b0s[0], b0s[-1]], np.outer([b1s[0], b1s[-1]], run))

    def panel(self, figure: Figure, across: Range, *heights: ArrayLike, **options: Any) -> Axes:
        """Axes that hold the data and the given heights. `self.dots` are the points in them."""
        options = {"xlabel": self.labels[0], "ylabel": self.labels[1], **options}
        ylim = style.padded(self.y, *heights)
        axes = style.panel(figure, across, self.xlim, ylim, **options)
        self.dots = style.dots(axes, self.x[self.shown], self.y[self.shown])
        return axes

    def line(self, axes: Axes) -> Callable[..., None]:
        """A line with its residuals. The function returned takes b₀, b₁, and any moved y."""
        sticks = style.moving(
            axes, RESIDUAL, lw=1.8 if self.n <= 60 else 0.5, solid_capstyle="butt"
        )
        line, x = style.moving(axes), self.x[self.shown]

        def move(b0: float, b1: float, y: Array = self.y) -> None:
            style.set_line(line, b0, b1)
            style.set_sticks(sticks, x, y[self.shown], b0 + b1 * x)

        return move

    def mark_mean(self, axes: Axes) -> tuple[str, str]:
        """Mark (x̄, ȳ), and return its entry for the key."""
        style.dots(axes, [self.x_bar], [self.y_bar], marker="+", ms=15, mew=2, color=GUIDE)
        return "+ (x̄, ȳ)", GUIDE


def spaced(values: Array, most: int) -> NDArray[np.intp]:
    """The positions of at most so many values, evenly spaced in rank."""
    if len(values) <= most:
        return np.arange(len(values))
    ranks = np.linspace(0, len(values) - 1, most).round().astype(int)
    return np.sort(np.argsort(values, kind="stable")[ranks])


def tangent(axes: Axes) -> Callable[[float, float, float], None]:
    """A dot on a curve, with its tangent. The function returned takes x, y and the derivative."""
    line, dot = style.moving(axes, GUIDE, lw=1.5), style.dots(axes, color=style.LINE, ms=9)
    run = np.array([-0.13, 0.13]) * axes.viewLim.width

    def move(x: float, y: float, derivative: float) -> None:
        line.set_data(x + run, y + derivative * run)
        dot.set_data([x], [y])

    return move
