"""The flip-book, typing, dragging, and what the browser and other viewers are sent."""

import asyncio
import base64
import io
import random
import re
from xml.etree import ElementTree

import ipywidgets
import matplotlib.style
import numpy as np
import pytest
from course import HAND
from figures.driving import on_show, shown
from PIL import Image

from lib import figures
from lib.drawing import flipbook, render
from lib.drawing.look import LINE, WIDTH
from lib.drawing.plot import Picture


def test_the_svg_puts_each_mark_where_it_belongs():
    picture = Picture(200)
    plot = picture.plot((100, 300), (0, 10), (0, 5), up=(50, 150))
    plot.line("line", 1, 0.2)
    plot.sticks("sticks", np.array([2.0, 4]), 1, [3, 5], LINE, 1)
    plot.boxes("box", (1, 1, 2, 3), LINE)
    plot.dots("dot", 5, 2.5)
    plot.words("words", "<몸>", (10, 5), (3, 4))
    tree = ElementTree.fromstring(render.svg(picture.marks(), 200))
    assert tree.get("viewBox") == "0 -200 700 200"
    assert sorted(path.get("d") for path in tree.iterfind(".//{*}path")) == [
        "M100 -70 300 -110",
        "M120 -70 140 -70 140 -110 120 -110z",
        "M140 -70 140 -110 M180 -70 180 -150",
        "M200 -100h0",
    ]
    text = tree.find("{*}text")
    assert (text.text, float(text.get("x")), float(text.get("y"))) == ("<몸>", 303, -154)


def test_ticks_tell_the_truth_at_any_scale():
    for xlim, texts in [
        ((0, 4e4), "0 10k 20k 30k 40k x"),
        ((1.7e9, 1.7e9 + 2), "0 0.5 1 1.5 2 x − 1,700,000,000"),
    ]:
        plot = Picture().plot((100, 400), xlim, (0, 1), "x")
        words = [mark for name, mark in plot.marks.items() if name != "x axis"]
        assert " ".join(word.get_text() for word in words) == texts
        assert [word.get_position()[0] for word in words[:5]] == list(np.linspace(*xlim, 5))


@pytest.mark.parametrize("make", [figures.fit_by_hand, figures.rectangles])
def test_the_page_on_show_always_belongs_to_the_controls(make):
    explorer, rng = make(*HAND), random.Random(0)
    for _ in range(200):
        control = rng.choice(list(explorer.controls.values()))
        if rng.random() < 0.1:
            explorer.reset_button.click()
        elif hasattr(control, "box") and rng.random() < 0.2:
            control.box.value = f"{rng.uniform(0, 3):.3f}"
        elif hasattr(control, "options"):
            control.index = rng.randrange(len(control.options))
        else:
            control.value = not control.value
        explorer.book.draw_ahead(seconds=rng.choice([0, 0.003]))
        assert on_show(explorer) == explorer.frame()


def test_moves_and_closing_leave_no_widget_behind():
    alive = ipywidgets.widgets.widget._instances
    before, explorer, counts = len(alive), figures.bowl(*HAND), set()
    for slider in [*explorer.controls.values()] * 4:
        slider.index = (slider.index + 1) % 9
        explorer.book.draw_ahead(seconds=9)
        counts.add(len(alive))
    explorer.close()
    assert len(counts) == 1 and len(alive) == before


def test_a_page_has_no_layout_or_style_for_the_browser_to_keep():
    [page] = figures.pivot(*HAND).book.pages
    state = page.get_state()
    assert state["layout"] is None and state["style"] is None


def send(explorer, kind, source=None, **event):
    """Report an event, as the browser would."""
    for helper in explorer.helpers:
        if kind in helper.watched_events and source in (None, helper.source):
            helper._dom_handlers({"type": kind, **event})


@pytest.mark.parametrize(("come", "go"), [("mouseenter", "mouseleave"), ("focusin", "focusout")])
def test_a_book_begins_for_attention_that_stays_and_not_for_one_that_passes(come, go):
    explorer = figures.bowl(*HAND)
    slider = explorer.controls["b1"]

    async def visit(*kinds, **event):
        for kind in kinds:
            send(explorer, kind, slider, **event)
        await asyncio.sleep(2 * flipbook.LINGER)
        return explorer.book.slider

    assert asyncio.run(visit(come, go)) is None
    assert asyncio.run(visit(come, buttons=1)) is None
    assert asyncio.run(visit(come)) is slider and on_show(explorer) == explorer.frame()


@pytest.mark.parametrize(
    ("typed", "slope"),
    [
        ("0.7", 0.7),
        ("0,713", 0.713),
        ("2/3", 2 / 3),
        ("1.133", 17 / 15),
        ("x", 17 / 15),
        ("1/0", 17 / 15),
    ],
)
def test_a_typed_number_moves_the_line(typed, slope):
    explorer = figures.three_sums(*HAND)
    explorer.controls["b1"].box.value = typed
    assert shown(explorer)["SST − SSR − SSE"] == pytest.approx(
        2 * slope * (34 - 30 * slope), rel=1e-3, abs=1e-9
    )


@pytest.mark.parametrize(
    ("typed", "words"), [("<b>", "&lt;b&gt;"), ("nan", "not a number"), ("1,133", "two ways")]
)
def test_what_cannot_be_read_gets_a_word_until_the_next_change(typed, words):
    explorer = figures.pivot(*HAND)
    slider, before = explorer.controls["b1"], explorer.values()
    slider.box.value = typed
    assert words in explorer.message.value and explorer.values() == before
    slider.index += 1
    assert not explorer.message.value


def test_a_slider_reads_per_cents_and_thousands_as_it_prints_them():
    broken = figures.nine_assumptions().controls["percent"]
    broken.box.value = "50%"
    heavy = figures.fit_by_hand(HAND[0], [1000 * y for y in HAND[1]]).controls["b0"]
    heavy.box.value = "4,200"
    assert (broken.value, heavy.value) == (50, 4200)


def test_typing_keeps_every_stop_and_reset_takes_the_typed_one_away():
    explorer = figures.pivot(*HAND)
    slider = explorer.controls["b1"]
    before = slider.options, slider.value
    for typed in ("0.713", "71.7%"):
        slider.box.value = typed
    assert [value for _, value in slider.options] == pytest.approx(sorted([*slider.stops, 0.717]))
    explorer.reset_button.click()
    assert (slider.options, slider.value) == before
    slider.set_state({"index": len(slider.stops)})  # a move that crossed with Reset
    assert slider.value == slider.stops[-1]


def mouse(explorer, kind, start, offset, time=0):
    """At a point of the first plot, and then so many pixels to the right and up."""
    x, y = explorer.picture.plots[0].to_pixels.transform(start) + offset
    place = {"relativeX": x, "relativeY": explorer.picture.height - y}
    send(explorer, kind, button=0, boundingRectWidth=WIDTH, timeStamp=time, **place)


def drag(explorer, start, *offsets):
    for kind, offset in zip(["mousedown", "mouseup"], offsets, strict=True):
        mouse(explorer, kind, start, offset)


def test_of_moves_that_have_queued_only_the_newest_is_drawn():
    explorer, seen = figures.rectangles(*HAND), []
    explorer.controls["y"].observe(lambda change: seen.append(change.new), "value")

    async def queue():
        mouse(explorer, "mousedown", (4, 5), (0, 0))
        seen.clear()
        for y in (6, 7, 9, 8):  # the last was overtaken
            mouse(explorer, "mousemove", (4, y), (0, 0), time=y)
        await asyncio.sleep(0.05)

    asyncio.run(queue())
    assert seen == [9]


def test_a_click_moves_nothing_and_a_grab_keeps_its_offset():
    explorer = figures.rectangles(*HAND)
    drag(explorer, (4, 5), (12, 9), (14, 8))
    assert explorer.values() == {"point": 2, "x": 4, "y": 5}
    drag(explorer, (4, 5), (12, 9), (15, 9 + 4 / explorer.picture.plots[0].pixel[1]))
    assert explorer.values() == {"point": 2, "x": 4, "y": 9}
    assert shown(explorer)["Slope, Sxy / Sxx"] == 1.133


@pytest.mark.parametrize(
    ("make", "start", "at", "end"),
    [
        (figures.fit_by_hand, {"b0": 5, "b1": 0.5}, (4, 7), {"b0": 5.6, "b1": 0.5}),
        (figures.fit_by_hand, {"b0": 5, "b1": 0.5}, (7, 8.5), {"b0": 5, "b1": 0.6}),
        (figures.bowl, {"b0": 1, "b1": 1}, (1, 1), {"b0": 1, "b1": 1.6}),
        (figures.outlier, {"lift": 1}, (2, 7), {"lift": 1.6}),
        (figures.outlier, {"lift": 1}, (7, 3), {"lift": 1}),
    ],
)
def test_dragging_up_by_six_tenths(make, start, at, end):
    explorer = make(*HAND)
    explorer.set(**start)
    drag(explorer, at, (0, 0), (0, 0.6 / explorer.picture.plots[0].pixel[1]))
    assert {name: explorer.values()[name] for name in end} == pytest.approx(end)


def test_a_still_has_a_png_and_its_description_whatever_matplotlib_is_set_to():
    bundle, _ = figures.pivot(*HAND)._repr_mimebundle_()
    image = Image.open(io.BytesIO(base64.b64decode(bundle["image/png"]))).convert("RGB")
    red, _, blue = image.getpixel((110, 330 - 173))  # the flat line at ȳ
    assert blue > red + 100 and re.search('<img alt="A line through the mean', bundle["text/html"])
    with matplotlib.style.context(["dark_background", "fivethirtyeight"]):
        assert figures.pivot(*HAND)._repr_mimebundle_()[0]["image/png"] == bundle["image/png"]
