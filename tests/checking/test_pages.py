"""Whole derivations. Plain Python, on fractions, says which changed lines are false."""

import random
import re
from fractions import Fraction

import pytest

from lib import check

E = "(y_i - b0 - b1*x_i)"
ROUTES = {
    "derive the intercept": [
        f"Sum{E} = 0 / Sum(y_i) - Sum(b0) - Sum(b1*x_i) = 0 / Sum(y_i) - n*b0 - b1*Sum(x_i) = 0"
        " / y_bar - b0 - b1*x_bar = 0 / b0 = y_bar - b1*x_bar",
        "n*b0 = Sum(y_i - b1*x_i) / b0 = Sum(y_i)/n - b1*Sum(x_i)/n / = y_bar - b1*x_bar",
        (
            f"0 = Sum{E} / = n*y_bar - n*b0 - n*b1*x_bar / y_bar = b0 + b1*x_bar / y_bar - "
            "x_bar*b1 = b0"
        ),
    ],
    "derive the slope": [
        f"Sum(x_i*{E}) = 0 / Sum(x_i*y_i) - b0*Sum(x_i) - b1*Sum(x_i**2) = 0"
        " / Sum(x_i*y_i) - (y_bar - b1*x_bar)*Sum(x_i) - b1*Sum(x_i**2) = 0"
        " / Sum(x_i*(y_i - y_bar)) = b1*Sum(x_i*(x_i - x_bar)) / Sum(y_i - y_bar) = 0"
        " / Sxy + x_bar*Sum(y_i - y_bar) = b1*Sxx + b1*x_bar*Sum(x_i - x_bar) / b1 = Sxy/Sxx",
        "b0 = y_bar - b1*x_bar / Sum(x_i*y_i) - n*x_bar*y_bar = b1*(Sum(x_i**2) - n*x_bar**2)"
        " / b1 = (Sum(x_i*y_i) - n*x_bar*y_bar)/(Sum(x_i**2) - n*x_bar**2) / = Sxy/Sxx",
        f"Sum((x_i - x_bar)*{E}) = 0 / Sum((x_i - x_bar)*(y_i - y_bar - b1*(x_i - x_bar))) = 0"
        " / Sxy - b1*Sxx = 0 / b1 = Sum((x_i - x_bar)*(y_i - y_bar))/Sum((x_i - x_bar)**2)",
    ],
    "derive the theorem": [
        "SST = Sum((e_i + y_hat_i - y_bar)**2) / = SSR + SSE + 2*Sum(e_i*(y_hat_i - y_bar))"
        " / = SSR + SSE + 2*Sum(e_i*y_hat_i) - 2*y_bar*Sum(e_i)"
        " / = SSR + SSE + 2*b0*Sum(e_i) + 2*b1*Sum(x_i*e_i) - 2*y_bar*Sum(e_i) / = SSR + SSE",
        "SSR = b1**2*Sxx / SSE = SST - 2*b1*Sxy + b1**2*Sxx / = SST - b1**2*Sxx / SSR + SSE = SST",
        "Sum(e_i) = 0 / Sum(e_i*y_hat_i) = b0*Sum(e_i) + b1*Sum(x_i*e_i) = 0"
        " / SST - SSR - SSE = 2*Sum(e_i*y_hat_i) - 2*y_bar*Sum(e_i) / = 0 / SST = SSE + SSR",
    ],
}
every_route = pytest.mark.parametrize(
    ("name", "route"),
    [(name, route) for name in ROUTES for route in ROUTES[name]],
    ids=lambda v: v[:20],
)


def judge(name, route):
    return check(name, route.replace(" / ", "\n"))


def is_true(equation):
    """On one data set, at its least-squares line."""
    import numpy as np

    x, y = (
        np.array([Fraction(v) for v in vs]) for vs in ([1, 2, 4, 5, 9, 16], [2, 6, 5, 12, 10, 3])
    )
    dx, dy = x - sum(x) / 6, y - sum(y) / 6
    b1 = dx @ dy / (dx @ dx)
    e = dy - b1 * dx
    names = {
        "x_i": x,
        "y_i": y,
        "e_i": e,
        "y_hat_i": y - e,
        "n": 6,
        "x_bar": sum(x) / 6,
        "y_bar": sum(y) / 6,
    }
    names |= {"b1": b1, "b0": sum(y - b1 * x) / 6, "Sxx": dx @ dx, "Sxy": dx @ dy, "SST": dy @ dy}
    names |= {"SSE": e @ e, "SSR": (dy - e) @ (dy - e), "Sum": lambda v: sum(v + 0 * x)}
    return len({eval(side, names) for side in equation.split("=")}) == 1


@every_route
def test_any_right_route_passes_and_is_right_so_far_on_the_way(name, route):
    lines = route.split(" / ")
    assert judge(name, route).correct, judge(name, route)
    for end in range(1, len(lines)):
        assert judge(name, " / ".join(lines[:end])).message.startswith("Right so far.")


@every_route
def test_a_false_line_is_the_one_that_is_marked(name, route):
    lines, rng, caught = route.split(" / "), random.Random(route), 0
    changes = [
        (r" - ", " + "),
        (r" \+ ", " - "),
        (r"n\*", ""),
        (r"\*\*2", ""),
        ("x_bar", "y_bar"),
        ("b1", "2*b1"),
        ("= ", "= 1 + "),
    ]
    for k, line in enumerate(lines):
        mutants = [
            line[: m.start()] + new + line[m.end() :]
            for old, new in changes
            for m in re.finditer(old, line)
        ]
        for mutant in rng.sample(mutants, min(5, len(mutants))):
            carried = lines[k - 1].rsplit("=", 1)[-1] if mutant.startswith("=") else ""
            try:
                false = not is_true(carried + mutant)
            except ZeroDivisionError:
                false = True
            if false:
                feedback = judge(name, " / ".join([*lines[:k], mutant, *lines[k + 1 :]]))
                assert feedback.message.startswith(f"Not yet. Line {k + 1}:"), mutant
                assert [line.mark for line in feedback.lines] == ["✓"] * k + ["✗"]
                caught += 1
    assert caught >= len(lines)


@pytest.mark.parametrize(
    ("page", "route", "words"),
    [
        ("intercept", "b0 = y_bar - b1 x_bar", "leaps"),
        (
            "intercept",
            "Sum(y_i - b0 - b1 x_i) = 0 / 2 Sum(y_i - b0 - b1 x_i) = 0 / b0 = y_bar - b1 x_bar",
            "leaps",
        ),
        (
            "intercept",
            "0 = 0 / b0 = y_bar - b1 x_bar",
            "Line 1: It is true, but it has lost the thread",
        ),
        ("intercept", "b1 Sum(y_i - b0 - b1 x_i) = 0", "lost the thread"),
        ("intercept", "Sum(y_i) - b0 - b1 Sum(x_i) = 0", "How many times does the sum add b₀?"),
        ("intercept", "Sum(y_i) + n b0 - b1 Sum(x_i) = 0", "One term has the wrong sign."),
        ("intercept", "b1 = Sxy / Sxx".replace(" / ", "/"), "does not follow"),
        ("intercept", "Sum(y_i) - n b0 - ...", "not finished"),
        ("slope", "b0 = y_bar - b1 x_bar / b1 = Sxy/Sxx", "leaps"),
        ("slope", "b1 = Sxx/Sxy", "upside down"),
        ("slope", "b1 = Sxy/Sum(x_i - x_bar)", "always 0"),
        ("theorem", "SST = SSR + SSE", "leaps"),
        ("slope", "Sxy = b1 Sxx / b1 = Sxy/Sxx", "leaps"),
        ("slope", "b1 = Sxy/Sum(x_i - x_bar)^2", "squares the total"),
        ("theorem", "Sum(e_i d_i) = Sum(e_i) Sum(d_i)", "not a product of sums"),
        (
            "theorem",
            "y_i - y_bar = e_i + y_hat_i - y_bar / y_i = y_hat_i",
            "Line 2: It is not true of each",
        ),
        ("theorem", "SST = Sum((y_i - y_bar)^2) / = Sum(y_i^2) - n y_bar^2 / = SSR + SSE", "leaps"),
        (
            "theorem",
            "SST = SSR + SSE - 2 Sum(e_i (y_hat_i - y_bar))",
            "only because one of its terms is zero",
        ),
        (
            "theorem",
            "SST = SSR + SSE + Sum(e_i (y_hat_i - y_bar))",
            "only because one of its terms is zero",
        ),
        ("theorem", "n = n / " * 50, "over 40 lines"),
    ],
)
def test_what_does_not_pass(page, route, words):
    feedback = judge(f"derive the {page}", route)
    assert feedback.correct is False and words in feedback.message


def test_a_line_says_what_it_leans_on():
    notes = [line.note for line in judge("derive the slope", ROUTES["derive the slope"][0]).lines]
    assert notes[:4] == ["", "", "uses the intercept's formula", ""]
    assert notes[4] == "uses what the means stand for"


def test_the_counterexample_is_true_of_what_was_typed():
    message = judge("derive the intercept", "Sum(y_i) - b0 - b1 Sum(x_i) = 0").message.replace(
        "−", "-"
    )
    x, y, b0, b1 = map(
        eval, re.search(r"x = (\[.*?\]), y = (\[.*?\]), b₀ = (.*?), b₁ = (.*?)\.", message).groups()
    )
    assert sum(y) - len(x) * b0 - b1 * sum(x) == 0
    assert f"left side is {sum(y) - b0 - b1 * sum(x)} and the right is 0" in message
