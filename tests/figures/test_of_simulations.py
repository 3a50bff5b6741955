"""The figures of simulated samples, against refits by `np.linalg.pinv` and textbook formulas."""

from functools import cache

import numpy as np
import pytest
import statsmodels.api as sm
from course import HAND
from figures.driving import curve, drive, line, on_show, percent, points, shown, span, sticks
from scipy import stats
from test_simulation import W, textbook

from lib import figures
from lib.figures.lesson07_lab import QUIET_SEED, ROUNDS, SUSPECTS
from lib.figures.sample import SEED
from lib.simulation import ASSUMPTIONS, Samples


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


def histogram(values):
    def check(_plot, xy):
        counts = np.histogram(values, xy[0, ::2, 0])[0]
        heights = xy[0, 1:-1:2, 1]
        assert counts.sum() > 0.99 * len(values)
        assert heights / heights.max() == pytest.approx(counts / counts.max(), abs=0.01)

    return check


def bell(mean, sd):
    return curve(lambda b: 0.8 * stats.norm.pdf(b, mean, sd) / stats.norm.pdf(0, 0, sd))


def vertical(at):
    return points(at, [0, 1])


def one_sample(sample, bend=0):
    """Its coefficients, and the checks of its two plots."""
    x, y = sample.x[:, 0], sample.y[:, 0]
    z = None if sample.second is None else sample.second[:, 0]
    X = np.column_stack([x**0, x] if z is None else [x**0, x, z])
    coef = np.linalg.lstsq(X, y)[0]
    truth = curve(lambda at: 1 + 2 * at + bend * ((at - 5) ** 2 - x.var()))
    marks = {"zero": line(0, 0), "line": line(*coef[:2]), (0, "truth"): truth}
    if z is None:
        return coef, marks | {"points": points(x, y), "residuals": points(x, y - X @ coef)}
    return coef, marks | {"points": points(x, y - coef[2] * z), "second": points(x, z)}


def test_nine_assumptions():
    def oracle(assumption, percent):
        strength = ASSUMPTIONS[assumption].strong * percent / 100
        coef, marks = one_sample(
            Samples(assumption, strength, seed=SEED), strength * (assumption == 1)
        )
        return {
            ASSUMPTIONS[assumption].meaning.capitalize(): strength,
            "Fitted intercept (true: 1)": coef[0],
            "Fitted slope (true: 2)": coef[1],
        }, marks

    drive(figures.nine_assumptions(), oracle)


def test_sampling():
    def expected(count, n, sigma, width):
        data = Samples(samples=2000, n=n, sigma=sigma, width=width)
        intercepts, slopes = (values[:count] for values in refit(data)[:2])
        sd = sigma / np.sqrt(width**2 * n * (n + 1) / (12 * (n - 1)))

        def fan(plot, xy):
            for ends, b0, b1 in zip(
                xy.reshape(-1, 3, 2), intercepts[-25:], slopes[-25:], strict=True
            ):
                line(b0, b1)(plot, ends[:2])

        return {
            "Mean of the slopes": slopes.mean(),
            "Their spread (SD)": slopes.std(ddof=1) if count > 1 else "undefined",
            "SD, in theory": sd,
        }, {
            "fan": fan,
            "line": line(intercepts[-1], slopes[-1]),
            "true line": line(1, 2),
            "points": points(data.x[:, 0], data.y[:, count - 1]),
            "histogram": histogram(slopes),
            "bell": bell(2, sd),
            "truth": vertical(2),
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
            "Slope's interval covers": percent(covered.mean()),
            "Mean slope, in theory": 2 + strength * W[point - 1] if point else mean,
            "SD, in theory": variance**0.5,
            "Typical standard error": np.sqrt(np.mean(stderrs**2)),
        }
        sample = Samples(assumption, strength, seed=QUIET_SEED if point else SEED, point=point)
        x, y = sample.x[:, 0], sample.y[:, 0]
        X = sm.add_constant(x)
        marks = one_sample(sample, strength * (assumption == 1))[1] | {
            (2, "histogram"): histogram(slopes),
            "bell": bell(numbers["Mean slope, in theory"], variance**0.5),
            (2, "truth"): vertical(2),
            "β₁": span(1, 0, 100 * covered.mean()),
            "promise": line(95, 0),
        }
        if point:
            k, peer = point - 1, sm.OLS(y, X).fit()
            unspoilt = sm.OLS(Samples(seed=QUIET_SEED).y[:, 0], X).fit()
            marks["ring"] = points(x[k], y[k])
            marks["kept"] = sticks(x[[k]], unspoilt.resid[k], peer.resid[k])
            numbers |= {
                "Ringed point's leverage": peer.get_influence().hat_matrix_diag[k],
                "Its residual": peer.resid[k],
                "Mistake kept in residual": percent(sm.OLS(np.eye(30)[k], X).fit().resid[k]),
            }
        if assumption == 3:
            reach = stats.t.ppf(0.975, 28) * stderrs * np.sqrt(np.mean(sample.x**2))
            covered = abs(intercepts - 1) < reach
            marks["β₀"] = span(1, 0, 100 * covered.mean())
            marks |= {(3, "histogram"): histogram(intercepts), (3, "truth"): vertical(1)}
            numbers |= {
                "Mean estimate of β₀": intercepts.mean(),
                "That mean, in theory": 1 + strength,
                "Interval for β₀ covers": percent(covered.mean()),
            }
        if assumption in (1, 2, 9):
            low, high = stats.chi2.interval(0.95, 28)
            covered = (low < 28 * sigma2) & (28 * sigma2 < high)
            numbers["Mean estimate of σ²"] = sigma2.mean()
            numbers["Interval for σ² covers"] = percent(covered.mean())
            shift = {1: (x - 5) ** 2, 2: 0 * x, 9: np.arange(1, 31) == point}[assumption]
            numbers["That mean, in theory"] = 1 + sm.OLS(strength * shift, X).fit().ssr / 28
            marks["σ²"] = span(1, 0, 100 * covered.mean())
            marks |= {(3, "histogram"): histogram(sigma2), (3, "truth"): vertical(1)}
        return numbers, marks

    drive(figures.lab(assumption), expected)


def test_a_mistake_is_better_hidden_at_the_ends_than_in_the_middle():
    explorer, drawn = figures.lab(9), {}
    plot = explorer.picture.plots[1]
    for point in range(1, 31):
        with explorer.picture.frame():
            explorer._draw(strength=5, point=point)
        drawn[point] = plot.marks["residuals"].get_ydata()[point - 1]
    assert max(drawn[k] for k in (1, 2, 29, 30)) < min(drawn[k] for k in range(13, 19))
    assert max(drawn.values()) < plot.ylim[1]
    explorer.close()


def test_intervals():
    _, slopes, stderrs, _ = refit(Samples(samples=2000))
    reach, places = stats.t.ppf(0.975, 28) * stderrs, np.arange(1, 41)
    missed = np.abs(slopes - 2) > reach

    def expected(batch):
        b, r, out = (v[40 * batch - 40 : 40 * batch] for v in (slopes, reach, missed))
        return {
            "Misses in these 40": out.sum(),
            "Samples so far": 40 * batch,
            "Coverage so far": percent(1 - missed[: 40 * batch].mean(), 1),
        }, {
            "intervals": sticks(places, b - r, b + r),
            "truth": line(2, 0),
            "slopes": points(places, b),
            "misses": points(places[out], b[out]),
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
        assert "Which assumption" in on_show(explorer)  # the last guess is cleared
        hinted, plain = signs(explorer.picture.plots[0].marks["residuals"].get_ydata())
        assert hinted == plain == {truth} - {0}
        for guess in SUSPECTS:
            explorer.controls["guess"].value = guess
            assert ("Correct" in on_show(explorer)) == (guess == truth)
    assert "next" not in on_show(explorer)
    explorer.reset()

    def residuals(_plot, xy):  # of a least-squares line, scaled to fill the plot
        assert [xy[:, 1].sum(), np.dot(*xy.T), abs(xy[:, 1]).max()] == pytest.approx(
            [0, 0, 1], abs=1e-9
        )

    drive(explorer, lambda **_: ({}, {"zero": line(0, 0), "residuals": residuals}))


def test_null_world():
    def oracle(slope, n):
        _, slopes, stderrs, _ = refit(Samples(samples=2000, n=n, sigma=3))
        t, cut = (slopes - 2 + slope) / stderrs, stats.t.ppf(0.975, n - 2)
        density = curve(lambda at: stats.t.pdf(at, n - 2))

        def tails(plot, xy):
            density(plot, xy[:, 1:-1].reshape(-1, 2))
            assert [xy[0, -1, 0], xy[1, 0, 0]] == pytest.approx([-cut, cut])

        significant = percent(np.mean(abs(t) > cut))
        return {"The tails begin at ±": cut, "Significant samples": significant}, {
            "histogram": histogram(t),
            "t curve": density,
            "tails": tails,
            "cuts": sticks(np.array([-cut, cut]), 0, 0.43),
        }

    drive(figures.null_world(), oracle)


def test_f_curve():
    explorer = figures.f_curve()
    hand = sm.OLS(HAND[1], sm.add_constant(HAND[0])).fit()
    assert explorer.values() == pytest.approx({"f": hand.fvalue, "n": hand.nobs})
    assert list(shown(explorer).values()) == [4.539, 10.13, 0.1229]

    def oracle(f, n):
        null = stats.f(1, n - 2)
        cut, top = null.ppf(0.95), explorer.picture.plots[0].ylim[1]
        assert ("not significant" in on_show(explorer)) == (f < cut)

        def density(plot, xy):
            points(xy[:, 0], null.pdf(xy[:, 0]))(plot, xy)

        def tail(plot, xy):
            density(plot, xy[0, 1:-1])
            points([f, plot.xlim[1]], 0)(plot, xy[0, [0, -1]])
            assert xy[0, [1, -2], 0] == pytest.approx([f, plot.xlim[1]])

        return {"Your F": f, "The 5% point": cut, "p, the area of the tail": null.sf(f)}, {
            "F curve": density,
            "tail": tail,
            "cut": points(cut, [0, 0.85 * top]),
            "your F": points(f, [0, 0.6 * top]),
        }

    drive(explorer, oracle)


def test_the_marked_intervals_never_leave_the_plot():
    explorer = figures.two_bands()
    [plot], x0s = explorer.picture.plots, explorer.controls["x0"].stops
    for n in explorer.controls["n"].stops:
        for x0 in (x0s[0], x0s[-1]):  # the band bends outwards, so its extremes are at the ends
            explorer.frame(x0=x0, n=n)
            low, high = plot.marks["new"].get_ydata()
            assert plot.ylim[0] < low < high < plot.ylim[1], (x0, n)
    explorer.close()


def test_two_bands():
    new_errors = 3 * np.random.default_rng(0).standard_normal(2000)

    @cache
    def experiment(n):
        data = Samples(samples=2000, n=n, sigma=3)
        coef, sse, *_ = np.linalg.lstsq(sm.add_constant(data.x), data.y)
        return data, coef, sse / (n - 2)

    def oracle(x0, n):
        data, coef, sigma2 = experiment(n)
        x, y = data.x[:, 0], data.y[:, 0]
        peer = sm.OLS(y, sm.add_constant(x)).fit()
        marks = {
            "line": line(*peer.params),
            "truth": line(1, 2),
            "sample": points(x[:: 1 + n // 300], y[:: 1 + n // 300]),
        }
        for name, obs in (("mean", False), ("new", True)):

            def band(plot, xy, obs=obs):
                low, high = peer.get_prediction(sm.add_constant(xy[0, :37, 0])).conf_int(obs).T
                points(xy[0, :, 0], np.r_[low, high[::-1]])(plot, xy)

            marks |= {
                name: points(x0, peer.get_prediction([1, x0]).conf_int(obs)[0]),
                f"{name} band": band,
            }
        here = peer.get_prediction([1, x0])
        inner, outer = (np.ptp(here.conf_int(obs)) / 2 for obs in (False, True))
        scale = np.sqrt(sigma2 / peer.scale)  # each sample's bands, as multiples of the drawn ones
        misses = [1, x0] @ coef - (1 + 2 * x0)
        truth = np.mean(abs(misses) < scale * inner)
        new = np.mean(abs(misses - new_errors) < scale * outer)
        assert [truth, new] == pytest.approx([0.95, 0.95], abs=0.016)
        return {
            "Inner band reaches ±": inner,
            "Outer band reaches ±": outer,
            "Inner holds the truth": percent(truth),
            "Outer holds a new y": percent(new),
            "Inner holds a new y": percent(np.mean(abs(misses - new_errors) < scale * inner)),
        }, marks

    drive(figures.two_bands(), oracle)
