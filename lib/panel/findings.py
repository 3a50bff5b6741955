"""What is wrong with this fit, if anything. An alarm needs both evidence and a real cost."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lib import diagnostics
from lib.arrays import Array
from lib.fitting.model import Model
from lib.fitting.ols import fit
from lib.panel.design import Design
from lib.text import listed, number, span

LAB, MENDING = "07_assumption_lab.ipynb", "11_mending_a_fit.ipynb"
RARE = 0.002  # the chance, for each test, that a healthy fit looks this bad
FEWEST_DOF, FEWEST_FOR_RUNS = 4, 20


class Finding(NamedTuple):
    title: str
    text: str
    lesson: str = MENDING
    spoils_prediction: bool = True


class Checks:
    """The checks that these data allow. `made` names them, and `findings` holds their alarms."""

    def __init__(self, design: Design, model: Model) -> None:
        self.design, self.model, self.leverage = design, model, model.leverage(design.x)
        self.numeric = [j for j, term in enumerate(design.terms) if term.group is None]
        self.slopes = self.numeric or list(range(len(design.terms)))  # those worth a sentence
        self.along = model.fitted if len(design.terms) > 1 else design.x.to_numpy(float)[:, 0]
        self.robust: Array | None = None  # standard errors, if the usual ones will not do
        self.made: list[str] = []
        self.findings: list[Finding] = []
        if model.dof < FEWEST_DOF or model.is_exact:
            return
        self.made.append("a y with only two values")
        looks = [self._rows, self._fan, self._bend]
        if design.y.nunique() == 2:  # its residuals would fail those three, and teach nothing
            looks = [self._two_values]
        for look in (*looks, self._alone, self._runs, self._collinear):
            self.findings += look()

    def interval(self, j: int) -> Array:
        """The interval to report for a slope."""
        stderr = self.model.stderr[j + 1] if self.robust is None else self.robust[j]
        return np.asarray(self.model.coef[j + 1] + np.array([-1, 1]) * self.model.t_star() * stderr)

    def _row(self, k: int) -> str:
        row = self.design.rows.index[k]
        name = self.design.labels.get(row)
        return f"{row} ({name[:40]})" if isinstance(name, str) else str(row)

    def _or_logarithm(self) -> str:
        y = self.design.response
        return "" if y.log or self.design.y.min() <= 0 else f" Or try the logarithm of {y.column}."

    def _two_values(self) -> Iterator[Finding]:
        self.robust = diagnostics.robust_stderr(self.model, self.design.x, self.leverage)
        text = (
            "Its errors cannot be normal, their spread changes with its mean, "
            "and the line can predict beyond both values. Logistic regression is the usual model."
        )
        yield Finding(f"{self.design.response.column} has only two values.", text, LAB)

    def _alone(self) -> Iterator[Finding]:
        if rows := [self._row(int(k)) for k in np.flatnonzero(self.leverage >= diagnostics.ALONE)]:
            text = f"The fit must pass through row {listed(rows)}, so a slip there cannot show."
            yield Finding("One row sets a coefficient by itself.", text, spoils_prediction=False)

    def _rows(self) -> Iterator[Finding]:
        from scipy.special import stdtr

        self.made += ["an outlier", "one row that steers a slope"]
        design, model = self.design, self.model
        t = np.nan_to_num(np.abs(diagnostics.studentized(model, self.leverage)))
        far = 2 * stdtr(model.dof - 1, -t) * len(t) < 5 * RARE  # each row is a chance to be far
        distances = diagnostics.cooks_distances(model, design.x, self.leverage)
        k, count = int(np.nanargmax(distances)), far.sum()
        if (far[k] or (distances[k] > 1 and model.dof >= 20)) and (steers := self._steers(k)):
            far[k] = False
            yield steers
        if far.any():
            k = int(np.argmax(t * far))
            expected = design.y.iloc[k] - diagnostics.left_out_residuals(model, self.leverage)[k]
            text = (
                f"In row {self._row(k)}, {design.response} is {number(design.y.iloc[k])}, "
                f"where the other rows predict {number(expected)}. Check its record."
            )
            if count > 1:
                text += f" In all, {count:,} rows are too far for normal errors of equal spread."
            yield Finding("A row is far from the fit (an outlier).", text)

    def _steers(self, k: int) -> Finding | None:
        """Does a slope move by a standard error without row k, or by half and change verdict?"""
        model, others = self.model, np.arange(len(self.leverage)) != k
        refit = fit(self.design.x[others], self.design.y[others])
        moves = np.abs(refit.coef - model.coef)[1:] / model.stderr[1:]
        significant = refit.estimates() != 0 if refit.is_exact else refit.p < 0.05
        flips = (significant != (model.p < 0.05))[1:]
        moved = [j for j in self.slopes if moves[j] > (0.5 if flips[j] else 1)]
        if not moved:
            return None
        j = max(moved, key=lambda j: moves[j])
        text = (
            f"With row {self._row(k)}, the slope of {self.design.terms[j]} is "
            f"{number(model.estimates()[j + 1])}. Without it, {number(refit.estimates()[j + 1])}. "
        )
        if flips[j]:
            text += "That one row decides whether the usual t test calls it significant. "
        return Finding("One row steers the fit.", text + "Check its record, and fit both ways.")

    def _fan(self) -> Iterator[Finding]:
        """Do the residuals grow, by half or more, along the fit or with the leverage?"""
        model, usable = self.model, self.leverage < diagnostics.ALONE
        h = self.leverage[usable]
        sizes = np.abs(model.residuals[usable]) / np.sqrt(1 - h)
        trends = [trend for along in (self.along[usable], h) if (trend := _fitted(along, sizes))]
        self.made += ["unequal spread"] if trends else []
        if any(t.f_p < RARE and t.fitted.max() > 1.5 * t.fitted.min() for t in trends):
            self.robust = diagnostics.robust_stderr(model, self.design.x, self.leverage)
            usual = model.interval()[1:]
            both = [
                f"{self.design.terms[j]}, {span(*self.interval(j))} in place of {span(*usual[j])}"
                for j in self.slopes
            ]
            text = f"Report the robust intervals: {listed(both, 4, '; ')}.{self._or_logarithm()}"
            yield Finding("The spread is unequal (heteroscedasticity).", text)

    def _bend(self) -> Iterator[Finding]:
        columns = np.column_stack([self.design.x, (self.along - self.along.mean()) ** 2])
        if not (self.numeric and (curved := _fitted(columns, self.design.y.to_numpy(float)))):
            return
        self.made.append("a bend" if len(self.design.terms) == 1 else "a bend by fitted value")
        model, removed = self.model, 1 - curved.sse / self.model.sse
        by_row = model.residuals * diagnostics.left_out_residuals(model, self.leverage) / model.sse
        enough = max(0.1, np.nanmax(by_row))  # if leaving out one row does more, blame the row
        if (curved.is_exact or curved.p[-1] < RARE) and removed > enough:
            text = (
                f"A curve would remove {removed:.0%} of the squared misses, "
                "so the fit is too high in some places and too low in others. "
                f"Try a column that holds a predictor's square.{self._or_logarithm()}"
            )
            yield Finding("The data bend.", text)

    def _runs(self) -> Iterator[Finding]:
        if len(e := self.model.residuals) < FEWEST_FOR_RUNS:
            return
        self.made.append("runs by row")
        if (r := e[1:] @ e[:-1] / (e @ e)) > max(0.3, 3 / np.sqrt(len(e))):
            text = (
                f"Each residual has a correlation of {r:.2f} with the next row's. "
                "If the rows are in order of time, even robust intervals may be far too narrow. "
                "If they are sorted by x or by group, a curve or the group may be missing. "
                "Sorting by y also does this, and does no harm."
            )
            yield Finding("Neighbouring rows are alike (autocorrelation).", text, LAB)

    def _collinear(self) -> Iterator[Finding]:
        if not self.numeric or len(self.design.terms) == 1:
            return
        self.made.append("multicollinearity")
        factors = diagnostics.inflation(self.model, self.design.x)
        high = sorted((j for j in self.numeric if factors[j] > 10), key=lambda j: -factors[j])
        if named := [f"{self.design.terms[j]} {number(factors[j], 3)}" for j in high]:
            text = (
                f"Slopes' variances are inflated by these factors: {listed(named, 6, '; ')}. "
                "The intervals allow for that, but a single slope may mean little."
            )
            title = "Predictors move together (multicollinearity)."
            yield Finding(title, text, LAB, spoils_prediction=False)


def _fitted(x: Array, y: Array) -> Model | None:
    """The fit of y on some columns, if those vary and can be told apart."""
    try:
        return fit(x, y)
    except ValueError:
        return None
