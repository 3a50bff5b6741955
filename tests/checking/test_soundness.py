"""Only a proof is "Correct". The oracle in slips.py says which pages are wrong."""

import random
from collections import Counter

import pytest
import slips
from routes import ROUTES, WRITTEN

from lib import check

every_route = pytest.mark.parametrize(
    "route", ROUTES, ids=lambda route: f"{route.page.split()[-1]}: {route.title}"
)


def judge(route, lines):
    return check(route.page, "\n".join(lines))


def show(lines, feedback):
    return "\n".join(["", *lines, feedback.message])


def marked(feedback, mark):
    return [line.number for line in feedback.lines if line.mark == mark]


def test_there_are_thousands_of_wrong_pages_of_every_kind():
    assert all(len(routes) >= 8 for routes in WRITTEN.values())
    pages = {(route.page, page) for route in ROUTES for page in slips.wrong_pages(route)}
    assert len({(name, page.lines) for name, page in pages}) >= 2000
    assert sum(page.fault == slips.HIDDEN for _, page in pages) >= 150
    kinds = Counter(page.slip for _, page in pages)
    for slip in slips.SUM_SLIPS + slips.MATRIX_SLIPS:
        assert kinds[slip.__name__] >= 10, slip.__name__


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("Sum(e_i y_hat_i) = b0 Sum(y_i) + b1 Sum(x_i e_i) = 0", (slips.FALSE, 3)),
        ("Sum(e_i y_hat_i) = b0 Sum(e_i) - b1 Sum(x_i e_i) = 0", (slips.HIDDEN, 3)),
        ("Sum(e_i y_hat_i) = Sum(e_i) Sum(y_hat_i) = 0", (slips.HIDDEN, 3)),
        ("2 Sum(e_i y_hat_i) = 2 b0 Sum(e_i) + 2 b1 Sum(x_i e_i) = 0", None),
        ("Sum(e_i (1 + x_i)) = Sum(e_i) + Sum(x_i e_i) = 0", None),
    ],
)
def test_the_oracle_keeps_its_own_rule(line, fault):
    route = next(r for r in ROUTES if r[:2] == ("derive the theorem", "the lemmas first"))
    assert slips.fault((*route.lines[:2], line, *route.lines[3:]), route) == fault


@every_route
def test_the_oracle_finds_a_right_route_true(route):
    for number, left, right in slips.links(route.lines):
        assert slips.is_true(left, right, route.page), number


@every_route
def test_a_right_route_is_correct(route):
    feedback = judge(route, route.lines)
    assert feedback.correct is True, show(route.lines, feedback)
    assert feedback.message.startswith("Correct.")
    assert marked(feedback, "✓") == list(range(1, len(route.lines) + 1))


@every_route
def test_a_right_route_is_right_so_far_on_the_way(route):
    for end in range(1, len(route.lines)):
        lines = route.lines[:end]
        feedback = judge(route, lines)
        verdicts = ("Right so far.", "Correct.") if slips.has_result(lines) else "Right so far."
        assert feedback.message.startswith(verdicts), show(lines, feedback)


@every_route
def test_a_false_line_is_the_one_that_is_marked(route):
    for page in slips.wrong_pages(route):
        if page.fault == slips.FALSE:
            feedback = judge(route, page.lines)
            said = show(page.lines, feedback)
            assert not feedback.correct, said
            # A definition is never false, but one that inverts the wrong matrix may be refused.
            inverts_another = "^-1" in page.lines[0] and "(X^T X)^-1" not in page.lines[0]
            (number, *_) = marked(feedback, "✗") or [None]
            assert number == page.number or (inverts_another and number == 1), said
            assert feedback.message.startswith(f"Not yet. Line {number}:"), said


@every_route
def test_a_slip_that_a_zero_hides_is_refused_but_not_called_false(route):
    for page in slips.wrong_pages(route):
        if page.fault == slips.HIDDEN:
            feedback = judge(route, page.lines)
            said = show(page.lines, feedback)
            assert not feedback.correct and feedback.message.startswith("Not yet."), said
            if page.slip not in ("factor_taken_out", "carried_on"):  # a loose index may get ✗
                assert not marked(feedback, "✗"), said


@every_route
def test_without_its_argument_a_page_is_no_proof_however_it_is_padded(route):
    rng, padding = random.Random(route.title), slips.TEMPTING[route.page]
    for gutted in slips.gutted_pages(route):
        for extra in ([], rng.sample(padding + slips.IDLE, 3), padding):
            lines = slips.padded(gutted, extra, rng)
            feedback = judge(route, lines)
            assert not feedback.correct, show(lines, feedback)
            assert not marked(feedback, "✗"), show(lines, feedback)


@every_route
def test_padding_does_not_mend_a_hidden_slip(route):
    rng = random.Random(route.title)
    hidden = [page for page in slips.wrong_pages(route) if page.fault == slips.HIDDEN]
    for page in rng.sample(hidden, min(1, len(hidden))):
        lines = slips.padded(page.lines, slips.TEMPTING[route.page], rng)
        feedback = judge(route, lines)
        assert not feedback.correct, show(lines, feedback)


@every_route
def test_a_padded_proof_is_correct_and_its_idle_lines_are_marked(route):
    rng = random.Random(route.title)
    idle = rng.sample(slips.IDLE, 2)
    lines = slips.padded(route.lines, idle + rng.sample(slips.TEMPTING[route.page], 2), rng)
    feedback = judge(route, lines)
    assert feedback.correct, show(lines, feedback)
    for text in idle:
        line = feedback.lines[lines.index(text)]
        assert line.mark == "✓" and "nothing rests on" in line.note, show(lines, feedback)
