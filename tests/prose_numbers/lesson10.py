import numpy as np
from scipy import stats

from prose_numbers.ties import Roughly
from prose_numbers.worked import birds, curve, hand

ahead = birds.fit.get_prediction([1, 210])
mean, new = ahead.conf_int()[0], ahead.conf_int(obs=True)[0]
below = (60 - 40) / 10
heights = hand.fit.get_prediction([[1, 4], [1, 10]]).se_mean

TIES = {
    "Five points have x = #, #, #, #, #": hand.x,
    "x_0 = 6, where t^* is #": stats.t.ppf(0.975, hand.n - 2),
    "birds to within # g": np.ptp(mean) / 2,
    "within nearly # g": Roughly(np.ptp(new) / 2, 100),
    "far outside # to #": mean,
    "It is inside # to #": new,
    r"only the 1 is left. The reach is 2 \cdot 5. answer = #": 2 * 5,
    "to be only # above it": 2 * np.corrcoef(birds.x, birds.y)[0, 1],
    "first is # below, so we expect the second to be # below: 60 - #. answer = #": (
        below,
        0.6 * below,
        0.6 * below * 10,
        60 - 0.6 * below * 10,
    ),
    r"x_0 = 4 and at x_0 = 10. Use \hat\sigma^2 = #": hand.mse,
    r"\sqrt{# / #} = #, and \sqrt{# (1/# + #/#)} = #": (
        hand.mse,
        hand.n,
        heights[0],
        hand.mse,
        hand.n,
        (10 - hand.x_bar) ** 2,
        hand.sxx,
        heights[1],
    ),
    r"w_i add up to #, … \sum w_i x_i = #": (hand.dx.sum() / hand.sxx, hand.dx @ hand.x / hand.sxx),
    "puts the average # g lower": ahead.predicted_mean - curve.predict([1, 10, 10**2]),
}
GIVEN = [
    "2,000 samples",
    "flippers of 210 mm",
    "210 mm flippers, and gets 5,200 g",
    "a 95% band",
    "about 95% of the time",
    "c_i, (10.3), add up to 1",
    "At x = 0",
    "intervals at 6",
    r"\sigma = 5. … t^* = 2",
    "At 100 mm",
    "between -1 and 1",
    "mean 60 and the standard deviation 10, … is 0.6. A student scored 40",
    "Some of the 40",
    "average 4 new observations",
    "The 1 becomes 1/4",
]
