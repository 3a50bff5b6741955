"""How a link comes from what is already known. There are three moves.

1. Algebra: its sides are equal by the rules of Σ and of matrices, with every symbol free.
2. Crossing out: on one side, written parts are replaced by what they are known to be.
3. Rearranging: it is a multiple of a known equation, after crossing out in that equation alone.

For the best line so much is zero that nearly any line is true, so being true earns nothing.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from lib.algebra.expressions import NOUGHT, Node, form, gap, loose_entries, same, split, terms, walk
from lib.algebra.polynomials import multiplier
from lib.checking import crossing
from lib.checking.crossing import Change, Way
from lib.checking.examples import vanishes
from lib.checking.facts import (
    Formula,
    Formulas,
    Known,
    Link,
    hidden_zeros,
    is_count,
    is_data,
    using,
    written_parts,
)

RECENT = 8  # equations in which to try crossing out, and as many again that show a counted sum


class Move(NamedTuple):
    source: Known | None = None  # what is rearranged
    changes: tuple[Change, ...] = ()
    formulas: Formulas = ()  # used without being written

    def knowns(self) -> list[Known]:
        return [known for known in (self.source, *(c.by for c in self.changes)) if known]


class Knowledge:
    """The equations that are known, newest last, and the formulas that need not be written."""

    def __init__(self, given: Link | None, means: Formula, counted: tuple[Node, ...]) -> None:
        self.given, self.means = given, means
        self.counted = counted  # sums that a line must show for itself, and not inside a bracket
        self.equations: list[Known] = []
        self.implied_zeros: list[Known] = []  # these are only ever crossed out
        self._zeros: dict[Node, list[Change]] = {}  # answers, for as long as nothing is learnt
        self.formulas: list[Formula] = []

    def add(self, known: Known) -> None:
        """Learn an equation. What it shows to be made of zeros is known to be zero from then on."""
        self.equations.append(known)
        self._zeros.clear()
        while zero := next(self._new_zeros(), None):  # one may lead to another
            self.implied_zeros.append(zero)
            self._zeros.clear()

    def _new_zeros(self) -> Iterator[Known]:
        for known in self.equations:
            for side, other in (known.link, known.link[::-1]):
                could_be_zero = form(side) and form(other) and vanishes(side)
                if not could_be_zero or self.is_zero(side) or self.wraps_counted_sums(side):
                    continue
                for way in crossing.ways(other, self.zeros):
                    if not form(way.result):
                        behind = [change.by.rests_on for change in way.changes if change.by]
                        yield Known(Link(side, NOUGHT), known.title, known.rests_on.union(*behind))

    def only_drops_zeros(self, link: Link) -> bool:
        """Whether it holds by algebra, once some zeros on one side are crossed out."""
        return any(
            same(way.result, other)
            for side, other in (link, link[::-1])
            for way in crossing.ways(side, self.zeros)
        )

    def is_zero(self, part: Node) -> bool:
        return bool(self.zeros(part))

    def allow(self, formula: Formula) -> None:
        self.formulas.append(formula)
        self._zeros.clear()

    def zeros(self, part: Node) -> list[Change]:
        """The change that crosses it out, if there is one."""
        if part not in self._zeros:
            self._zeros[part] = self._find_zero(part)
        return self._zeros[part]

    def _find_zero(self, part: Node) -> list[Change]:
        if not form(part) or not vanishes(part) or self.wraps_counted_sums(part):
            return []
        for known in [*reversed(self.equations), *self.implied_zeros]:
            for change in crossing.changes_by(known, part):
                if change.into == NOUGHT:
                    return [change]
        for formulas in self.free()[1:]:
            if not using(part, formulas):
                return [Change(part, NOUGHT, Known(Link(part, NOUGHT), formulas[0].title))]
        return []

    def wraps_counted_sums(self, part: Node) -> bool:
        return part.kind not in ("name", "sum") and bool(self.shown(part))

    def shown(self, *nodes: Node) -> set[Node]:
        """Which of the counted sums stand in these, under any name."""
        return {total for node in nodes for total in _among(node, self.counted)}

    def free(self) -> list[Formulas]:
        """What may be used unwritten, least first. Two formulas at once would prove too much."""
        alone = [(formula,) for formula in self.formulas]
        return [(), (self.means,), *alone, *((*formula, self.means) for formula in alone)]

    def moves(self, link: Link) -> Iterator[Move]:
        """Each way in which the link follows, the plainest first."""
        usable = [formulas for formulas in self.free() if not hidden_zeros(link, formulas)]
        zeros = [part for side in link for part in written_parts(side) if vanishes(part)]
        if not form(link.gap):
            yield Move()
        if zeros and loose_entries(link.gap):  # a zero would make it true of each point, by luck
            return
        search = _Search(self, link, zeros)
        sources = self.equations[::-1]
        for source in sources:
            yield from search.rearranging(source, [Way(source.link.gap)], [()])
        yield from search.crossing_out([()])
        yield from (Move(formulas=f) for f in usable[1:] if not using(link.gap, f))
        for source in sources:
            yield from search.rearranging(source, [Way(source.link.gap)], usable[1:])
        about_the_result = [known for known in sources if self.shown(*known.link)]
        for source in dict.fromkeys(sources[:RECENT] + about_the_result[:RECENT]):
            yield from search.rearranging(source, search.ways(source.link.gap)[1:], usable)
        yield from search.crossing_out(usable[1:])
        if not zeros:
            yield from search.writing_out_names(sources, usable)


class _Search:
    """The moves that one link might come by."""

    def __init__(self, knowledge: Knowledge, link: Link, zeros: list[Node]) -> None:
        self.knowledge, self.link = knowledge, link
        self.changes, self.ways = cache(self._changes), cache(self._ways)
        everything = (*knowledge.formulas, knowledge.means)
        given, ours = knowledge.given, using(link.gap, everything)
        is_the_given = given and multiplier(ours, using(given.gap, everything), is_data)
        self.may_hold = is_data if is_the_given else is_count
        self.shows_a_zero = NOUGHT not in link and any(using(z, (knowledge.means,)) for z in zeros)
        # Where a formula may not be used unseen, it can still be put in part by part.
        self.spelt_out = [
            Known(equation, formula.title)
            for formula in everything
            for equation in formula.links
            if hidden_zeros(link, (formula, knowledge.means))
        ]

    def _changes(self, part: Node) -> list[Change]:
        found = self.knowledge.zeros(part)
        if part.kind == "number" or not form(part) or self.knowledge.wraps_counted_sums(part):
            return found
        found = found + list(crossing.cancelling(part))
        for known in [*self.knowledge.equations[::-1], *self.spelt_out]:
            for change in crossing.changes_by(known, part):
                if not any(same(change.into, other.into) for other in found):
                    found.append(change)
        return found

    def _ways(self, node: Node) -> list[Way]:
        return crossing.ways(node, self.changes)

    def crossing_out(self, usable: list[Formulas]) -> Iterator[Move]:
        for formulas in usable:
            for side, other in (self.link, self.link[::-1]):
                for result, changes in self.ways(side)[1:]:
                    if not using(gap(result, other), formulas):
                        yield Move(None, changes, formulas)

    def rearranging(self, source: Known, ways: list[Way], usable: list[Formulas]) -> Iterator[Move]:
        for result, changes in ways:
            for formulas in usable:
                if self._is_multiple(self.link.gap, result, formulas):
                    yield Move(source, changes, formulas)

    def writing_out_names(self, sources: list[Known], usable: list[Formulas]) -> Iterator[Move]:
        """Where no zero is in sight, names such as SST may be written out on both sides."""

        def of_names(part: Node) -> list[Change]:
            return self.changes(part) if part.kind == "name" else []

        for result, changes in crossing.ways(self.link.gap, of_names)[1:]:
            for formulas in usable:
                if not using(result, formulas):
                    yield Move(None, changes, formulas)
                for source in sources:
                    if self._is_multiple(result, source.link.gap, formulas):
                        yield Move(source, changes, formulas)

    def _is_multiple(self, line: Node, source: Node, formulas: Formulas) -> bool:
        if not multiplier(using(line, formulas), using(source, formulas), self.may_hold):
            return False
        if not using(source, (self.knowledge.means,)):  # a zero added to anything would pass
            return False
        return not self.shows_a_zero or _share_a_term(line, source)


@lru_cache(4096)
def _among(node: Node, totals: tuple[Node, ...]) -> set[Node]:
    parts = [part for part in walk(node) if part.kind in ("sum", "times")]
    parts += [term for part in parts if part.kind == "sum" for term in split(part).parts]
    return {total for total in totals if any(same(part, total) for part in parts)}


def _share_a_term(line: Node, source: Node) -> bool:
    """Whether a term has been carried over, times just what the whole equation is multiplied by.

    A wrong sign on a zero gives a multiple of "that zero = 0" too, but carries no term over.
    """
    ours, theirs = ([form(term) for term in terms(node) if form(term)] for node in (line, source))
    return any((a * form(source)).same(b * form(line)) for a in ours for b in theirs)
