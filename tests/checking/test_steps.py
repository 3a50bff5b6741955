"""One step, written as people write it."""

import random
import re

import numpy as np
import pytest
from course import HAND

from lib import check
from lib.algebra import Sum, b0, b1, n, x_bar, x_i, y_bar, y_hat_i, y_i
from lib.checking.derivation import Page, Step
from lib.checking.notation import expression, read
from lib.exercises import EXERCISES

x, y = np.array(HAND)
STEPS = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Step)]
PAGES = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Page)]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("sum((y_i - y_bar)^2)", Sum((y_i - y_bar) ** 2)),
        ("Σ(yᵢ − ȳ)²", Sum((y_i - y_bar) ** 2)),
        ("Sum(y_i - y_bar)^2", Sum(y_i - y_bar) ** 2),
        ("n(y_bar - b0)", n * (y_bar - b0)),
        ("Sum(x_i(y_i - b0))", Sum(x_i * (y_i - b0))),
        ("Σxy − nx̄ȳ + 2", Sum(x_i * y_i) - n * x_bar * y_bar + 2),
        ("Σx Σy / Σx^2", Sum(x_i) * Sum(y_i) / Sum(x_i**2)),
        ("1/n Sum(yhat_i) - -b_1 xbar * -0.5", Sum(y_hat_i) / n - b1 * x_bar / 2),
        ("-b1^2", -(b1**2)),
    ],
)
def test_it_is_read_as_meant(text, meaning):
    assert expression(text) == meaning


def test_it_is_set_as_it_was_understood():
    assert read("Sum(x_i)^2")[0].latex == r"\Bigl(\sum x_i\Bigr)^{2}"
    assert read("Sum(x_i - b0) b1")[0].latex == r"\Bigl(\sum \left(x_i - b_0\right)\Bigr) \, b_1"
    shown = check("lemma", "Sum(x_i) - n x_bar")._repr_html_()
    assert shown.index(r"\sum x_i - n \, \bar x") < shown.index("Correct")


@pytest.mark.parametrize("name", STEPS + PAGES)
def test_each_mistaken_line_gets_data_and_its_own_message(name):
    for slip, message in EXERCISES[name].mistakes.items():
        feedback = check(name, slip)
        assert feedback.correct is False and message in feedback.message
        assert re.search(r"Take n = \d, ", feedback.message)
    for idle in (0, "0", EXERCISES[name].given or "SST"):
        assert check(name, idle).correct is False


CROSS = "Syy + n (y_bar - b0)^2 {} (y_bar - b0) Sum(y_i - y_bar)"


@pytest.mark.parametrize(
    ("name", "answer", "verdict", "words"),
    [
        ("split the sum", "Sum(y_i) - n b0 - b1 Sum(x_i) = 0", True, ""),
        ("split the sum", "= n(y_bar - b0 - b1 x_bar)", True, ""),
        ("split the sum", -(b1 * Sum(x_i) + b0 * Sum(1)) + Sum(2 * y_i) * 0.5, True, ""),
        ("split the sum", "Sum(y_i) - Sum(b0) - Sum(b1 x_i)", False, "b₀ is still inside"),
        ("split the sum", "Sum(y_i) - n b0 - b1 x_i", False, "x_i stands outside"),
        ("split the sum", "Sum(y_i) - ...", False, "not finished"),
        ("split the sum", Sum(y_i) - ..., False, "not finished"),
        ("split the sum", "Sum(y_i - n b0", False, "Sum▶(y_i - n b0\nThis bracket is never closed"),
        ("split the sum", "Sum(y_i) - n b2", False, "n ▶b2\n'b2' is not known"),
        ("split the sum", "Sum(y_i) - n b0 -", False, "is missing here"),
        ("split the sum", Sum(y_i) == 0, False, "in quotes"),
        ("chain rule", -2 * Sum(...), False, "not finished"),
        ("chain rule", "-2*np.sum(y - b0 - b1*x)", False, "use the symbols"),
        ("chain rule", -2 * np.sum(y - b0 - b1 * x), False, "with symbols"),
        ("chain rule", -2 * Sum(y - b0), False, "not the arrays"),
        ("chain rule", -70.0, False, "with symbols"),
        ("chain rule", "-2 Sum(e_i)", True, ""),
        ("chain rule", Sum((y_i - b0 - b1 * x_i) ** 2).diff(b0), True, ""),
        ("chain rule", "Sum(x_i**y_i**x_i)", False, "small whole number"),
        ("chain rule", Sum(x_i**y_i**x_i), False, "small whole number"),
        ("chain rule", Sum((x_i + y_i + b0) ** 200), False, "small whole number"),
        ("chain rule", "(Sxx + Sxy + SSE + SSR + n)^8", False, "far more terms"),
        ("complete the square", CROSS.format("+ 2"), True, ""),
        ("complete the square", CROSS.format("- 2"), False, "sign and the factor"),
        ("complete the square", CROSS.format("+"), False, "sign and the factor"),
        ("lemma", "n x_bar - Sum(x_i)", False, "any number in place of a mean"),
        ("lemma", "Sum(x_i - Sum(x_i)/n)", False, "Σ inside a Σ"),
        ("cross term", "Sum(e_i (y_hat_i - Sum(y_i)/n))", False, "Σ inside a Σ"),
        ("cross term", "Sum(e_i y_hat_i) - y_bar (n y_bar - Sum(y_hat_i))", True, ""),
        ("denominator", "2 Sxx - Sum((x_i - x_bar)(x_i - 2 x_bar))", False, "once"),
        ("denominator", "-Sxx + Sum((x_i - x_bar)(2 x_i - x_bar))", False, "once"),
        ("expand the square", "Sum((y_bar - y_i)^2)", False, "once"),
    ],
)
def test_a_step_must_be_equal_and_reach_its_goal(name, answer, verdict, words):
    feedback = check(name, answer)
    assert feedback.correct is verdict and words in feedback.message, feedback.message


@pytest.mark.parametrize("seed", range(4))
def test_nothing_between_the_quotes_raises(seed):
    rng = random.Random(seed)
    atoms = ["x_i", "y", "b0", "b1", "n", "x_bar", "SSE", "Sxy", "0", "2", "0.5", "9" * 30, "e_i"]
    noise = [*"()[]{}+-*/^=²Σ\n\\$<>,.'#_ ıİſK٣\0\ud800", "**", "Sum(", "...", "lambda", *atoms]

    def formula(depth):
        form = rng.choice(
            ["({} + {})", "{} {}", "{} - {}", "({})/({})", "({})^2", "Sum({})", "Σ {}"]
        )
        return form.format(formula(depth - 1), formula(depth - 1)) if depth else rng.choice(atoms)

    for _ in range(150):
        text = rng.choice(["Sum({})", "Sum({}) = b1", "{}"]).format(formula(rng.randrange(5)))
        for _ in range(rng.choice([0, 0, 1, 8])):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(noise) + text[at:]
        shown = check(rng.choice(STEPS + PAGES * 3), text)._repr_html_()
        assert set(re.findall(r"<(\w+)", shown)) <= {"div", "b", "em", "span"}
