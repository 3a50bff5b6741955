"""Read the displayed equations out of the notebooks' Markdown, with what each step cites."""

import re
from dataclasses import dataclass, field
from functools import cache

import nbformat
from lark import Lark

GRAMMAR = r"""
?expr: term | "-" term -> neg | expr "+" term -> add | expr "-" term -> sub
?term: power | power "\\cdot"? term -> mul | "Σ" term -> sum
     | "\\frac{\\partial}{\\partial" SYMBOL "}" term -> diff
?power: atom | power "^2" -> square | power "^\\top" -> transpose | power "^{-1}" -> inverse
?atom: NUMBER -> number | SYMBOL -> symbol | "(" expr ")" | "[" expr "]"
     | "\\frac{" expr "}" "{" expr "}" -> div
     | FUNCTION expr ("," expr)* ")" -> call
     | "\\left." expr "\\right|_{\\hat\\beta}" -> at_best
     | "\\det" "(" expr ")" -> det
     | "\\mathrm{E}" "[" expr "]" -> mean | "\\mathrm{Var}" "(" expr ")" -> variance
     | "\\column{" expr "}" -> column
     | "\\begin{bmatrix}" row (";" row)* "\\end{bmatrix}" -> blocks
row: expr ("," expr)*
FUNCTION.2: /(\\mathrm\{SSE\}|f|g_i)'?\(/
SYMBOL: /\\mathrm\{SS[TRE]\}|\\mathbf\{\w\}|\\hat\{(\\mathbf\{Y\}|\\boldsymbol\\beta)\}/
      | /([Rr]\^2|\\hat\\sigma\^2|(\\(hat|bar|tilde) ?)?(\\(beta|varepsilon|sigma)|[a-zA-Z]))/ SUB?
SUB: /_([01i]|\{[xy]{2}\})/
NUMBER: /\d+/
%ignore /\s|\\,|\\quad/
"""
PARSER = Lark(GRAMMAR, start="expr", parser="lalr")
DISPLAY = re.compile(r"\$\$(.*?)\$\$", re.S)
CITATION = re.compile(r"\((\d+(?:\.\d+)?)\)")
MATRIX = re.compile(r"\\begin\{bmatrix\}(.*?)\\end\{bmatrix\}", re.S)

ONES, BEST, CANDIDATE = r"\mathbf{1}", r"\hat{\boldsymbol\beta}", r"\mathbf{b}"
AT_BEST = {"b_0": r"\hat\beta_0", "b_1": r"\hat\beta_1"}
AT_TRUTH = {"b_0": r"\beta_0", "b_1": r"\beta_1"}
# A vector and its entry i are one thing under two names.
ENTRY_OF = {
    r"\mathbf{Y}": "y_i",
    r"\mathbf{x}": "x_i",
    r"\mathbf{e}": "e_i",
    r"\hat{\mathbf{Y}}": r"\hat y_i",
}
# Rows and columns. k is p + 1. Any other bold letter is a column of n.
SHAPES = {BEST: "k1", CANDIDATE: "k1"} | {
    rf"\mathbf{{{letter}}}": shape
    for letter, shape in dict(X="nk", H="nn", I="nn", O="kn", A="nk", B="km", c="k1").items()
}
SHAPES[r"\mathbf{0}"] = "k1"


def is_matrix(name):
    return "mathbf" in name or "boldsymbol" in name


@cache
def parse(side):
    side = re.sub(r"\\left(?=[(\[])|\\right(?=[)\]])", "", side)
    return PARSER.parse(MATRIX.sub(_dotted, side))


def _dotted(match):
    """A row or column drawn as first entry, dots, last entry is the vector of entry i."""
    items = [item.strip() for item in re.split("[;,]", match[1])]
    if len(items) == 3 and items[0].replace("_1", "_i") == items[2].replace("_n", "_i"):
        vector = rf"\column{{{items[0].replace('_1', '_i')}}}"
        return {r"\vdots": vector, r"\cdots": vector + r"^\top"}.get(items[1], match[0])
    return match[0]


def function_name(token, arguments):
    """SSE(b₀, b₁) and SSE(b) are different functions."""
    return token.rstrip("'(") + f"/{len(arguments)}"


def names(tree):
    return {head(part) for part in tree.iter_subtrees()} - {None}


def head(tree):
    """The name that a left side consists of, if it is a lone symbol or a function."""
    if tree.data == "symbol":
        return str(tree.children[0])
    return function_name(tree.children[0], tree.children[1:]) if tree.data == "call" else None


@dataclass(frozen=True)
class Link:
    """One equals sign, and the words that justify it."""

    left: str
    right: str
    uses: tuple = ()
    minimum: bool = False  # it may use that SSE's gradient is zero at β̂

    @property
    def sides(self):
        return parse(self.left), parse(self.right)

    def __str__(self):
        return f"{self.left} = {self.right}"


@dataclass
class Equation:
    notebook: str
    tag: str
    is_definition: bool
    links: list = field(default_factory=list)
    claims: list = field(default_factory=list)  # what others may cite: first side = last side

    def __str__(self):
        return f"{self.notebook} ({self.tag})"


def read(paths):
    """Every displayed equation, in reading order."""
    equations = []
    for path in paths:
        for number, cell in enumerate(nbformat.read(path, 4).cells, 1):
            if cell.cell_type == "markdown":
                equations += in_markdown(cell.source, path.name, f"cell {number} of {path.stem}")
    return equations


def in_markdown(text, notebook, place):
    pieces = DISPLAY.split(text)
    prose = re.sub(r"```.*?```|`.*?`", "", "".join(pieces[::2]), flags=re.S)
    if other := re.search(r"\\\[|\\begin\{(align|equation|gather|multline|eqnarray)|\$\$", prose):
        raise ValueError(f"{notebook}, {place}: display equations between $$, not by {other[0]}")
    for count, (before, latex) in enumerate(zip(pieces[::2], pieces[1::2], strict=False), 1):
        reason = before.strip().rsplit("\n\n", 1)[-1]
        tag = re.search(r"\\tag\{(.*?)\}", latex)
        defines = bool(re.search(r"\bdefines?\b", reason, re.I))
        equation = Equation(notebook, tag[1] if tag else f"{place}, no. {count}", defines)
        for chain in _chains(latex):
            sides = [side for side, _ in chain]
            equation.claims.append(Link(sides[0], sides[-1]))
            for left, (right, words) in zip(sides, chain[1:], strict=False):
                words += (
                    reason if len(chain) == 2 else ""
                )  # in a chain, each line speaks for itself
                uses = tuple(dict.fromkeys(CITATION.findall(re.sub(r"\$.*?\$", "", words))))
                equation.links.append(Link(left, right, uses, "at the minimum" in words.lower()))
        yield equation


def _chains(latex):
    """Each run of equal things, as (side, the words printed beside it)."""
    latex = re.sub(r"\\tag\{.*?\}|\\(begin|end)\{aligned\}", "", latex)
    latex = latex.replace(r"\sum_{i=1}^n", "Σ")
    latex = MATRIX.sub(lambda m: m[0].replace("\\\\", ";").replace("&", ","), latex)
    words = r"&&\s*\\text\{(.*?)\}"
    for part in re.split(r",\s*\\qquad", latex):
        yield [
            (" ".join(re.sub(rf"{words}|&|\\\\", " ", s).split()), " ".join(re.findall(words, s)))
            for s in part.split("=")
        ]
