from scipy import stats

from prose_numbers.worked import homework

t_star = stats.t.ppf(0.975, homework.n - 2)
new = homework.fit.get_prediction([1, 3])

TIES = {
    "slope of #, with a 95% interval from -0.1 to 1.1": (-0.1 + 1.1) / 2,
    "A slope of # fits these data as well as a slope of 0": 2 * 0.5 - 0,
    "For x = #, #, #, #, # and y = #, #, #, #, #, … 95% … x_0 = 3. Take t^* = #": (
        homework.x,
        homework.y,
        t_star,
    ),
    r"line is # + #x, and R^2 = #. \hat\sigma^2 = #, so the standard error is # and t = #": (
        homework.b0,
        homework.b1,
        homework.r2,
        homework.mse,
        homework.se,
        homework.t,
    ),
    r"interval is # \pm # \sqrt{# \cdot #}, from # to #": (
        new.predicted_mean,
        t_star,
        homework.mse,
        1 + new.var_pred_mean / homework.mse,
        new.conf_int(obs=True),
    ),
}
GIVEN = [
    "= 0 / 0",
    "three coefficients leave n - 3",
    "there are 30 points",
    "a sum of 30 errors",
    "trust 30 opinions",
    "significant at 5%",
]
