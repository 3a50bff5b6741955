"""Sliders over exact values, and menus."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import ipywidgets as widgets
from traitlets import Bunch

from lib.text import number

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


class Slider(widgets.SelectionSlider):
    """It sends positions, so the browser never rounds a value.

    ipywidgets ignores what is typed in a slider's number, so a clear text box lies over it.
    """

    def __init__(self, label: str, values: Sequence[float], start: float) -> None:
        self.stops = list(values)
        super().__init__(
            description=label,
            options=self._labelled(self.stops),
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

    def _labelled(self, values: list[float]) -> list[tuple[str, float]]:
        reach = max(abs(values[0]), abs(values[-1])) / (values[-1] - values[0])
        digits = 4 + max(0, math.floor(math.log10(reach)))
        return [(number(value, digits), value) for value in values]

    def nearest(self, wanted: float) -> float:
        return min((value for _, value in self.options), key=lambda value: abs(value - wanted))

    def take_typed(self, change: Bunch) -> None:
        """Go to the number in the box, or as near as the slider goes. It may be a fraction."""
        self.box.value = ""
        top, _, bottom = change.new.replace("−", "-").partition("/")
        thousands = max(map(abs, self.stops)) >= 1000
        try:
            wanted = float(top.replace(",", "" if thousands else ".")) / float(bottom or 1)
        except (ValueError, ZeroDivisionError):
            return
        if math.isnan(wanted):
            return
        wanted = min(max(wanted, self.stops[0]), self.stops[-1])
        labels = dict(self._labelled(self.stops))
        wanted = labels.get(number(wanted), wanted)  # 1.133 stands for the stop at 17/15
        with self.hold_sync():
            if not isinstance(self.stops[0], int):
                self.options = self._labelled(sorted({*self.stops, wanted}))
            self.value = self.nearest(wanted)


def menu(label: str, options: Sequence[tuple[str, Any]], width: int = 300) -> widgets.Dropdown:
    layout = {"width": f"{width}px"}
    return widgets.Dropdown(description=label, options=options, style=WHOLE_LABEL, layout=layout)
