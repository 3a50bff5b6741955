"""A slider, a drag and an exercise in Firefox. Every other browser test uses Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from browser.jupyter_lab import PANEL
from course import BY_LABEL
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from lib.drawing.look import WIDTH

pytestmark = pytest.mark.browser


@pytest.fixture
def firefox():
    program, driver = shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        give_up = pytest.fail if os.environ.get("REQUIRE_FIREFOX") else pytest.skip
        give_up("This test needs firefox and geckodriver on the PATH. conda-forge has both.")
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    behind_script = Path(program).with_name("FirefoxApp") / "firefox"  # as conda-forge lays it out
    if behind_script.exists():
        options.binary_location = str(behind_script)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as firefox:
        firefox.set_window_size(1280, 1000)
        yield firefox


def test_a_slider_a_drag_and_an_exercise(firefox, server, folder):
    shutil.copy(BY_LABEL["01"], folder / "firefox.ipynb")
    firefox.get(f"{server['url']}lab/tree/firefox.ipynb?token={server['token']}&reset")
    wait = WebDriverWait(firefox, 30, 0.1, [StaleElementReferenceException]).until
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    wait(lambda _: firefox.execute_script(f"return {kernel}?.status == 'idle'"))
    wait(lambda _: not firefox.find_elements(By.ID, "jupyterlab-splash"))

    def find(selector):
        """A part of the active cell."""
        return wait(lambda _: firefox.find_element(By.CSS_SELECTOR, f".jp-mod-active {selector}"))

    def run(text, old="", new=""):
        """Run the code cell that holds some text, after an edit."""
        script = f"""const [text, from, to] = arguments, notebook = {PANEL}.content
            notebook.activeCellIndex = notebook.widgets.findIndex(
                cell => cell.model.type == 'code' && cell.model.sharedModel.source.includes(text))
            const model = notebook.activeCell.model.sharedModel
            model.setSource(model.source.replace(from, to))
            return window.jupyterapp.commands.execute('notebook:run-cell').then(() => null)"""
        firefox.execute_script(script, text, old, new)

    def shows_line(b0, b1):
        """The number under the picture is the SSE of this line."""
        sse = sum((y - b0 - b1 * x) ** 2 for x, y in [(1, 2), (2, 6), (4, 5), (5, 12), (8, 10)])
        return f"Your SSE: {sse:.4g}\n" in find(".lsq-figure").text

    def line_path():
        return find(".lsq-layers path[style*='stroke-width:3.0']")

    run("import numpy")
    run("figures.fit_by_hand")
    wait(lambda _: shows_line(7.2, 0.2))
    before = line_path().get_attribute("d")
    find(".noUi-handle").send_keys(Keys.ARROW_LEFT)
    wait(lambda _: shows_line(7, 0.2))
    assert line_path().get_attribute("d") != before

    picture = find(".lsq-figure [role=img]")
    firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", picture)
    down = round(36 * picture.rect["width"] / WIDTH)  # two units of y
    mouse = ActionChains(firefox).pause(0.5).move_to_element(line_path())
    mouse.click_and_hold().move_by_offset(0, down).release().perform()
    wait(lambda _: shows_line(5, 0.2))

    run('check("score a line"', "...", "4")
    assert "Correct." not in find(".jp-OutputArea-output").text
    run('check("score a line"', "4", "3")
    wait(lambda _: "Correct." in find(".jp-OutputArea-output").text)
    firefox.execute_script(f"return {PANEL}.sessionContext.shutdown()")
