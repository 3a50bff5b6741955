"""Products of matrices of any size. They are words, in letters that do not commute."""

from typing import NamedTuple


class Letter(NamedTuple):
    name: "str | Word"  # an inverse is named by the word that it undoes
    rows: str
    columns: str
    transposed: bool = False


Word = tuple[Letter, ...]


def flip(word: Word) -> Word:
    """The transpose: each letter transposed, and their order reversed."""
    return tuple(
        Letter(name, columns, rows, not transposed)
        if isinstance(name, str)
        else inverse(flip(name))
        for name, rows, columns, transposed in reversed(word)
    )


def inverse(word: Word) -> Letter:
    return Letter(word, word[0].rows, word[0].rows)


def cancel(word: Word) -> Word:
    """The word, less each matrix that stands beside its own inverse."""
    for at, letter in enumerate(word):
        if isinstance(undone := letter.name, str):
            continue
        before, after = word[:at], word[at + 1 :]
        if after[: len(undone)] == undone:
            return cancel(before + after[len(undone) :])
        if before[-len(undone) :] == undone:
            return cancel(before[: -len(undone)] + after)
    return word


def split(word: Word) -> tuple[list[Word], Word]:
    """The numbers in a word, and the rest. A row times a column is a number, and so commutes.

    A number is its own transpose, so it is always given in the same one of its two spellings.
    """
    start = None
    for at, letter in enumerate(word):
        if letter.rows == "1":
            start = at
        if letter.columns == "1" and start is not None:
            number = word[start : at + 1]
            others, rest = split(word[:start] + word[at + 1 :])
            return [min(number, flip(number), key=repr), *others], rest
    return [], word
