"""Fill in a cell of a live edition that was missed in class."""

import ast
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from IPython import get_ipython
from IPython.utils.capture import capture_output


def catch_up(file: str) -> Callable[[int], None]:
    """`file` lists the code of the lesson's typed cells. `least-squares teach` writes it."""
    path = Path(file).resolve()

    def fill(number: int) -> None:
        """Put typed cell `number` into this cell and run it, after any earlier one it lacks."""
        if not path.is_file():
            raise ValueError(f"fill needs {file}. Keep that folder beside this notebook.")
        cells = json.loads(path.read_bytes())
        if number not in range(1, len(cells) + 1):
            raise ValueError(f"The typed cells of this lesson run from 1 to {len(cells)}.")
        shell: Any = get_ipython()
        for code in cells[: number - 1]:
            if not _assigned(code) <= set(shell.user_ns):
                with capture_output():
                    exec(code, shell.user_ns)
        shell.set_next_input(cells[number - 1], replace=True)
        shell.run_cell(cells[number - 1])

    return fill


def _assigned(code: str) -> set[str]:
    nodes = list(ast.walk(ast.parse(code)))
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return names | {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
