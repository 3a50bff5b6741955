"""Evaluate a tree on one small data set, in exact fractions. It shares no algebra with the prover.

It checks shapes, finds counterexamples, takes expectations, and says which mutations are false.
"""

import itertools
import math
import random
import re
from fractions import Fraction

import numpy as np
import sympy as sp

from proofs.reading import AT_BEST, BEST, CANDIDATE, ENTRY_OF, ONES, SHAPES, head, is_matrix

SIZES = {"n": 4, "k": 2, "m": 3, "1": 1}
N = SIZES["n"]
# Errors in units of σ, with their chances: mean 0 and variance 1, and far from normal.
ERRORS = [(Fraction(2), Fraction(1, 5)), (Fraction(-1, 2), Fraction(4, 5))]
# Which error each point draws, and the chance of that. The last is a new observation's.
OUTCOMES = [
    (luck, math.prod(ERRORS[k][1] for k in luck))
    for luck in itertools.product(range(len(ERRORS)), repeat=N + 1)
]
ROUNDING = Fraction(1, 10**25)  # only a root is ever rounded


class Misshapen(Exception):
    """The shapes do not fit."""


def counterexample(left, right, worlds):
    """A sentence about the first of these worlds in which the two sides differ."""
    for world in worlds:
        for i in range(N):
            try:
                sides = world.value(left, {"i": i}), world.value(right, {"i": i})
                if np.any(np.abs(_subtract(*sides)) > ROUNDING):
                    world.trace(left, right, i)
                    ours, theirs = map(_show, sides)
                    return f"With {world}, the left side is {ours} and the right {theirs}."
            except ZeroDivisionError:
                break
    return None


def worlds(facts, count=3):
    """Data sets on which the facts hold, and all else is left to chance."""
    candidates = (Exact(facts, seed) for seed in range(24))
    return list(itertools.islice(filter(Exact.settle, candidates), count))


def _shape(value):
    """As np.shape, which is slow because it first makes a number into an array."""
    return getattr(value, "shape", ())


def _subtract(a, b):
    if _shape(a) != _shape(b):
        raise Misshapen(f"shapes {np.shape(a)} and {np.shape(b)} do not match")
    return a - b


def _fractions(matrix):
    return np.array([[Fraction(v.p, v.q) for v in row] for row in matrix.tolist()], dtype=object)


def _show(value):
    return str(np.vectorize(str)(np.squeeze(value)).tolist()).replace("'", "")


class Exact:
    def __init__(self, facts, seed):
        self.facts, self.seed = facts, seed
        self.slots, self.touched, self.pinned, self.opening = {}, set(), set(), set()
        self.known = {}  # what each name comes to, and from which numbers, until one moves

    def __str__(self):
        shown = []
        for name in sorted({name for name, _, _ in self.touched}):
            value = self._free(name) if is_matrix(name) or name.endswith("_i") else self._slot(name)
            shown.append(f"{re.sub(r'[{}]|_i$', '', name.replace('mathbf', ''))} = {_show(value)}")
        return ", ".join([f"n = {N}", *shown]).replace("\\", "")

    def trace(self, left, right, i):
        """Note which numbers these sides use, so that only those are shown."""
        self.touched = set(self.pinned)
        for side in (left, right):
            self.value(side, {"i": i})

    def settle(self):
        """Move a few numbers until the relations hold, by Newton's method. Say if it worked."""
        try:
            misses = self._misses()
            self.pinned = set(self.touched)
            if not any(misses):
                return True
            unknowns = sorted(self.touched)
            random.Random(self.seed).shuffle(unknowns)
            if self.seed % 3 == 0:  # leave the data in whole numbers where that is possible
                unknowns.sort(key=lambda slot: slot[0].endswith("_i") or slot[0] == r"\mathbf{X}")
            unknowns = [slot for slot in unknowns if self._is_linear_in(slot, misses)]
            for _ in range(3):
                if not any(misses):
                    break
                columns = [self._moved(slot, 1) - misses for slot in unknowns]
                solved, pivots = sp.Matrix(np.array([*columns, misses])).T.rref()
                if len(unknowns) in pivots:
                    return False
                unknowns = [unknowns[j] for j in pivots]
                for slot, step in zip(unknowns, _fractions(solved)[:, -1], strict=False):
                    self.slots[slot] -= step
                misses = self._misses()
        except ZeroDivisionError:
            return False
        return not any(misses)

    def _moved(self, slot, step):
        self.slots[slot] += step
        misses = self._misses()
        self.slots[slot] -= step
        self.known.clear()
        return misses

    def _is_linear_in(self, slot, misses):
        return not any(self._moved(slot, 2) - 2 * self._moved(slot, 1) + misses)

    def _misses(self):
        self.known.clear()
        misses = list(self._gradient()) if self.facts.minimum else []
        for left, right, renamed in self.facts.relations:
            bound = {b: self._symbol({}, to) for b, to in renamed.items()}
            for i in range(N if (head(left) or "").endswith("_i") else 1):
                misses += list(np.ravel(self._sub(bound | {"i": i}, left, right)))
        return np.array([m if abs(m) > ROUNDING else Fraction(0) for m in misses], dtype=object)

    def _gradient(self):
        left, body = self.facts.rules[self.facts.minimum]
        if head(left.children[1]) != CANDIDATE:
            best = {b: self._symbol({}, hat) for b, hat in AT_BEST.items()}
            return [self._diff(best, b, body) for b in best]
        best = {CANDIDATE: self._symbol({}, BEST)}
        return [
            self._diff(best, CANDIDATE, body, step[:, None])
            for step in np.eye(SIZES["k"], dtype=int)
        ]

    def value(self, tree, bound):
        result = getattr(self, f"_{tree.data}")(bound, *tree.children)
        return result.item() if _shape(result) == (1, 1) else result

    def number(self, tree, bound):
        if _shape(result := self.value(tree, bound)):
            raise Misshapen("a matrix stands where a number should")
        return result

    def _slot(self, name, row=0, column=0):
        self.touched.add(slot := (name, row, column))
        if slot not in self.slots:
            self.slots[slot] = Fraction(random.Random(f"{self.seed}{slot}").randint(1, 9))
        return self.slots[slot]

    def _free(self, name):
        rows, columns = (SIZES[size] for size in SHAPES.get(name, "n1"))
        fixed = {ONES: np.ones, r"\mathbf{0}": np.zeros, r"\mathbf{O}": np.zeros}
        if name in fixed or name == r"\mathbf{I}":
            whole = fixed[name]((rows, columns), int) if name in fixed else np.eye(rows, dtype=int)
            return whole.astype(object) * Fraction(1)
        return np.array([[self._slot(name, r, c) for c in range(columns)] for r in range(rows)])

    def _number(self, bound, digits):
        return Fraction(int(digits))

    def _symbol(self, bound, name):
        name = str(name)
        given = tuple(item for item in bound.items() if item[0] != "i")
        if ENTRY_OF.get(name, name) in self.opening or any(_shape(v) for _, v in given):
            return self._look_up(bound, name)
        if (key := (name, name.endswith("_i") and bound["i"], given)) not in self.known:
            outer, self.touched = self.touched, set()
            try:
                self.known[key] = self._look_up(bound, name), self.touched
            finally:
                self.touched = outer
        value, used = self.known[key]
        self.touched |= used
        return value

    def _look_up(self, bound, name):
        key = ENTRY_OF.get(name, name)
        if name in bound or name == "n":
            return bound.get(name, Fraction(N))
        if key in self.facts.rules and key not in self.opening:
            left, right = self.facts.rules[key]
            self.opening.add(key)
            try:
                if head(left) == name:
                    return self.value(right, bound)
                if is_matrix(name):
                    return self._column(bound, right)
                return self.value(right, bound)[bound["i"], 0]
            finally:
                self.opening.remove(key)
        if is_matrix(name):
            return self._free(key)
        if "luck" in bound and name in (r"\varepsilon_i", r"\varepsilon_0", "U", "V"):
            place = {r"\varepsilon_i": bound["i"], r"\varepsilon_0": N, "U": 0, "V": 1}[name]
            return self._random(name, place, bound["luck"])
        return self._slot(name, bound["i"] if name.endswith("_i") else 0)

    def _random(self, name, place, luck):
        """It has any mean, size and link to its neighbour, but for what is assumed."""
        luck = [ERRORS[k][0] for k in luck]
        assumed, own = self.facts.assumptions, luck[place]
        if 5 not in assumed:
            own = Fraction(3, 5) * own + Fraction(4, 5) * luck[place - 1]
        size = self._slot(r"\sigma") if 4 in assumed else self._slot(f"size of {name}", place)
        return size * own + (0 if 3 in assumed else self._slot(f"mean of {name}", place))

    def _root(self, bound, a):
        return Fraction(math.isqrt(int(abs(self.number(a, bound)) * 10**80)), 10**40)

    def _column(self, bound, entry):
        return np.array([[self.number(entry, bound | {"i": i})] for i in range(N)])

    def _sum(self, bound, summand):
        return self._column(bound, summand).sum()

    def _neg(self, bound, a):
        return -self.value(a, bound)

    def _add(self, bound, a, b):
        return _subtract(self.value(a, bound), -self.value(b, bound))

    def _sub(self, bound, a, b):
        return _subtract(self.value(a, bound), self.value(b, bound))

    def _mul(self, bound, a, b):
        a, b = self.value(a, bound), self.value(b, bound)
        if not (_shape(a) and _shape(b)):
            return a * b
        if a.shape[1] != b.shape[0]:
            raise Misshapen(f"shapes {a.shape} and {b.shape} cannot be multiplied")
        return a @ b

    def _square(self, bound, a):
        return self.number(a, bound) ** 2

    def _div(self, bound, a, b):
        return self.number(a, bound) / self.number(b, bound)

    def _transpose(self, bound, a):
        return np.transpose(self.value(a, bound))[()]

    def _square_matrix(self, bound, a):
        if np.ndim(a := self.value(a, bound)) != 2 or a.shape[0] != a.shape[1]:
            raise Misshapen(f"shape {np.shape(a)} is not square")
        return sp.Matrix(a)

    def _inverse(self, bound, a):
        if (matrix := self._square_matrix(bound, a)).det() == 0:
            raise ZeroDivisionError
        return _fractions(matrix.inv())

    def _det(self, bound, a):
        return _fractions(sp.Matrix([self._square_matrix(bound, a).det()]))

    def _blocks(self, bound, *rows):
        try:
            return np.block([[self.value(block, bound) for block in row.children] for row in rows])
        except ValueError as error:
            raise Misshapen(str(error)) from None

    def _diff(self, bound, name, tree, step=1):
        """The five-point rule, which is exact up to degree four."""
        at = self._symbol(bound, name)
        weights = {-2: 1, -1: -8, 1: 8, 2: -1}
        return (
            sum(
                w * self.number(tree, bound | {str(name): at + k * step})
                for k, w in weights.items()
            )
            / 12
        )

    def _at_best(self, bound, tree):
        return self.value(tree, bound | {b: self._symbol(bound, hat) for b, hat in AT_BEST.items()})

    def _call(self, bound, name, *arguments):
        left, body = self.facts.function(name, arguments)
        parameters = [head(parameter) for parameter in left.children[1:]]
        bound = bound | {
            p: self.value(a, bound) for p, a in zip(parameters, arguments, strict=True)
        }
        return self._diff(bound, parameters[0], body) if "'" in name else self.value(body, bound)

    def _outcomes(self, bound, tree):
        return [(chance, self.number(tree, bound | {"luck": luck})) for luck, chance in OUTCOMES]

    def _mean(self, bound, tree):
        return sum(chance * value for chance, value in self._outcomes(bound, tree))

    def _variance(self, bound, tree):
        outcomes = self._outcomes(bound, tree)
        mean = sum(chance * value for chance, value in outcomes)
        return sum(chance * (value - mean) ** 2 for chance, value in outcomes)
