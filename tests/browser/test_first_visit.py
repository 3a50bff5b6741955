"""Lesson 00, followed word for word with the mouse and the keys, in a fresh copy."""

import pytest
from browser.jupyter_lab import PANEL, Notebook, frame, serve
from course import LESSONS
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


@pytest.fixture
def first_lesson(browser, tmp_path):
    with serve(tmp_path / "fresh", tmp_path) as server:
        notebook = Notebook(browser, server, LESSONS[0].name)
        yield notebook
        notebook.page.context.close()


def test_doing_what_the_first_lesson_says(first_lesson):
    notebook, page = first_lesson, first_lesson.page

    def below(words):
        return notebook.cell(notebook.find(words) + 1)

    cell = below("Click the cell below and press **Shift + Enter**")
    cell.locator(".cm-line").first.click()
    page.keyboard.press("Shift+Enter")
    handle, number = cell.locator(".noUi-handle"), cell.locator(".widget-text input")

    def drag():
        handle.hover()
        box = handle.bounding_box()
        page.mouse.down()
        page.mouse.move(box["x"] + 60, box["y"] + 5, steps=5)
        page.mouse.up()

    def type_a_value():
        number.click()
        page.keyboard.type("7", delay=30)
        page.keyboard.press("Enter")

    for words, action in {
        "Then drag the slider.": drag,
        "The arrow keys move it too.": lambda: page.keyboard.press("ArrowLeft"),
        "click its number, type, and press Enter": type_a_value,
    }.items():
        assert any(words in source for source in notebook.sources())
        notebook.settle(cell)
        before = frame(cell)
        action()
        notebook.wait_until(lambda b=before: frame(cell) != b, words)
    expect(cell.locator(".widget-readout")).to_have_text("7")

    exercise = below("Try a wrong answer first, such as `np.sum(x)`")
    verdict, old = exercise.locator(".jp-OutputArea-output"), "..."
    for answer, right in (("np.sum(x)", False), ("np.sum(x) / len(x)", True)):
        before = verdict.inner_text()
        exercise.locator(".cm-line", has_text="return").click()
        for key in ["End", *["Backspace"] * len(old)]:
            page.keyboard.press(key)
        page.keyboard.type(old := answer)
        page.keyboard.press("Shift+Enter")
        expect(verdict).not_to_have_text(before, use_inner_text=True)
        assert ("Correct." in verdict.inner_text()) == right


def test_the_link_to_the_matrix_proof_lands_on_its_heading(first_lesson):
    page = first_lesson.page
    route = first_lesson.cell(first_lesson.find("[05 The matrix proof]"))
    route.get_by_role("link", name="05 The matrix proof").click()
    page.wait_for_function(f"{PANEL}.context?.path.startsWith('05_')")
    first_lesson.wait_for_kernel()
    page.wait_for_timeout(3000)  # the mathematics above it is typeset, and may push it away
    heading = page.get_by_role("heading", name="Any number of predictors: the matrix proof")
    expect(heading).to_be_in_viewport(timeout=5000)
