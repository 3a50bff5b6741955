"""The figures of lessons 06 and 07, against refits by `np.linalg.pinv` and textbook formulas."""

import numpy as np
import pytest
from figures.driving import drive
from scipy import stats
from test_simulation import W, textbook

from lib import figures
from lib.figures.lesson07_lab import ROUNDS, SUSPECTS
from lib.simulation import Samples


def refit(data):
    """For each sample: the intercept, the slope, the slope's standard error, and σ̂²."""
    xs = np.broadcast_to(data.x, data.y.shape).T
    others = [] if data.second is None else [np.broadcast_to(data.second.T, xs.shape)]
    X = np.stack([np.ones_like(xs), xs, *others], axis=2)
    inverse, y = np.linalg.pinv(X), data.y.T[:, :, None]
    coef = inverse @ y
    sigma2 = np.sum((y - X @ coef) ** 2, axis=(1, 2)) / (X.shape[1] - X.shape[2])
    return (
        coef[:, 0, 0],
        coef[:, 1, 0],
        np.sqrt(sigma2 * np.sum(inverse[:, 1] ** 2, axis=1)),
        sigma2,
    )


def test_sampling():
    def expected(count, n, sigma, width):
        slopes = refit(Samples(samples=2000, n=int(n), sigma=sigma, width=width))[1][:count]
        return {
            "Mean of the slopes": slopes.mean(),
            "Their spread (SD)": slopes.std(ddof=1) if count > 1 else "undefined",
            "Theory, σ / √Sxx": sigma / np.sqrt(width**2 * n * (n + 1) / (12 * (n - 1))),
        }

    drive(figures.sampling(), expected)


@pytest.mark.parametrize("assumption", range(1, 10))
def test_the_lab(assumption):
    def expected(strength, point=None):
        intercepts, slopes, stderrs, sigma2 = refit(
            Samples(assumption, strength, 2000, point=point)
        )
        covered = np.abs(slopes - 2) < stats.t.ppf(0.975, 28 - (assumption == 8)) * stderrs
        mean, variance = textbook(assumption, strength)
        numbers = {
            "Mean slope": slopes.mean(),
            "SD of the slopes": slopes.std(ddof=1),
            "Slope's interval covers": pytest.approx(100 * covered.mean(), abs=0.51),
            "Mean slope, in theory": 2 + strength * W[point - 1] if point else mean,
            "SD, in theory": variance**0.5,
            "Typical standard error": np.sqrt(np.mean(stderrs**2)),
        }
        if assumption == 3:
            numbers |= {
                "Mean estimate of β₀": intercepts.mean(),
                "That mean, in theory": 1 + strength,
            }
        if assumption in (1, 2, 9):
            low, high = stats.chi2.interval(0.95, 28)
            covered = (low < 28 * sigma2) & (28 * sigma2 < high)
            numbers["Mean estimate of σ²"] = sigma2.mean()
            numbers["Interval for σ² covers"] = pytest.approx(100 * covered.mean(), abs=0.51)
        return numbers

    drive(figures.lab(assumption), expected)


def test_intervals():
    _, slopes, stderrs, _ = refit(Samples(samples=2000))
    missed = np.abs(slopes - 2) > stats.t.ppf(0.975, 28) * stderrs

    def expected(batch):
        return {
            "Misses in these 40": missed[40 * batch - 40 : 40 * batch].sum(),
            "Coverage so far": pytest.approx(100 - 100 * missed[: 40 * batch].mean(), abs=0.051),
        }

    drive(figures.intervals(), expected)


def test_an_unknown_assumption_is_refused():
    with pytest.raises(ValueError, match="from 1 to 9"):
        figures.lab(0)


def signs(e):
    """Which violations a residual plot shows plainly, and which it hints at."""
    x = np.linspace(-1, 1, len(e))
    rest = e - np.polyval(np.polyfit(x, e, 2), x)
    bend = 1 - rest.var() / e.var()
    second, first = np.sort(np.abs(rest))[-2:]
    trimmed = np.delete(rest, np.abs(rest).argmax())
    scores = {  # score, and the levels at which it hints and at which it is plain
        1: (bend, 0.15, 0.6),
        2: (stats.skew(trimmed) * (rest[:25].std() > 0.4 * rest[-25:].std()), 0.6, 1.1),
        4: (np.median(np.abs(rest[-30:])) / np.median(np.abs(rest[:30])), 2, 4),
        5: (np.corrcoef(rest[1:], rest[:-1])[0, 1], 0.35, 0.65),
        9: (first / second, 1.6, 2.2),
    }
    return [{k for k, (score, *levels) in scores.items() if score > levels[i]} for i in (0, 1)]


def test_every_mystery_can_be_told_from_its_plot_and_every_guess_is_answered():
    explorer = figures.mystery()
    for number, (truth, _) in enumerate(ROUNDS, 1):
        explorer.controls["number"].value = number
        assert "Which assumption" in explorer.readout.value  # the last guess is cleared
        hinted, plain = signs(explorer.figure.axes[0].lines[1].get_ydata())
        assert hinted == plain == {truth} - {0}
        for guess in SUSPECTS:
            explorer.controls["guess"].value = guess
            assert ("Correct" in explorer.readout.value) == (guess == truth)
    explorer.reset()
    drive(explorer, lambda **_: {})
