"""The problems with fresh numbers. Each quantity builds on those before it, as the lessons do.

A way of working is done in `Rounded` numbers, step by step as on paper. A mistake is in plain ones.
"""

import numpy as np

from lib.checking.code import Formula
from lib.checking.problems import Kind, Quantity
from lib.checking.rounding import Rounded
from lib.exercises.lesson01_assumptions import e
from lib.exercises.lesson02_intercept import INTERCEPT
from lib.exercises.lesson03_slope import SLOPE
from lib.exercises.lesson05_sums import R_SQUARED, r2
from lib.exercises.lesson10_prediction import line_part
from lib.fitting.ols import fit


def with_our_slope(formula: Formula) -> Formula:
    """A formula of (b1, x, y), under the names that a problem uses."""
    return lambda slope, x, y: formula(slope, x, y)


def t_star(n: Rounded) -> float:
    """The point that leaves 2.5% of the t curve beyond it."""
    from scipy.special import stdtrit

    return float(stdtrit(n.exact - 2, 0.975))


def claimed_slope(x: Rounded, slope: Rounded, SE: Rounded, t_star: Rounded) -> float:
    """About half of these are rejected, and none so narrowly that rounding could decide it."""
    distance = (1.8 if x.exact[0] % 2 else 0.5) * t_star.exact * SE.exact
    claim = round(float(slope.exact - np.sign(slope.exact) * distance), 1)
    return claim or -0.1 * float(np.sign(slope.exact))


SCORE = Quantity(
    r"\mathrm{SSE}(1, 2)",
    [lambda x, y: ((y - 1 - 2 * x) ** 2).sum()],
    {
        "Square each residual before you add.": lambda x, y: e(1, 2, x, y).sum(),
        "That adds first and then squares.": lambda x, y: e(1, 2, x, y).sum() ** 2,
        "That adds lengths, and SSE adds areas.": lambda x, y: abs(e(1, 2, x, y)).sum(),
    },
)
LINE = {
    "x_bar": Quantity(
        r"\bar x",
        [lambda x, n: x.sum() / n],
        {"That is the sum.": lambda x: x.sum(), "That is the mean of y.": lambda y: y.mean()},
    ),
    "y_bar": Quantity(
        r"\bar y",
        [lambda y, n: y.sum() / n],
        {"That is the sum.": lambda y: y.sum(), "That is the mean of x.": lambda x: x.mean()},
    ),
    "Sxx": Quantity(
        "S_{xx}",
        [
            lambda x, x_bar: ((x - x_bar) ** 2).sum(),
            lambda x, x_bar, n: (x**2).sum() - n * x_bar**2,
        ],
        {
            "That squares x itself. Subtract the mean first.": lambda x: x @ x,
            "That is divided by n. Sxx is a sum, not a mean.": lambda x: x.var(),
            "That is divided by n − 1. Sxx is a plain sum.": lambda x: x.var(ddof=1),
            "Square each deviation before you add.": lambda x: np.sum(x - x.mean()),
            "That is Syy.": lambda y, n: n * y.var(),
        },
    ),
    "Sxy": Quantity(
        "S_{xy}",
        [
            lambda x, y, x_bar, y_bar: ((x - x_bar) * (y - y_bar)).sum(),
            lambda x, y, x_bar, y_bar, n: (x * y).sum() - n * x_bar * y_bar,
        ],
        {
            "That multiplies x by y. Subtract the means first.": lambda x, y: x @ y,
            "A sign is lost. A plus times a minus is a minus.": lambda x, y: (
                abs(x - x.mean()) @ abs(y - y.mean())
            ),
            "That is divided by n − 1. Sxy is a plain sum.": lambda x, y: np.cov(x, y)[0, 1],
        },
    ),
    "slope": Quantity(
        r"\hat\beta_1",
        [lambda Sxx, Sxy: Sxy / Sxx],
        SLOPE.mistakes | {"The fraction is upside down.": lambda Sxx, Sxy: Sxx / Sxy},
    ),
    "intercept": Quantity(
        r"\hat\beta_0",
        [lambda slope, x_bar, y_bar: y_bar - slope * x_bar],
        {why: with_our_slope(slip) for why, slip in INTERCEPT.mistakes.items()},
    ),
}
SUMS = LINE | {
    "SST": Quantity(
        r"\mathrm{SST}",
        [lambda y, y_bar: ((y - y_bar) ** 2).sum()],
        {
            "That measures y from 0, and not from its mean.": lambda y: y @ y,
            "That is Sxx. SST is about y.": lambda Sxx: Sxx,
        },
    ),
    "SSR": Quantity(
        r"\mathrm{SSR}",
        [
            lambda x, y_bar, slope, intercept: ((intercept + slope * x - y_bar) ** 2).sum(),
            lambda slope, Sxy: slope * Sxy,
            lambda slope, Sxx: slope**2 * Sxx,
        ],
        {
            "That is SSE. SSR runs from the line to the mean.": lambda x, y: fit(x, y).sse,
            "The slope is not squared.": lambda slope, Sxx: slope * Sxx,
            "A sum of squares is never negative. To square a negative slope, key it in brackets.": (
                lambda slope, Sxx: -(slope**2) * Sxx
            ),
        },
    ),
    "SSE": Quantity(
        r"\mathrm{SSE}",
        [
            lambda x, y, slope, intercept: ((y - (intercept + slope * x)) ** 2).sum(),
            lambda SST, SSR: SST - SSR,
        ],
        {
            "That is SSR. SSE runs from the points to the line.": lambda x, y: fit(x, y).ssr,
            "Square each residual before you add.": lambda x, y: fit(x, y).residuals.sum(),
            "That adds lengths, and SSE adds areas.": lambda x, y: abs(fit(x, y).residuals).sum(),
        },
    ),
    "R2": Quantity(
        "R^2",
        [lambda SST, SSE: 1 - SSE / SST, lambda SST, SSR: SSR / SST],
        R_SQUARED.mistakes
        | {"That is a percentage. Give a share, from 0 to 1.": lambda x, y: 100 * r2(x, y)},
    ),
}
TESTS = SUMS | {
    "MSR": Quantity(
        r"\mathrm{MSR}",
        [lambda SSR: SSR],
        {"SSR has one degree of freedom for each predictor.": lambda SSR: SSR / 2},
    ),
    "MSE": Quantity(
        r"\mathrm{MSE}",
        [lambda SSE, n: SSE / (n - 2)],
        {
            "That is SSE itself. Divide it by its degrees of freedom.": lambda SSE: SSE,
            "That divides by n. The line has used two degrees of freedom.": lambda SSE, n: SSE / n,
            "That divides by n − 1. The line has used two degrees of freedom.": lambda SSE, n: (
                SSE / (n - 1)
            ),
        },
    ),
    "SE": Quantity(
        r"\mathrm{SE}",
        [lambda MSE, Sxx: (MSE / Sxx) ** 0.5, lambda MSE, Sxx: MSE**0.5 / Sxx**0.5],
        {
            "That is the slope's variance. Take its square root.": lambda MSE, Sxx: MSE / Sxx,
            "That is σ̂, the size of one error. A slope's also has Sxx.": lambda MSE: np.sqrt(MSE),
            "The root covers Sxx too.": lambda MSE, Sxx: np.sqrt(MSE) / Sxx,
            "That is the standard error of a mean. A slope's has Sxx.": (
                lambda MSE, n: np.sqrt(MSE / n)
            ),
        },
    ),
    "t": Quantity(
        "t",
        [lambda slope, SE: slope / SE],
        {
            "The fraction is upside down.": lambda slope, SE: SE / slope,
            "t has the sign of the slope.": lambda slope, SE: -slope / SE,
        },
    ),
    "F": Quantity(
        "F",
        [lambda MSR, MSE: MSR / MSE],
        {
            "That is the ratio of the sums. Use the mean squares.": lambda SSR, SSE: SSR / SSE,
            "The fraction is upside down.": lambda MSR, MSE: MSE / MSR,
        },
    ),
}
CUT_OFFS = TESTS | {  # as a table prints them, or in full
    "t_star": Quantity("t^*", [lambda n: round(t_star(n), 3), t_star]),
    "F_star": Quantity("F^*", [lambda n: round(t_star(n) ** 2, 2)]),
}
CLAIM = {name: CUT_OFFS[name] for name in CUT_OFFS if name != "t"} | {
    "claim": Quantity(r"\text{the claimed slope}", [claimed_slope]),
    "t": Quantity(
        "t",
        [lambda slope, claim, SE: (slope - claim) / SE],
        {
            "That tests a slope of 0. Subtract the claim first.": lambda slope, SE: slope / SE,
            "The sign is reversed: it is the estimate minus the claim.": (
                lambda slope, claim, SE: (claim - slope) / SE
            ),
        },
    ),
    "reject": Quantity(
        r"\text{reject}",
        [lambda t, t_star: float(abs(t.exact) > t_star.exact)],
        {
            "Compare the size of t, without its sign, with t*. A claim is rejected only when t "
            "lies beyond that.": lambda t, t_star: float(abs(t) <= t_star)
        },
        is_a_decision=True,
    ),
}
PREDICTION = CUT_OFFS | {
    "x0": Quantity("x_0", [lambda x: x.exact.max() - 0.5]),
    "guess": Quantity(
        r"\hat y_0",
        [lambda intercept, slope, x0: intercept + slope * x0],
        {"The intercept is lost.": lambda slope, x0: slope * x0},
    ),
    "factor": Quantity("", [lambda n, x0, x_bar, Sxx: 1 + 1 / n + (x0 - x_bar) ** 2 / Sxx]),
    "SE_new": Quantity(
        r"\text{standard error of the miss}",
        [lambda MSE, factor: (MSE * factor) ** 0.5, lambda MSE, factor: MSE**0.5 * factor**0.5],
        {
            "That is for the mean. A new observation adds one σ².": (
                lambda MSE, x, x0: np.sqrt(MSE * line_part(x, x0))
            ),
            "That is the variance. Take its square root.": lambda MSE, x, x0: (
                MSE * (1 + line_part(x, x0))
            ),
            "That is the new error alone. The line is uncertain too.": lambda MSE: np.sqrt(MSE),
        },
    ),
    "low": Quantity(
        r"\text{lower end}",
        [lambda guess, t_star, SE_new: guess - t_star * SE_new],
        {"Go t* standard errors each way, and not one.": lambda guess, SE_new: guess - SE_new},
    ),
    "high": Quantity(
        r"\text{upper end}",
        [lambda guess, t_star, SE_new: guess + t_star * SE_new],
        {"Go t* standard errors each way, and not one.": lambda guess, SE_new: guess + SE_new},
    ),
}
PROBLEMS = {
    "score": Kind("Find the SSE of the line 1 + 2x.", {"score": SCORE}, asked=["score"]),
    "means": Kind("Find the two means.", LINE, asked=["x_bar", "y_bar"]),
    "intercept": Kind(
        "Find the intercept.", LINE, asked=["x_bar", "y_bar", "intercept"], given=["slope"]
    ),
    "line": Kind("Find the least-squares line, with a pencil table.", LINE, asked=list(LINE)),
    "sums": Kind(
        "Find the three sums, and the share that the line explains.",
        SUMS,
        asked=["SST", "SSR", "SSE", "R2"],
        given=["intercept", "slope"],
    ),
    "standard error": Kind(
        "Estimate σ², which is MSE here, and find the slope's standard error.",
        TESTS,
        asked=["MSE", "SE"],
        given=["Sxx", "SSE"],
    ),
    "t test": Kind(
        "Test the slope. It is significant at 5% if t is beyond ±t*.",
        CUT_OFFS,
        asked=["MSE", "SE", "t"],
        given=["slope", "Sxx", "SSE", "t_star"],
    ),
    "anova": Kind(
        "Fill in the ANOVA table. F is significant at 5% if it is above F*.",
        CUT_OFFS,
        asked=["SSR", "SSE", "MSR", "MSE", "F"],
        given=["slope", "Sxx", "SST", "F_star"],
    ),
    "test a slope": Kind(
        'Someone claims a value for the true slope. Do you reject it at 5%: "yes" or "no"?',
        CLAIM,
        asked=["MSE", "SE", "t", "reject"],
        given=["claim", "slope", "Sxx", "SSE", "t_star"],
    ),
    "prediction": Kind(
        "Find the 95% prediction interval for one new y at x₀.",
        PREDICTION,
        asked=["guess", "SE_new", "low", "high"],
        given=["x0", "intercept", "slope", "x_bar", "Sxx", "MSE", "t_star"],
    ),
}
