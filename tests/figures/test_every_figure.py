import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from course import HAND, LESSONS, lesson
from figures.driving import drive
from figures.test_of_data import ORACLES, Table, warm_up

from lib import figures

TESTS = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_of_*.py"))
DRIVEN = [test for test in TESTS.split("\ndef test_") if "drive(" in test]


@cache
def lessons_code() -> str:
    return "\n".join(cell.source for path in LESSONS for cell in lesson(path).cells)


@pytest.mark.parametrize("name", figures.__all__)
def test_a_figure_is_in_a_lesson_and_has_an_oracle_for_what_it_draws(name):
    call = re.compile(rf"figures\.{name}\(")
    has_oracle = name in [oracle.__name__ for oracle in ORACLES] or any(map(call.search, DRIVEN))
    assert has_oracle, (
        f"figures.{name} has no oracle. In a tests/figures/test_of_*.py, call "
        f"drive(figures.{name}(…), oracle), where the oracle returns every readout and mark."
    )
    is_used = bool(call.search(lessons_code()))
    assert is_used, f"No lesson calls figures.{name}. Call it in one, or remove it."


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda numbers: {k: 2 * v for k, v in numbers.items()}, "and its oracle gives"),
        (lambda numbers: {k: 1.001 * v for k, v in numbers.items()}, "and its oracle gives"),
        (lambda numbers: numbers | {"p < 0.05": 1}, "Nothing checks the readout 'p < 0.05'"),
        (lambda numbers: {}, "shows no readout 'Sum of squared misses'"),
    ],
)
def test_a_wrong_new_or_missing_readout_fails_and_says_what_to_do(spoil, message):
    explorer, table = figures.warm_up(*HAND), Table(*np.array(HAND, dtype=float))
    draw = explorer._draw
    explorer._draw = lambda height: spoil(draw(height))
    explorer.reset()
    with pytest.raises(AssertionError, match=message):
        drive(explorer, lambda height: warm_up(table, height))
    explorer.close()
