"""A class's homework: sheets with no answers, and their keys for the script."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from lib.classroom import course
from lib.classroom.citations import cited, quote
from lib.classroom.cutting import Lesson, begins
from lib.classroom.plans import Class
from lib.exercises import practice
from lib.metadata import Edition

SETUP = 'from lib import practice\n\nstudent = "..."  # your name or number, between the quotes'
DIRECTIONS = (
    "Put your name or number in the first cell, and run it. It chooses any fresh numbers. "
    "Run every cell that you answer, and save the notebook before you hand it in."
)
ANSWER_BOX = "Click in this box, and type your answer.\n"  # a raw cell, which is always an editor
Item = dict[str, Any]  # a written problem and its answer, or a kind of problem with fresh numbers


@dataclass
class Sheet:
    name: str  # of its file. With the student's, it chooses the numbers.
    lesson: Lesson
    items: list[Item]

    @property
    def edition(self) -> Edition:
        kinds = [item["kind"] for item in self.items if "kind" in item]
        return Edition("homework", sheet=self.name, numbers=self.name, problems=kinds)

    def cells(self) -> list[NotebookNode]:
        title, equations = self.lesson.sections[0].title, self.lesson.equations
        cells = [new_markdown_cell(f"# Homework: {title}\n\n{DIRECTIONS}"), new_code_cell(SETUP)]
        for number, item in enumerate(self.items, 1):
            heading = f"## Problem {number}"
            if kind := item.get("kind"):
                problem = self._problem(kind)
                blanks = "".join(f"    {name}=...,\n" for name in practice(kind).answers)
                cells += [
                    new_markdown_cell(heading),
                    new_code_cell(problem),
                    new_code_cell(f"{problem}.check(\n{blanks})", metadata={"problem": kind}),
                ]
            else:
                known = [tag for tag in cited(item["problem"]) if tag in equations]
                text = f"{heading}\n\n{item['problem']}\n\n{quote(known, equations)}"
                cells += [new_markdown_cell(text), new_raw_cell(ANSWER_BOX)]
        for cell in cells:
            cell.metadata.deletable = False  # so that keys which miss a box cut nothing
        return cells

    def key(self) -> Iterator[NotebookNode]:
        yield new_markdown_cell(
            f"## Homework key: {self.lesson.sections[0].title}\n\nFor `homework/{self.name}.ipynb`."
        )
        for number, item in enumerate(self.items, 1):
            if kind := item.get("kind"):
                yield new_code_cell(
                    "from lib import practice\n\n"
                    'student = "a student\'s name"\n'
                    f"theirs = {self._problem(kind)}\n"
                    "display(theirs)\n"
                    "theirs.answers"
                )
            else:
                yield new_markdown_cell(
                    f"**{number}.** {item['problem']}\n\n> **Answer:** {item['answer']}"
                )

    def _problem(self, kind: str) -> str:
        return f"practice({kind!r}, seed=student, sheet={self.name!r})"


def items(lesson: Lesson) -> list[Item]:
    problems = lesson.teach.get("problems", [])
    fresh = [{"kind": entry} if isinstance(entry, str) else entry for entry in problems]
    return [*lesson.teach.get("homework", []), *fresh]


def sheets(one: Class, earlier: list[Class]) -> list[Sheet]:
    """A whole lesson sets all of its items. A plan sets each as soon as the class can do it."""
    if one.name == one.lessons[0].path.stem:
        found = [Sheet(one.name, one.lessons[0], items(one.lessons[0]))]
    else:
        found, so_far = [], [*earlier, one]
        for lesson in dict.fromkeys(lesson for held in so_far for lesson in held.lessons):
            before = _within_reach(lesson, earlier)
            new = [item for item in _within_reach(lesson, so_far) if item not in before]
            found.append(Sheet(f"{one.name}-{lesson.path.stem}", lesson, new))
    return [sheet for sheet in found if sheet.items]


def _within_reach(lesson: Lesson, classes: list[Class]) -> list[Item]:
    """The lesson's items that need nothing but what these classes were shown."""
    shown = [pair for held in classes for pair in held.sections]
    if all(owner is not lesson for owner, _ in shown):
        return []
    headings = [f"{course.label(owner.path)} {section.title}" for owner, section in shown]
    headings += [section.title for owner, section in shown if owner is lesson]
    usual = [section.title for section in lesson.main_path]
    return [
        item
        for item in items(lesson)
        if all(any(begins(title, need) for title in headings) for need in item.get("needs", usual))
    ]
