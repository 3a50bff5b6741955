"""One step, written as people write it."""

import re

import numpy as np
import pytest
from course import HAND

from lib import check
from lib.algebra import Sum, b0, b1, x_i, y_i
from lib.checking.pages import Page
from lib.checking.steps import Step
from lib.exercises import EXERCISES

x, y = np.array(HAND)
STEPS = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Step)]
PAGES = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Page)]


@pytest.mark.parametrize("name", STEPS + PAGES)
def test_each_mistaken_line_gets_data_and_its_own_message(name):
    for message, slip in EXERCISES[name].mistakes.items():
        feedback = check(name, slip)
        assert feedback.correct is False and message in feedback.message
        assert re.search(r"Take n = \d, ", feedback.message)
    for idle in (0, "0", getattr(EXERCISES[name], "given", "SST")):
        assert check(name, idle).correct is False


CROSS = "Syy + n (y_bar - b0)^2 {} (y_bar - b0) Sum(y_i - y_bar)"


@pytest.mark.parametrize(
    ("name", "answer", "verdict", "words"),
    [
        ("split the sum", "Sum(y_i) - n b0 - b1 Sum(x_i) = 0", True, ""),
        ("split the sum", "= n(y_bar - b0 - b1 x_bar)", True, ""),
        ("split the sum", -(b1 * Sum(x_i) + b0 * Sum(1)) + Sum(2 * y_i) * 0.5, True, ""),
        ("split the sum", "Sum(y_i) - Sum(b0) - Sum(b1 x_i)", False, "b₀ is still inside"),
        ("split the sum", "Sum(y_i) - n b0 - b1 x_i", False, "xᵢ stands outside"),
        ("split the sum", "Sum(y_i) - ...", None, "three dots"),
        ("split the sum", "Sum(y_i - n b0", False, "Sum▶(y_i - n b0\nThis bracket is never closed"),
        ("split the sum", "Sum(y_i) - n b2", False, "n ▶b2\n'b2' is not known"),
        ("split the sum", "Sum(y_i) - n b0 -", False, "is missing here"),
        ("split the sum", Sum(y_i) == 0, False, "in quotes"),
        ("chain rule", -2 * Sum(...), None, "three dots"),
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
        ("complete the square", CROSS.format("- 2"), False, "the wrong sign"),
        ("complete the square", CROSS.format("+"), False, "lost a factor of 2"),
        ("complete the square", CROSS.format("+ 7"), False, "sign and the factor"),
        ("lemma", "n x_bar - Sum(x_i)", False, "any number in place of a mean"),
        ("lemma", "Sum(x_i - Sum(x_i)/n)", False, "Σ inside a Σ"),
        ("transpose the product", "e'Xc", True, ""),
        ("transpose the product", "X^T c^T e", False, "Transposing a product reverses the order"),
        ("transpose the product", "c^T X e", False, "cᵀ is 1 × (p + 1), and X is n × (p + 1)"),
        ("transpose the product", "(c^T X^T) e", False, "still has a bracket"),
        ("take Y out", "(I - H) Y", True, ""),
        ("take Y out", "Y (I - H)", False, "the order matters"),
        ("take Y out", "(1 - H) Y", False, "1 is a single number, and − H is n × n"),
        ("take Y out", "Y - X b", False, "equal for the best line"),
        ("take Y out", "Y - H Y", False, "just once"),
        ("cancel the inverse", "X^T X X^-1", False, "only a square matrix has an inverse"),
        ("cancel the inverse", "X^T H", False, "still has an inverse"),
        ("cancel the inverse", "X", False, "(p + 1) × n, and X is n × (p + 1)"),
        ("fit the fit", "Y_hat", True, ""),
        ("fit the fit", "Y", False, "X = [[1, 7], [1, 6], [1, 5]]"),
        ("lemma", "n x_bar - n x_bar", True, ""),
        ("lemma", "x_bar - x_bar", False, "any number in place of a mean"),
        ("new square", "SST + Sum(y_bar^2)", False, "still inside a Σ"),
        ("new square", "Sum((y_i - y_bar)^2) + n y_bar^2", True, ""),
        ("chain rule", "dSSE/db0", False, "Now work it out"),
        ("chain rule", "dSSE/db0 = -2 Sum(e_i)", True, ""),
        ("chain rule", r"$-2\sum_{i=1}^n (y_i - \beta_0 - \beta_1 x_i)$", True, ""),
        ("new split", "2 Sum(y_i) + b0 Sum(x_i) + 3 n b1", False, "One term has the wrong sign"),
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
