"""What people write is read as they meant it, and nothing that they write raises."""

import random
import re

import pytest

from lib import check
from lib.algebra.expressions import same
from lib.algebra.typeset import latex
from lib.checking import prose
from lib.checking.notation import expression
from lib.checking.pages import Page
from lib.checking.spellings import MATRICES
from lib.checking.steps import Step
from lib.exercises import EXERCISES

ALGEBRA = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Step | Page)]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Σ(yᵢ − ȳ)²", "Sum((y_i - y_bar) * (y_i - y_bar))"),
        ("Sum(y_i - y_bar)^2", "Sum(y_i - y_bar) * Sum(y_i - y_bar)"),
        ("Σxy − nx̄ȳ + 2", "Sum(x_i * y_i) - n * x_bar * y_bar + 2"),
        ("Σx Σy / Σx^2", "(Sum(x_i) * Sum(y_i)) / (Sum(x_i * x_i))"),
        ("1/n Sum(yhat_i) - -b_1 xbar * -0.5", "Sum(y_hat_i) / n - b1 * x_bar / 2"),
        ("-b1^2", "0 - b1 * b1"),
        ("nb0 + b1 1/n Sum(X_k)", "n * b0 + (b1 * Sum(x_i)) / n"),
        ("Σ(Y_i - a - bX_i)", "Sum(y_i - b0 - b1 * x_i)"),
        ("SSTO - TSS + RSS + 2 ESS", "SSE + 2 * SSR"),
        ("Sum(u_hat_i^2) + SS_res", "2 * SSE"),
        (r"\sum\limits_{k=1}^{n} x^2_k \cdot \sum_k \hat{y_k}", "Sum(x_i^2) * Sum(y_hat_i)"),
        (r"\frac1n \sum^n_{i=1}x_iy_i - {{1} \over {n}}\overline y", "(Sum(x_i y_i) - y_bar) / n"),
        (r"\hat{\beta}_ 0 \left[ S_ {XY} \right]^{2} - \text{SST}", "b0 * Sxy * Sxy - SST"),
        (r"y_i \textcolor{teal}{- \hat y_i + \hat\beta_0}", "e_i + b0"),
        ("d(SSE)/d(b0)", "-2 * Sum(e_i)"),
        (r"\frac{\partial}{\partial \beta_1} \sum (y_i - b_0 - b_1 x_i)^2", "-2 * Sum(x_i e_i)"),
        (r"\frac{\partial \mathrm{SSE}(b_0, b_1)}{\partial b_1}", "-2 * Sum(x_i e_i)"),
    ],
)
def test_it_is_read_as_meant(text, meaning):
    assert same(expression(text), expression(meaning))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("X(X'X)⁻¹XᵀY", "H Y"),
        (r"\hat{\mathbf{Y}}^\top \mathbf{1}", "Sum(y_hat_i)"),
        (r"\left( Y - X \hat{\boldsymbol\beta} \right)^{T} E Y", "e^T Y"),
        ("1'e + ||e||^2", "Sum(e_i) + SSE"),
        ("X.T @ Xb", "X^T Y_hat"),
    ],
)
def test_matrices_are_read_as_meant(text, meaning):
    assert same(expression(text, MATRICES), expression(meaning, MATRICES))


def test_it_is_set_as_it_was_understood():
    assert latex(expression("Sum(x_i)^2")) == r"{\left(\sum x_i\right)}^{2}"
    assert latex(expression("Sum(x_i) b1 - (n + 2)")) == (
        r"\left(\sum x_i\right) \, b_1 - \left(n + 2\right)"
    )
    shown = check("lemma", "Sum(x_i) - n x_bar")._repr_html_()
    assert shown.index(r"\sum x_i - n \, \bar x") < shown.index("Correct")


@pytest.mark.parametrize(
    ("row", "equations", "passed_over"),
    [
        ("2. so n b0 = 0   (13)", ["n b0 = 0"], "2. so (13)"),
        ("n = 0 and b0 = 1.", ["n = 0", "b0 = 1"], "and"),
        ("Take the mean: b0 = 1.5 (by the rules)", ["b0 = 1.5"], "Take the mean: by the rules"),
        ("따라서 b0 = 1 이다", ["b0 = 1"], "따라서 이다"),
        ("Now replace b0 in Sum(e_i), as Sxx > 0", [], "Now replace b0 in Sum(e_i) as Sxx > 0"),
        ("so ybr - b0 = 0", ["ybr - b0 = 0"], "so"),
        ("b0 = b1 xbr and so on", ["b0 = b1 xbr"], "and so on"),
        ("b0 = n * (2)", ["b0 = n * (2)"], ""),
    ],
)
def test_words_and_labels_are_passed_over_but_a_misspelt_symbol_is_not(row, equations, passed_over):
    [read] = prose.rows(row)
    assert [piece.text.strip() for piece in read.pieces] == equations
    assert read.passed_over.replace(",", "") == passed_over


@pytest.mark.parametrize("name", ["chain rule", "derive the slope"])
def test_a_string_that_is_not_raw_is_told_what_its_backslashes_became(name):
    assert r"the \b of \beta and \bar into a backspace" in check(name, "\beta_1").message
    assert r"the \f of \frac" in check(name, "\frac{1}{n}").message
    assert r"the \t of \tag" in check(name, "n = n \tag{1}").message


@pytest.mark.parametrize(
    "page",
    [
        "(" * 400 + "n" + ")" * 400 + " = n",
        "Σ" * 900 + "n = n",
        "n" + "/n" * 450 + " = n",
        "((((((((9^8)^8)^8)^8)^8)^8)^8)^8) = n",
        "A0 = 9 + n\n" + "".join(f"A{k + 1} = " + f"A{k} " * 90 + "\n" for k in range(9)),
        "n = n\n" * 100,
        "so\n" * 10_000,
        "n" * 100_000,
    ],
    ids=range(8),
)
def test_what_is_past_a_limit_is_refused(page):
    assert check("derive the slope", page).message.startswith("Not yet.")


@pytest.mark.parametrize("seed", range(4))
def test_nothing_between_the_quotes_raises(seed):
    rng = random.Random(seed)
    numbers = ["x_i", "y", "b0", "b1", "n", "x_bar", "SSE", "Sxy", "0", "2", "0.5", "9" * 30, "e_i"]
    matrices = ["X", "X'", "Y", "b", "e", "e'", "H", "I", "O", "ones", "0", "y_i", "y_bar", "SSE"]
    noise = [*"()[]{}+-*/^=²Σ\n\\$<>,.'#_ ıİſK٣\0\ud800;&∂", "**", "Sum(", "...", "so", "(1)", "Q="]
    noise += [r"\frac", r"\text{", r"\hat", "/db0", "^-1", "\\\\", "<b>", "따라서", "since"]
    forms = ["({} + {})", "{} {}", "{} - {}", "({})/({})", "({})^2", "Sum({})", "Σ {}", "({})^-1"]

    def formula(atoms, depth):
        if not depth:
            return rng.choice(atoms)
        return rng.choice(forms).format(formula(atoms, depth - 1), formula(atoms, depth - 1))

    for _ in range(600):
        name = rng.choice(ALGEBRA + [name for name in ALGEBRA if "derive" in name] * 3)
        atoms = rng.choice([numbers, matrices])
        lines = ["{}", "{} = {}", "{0} = {0}\n= {1}", "d({})/db1 = {}", "Q = {}\nQ Q = {}"]
        text = rng.choice(lines).format(*(formula(atoms, rng.randrange(4)) for _ in "ab"))
        for _ in range(rng.choice([0, 0, 1, 8])):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(noise) + text[at:]
        shown = check(name, text)._repr_html_()
        assert set(re.findall(r"<(\w+)", shown)) <= {"div", "b", "em", "span"}, text
