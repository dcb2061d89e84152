"""A lesson goes out, and students' exported practice comes back into the class's report."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import PurePath

from woodshed.lessons.lesson_file import parse_lesson
from woodshed.progress.days import midnight
from woodshed.progress.profile_file import Given, Profile
from woodshed.progress.report import HOMEWORK, PRACTICE, meetings_of
from woodshed.progress.transfer import add_missing, holder_of, missing
from woodshed.store.answers import remove_answers
from woodshed.store.classes import ClassError, alphabetical, class_name, students
from woodshed.store.database import Database
from woodshed.store.meetings import add_activity, add_meeting, end_meeting, last_controls
from woodshed.store.profiles import YOU

_OTHER_PRACTICE = "Other practice"


@dataclass(frozen=True, slots=True)
class Receipt:
    added: int
    known: int  # had been handed in before
    other: int  # fit no homework, and were left out


@dataclass(frozen=True, slots=True)
class _Task:
    activity_id: int
    since: float
    chords: frozenset[str]


def set_homework(database: Database, class_id: int, lesson: str) -> int:
    """From the text of a lesson file. Returns its meeting, which is the same if set twice today."""
    title = parse_lesson(lesson).title
    with database.transaction():
        class_name(database, class_id)
        for meeting in meetings_of(database, class_id):
            is_todays = meeting.kind == HOMEWORK and meeting.day == date.today()
            if is_todays and lesson_set(database, meeting.id) == lesson:
                return meeting.id
        return _add(database, class_id, HOMEWORK, title, lesson)[0]


def lesson_set(database: Database, meeting_id: int) -> str:
    """As it was when it was set, whatever has become of the lesson since."""
    if not (
        rows := database.read("SELECT lesson FROM activities WHERE meeting_id = ?", meeting_id)
    ):
        raise ClassError("That homework is no longer saved")
    return str(rows[0][0])


def student_for(database: Database, class_id: int, file_name: str, profile: Profile) -> int | None:
    """Whose file it is, where that is beyond doubt."""
    listed = students(database, class_id)
    if holder := holder_of(database, profile, listed):
        return holder
    called = {_only_one_called(listed, name) for name in (profile.name, PurePath(file_name).stem)}
    called.discard(None)
    return called.pop() if len(called) == 1 else None


def hand_in(
    database: Database,
    class_id: int,
    person_id: int,
    profile: Profile,
    everything: bool = False,
    meeting_id: int | None = None,
) -> Receipt:
    """Each answer goes to one homework: to the meeting's, if one is named and the answer fits."""
    if person_id not in students(database, class_id):
        raise ClassError("That student is no longer in the class")
    tasks = _tasks(database, class_id, meeting_id)
    new = missing(database, person_id, profile.answers)
    places = {answer: _task_for(tasks, answer) for answer in profile.answers}
    if everything and any(places[answer] is None for answer in new):
        other = _other_practice(database, class_id)
        places = {answer: place or other for answer, place in places.items()}
    placed = [answer for answer in profile.answers if places[answer]]
    added = add_missing(database, person_id, placed, places.get)
    return Receipt(added, len(profile.answers) - len(new), len(new) - added)


def take_back(database: Database, person_id: int, profile: Profile) -> None:
    """The file was not theirs, so none of its answers is, whenever it was handed in."""
    given = {answer[:4] for answer in profile.answers}
    query = "SELECT id, answered_at, skill, candidates, response FROM answers WHERE person_id = ?"
    with database.transaction():
        ids = [row[0] for row in database.read(query, person_id) if row[1:] in given]
        remove_answers(database, "id IN (SELECT value FROM json_each(?))", json.dumps(ids))


def _only_one_called(listed: Mapping[int, str], name: str) -> int | None:
    """Both "sam" and "lee_sam" find Sam Lee, unless there is another Sam."""
    words = _words(name) - {YOU.casefold()}
    found = [who for who, known in listed.items() if words and words <= _words(known)]
    return found[0] if len(found) == 1 else None


def _words(name: str) -> set[str]:
    unaccented = re.sub("[\u0300-\u036f]", "", alphabetical(name))
    return set(re.findall(r"[^\W_]+", unaccented))


def _tasks(database: Database, class_id: int, preferred: int | None) -> list[_Task]:
    """In the order that they get an answer: the preferred, then the latest, then the smallest."""
    tasks = {}
    for meeting in meetings_of(database, class_id):
        if meeting.kind == HOMEWORK:
            chords = parse_lesson(lesson_set(database, meeting.id)).chords
            symbols = frozenset(chord.symbol for chord in chords)
            tasks[meeting.id] = _Task(meeting.activity_ids[0], midnight(meeting.day), symbols)
    # A lesson that was set again is preferred too, so that each week keeps its own practice.
    wanted = tasks[preferred].chords if preferred in tasks else None
    return sorted(tasks.values(), key=lambda t: (t.chords != wanted, -t.since, len(t.chords)))


def _task_for(tasks: Sequence[_Task], answer: Given) -> int | None:
    about = set(json.loads(answer.candidates))
    fitting = (t for t in tasks if about and t.since <= answer.at and about <= t.chords)
    return next((task.activity_id for task in fitting), None)


def _other_practice(database: Database, class_id: int) -> int:
    with database.transaction():
        for meeting in meetings_of(database, class_id):
            if meeting.kind == PRACTICE:
                return meeting.activity_ids[0]
        return _add(database, class_id, PRACTICE, _OTHER_PRACTICE, "")[1]


def _add(database: Database, class_id: int, kind: str, title: str, lesson: str) -> tuple[int, int]:
    meeting = add_meeting(database, class_id, "", last_controls(database))
    activity = add_activity(database, meeting.id, kind, title, lesson, {})
    end_meeting(database, meeting.id)
    return meeting.id, activity.id
