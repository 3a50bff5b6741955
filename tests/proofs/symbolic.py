"""Prove a link for every n and p.

Sums become dot products, and dot products become symbols. Left minus right is then a rational
function, and it must lie in the ideal that the cited relations generate: it must be a sum of
polynomial multiples of them. An equation that only rearranges another must be a plain multiple
of it. Nothing is divided by, except what the page itself divides by.
"""

import itertools
from functools import cache

import sympy as sp

from lib.algebra.matrices import flip, inverse
from lib.algebra.polynomials import ZERO, monomial, multiplier
from lib.algebra.symbols import Entry, n
from proofs import words
from proofs.moments import Moments
from proofs.reading import (
    AT_BEST,
    BEST,
    CANDIDATE,
    ENTRY_OF,
    ONES,
    head,
    is_matrix,
)
from proofs.words import ONES_WORD, Words, word_of


class Unprovable(Exception):
    """The rules here do not cover this expression."""


def follows(left, right, facts, rearranged=False):
    plain = Symbolic(facts, {})
    between_matrices = [poly for poly in plain.relations() if set(poly) - {()}]
    for choice in itertools.product(*(list(words.rewritings(p)) or [{}] for p in between_matrices)):
        world = Symbolic(facts, {word: to for rule in choice for word, to in rule.items()})
        claims = [c for poly in world.difference(left, right, {}) for c in poly.values()]
        known = [poly[()] for poly in world.relations() if set(poly) == {()}]
        known += [root**2 - square for square, root in world.roots.items()]
        one_source = rearranged and len(claims) == len(known) == 1
        if _in_ideal(claims, known, world.divisors):
            return not one_source or _is_rearranged(*claims, *known)
    return False


def _is_rearranged(claim, source):
    """By the rule that judges a learner's page."""
    claim, source = _as_form(claim), _as_form(source)
    return not claim or bool(multiplier(claim, source, lambda name: r"\hat\beta" not in name))


def _as_form(expression):
    top = sp.Poly(sp.numer(sp.together(expression)), sp.Dummy(), *expression.free_symbols)
    total = ZERO
    for powers, count in top.clear_denoms()[1].terms():
        letters = [str(s) for s, power in zip(top.gens, powers, strict=True) for _ in range(power)]
        total += monomial(letters, count=int(count))
    return total


def add_up(summand, total):
    """The rules of Σ: split it into terms, and take each one's constant factor out."""
    entries = summand.atoms(Entry)
    terms = (t.as_independent(*entries, as_Add=False) for t in sp.Add.make_args(sp.expand(summand)))
    return sp.Add(*(constant * total(rest) for constant, rest in terms))


@cache
def _numerator(expression):
    return sp.expand(sp.together(expression).as_numer_denom()[0])


def _in_ideal(claims, known, divisors):
    def numerators(expressions):
        return [p for e in expressions if (p := _numerator(e)) != 0]

    claims, known, nonzero = numerators(claims), numerators(known), numerators(divisors)
    if len(nonzero) < len(divisors):
        return False
    known.append(sp.Dummy() * sp.Mul(*set(nonzero)) - 1)  # each divisor has an inverse
    while solution := next(_solutions(known), None):  # this spares Gröbner most of its work
        claims, known = (numerators(p.xreplace(solution) for p in ps) for ps in (claims, known))
    if not known:
        return not claims
    if any(p.is_number for p in known):  # the facts contradict each other
        return False
    letters = sorted(set().union(*(p.free_symbols for p in claims + known)), key=str)
    basis = sp.groebner(known, *letters, order="grevlex", domain="QQ")
    return not basis.contains(sp.S.One) and all(map(basis.contains, claims))


def _solutions(polynomials):
    """Each way to solve one of these for a letter, dividing only by a plain number."""
    for p in polynomials:
        for letter in sorted(p.free_symbols, key=str):
            [term, *others] = [t for t in sp.Add.make_args(p) if letter in t.free_symbols]
            if not others and (coefficient := term / letter).is_number:
                yield {letter: sp.expand(letter - p / coefficient)}


def scalar(value):
    return [[words.add({(): sp.sympify(value)})]]


class Symbolic:
    """Evaluates a tree to a grid of blocks. Most grids are 1 × 1; a bmatrix makes a larger one."""

    def __init__(self, facts, rewrites):
        self.facts, self.words = facts, Words(rewrites)
        self.divisors, self.vectors, self.opening = set(), {}, set()
        self.summands, self.roots = {}, {}  # a sum's symbol → its summand; a square → its root

    def value(self, tree, bound):
        if not hasattr(self, f"_{tree.data}"):
            raise Unprovable(f"no symbolic rule covers {tree.data}")
        return getattr(self, f"_{tree.data}")(bound, *tree.children)

    def number(self, tree, bound):
        return self._as_number(self.value(tree, bound))

    def difference(self, left, right, bound):
        return [poly for row in self._sub(bound, left, right) for poly in row]

    def relations(self):
        found = list(self._gradient()) if self.facts.minimum else []
        for left, right, renamed in self.facts.relations:
            found += self.difference(
                left, right, {b: self._symbol({}, to) for b, to in renamed.items()}
            )
        return found

    def _gradient(self):
        """Step from β̂ in a direction. To first order, the function does not change."""
        left, body = self.facts.rules[self.facts.minimum]
        t = sp.Dummy()
        if head(left.children[1]) != CANDIDATE:
            best = {b: self._symbol({}, hat) for b, hat in AT_BEST.items()}
            for b in best:
                yield self._derivative(body, b, best)[0][0]
            return
        [direction] = word_of(CANDIDATE)
        stepped = [[words.add(self._symbol({}, BEST)[0][0], {(direction,): t})]]
        change = sp.expand(self.number(body, {CANDIDATE: stepped}).diff(t).subs(t, 0))
        rows = {self.words.scalars[s]: c for s, c in change.as_coefficients_dict().items() if c}
        yield words.add(*({(flip(w) if w[-1] == direction else w)[1:]: c} for w, c in rows.items()))

    def _as_number(self, grid):
        if len(grid) > 1 or len(grid[0]) > 1 or set(grid[0][0]) - {()}:
            raise Unprovable("a matrix stands where a number should")
        return grid[0][0].get((), sp.S.Zero)

    def _number(self, bound, digits):
        return scalar(int(digits))

    def _symbol(self, bound, name):
        name = str(name)
        key = ENTRY_OF.get(name, name)
        if name in bound:
            return bound[name]
        if key in self.facts.rules and key not in self.opening:
            left, right = self.facts.rules[key]
            self.opening.add(key)
            grid = self.value(right, bound)
            self.opening.remove(key)
            if head(left) == name:
                return grid
            return (
                self._stack(self._as_number(grid), bound) if is_matrix(name) else self._entry(grid)
            )
        if name in (r"\mathbf{0}", r"\mathbf{O}", r"\mathbf{I}"):
            return scalar(int(name == r"\mathbf{I}"))
        vector = [[{word_of(key): sp.S.One}]]
        if is_matrix(name):
            return vector
        return self._entry(vector) if name.endswith("_i") else scalar(sp.Symbol(name))

    def _entry(self, vector):
        """Entry i of a vector."""
        total = 0
        for word, coefficient in vector[0][0].items():
            self.vectors[entry := Entry(repr(word))] = word
            total += coefficient * (1 if word == ONES_WORD else entry)
        return scalar(total)

    def _stack(self, entry, bound):
        """The vector whose entry i this is."""
        ones, parts = self._symbol(bound, ONES)[0][0], []
        for term in sp.Add.make_args(sp.expand(entry)):
            constant, rest = term.as_independent(Entry, as_Add=False)
            if rest != 1 and rest not in self.vectors and term != 0:
                raise Unprovable("a vector's entries must be linear in the indexed letters")
            parts.append(
                words.scale({self.vectors[rest]: 1} if rest in self.vectors else ones, constant)
            )
        return [[words.add(*parts)]]

    def _column(self, bound, entry):
        return self._stack(self.number(entry, bound), bound)

    def _sum(self, bound, summand):
        return scalar(self.add_up(self.number(summand, bound)))

    def add_up(self, summand):
        def named(product):
            self.summands[symbol := total(product)] = product
            return symbol

        def total(product):
            if product in (0, 1):
                return n
            factors = [
                f for base, k in product.as_powers_dict().items() for f in [base] * abs(int(k))
            ]
            if (
                len(factors) > 2
                or sp.Mul(*factors) != product
                or not set(factors) <= set(self.vectors)
            ):
                return sp.Symbol(f"Σ {product}")
            row, column = (self._stack(f, {})[0][0] for f in [1, *factors][-2:])
            return self._as_number([[self.words.multiply(words.transpose(row), column)]])

        return add_up(sp.sympify(summand), named)

    def _mean(self, bound, a):
        return scalar(Moments(self).mean(self.number(a, bound)))

    def _variance(self, bound, a):
        return scalar(Moments(self).variance(self.number(a, bound)))

    def _root(self, bound, a):
        return scalar(self.roots.setdefault(sp.factor(self.number(a, bound)), sp.Dummy()))

    def _neg(self, bound, a):
        return self._product(scalar(-1), self.value(a, bound))

    def _add(self, bound, a, b, sign=1):
        a, b = self.value(a, bound), self.value(b, bound)
        if (len(a), len(a[0])) != (len(b), len(b[0])):
            raise Unprovable("the blocks do not match")
        return [
            [words.add(u, words.scale(v, sign)) for u, v in zip(r, s, strict=True)]
            for r, s in zip(a, b, strict=True)
        ]

    def _sub(self, bound, a, b):
        return self._add(bound, a, b, -1)

    def _mul(self, bound, a, b):
        return self._product(self.value(a, bound), self.value(b, bound))

    def _product(self, a, b):
        times = self.words.multiply
        if len(a) == len(a[0]) == 1:
            return [[times(a[0][0], v) for v in row] for row in b]
        if len(a[0]) != len(b):
            raise Unprovable("the blocks do not match")
        return [[words.add(*map(times, row, col)) for col in zip(*b, strict=True)] for row in a]

    def _square(self, bound, a):
        return scalar(self.number(a, bound) ** 2)

    def _div(self, bound, a, b):
        self.divisors.add(divisor := self.number(b, bound))
        return scalar(self.number(a, bound) / divisor)

    def _transpose(self, bound, a):
        return [list(map(words.transpose, col)) for col in zip(*self.value(a, bound), strict=True)]

    def _inverse(self, bound, a):
        grid = self.value(a, bound)
        if len(grid) > 1:
            matrix = sp.Matrix([[self._as_number([[poly]]) for poly in row] for row in grid])
            self.divisors.add(matrix.det())
            return [
                [scalar(v / matrix.det())[0][0] for v in row] for row in matrix.adjugate().tolist()
            ]
        if len(grid[0]) > 1 or len(grid[0][0]) != 1 or () in grid[0][0]:
            raise Unprovable("only a plain product of matrices can be inverted")
        [(word, coefficient)] = grid[0][0].items()
        return [[{(inverse(word),): 1 / coefficient}]]

    def _blocks(self, bound, *rows):
        return [[self.value(block, bound)[0][0] for block in row.children] for row in rows]

    def _det(self, bound, a):
        grid = self.value(a, bound)
        return scalar(
            sp.Matrix([[self._as_number([[poly]]) for poly in row] for row in grid]).det()
        )

    def _derivative(self, tree, name, bound):
        t = sp.Dummy()
        at = self._as_number(self._symbol(bound, name))
        return scalar(self.number(tree, bound | {str(name): scalar(t)}).diff(t).subs(t, at))

    def _diff(self, bound, name, tree):
        return self._derivative(tree, name, bound)

    def _at_best(self, bound, tree):
        return self.value(tree, bound | {b: self._symbol(bound, hat) for b, hat in AT_BEST.items()})

    def _call(self, bound, name, *arguments):
        left, body = self.facts.function(name, arguments)
        parameters = [head(parameter) for parameter in left.children[1:]]
        bound = bound | {
            p: self.value(a, bound) for p, a in zip(parameters, arguments, strict=True)
        }
        return (
            self._derivative(body, parameters[0], bound) if "'" in name else self.value(body, bound)
        )
