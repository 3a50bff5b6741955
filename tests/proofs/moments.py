"""Expectations, for the symbolic prover.

E is linear, and nothing more: the expectation of each product of random things is a new unknown.
Only an assumption that the step names can say what such an unknown is.
"""

import sympy as sp

from lib.algebra.symbols import Entry
from proofs.reading import is_random

ERROR, NEW_ERROR, SIGMA = r"\varepsilon_i", r"\varepsilon_0", sp.Symbol(r"\sigma")
ZERO_MEAN, EQUAL_VARIANCE, UNCORRELATED = 3, 4, 5


class Moments:
    def __init__(self, world):
        self.world, self.assumed = world, world.facts.assumptions

    def mean(self, expression):
        total = 0
        for term in sp.Add.make_args(sp.expand(expression)):
            fixed, factors = self._split(term)
            total += fixed * self._moment(sorted(factors, key=str))
        return total

    def variance(self, expression):
        return self.mean(expression**2) - self.mean(expression) ** 2

    def _name(self, letter):
        word = self.world.vectors.get(letter)
        return word[0][0] if word and len(word) == 1 else str(letter)

    def _is_random(self, letter):
        if letter in self.world.summands:
            return any(map(self._is_random, self.world.summands[letter].free_symbols))
        return is_random(self._name(letter))

    def _split(self, term):
        """A product's fixed part, and its random factors."""
        fixed, rest = term.as_independent(*filter(self._is_random, term.free_symbols), as_Add=False)
        powers = rest.as_powers_dict().items() if rest.free_symbols else ()
        if not all(power.is_Integer and power > 0 for _, power in powers):
            return fixed, [rest]
        return fixed, [base for base, power in powers for _ in range(power)]

    def _moment(self, factors):
        summands, names = self.world.summands, [self._name(factor) for factor in factors]
        if not factors:
            return 1
        if len(factors) == 1 and factors[0] in summands:
            return self.world.add_up(self.mean(summands[factors[0]]))
        if names in ([ERROR], [NEW_ERROR]) and ZERO_MEAN in self.assumed:
            return 0
        if names in ([ERROR] * 2, [NEW_ERROR] * 2) and EQUAL_VARIANCE in self.assumed:
            return SIGMA**2 + self._moment(factors[:1]) ** 2
        if len(factors) == 2 and UNCORRELATED in self.assumed:
            apart = self._moment(factors[:1]) * self._moment(factors[1:])
            if names.count(NEW_ERROR) == 1 or names == ["U", "V"]:
                return apart
            parts = [self._split(summands.get(factor, sp.S.One)) for factor in factors]
            if all([self._name(f) for f in random] == [ERROR] for _, random in parts):
                (a, [error]), (b, _) = parts
                return apart + self.world.add_up(a * b * self.variance(error))
        kind = Entry if sp.Mul(*factors).has(Entry) else sp.Symbol
        return kind(f"mean of {factors}")
