"""The `least-squares` command, and a fresh kernel's first figure."""

import itertools
import shutil
import subprocess
import sys
import time

from browser.jupyter_lab import COMMAND, serve
from course import LESSONS
from jupyter_client.manager import run_kernel

from benchmarks import race, row

DATA = "[1, 2, 4, 5, 8], [2, 6, 5, 12, 10]"
ONE_PLOT = f"import ipywidgets\nimport matplotlib.pyplot as plt\n\nplt.plot({DATA})"
FIRST_FIGURE = f"from lib import check, figures\n\nfigures.fit_by_hand({DATA})"


def measure(folder):
    fresh = (folder / str(k) for k in itertools.count())

    def in_a_new_kernel(code):
        with run_kernel(stderr=subprocess.DEVNULL) as client:
            start = time.perf_counter()
            client.execute_interactive(code, output_hook=lambda _: None)
            return time.perf_counter() - start

    times = race(lambda: in_a_new_kernel(FIRST_FIGURE), lambda: in_a_new_kernel(ONE_PLOT))
    row("`import lib` and the first figure", *times, "ms", "pyplot, ipywidgets, one plot", 1)

    def until_serving(*command):
        (home := next(fresh)).mkdir()
        start = time.perf_counter()
        with serve(home, home, command):
            return time.perf_counter() - start

    plain = COMMAND.with_name("jupyter-lab"), "--allow-root"
    times = race(lambda: until_serving(COMMAND, "open"), lambda: until_serving(*plain), rounds=5)
    row("`least-squares open`, until it serves", *times, "ms", "`jupyter lab`")

    (many := folder / "many").mkdir()
    for k, path in enumerate(LESSONS * 10):
        shutil.copy(path, many / f"{k:02}_lesson.ipynb")

    def call(*command):
        subprocess.run(command, check=True, capture_output=True)

    copy = "import nbformat, sys; [nbformat.writes(nbformat.read(p, 4)) for p in sys.argv[1:]]"
    usual, tenfold, peer = race(
        lambda: call(COMMAND, "teach", next(fresh)),
        lambda: call(COMMAND, "teach", next(fresh), "--lessons", many),
        lambda: call(sys.executable, "-c", copy, *LESSONS),
        rounds=3,
    )
    row("`least-squares teach`", usual, peer, "ms", "nbformat, read and write once")
    row("`least-squares teach`, 90 lessons", tenfold, usual, "ms", "a tenth the size")
