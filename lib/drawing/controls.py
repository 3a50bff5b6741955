"""Sliders over exact values, and menus."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

import ipywidgets as widgets
from ipyevents import Event
from traitlets import Bunch, List, validate

from lib.text import number, read_number

WHOLE_LABEL = {"description_width": "initial"}


def round_values(
    low: float, high: float, count: int = 60, also: Iterable[float] = ()
) -> list[float]:
    """At most about so many round numbers from low to high, with `also` slipped in among them."""
    power = math.floor(math.log10((high - low) / count))
    unit = next(u for u in (1, 2, 2.5, 5, 10) if u * 10.0**power * count >= 0.95 * (high - low))
    step, extra = unit * 10.0**power, {float(value) for value in also}
    steps = range(round(low / step), round(high / step) + 1)
    values = [float(f"{k * unit}e{power}") for k in steps]
    return sorted(extra | {v for v in values if all(abs(v - e) > step / 20 for e in extra)})


class Attention(Event):
    """The pointer or the focus, as it comes and goes.

    ipyevents does not list the focus events, but passes on whatever is listed as the mouse's.
    """

    COMING, GOING = ["mouseenter", "focusin"], ["mouseleave", "focusout"]
    _supported_mouse_events = List(COMING + GOING).tag(sync=True)

    def __init__(self, source: widgets.DOMWidget) -> None:
        super().__init__(source=source, watched_events=self.COMING + self.GOING)


class Slider(widgets.SelectionSlider):
    """It sends positions, so the browser never rounds a value.

    ipywidgets ignores what is typed in a slider's number, so a clear text box lies over it.
    """

    options: Sequence[tuple[str, float]]

    def __init__(self, label: str, values: Sequence[float], start: float) -> None:
        self.stops = list(values)
        super().__init__(
            description=label,
            options=[(self._label(stop), stop) for stop in self.stops],
            style=WHOLE_LABEL,
            layout={"width": "auto", "flex": "1"},
        )
        self.value = self.nearest(start)
        self.box = widgets.Text(
            description=f"type {label}",
            placeholder=" ",
            continuous_update=False,
            layout={"width": "78px"},
        )
        self.row = widgets.HBox([self, self.box]).add_class("lsq-slider")

    def _label(self, value: float) -> str:
        low, high = self.stops[0], self.stops[-1]
        reach = max(abs(low), abs(high)) / (high - low)
        return number(value, 4 + max(0, math.floor(math.log10(reach))))

    @validate("index")
    def _validate_index(self, proposal: Bunch) -> int:
        """A move may have left the browser just before a typed stop was taken away."""
        return min(proposal.value, len(self.options) - 1)

    def nearest(self, wanted: float) -> float:
        return min((value for _, value in self.options), key=lambda value: abs(value - wanted))

    def read(self, typed: str) -> float:
        """A typed number. What the slider itself would print means what it does there."""
        if self.description.endswith("%"):
            typed = typed.strip().removesuffix("%")
        if any("," in label for label, _ in self.options):
            typed = re.sub(r"(?<=\d),(?=\d{3}\b)", "", typed)
        return read_number(typed)

    def go_exactly(self, wanted: float) -> None:
        """Go to a number, or as near as the slider goes.

        Between two stops it gets a stop of its own, in place of any earlier one.
        """
        wanted = min(max(wanted, self.stops[0]), self.stops[-1])
        stops = {self._label(stop): stop for stop in self.stops}
        if not isinstance(self.stops[0], int):
            wanted = stops.setdefault(self._label(wanted), wanted)  # 1.133 is the stop at 17/15
        options = tuple(sorted(stops.items(), key=lambda option: option[1]))
        with self.hold_sync():
            if options != tuple(self.options):  # new options send the slider to its start
                self.options = options
            self.value = self.nearest(wanted)
        # The browser overlooks a new length that comes with a new position, until the next change.
        if len(stops) > len(self.stops):
            self.add_class("lsq-typed")
        else:
            self.remove_class("lsq-typed")


def menu(label: str, options: Sequence[tuple[str, Any]], width: int = 300) -> widgets.Dropdown:
    layout = {"width": f"{width}px"}
    return widgets.Dropdown(description=label, options=options, style=WHOLE_LABEL, layout=layout)


def wrapping_row(*controls: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(controls, layout={"flex_flow": "row wrap", "grid_gap": "0 8px"})
