"""The frames along one slider, which the browser turns through without asking the kernel.

A Stack shows one of its children, and a link in the browser ties that choice to the slider. Where
a page is not drawn yet, the nearest drawn one stands in for it.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

import ipywidgets as widgets
import traitlets

from lib.drawing.controls import Slider

SLICE = 0.02  # seconds of drawing ahead, between chances for the kernel to do something else
LINGER = 0.1  # seconds on a slider, after which the pointer is not just passing over it


class Page(widgets.HTML):
    """Each turn of a page makes a view of it in the browser, which ipywidgets never frees.

    So `deck.js` frees it, and a page has no layout and no style, which would have views too.
    """

    _dom_classes = traitlets.Tuple(("lsq-page",)).tag(sync=True)
    layout = traitlets.Any(None).tag(sync=True)
    style = traitlets.Any(None).tag(sync=True)


class Later:
    """One piece of work that waits its time. A newer one takes its place."""

    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None

    def do(self, work: Callable[[], None], seconds: float) -> None:
        self.cancel()
        with suppress(RuntimeError):  # outside a kernel there is no loop, and no browser
            self._timer = asyncio.get_running_loop().call_later(seconds, work)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()


class Flipbook:
    def __init__(self, sliders: list[Slider], frame_at: Callable[[Slider, float], str]) -> None:
        self.length = 1 + max((len(slider.stops) for slider in sliders), default=0)  # one is typed
        self.pages = [Page()]  # each book writes over the last one's pages
        self.stack = widgets.Stack(self.pages * self.length, selected_index=0)
        self.slider: Slider | None = None
        self.drawn: dict[int, Page] = {}  # by position on the slider
        self._frame_at, self._later = frame_at, Later()
        self._link: widgets.Widget | None = None

    def show(self, frame: str) -> None:
        """Put the book away, and show one frame wherever the sliders stand."""
        self.slider, self.drawn, self.pages[0].value = None, {}, frame
        self.stack.children = self.pages[:1] * self.length

    def expect(self, slider: Slider) -> None:
        """Begin the book of a slider that may be about to move, unless `pause` comes first."""
        self._later.do(lambda: self.turn(slider), LINGER)

    def pause(self) -> None:
        """Draw nothing more ahead, until a slider moves or is expected to."""
        self._later.cancel()

    def turn(self, slider: Slider) -> None:
        """Follow a slider: its present frame now, and the others soon."""
        if slider is not self.slider:
            self.show(self._frame_at(slider, slider.value))
            self.slider, self.drawn = slider, {slider.index: self.pages[0]}
            if self._link is None:
                self._link = widgets.jsdlink((slider, "index"), (self.stack, "selected_index"))
            self._link.source = (slider, "index")
        elif slider.index not in self.drawn:
            self.draw_ahead(seconds=0)
        self._later.do(self._keep_drawing, SLICE / 4)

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
            frame = self._frame_at(slider, slider.options[k][1])
            if len(self.drawn) == len(self.pages):
                self.pages.append(Page(frame))
            self.drawn[k] = self.pages[len(self.drawn)]
            self.drawn[k].value = frame
            if time.perf_counter() > deadline:
                break
        nearest = (min(self.drawn, key=lambda k: abs(k - place)) for place in range(self.length))
        self.stack.children = [self.drawn[k] for k in nearest]

    def _keep_drawing(self) -> None:
        if self.missing():
            self.draw_ahead()
            self._later.do(self._keep_drawing, SLICE / 4)

    def close(self) -> None:
        self.pause()
        self.slider = None
        for widget in filter(None, [self._link, *self.pages]):
            widget.close()
