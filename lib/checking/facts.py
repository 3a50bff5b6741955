"""What a page knows: equations, and formulas that may be used without being written."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from lib.algebra import polynomials, shapes
from lib.algebra.expressions import NOUGHT, Node, form, gap, has_index, split, terms, times, walk
from lib.algebra.polynomials import Factor, Form
from lib.checking.notation import equation
from lib.checking.spellings import MATRICES, SUMS, Vocabulary

CLOSED = ("name", "derivative")  # nothing inside these counts as written


class Link(NamedTuple):
    """One equals sign."""

    left: Node
    right: Node

    @property
    def gap(self) -> Node:
        return gap(self.left, self.right)


class Known(NamedTuple):
    link: Link
    title: str  # such as "line 2"
    rests_on: frozenset[int] = frozenset()  # its own line, and all the lines behind that


class Formula(NamedTuple):
    """Equations that may be put in anywhere, each for the first plain term of its left side."""

    title: str
    links: tuple[Link, ...]


Formulas = tuple[Formula, ...]


def link_of(text: str, vocabulary: Vocabulary = SUMS) -> Link:
    return Link(*equation(text, vocabulary))


@cache
def means(vocabulary: Vocabulary) -> Formula:
    letters = "y" if vocabulary is MATRICES else "xy"
    return Formula(
        "the means", tuple(link_of(f"Sum({z}_i) = n {z}_bar", vocabulary) for z in letters)
    )


@cache
def _solved(link: Link) -> tuple[Factor, Form]:
    factor = next(term.factors[0] for term in form(link.left).top if len(term.factors) == 1)
    return factor, polynomials.monomial([factor]) - form(link.gap)


@lru_cache(50_000)
def using(node: Node, formulas: Formulas) -> Form:
    """Its form, with the formulas put in."""
    result = form(node)
    for formula in formulas:
        for link in formula.links:
            result = polynomials.put(result, *_solved(link))
    return result


def is_count(factor: Factor) -> bool:
    return factor == "n"


def is_data(factor: Factor) -> bool:
    """Whether it is one number, with no estimate in it."""
    return factor not in ("b_0", "b_1") and not has_index(factor)


def is_constant(factor: Factor) -> bool:
    """Whether it is a letter with no i, and no sum."""
    return isinstance(factor, str) and not has_index(factor) and not factor.startswith("Σ")


def runs(product: Node) -> Iterator[tuple[int, int, Node]]:
    """Each stretch of two or more neighbouring factors, short of the whole product."""
    count = len(product.parts) if product.kind == "times" else 0
    for start in range(count):
        for stop in range(start + 2, count + 1):
            if stop - start < count and shapes.fits(run := times(*product.parts[start:stop])):
                yield start, stop, run


@lru_cache(4096)
def written_parts(node: Node) -> list[Node]:
    """What the reader can see in it, inner parts first. A sum shows each term's sum too."""
    found = []
    for part in walk(node, CLOSED):
        found += [part, *(run for _, _, run in runs(part))]
        if part.kind == "sum":
            found += split(part).parts
    return [part for part in reversed(found) if form(part) and part != NOUGHT]


@lru_cache(4096)
def hidden_zeros(link: Link, formulas: Formulas) -> list[Node]:
    """The parts of a link that the formulas make zero, where a wrong sign would go unseen."""
    named = [node.parts[0] for node in walk(link.gap, ("derivative",)) if node.kind == "name"]
    parts = [part for node in dict.fromkeys([*link, *named]) for part in written_parts(node)]
    zeros = [part for part in parts if not using(part, formulas)]
    for total in (part for part in parts if part.kind == "sum" and part.parts[0].kind == "times"):
        # In Σ(xᵢ + x̄)(yᵢ − ȳ), the x̄ multiplies such a zero. Only a deviation may do that unseen.
        sums = {factor: Node("sum", (factor,)) for factor in total.parts[0].parts}
        vanishing = [factor for factor in sums if not using(sums[factor], formulas)]
        if any(_has_constant_term(factor) for factor in sums if factor not in vanishing):
            zeros += [sums[factor] for factor in vanishing]
    return zeros


def _has_constant_term(node: Node) -> bool:
    indexed = {any(map(has_index, form(term).factors())) for term in terms(node)}
    return indexed == {True, False}
