"""Small data on which a wrong line fails, for the learner to try with a pencil."""

import math
import random
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from lib.algebra.expressions import Node, form, gap, loose_entries, walk
from lib.algebra.matrices import Word
from lib.algebra.polynomials import Factor, Polynomial

# What a line may mention → the numbers that are needed to work it out.
NEEDS = {
    "x": ("x_i", r"\bar x", "d_i", "S_{xx}", "S_{xy}"),
    "X": (r"\mathbf{X}", r"\mathbf{H}"),
    "y": ("y_i", "{y}_i", r"\bar y", "e_i", "S_{xy}", "S_{yy}", r"\mathrm{SST}", r"\mathrm{SSE}"),
    "Y": (r"\mathbf{Y}", r"\mathbf{e}"),
    "ŷ": (r"\hat y_i", r"{\hat y}_i", "e_i", r"\mathrm{SSR}", r"\mathrm{SSE}"),
    "Ŷ": (r"\hat{\mathbf{Y}}", r"\mathbf{e}"),
    "x̄": (r"\bar x",),
    "ȳ": (r"\bar y",),
    "b₀": ("b_0",),
    "b₁": ("b_1",),
    "b": (r"\mathbf{b}",),
    "c": (r"\mathbf{c}",),
}


class Data(NamedTuple):
    """Points, a line, and the numbers that stand for the means. All of it is exact."""

    x: tuple[int, ...]
    y: tuple[int, ...]
    b0: Fraction
    b1: Fraction
    x_bar: Fraction
    y_bar: Fraction


class Example(NamedTuple):
    data: str
    left: str
    right: str


def _fitted(x: tuple[int, ...], y: tuple[int, ...]) -> Data:
    x_bar, y_bar = Fraction(sum(x), len(x)), Fraction(sum(y), len(y))
    sxy = sum((a - x_bar) * b for a, b in zip(x, y, strict=True))
    slope = Fraction(sxy) / sum((a - x_bar) ** 2 for a in x)
    return Data(x, y, y_bar - slope * x_bar, slope, x_bar, y_bar)


# Data with no pattern, on which nothing is zero by luck.
IRREGULAR = _fitted((113, 389, 1021, 2377, 4099, 7919, 8243), (907, 17, 5081, 1559, 9973, 3, 6121))


@cache
def best_lines() -> list[Data]:
    """Whole numbers, whose means and least-squares line are whole too."""
    rng, found = random.Random(0), []
    for size in (3, 3, 3, 4, 4, 5):
        while True:
            x, y = rng.sample(range(1, 10), size), rng.choices(range(1, 10), k=size)
            if sum(x) % size or sum(y) % size:
                continue
            data = _fitted(tuple(x), tuple(y))
            misses = any(b != data.b0 + data.b1 * a for a, b in zip(x, y, strict=True))
            if data.b1.denominator == 1 and data.b0 and data.b1 and misses:
                break
        found.append(data)
    return [*found, IRREGULAR]


def other_lines() -> list[Data]:
    return [data._replace(b0=Fraction(1), b1=Fraction(3)) for data in best_lines()]


def other_means() -> list[Data]:
    return [data._replace(x_bar=data.x_bar + 1, y_bar=data.y_bar + 1) for data in other_lines()]


@lru_cache(64)
def _numbers(data: Data) -> dict[str, Any]:
    x, y = np.array(data.x, object), np.array(data.y, object)
    X, b = np.column_stack([x**0, x]), np.array([[data.b0], [data.b1]])
    (n, total), (_, squares) = X.T @ X
    inverse = np.array([[squares, -total], [-total, n]]) * Fraction(1, n * squares - total**2)
    numbers = {"n": n, "b_0": data.b0, "b_1": data.b1, r"\bar x": data.x_bar, r"\bar y": data.y_bar}
    entries = {"x_i": x, "y_i": y, "{y}_i": y, r"{\hat y}_i": data.b0 + data.b1 * x}
    letters = {"X": X, "Y": y[:, None], "b": b, "c": np.array([[1], [0]], object), "1": X[:, :1]}
    return numbers | entries | letters | {"inverse": inverse}


def _product(word: Word, data: Data) -> Any:
    result = None
    for letter in word:
        matrix = _numbers(data)[letter.name if isinstance(letter.name, str) else "inverse"]
        matrix = matrix.T if letter.transposed else matrix
        result = matrix if result is None else result @ matrix
    return result


@lru_cache(4096)
def _factor(factor: Factor, data: Data) -> Any:
    if not isinstance(factor, str):
        return _product(factor, data).item()
    if factor.startswith("Σ"):
        return np.sum(math.prod(_numbers(data)[entry] for entry in factor[2:-1].split(",")))
    return _numbers(data)[factor]


def _total(polynomial: Polynomial, data: Data) -> Any:
    number: Any = Fraction(0)
    matrices = []
    for (factors, word), count in polynomial.items():
        size = count * math.prod(_factor(factor, data) for factor in factors)
        if word:
            matrices.append(np.reshape(size, (-1, 1)) * _product(word, data))
        else:
            number = number + size
    if not matrices:
        return number
    matrix = sum(matrices[1:], matrices[0])
    if np.any(number):  # among matrices, it is a multiple of the identity
        return matrix + number * np.eye(len(matrix), dtype=int).astype(object)
    return matrix


def value(node: Node, data: Data) -> Any:
    """A number, a number for each point, or a matrix."""
    return _total(form(node).top, data) / _total(form(node).bottom, data)


@lru_cache(20_000)
def vanishes(node: Node) -> bool:
    """Whether it is 0 for the least-squares line. This sorts faults, and never earns a tick."""
    return not np.any(_total(form(node).top, IRREGULAR))


def counterexample(left: Node, right: Node, data_sets: list[Data]) -> Example | None:
    for data in data_sets:
        try:
            if np.any(value(gap(left, right), data)):
                sides = (_shown(value(side, data)) for side in (left, right))
                return Example(_mentioned(gap(left, right), data), *sides)
        except ZeroDivisionError:
            continue
    return None


def _mentioned(line: Node, data: Data) -> str:
    written = {node.text for node in walk(line, ("name",))}
    for name in (node for node in walk(line) if node.kind == "name" and "\\" not in node.text):
        written |= {node.text for node in walk(name.parts[0], ("name",))}
    fitted, X = data.b0 + data.b1 * np.array(data.x, object), _numbers(data)["X"]
    numbers = [data.x, X, data.y, data.y, fitted, fitted, data.x_bar, data.y_bar]
    numbers += [data.b0, data.b1, [data.b0, data.b1], [1, 0]]
    shown = [
        f"{name} = {_shown(number)}"
        for (name, symbols), number in zip(NEEDS.items(), numbers, strict=True)
        if written.intersection(symbols)
    ]
    each = " (there is one value for each point)" if loose_entries(line) else ""
    return ", ".join([f"n = {len(data.x)}", *shown]) + each


def _shown(number: Any) -> str:
    if np.ndim(number) == 0:
        return str(number).replace("-", "−")
    rows = np.ravel(number) if np.shape(number)[1:] == (1,) else number
    return f"[{', '.join(map(_shown, rows))}]"
