"""The proofs bite: wrong mathematics does not pass."""

import random
import re
from dataclasses import replace

import pytest
from lark.exceptions import LarkError

from proofs import exact, judge
from proofs.printed import BY_TAG, EQUATIONS, before, steps
from proofs.reading import head, in_markdown, names
from proofs.symbolic import Unprovable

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
    "moment": [
        (r"\\mathrm\{E\}\[(.*?)\]", r"\\mathrm{Var}(\1)"),
        (r"w_i(?!\^)", "w_i^2"),
        (r"w_i", "x_i"),
        (r"n - 2", "n - 1"),
    ],
    "bar": [
        (r"\\bar ([xy])", r"\1_i"),
        (r"(?<!\\hat )\b([xy])_i", r"\\bar \1"),
        (r"\\hat ?(?=[y\\])", ""),
        (r"\\left\.(.*)\\right\|_\{\\hat\\beta\}", r"\1"),
        (r"\\mathbf\{e\}", r"\\mathbf{Y}"),
    ],
}


def mentioned(link):
    return names(link.sides[0]) | names(link.sides[1])


def mutants(link, changes):
    for side in ("left", "right"):
        text = getattr(link, side)
        for pattern, new in changes:
            for match in re.finditer(pattern, text):
                changed = text[: match.start()] + match.expand(new) + text[match.end() :]
                yield replace(link, **{side: changed})


def stage_or_skip(link, earlier):
    try:
        stage = judge.stage(link, earlier)
    except (LarkError, ValueError):
        stage = judge.UNPROVED
    if stage == judge.UNPROVED:
        pytest.skip(f"{link} is not proved. test_it_is_proved says what to do.")
    return stage


@pytest.mark.parametrize("equation", [e for e in EQUATIONS if steps(e)], ids=str)
def test_every_change_that_breaks_a_step_is_caught(equation):
    """Exact arithmetic says which changes are false. The symbolic prover must refuse those."""
    earlier, rng, caught = before(equation), random.Random(equation.tag), 0
    for link in steps(equation):
        stages = [stage_or_skip(link, earlier)]
        worlds = judge.worlds(link, earlier)
        assert worlds, (
            f"No data were found that satisfy what {link} cites. Cite the equations that those"
            " come from instead, or split the step."
        )
        for changes in CHANGES.values():
            candidates, broken = list(mutants(link, changes)), 0
            for mutant in rng.sample(candidates, len(candidates)):
                try:
                    if exact.counterexample(*mutant.sides, worlds):
                        broken += 1
                        assert not judge.proves(mutant, earlier, stages), (
                            f"{mutant} is false, and passes"
                        )
                except (LarkError, exact.Misshapen, Unprovable):
                    continue  # these fail before the prover has its say
                if broken == 2:
                    break
            caught += broken
    assert caught, f"No change in CHANGES makes {equation} false. Add one that does."


def faults_after(tag, old, new):
    """The complaints about an equation, once its last occurrence of some LaTeX is changed."""
    equation = BY_TAG[tag]
    link = next(link for link in equation.links if old in str(link))
    left, right = new.join(str(link).rsplit(old, 1)).split(" = ")
    changed = replace(link, left=left, right=right)
    return " ".join(judge.complaints(replace(equation, links=[changed]), before(equation)))


@pytest.mark.parametrize(
    ("tag", "old", "new"),
    [
        ("5.5", "+ 2 Σ", "- 2 Σ"),
        ("21", "Σ x_i (", "Σ ("),
        ("33", r"+ Σ \bar x", r"- Σ \bar x"),
        ("5.21", r"= -2 \bar y", r"= 2 \bar y"),
        ("5.21", r"- 2 \bar y Σ (y_i - \hat y_i)", r"- 2 \bar y Σ (\hat y_i - y_i)"),
    ],
)
def test_wrong_proofs_that_hold_at_the_optimum_fail_with_data(tag, old, new):
    message = faults_after(tag, old, new)
    assert message.startswith(f"{BY_TAG[tag].notebook} ({tag})")
    assert re.search(r"is false.* n = 4, .*y = \[.*the left side is .* and the right ", message)


@pytest.mark.parametrize(
    ("tag", "old", "new"),
    [
        ("6.7", r"+ Σ \mathrm{E}[w_i", r"- Σ \mathrm{E}[w_i"),
        ("6.7", r"\mathrm{E}[w_i", r"\mathrm{E}[x_i"),
        ("6.7", r"w_i \, \mathrm{E}", r"w_i^2 \, \mathrm{E}"),
        ("6.13", r"= n \sigma^2 - n", r"= (n + 1) \sigma^2 - 2n"),
    ],
)
def test_wrong_lines_about_expectations_fail_though_their_totals_are_right(tag, old, new):
    assert faults_after(tag, old, new)


@pytest.mark.parametrize(
    "row",
    [
        r"| Solve | $\hat\beta_1 = S_{xx} / S_{xy}$, (47) |",
        r"| Scale | $\mathrm{Var}(kU) = k \, \mathrm{Var}(U)$ |",
        r"| Add | $\mathrm{Var}(U + V) = \mathrm{Var}(U) + \mathrm{Var}(V)$, always |",
    ],
)
def test_a_wrong_formula_in_a_table_fails(row):
    [equation] = in_markdown(row, "09_new.ipynb", "cell 1")
    assert "is false" in " ".join(judge.complaints(equation, BY_TAG))


CHECKED_ELSEWHERE = ("1", "11.3", "11.4")  # against (2), and against statsmodels
DEFINITIONS = [e for e in EQUATIONS if e.is_definition and e.tag not in CHECKED_ELSEWHERE]


@pytest.mark.parametrize("definition", DEFINITIONS, ids=str)
def test_a_later_step_would_notice_a_wrong_definition(definition):
    for k, claim in enumerate(definition.claims):
        claims = list(definition.claims)
        claims[k] = replace(claim, right=rf"2 \cdot ({claim.right})")
        wrong = {definition.tag: replace(definition, claims=claims)}
        later = [e for e in EQUATIONS[EQUATIONS.index(definition) :] if steps(e)]
        assert any(
            not judge.proves(
                link, before(equation) | wrong, [stage_or_skip(link, before(equation))]
            )
            for equation in later
            for link in equation.links
            if definition.tag in link.uses or head(claim.sides[0]) in mentioned(link)
        ), (
            f"Nothing rests on {claim}, so it could be wrong unnoticed. Use it in a later equation,"
            " or test it in test_listed.py and add its number to CHECKED_ELSEWHERE."
        )


@pytest.mark.parametrize("definition", [e for e in EQUATIONS if e.is_definition], ids=str)
def test_a_definition_without_its_word_is_told_so(definition):
    reworded = replace(definition, is_definition=False)
    faults = list(judge.complaints(reworded, before(definition)))
    assert all('"Define"' in fault for fault in faults)
    assert faults or definition.tag == "4.7"  # which also follows from (2.3)


def test_a_lost_transpose_is_caught_by_its_shape():
    assert "cannot be multiplied" in faults_after("4.13", r"^\top", "")


@pytest.mark.parametrize(
    ("markdown", "complaint"),
    [
        (r"Define $$\hat\beta_1 = \frac{S_{xy}}{S_{xx}}$$", "not a new symbol"),
        (r"Define $$q = q + 1$$", "not a new symbol"),
        (r"Clearly $$\sum_{i=1}^n e_i = 0$$", "is false"),
        (r"By (2.4) and (21), $$2 \sum_{i=1}^n e_i = 0$$", "does not need it"),
        (r"Call it $$q = 2 \bar x$$", 'needs the word "Define"'),
        (r"So $$\sum_{i=1}^n (y_i - \hat\beta_0 - \hat\beta_1 x_i) = 0$$", '"at the minimum"'),
        (r"So $$\mathrm{E}[\varepsilon_i] = 0$$", "name the assumption"),
        (r"Term by term, $$\bar x + n = n + \bar x$$", "holds in total"),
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
