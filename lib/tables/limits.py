"""How much a file may hold. The limits keep a kernel well inside Binder's 2 GB."""

import os

MOST_BYTES, MOST_COLUMNS = 20_000_000, 1000


def most_cells(size: int) -> int:
    """The limit for a file of so many bytes. A small one cannot honestly fill a large sheet."""
    return min(5_000_000, 1_000_000 + 2 * size)


def most_unpacked(size: int) -> int:
    return min(100_000_000, 20_000_000 + 40 * size)


def check(amount: int, most: int, what: str) -> None:
    if amount > most:
        raise ValueError(
            f"The file is over the limit of {most:,} {what}. Keep fewer rows or columns."
        )


def load(path: str | os.PathLike[str]) -> bytes:
    with open(os.path.expanduser(path), "rb") as file:
        content = file.read(MOST_BYTES + 1)
    check(len(content), MOST_BYTES, "bytes")
    return content
