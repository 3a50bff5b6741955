"""The course's equations, as they are printed."""

from course import LESSONS

from proofs.reading import read

# All that is neither a definition nor proved for every n, with the reason. Each has a test below.
LISTED = {
    "4.9": "drawn with dots",
    "4.11": "a derivative with two indices",
    "6.15": "a probability",
    "6.18": "a condition",
    "9.10": "a wider meaning for t",
    "11.6": "a wider meaning for F",
}

EQUATIONS = read(LESSONS)
BY_TAG = {equation.tag: equation for equation in EQUATIONS}


def before(equation):
    return {e.tag: e for e in EQUATIONS[: EQUATIONS.index(equation)]}


def steps(equation):
    return [] if equation.is_definition or equation.tag in LISTED else equation.links
