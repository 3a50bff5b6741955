"""Fresh numbers: a small table, and quantities to work out from it, one after another."""

import inspect
import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from lib.arrays import Array
from lib.checking.code import Formula
from lib.checking.feedback import NOT_TRIED, Feedback, Line, is_blank, right, so_far, wrong
from lib.checking.rounding import RULE, Rounded
from lib.metadata import however_typed
from lib.text import html_table, number, plain, read_number

Known = dict[str, Rounded]
SLIP_TOLERANCE = 0.005  # half a unit in the third figure, at most
YES_OR_NO = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}


@dataclass
class Quantity:
    """The parameters of each formula name the data, and earlier quantities."""

    latex: str
    ways: list[Formula]  # to work it out. A slip that one of them carries on is not blamed again.
    mistakes: Mapping[str, Formula] = field(default_factory=dict)  # what to say → the wrong formula
    is_a_decision: bool = False  # it is answered with yes or no

    def worked_out(self, known: Known) -> Rounded:
        results = [_apply(way, known) for way in self.ways]
        return Rounded(results[0].exact, *(way.results for way in results))

    def read(self, answer: object) -> float:
        if not self.is_a_decision:
            return read_number(answer)
        if (word := str(answer).strip().lower()) not in YES_OR_NO:
            raise ValueError('Answer "yes" or "no", with the quotes.')
        return YES_OR_NO[word]

    def shown(self, value: float) -> float | str:
        return ("yes" if value else "no") if self.is_a_decision else float(value)


@dataclass
class Kind:
    """Whatever the `asked` quantities need is worked out too, and can be `given`."""

    task: str
    quantities: dict[str, Quantity]
    asked: list[str]
    given: list[str] = field(default_factory=list)


@cache
def _needs(formula: Formula) -> list[str]:
    return list(inspect.signature(formula).parameters)


def _apply(formula: Formula, known: Mapping[str, Rounded | Array]) -> Rounded:
    with np.errstate(all="ignore"):
        result = formula(*(known[name] for name in _needs(formula)))
    return result if isinstance(result, Rounded) else Rounded(result)


def friendly_table(rng: random.Random) -> tuple[Array, Array]:
    """Five points with whole means and a short slope, and no coincidence to hide a slip."""
    while True:  # Python promises the same numbers for ever only from random()
        x = sorted(1 + int(9 * rng.random()) for _ in range(5))
        y = [1 + int(15 * rng.random()) for _ in range(5)]
        if sum(x) % 5 or sum(y) % 5 or len(set(x)) < 5 or sum(x) == sum(y):
            continue
        dx, dy = (np.array(v) - sum(v) // 5 for v in (x, y))
        sxx, sxy, syy = dx @ dx, dx @ dy, dy @ dy
        short = 10 * sxy % sxx == 0 and abs(sxy) != sxx and sxy * sum(x) != sxx * sum(y)
        if short and sxx != syy and 0.55 * sxx * syy < sxy**2 < 0.95 * sxx * syy:
            return np.array(x, float), np.array(y, float)


class Problem:
    """It shows itself as a cell's last line. `answers` is its key."""

    def __init__(self, name: str, kind: Kind, seed: object, sheet: str = "") -> None:
        self.name, self.sheet = name, sheet
        self.kind, self.seed = kind, str(random.randint(1000, 9999) if seed is None else seed)
        chooser = f"{name} {however_typed(self.seed)}" + (f"\n{sheet}" if sheet else "")
        self.x, self.y = friendly_table(random.Random(chooser.encode(errors="replace")))
        self._key = {"x": Rounded(self.x), "y": Rounded(self.y), "n": Rounded(len(self.x))}
        for key in [*kind.given, *kind.asked]:
            self._work_out(key)
        exact = {key: float(self._key[key].exact) for key in [*kind.given, *kind.asked]}
        self.given = {key: exact[key] for key in kind.given}
        self.answers = {key: kind.quantities[key].shown(exact[key]) for key in kind.asked}

    def _work_out(self, key: str) -> None:
        """Add a quantity to the key, after all that it needs."""
        if key in self._key:
            return
        quantity = self.kind.quantities[key]
        for way in quantity.ways:
            for name in _needs(way):
                self._work_out(name)
        self._key[key] = quantity.worked_out(self._key)
        if key in self.kind.given:  # so no rounding has gone into it
            printed = np.array([_apply(way, self._key).exact for way in quantity.ways])
            self._key[key] = Rounded(printed[0], printed)

    def __repr__(self) -> str:
        x, y = (", ".join(map(number, values)) for values in (self.x, self.y))
        return f"Problem {self.seed!r}: x = {x} and y = {y}."

    def _repr_html_(self) -> str:
        rows = [["x", *map(number, self.x)], ["y", *map(number, self.y)]]
        given = [
            rf"\({self.kind.quantities[key].latex}\) = {number(value, 6)}"
            for key, value in self.given.items()
        ]
        unnamed = "<p><b>Put your name or number in place of the three dots.</b></p>"
        return (
            (unnamed if is_blank(self.seed) else "")
            + f"<p>Problem <b>{plain(self.seed)}</b>. {self.kind.task}</p>"
            + html_table(["point", *"12345"], rows)
            + (f"<p>You are given {', '.join(given)}.</p>" if given else "")
            + f"<p>{RULE}</p>"
        )

    def check(self, **answers: object) -> Feedback:
        """Judge the quantities that are filled in, by their names."""
        return self._feedback(answers).on(self.name, self.seed, self.sheet)

    def _feedback(self, answers: Mapping[str, object]) -> Feedback:
        if unknown := [key for key in answers if key not in self.answers]:
            return wrong(f"This problem has no {unknown[0]!r}. It has {', '.join(self.answers)}.")
        theirs = dict(self._key)
        lines: list[Line] = []
        slips: list[str] = []
        for key in self.answers:
            quantity = self.kind.quantities[key]
            if is_blank(answer := answers.get(key, ...)):
                theirs[key] = quantity.worked_out(theirs) if slips else theirs[key]
                continue
            try:
                value = quantity.read(answer)
            except ValueError as trouble:
                return wrong(f"{key}: {trouble}", lines)
            mark, note = self._judge(key, value, theirs)
            shown = f"{value:.6g}"
            if quantity.is_a_decision:
                shown = rf"\text{{{quantity.shown(value)}}}"
            lines.append(Line(f"{quantity.latex} = {shown}", mark, note))
            if mark != "✓":
                theirs[key] = Rounded(value)
            if mark == "✗":
                slips.append(f"{key}: {note}")
        if slips:
            return wrong(f"Start with {slips[0]}", lines)
        if missing := [key for key in self.answers if is_blank(answers.get(key, ...))]:
            return so_far(f"Next is {missing[0]}.", lines) if lines else NOT_TRIED
        if is_blank(self.seed):
            return right("But it does not count: put in your name, for your own numbers.", lines)
        if self.sheet:
            return right("Save the notebook before you hand it in.", lines)
        return right("Another seed gives another problem.", lines)

    def _judge(self, key: str, value: float, theirs: Known) -> tuple[str, str]:
        quantity = self.kind.quantities[key]
        if self._key[key].accepts(value):
            return "✓", ""
        if quantity.worked_out(theirs).accepts(value):
            return "→", "right, from your numbers above"
        for message, slip in quantity.mistakes.items():
            for name in _needs(slip):
                self._work_out(name)
            for known in (self._key | theirs, self._key):
                result = _apply(slip, {name: v.exact for name, v in known.items()})
                if result.exact.ndim == 0 and np.isclose(value, result.exact, rtol=SLIP_TOLERANCE):
                    return "✗", message
        if self._key[key].is_near(value):
            return "✗", f"That is close. {RULE}"
        return "✗", "Work this one out again."
