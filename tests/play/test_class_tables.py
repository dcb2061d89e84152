import asyncio
import gc
from contextlib import closing
from dataclasses import replace

import pytest

from tests.dealing import deal_for_class, hurry, until
from woodshed.games.catalogue import GAMES, SQUEEZE, TAKE
from woodshed.games.game import SetupError
from woodshed.games.verdict import TIMED_OUT
from woodshed.play import club as clubs
from woodshed.play.club import Club
from woodshed.play.plan import Plan
from woodshed.play.summary import summarise
from woodshed.play.table import RefusedError
from woodshed.store.database import Database
from woodshed.store.games import latest_game_ids


@pytest.fixture
def club(monkeypatch):
    hurry(monkeypatch)
    with closing(Database()) as database:
        yield Club(database)


def move(table):
    token = table.seats[table.to_play].token
    table.play(token, table.view(token).legal[0], table.version)


def test_two_students_of_one_name_keep_their_own_answers_and_help(club):
    table = deal_for_class(club, SQUEEZE, "Sam", "Sam", helps=["learn", "test"])
    table.set_help(0, "chart")
    while table.to_play is not None:
        move(table)
    saved = club.database.read("SELECT DISTINCT person_id, help, activity_id FROM answers")
    assert sorted(saved) == [(1, "chart", 1), (2, "test", 1)]
    again = club.rematch(table)
    assert [(seat.person_id, seat.help) for seat in again.seats] == [(2, "test"), (1, "chart")]
    assert (again.activity_id, latest_game_ids(club.database, 9)) == (1, [])


@pytest.mark.parametrize("game", GAMES)
def test_with_no_page_a_stand_in_finishes_the_game_and_answers_nothing(club, game):
    async def lesson():
        table = deal_for_class(club, game, "Kit", None, spell_to_play=True)
        table.driver.start()
        table.stand_in(0)
        await until(lambda: table.to_play is None)
        return table

    table = asyncio.run(lesson())
    assert (table.answers(), table.seats[0].person_id) == ([], 1)


def test_a_student_who_comes_back_is_not_played_for(club):
    async def lesson():
        table = deal_for_class(club, SQUEEZE, "Kit", None)
        table.driver.start()
        table.stand_in(0)
        await asyncio.sleep(0)
        table.stand_in(0, False)
        await asyncio.sleep(0.1)
        assert table.version == 0

    asyncio.run(lesson())


def test_a_pause_holds_people_bots_and_the_timer(club):
    async def lesson():
        table = deal_for_class(club, SQUEEZE, "Kit", None, timer=1)
        table.driver.start()
        table.pause()
        with pytest.raises(RefusedError, match="paused"):
            move(table)
        await asyncio.sleep(1.1)
        assert (table.version, table.driver.seconds_left) == (0, 1)
        table.pause(False)
        await until(lambda: table.version)
        table.driver.stop()
        version = table.version
        await asyncio.sleep(0.1)
        assert table.version == version
        assert [(a.response, a.correct) for a in table.answers()] == [(TIMED_OUT, False)]

    asyncio.run(lesson())


def test_the_driver_goes_on_when_the_disk_does(club):
    async def lesson():
        table, notices = deal_for_class(club, SQUEEZE, None, "Kit"), []
        table.driver.listeners.add(notices.append)
        club.database.read("PRAGMA query_only = ON")
        table.driver.start()
        await until(lambda: notices)
        assert "read-only" in notices[0]
        assert table.version == 0
        club.database.read("PRAGMA query_only = OFF")
        await until(lambda: table.version)

    asyncio.run(lesson())


def test_seats_change_hands_and_stay_so_after_a_restart(club):
    table = deal_for_class(club, SQUEEZE, "Kit", None)
    old_tokens = [seat.token for seat in table.seats]
    with pytest.raises(RefusedError, match="no seat"):
        table.view(old_tokens[1])
    late = club.database.write("INSERT INTO people (name, class_id) VALUES ('Late', 1)")
    with pytest.raises(RefusedError, match="not free"):
        table.sit(0, late, "Late", "test")
    table.sit(1, late, "Late", "test")
    table.rename(1, "Lee")
    table.vacate(0)
    reopened = Club(club.database).table(table.id)
    assert (reopened.record.players, reopened.seat_of(late)) == (("Sax", "Lee"), 1)
    assert (reopened.seats, reopened.record.setup["bots"]) == (table.seats, ["medium", None])
    assert len(reopened.view(reopened.seats[1].token).hand) == 5
    for token in old_tokens:
        with pytest.raises(RefusedError, match="no seat"):
            reopened.view(token)


def test_a_latecomer_does_not_inherit_misses(club):
    table = deal_for_class(club, TAKE, "Kit", None, spell_to_play=True)
    token = table.seats[0].token
    table.play(token, f"{table.view(token).legal[0]}=C", 0)
    table.vacate(0)
    late = club.database.write("INSERT INTO people (name, class_id) VALUES ('Late', 1)")
    table.sit(0, late, "Late", "test")
    assert (table.misses, summarise(table).misses) == (0, ())


def test_open_tables_are_bounded_and_one_that_is_let_go_makes_room(club, monkeypatch):
    monkeypatch.setattr(clubs, "MOST_OPEN_TABLES", 2)
    gc.disable()
    try:
        tables = [club.start(Plan()), club.start(Plan())]
        with pytest.raises(SetupError, match="2 tables are open"):
            club.start(replace(Plan(), help="test"))
        assert latest_game_ids(club.database, 9) == [2, 1]
        tables.pop()
        assert club.start(Plan()).id == 3
    finally:
        gc.enable()
