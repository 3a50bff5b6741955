"""Lesson 09."""

import numpy as np

from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.pencil import Pencil
from lib.fitting.ols import fit

EXERCISES = {
    "t by hand": Pencil(
        -0.6 / (0.4 / 2),
        "It is beyond −2, just as the interval leaves out 0.",
        {
            "The size is right. But t has the sign of the slope.": 0.6 / 0.2,
            "That divides by the interval's reach, which is two standard errors.": -0.6 / 0.4,
            "That divides by the interval's whole width, which is four standard errors.": -0.6
            / 0.8,
        },
    ),
    "meaning of p": Choice(
        "c",
        a=(
            "There is one chance in a thousand that the true slope is zero.",
            "The test supposes that the slope is zero. Can it then give the chance of that?",
        ),
        b=(
            "The slope is large enough to matter.",
            "A small p means many standard errors. How large is one, with a million points?",
        ),
        c=(
            "If the true slope were zero, one sample in a thousand would give a $t$ this far "
            "from zero.",
            "It is a chance about the data, given the null hypothesis. It says nothing about size.",
        ),
    ),
    "anova by hand": Pencil(
        20 / (80 / 20),
        "A small R² can be significant, with enough points.",
        {
            "That is SSR over SSE. Divide each by its degrees of freedom first.": 20 / 80,
            "That gives SSE n degrees of freedom. The line has used two.": 20 / (80 / 22),
            "That gives SSE n − 1 degrees of freedom. The line has used two.": 20 / (80 / 21),
            "That divides by SST. The noise is measured by SSE.": 20 / (100 / 20),
        },
    ),
    "t statistic": Code(
        lambda x, y: fit(x, y).t[1],
        "So testing the slope and testing the correlation are the same test.",
        {
            "That is F. Take its root, with the sign of r.": lambda x, y: fit(x, y).f,
            "The sign is lost: a falling line has a negative t.": lambda x, y: abs(fit(x, y).t[1]),
            "That uses n where SSE has n − 2 degrees of freedom.": (
                lambda x, y: fit(x, y).t[1] * np.sqrt(len(x) / (len(x) - 2))
            ),
        },
    ),
}
