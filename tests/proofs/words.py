"""Matrices of any size: polynomials in the words of `lib.algebra.matrices`.

A polynomial maps words to SymPy coefficients. The empty word is a scalar, or I.
"""

import sympy as sp

from lib.algebra import n
from lib.algebra.matrices import Letter, cancel, flip, split
from proofs.reading import ONES, SHAPES


def word_of(name):
    return (Letter(name, *SHAPES.get(name, "n1")),)


ONES_WORD = word_of(ONES)


def transpose(poly):
    return {flip(word): coefficient for word, coefficient in poly.items()}


def add(*polys):
    total = {}
    for poly in polys:
        for word, coefficient in poly.items():
            total[word] = total.get(word, 0) + coefficient
    return {word: coefficient for word, coefficient in total.items() if coefficient != 0}


def scale(poly, factor):
    return {word: coefficient * factor for word, coefficient in poly.items()}


def rewritings(poly):
    """The ways to read poly = 0 as a rule that replaces one word, and that word's transpose."""
    for lead, coefficient in poly.items():
        rest = scale({word: c for word, c in poly.items() if word != lead}, -1 / coefficient)
        if lead and coefficient.is_number and all(_find(word, lead) is None for word in rest):
            yield {lead: rest, flip(lead): transpose(rest)}


def _find(word, part):
    return next((i for i in range(len(word)) if word[i : i + len(part)] == part), None)


class Words:
    def __init__(self, rewrites):
        self.rewrites = rewrites
        self.scalars = {}  # symbol → the 1 × 1 word that it stands for

    def multiply(self, a, b):
        return add(*(scale(self.reduce(u + v), a[u] * b[v]) for u in a for v in b))

    def reduce(self, word):
        for part, replacement in self.rewrites.items():
            if (i := _find(word, part)) is not None:
                before, after = word[:i], word[i + len(part) :]
                return add(
                    *(scale(self.reduce(before + w + after), c) for w, c in replacement.items())
                )
        if (shorter := cancel(word)) != word:
            return self.reduce(shorter)
        numbers, rest = split(word)
        if numbers:
            return scale(self.reduce(rest), sp.Mul(*map(self._scalar, numbers)))
        return {word: sp.S.One}

    def _scalar(self, word):
        if word == flip(ONES_WORD) + ONES_WORD:
            return n
        symbol = sp.Symbol(repr(word))
        self.scalars[symbol] = word
        return symbol
