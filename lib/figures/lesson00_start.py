"""Lesson 00: a slider that proves the set-up works."""

from numpy.typing import ArrayLike

from lib.drawing.controls import Slider, round_values
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.look import DATA, LINE, RESIDUAL
from lib.drawing.plot import Picture
from lib.figures.scene import Names, Scene


def warm_up(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """Raise and lower a flat line through the data."""
    data, picture = Scene(x, y, names), Picture(260)
    plot = data.plot(picture, (66, 690))
    plot.key(("● data", DATA), ("━ your line", LINE), ("┃ misses", RESIDUAL))
    data.points(plot)

    def draw(height: float) -> Numbers:
        data.line(plot, height, 0)
        return {"Sum of squared misses": data.sse(height, 0)}

    heights = round_values(data.y_bar - data.rise, data.y_bar + data.rise, 75)
    controls = {"height": Slider("height", heights, heights[3])}
    description = (
        "Data points and a flat line, with a vertical segment from each point to the line."
    )
    return Explorer(picture, draw, controls, description, data.note)
