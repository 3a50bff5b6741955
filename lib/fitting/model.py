"""A fitted model, and what follows from it: tests, intervals and predictions.

Those are worked out only when they are asked for, and SciPy loads then.
"""

from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

import numpy as np

from lib.arrays import Array
from lib.fitting import inputs
from lib.text import html_table, number, p_value, plain, span, text_table, tidy


class Geometry(NamedTuple):
    """How `fit` saw the data. Each array has an entry for each predictor, and some one for y."""

    names: list[inputs.Name]
    units: Array  # what each variable was divided by
    shifts: list[Array]  # and what was then subtracted, in parts, so that no digit is lost
    inverse: Array  # R⁻¹
    slopes: Array
    noise: Array  # the length of each variable's rounding
    totals: Array | None  # each predictor's sum, if there is no intercept

    def centred(self, x: inputs.Predictors) -> Array:
        """Values of the predictors, a row for each predictor, as `fit` would have seen them."""
        _, data, offsets, _, _ = inputs.new_predictors(x, self.names[:-1])
        units = self.units[:-1]
        data /= units[:, None]
        for shift in (self.shifts[0][:-1] - offsets / units, *(s[:-1] for s in self.shifts[1:])):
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
        _, units, _, _, slopes, noise, _ = self.geometry
        rounding = noise[-1] + np.abs(slopes) @ noise[:-1]
        return bool(np.linalg.norm(self.residuals / units[-1]) <= rounding)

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
        n, k, totals = len(self.fitted), len(self.coef), self.geometry.totals
        if totals is None or np.sum((totals @ self.geometry.inverse) ** 2) > n * (1 - 1e-12):
            ssr, k = self.ssr, k - 1
        else:
            ssr = float(self.fitted @ self.fitted)
        sums = [("regression", ssr, k), ("residual", self.sse, self.dof)]
        return [Source(*row) for row in (*sums, ("total", ssr + self.sse, k + self.dof))]

    @property
    def f(self) -> float:
        """For all the slopes at once."""
        regression, residual, _ = self.anova()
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
        return np.einsum("ij,ij->j", reach, reach) + self.has_intercept / len(self.fitted)  # (10.6)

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
        _, units, _, _, _, noise, _ = self.geometry
        sizes = [len(self.fitted) ** 0.5 * inputs.EPS] * self.has_intercept + [
            *(noise * units)[:-1]
        ]
        negligible = np.abs(self.coef) * sizes <= 100 * inputs.EPS * noise[-1] * units[-1]
        return np.where(negligible, 0.0, self.coef)

    def _tables(self) -> list[list[list[str]]]:
        terms = ["intercept"] * self.has_intercept + [
            name.label for name in self.geometry.names[:-1]
        ]
        estimates, stderr = self.estimates(), self.stderr * (not self.is_exact)
        ends = _around(estimates, self.t_star() * stderr)
        t = np.where(estimates == 0, self.t * 0, self.t)
        coefficients = [["term", "estimate", "standard error", "t", "p", "95% interval"]] + [
            [term, number(b), number(se), number(ratio), p_value(p), span(*pair)]
            for term, b, se, ratio, p, pair in zip(
                terms, estimates, stderr, t, self.p, ends, strict=True
            )
        ]
        anova = [["source", "sum of squares", "df", "mean square", "F", "p"]]
        sources = self.anova()
        for row in sources:
            row = row._replace(squares=tidy(row.squares, 1e-10 * sources[-1].squares))
            test = [number(self.f), p_value(self.f_p)] if row.name == "regression" else ["", ""]
            mean_square = "" if row.name == "total" else number(row.mean_square)
            anova.append([row.name, number(row.squares), f"{row.dof:,}", mean_square, *test])
        return [coefficients, anova]

    def _footnote(self) -> str:
        note = f"{len(self.fitted):,} rows. R² is {number(tidy(self.r2, 1), 3)}."
        if self.anova()[-1].dof == len(self.fitted):
            note += " With no intercept, the table measures y from 0, and R² from its mean."
        return note

    def __repr__(self) -> str:
        return "\n\n".join([*map(text_table, self._tables()), self._footnote()])

    def _repr_html_(self) -> str:
        tables = [
            html_table(head, [[plain(a), *b] for a, *b in rows]) for head, *rows in self._tables()
        ]
        return "".join(tables) + f"<p>{self._footnote()}</p>"


def _around(middle: Array, reach: Array) -> Array:
    return np.array([middle - reach, middle + reach]).T
