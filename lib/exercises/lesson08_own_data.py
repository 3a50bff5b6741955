"""Lesson 08."""

import numpy as np

from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.exercises.lesson03_slope import slope
from lib.fitting.ols import fit

EXERCISES = {
    "units": Choice(
        "b",
        a=(
            "Neither changes.",
            "The slope is in grams for each unit of x. "
            "Is a centimetre the same step as a millimetre?",
        ),
        b=(
            "The slope is 10 times as large, and $R^2$ stays.",
            "A step of 1 cm is ten steps of 1 mm. The line is the same, and so are the residuals.",
        ),
        c=(
            "The slope is a tenth as large, and $R^2$ stays.",
            "The numbers in x get smaller. "
            "Does the mass gained over one unit of x get smaller too?",
        ),
        d=(
            "Both change.",
            "Do the fitted masses, or the residuals, depend on the ruler that measured the "
            "flippers?",
        ),
    ),
    "quartet": Choice(
        "c",
        a=("$R^2$.", "R² compares the line with a flat line. Does it compare it with a curve?"),
        b=(
            "The slope's standard error.",
            "A standard error is built from Sxx and SSE. "
            "Do they know where the large residuals are?",
        ),
        c=("Neither.", "Sums cannot see a pattern. Only a plot can."),
    ),
    "held fixed": Code(
        lambda x, z, y: fit(np.column_stack([x, z]), y).coef[1],
        "That is what holding z fixed means: the slope on the part of x that z cannot predict.",
        {
            "That is the slope on x alone, with z ignored.": lambda x, z, y: slope(x, y),
            "That takes z out of y, and leaves it in x. Whose leftover should be the predictor?": (
                lambda x, z, y: slope(x, fit(z, y).residuals)
            ),
            "That is the slope of z.": lambda x, z, y: fit(np.column_stack([x, z]), y).coef[2],
        },
    ),
}
