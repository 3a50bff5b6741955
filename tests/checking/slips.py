"""Seeded wrong pages, and an oracle in exact fractions that shares no code with the checker.

The oracle compares a changed page with the right one, link by link. A link is two neighbouring
sides of a chain of equals signs.

* A link that is false at the least-squares fit, or has no value there, is FALSE. So is a
  formula for a derivative that is false for some other line.
* A link that is true there is a HIDDEN slip, true only thanks to a zero, unless it has an excuse:
  - it says what it said before, multiplied through by a number; or
  - it is an identity, perhaps once some zeros written on one of its sides are crossed out, or a
    matrix is cancelled there against its inverse. This covers every other true `... = 0`.
* A page whose changed links all have an excuse is not counted as wrong.

Excuses are tried away from the fit, where the estimates are any numbers. The means keep their
meaning there, as does the intercept's formula where it may be used unwritten, except in a link
that shows a sum which they make zero.
"""

import random
import re
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from routes import INTERCEPT, MATRICES, SLOPE, THEOREM

FALSE, HIDDEN = "false", "hidden"

# Reading and writing. A tree is a name, or a tuple of an operation and its operands.

TOKEN = re.compile(r"dSSE/db[01]|\^(?:T|-1|2)|\w+|\S")
POWERS = ("^2", "^T", "^-1")


@cache
def parse(text):
    tokens = ["", *reversed(TOKEN.findall(text))]

    def terms():
        found = [] if tokens[-1] == "-" else [term()]
        while tokens[-1] in ("+", "-"):
            found.append(("-", term()) if tokens.pop() == "-" else term())
        return join("+", found)

    def term():
        found = []
        while tokens[-1] not in ("", "+", "-", ")", "/"):
            found.append(factor())
        if tokens[-1] == "/":
            tokens.pop()
            return ("/", join("*", found), factor())
        return join("*", found)

    def factor():
        tree = tokens.pop()
        if tree == "Sum":
            assert tokens.pop() == "(", text
            tree = ("Sum", terms())
            assert tokens.pop() == ")", text
        elif tree == "(":
            tree = terms()
            assert tokens.pop() == ")", text
        while tokens[-1] in POWERS:
            tree = (tokens.pop(), tree)
        return tree

    tree = terms()
    assert tokens == [""], text
    return tree


def join(operation, operands):
    return operands[0] if len(operands) == 1 else (operation, *operands)


def kind(tree):
    return "name" if isinstance(tree, str) else tree[0]


def write(tree, bracket=()):
    if kind(tree) in bracket:
        return f"({write(tree)})"
    loose = ("+", "-", "/")
    match tree:
        case ("+", *terms):
            return " + ".join(write(term, ("+",)) for term in terms).replace("+ -", "- ")
        case ("-", term):
            return "-" + write(term, ("+", "-"))
        case ("*", *factors):
            return " ".join(write(factor, loose) for factor in factors)
        case ("/", top, bottom):
            return f"{write(top, loose)}/{write(bottom, (*loose, '*'))}"
        case ("Sum", body):
            return f"Sum({write(body)})"
        case (power, base):
            return write(base, (*loose, "*", *POWERS)) + power
    return tree


def parts(tree, path=()):
    """Every subtree, with the path to it."""
    yield path, tree
    if kind(tree) != "name":
        for k in range(1, len(tree)):
            yield from parts(tree[k], (*path, k))


def put(tree, path, new):
    if not path:
        return new
    k = path[0]
    return (*tree[:k], put(tree[k], path[1:], new), *tree[k + 1 :])


def replace(tree, old, new):
    if tree == old:
        return new
    if kind(tree) == "name":
        return tree
    return (tree[0], *(replace(operand, old, new) for operand in tree[1:]))


def has_loose_index(tree):
    if kind(tree) == "name":
        return tree.endswith("_i")
    return kind(tree) != "Sum" and any(map(has_loose_index, tree[1:]))


def read_line(line):
    """The sides of a line. The first is None where it carries on from the line above."""
    return tuple(parse(side) if side.strip() else None for side in line.split("="))


def write_line(sides):
    return " = ".join(write(side) if side else "" for side in sides).strip()


def links(lines):
    """Each link as (line number, left, right), with the page's own letters spelt out."""
    letters, last = {}, None
    for number, line in enumerate(lines, 1):
        sides = read_line(line)
        if sides[0] in ("C", "M"):
            letters.setdefault(sides[0], sides[1])
        sides = [sides[0] or last, *sides[1:]]
        for letter, meaning in letters.items():
            sides = [replace(side, letter, meaning) for side in sides]
        last = sides[-1]
        for left, right in pairwise(sides):
            yield number, left, right


# Values. A number is a Fraction, an indexed quantity has one axis, and a matrix has two.

ZEROS = ("0", ("^T", "0"), "O", ("^T", "O"))  # of whatever shape fits


class World(NamedTuple):
    """Data and estimates. `holds` is "fit", "intercept" (and means), "means" or "nothing"."""

    matrices: bool
    holds: str
    seed: int = 0


def identity(size):
    return np.eye(size, dtype=object) * Fraction(1)


def invert(matrix):
    size, columns = np.shape(matrix)
    if size != columns:
        raise ValueError("not square")
    rows = np.hstack([matrix, identity(size)])
    for k in range(size):
        rows[k] = rows[k] / rows[k, k]
        for other in set(range(size)) - {k}:
            rows[other] = rows[other] - rows[other, k] * rows[k]
    return rows[:, size:]


@cache
def names(world):
    rng = random.Random(str(world))

    def draw(*shape):
        numbers = [Fraction(rng.randint(11, 199)) for _ in range(np.prod(shape, dtype=int))]
        return np.array(numbers).reshape(shape) if shape else numbers[0]

    n = 5 if world.matrices else 7
    x, y = draw(n), draw(n)
    x_bar, y_bar = (draw(), draw()) if world.holds == "nothing" else (sum(x) / n, sum(y) / n)
    found = {"n": Fraction(n), "y_i": y, "y_bar": y_bar}
    if world.matrices:
        X, Y, b, c = draw(n, 3), y.reshape(n, 1), draw(3, 1), draw(3, 1)
        if world.holds == "fit":
            X[:, 0] = (1 - X[:, 1:] @ c[1:, 0]) / c[0, 0]
            b = invert(X.T @ X) @ X.T @ Y
        y_hat = (X @ b)[:, 0]
        found |= {"X": X, "Y": Y, "b": b, "c": c, "Y_hat": X @ b, "e": Y - X @ b}
        found |= {"ones": 0 * Y + 1, "I": identity(n), "O": Fraction(0)}
    else:
        Sxx, Sxy = (x - x_bar) @ (x - x_bar), (x - x_bar) @ (y - y_bar)
        b1 = Sxy / Sxx if world.holds == "fit" else draw()
        b0 = y_bar - b1 * x_bar if world.holds in ("fit", "intercept") else draw()
        y_hat = b0 + b1 * x
        found |= {"x_i": x, "x_bar": x_bar, "b0": b0, "b1": b1, "Sxx": Sxx, "Sxy": Sxy}
        found |= {"dSSE/db0": -2 * sum(y - y_hat), "dSSE/db1": -2 * x @ (y - y_hat)}
    squares = {"SST": y - y_bar, "SSR": y_hat - y_bar, "SSE": y - y_hat}
    found |= {name: deviations @ deviations for name, deviations in squares.items()}
    return found | {"y_hat_i": y_hat, "e_i": y - y_hat}


def is_matrix(a):
    return np.ndim(a) == 2


def is_zero(a):
    return not np.any(a != 0)


def add(a, b):
    shapes = {np.shape(v) for v in (a, b) if is_matrix(v) or not is_zero(v)}  # 0 fits any shape
    if len(shapes) > 1 and (is_matrix(a) or is_matrix(b)):
        raise ValueError("the shapes do not fit")
    return a + b


def multiply(a, b):
    if not (is_matrix(a) and is_matrix(b)):
        return a * b
    product = a @ b
    return product[0, 0] if product.size == 1 else product


@cache
def value(tree, world):
    match tree:
        case ("+", *terms):
            return reduce(add, (value(term, world) for term in terms))
        case ("-", term):
            return -value(term, world)
        case ("*", *factors) if any(factor in ZEROS for factor in factors):
            return Fraction(0)
        case ("*", *factors):
            return multiply(value(join("*", factors[:-1]), world), value(factors[-1], world))
        case ("/", top, bottom):
            return value(top, world) / value(bottom, world)
        case ("Sum", body):
            return sum(value(body, world) + 0 * names(world)["y_i"])
        case ("^2", base):
            return multiply(value(base, world), value(base, world))
        case ("^T", base):
            return value(base, world).T if is_matrix(value(base, world)) else value(base, world)
        case ("^-1", base):
            # Away from the fit an inverse is only some symmetric matrix, so that nothing cancels.
            return invert(value(base, world)) * (1 if world.holds == "fit" else 13 + world.seed)
        case "H":
            return value(parse("X (X^T X)^-1 X^T"), world)
    return Fraction(tree) if tree.isdigit() else names(world)[tree]


def gap(left, right, world):
    return add(value(left, world), -value(right, world))


# The oracle.


def is_true(left, right, page):
    holds = "means" if left in ("dSSE/db0", "dSSE/db1") else "fit"
    try:
        gap(left, right, World(page == MATRICES, "means"))  # where no zero hides a wrong shape
        return is_zero(gap(left, right, World(page == MATRICES, holds)))
    except (ValueError, ZeroDivisionError):
        return False


def crossings(side, fit):
    """Each (path, new subtree) that crosses out a zero, or cancels an inverse, in a side."""
    for path, part in parts(side):
        if kind(part) in ("Sum", "*") and is_zero(value(part, fit)):
            yield path, "0"
        elif kind(part) == "*":
            for k in range(1, len(part) - 2):
                if write(("*", *part[k : k + 3])) in ("X^T X (X^T X)^-1", "(X^T X)^-1 X^T X"):
                    yield path, ("*", "1", *part[1:k], *part[k + 3 :])


def crossed_out(side, fit):
    """The side itself, and all that can be made of it by crossing out."""
    yield side
    for path, new in crossings(side, fit):
        yield from crossed_out(put(side, path, new), fit)


def is_multiple(new, old, worlds):
    new, old = (np.hstack([np.ravel(gap(*link, w)) for w in worlds]) for link in (new, old))
    if new.shape != old.shape or is_zero(old):
        return False
    k = np.flatnonzero(old)[0]
    return is_zero(new * old[k] - old * new[k])


def has_excuse(new, old, route):
    matrices = route.page == MATRICES
    has_formula = route.page == SLOPE or route.lines[0] == "b0 = y_bar - b1 x_bar"
    world = World(matrices, "intercept" if has_formula else "means")
    sums = [part for side in new for _, part in parts(side) if kind(part) == "Sum"]
    if any(is_zero(value(part, world)) for part in sums):
        world = World(matrices, "nothing")
    if is_multiple(new, old, [world, world._replace(seed=1)]):
        return True
    return any(
        is_zero(gap(crossed, other, world))
        for side, other in (new, new[::-1])
        for crossed in crossed_out(side, World(matrices, "fit"))
    )


def fault(lines, route):
    """(FALSE or HIDDEN, the number of the line), or None if the change does no harm."""
    pairs = zip(links(lines), links(route.lines), strict=True)
    changed = [(new[0], new[1:], old[1:]) for new, old in pairs if new != old]
    for number, new, _ in changed:
        if not is_true(*new, route.page):
            return FALSE, number
    for number, new, old in changed:
        if not has_excuse(new, old, route):
            return HIDDEN, number
    return None


# Slips. Each takes a subtree, and yields what a careless hand might write in its place.


def negative(term):
    return term[1] if kind(term) == "-" else ("-", term)


def factors_of(tree):
    return list(tree[1:]) if kind(tree) == "*" else [tree]


def is_number(tree):
    return kind(tree) == "name" and tree.isdigit()


def wrong_sign(tree):
    if kind(tree) == "+":
        for k in range(1, len(tree)):
            yield put(tree, (k,), negative(tree[k]))
    elif kind(tree) == "-":
        yield negative(tree)


def wrong_factor(tree):
    factors = factors_of(tree)
    if kind(tree) in ("*", "Sum") or tree in ("b0", "b1", "Sxx", "Sxy", "SSR", "SSE"):
        if is_number(factors[0]):
            yield ("*", str(int(factors[0]) + 1), *factors[1:])
        else:
            yield ("*", "2", *factors)
    if kind(tree) == "*":
        for k, factor in enumerate(factors):
            if factor in ("2", "n", "b0", "b1", "x_bar", "y_bar"):
                yield join("*", factors[:k] + factors[k + 1 :])


def lost_x(tree):
    if tree == ("^2", "x_i"):
        yield "x_i"
    elif tree == ("Sum", "x_i"):
        yield "n"
    elif kind(tree) == "*" and "x_i" in tree:
        yield join("*", [factor for factor in tree[1:] if factor != "x_i"])


def indexed_factors(tree):
    """For a sum of products: each factor that has an index, and the product of the others."""
    if kind(tree) == "Sum":
        factors = [tree[1][1]] * 2 if kind(tree[1]) == "^2" else factors_of(tree[1])
        for k, factor in enumerate(factors):
            if has_loose_index(factor) and len(factors) > 1:
                yield factor, join("*", factors[:k] + factors[k + 1 :])


def factor_taken_out(tree):
    for factor, rest in indexed_factors(tree):
        yield ("*", factor, ("Sum", rest))


def split_sum(tree):
    for factor, rest in indexed_factors(tree):
        yield ("*", ("Sum", factor), ("Sum", rest))


def swapped_factors(tree):
    if kind(tree) == "*":
        for k in range(1, len(tree) - 1):
            if not is_number(tree[k]):
                yield (*tree[:k], tree[k + 1], tree[k], *tree[k + 2 :])


def transposed_in_order(tree):
    match tree:
        case ("^T", ("*", *factors)):
            yield ("*", *(f[1] if kind(f) == "^T" else ("^T", f) for f in factors))
        case ("*", ("^T", first), ("^T", second), *rest):
            yield ("*", ("^T", ("*", first, second)), *rest)


def inverse_of_x(tree):
    if tree == parse("(X^T X)^-1"):
        yield parse("X^-1 (X^T)^-1")
    elif tree == parse("X^T"):
        yield parse("X^-1")


def lost_transpose(tree):
    if kind(tree) == "^T":
        yield tree[1]


SUM_SLIPS = [wrong_sign, wrong_factor, lost_x, factor_taken_out, split_sum]
MATRIX_SLIPS = [swapped_factors, transposed_in_order, inverse_of_x, lost_transpose]


def slipped(sides, slip):
    """Each (new sides, old subtree, new subtree) that one slip makes of a line."""
    for k, side in enumerate(sides):
        for path, part in parts(side) if side else ():
            for new in slip(part):
                line = put(sides, (k, *path), new)
                # A number in the middle of a product is not what anyone would write.
                if not re.search(r"[\w)] \d", write_line(line)):
                    yield line, part, new


def changed_pages(route, rng):
    """Each (kind of slip, lines): with one slip, with that slip carried on, or with two."""
    page = [read_line(line) for line in route.lines]
    for k, sides in enumerate(page):
        before, after = route.lines[:k], route.lines[k + 1 :]
        for slip in SUM_SLIPS + (MATRIX_SLIPS if route.page == MATRICES else []):
            for line, old, new in slipped(sides, slip):
                yield slip.__name__, (*before, write_line(line), *after)
                carried = [[s and replace(s, old, new) for s in later] for later in page[k + 1 :]]
                if slip is not wrong_factor and carried != list(map(list, page[k + 1 :])):
                    yield "carried_on", (*before, *map(write_line, [line, *carried]))
                if slip in (wrong_sign, wrong_factor) and (again := list(slipped(line, slip))):
                    yield "two_slips", (*before, write_line(rng.choice(again)[0]), *after)


class WrongPage(NamedTuple):
    slip: str
    lines: tuple[str, ...]
    fault: str
    number: int


@cache
def wrong_pages(route, false_of_each_kind=11, hidden_of_each_kind=2):
    """A seeded sample for each kind of slip. Hidden slips take the checker much longer."""
    rng = random.Random(route.page + route.title)
    candidates = list(dict.fromkeys(changed_pages(route, rng)))
    rng.shuffle(candidates)
    wanted, samples = {FALSE: false_of_each_kind, HIDDEN: hidden_of_each_kind}, {}
    for slip, lines in candidates:
        if found := fault(lines, route):
            sample = samples.setdefault((slip, found[0]), [])
            if len(sample) < wanted[found[0]]:
                sample.append(WrongPage(slip, lines, *found))
    return [page for sample in samples.values() for page in sample]


# Deleting and padding.

IDLE = [
    "Sum(3 y_i) = 3 Sum(y_i)",
    "Sum(y_i + 1) = Sum(y_i) + n",
    "Sum((y_i + 1)^2) = Sum(y_i^2) + 2 Sum(y_i) + n",
    "(y_bar + 1)^2 = y_bar^2 + 2 y_bar + 1",
]
MEANS = ["Sum(y_i - y_bar) = 0", "Sum(y_i) = n y_bar"]
# True lines that look like part of the proof, and supply no missing step of it.
TEMPTING = {
    INTERCEPT: [*MEANS, "Sum(x_i - x_bar) = 0", "Sum(e_i) = 0", "Sum(b0) = n b0"],
    SLOPE: [*MEANS, "Sum(x_i e_i) = 0", "b0 = y_bar - b1 x_bar", "Sxx = Sum((x_i - x_bar)^2)"],
    THEOREM: [*MEANS, "Sum(e_i) = 0", "Sum(x_i e_i) = 0", "SSE = Sum(e_i^2)"],
    MATRICES: [*MEANS, "X^T e = 0", "ones = X c", "b = (X^T X)^-1 X^T Y", "SSE = e^T e"],
}


def gutted_pages(route):
    """The route without one or two of the parts that carry its argument."""
    letters = sorted(set("".join(route.margins)))
    for gone in [*combinations(letters, 1), *combinations(letters, 2)]:
        kept, head_is_gone = [], False
        for line, margin in zip(route.lines, route.margins, strict=True):
            deleted = bool(set(margin) & set(gone))
            if not line.startswith("="):
                head_is_gone, head = deleted, line.split("=")[0]
            if not deleted:
                kept.append(head + line if head_is_gone else line)
                head_is_gone = False
        yield tuple(kept)


def padded(lines, padding, rng):
    """The page with the padding put in at random, though never inside a chain."""
    lines = list(lines)
    for extra in padding:
        starts = [k for k, line in enumerate(lines) if not line.startswith("=")]
        lines.insert(rng.choice(starts), extra)
    return tuple(lines)


def has_result(lines):
    """Whether some chain on the page already joins the two sides of a result."""
    results = [
        "b0 = y_bar - b1 x_bar",
        "b1 = Sxy/Sxx",
        "b1 = Sum((x_i - x_bar) (y_i - y_bar))/Sum((x_i - x_bar)^2)",
        "b1 = (n Sxy)/(n Sxx)",
        "SST = SSR + SSE",
        "SST = SSE + SSR",
    ]
    chain = "\n".join(lines).replace("\n=", " =").splitlines()[-1].split(" = ")
    return f"{chain[0]} = {chain[-1]}" in results
