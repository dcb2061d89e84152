"""Takes a person's answers out of the database, and puts them into another."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain

from woodshed.practice.schedule import catch_up
from woodshed.progress.profile_file import Given, Profile, profile_bytes
from woodshed.progress.spreadsheets import csv_bytes
from woodshed.progress.wording import skill_name
from woodshed.store.answers import answer_count
from woodshed.store.classes import namesakes
from woodshed.store.database import Database
from woodshed.store.profiles import add_profile, name_of, profile_called
from woodshed.store.settings import choose_display, display_choices

_BATCH = 500  # answers to a transaction, so that nobody else waits long to save
_COLUMNS = "answered_at, skill, candidates, response, correct, first_try, help, seconds"
_HEADINGS = (
    *("Name", "Date", "Time", "Activity", "Chord", "Answer"),
    *("Right", "First try", "Help", "Seconds"),
)


def export_profile(database: Database, person_id: int) -> bytes:
    with database.snapshot() as reader:
        count = answer_count(reader, person_id)
        name, display = name_of(reader, person_id), display_choices(reader, person_id)
        return profile_bytes(name, display, count, _answers_of(reader, person_id))


def profile_csv(database: Database, person_id: int) -> bytes:
    def row(answer: Given) -> tuple[str | float, ...]:
        day, hour = datetime.fromtimestamp(answer.at).isoformat(timespec="seconds").split("T")
        chords = ", ".join(json.loads(answer.candidates))
        marks = (int(answer.correct), int(answer.first_try), answer.help, round(answer.seconds, 1))
        return (name, day, hour, skill_name(answer.skill), chords, answer.response, *marks)

    with database.snapshot() as reader:
        name = name_of(reader, person_id)
        return csv_bytes(chain([_HEADINGS], map(row, _answers_of(reader, person_id))))


def holder_of(database: Database, profile: Profile, people: Iterable[int]) -> int | None:
    """Whoever has one of these very answers already is the same person, under whatever name."""
    if not profile.answers:
        return None
    wanted = {answer[:4] for answer in profile.answers}
    first, last = profile.answers[0].at, profile.answers[-1].at
    with database.snapshot() as reader:
        for person_id in people:
            if any(held[:4] in wanted for held in _answers_of(reader, person_id, first, last)):
                return person_id
    return None


def free_name(database: Database, name: str) -> str:
    return next(free for free in namesakes(name) if profile_called(database, free) is None)


def import_profile(database: Database, profile: Profile, person_id: int | None) -> tuple[int, int]:
    """Into this person, or a new one. Returns who that is, and how many answers were new."""
    with database.transaction():
        if person_id is None:
            person_id = add_profile(database, free_name(database, profile.name))
        name_of(database, person_id)
        own = display_choices(database, person_id)
        for name in profile.display.keys() - own.keys():
            choose_display(database, person_id, name, profile.display[name])
    added = add_missing(database, person_id, profile.answers, lambda _: None)
    if added:
        with database.transaction():  # older answers have come in among those already scheduled
            database.write("DELETE FROM cards WHERE person_id = ?", person_id)
            database.write("DELETE FROM scheduled WHERE person_id = ?", person_id)
    catch_up(database, person_id)
    return person_id, added


def add_missing(
    database: Database,
    person_id: int,
    answers: Sequence[Given],
    activity_of: Callable[[Given], int | None],
) -> int:
    """Returns how many the person did not have. If it is cut off, a second go adds the rest."""
    added = 0
    for batch in _batches(answers):
        with database.transaction():
            new = missing(database, person_id, batch)
            database.write_each(
                f"INSERT INTO answers (person_id, activity_id, chord, {_COLUMNS})"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [(person_id, activity_of(answer), _only_chord(answer), *answer) for answer in new],
            )
        added += len(new)
    return added


def missing(database: Database, person_id: int, answers: Sequence[Given]) -> list[Given]:
    """Of answers in order of time, those that the person does not have."""
    if not answers:
        return []
    held = Counter(
        one[:4] for one in _answers_of(database, person_id, answers[0].at, answers[-1].at)
    )
    new = []
    for answer in answers:
        held[answer[:4]] -= 1
        if held[answer[:4]] < 0:
            new.append(answer)
    return new


def _batches(answers: Sequence[Given]) -> Iterator[list[Given]]:
    """Answers given at one instant stay together, so that repeats among them can be counted."""
    batch: list[Given] = []
    for answer in answers:
        if len(batch) >= _BATCH and answer.at != batch[-1].at:
            yield batch
            batch = []
        batch.append(answer)
    yield batch


def _answers_of(
    database: Database, person_id: int, first: float = 0, last: float = float("inf")
) -> Iterator[Given]:
    query = (
        f"SELECT id, {_COLUMNS} FROM answers WHERE person_id = ?1 AND answered_at BETWEEN ?2 AND ?3"
        f" AND (answered_at > ?2 OR id > ?4) ORDER BY answered_at, id LIMIT {10 * _BATCH}"
    )
    after = 0
    while rows := database.read(query, person_id, first, last, after):
        yield from (Given._make(row[1:]) for row in rows)
        after, first = rows[-1][:2]


def _only_chord(answer: Given) -> str | None:
    chords = json.loads(answer.candidates)
    return chords[0] if len(chords) == 1 else None
