"""What learners do to a notebook: drag, type, upload, run twice, restart, save and reopen."""

import re

import numpy as np
import pytest
from course import HAND, LESSONS
from jupyter_lab import PANEL, pixels
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_server_is_private_and_starts_on_the_first_lesson(server, browser):
    assert server["hostname"] == "localhost" and len(server["token"]) >= 32
    page = browser.new_page()
    assert page.request.get(f"{server['url']}api/contents").status == 403
    page.goto(f"{server['url']}?token={server['token']}")
    expect(page.get_by_role("heading", name="Start here")).to_be_visible(timeout=60_000)
    page.close()


@pytest.mark.parametrize("width", [1280, 700])
def test_a_point_follows_the_mouse(open_copy, width):
    with open_copy(LESSONS[3].name, width=width) as notebook:
        notebook.run(1)
        figure = notebook.run(notebook.find("figures.rectangles")).locator(".lsq-figure")
        expect(figure).to_contain_text("Sxy: 34")
        figure.locator("img").hover()  # which waits until the page has stopped scrolling
        opening, box = pixels(figure), figure.locator("img").bounding_box()
        assert box["x"] + box["width"] <= width

        def mouse_to(x, y):  # the axes run over −0.694 … 9.694 and −0.84 … 14.84
            across, up = 70 + 675 * (x + 0.694) / 10.388, 50 + 254 * (y + 0.84) / 15.68
            scale = box["width"] / 760
            notebook.page.mouse.move(
                box["x"] + across * scale, box["y"] + (340 - up) * scale, steps=8
            )

        mouse_to(5, 12)
        notebook.page.mouse.down()
        mouse_to(2, 3)
        height = figure.locator(".widget-readout").last
        expect(height).to_have_text(re.compile(r"^(2.8|3|3.2)$"))  # before the button is let go
        height.evaluate(
            """readout => { window.heights = new Set()
            new MutationObserver(() => heights.add(readout.innerText))
                .observe(readout, {childList: true}) }"""
        )
        for x in (8, 2) * 6 + (7,):  # some of these moves come while a frame is loading
            mouse_to(x, 3)
        notebook.page.mouse.up()
        mouse_to(1, 13)
        expect(figure.locator(".widget-readout")).to_have_text(
            [re.compile(r"^(6.9|7|7.1)$"), re.compile(r"^(2.8|3|3.2)$")]
        )
        notebook.page.wait_for_timeout(300)  # the move after letting go must change nothing
        x, y = map(float, figure.locator(".widget-readout").all_inner_texts())
        assert (x, y) == pytest.approx((7, 3), abs=0.21)
        assert set(notebook.page.evaluate("[...heights]")) <= {"2.8", "3", "3.2"}
        slope = np.polyfit([1, 2, 4, x, 8], [2, 6, 5, y, 10], 1)[0]
        expect(figure).to_contain_text(f"Sxx: {slope:.4g}")
        figure.get_by_role("button", name="Reset").click()
        notebook.wait_until(lambda: pixels(figure) == opening, "reset")


def test_a_fast_drag_keeps_its_height_and_settles_on_the_last_value(open_copy):
    with open_copy(LESSONS[1].name) as notebook:
        notebook.run(1)
        figure = notebook.run(notebook.find("figures.fit_by_hand")).locator(".lsq-figure")
        pixels(figure)
        figure.evaluate(
            """figure => { window.heights = new Set()
            new ResizeObserver(() => heights.add(figure.offsetHeight)).observe(figure) }"""
        )
        figure.locator(".noUi-handle").first.hover()
        track, mouse = figure.locator(".noUi-base").first.bounding_box(), notebook.page.mouse
        mouse.down()
        for share in (0, 1, 0, 1, -0.1):
            mouse.move(track["x"] + share * track["width"], track["y"], steps=15)
        mouse.up()
        b0, b1 = (
            float(t.replace("−", "-")) for t in figure.locator(".widget-readout").all_inner_texts()
        )
        sse = sum((y - b0 - b1 * x) ** 2 for x, y in zip(*HAND, strict=True))
        expect(figure).to_contain_text(f"Your SSE: {sse:.4g}")
        assert notebook.page.evaluate("heights.size") == 1


def test_running_twice_restarting_saving_and_reopening(open_copy):
    with open_copy(LESSONS[0].name) as notebook:
        notebook.run_all()
        index = notebook.find("figures.warm_up")
        count = "import ipywidgets; print('widgets:', len(ipywidgets.widgets.widget._instances))"
        spare = notebook.find("print(")
        before = notebook.run(spare, count).locator(".jp-OutputArea-output").inner_text()
        notebook.run(index)
        notebook.run(index)
        expect(notebook.run(spare).locator(".jp-OutputArea-output")).to_have_text(before)

        notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        notebook.wait_for_kernel()
        notebook.run_all()
        [(_, figure)] = notebook.figures()
        figure.locator(".noUi-handle").press("End")
        expect(figure).to_contain_text("209.8")
        notebook.run(notebook.find("def mean"), 'check("mean", np.mean)')
        notebook.page.evaluate(f"{PANEL}.context.save()")

    with open_copy(LESSONS[0].name) as notebook:
        expect(notebook.cell(index).locator("img[alt]")).to_be_visible()
        expect(notebook.cell(notebook.find("np.mean"))).to_contain_text("Correct.")


def test_feedback_shows_a_learners_text_as_text(open_copy):
    with open_copy(LESSONS[0].name) as notebook:
        notebook.run(notebook.find("import numpy"))
        code = 'def f(x):\n    raise ValueError("<b>$a_1$</b> $$b$$")\ncheck("mean", f)'
        output = notebook.run(notebook.find("def mean"), code).locator(".jp-OutputArea-output")
        expect(output).to_contain_text('raise ValueError("<b>$a_1$</b> $$b$$")')
        notebook.page.evaluate("new Promise(done => setTimeout(done, 500))")  # MathJax's turn
        assert not output.locator("mjx-container").count()


def test_an_upload_is_fitted_and_a_large_one_is_answered(open_copy, tmp_path):
    with open_copy(LESSONS[8].name) as notebook:
        notebook.run(1)
        panel = notebook.run(notebook.find("Panel()")).locator(".jp-OutputArea")
        expect(panel).to_contain_text("342 rows are fitted")

        def upload(name, text):
            (tmp_path / name).write_text(text, encoding="utf-8-sig")
            with notebook.page.expect_file_chooser() as chooser:
                panel.get_by_role("button", name="Upload").click()
            chooser.value.set_files(tmp_path / name)

        upload("mine.csv", "Title\n<b>$a_1$;몸무게\n1;2,0\n2;4,0\n3;\n4;4,0\n5;5,0\n")
        expect(panel).to_contain_text("fitted 몸무게 = 1.95 + 0.6 × <b>$a_1$")
        expect(panel).to_contain_text("Left out for a missing value: 1 (row 5)")
        expect(panel.locator("mjx-container")).to_have_count(4)
        expect(panel.locator("img")).to_be_visible()
        upload("long.csv", "x,y\n" + "".join(f"{i},{3 * i}.5\n" for i in range(800_000)))
        expect(panel).to_contain_text("800,000 rows are fitted", timeout=60_000)
        upload("huge.csv", "1,2\n" * 6_000_000)
        expect(panel).to_contain_text("huge.csv: The file is over the limit", timeout=60_000)
        expect(panel).not_to_contain_text("fitted")
        expect(panel.locator("img")).to_be_hidden()
        upload("last.csv", "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n")
        expect(panel).to_contain_text("2.2 + 0.6")
        notebook.page.evaluate(f"{PANEL}.context.save()")

    with open_copy(LESSONS[8].name) as notebook:
        expect(notebook.cell(notebook.find("Panel()"))).to_contain_text("2.2 + 0.6")
