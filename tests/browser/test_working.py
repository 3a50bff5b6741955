"""What learners do to a notebook: drag, type, upload, run twice, restart, save and reopen."""

import pytest
from browser.jupyter_lab import PANEL
from course import BY_LABEL, LESSONS
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_server_is_private_and_starts_on_the_first_lesson(server, browser):
    assert server["hostname"] == "localhost" and len(server["token"]) >= 32
    page = browser.new_page()
    assert page.request.get(f"{server['url']}api/contents").status == 403
    page.goto(f"{server['url']}?token={server['token']}")
    expect(page.get_by_role("heading", name="Start here")).to_be_visible(timeout=60_000)
    page.close()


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
        expect(figure).to_contain_text("128.8")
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
    with open_copy(BY_LABEL["08"].name) as notebook:
        notebook.run(1)
        panel = notebook.run(notebook.find("Panel()")).locator(".jp-OutputArea")
        expect(panel).to_contain_text("these 342 rows")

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
        expect(panel).to_contain_text("800,000 rows of data", timeout=60_000)
        upload("huge.csv", "1,2\n" * 6_000_000)
        expect(panel).to_contain_text("The file is over the limit", timeout=60_000)
        expect(panel).to_contain_text("Nothing has changed")
        upload("last.csv", "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n")
        expect(panel).to_contain_text("2.2 + 0.6")
        notebook.page.evaluate(f"{PANEL}.context.save()")

    with open_copy(BY_LABEL["08"].name) as notebook:
        expect(notebook.cell(notebook.find("Panel()"))).to_contain_text("2.2 + 0.6")


def test_a_learners_own_fit_outlives_a_restart(open_copy, tmp_path):
    rows = [f"shop {k},{100 + k * k % 37},{300 + 7 * k}" for k in range(12)]
    (tmp_path / "shops.csv").write_text("\n".join(["shop,area,sales", *rows, "last,120,closed"]))
    with open_copy(BY_LABEL["08"].name) as notebook:
        notebook.run(1)
        index = notebook.find("Panel()")
        panel = notebook.run(index).locator(".jp-OutputArea")
        report = panel.locator(".lsq-report")
        with notebook.page.expect_file_chooser() as chooser:
            panel.get_by_role("button", name="Upload").click()
        chooser.value.set_files(tmp_path / "shops.csv")
        expect(panel).to_contain_text("'closed' in row 14")
        panel.get_by_role("button", name="Leave").click()
        panel.get_by_label("fit").first.select_option(label="sales as its logarithm")
        expect(report).to_contain_text("fitted log(sales)")
        panel.get_by_text("More options").click()
        for label, keys, result in [
            ("leave out rows", ", 3-4", "Left out by you: 3"),
            ("predict at", "110,5", "At area = 110.5"),
        ]:
            panel.get_by_label(label).press("End")
            panel.get_by_label(label).press_sequentially(keys, delay=40)
            panel.get_by_label(label).press("Enter")
            expect(report).to_contain_text(result)
        mine = report.locator("p", has_text="At area").inner_text()
        notebook.run(index)
        expect(report).to_contain_text(mine)

        for _ in range(2):  # what was restored is saved again
            notebook.page.evaluate(f"{PANEL}.model.dirty = true")
            panel.get_by_label("predict at").press("Control+s")
            notebook.page.wait_for_function(f"!{PANEL}.model.dirty")
            notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
            notebook.wait_for_kernel()
            notebook.run_all()
            notebook.cell(index)
            expect(panel.get_by_label("or a path")).to_have_value("shops.csv")
            expect(report).to_contain_text(mine)
        notebook.run(index, "Panel(y='bill_length_mm', x='body_mass_g')")
        expect(report).to_contain_text("fitted bill_length_mm")
