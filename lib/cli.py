"""The `least-squares` command."""

import argparse
import os
import shlex
import sys
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

from lib import course

LESSONS = course.FOLDER


class Trouble(Exception):
    """Something that the user can mend, in their words."""


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    split = arguments.index("--") if "--" in arguments else len(arguments)
    parser = _parser()
    options, jupyter = parser.parse_args(arguments[:split]), arguments[split + 1 :]
    if jupyter and options.command != "open":
        parser.error("only open takes Jupyter options")
    folder = options.folder.expanduser()
    try:
        if options.command == "open":
            if folder.resolve() != LESSONS.resolve():
                write_new(folder, {path.name: path.read_bytes() for path in lessons(LESSONS)})
            launch(folder, jupyter)
        else:
            write_new(folder, classroom(options.lessons.expanduser()))
            print(f"To teach from it: least-squares open {shlex.quote(str(folder / 'live'))}")
    except Trouble as trouble:
        sys.exit(f"least-squares: {trouble}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="least-squares",
        description="Least squares, step by step. No command overwrites a file.",
    )
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {version('least-squares-course')}"
    )
    commands = parser.add_subparsers(dest="command", required=True)
    summary = "copy the lessons that DIR lacks, and start JupyterLab there"
    usage = "least-squares open [DIR] [-- JUPYTER OPTIONS]"
    commands.add_parser("open", help=summary, description=summary, usage=usage).add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=Path("least-squares-lessons"),
        help="default: %(default)s",
    )
    summary = "write DIR/live/ for the class, and DIR/script/ for the instructor"
    teach = commands.add_parser("teach", help=summary, description=summary)
    teach.add_argument("folder", metavar="DIR", type=Path)
    teach.add_argument(
        "--lessons",
        metavar="FOLDER",
        type=Path,
        default=LESSONS,
        help="derive them from your own edited copy of the lessons",
    )
    return parser


def lessons(folder: Path) -> list[Path]:
    if not (found := course.lessons(folder)):
        raise Trouble(f"{folder} holds no lessons, such as 01_assumptions.ipynb.")
    return found


def classroom(source: Path) -> dict[str, bytes]:
    from lib.classroom.editions import editions

    files: dict[str, bytes] = {}
    for path in lessons(source):
        try:
            files |= editions(path)
        except (OSError, ValueError, SyntaxError) as error:
            raise Trouble(f"cannot use {path}: {error}") from None
    return files


def write_new(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files that do not exist yet, and say which were kept."""
    kept = []
    try:
        for parent in sorted({(folder / name).parent for name in files}):
            parent.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            try:
                file = (folder / name).open("xb")
            except FileExistsError:
                kept.append(name)
                continue
            try:
                with file:
                    file.write(content)
            except BaseException:  # half a lesson would be kept for ever
                (folder / name).unlink()
                raise
    except (FileExistsError, NotADirectoryError) as error:
        blocker = next(p for p in (Path(error.filename) / "_").parents if os.path.lexists(p))
        raise Trouble(f"{blocker} is a file, not a folder. Move it, or name another.") from None
    except OSError as error:
        raise Trouble(f"cannot write in {folder}: {error.strerror}. Name another folder.") from None
    print(f"Wrote {len(files) - len(kept)} of {len(files)} files in {folder}.")
    if kept:
        print("Kept these as they were:", *kept, sep="\n  ")
        print(
            "For a fresh copy, rename or delete the file and run this again, or name a new folder."
        )


def launch(folder: Path, options: list[str]) -> None:
    """Start JupyterLab on the first lesson. The token and address keep their defaults."""
    from jupyterlab.labapp import LabApp

    defaults = ["--LabApp.default_url=/lab/tree/00_start_here.ipynb"]
    defaults += [f"--ServerApp.root_dir={folder.resolve()}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        defaults.append("--allow-root")
    given = {option.split("=")[0] for option in options}
    sys.stdout.flush()
    LabApp.launch_instance([d for d in defaults if d.split("=")[0] not in given] + options)
