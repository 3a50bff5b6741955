"""Multiplying out, against plain arithmetic on the same text."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from lib.algebra import shapes
from lib.algebra.expressions import Node, form, same
from lib.algebra.polynomials import multiplier
from lib.checking.facts import is_data, means, using
from lib.checking.notation import expression
from lib.checking.spellings import MATRICES, SUMS

summands = st.recursive(
    st.sampled_from(["x_i", "y_i", "b0", "b1", "x_bar", "2", "(-1)"]),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner),
    max_leaves=4,
)


def equal(left, right, vocabulary=SUMS):
    return same(expression(left, vocabulary), expression(right, vocabulary))


@given(summands, summands)
def test_the_rules_of_sums_hold(u, v):
    assert equal(f"Sum({u} + b1 * {v} + b0)", f"Sum({u}) + b1 Sum({v}) + n b0")


@given(summands, summands)
def test_sums_are_equal_just_when_plain_arithmetic_says_so(u, v):
    constants = {"b0": 101, "b1": 1009, "x_bar": 10007}
    rows = [constants | {"x_i": a, "y_i": b} for a, b in [(13, 71), (29, 211), (503, 7)]]
    assert equal(f"Sum({u})", f"Sum({v})") == (sum(eval(f"{u} - {v}", row) for row in rows) == 0)


def test_the_means_are_used_only_when_they_are_put_in():
    assert form(expression("Sum(y_i - y_bar)"))
    assert not using(expression("Sum(y_i - y_bar)"), (means(SUMS),))
    assert not form(expression("Sum(x_i - Sum(x_i) / n)"))
    assert not equal("Sum(x_i y_i)", "Sum(x_i) Sum(y_i)")


def test_a_rearranged_equation_is_a_multiple_with_no_estimate_in_it():
    def is_multiple(line):
        return bool(multiplier(form(expression(line)), form(expression("Sum(e_i)")), is_data))

    assert is_multiple("-Sum(e_i) / n * Sum(x_i^2)")
    for line in ("0", "b1 Sum(e_i)", "x_i Sum(e_i)", "Sum(e_i)^2", "Sum(e_i) + 1", "Sum(y_i) - b0"):
        assert not is_multiple(line)


X = np.array([[2, 3], [5, 7], [11, 17], [19, 41]], object)
Y, b = np.array([[43], [3], [101], [59]], object), np.array([[13], [-29]], object)
INVERSE = np.array([[Fraction(v.p, v.q) for v in row] for row in sp.Matrix(X.T @ X).inv().tolist()])
H, I = X @ INVERSE @ X.T, np.eye(4, dtype=int).astype(object)  # noqa: E741
SQUARE = {"H": H, "I": I, "X X^T": X @ X.T, "Y Y^T": Y @ Y.T, "Y b^T X^T": Y @ b.T @ X.T}
squares = st.recursive(
    st.sampled_from(list(SQUARE.items())),
    lambda inner: st.one_of(
        st.builds(lambda u, v: (f"({u[0]} - {v[0]})", u[1] - v[1]), inner, inner),
        st.builds(lambda u, v: (f"{u[0]} {v[0]}", u[1] @ v[1]), inner, inner),
        st.builds(lambda u: (f"({u[0]})^T", u[1].T), inner),
    ),
    max_leaves=3,
)


@given(squares, squares)
def test_matrices_are_equal_just_when_their_entries_are(u, v):
    difference = expression(f"{u[0]} - {v[0]}", MATRICES)
    assert shapes.fits(difference)
    assert (not form(Node("cancelled", (difference,)))) == (u[1] == v[1]).all()


def test_a_sum_of_products_is_a_row_times_a_column():
    assert equal("Sum((y_i - y_hat_i) y_hat_i)", "b^T X^T e", MATRICES)
    assert equal("Sum(1)", "ones^T ones", MATRICES)
    assert not equal("H H", "H", MATRICES)  # cancelling an inverse is a move of its own


def test_the_symbols_leave_sympy_as_it_was():
    code = (
        "from sympy.core.sympify import converter; before = dict(converter);"
        "from lib.algebra import Sum; assert converter == before"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
