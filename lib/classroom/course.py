"""Where the lessons are, and the order in which they are read."""

from pathlib import Path

LIB = Path(__file__).parents[1]
# A wheel carries the lessons inside the package. In a checkout they stand beside it.
FOLDER = LIB / "lessons" if (LIB / "lessons").is_dir() else LIB.parent / "notebooks"


def label(path: Path) -> str:
    """A lesson's number or letter, such as "03" or "A"."""
    return path.name.partition("_")[0]


def lessons(folder: Path = FOLDER) -> list[Path]:
    """The lessons in a folder. A, on matrices, comes just before 04, which needs it."""
    found = [*folder.glob("[0-9][0-9]_*.ipynb"), *folder.glob("[A-Z]_*.ipynb")]
    return sorted(found, key=lambda path: ("03A" if label(path) == "A" else label(path), path.name))
