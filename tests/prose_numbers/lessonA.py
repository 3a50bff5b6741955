import numpy as np

from prose_numbers.worked import Line, hand


def design(line):
    return np.column_stack([np.ones(line.n), line.x])


orders, prices = np.array([[3, 1], [2, 4]]), np.array([[2, 4], [5, 3]])
swapped = prices @ orders
square = np.array([[3, 1], [4, 2]])
X, other_y = design(hand), np.array([3, 1, 4, 1, 5])
A, B, b = np.zeros((3, 2)), np.zeros((2, 4)), np.zeros((2, 1))
upper, lower = np.array([[1, 2], [0, 1]]), np.array([[1, 0], [3, 1]])
three = Line([0, 1, 2], [1, 3, 2])
gram = design(three).T @ design(three)
MATRIX = r"\begin{bmatrix} # & # \\ # & # \end{bmatrix}"

TIES = {
    "Each row gives 3 + 2x, for x = 2, 4 and 7. … answer = [#, #, #]": 3 + 2 * np.array([2, 4, 7]),
    r"The # is 3 \cdot 4 + 1 \cdot 3": (orders @ prices)[0, 1],
    f"Swap the two matrices, and work out {MATRIX} {MATRIX}": (prices, orders),
    "first row, # and #, times the first column, # and #": (prices[0], orders[:, 0]),
    r"top row is # \cdot # + # \cdot # and # \cdot # + # \cdot #": [
        (prices[0, k], orders[k, j]) for j in (0, 1) for k in (0, 1)
    ],
    r"bottom row is # \cdot # + # \cdot # and # \cdot # + # \cdot #": [
        (prices[1, k], orders[k, j]) for j in (0, 1) for k in (0, 1)
    ],
    "4. answer = [[#, #], [#, #]]": swapped,
    "They are # × # and # × #": (A.T.shape, B.T.shape),
    r"is # × # and \mathbf{X}^\top is # × #": (b.T.shape, X.T.shape),
    f"Find the inverse of {MATRIX}": square,
    r"determinant is # \cdot # - # \cdot #. Swap the # and the #, … the # and the #": (
        square.flat[[0, 3, 1, 2]],
        square.flat[[0, 3, 1, 2]],
    ),
    "determinant is #, so halve each of #, #, # and #": (
        np.linalg.det(square),
        2 * np.linalg.inv(square),
    ),
    "answer = [[#, # / 2], [#, # / 2]]": np.linalg.inv(square) * [1, 2],
    "seen #, # and # before": (hand.x.sum(), X.T @ hand.y),
    "y values were #, #, #, # and #": other_y,
    "gives # + # + # + # + #. answer = [#, #]": (hand.x * other_y, X.T @ other_y),
    r"is # \cdot # - # \cdot # = #": ((X.T @ X).flat[[0, 3, 1, 2]], np.linalg.det(X.T @ X)),
    "own y values, #, #, #, # and #, … are # and #. … leave the # for last": (
        hand.y,
        X.T @ hand.y,
        np.linalg.det(X.T @ X),
    ),
    f"Work out {MATRIX} {MATRIX}, and the same": (upper, lower),
    f"{MATRIX} and {MATRIX}.": (upper @ lower, lower @ upper),
    "For the points (#, #), (#, #) and (#, #)": np.column_stack([three.x, three.y]),
    "the rows #, # and #, #, and the determinant #": (gram, np.linalg.det(gram)),
    "inverse has the rows #, # and #, #, over 6": 6 * np.linalg.inv(gram),
    "is #, #. The line is # + #x": (design(three).T @ three.y, three.b0, three.b1),
    "each entry by #, and cancel a #": (np.linalg.det(X.T @ X), np.gcd(150, round(150 * hand.b1))),
}
GIVEN = [
    "buy 3 coffees and 1 cake. Coffee costs 2, and cake 5",
    "so a 3 × 2 matrix",
    "buys 2 coffees and 4 cakes",
    "coffees at 2 and one cake at 5",
    r"1 & 2 \\ 1 & 4 \\ 1 & 7 \end{bmatrix} \begin{bmatrix} 3 \\ 2",
    r"The first is 1 \cdot 3 + 2 \cdot 2",
    "the line 3 + 2x",
    "charges 4 for coffee and 3 for cake",
    r"is 3 × 2 and \mathbf{B} is 2 × 4",
    r"is 5 × 2 and \mathbf{b} is 2 × 1",
    "That is 2 × 5 times 1 × 2",
    "That is 1 × 2 times 5 × 2",
    "the number 1 is",
    "2 × 2 matrix",
    "2 × 2 inverse",
    "buys 1 coffee and 2 cakes",
]
