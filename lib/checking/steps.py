"""Derive: one step, written as text in the learner's own notation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from numbers import Real

from lib.algebra import shapes
from lib.algebra.expressions import NOUGHT, Node, form, gap, same, terms, under_sum, walk
from lib.algebra.polynomials import TooHard, multiplier
from lib.algebra.typeset import latex, text
from lib.checking import crossing, diagnosis, examples, notation, spellings
from lib.checking.facts import Known, Link, hidden_zeros, means, using
from lib.checking.feedback import Feedback, Line, right, unfinished, wrong
from lib.checking.notation import Unfinished, Unreadable
from lib.checking.spellings import SUMS, Vocabulary


@dataclass
class Step:
    """The answer must equal the given line, or the target if there is one, and reach the goal."""

    given: str
    praise: str
    target: str = ""  # for a derivative
    outside: tuple[str, ...] = ()  # goal: none of these is left inside a Σ, but for in `terms`
    terms: tuple[str, ...] = ()  # goal: each of these is a term of its own
    goals: Mapping[str, Callable[[Node], bool]] = field(default_factory=dict)  # what to say → test
    mistakes: dict[str, str] = field(default_factory=dict)  # what to say → the wrong line
    means: bool = True  # whether the step may use, unseen, what x̄ and ȳ stand for
    vocabulary: Vocabulary = SUMS

    def judge(self, answer: object) -> Feedback:
        shown: list[Line] = []
        try:
            line = self._read(answer)
            shown.append(Line(latex(line)))
            fault = self._idle(line) or self._unequal(line) or self._short_of_the_goal(line)
        except Unfinished as trouble:
            return unfinished(str(trouble))
        except (Unreadable, TooHard, shapes.Misfit) as trouble:
            fault = str(trouble)
        return wrong(fault, shown) if fault else right(self.praise, shown)

    def _authors(self, written: str) -> Node:
        return notation.expression(written, self.vocabulary)

    def _read(self, answer: object) -> Node:
        if isinstance(answer, Real) and answer is not False and answer == 0:
            return NOUGHT
        if not isinstance(answer, str):
            from lib.algebra.symbols import as_text

            if not (answer := as_text(answer)):
                raise Unreadable(
                    "That has the numbers of one data set in it, and a derivation is for any data. "
                    "Write it in quotes, with symbols and not the arrays x and y. "
                    + self.vocabulary.summary
                )
        if eaten := spellings.eaten_backslash(answer):
            raise Unreadable(eaten)
        if len(answer) > notation.LONGEST:
            raise Unreadable(f"That is over {notation.LONGEST:,} characters long.")
        written = " ".join(spellings.standard(answer).replace("$", " ").split())
        sides = [side for side in notation.read(written, self.vocabulary, {}) if side]
        if len(sides) == 2 and sides[1] == NOUGHT:  # the equation, and not just its left side
            return sides[0]
        if len(sides) == 2 and (sides[0] == self._authors(self.given) or _has_derivative(sides[0])):
            if not same(sides[0], self._authors(self.target or self.given)):
                raise Unreadable("The left side is not what the task asks for.")
            return sides[1]
        if len(sides) > 1:
            raise Unreadable(
                "Write one expression, with no equals sign: only what the line turns into."
            )
        return sides[0]

    def _idle(self, line: Node) -> str:
        if line == self._authors(self.given):
            return "That is the line you were given. Take it one step further."
        if line == NOUGHT:
            return "Write what the expression turns into, not the 0 that it may equal."
        if _has_derivative(line):
            return "That names the derivative. Now work it out."
        always_zero = diagnosis.zero_divisor(line, lambda part: not self._with_means(part))
        return diagnosis.outside_its_sum(line) or always_zero

    def _with_means(self, node: Node) -> object:
        return using(node, (means(self.vocabulary),))

    def _follows(self, link: Link) -> bool:
        """By algebra, by a written Σxᵢ that has become nx̄, or by the means if no zero is shown."""
        formula = means(self.vocabulary)

        def changes(part: Node) -> list[crossing.Change]:
            knowns = [Known(equation, formula.title) for equation in formula.links]
            return [change for known in knowns for change in crossing.changes_by(known, part)]

        ways = crossing.ways(link.right, changes)
        if any(not form(Node("cancelled", (gap(link.left, way.result),))) for way in ways):
            return True
        return self.means and not self._with_means(link.gap) and not hidden_zeros(link, (formula,))

    def _unequal(self, line: Node) -> str:
        target = self._authors(self.target or self.given)
        if not shapes.fits(gap(target, line)):
            shapes.shared_shape((target, line), "equal")
        if self._follows(link := Link(target, line)):
            return ""
        said = diagnosis.slip(
            link,
            holds=lambda mended: mended.left == target and not form(mended.gap),
            mistakes=self.mistakes,
            matches=lambda mistake: same(line, self._authors(mistake)),
        )
        if not said and examples.vanishes(link.gap) and self._with_means(link.gap):
            return "That is equal for the best line. But this step asks for algebra alone."
        data_sets = examples.other_lines()
        if not self._with_means(link.gap):
            data_sets = examples.other_means()
            if not said and hidden_zeros(Link(line, NOUGHT), (means(self.vocabulary),)):
                said = "Check the sign and the factor of the part that adds up to zero."
            said = f"This step must hold with any number in place of a mean. {said}"
        if found := examples.counterexample(line, target, data_sets):
            should = "the derivative" if self.target else "the given line"
            results = f"Your line comes to {found.left}, and {should} to {found.right}."
            said = f"Take {found.data}. {results} {said}"
        return said.strip() or "The rules of algebra do not lead there."

    def _short_of_the_goal(self, line: Node) -> str:
        rest = terms(line)
        for written in self.terms:
            wanted = self._authors(written)
            alike = [t for t in rest if multiplier(form(t), form(wanted), _no_letter)]
            if not same(Node("add", tuple(alike)), wanted):
                return (
                    f"Your line is equal, but {written} does not yet stand in it once, "
                    "as a term of its own."
                )
            rest = [term for term in rest if term not in alike]
        sums = [part for term in rest for part in walk(term) if part.kind == "sum"]
        if self.outside and any(p.kind == "sum" for total in sums for p in walk(total.parts[0])):
            return "Your line is equal, but it has a Σ inside a Σ. That is a constant: take it out."
        for symbol in map(self._authors, self.outside):
            if any(under_sum(term, symbol) for term in rest):
                return f"Your line is equal, but {text(symbol)} is still inside a Σ. Take it out."
        unmet = [why for why, is_met in self.goals.items() if not is_met(line)]
        return f"Your line is equal, but {unmet[0]}" if unmet else ""


def _has_derivative(node: Node) -> bool:
    return any(part.kind == "derivative" for part in walk(node))


def _no_letter(_: object) -> bool:
    return False
