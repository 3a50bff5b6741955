"""Judge one step of a derivation."""

import itertools
from numbers import Real

import sympy as sp

from lib import algebra
from lib.algebra import MEANS, Sum, b0, b1, equal, terms, x_bar, x_i, y_bar, y_hat_i
from lib.checking import notation
from lib.checking.derivation import Step
from lib.checking.examples import SHOWN, Data, counterexample, value
from lib.checking.feedback import Feedback, Line, right, wrong
from lib.checking.notation import Unreadable, expression

USE_SYMBOLS = (
    "That has the numbers of one data set in it, and a derivation is for any data. Write it in "
    f"quotes, with symbols and not the arrays x and y. {notation.SYMBOLS}"
)


def judge(step: Step, answer: object) -> Feedback:
    shown: list[Line] = []
    try:
        written = _read(answer)
        shown.append(Line(written.latex))
        line = written.value
        if "y_hat_i" not in step.given:
            line = line.xreplace({y_hat_i: b0 + b1 * x_i})
        fault = notation.misplaced([line]) or _idle(step, line)
        fault = fault or _unequal(step, line) or _unfinished(step, line)
    except (Unreadable, algebra.TooHard) as trouble:
        fault = str(trouble)
    if fault:
        return wrong(fault + "".join(notation.advice(line.latex) for line in shown), shown)
    return right(step.praise, shown)


def _read(answer: object) -> notation.Written:
    """An expression in the symbols of `lib.algebra` is printed, and read like any other text."""
    if not isinstance(answer, str):
        parts = list(sp.preorder_traversal(answer)) if isinstance(answer, sp.Expr) else []
        if isinstance(answer, Real) and answer is not False and answer == 0:
            answer = 0
        elif (
            not parts
            or any(not isinstance(part, sp.Expr) or part.is_Matrix for part in parts)
            or not set(parts) & {*algebra.ENTRIES, x_bar, y_bar, sp.Symbol("...")}
        ):
            raise Unreadable(USE_SYMBOLS)
    sides = [side for side in notation.read(" ".join(str(answer).split())) if side]
    if len(sides) == 2 and sides[1].value == 0:  # the equation, where its left side was asked for
        sides.pop()
    if len(sides) > 1:
        raise Unreadable(
            "Write one expression, with no equals sign: only what the line turns into."
        )
    return sides[0]


def _idle(step: Step, line: sp.Expr) -> str | None:
    given = expression(step.given)
    if line == given:
        return "That is the line you were given. Take it one step further."
    if line == 0:
        return "Write what the expression turns into, not the 0 that it may equal."
    nested = any(total.args[0].has(Sum) for total in line.atoms(Sum))
    if nested and step.outside and equal(line, given, MEANS):
        return "Your line is equal, but it has a Σ inside a Σ. That is a constant too: take it out."
    return None


def _unequal(step: Step, line: sp.Expr) -> str | None:
    target = expression(step.target or step.given)
    if equal(line, target):
        return None
    with_true_means = equal(line, target, MEANS)
    groups = [
        sp.Add(*group) for k in (1, 2) for group in itertools.combinations(terms(line)[:12], k)
    ]
    has_a_zero = any(equal(group, sp.S.Zero, MEANS) for group in groups)
    if with_true_means and step.means and not has_a_zero:
        return None

    def adjust(data: Data) -> Data:
        return data | {mean: value(mean + 1, data) for mean in (x_bar, y_bar) if with_true_means}

    said = [why for slip, why in step.mistakes.items() if equal(line, expression(slip))]
    if with_true_means and has_a_zero and not said:
        said = ["Check the sign and the factor of the part that adds up to zero."]
    if found := counterexample(line, target, adjust):
        should = "the derivative" if step.target else "the given line"
        results = f"Your line comes to {found.left}, and {should} to {found.right}."
        said.insert(0, f"Take {found.data}. {results}")
    if with_true_means:
        said.insert(0, "This step must hold with any number in place of a mean.")
    return " ".join(said) or "The rules of Σ do not lead there."


def _shape(term: sp.Expr) -> algebra.PolyElement:
    """What a term and all its plain multiples share."""
    return algebra.ratio(term).top.monic()


def _unfinished(step: Step, line: sp.Expr) -> str | None:
    for symbol in map(expression, step.outside):
        if any(total.has(symbol) for total in line.atoms(Sum)):
            return f"Your line is equal, but {SHOWN[symbol]} is still inside a Σ. Take it out."
    for text in step.terms:
        wanted = expression(text)
        alike = [term for term in terms(line) if _shape(term) == _shape(wanted)]
        if not equal(sp.Add(*alike), wanted):
            return (
                f"Your line is equal, but {text} does not yet stand in it once, "
                "as a term of its own."
            )
    return None
