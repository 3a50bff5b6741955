"""Lesson 09: what t and F do when the true slope is zero, and what t does when it is not."""

from functools import lru_cache

import numpy as np

from lib.arrays import Array
from lib.drawing.controls import Slider, round_values
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.look import INK, LINE, RESIDUAL
from lib.drawing.plot import Picture
from lib.simulation import SLOPE, simulate

HAND_F = 867 / 191  # SSR / MSE in the hand example, whose n is 5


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


def f_curve() -> Explorer:
    """The F curve for 1 and n − 2 degrees of freedom, its 5% point, and the tail beyond an F."""
    from scipy.special import beta, fdtrc, fdtri

    picture, right, top = Picture(310), 20, 0.25
    plot = picture.plot((66, 690), (0, right), (0, top), "F = MSR / MSE", "density")
    plot.key(
        ("─ F curve, for a true slope of 0", INK),
        ("┃ your F", RESIDUAL),
        ("■ p: the tail beyond it", RESIDUAL),
    )

    def draw(f: float, n: int) -> Numbers:
        dof = n - 2
        cut, p = fdtri(1, dof, 0.95), fdtrc(1, dof, f)

        def curve(start: float) -> tuple[Array, Array]:
            at = np.geomspace(start, right, 70)
            return at, (1 + at / dof) ** (-(dof + 1) / 2) / (np.sqrt(dof * at) * beta(0.5, dof / 2))

        outline = np.vstack([(f, 0), np.transpose(curve(f)), (right, 0)])
        plot.shapes("tail", [outline], RESIDUAL, fill=0.55, edge=0)
        plot.curve("F curve", *curve(0.5), INK, 1.8)  # further left, it is above the plot
        plot.curve("cut", [cut, cut], [0, 0.85 * top], INK, 1.6, dashed=True)
        plot.words("cut label", "5% point", (cut, 0.85 * top), (0, 6))
        plot.curve("your F", [f, f], [0, 0.6 * top], RESIDUAL)
        return {"Your F": f, "The 5% point": cut, "p, the area of the tail": p}

    def comment(f: float, n: int) -> str:
        if fdtrc(1, n - 2, f) < 0.05:
            return "Your F is beyond the 5% point, so p is below 0.05: significant."
        return "Your F falls short of the 5% point, so p is above 0.05: not significant."

    controls = {
        "f": Slider("your F", round_values(1, 18, 68, also=[HAND_F]), HAND_F),
        "n": Slider("points, n", [*range(5, 11), 12, 15, 20, 30, 50, 100], 5),
    }
    description = (
        "The F curve for 1 and 3 degrees of freedom falls steeply, and then has a long tail. The "
        "tail beyond the hand example's F, 4.539, is shaded, and its area is 0.1229. The 5% point "
        "is well to the right, at 10.13."
    )
    note = "The curve goes on above the plot and to its right. The whole area under it is 1."
    return Explorer(picture, draw, controls, description, note, comment)
