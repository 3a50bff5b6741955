"""Every displayed equation, read from the Markdown that the learner sees, is proved or listed."""

import re

import pytest
from course import LESSONS

from lib.classroom.course import label
from proofs import judge
from proofs.printed import BY_TAG, EQUATIONS, LISTED, before


@pytest.mark.parametrize("equation", EQUATIONS, ids=str)
def test_it_is_proved(equation):
    faults = list(judge.complaints(equation, before(equation), lambda _: equation.tag in LISTED))
    assert not faults, "\n".join(faults)


def test_the_numbers_run_in_order():
    tags = [equation.tag for equation in EQUATIONS]
    assert [tag for tag in tags if tag.isdigit()] == [str(k) for k in range(1, 48)], (
        "The whole numbers 1 to 47 are the derivation's. Number a new equation by its lesson: 3.16."
    )
    for path in LESSONS:
        own = [
            e.tag for e in EQUATIONS if e.notebook == path.name and re.fullmatch(r"\w+\.\d+", e.tag)
        ]
        assert own == [f"{label(path).removeprefix('0')}.{k + 1}" for k in range(len(own))], (
            f"Number the equations of {path.name} in order from 1, and mend what cites them."
        )


def test_the_derivation_and_the_theorem_have_no_exceptions():
    assert set(LISTED) <= set(BY_TAG), "Renumber or remove the entry of LISTED, in printed.py."
    assert not [tag for tag in LISTED if tag.isdigit() or tag.startswith("5.")], (
        "The derivation and lesson 05 must be proved. Take the equation out of LISTED."
    )
    defined = [e.tag for e in EQUATIONS if e.is_definition and e.tag.isdigit()]
    assert defined == ["1", "2", "5", "29", "30", "31"], (
        'Of (1) to (47), these and no others must have the word "Define" in their reasons.'
    )


def test_the_model_for_one_observation_is_the_model_with_an_index():
    indexed = str(BY_TAG["1"].links[0]).replace("Y", "y_i").replace("X", "x_i") + "_i"
    assert indexed == str(BY_TAG["2"].links[0])
