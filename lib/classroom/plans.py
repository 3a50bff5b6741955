"""A plan: which sections a class goes through. The built-in ones are in `lib/data/plans/`.

# The first class      a class's title. Each becomes a notebook.
02 Move 1              a lesson, and how one of its sections begins
03                     all of a lesson's timed sections, but for the optional ones
02 Move 2, no exercises
break 5                minutes
"""

import copy
import difflib
import itertools
import re
from dataclasses import dataclass, field
from pathlib import Path

from nbformat.v4 import new_markdown_cell

from lib.classroom import course
from lib.classroom.cutting import Lesson, Section, begins, tags
from lib.classroom.older import RENAMED

BUILT_IN = course.LIB / "data" / "plans"
NO_EXERCISES = re.compile(r",\s*no exercises$", re.I)
EXERCISE_MINUTES = 2


@dataclass
class Class:
    name: str  # of its notebooks
    title: str
    sections: list[tuple[Lesson, Section]] = field(default_factory=list)

    @property
    def lessons(self) -> list[Lesson]:
        return list(dict.fromkeys(lesson for lesson, _ in self.sections))


def whole(lesson: Lesson) -> Class:
    opening, *sections = lesson.sections
    pairs = [(lesson, section) for section in sections or [Section("", [])]]
    return Class(lesson.path.stem, opening.title, pairs)


def read(plan: str, lessons: list[Lesson]) -> list[Class]:
    known = {path.stem: path for path in sorted(BUILT_IN.glob("*.txt"))}
    path = known.get(plan, Path(plan).expanduser())
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except OSError:
        names = ", ".join(known)
        raise ValueError(f"there is no plan {plan!r}. Name a file, or {names}.") from None
    except UnicodeError:
        raise ValueError(f"{path} is not UTF-8 text. Save it as that.") from None
    classes: list[Class] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("#") or (line and not classes):
            title = line.lstrip("# ") if line.startswith("#") else "Least squares"
            classes.append(Class(f"plan_{path.stem}", title))
        if line and not line.startswith("#"):
            try:
                line, is_brief = NO_EXERCISES.subn("", line)
                for lesson, section in _sections(line, lessons, classes[-1]):
                    chosen = _without_exercises(section) if is_brief else section
                    classes[-1].sections.append((lesson, chosen))
            except ValueError as trouble:
                raise ValueError(f"line {number} of {path.name}: {trouble}") from None
    classes = [one for one in classes if one.sections]
    if not classes:
        raise ValueError(f"{path.name} names no section. Write one to a line, as: 02 Move 1")
    for k, one in enumerate(classes if len(classes) > 1 else [], 1):
        one.name += f"_{k}"
    return classes


def _without_exercises(section: Section) -> Section:
    exercises = [cell for cell in section.cells if "exercise" in cell.metadata]
    rest = [cell for cell in section.cells[1:] if not {"task", "solution"} & set(tags(cell))]
    heading = copy.deepcopy(section.cells[0])
    if minutes := heading.metadata.get("teach", {}).get("minutes"):
        heading.metadata.teach.minutes = max(1, minutes - EXERCISE_MINUTES * len(exercises))
        heading.metadata.teach.pop("cut", None)  # it is cut already
    for before, cell in itertools.pairwise(section.cells):
        if "solution" in tags(before) and cell in rest:  # it starts a slide, with or without them
            cell.metadata.setdefault("slideshow", {"slide_type": "slide"})
    return Section(section.title, [heading, *(cell for cell in rest if cell not in exercises)])


def _sections(line: str, lessons: list[Lesson], so_far: Class) -> list[tuple[Lesson, Section]]:
    label, start, *_ = *line.split(maxsplit=1), ""
    if label.lower() == "break":
        if not (re.fullmatch(r"[0-9]{1,3}", start) and so_far.sections):
            raise ValueError("a break comes after a section, with its minutes, as: break 10")
        cell = new_markdown_cell("## Break", metadata={"teach": {"minutes": int(start)}})
        return [(so_far.sections[-1][0], Section("Break", [cell]))]
    by_label = {course.label(lesson.path).lstrip("0"): lesson for lesson in lessons}
    if (lesson := by_label.get(label.upper().lstrip("0"))) is None:
        labels = ", ".join(course.label(lesson.path) for lesson in lessons)
        raise ValueError(f"there is no lesson {label!r}. Begin the line with one of {labels}.")
    sections = {section.title.casefold(): section for section in lesson.sections[1:]}
    wanted = " ".join(start.casefold().split())
    if not wanted:
        return [(lesson, section) for section in lesson.main_path]
    found = [section for title, section in sections.items() if begins(title, wanted)]
    for title, successors in RENAMED.get(course.label(lesson.path), {}).items():
        if not found and begins(title, wanted):
            return [(lesson, section) for section in lesson.sections if section.title in successors]
    if len(found) > 1:
        raise ValueError(f"{start!r} begins several sections: {'; '.join(s.title for s in found)}.")
    if not found:
        starts = {title[: len(wanted) + 2]: section for title, section in sections.items()}
        nearest = difflib.get_close_matches(wanted, starts, n=1, cutoff=0)
        advice = f" Did you mean {starts[nearest[0]].title!r}?" if nearest else ""
        raise ValueError(f"lesson {label} has no section {start!r}.{advice}")
    return [(lesson, found[0])]
