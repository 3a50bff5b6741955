"""The lessons' figures: one module for each lesson, drawn with `lib.drawing`. `scene` and `sample`
are what they share."""

from lib.figures.lesson00_start import warm_up
from lib.figures.lesson01_assumptions import fit_by_hand, nine_assumptions, outlier, why_squares
from lib.figures.lesson02_intercept import parabola
from lib.figures.lesson03_slope import bowl, pivot, rectangles
from lib.figures.lesson04_matrix import projection
from lib.figures.lesson05_sums import groups, no_intercept, three_sums, triangle
from lib.figures.lesson06_uncertainty import intervals, sampling
from lib.figures.lesson07_lab import lab, mystery
from lib.figures.lesson08_own_data import quartet
from lib.figures.lesson09_tests import f_curve, null_world
from lib.figures.lesson10_prediction import two_bands
from lib.figures.lesson11_mending import leave_one_out, straighten

__all__ = [
    "bowl",
    "f_curve",
    "fit_by_hand",
    "groups",
    "intervals",
    "lab",
    "leave_one_out",
    "mystery",
    "nine_assumptions",
    "no_intercept",
    "null_world",
    "outlier",
    "parabola",
    "pivot",
    "projection",
    "quartet",
    "rectangles",
    "sampling",
    "straighten",
    "three_sums",
    "triangle",
    "two_bands",
    "warm_up",
    "why_squares",
]
