import numpy as np

from prose_numbers.worked import PENGUINS, Line, birds, hand, ols

x, y = hand.x, hand.y
shadow = Line([1, 2, 3], [-1, 4, 3])
three, misses = np.array([1, 2, 4]), np.array([1, -2, 1])
n, k = birds.n, 3 + 1
fahrenheit = Line([0, 50, 100], [32, 122, 212])


def rank(*columns):
    return np.linalg.matrix_rank(np.column_stack([np.ones(hand.n), *columns]))


TIES = {
    r"last row is (1, #), so the last entry is 1 \cdot \frac{#}{15} + # \cdot \frac{#}{15} = #": (
        x[-1],
        15 * hand.b0,
        x[-1],
        15 * hand.b1,
        hand.y_hat[-1],
    ),
    "gives a # × # table": (hand.n, len(hand.fit.params)),
    "They are # - # + # and # - # + #. … answer = [#, #]": (
        abs(misses),
        abs(three * misses),
        misses.sum(),
        three @ misses,
    ),
    r"= (#, #, #) and \mathbf{e} = (#, #, #). … \mathbf{x} = (#, #, #)": (
        shadow.y_hat,
        shadow.e,
        shadow.x,
    ),
    "We fit # penguins": n,
    "- a. # × # - b. # × # - c. # × # - d. # × #": (n, n, k - 1, k - 1, k, k, n, k),
    r"is # × #, with its column of ones, … is # × #. Their product is # × #": (n, k, k, n, k, k),
    "X is # × #, with the ones. So XᵀX is # × #": (n, k, k, k),
    "1 mm longer goes with # g": ols(birds.y, birds.x, PENGUINS.bill_length_mm).params[1],
    "three columns and rank #": rank(x, x + 2),
    "# times the ones plus # times the °C column, so the rank is #": (
        fahrenheit.b0,
        fahrenheit.b1,
        rank(x, 32 + 1.8 * x),
    ),
    "°F = # · 1 + # · °C": (fahrenheit.b0, fahrenheit.b1),
    r"#\hat\beta_0 + #\hat\beta_1 = # and #\hat\beta_0 + #\hat\beta_1 = #": (
        hand.n,
        x.sum(),
        y.sum(),
        x.sum(),
        x @ x,
        x @ y,
    ),
    r"second: #\hat\beta_1 = #. So \hat\beta_1 = #/15 and \hat\beta_0 = #/15": (
        x @ x - 4 * x.sum(),
        x @ y - 4 * y.sum(),
        15 * hand.b1,
        15 * hand.b0,
    ),
    "for x = #, #, #, #, # and y = #, #, #, #, #, and solve": (hand.x, hand.y),
}
GIVEN = [
    "x[:3] and y[:3]",
    "a 2 × 2",
    '"1". It is n',
    "as (2, 1) and (-1, 2) are",
    "needs a 1 to multiply",
    "x = 1, 2 and 4. … residuals 1, -2 and 1",
    "x_{i0} = 1",
    "100 varied observations",
]
