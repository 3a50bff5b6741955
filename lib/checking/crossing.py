"""Crossing out: replace parts that are written in an expression by what they are known to be."""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lib.algebra import polynomials, shapes
from lib.algebra.expressions import NOUGHT, Node, form, same, split, times
from lib.algebra.polynomials import Form, TooHard
from lib.algebra.typeset import text
from lib.checking.facts import CLOSED, Known, is_constant, runs

MOST_WAYS = 64  # of crossing out in one expression. Those that replace least are kept.


class Change(NamedTuple):
    part: Node
    into: Node
    by: Known | None = None  # None where a matrix meets its inverse

    @property
    def verb(self) -> str:
        return "crossed out" if self.into == NOUGHT else "replaced" if self.by else "cancelled"


class Way(NamedTuple):
    result: Node
    changes: tuple[Change, ...] = ()


def described(changes: tuple[Change, ...]) -> str:
    """As in "Σeᵢ and Σxᵢeᵢ crossed out"."""
    parts: dict[str, list[str]] = {}
    for change in changes:
        parts.setdefault(change.verb, []).append(text(change.part))
    return " and ".join(f"{' and '.join(dict.fromkeys(parts[verb]))} {verb}" for verb in parts)


def _effort(changes: tuple[Change, ...]) -> tuple[int, ...]:
    """Zeros are plainer than formulas, and single sums plainer than whole brackets."""
    verbs = [change.verb for change in changes]
    brackets = sum(change.part.kind == "add" for change in changes)
    return verbs.count("replaced"), brackets, len(changes), verbs.count("crossed out")


def _could_hide_a_slip(changes: tuple[Change, ...]) -> bool:
    """A formula beside a zero that goes, or used both ways round, could turn that zero's sign."""
    if {"replaced", "crossed out"} <= {change.verb for change in changes}:
        return True
    return any(same(a.part, b.into) for a, b in itertools.combinations(changes, 2))


def changes_by(known: Known, part: Node) -> Iterator[Change]:
    """What one equation says that a part is. A zero may have been multiplied by a constant."""
    sides = [known.link, known.link[::-1]]
    if shapes.shape(known.link.gap) != shapes.NUMBER:
        sides += [(Node("transpose", (a,)), Node("transpose", (b,))) for a, b in sides]
    for side, other in sides:
        if form(other):
            if same(part, side) and not same(side, other):
                yield Change(part, other, known)
        elif same(part, side) or _is_multiple(part, side):
            yield Change(part, NOUGHT, known)


def _is_multiple(part: Node, zero: Node) -> bool:
    factor = polynomials.multiplier(form(part), form(zero), is_constant)
    return factor is not None and len(factor.bottom) == 1


def cancelling(part: Node) -> Iterator[Change]:
    """In a plain product, with no bracket to multiply out, a matrix may meet its inverse."""
    is_plain = part.kind in ("times", "power") and all(len(form(p).top) == 1 for p in part.parts)
    if is_plain and not same(part, shorter := Node("cancelled", (part,))):
        yield Change(part, shorter)


def ways(node: Node, changes: Callable[[Node], list[Change]]) -> list[Way]:
    """The expression as it stands, and then each way to cross out in it."""
    found = [Way(node)]
    if node.kind not in CLOSED and node.parts:
        inner = [ways(part, changes) for part in node.parts]
        found = list(_combined(node, inner))
        for start, stop, run in runs(node):
            if replaced := [Way(change.into, (change,)) for change in changes(run)]:
                found += _combined(node, [*inner[:start], replaced, *inner[stop:]])
    if node.kind == "sum" and node.parts[0].kind == "add":  # one of its terms may add up to zero
        choices = [[Way(total), *_crossed_out(changes(total))] for total in split(node).parts]
        found += [way for way in _combined(split(node), choices) if way.changes]
    found += [Way(change.into, (change,)) for change in changes(node)]
    return list(itertools.islice(_distinct(found), MOST_WAYS))


def _distinct(found: list[Way]) -> Iterator[Way]:
    """The plainest way to each result that can be worked out."""
    seen: list[Form] = []
    for way in sorted(found, key=lambda way: _effort(way.changes)):
        try:
            result = form(way.result)
        except TooHard:
            continue
        if not any(result.top == other.top and result.bottom == other.bottom for other in seen):
            seen.append(result)
            yield way


def _crossed_out(changes: list[Change]) -> list[Way]:
    return [Way(NOUGHT, (change,)) for change in changes if change.into == NOUGHT]


def _combined(node: Node, choices: list[list[Way]]) -> Iterator[Way]:
    """The node with one choice for each of its parts."""
    partial: list[tuple[tuple[Node, ...], tuple[Change, ...]]] = [((), ())]
    for options in choices:
        pairs = itertools.product(partial, options)
        partial = [((*parts, way.result), so_far + way.changes) for (parts, so_far), way in pairs]
        if len(options) > 1 or options[0].changes:
            partial = [pair for pair in partial if not _could_hide_a_slip(pair[1])]
            partial = sorted(partial, key=lambda pair: _effort(pair[1]))[:MOST_WAYS]
    for parts, changes in partial:
        yield Way(times(*parts) if node.kind == "times" else node._replace(parts=parts), changes)
