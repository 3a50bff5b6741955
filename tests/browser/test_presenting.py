"""The deck at the pace of a class: saves, reloads and a projector. See lib/data/deck/."""

import shutil
from pathlib import Path

import nbformat
import pytest
from browser.jupyter_lab import COMMAND, PANEL, SETTLED, Notebook, frame, serve
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
PLAN = "classroom/live/plan_50.ipynb"
LINE = "print(np.sum(3 * x + 2), 3 * np.sum(x) + len(x) * 2)"
ACTIVE, MODE = f"{PANEL}.content.activeCellIndex", f"{PANEL}.content.mode"
BOXES = """() => [...document.querySelectorAll('.jp-Cell.jp-deck-mod-visible')]
    .map(cell => cell.getBoundingClientRect().toJSON())"""


def show(notebook, index):
    """Present, and go to a cell."""
    notebook.command("deck:start")
    notebook.page.wait_for_selector(".jp-Deck")
    notebook.page.evaluate(f"i => {{ {ACTIVE} = i }}", index)
    return on_show(notebook, index)


def on_show(notebook, index):
    cell = notebook.page.locator(f'.jp-deck-mod-visible[data-windowed-list-index="{index}"]')
    expect(cell).to_be_in_viewport()
    notebook.page.wait_for_function(SETTLED)
    return cell


def save(notebook):
    """As the autosave does it, with no key or click."""
    notebook.page.evaluate(f"{PANEL}.context.save()")
    notebook.page.wait_for_function(f"!{PANEL}.model.dirty")


def type_through_saves(notebook, index, line):
    """Save, click the cell, and type key by key, with another save half way."""
    wanted, keyboard = notebook.sources(), notebook.page.keyboard
    wanted[index] += line
    save(notebook)
    on_show(notebook, index).locator(".cm-line").last.click()
    keyboard.press("End")
    keyboard.type(line[:20], delay=30)
    save(notebook)
    keyboard.type(line[20:], delay=30)
    assert notebook.sources() == wanted


def reload(notebook):
    """With a notebook that is slow to arrive, as it is from Binder."""
    page = notebook.page
    page.route(
        "**/api/contents/**.ipynb?*", lambda route: (page.wait_for_timeout(700), route.continue_())
    )
    page.reload()
    notebook.wait_for_kernel()
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    page.unroute_all(behavior="wait")


def test_typing_after_a_save_loses_nothing(open_copy):
    with open_copy(PLAN) as notebook:
        page, index = notebook.page, notebook.find("# Type 1:")
        notebook.run_all()
        cell = show(notebook, index)
        type_through_saves(notebook, index, LINE)
        save(notebook)
        page.keyboard.press("Control+Enter")
        expect(cell.locator(".jp-OutputArea-output")).to_have_text("70 70")
        assert page.evaluate(f"[{MODE}, {ACTIVE}]") == ["command", index]

        sources = notebook.sources()
        page.keyboard.type("x=3dd", delay=100)  # a correction, with no click first
        for keys in (["Escape", "Space"], ["Control+Enter", "Space"], ["Shift+Enter"]):
            show(notebook, index).locator(".cm-line").last.click()
            save(notebook)
            for key in keys:
                page.keyboard.press(key, delay=100)
            page.wait_for_function(f"{ACTIVE} > {index} && {MODE} == 'command'")
        assert notebook.sources() == sources


def test_a_slider_keeps_the_keys_through_a_save(open_copy):
    with open_copy(PLAN) as notebook:
        notebook.run(notebook.find("import numpy"))
        notebook.run(index := notebook.find("figures.fit_by_hand"))
        figure = show(notebook, index)
        for control in (".noUi-handle", ".widget-text input"):
            figure.locator(control).first.click()
            notebook.page.evaluate(f"{PANEL}.model.dirty = true")
            save(notebook)
            expect(figure.locator(control).first).to_be_focused()


def test_a_reload_keeps_the_slide_its_size_and_the_cursor(open_copy):
    with open_copy(PLAN, width=1920, height=1080) as notebook:
        page, index = notebook.page, notebook.find("# Type 1:")
        notebook.run_all()
        height = show(notebook, index).bounding_box()["height"]
        save(notebook)
        reload(notebook)
        cell = on_show(notebook, index)
        expect(cell.locator(".cm-content")).to_have_css("font-size", "19px")
        assert cell.bounding_box()["height"] == pytest.approx(height, abs=2)
        type_through_saves(notebook, index, LINE)
        page.keyboard.press("Control+Enter")
        expect(cell.locator(".jp-OutputArea-output")).to_have_text("70 70")

        figure = show(notebook, notebook.find("figures."))
        page.keyboard.press("Control+Enter")
        before = frame(figure)
        figure.locator(".noUi-handle").first.press("End")
        notebook.wait_until(lambda: frame(figure) != before, "the slider moves the figure")


def test_an_untrusted_edition_from_0_1_under_plain_jupyter_lab(browser, tmp_path):
    live = shutil.copytree(Path(__file__).parents[1] / "saved_work/v0_1/live", tmp_path / "live")
    old = nbformat.read(live / "03_slope.ipynb", 4)
    code = next(cell for cell in old.cells if cell.cell_type == "code")
    code.outputs = [nbformat.v4.new_output("display_data", {"text/html": "<b>unsigned</b>"})]
    nbformat.write(old, live / "03_slope.ipynb")
    plain = (COMMAND.with_name("jupyter-lab"), "--allow-root")
    with serve(live, tmp_path, plain) as server, Notebook(browser, server, "03_slope.ipynb") as old:
        assert old.page.evaluate(f"{PANEL}.content.widgets.some(c => c.model.trusted === false)")
        index = old.find("# Type 1:")
        old.page.set_viewport_size({"width": 1920, "height": 1080})
        expect(show(old, index)).to_have_css("zoom", "1.5")
        type_through_saves(old, index, LINE)


def test_a_projector_shows_the_same_slides_half_as_large_again(open_copy):
    with open_copy(PLAN) as notebook:
        page = notebook.page
        notebook.run_all()
        small = {index: page.evaluate(BOXES) for index, _ in notebook.slides()}
        page.set_viewport_size({"width": 1920, "height": 1080})
        expect(page.locator(".jp-deck-mod-visible").first).to_have_css("zoom", "1.5")
        for index, _ in notebook.slides():
            large = page.evaluate(BOXES)
            assert len(large) == len(small[index])
            assert large[0]["width"] >= 1.5 * small[index][0]["width"] and large[0]["right"] <= 1920
            assert large[-1]["bottom"] <= max(1080, 1.5 * small[index][-1]["bottom"] + 10), index

        figure = show(notebook, notebook.find("figures.fit_by_hand"))
        track = figure.locator(".noUi-base").first.bounding_box()
        page.mouse.click(track["x"] + track["width"] / 4, track["y"] + track["height"] / 2)
        notebook.settle(figure)
        handle = figure.locator(".noUi-handle").first.bounding_box()
        assert handle["x"] < track["x"] + track["width"] / 4 < handle["x"] + handle["width"]

        with page.expect_response("**/api/settings/jupyterlab-slideshow*"):
            notebook.command("deck:stop")
        expect(page.locator(".jp-Cell").first).to_have_css("zoom", "1")


def test_other_decks_keep_their_size(open_copy):
    with open_copy("00_start_here.ipynb", width=1920, height=1080) as notebook:
        expect(show(notebook, 0)).to_have_css("zoom", "1")
