"""Take a figure to both ends of every control, and compare all that it draws with an oracle.

An oracle returns two dictionaries. The first has every readout's value, by its label: a number,
which must be right to four figures; `percent`, `to_places` or `to_figures`; or the very text.
The second has for each mark a check such as `line(b0, b1)`. A mark is known by its name or, where
two plots share a name, by (the plot's place, the name).
"""

import itertools
import math
import re
from numbers import Real

import ipywidgets as widgets
import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from lib.drawing.controls import Slider
from lib.drawing.look import WIDTH


def on_show(explorer):
    """The frame that the browser shows: the page at the linked slider's place."""
    book = explorer.book
    return book.stack.children[book.slider.index if book.slider else 0].value


def shown(explorer):
    """The numbers as the learner reads them."""
    found = dict(re.findall(r"<div>(.*?): <b>(.*?)</b>", on_show(explorer)))
    for label, text in found.items():
        if re.fullmatch(r"[−\d,.e+]+[%°]?", text):
            found[label] = float(text.replace("−", "-").replace(",", "").rstrip("%°"))
    return found


def to_places(value: float, places: int) -> object:
    """A readout that is rounded to so many decimal places."""
    return pytest.approx(value, rel=0, abs=0.50001 * 10.0**-places)


def to_figures(value: float, figures: int) -> object:
    """A readout that is rounded to so many significant figures."""
    return to_places(value, figures - 1 - math.floor(math.log10(abs(value)))) if value else 0


def percent(share: float, places: int = 0) -> object:
    return to_places(100 * share, places)


def total(terms: np.ndarray) -> float:
    """Their sum, which is zero if they cancel but for the computer's rounding."""
    return 0.0 if abs(terms.sum()) < 1e-9 * abs(terms).sum() else terms.sum()


def assert_readouts(found: dict, expected: dict, setting: dict) -> None:
    """Every readout has an oracle, and agrees with it."""
    for label, value in found.items():
        assert label in expected, (
            f"Nothing checks the readout {label!r}. Compute it without lib, and add it under that "
            "label to the numbers that this figure's oracle returns."
        )
        want = (
            to_figures(expected[label], 4) if isinstance(expected[label], Real) else expected[label]
        )
        assert value == want, (
            f"At {setting}, the readout {label!r} shows {value}, and its oracle gives {want}. "
            "Mend the figure, or use to_places, to_figures or percent if it rounds on purpose."
        )
    for label in expected:
        assert label in found, (
            f"At {setting}, the figure shows no readout {label!r}. Rename it in the oracle too."
        )


def corners(mark):
    if isinstance(mark, Line2D):
        return mark.get_xydata()
    return np.array([path.vertices[:-1] for path in mark.get_paths()])


def same(plot, got, want):
    """To a hundredth of a pixel."""
    got, want = (np.reshape(points, (-1, 2)) / plot.pixel for points in (got, want))
    np.testing.assert_allclose(got, want, atol=0.01, rtol=1e-9)


def line(b0, b1):
    return lambda plot, xy: same(plot, xy, [(x, b0 + b1 * x) for x in plot.xlim])


def points(x, y):
    return lambda plot, xy: same(plot, xy, np.column_stack(np.broadcast_arrays(x, y)))


def curve(f):
    return lambda plot, xy: same(plot, xy, [(x, f(x)) for x in xy[:, 0]])


def sticks(x, start, end):
    ends = np.column_stack(np.broadcast_arrays(x, start, x, end, x * np.nan, x * np.nan))
    return lambda plot, xy: same(plot, xy[~np.isnan(xy).any(1)], ends[:, :4])


def boxes(x0, y0, x1, y1):
    x0, y0, x1, y1 = np.broadcast_arrays(*map(np.atleast_1d, (x0, y0, x1, y1)))
    want = np.column_stack([x0, y0, x1, y0, x1, y1, x0, y1])
    return lambda plot, xy: same(plot, xy, want)


def span(axis, start, end):
    """One bar, from start to end along an axis."""

    def check(plot, xy):
        assert set(xy[0, :, axis]) == {xy[0, 0, axis], xy[0, 2, axis]}
        assert xy[0, ::2, axis] == pytest.approx([start, end], abs=0.01 * plot.pixel[axis])

    return check


def squares(x, start, end):
    """Square on the screen, each with one side on its segment."""

    def check(plot, xy):
        same(plot, xy[:, ::3], np.column_stack(np.broadcast_arrays(x, start, x, end)))
        sizes = np.ptp(xy, axis=1) / plot.pixel
        assert sizes[:, 0] == pytest.approx(sizes[:, 1], abs=0.01)

    return check


def ends(control):
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    values = [value for _, value in control.options]
    return [values[0], values[-1]] if isinstance(control, Slider) else values[:9]


def settings(explorer):
    """Set every combination of ends in turn, with the opening position first."""
    yield explorer.values()
    for values in itertools.product(*map(ends, explorer.controls.values())):
        explorer.set(**(setting := dict(zip(explorer.controls, values, strict=True))))
        yield setting


def assert_in_frame(picture):
    """No label is cut off or overlaps another, and no point leaves its plot."""
    page, renderer = Bbox([[0, 0], [WIDTH, picture.height]]), RendererAgg(WIDTH, picture.height, 72)
    texts = [mark for mark in picture.marks() if isinstance(mark, Text)]
    placed = [(text.get_text(), text.get_window_extent(renderer)) for text in texts]
    for text, box in placed:
        assert page.padded(2).count_contains(box.corners()) == 4, text
    inner = [(text, box.padded(-2)) for text, box in placed]
    for (a, one), (b, other) in itertools.combinations(inner, 2):
        assert not one.overlaps(other), (a, b)
    for plot in picture.plots:
        for name, mark in plot.marks.items():
            if (
                mark.get_visible()
                and name in ("points", "dot", "ring", "residuals")
                and mark.get_marker()
            ):
                inside = plot.box.padded(2).count_contains(plot.to_pixels.transform(corners(mark)))
                assert inside == len(corners(mark)), name


def assert_drawn(picture, expected):
    for place, plot in enumerate(picture.plots):
        for name, mark in plot.marks.items():
            if mark.get_visible() and not isinstance(mark, Text) and not name.endswith(" axis"):
                check = expected.get((place, name), expected.get(name))
                assert check, (
                    f"Nothing checks the mark {name!r} in plot {place}. Add a check such as "
                    "line(b0, b1) under that name to the marks that this figure's oracle returns."
                )
                check(plot, corners(mark))
    visible = {n for plot in picture.plots for n, mark in plot.marks.items() if mark.get_visible()}
    assert {key if isinstance(key, str) else key[1] for key in expected} <= visible


def drive(explorer, oracle):
    opening = on_show(explorer)
    for setting in settings(explorer):
        numbers, marks = oracle(**setting)
        assert_readouts(shown(explorer), numbers, setting)
        assert_drawn(explorer.picture, marks)
        assert_in_frame(explorer.picture)
    explorer.reset_button.click()
    assert on_show(explorer) == opening
    for slider in (
        control for control in explorer.controls.values() if isinstance(control, Slider)
    ):
        slider.index = (slider.index + 1) % len(slider.options)
        explorer.book.draw_ahead(seconds=60)
        assert sum(len(page.value.encode()) for page in explorer.book.drawn.values()) < 850_000
    explorer.close()
