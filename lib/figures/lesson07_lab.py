"""Lesson 07: what each broken assumption costs, and a game of reading residual plots."""

import numpy as np

from lib.arrays import Array
from lib.drawing.controls import Slider, menu, round_values
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.look import DATA, GUIDE, INK, LINE, RESIDUAL
from lib.drawing.plot import Picture, padded
from lib.figures.sample import SEED, bell, first_sample, histogram, true_value
from lib.fitting.ols import fit
from lib.simulation import ASSUMPTIONS, INTERCEPT, SLOPE, Runs, Samples, simulate

HARM = {
    1: (
        "On this even grid the slope is unharmed. The noise is overestimated, "
        "and predictions are wrong."
    ),
    2: "The slope and its interval are unharmed. The interval for σ² is not.",
    3: (
        "The slope is unharmed, and the residuals show nothing. "
        "The intercept takes the whole shift."
    ),
    4: "The slope is right on average, but it varies more than its standard error admits.",
    5: "The slope is right on average, but it varies far more than its standard error admits.",
    6: "The slope is biased: it takes the credit for what the error does.",
    7: "The slope is biased towards zero.",
    8: "Nothing is biased, and the interval is honest. What is lost is precision.",
    9: "The slope is biased in proportion to the point's distance from x̄, and σ² is overestimated.",
}
ALSO = {1: "σ²", 2: "σ²", 3: "β₀", 9: "σ²"}  # another estimate worth watching
# Leverage moves a residual by less than the noise does. So assumption 9 has a sample of its own,
# whose first, middle and last points lie close to its line until one of them is misrecorded.
QUIET_SEED = 42265


def lab(assumption: int) -> Explorer:
    """Break one assumption (1 to 9) in 2,000 samples at once."""
    Samples(assumption, 1e-9)  # refuses an unknown assumption
    broken, also = ASSUMPTIONS[assumption], ALSO.get(assumption)
    extremes = [simulate(assumption, strength) for strength in (0, broken.strong)]
    colour, truth = (LINE, INTERCEPT) if also == "β₀" else (RESIDUAL, 1.0)

    def other(runs: Runs) -> tuple[Array, float, float]:
        if also == "β₀":
            return runs.intercepts, runs.theory.intercept, runs.intercept_coverage
        return runs.sigma2s, runs.theory.sigma2, runs.sigma2_coverage

    picture = Picture(330)
    top = picture.plot((48, 240), (-1.5, 11.5), (-3, 30), "", "y", up=(182, 300))
    below = "2nd predictor" if assumption == 8 else "residual"
    ylim = (-3, 7.5) if assumption == 9 else (-5.8, 5.8)
    bottom = picture.plot((48, 240), (-1.5, 11.5), ylim, "x", below, up=(46, 166))
    top.key(("one sample", DATA), ("━ its fit", LINE))
    xlim = padded(*(runs.slopes for runs in extremes))
    slopes = picture.plot((268, 540), xlim, (0, 1), "slope", up=(204 if also else 46, 300))
    slopes.key(("■ 2,000 fits", LINE), ("─ theory", INK), ("╌ truth", INK))
    if also:
        xlim = padded(*(np.quantile(other(runs)[0], [0, 0.998]) for runs in extremes))
        others = picture.plot((268, 540), xlim, (0, 1), f"estimate of {also}", up=(46, 146))
    meter = picture.plot((605, 695), (-0.6, 1.6 if also else 0.6), (0, 102), ylabel="coverage, %")
    meter.key(("╌ 95%", INK))

    def draw(strength: float, point: int | None = None) -> Numbers:
        runs = simulate(assumption, strength, point=point)
        sample = Samples(assumption, strength, seed=QUIET_SEED if point else SEED, point=point)
        model = first_sample(top, bottom, sample)
        theory, sd = runs.theory, runs.theory.slope_variance**0.5
        histogram(slopes, runs.slopes, theory.slope, sd, LINE)
        bell(slopes, theory.slope, sd)
        true_value(slopes, SLOPE)
        meter.bar("β₁", 0, 100 * runs.coverage, LINE)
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
            histogram(others, values, mean, values.std(), colour)
            true_value(others, truth)
            meter.bar(also, 1, 100 * coverage, colour)
            numbers[f"Mean estimate of {also}"] = values.mean()
            numbers["That mean, in theory"] = mean
            numbers[f"Interval for {also} covers"] = f"{coverage:.0%}"
        if point:
            x, residual = sample.x[point - 1], model.residuals[point - 1]
            [leverage] = model.leverage(x)
            kept = (1 - leverage) * strength  # the line follows the rest of the mistake
            top.dots("ring", x, sample.y[point - 1], size=14, hollow=True)
            bottom.sticks("kept", x, residual - kept, residual, RESIDUAL, 2)
            numbers["Ringed point's leverage"] = leverage
            numbers["Its residual"] = residual
            numbers["Mistake kept in residual"] = f"{1 - leverage:.0%}"
        meter.reference("promise", 95, 0)
        return numbers

    def comment(strength: float, point: int | None = None) -> str:
        if strength:
            return HARM[assumption]
        if assumption in (6, 7):
            return "x is drawn at random here, and that alone harms nothing."
        return "Nothing is broken yet. Move the slider."

    strengths = round_values(0, broken.strong, 25, also=[broken.strong])
    controls = {"strength": Slider(broken.meaning, strengths, 0)}
    if assumption == 9:
        controls["point"] = Slider("which point", range(1, 31), 30)
    description = (
        f"Assumption {assumption}, before it is broken. One sample with its fitted line; "
        "a histogram of 2,000 slopes, centred on the true slope, 2; "
        "and a bar for the share of intervals that hold the truth, close to 95%."
    )
    return Explorer(picture, draw, controls, description, comment=comment)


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


UNDECIDED = -1


def mystery_residuals(number: int) -> Array:
    suspect, seed = ROUNDS[number - 1]
    point = 15 + 37 * seed % 70
    sample = Samples(suspect or None, SUSPECTS[suspect][0], seed=seed, n=100, point=point)
    return fit(sample.x, sample.y).residuals


def mystery() -> Explorer:
    """From the residual plot alone: which assumption is broken?"""
    picture = Picture(280)
    xlim, ylim = (-0.3, 10.3), (-1.1, 1.1)
    plot = picture.plot((62, 690), xlim, ylim, "x", "residual ÷ the largest", up=(46, 270))
    plot.line("zero", 0, 0, GUIDE, 1)

    def draw(number: int, guess: int) -> Numbers:
        e = mystery_residuals(number)
        plot.dots("residuals", np.linspace(0, 10, len(e)), e / np.abs(e).max(), RESIDUAL)
        return {}

    def comment(number: int, guess: int) -> str:
        if guess == UNDECIDED:
            return "Which assumption is broken, if any?"
        if guess != ROUNDS[number - 1][0]:
            return f"<b>Not yet.</b> That would show as {SUSPECTS[guess][1]}. Look again."
        onward = "Try the next sample." if number < len(ROUNDS) else "That was the last sample."
        return f"<b>Correct.</b> The sign is {SUSPECTS[guess][1]}. {onward}"

    options = [(f"{k}. {ASSUMPTIONS[k].name}" if k else "none of them", k) for k in SUSPECTS]
    controls = {
        "number": Slider("sample", range(1, len(ROUNDS) + 1), 1),
        "guess": menu("broken", [("choose…", UNDECIDED), *options]),
    }
    controls["number"].observe(lambda _: controls["guess"].set_trait("index", 0), "value")
    description = "The residuals of a mystery sample of 100 points, plotted against x."
    return Explorer(picture, draw, controls, description, comment=comment)
