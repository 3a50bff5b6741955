"""Matrices of any size, as polynomials in letters that do not commute.

A word is a tuple of letters, and a letter is (name, transposed). An inverse is a letter whose name
is a word. A polynomial maps words to SymPy coefficients; the empty word is a scalar, or I.
"""

import sympy as sp

from lib.algebra import n
from proofs.reading import ONES, SHAPES

ONES_WORD = ((ONES, False),)


def shape(letter):
    name, transposed = letter
    if isinstance(name, tuple):
        return shape(name[0])[0] * 2
    return SHAPES.get(name, "n1")[:: -1 if transposed else 1]


def flip(word):
    return tuple(
        (flip(name), False) if isinstance(name, tuple) else (name, not transposed)
        for name, transposed in reversed(word)
    )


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
        rules = dict(self.rewrites)
        for letter in word:
            if isinstance(inverted := letter[0], tuple):
                rules[(letter, *inverted)] = rules[(*inverted, letter)] = {(): sp.S.One}
        for part, replacement in rules.items():
            if (i := _find(word, part)) is not None:
                before, after = word[:i], word[i + len(part) :]
                return add(
                    *(scale(self.reduce(before + w + after), c) for w, c in replacement.items())
                )
        for end in range(len(word)):  # a row times a column is a number, and commutes
            starts = [i for i in range(end + 1) if shape(word[i])[0] == "1"]
            if starts and shape(word[end])[1] == "1":
                inner = word[starts[-1] : end + 1]
                return scale(self.reduce(word[: starts[-1]] + word[end + 1 :]), self._scalar(inner))
        return {word: sp.S.One}

    def _scalar(self, word):
        if word == flip(ONES_WORD) + ONES_WORD:
            return n
        symbol = sp.Symbol(min(repr(word), repr(flip(word))))
        self.scalars[symbol] = word
        return symbol
