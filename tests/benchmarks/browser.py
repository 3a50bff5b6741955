"""Sliders, drags, Run All and memory, in JupyterLab and Chromium."""

import statistics
import sys
import time

import nbformat
import numpy as np
import psutil
from browser.delay import delayed
from browser.jupyter_lab import PANEL, Notebook, chromium, serve
from course import BY_LABEL, LESSONS

from benchmarks import row
from benchmarks.commands import ONE_PLOT
from lib import figures
from lib.classroom.course import label
from lib.drawing.look import WIDTH

PEER = "`interact`"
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
OURS = """
import numpy as np
from lib import figures
x, y = np.random.default_rng(0).normal(size=(2, {}))
figures.{}(x, x + y)
"""
# Note when a key or a button was pressed or let go, and when each new picture had been painted.
WATCH = """part => {
    window.log = {answers: []}
    if (part.watched) return
    part.watched = true
    window.addEventListener('keydown', event => log.asked = event.timeStamp, true)
    window.addEventListener('mousedown', event => log.asked = event.timeStamp, true)
    window.addEventListener('mouseup', event => log.released = event.timeStamp, true)
    let waiting = false
    const note = () => {
        if (waiting) return
        waiting = true
        requestAnimationFrame(() => {
            waiting = false
            const channel = new MessageChannel()
            channel.port1.onmessage = () => {
                log.answers.push(performance.now())
                window.answered?.()
            }
            channel.port2.postMessage(0)
        })
    }
    part.addEventListener('load', ({target}) => target.decode().then(note, note), true)
    const layers = part.querySelector('.lsq-layers')
    if (layers) new MutationObserver(() => layers.querySelector('.lsq-numbers') && note())
        .observe(layers, {childList: true, subtree: true})
}"""
NEXT = "() => log.answers.length || new Promise(done => window.answered = done)"


def presses(part, handle, count=9, pause=60):
    """Milliseconds from a key press to its picture: the first, and the median once in use."""
    page, times = part.page, []
    handle.focus()
    keys = ["ArrowRight", "ArrowLeft"]
    if handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax"):
        keys.reverse()
    for k in range(count + 1):
        page.wait_for_timeout({0: 500, 1: 900}.get(k, pause))
        part.evaluate(WATCH)
        page.keyboard.press(keys[k % 4 > 1])
        page.evaluate(NEXT)
        times.append(page.evaluate("log.answers[0] - log.asked"))
    return times[0], statistics.median(times[1:])


def pictures_a_second(part):
    """In a steady drag to and fro, of three seconds."""
    mouse, track = part.page.mouse, part.locator(".noUi-base").first.bounding_box()
    part.locator(".noUi-handle").first.hover()
    part.evaluate(WATCH)
    mouse.down()
    start = time.perf_counter()
    while (took := time.perf_counter() - start) < 3:
        mouse.move(track["x"] + abs(took % 2 - 1) * track["width"], track["y"])
    mouse.up()
    return part.page.evaluate("log.answers.length") / took


def click_on_arrival(part, place):
    """Milliseconds from a click on a track to its picture, half a second after reaching it."""
    page, track = part.page, part.locator(".noUi-base").nth(place).bounding_box()
    along = part.locator(".noUi-handle").nth(place).bounding_box()["x"] - track["x"]
    across = (along + track["width"] / 3) % (track["width"] - 10) + 5  # well clear of the handle
    page.mouse.move(track["x"] + across, track["y"] + track["height"] / 2)
    page.wait_for_timeout(500)
    part.evaluate(WATCH)
    page.mouse.down()
    page.mouse.up()
    page.evaluate(NEXT)
    page.wait_for_timeout(500)  # the last picture is the right one: others only stand in
    return page.evaluate("log.answers.at(-1) - log.asked")


def to_and_fro(notebook, part, start, reach, seconds=3):
    """Drag from a spot, 300 pixels a second. Pictures a second, and milliseconds to the last."""
    mouse, reach = notebook.page.mouse, np.array(reach)
    mouse.move(*start)
    part.evaluate(WATCH)
    mouse.down()
    began = time.perf_counter()
    while (took := time.perf_counter() - began) < seconds:
        share = 1 - abs(300 * took / np.hypot(*reach) % 2 - 1)
        mouse.move(*start + share * reach)
    mouse.move(*start + reach / 2)
    mouse.up()
    notebook.settle(part)
    log = notebook.page.evaluate("log")
    in_time = [answer for answer in log["answers"] if answer < log["released"]]
    return len(in_time) / took, log["answers"][-1] - log["released"]


def handhold(part, count, name):
    """A spot on the page from which the line or a point can be dragged, and how far it is free."""
    x, y = np.random.default_rng(0).normal(size=(2, count))
    twin = getattr(figures, name)(x, x + y)
    values, plot = twin.values(), twin.picture.plots[0]
    middle = np.mean(plot.xlim)
    if name == "rectangles":
        spot = values["x"], values["y"]
    else:
        spot = middle, values["b0"] + values["b1"] * middle
    part.locator("[role=img]").hover()
    box = part.locator("[role=img]").bounding_box()
    scale = box["width"] / WIDTH
    across, up = plot.to_pixels.transform(spot) * scale
    slider = twin.controls["y" if name == "rectangles" else "b0"]
    down = min(60, (slider.value - slider.stops[0]) / plot.pixel[1] * scale)
    return np.array([box["x"] + across, box["y"] + box["height"] - up]), (0, down)


def data_in_passing(notebook, part):
    """Kilobytes received while the pointer crosses a figure from top to bottom and back."""
    notebook.settle(part)
    box, before = part.bounding_box(), notebook.received
    for y in (box["y"] - 20, box["y"] + box["height"], box["y"] - 20):
        notebook.page.mouse.move(box["x"] + 250, y, steps=30)
    notebook.settle(part)
    return (notebook.received - before) / 1000


def first_moves_and_drags(browser, server, words):
    with Notebook(browser, server, "plot.ipynb") as notebook:
        cell = notebook.run(0, INTERACT)
        notebook.settle(cell)
        _, interact = presses(cell, cell.locator(".noUi-handle"), 7, 200)
        handle = cell.locator(".noUi-handle").bounding_box()
        start = np.array([handle["x"] + 5, handle["y"] + 5])
        interact_rate, interact_end = to_and_fro(notebook, cell, start, (60, 0))

        for name in ("fit_by_hand", "rectangles"):
            for count in (5, 342, 100_000):
                cell = notebook.run(0, OURS.format(count, name)).locator(".lsq-figure")
                what = f"`{name}`, {count:,}"
                notebook.settle(cell)
                start, reach = handhold(cell, count, name)
                passing = data_in_passing(notebook, cell)
                rate, end = to_and_fro(notebook, cell, start, reach)
                handles = cell.locator(".noUi-handle")
                by_focus = [presses(cell, handles.nth(k % 2), 1)[0] for k in range(3)]
                by_pointer = [click_on_arrival(cell, (k + 1) % 2) for k in range(3)]
                for how, times in (("focus", by_focus), ("pointer", by_pointer)):
                    first = statistics.median(times)
                    row(f"first move by {how}, {what}{words}", first, interact, "ms", PEER, 1 / 10)
                row(f"dragging {what}{words}", rate, interact_rate, "a second", PEER)
                row(f"end of that drag{words}", end, interact_end, "ms", PEER)
                row("data as the pointer passes", passing, 1000, "kB", "a slider's limit")


def cold_run_all(notebook, rounds=3):
    times = []
    for _ in range(rounds):
        notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        notebook.wait_for_kernel()
        notebook.page.wait_for_timeout(1000)  # let the page finish laying itself out
        start = time.perf_counter()
        notebook.run_all()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def megabytes(processes):
    return sum(process.memory_full_info().pss for process in processes) / 1e6


def measure(folder):
    (root := folder / "lessons").mkdir()
    plot = nbformat.read(LESSONS[0], 4)
    plot.cells = [nbformat.v4.new_code_cell(ONE_PLOT)]
    nbformat.write(plot, root / "plot.ipynb")
    with serve(root, folder) as server, chromium() as browser, delayed(server, 0.15) as far:
        for where, words in ((far, ", 150 ms away"), (server, "")):
            sliders(browser, where, words)
            first_moves_and_drags(browser, where, words)
        many_moves(browser, server)
        whole_course(browser, server)


def sliders(browser, server, words):
    def alone(code, pause):
        with Notebook(browser, server, "plot.ipynb") as notebook:
            cell = notebook.run(0, code)
            notebook.page.wait_for_timeout(1500)
            received = notebook.received
            times = presses(cell, cell.locator(".noUi-handle").first, 15, pause)
            sent = (notebook.received - received) / 1000
            return *times, pictures_a_second(cell), sent

    _, interact, interact_rate, _ = alone(INTERACT, 200)
    first, times = [], {}
    for path in LESSONS:
        with Notebook(browser, server, path.name) as notebook:
            notebook.run_all()
            for name, figure in notebook.figures():
                for k, handle in enumerate(figure.locator(".noUi-handle").all()):
                    opening, times[key := f"{name.split(', names')[0]} {k + 1}"] = presses(
                        figure, handle, 7
                    )
                    first.append(opening)
                    print(f"  {key}: {opening:.0f}, then {times[key]:.0f} ms", file=sys.stderr)
    slowest = max(times, key=times.get)
    row(
        f"median slider{words}",
        statistics.median(times.values()),
        interact,
        "ms",
        PEER,
        1 / 10,
    )
    row(
        f"slowest of {len(times)} (`{slowest}`){words}",
        times[slowest],
        interact,
        "ms",
        PEER,
        1 / 5,
    )
    row(f"median first move{words}", statistics.median(first), interact, "ms", PEER, 1 / 10)
    for count in (5, 342, 100_000):
        _, press, rate, sent = alone(OURS.format(count, "fit_by_hand"), 60)
        row(f"slider, {count:,} points{words}", press, interact, "ms", PEER, 1 / 5)
        row(
            f"slider dragged, {count:,} points{words}",
            1000 / rate,
            1000 / interact_rate,
            "ms a picture",
            PEER,
            1 / 8,
        )
        row(f"data for one slider, {count:,} points", sent, 1000, "kB", "the limit", 1)


def many_moves(browser, server):
    process = psutil.Process(server["pid"])
    known = set(process.children())
    with Notebook(browser, server, "plot.ipynb") as notebook:
        cell = notebook.run(0, OURS.format(30, "fit_by_hand"))
        kernel, tools = (
            set(process.children()) - known,
            notebook.page.context.new_cdp_session(notebook.page),
        )

        def after(rounds):
            for k in range(rounds):
                cell.locator(".noUi-handle").nth(k % 2).focus()
                for move in range(25):
                    notebook.page.keyboard.press(["ArrowLeft", "ArrowRight"][(k + move) % 2])
                    notebook.page.wait_for_timeout(15)
            notebook.settle(cell)
            tools.send("HeapProfiler.collectGarbage")
            return megabytes(kernel), tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6

        before = after(8)
        for what, now, then in zip(["kernel", "page"], after(40), before, strict=True):
            row(f"the {what}, after 1,000 moves on two sliders", now, then, "MB", "before", 1.02)


def whole_course(browser, server):
    with Notebook(browser, server, "plot.ipynb") as notebook:
        one_plot = cold_run_all(notebook, 5)
    for path in BY_LABEL.values():
        notebook = Notebook(browser, server, path.name)  # its kernel stays, to be weighed
        row(f"Run All, lesson {label(path)}", cold_run_all(notebook), one_plot, "ms", "one plot", 3)
        notebook.page.context.close()
    process = psutil.Process(server["pid"])
    used = megabytes([process, *process.children()])
    row(f"{len(LESSONS)} kernels and the server", used, 2000, "MB", "Binder's limit", 1)
