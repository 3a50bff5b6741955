"""Fit a linear model by least squares: centre, QR, solve, sums.

The lessons solve XᵀXβ̂ = XᵀY. Forming XᵀX throws away half of a computer's digits, so `fit`
reaches the same answer another way. It centres the columns and factors [X y] = QR, where Q has
perpendicular columns of length 1 and R is a small triangle. Q changes no length, so the whole
problem can be solved in R, and Q is never built.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from lib.arrays import Array
from lib.fitting.inputs import EPS, Name, Predictors, Variables, variables
from lib.fitting.model import Geometry, Model

SMALLEST, LARGEST = 1e-20, 1e20  # beyond these, squares and their products could leave a float


def fit(x: Predictors, y: ArrayLike, intercept: bool = True) -> Model:
    """Fit y on x, which has shape (n,) or (n, p). Bad data raises ValueError."""
    given = variables(x, y)
    if all(SMALLEST < size < LARGEST for size in given.sizes.tolist()):
        return _solve(given, intercept)
    units = np.ldexp(0.5, np.frexp(given.sizes)[1])  # powers of two, which round nothing
    return _in_first_units(_solve(given.divided_by(units), intercept), units)


def _solve(given: Variables, intercept: bool) -> Model:
    data = given.data
    x, y = data[:-1], data[-1]  # x has a row for each predictor
    p, n = x.shape
    dof = n - p - 1 if intercept else n - p
    if dof < 0:
        raise ValueError(f"Too few rows: {n - dof} coefficients need {n - dof}, and there are {n}.")

    # Centre.
    if intercept:
        shifts = [given.offsets, *_centre(data)]
    else:
        data += given.offsets[:, None]
        shifts = [np.zeros(p + 1)]

    # QR.
    R = np.asarray(np.linalg.qr(data.T, mode="r"))

    # Solve. Rounding enters when a number is stored, in proportion to its size, and again in QR.
    noise = given.precision * given.sizes * n**0.5 + 16 * EPS * np.hypot.reduce(R)
    inverse = _invert(R[:p, :p], noise[:p], given.names, intercept)
    slopes = inverse.dot(R[:p, p])
    # Xᵀe should be zero. One correction takes out what rounding has left in it.
    slopes += inverse.dot(x.dot(y - slopes.dot(x)).dot(inverse))
    fitted = slopes.dot(x)
    residuals = y - fitted

    # Each coefficient's variance is σ² times a diagonal entry of (XᵀX)⁻¹ = R⁻¹R⁻ᵀ.
    coef, spread = slopes, np.vecdot(inverse, inverse)
    if intercept:
        means = sum(shifts[1:], shifts[0])
        x_bar, y_bar, totals = means[:p], float(means[p]), None
        reach = x_bar.dot(inverse)
        coef = np.array([y_bar - x_bar.dot(slopes), *slopes.tolist()])  # (46)
        spread = np.array([1 / n + reach.dot(reach), *spread.tolist()])
    else:  # the sums of squares are about ȳ all the same
        y_bar, totals = float(np.sum(_centre(data[p:]))), x.sum(axis=1)
        fitted -= y_bar

    # Sums.
    sst, ssr, sse = float(y.dot(y)), float(fitted.dot(fitted)), float(residuals.dot(residuals))
    sigma2 = sse / dof if dof else np.nan
    fitted += y_bar
    units = np.ones(p + 1)
    geometry = Geometry(given.names, units, shifts, inverse, slopes, noise, (ssr, sse), totals)
    return Model(
        coef=coef + 0.0,  # adding zero turns −0.0 into 0.0
        stderr=np.sqrt(sigma2 * spread),
        fitted=fitted,
        residuals=residuals,
        sst=sst,
        ssr=ssr,
        sse=sse,
        r2=1 - sse / sst if sst else np.nan,
        dof=dof,
        geometry=geometry,
    )


def _centre(rows: Array) -> tuple[Array, Array]:
    """Subtract each row's mean, and return it in two parts. The second is the first's rounding."""
    first = rows.sum(axis=1) / rows.shape[1]
    rows -= first[:, None]
    second = rows.sum(axis=1) / rows.shape[1]
    rows -= second[:, None]
    return first, second


def _invert(R: Array, noise: Array, names: list[Name], intercept: bool) -> Array:
    """R⁻¹, unless rounding alone could account for what a column adds to those before it."""
    dependent = (abs(R.diagonal()) <= noise).tolist()
    if not any(dependent):
        inverse = np.asarray(np.linalg.inv(R), float)
        dependent = (noise.dot(abs(inverse)) >= 1).tolist()  # with the earlier columns' rounding
        if not any(dependent):
            return inverse
    j = dependent.index(True)
    if np.linalg.norm(R[:, j]) <= noise[j]:
        fault = "does not vary" if intercept else "is zero in every row"
        raise ValueError(f"{names[j]} {fault}, so it has no slope.")
    others = "the columns before it and the intercept" if intercept else "the columns before it"
    raise ValueError(f"{names[j]} is linearly dependent on {others}. Leave it out.")


def _in_first_units(model: Model, units: Array) -> Model:
    """The fit as it would be if each variable had not been divided by its unit."""
    unit = float(units[-1])  # of y
    scales = [unit / other for other in units[:-1].tolist()]
    if model.has_intercept:
        scales.insert(0, unit)
    if not all(0 < scale < np.inf for scale in scales):
        raise ValueError("x and y are too far apart in size for a slope. Change their units.")

    def squared(total: float) -> float:
        result = total * unit * unit
        return result if total == 0 or 0 < result < np.inf else np.nan

    return replace(
        model,
        coef=model.coef * scales,
        stderr=model.stderr * scales,
        fitted=model.fitted * unit,
        residuals=model.residuals * unit,
        sst=squared(model.sst),
        ssr=squared(model.ssr),
        sse=squared(model.sse),
        geometry=model.geometry._replace(units=units),
    )
