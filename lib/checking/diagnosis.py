"""Name the slip in a line, for steps and pages alike: find one small repair that makes it hold."""

import itertools
from collections.abc import Callable, Iterator, Mapping

from lib.algebra import shapes
from lib.algebra.expressions import Node, form, loose_entries, minus, times, walk
from lib.algebra.polynomials import TooHard, multiplier
from lib.algebra.typeset import text
from lib.checking.facts import CLOSED, Link, is_count
from lib.checking.notation import expression
from lib.checking.spellings import MATRICES, SUMS

N, TWO = Node("symbol", text="n"), Node("number", text="2")
MOST_REPAIRS = 400
Repairs = Iterator[tuple[Node, str]]


def _of_sums(node: Node) -> Repairs:
    if node.kind == "power" and node.parts[0].kind == "sum":
        each = node._replace(parts=node.parts[0].parts)
        yield Node("sum", (each,)), "A sum of squares is not the square of a sum."
    for a, b in itertools.permutations(range(len(node.parts) if node.kind == "times" else 0), 2):
        total, other = node.parts[a], node.parts[b]
        rest = [part for at, part in enumerate(node.parts) if at not in (a, b)]
        if total.kind == other.kind == "sum":
            joined = Node("sum", (times(*total.parts, *other.parts),))
            yield times(*rest, joined), "A sum of products is not a product of sums."
    if node.kind == "sum" and node.parts[0].kind == "add":
        squares = [part.parts[0] for part in node.parts[0].parts if part.text == "2" and part.parts]
        if len(squares) == len(node.parts[0].parts):
            whole = Node("power", (Node("add", tuple(squares)),), "2")
            yield Node("sum", (whole,)), "(u + v)² is not u² + v². It has a third term."


def _of_matrices(node: Node) -> Repairs:
    for at in range(len(node.parts) - 1 if node.kind == "times" else 0):
        a, b = node.parts[at : at + 2]
        swapped = times(*node.parts[:at], b, a, *node.parts[at + 2 :])
        if a.kind == b.kind == "transpose":
            yield swapped, "Transposing a product reverses the order of its factors."
        elif shapes.NUMBER not in (shapes.shape(a), shapes.shape(b)):
            yield swapped, "Two factors have changed places. With matrices, the order matters."


def _of_terms(node: Node) -> Repairs:
    for at, term in enumerate(node.parts if node.kind == "add" else ()):
        for mended, why in _of_one_term(term):
            yield node._replace(parts=(*node.parts[:at], mended, *node.parts[at + 1 :])), why


def _of_one_term(term: Node) -> Repairs:
    yield minus(term), "One term has the wrong sign."
    yield times(N, term), "One term is n times too small. A constant is added n times."
    yield Node("over", (term, N)), "One term is n times too large."
    yield times(TWO, term), "One term has lost a factor of 2."
    yield Node("over", (term, TWO)), "One term has a factor of 2 too many."


def _anywhere(node: Node, repair: Callable[[Node], Repairs]) -> Repairs:
    yield from repair(node)
    for at, part in enumerate(node.parts if node.kind != "name" else ()):
        for mended, why in _anywhere(part, repair):
            yield node._replace(parts=(*node.parts[:at], mended, *node.parts[at + 1 :])), why


def _with_letters_swapped(node: Node) -> Node:
    for vocabulary in (SUMS, MATRICES):
        ssr, sse = expression("SSR", vocabulary), expression("SSE", vocabulary)
        if node in (ssr, sse):
            return sse if node == ssr else ssr
    return node._replace(parts=tuple(map(_with_letters_swapped, node.parts)))


def _repairs(link: Link) -> Iterator[tuple[Link, str]]:
    swap = "Some books swap the two letters. Here SSR is Σ(ŷᵢ − ȳ)², and SSE is Σeᵢ²."
    yield Link(*map(_with_letters_swapped, link)), swap
    for repair in (_of_sums, _of_matrices, _of_terms):
        yield from ((Link(link.left, new), why) for new, why in _anywhere(link.right, repair))
        yield from ((Link(new, link.right), why) for new, why in _anywhere(link.left, repair))
    yield from ((Link(link.left, new), why) for new, why in _of_one_term(link.right))


def slip(
    link: Link,
    holds: Callable[[Link], bool],
    mistakes: Mapping[str, str],
    matches: Callable[[str], bool],
) -> str:
    """What has gone wrong, if that can be told. The mistakes that the author foresaw come first."""
    for message, mistake in mistakes.items():
        if matches(mistake):
            return message
    for mended, why in itertools.islice(_repairs(link), MOST_REPAIRS):
        try:
            is_a_change = shapes.fits(mended.gap) and not form(mended.gap).same(form(link.gap))
            if is_a_change and holds(mended):
                return why + _advice(link)
        except TooHard:
            continue
    if multiplier(form(link.left), form(link.right), is_count):
        return "One side is a multiple of the other: a factor has been lost, or gained."
    return _advice(link).strip()


def _advice(link: Link) -> str:
    """For a way of writing that seldom means what it seems to."""
    powers = [node for node in walk(link.gap, CLOSED) if node.kind == "power"]
    if any(power.parts[0].kind == "sum" for power in powers):
        return " Note that Sum(u)^2 squares the total. To square each term, write Sum((u)^2)."
    return ""


def outside_its_sum(line: Node) -> str:
    """A sentence about a letter with an i that stands outside every Σ."""
    if not (loose := loose_entries(line)):
        return ""
    return (
        f"{text(loose[0])} stands outside every Sum. Do the sum's brackets hold all of its terms? "
        "What changes with i cannot be taken out as a factor."
    )


def zero_divisor(line: Node, is_zero: Callable[[Node], bool]) -> str:
    divisors = [node.parts[1] for node in walk(line) if node.kind == "over"]
    divisors += [node.parts[0] for node in walk(line) if node.kind == "power" and "-" in node.text]
    if zeros := list(filter(is_zero, divisors)):
        advice = _advice(Link(line, line))
        return f"That divides by {text(zeros[0])}, which is always 0.{advice}"
    return ""
