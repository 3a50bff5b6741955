"""Equations by number: which ones a text cites, and how to quote them where they are needed."""

import re
from collections.abc import Iterable, Mapping

DISPLAYED = re.compile(r"\$\$([^$]*?)\\tag\{(.*?)\}\s*\$\$")
QUOTED = re.compile(r"^> \((\S+)\) &ensp; \$(.*)\$$", re.M)


def cited(text: str) -> list[str]:
    """Numbers in brackets, such as (13), each once. In np.ones(5) or f(2) there is none."""
    return list(dict.fromkeys(re.findall(r"(?<![\w}])\((\d+(?:\.\d+)?)\)", text)))


def results(text: str) -> dict[str, str]:
    """The LaTeX of each equation that a text displays or quotes, on one line."""
    displayed = {tag: _ends(latex) for latex, tag in DISPLAYED.findall(text)}
    return dict(QUOTED.findall(text)) | displayed


def _ends(latex: str) -> str:
    """A chain's first side and its last, without the steps or their reasons."""
    bare = re.sub(r"\\(begin|end)\{aligned\}|&& \\text\{.*\}|\\\\$", "", latex, flags=re.M)
    first, *rest = (re.sub(r"^\s*&", "", side, flags=re.M) for side in bare.split("&="))
    return " ".join(" = ".join([first, *rest[-1:]]).split())


def quote(tags: Iterable[str], known: Mapping[str, str]) -> str:
    return "\n>\n".join(f"> ({tag}) &ensp; ${known[tag]}$" for tag in tags)
