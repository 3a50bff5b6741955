"""An expression, set as it was understood."""

import re

from lib.algebra.expressions import Node

OPEN_ENDED = ("sum", "derivative")  # these would seem to cover whatever is set after them
PLAIN = [
    (r"\\frac\{(\w+)\}\{(\w+)\}", r"(\1/\2)"),
    (r"\\mathbf\{1\}", " ones"),
    (r"\\frac\{(.*?)\}\{(.*?)\}", r"(\1)/(\2)"),
    (r"\\hat(?: |\{\\mathbf\{)(\w)", "\\1\u0302"),
    (r"\\bar (\w)", "\\1\u0304"),
    (r"\\sum ", "Σ"),
    (r"\\partial ?", "∂"),
    (r" \\cdot ", "·"),
    (r"\^\\top", "ᵀ"),
    (r"\^\{-1\}", "⁻¹"),
    (r"\^\{2\}", "²"),
    (r"_i", "ᵢ"),
    (r"_0", "₀"),
    (r"_1", "₁"),
    (r"-", "−"),
    (r" \\, |\\[a-z]+|[{}_]", ""),
]


def latex(node: Node) -> str:
    first = node.parts[0] if node.parts else node
    match node.kind:
        case "minus":
            return f"- {_bracket(first, 'add', 'minus')}"
        case "add":
            signed = [("" if p.kind == "minus" else "+ ") + _bracket(p, "add") for p in node.parts]
            return " ".join(signed).removeprefix("+ ")
        case "times":
            *others, last = node.parts
            factors = [_bracket(p, "add", "minus", "times", *OPEN_ENDED) for p in others]
            factors.append(_bracket(last, "add", "minus", "times"))
            spaced = [(r" \cdot " if f[0].isdigit() else r" \, ") + f for f in factors[1:]]
            return factors[0] + "".join(spaced)
        case "over":
            return rf"\frac{{{latex(first)}}}{{{latex(node.parts[1])}}}"
        case "power" | "transpose":
            base = _bracket(first, "add", "minus", "times", "over", "power", *OPEN_ENDED)
            return f"{{{base}}}^" + (f"{{{node.text}}}" if node.text else r"\top")
        case "sum":
            return rf"\sum {_bracket(first, 'add', 'minus')}"
        case "derivative":
            return rf"\frac{{\partial}}{{\partial {node.text}}} {_bracket(first, 'add', 'minus')}"
        case _:
            return node.text


def _bracket(node: Node, *kinds: str) -> str:
    return rf"\left({latex(node)}\right)" if node.kind in kinds else latex(node)


def text(node: Node) -> str:
    """For use in a sentence, as in Σeᵢŷᵢ."""
    result = latex(node)
    for pattern, replacement in PLAIN:
        result = re.sub(pattern, replacement, result)
    return result.strip()
