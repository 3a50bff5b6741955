"""A homework sheet, done as its words say."""

import pytest
from browser.jupyter_lab import PANEL

from lib.classroom import progress

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("clicks", [1, 2])
def test_typing_an_answer_cuts_nothing(open_copy, clicks):
    notebook = open_copy("classroom/homework/03_slope.ipynb")
    before = notebook.sources()
    notebook.page.locator(".jp-RawCell .cm-line").nth(1).click(click_count=clicks)
    notebook.page.keyboard.type("Sxx and Sxy add, xx dd", delay=20)
    after = notebook.sources()
    assert after[3].endswith("Sxx and Sxy add, xx dd")
    assert after[:3] + after[4:] == before[:3] + before[4:]


def test_jupyterlab_saves_the_verdicts_metadata(open_copy, folder):
    notebook = open_copy("classroom/homework/03_slope.ipynb")
    notebook.command("notebook:run-all-cells")
    notebook.page.get_by_text("This one is not tried yet").wait_for()
    notebook.page.evaluate(f"{PANEL}.context.save()")
    [saved] = folder.glob("classroom/homework/test_jupyterlab_saves*")
    assert "least_squares_verdict" in saved.read_text("utf-8")
    assert progress.read(saved).results == {"line": "untried"}
