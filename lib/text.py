"""How numbers, and other people's words, are shown to a learner; and how a typed one is read."""

import html
import math
import re
import reprlib
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

# MathJax reads $…$ as mathematics anywhere in an output, unless an enclosing element has these.
NO_MATH = "mathjax_ignore tex2jax_ignore"


def number(value: float, digits: int = 4) -> str:
    """A number to so many significant digits, keeping every digit before the point."""
    if not math.isfinite(value):
        return "undefined"
    if 10 ** (digits - 1) <= abs(value) < 1e12:
        return f"{value:,.0f}".replace("-", "−")
    return f"{value + 0.0:,.{digits}g}".replace("-", "−")


def read_number(typed: Any) -> float:
    """A number of any type, or text such as 3/2, 1e-2, 1,5 or 50%. Otherwise it says why not."""
    if isinstance(typed, str) and re.fullmatch(r"\s*[-−+]?[1-9]\d{0,2},\d{3}\s*", typed):
        whole, decimal = typed.strip().replace(",", ""), typed.strip().replace(",", ".")
        raise ValueError(f"{typed.strip()} can be read in two ways. Write {whole} or {decimal}.")
    try:
        value = _from_text(typed) if isinstance(typed, str) else float(typed)
        if math.isfinite(value) and not isinstance(typed, bool):
            return value
    except (TypeError, ValueError, ArithmeticError):
        pass
    raise ValueError(f"{reprlib.repr(typed)} is not a number. Write it like 1.25 or 5/4.")


def _from_text(text: str) -> float:
    text = unicodedata.normalize("NFKC", text).replace("−", "-").strip()
    if text.endswith("%"):
        return _from_text(text[:-1].replace("%", "?")) / 100
    in_thousands = re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
    top, slash, bottom = text.replace(",", "" if in_thousands else ".").partition("/")
    return float(top) / float(bottom) if slash else float(top)


def p_value(p: float) -> str:
    return "under 0.0001" if p < 0.0001 else number(p, 4 if p >= 0.1 else 2)


def span(low: float, high: float) -> str:
    """An interval, with enough digits to tell its ends apart."""
    if not (math.isfinite(low) and math.isfinite(high)):
        return "undefined"
    sharpness = max(abs(low), abs(high)) / (high - low or math.inf)
    digits = max(4, min(15, 2 + int(math.log10(max(sharpness, 1)))))
    return f"{number(low, digits)} to {number(high, digits)}"


def tidy(value: float, scale: float) -> float:
    """Zero, if the value is only rounding error beside `scale`."""
    return 0.0 if abs(value) <= 1e-10 * abs(scale) else float(value)


def plain(text: object) -> str:
    """HTML that shows the text as it is."""
    return f'<span class="{NO_MATH}">{html.escape(str(text))}</span>'


def listed(items: Sequence[object], most: int = 8, between: str = ", ") -> str:
    shown = between.join(map(str, items[:most]))
    return f"{shown}{between}…" if len(items) > most else shown


def shorten(text: str, most: int) -> str:
    """Cut from the middle, because long names often differ only at their ends."""
    if len(text) <= max(most, 3):
        return text
    half = max(1, (most - 1) // 2)
    return f"{text[:half]}…{text[-half:]}"


def text_table(rows: Sequence[Sequence[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ([name.ljust(first), *map(str.rjust, cells, widths)] for name, *cells in rows)
    return "\n".join("  ".join(line).rstrip() for line in lines)


def html_table(head: Iterable[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are HTML already. Only names may break across lines, never numbers."""
    names = "".join(f'<th style="white-space:normal;max-width:16em">{cell}</th>' for cell in head)
    body = "".join(
        f'<tr><th style="text-align:left;white-space:normal;overflow-wrap:anywhere">{name}</th>'
        + "".join(f'<td style="white-space:nowrap">{cell}</td>' for cell in cells)
        + "</tr>"
        for name, *cells in rows
    )
    table = f'<table style="margin:4px 0;font-size:14px"><tr>{names}</tr>{body}</table>'
    return f'<div style="overflow-x:auto" tabindex="0">{table}</div>'


def alert(body: str) -> str:
    look = "border-left:5px solid #e06a10;padding:4px 12px;overflow-wrap:anywhere"
    return f'<p role="alert" style="{look}">{body}</p>'


def folded(summary: str, body: str) -> str:
    return f'<details><summary style="cursor:pointer">{summary}</summary>{body}</details>'
