import re
from pathlib import Path

import pytest
from course import LESSONS, lesson
from figures.test_of_data import ORACLES

from lib import figures

TESTS = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_of_*.py"))
DRIVEN = [test for test in TESTS.split("\ndef test_") if "drive(" in test]


@pytest.mark.parametrize("name", figures.__all__)
def test_a_figure_is_in_a_lesson_and_has_an_oracle_for_what_it_draws(name):
    call = re.compile(rf"figures\.{name}\(")
    assert any(call.search(cell.source) for path in LESSONS for cell in lesson(path).cells)
    has_oracle = name in [oracle.__name__ for oracle in ORACLES] or any(map(call.search, DRIVEN))
    assert has_oracle, f"Write a test that calls drive() on figures.{name}."
