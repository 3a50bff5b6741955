"""The frames along one slider, which the browser turns through without asking the kernel.

A Stack shows one of its children, and a link in the browser ties that choice to the slider. Where
a page is not drawn yet, the nearest drawn one stands in for it.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

import ipywidgets as widgets

from lib.drawing.controls import Slider

SLICE = 0.02  # seconds of drawing ahead, between chances for the kernel to do something else


class Flipbook:
    def __init__(self, sliders: list[Slider]) -> None:
        self.length = 1 + max((len(slider.stops) for slider in sliders), default=0)  # one is typed
        self.pages = [widgets.HTML()]  # each book writes over the last one's pages
        self.stack = widgets.Stack(self.pages * self.length, selected_index=0)
        self.slider: Slider | None = None
        self.drawn: dict[int, widgets.HTML] = {}  # by position on the slider
        self._link: widgets.Widget | None = None
        self._scheduled = False

    def show(self, frame: str) -> None:
        """Put the book away, and show one frame wherever the sliders stand."""
        self.slider, self.drawn, self.pages[0].value = None, {}, frame
        self.stack.children = self.pages[:1] * self.length

    def turn(self, slider: Slider, frame_at: Callable[[float], str]) -> None:
        """Follow a slider that has moved: its present frame now, and the others soon."""
        if slider is not self.slider:
            self.show(frame_at(slider.value))
            self.slider, self.drawn, self._frame_at = (
                slider,
                {slider.index: self.pages[0]},
                frame_at,
            )
            if self._link is None:
                self._link = widgets.jsdlink((slider, "index"), (self.stack, "selected_index"))
            self._link.source = (slider, "index")
        elif slider.index not in self.drawn:
            self.draw_ahead(seconds=0)
        self._schedule()

    def missing(self) -> list[int]:
        """The positions still to be drawn, nearest first."""
        if (slider := self.slider) is None:
            return []
        waiting = [k for k in range(len(slider.options)) if k not in self.drawn]
        return sorted(waiting, key=lambda k: abs(k - slider.index))

    def draw_ahead(self, seconds: float = SLICE) -> None:
        deadline = time.perf_counter() + seconds
        if (slider := self.slider) is None:
            return
        for k in self.missing():
            frame, first = self._frame_at(slider.options[k][1]), self.pages[0]
            if len(self.drawn) == len(self.pages):
                self.pages.append(widgets.HTML(frame, layout=first.layout, style=first.style))
            self.drawn[k] = self.pages[len(self.drawn)]
            self.drawn[k].value = frame
            if time.perf_counter() > deadline:
                break
        nearest = (min(self.drawn, key=lambda k: abs(k - place)) for place in range(self.length))
        self.stack.children = [self.drawn[k] for k in nearest]

    def _schedule(self) -> None:
        def work() -> None:
            self._scheduled = False
            self.draw_ahead()
            self._schedule()

        if self.missing() and not self._scheduled:
            with suppress(RuntimeError):  # outside a kernel there is no loop, and no browser
                asyncio.get_running_loop().call_later(SLICE / 4, work)
                self._scheduled = True

    def close(self) -> None:
        self.slider = None
        for widget in filter(None, [self._link, *self.pages[1:]]):
            widget.close()
