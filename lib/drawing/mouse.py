"""Dragging by mouse or finger. A click moves nothing, and a grab keeps its offset."""

from collections.abc import Callable
from typing import Any

import numpy as np
from ipyevents import Event

from lib.arrays import Array
from lib.drawing.explorer import Explorer
from lib.drawing.flipbook import Later
from lib.drawing.look import WIDTH
from lib.drawing.plot import Plot

REACH, TREMBLE = 24, 3  # in pixels: how near a grab must be, and how far a click may slip
DRAGGING, PASSING = 25, 200  # milliseconds between the browser's reports of a move
LULL = 0.008  # seconds without a report, which show that no newer one is queued behind it
PRESSES, MOVES = ["mousedown", "touchstart"], ["mousemove", "touchmove"]
RELEASES = ["mouseup", "mouseleave", "touchend", "touchcancel"]
Drag = Callable[[float, float], dict[str, float]]  # how far it has gone → the controls' values


def near(plot: Plot, one: Array, other: Array) -> bool:
    return bool(np.hypot(*((one - other) / plot.pixel)) < REACH)


def follow_mouse(explorer: Explorer, plot: Plot, grab: Callable[[Array], Drag | None]) -> None:
    """`grab` gets the point pressed, in the plot's units, and says what a drag from there does."""
    # Moves come as events, which unlike widget state do not wait for the reply to the last one.
    front = explorer.front.add_class("lsq-grab")
    buttons = Event(source=front, watched_events=PRESSES + RELEASES, prevent_default_action=True)
    moves = Event(source=front, watched_events=MOVES, wait=PASSING)
    drag: Drag | None = None
    start, newest, later = np.zeros(2), 0.0, Later()

    def pixel(event: dict[str, Any]) -> Array:
        place = event["changedTouches"][0] if "changedTouches" in event else event
        scale = WIDTH / place["boundingRectWidth"]
        across, down = place["relativeX"] * scale, place["relativeY"] * scale
        return np.array([across, explorer.picture.height - down])

    def draw(event: dict[str, Any]) -> None:
        if drag is not None:
            gone = pixel(event) - start
            gone[np.abs(gone) <= TREMBLE] = 0
            explorer.set(**drag(*gone * plot.pixel))

    def move(event: dict[str, Any]) -> None:
        nonlocal newest
        if drag is not None and event["timeStamp"] >= newest:  # one held back can be overtaken
            newest = event["timeStamp"]
            later.do(lambda: draw(event), LULL)

    def press_or_release(event: dict[str, Any]) -> None:
        nonlocal drag, start, newest
        later.cancel()
        if event["type"] in RELEASES:
            draw(event)
            drag = None
        elif event.get("button") or len(event.get("touches", ())) > 1:
            drag = None
        else:
            start, newest = pixel(event), event["timeStamp"]
            drag = grab(plot.to_pixels.inverted().transform(start))
        moves.wait = DRAGGING if drag else PASSING

    buttons.on_dom_event(press_or_release)
    moves.on_dom_event(move)
    explorer.helpers += [buttons, moves]
