"""Read the displayed equations out of the notebooks' Markdown, with what each step cites."""

import re
from dataclasses import dataclass, field, replace
from functools import cache

import nbformat
from lark import Lark, Tree

from lib.classroom import citations

GRAMMAR = r"""
?expr: term | "-" term -> neg | expr "+" term -> add | expr "-" term -> sub
?term: power | power "\\cdot"? term -> mul | "Σ" term -> sum | term "/" power -> div
     | "\\frac{\\partial}{\\partial" SYMBOL "}" term -> diff
?power: atom | power "^2" -> square | power "^\\top" -> transpose | power "^{-1}" -> inverse
?atom: NUMBER -> number | SYMBOL -> symbol | "(" expr ")" | "[" expr "]"
     | "\\frac{" expr "}" "{" expr "}" -> div
     | FUNCTION expr ("," expr)* ")" -> call
     | "\\left." expr "\\right|_{\\hat\\beta}" -> at_best
     | "\\sqrt{" expr "}" -> root
     | "\\det" "(" expr ")" -> det
     | "\\mathrm{E}" "[" expr "]" -> mean | "\\mathrm{Var}" "(" expr ")" -> variance
     | "\\column{" expr "}" -> column
     | "\\begin{bmatrix}" row (";" row)* "\\end{bmatrix}" -> blocks
row: expr ("," expr)*
FUNCTION.2: /(\\mathrm\{SSE\}|f|g_i)'?\(/
SYMBOL: /\\mathrm\{[A-Z]{2,3}\}|\\mathbf\{\w\}|\\hat\{(\\mathbf\{Y\}|\\boldsymbol\\beta)\}/
      | /((\\bar )?[Rr]\^2|\\hat\\sigma\^2|(\\(hat|bar|tilde) ?)?(\\(beta|varepsilon|sigma)|[a-zA-Z]))/ SUB?
SUB: /_([012i]|\{[xy]{2}\})/
NUMBER: /\d+/
%ignore /\s|\\,|\\quad/
"""  # noqa: E501
PARSER = Lark(GRAMMAR, start="expr", parser="lalr")
MATRIX = re.compile(r"\\begin\{bmatrix\}(.*?)\\end\{bmatrix\}", re.S)
COMMENT = re.compile(r"<!--.*?-->", re.S)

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
SHAPES |= {r"\mathbf{0}": "k1", r"\mathbf{M}": "nn", r"\mathbf{q}": "m1"}


def is_matrix(name):
    return "mathbf" in name or "boldsymbol" in name


def is_random(name):
    """Whether it changes from sample to sample. All does, but x, the truth, and what they make."""
    return not re.fullmatch(
        r"(\\bar )?x(_.)?|\\mathbf.[x1].|[nk]|[acdhwz]_.|S_.xx.|\\(beta_.|sigma)", name
    )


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
    if not hasattr(tree, "names"):  # kept on the tree, which never changes and is slow to hash
        tree.names = frozenset(head(part) for part in tree.iter_subtrees()) - {None}
    return tree.names


def terms(tree):
    """The terms of a sum, each with its sign."""
    if tree.data not in ("add", "sub"):
        return [tree]
    rest, last = tree.children
    return [*terms(rest), last if tree.data == "add" else Tree("neg", [last])]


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
    assumptions: frozenset = frozenset()  # of the nine
    termwise: bool = False  # each term must equal the one above it, and not just their total
    at_zero: bool = False  # it is the case x₀ = 0 of what it cites
    rearranged: bool = False  # it is an equation by itself, and no line of a chain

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


def prose_of(text):
    """Markdown without its comments, displays and code."""
    text = citations.DISPLAY.sub("", COMMENT.sub("", text))
    return re.sub(r"```.*?```|`.*?`", "", text, flags=re.S)


def in_markdown(text, notebook, place):
    text, prose = COMMENT.sub("", text).strip(), prose_of(text).strip()
    if other := re.search(r"\\\[|\\begin\{(align|equation|gather|multline|eqnarray)|\$\$", prose):
        raise ValueError(f"{notebook}, {place}: display equations between $$, not by {other[0]}")
    for count, chain in enumerate(citations.chains(text), 1):
        tag = citations.TAG.search(chain[-1].latex)
        defines = bool(re.search(r"\bdefines?\b", chain[0].reason, re.I))
        yield _equation(notebook, tag[1] if tag else f"{place}, no. {count}", chain, defines)
    for count, display in enumerate(_summarised(prose), 1):
        yield _equation(notebook, f"{place}, summary no. {count}", [display], False)


def is_summary(line, prose):
    return line.startswith("|") or (line.startswith("- ") and prose.startswith("## What we have"))


def _summarised(prose):
    """Each formula in a table, or under "What we have". Its reason is its cell, or else its row."""
    for line in prose.splitlines():
        if is_summary(line, prose):
            for cell in re.split(r"(?<!\\)\|", line):
                for latex in re.findall(r"\$(.*?)\$", cell):
                    if len(citations.sides(latex)) > 1:
                        yield citations.Display(cell if citations.cited(cell) else line, latex)


def _equation(notebook, tag, chain, defines):
    """A line of an aligned block has the reason printed beside it, or else the block's own."""
    equation, runs = Equation(notebook, tag, defines), []
    for reason, latex in chain:
        for part in re.split(r",\s*\\qquad", latex):
            pieces = citations.sides(part)
            if (first := plain(pieces[0])) or not runs:
                runs.append([first])
            for piece in pieces[1:]:
                beside = " ".join(re.findall(r"&& \\text\{(.*)\}", piece))
                words = beside if beside or "&& " in part else reason
                equation.links.append(link_of(runs[-1][-1], plain(piece), words))
                runs[-1].append(plain(piece))
    if len(equation.links) == 1:
        equation.links[0] = replace(equation.links[0], rearranged=True)
    equation.claims = [Link(run[0], run[-1]) for run in runs]
    return equation


def link_of(left, right, words):
    words = re.sub(r"\$.*?\$", "", words).lower().replace("(a.", "(A.")
    named = re.findall(r"assumptions? ((?:\d(?:,? and |, )?)+)", words)
    assumed = {int(k) for k in re.findall(r"\d", "".join(named))}
    assumed |= {5} if "uncorrelated" in words else set()
    uses = tuple(citations.cited(words))
    return Link(
        left,
        right,
        uses,
        "at the minimum" in words,
        frozenset(assumed),
        "term by term" in words,
        "height at zero" in words,
    )


def plain(latex):
    latex = MATRIX.sub(lambda m: m[0].replace("\\\\", ";").replace("&", ","), latex)
    latex = citations.bare(latex).replace("&", "").strip()
    return re.sub(r"\\sum(_\{i=1\}\^n)?", "Σ", latex)
