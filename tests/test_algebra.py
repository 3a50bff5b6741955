import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from lib.algebra import MEANS, Sum, b0, b1, equal, n, rearranges, x_bar, x_i, y_bar, y_i

summands = st.recursive(
    st.sampled_from([x_i, y_i, b0, b1, x_bar, sp.Integer(2), sp.Integer(-1)]),
    lambda inner: st.builds(sp.Add, inner, inner) | st.builds(sp.Mul, inner, inner),
    max_leaves=4,
)
ZERO = sp.S.Zero


@given(summands, summands)
def test_the_rules_of_sums_hold(u, v):
    assert equal(Sum(u + b1 * v + b0), Sum(u) + b1 * Sum(v) + n * b0)


@given(summands, summands)
def test_sums_are_equal_just_when_plain_arithmetic_says_so(u, v):
    constants = {b0: 101, b1: 1009, x_bar: 10007}
    rows = [constants | {x_i: a, y_i: b} for a, b in [(13, 71), (29, 211), (503, 7)]]
    assert equal(Sum(u), Sum(v)) == (sum((u - v).subs(row) for row in rows) == 0)


def test_the_means_are_used_only_when_allowed():
    assert not equal(Sum(y_i - y_bar), ZERO)
    assert equal(Sum(y_i - y_bar), ZERO, MEANS)
    assert equal(Sum(x_i - Sum(x_i) / n), ZERO)
    assert not equal(Sum(x_i * y_i), Sum(x_i) * Sum(y_i))


def test_a_rearranged_equation_is_a_multiple_with_no_estimate_in_it():
    source = Sum(y_i - b0 - b1 * x_i)
    assert rearranges(-source / n * Sum(x_i**2), source)
    for other in (ZERO, b1 * source, source**2, source + 1, Sum(y_i) - b0 - b1 * Sum(x_i)):
        assert not rearranges(other, source)
