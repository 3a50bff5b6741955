"""A plan's minutes are honest, and its class is never sent to what it has not been shown."""

import math

import pytest

from lib.classroom import course, plans
from lib.classroom.citations import TAG, cited
from lib.classroom.cutting import Lesson, parts

MINUTES = {"equation": 0.5, "text": 0.25, "typed": 1.5, "code": 0.5, "figure": 2}
MINUTES["exercise"] = plans.EXERCISE_MINUTES
LONGEST = {"50": 48, "90": 87, "workshop": 240, "unit": 87}  # a class needs a moment to start
MEANS = ["1.1", "1.2"]  # a deck quotes these two definitions, if its plan skips them
LESSONS = [Lesson(path) for path in course.lessons()]


def shown(section):
    return [part for cell in section.cells for part in parts(cell, 1)]


def budget(section):
    return math.ceil(sum(MINUTES.get(part.kind, 0) for part in shown(section)))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path.stem)
def test_a_section_has_the_minutes_for_what_it_holds(lesson):
    for section in lesson.sections:
        assert not 0 < section.minutes < budget(section), (
            f'"{section.title}" holds {budget(section)} minutes of work. Raise its "minutes".'
        )


@pytest.mark.parametrize("plan", LONGEST)
def test_each_class_fits_its_time(plan):
    for one in plans.read(plan, LESSONS):
        minutes = sum(max(section.minutes, budget(section)) for _, section in one.sections)
        assert LONGEST[plan] / 2 < minutes <= LONGEST[plan], f"{one.title}: {minutes} minutes."


@pytest.mark.parametrize("plan", LONGEST)
def test_a_plan_cites_only_what_it_has_shown(plan):
    seen, faults = set(MEANS), []
    for one in plans.read(plan, LESSONS):
        for _, section in one.sections:
            for part in shown(section):
                seen |= set(TAG.findall(part.live.source))
                unseen = [tag for tag in cited(part.live.source + part.code) if tag not in seen]
                faults += [f'"{section.title}" cites ({tag}).' for tag in unseen]
    assert not faults, " ".join(faults)


def test_a_deck_quotes_a_definition_that_its_plan_skips(classroom):
    live = (classroom / "live/plan_50.ipynb").read_text("utf-8")
    assert all(f"> ({tag}) " in live and f"tag{{{tag}}}" not in live for tag in MEANS)


def test_no_exercises_leaves_the_rest_of_the_section_and_takes_less_time(tmp_path):
    (tmp_path / "p.txt").write_text("02 Move 2\n02 Move 2,  No exercises")
    [one] = plans.read(str(tmp_path / "p.txt"), LESSONS)
    (_, whole), (_, brief) = one.sections
    kept = [part.live.source for part in shown(whole) if part.kind not in ("task", "exercise")]
    assert [part.live.source for part in shown(brief)] == kept
    assert whole.minutes - brief.minutes == 4
