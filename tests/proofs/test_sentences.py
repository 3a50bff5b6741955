"""Every equation inside a sentence is proved, compared with its display, refuted or listed."""

import nbformat
import pytest
from course import HAND, LESSONS, exact_fit, lesson

from lib.classroom import citations
from proofs import accounts, judge, sentences
from proofs.printed import BY_TAG, EQUATIONS
from proofs.reading import Link

INLINES = sentences.read(LESSONS)
ORDER = [path.name for path in LESSONS]
DISPLAYED = {
    tag: latex
    for path in LESSONS
    for cell in lesson(path).cells
    if cell.cell_type == "markdown"
    for tag, latex in citations.results(citations.QUOTED.sub("", cell.source)).items()
}


def known_in(notebook):
    """The displays up to the end of a lesson, since its opening may say what is to come."""
    return {e.tag: e for e in EQUATIONS if ORDER.index(e.notebook) <= ORDER.index(notebook)}


@pytest.mark.parametrize("notebook", ORDER)
def test_each_is_accounted_for(notebook):
    earlier, own = known_in(notebook), [i for i in INLINES if i.notebook == notebook]
    faults = [fault for i in own for fault in sentences.complaints(i, earlier, DISPLAYED)]
    assert not faults, "\n\n".join(faults)


@pytest.mark.parametrize("table", ["FOLLOWS", "READ_AS", "FALSE", "LISTED"])
def test_no_entry_outlives_its_equation(table):
    gone = set(getattr(accounts, table)) - {inline.latex for inline in INLINES}
    assert not gone, (
        f"No sentence has ${'$ or $'.join(gone)}$ now. Update or remove its entry in {table},"
        " in tests/proofs/accounts.py."
    )


def listed(reason):
    found = [latex for latex, why in accounts.LISTED.items() if why.startswith(reason)]
    assert found
    return [sentences.links(sentences.Inline("", latex, ""), "")[0] for latex in found]


def test_the_equations_of_the_hand_example_hold_for_its_fit():
    for link in listed("of the hand example"):
        text = str(link)
        for j, value in enumerate(exact_fit(*HAND)):
            text = text.replace(rf"\hat\beta_{j}", f"({value})")
        assert judge.proves(Link(*text.split(" = ")), {}), f"{link} is false. Mend it."


def test_each_condition_says_that_its_expression_is_zero():
    [slope], [line] = listed("a condition on b₁"), listed("a condition on the line")
    derivative = r"\frac{\partial}{\partial b_1} Σ (y_i - b_1 x_i)^2"
    assert judge.proves(Link(derivative, f"2 ({slope.right} - {slope.left})"), {})
    cross_term = BY_TAG["5.22"].claims[0].right
    assert judge.proves(Link(cross_term, f"{line.right} - {line.left}"), {})


def faults_in(markdown):
    earlier = known_in("06_uncertainty.ipynb")
    found = sentences.in_markdown(markdown, "06_uncertainty.ipynb")
    return " ".join(f for i in found for f in sentences.complaints(i, earlier, DISPLAYED))


@pytest.mark.parametrize(
    "markdown",
    [
        r"The slope is $\hat\beta_1 = S_{xx} / S_{xy}$, as we saw.",
        r"By (47), the slope is $\hat\beta_1 = S_{xx} / S_{xy}$.",
        "<details>\n<summary>Hint</summary>\n\nUse $w_i =\nS_{xx} / d_i$.\n\n</details>",
        r"So $(u + v)^2 = u^2 + 2uv + v^2 = u^2 + v^2$.",
        r"And $\sum x_i e_i = 1$.",
    ],
)
def test_a_wrong_formula_in_a_sentence_fails(markdown):
    assert "is false" in faults_in(markdown)
    assert "accounts.py" in faults_in(markdown)


@pytest.mark.parametrize(
    ("markdown", "complaint"),
    [
        (r"So $\int x = 1$.", "cannot be read"),
        (r"So $n > 2 = x$.", "after an inequality"),
        (r"> (47) &ensp; $\hat\beta_1 = \frac{S_{xx}}{S_{xy}}$", "make refresh"),
    ],
)
def test_what_cannot_be_judged_fails_too(markdown, complaint):
    assert complaint in faults_in(markdown)


@pytest.mark.parametrize(
    "markdown",
    [
        r"The slope is $\hat\beta_1 = S_{xy} / S_{xx}$.",
        r"By (47), $S_{xx} \hat\beta_1 = S_{xy}$.",
        r"Here $n = 5$, and $3 \cdot 20 = 60$.",
        r"<!-- $x = x + 1$ --> and `$x = x + 1$`",
    ],
)
def test_a_sound_sentence_needs_no_entry(markdown):
    assert not faults_in(markdown)


def test_a_true_equation_cannot_be_passed_off_as_a_mistake(monkeypatch):
    monkeypatch.setitem(accounts.FALSE, "u + v = v + u", "")
    assert "no data refute it" in faults_in("A student writes $u + v = v + u$.")


def test_notes_and_homework_are_read(tmp_path):
    notebook = lesson(LESSONS[0])
    notebook.cells[0].metadata["teach"] = {"minutes": 5, "ask": "Is $a = b$?"}
    notebook.metadata["teach"] = {"homework": [{"answer": "So $$c = d$$"}]}
    nbformat.write(notebook, path := tmp_path / "13_new.ipynb")
    assert {"a = b", "c = d"} <= {inline.latex for inline in sentences.read([path])}
