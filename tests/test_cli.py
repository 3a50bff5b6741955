import errno
import os
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from course import LESSONS

from lib import cli


@pytest.fixture
def launched(monkeypatch):
    """The arguments that JupyterLab would start with. The browser tests start the real one."""
    calls = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", calls.append)
    return calls


def test_open_copies_the_lessons_to_the_default_folder(tmp_path, monkeypatch, launched):
    monkeypatch.chdir(tmp_path)
    cli.main(["open", "--", "--port=9000", "--LabApp.default_url=/lab"])
    folder = tmp_path / "least-squares-lessons"
    assert [p.read_bytes() for p in sorted(folder.iterdir())] == [
        p.read_bytes() for p in sorted(LESSONS)
    ]
    assert [a for a in launched[0] if a != "--allow-root"] == [
        f"--ServerApp.root_dir={folder}",
        "--port=9000",
        "--LabApp.default_url=/lab",
    ]


@pytest.mark.parametrize(("command", "inside"), [("open", ""), ("teach", "live")])
def test_no_file_is_ever_overwritten(tmp_path, capsys, launched, command, inside):
    cli.main([command, str(tmp_path)])
    mine, lost, link = (tmp_path / inside / path.name for path in LESSONS[1:4])
    mine.write_text("my work")
    lost.unlink()
    link.unlink()
    link.symlink_to(tmp_path / "elsewhere")
    capsys.readouterr()
    cli.main([command, str(tmp_path)])
    said = capsys.readouterr().out
    assert mine.read_text() == "my work" and lost.is_file() and not link.exists()
    assert mine.name in said and "Wrote 1 of" in said and "fresh copy" in said


@pytest.mark.parametrize("command", ["open", "teach"])
@pytest.mark.parametrize("below", ["", "inner/deeper"])
def test_a_file_in_the_folders_place(tmp_path, command, below):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit, match="taken is a file, not a folder"):
        cli.main([command, str(tmp_path / "taken" / below)])
    assert (tmp_path / "taken").read_text() == "mine"


@pytest.mark.parametrize("command", ["open", "teach"])
def test_a_folder_that_cannot_be_written(tmp_path, monkeypatch, command):
    def refuse(path, *_, **__):  # root may write anywhere, so a real folder would not do
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(SystemExit, match="cannot write in .*: Permission denied"):
        cli.main([command, str(tmp_path / "locked")])


def test_a_failed_write_leaves_no_half_lesson(tmp_path):
    with pytest.raises(TypeError):
        cli.write_new(tmp_path, {"lesson.ipynb": "not bytes"})
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("content", [None, "not json", "{}", "[]"])
def test_lessons_that_cannot_be_used(tmp_path, content):
    if content:
        (tmp_path / "01_broken.ipynb").write_text(content)
    with pytest.raises(SystemExit, match="cannot use .*01_broken" if content else "no lessons"):
        cli.main(["teach", str(tmp_path / "out"), "--lessons", str(tmp_path)])
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--version", version("least-squares-course")),
        ("--help", "teach"),
        ("open --help", "JUPYTER"),
    ],
)
def test_help_and_version(capsys, arguments, words):
    with pytest.raises(SystemExit, match="0"):
        cli.main(arguments.split())
    assert words in capsys.readouterr().out


@pytest.mark.parametrize("name", ["live", "script", "homework", "renamed", "."])
def test_open_puts_no_lesson_into_a_classroom_folder(tmp_path, launched, name):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / LESSONS[2].name).write_bytes(LESSONS[2].read_bytes())
    cli.main(["teach", str(tmp_path / "class"), "--lessons", str(tmp_path / "mine")])
    if name == "renamed":
        (tmp_path / "class/live").rename(tmp_path / "class/renamed")
    before = set(tmp_path.rglob("*"))
    cli.main(["open", str(tmp_path / "class" / name)])
    with pytest.raises(SystemExit, match="there is no .*clasroom"):
        cli.main(["open", str(tmp_path / "clasroom/live")])
    assert set(tmp_path.rglob("*")) == before


def test_open_returns_to_the_lesson_last_worked_on(tmp_path, launched):
    cli.main(["open", str(tmp_path)])
    for age, path in enumerate(LESSONS[2:4]):
        (tmp_path / path.name).write_bytes(path.read_bytes() + b" ")
        os.utime(tmp_path / path.name, (1e9 - age, 1e9 - age))
    cli.main(["open", str(tmp_path)])
    assert [call[0].rsplit("/")[-1] for call in launched] == [LESSONS[0].name, LESSONS[2].name]


@pytest.fixture
def taught(tmp_path):
    """One lesson's editions."""
    (tmp_path / "mine").mkdir()
    shutil.copy(LESSONS[2], tmp_path / "mine")
    cli.main(["teach", str(tmp_path / "class"), "--lessons", str(tmp_path / "mine")])
    return tmp_path / "class"


@pytest.mark.parametrize(("edition", "inside"), [("live", ""), ("homework", "Tom/homework")])
def test_open_knows_a_classs_folder_whatever_is_added(tmp_path, taught, launched, edition, inside):
    shutil.copytree(taught / edition, tmp_path / "week1" / inside)
    for name in ("Untitled.ipynb", "00.ipynb"):
        (tmp_path / "week1" / name).write_text('{"cells": [], "metadata": {}}')
    before = set(tmp_path.rglob("*"))
    cli.main(["open", str(tmp_path / "week1")])
    assert set(tmp_path.rglob("*")) == before
    assert launched[0][0].endswith("/tree/" + ("" if inside else LESSONS[2].name))


def test_the_printed_command_opens_the_plan_just_written(tmp_path, capsys, launched):
    for plan in ("50", "90"):
        cli.main(["teach", str(tmp_path / "my class"), "--plan", plan])
    *_, line = (s for s in capsys.readouterr().out.splitlines() if s.startswith("To teach"))
    program, *arguments = shlex.split(line.partition(": ")[2])
    assert program == sys.argv[0]  # as it was run, since it may not be on the PATH
    cli.main(arguments)
    assert launched[0][0].endswith("/plan_90.ipynb") and launched[0][1].endswith("live")


def test_open_makes_no_folder_of_a_mistyped_notebook(tmp_path, launched):
    with pytest.raises(SystemExit, match="there is no"):
        cli.main(["open", str(tmp_path / "plan_5.ipynb")])


def test_a_korean_folder_does_not_crash_a_western_terminal(tmp_path):
    code = "from lib import cli; cli.main(['teach', '\\uc218\\uc5c5', '--plan', '50'])"
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=western, check=True)
    assert (tmp_path / "수업/live/plan_50.ipynb").is_file()
