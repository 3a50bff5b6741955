"""Fit a linear model by least squares: centre, QR, solve, sums.

The lessons solve XᵀXβ̂ = XᵀY. Forming XᵀX throws away half of a computer's digits, so `fit`
reaches the same answer another way. It centres the columns and factors [X y] = QR, where Q has
perpendicular columns of length 1 and R is a small triangle. Q changes no length, so the whole
problem can be solved in R, and Q is never built.
"""

import numpy as np
from numpy.typing import ArrayLike

from lib.arrays import Array
from lib.fitting.inputs import EPS, Name, Predictors, variables
from lib.fitting.model import Geometry, Model


def fit(x: Predictors, y: ArrayLike, intercept: bool = True) -> Model:
    """Fit y on x, which has shape (n,) or (n, p). Bad data raises ValueError."""
    names, data, offsets, sizes, precision = variables(x, y)  # a row for each x, then y
    p, n = len(data) - 1, data.shape[1]
    dof = n - p - bool(intercept)
    if dof < 0:
        raise ValueError(f"Too few rows: {n - dof} coefficients need {n - dof}, and there are {n}.")

    # Centre.
    units = np.ones(p + 1)
    if sizes.min() < 1e-20 or sizes.max() > 1e20:  # squares of these could leave a float's range
        units = np.ldexp(0.5, np.frexp(sizes)[1])  # powers of two, which round nothing
        data /= units[:, None]
    if intercept:
        shifts = [offsets / units, *_centre(data)]
    else:
        data += (offsets / units)[:, None]
        shifts = [np.zeros(p + 1)]
    means = sum(shifts[1:], shifts[0])

    # QR.
    R = np.asarray(np.linalg.qr(data.T, mode="r"))

    # Solve. Rounding enters when a number is stored, in proportion to its size, and again in QR.
    noise = precision * sizes / units * n**0.5 + 16 * EPS * np.sqrt((R * R).sum(axis=0))
    inverse = _invert(R[:p, :p], noise[:p], names, intercept)
    slopes = inverse @ R[:p, p]
    # Xᵀe should be zero. One correction takes out what rounding has left in it.
    slopes += inverse @ (inverse.T @ data[:p].dot(data[p] - slopes.dot(data[:p])))

    # Sums.
    fitted = slopes.dot(data[:p])
    residuals = data[p] - fitted
    totals = None if intercept else data[:p].sum(axis=1)
    y_bar = means[p] if intercept else np.sum(_centre(data[p:]))
    if not intercept:
        fitted -= y_bar
    sst, ssr, sse = float(data[p] @ data[p]), float(fitted @ fitted), float(residuals @ residuals)

    # Each coefficient's variance is σ² times a diagonal entry of (XᵀX)⁻¹ = R⁻¹R⁻ᵀ.
    coef, spread, scale = slopes, (inverse * inverse).sum(axis=1), units[p] / units[:p]
    if intercept:
        reach = means[:p] @ inverse
        coef = np.concatenate([[y_bar - means[:p] @ slopes], coef])  # (46)
        spread = np.concatenate([[1 / n + reach @ reach], spread])
        scale = np.concatenate([units[p:], scale])
    sigma2 = sse / dof if dof else np.nan

    unit = float(units[p])
    fitted += y_bar
    fitted *= unit
    residuals *= unit
    return Model(
        coef=coef * scale + 0.0,  # adding zero turns −0.0 into 0.0
        stderr=np.sqrt(sigma2 * spread) * scale,
        fitted=fitted,
        residuals=residuals,
        sst=sst * unit * unit,
        ssr=ssr * unit * unit,
        sse=sse * unit * unit,
        r2=1 - sse / sst if sst else np.nan,
        dof=dof,
        geometry=Geometry(names, units, shifts, inverse, slopes, noise, totals),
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
    dependent = np.abs(R.diagonal()) <= noise
    if not dependent.any():
        inverse: Array = np.linalg.inv(R).astype(float)
        dependent = noise @ np.abs(inverse) >= 1  # counts the earlier columns' rounding too
        if not dependent.any():
            return inverse
    j = int(dependent.argmax())
    if np.linalg.norm(R[:, j]) <= noise[j]:
        fault = "does not vary" if intercept else "is zero in every row"
        raise ValueError(f"{names[j]} {fault}, so it has no slope.")
    raise ValueError(
        f"{names[j]} is linearly dependent on the columns before it"
        f"{' and the intercept' if intercept else ''}. Leave it out."
    )
