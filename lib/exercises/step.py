"""Derive: write the next line. It must equal the given one, and reach the step's goal.

A step is written as a function of `lib.algebra`, so that SymPy loads only when it is needed.
"""

import reprlib
from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Real
from types import ModuleType
from typing import Any

from lib.exercises.feedback import Feedback, right, wrong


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

        line = self.build(algebra)
        target = line.given if line.target is None else line.target
        if not isinstance(answer, sp.Expr | Real) or getattr(answer, "is_Matrix", False):
            return wrong(
                "Write one expression, with no quotes and no = 0. Use the symbols x_i and y_i, "
                f"not the arrays x and y. You gave {reprlib.repr(answer)}."
            )
        answer = sp.sympify(answer)
        answer = answer.xreplace(
            {f: sp.nsimplify(f, rational=True) for f in answer.atoms(sp.Float)}
        )
        sums = answer.atoms(algebra.Sum)
        if unknown := answer.free_symbols - set(algebra.SYMBOLS):
            return wrong(f"{min(map(str, unknown))} is not one of this lesson's symbols.")
        if loose := answer.xreplace({s: sp.Dummy() for s in sums}).atoms(algebra.Entry):
            return wrong(
                f"{min(map(str, loose))} stands outside every Sum. "
                "It changes with i, so it has a meaning only inside one."
            )
        if answer == line.given:
            return wrong("That is the line you were given. Take it one step further.")
        if answer == 0:
            return wrong("Write what the expression turns into, not the 0 that it may equal.")

        if not algebra.equal(answer, target, line.means):
            if algebra.equal(answer, target, means=True):
                return wrong(
                    "That is true, but only because x̄ and ȳ are the means, so it skips ahead. "
                    "For this step, treat them as you would any constant."
                )
            found = algebra.counterexample(answer, target)
            if found is None:
                return wrong("The rules of Σ do not lead there. Use only + − * / ** and Sum.")
            data = ", ".join(f"{algebra.SYMBOLS[s]} = {value}" for s, value in found.data.items())
            should = "the given line" if line.target is None else "the derivative"
            slips = [m for m, slip in line.mistakes.items() if algebra.equal(answer, slip)]
            sides = f"Take {data}. Your line comes to {found.left}, and {should} to {found.right}."
            return wrong(" ".join([sides.replace("zoo", "a division by 0"), *slips]))

        for symbol in line.outside:
            if any(s.has(symbol) for s in sums):
                name = algebra.SYMBOLS[symbol]
                return wrong(f"Your line is equal, but {name} is still inside a Σ. Take it out.")
        for name, term in line.terms.items():
            parts = (part.as_independent(algebra.Sum)[1] for part in sp.Add.make_args(answer))
            if not any(part in sums and algebra.equal(part, term) for part in parts):
                return wrong(f"Your line is equal, but {name} is not yet a term of its own.")
        return right(line.praise)
