"""Algebra as people write it → an expression, and LaTeX that shows how it was understood.

Nothing here is run as Python, so an answer means the same whatever the notebook has assigned.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

import sympy as sp

from lib import algebra
from lib.algebra import Sum, b0, b1, n, x_bar, x_i, y_bar, y_hat_i, y_i

LONGEST, DEEPEST, HIGHEST = 400, 12, 8  # a line, its brackets, and its powers of powers
NAMES = [  # how it may be spelled, what it means, and how it is set
    (r"(y_?hat|ŷ|y\u0302)(_?i|ᵢ)?|y_i_hat", y_hat_i, r"\hat y_i"),
    (r"x_?bar|x[\u0304\u0305]", x_bar, r"\bar x"),
    (r"y_?bar|y[\u0304\u0305]|ȳ", y_bar, r"\bar y"),
    (r"(beta|b|β)\u0302?(_?0|₀)(_?hat)?", b0, "b_0"),
    (r"(beta|b|β)\u0302?(_?1|₁)(_?hat)?", b1, "b_1"),
    (r"s_?xx", Sum((x_i - x_bar) ** 2), "S_{xx}"),
    (r"s_?xy", Sum((x_i - x_bar) * (y_i - y_bar)), "S_{xy}"),
    (r"s_?yy", Sum((y_i - y_bar) ** 2), "S_{yy}"),
    (r"sst", Sum((y_i - y_bar) ** 2), r"\mathrm{SST}"),
    (r"ssr", Sum((y_hat_i - y_bar) ** 2), r"\mathrm{SSR}"),
    (r"sse", Sum((y_i - y_hat_i) ** 2), r"\mathrm{SSE}"),
    (r"x(_?i|ᵢ)?", x_i, "x_i"),
    (r"y(_?i|ᵢ)?", y_i, "y_i"),
    (r"e(_?i|ᵢ)", y_i - y_hat_i, "e_i"),
    (r"d(_?i|ᵢ)", x_i - x_bar, "d_i"),
    (r"n", n, "n"),
]
NAME = "|".join(f"(?:{spelling})" for spelling, _, _ in NAMES)
TOKEN = re.compile(
    rf"(?P<dots>\.\.+|…)|(?P<number>[0-9]+\.?[0-9]*|\.[0-9]+)|(?P<sum>sum|[Σ∑])|(?P<name>{NAME})(?![0-9_.])"
    r"|(?P<sign>\*\*|[-+*/^²³=()\[\]{}])|(?P<unknown>[^\W\d][\w.]*|\S)",
    re.I,
)
SIGNS = str.maketrans("−–—×·⋅÷（）＝", "---***/()=")
CLOSERS = {"(": ")", "[": "]", "{": "}"}
SYMBOLS = (
    "The symbols are x_i, y_i, y_hat_i, e_i, x_bar, y_bar, b0, b1, n, Sum( ), "
    "and names such as Sxx and SSE."
)


class Unreadable(ValueError):
    """It says where, and what is the likely cause."""


class Written(NamedTuple):
    value: sp.Expr
    latex: str
    power: int = 1  # the highest to which anything in it is raised


def read(text: str) -> list[Written | None]:
    """What stands between the equals signs. A line that begins with = has None first."""
    if len(text) > LONGEST:
        raise Unreadable(f"That is over {LONGEST} characters long. No line here needs so many.")
    return _Reader(text.translate(SIGNS).replace("==", "=").replace("Ŷ", "ŷ")).sides()


def misplaced(written: Iterable[sp.Expr]) -> str | None:
    """A sentence about a letter with an i that stands outside every Σ."""
    if loose := {str(entry) for side in written for entry in algebra.outside_sums(side)}:
        return (
            f"{min(loose)} stands outside every Sum, and it changes with i. "
            "Do the Sum's brackets hold all of its term?"
        )
    return None


def advice(latex: str) -> str:
    """What to add to a refusal, for a way of writing that seldom means what it seems to."""
    if r"\Bigr)^{" in latex:
        return " Note that Sum(u)^2 squares the total. To square each term, write Sum((u)^2)."
    return ""


def expression(text: str) -> sp.Expr:
    """An expression or an equation that an author wrote, as left minus right."""
    left, *right = (side.value for side in read(text) if side)
    return left - sum(right)


class _Reader:
    """Each method reads one kind of thing, from the loosest to the tightest."""

    def __init__(self, text: str) -> None:
        self.text, self.tokens, self.depth = text, list(TOKEN.finditer(text)), 0
        for token in self.tokens:
            if token["dots"]:
                raise Unreadable("That is not finished: it still has three dots in it.")
        for token in self.tokens:
            if word := token["unknown"]:
                raise self.trouble(_about(word), token)

    def trouble(self, cause: str, token: re.Match[str] | None = None) -> Unreadable:
        token = token or next(iter(self.tokens), None)
        at = token.start() if token else len(self.text)
        before, after = self.text[:at], self.text[at:]
        return Unreadable(f"This cannot be read at the mark: {before[-40:]}▶{after[:25]}\n{cause}")

    def ahead(self) -> str:
        """The next sign, or else the next token's kind."""
        return (self.tokens[0]["sign"] or str(self.tokens[0].lastgroup)) if self.tokens else ""

    def take(self) -> str:
        return self.tokens.pop(0)[0]

    def sides(self) -> list[Written | None]:
        sides = [None if self.ahead() == "=" else self.total()]
        while self.ahead() == "=":
            self.take()
            sides.append(self.total())
        if self.tokens:
            raise self.trouble("This bracket closes, and none is open.")
        return sides

    def total(self) -> Written:
        parts = [self.product()]
        while self.ahead() in ("+", "-"):
            parts.append(self.product())
        latex = " ".join(part.latex for part in parts)
        return Written(sp.Add(*(p.value for p in parts)), latex, max(p.power for p in parts))

    def product(self, under_sigma: bool = False) -> Written:
        sign = self.sign()
        value, latex, power = self.raised()
        goes_on = ["*", "name", "number", *CLOSERS] + ([] if under_sigma else ["/", "sum"])
        while self.ahead() in goes_on:
            if self.ahead() == "number":
                raise self.trouble(
                    "A number after a symbol needs * for a product, or ^ for a power."
                )
            operator = self.take() if self.ahead() in ("*", "/") else ""
            negative = self.sign() == "-"
            other = self.raised()
            if negative:
                other = Written(-other.value, f"(-{other.latex})", other.power)
            power = max(power, other.power)
            if operator == "/":
                value, latex = value / other.value, rf"\frac{{{latex}}}{{{other.latex}}}"
            else:
                if _open_sum(latex) and not under_sigma:
                    latex = rf"\Bigl({latex}\Bigr)"
                gap = r" \cdot " if other.latex[0].isdigit() else r" \, "
                value, latex = value * other.value, latex + gap + other.latex
        return Written(-value if sign == "-" else value, f"{sign} {latex}".strip(), power)

    def sign(self) -> str:
        signs = ""
        while self.ahead() in ("+", "-"):
            signs += self.take()
        return "-" if signs.count("-") % 2 else "+" if signs else ""

    def raised(self) -> Written:
        base = self.atom()
        if self.ahead() not in ("^", "**", "²", "³"):
            return base
        start = self.tokens[0]
        if (mark := self.take()) in "²³":
            exponent = sp.Integer("²³".index(mark) + 2)
        else:
            exponent = (-1 if self.sign() == "-" else 1) * self.atom().value
        towers = self.ahead() in ("^", "**", "²", "³")
        if towers or not exponent.is_Integer or abs(exponent) * base.power > HIGHEST:
            raise self.trouble("A power here is one small whole number, such as 2.", start)
        latex = rf"\Bigl({base.latex}\Bigr)" if _open_sum(base.latex) else f"{{{base.latex}}}"
        return Written(
            base.value**exponent, f"{latex}^{{{exponent}}}", base.power * max(1, abs(exponent))
        )

    def atom(self) -> Written:
        kind = self.ahead()
        if kind == "number":
            return Written(sp.Rational(digits := self.take().rstrip(".")), digits)
        if kind == "name":
            word = self.take()
            return next(Written(v, tex) for how, v, tex in NAMES if re.fullmatch(how, word, re.I))
        if kind not in ("sum", *CLOSERS):
            raise self.trouble("A number, a symbol or a bracket is missing here.")
        if (depth := self.depth + 1) > DEEPEST:
            raise self.trouble("There are too many brackets inside one another.")
        self.depth = depth
        inside = self.summed() if kind == "sum" else self.bracketed()
        self.depth -= 1
        return inside

    def bracketed(self) -> Written:
        opener = self.tokens[0]
        closer = CLOSERS[self.take()]
        value, latex, power = self.total()
        if self.ahead() != closer:
            raise self.trouble(f"This bracket is never closed with {closer}.", opener)
        self.take()
        return Written(value, rf"\left({latex}\right)", power)

    def summed(self) -> Written:
        """Sum( ) covers its brackets. Σ covers the product that follows it, as on paper."""
        if self.take().lower() == "sum" and self.ahead() in CLOSERS:
            value, latex, power = self.bracketed()
            inner = latex.removeprefix(r"\left(").removesuffix(r"\right)")
            latex = latex if re.search("[-+]", _top_level(inner)) else inner
        else:
            value, latex, power = self.product(under_sigma=True)
        return Written(Sum(value), rf"\sum {latex}", power)


def _top_level(latex: str) -> str:
    """The LaTeX less all that is inside brackets or braces."""
    innermost = re.compile(r"\([^()]*\)|\{[^{}]*\}")
    while innermost.search(latex):
        latex = innermost.sub("", latex)
    return latex


def _open_sum(latex: str) -> bool:
    """Whether a Σ in it would seem to cover what is set next."""
    return r"\sum" in _top_level(latex)


def _about(word: str) -> str:
    if re.match(r"np\.|len$|mean$|\w+\.(mean|sum)", word, re.I):
        return (
            f"That is code for arrays. A derivation is for any data, so use the symbols. {SYMBOLS}"
        )
    if word in "\\$\b\f":
        return f"There is no need for LaTeX. {SYMBOLS}"
    if word == ",":
        return "Sum takes one thing, with no limits. A decimal is written with a point."
    return f"{word[:20]!r} is not known here. {SYMBOLS}"
