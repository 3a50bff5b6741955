"""The shape of an expression in matrices, or the reason why it has none."""

from functools import lru_cache

from lib.algebra.expressions import LETTERS, Node, form, times
from lib.algebra.typeset import text

Shape = tuple[str, str]
ANY = "any"
NUMBER, IDENTITY, ZEROS = ("1", "1"), ("square", "square"), (ANY, ANY)
ONE_ADVICE = " The column of 1s is written ones, and the identity matrix I."
LONG = {"k": "(p + 1)"}


class Misfit(ValueError):
    """The shapes do not fit."""


@lru_cache(4096)
def shape(node: Node) -> Shape:
    shapes = [shape(part) for part in node.parts]
    match node.kind:
        case "matrix":
            return LETTERS[node.text].rows, LETTERS[node.text].columns
        case "identity":
            return IDENTITY
        case "zeros":
            return ZEROS
        case "name" | "minus":
            return shapes[0]
        case "transpose":
            return shapes[0][1], shapes[0][0]
        case "add":
            return shared_shape(node.parts, "added or subtracted")
        case "times":
            return _of_product(times(*node.parts[:-1]), node.parts[-1])
        case "power" if shapes[0][0] != shapes[0][1]:
            what = "an inverse" if node.text.startswith("-") else "powers"
            raise Misfit(f"{_described(node.parts[0])}, and only a square matrix has {what}.")
        case "over" if shapes[1] != NUMBER:
            raise Misfit(f"{_described(node.parts[1])}, and there is no dividing by a matrix.")
        case "power" | "over":
            return shapes[0]
        case "sum" if shapes[0] != NUMBER:
            raise Misfit(f"{_described(node.parts[0])}, and Sum adds up entries, such as e_i.")
        case _:
            return NUMBER


def shared_shape(nodes: tuple[Node, ...], doing: str) -> Shape:
    """The one shape of things that are added up, or set equal. A plain 0 suits any shape."""
    plain_zeros = [node for node in nodes if shape(node) == NUMBER and not form(node)]
    sized = [node for node in nodes if node not in plain_zeros and ANY not in shape(node)]
    if not sized:
        return shape(nodes[0])
    model = next((node for node in sized if shape(node) != IDENTITY), sized[0])
    rows, columns = shape(model)
    for node in sized:
        suits_a_square = shape(node) == IDENTITY and rows == columns != "1"
        if shape(node) != (rows, columns) and not suits_a_square:
            raise Misfit(
                f"The shapes do not fit: {_described(model)}, and {_described(node)}. "
                f"Only things of one shape can be {doing}."
                + (ONE_ADVICE if "1" in (model.text, node.text) else "")
            )
    return rows, columns


def _of_product(left: Node, right: Node) -> Shape:
    a, b = shape(left), shape(right)
    if (a == NUMBER) != (b == NUMBER) and not form(left if a == NUMBER else right):
        return ZEROS  # a plain 0 stands for zeros of whatever shape fits
    if a == NUMBER or b == NUMBER:
        return b if a == NUMBER else a
    if IDENTITY in (a, b):
        return b if a == IDENTITY else a
    if a[1] == b[0] or ANY in (a[1], b[0]):
        return a[0], b[1]
    neighbour = left.parts[-1] if left.kind == "times" else left
    advice = "The columns of the first must match the rows of the second."
    if b[1] == shape(neighbour)[0] and neighbour.kind == right.kind == "transpose":
        advice = "Transposing a product reverses the order of its factors."
    elif b[1] == shape(neighbour)[0] or b[1] == a[0]:
        advice = "Have two factors changed places? With matrices, the order matters."
    raise Misfit(f"The shapes do not fit: {_described(left)}, and {_described(right)}. {advice}")


def _described(node: Node) -> str:
    rows, columns = (LONG.get(size, size) for size in shape(node))
    words = {NUMBER: "a single number", IDENTITY: "a square matrix"}
    return f"{text(node)} is {words.get(shape(node), f'{rows} × {columns}')}"


def fits(node: Node) -> bool:
    try:
        shape(node)
    except Misfit:
        return False
    return True
