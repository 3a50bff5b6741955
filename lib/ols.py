"""Fit a linear model by least squares.

The lessons solve XᵀXβ̂ = XᵀY. Forming XᵀX throws away half of a computer's digits, so `fit`
reaches the same answer another way. It centres the columns and factors [X y] = QR, where Q has
perpendicular columns of length 1 and R is a small triangle. Q changes no length, so the whole
problem can be solved in R, and Q is never built.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from lib.arrays import Array
from lib.inputs import EPS, variables


@dataclass(frozen=True, eq=False)
class Model:
    """A fitted model. What the data cannot define is NaN."""

    coef: Array  # the intercept first, if there is one
    stderr: Array
    fitted: Array = field(repr=False)
    residuals: Array = field(repr=False)
    sst: float  # all three sums are about ȳ, with or without an intercept
    ssr: float
    sse: float
    r2: float  # 1 − sse / sst
    dof: int  # rows minus coefficients


def fit(x: ArrayLike, y: ArrayLike, intercept: bool = True) -> Model:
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
    means = offsets / units
    if intercept:
        means += _centre(data)
    else:
        data += means[:, None]

    # QR.
    R = np.asarray(np.linalg.qr(data.T, mode="r"))

    # Solve.
    # Rounding enters when a number is stored, in proportion to its size, and again in QR.
    noise = (precision * sizes / units * n**0.5 + 16 * EPS * np.sqrt((R * R).sum(axis=0)))[:p]
    inverse = _invert(R[:p, :p], noise, names, intercept)
    slopes = inverse @ R[:p, p]
    # Xᵀe should be zero. One correction takes out what rounding has left in it.
    slopes += inverse @ (inverse.T @ data[:p].dot(data[p] - slopes.dot(data[:p])))

    # Sums.
    fitted = slopes.dot(data[:p])
    residuals = data[p] - fitted
    if not intercept:
        means[p] = _centre(data[p:])[0]
        fitted -= means[p]
    sst, ssr, sse = (float(v @ v) for v in (data[p], fitted, residuals))

    # Each coefficient's variance is σ² times a diagonal entry of (XᵀX)⁻¹ = R⁻¹R⁻ᵀ.
    coef, spread, scale = slopes, (inverse * inverse).sum(axis=1), units[p] / units[:p]
    if intercept:
        reach = means[:p] @ inverse
        coef = np.concatenate([[means[p] - means[:p] @ slopes], coef])  # (46)
        spread = np.concatenate([[1 / n + reach @ reach], spread])
        scale = np.concatenate([units[p:], scale])
    sigma2 = sse / dof if dof else np.nan

    unit = float(units[p])
    fitted += means[p]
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
    )


def _centre(rows: Array) -> Array:
    """Subtract each row's mean, and return it. The second pass takes out the first's rounding."""
    first = rows.sum(axis=1) / rows.shape[1]
    rows -= first[:, None]
    second = rows.sum(axis=1) / rows.shape[1]
    rows -= second[:, None]
    return first + second


def _invert(R: Array, noise: Array, names: list[str], intercept: bool) -> Array:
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
