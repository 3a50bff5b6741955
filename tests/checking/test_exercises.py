import functools
import itertools
import re
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from course import BY_LABEL, LESSONS, lesson

from lib import check
from lib.algebra import Sum, x_bar, y_bar
from lib.checking.choice import Choice
from lib.checking.code import Code
from lib.checking.steps import Step
from lib.classroom.citations import cited, results
from lib.exercises import EXERCISES, PROBLEMS

lesson = functools.cache(lesson)


def of_kind(kind):
    return [name for name, exercise in EXERCISES.items() if isinstance(exercise, kind)]


def printed():
    """Each exercise's name → its lesson's imports, and its task, stub and solution cells."""
    found = {}
    for path in LESSONS:
        cells = lesson(path).cells
        for i, cell in enumerate(cells):
            if name := cell.metadata.get("exercise"):
                code = "\n".join(c.source for c in cells[:i] if c.cell_type == "code")
                imports = "\n".join(re.findall(r"^(?:from|import) .*", code, re.M))
                found.setdefault(name, (path, imports, *cells[i - 1 : i + 2]))
    return found


PRINTED = printed()


def test_the_lessons_and_the_checker_hold_the_same_exercises():
    for name in set(PRINTED) - set(EXERCISES):
        pytest.fail(f'Add "{name}" to EXERCISES, in its lesson\'s module under lib/exercises.')
    for name in set(EXERCISES) - set(PRINTED):
        pytest.fail(f'No lesson has a cell whose metadata has "exercise": "{name}". Add one.')
    for path in LESSONS:
        count = sum("exercise" in cell.metadata for cell in lesson(path).cells)
        assert count, f"{path.name} has no exercise. docs/contributing.md shows how to add one."
    for number in ("02", "03", "05"):
        assert any(PRINTED[name][0].name.startswith(number) for name in of_kind(Step))


@pytest.mark.parametrize("name", PRINTED)
def test_the_stub_is_untried_and_the_printed_solution_passes(name):
    _, imports, task, stub, help_cell = PRINTED[name]
    assert task.metadata.tags == ["task"] and help_cell.metadata.tags == ["solution"]
    assert re.findall("<details>\n<summary>(.*)</summary>", help_cell.source) == [
        "Hint",
        "Solution",
    ]
    body, call = stub.source.rsplit("\n", 1)
    [solution] = re.findall("```python\n(.*?)```", help_cell.source, re.S)
    for code, verdict in ((body, None), (solution, True)):
        exec(f"{imports}\n{code}", space := {})
        feedback = eval(call, space)
        assert feedback.correct is verdict, feedback.message
        assert ("not tried yet" in feedback.message) == (verdict is None)


def citations_in(thing):
    """The equations that any message of an exercise, or of a kind of problem, refers to."""
    return set(cited(repr(vars(thing))))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_no_feedback_cites_an_equation_that_is_not_on_the_page(path):
    cells = lesson(path).cells
    text = "\n".join(cell.source for cell in cells)
    shown = set(results(text)) | set(re.findall(r"^> \((\S+)\)", text, re.M))
    for name in filter(None, (cell.metadata.get("exercise") for cell in cells)):
        missing = citations_in(EXERCISES[name]) - shown
        assert not missing, f'"{name}" cites ({min(missing)}). Say it in words, or quote it.'


@pytest.mark.parametrize("kind", PROBLEMS)
def test_a_problem_cites_no_equation_since_it_may_be_set_anywhere(kind):
    for name, quantity in PROBLEMS[kind].quantities.items():
        assert not cited(" ".join(quantity.mistakes)), name


def test_each_task_of_the_review_links_to_its_lesson_and_part_1_needs_no_later_one():
    part = None
    for cell in lesson(BY_LABEL["12"]).cells:
        part = heading[1] if (heading := re.match(r"## Part (\d)", cell.source)) else part
        linked = re.findall(r"\]\((\w+?)_\w+\.ipynb", cell.source)
        assert linked or "task" not in cell.metadata.get("tags", []), cell.source
        if part == "1":
            quoted = [tag.partition(".")[0] for tag in cited(cell.source) if "." in tag]
            assert all(int(number) <= 5 for number in linked + quoted), cell.source


@pytest.mark.parametrize("name", of_kind(Choice))
def test_each_printed_option_has_a_reason_of_its_own(name):
    letters = {letter: text for letter, (text, _) in EXERCISES[name].options.items()}
    for path in LESSONS:
        for task, stub in itertools.pairwise(lesson(path).cells):
            if stub.metadata.get("exercise") == name:
                options = dict(re.findall(r"^- \*\*(\w)\.\*\* (.*)", task.source, re.M))
                assert options == letters, (
                    f'The options of "{name}" in {path.name} differ from those in lib/exercises. '
                    "Change both, and see that each reason still answers its option."
                )
    answers = [check(name, f" {letter.upper()}) ") for letter in letters]
    assert sum(answer.correct for answer in answers) == 1
    assert len({answer.message for answer in answers}) == len(letters)


@pytest.mark.parametrize("name", of_kind(Code))
def test_each_mistaken_formula_gets_its_own_message(name):
    for message, formula in EXERCISES[name].mistakes.items():
        feedback = check(name, formula)
        assert feedback.correct is False and feedback.message.endswith(message)
        assert "right value" not in feedback.message


def e(b0, b1, x, y):
    return y - b0 - b1 * x


def r2(x, y):
    return np.corrcoef(x, y)[0, 1] ** 2


@pytest.mark.parametrize(
    ("name", "attempt", "words"),
    [
        (
            "gradient",
            lambda a, b, x, y: (2 * e(a, b, x, y).sum(), 2 * x @ e(a, b, x, y)),
            "minus sign",
        ),
        ("gradient", lambda a, b, x, y: [-e(a, b, x, y).sum(), -x @ e(a, b, x, y)], "the 2"),
        ("gradient", lambda *a: [-2 * e(*a).sum()] * 2, "factor xᵢ"),
        ("intercept", lambda b, x, y: sum(y) - b * sum(x), "gives 25. That is n times too large"),
        (
            "intercept",
            lambda b, x, y: np.mean(y + b * x),
            "gives 9. The slope's term has the wrong",
        ),
        ("slope", lambda x, y: sum(x * y) / sum(x * x), "1.582. That is Σxᵢyᵢ / Σxᵢ²"),
        ("slope", lambda x, y: np.polyfit(y, x, 1)[0], "x and y are swapped"),
        (
            "slope",
            lambda x, y: np.cov(y, x)[1, 0] / x.var(),
            "1.417. That is too large by n / (n − 1)",
        ),
        ("sse", lambda a, b, x, y: np.sum(e(a, b, x.reshape(-1, 1), y) ** 2), "n × n table"),
        ("sse", lambda *a: sum(e(*a)) ** 2, "summed first"),
        ("sse", lambda *a: sum(e(*a)), "not squared"),
        ("r2", lambda x, y: 1 - r2(x, y), "0.3979. SSR and SSE are swapped"),
    ],
)
def test_slips_as_learners_write_them(name, attempt, words):
    assert words in check(name, attempt).message


def by_loops(x, y):
    x, y = [Fraction(v) for v in x], [Fraction(v) for v in y]
    pairs = [(a - c, b - d) for a, b in zip(x, y, strict=True) for c, d in zip(x, y, strict=True)]
    return sum(run * rise for run, rise in pairs) / sum(run**2 for run, _ in pairs)


@pytest.mark.parametrize("kind", [Fraction, float, np.float32, np.float64, np.array, "Decimal"])
def test_any_method_and_numeric_type_passes(kind):
    convert = Decimal if kind == "Decimal" else kind
    assert check("slope", lambda x, y: convert(np.polyfit(x, y, 1)[0])).correct is True
    assert check("slope", by_loops).correct is True


def test_an_unknown_slip_gets_the_input_and_both_values():
    message = check("slope", lambda x, y: 17 / 15).message  # right on the hand example alone
    assert "x = [7, 2, 9, 3, 4, 12, 5], y = [4, 11, 1, 14, 8, −3, 9]" in message
    assert "gives 1.133, and the right value is −1.605." in message
    assert np.polyfit([7, 2, 9, 3, 4, 12, 5], [4, 11, 1, 14, 8, -3, 9], 1)[0].round(3) == -1.605


def raises(x, y):
    return np.polyfit(x, y[1:], 1)


def centres_in_place(x, y):
    x -= x.mean()
    return x @ y / (x @ x)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (raises, "return np.polyfit(x, y[1:], 1)\nTypeError: expected x and y"),
        (lambda x, y: sys.exit(), "SystemExit"),
        (lambda x: 1, "must take (x, y)"),
        (lambda x, y: None, "returns nothing"),
        (lambda x, y: x[0] * 0 / 0, "NaN"),
        (lambda x, y: x[0] / 0, "infinity"),
        (lambda x, y: y / x, "shape (5,), and the answer is a single number"),
        (lambda x, y: "1.13", "must return numbers"),
        (lambda x, y: [1, [2]], "must return numbers"),
        (lambda x, y: x.mean, "Call it with brackets"),
        (lambda x, y: x ^ 2, "A power is written **"),
        (lambda x, y: y_bar / x_bar, "for derivations"),
        (lambda x, y: Sum(x * y), "for derivations"),
        (lambda x, y: np.linalg.lstsq(x[:, None], y), "returns 4 things"),
        (lambda x, y: 17 / 15, "from outside the function"),
        (lambda x, y: 1j, "must return numbers"),
        (lambda x, y: round(float(by_loops(x, y)), 3), "leave out any rounding"),
        (centres_in_place, "changes x"),
        (1.133, "no brackets"),
    ],
)
def test_a_broken_function_gets_a_plain_message_and_spoils_nothing(attempt, words):
    feedback = check("slope", attempt)
    assert feedback.correct is False and words in feedback.message
    assert "1.582" in check("slope", lambda x, y: x @ y / (x @ x)).message


def test_rounding_to_a_whole_number_is_noticed():
    assert check("flat line", lambda y: int(np.median(y))).correct is False
    assert check("residuals", lambda b0, b1, x, y: y - int(b0) - b1 * x).correct is False


def test_an_author_is_told_which_arguments_have_data():
    with pytest.raises(ValueError, match="called 'w'.* Use x, y, z"):
        Code(lambda w: w, "", {}).judge(abs)


def test_a_mistyped_name_suggests_the_nearest():
    with pytest.raises(ValueError, match="Did you mean 'slope'"):
        check("Slop", by_loops)
    with pytest.raises(ValueError, match="name comes first"):
        check(by_loops, "slope")


def test_a_learners_text_stays_text():
    def attempt(x, y):
        raise ValueError("<img src=x> & $x$")

    shown = check("slope", attempt)._repr_html_()
    assert "&lt;img src=x&gt; &amp; $x$" in shown and "<img" not in shown
    assert "<b>bold" not in check("linear", "<b>bold")._repr_html_()


@pytest.mark.parametrize(
    ("lost", "words"), [(0, "5.093. That divides by n,"), (1, "6.367. That divides by n − 1")]
)
def test_the_wrong_divisor_for_sigma_squared(lost, words):
    assert (
        words
        in check(
            "sigma squared", lambda x, y: np.polyfit(x, y, 1, full=True)[1][0] / (len(x) - lost)
        ).message
    )
