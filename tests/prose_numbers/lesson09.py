from itertools import permutations

import numpy as np
from scipy import stats
from statsmodels.stats.stattools import durbin_watson

from prose_numbers.ties import Roughly
from prose_numbers.worked import birds, hand

slopes = np.array(list(permutations(hand.y))) @ hand.dx / hand.sxx
steep = hand.b1 - 1e-9
reach = (-0.2 - -1.0) / 2
ssr, sse = 0.2 * 100, 0.8 * 100
summary = birds.fit
left = 24 - 3 - 1
dof = hand.n - 2
claim = (hand.b1 - 2.5) / hand.se
t_star, one_side = stats.t.ppf([0.975, 0.05], dof)

TIES = {
    "points gave a slope of #": hand.b1,
    "put in # orders": len(slopes),
    "and get # in place of #": (sum(slopes >= steep), sum(abs(slopes) >= steep)),
    "the line has R^2 = #": hand.r2,
    "reach is #, so the standard error is #, and t = -0.6 / #. answer = #": (
        reach,
        reach / 2,
        reach / 2,
        -0.6 / (reach / 2),
    ),
    "own interval runs from # to #": hand.fit.conf_int()[1],
    "hand example, #^2 is #": (hand.t, hand.fit.fvalue),
    "SSR is #, with 1 degree of freedom. SSE is #, with #. So F = # / #. answer = #": (
        ssr,
        sse,
        22 - 2,
        ssr,
        sse / 20,
        ssr / (sse / 20),
    ),
    "it is #, against an R^2 of #": (hand.fit.rsquared_adj, hand.r2),
    "`coef` | # |": birds.b1,
    "`std err` | # |": birds.se,
    "`t` | # |": birds.t,
    "| # | the p-value, here below 0.0005": summary.pvalues[1],
    "| # | the 95% interval's lower end … | # | its upper end": summary.conf_int()[1],
    "`Df Residuals` | # |": summary.df_resid,
    "`R-squared` | # |": birds.r2,
    "`Adj. R-squared` | # |": summary.rsquared_adj,
    "`F-statistic` | # |": summary.fvalue,
    "`Durbin-Watson` | # | near 2": durbin_watson(birds.e),
    "flipper is near # mm, so that column is close to #": [Roughly(birds.x_bar, 10)] * 2,
    "freedom are 3, # and #. The mean squares are # and #, so F = #": (
        left,
        24 - 1,
        60 / 3,
        40 / left,
        (60 / 3) / (40 / left),
    ),
    "R^2 = #, and adjusted it is 1 - # / (# / #) = #": (
        60 / (60 + 40),
        40 / left,
        60 + 40,
        24 - 1,
        1 - (40 / left) / (100 / 23),
    ),
    "Our F is #": hand.fit.fvalue,
    "F must pass # to be significant": stats.f.ppf(0.95, 1, dof),
    "rests on only # degrees": dof,
    "beyond our # is the p-value, #": (hand.fit.fvalue, hand.fit.f_pvalue),
    "The interval runs from # to #": hand.fit.conf_int()[1],
    "both are far from #": hand.b1,
    "a true claim: #% of the time": 200 * stats.t.cdf(one_side, dof),
    "a true claim #% of the time": 200 * stats.t.cdf(one_side, dof),
    "t^*, which is #. Ours is not, and its p-value is #": (t_star, 2 * stats.t.cdf(claim, dof)),
    "which begins at #. Our # is beyond that, with a p-value of #": (
        one_side,
        claim,
        stats.t.cdf(claim, dof),
    ),
    "Against zero, t = #, so we cannot rule out 0. … from about # to #": (
        3 / 2,
        stats.t.interval(0.95, 100, 3, 2),
    ),
    "Against 6.6, t = #, which is beyond #": ((3 - 6.6) / 2, stats.t.ppf(0.05, 100)),
    "where the left tail begins at #": stats.t.ppf(0.05, 100),
    "#. Reporting only those": 0.05 * 40,
    "cut-off falls to about #": stats.f.ppf(0.95, 1, 100 - 2),
    "F curve for 1 and # degrees": dof,
    "hand example's F, #, is shaded, and its area is #": (hand.fit.fvalue, hand.fit.f_pvalue),
    "The 5% point is well to the right, at #": stats.f.ppf(0.95, 1, dof),
}
GIVEN = [
    "2,000 t statistics",
    "slope is 2.5",
    "slope of 2.5",
    "And one of 3?",
    "Only 3 is outside",
    "slope is not 2.5",
    "*below* 2.5",
    "test a slope of 6.6",
    "Out of 100 shuffles",
    "2,000 samples",
    "slope of -0.6 has a 95% interval from -1.0 to -0.2, made with t^* = 2",
    "has p = 0.001",
    "22 points has SST = 100 and R^2 = 0.2",
    "`coef` 3.0 and `std err` 2.0, with 100 degrees",
    "3 predictors and 24 observations has SSR = 60 and SSE = 40",
    "40 useless predictors",
    # The level of the test.
    "p < 0.05",
    "at 5%",
    "chance is 5% at any size",
    "tails hold 5%",
    "a 5% chance",
    "beyond it holds 5%",
    "about 5% of the samples",
    "5% point, so p is … 0.05",
    "All of the 5%",
]
