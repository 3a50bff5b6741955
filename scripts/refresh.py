"""`make refresh`: run the lessons, and save them with outputs in one steady form."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from recall import with_recall

from lib.classroom import course
from lib.stills import WIDGET_VIEW, keep_stills


def run(notebook: nbformat.NotebookNode, folder: Path) -> nbformat.NotebookNode:
    """Execute a notebook in place, in a fresh kernel."""
    options = {"record_timing": False, "coalesce_streams": True}
    NotebookClient(notebook, timeout=120, **options).execute(cwd=str(folder))
    return notebook


def refresh(path: Path) -> None:
    notebook = run(nbformat.read(path, 4), path.parent)
    keep_stills(notebook)
    for cell in notebook.cells:  # a plain widget has no still, and would reopen as an error
        if any(WIDGET_VIEW in output.get("data", {}) for output in cell.get("outputs", [])):
            cell.outputs = []
    notebook.cells = with_recall(notebook, path.name)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    notebook.metadata.kernelspec = {
        "display_name": "Python 3 (ipykernel)",
        "language": "python",
        "name": "python3",
    }
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else course.lessons():
        refresh(path)
        print("refreshed", path.name)
