import numpy as np
from scipy import stats

from prose_numbers.worked import birds, hand

coin, pays = np.array([2, 8]), np.array([0, 4])
t_star = stats.t.ppf(0.975, hand.n - 2)
interval = birds.fit.conf_int()[1]
length = np.ptp(hand.x)
sigma2 = 200 / (52 - 2)
se = np.sqrt(sigma2 / 16)
variance = 3**2 + (-1) ** 2

TIES = {
    "Our # penguins gave a slope of # g/mm. Another #": (birds.n, birds.b1, birds.n),
    "be 2 for heads and 8 for tails, … averages #": coin.mean(),
    "lands # from the centre, … averages #. … root, #,": (coin.std(), coin.var(), coin.std()),
    "Add 10 to both outcomes, and they are # and #. The centre moves to #, … still #": (
        coin + 10,
        (coin + 10).mean(),
        (coin + 10).std(),
    ),
    "Double them instead, and they are # and #": 2 * coin,
    "centre is #. Both outcomes are # away from it, and #^2 = #. answer = [#, #]": (
        pays.mean(),
        pays.std(),
        pays.std(),
        pays.var(),
        pays.mean(),
        pays.var(),
    ),
    "- a. # - b. # - c. # - d. #": (3 - 1, 3 + 1, 3**2 - 1, variance),
    "3^2 + (-1)^2 = #": variance,
    "outlier at y = #": hand.y.max(),
    "Divide by 30 … average # and not 1": (30 - 2) / 30,
    "It is # for five points, and near # for thirty": (t_star, stats.t.ppf(0.975, 30 - 2)),
    r"= 200 / # = #, so the standard error is \sqrt{# / 16} = #, … reaches # each way": (
        52 - 2,
        sigma2,
        sigma2,
        se,
        2 * se,
    ),
    "each way. answer = [#, #]": (3 - 2 * se, 3 + 2 * se),
    "The interval is # to # g/mm": interval,
    "95% of penguins weigh between # and #": interval,
    "95% of new samples would give a slope between # and #": interval,
    "hand example it is # / # = #": (hand.sse, hand.n - 2, hand.mse),
    r"that is #\sigma^2, against our #\sigma^2": (2 / length**2, 1 / hand.sxx),
    "2σ²/#, against σ²/# for least squares: #% more": (
        length**2,
        hand.sxx,
        100 * (2 / length**2 * hand.sxx - 1),
    ),
    "through # points has the slope #, with SSE = # and S_{xx} = #. … with t^* = #": (
        hand.n,
        hand.b1,
        hand.sse,
        hand.sxx,
        t_star,
    ),
    r"\sqrt{# / #} = #, so the interval is # \pm #, from # to #. It holds 0": (
        hand.mse,
        hand.sxx,
        hand.se,
        hand.b1,
        t_star * hand.se,
        hand.fit.conf_int()[1],
    ),
    "each end, for S_{xx} = #": 10 * np.var([0] * 5 + [10] * 5),
    "About # in 40": 0.05 * 40,
    "# at each end": 10 / 2,
}
GIVEN = [
    "fitted to 20 samples",
    "misses the true 2 … mean of all 2,000",
    "slope be 50, or 80",
    "be 50, but hardly 80",
    "out to 2,000",
    "2,000 samples",
    "pays 0 or 4",
    "has variance 1. What is the variance of 3U - V",
    "3U - V is 3U plus",
    "That is 3 - 1",
    "happens to the 3?",
    "3² + (-1)²",
    r"n = 30 and \sigma = 1",
    r"true \sigma^2 is 1",
    "Add 100 to every x",
    "With n = 2 points",
    "divided by n - 2",
    "needs n > 2",
    "52 points has the slope 3, with SSE = 200 and S_{xx} = 16. Take t^* = 2",
    "in 40",
    "the bracket is 1",
    "a true slope of 0",
    "x = 0 and x = 10",
    # The level of the interval.
    "95% of that curve",
    'its "95%" mean',
    "95% of the intervals",
    "95% of them hold … fewer than 95%",
    "Here it is 95%",
    "exactly 95%",
    "The 95% belongs",
    # The numbers of assumptions.
    "1 linear, 3 zero mean, 6 fixed x, 7 exact x, 8 not collinear",
    "4 equal variance, 5 independent errors",
    "2 normal errors",
]
