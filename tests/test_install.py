"""Install into a clean environment outside the checkout, and run a lesson from there."""

import json
import subprocess
import sys
import urllib.request

import pytest
from browser.jupyter_lab import serve
from course import LESSONS, ROOT

pytestmark = pytest.mark.install


def assert_a_good_neighbour(programs, tmp_path):
    """Another project's lib is its own, and nothing else of ours can be imported."""
    (other := tmp_path / "other" / "lib").mkdir(parents=True)
    (other / "helpers.py").write_text("X = 1")
    (other / "server.py").write_text("raise SystemExit('ran their server')")
    code = (
        "import least_squares_server; from lib.helpers import X; import importlib.util as u;"
        "assert not any(map(u.find_spec, ['docs', 'scripts', 'notebooks']))"
    )
    for _ in ("a plain folder", "a package"):
        subprocess.run([programs / "python", "-c", code], cwd=other.parent, check=True)
        (other / "__init__.py").touch()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_opens_teaches_and_runs(source, tmp_path):
    def call(*command):
        subprocess.run(command, cwd=tmp_path, check=True)

    if source == "wheel":  # by way of a source distribution, as `build` does it
        call(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    else:
        package = f"git+{ROOT.as_uri()}"
    call(sys.executable, "-m", "venv", "env")
    programs = tmp_path / "env/bin"
    call(programs / "pip", "install", "--quiet", "--no-compile", package)

    with serve(tmp_path / "lessons", tmp_path, (programs / "least-squares", "open")) as server:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{server['url']}api/contents?token={server['token']}") as reply:
            names = sorted(item["name"] for item in json.load(reply)["content"])
        log = server["log"].read_text("utf-8")
    assert names == sorted(path.name for path in LESSONS)
    assert "/lab/tree/00_start_here.ipynb?token=" in log
    assert "least_squares_server | extension was successfully loaded" in log

    assert_a_good_neighbour(programs, tmp_path)
    call(programs / "least-squares", "teach", "classroom")
    lessons = [f"lessons/{LESSONS[3].name}", f"classroom/live/{LESSONS[9].name}"]
    call(programs / "python", programs / "jupyter-execute", *lessons)


def test_the_usual_install_from_a_clone(tmp_path):
    clone, programs = tmp_path / "clone", tmp_path / "env/bin"
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    for command in (
        [sys.executable, "-m", "venv", programs.parent],
        [programs / "pip", "install", "--quiet", "--no-compile", "-r", "requirements.txt"],
        [programs / "pytest", "--quiet", "--nbval", "notebooks"],
    ):
        subprocess.run(command, cwd=clone, check=True)
    assert_a_good_neighbour(programs, tmp_path)
