import shutil

import pytest
from browser.jupyter_lab import Notebook, chromium, serve
from course import LESSONS

from lib import cli


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """The lessons, as `least-squares open` lays them out, with a classroom among them."""
    folder = tmp_path_factory.mktemp("lessons")
    cli.write_new(folder, {path.name: path.read_bytes() for path in LESSONS})
    for plan in ([], ["--plan", "50"], ["--plan", "90"]):
        cli.main(["teach", str(folder / "classroom"), *plan])
    return folder


@pytest.fixture(scope="session")
def server(folder, tmp_path_factory):
    with serve(folder, tmp_path_factory.mktemp("home")) as server:
        yield server


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_copy(browser, server, folder, request):
    """Open a copy of a notebook that belongs to this test alone."""

    def open_copy(name, **window):
        copy = (folder / name).with_stem(f"{request.node.originalname}-{(folder / name).stem}")
        if not copy.exists():
            shutil.copy(folder / name, copy)
        return Notebook(browser, server, copy.relative_to(folder).as_posix(), **window)

    return open_copy
