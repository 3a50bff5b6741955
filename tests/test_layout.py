"""Imports run one way, and nothing slow loads before it is used."""

import ast
import subprocess
import sys

import pytest
from course import ROOT

# Each may import only from those before it.
ORDER = (
    "arrays text stills metadata datasets fitting diagnostics simulation algebra tables "
    "drawing checking panel figures exercises classroom catch_up cli"
)
PARTS = ORDER.split()


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module == "lib":
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("lib."):
            yield node.module.split(".")[1]


def test_imports_run_one_way():
    for path in (ROOT / "lib").rglob("*.py"):
        part = path.relative_to(ROOT / "lib").parts[0].removesuffix(".py")
        if part != "__init__":
            assert part in PARTS, f"Give {part} its place in ORDER."
            later = set(imported(path)) - set(PARTS[: PARTS.index(part) + 1])
            assert not later, f"{path} imports from {later}, which come after {part}."


@pytest.mark.parametrize(
    ("imports", "heavy"),
    [
        ("check, figures, fit, simulate", {"sympy", "pandas", "scipy", "matplotlib.pyplot"}),
        ("cli", {"numpy", "nbformat"}),
    ],
)
def test_importing_loads_nothing_heavy(imports, heavy):
    code = f"from lib import {imports}; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not heavy & set(loaded)
