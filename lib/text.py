"""How numbers, and other people's words, are shown to a learner."""

import html
import math

# MathJax reads $…$ as mathematics anywhere in an output, unless an enclosing element has these.
NO_MATH = "mathjax_ignore tex2jax_ignore"


def number(value: float, digits: int = 4) -> str:
    """A number to so many significant digits, keeping every digit before the point."""
    if math.isnan(value):
        return "undefined"
    if 10 ** (digits - 1) <= abs(value) < 1e12:
        return f"{value:,.0f}".replace("-", "−")
    return f"{value + 0.0:,.{digits}g}".replace("-", "−")


def tidy(value: float, scale: float) -> float:
    """Zero, if the value is only rounding error beside `scale`."""
    return 0.0 if abs(value) <= 1e-10 * abs(scale) else float(value)


def plain(text: object) -> str:
    """HTML that shows the text as it is."""
    return f'<span class="{NO_MATH}">{html.escape(str(text))}</span>'
