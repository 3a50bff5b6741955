"""A lesson's passages, and the numbers in them that need a tie."""

import ast
import re
from dataclasses import dataclass

from course import LESSONS, ROOT

DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
NUMBER = re.compile(rf"(?<![\d.]){DIGITS}")

# Taken out before reading. Other tests prove the displays, run the code and write the recall.
UNREAD = [
    r"<!--.*?-->",
    r"<details>\s*<summary>Equations that this lesson uses.*?</details>",
    r"\$\$.*?\$\$",
    r"```python\n(?!answer = [-\d\[(]).*?```",
    r"(?<=\])\([^)\s]*\)",
    r"</?(?:details|summary)>|\s*```(?:python)?|\*\*",
]
TAGS = [tag for path in LESSONS for tag in re.findall(r"\\tag\{(.*?)\}", path.read_text("utf-8"))]
NAMED = r"lessons?|labs?|moves?|parts?|steps?|assumptions?|violations?|sets?|equations?|rules?"
# Numbers that name a thing, and say nothing about it.
NAMES = [
    rf"(?<![\w}}\]])\((?:{'|'.join(map(re.escape, TAGS))})\)",  # an equation
    rf"(?i:\b(?:{NAMED})) \d+(?:(?:,| and| to| or|, and) \d+)*(?![\d%]|\.\d)",
    r"^#+ \d+\b|\[\d\d [A-Z]|(?<=\| )[01]\d(?:, [01]\d)*(?= \| [가-힣])",  # a lesson
    r"^\d+\. ",  # an item of a list
    r"\d+ minutes|^\| \[.*\| \d+ \|$",  # a lesson's length, and its row in the route
    r"(?<!10)[_^](?:\{[^{}.]*\}|-?\d)",  # a subscript, or a power of anything but ten
    r"(?<![\\A-Za-z])[A-Za-z]+\d+",  # b0, CC0
    r'95%"? (?:confidence |prediction )?interval',
    r"`[^`]*`",  # code
    r"\\mathbf\{[01]\}",
]
ARITHMETIC = r"\\(?:cdot|times|t?frac|sqrt|pm|approx|(?:begin|end)\{bmatrix\})"
SMALL = re.compile(r"(?<![\d.])[012](?![.,]?\d)")


@dataclass(frozen=True)
class Passage:
    where: str
    text: str  # on one line, with no dollar signs and no bold: what a phrase quotes
    numbers: tuple[tuple[int, int], ...]  # the spans of those that need a tie


def blank(match):
    return re.sub(r"\d", "?", match[0])


def without_algebra(formula):
    """Beside a symbol, 0, 1 and 2 are algebra, as in n - 2. So is the 0 of "= 0"."""

    def has_symbol(part):
        return re.search(r"[A-Za-z]", re.sub(ARITHMETIC, "", part))

    if not has_symbol(formula[0]):
        return formula[0]
    return "".join(
        SMALL.sub(blank, side) if has_symbol(side) or side.strip("$ ") == "0" else side
        for side in re.split(r"([=<>]|\\[lgn]e\b)", formula[0])
    )


def passages_of(source, where, plain_algebra=False):
    for pattern in UNREAD:
        source = re.sub(pattern, "", source, flags=re.S)
    for paragraph in re.split(r"\n\s*\n", source.replace("−", "-")):
        text = masked = re.sub(r"[^\S\n]+", " ", paragraph).strip()
        for pattern in NAMES:
            masked = re.sub(pattern, blank, masked, flags=re.M)
        masked = re.sub(r"\$[^$]*\$", without_algebra, masked)
        if plain_algebra:
            masked = SMALL.sub(blank, masked)
        text, masked = (re.sub(r" ?\n ?", " ", t.replace("$", "")) for t in (text, masked))
        yield Passage(where, text, tuple(match.span() for match in NUMBER.finditer(masked)))


def strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings([item for key, item in value.items() if key != "needs"])
    elif isinstance(value, list):
        for item in value:
            yield from strings(item)


def passages(notebook):
    """The prose, with its hints and solutions, then the teaching notes and the homework."""
    section = "the opening"
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            if heading := re.search(r"^##+ (.*)", cell.source, flags=re.M):
                section = f'"{heading[1]}"'
            yield from passages_of(cell.source, f"the text of {section}")
        for note in strings(cell.metadata.get("teach")):
            yield from passages_of(note, f"a teaching note of {section}")
    for part in strings(notebook.metadata.get("teach")):
        yield from passages_of(part, "the homework, in the notebook's metadata")


def feedback(label):
    """The sentences of a lesson's exercises and figures. No dollar signs mark their algebra."""
    for path in sorted((ROOT / "lib").glob(f"*/lesson{label}_*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            is_sentence = isinstance(node, ast.Constant) and re.search(r" .*[.?]$", str(node.value))
            if is_sentence and node not in docstrings:
                where = f"line {node.lineno} of {path.relative_to(ROOT).as_posix()}"
                yield from passages_of(node.value, where, plain_algebra=True)
