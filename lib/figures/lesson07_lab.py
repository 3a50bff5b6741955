"""Lesson 07: what each broken assumption costs, and a game of reading residual plots."""

import numpy as np

from lib.drawing import style
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.sample import SEED, Histogram, SampleView
from lib.drawing.style import GUIDE, LINE, REFERENCE, RESIDUAL, canvas, key, panel, slider, styled
from lib.ols import fit
from lib.simulation import ASSUMPTIONS, INTERCEPT, SLOPE, Runs, Samples, simulate

HARM = {
    1: "On this even grid the slope is unharmed. σ̂² is inflated, and predictions are wrong.",
    2: "The slope and its interval are unharmed. The interval for σ² is not.",
    3: "The slope is unharmed, and the residuals show nothing. "
    "The intercept takes the whole shift.",
    4: "The slope is right on average, but it varies more than its standard error admits.",
    5: "The slope is right on average, but it varies far more than its standard error admits.",
    6: "The slope is biased: it takes the credit for what the error does.",
    7: "The slope is biased towards zero.",
    8: "Nothing is biased, and the interval is honest. What is lost is precision.",
    9: "The slope is biased in proportion to the point's distance from x̄, and σ̂² is inflated.",
}
ALSO = {1: "σ²", 2: "σ²", 3: "β₀", 9: "σ²"}  # another estimate worth watching


@styled
def lab(assumption: int) -> Explorer:
    """Break one assumption (1 to 9) in 2,000 samples at once."""
    Samples(assumption, 1e-9)  # refuses an unknown assumption
    broken, also = ASSUMPTIONS[assumption], ALSO.get(assumption)
    extremes = [simulate(assumption, strength) for strength in (0, broken.strong)]

    def other(runs: Runs) -> tuple[np.ndarray, float, float]:
        if also == "β₀":
            return runs.intercepts, runs.theory.intercept, runs.intercept_coverage
        return runs.sigma2s, runs.theory.sigma2, runs.sigma2_coverage

    figure = canvas(350)
    top = panel(figure, (62, 265), (-1.5, 11.5), (-3, 30), "", "y", up=(190, 316))
    below = "second predictor" if assumption == 8 else "residual"
    bottom = panel(figure, (62, 265), (-1.5, 11.5), (-5.8, 5.8), "x", below, up=(48, 174))
    key(top, ("one sample", style.DATA), ("━ its fit", LINE))
    view, ring = SampleView(top, bottom, 30), style.dots(top, ms=11, mfc="none", mew=1.2)

    xlim = style.padded(*(runs.slopes for runs in extremes))
    axes = panel(figure, (292, 578), xlim, (0, 1), "slope", up=(214 if also else 48, 316))
    key(axes, ("■ 2,000 fits", LINE), ("▲ theory", "black"), ("- - - truth", "black"))
    slopes = Histogram(axes, LINE, SLOPE)
    if also:
        xlim = style.padded(*(np.quantile(other(runs)[0], [0, 0.998]) for runs in extremes))
        axes = panel(figure, (292, 578), xlim, (0, 1), f"estimate of {also}", up=(48, 150))
        colour, truth = (LINE, INTERCEPT) if also == "β₀" else (RESIDUAL, 1.0)
        others = Histogram(axes, colour, truth)

    meter = panel(figure, (650, 755), (0, 1), (0, 102), ylabel="coverage, %", up=(48, 316))
    key(meter, ("- - - 95%", "black"))
    set_bars = style.bars(meter, {"β₁": LINE} | ({also: colour} if also else {}))
    style.set_line(style.moving(meter, **REFERENCE), 95, 0)

    def draw(strength: float, point: int | None = None) -> Numbers:
        runs = simulate(assumption, strength, point=point)
        sample = Samples(assumption, strength, seed=SEED, point=point)
        view.show(sample)
        if point:
            ring.set_data(sample.x[point - 1], sample.y[point - 1])
        theory, sd = runs.theory, runs.theory.slope_variance**0.5
        slopes.show(runs.slopes, theory.slope, sd)
        coverages = [100 * runs.coverage]
        numbers: Numbers = {
            "Mean slope": runs.slopes.mean(),
            "SD of the slopes": runs.slopes.std(ddof=1),
            "Slope's interval covers": f"{runs.coverage:.0%}",
            "Mean slope, in theory": theory.slope,
            "SD, in theory": sd,
            "Typical standard error": np.sqrt(np.mean(runs.stderrs**2)),
        }
        if also:
            values, mean, coverage = other(runs)
            others.show(values, mean, values.std(), bell=False)
            coverages.append(100 * coverage)
            numbers[f"Mean estimate of {also}"] = values.mean()
            numbers["That mean, in theory"] = mean
            numbers[f"Interval for {also} covers"] = f"{coverage:.0%}"
        set_bars(*coverages)
        calm = "x is drawn at random here. " * (assumption in (6, 7)) + "Nothing is harmed."
        return numbers | {"": HARM[assumption] if strength else calm}

    strengths = style.grid(0, broken.strong, 20, [broken.strong])
    controls = {"strength": slider(broken.meaning, strengths, 0)}
    if assumption == 9:
        controls["point"] = slider("which point", range(1, 31), 30)
    description = (
        f"Assumption {assumption}, before it is broken. "
        "One sample with its fitted line; a histogram "
        "of 2,000 slopes, centred on the true slope, 2; and a bar for the share of intervals that "
        "hold the truth, close to 95%."
    )
    return Explorer(figure, draw, controls, description)


# What a residual plot can tell apart: assumption → how hard it is broken, and what that looks like.
SUSPECTS = {
    0: (0, "an even, shapeless band"),
    1: (0.25, "one smooth bend"),
    2: (2, "a hard floor and a long reach upwards, all along the plot"),
    4: (4, "a band that widens from left to right"),
    5: (0.85, "neighbours that stay close, and wander in long runs"),
    9: (8, "one point far from an otherwise even band"),
}
# Each round's suspect, and a seed at which its sign is plain and no other is hinted at.
ROUNDS = [(4, 1), (1, 2), (0, 3), (9, 4), (5, 5), (2, 6)]
ROUNDS += [(1, 7), (5, 8), (4, 9), (2, 10), (0, 11), (9, 12)]


def mystery_residuals(number: int) -> np.ndarray:
    suspect, seed = ROUNDS[number - 1]
    point = 15 + 37 * seed % 70
    sample = Samples(suspect or None, SUSPECTS[suspect][0], seed=seed, n=100, point=point)
    return fit(sample.x, sample.y).residuals


@styled
def mystery() -> Explorer:
    """From the residual plot alone: which assumption is broken?"""
    figure = canvas(280)
    axes = panel(
        figure, (70, 745), (-0.3, 10.3), (-1.1, 1.1), "x", "residual ÷ the largest", up=(48, 268)
    )
    axes.axhline(0, color=GUIDE, lw=1)
    points = style.dots(axes, count=60, color=RESIDUAL)

    def draw(number: int, guess: int | None) -> Numbers:
        e = mystery_residuals(number)
        points.set_data(np.linspace(0, 10, len(e)), e / np.abs(e).max())
        if guess is None:
            return {"": "Which assumption is broken, if any?"}
        if guess == ROUNDS[number - 1][0]:
            return {"": f"<b>Correct.</b> The sign is {SUSPECTS[guess][1]}. Try the next sample."}
        return {"": f"<b>Not yet.</b> That would show as {SUSPECTS[guess][1]}. Look again."}

    options = [(f"{k}. {ASSUMPTIONS[k].name}" if k else "none of them", k) for k in SUSPECTS]
    controls = {
        "number": slider("sample", range(1, len(ROUNDS) + 1), 1),
        "guess": style.menu("broken", [("choose…", None), *options]),
    }
    controls["number"].observe(lambda _: controls["guess"].set_trait("index", 0), "value")
    description = "The residuals of a mystery sample of 100 points, plotted against x."
    return Explorer(figure, draw, controls, description)
