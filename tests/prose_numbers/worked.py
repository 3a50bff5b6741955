"""The data and the fits that the ties share. Nothing here comes from the code in `lib`."""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from course import HAND, ROOT

PENGUINS = pd.read_csv(ROOT / "lib" / "data" / "penguins.csv").dropna(subset="body_mass_g")


def ols(y, *columns):
    """statsmodels' fit, with an intercept."""
    return sm.OLS(np.asarray(y, float), np.column_stack([np.ones(len(y)), *columns])).fit()


class Line:
    """The pencil table of one predictor, and its fit."""

    def __init__(self, x, y):
        self.x, self.y, self.n = np.array(x, float), np.array(y, float), len(x)
        self.x_bar, self.y_bar = self.x.mean(), self.y.mean()
        self.dx, self.dy = self.x - self.x_bar, self.y - self.y_bar
        self.sxx, self.sxy, self.sst = self.dx @ self.dx, self.dx @ self.dy, self.dy @ self.dy
        self.fit = ols(y, x)
        self.b0, self.b1 = self.fit.params
        self.ssr, self.sse, self.r2 = self.fit.ess, self.fit.ssr, self.fit.rsquared
        self.y_hat, self.e = self.fit.fittedvalues, self.fit.resid
        self.mse, self.se, self.t = self.fit.scale, self.fit.bse[1], self.fit.tvalues[1]

    def misses(self, b0, b1):
        return self.y - b0 - b1 * self.x

    def score(self, b0, b1):
        return np.sum(self.misses(b0, b1) ** 2)


hand = Line(*HAND)
homework = Line([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])
birds = Line(PENGUINS.flipper_length_mm, PENGUINS.body_mass_g)
curve = ols(birds.y, birds.x - 200, (birds.x - 200) ** 2)
