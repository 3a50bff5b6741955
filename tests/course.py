"""The lessons and the data that many tests share, and a fit in exact fractions."""

from fractions import Fraction
from pathlib import Path

import nbformat
import sympy as sp

from lib.classroom import course

ROOT = Path(__file__).parent.parent
LESSONS = course.lessons()
BY_LABEL = {course.label(path): path for path in LESSONS}
HAND = [1, 2, 4, 5, 8], [2, 6, 5, 12, 10]


def lesson(path):
    return nbformat.read(path, 4)


def exact_fit(rows, y, intercept=True):
    """The normal equations, solved in fractions."""
    rows = [row if hasattr(row, "__len__") else [row] for row in rows]
    X = sp.Matrix([[1] * intercept + [Fraction(v) for v in row] for row in rows])
    solution = (X.T * X).LUsolve(X.T * sp.Matrix([Fraction(v) for v in y]))
    return [Fraction(v.p, v.q) for v in solution]


def typed_cells(live, script):
    """The index of each live cell that is a prompt → the script's cell with its code."""
    after = {a.source.strip("*"): b for a, b in zip(script.cells, script.cells[1:], strict=False)}
    prompts = {
        i: cell.source[2:].strip()
        for i, cell in enumerate(live.cells)
        if cell.source.startswith("# Type ")
    }
    return {i: after[prompt] for i, prompt in prompts.items()}
