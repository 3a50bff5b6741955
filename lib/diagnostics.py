"""What lesson 11 asks of a fit with an intercept: leverage, influence, robust errors, inflation.

Where a function takes `h`, that is `model.leverage(x)`, for a caller who has it already.
"""

from itertools import combinations_with_replacement

import numpy as np

from lib.arrays import Array
from lib.fitting.inputs import Predictors
from lib.fitting.model import Model

ALONE = 1 - 1e-9  # at this leverage a row sets a coefficient by itself, and has no residual


def left_out_residuals(model: Model, h: Array) -> Array:
    """How far each row is from the fit to the other rows."""
    return model.residuals / np.where(h < ALONE, 1 - h, np.nan)


def studentized(model: Model, h: Array) -> Array:
    """Each left-out residual over its standard error. It follows t, with one less dof."""
    own = left_out_residuals(model, h) * model.residuals  # what SSE loses without the row
    rest = np.maximum(model.sse - own, 1e-16 * model.sse)
    return np.sign(model.residuals) * np.sqrt(own / rest * (model.dof - 1))


def cooks_distances(model: Model, x: Predictors, h: Array | None = None) -> Array:
    h = model.leverage(x) if h is None else h
    missed = left_out_residuals(model, h)
    return missed**2 * h * model.dof / (len(model.coef) * model.sse or np.nan)  # (11.3)


def robust_stderr(model: Model, x: Predictors, h: Array | None = None) -> Array:
    """HC3, for each slope. A slope that rests on a row with no residual has none."""
    missed = left_out_residuals(model, model.leverage(x) if h is None else h)
    geometry, alone = model.geometry, np.isnan(missed)
    weights = geometry.inverse @ geometry.inverse.T @ geometry.centred(x)
    squares = (weights / geometry.units[:-1, None]) ** 2
    variances = squares @ np.where(alone, 0, missed) ** 2  # (11.4)
    undefined = squares[:, alone].sum(axis=1) > (1 - ALONE) * squares.sum(axis=1)
    return np.where(undefined, np.nan, np.sqrt(variances))


def inflation(model: Model, x: Predictors) -> Array:
    """The factor by which the other predictors multiply each slope's variance."""
    centred = model.geometry.centred(x)
    return np.sum(model.geometry.inverse**2, axis=1) * np.sum(centred**2, axis=1)


def tied_to_first(x: Array) -> list[int]:
    """The first column and those that share a formula with it, such as its square. Or none."""
    x = x[:: 1 + len(x) // 1000]  # a formula holds in every row, so a sample shows it
    if len(x) < 7:  # in fewer rows, one may hold by chance
        return []
    x = (x - x.mean(axis=0)) / np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1)
    tied = _in_step_with_first(x)
    for a, b in combinations_with_replacement(range(x.shape[1]), 2):
        if (made := _products(x, a, b)) and 0 in (family := {a, b} | made):
            tied |= family
    return sorted(tied) if len(tied) > 1 else []


def _in_step_with_first(x: Array) -> set[int]:
    """Columns that rise and fall with the first in every row, as its logarithm would."""
    moves = np.sign(np.diff(x[:, 0]))
    if not moves.min() < 0 < moves.max():  # two trends keep step with no formula between them
        return set()
    steps = np.sign(np.diff(x[x[:, 0].argsort()], axis=0))
    return set(np.flatnonzero((steps == steps[:, :1]).all(axis=0)).tolist())


def _products(x: Array, a: int, b: int) -> set[int]:
    """Columns of which a times b explains all that a and b leave over, but for rounding."""
    terms = np.column_stack([np.ones(len(x)), x[:, a], x[:, b], x[:, a] * x[:, b]])
    before, after = (
        np.sum((x - given @ np.linalg.lstsq(given, x)[0]) ** 2, axis=0)
        for given in (terms[:, :-1], terms)
    )
    return set(np.flatnonzero((after < 1e-4 * before) & (before > 1e-12)).tolist())
