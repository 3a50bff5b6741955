"""What a learner can see: words in a narrow window, a slider's handle, and a reopened widget."""

import re

import pytest
from browser.jupyter_lab import PANEL
from course import BY_LABEL, LESSONS, lesson
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

WITH_FIGURES = [
    path
    for path in LESSONS
    if any("\nfigures." in f"\n{cell.source}" for cell in lesson(path).cells)
]
UNREADABLE = """figure => {
    const edge = figure.querySelector('[role=img] svg').getBoundingClientRect(), faults = []
    const words = [...figure.querySelectorAll('.lsq-layers text')].filter(t => t.textContent)
        .map(t => ({t, text: t.textContent, box: t.getBoundingClientRect()}))
    const SLACK = 3  // a box is taller than its letters
    const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK
    words.forEach(({t, text, box}, k) => {
        const size = parseFloat(getComputedStyle(t).fontSize) * t.ownerSVGElement.getScreenCTM().a
        if (size < 10) faults.push(`${text} is ${size.toFixed(1)} px`)
        if (box.left < edge.left - SLACK || box.right > edge.right + 1
            || box.top < edge.top - SLACK || box.bottom > edge.bottom + SLACK)
            faults.push(`${text} is cut off`)
        for (const other of words.slice(k + 1))
            if (overlap(box, other.box)) faults.push(`${text} overlaps ${other.text}`)
    })
    return faults
}"""


@pytest.mark.parametrize("path", WITH_FIGURES, ids=lambda path: path.stem)
def test_labels_can_be_read_in_a_narrow_window(open_copy, path):
    with open_copy(path.name, width=800) as notebook:
        notebook.run_all()
        for name, figure in notebook.figures():
            assert figure.evaluate(UNREADABLE) == [], name
            for key in ("Home", "End"):
                for handle in figure.locator(".noUi-handle").all():
                    handle.press(key)
                notebook.page.wait_for_timeout(300)
                assert figure.evaluate(UNREADABLE) == [], (name, key)


def luminance(css):
    shares = [int(part) / 255 for part in re.findall(r"\d+", css)[:3]]
    weights = [0.2126, 0.7152, 0.0722]
    return sum(weight * share**2.2 for weight, share in zip(weights, shares, strict=True))


def test_a_sliders_handle_stands_out_in_both_themes(open_copy):
    with open_copy(BY_LABEL["00"].name) as notebook:
        notebook.run_all()
        [(_, figure)] = notebook.figures()
        for theme in ("JupyterLab Dark", "JupyterLab Light"):
            notebook.set_theme(theme)
            dark, light = sorted(
                luminance(part.evaluate("part => getComputedStyle(part).backgroundColor"))
                for part in (figure.locator(".noUi-handle"), notebook.page.locator(".jp-Notebook"))
            )
            assert (light + 0.05) / (dark + 0.05) > 3, theme


def test_a_saved_interact_reopens_with_advice_and_no_error(open_copy):
    with open_copy(BY_LABEL["01"].name) as notebook:
        notebook.run_all()
        index = notebook.find("@interact")
        expect(notebook.cell(index).locator(".noUi-handle")).to_be_visible()
        notebook.page.evaluate(f"{PANEL}.context.save()")
    with open_copy(BY_LABEL["01"].name) as notebook:
        expect(notebook.cell(index).locator(".jp-OutputArea")).to_contain_text("Run All Cells")
