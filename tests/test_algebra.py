import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from lib.algebra import Sum, b0, b1, counterexample, equal, n, x_bar, x_i, y_bar, y_i

summands = st.recursive(
    st.sampled_from([x_i, y_i, b0, b1, x_bar, sp.Integer(2), sp.Integer(-1)]),
    lambda inner: st.builds(sp.Add, inner, inner) | st.builds(sp.Mul, inner, inner),
    max_leaves=5,
)


@given(summands, summands)
def test_the_rules_of_sums_hold(u, v):
    assert equal(Sum(u + b1 * v + b0), Sum(u) + b1 * Sum(v) + n * b0)


@given(summands, summands)
def test_unequal_sums_come_with_data_that_plain_arithmetic_confirms(u, v):
    found = counterexample(Sum(u), Sum(v))
    assert (found is None) == equal(Sum(u), Sum(v))
    if found:
        data = found.data
        rows = [
            {s: d[i] if isinstance(d, list) else d for s, d in data.items()} for i in range(data[n])
        ]
        assert [sum(w.subs(row) for row in rows) for w in (u, v)] == [found.left, found.right]
        assert found.left != found.right


def test_the_means_are_used_only_when_allowed():
    assert not equal(Sum(y_i - y_bar), sp.Integer(0))
    assert equal(Sum(y_i - y_bar), sp.Integer(0), means=True)
    assert equal(Sum(x_i - Sum(x_i) / n), sp.Integer(0))


def test_a_sum_of_products_is_not_a_product_of_sums():
    assert not equal(Sum(x_i * y_i), Sum(x_i) * Sum(y_i))
    assert not equal(Sum(1 / x_i), 1 / Sum(x_i))
