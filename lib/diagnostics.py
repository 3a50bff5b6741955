"""What lesson 11 asks of a fit with an intercept: leverage, influence, robust errors, inflation."""

import numpy as np

from lib.arrays import Array
from lib.inputs import Predictors
from lib.model import Model

ALONE = 1 - 1e-9  # at this leverage a row sets a coefficient by itself, and has no residual


def _left_out_residuals(model: Model, x: Predictors) -> tuple[Array, Array]:
    """How far each row is from the fit to the other rows, and its leverage."""
    h = model.leverage(x)
    return model.residuals / np.where(h < ALONE, 1 - h, np.nan), h


def cooks_distances(model: Model, x: Predictors) -> Array:
    missed, h = _left_out_residuals(model, x)
    return missed**2 * h * model.dof / (len(model.coef) * model.sse or np.nan)  # (11.3)


def robust_stderr(model: Model, x: Predictors) -> Array:
    """HC3, for each slope."""
    _, units, _, inverse, *_ = model.geometry
    weights = inverse @ inverse.T @ model.geometry.centred(x) / units[:-1, None]
    return np.sqrt(weights**2 @ _left_out_residuals(model, x)[0] ** 2)  # (11.4)


def inflation(model: Model, x: Predictors) -> Array:
    """The factor by which the other predictors multiply each slope's variance."""
    centred = model.geometry.centred(x)
    return np.sum(model.geometry.inverse**2, axis=1) * np.sum(centred**2, axis=1)
