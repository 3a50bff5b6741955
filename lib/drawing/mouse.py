"""Dragging on a live picture."""

from collections.abc import Callable
from typing import Any

from ipyevents import Event

from lib.drawing.explorer import Explorer

Pixel = tuple[float, float]  # as matplotlib counts them, from the figure's lower left corner


def follow_mouse(
    explorer: Explorer, grab: Callable[[Pixel], bool], drag: Callable[[Pixel], None]
) -> None:
    """If `grab` accepts a press, call `drag` until the button is let go or the mouse leaves."""
    # Moves arrive as widget state, of which the browser sends only the newest, so a slow connection
    # never replays old positions. They are relative to the picture's box: "data" coordinates read
    # (0, 0) if a frame is still loading.
    mouse = Event(
        source=explorer.image,
        watched_events=["mousedown", "mouseup", "mouseleave"],
        xy_coordinate_system="relative",
        prevent_default_action=True,
    )
    held, width, height = False, 1.0, 1.0

    def pixel(across: float, down: float) -> Pixel:
        box = explorer.figure.bbox
        return box.width * across / width, box.height * (1 - down / height)

    def click(event: dict[str, Any]) -> None:
        nonlocal held, width, height
        at = event["relativeX"], event["relativeY"]
        if event["type"] == "mousedown":  # later the picture may be hidden, and have no size
            width, height = event["boundingRectWidth"], event["boundingRectHeight"]
            held = grab(pixel(*at))
        elif held:
            held = False
            drag(pixel(*at))

    mouse.on_dom_event(click)
    mouse.observe(lambda change: drag(pixel(*change.new)) if held and change.new else None, "xy")
    explorer.parts.append(mouse)
