import numpy as np
import statsmodels.api as sm
from scipy.optimize import brentq

from prose_numbers.worked import PENGUINS, birds, hand, homework, ols

miss, rise = hand.e[3], hand.y_hat[3] - hand.y_bar
length, depth = PENGUINS.bill_length_mm, PENGUINS.bill_depth_mm
within = ols(depth, length, PENGUINS.species == "Gentoo", PENGUINS.species == "Chinstrap")
origin = sm.OLS(homework.y, homework.x).fit()
origin_ssr = np.sum((origin.fittedvalues - homework.y_bar) ** 2)


def gap(lift, slope):
    line = hand.y_bar + lift + slope * hand.dx
    return hand.sst - np.sum((line - hand.y_bar) ** 2) - np.sum((hand.y - line) ** 2)


lift = brentq(gap, 0, 5, args=0.7)

TIES = {
    "point (#, #), the line is at # and the mean is #, so this says # = # + #": (
        hand.x[3],
        hand.y[3],
        hand.y_hat[3],
        hand.y_bar,
        hand.dy[3],
        miss,
        rise,
    ),
    "But #^2 is not #^2 + #^2": (hand.dy[3], miss, rise),
    "R^2 is #": birds.r2,
    "#% of the penguins right": 100 * birds.r2,
    "#% accurate": 100 * birds.r2,
    "#% smaller": 100 * birds.r2,
    "causes #%": 100 * birds.r2,
    "explains #%": 100 * birds.r2,
    "raised R^2 from # to #": (hand.r2, sm.OLS(hand.y, hand.x).fit().rsquared),
    "*falls* by # mm … *rises*, by # mm": (-ols(depth, length).params[1], within.params[1]),
    "slope 0.7 and lift #": lift,
    "slope of 0.7 needs a lift of #. … a gap of #": (lift, gap(round(lift, 3), 0.7)),
    "For x = #, #, #, #, # and y = #, #, #, #, #, the best line is # + #x": (
        homework.x,
        homework.y,
        homework.b0,
        homework.b1,
    ),
    "SST = #, SSR = # and SSE = #, so R^2 = #": (
        homework.sst,
        homework.ssr,
        homework.sse,
        homework.r2,
    ),
    "origin to x = #, #, #, #, # and y = #, #, #, #, #": (homework.x, homework.y),
    "slope is #/# = #, SSE = #, and R^2 = #/15": (
        homework.x @ homework.y,
        homework.x @ homework.x,
        origin.params,
        origin.ssr,
        15 * (1 - origin.ssr / homework.sst),
    ),
    "residuals add up to # and SSR = #": (origin.resid.sum(), origin_ssr),
    r"gap is # - # - # = # = -2 \cdot # \cdot #": (
        homework.sst,
        origin_ssr,
        origin.ssr,
        homework.sst - origin_ssr - origin.ssr,
        homework.y_bar,
        origin.resid.sum(),
    ),
}
GIVEN = [
    "whether (2 + 3)^2 = 2^2 + 3^2",
    "the line 2 + x",
    "Go from 0 to y_i",
    "coefficients 2, 1 and 0",
    "Set the slope to 0",
    "between 0 and the best slope",
    "Try a slope of 0.5",
    "with 0 as the new coefficient",
    # What a dummy is.
    "1 for the members of a group, and 0 for the rest",
    "1 for its members, and 0 for the rest",
    "has a 1 in exactly one … = (1, 1, 1)",
    # The constants of a proved step, said in words.
    "lies between 0 and 1",
    "plays the part of 1",
    "measures y from 0",
    "has SSR = 0",
    "two slopes: 0 and",
]
