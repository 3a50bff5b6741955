"""Real JupyterLab in real Chromium, for the browser tests and the benchmarks."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)
COMMAND = Path(sys.executable).with_name("least-squares")
# No LaTeX is waiting for MathJax, and no picture is still loading, in the cells on show.
SETTLED = """() => [...document.querySelectorAll('.jp-Cell.jp-deck-mod-visible')].every(cell =>
    cell.offsetHeight && !/\\$\\S/.test(cell.innerText)
    && [...cell.querySelectorAll('img')].every(i => i.complete))"""
TOO_WIDE = """cell => [...cell.querySelectorAll('.jp-MarkdownOutput, mjx-container[display]')]
    .some(part => part.scrollWidth > part.clientWidth + 2)"""
PANEL = "window.jupyterapp.shell.currentWidget"


@contextmanager
def serve(folder, home, command=(COMMAND, "open")):
    """Run `least-squares open` with settings of its own. Yield what the server says of itself."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | {name: str(home / name) for name in names}
    options = ["--no-browser", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    log_file = Path(tempfile.mkdtemp(dir=home), "server.log")
    with log_file.open("w") as log:
        process = subprocess.Popen(
            [*command, folder, *["--"] * ("open" in command), *options],
            env=environment,
            stdout=log,
            stderr=log,
            cwd=home,
        )
    try:
        for _ in range(600):
            if "Control-C" in (said := log_file.read_text("utf-8")):
                break
            assert process.poll() is None, said
            time.sleep(0.05)
        info = home / "JUPYTER_RUNTIME_DIR" / f"jpserver-{process.pid}.json"
        yield json.loads(info.read_text()) | {"log": log_file, "home": home}
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


class Notebook:
    """One notebook, open in a 1280 × 720 window."""

    def __init__(self, browser, server, path, width=1280, height=720, density=1):
        size = {"width": width, "height": height}
        self.page = browser.new_context(viewport=size, device_scale_factor=density).new_page()
        self.page.set_default_timeout(60_000)
        self.received = 0  # bytes, from the server
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._count))
        self.page.goto(f"{server['url']}lab/tree/{path}?token={server['token']}&reset")
        self.wait_for_kernel()
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def _count(self, payload):
        self.received += len(payload)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.page.locator("body[data-jp-deck-mode]").count():
            with self.page.expect_response("**/api/settings/jupyterlab-slideshow*"):
                self.command("deck:stop")  # or the next notebook would open as slides
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        self.page.context.close()

    def wait_for_kernel(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status == 'idle'")

    def wait_until(self, condition, what):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, what
            self.page.wait_for_timeout(10)

    def settle(self, part):
        """Wait until neither the page nor the kernel has had anything to say for a while."""
        last = None
        while last != (last := (self.received, part.inner_html())):
            self.page.wait_for_timeout(700)

    def ask(self, code):
        """What some code prints, as JSON, when it is run outside any cell."""
        script = f"""async code => {{
            let text = ''
            const future = {PANEL}.sessionContext.session.kernel.requestExecute({{code}})
            future.onIOPub = message => {{ text += message.content.text ?? '' }}
            await future.done
            return text
        }}"""
        return json.loads(self.page.evaluate(script, code))

    @contextmanager
    def kernel_paused(self):
        kernel = psutil.Process(self.ask("import os; print(os.getpid())"))
        kernel.suspend()
        try:
            yield
        finally:
            kernel.resume()

    def set_theme(self, name):
        self.command("apputils:change-theme", theme=name)
        self.page.wait_for_selector(f'body[data-jp-theme-name="{name}"]', state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_for_kernel()

    def sources(self):
        return self.page.evaluate(
            f"{PANEL}.content.widgets.map(c => c.model.sharedModel.getSource())"
        )

    def cell(self, index):
        """Scroll to a cell, which makes JupyterLab render it."""
        self.page.evaluate(
            f"i => {{ {PANEL}.content.scrollToItem(i, 'start').catch(() => {{}}) }}", index
        )
        return self.page.locator(f'.jp-Notebook .jp-Cell[data-windowed-list-index="{index}"]')

    def find(self, text):
        return next(i for i, source in enumerate(self.sources()) if text in source)

    def run(self, index, source=None):
        """Run a cell, after replacing its code if any is given."""
        self.page.evaluate(
            f"""([i, source]) => {{
                const notebook = {PANEL}.content
                notebook.deselectAll()
                notebook.activeCellIndex = i
                if (source !== null) notebook.activeCell.model.sharedModel.setSource(source)
            }}""",
            [index, source],
        )
        self.command("notebook:run-cell")
        return self.cell(index)

    def type_all(self, sources):
        """Put code into cells, by their indices."""
        self.page.evaluate(
            f"""sources => Object.entries(sources).forEach(([i, source]) =>
                {PANEL}.content.widgets[i].model.sharedModel.setSource(source))""",
            {str(index): source for index, source in sources.items()},
        )

    def slides(self):
        """Present, and stop at the end of each slide, with all of it revealed."""
        kinds = self.page.evaluate(
            f"{PANEL}.content.widgets.map(c => c.model.getMetadata('slideshow')?.slide_type)"
        )
        shown = [index for index, kind in enumerate(kinds) if kind != "skip"]
        self.command("deck:start")
        for index, following in zip(shown, [*shown[1:], None], strict=True):
            if following is None or kinds[following] == "slide":
                self.page.evaluate(f"i => {{ {PANEL}.content.activeCellIndex = i }}", index)
                self.page.wait_for_selector(
                    f'.jp-deck-mod-visible[data-windowed-list-index="{index}"]'
                )
                self.page.wait_for_function(SETTLED)
                yield index, self.page.locator(".jp-Cell.jp-deck-mod-visible")

    def figures(self):
        """Each live figure in turn."""
        for index, source in enumerate(self.sources()):
            if source.rsplit("\n", 1)[-1].startswith("figures."):
                figure = self.cell(index).locator(".lsq-figure")
                figure.scroll_into_view_if_needed()
                yield source.rsplit("figures.", 1)[1], figure


def frame(figure):
    """The HTML of the moving part of a figure."""
    return figure.locator(".lsq-layers > .widget-box .widget-html-content").inner_html()
