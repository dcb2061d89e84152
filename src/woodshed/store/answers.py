"""People, and every answer that they give."""

import json
import time
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from woodshed.errors import WoodshedError
from woodshed.store.database import Database

EARLIEST, LATEST = 200_000, 4_102_444_800  # 1970 and 2100: every system can show the dates between
_CARRIED = "answered_at, skill, candidates, response, correct, first_try, help, seconds"


def first_tries(database: Database, activity_id: int, person_id: int) -> list[tuple[bool, str]]:
    """Whether each was right, and the chord that it counted for, oldest first."""
    rows = database.read(
        "SELECT correct, chord FROM answers WHERE activity_id = ? AND person_id = ?"
        " AND first_try ORDER BY id",
        *(activity_id, person_id),
    )
    return [(bool(correct), chord) for correct, chord in rows]


@dataclass(frozen=True, slots=True)
class Answer:
    """One try at a question or a move."""

    person_id: int
    game_id: int | None  # None in a drill
    move_number: int | None  # of the move that it was, or tried to be
    skill: str
    candidates: tuple[str, ...]
    response: str
    correct: bool
    first_try: bool
    help: str
    seconds: float
    activity_id: int | None = None  # in a class


def people(database: Database) -> dict[int, str]:
    """The profiles, which are the people in no class."""
    return dict(database.read("SELECT id, name FROM people WHERE class_id IS NULL ORDER BY id"))


def same_name(one: str, other: str) -> bool:
    return normalize("NFC", one).casefold() == normalize("NFC", other).casefold()


def person_named(database: Database, name: str) -> int:
    """The same name is the same profile, whatever its letter case."""
    for person_id, known in people(database).items():
        if same_name(known, name):
            return person_id
    return database.write("INSERT INTO people (name) VALUES (?)", name)


def add_answer(database: Database, answer: Answer) -> None:
    if not database.read("SELECT 1 FROM people WHERE id = ?", answer.person_id):
        raise WoodshedError("This profile has been deleted, so the answer was not saved")
    chord = answer.candidates[0] if len(answer.candidates) == 1 else None
    database.write(
        "INSERT INTO answers (person_id, game_id, move_number, skill, chord, candidates, response,"
        " correct, first_try, help, seconds, answered_at, activity_id)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(answer.person_id, answer.game_id, answer.move_number, answer.skill, chord),
        *(json.dumps(answer.candidates), answer.response, answer.correct, answer.first_try),
        *(answer.help, answer.seconds, time.time(), answer.activity_id),
    )


def answer_count(database: Database, person_id: int) -> int:
    return int(database.read("SELECT count(*) FROM answers WHERE person_id = ?", person_id)[0][0])


def answers_in(database: Database, game_id: int) -> list[Answer]:
    rows = database.read(
        "SELECT person_id, move_number, skill, candidates, response, correct, first_try, help,"
        " seconds FROM answers WHERE game_id = ? ORDER BY id",
        game_id,
    )
    return [
        Answer(
            person_id=person_id,
            game_id=game_id,
            move_number=number,
            skill=skill,
            candidates=tuple(json.loads(candidates)),
            response=response,
            correct=bool(correct),
            first_try=bool(first),
            help=level,
            seconds=seconds,
        )
        for person_id, number, skill, candidates, response, correct, first, level, seconds in rows
    ]


def remove_answers(database: Database, which: str, *values: int | str) -> None:
    database.write(f"DELETE FROM answers WHERE {which}", *values)
    # The ids of the newest answers will be used again, and a schedule must not think them seen.
    newest = "(SELECT coalesce(max(id), 0) FROM answers)"
    database.write(f"UPDATE scheduled SET answer_id = {newest} WHERE answer_id > {newest}")


def given_by(database: Database, person_id: int, first: float, last: float) -> Iterator[Any]:
    """Their answers between two times, in order, as a profile file has them."""
    query = (
        f"SELECT id, {_CARRIED}, game_id, move_number FROM answers"
        " WHERE person_id = ?1 AND answered_at BETWEEN ?2 AND ?3"
        " AND (answered_at > ?2 OR id > ?4) ORDER BY answered_at, id LIMIT 5000"
    )
    after = 0
    while rows := database.read(query, person_id, first, last, after):
        yield from (row[1:] for row in rows)
        after, first = rows[-1][:2]


def add_given(database: Database, person_id: int, rows: Iterable[Sequence[object]]) -> None:
    """Each row is an activity, a chord, and then the first eight of `given_by`'s."""
    database.write_each(
        f"INSERT INTO answers (person_id, activity_id, chord, {_CARRIED})"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(person_id, *row) for row in rows],
    )


def link_to_games(database: Database, person_id: int, rows: Iterable[Sequence[object]]) -> None:
    """Each row is a game, a move's number, and then the first four of `given_by`'s."""
    database.write_each(
        "UPDATE answers SET game_id = ?, move_number = ? WHERE answered_at = ? AND skill = ?"
        " AND candidates = ? AND response = ? AND person_id = ?"
        " AND +game_id IS NULL",  # the plus keeps SQLite on the person's index
        [(*row, person_id) for row in rows],
    )


def remove_given(database: Database, person_id: int, given: Container[object]) -> None:
    """Those whose time, skill, candidates and response are among the given."""
    query = "SELECT id, answered_at, skill, candidates, response FROM answers WHERE person_id = ?"
    with database.transaction():
        ids = [row[0] for row in database.read(query, person_id) if row[1:] in given]
        remove_answers(database, "id IN (SELECT value FROM json_each(?))", json.dumps(ids))
