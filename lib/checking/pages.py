"""Judge a whole derivation, one equals sign at a time.

Each must hold by algebra alone, or be the given equation rearranged. It may lean on what the means
stand for, and on what the page allows, and is marked when it does.
"""

from collections.abc import Iterator
from typing import NamedTuple

import sympy as sp

from lib import algebra
from lib.algebra import MEANS, Facts, Sum, b0, b1, equal, n, rearranges, terms, x_i, y_hat_i
from lib.checking import notation
from lib.checking.derivation import Page
from lib.checking.examples import Data, counterexample, value
from lib.checking.feedback import Feedback, Line, right, so_far, wrong

MOST_LINES, MOST_TERMS = 40, 12
ZERO = sp.S.Zero
WRONG_FACTORS = [-1, 2, -2, sp.S.Half, -sp.S.Half, sp.Rational(2, 3), n, 1 / n]


class Fault(Exception):
    """A line does not follow."""


class Link(NamedTuple):
    left: sp.Expr
    right: sp.Expr

    @property
    def gap(self) -> sp.Expr:
        return self.left - self.right

    def scaled_terms(self, factor: sp.Expr) -> Iterator[tuple[sp.Expr, sp.Expr]]:
        """Each term, and the gap as it would be if that term had been multiplied by the factor."""
        for side, sign in ((self.left, 1), (self.right, -1)):
            for term in terms(side)[:MOST_TERMS]:
                yield term, self.gap + sign * (factor - 1) * term


def _meaning(text: str) -> sp.Expr:
    return _on_the_line(notation.expression(text))


def _on_the_line(expression: sp.Expr) -> sp.Expr:
    return expression.xreplace({y_hat_i: b0 + b1 * x_i})


def judge(page: Page, answer: object) -> Feedback:
    if not isinstance(answer, str):
        return wrong(
            'Write the page as text between triple quotes, """, with one equation to a line.'
        )
    texts = [text for line in answer.splitlines() if (text := line.partition("#")[0].strip())]
    texts = [text for text in texts if text.strip(".… ")]
    if len(texts) > MOST_LINES or sum(text.count("=") for text in texts) > 2 * MOST_LINES:
        return wrong(f"That is over {MOST_LINES} lines. The shortest route takes fewer than ten.")
    work, shown = Work(page), []
    for number, text in enumerate(texts, 1):
        latex = ""
        try:
            sides = notation.read(text)
            latex = " = ".join(side.latex if side else "" for side in sides)
            values = [side and _on_the_line(side.value) for side in sides]
            shown.append(Line(latex, "✓", work.take(values)))
        except (Fault, notation.Unreadable, algebra.TooHard) as fault:
            return wrong(
                f"Line {number}: {fault}{notation.advice(latex)}", [*shown, Line(latex, "✗")]
            )
    if not work.arrived:
        return so_far(work.nudge(), shown)
    if not work.shows_its_steps():
        return wrong(f"That is the result, but the page leaps to it. {page.nudges['leap']}", shown)
    return right(page.praise, shown)


class Work:
    """A page, as far as it has been read."""

    def __init__(self, page: Page) -> None:
        self.page = page
        allowed = tuple((_meaning(k), _meaning(v)) for k, v in page.allowed.items())
        self.everything: Facts = MEANS + allowed
        self.levels = {"": (), "uses what the means stand for": MEANS}
        self.levels[f"uses {page.allowance}"] = self.everything
        self.given = _meaning(page.given) if page.given else None
        self.result = Link(*map(_meaning, page.result.split("=")))
        self.thread = self.given  # the latest form of the given equation
        self.chain: list[sp.Expr] = []  # the sides of the latest run of equals signs
        self.steps: list[Link] = []  # those before the result
        self.arrived = False

    def take(self, sides: list[sp.Expr | None]) -> str:
        """Follow one line, and return what it leans on."""
        first, *rest = sides
        if first is not None:
            self.chain = [first]
        elif not self.chain:
            self.chain = [self.given if self.given is not None else self.result.left]
        notes = []
        for side in rest:
            link = Link(self.chain[-1], side)
            if about_one_point := notation.misplaced(link):
                if not equal(link.gap, ZERO, self.everything):
                    raise Fault(f"It is not true of each point. {about_one_point}")
                notes.append(self._level(link, ZERO))
            else:
                notes.append(self._follow(link))
            self.chain.append(side)
            self.arrived |= any(self._is_result(Link(earlier, side)) for earlier in self.chain[:-1])
            repeats = link.gap == 0 or any(link.gap in (s.gap, -s.gap) for s in self.steps)
            if not (
                self.arrived or repeats or about_one_point or self.given in (link.gap, -link.gap)
            ):
                self.steps.append(link)
        return "; ".join(dict.fromkeys(filter(None, notes)))

    def _follow(self, link: Link) -> str:
        if equal(link.gap, ZERO, self.everything):
            if not (
                link.left.has(Sum) or link.right.has(Sum) or link.gap != 0 or len(self.chain) > 1
            ):
                raise Fault(
                    "It is true, but it has lost the thread: it says nothing about the data."
                )
            note = self._level(link, ZERO)
        elif self.given is not None and rearranges(link.gap, self.given, self.everything):
            note, self.thread = self._level(link, self.thread), link.gap
        else:
            raise Fault(self._why_not(link))
        return note

    def _level(self, link: Link, source: sp.Expr) -> str:
        """The least that a true link leans on, to come from its source."""

        def follows(gap: sp.Expr, facts: Facts) -> bool:
            return rearranges(gap, source, facts) if source != 0 else equal(gap, ZERO, facts)

        note = next(note for note, facts in self.levels.items() if follows(link.gap, facts))
        zeros = self._zeros(link) if note else []
        for term in zeros:
            sums = [factor for factor in sp.Mul.make_args(term) if isinstance(factor, Sum)]
            joined = term / sp.Mul(*sums) * Sum(sp.Mul(*(total.args[0] for total in sums)))
            if len(sums) > 1 and any(follows(link.gap + s * (joined - term), ()) for s in (1, -1)):
                raise Fault(
                    "Both sides happen to be equal, but a sum of products is not a product of sums."
                )
        for factor in WRONG_FACTORS if zeros else []:  # a zero hides any slip in what multiplies it
            for term, mended in link.scaled_terms(factor):
                if term in zeros and follows(mended, ()):
                    raise Fault(
                        "It is true only because one of its terms is zero, which hides a slip. "
                        "Check the sign and the factor of the term that adds up to zero."
                    )
        return note

    def _zeros(self, link: Link) -> list[sp.Expr]:
        parts = [term for side in link for term in terms(side)[:MOST_TERMS] if term != 0]
        return [term for term in parts if equal(term, ZERO, self.everything)]

    def _holds(self, gap: sp.Expr) -> bool:
        if equal(gap, ZERO, self.everything):
            return True
        return self.given is not None and rearranges(gap, self.given, self.everything)

    def _is_slip(self, link: Link, slip: sp.Expr) -> bool:
        if self.given is None:  # no estimate is left to tell one multiple from another
            return any(equal(sign * link.gap, slip) for sign in (1, -1))
        return rearranges(link.gap, slip, self.everything)

    def _why_not(self, link: Link) -> str:
        def solved(data: Data) -> Data:
            if self.result.left != b0:
                data = data | {b1: value(_meaning("Sxy / Sxx"), data)}
            return data | {b0: value(_meaning("y_bar - b1 x_bar"), data)}

        if (found := counterexample(*link, solved)) is None:
            return (
                "It is true, but it has lost the thread: "
                "no step leads back from it to the line above."
            )
        said = (
            f"It does not follow. Take {found.data}. The lines above hold, but here the left side "
            f"is {found.left} and the right is {found.right}."
        )
        for slip, why in self.page.mistakes.items():
            if self._is_slip(link, _meaning(slip)):
                return f"{said} {why}"
        for factor, why in [
            (-1, "One term has the wrong sign."),
            (n, "One term has lost a factor of n. A constant is added n times."),
            (1 / n, "One term has a factor of n too many."),
        ]:
            if any(self._holds(mended) for _, mended in link.scaled_terms(factor)):
                return f"{said} {why}"
        return said

    def _is_result(self, link: Link) -> bool:
        """Whether it has the result's terms, with nothing left to work out, either way round."""

        def alike(side: sp.Expr, wanted: sp.Expr) -> bool:
            ours, theirs = terms(side), terms(wanted)
            paired = all(any(equal(term, other) for term in ours) for other in theirs)
            return paired and len(ours) == len(theirs)

        return any(all(map(alike, sides, self.result)) for sides in (link, link[::-1]))

    def stage(self) -> str:
        """How far the steps have come."""
        if self.given is None:
            showing = any(map(self._zeros, self.steps)) or not all(
                equal(step.gap, ZERO, MEANS) or self._is_all_but_the_result(step)
                for step in self.steps
            )
            return "end" if showing else "start"
        unknown = self.result.left
        lines = [step.gap for step in self.steps if not equal(step.gap, ZERO, self.everything)]
        freed = any(not any(total.has(unknown) for total in line.atoms(Sum)) for line in lines)
        return "end" if freed else "start"

    def nudge(self) -> str:
        if self.thread is not None and self.page.allowed and self.thread.has(b0):
            return self.page.nudges["allowed"]
        return self.page.nudges[self.stage()]

    def shows_its_steps(self) -> bool:
        in_between = [step for step in self.steps if not self._is_all_but_the_result(step)]
        return bool(in_between or len(self.steps) > 1) and self.stage() == "end"

    def _is_all_but_the_result(self, step: Link) -> bool:
        return rearranges(step.gap, self.result.gap)
