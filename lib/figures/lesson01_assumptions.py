"""Lesson 01: fitting by eye, why squares, and what each assumption looks like when it fails."""

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from lib.arrays import Array
from lib.drawing.controls import Slider, menu, round_values
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.look import DATA, INK, LINE, RESIDUAL
from lib.drawing.mouse import REACH, Drag, follow_mouse, near
from lib.drawing.plot import Picture, padded
from lib.figures.sample import SEED, first_sample
from lib.figures.scene import Names, Scene
from lib.simulation import ASSUMPTIONS, Samples
from lib.text import number, tidy


def fit_by_hand(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """Choose b₀ and b₁ to make the residuals' squares small."""
    data, picture = Scene(x, y, names, centre=True), Picture()
    b1s = round_values(data.b1 - 1.2 * data.tilt, data.b1 + data.tilt, 70)
    flat = data.b1 - 0.65 * data.tilt
    start, room = data.through_mean(flat) + 0.25 * data.rise, 0.7 * data.rise
    b0s = round_values(min(data.b0, start) - room, max(data.b0, start) + room, 70)
    data.ylim = padded(data.y, b0s, margin=0.1)  # so every line is on show, at least near x = 0
    intercept = Slider("intercept b₀", b0s, start)
    slope = Slider("slope b₁", b1s, flat)
    few = data.few("squares")
    handles = np.interp([0.16, 0.86], [0, 1], data.xlim)

    plot = data.plot(picture, (66, 545))
    plot.key(("● data", DATA), ("━ your line", LINE), ("□ squared residuals", RESIDUAL))
    data.points(plot)
    top = 1.3 * data.sse(intercept.value, slope.value)
    goal = float(f"{data.model.sse + max(0.06 * data.model.sse, 0.005 * top):.3g}")
    meter = picture.plot((615, 697), (-0.5, 1.5), (0, top), ylabel="total area")
    meter.dots("goal", 0.48, goal, size=9, shape="<")
    meter.words("goal label", "goal", (0.6, goal), (3, -4), align="left")

    def draw(b0: float, b1: float, reveal: bool) -> Numbers:
        plot.squares("squares", data.x[few], data.y[few], b0 + b1 * data.x[few], RESIDUAL)
        data.line(plot, b0, b1)
        plot.dots("handles", handles, b0 + b1 * handles, LINE, size=15, hollow=True)
        meter.bar("SSE", 0, data.sse(b0, b1), RESIDUAL)
        numbers: Numbers = {"Your SSE": data.sse(b0, b1), "Goal": f"below {number(goal)}"}
        if not reveal:
            return numbers | {"Best (dashed)": "hidden", "Its SSE": "hidden"}
        plot.reference("best", data.b0, data.b1)
        equation = f"{number(data.b0)} {'−' if data.b1 < 0 else '+'} {number(abs(data.b1))}x"
        return numbers | {"Best (dashed)": equation, "Its SSE": data.sse(data.b0, data.b1)}

    def grab(at: Array) -> Drag | None:
        """Near a handle, the line turns about the other. Between the two, it slides."""
        b0, b1 = intercept.value, slope.value
        if abs(b0 + b1 * at[0] - at[1]) > REACH * np.hypot(plot.pixel[1], b1 * plot.pixel[0]):
            return None
        share = (at[0] - handles[0]) / (handles[1] - handles[0])
        pivot = handles[1] if share < 0.25 else handles[0]

        def drag(_across: float, up: float) -> dict[str, float]:
            if 0.25 <= share <= 0.75:
                return {"b0": b0 + up}
            turned = slope.nearest(b1 + up / (at[0] - pivot))
            return {"b0": b0 + (b1 - turned) * pivot, "b1": turned}

        return drag

    reveal = widgets.Checkbox(description="Show the best line", indent=False)
    description = (
        "Data points and a line that is too flat. Each residual is one side of a square, and a "
        "bar shows the squares' total area, SSE, well above the goal."
    )
    controls = {"b0": intercept, "b1": slope, "reveal": reveal}
    explorer = Explorer(picture, draw, controls, description, data.note)
    follow_mouse(explorer, plot, grab)
    return explorer


def why_squares(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """Turn a line about the mean point, and score it in three ways."""
    data, picture = Scene(x, y, names), Picture()
    b1s = data.slopes(flatter=1.3, steeper=1.1, count=72)
    plot = data.plot(picture, (66, 380))
    plot.key(("━ line", LINE), ("┃ residuals", RESIDUAL), data.mark_mean(plot))
    data.points(plot)

    def scores(b1: float) -> dict[str, float]:
        b0 = data.through_mean(b1)
        return {
            "Sum of residuals": data.balances(b0, b1)[0],
            "Sum of absolute values": np.abs(data.residuals(b0, b1)).sum(),
            "Sum of squares": data.sse(b0, b1),
        }

    table, graphs = [scores(b1) for b1 in b1s], {}
    for title, up in zip(table[0], [(272, 300), (166, 242), (46, 136)], strict=True):
        curve = [row[title] for row in table]
        ylim = padded(curve, margin=0.12) if any(curve) else (-1, 1)
        xlabel = "slope b₁" if title == "Sum of squares" else ""
        graphs[title] = picture.plot((425, 690), padded(b1s), ylim, xlabel, up=up)
        graphs[title].key((title, RESIDUAL))
        graphs[title].curve(f"{title} curve", b1s, curve, RESIDUAL)

    def draw(b1: float) -> Numbers:
        data.line(plot, data.through_mean(b1), b1)
        for title, score in (totals := scores(b1)).items():
            graphs[title].dots(title, b1, score, LINE, size=12)
        return {**totals}

    description = (
        "A line through the mean point, and three scores plotted against its slope. The sum of "
        "residuals is zero at every slope, the sum of absolute values has corners, and the sum "
        "of squares is a smooth valley."
    )
    return Explorer(picture, draw, {"b1": Slider("slope b₁", b1s, b1s[10])}, description, data.note)


def least_absolute(x: Array, y: Array) -> tuple[float, float]:
    """The line with the smallest Σ|eᵢ|. There is no formula, so halve a range of slopes.

    The best line of any slope has half of the points on each side. It should be steeper if those
    above it lie further to the right than those below.
    """
    d, half = x - x.mean(), len(x) // 2
    high = float(np.ptp(y) / np.diff(np.unique(x)).min())  # no two points make a steeper line
    low, precision = -high, 1e-12 * np.ptp(y) / np.ptp(x)
    while high - low > precision + 1e-12 * abs(high):
        middle = (low + high) / 2
        order = np.argpartition(y - middle * d, half)
        above, below = d[order[-half:]].sum(), d[order[:half]].sum()
        low, high = (middle, high) if above > below else (low, middle)
    return float(np.median(y - low * x)), tidy(low, 100 * np.ptp(y) / np.ptp(x))


def outlier(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """Lift one point: least squares follows it, and least absolute values need not."""
    data, picture = Scene(x, y, names), Picture()
    steady = least_absolute(data.x, data.y)
    above = data.residuals(*steady) > 1e-6 * data.rise  # these can rise without moving that line
    candidates = data.shown[above[data.shown]] if above[data.shown].any() else data.shown
    k = candidates[np.abs(data.x[candidates] - data.x_bar).argmax()]
    lifts = round_values(0, data.ylim[1] - data.y[k] + 0.25 * np.ptp(data.ylim), 50)
    data.ylim = data.ylim[0], data.y[k] + 1.08 * lifts[-1]
    plot = data.plot(picture, (66, 690))
    plot.key(
        ("━ least squares", LINE), ("╌ least absolute values", INK), ("○ drag this point", RESIDUAL)
    )

    def draw(lift: float) -> Numbers:
        lifted = data.y.copy()
        lifted[k] += lift
        b1 = data.b1 + lift * (data.x[k] - data.x_bar) / data.sxx
        absolute = steady if above[k] else least_absolute(data.x, lifted)
        plot.reference("absolute", *absolute)
        plot.line("line", data.through_mean(b1) + lift / data.n, b1)
        data.points(plot, lifted)
        plot.dots("ring", data.x[k], lifted[k], RESIDUAL, size=20, hollow=True)
        return {"Slope, squares": b1, "Slope, absolute values": absolute[1]}

    def grab(at: Array) -> Drag | None:
        lift = slider.value
        if near(plot, at, np.array([data.x[k], data.y[k] + lift])):
            return lambda _across, up: {"lift": lift + up}
        return None

    description = (
        "Two lines through the same data: the least-squares line, and the line with the least sum "
        "of absolute values. A ring marks the point that can be lifted."
    )
    slider = Slider("lift the point", lifts, 0)
    explorer = Explorer(picture, draw, {"lift": slider}, description, data.note)
    follow_mouse(explorer, plot, grab)
    return explorer


SIGNS = {
    1: "The true relation bends. The residuals form a U.",
    2: "The errors are lopsided: many a little below zero, and a few far above.",
    3: "Every error is pushed up. The fitted line rises with them, so the residuals do not change.",
    4: "The errors grow with x. The residuals fan out.",
    5: "Each error leans towards the one before. The residuals drift in long runs.",
    6: "x is random, and a large x comes with a large error. The line tilts, unnoticed.",
    7: "x is recorded with noise. The cloud spreads sideways, and the fitted line flattens.",
    8: "A second predictor turns into a copy of x, so the fit can hardly tell which one moves y. "
    "(The left plot shows y less the share given to the second predictor.)",
    9: "The last y was written down wrongly. One residual stands apart, and pulls the line.",
}


def nine_assumptions() -> Explorer:
    """One sample and its residuals, with a chosen assumption broken by degrees."""
    picture = Picture(310)
    left = picture.plot((50, 350), (-1.5, 11.5), (-3, 28), "x", "y")
    right = picture.plot((410, 690), (-1.5, 11.5), (-5.8, 5.8), "x")
    left.key(("● sample", DATA), ("━ fitted line", LINE), ("╌ truth", INK))

    def draw(assumption: int, percent: float) -> Numbers:
        broken = ASSUMPTIONS[assumption]
        strength = broken.strong * percent / 100
        model = first_sample(left, right, Samples(assumption, strength, seed=SEED))
        right.y_axis("second predictor" if assumption == 8 else "residual")
        return {
            broken.meaning.capitalize(): strength,
            "Fitted intercept (true: 1)": model.coef[0],
            "Fitted slope (true: 2)": model.coef[1],
        }

    def comment(assumption: int, percent: float) -> str:
        return SIGNS[assumption] if percent else "Nothing is broken yet. Move the slider."

    controls = {
        "assumption": menu("assumption", [(f"{k}. {a.name}", k) for k, a in ASSUMPTIONS.items()]),
        "percent": Slider("broken, %", round_values(0, 100, 50), 0),
    }
    description = (
        "On the left, a sample of 30 points with its fitted line close to the true line. On the "
        "right, its residuals, in an even band about zero."
    )
    return Explorer(picture, draw, controls, description, comment=comment)
