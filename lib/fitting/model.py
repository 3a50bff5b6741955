"""A fitted model, and what follows from it: tests, intervals and predictions.

Those are worked out only when they are asked for, and SciPy loads then.
"""

from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

import numpy as np

from lib.arrays import Array
from lib.fitting import display, inputs


class Geometry(NamedTuple):
    """How `fit` saw the data. Each array has an entry for each predictor, and some one for y."""

    names: list[inputs.Name]
    units: Array  # what each variable was divided by
    shifts: list[Array]  # and what was then subtracted, in parts, so that no digit is lost
    inverse: Array  # R⁻¹
    slopes: Array
    noise: Array  # the length of each variable's rounding
    sums: tuple[float, float]  # SSR and SSE
    totals: Array | None  # each predictor's sum, if there is no intercept

    def centred(self, x: inputs.Predictors) -> Array:
        """Values of the predictors, a row for each predictor, as `fit` would have seen them."""
        new = inputs.new_predictors(x, self.names[:-1])
        data, units = new.data, self.units[:-1]
        first, *others = (shift[:-1] for shift in self.shifts)
        data /= units[:, None]
        for shift in (first - new.offsets / units, *others):
            data -= shift[:, None]
        return data


class Prediction(NamedTuple):
    value: Array
    mean_interval: Array  # for the average y there
    new_interval: Array  # for one new y there


class Source(NamedTuple):
    """A row of the ANOVA table."""

    name: str
    squares: float
    dof: int

    @property
    def mean_square(self) -> float:
        return self.squares / self.dof if self.dof else np.nan


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """What the data cannot define is NaN."""

    coef: Array  # the intercept first, if there is one
    stderr: Array
    fitted: Array
    residuals: Array
    sst: float  # all three sums are about ȳ, with or without an intercept
    ssr: float
    sse: float
    r2: float  # 1 − sse / sst
    dof: int  # rows minus coefficients
    geometry: Geometry

    @property
    def has_intercept(self) -> bool:
        return self.geometry.totals is None

    @property
    def is_exact(self) -> bool:
        """Whether the residuals are only rounding, which leaves no noise to test against."""
        noise = self.geometry.noise
        rounding = noise[-1] + np.abs(self.geometry.slopes) @ noise[:-1]
        return bool(np.linalg.norm(self.residuals / self.geometry.units[-1]) <= rounding)

    @property
    def t(self) -> Array:
        return self.coef * np.nan if self.is_exact else self.coef / self.stderr

    @property
    def p(self) -> Array:
        """For each coefficient against 0, two-sided."""
        from scipy.special import stdtr

        return np.asarray(2 * stdtr(self.dof, -np.abs(self.t)))

    def t_star(self, level: float = 0.95) -> float:
        """How many standard errors an interval reaches each way."""
        from scipy.special import stdtrit

        if not (isinstance(level, Real) and 0 < float(level) < 1):
            raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level!r}.")
        return float(stdtrit(self.dof, (1 + float(level)) / 2))

    def interval(self, level: float = 0.95) -> Array:
        """The two ends, for each coefficient."""
        return _around(self.coef, self.t_star(level) * self.stderr)

    def anova(self) -> list[Source]:
        """Regression, residual and total. If the columns cannot make the ones, y counts from 0."""
        return self._anova(self.ssr, self.sse, self.fitted)

    def _anova(self, ssr: float, sse: float, fitted: Array) -> list[Source]:
        n, k, totals = len(fitted), len(self.coef), self.geometry.totals
        if totals is None or np.sum((totals @ self.geometry.inverse) ** 2) > n * (1 - 1e-12):
            k -= 1
        else:
            ssr = np.nan if np.isnan(ssr) else float(fitted @ fitted)
        return [
            Source("regression", ssr, k),
            Source("residual", sse, self.dof),
            Source("total", ssr + sse, k + self.dof),
        ]

    @property
    def f(self) -> float:
        """For all the slopes at once."""
        fitted = self.fitted / self.geometry.units[-1]  # in which every square fits a float
        regression, residual, _ = self._anova(*self.geometry.sums, fitted)
        if self.is_exact or not residual.mean_square:
            return np.nan
        return regression.mean_square / residual.mean_square

    @property
    def f_p(self) -> float:
        from scipy.special import fdtrc

        return float(fdtrc(self.anova()[0].dof, self.dof, self.f))

    def leverage(self, x: inputs.Predictors) -> Array:
        """At each row of x, the variance of the fitted height, in units of σ²."""
        return self._leverage(self.geometry.centred(x))

    def _leverage(self, centred: Array) -> Array:
        reach = self.geometry.inverse.T @ centred
        at_the_mean = 1 / len(self.fitted) if self.has_intercept else 0
        return at_the_mean + np.einsum("ij,ij->j", reach, reach)  # (10.6)

    def predict(self, x_new: inputs.Predictors, level: float = 0.95) -> Prediction:
        """The fitted height at each row of x_new, which is shaped like x, with both intervals."""
        t_star, unit = self.t_star(level), self.geometry.units[-1]
        centred = self.geometry.centred(x_new)
        value = (self.geometry.slopes @ centred + sum(s[-1] for s in self.geometry.shifts)) * unit
        reach = t_star * unit * np.linalg.norm(self.residuals / unit) / np.sqrt(self.dof or np.nan)
        leverage = self._leverage(centred)
        mean, new = reach * np.sqrt(leverage), reach * np.sqrt(1 + leverage)  # (10.9)
        return Prediction(value, _around(value, mean), _around(value, new))

    def estimates(self) -> Array:
        """The coefficients for display: one that is only the rounding of an exact fit is 0."""
        *of_columns, of_y = self.geometry.noise * self.geometry.units  # each one's rounding
        if self.has_intercept:
            of_columns.insert(0, len(self.fitted) ** 0.5 * inputs.EPS)
        negligible = np.abs(self.coef) * of_columns <= 100 * inputs.EPS * of_y
        return np.where(negligible, 0.0, self.coef)

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)


def _around(middle: Array, reach: Array) -> Array:
    return np.array([middle - reach, middle + reach]).T
