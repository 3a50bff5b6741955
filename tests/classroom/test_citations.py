"""Equations are quoted where they are used: at the top of a lesson, and at the top of a slide."""

import nbformat
import pytest
from course import LESSONS
from hypothesis import given
from hypothesis import strategies as st

from lib.classroom.citations import cited, quote, results
from lib.classroom.editions import editions

CHAIN = r"""$$
\begin{aligned}
& a + a \\
&= \begin{bmatrix} a \\ a \end{bmatrix} && \text{by (1)} \\
&= 2a \\
&\quad + 0 && \text{by (2.1)}
\end{aligned}
\tag{3}
$$"""


def test_a_chain_is_quoted_by_its_ends():
    text = f"$$\nb = 1 \\tag{{1}}\n$$\n\nNo number: $$c = 2$$\n\n{CHAIN}"
    assert results(text) == {"1": "b = 1", "3": r"a + a = 2a + 0"}


def test_a_call_or_a_point_is_no_citation():
    assert cited(r"By (13), np.ones(5), \mathrm{E}(2), (4, 7), (0.1) and (13)") == ["13", "0.1"]


@given(st.dictionaries(st.from_regex(r"[0-9](\.[0-9])?", fullmatch=True), st.text(r"ab=\{}|() ")))
def test_what_is_quoted_can_be_read_back(known):
    assert results(quote(known, known)) == known


@pytest.mark.parametrize(
    ("number", "step", "quoted"),
    [
        (2, r"\tag{14}", ["0.1", "13"]),
        (3, r"\tag{24}", ["18", "23"]),
        (3, "left sides of (21) and of (23)", ["21", "23"]),
        (1, "Write (5) as a function", ["5"]),
    ],
)
def test_a_slide_opens_with_the_equations_that_it_builds_on(number, step, quoted):
    path = LESSONS[number]
    cells = nbformat.reads(editions(path)[f"live/{path.name}"].decode(), 4).cells
    [place] = [k for k, cell in enumerate(cells) if step in cell.source]
    assert list(results(cells[place - 1].source)) == quoted
    assert cells[place].metadata.get("slideshow", {}).get("slide_type") != "slide"
