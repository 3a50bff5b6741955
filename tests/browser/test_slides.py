import pytest
from browser.jupyter_lab import PANEL, TOO_WIDE, frame
from course import LESSONS, lesson, typed_cells
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_slide_fits_once_it_is_typed_and_its_sliders_work(open_copy, folder, path):
    typed = typed_cells(*(lesson(folder / "classroom" / e / path.name) for e in ("live", "script")))
    with open_copy(f"classroom/live/{path.name}") as notebook:
        sources = notebook.sources()
        notebook.type_all({i: f"{sources[i]}\n{cell.source}" for i, cell in typed.items()})
        notebook.run_all()
        seen = 0
        for index, cells in notebook.slides():
            for cell in cells.all():
                box, seen = cell.bounding_box(), seen + 1
                assert box["y"] >= 0 and box["y"] + box["height"] <= 720, sources[index]
                assert not cell.evaluate(TOO_WIDE), sources[index]
            for figure in cells.locator(".lsq-figure").all():
                before, track = frame(figure), figure.locator(".noUi-base").first
                track.click(position={"x": track.bounding_box()["width"] * 0.55, "y": 1})
                notebook.wait_until(lambda f=figure, b=before: frame(f) != b, sources[index])
        assert seen == len(sources)


def test_a_class_is_taught_by_keyboard_with_nothing_over_the_slides(open_copy):
    with open_copy(f"classroom/live/{LESSONS[0].name}") as notebook:
        page, index = notebook.page, notebook.find("# Type 1")
        notebook.run_all()
        notebook.cell(0).click()
        notebook.command("deck:start")
        active = f"{PANEL}.content.activeCellIndex"
        while (at := page.evaluate(active)) < index:
            page.keyboard.press("Space")
            page.wait_for_function(f"{active} > {at}")
        cell = notebook.cell(index)
        expect(cell).to_be_focused()
        page.keyboard.press("Enter")
        expect(cell.locator(".cm-content")).to_be_focused()
        page.keyboard.press("End")
        page.keyboard.type("\nprint(3 * sum(x) + 10)")
        page.keyboard.press("Control+Enter")
        expect(cell.locator(".jp-OutputArea-output")).to_have_text("70")
        expect(cell).to_be_in_viewport()
        expect(page.get_by_text("Jupyter news")).to_have_count(0)


def test_fill_puts_the_code_in_the_cell_and_runs_it(open_copy):
    with open_copy(f"classroom/live/{LESSONS[3].name}") as notebook:
        notebook.run(1)
        index = notebook.find("Compare with np.polyfit")
        number = notebook.sources()[index].split(":")[0].split()[-1]
        cell = notebook.run(index, f"fill({number})")
        expect(cell).to_contain_text("[1.1333 2.4667]")
        expect(cell).to_contain_text("slope = Sxy / Sxx")
