"""Lesson 07. Each "break" has the options (a) biased, (b) overconfident and (c) sound."""

import numpy as np

from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.pencil import Pencil
from lib.checking.rounding import Rounded
from lib.exercises.lesson06_uncertainty import sxx, weights


def last_weight() -> Rounded:
    """A lesson that was saved under 0.2 gives it to three decimals, and that must still pass."""
    exact = weights(np.linspace(0, 10, 30))[-1]
    return Rounded(exact, np.round([exact], 3))


EXERCISES = {
    "break 1": Choice(
        "c",
        a=(
            "The slope is biased.",
            "The bend is the same on both sides of x̄, and the weights have opposite signs there.",
        ),
        b=(
            "The slope is unbiased, but its interval covers too rarely.",
            "The bend ends up in the residuals. "
            "Do large residuals make the interval wider or narrower?",
        ),
        c=(
            "The slope is unbiased, and its interval still covers.",
            "The bend cancels in Σwᵢεᵢ, and it widens the interval. The harm is elsewhere.",
        ),
    ),
    "break 2": Choice(
        "c",
        a=(
            "The slope is biased.",
            "Skewed errors can still average zero. Does an unbiased slope need more than that?",
        ),
        b=(
            "The slope is unbiased, but its interval covers too rarely.",
            "The slope is a sum of 30 weighted errors. "
            "What shape does a sum of many things tend to?",
        ),
        c=(
            "The slope is unbiased, and its interval still covers.",
            "A sum of many errors is nearly normal, even when each one is not.",
        ),
    ),
    "break 3": Choice(
        "c",
        a=(
            "The slope is biased.",
            "Add s to every error, and the slope gains s times Σwᵢ. What is that sum?",
        ),
        b=(
            "The slope is unbiased, but its interval covers too rarely.",
            "Do the residuals, or the spread of the slopes, change when the whole cloud is lifted?",
        ),
        c=(
            "The slope is unbiased, and its interval still covers.",
            "The weights add up to 0, so a common shift cancels in the slope.",
        ),
    ),
    "break 4": Choice(
        "b",
        a=("The slope is biased.", "Each error still averages zero. Did (6.7) need their sizes?"),
        b=(
            "The slope is unbiased, but its interval covers too rarely.",
            "Both ends have large weights, and the noisy end gains more than the quiet end loses.",
        ),
        c=(
            "The slope is unbiased, and its interval still covers.",
            "Both ends have large weights. "
            "Can the quiet end lose as much variance as the noisy end gains?",
        ),
    ),
    "break 5": Choice(
        "b",
        a=(
            "The slope is biased.",
            "A run of errors is as likely to go up as down. Would that favour one tilt?",
        ),
        b=(
            "The slope is unbiased, but its interval covers too rarely.",
            "Neighbours share their errors, so 30 points carry the information of far fewer.",
        ),
        c=(
            "The slope is unbiased, and its interval still covers.",
            "A run of high errors at one end tilts the line, and leaves small residuals. "
            "Would σ̂² notice?",
        ),
    ),
    "break 6": Choice(
        "a",
        a=(
            "The slope is biased.",
            "Positive weights now meet positive errors, so Σwᵢεᵢ no longer averages zero.",
        ),
        b=(
            "The slope is unbiased, but its interval covers too rarely.",
            "The interval does fail, but ask why. What is the usual sign of wᵢεᵢ now?",
        ),
        c=(
            "The slope is unbiased, and its interval still covers.",
            "That holds while x is unrelated to the error. What is the usual sign of wᵢεᵢ now?",
        ),
    ),
    "break 7": Choice(
        "a",
        a=(
            "The slope is biased.",
            "The noise adds to Sxx and adds nothing to Sxy, so the slope shrinks.",
        ),
        b=(
            "The slope is unbiased, but its interval covers too rarely.",
            "The interval does fail, but ask why. What does noise in x do to Sxx?",
        ),
        c=(
            "The slope is unbiased, and its interval still covers.",
            "Noise in y averages out. Noise in x gets squared, in Sxx. Can squares average out?",
        ),
    ),
    "break 8": Choice(
        "c",
        a=(
            "The slope is biased.",
            "The model is still true, and the errors still average zero. "
            "Where would a bias come from?",
        ),
        b=(
            "The slope is unbiased, but its interval covers too rarely.",
            "The slope does vary more. "
            "But the standard error is computed from the same X: does it know?",
        ),
        c=(
            "The slope is unbiased, and its interval still covers.",
            "The slope varies far more, and its standard error says so.",
        ),
    ),
    "break 9": Choice(
        "a",
        a=(
            "The slope is biased.",
            "The same mistake is in every sample, so it moves every slope by the same amount.",
        ),
        b=(
            "The slope is unbiased, but its interval covers too rarely.",
            "The mistake is always upwards, at the same point. Can it average out?",
        ),
        c=(
            "The slope is unbiased, and its interval still covers.",
            "The last point has the largest weight. What does adding to its y do to Σwᵢyᵢ?",
        ),
    ),
    "true variance": Code(
        lambda x, sigmas: weights(x) ** 2 @ sigmas**2,
        "Put each squared residual in place of σᵢ², and this is the robust standard error, "
        "squared.",
        {
            "That gives every point the average variance, as σ̂²/Sxx does. Each σᵢ² belongs with "
            "its own weight.": lambda x, sigmas: np.mean(sigmas**2) / sxx(x),
            "sigmas holds standard deviations, and variances are what add.": (
                lambda x, sigmas: weights(x) ** 2 @ sigmas
            ),
            "A weight enters the variance squared.": lambda x, sigmas: weights(x) @ sigmas**2,
        },
    ),
    "lurking": Code(
        lambda x, z: weights(x) @ z,
        "It is the slope of z on x. Whatever is left out is credited to whatever moves with it.",
        {
            "That is the slope of x on z. Whose weights are in (6.6)?": lambda x, z: weights(z) @ x,
            "That is the average of z, which would only move the intercept.": lambda x, z: z.mean(),
            "That is the correlation, and a bias has the units of a slope.": (
                lambda x, z: np.corrcoef(x, z)[0, 1]
            ),
        },
    ),
    "bend": Choice(
        "a",
        a=("too low.", "The ends of the U stand above the line, and its middle lies below."),
        b=(
            "too high.",
            "That is so in the middle, where the U dips. What does a U do at its ends?",
        ),
        c=(
            "right, because the residuals add up to zero.",
            "They add up to zero over all the points. Need they average zero at each x?",
        ),
    ),
    "skewed errors": Choice(
        "b",
        a=(
            "As lopsided as the errors.",
            "The slope adds up 30 errors, half of them with negative weights. "
            "Will the skew survive?",
        ),
        b=(
            "Still close to a bell.",
            "A sum of many errors is nearly normal, even when each one is not.",
        ),
        c=(
            "Two humps.",
            "Two humps would take two kinds of sample. "
            "What shape does a sum of many things tend to?",
        ),
    ),
    "heavy scale": Pencil(
        [1 + 3, 2],
        "The intercept takes the whole shift.",
        {
            "The residuals cannot show the shift, but the line does move.": [1, 2],
            "The slope gains 3 times the sum of the weights. What is that sum?": [1 + 3, 2 + 3],
            "The true line has an intercept of its own.": [3, 2],
        },
    ),
    "noisy points": Choice(
        "b",
        a=(
            "In the middle of the range of $x$.",
            "A point at x̄ has the weight 0. Can its noise reach the slope?",
        ),
        b=(
            "At an end of the range.",
            "The ends have the largest weights, so their noise counts most.",
        ),
        c=(
            "It makes no difference.",
            "It would make none if all the weights were equal in size. Are they?",
        ),
    ),
    "more data": Choice(
        "c",
        a=(
            "Nearly 95%.",
            "The interval does get narrower. But does its formula learn that neighbours are alike?",
        ),
        b=(
            "About 80%.",
            "That would be a partial cure. Are 300 copied opinions any less copied than 30?",
        ),
        c=("Still about 60%.", "The standard error is too small by the same factor at any size."),
    ),
    "attenuation": Pencil(
        2 * 3**2 / (3**2 + 1**2),
        "Noise in x flattens a slope.",
        {
            "That adds standard deviations. It is variances that add.": 2 * 3 / (3 + 1),
            "The noise averages zero, but its square does not, and Sxx is made of squares.": 2,
            "Sxx is on the bottom, so a larger one makes the slope smaller.": 2 * 10 / 9,
            "That is the factor. Multiply the true slope by it.": 9 / 10,
        },
    ),
    "twins": Choice(
        "b",
        a=(
            "Each leg's slope.",
            "Nobody has one long leg and one short one. How would the data tell the two apart?",
        ),
        b=(
            "The sum of the two slopes.",
            "The data know what long legs go with, and cannot share the credit between them.",
        ),
        c=(
            "Nothing at all.",
            "People with long legs are still tall. Which combination of the slopes says so?",
        ),
    ),
    "one wrong record": Pencil(
        lambda: last_weight() * 5,
        "The mistake, times that point's weight.",
        {"That is how far the mean of y moves. The slope uses the point's weight.": 5 / 30},
    ),
}
