"""Equations by number: where a text displays them, which it cites, and how to quote them."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

CITATION = re.compile(r"(?<![\w}])\((\d+|(?:\d+|[A-Z])\.\d+)\)")  # not np.ones(5), nor f(2)
DISPLAY = re.compile(r"\$\$(.*?)\$\$", re.S)
TAG = re.compile(r"\\tag\{(.*?)\}")
QUOTED = re.compile(r"^> \((\S+)\) &ensp; \$(.*)\$$", re.M)
COLOURED = re.compile(
    r"\\textcolor\{\w+\}\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\}"
)


class Display(NamedTuple):
    reason: str  # the paragraph just before it
    latex: str


def cited(text: str) -> list[str]:
    """Numbers in brackets, such as (13), each once."""
    return list(dict.fromkeys(CITATION.findall(text)))


def chains(text: str) -> list[list[Display]]:
    """The displays, grouped by equation: one that begins with = carries on the one before."""
    found: list[list[Display]] = []
    pieces = DISPLAY.split(text)
    for before, latex in zip(pieces[::2], pieces[1::2], strict=False):
        display = Display(before.strip().rsplit("\n\n", 1)[-1], latex.strip())
        if found and bare(latex).startswith("="):
            found[-1].append(display)
        else:
            found.append([display])
    return found


def bare(latex: str) -> str:
    """The mathematics on one line, without its layout, colours, reasons and number."""
    latex = re.sub(r"\\(begin|end)\{aligned\}|&& \\text\{.*\}|\\\\$", "", latex, flags=re.M)
    latex = re.sub(r"^\s*&(\\quad(?!\w))?|&(?==)", "", TAG.sub("", latex), flags=re.M)
    return " ".join(COLOURED.sub(r"\1", latex).split())


def sides(latex: str) -> list[str]:
    """What stands between the equals signs."""
    return [side.strip() for side in re.split(r"(?<!_\{i)=", latex)]


def results(text: str) -> dict[str, str]:
    """The LaTeX of each equation that a text displays or quotes. A chain is given by its ends."""
    known = dict(QUOTED.findall(text))
    for chain in chains(text):
        if tag := TAG.search(chain[-1].latex):
            parts = " ".join(bare(display.latex) for display in chain).split(r", \qquad ")
            ends = [[first, *rest[-1:]] for first, *rest in map(sides, parts)]
            known[tag[1]] = r", \qquad ".join(" = ".join(pair) for pair in ends)
    return known


def quote(tags: Iterable[str], known: Mapping[str, str]) -> str:
    return "\n>\n".join(f"> ({tag}) &ensp; ${known[tag]}$" for tag in tags)
