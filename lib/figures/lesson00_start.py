"""Lesson 00: a slider that proves the set-up works."""

from typing import Any

from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.scene import Names, Scene
from lib.drawing.style import DATA, LINE, RESIDUAL, canvas, key, slider, styled


@styled
def warm_up(x: Any, y: Any, names: Names = ("x", "y")) -> Explorer:
    """Raise and lower a flat line through the data."""
    data = Scene(x, y, names)
    heights = data.heights(1.5, 1.5)
    figure = canvas(260)
    axes = data.panel(figure, (70, 740), heights)
    key(axes, ("● data", DATA), ("━ your line", LINE), ("┃ misses", RESIDUAL))
    move = data.line(axes)

    def draw(height: float) -> Numbers:
        move(height, 0)
        return {"Sum of squared misses": data.sse(height, 0)}

    return Explorer(
        figure,
        draw,
        {"height": slider("height", heights, heights[len(heights) // 6])},
        "Data points and a flat line, with an upright segment from each point to the line.",
        data.note,
    )
