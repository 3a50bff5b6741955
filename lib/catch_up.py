"""Fill in a cell of a live edition that was missed in class."""

import json
from collections.abc import Callable
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell

from lib.classroom.statements import self_contained


def catch_up(file: str) -> Callable[[int], None]:
    """`file` lists the code of the notebook's typed cells. `least-squares teach` writes it."""
    path = Path(file).resolve()

    def fill(number: int) -> None:
        """Put typed cell `number` into this cell, after all that it needs, and run it."""
        if not path.is_file():
            raise ValueError(f"fill needs {file}. Keep that folder beside this notebook.")
        cells = json.loads(path.read_bytes())
        if number not in range(1, len(cells) + 1):
            raise ValueError(f"The typed cells of this notebook run from 1 to {len(cells)}.")
        code = self_contained(cells[number - 1], cells[: number - 1])
        shell = InteractiveShell.instance()
        shell.set_next_input(code, replace=True)
        shell.run_cell(code)

    return fill
