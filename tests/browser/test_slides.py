from pathlib import Path

import pytest
from browser.jupyter_lab import PANEL, Notebook, frame, serve
from course import BY_LABEL, LESSONS, lesson, typed_cells
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
BOTTOM = "cells => Math.max(...cells.map(c => c.getBoundingClientRect().bottom))"
EXCESS = """cells => Math.max(0, ...cells
    .flatMap(cell => [...cell.querySelectorAll('.jp-MarkdownOutput, mjx-container[display]')])
    .map(part => part.scrollWidth - part.clientWidth))"""


def typed_in(folder, name):
    return typed_cells(
        *(lesson(folder / "classroom" / edition / name) for edition in ("live", "script"))
    )


@pytest.mark.parametrize(
    "path", [*LESSONS, Path("plan_50.ipynb"), Path("plan_90.ipynb")], ids=lambda path: path.stem
)
def test_every_slide_fits_once_it_is_typed(open_copy, folder, path):
    with open_copy(f"classroom/live/{path.name}") as notebook:
        sources, faults = notebook.sources(), []
        notebook.type_all(
            {i: sources[i] + cell.source for i, cell in typed_in(folder, path.name).items()}
        )
        notebook.run_all()
        for index, cells in notebook.slides():
            over = cells.evaluate_all(BOTTOM) - 720
            scrolls = "Panel()" in sources[index] or ".summary()" in notebook.sources()[index]
            wrong = [f"{over:.0f} px too tall"] if over > 0 and not scrolls else []
            wrong += [f"{wide} px too wide"] if (wide := cells.evaluate_all(EXCESS)) > 2 else []
            if wrong:
                shown = cells.evaluate_all("all => all.map(c => +c.dataset.windowedListIndex)")
                first, last = (" ".join(sources[i].split())[:60] for i in (shown[0], index))
                faults.append(f"{path.stem}: {' and '.join(wrong)}: '{first}' to '{last}'")
        if faults:
            pytest.fail("\n".join(faults), pytrace=False)


def test_a_plan_from_its_first_slide_to_its_last(open_copy, folder):
    typed = typed_in(folder, "plan_50.ipynb")
    with open_copy("classroom/live/plan_50.ipynb") as notebook:
        page, active = notebook.page, f"{PANEL}.content.activeCellIndex"
        last = len(sources := notebook.sources()) - 1
        notebook.run_all()
        notebook.cell(0).locator("h1").click()
        page.locator(".jp-NotebookPanel-toolbar [data-command^='deck:']").click()
        expect(page.locator(".jp-deck-mod-visible").first).to_contain_text("in one class")
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        while (at := page.evaluate(active)) < last:
            cell = page.locator(f'.jp-Cell[data-windowed-list-index="{at}"]')
            if at in typed:
                cell.locator(".cm-line").last.click()
                page.keyboard.insert_text(typed[at].source)
                page.keyboard.press("Control+Enter")
                expect(cell.locator(".jp-OutputArea-output")).to_have_text(
                    typed[at].outputs[0].text
                )
            if sources[at].startswith("figures."):
                before = frame(cell)
                cell.locator(".noUi-handle").first.press("End")
                notebook.wait_until(lambda c=cell, b=before: frame(c) != b, sources[at])
            notebook.command("deck:forward")
            page.wait_for_function(f"{active} > {at}")
        expect(page.locator(".jp-deck-mod-visible").last).to_be_in_viewport()
        assert not page.locator(
            ".jp-Notebook a[href*='.ipynb']:not(.jp-InternalAnchorLink)"
        ).count()


def test_the_script_does_not_open_as_slides_while_the_class_is_in_them(
    open_copy, browser, folder, server
):
    with open_copy("classroom/live/plan_50.ipynb") as live:
        with live.page.expect_response("**/api/settings/jupyterlab-slideshow*"):
            live.command("deck:start")
        with serve(folder / "classroom/script", server["home"]) as second:
            script = Notebook(browser, second, "plan_50.ipynb")
            script.page.wait_for_timeout(1000)
            assert not script.page.locator("body[data-jp-deck-mode]").count()
            script.page.context.close()


def test_a_filled_cell_survives_a_restart(open_copy):
    with open_copy(f"classroom/live/{BY_LABEL['03'].name}") as notebook:
        notebook.run(1)
        index = notebook.find("Compare with np.polyfit")
        number = notebook.sources()[index].split(":")[0].split()[-1]
        expect(notebook.run(index, f"fill({number})")).to_contain_text("[1.1333 2.4667]")
        notebook.command("notebook:clear-all-cell-outputs")
        notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        notebook.wait_for_kernel()
        notebook.run_all()
        expect(notebook.cell(index)).to_contain_text("slope = Sxy / Sxx")
        expect(notebook.cell(index)).to_contain_text("[1.1333 2.4667]")
