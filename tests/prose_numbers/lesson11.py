import numpy as np
import statsmodels.api as sm
from scipy import stats

from prose_numbers.worked import PENGUINS, birds, curve, ols


def robust_interval(fit):
    return fit.get_robustcov_results("HC3").conf_int()[1]


engel = sm.datasets.engel.load_pandas().data
raw, logs = ols(engel.foodexp, engel.income), ols(np.log(engel.foodexp), np.log(engel.income))
others = engel.drop(engel.income.idxmax())
without = ols(others.foodexp, others.income)
elasticity = logs.params[1]
chinstrap, gentoo = PENGUINS.species == "Chinstrap", PENGUINS.species == "Gentoo"
full = ols(birds.y, birds.x, chinstrap, gentoo)
tilted = ols(birds.y, birds.x, chinstrap, gentoo, gentoo * birds.x)
shared, steeper = tilted.params[[1, 4]]
known = PENGUINS.dropna(subset="sex")
columns = known.flipper_length_mm, known.species == "Chinstrap", known.species == "Gentoo"
with_sex = ols(known.body_mass_g, *columns, known.sex == "male")
crime = sm.datasets.statecrime.load_pandas().data
states = crime.drop("District of Columbia")
with_city, without_city = ols(crime.murder, crime.poverty), ols(states.murder, states.poverty)

TIES = {
    "what # Belgian": len(engel),
    "the slope goes from # to #": (raw.params[1], without.params[1]),
    "That is # times the usual": raw.HC3_se[1] / raw.bse[1],
    "slope of 0.05 would mean about #%": 100 * np.expm1(0.05),
    "Among # Belgian households, those with 1% more income spent about #% more": (
        len(engel),
        elasticity,
    ),
    "(95% interval # to #, with robust": robust_interval(logs),
    "Cook's distance above #": logs.get_influence().cooks_distance[0].max(),
    "an elasticity of #": elasticity,
    r"higher by # \log 2": elasticity,
    "It is 2^{#}. … answer = #": (elasticity, 2**elasticity),
    "Chinstrap is # g lighter than an Adélie, and a Gentoo # g": full.params[2:] * [-1, 1],
    "has fallen from # to #": (birds.b1, full.params[1]),
    "share a slope of # g/mm, and the Gentoos' is steeper by #": (shared, steeper),
    "It is # - (#). answer = #": (full.params[[3, 2]], full.params[3] - full.params[2]),
    "earn about #% more, typically. Exactly, e^{0.08} = #": (100 * np.expm1(0.08), np.exp(0.08)),
    "richest household, the factor is #": without.HC3_se[1] / without.bse[1],
    "is still # times the usual": logs.HC3_se[1] / logs.bse[1],
    "square's coefficient is #, … # g/mm is its slope at 200 mm": curve.params[[2, 1]],
    "At 210 mm it gives # g, … gave # g": (
        curve.predict([1, 10, 10**2]),
        birds.fit.predict([1, 210]),
    ),
    "with # and # degrees of freedom, and pass # only one time in twenty": (
        full.df_model - birds.fit.df_model,
        full.df_resid,
        stats.f.ppf(0.95, 2, full.df_resid),
    ),
    "It halves, to #": with_sex.params[1],
    "to the slope of #": full.params[1],
    "Here are the # birds": len(known),
    "Among # penguins, … 1 mm more flipper went with # g more mass (95% interval # to #)": (
        len(known),
        with_sex.params[1],
        with_sex.conf_int()[1],
    ),
    "It is # g if sex is ignored, and # g if species is too. # more birds": (
        ols(known.body_mass_g, *columns).params[1],
        ols(known.body_mass_g, columns[0]).params[1],
        birds.n - len(known),
    ),
    "Cook's distance of #. With it the slope is # (robust 95% interval # to #)": (
        with_city.get_influence().cooks_distance[0].max(),
        with_city.params[1],
        robust_interval(with_city),
    ),
    "without it # (# to #)": (without_city.params[1], robust_interval(without_city)),
    "among the # states, … about # more murders": (len(states), without_city.params[1]),
    "has the # US states": len(states),
}
GIVEN = [
    "flippers from 200 mm",
    "height at 210 mm",
    "Bids near 35",
    "for each 100,000 people",
    "1/n make 1. … gives another 1",
    "In 1857",
    "Econometrica 50, 1982",
    "Raise its y by 1",
    "distance near 1",
    "each 1% of x",
    "1 for one group, and 0 for the rest",
    "at 0 and at 1",
    "the slope 0.08",
    "treats 100%",
]
