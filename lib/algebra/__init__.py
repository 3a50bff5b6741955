"""Algebra for every n and p: expressions as they are written, and what they multiply out to.

`from lib.algebra import Sum, b0, x_i` gives SymPy symbols, for a step that is written as code.
"""

from importlib import import_module
from typing import Any

__all__ = ["Sum", "b0", "b1", "n", "x_bar", "x_i", "y_bar", "y_hat_i", "y_i"]


def __getattr__(name: str) -> Any:
    if name in __all__:  # SymPy is slow to load, and nothing else here needs it
        return getattr(import_module("lib.algebra.symbols"), name)
    raise AttributeError(f"module 'lib.algebra' has no attribute {name!r}")
