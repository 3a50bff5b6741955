"""The `least-squares` command."""

import argparse
import contextlib
import filecmp
import io
import itertools
import os
import shlex
import subprocess
import sys
import tempfile
import urllib.parse
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import version
from pathlib import Path

from lib.classroom import course, progress

EDITIONS = ("live", "script", "homework")
USUAL_FOLDER = Path("least-squares-lessons")


class Trouble(Exception):
    """Something that the user can mend, in their words."""


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack a folder's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else arguments
    split = arguments.index("--") if "--" in arguments else len(arguments)
    parser = _parser()
    options, jupyter = parser.parse_args(arguments[:split]), arguments[split + 1 :]
    if jupyter and options.command != "open":
        parser.error("only open takes Jupyter options")
    folder = options.folder.expanduser()
    try:
        if options.command == "open":
            open_folder(folder, jupyter)
        elif options.command == "teach":
            teach(folder, options.lessons.expanduser(), options.plan)
        else:
            report(folder)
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

    def command(name: str, summary: str, needs_a_folder: bool = False) -> argparse.ArgumentParser:
        made = commands.add_parser(name, help=summary, description=summary)
        if needs_a_folder:
            made.add_argument("folder", metavar="DIR", type=Path)
        else:
            usual = "default: %(default)s"
            made.add_argument(
                "folder", metavar="DIR", type=Path, nargs="?", default=USUAL_FOLDER, help=usual
            )
        return made

    opener = command("open", "copy the lessons that DIR lacks, and start JupyterLab there")
    opener.usage = "least-squares open [DIR or NOTEBOOK] [-- JUPYTER OPTIONS]"
    teacher = command(
        "teach", "write DIR/live/, DIR/script/ and DIR/homework/", needs_a_folder=True
    )
    teacher.add_argument(
        "--plan", help="one notebook for each class: 50, 90, workshop, unit, or a file"
    )
    teacher.add_argument(
        "--lessons",
        metavar="FOLDER",
        type=Path,
        default=course.FOLDER,
        help="use your own edited lessons",
    )
    command("progress", "say what has been answered in DIR's saved notebooks, and run nothing")
    return parser


def open_folder(folder: Path, options: list[str]) -> None:
    is_named_for_a_class = folder.resolve().name.lower() in EDITIONS
    if (is_named_for_a_class or progress.is_notebook(folder)) and not os.path.exists(folder):
        raise Trouble(f"there is no {folder}. Check its name, or make it with least-squares teach.")
    if progress.is_notebook(folder) and folder.is_file():
        launch(folder.parent, folder, options)
        return
    if sign := next(written_by_teach(progress.files(folder)), None):
        print(f"Copied no lessons: they have solutions, and {sign} is a class's.")
    elif not is_named_for_a_class and folder.resolve() != course.FOLDER.resolve():
        write_new(folder, {path.name: path.read_bytes() for path in course.lessons()})
    editions = list(written_by_teach(sorted(folder.glob("*.ipynb"))))
    lessons = [path for path in course.lessons(folder) if path.is_file() and path not in editions]
    worked_on = max(filter(is_worked_on, lessons), key=os.path.getmtime, default=None)
    launch(folder, worked_on or next(iter(editions + lessons), None), options)


def written_by_teach(paths: Iterable[Path]) -> Iterator[Path]:
    for path in filter(progress.is_notebook, paths):
        with contextlib.suppress(ValueError):
            if progress.read(path).edition:
                yield path


def is_worked_on(path: Path) -> bool:
    original = course.FOLDER / path.name
    if path.resolve() != original.resolve():
        return not (original.is_file() and filecmp.cmp(path, original, shallow=False))
    try:
        return progress.read(path).is_begun
    except ValueError:
        return False


def teach(folder: Path, source: Path, plan: str | None) -> None:
    from lib.classroom import editions, plans
    from lib.classroom.cutting import Lesson

    if not (paths := course.lessons(source)):
        raise Trouble(f"{source} holds no lessons, such as 01_assumptions.ipynb.")
    try:
        lessons = [Lesson(path) for path in paths]
        classes = plans.read(plan, lessons) if plan else list(map(plans.whole, lessons))
        files: dict[str, bytes] = {}
        for place, one in enumerate(classes):
            files |= editions.files(one, earlier=classes[:place])
    except (OSError, ValueError) as error:
        raise Trouble(error) from None
    write_new(folder, files)
    quoted = subprocess.list2cmdline if os.name == "nt" else shlex.join
    for edition, purpose in {"live": "To teach from it:", "script": "For your script:"}.items():
        first = folder / edition / f"{classes[0].name}.ipynb"
        print(purpose, quoted([sys.argv[0], "open", str(first)]))  # it may not be on the PATH


def report(folder: Path) -> None:
    if folder == USUAL_FOLDER and not folder.exists():  # as after `make run`
        folder = Path("notebooks") if Path("notebooks").is_dir() else Path()
    if not folder.exists():
        raise Trouble(f"there is no {folder}. Check its name.")
    sheets, others = [], []
    paths = [path for path in progress.files(folder) if not path.match("progress*.csv")]
    for path in paths:
        try:
            record = progress.read(path) if progress.is_notebook(path) else None
        except ValueError as damage:
            print(damage, file=sys.stderr)
            continue
        if record and record.sheet:
            sheets.append(record)
            continue
        others.append(path)
        if record and record.results:
            print(record)
    if not any(map(progress.is_notebook, paths)):
        advice = " Unpack its zip files." if any(path.suffix == ".zip" for path in paths) else ""
        raise Trouble(f"{folder} holds no notebooks.{advice}")
    if sheets:
        report_sheets(folder, sheets, others)


def report_sheets(folder: Path, sheets: list[progress.Record], others: list[Path]) -> None:
    names = itertools.chain(["progress.csv"], (f"progress ({k}).csv" for k in itertools.count(2)))
    name = next(name for name in names if not os.path.lexists(folder / name))
    write_new(folder, {name: progress.as_csv(sheets, folder)})
    print(f"{name} has a row for each of {len(sheets)} homework sheets.")
    for sheet in sheets:
        if not sheet.student:
            print(f"{sheet.path} has no name, so nothing in it counts as right.")
        elif kinds := sheet.having(progress.OTHER_NUMBERS):
            print(f"{sheet.path} has numbers that are not {sheet.student}'s: {', '.join(kinds)}.")
    if others:
        print("These are not homework sheets, and have no row:", *others, sep="\n  ")


def write_new(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files that do not exist yet, and say which of the others differ."""
    kept: dict[str, bool] = {}  # whether each is the same
    try:
        for parent in sorted({(folder / name).parent for name in files}):
            parent.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            try:
                file = (folder / name).open("xb")
            except FileExistsError:
                kept[name] = holds(folder / name, content)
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
    if same := sum(kept.values()):
        print(f"Kept {same} that are the same as a fresh copy.")
    if different := [name for name, is_same in kept.items() if not is_same]:
        print("Kept these as they were, though they differ from a fresh copy:")
        print(*(f"  {name}" for name in different), sep="\n")
        print(
            "For a fresh copy, rename or delete the file and run this again, or name a new folder."
        )


def holds(path: Path, content: bytes) -> bool:
    return os.access(path, os.R_OK) and path.is_file() and path.read_bytes() == content


def launch(folder: Path, first: Path | None, options: list[str]) -> None:
    """Start JupyterLab on a notebook. The token and address keep their defaults."""
    from jupyterlab.labapp import LabApp

    defaults = [f"--LabApp.default_url=/lab/tree/{urllib.parse.quote(first.name if first else '')}"]
    defaults += [f"--ServerApp.root_dir={folder.resolve()}"]
    if folder.resolve().name == "script":  # being in slides is a saved setting: do not share it
        own = tempfile.TemporaryDirectory()
        defaults += [
            f"--LabApp.{kind}_dir={own.name}/{kind}" for kind in ("user_settings", "workspaces")
        ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        defaults.append("--allow-root")
    given = {option.split("=")[0] for option in options}
    sys.stdout.flush()
    LabApp.launch_instance([d for d in defaults if d.split("=")[0] not in given] + options)
