"""A teacher takes 35 students through every activity and then the report, noting when."""

import asyncio
import time
from contextlib import asynccontextmanager, closing
from random import Random

from benchmarks.students import Student
from support.histories import DAY, answer, meet
from support.wire import Device
from woodshed.games import register_games
from woodshed.lessons.lesson import chord_grid
from woodshed.lessons.lesson_file import lesson_text
from woodshed.lessons.library import Library
from woodshed.practice.registry import DRILLS
from woodshed.store.classes import add_class, add_student
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.settings import remember
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES

register_games()

NAME = "Year 8"
_CLASS, _LAPTOP = 35, (1366, 768)
_MEETINGS, _ANSWERS_EACH = 20, 20
_WARMING_UP, _SETTLING = 5, 1
# Each with what a student's page shows once it has begun.
_ACTIVITIES = {
    "Squeeze tables": r"^Table \d",
    "Take the A Chord tables": r"^Table \d",
    **{f"Drill: {drill.title}": "^1 of 10" for drill in DRILLS.values() if not drill.is_for_theory},
    "Squeeze together": "^Which card",
    "Listen together": "^What do you hear",
}


def prepare(folder, size):
    """Saves a lesson of that many chords, and a class with a term's answers on it."""
    plain = chord_grid([kind for kind in CHORD_TYPES if len(kind.degrees) > 2], "common")
    inverted = (Chord(c.tonic, c.type, bass) for c in plain for bass in c.notes[1:])
    symbols = list(dict.fromkeys(chord.symbol for chord in (*plain, *inverted)))[:size]
    assert len(symbols) == size
    lesson = Library(folder).add(lesson_text({"title": "Trial", "chords": symbols}))
    chance = Random(0)
    with closing(Database(folder / FILE_NAME)) as database, database.transaction():
        remember(database, "setup for a class", {"lesson": lesson.name})
        class_id = add_class(database, NAME)
        people = [add_student(database, class_id, f"Student {n}") for n in range(_CLASS)]
        for ago in range(_MEETINGS, 0, -1):
            _, activity = meet(database, class_id, "Trial", time.time() - ago * DAY)
            for person in people * _ANSWERS_EACH:
                wrong = "C E" if chance.random() < 0.3 else None
                answer(database, person, chance.choice(symbols), wrong, activity=activity)


async def teach(app):
    """Returns when each step began and ended."""
    steps = []

    @asynccontextmanager
    async def step(name):
        began = time.time()
        yield
        await asyncio.sleep(_SETTLING)
        steps.append((name, began, time.time()))

    async def everyone_sees(pattern):
        for student in students:
            await student.page.see(pattern)

    teacher = Device(app)
    teacher.request(app.teacher_path)
    board = await teacher.open("/class/now", size=_LAPTOP)
    wall = await teacher.open(f"/class/{_MEETINGS + 1}/projector", size=_LAPTOP)
    await asyncio.sleep(_WARMING_UP)
    students = [Student(app, f"Student {n}") for n in range(_CLASS)]
    async with step("joining"):
        await asyncio.gather(*(s.join(app.join_path.rpartition("/")[2]) for s in students))
        await board.see(f"^{_CLASS} students here")
    for activity, begun in _ACTIVITIES.items():
        async with step(f"starting {activity}"):
            choices = activity.split(": ")
            for choice in choices:
                await board.tap(f"^{choice}$")
            await board.tap(f"^Start {choices[0]}")
            await everyone_sees(begun)
        async with step("pausing, resuming and ending"):
            await board.tap("^Pause all")
            await everyone_sees("^Paused")
            await board.tap("^Resume")
            await everyone_sees(begun)
            await board.tap("^End the activity")
            await board.see("^Yes, end|^What next")
            if board.button("^Yes, end"):
                await asyncio.sleep(0.35)  # any sooner would be a double tap
                await board.tap("^Yes, end")
            await everyone_sees("^Your teacher will start")
    async with step("opening a report"):
        for query in (f"?meeting={_MEETINGS}", ""):
            report = await teacher.open(f"/classes/1/report{query}", size=_LAPTOP)
            await report.see("^Student 9: ")  # the last row
            await report.close()
    await asyncio.gather(*(student.leave() for student in students))
    await asyncio.gather(board.close(), wall.close())
    return steps
