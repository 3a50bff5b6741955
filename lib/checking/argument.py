"""A page's argument: which of its links follow, from which lines, and whether it is complete."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from lib.algebra.expressions import NOUGHT, Node, form, holds, same, terms, under_sum, walk
from lib.algebra.polynomials import Form, multiplier
from lib.checking import notation
from lib.checking.examples import vanishes
from lib.checking.facts import (
    Formula,
    Known,
    Link,
    is_count,
    is_data,
    link_of,
    means,
    using,
    written_parts,
)
from lib.checking.moves import Knowledge, Move
from lib.checking.spellings import SUMS, Vocabulary

ESTIMATES = Node("symbol", text="b_0"), Node("symbol", text="b_1")


@dataclass
class Task:
    """From a given equation to a result, by any route. With none given, prove an identity."""

    result: str
    given: str = ""
    allowed: Mapping[str, str] = field(default_factory=dict)  # an equation → what it is called
    free: Mapping[str, str] = field(default_factory=dict)  # the same, for those used unwritten
    free_once_written: Mapping[str, str] = field(default_factory=dict)
    counted: tuple[str, ...] = ()  # sums that a line may not bring in by a leap
    vocabulary: Vocabulary = SUMS


class Verdict(NamedTuple):
    move: Move
    rests_on: frozenset[int]


@dataclass(eq=False)
class Claim:
    """One equals sign of the page."""

    link: Link
    line: int
    left_line: int  # where its left side was written
    previous: "Claim | None"  # the equals sign before it, in the same chain
    verdict: Verdict | None = None
    tried_on: int = 0  # how many equations were known at its last try
    leaps: bool = False  # it follows, but only by skipping what the task asks for


class Argument:
    def __init__(self, task: Task) -> None:
        self.task, self.claims = task, list[Claim]()
        self.result = self._link(task.result)
        self.given = self._link(task.given) if task.given else None
        counted = tuple(notation.expression(name, task.vocabulary) for name in task.counted)
        self.known = Knowledge(self.given, means(task.vocabulary), counted)
        self.known.formulas += self._formulas(task.free)
        self.unwritten = self._formulas(task.free_once_written)
        for equation, title in {**task.allowed, **task.free}.items():
            self.known.add(Known(self._link(equation), title))
        if self.given:
            self.known.add(Known(self.given, "the given equation"))

    def _link(self, equation: str) -> Link:
        return link_of(equation, self.task.vocabulary)

    def _formulas(self, titles: Mapping[str, str]) -> list[Formula]:
        return [Formula(title, (self._link(equation),)) for equation, title in titles.items()]

    def take(self, claim: Claim) -> None:
        self.claims.append(claim)
        self._try(claim)

    def look_back(self) -> None:
        """A claim may come before its proof. What it rests on is proved, so there is no circle."""
        while to_retry := [c for c in self.unshown() if c.tried_on < len(self.known.equations)]:
            for claim in to_retry:
                self._try(claim, in_hindsight=True)

    def unshown(self) -> list[Claim]:
        return [claim for claim in self.claims if not claim.verdict]

    def _try(self, claim: Claim, in_hindsight: bool = False) -> None:
        claim.tried_on = len(self.known.equations)
        for move in self.known.moves(claim.link):
            if in_hindsight and not self._may_look_ahead(claim.link, move):
                continue
            if self._leaps(claim.link, move):
                claim.leaps = True
                continue
            claim.verdict = Verdict(move, self._rests_on(claim, move))
            self._learn(claim)
            return

    def _may_look_ahead(self, link: Link, move: Move) -> bool:
        """Later lines may prove a claim, but may not excuse a wrong sign on a zero."""
        whole = link if NOUGHT in link else ()
        if any(vanishes(p) for side in link for p in written_parts(side) if p not in whole):
            sums_go = all(c.into == NOUGHT and c.part.kind != "add" for c in move.changes)
            return sums_go and not move.source
        return True

    def _solves(self, link: Link) -> bool:
        unknown = self.result.left
        return any(a == unknown and not holds(b, unknown) for a, b in (link, link[::-1]))

    def _leaps(self, link: Link, move: Move) -> bool:
        written_out = [change.part for change in move.changes]
        before = [*move.source.link, *written_out] if move.source else []
        brings_in_a_sum = self.known.shown(*link) - self.known.shown(*before)
        if not self.given:
            return bool(move.source and brings_in_a_sum)
        if brings_in_a_sum and self._uses_a_formula(move):
            return True
        sources = [known for known in move.knowns() if holds(known.link.gap, self.result.left)]
        from_the_given_unseen = any(k.link == self.given and not k.rests_on for k in sources)
        if from_the_given_unseen and not any(part.kind == "sum" for part in walk(link.gap)):
            return True  # the result in disguise, with no sum written anywhere
        ready = all(self.is_ready_to_solve(known.link) for known in sources)
        return self._solves(link) and not (sources and ready)

    def _uses_a_formula(self, move: Move) -> bool:
        links = [change.by.link for change in move.changes if change.by]
        return any(
            formula in move.formulas or any(self._states(link, formula) for link in links)
            for formula in self.known.formulas
        )

    def _states(self, link: Link, formula: Formula) -> bool:
        """Whether the link is true by this formula, and not without it."""
        basis = () if formula == self.known.means else (self.known.means,)
        if not basis and any(holds(link.gap, estimate) for estimate in ESTIMATES):
            return False
        return bool(using(link.gap, basis)) and not using(link.gap, (formula, *basis))

    def is_ready_to_solve(self, link: Link) -> bool:
        unknown = self.result.left
        return not under_sum(link.gap, unknown) and not self.has_other_unknowns(link)

    def has_other_unknowns(self, link: Link) -> bool:
        return any(holds(link.gap, self._link(equation).left) for equation in self.task.free)

    def _rests_on(self, claim: Claim, move: Move) -> frozenset[int]:
        """Its own lines, its sources, and the lines that state a formula which it uses."""
        lines = {claim.line, claim.left_line}.union(*(known.rests_on for known in move.knowns()))
        titles = {f.title for f in move.formulas} | {known.title for known in move.knowns()}
        formulas = [f for f in (self.known.means, *self.known.formulas) if f.title in titles]
        for earlier in self.claims:
            if earlier.verdict and any(self._states(earlier.link, f) for f in formulas):
                lines |= earlier.verdict.rests_on
        return frozenset(lines)

    def lines_behind(self, proof: Known) -> set[int]:
        """Those that it rests on, and those that work out a part of one, or show it to be zero."""
        spans = [span for claim in self.claims for span in self.spans(claim)]
        workings = [span for span in spans if NOUGHT in span.link or not form(span.link.gap)]
        lines, before = set(proof.rests_on), set[int]()
        while lines != before:  # a line that is added may have workings of its own
            before = set(lines)
            sides = [side for claim in self.claims if claim.line in lines for side in claim.link]
            parts = {form(part) for side in sides for part in written_parts(side) if part.parts}
            for span in workings:
                if any(_works_out(span.link, part) for part in parts):
                    lines |= span.rests_on
        return lines

    def _learn(self, claim: Claim) -> None:
        """Know the link, and that each side of its chain equals the first."""
        have = {known.link for known in self.known.equations if known.rests_on}
        for last in self.claims[self.claims.index(claim) :]:
            spans = self.spans(last)
            for known in spans[-1:] + spans[:1]:
                if known.link not in have:
                    have.add(known.link)
                    self.known.add(known)
        for formula in self.unwritten[:]:
            ours, its = (using(k.gap, (self.known.means,)) for k in (claim.link, *formula.links))
            if multiplier(ours, its, is_count) and not _has_an_estimate_in_a_sum(claim.link):
                self.unwritten.remove(formula)
                self.known.allow(formula)

    def spans(self, last: Claim) -> list[Known]:
        """What a chain says, as far back as it is shown: each earlier side equals this one."""
        found, rests_on = [], frozenset[int]()
        claim: Claim | None = last
        while claim and claim.verdict:
            rests_on |= claim.verdict.rests_on
            link = Link(claim.link.left, last.link.right)
            found.append(Known(link, f"line {last.line}", rests_on))
            claim = claim.previous
        return found

    def proof(self) -> Known | None:
        """The result, if the page has come to it."""
        spans = (span for claim in reversed(self.claims) for span in self.spans(claim))
        return next((span for span in spans if self.is_result(span.link)), None)

    def is_result(self, link: Link) -> bool:
        """Whether it has the result's terms, with nothing left to work out, either way round."""

        def alike(side: Node, wanted: Node) -> bool:
            ours, theirs = terms(side), terms(wanted)
            paired = all(any(same(term, other) for term in ours) for other in theirs)
            return paired and len(ours) == len(theirs)

        return any(all(map(alike, sides, self.result)) for sides in (link, link[::-1]))

    def stage(self) -> str:
        """How far the page has come: "start", "two unknowns" or "end"."""
        links = [claim.link for claim in self.claims if claim.verdict]
        if not self.given:
            return "end" if any(len(self.known.shown(*link)) > 1 for link in links) else "start"
        everything = (*self.known.formulas, self.known.means)
        given = using(self.given.gap, everything)
        thread = [k for k in links if multiplier(using(k.gap, everything), given, is_data)]
        if all(map(self.has_other_unknowns, [self.given, *thread])):
            return "two unknowns"
        return "end" if any(map(self.is_ready_to_solve, thread)) else "start"


def _has_an_estimate_in_a_sum(link: Link) -> bool:
    return any(under_sum(link.gap, estimate) for estimate in ESTIMATES)


def _works_out(link: Link, part: Form) -> bool:
    """What is zero, or is set to zero, may stand in the proof with another factor."""
    if vanishes(link.left):
        return bool(multiplier(form(link.left), part, is_count))
    return form(link.left).same(part)
