"""The rule for rounding, against students who work on paper, one rounded step at a time."""

import itertools
import math
import random

import pytest

from lib import practice
from lib.checking import problems
from lib.exercises import PROBLEMS

SEEDS = 1000
IN_FULL = 12
T_STAR = 3.182446305284263  # for 3 degrees of freedom


UP, DOWN = 1e-10, -1e-10  # a final 5 may go either way


def to_figures(value, figures=3, tie=UP):
    return float(f"{value + tie:.{figures}g}") if figures < IN_FULL and value else value


def on_paper(problem, route, r):
    """What is asked, by one of six routes. `r` may round each step."""
    x, y, given = problem.x.tolist(), problem.y.tolist(), problem.given
    points = list(zip(x, y, strict=True))
    x_bar, y_bar = sum(x) / 5, sum(y) / 5
    Sxx, SST = sum((a - x_bar) ** 2 for a in x), sum((b - y_bar) ** 2 for b in y)
    Sxy = sum((a - x_bar) * b for a, b in points)
    slope = Sxy / Sxx
    intercept = y_bar - slope * x_bar
    score = sum((b - 1 - 2 * a) ** 2 for a, b in points)
    if "SST" in given or "SST" in problem.answers:
        fitted = [intercept + slope * a for a in x]
        explained = [(f - y_bar) ** 2 for f in fitted]
        SSR = r([slope * Sxy, r(slope**2) * Sxx, sum(map(r, explained))][route % 3])
        SSE = r(sum(r((b - f) ** 2) for b, f in zip(y, fitted, strict=True)))
        SSE = SSE if route >= 3 else r(SST - SSR)
        R2 = r(SSR / SST) if route % 2 else r(1 - r(SSE / SST))
        MSR, MSE = SSR, r(SSE / 3)
        F = r(MSR / MSE)
    elif "SSE" in given:
        MSE = r(r(given["SSE"]) / 3)
        SE = r(r(MSE / Sxx) ** 0.5) if route % 2 else r(r(MSE**0.5) / r(Sxx**0.5))
        t = r((slope - given.get("claim", 0)) / SE)
        reject = "yes" if abs(t) > T_STAR else "no"
    elif "MSE" in given:
        x0, MSE = given["x0"], r(given["MSE"])
        guess = r(intercept + r(slope * x0))
        factor = r(1.2 + r(r((x0 - x_bar) ** 2) / Sxx))
        SE_new = r(r(MSE * factor) ** 0.5) if route % 2 else r(r(MSE**0.5) * r(factor**0.5))
        reach = r(r(T_STAR) * SE_new)
        low, high = r(guess - reach), r(guess + reach)
    worked = locals()
    return {name: worked[name] for name in problem.answers}


def unluckiest(problem, route, name):
    """The highest that a student can get, by trying each step that does not come out exactly."""
    habits = {}

    def result():
        steps = iter(range(99))

        def r(value):
            step = next(steps)
            if not math.isclose(value, to_figures(value), abs_tol=1e-8):
                habits.setdefault(step, [IN_FULL])
            return to_figures(value, *habits.get(step, [IN_FULL]))

        return on_paper(problem, route, r)[name]

    best = result()
    for step in filter(habits.__contains__, range(30)):  # rounding one may make the next inexact
        for habit in itertools.product([3, 4, 5], [UP, DOWN]):
            before, habits[step] = habits[step], habit
            if (new := result()) > best:
                best = new
            else:
                habits[step] = before
    return best


@pytest.fixture(scope="module")
def tables():
    """Finding a table takes longer than judging it, so the kinds share these."""
    return [problems.friendly_table(random.Random(seed)) for seed in range(SEEDS)]


@pytest.mark.parametrize("kind", PROBLEMS)
def test_honest_rounding_passes_and_a_wrong_last_figure_fails(kind, tables, monkeypatch):
    monkeypatch.setattr(problems, "friendly_table", lambda _: tables[seed])
    rng, passed = random.Random(kind), []
    for seed in range(SEEDS):
        problem = practice(kind, seed)
        habit = rng.choice([[3], [3], [4], [3, 4, IN_FULL]])
        honest = on_paper(problem, seed % 6, lambda v, h=habit: to_figures(v, rng.choice(h)))
        assert problem.check(**honest).correct, (seed, honest)

        name = rng.choice([name for name in honest if name != "reject"])
        routes = range(6 if "SSR" in honest else 2)
        most = to_figures(max(unluckiest(problem, route, name) for route in routes))
        slip = most + 10 ** (math.floor(math.log10(abs(most) or 1)) - 2)
        if problem.check(**{name: slip}).correct is not False:
            passed.append((seed, name, problem.answers[name], most, slip))
    assert not passed, (len(passed), passed[:4])
