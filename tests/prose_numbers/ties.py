"""Compares a lesson with its file of ties, `lessonNN.py`.

TIES maps a phrase, in which each # is a number, to the values of those numbers. GIVEN lists phrases
whose numbers are not results. A phrase is quoted without dollar signs or bold, with - for −, and
with … for words that it skips. Every place that has the phrase is checked. A # may also
stand for a number up to ten that is spelled out, though those need no tie.
"""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import numpy as np

from prose_numbers.reading import DIGITS, feedback, passages

WORDS = "zero|one|two|three|four|five|six|seven|eight|nine|ten"


@dataclass(frozen=True)
class Roughly:
    """A value that the lesson rounds to a multiple of `step`, as in "about 400 g"."""

    value: float
    step: float


def pattern(phrase):
    """Group by group, the holes and the digits that the phrase itself spells out."""
    parts = []
    for part in re.split(rf"(#|…|{DIGITS})", phrase):
        if part == "#":
            parts.append(rf"(?<![\d.])(?P<hole{len(parts)}>-?{DIGITS}|\b(?i:{WORDS})\b)(?![.,]?\d)")
        elif part == "…":
            parts.append(".*?")
        elif re.fullmatch(DIGITS, part):
            parts.append(rf"(?<![\d.])({re.escape(part)})(?![.,]?\d)")
        else:
            parts.append(re.escape(part))
    # A phrase that opens on a number must not overlook a minus sign before it.
    return re.compile("(?<!-)" * bool(re.match(r"[#\d]", phrase)) + "".join(parts))


def flat(values):
    if isinstance(values, tuple | list) or np.ndim(values):
        return [value for item in values for value in flat(item)]
    return [values]


def disagreement(printed, value):
    """What should have been printed, or None if the value rounds to what was."""
    if printed.isalpha():
        printed = str(WORDS.split("|").index(printed.lower()))
    places = len(printed.partition(".")[2])
    if isinstance(value, Roughly):
        value = round(value.value / value.step) * value.step
    if abs(float(printed.replace(",", "")) - float(value)) <= 0.500001 * 10.0**-places:
        return None
    return f"{float(value):.{places}f}"


def listed(label):
    if not Path(__file__).with_name(f"lesson{label}.py").exists():
        return {}, []
    module = import_module(f"prose_numbers.lesson{label}")
    return module.TIES, module.GIVEN


def faults(label, notebook):
    """A sentence for each number that is wrong or tied to nothing, and for each idle phrase."""
    file = f"tests/prose_numbers/lesson{label}.py"
    ties, given = listed(label)
    read = [*passages(notebook), *feedback(label)]
    found, idle, covered = [], [], set()
    for phrase, values in [*ties.items(), *((phrase, ()) for phrase in given)]:
        regex, values = pattern(phrase), flat(values)
        if len(values) != len(regex.groupindex):
            found.append(f'In {file}, give "{phrase}" one value for each #: it has {len(values)}.')
            continue
        matches = [(passage, match) for passage in read for match in regex.finditer(passage.text)]
        if not matches:
            idle.append(f'Lesson {label} no longer says "{phrase}". Reword or drop it in {file}.')
        for passage, match in matches:
            covered |= {(passage, match.end(group + 1)) for group in range(regex.groups)}
            for printed, value in zip(match.groupdict().values(), values, strict=True):
                if right := disagreement(printed, value):
                    found.append(
                        f'Lesson {label} has {printed} in "{match[0]}", in {passage.where}, but it '
                        f"works out as {right}. Correct the lesson, or else its tie in {file}."
                    )
    for passage in read:
        loose = [span for span in passage.numbers if (passage, span[1]) not in covered]
        if loose:
            numbers = ", ".join(passage.text[start:end] for start, end in loose)
            quote = passage.text[max(loose[0][0] - 30, 0) : loose[-1][1] + 20]
            found.append(
                f'Lesson {label} has {numbers} tied to nothing in "{quote}", in {passage.where}. '
                f"In {file}, add the phrase to TIES, with # for each result and the values that "
                "fill them, or to GIVEN if nothing in it is computed."
            )
    return found + idle
