"""Lesson 09: what a t statistic does when the true slope is zero, and when it is not."""

from functools import lru_cache

import numpy as np

from lib.drawing.controls import Slider, round_values
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.look import INK, LINE
from lib.drawing.plot import Picture
from lib.simulation import SLOPE, simulate


def null_world() -> Explorer:
    """The slopes of 2,000 samples, in standard errors, against the t curve and its tails."""
    from scipy.special import beta

    picture = Picture(290)
    plot = picture.plot((20, 690), (-5, 9), (0, 0.48), "t: the fitted slope, in standard errors")
    plot.key(
        ("■ 2,000 samples", LINE), ("─ t curve, for a true slope of 0", INK), ("■ its tails", INK)
    )
    experiment, edges = lru_cache(1)(simulate), np.arange(-5, 9.1, 1 / 3)

    def draw(slope: float, n: int) -> Numbers:
        runs, dof = experiment(n=n, sigma=3), n - 2
        t = (runs.slopes - SLOPE + slope) / runs.stderrs  # the same errors, about another line
        cut = runs.margins[0] / runs.stderrs[0]

        def curve(low: float, high: float) -> tuple[np.ndarray, np.ndarray]:
            at = np.linspace(low, high, 70)
            return at, (1 + at**2 / dof) ** (-(dof + 1) / 2) / (np.sqrt(dof) * beta(0.5, dof / 2))

        heights = np.histogram(t, edges)[0] * 3 / len(t)
        outline = np.column_stack([np.repeat(edges, 2), np.pad(np.repeat(heights, 2), 1)])
        plot.shapes("histogram", [outline], LINE, fill=0.45, edge=0)
        plot.curve("t curve", *curve(-5, 5), INK, 1.8)
        tails = [[(a, 0), *np.transpose(curve(a, b)), (b, 0)] for a, b in ((-5, -cut), (cut, 5))]
        plot.shapes("tails", np.array(tails), INK, fill=0.55, edge=0)
        plot.sticks("cuts", np.array([-cut, cut]), 0, 0.43, INK, 1)
        for side, align in ((-1, "right"), (1, "left")):
            plot.words(f"{align} label", "significant", (side * cut, 0.44), align=align)
        return {"The tails begin at ±": cut, "Significant samples": f"{np.mean(abs(t) > cut):.0%}"}

    controls = {
        "slope": Slider("true slope", round_values(0, 0.7, 35), 0),
        "n": Slider("points in each, n", range(10, 61, 5), 20),
    }
    description = (
        "A histogram of 2,000 t statistics follows the t curve, centred on zero. Both tails of the "
        "curve are shaded, and about 5% of the samples fall in them."
    )
    return Explorer(picture, draw, controls, description)
