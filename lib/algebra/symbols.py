"""SymPy symbols, in which a step may be written as code. It is printed, and judged as text."""

from typing import Any

import sympy as sp
from sympy.printing.str import StrPrinter


class Entry(sp.Symbol):
    """A letter that carries the index i, and so cannot leave a Σ."""


class Sigma(sp.Function):
    """Σ over i = 1, …, n. It stays as it is written, so a step's form can be judged."""

    nargs = 1

    def __new__(cls, summand: Any, **options: Any) -> "Sigma":
        unfinished = summand is ...
        return super().__new__(cls, sp.Symbol("...") if unfinished else summand, **options)

    def _eval_derivative(self, symbol: sp.Symbol) -> sp.Expr:
        return Sum(self.args[0].diff(symbol))

    def _sympystr(self, printer: StrPrinter) -> str:
        return f"Sum({printer.doprint(self.args[0])})"


Sum = Sigma  # SymPy's printers would take a class called Sum for their own
n, b0, b1, x_bar, y_bar = sp.symbols("n b0 b1 x_bar y_bar")
x_i, y_i, y_hat_i = sp.symbols("x_i y_i y_hat_i", cls=Entry)


def as_text(answer: object) -> str | None:
    """An expression in these symbols, as text. None if arrays or their numbers have got into it."""
    if not isinstance(answer, sp.Expr):
        return None
    parts = list(sp.preorder_traversal(answer))
    if any(not isinstance(part, sp.Expr) or part.is_Matrix for part in parts):
        return None
    about_any_data = {x_i, y_i, y_hat_i, x_bar, y_bar, sp.Symbol("...")}
    return str(answer) if about_any_data.intersection(parts) else None
