"""Lesson A."""

import numpy as np

from lib.checking.choice import Choice
from lib.checking.pencil import Pencil

ORDERS, PRICES = np.array([[3, 1], [2, 4]]), np.array([[2, 4], [5, 3]])
ROWS, SQUARE = np.array([[1, 2], [1, 4], [1, 7]]), np.array([[3, 1], [4, 2]])
x, y = np.array([1, 2, 4, 5, 8]), np.array([3, 1, 4, 1, 5])

EXERCISES = {
    "matrix times vector": Pencil(
        ROWS @ [3, 2],
        "One dot product for each row: the heights of the line 3 + 2x.",
        {
            "The pairs are crossed. The first entry of a row meets the top of the column.": ROWS
            @ [2, 3],
            "Those are the products in pairs. Add up each row.": ROWS * [3, 2],
        },
    ),
    "matrix times matrix": Pencil(
        PRICES @ ORDERS,
        "Each entry is a row of the first times a column of the second.",
        {
            "That is the product in the other order. Rows come from the left matrix.": ORDERS
            @ PRICES,
            "That multiplies entry by entry. Each entry needs a whole row and column.": PRICES
            * ORDERS,
            "The numbers are right, and stand transposed. Give the rows.": (PRICES @ ORDERS).T,
        },
    ),
    "transpose a product": Choice(
        "b",
        a=(
            r"$\mathbf{X}^\top \mathbf{b}^\top$",
            "That is 2 × 5 times 1 × 2. Do the inner numbers match?",
        ),
        b=(r"$\mathbf{b}^\top \mathbf{X}^\top$", "Transpose each factor, and reverse their order."),
        c=(
            r"$\mathbf{b}^\top \mathbf{X}$",
            "That is 1 × 2 times 5 × 2. Is every factor transposed?",
        ),
    ),
    "invert": Pencil(
        np.linalg.inv(SQUARE),
        "Multiply it by the matrix, and you get the identity.",
        {
            "That is still to be divided by the determinant.": [[2, -1], [-4, 3]],
            "The determinant is ad minus bc.": np.array([[2, -1], [-4, 3]]) / 10,
            "That inverts each entry. An inverse must undo the whole matrix.": 1 / SQUARE,
            "The two diagonal entries change places.": np.array([[3, -1], [-4, 2]]) / 2,
            "The other two entries change their signs.": np.array([[2, 1], [4, 3]]) / 2,
            "The other two entries stay in their places.": np.linalg.inv(SQUARE).T,
        },
    ),
    "right side": Pencil(
        [y.sum(), x @ y],
        "These are Σyᵢ and Σxᵢyᵢ, the sums in the two normal equations.",
        {
            "The row of ones comes first.": [x @ y, y.sum()],
            "The second multiplies the two totals. Multiply in pairs first.": [
                y.sum(),
                x.sum() * y.sum(),
            ],
        },
    ),
}
