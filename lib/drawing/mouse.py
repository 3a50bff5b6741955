"""Dragging on a live picture. A click moves nothing, and a grab keeps its offset."""

from collections.abc import Callable
from typing import Any

import numpy as np
from ipyevents import Event

from lib.arrays import Array
from lib.drawing.explorer import Explorer
from lib.drawing.look import WIDTH
from lib.drawing.plot import Plot

REACH, TREMBLE = 24, 3  # in pixels: how near a grab must be, and how far a click may slip
Drag = Callable[[float, float], dict[str, float]]  # how far it has gone → the controls' values


def near(plot: Plot, one: Array, other: Array) -> bool:
    return bool(np.hypot(*((one - other) / plot.pixel)) < REACH)


def follow_mouse(explorer: Explorer, plot: Plot, grab: Callable[[Array], Drag | None]) -> None:
    """`grab` gets the point pressed, in the plot's units, and says what a drag from there does."""
    # Moves arrive as widget state, of which the browser sends only the newest, so a slow connection
    # never replays old positions.
    mouse = Event(
        source=explorer.front.add_class("lsq-grab"),
        watched_events=["mousedown", "mouseup", "mouseleave"],
        xy_coordinate_system="relative",
        prevent_default_action=True,
    )
    drag: Drag | None = None
    start, scale = np.zeros(2), 1.0

    def pixel(across: float, down: float) -> Array:
        return np.array([across * scale, explorer.picture.height - down * scale])

    def move(across: float, down: float) -> None:
        if drag is not None:
            gone = pixel(across, down) - start
            gone[np.abs(gone) <= TREMBLE] = 0
            explorer.set(**drag(*gone * plot.pixel))

    def press_or_release(event: dict[str, Any]) -> None:
        nonlocal drag, start, scale
        if event["type"] == "mousedown":
            scale = WIDTH / event["boundingRectWidth"]
            start = pixel(event["relativeX"], event["relativeY"])
            drag = None if event["button"] else grab(plot.to_pixels.inverted().transform(start))
        else:
            move(event["relativeX"], event["relativeY"])
            drag = None

    mouse.on_dom_event(press_or_release)
    mouse.observe(lambda change: move(*change.new) if change.new else None, "xy")
    explorer.helpers.append(mouse)
