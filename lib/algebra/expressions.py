"""An expression as it is written, and the form that it multiplies out to."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from lib.algebra import matrices, polynomials
from lib.algebra.matrices import Letter
from lib.algebra.polynomials import ONE, ZERO, Factor, Form, Term, TooHard, monomial


class Node(NamedTuple):
    """A "name", such as SSE, has one part: what it stands for. `form` lists the other kinds."""

    kind: str
    parts: tuple["Node", ...] = ()
    text: str = ""


NOUGHT = Node("number", text="0")
# k is p + 1, the number of coefficients.
X, Y, B = Letter("X", "n", "k"), Letter("Y", "n", "1"), Letter("b", "k", "1")
C, ONES = Letter("c", "k", "1"), Letter("1", "n", "1")
LETTERS = {rf"\mathbf{{{letter.name}}}": letter for letter in (X, Y, B, C, ONES)}
GRAM = (*matrices.flip((X,)), X)  # XᵀX, the one matrix that is known to have an inverse
COLUMNS: dict[Factor, matrices.Word] = {"{y}_i": (Y,), r"{\hat y}_i": (X, B)}  # by their entries


def has_index(factor: Factor) -> bool:
    """Whether it changes with i, and so cannot leave a Σ."""
    return isinstance(factor, str) and factor.endswith("_i")


@lru_cache(20_000)
def form(node: Node) -> Form:
    parts = [form(part) for part in node.parts]
    match node.kind:
        case "number":
            top, bottom = Fraction(node.text).as_integer_ratio()
            return monomial(count=top) / monomial(count=bottom)
        case "symbol":
            return monomial([node.text])
        case "matrix":
            return monomial(word=(LETTERS[node.text],))
        case "identity":
            return ONE
        case "zeros":
            return ZERO
        case "name":
            return parts[0]
        case "minus":
            return -parts[0]
        case "add":
            return sum(parts, ZERO)
        case "times":
            return math.prod(parts, start=ONE)
        case "over":
            return parts[0] / parts[1]
        case "power":
            return _power(parts[0], int(node.text))
        case "transpose":
            return parts[0].each_term(lambda t: monomial(t.factors, matrices.flip(t.word)))
        case "sum":
            return _add_up(parts[0])
        case "derivative":
            return polynomials.derivative(parts[0], node.text)
        case _:
            assert node.kind == "cancelled"
            return polynomials.cancelled(parts[0])


def _power(base: Form, exponent: int) -> Form:
    if exponent < 0 and any(term.word for term in base.top):
        if not base.same(monomial(word=GRAM)):
            raise TooHard("XᵀX is the only matrix here that is known to have an inverse.")
        base = monomial(word=(matrices.inverse(GRAM),))
    elif exponent < 0:
        base = ONE / base
    return math.prod([base] * abs(exponent), start=ONE)


def _add_up(summand: Form) -> Form:
    """The rules of Σ: split it into terms, take out each one's factor, and count a constant."""

    def total(term: Term) -> Form:
        entries = [factor for factor in term.factors if has_index(factor)]
        constant = monomial(factor for factor in term.factors if not has_index(factor))
        if not entries:
            return constant * monomial(["n"])
        if entries[0] in COLUMNS and len(entries) <= 2:  # a sum of products is a row times a column
            row, column = [(ONES,), *(COLUMNS[entry] for entry in entries)][-2:]
            return constant * monomial(word=matrices.flip(row) + column)
        return constant * monomial([f"Σ({','.join(map(str, entries))})"])

    if any(has_index(factor) for term in summand.bottom for factor in term.factors):
        raise TooHard("No rule of Σ deals with dividing by something that changes with i.")
    return summand.each_term(total)


def same(a: Node, b: Node) -> bool:
    """Whether they are equal by algebra alone, with the means and the estimates as free symbols."""
    return form(a).same(form(b))


def minus(node: Node) -> Node:
    return node.parts[0] if node.kind == "minus" else Node("minus", (node,))


def times(*factors: Node) -> Node:
    return Node("times", factors) if len(factors) > 1 else factors[0]


def gap(left: Node, right: Node) -> Node:
    return Node("add", (left, minus(right)))


def terms(node: Node) -> list[Node]:
    """What is added up in it, each with its sign."""
    if node.kind == "minus":
        return [minus(term) for term in terms(node.parts[0])]
    return [t for part in node.parts for t in terms(part)] if node.kind == "add" else [node]


def split(total: Node) -> Node:
    """A sum, as the sums of its terms."""
    return Node("add", tuple(Node("sum", (term,)) for term in terms(total.parts[0])))


def walk(node: Node, closed: tuple[str, ...] = ()) -> Iterator[Node]:
    """The node and all that is in it, but for what is inside a node of a closed kind."""
    yield node
    if node.kind not in closed:
        for part in node.parts:
            yield from walk(part, closed)


def loose_entries(node: Node) -> list[Node]:
    """The letters with an i that stand outside every Σ."""
    letters = [part for part in walk(node, ("sum", "name")) if part.kind in ("symbol", "name")]
    return [letter for letter in letters if any(map(has_index, form(letter).factors()))]


def holds(node: Node, symbol: Node) -> bool:
    return symbol in walk(node)


def under_sum(node: Node, symbol: Node) -> bool:
    return any(holds(part, symbol) for part in walk(node) if part.kind == "sum")
