"""Every lesson, from top to bottom, before and after Run All."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from browser.jupyter_lab import TOO_WIDE, frame
from course import BY_LABEL, LESSONS
from playwright.sync_api import expect

from lib.classroom.citations import DISPLAY

pytestmark = pytest.mark.browser
TROUBLE = "Error displaying widget|Loading widget|javascript error|Traceback"
BAD_LATEX = "mjx-merror, [data-mjx-error], [style*='color: red']"
WIDTHS = "all => all.map(c => Math.max(c.scrollWidth, c.getBoundingClientRect().width))"
# Faults in ipywidgets' own markup, which Python cannot reach: unnamed slider handles, and the like.
THEIRS = ".noUi-handle, .widget-readout"
PLAIN_PLOTS = ".jp-RenderedImage img"  # JupyterLab gives a matplotlib plot no description


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_in_a_narrow_window(open_copy, path):
    with open_copy(path.name, width=1024) as notebook:
        page, sources, too_wide = notebook.page, notebook.sources(), []
        page.add_style_tag(content=".jp-MarkdownOutput { flex: none; width: 580px; padding: 0 }")
        for index, source in enumerate(sources):
            if re.search(r"^(figures\.|Panel\()", source, re.M):
                still = notebook.cell(index).locator("img[alt]")
                assert still.evaluate("i => i.decode().then(() => i.width)") > 400
                expect(notebook.cell(index)).not_to_contain_text(re.compile(TROUBLE))

        notebook.run_all()
        for index, source in enumerate(sources):
            cell = notebook.cell(index)
            expect(cell).not_to_contain_text(re.compile(TROUBLE))
            if "$" in source:
                expect(cell.locator("mjx-container").first).to_be_attached()
                assert "$" not in cell.locator(".jp-MarkdownOutput").inner_text(), source
                assert not cell.locator(BAD_LATEX).count(), source
                cell.evaluate("c => c.querySelectorAll('details').forEach(d => d.open = true)")
                widths = cell.locator("mjx-container[display]").evaluate_all(WIDTHS)
                for width, latex in zip(widths, DISPLAY.findall(source), strict=True):
                    too_wide += [f"{width:.0f} px: {latex[-60:]}"] if width > 581 else []
                too_wide += (
                    [source[:60]]
                    if cell.evaluate(TOO_WIDE) and max(widths, default=0) < 582
                    else []
                )
        assert not too_wide, "\n".join(too_wide)

        window = page.locator(".jp-Notebook").bounding_box()
        for name, figure in notebook.figures():
            assert (height := figure.bounding_box()["height"]) < window["height"], name
            assert figure.evaluate("f => f.scrollWidth <= f.clientWidth + 1"), name
            for handle in figure.locator(".noUi-handle").all():
                for end in ("End", "Home"):
                    before, position = frame(figure), handle.get_attribute("aria-valuenow")
                    handle.press(end)
                    if handle.get_attribute("aria-valuenow") != position:
                        notebook.wait_until(lambda f=figure, b=before: frame(f) != b, name)
                    assert figure.bounding_box()["height"] == pytest.approx(height, abs=0.5), name


@pytest.mark.parametrize("theme", ["JupyterLab Light", "JupyterLab Dark"])
@pytest.mark.parametrize("number", ["01", "08"])
def test_what_we_display_is_accessible(open_copy, number, theme):
    with open_copy(BY_LABEL[number].name) as notebook:
        notebook.set_theme(theme)
        try:
            notebook.run_all()
            index = notebook.find("answer = ")
            letters = 'display(check("linear", "a"), check("lemma", "Sum(x_i) - n x_bar"))'
            expect(notebook.run(index, letters)).to_contain_text("Correct.")
            expect(notebook.cell(index + 1).locator("details p").first).to_be_hidden()
            for index in range(len(notebook.sources())):
                notebook.cell(index)
            # Lay out the cells that are off screen too, so that their contrast is judged.
            notebook.page.add_style_tag(
                content=".jp-Cell { content-visibility: visible !important }"
            )
            ours = {
                "include": [".jp-OutputArea-output", ".jp-MarkdownOutput"],
                "exclude": [THEIRS, ".jp-InternalAnchorLink", PLAIN_PLOTS],
            }
            found = Axe().run(notebook.page, context=ours).response["violations"]
            assert not found, json.dumps(
                [
                    (v["id"], [(n["html"][:200], n["failureSummary"]) for n in v["nodes"][:3]])
                    for v in found
                ],
                indent=1,
            )
        finally:
            notebook.set_theme("JupyterLab Light")
