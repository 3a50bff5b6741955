"""The lessons' figures: one module for each lesson, over the shared `style` and `scene`."""

from lib.figures.assumption_lab import lab, mystery
from lib.figures.assumptions import fit_by_hand, nine_assumptions, outlier, why_squares
from lib.figures.intercept import parabola
from lib.figures.matrix import projection
from lib.figures.own_data import quartet
from lib.figures.slope import bowl, pivot, rectangles
from lib.figures.start import warm_up
from lib.figures.sums import groups, no_intercept, three_sums
from lib.figures.uncertainty import intervals, sampling

__all__ = [
    "bowl",
    "fit_by_hand",
    "groups",
    "intervals",
    "lab",
    "mystery",
    "nine_assumptions",
    "no_intercept",
    "outlier",
    "parabola",
    "pivot",
    "projection",
    "quartet",
    "rectangles",
    "sampling",
    "three_sums",
    "warm_up",
    "why_squares",
]
