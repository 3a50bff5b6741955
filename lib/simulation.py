"""The nine assumptions, broken by degrees, and what theory predicts for each.

The true model is y = 1 + 2x + ε. One seed always draws the same random numbers, and a violation
only transforms them, so results change smoothly with the strength.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from lib.arrays import Array

INTERCEPT, SLOPE = 1.0, 2.0
MOST_NUMBERS = 10_000_000  # n × samples
LARGEST = 1e6  # strength, sigma and width


@dataclass
class Theory:
    """What the estimates average over endless samples, and the variance of the slope."""

    slope: float
    slope_variance: float
    intercept: float
    sigma2: float


@dataclass(eq=False)
class Samples:
    """Samples side by side, one to a column, with one assumption broken or none."""

    assumption: int | None = None
    strength: float = 0.0
    samples: int = 1
    seed: int = 0
    n: int = 30
    sigma: float = 1.0
    width: float = 10.0
    point: int | None = None  # the one that assumption 9 misrecords, if not the last

    def __post_init__(self) -> None:
        _validate(self)
        sigma, self.tau = self.sigma, 0.3 * self.width
        self.d = np.linspace(-self.width / 2, self.width / 2, self.n)  # xᵢ − x̄
        self.w = self.d / (self.d @ self.d)
        self.x: Array = 5 + self.d[:, None]  # as recorded
        self.bend: Array | None = None  # how far the true curve lies from the true line
        self.second: Array | None = None  # another predictor, with mean 0 and coefficient 1
        self.rng = np.random.Generator(np.random.SFC64(self.seed))  # NumPy's quickest
        self.errors = sigma * self.rng.standard_normal((self.n, self.samples))
        self.theory = Theory(SLOPE, sigma**2 * float(self.w @ self.w), INTERCEPT, sigma**2)
        if self.assumption:
            ASSUMPTIONS[self.assumption].violate(self, float(self.strength))
        self.y = self.errors + (INTERCEPT + SLOPE * self.x)
        if self.second is not None:
            self.y += self.second

    def unexplained(self, columns: Array) -> Array:
        """What a line on the even grid leaves of each column."""
        return columns - columns.mean(axis=0) - np.multiply.outer(self.d, self.w @ columns)

    def add(self, shift: Array) -> None:
        """Add the same amounts to every sample's errors."""
        self.errors += shift[:, None]
        self.bias(float(self.w @ shift), float(shift.mean()))
        self.theory.sigma2 += float(np.sum(self.unexplained(shift) ** 2)) / (self.n - 2)

    def mix(self, blend: Callable[[Array], Array]) -> None:
        """Pass the errors through a linear map M, which gives them the covariance σ²MMᵀ."""
        self.errors, mixer = blend(self.errors), blend(np.eye(self.n))
        self.theory.slope_variance = self.sigma**2 * float(np.sum((self.w @ mixer) ** 2))
        self.theory.sigma2 *= float(np.sum(self.unexplained(mixer) ** 2)) / (self.n - 2)

    def bias(self, slope: float, height: float = 0.0) -> None:
        self.theory.slope += slope
        self.theory.intercept += height - 5 * slope

    def draw_x(self) -> Array:
        """Draw x anew for each sample, from N(5, τ²). Return it standardised."""
        z = self.rng.standard_normal(self.errors.shape)
        self.x = 5 + self.tau * z
        return z

    def given_x(self, variance: float, x_variance: float) -> None:
        """Record the theory for a normal x, about whose line y has this variance."""
        self.theory.sigma2 = variance
        self.theory.slope_variance = variance / (x_variance * (self.n - 3))


def _curve(b: Samples, s: float) -> None:
    b.bend = s * (b.d**2 - np.mean(b.d**2))
    b.add(b.bend)


def _skew(b: Samples, s: float) -> None:
    if abs(s) < 1e-3:  # the gamma is the normal by now
        return
    from scipy.special import gammaincinv, ndtr

    # Send each normal draw to the same quantile of a gamma, by way of a table.
    shape, z = 4 / s**2, np.linspace(-6, 6, 481)
    table = (gammaincinv(shape, ndtr(np.sign(s) * z)) - shape) * s / 2 * b.sigma
    place = np.clip((b.errors / b.sigma + 6) * 40, 0, 479.999)
    below = place.astype(int)
    b.errors = table[below] + (place - below) * np.diff(table)[below]


def _shift(b: Samples, s: float) -> None:
    b.add(np.full(b.n, s))


def _fan(b: Samples, s: float) -> None:
    variances = np.exp(s * b.d / 5 - np.max(s * b.d / 5))
    b.mix(lambda errors: errors * np.sqrt(variances / variances.mean())[:, None])


def _drift(b: Samples, s: float) -> None:
    def lean(errors: Array) -> Array:
        for i in range(1, b.n):
            errors[i] = s * errors[i - 1] + np.sqrt(1 - s**2) * errors[i]
        return errors

    b.mix(lean)


def _confound(b: Samples, s: float) -> None:
    b.errors = np.sqrt(1 - s**2) * b.errors + s * b.sigma * b.draw_x()
    b.bias(s * b.sigma / b.tau)
    b.given_x(b.sigma**2 * (1 - s**2), b.tau**2)


def _blur(b: Samples, s: float) -> None:
    b.draw_x()
    noise = s * b.rng.standard_normal(b.errors.shape)
    b.x += noise
    b.errors -= SLOPE * noise  # y follows the true x, not the recorded one
    shrink = b.tau**2 / (b.tau**2 + s**2)
    b.bias(SLOPE * (shrink - 1))
    b.given_x(b.sigma**2 + SLOPE**2 * shrink * s**2, b.tau**2 + s**2)


def _twin(b: Samples, s: float) -> None:
    apart = b.unexplained(np.sin(2.4 * np.arange(b.n)))  # fixed, and uncorrelated with x
    apart *= np.linalg.norm(b.d) / np.linalg.norm(apart)
    b.second = (s * b.d + np.sqrt(1 - s**2) * apart)[:, None]
    b.theory.slope_variance /= 1 - s**2


def _misrecord(b: Samples, s: float) -> None:
    b.add(s * (np.arange(1, b.n + 1) == (b.point or b.n)))


class Assumption(NamedTuple):
    name: str
    violate: Callable[[Samples, float], None]
    meaning: str  # of the strength
    strong: float  # where the lessons' sliders end
    between: tuple[float, float] = (-LARGEST, LARGEST)  # the strength lies strictly inside


ASSUMPTIONS = {
    1: Assumption("linear", _curve, "curvature", 0.2),
    2: Assumption("normal errors", _skew, "skewness", 2, (-10, 10)),
    3: Assumption("zero mean", _shift, "mean error", 3),
    4: Assumption("equal variance", _fan, "fan", 3),
    5: Assumption("independent errors", _drift, "correlation", 0.7, (-1, 1)),
    6: Assumption("fixed x", _confound, "correlation", 0.6, (-1, 1)),
    7: Assumption("exact x", _blur, "noise in x", 1.5),
    8: Assumption("not collinear", _twin, "correlation", 0.95, (-1, 1)),
    9: Assumption("equally reliable", _misrecord, "recording error", 5),
}


@dataclass(frozen=True, eq=False)
class Runs:
    """The fit to every sample. A coverage is the share of 95% intervals that hold the truth."""

    slopes: Array = field(repr=False)
    intercepts: Array = field(repr=False)
    stderrs: Array = field(repr=False)  # of the slopes, as each sample reports it
    margins: Array = field(repr=False)  # a slope's 95% interval reaches this far each way
    sses: Array = field(repr=False)
    sigma2s: Array = field(repr=False)
    coverage: float  # of the slope
    intercept_coverage: float
    sigma2_coverage: float
    theory: Theory
    data: Samples = field(repr=False)


def simulate(
    assumption: int | None = None,
    strength: float = 0.0,
    samples: int = 2000,
    seed: int = 0,
    **design: Any,
) -> Runs:
    """Break an assumption (1 to 9, or None) by `strength`, and fit a line to every sample.

    The design may set `n` (30), `sigma` (1), the `width` of x about 5 (10), and the `point` that
    assumption 9 misrecords (1 to n; the last).
    """
    from scipy.special import chdtri, stdtrit

    data = Samples(assumption, strength, samples, seed, **design)
    x_bar, y_bar, dof = data.x.mean(axis=0), data.y.mean(axis=0), data.n - 2
    d, e = data.x - x_bar, data.y - y_bar
    if (z := data.second) is not None:  # x's slope comes from what z leaves of x and of y
        d, e = (v - z * (_dot(z, v) / _dot(z, z)) for v in (d, e))
        dof -= 1
    sxx = _dot(d, d)
    slopes = _dot(d, e) / sxx  # (47)
    intercepts = y_bar - slopes * x_bar  # (46)
    e -= slopes * d
    sse = _dot(e, e)

    sigma2s, t = sse / dof, stdtrit(dof, 0.975)
    stderrs = np.sqrt(sigma2s / sxx)
    intercept_stderrs = np.sqrt(sigma2s * (1 / data.n + x_bar**2 / sxx))
    chi2 = sse / data.sigma**2
    return Runs(
        slopes,
        intercepts,
        stderrs,
        t * stderrs,
        sse,
        sigma2s,
        coverage=float(np.mean(np.abs(slopes - SLOPE) <= t * stderrs)),
        intercept_coverage=float(np.mean(np.abs(intercepts - INTERCEPT) <= t * intercept_stderrs)),
        sigma2_coverage=float(np.mean((chdtri(dof, 0.975) <= chi2) & (chi2 <= chdtri(dof, 0.025)))),
        theory=data.theory,
        data=data,
    )


def _dot(a: Array, b: Array) -> Array:
    return np.einsum("ij,ij->j", a, b)


def _validate(b: Samples) -> None:
    def whole(name: str, value: Any, low: int, high: int) -> None:
        is_whole = isinstance(value, Integral) and not isinstance(value, bool)
        if not (is_whole and low <= value <= high):
            raise ValueError(
                f"{name} must be a whole number from {low} to {high:,}, not {value!r}."
            )

    def within(name: str, value: Any, low: float, high: float, why: str = "") -> None:
        if not (isinstance(value, Real) and low < float(value) < high):
            raise ValueError(
                f"{name} must be a number above {low:g} and below {high:g}, not {value!r}.{why}"
            )

    whole("n", b.n, 4, 1000)
    whole("samples", b.samples, 1, MOST_NUMBERS // b.n)
    whole("seed", b.seed, 0, 2**64)
    whole("point", b.n if b.point is None else b.point, 1, b.n)
    within("sigma", b.sigma, 1 / LARGEST, LARGEST)
    within("width", b.width, 1 / LARGEST, LARGEST)
    assumption, strength = b.assumption, b.strength
    if assumption is None:
        if strength != 0:
            raise ValueError("A strength needs an assumption to break: give one from 1 to 9.")
        return
    whole("assumption", assumption, 1, 9)
    broken = ASSUMPTIONS[assumption]
    why = " At ±1 the predictors are collinear, and no fit is unique." if assumption == 8 else ""
    within(f"Assumption {assumption}'s strength ({broken.meaning})", strength, *broken.between, why)
    if assumption == 7 and strength < 0:
        raise ValueError("Assumption 7's strength is a standard deviation: it cannot be negative.")
