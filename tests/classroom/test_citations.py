"""Equations are quoted where they are used: at the top of a lesson, and at the top of a slide."""

import nbformat
from hypothesis import given
from hypothesis import strategies as st

from lib.classroom.citations import cited, quote, results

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


def test_a_chain_may_run_over_several_displays_and_lose_its_colour():
    text = "$$a = b$$\n\nSo.\n\n$$= \\textcolor{teal}{\\frac{c}{2}} \\tag{A.1}$$"
    assert results(text) == {"A.1": r"a = \frac{c}{2}"}


def test_a_slide_opens_with_the_equations_that_it_builds_on(classroom):
    cells = nbformat.read(classroom / "live/03_slope.ipynb", 4).cells
    [place] = [k for k, cell in enumerate(cells) if r"\tag{24}" in cell.source]
    start = max(
        k for k in range(place) if cells[k].metadata.get("slideshow") == {"slide_type": "slide"}
    )
    assert {"18", "23"} <= set(results("\n".join(cell.source for cell in cells[start:place])))
