"""A lesson's homework: a sheet with no answers, and the key for the script."""

from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from lib.classroom.citations import cited, quote
from lib.classroom.cutting import Lesson
from lib.exercises import practice

SETUP = 'from lib import practice\n\nstudent = "..."  # your name or number, between the quotes'
DIRECTIONS = (
    "Put your name or number in the first cell, and run it: it chooses your own numbers. "
    "Run every cell that you answer, and save the notebook before you hand it in."
)


def sheet(lesson: Lesson) -> list[NotebookNode]:
    written, kinds = lesson.teach.get("homework", []), lesson.teach.get("problems", [])
    if not written and not kinds:
        return []
    cells = [
        new_markdown_cell(f"# Homework: {lesson.sections[0].title}\n\n{DIRECTIONS}"),
        new_code_cell(SETUP),
    ]
    for number, item in enumerate(written, 1):
        known = [tag for tag in cited(item["problem"]) if tag in lesson.equations]
        cells.append(
            new_markdown_cell(
                f"## Problem {number}\n\n{item['problem']}\n\n{quote(known, lesson.equations)}"
            )
        )
        cells.append(new_markdown_cell("*Double-click here, and write your answer.*"))
    for number, kind in enumerate(kinds, len(written) + 1):
        blanks = "".join(f"    {name}=...,\n" for name in practice(kind).answers)
        cells.append(new_markdown_cell(f"## Problem {number}"))
        cells.append(new_code_cell(f"problem = practice({kind!r}, seed=student)\nproblem"))
        answer = f"practice({kind!r}, seed=student).check(\n{blanks})"
        cells.append(new_code_cell(answer, metadata={"problem": kind}))
    return cells


def key(lessons: list[Lesson]) -> Iterator[NotebookNode]:
    for lesson in lessons:
        for number, item in enumerate(lesson.teach.get("homework", []), 1):
            if number == 1:
                yield new_markdown_cell(f"## Homework key: {lesson.sections[0].title}")
            yield new_markdown_cell(
                f"**{number}.** {item['problem']}\n\n> **Answer:** {item['answer']}"
            )
        for kind in lesson.teach.get("problems", []):
            yield new_code_cell(
                f'from lib import practice\n\npractice({kind!r}, seed="a student\'s name").answers'
            )
