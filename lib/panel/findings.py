"""What is wrong with this fit, if anything. An alarm needs both evidence and a real cost."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from lib import diagnostics
from lib.arrays import Array
from lib.model import Model
from lib.ols import fit
from lib.panel.design import Design
from lib.text import listed, number, p_value, span

LAB, MENDING = "07_assumption_lab.ipynb", "11_mending_a_fit.ipynb"
RARE = 0.002  # the chance, for each test, that a healthy fit looks this bad
FEWEST_DOF = 4


class Finding(NamedTuple):
    title: str
    text: str
    lesson: str


def findings(design: Design, model: Model) -> Iterator[Finding]:
    if model.dof >= FEWEST_DOF and not model.is_exact:
        for look in (_one_row, _fan, _bend, _runs, _collinear):
            yield from look(design, model)


def _slope(design: Design, j: int) -> str:
    return f"the slope of {design.terms[j]}" if len(design.terms) > 1 else "the slope"


def _one_row(design: Design, model: Model) -> Iterator[Finding]:
    from scipy.special import stdtr

    distances = diagnostics.cooks_distances(model, design.x)
    if np.isnan(distances).any():
        row = design.rows.index[np.isnan(distances).argmax()]
        text = f"Row {row} sets a slope all by itself, so nothing can show whether it is right."
        yield Finding("One row decides.", text, MENDING)
        return
    k = int(distances.argmax())
    row, others = design.rows.index[k], np.arange(len(distances)) != k
    refit = fit(design.x[others], design.y[others])
    moves = np.abs(refit.coef - model.coef)[1:] / model.stderr[1:]
    flips = (model.p[1:] < 0.05) != (refit.is_exact | (refit.p[1:] < 0.05))
    j = int((moves + 100 * flips).argmax())
    surprise = np.sqrt(max(model.sse - refit.sse, 0) * refit.dof / (refit.sse or 1e-300))
    unlike_the_rest = 2 * stdtr(refit.dof, -surprise) * len(others) < 5 * RARE
    far_out = distances[k] > 1 and model.dof >= 20
    if (unlike_the_rest or far_out) and (moves[j] > 1 or flips[j]):
        both = [
            f"{number(m.coef[j + 1])} ({span(*m.interval()[j + 1])}; p {p_value(m.p[j + 1])})"
            for m in (model, refit)
        ]
        text = (
            f"With row {row}{_label(design, row)}, {_slope(design, j)} is {both[0]}. "
            f"Without it, {both[1]}."
        )
        if flips[j]:
            text += " That one row decides whether the slope is significant."
        text += (
            f' Check its record. To see the whole fit without it, put {row} in "leave out rows".'
        )
        yield Finding("One row steers the fit.", text, MENDING)


def _label(design: Design, row: int) -> str:
    name = design.labels.get(row)
    return f" ({name[:40]})" if isinstance(name, str) else ""


def _pattern(columns: dict[str, Array], values: Array) -> Model | None:
    """The fit of some values on a few columns, if those can be told apart."""
    try:
        return fit(columns, values)
    except ValueError:
        return None


def _fan(design: Design, model: Model) -> Iterator[Finding]:
    """Do the residuals' sizes follow the fitted values or the leverage, and does that matter?"""
    robust = diagnostics.robust_stderr(model, design.x)
    ratios = robust / model.stderr[1:]
    j = int(np.abs(np.log(ratios)).argmax())
    leverage = model.leverage(design.x)
    sizes = np.abs(model.residuals) / np.sqrt(np.maximum(1 - leverage, 1e-9))
    tests = [_pattern({"a": along}, sizes) for along in (model.fitted, leverage)]
    if abs(np.log(ratios[j])) > np.log(1.2) and any(test and test.f_p < RARE for test in tests):
        estimate, reach = model.coef[j + 1], model.t_star() * robust[j]
        text = (
            f"The usual interval for {_slope(design, j)} is "
            f"{span(*model.interval()[j + 1])}. The robust "
            f"one, {span(estimate - reach, estimate + reach)}, "
            f"is {number(ratios[j], 2)} times as wide. "
            "Report the robust one, or try logarithms. Prediction intervals are not to be trusted."
        )
        yield Finding("The spread is unequal (heteroscedasticity).", text, MENDING)


def _bend(design: Design, model: Model) -> Iterator[Finding]:
    squares = (model.fitted - model.fitted.mean()) ** 2
    if len(design.terms) == 1:  # a U has a slope of 0, and then so have the fitted values
        squares = (design.x.iloc[:, 0] - design.x.iloc[:, 0].mean()).to_numpy(float) ** 2
    curved = _pattern({**dict(design.x.items()), "the square": squares}, design.y)
    if curved and not curved.p[-1] >= RARE and curved.sse < 0.9 * model.sse:
        text = (
            f"A curve would remove {1 - curved.sse / model.sse:.0%} of the squared misses, "
            "so a line "
            "predicts too high in some places and too low in others. "
            "Try the fit with and without logarithms, or add a column of x squared."
        )
        yield Finding("The data bend.", text, MENDING)


def _runs(_design: Design, model: Model) -> Iterator[Finding]:
    e = model.residuals
    if (r := e[1:] @ e[:-1] / (e @ e)) > max(0.3, 3 / np.sqrt(len(e))):
        text = (
            f"Each residual has a correlation of {r:.2f} with the next row's. "
            "If the rows are in order "
            "of time, every interval here is too narrow. If they are sorted by group, "
            "add the group."
        )
        yield Finding("Neighbouring rows are alike (autocorrelation).", text, LAB)


def _collinear(design: Design, model: Model) -> Iterator[Finding]:
    factors = pd.Series(diagnostics.inflation(model, design.x), design.x.columns)
    factors = factors[[term.group is None for term in design.terms]].sort_values(ascending=False)
    if len(high := factors[factors > 10]):
        named = listed([f"{name} {number(factor, 3)}" for name, factor in high.items()], 6, "; ")
        text = (
            f"Their slopes' variances are inflated by these factors: {named}. "
            "The intervals allow for "
            "that, and predictions are unharmed, but a single slope may mean little."
        )
        yield Finding("Predictors move together (multicollinearity).", text, LAB)
