"""Sliders, drags, Run All and memory, in JupyterLab and Chromium."""

import statistics
import sys
import time

import nbformat
import psutil
from course import LESSONS
from jupyter_lab import PANEL, Notebook, chromium, serve

from benchmarks import row
from benchmarks.commands import ONE_PLOT
from benchmarks.delay import delayed

INTERACT = """
import matplotlib.pyplot as plt, numpy as np
from ipywidgets import interact
%config InlineBackend.figure_format = "retina"
x = np.linspace(0, 10, 30)
y = 1 + 2 * x + np.random.default_rng(0).normal(size=30)

@interact(slope=(0.0, 4.0, 0.05))
def plot(slope=2.0):
    fig, axes = plt.subplots(figsize=(8, 6))
    axes.scatter(x, y, label="data")
    axes.plot(x, 1 + slope * x, label="line")
    axes.vlines(x, y, 1 + slope * x, label="residuals")
    axes.set_title(f"slope {slope:.2f}")
    axes.legend()
    fig.tight_layout()
    plt.show()
"""
BARE = """
import ipywidgets as w
slider, label = w.IntSlider(50), w.HTML().add_class("echo")
slider.observe(lambda change: label.set_trait("value", str(change.new)), "value")
w.VBox([slider, label])
"""
LARGE = """
import numpy as np
from lib import figures
x, y = np.random.default_rng().normal(size=(2, 100_000))
figures.three_sums(x, x + y)
"""
# Note when a key or the mouse was last used, and when each picture was ready to paint.
WATCH = """part => {
    window.log = {answers: [], sizes: []}
    if (part.watched) return
    part.watched = true
    for (const type of ['keydown', 'mouseup'])
        window.addEventListener(type, event => log.asked = event.timeStamp, true)
    part.addEventListener('load', async ({target: image}) => {
        await image.decode().catch(() => {})
        log.answers.push(performance.now())
        window.answered?.()
    }, true)
    const echo = part.querySelector('.echo')
    const note = () => { log.answers.push(performance.now()); window.answered?.() }
    if (echo) new MutationObserver(note)
        .observe(echo, {childList: true, subtree: true})
}"""
NEXT = "() => log.answers.length || new Promise(done => window.answered = done)"
SIZE = "image => image.src.length / 1000"  # as it crosses the connection


def presses(part, handle, count=15, pause=40):
    """The median milliseconds from a key press to its answer."""
    page, times = part.page, []
    handle.focus()
    away = (
        "ArrowLeft"
        if handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        else "ArrowRight"
    )
    back = {"ArrowLeft": "ArrowRight", "ArrowRight": "ArrowLeft"}[away]
    for k in range(count + 3):
        page.wait_for_timeout(pause)
        part.evaluate(WATCH)
        page.keyboard.press(back if k % 6 > 2 else away)
        page.evaluate(NEXT)
        times.append(page.evaluate("log.answers[0] - log.asked"))
    return statistics.median(times[3:])


def drag(part, start, box):
    """The median milliseconds from letting go of a fast drag to the last picture."""
    mouse, times = part.page.mouse, []
    for k in range(7):
        start()
        part.evaluate(WATCH)
        mouse.down()
        for share in (0.1, 0.9, 0.2 + 0.6 * (k % 2)):
            mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=10 + k)
        mouse.up()
        part.page.wait_for_timeout(800)
        times.append(part.page.evaluate("Math.max(0, log.answers.at(-1) - log.asked)"))
    return statistics.median(times)


def run_all(notebook):
    notebook.page.wait_for_timeout(1500)  # let the page finish laying itself out
    start = time.perf_counter()
    notebook.run_all()
    return 1000 * (time.perf_counter() - start)


def cold_run_all(notebook, rounds=3):
    times = []
    for _ in range(rounds):
        notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        notebook.wait_for_kernel()
        times.append(run_all(notebook))
    return statistics.median(times)


def megabytes(processes):
    return sum(process.memory_info().rss for process in processes) / 1e6


def measure(folder):
    (root := folder / "lessons").mkdir()
    plot = nbformat.read(LESSONS[0], 4)
    plot.cells = [nbformat.v4.new_code_cell(ONE_PLOT)]
    nbformat.write(plot, root / "plot.ipynb")

    with serve(root, folder) as server, chromium() as browser:

        def peer(code, where=server, pause=40, name="plot.ipynb"):
            """Time a slider that takes the place of a notebook's first figure."""
            with Notebook(browser, where, name) as notebook:
                cell = notebook.run(
                    notebook.find("plt.plot" if name == "plot.ipynb" else "figures.pivot"), code
                )
                notebook.page.wait_for_timeout(1500)
                return presses(cell, cell.locator(".noUi-handle").first, 21, pause)

        before, large = peer(INTERACT, pause=150), peer(LARGE)
        bare = peer(BARE, name=LESSONS[3].name)
        with Notebook(browser, server, "plot.ipynb") as notebook:
            one_plot = cold_run_all(notebook, 5)

        sliders, sizes, runs = {}, [], {}
        for path in LESSONS:
            notebook = Notebook(browser, server, path.name)  # its kernel stays, to be weighed
            runs[path.name[:2]] = cold_run_all(notebook)
            for name, figure in notebook.figures():
                for k, handle in enumerate(figure.locator(".noUi-handle").all()):
                    label = f"{name.split(', names')[0]} {k + 1}"
                    sliders[label] = presses(figure, handle)
                    sizes.append(figure.locator("img").evaluate(SIZE))
                    print(f"  {label}: {sliders[label]:.0f} ms", file=sys.stderr)
            notebook.page.context.close()
        process = psutil.Process(server["pid"])
        memory = megabytes([process, *process.children()])

        interact = min(before, peer(INTERACT, pause=150))
        slowest, median = max(sliders, key=sliders.get), statistics.median(sliders.values())
        row(
            f"slowest of {len(sliders)} sliders (`{slowest.split('(')[0]}`)",
            sliders[slowest],
            interact,
            "ms",
            "`interact`",
            1 / 3,
        )
        row("median slider", median, interact, "ms", "`interact`", 1 / 4)
        row("median slider", median, bare, "ms", "a bare round trip in lesson 03")
        row("`three_sums` on 100,000 points", large, interact, "ms", "`interact`", 1 / 3)
        row("median frame", statistics.median(sizes), 100, "kB", "the limit", 1)
        row("largest frame", max(sizes), 200, "kB", "the limit", 1)

        frame = max(sliders[name] for name in sliders if name.startswith("rectangles")) - bare
        with delayed(server, 0.15) as far:
            for where, words in ((server, ""), (far, ", 150 ms away")):
                allowed = 2 * peer(BARE, where, name=LESSONS[3].name) + frame
                for what, last in drags(browser, where).items():
                    row(
                        f"fast drag of a {what}{words}",
                        last,
                        allowed,
                        "ms",
                        "two round trips and a frame",
                        1,
                    )

        for number, took in runs.items():
            row(f"Run All, lesson {number}", took, one_plot, "ms", "one plot", 3)
        row("nine kernels and the server", memory, 1600, "MB", "the limit", 1)

        known = set(process.children())
        with Notebook(browser, server, "plot.ipynb") as notebook:
            cell = notebook.run(0, LARGE.replace("100_000", "30"))
            kernel, handle = set(process.children()) - known, cell.locator(".noUi-handle").first
            presses(cell, handle, 100, 0)
            warm = megabytes(kernel)
            presses(cell, handle, 1000, 0)
            row("a kernel after 1,000 moves", megabytes(kernel), warm, "MB", "before", 1.01)


def drags(browser, server):
    with Notebook(browser, server, LESSONS[3].name) as notebook:
        notebook.run(1)
        figure = notebook.run(notebook.find("figures.rectangles")).locator(".lsq-figure")
        notebook.page.wait_for_timeout(2000)
        handle, image = figure.locator(".noUi-handle").first, figure.locator("img")
        image.scroll_into_view_if_needed()

        def grab_a_point():
            figure.get_by_role("button", name="Reset").click()
            notebook.page.wait_for_timeout(500)
            image.hover(position={"x": 635, "y": 114})

        return {
            "slider": drag(figure, handle.hover, figure.locator(".noUi-base").first.bounding_box()),
            "point": drag(figure, grab_a_point, image.bounding_box()),
        }
