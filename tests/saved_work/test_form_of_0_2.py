"""A form that version 0.2 saved, after an upload in JupyterLab, still runs, as does its line."""

import html
import re
import shutil
from pathlib import Path

import nbformat
from refresh import run

SAVED = Path(__file__).parent / "v0_2" / "form"


def shown(cell):
    return html.unescape(re.sub("<.*?>", "", cell.outputs[-1].data["text/html"]))


def test_it_runs_and_the_line_that_it_offered_gives_the_same_fit(tmp_path):
    shutil.copy(SAVED / "shops.csv", tmp_path)
    notebook = nbformat.read(SAVED / "form.ipynb", 4)
    before = shown(notebook.cells[-1])
    line = re.search(r"Panel\(.*\)", before)[0]
    assert line == "Panel('shops.csv', y='sales', x=['area'], rows='2-7', decimal=',')"
    notebook.cells.append(nbformat.v4.new_code_cell(line))
    *_, form, offered = run(notebook, tmp_path).cells
    assert "fitted body_mass_g" in shown(form)
    equation = "fitted sales = −2.088 + 0.02674 × area"
    assert equation in before and equation in shown(offered)
