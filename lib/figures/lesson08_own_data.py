"""Lesson 08: Anscombe's reason for looking at the plots."""

from lib import datasets
from lib.drawing.controls import Slider
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.look import DATA, GUIDE, LINE, RESIDUAL
from lib.drawing.plot import Picture
from lib.fitting.ols import fit
from lib.text import number


def quartet() -> Explorer:
    """Four data sets with the same numbers."""
    sets, picture = datasets.anscombe(), Picture(280)
    left = picture.plot((50, 350), (3, 20), (2, 14), "x", "y")
    right = picture.plot((410, 690), (3, 20), (-3.8, 3.8), "x", "residual")
    left.key(("● data", DATA), ("━ fitted line", LINE))
    right.line("zero", 0, 0, GUIDE, 1)

    def draw(which: int) -> Numbers:
        x, y = sets[which - 1]
        model = fit(x, y)
        left.line("line", *model.coef)
        left.dots("points", x, y)
        right.dots("residuals", x, model.residuals, RESIDUAL)
        values = {"Intercept": model.coef[0], "Slope": model.coef[1], "R²": model.r2}
        return {label: number(value, 2) for label, value in values.items()}

    description = (
        "The first of Anscombe's four data sets: a plain scatter about a rising line, beside a "
        "residual plot with no pattern."
    )
    return Explorer(picture, draw, {"which": Slider("data set", range(1, 5), 1)}, description)
