"""Blank pages: non-proofs that look like proofs, and proofs in the ways that people write them."""

import re

import pytest
from routes import INTERCEPT, MATRICES, SLOPE, THEOREM

from lib import check

FIRST = "Sum(y_i - b0 - b1 x_i) = 0"
OPENED = "Sum(y_i) - n b0 - b1 Sum(x_i) = 0"
B0 = "b0 = y_bar - b1 x_bar"
SECOND = "Sum(x_i (y_i - b0 - b1 x_i)) = 0"
GATHERED = "Sum(x_i (y_i - y_bar)) = b1 Sum(x_i (x_i - x_bar))"
B1 = "b1 = Sxy/Sxx"
CROSS = "Sum(e_i (y_hat_i - y_bar))"
SPLIT = f"SST = SSR + SSE + 2 {CROSS}"
VANISHES = f"{CROSS} = b0 Sum(e_i) + b1 Sum(x_i e_i) - y_bar Sum(e_i) = 0"
RESULT = "SST = SSR + SSE"
IN_VECTORS = "SST = SSR + SSE + 2 Y_hat^T e - 2 y_bar ones^T e"
FITTED = "Y_hat^T e = b^T X^T e = 0"
ONES = "ones^T e = c^T X^T e = 0"


def judge(page, lines):
    return check(page, "\n".join(lines))


def marks(feedback):
    return "".join(line.mark or " " for line in feedback.lines)


def assert_correct(page, lines):
    feedback = judge(page, lines)
    assert feedback.correct is True and feedback.message.startswith("Correct."), feedback.message
    return feedback


def assert_stops_at(page, lines, number, allowed_marks):
    feedback = judge(page, lines)
    assert not feedback.correct
    assert feedback.message.startswith(f"Not yet. Line {number}:"), feedback.message
    assert feedback.lines[number - 1].mark in list(allowed_marks), feedback.message
    return feedback


@pytest.mark.parametrize(
    ("page", "lines", "number"),
    [
        (THEOREM, [RESULT], 1),
        (THEOREM, ["Sum(e_i) = 0", RESULT], 2),
        (THEOREM, ["Sum(x_i - x_bar) = 0", RESULT], 2),
        (THEOREM, ["Sum(e_i y_hat_i) = 0", RESULT], 1),
        (THEOREM, [SPLIT, RESULT], 2),
        (
            THEOREM,
            [SPLIT, f"{CROSS} = b0 Sum(e_i) - b1 Sum(x_i e_i) + y_bar Sum(e_i) = 0", RESULT],
            2,
        ),
        (
            THEOREM,
            [
                SPLIT,
                "= SSE + SSR + 2 Sum(e_i y_hat_i) - 2 y_bar Sum(e_i)",
                "= SSE + SSR + 2 Sum(e_i) Sum(y_hat_i)",
                RESULT,
            ],
            3,
        ),
        (
            THEOREM,
            [
                "SST = Sum((e_i + (y_hat_i - y_bar))^2)",
                "= Sum(e_i^2 + (y_hat_i - y_bar)^2)",
                "Sum(e_i) = 0",
                RESULT,
            ],
            2,
        ),
        (
            THEOREM,
            [
                "SST = SSR + SSE + 2 Sum(e_i (y_hat_i + y_bar))",
                "Sum(e_i (y_hat_i + y_bar)) = b0 Sum(e_i) + b1 Sum(x_i e_i) + y_bar Sum(e_i) = 0",
                RESULT,
            ],
            1,
        ),
        (THEOREM, [f"SST = SSR + SSE - 2 {CROSS}", VANISHES, RESULT], 1),
        (THEOREM, [f"SST = SSR + SSE + {CROSS}", VANISHES, RESULT], 1),
        (THEOREM, ["SST = Sum((y_i - y_bar)^2)", "= Sum(y_i^2) - n y_bar^2", "= SSR + SSE"], 3),
        (THEOREM, ["Sum(e_i) = 0", "SST = SSR + SSE + 2 Sum(e_i (y_hat_i + y_bar))"], 2),
        (THEOREM, ["Sum(y_hat_i) = Sum(y_i) + Sum(e_i)"], 1),
        (INTERCEPT, [B0], 1),
        (
            INTERCEPT,
            [
                "Sum(y_i - y_bar) - b1 Sum(x_i - x_bar) + (y_bar - b0 - b1 x_bar) = 0",
                "n (y_bar - b0 - b1 x_bar) = 0",
                B0,
            ],
            1,
        ),
        (INTERCEPT, [FIRST, "2 Sum(y_i - b0 - b1 x_i) = 0", B0], 3),
        (INTERCEPT, ["0 = 0", B0], 2),
        (SLOPE, [B0, B1], 2),
        (SLOPE, ["Sxy = b1 Sxx", B1], 1),
        (SLOPE, [SECOND, "Sum(x_i y_i) - b0 Sum(x_i) - b1 Sum(x_i^2) = 0", B1], 3),
        (SLOPE, ["b1 = (Sum(x_i y_i) - n x_bar y_bar)/(Sum(x_i^2) - n x_bar^2)", B1], 1),
        (
            SLOPE,
            [SECOND, GATHERED, "Sxy - x_bar Sum(y_i - y_bar) = b1 (Sxx - x_bar Sum(x_i - x_bar))"],
            3,
        ),
        (MATRICES, ["X^T e = 0", RESULT], 2),
        (
            MATRICES,
            [
                "SST = SSE + SSR + 2 e^T X b - 2 y_bar e^T X c",
                "= SSE + SSR + 2 (2 X^T e)^T b - 2 y_bar (X^T e)^T c",
                "= SSE + SSR",
            ],
            2,
        ),
        (MATRICES, [IN_VECTORS, FITTED, "Sum(e_i) = 0", RESULT], 3),
        (MATRICES, [IN_VECTORS, "Y_hat^T e = 0", ONES, RESULT], 2),
        (MATRICES, [IN_VECTORS, "Y_hat^T e = Y^T H (I - H) Y = 0", ONES, RESULT], 2),
        (MATRICES, ["Y^T (I - H) X b = 2 Y^T (X - X (X^T X)^-1 X^T X) b"], 1),
    ],
)
def test_a_true_line_that_does_not_follow_is_not_ticked_or_called_false(page, lines, number):
    feedback = assert_stops_at(page, lines, number, "?")
    assert "✗" not in marks(feedback)


@pytest.mark.parametrize(
    ("page", "lines", "number"),
    [
        (THEOREM, [SPLIT, f"{CROSS} = (y_hat_i - y_bar) Sum(e_i) = 0", RESULT], 2),
        (SLOPE, [SECOND, GATHERED, "x_i Sum(y_i - y_bar) = b1 x_i Sum(x_i - x_bar)"], 3),
        (INTERCEPT, [FIRST, "Sum(y_i) - b0 + b1 Sum(x_i)"], 2),
        (INTERCEPT, [FIRST, "Sum(y_i) - b0 + b1 Sum(x_i)", OPENED, B0], 2),
    ],
)
def test_a_loose_index_or_a_line_with_no_equals_sign_gets_no_tick(page, lines, number):
    feedback = judge(page, lines)
    assert not feedback.correct and feedback.lines[number - 1].mark != "✓", feedback.message


@pytest.mark.parametrize(
    ("page", "line", "words"),
    [
        (INTERCEPT, "Sum(y_i) - b0 - b1 Sum(x_i) = 0", "How many times does the sum add b₀?"),
        (INTERCEPT, "Sum(y_i) + n b0 - b1 Sum(x_i) = 0", "wrong sign"),
        (SLOPE, "b1 = Sxx/Sxy", "upside down"),
        (SLOPE, "b1 = Sxy/Sum(x_i - x_bar)", "always 0"),
        (SLOPE, "b1 = Sxy/Sum(x_i - x_bar)^2", "squares the total"),
        (THEOREM, "Sum(x_i y_i) = Sum(x_i) Sum(y_i)", "not a product of sums"),
        (THEOREM, "y_i = y_hat_i", "not true of each"),
        (THEOREM, "SSR = Sum(e_i^2)", "books"),
        (MATRICES, "Y_hat = b X", "×"),
        (MATRICES, "(X b)^T = X^T b^T", "order"),
        (MATRICES, "b = X^-1 Y", "square"),
        (MATRICES, "X e = 0", "×"),
    ],
)
def test_a_false_line_has_its_slip_named(page, line, words):
    assert words in assert_stops_at(page, [line], 1, "✗").message


def test_the_counterexample_is_true_of_what_was_typed():
    message = judge(INTERCEPT, ["Sum(y_i) - b0 - b1 Sum(x_i) = 0"]).message.replace("−", "-")
    found = re.search(r"x = (\[.*?\]), y = (\[.*?\]), b₀ = (.*?), b₁ = (.*?)\.", message)
    x, y, b0, b1 = map(eval, found.groups())
    assert sum(y) - len(x) * b0 - b1 * sum(x) == 0
    assert f"left side is {sum(y) - b0 - b1 * sum(x)} and the right is 0" in message


@pytest.mark.parametrize(
    ("lines", "words"), [(["Sum(y_i) - n b0 - ..."], "three dots"), (["n = n"] * 500, "lines")]
)
def test_a_page_that_is_unfinished_or_endless_is_not_judged(lines, words):
    feedback = judge(INTERCEPT, lines)
    assert not feedback.correct and words in feedback.message


def test_a_tick_says_where_its_line_comes_from():
    opened = "SST = SSR + SSE + 2 b0 Sum(e_i) + 2 b1 Sum(x_i e_i) - 2 y_bar Sum(e_i)"
    lines = assert_correct(THEOREM, ["Sum(x_i) = n x_bar", opened, RESULT]).lines
    assert "nothing rests on" in lines[0].note and "nothing rests on" not in lines[1].note
    assert "line 2" in lines[2].note and "Σeᵢ" in lines[2].note and "crossed out" in lines[2].note


def test_a_line_is_idle_though_it_shares_a_sum_with_the_proof():
    lines = assert_correct(INTERCEPT, ["Sum(3 y_i) = 3 Sum(y_i)", FIRST, OPENED, B0]).lines
    assert "nothing rests on" in lines[0].note


def test_a_wrong_factor_is_not_called_a_wrong_sign():
    feedback = assert_stops_at(INTERCEPT, ["dSSE/db0 = -3 Sum(y_i - b0 - b1 x_i)"], 1, "✗")
    assert "wrong sign" not in feedback.message


def test_blank_lines_are_not_counted():
    feedback = assert_stops_at(INTERCEPT, ["", FIRST, "", "  ", "b0 = y_bar"], 2, "✗")
    assert [line.number for line in feedback.lines] == [1, 2]


@pytest.mark.parametrize(
    ("page", "lines"),
    [
        (THEOREM, [RESULT, SPLIT, VANISHES]),
        (THEOREM, [SPLIT, f"{CROSS} = 0", RESULT, VANISHES]),
        (SLOPE, [B1, "Sxy = b1 Sxx", GATHERED, SECOND]),
        (MATRICES, [RESULT, IN_VECTORS, FITTED, ONES]),
    ],
)
def test_a_claim_may_come_before_its_proof(page, lines):
    assert_correct(page, lines)


@pytest.mark.parametrize(
    ("page", "lines"),
    [
        (THEOREM, [RESULT, SPLIT, f"{CROSS} = 0", RESULT]),
        (THEOREM, [f"2 {CROSS} = SST - SSR - SSE = 0", "SST - SSR = SSE", RESULT]),
        (INTERCEPT, [B0, "b0 = y_bar - x_bar b1", B0]),
        (SLOPE, [B1, "Sxy = b1 Sxx", "Sxy - b1 Sxx = 0", B1]),
        (MATRICES, [RESULT, IN_VECTORS, FITTED, "ones^T e = 0", "Sum(e_i) = 0", RESULT]),
    ],
)
def test_a_circle_proves_nothing(page, lines):
    feedback = judge(page, lines)
    assert not feedback.correct and "✗" not in marks(feedback), feedback.message


@pytest.mark.parametrize(
    "lines",
    [
        [FIRST, "y_bar - b0 - b1 x_bar = 0", B0],
        [f"{FIRST}   (13)", f"{OPENED}   (14)", f"{B0}   (15)"],
        [f"1. {FIRST}", f"2. {OPENED}", f"3. {B0}"],
        [FIRST + r" \tag{13}", OPENED + r" \tag{14}", B0 + r" \tag{15}"],
        *(
            [FIRST, f"{word} {OPENED}", f"{word} {B0}"]
            for word in ("so", "hence", "∴", "=>", "따라서")
        ),
        [f"{FIRST},", f"{OPENED},", f"{B0}."],
        [FIRST, f"{OPENED}, since the intercept is added once for each point", B0],
        [FIRST, f"{OPENED}, since Sum(b0) = n b0", B0],
        ["Sum(x_i) = n x_bar and Sum(y_i) = n y_bar", OPENED, B0],
        ["dSSE/db0 = -2 Sum(y_i - b0 - b1 x_i)", "= 0", OPENED, B0],
        ["∂SSE/∂b₀ = -2 Σ(yᵢ - b₀ - b₁xᵢ) = 0", OPENED, B0],
        ["Sum(y_k - b0 - b1 x_k) = 0", "Sum(y_k) - n b0 - b1 Sum(x_k) = 0", B0],
        ["Sum(u_hat_i) = 0", OPENED, B0],
        [FIRST, "1/n Sum(y_i) - b0 - b1 1/n Sum(x_i) = 0", B0],
        [line.replace("-", "－") for line in (FIRST, OPENED, B0)],
    ],
    ids=lambda lines: " ⏎ ".join(lines[:2]),
)
def test_the_intercept_as_people_write_it(lines):
    assert_correct(INTERCEPT, lines)


def test_the_slope_from_its_derivative():
    start = "∂SSE/∂b₁ = -2 Sum(x_i (y_i - b0 - b1 x_i))"
    assert_correct(SLOPE, [start, "= 0", GATHERED, B1])
    assert_stops_at(SLOPE, [start.replace("-2", "2"), "= 0", GATHERED, B1], 1, "?✗")
    assert_stops_at(SLOPE, ["dSSE/db1 = -2 Sum(y_i - b0 - b1 x_i)", "= 0", GATHERED, B1], 1, "?✗")


@pytest.mark.parametrize("names", ["SSTO = SSR + SSE", "TSS = ESS + RSS"])
def test_other_books_names_for_the_sums(names):
    assert_correct(THEOREM, [f"{names} + 2 {CROSS}", VANISHES, names])


def test_words_are_shown_as_passed_over():
    lines = ["Start from the normal equation.", FIRST, f"hence {OPENED}", "양변을 나누면", B0]
    feedback = assert_correct(INTERCEPT, lines)
    assert marks(feedback) == " ✓✓ ✓"
    assert "hence" in str(feedback.lines[2].passed_over)
    assert not feedback.lines[1].passed_over


@pytest.mark.parametrize(
    "line",
    [
        "Sum(y_i) - n b0 - b1 Sum(x_i) + y_barr = 0",
        "Sum(y_i) - n b0 - b1 Sum(x_i) = 0 + xbra",
        "Sxz Sum(y_i) - n b0 - b1 Sum(x_i) = 0",
        "y_barr Sum(y_i) - n b0 - b1 Sum(x_i) = 0",
    ],
)
def test_a_misspelt_symbol_does_not_vanish_as_a_word(line):
    assert_stops_at(INTERCEPT, [FIRST, line, B0], 2, "✗")


@pytest.mark.parametrize("joint", [" and ", ", since ", " => "])
def test_both_of_two_joined_equations_are_checked(joint):
    assert_stops_at(INTERCEPT, [FIRST, f"{OPENED}{joint}Sum(b0) = b0", B0], 2, "✗")


LATEX = {
    INTERCEPT: r"""
$\frac{\partial SSE}{\partial \beta_0}=-2\sum^n_{i=1}(y_i-\beta_0-\beta_1x_i)=0 \tag{1}$
합을 항마다 나누어 쓰면, $\sum^n_{i=1}y_i=\sum^n_{i=1}\beta_0+\sum^n_{i=1}\beta_1x_i \tag{2}$
(2)에서 $\beta_1$은 상수이므로, $\sum^n_{i=1}y_i=n\beta_0+\beta_1\sum^n_{i=1}x_i \tag{3}$
$\frac{1}{n}\sum^n_{i=1}y_i=\frac{1}{n}n\beta_0+\beta_1\frac{1}{n}\sum^n_{i=1}x_i \tag{4}$
$\hat{\beta}_ 0=\overline y-\hat{\beta}_ 1\bar{x} \tag{5}$
""",
    SLOPE: r"""
$-2\sum^n_{i=1}x_i(y_i-\beta_0-\beta_1x_i)=0 \tag{1}$
절편의 식을 넣으면, $\sum^n_{i=1}x_i\left(y_i-\bar{y}+\beta_1\bar{x}-\beta_1x_i\right)=0 \tag{2}$
$\beta_1\sum^n_{i=1}(x_i-\bar{x})x_i=\sum^n_{i=1}(y_i-\bar{y})x_i \tag{3}$
$\because \sum^n_{i=1}(x_i-\bar{x})=n\bar{x}-n\bar{x}=0$ $\sum^n_{i=1}(y_i-\bar{y})=0 \tag{4}$
$S_{XX}=\sum^n_{i=1}(x_i-\bar{x})x_i-\bar{x}\sum^n_{i=1}(x_i-\bar{x})=\sum^n_{i=1}(x_i-\bar{x})x_i$
$S_{XY}=\sum^n_{i=1}(y_i-\bar{y})x_i-\bar{x}\sum^n_{i=1}(y_i-\bar{y})=\sum^n_{i=1}(y_i-\bar{y})x_i$
그러므로 $\hat{\beta}_ 1=\frac{\sum^n_{i=1}(y_i-\bar{y})x_i}{S_ {XX}}=\frac{S_ {XY}}{S_ {XX}}$
""",
    THEOREM: r"""
\text{SST} &= \sum_{k=1}^{n} \left( e_{k} + \hat{y}_{k} - \overline{y} \right)^{2} \\
&= \text{SSE} + \text{SSR} + 2 \sum_{k=1}^{n} e_{k} \left( \hat{y}_{k} - \overline{y} \right) \\
&= \text{SSE} + \text{SSR} + 2 (b_0 - \bar{y}) \sum_{k} e_{k} + 2 b_1 \sum_{k} x_{k} e_{k} \\
&= \text{SSE} + \text{SSR}
""",
    MATRICES: r"""
$\text{SST} = \text{SSE} + \text{SSR} + 2 \sum_{k} e_{k} \hat{y}_{k} - 2 \bar{y} \sum_{k} e_{k}$
$\sum_{k=1}^{n} e_{k} = \mathbf{1}^{T} e = \left( X c \right)^{T} e = c^{T} X^{T} e = 0$
\sum_{k=1}^{n} \hat{y}_{k} e_{k} =& \left( X \beta \right)^{T} \left( Y - X \beta \right) \\
=& \beta^{T} X^{T} \left[ E - X \left( X^{T} X \right)^{-1} X^{T} \right] Y \\
=& \beta^{T} \left( X^{T} - X^{T} X \left( X^{T} X \right)^{-1} X^{T} \right) Y \\
=& \beta^{T} \left( X^{T} - X^{T} \right) Y = \beta^{T} O Y = 0
$$ \text{SST} = \text{SSR} + \text{SSE} $$
""",
}


@pytest.mark.parametrize("page", LATEX)
def test_latex_is_read_as_it_is_pasted(page):
    assert_correct(page, [LATEX[page]])


@pytest.mark.parametrize("page", LATEX)
def test_a_slip_in_latex_is_found_on_its_line(page):
    lines = LATEX[page].strip().splitlines()
    for k, line in enumerate(lines):
        slipped = re.sub(r"=(?!1\})&?", r"\g<0> y_bar + ", line, count=1)
        assert_stops_at(page, [*lines[:k], slipped, *lines[k + 1 :]], k + 1, "✗")


def test_an_aligned_block_may_be_pasted_on_one_line():
    block = LATEX[THEOREM].replace("\n", " ")
    assert_correct(THEOREM, [r"$$ \begin{align*}" + block + r"\end{align*} $$"])


def test_a_chain_may_start_with_its_left_side_alone():
    assert_correct(THEOREM, [SPLIT, rf"& {CROSS} \\", VANISHES.replace(f"{CROSS} =", "=&"), RESULT])


def test_a_prime_is_a_transpose():
    lines = [IN_VECTORS, FITTED, ONES, RESULT]
    assert_correct(MATRICES, [line.replace("^T", "'") for line in lines])


@pytest.mark.parametrize(
    "line", ["\beta_0 = \bar{y} - \beta_1 \bar{x}", "b0 = \frac{1}{n} Sum(y_i - b1 x_i)"]
)
def test_a_string_that_is_not_raw_is_read_or_told_what_its_backslashes_became(line):
    feedback = judge(INTERCEPT, [FIRST, OPENED, line, B0])
    assert feedback.correct or "backslash" in feedback.message, feedback.message


@pytest.mark.parametrize(
    ("page", "lines"),
    [
        ("intercept", [OPENED, "b0 = y_bar - b1 x_bar (n > 0)"]),
        ("intercept", [f"{OPENED}   (divide by n)", "∴ b₀ = ȳ − b₁x̄ ⋯ (1)"]),
        ("slope", [GATHERED, r"b1 = Sxy/Sxx \quad (S_{xx} \neq 0)"]),
        ("theorem with matrices", [IN_VECTORS, FITTED, f"{ONES[:-4]} = c^T 0 = 0", RESULT]),
        ("theorem", [SPLIT, f"교차항 = {VANISHES}", RESULT]),
        ("theorem", [SPLIT, f"the cross term = {VANISHES}", RESULT]),
        (
            "theorem",
            ["SST = Sum(e_i^2 + (y_hat_i - y_bar)^2 + 2 e_i (y_hat_i - y_bar))", VANISHES, RESULT],
        ),
    ],
)
def test_conditions_remarks_and_names_in_words_leave_the_equation_checked(page, lines):
    assert_correct(f"derive the {page}", lines)


@pytest.mark.parametrize(
    ("page", "lines", "words"),
    [
        ("slope", [GATHERED, "Sxy = -b1 Sxx (Sxx > 0)", "b1 = Sxy/Sxx"], "Line 2: It is false"),
        ("theorem", [SPLIT, VANISHES, "SST = SSR - SSE >= 0", RESULT], "Line 3: It is false"),
        ("intercept", ["b0 = y_bar - b1 x_bar", "2 b0 = 2 y_bar - 2 b1 x_bar"], "leaps"),
        ("theorem with matrices", ["Y_hat' e = 0"], "Y\u0302ᵀe is zero"),
        ("theorem with matrices", ["(I - H) X = O"], "meet its inverse"),
    ],
)
def test_what_is_said_of_a_page_that_is_no_proof(page, lines, words):
    feedback = check(f"derive the {page}", "\n".join(lines))
    assert feedback.correct is False and words in feedback.message, feedback.message


@pytest.mark.parametrize(
    ("ending", "correct"),
    [
        (["LHS = SSR + SSE = RHS"], True),
        (["RHS = SSR + SSE", "so LHS = RHS"], None),  # it has yet to say what that means
        (["RHS = SSR + SSE", "so LHS = RHS", RESULT], True),
        (["RHS = SSR - SSE", "so LHS = RHS", RESULT], False),
    ],
)
def test_an_exams_two_sides(ending, correct):
    assert judge(THEOREM, [f"LHS = {SPLIT}", VANISHES, *ending]).correct is correct


def test_an_operation_in_the_margin_is_passed_over():
    page = "Sum(y_i) - n b0 - b1 Sum(x_i) = 0   | :n\nb0 = y_bar {} b1 x_bar"
    feedback = check("derive the intercept", page.format("-"))
    assert feedback and feedback.lines[0].passed_over == "| :n"
    assert not check("derive the intercept", page.format("+"))
