"""Run a notebook's code in this process, which saves starting a kernel and its imports."""

import ast
import contextlib
import io

import matplotlib.pyplot as plt
from nbformat.v4 import new_output


def run_here(notebook, folder):
    """Each cell gets one output: what it printed, and its last line if that is a verdict."""
    names = {"display": lambda _: None}
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        tree = ast.parse(cell.source)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        with contextlib.chdir(folder), contextlib.redirect_stdout(text := io.StringIO()):
            exec(compile(tree, "<cell>", "exec"), names)
            value = eval(ast.unparse(last), names) if last else None
            print(getattr(value, "message", ""), end="")
        cell.outputs = [new_output("stream", text=text.getvalue())] if text.getvalue() else []
    plt.close("all")
    return notebook
