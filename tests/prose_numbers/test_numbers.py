"""Every number in the lessons is tied, and a planted one is caught."""

import re

import nbformat
import pytest
from course import BY_LABEL, lesson

from prose_numbers.reading import passages_of
from prose_numbers.ties import Roughly, disagreement, faults


@pytest.mark.parametrize("label", BY_LABEL)
def test_every_number_is_tied_and_right(label):
    if found := faults(label, lesson(BY_LABEL[label])):
        pytest.fail("\n\n".join(found), pytrace=False)


def planted(label, old, new):
    """The faults of a copy of the lesson, in which the first `old` has become `new`."""
    source = BY_LABEL[label].read_text(encoding="utf-8")
    assert old in source, f'Lesson {label} no longer has "{old}". Plant this fault elsewhere.'
    return " ".join(faults(label, nbformat.reads(source.replace(old, new, 1), 4)))


@pytest.mark.parametrize(
    ("label", "old", "new", "said"),
    [
        ("03", "bottom at 1.133", "bottom at 1.134", "has 1.134 .* works out as 1.133"),
        ("03", "34 and 30 again", "30 and 34 again", "has 30 .* works out as 34"),
        ("04", "columns and rank 2", "columns and rank 1", "has 1 .* works out as 2"),
        ("03", "answer = 54", "answer = -54", "has -54 .* works out as 54"),
        ("01", "and get 25", "and get 31", "has 31 .* teaching note .* works out as 25"),
        ("05", "SSE = 2.4", "SSE = 3.6", "has 3.6 .* homework.* works out as 2.4"),
        ("09", "must pass 10.13", "must pass 10.31", "has 10.31 .* works out as 10.13"),
        ("03", "NumPy agrees.", "NumPy agrees (0.53).", "0.53 tied to nothing .*lesson03.py"),
        ("00", "numbers add up to 30", "numbers add up to 40", "40 tied to nothing"),
        ("03", "with its bottom at", "lowest at", 'no longer says "with its bottom at #"'),
    ],
)
def test_a_planted_fault_is_named(label, old, new, said):
    assert re.search(said, planted(label, old, new))


def test_comments_and_the_division_into_cells_do_not_matter():
    notebook = lesson(BY_LABEL["01"])
    before = set(faults("01", notebook))
    notebook.cells += [nbformat.v4.new_markdown_cell("<!-- 7 -->\nNothing new.")]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = cell.source.replace("The best", "<!-- slide 3 -->The best")
    notebook.cells.insert(0, nbformat.v4.new_code_cell("1 + 1"))
    assert set(faults("01", notebook)) == before


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("By (4.2) and (13), in lessons 01 to 03, under assumptions 3 and 4.", []),
        (r"$\sum_{i=1}^n (y_i - b_0)^2 / (n - 2) = 0$, in `b1`", []),
        (r"$R^2 = 1$, and $2 \cdot 1 = 2$", ["1", "2", "1", "2"]),
        (
            r"It is 2, or $3x$, in 2,000 samples (0.53), at $10^{-6}$.",
            ["2", "3", "2,000", "0.53", "10", "6"],
        ),
    ],
)
def test_which_numbers_need_a_tie(text, numbers):
    (passage,) = passages_of(text, "")
    assert [passage.text[start:end] for start, end in passage.numbers] == numbers


def test_a_number_is_compared_as_it_is_printed():
    assert disagreement("0.60", 0.6021) is None
    assert disagreement("0.600", 0.6021) == "0.602"
    assert disagreement("-5,781", -5780.83) is None
    assert disagreement("400", 394.3) == "394"
    assert disagreement("400", Roughly(394.3, 100)) is None
    assert disagreement("410", Roughly(394.3, 100)) == "400"
    assert disagreement("Two", 3) == "3"
