"""Every displayed equation, read from the Markdown that the learner sees, is proved or listed."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest
from course import HAND, LESSONS
from lark.exceptions import LarkError
from proofs import exact, judge
from proofs.facts import facts_for
from proofs.reading import Link, in_markdown, read
from proofs.symbolic import Unprovable
from scipy import stats

# All that is neither a definition nor proved for every n, with the reason. Each has a numerical
# test below. In a statement about expectations, the links that are plain algebra are still proved.
DOTS, INDICES, EXPECTATION = "drawn with dots", "a derivative with two indices", "expectations"
CONDITION, PROBABILITY = "a condition, which comes from an expectation", "a probability"
LISTED = {
    "4.9": DOTS,
    "4.11": INDICES,
    "6.7": EXPECTATION,
    "6.8": EXPECTATION,
    "6.13": EXPECTATION,
    "6.15": PROBABILITY,
    "6.18": CONDITION,
    "6.21": EXPECTATION,
}

EQUATIONS = read(LESSONS)
BY_TAG = {equation.tag: equation for equation in EQUATIONS}


def before(equation):
    return {e.tag: e for e in EQUATIONS[: EQUATIONS.index(equation)]}


def is_listed(equation, link):
    if LISTED.get(equation.tag) == EXPECTATION:
        return bool(re.search(r"\\mathrm\{(E|Var)\}", str(link)))
    return equation.tag in LISTED


def steps(equation):
    links = [] if equation.is_definition else equation.links
    return [link for link in links if not is_listed(equation, link)]


@pytest.mark.parametrize("equation", EQUATIONS, ids=str)
def test_it_is_proved(equation):
    faults = list(judge.complaints(equation, before(equation), lambda k: is_listed(equation, k)))
    assert not faults, "\n".join(faults)


def test_the_numbers_run_in_order():
    tags = [equation.tag for equation in EQUATIONS]
    assert [tag for tag in tags if tag.isdigit()] == [str(k) for k in range(1, 48)]
    for path in LESSONS:
        own = [
            e.tag for e in EQUATIONS if e.notebook == path.name and re.fullmatch(r"\d+\.\d+", e.tag)
        ]
        assert own == [f"{int(path.name[:2])}.{k + 1}" for k in range(len(own))]


def test_the_derivation_and_the_theorem_have_no_exceptions():
    assert set(LISTED) <= set(BY_TAG)
    assert not [tag for tag in LISTED if tag.isdigit() or tag.startswith("5.")]
    defined = [e.tag for e in EQUATIONS if e.is_definition and e.tag.isdigit()]
    assert defined == ["1", "2", "5", "29", "30", "31"]


def test_the_model_for_one_observation_is_the_model_with_an_index():
    indexed = str(BY_TAG["1"].links[0]).replace("Y", "y_i").replace("X", "x_i") + "_i"
    assert indexed == str(BY_TAG["2"].links[0])


# The check bites

CHANGES = {
    "sign": [(r"\+", "-"), (r"(?<!\{)-", "+"), (r"^-", ""), (r"^(.*)$", r"-(\1)")],
    "factor": [
        (r"(?<![\^_\d])2", "3"),
        (r"(?<![a-z_{\\])n(?= )", ""),
        (r"Σ x_i(?= [(y])", "Σ"),
        (r"Σ", "Σ x_i"),
        (r"\^2", ""),
        (r"\^\\top", ""),
        (r"^(.*)$", r"2 \\cdot (\1)"),
    ],
    "bar": [
        (r"\\bar ([xy])", r"\1_i"),
        (r"(?<!\\hat )\b([xy])_i", r"\\bar \1"),
        (r"\\hat ?(?=[y\\])", ""),
        (r"\\left\.(.*)\\right\|_\{\\hat\\beta\}", r"\1"),
        (r"\\mathbf\{e\}", r"\\mathbf{Y}"),
    ],
}


def mutants(link, changes):
    for side in ("left", "right"):
        text = getattr(link, side)
        for pattern, new in changes:
            for match in re.finditer(pattern, text):
                changed = text[: match.start()] + match.expand(new) + text[match.end() :]
                yield replace(link, **{side: changed})


@pytest.mark.parametrize("equation", [e for e in EQUATIONS if steps(e)], ids=str)
def test_every_change_that_breaks_a_step_is_caught(equation):
    """Exact arithmetic says which changes are false. The symbolic prover must refuse those."""
    earlier, rng, caught = before(equation), random.Random(equation.tag), 0
    for link in steps(equation):
        worlds = judge.worlds(link, earlier)
        assert worlds, f"no data satisfy what {link} cites"
        for changes in CHANGES.values():
            candidates, broken = list(mutants(link, changes)), 0
            for mutant in rng.sample(candidates, len(candidates)):
                try:
                    if exact.counterexample(*mutant.sides, worlds):
                        broken += 1
                        assert not judge.proves(mutant, earlier), f"{mutant} is false, and passes"
                except (LarkError, exact.Misshapen, Unprovable):
                    continue  # these fail before the prover has its say
                if broken == 2:
                    break
            caught += broken
    assert caught


def faults_after(tag, old, new):
    """The complaints about an equation, once its last occurrence of some LaTeX is changed."""
    equation = BY_TAG[tag]
    link = next(link for link in equation.links if old in str(link))
    changed = Link(*new.join(str(link).rsplit(old, 1)).split(" = "), link.uses, link.minimum)
    return " ".join(judge.complaints(replace(equation, links=[changed]), before(equation)))


@pytest.mark.parametrize(
    ("tag", "old", "new"),
    [
        ("5.5", "+ 2 Σ", "- 2 Σ"),
        ("21", "Σ x_i (", "Σ ("),
        ("33", r"+ Σ \bar x", r"- Σ \bar x"),
        ("5.19", r"= -2 \bar y", r"= 2 \bar y"),
        ("5.19", r"\bar y Σ e_i", r"\bar y Σ (-e_i)"),
    ],
)
def test_wrong_proofs_that_hold_at_the_optimum_fail_with_data(tag, old, new):
    message = faults_after(tag, old, new)
    assert message.startswith(f"{BY_TAG[tag].notebook} ({tag})")
    assert re.search(r"is false.* n = 4, .*y = \[.*the left side is .* and the right ", message)


def test_a_lost_transpose_is_caught_by_its_shape():
    assert "cannot be multiplied" in faults_after("4.13", r"^\top", "")


@pytest.mark.parametrize(
    ("markdown", "complaint"),
    [
        (r"Define $$\hat\beta_1 = \frac{S_{xy}}{S_{xx}}$$", "not a new symbol"),
        (r"Define $$q = q + 1$$", "not a new symbol"),
        (r"Clearly $$\sum_{i=1}^n e_i = 0$$", "is false"),
        (r"By (2.4) and (21), $$2 \sum_{i=1}^n e_i = 0$$", "does not need it"),
        (r"By (99), $$n = n$$", "not an earlier equation"),
        (r"$$\int x = 1$$", "cannot be read"),
        (r"$$n + 1$$", "not an equation"),
        (r"True on the test data alone: $$n = 4$$", "for every n"),
    ],
)
def test_a_new_equation_must_earn_its_place(markdown, complaint):
    [equation] = in_markdown(markdown, "09_new.ipynb", "cell 1")
    assert complaint in " ".join(judge.complaints(equation, BY_TAG))


def test_a_display_that_the_reader_would_miss_is_refused():
    with pytest.raises(ValueError, match="between"):
        list(in_markdown(r"\begin{align} 1 = 2 \end{align}", "09_new.ipynb", "cell 1"))


# Numerical tests for what is listed


def test_the_design_matrix_is_drawn_with_row_i_and_column_j():
    y, X, beta, errors = (
        [row.split(",") for row in body.replace(" ", "").split(";")]
        for body in re.findall(r"begin\{bmatrix\}(.*?)\\end", str(BY_TAG["4.9"].links[0]))
    )
    for i, y_row, x_row, error in zip("12.n", y, X, errors, strict=True):
        if i != ".":
            assert y_row + error == [f"y_{i}", rf"\varepsilon_{i}"]
            assert x_row == ["1", f"x_{{{i}1}}", r"\cdots", f"x_{{{i}p}}"]
    assert beta == [[r"\beta_0"], [r"\beta_1"], [r"\vdots"], [r"\beta_p"]]


@pytest.mark.parametrize(("j", "column"), [("0", "1"), ("1", "x_i"), ("2", "z_i")])
def test_the_derivative_in_each_coefficient(j, column):
    """(4.11) as printed, with p = 2: the columns are x and z, and the last coefficient is q."""
    right = BY_TAG["4.11"].links[0].right.replace(r"- \cdots ", "")
    for old, new in {"x_{ij}": column, "x_{i1}": "x_i", "x_{ip}": "z_i", "b_p": "q"}.items():
        right = right.replace(old, new)
    coefficient = ["b_0", "b_1", "q"][int(j)]
    link = Link(
        rf"\frac{{\partial}}{{\partial {coefficient}}} Σ (y_i - b_0 - b_1 x_i - q z_i)^2", right
    )
    assert exact.counterexample(*link.sides, exact.worlds(facts_for(link, {}))) is None


# The model with its least-squares line, and a rival. Expectations run over every outcome.
MODEL = Link(
    "n",
    "n",
    tuple(["2", "1.1", "1.2", "29", "31", "46", "47", "3.4", "6.1", "6.10", "6.14", "6.16"]),
)
UNBIASED = replace(MODEL, uses=(*MODEL.uses, "6.18"))


@pytest.mark.parametrize("tag", [tag for tag, why in LISTED.items() if why == EXPECTATION])
def test_statements_about_expectations_hold_exactly_for_skewed_errors(tag):
    worlds = exact.worlds(facts_for(UNBIASED, BY_TAG), 2)
    assert worlds
    for link in BY_TAG[tag].links:
        assert exact.counterexample(*link.sides, worlds) is None, link
        assert exact.counterexample(*Link(link.left, f"2 ({link.right})").sides, worlds)


def test_a_rival_is_unbiased_with_its_two_conditions_and_not_with_one():
    claim = Link(r"\mathrm{E}[\tilde\beta_1]", r"\beta_1").sides
    facts = facts_for(UNBIASED, BY_TAG)
    assert exact.counterexample(*claim, exact.worlds(facts)) is None
    for relation in facts.relations:
        assert exact.counterexample(*claim, exact.worlds(replace(facts, relations=[relation])))


def test_the_interval_as_printed_covers_as_often_as_it_says():
    link, rng, x = BY_TAG["6.15"].links[0], np.random.default_rng(0), np.array(HAND[0])
    (slopes, _), sses, *_ = np.polyfit(
        x, 2 * x[:, None] + rng.normal(size=(5, 10**5)), 1, full=True
    )
    text = re.sub(r"\\frac\{\\hat\\sigma\}\{\\sqrt\{S_\{xx\}\}\}", "* error", link.left)
    text = text.replace(r"\hat\beta_1", "slopes").replace(r"\beta_1", "2")
    values = {"slopes": slopes, "error": np.sqrt(sses / 3 / 30), "t": stats.t.ppf(0.975, 3)}
    bounds = re.fullmatch(r"\\mathrm\{P\}\\left\((.*)\\right\)", text)[1].split(r"\le")
    low, truth, high = (eval(bound, values) for bound in bounds)
    assert np.mean((low <= truth) & (truth <= high)) == pytest.approx(float(link.right), abs=0.003)
