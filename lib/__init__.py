"""Helpers for the course: fitting, figures, exercises, simulation and tables.

Each name loads on first use, so the command line and the Jupyter server never pay for NumPy.
"""

from importlib import import_module
from pkgutil import extend_path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lib import datasets, figures
    from lib.exercises import check, practice
    from lib.fitting.ols import fit
    from lib.simulation import simulate
    from lib.tables import read_table

__all__ = ["check", "datasets", "figures", "fit", "practice", "read_table", "simulate"]

# Other projects have a folder called lib too. Let their modules be found beside ours.
__path__ = extend_path(__path__, __name__)

_HOMES = {
    "check": "exercises",
    "practice": "exercises",
    "fit": "fitting.ols",
    "read_table": "tables",
    "simulate": "simulation",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"lib.{_HOMES[name]}"), name)
    if name in __all__:
        return import_module(f"lib.{name}")
    raise AttributeError(f"module 'lib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
