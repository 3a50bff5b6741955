"""An instructor's data reach the class as they were in the lesson, or `teach` says why not."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lib import cli

SETUP = """import numpy as np
import pandas as pd

y = np.array([3.0, 1, 2])
rows = pd.DataFrame({"h": [1, None, 5]})"""


def write(folder, label, setup=SETUP, skipped="pass", shown="list(y), str(rows)"):
    cells = [new_markdown_cell("# Mine"), new_code_cell(setup)]
    cells += [new_markdown_cell("## Skipped"), new_code_cell(skipped)]
    cells += [new_markdown_cell("## Figure"), new_code_cell(f"seen = {shown}")]
    nbformat.write(new_notebook(cells=cells), folder / f"{label}_mine.ipynb")


def teach(folder, plan):
    (folder / "p.txt").write_text(plan)
    arguments = ["--lessons", str(folder), "--plan", str(folder / "p.txt")]
    cli.main(["teach", str(folder / "out"), *arguments])
    return folder / "out/live/plan_p.ipynb"


def seen(path):
    """What the last figure is given, when all the cells are run."""
    names = {}
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names["seen"]


@pytest.mark.parametrize(
    "change",
    [
        "y[0] = 9",
        "y *= 2",
        "y *= 2\ny *= 2",
        "y.sort()",
        "np.log(y, out=y)",
        "np.random.default_rng(3).shuffle(y)",
        "top = y[:2]\ntop[0] = 9",
        "for k in range(2):\n    y[k] = k",
        "if len(y) > 2:\n    y = y[:2]",
        "def mend(values):\n    values[0] = 9\n\nmend(y)",
        "rows.dropna(inplace=True)",
        "rows.loc[1, 'h'] = 4",
        "del rows['h']",
    ],
)
@pytest.mark.filterwarnings("ignore:The inplace keyword")
def test_a_change_in_a_skipped_section_reaches_the_figure(tmp_path, change):
    write(tmp_path, "01", skipped=change)
    assert seen(teach(tmp_path, "01 Figure")) == seen(tmp_path / "01_mine.ipynb")


def test_one_lessons_change_does_not_reach_the_next_lessons_figure(tmp_path):
    write(tmp_path, "01", skipped="y[0] = 9")
    write(tmp_path, "02")
    assert seen(teach(tmp_path, "01 Skipped\n02 Figure")) == seen(tmp_path / "02_mine.ipynb")


def test_first_cells_that_disagree_are_refused(tmp_path):
    write(tmp_path, "01")
    write(tmp_path, "02", SETUP.replace("3.0", "4.0"))
    with pytest.raises(SystemExit, match="01_mine.ipynb and 02_mine.ipynb give y different"):
        teach(tmp_path, "01 Figure\n02 Figure")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("magic", ["%matplotlib inline\n", "%%time\n", "%time ", "!ls\n"])
def test_a_file_is_copied_from_a_cell_with_a_magic(tmp_path, magic):
    (tmp_path / "h.csv").write_text("h\n1\n")
    write(tmp_path, "01", skipped=f"{magic}rows = pd.read_csv('h.csv')")
    assert (teach(tmp_path, "01 Figure").parent / "h.csv").read_text() == "h\n1\n"


def test_a_kept_file_that_differs_is_named_and_no_other(tmp_path, capsys):
    write(tmp_path, "01", skipped="rows = pd.read_csv('h.csv')")
    for content in ("h\n1\n", "h\n2\n"):
        (tmp_path / "h.csv").write_text(content)
        teach(tmp_path, "01 Figure")
    assert "differ from a fresh copy:\n  live/h.csv\n  script/h.csv\nFor" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("seeding", "draw"),
    [
        ("rng = np.random.default_rng(1)", "rng.normal(size=3)"),
        ("import random\n\nrng = random.Random(1)", "[rng.random()]"),
        ("np.random.seed(1)", "np.random.normal(size=3)"),
        ("import random\n\nrandom.seed(1)", "[random.gauss()]"),
        ("rng = np.random.RandomState(1)\ndef draw():\n    return rng.rand(3)", "draw()"),
    ],
)
def test_random_numbers_drawn_in_a_skipped_section_are_drawn_for_the_class(tmp_path, seeding, draw):
    write(tmp_path, "01", f"{SETUP}\n{seeding}", skipped=f"first = {draw}", shown=f"list({draw})")
    assert seen(teach(tmp_path, "01 Figure")) == seen(tmp_path / "01_mine.ipynb")


def test_a_change_reaches_a_function_that_was_defined_before_it(tmp_path):
    setup = f"{SETUP}\ndef total():\n    return y.sum()"
    write(tmp_path, "01", setup, skipped="y = y[:2]", shown="total()")
    assert seen(teach(tmp_path, "01 Figure")) == 4
