"""The equations inside sentences: in the Markdown, the teaching notes and the homework.

Each one is a quotation, or only numbers, or has an entry in accounts.py, or else it must follow
from what its sentence cites.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

import nbformat
from lark.exceptions import LarkError

from lib.classroom import citations
from proofs import judge
from proofs.accounts import FALSE, FOLLOWS, LISTED, READ_AS
from proofs.reading import is_summary, link_of, parse, plain, prose_of

FORMULA = re.compile(r"(?<!\\)\$((?:[^$\\]|\\.)+)\$", re.S)
SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n\s*\n|\n(?=[-|>] )")
SPACED_SLASH = re.compile(r"^(.*)\\,/\\,(.*)$")  # it divides the whole of a side
INEQUALITY = re.compile(r"\\(?:[lgn]eq?|approx)(?![a-z])|[<>]")
ARITHMETIC = re.compile(
    r"\\(cdot|times|pm|[td]?frac|sqrt|left|right|ln|log|(begin|end)\{bmatrix\})"
)
# One symbol with its marks, such as \hat\sigma^2, t^*, S_{xx}, e^{0.08} or \mathrm{SSE}.
NAME = re.compile(
    r"(\\(hat|bar|tilde) ?)?\{?(\\(math\w+|text)\{[\w ]+\}|(\\boldsymbol)?\\[a-zA-Z]+|[a-zA-Z])\}?"
    r"([_^]([\w*]|\{[^{}]*\}|\\\w+\{\w+\}))*"
)


@dataclass(frozen=True)
class Inline:
    notebook: str
    latex: str
    sentence: str  # without its formulas
    quotes: str = ""  # the number printed before it, in the list of earlier equations

    @property
    def sides(self):
        return citations.sides(self.latex)

    def __str__(self):
        return f"{self.notebook} ${self.latex}$"


def read(paths):
    found = []
    for path in paths:
        notebook = nbformat.read(path, 4)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                found += in_markdown(cell.source, path.name)
        for part in (*notebook.cells, notebook):
            for note in _texts(part.metadata.get("teach", {})):
                found += in_sentences(prose_of(note.replace("$$", "$")), path.name)
    return list(dict.fromkeys(found))


def _texts(notes):
    if isinstance(notes, str):
        yield notes
    elif isinstance(notes, dict | list):
        for note in notes.values() if isinstance(notes, dict) else notes:
            yield from _texts(note)


def in_markdown(text, notebook):
    """Tables and summaries are left out, because they are proved with the displays."""
    prose = prose_of(text).strip()
    for tag, latex in citations.QUOTED.findall(prose):
        yield Inline(notebook, latex, "", tag)
    lines = citations.QUOTED.sub("", prose).splitlines()
    yield from in_sentences("\n".join(s for s in lines if not is_summary(s, prose)), notebook)


def in_sentences(prose, notebook):
    formulas = iter(FORMULA.findall(prose))
    for sentence in SENTENCE_END.split(FORMULA.sub("\0", prose)):
        for _ in range(sentence.count("\0")):
            if len(citations.sides(latex := " ".join(next(formulas).split()))) > 1:
                yield Inline(notebook, latex, sentence.replace("\0", "…"))


def is_numbers(inline):
    """No side has a letter in it, except that the first may be one symbol, which gets a value."""
    first, *rest = inline.sides
    numbers = rest if NAME.fullmatch(first) else inline.sides
    return not re.search("[a-zA-Z]", ARITHMETIC.sub("", " ".join(numbers)))


def kind(inline, earlier):
    """How the equation is held to account."""
    if inline.quotes:
        return "compared"
    for name, accounts in (("false", FALSE), ("listed", LISTED), ("proved", FOLLOWS)):
        if inline.latex in accounts:
            return name
    if is_numbers(inline):
        return "numbers"
    return "compared" if _repeats_a_display(inline, earlier) else "proved"


def _repeats_a_display(inline, earlier):
    """Whether it has a display's two ends, however its fractions and spaces are written."""
    ours = _trees(map(plain, inline.sides))
    claims = (claim for equation in earlier.values() for claim in equation.claims)
    return ours and any(_trees([c.left, c.right]) in (ours, ours[::-1]) for c in claims)


def _trees(sides):
    try:
        return [parse(side) for side in sides]
    except LarkError:
        return None


def links(inline, reason):
    """Its equals signs, up to the first inequality."""
    latex = INEQUALITY.split(inline.latex)[0]
    for old, new in READ_AS.get(inline.latex, {}).items():
        latex = latex.replace(old, new)
    sides = [SPACED_SLASH.sub(r"\\frac{\1}{\2}", plain(side)) for side in citations.sides(latex)]
    return [link_of(*pair, reason) for pair in pairwise(sides)]


def complaints(inline, earlier, displayed):
    """`displayed` has the LaTeX of each numbered equation, as it should be quoted."""
    how = kind(inline, earlier)
    if inline.quotes and inline.latex != displayed.get(inline.quotes):
        yield f"{inline} is not what ({inline.quotes}) says. Run `make refresh`."
    elif how == "false":
        yield from _not_false(inline, earlier)
    elif how == "proved":
        yield from _not_proved(inline, earlier)


def _not_proved(inline, earlier):
    steps = links(inline, FOLLOWS.get(inline.latex, inline.sentence))
    if not steps or len(steps) < len(inline.sides) - 1:
        yield (
            f"{inline} has an = after an inequality. Write them as two formulas, or add it to"
            " LISTED in tests/proofs/accounts.py, with a reason."
        )
    for link in steps:
        if fault := judge.fault_in_a_sentence(link, earlier):
            yield (
                f"{inline}: {link}  {fault} If it is wrong, mend it. If it is right, cite what it"
                " rests on in its sentence, or give it an entry in tests/proofs/accounts.py:"
                " FOLLOWS with those citations, FALSE if it is wrong on purpose, or LISTED with"
                " the reason that it cannot be proved."
            )


def _not_false(inline, earlier):
    steps = links(inline, FALSE[inline.latex])
    faults = [judge.fault_in_a_sentence(link, earlier) or "" for link in steps]
    if not any(fault.startswith("is false") for fault in faults):
        yield (
            f"{inline} is in FALSE, in tests/proofs/accounts.py, but no data refute it. If it is"
            " right, move it to FOLLOWS. If it cannot be evaluated, move it to LISTED."
        )
