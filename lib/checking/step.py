"""Derive: write the next line. It must equal the given one, and reach the step's goal.

A step is written as a function of `lib.algebra`, so that SymPy loads only when it is needed.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Real
from types import ModuleType
from typing import Any

from lib.checking.feedback import Feedback, right, wrong


@dataclass
class Line:
    given: Any
    praise: str
    target: Any = None  # for a derivative; any other step must equal the given line
    outside: tuple[Any, ...] = ()  # goal: none of these is left inside a Σ
    terms: dict[str, Any] = field(default_factory=dict)  # goal: each of these sums is a term
    mistakes: dict[str, Any] = field(default_factory=dict)  # message → the wrong line
    means: bool = True  # whether the step may use what x̄ and ȳ stand for


@dataclass
class Step:
    build: Callable[[ModuleType], Line]

    def judge(self, answer: Any) -> Feedback:
        import sympy as sp

        from lib import algebra

        if isinstance(answer, Real) and not isinstance(answer, bool):
            answer = sp.sympify(answer)
        parts = sp.preorder_traversal(answer)
        if not all(isinstance(part, sp.Expr) and not part.is_Matrix for part in parts):
            return wrong(
                "Write one expression, with no quotes and no == 0. Use the symbols x_i and y_i, "
                "not the arrays x and y."
            )
        exact = {f: sp.nsimplify(f, rational=True) for f in answer.atoms(sp.Float)}
        answer, line = answer.xreplace(exact), self.build(algebra)
        for test in (_misspelt, _unequal, _unfinished):
            if fault := test(algebra, answer, line):
                return wrong(fault)
        return right(line.praise)


def _misspelt(a: ModuleType, answer: Any, line: Line) -> str | None:
    if unknown := answer.free_symbols - set(a.SYMBOLS):
        return f"{min(map(str, unknown))} is not one of this lesson's symbols."
    if loose := a.outside_sums(answer):
        return (
            f"{min(map(str, loose))} stands outside every Sum. It changes with i, so it has a "
            "meaning only inside one. Write Sum with a capital: np.sum is for arrays."
        )
    if answer == line.given:
        return "That is the line you were given. Take it one step further."
    if answer == 0:
        return "Write what the expression turns into, not the 0 that it may equal."
    return None


def _unequal(a: ModuleType, answer: Any, line: Line) -> str | None:
    target = line.given if line.target is None else line.target
    if a.equal(answer, target, line.means):
        return None
    if (found := a.counterexample(answer, target)) is None:
        return "The rules of Σ do not lead there. Use only + − * / ** and Sum."
    data = ", ".join(f"{a.SYMBOLS[symbol]} = {value}" for symbol, value in found.data.items())
    yours = found.left if found.left.is_finite else "a division by 0"
    should = "the given line" if line.target is None else "the derivative"
    said = [f"Take {data}. Your line comes to {yours}, and {should} to {found.right}."]
    if found.false_means:
        said.append("(This step must hold with any number in place of a mean.)")
    return " ".join(said + [why for why, slip in line.mistakes.items() if a.equal(answer, slip)])


def _unfinished(a: ModuleType, answer: Any, line: Line) -> str | None:
    for symbol in line.outside:
        if any(total.has(symbol) for total in answer.atoms(a.Sum)):
            return f"Your line is equal, but {a.SYMBOLS[symbol]} is still inside a Σ. Take it out."
    sums = [term.as_independent(a.Sum)[1] for term in answer.as_ordered_terms()]
    for name, wanted in line.terms.items():
        if not any(isinstance(term, a.Sum) and a.equal(term, wanted) for term in sums):
            return f"Your line is equal, but {name} is not yet a term of its own."
    return None
