"""Deletes people and classes for good: from the tables, and then from the file and its log."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from woodshed.games.catalogue import GAMES
from woodshed.games.record import RecordError, parse_record
from woodshed.store.answers import remove_answers, same_name
from woodshed.store.classes import students
from woodshed.store.database import Database
from woodshed.store.profiles import YOU, current_person, name_of, switch_to
from woodshed.store.settings import recall, remember

_STAND_IN = "medium"


def delete_profile(database: Database, person_id: int) -> None:
    with database.transaction():
        name = name_of(database, person_id)
        _remove_person(database, person_id)
        rename_in_plans(database, name, YOU)
        switch_to(database, current_person(database))
    database.scrub()


def delete_student(database: Database, class_id: int, person_id: int) -> None:
    with database.transaction():
        if person_id in students(database, class_id):
            _remove_person(database, person_id)
    database.scrub()


def delete_meeting(database: Database, meeting_id: int) -> None:
    with database.transaction():
        _remove_meeting(database, meeting_id)
    database.scrub()


def delete_class(database: Database, class_id: int) -> None:
    with database.transaction():
        for (meeting_id,) in database.read("SELECT id FROM meetings WHERE class_id = ?", class_id):
            _remove_meeting(database, meeting_id)
        for (person_id,) in database.read("SELECT id FROM people WHERE class_id = ?", class_id):
            _remove_person(database, person_id)
        database.write("DELETE FROM classes WHERE id = ?", class_id)
    database.scrub()


def rename_in_plans(database: Database, old: str, new: str) -> None:
    """Or the next game would seat the old name, and bring it back as a profile."""
    for game in GAMES:
        plan = recall(database, f"plan for {game}")
        with suppress(TypeError, KeyError):  # there is none, or it makes no sense
            is_seated = any(same_name(player["name"], new) for player in plan["players"])
            for player in plan["players"]:
                if same_name(" ".join(player["name"].split()), old):
                    player["name"] = "" if is_seated and not same_name(old, new) else new
            remember(database, f"plan for {game}", plan)


def _remove_meeting(database: Database, meeting_id: int) -> None:
    in_it = "activity_id IN (SELECT id FROM activities WHERE meeting_id = ?)"
    remove_answers(database, in_it, meeting_id)
    _remove_games(database, database.read(f"SELECT id FROM games WHERE {in_it}", meeting_id))
    database.write("DELETE FROM meetings WHERE id = ?", meeting_id)


def _remove_person(database: Database, person_id: int) -> None:
    remove_answers(database, "person_id = ?", person_id)
    seats = database.read("SELECT game_id, seat FROM seats WHERE person_id = ?", person_id)
    for game_id, seat in seats:
        _unseat(database, game_id, seat)
    database.write("DELETE FROM settings WHERE name GLOB ?", f"* for {person_id}")
    database.write("DELETE FROM people WHERE id = ?", person_id)


def _unseat(database: Database, game_id: int, seat: int) -> None:
    """A game with other people in it is theirs too, so it stays, with a nameless bot."""
    database.write(
        "UPDATE seats SET person_id = NULL, bot = ? WHERE game_id = ? AND seat = ?",
        *(_STAND_IN, game_id, seat),
    )
    shared = database.read(
        "SELECT deal FROM games WHERE id = ?1 AND ("
        "EXISTS (SELECT 1 FROM seats WHERE game_id = ?1 AND person_id IS NOT NULL)"
        " OR EXISTS (SELECT 1 FROM answers WHERE game_id = ?1))",
        game_id,
    )
    with suppress(RecordError, IndexError):  # nobody else's, or damaged
        deal = _without_name(shared[0][0], seat)
        database.write("UPDATE games SET deal = ? WHERE id = ?", deal, game_id)
        return
    _remove_games(database, [(game_id,)])


def _without_name(deal: str, seat: int) -> str:
    record = parse_record(deal)
    players, setup = list(record.players), record.setup
    numbered = (f"Player {number}" for number in count(seat + 1))
    players[seat] = next(name for name in numbered if name not in players)
    if isinstance(setup.get("bots"), list):
        setup["bots"][seat] = _STAND_IN
    return replace(record, players=tuple(players), setup=setup).to_json()


def _remove_games(database: Database, ids: Sequence[tuple[int]]) -> None:
    database.write_each("UPDATE answers SET game_id = NULL WHERE game_id = ?", ids)
    database.write_each("DELETE FROM games WHERE id = ?", ids)
