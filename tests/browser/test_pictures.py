"""Live pictures, with the kernel 150 ms away."""

import random
import re

import numpy as np
import pytest
from browser.delay import delayed
from browser.jupyter_lab import Notebook, frame
from course import BY_LABEL, HAND
from playwright.sync_api import expect

from lib import figures
from lib.drawing.look import WIDTH

pytestmark = pytest.mark.browser


@pytest.fixture
def far_away(browser, server):
    """Run one figure of the hand example, and give its notebook and the figure."""
    with delayed(server, 0.15) as far, Notebook(browser, far, BY_LABEL["00"].name) as notebook:
        place = notebook.find("figures.warm_up")

        def show(name):
            code = f"from lib import figures\nshown = figures.{name}(*{HAND})\nshown"
            figure = notebook.run(place, code).locator(".lsq-figure")
            figure.locator("[role=img]").hover()  # which waits until the page has stopped scrolling
            return notebook, figure

        yield show


def readouts(figure):
    return [float(t.replace("−", "-")) for t in figure.locator(".widget-readout").all_inner_texts()]


def on_screen(figure, plot, x, y):
    box = figure.locator("[role=img]").bounding_box()
    across, up = plot.to_pixels.transform((x, y)) * box["width"] / WIDTH
    return {"x": box["x"] + across, "y": box["y"] + box["height"] - up}


def mouse_to(figure, plot, x, y, steps=4):
    figure.page.mouse.move(**on_screen(figure, plot, x, y), steps=steps)


def type_in(figure, place, text):
    figure.locator(".lsq-slider input").nth(place).click()
    figure.page.keyboard.type(f"{text}\n")


def to_far_end(figure, place):
    """Drag a slider's handle past the end of its track."""
    track, mouse = figure.locator(".noUi-base").nth(place).bounding_box(), figure.page.mouse
    figure.locator(".noUi-handle").nth(place).hover()
    mouse.down()
    mouse.move(track["x"] + track["width"] + 30, track["y"], steps=4)
    mouse.up()


@pytest.mark.parametrize("name", ["fit_by_hand", "rectangles"])
def test_picture_numbers_and_controls_agree_after_quick_changes(far_away, name):
    notebook, figure = far_away(name)
    page, rng, twin = notebook.page, random.Random(name), getattr(figures, name)(*HAND)
    plot = twin.picture.plots[0]
    ends = [control.stops[-1] for control in twin.controls.values() if hasattr(control, "stops")]
    for _ in range(5):
        for _ in range(10):
            action = rng.choice(["keys", "keys", "track", "other", "reset", "drag", "type"])
            place = rng.randrange(2)
            if action == "keys":
                for _ in range(rng.randint(1, 6)):
                    figure.locator(".noUi-handle").nth(place).press(
                        rng.choice(["ArrowLeft", "ArrowRight"])
                    )
            elif action == "track":
                figure.locator(".noUi-base").nth(place).click(
                    position={"x": rng.uniform(5, 90), "y": 1}
                )
            elif action == "type":
                type_in(figure, place, rng.choice([f"{rng.uniform(1, 2):.3f}", "4/3", "99", "x"]))
            elif action == "reset":
                figure.get_by_role("button", name="Reset").click()
            elif action == "drag":
                a, b = readouts(figure)
                mouse_to(
                    figure,
                    plot,
                    *((a, b) if name == "rectangles" else (2, np.clip(a + 2 * b, 2, 12))),
                )
                page.mouse.down()
                mouse_to(figure, plot, rng.uniform(1, 8), rng.uniform(2, 12))
                page.mouse.up()
            elif name == "rectangles":
                figure.locator("select").select_option(index=rng.randrange(5))
            else:
                figure.locator("input[type=checkbox]").click()
        notebook.settle(figure)
        a, b = readouts(figure)
        if name == "fit_by_hand":
            drawn = figure.locator(".lsq-layers path[style*='stroke-width:3.0']").get_attribute("d")
            tips = np.array(drawn[1:].split(), float).reshape(2, 2) * [1, -1]
            assert np.polyfit(*plot.to_pixels.inverted().transform(tips).T, 1) == pytest.approx(
                [b, a], abs=0.02
            )
            sse = float(re.search(r"Your SSE: ([\d.,]+)", figure.inner_text())[1].replace(",", ""))
            x, y = np.array(HAND)
            assert sse == pytest.approx(np.sum((y - a - b * x) ** 2), rel=1e-3)
            assert figure.locator("input[type=checkbox]").is_checked() != (
                "hidden" in figure.inner_text()
            )
        # The kernel's own frame, for its own values, is the one on the page.
        code = "import json; print(json.dumps([shown.frame(), [*shown.values().values()]]))"
        wanted, values = notebook.ask(code)
        assert [v for v in values if type(v) is float] == pytest.approx([a, b], abs=1e-3)
        assert page.evaluate(
            "h => Object.assign(document.createElement('p'), {innerHTML: h}).innerHTML", wanted
        ) == frame(figure)

        type_in(figure, place, "1.37")
        expect(figure.locator(".widget-readout").nth(place)).to_have_text("1.37")
        to_far_end(figure, place)
        notebook.settle(figure)
        assert readouts(figure)[place] == pytest.approx(ends[place])


def test_what_cannot_be_read_gets_a_word_and_reset_restores_the_stops(far_away):
    notebook, figure = far_away("outlier")
    handle = figure.locator(".noUi-handle")
    last, opening = float(handle.get_attribute("aria-valuemax")), frame(figure)
    type_in(figure, 0, "0.33")
    expect(handle).to_have_attribute("aria-valuemax", f"{last + 1}")
    type_in(figure, 0, "a third")
    expect(figure.get_by_role("alert")).to_contain_text("'a third' is not a number")
    to_far_end(figure, 0)
    notebook.settle(figure)
    figure.get_by_role("button", name="Reset").click()
    notebook.settle(figure)
    expect(handle).to_have_attribute("aria-valuemax", f"{last}")
    expect(figure.get_by_role("alert")).to_have_count(0)
    assert readouts(figure) == [0] and frame(figure) == opening


@pytest.mark.parametrize("reach", ["hover", "focus"])
def test_a_first_move_answers_with_the_kernel_stopped(far_away, reach):
    notebook, figure = far_away("pivot")
    handle, track = figure.locator(".noUi-handle"), figure.locator(".noUi-base")
    getattr(handle, reach)()
    notebook.settle(figure)
    [before] = readouts(figure)
    with notebook.kernel_paused():
        if reach == "hover":
            track.click()
        else:
            handle.press("ArrowRight")
        [slope] = readouts(figure)
        assert slope != before
        expect(figure).to_contain_text(f"Tangent's slope: {60 * slope - 68:.4g}".replace("-", "−"))


def test_a_drag_is_not_replayed_after_a_busy_kernel(far_away):
    notebook, figure = far_away("rectangles")
    plot = figures.rectangles(*HAND).picture.plots[0]
    mouse_to(figure, plot, 4, 5)
    notebook.page.mouse.down()
    notebook.settle(figure)
    notebook.ask("seen = []; shown.controls['y'].observe(seen.append, 'value'); print(0)")
    with notebook.kernel_paused():
        for y in (12, 2, 9):
            mouse_to(figure, plot, 4, y, steps=30)
        notebook.page.mouse.up()
    notebook.settle(figure)
    assert readouts(figure) == [4, 9]
    assert notebook.ask("print(len(seen))") < 8  # of some fifty: a loaded machine may let a few by


def test_a_finger_drags_a_point(far_away):
    notebook, figure = far_away("rectangles")
    plot = figures.rectangles(*HAND).picture.plots[0]
    tools = notebook.page.context.new_cdp_session(notebook.page)
    tools.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    for kind, y in [("touchStart", 5), ("touchMove", 7), ("touchMove", 9)]:
        finger = on_screen(figure, plot, 4, y)
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    expect(figure.locator(".widget-readout")).to_have_text(["4", "9"])
    tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    notebook.settle(figure)
    assert readouts(figure) == [4, 9]


def test_a_slider_in_use_answers_with_the_kernel_stopped(far_away):
    notebook, figure = far_away("pivot")
    handle = figure.locator(".noUi-handle")
    handle.press("ArrowRight")
    notebook.settle(figure)
    with notebook.kernel_paused():
        for _ in range(20):
            handle.press("ArrowRight")
        [slope] = readouts(figure)
        expect(figure).to_contain_text(f"Tangent's slope: {60 * slope - 68:.4g}".replace("-", "−"))


def test_typing_and_dragging(far_away):
    notebook, figure = far_away("three_sums")
    type_in(figure, 0, "0.7")
    expect(figure).to_contain_text("SST − SSR − SSE: 18.2")
    type_in(figure, 1, "1.349")
    expect(figure.locator(".widget-readout")).to_have_text(["0.7", "1.349"])
    expect(figure).to_contain_text("SST − SSR − SSE: 0.00199")

    notebook, figure = far_away("rectangles")
    plot = figures.rectangles(*HAND).picture.plots[0]
    mouse_to(figure, plot, 4.15, 5.3)
    notebook.page.mouse.down()
    mouse_to(figure, plot, 4.17, 9.3)
    expect(figure.locator(".widget-readout")).to_have_text(
        ["4", "9"]
    )  # before the button is let go
    notebook.page.mouse.up()
    mouse_to(figure, plot, 1, 13)
    notebook.settle(figure)
    assert readouts(figure) == [4, 9] and "Sxx: 1.133" in figure.inner_text()


def test_a_fast_drag_keeps_its_height_and_never_goes_back(far_away):
    notebook, figure = far_away("pivot")
    figure.evaluate(
        """figure => { window.heights = new Set(); window.seen = []
        new ResizeObserver(() => heights.add(figure.offsetHeight)).observe(figure)
        const look = () => { seen.push(figure.querySelector('.lsq-numbers')?.children[1].innerText)
            requestAnimationFrame(look) }
        look() }"""
    )
    handle, mouse = figure.locator(".noUi-handle").bounding_box(), notebook.page.mouse
    mouse.move(handle["x"] + 5, handle["y"] + 5)
    mouse.down()
    mouse.move(handle["x"] + 380, handle["y"] + 5, steps=60)
    mouse.up()
    notebook.settle(figure)
    slopes = [
        float(text.split(": ")[1].replace("−", "-")) for text in notebook.page.evaluate("seen")
    ]
    assert slopes == sorted(slopes) and len(set(slopes)) > 2
    assert notebook.page.evaluate("heights.size") == 1


def test_what_is_typed_counts_before_a_press_on_the_picture(open_copy):
    with open_copy(BY_LABEL["03"].name) as notebook:
        notebook.run(1)
        figure = notebook.run(notebook.find("figures.rectangles")).locator(".lsq-figure")
        figure.locator(".widget-text input").last.press_sequentially("3.33")
        figure.locator(".lsq-grab").click(position={"x": 5, "y": 5})
        expect(figure.locator(".widget-readout").last).to_have_text("3.33")


def test_a_page_that_has_been_turned_is_freed(far_away):
    notebook, figure = far_away("fit_by_hand")
    page, tools = notebook.page, notebook.page.context.new_cdp_session(notebook.page)
    figure.locator(".noUi-handle").first.focus()
    notebook.settle(figure)
    page.evaluate("window.turned = []")
    for key in ["ArrowLeft", "ArrowRight"] * 3:
        figure.evaluate("part => turned.push(new WeakRef(part.querySelector('.lsq-numbers')))")
        page.keyboard.press(key)
        notebook.settle(figure)
    tools.send("HeapProfiler.collectGarbage")
    assert page.evaluate("turned.filter(ref => ref.deref()).length") <= 2
