"""A site's reload starts Python afresh, so only the address and the data folder survive it."""

import time
from contextlib import asynccontextmanager, closing

import pytest

from support.fake_time import in_fake_time
from support.memory_host import memory_site
from support.pages import Page
from woodshed.lessons.library import Library
from woodshed.play.open_tables import OpenTables
from woodshed.play.registry import GAMES
from woodshed.practice.bookmark import Bookmark
from woodshed.practice.preferences import prefer
from woodshed.practice.registry import DRILLS
from woodshed.practice.today import PersonalPractice
from woodshed.store.database import FILE_NAME, Database, StoreError
from woodshed.store.profiles import add_profile, current_person, switch_to
from woodshed.store.settings import recall, remember


@pytest.fixture
def visit(tmp_path, caplog):
    @asynccontextmanager
    async def visit(route):
        with closing(Database(tmp_path / FILE_NAME)) as database:
            app = memory_site(OpenTables(database, Library(tmp_path)))
            page = Page(app)
            await page.go(route)
            yield page, app
            await page.close()

    yield visit
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


def one_chord_lesson(folder):
    (folder / "lessons").mkdir()
    (folder / "lessons" / "one.toml").write_text('title = "One"\nchords = ["Fm7b5"]')
    with closing(Database(folder / FILE_NAME)) as database:
        prefer(database, current_person(database), lesson="my-one")


@in_fake_time
async def test_a_drill_goes_on_with_its_score_and_its_repeat(visit, tmp_path):
    one_chord_lesson(tmp_path)
    steps = (
        ("^1 of 2", "^0 right of 0 so far", "F Ab B Eb"),
        ("^2 of 2", "^0 right of 1 so far", "F Ab Cb Eb"),
        ("^Once more", "^1 right of 2 so far", "F Ab Cb Eb"),
    )
    for place, score, notes in steps:
        async with visit("/practice/spell") as (page, _):
            assert await page.see(place) and await page.see(score)
            await page.type_into("Your notes", notes)
            await page.tap("^Check")
            await page.see("^Next")
    async with visit("/practice/spell") as (page, app):
        await page.see("1 of 2 right at the first try")
        rows = app.database.read("SELECT correct, first_try FROM answers ORDER BY id")
        assert rows == [(0, 1), (1, 1), (1, 0)]
        await page.tap("^Go again")
        await page.see("^1 of 2 ")


def every_way_in():
    yield lambda practice: practice.drill_for_today(True)
    yield lambda practice: practice.drill_about("F#m7b5", True)
    for skill in DRILLS:
        yield lambda practice, skill=skill: practice.drill_in(skill)


def test_every_drill_resumes_with_the_very_questions_that_were_to_come():
    for number, open_drill in enumerate(every_way_in()):
        database, library = Database(), Library()
        prefer(database, current_person(database), lesson=("major-triads", "blues")[number % 2])
        drill = open_drill(PersonalPractice(database, library))
        while not drill.finished:
            drill.give_up()
            resumed = open_drill(PersonalPractice(database, library))
            drill.next()
            assert (resumed.results, resumed.missed_chords) == (drill.results, drill.missed_chords)
            if not drill.finished:
                assert (resumed.question, resumed.is_repeat) == (drill.question, drill.is_repeat)
        assert resumed.finished and drill.total >= 5
        assert open_drill(PersonalPractice(database, library)).results == []


def test_another_drill_person_lesson_or_sitting_starts_afresh(tmp_path, monkeypatch):
    database, library = Database(), Library(tmp_path)
    you, entry = current_person(database), library.add('title = "Two"\nchords = ["C", "F"]')
    prefer(database, you, lesson=entry.name)

    def results(skill="spell"):
        return PersonalPractice(database, library).drill_in(skill).results

    PersonalPractice(database, library).drill_in("spell").give_up()
    assert (results("name"), results()) == ([], [False])
    switch_to(database, add_profile(database, "Sam"))
    assert results() == []
    switch_to(database, you)
    with monkeypatch.context() as later:
        later.setattr(time, "time", lambda now=time.time(): now + 7 * 3600)  # noqa: B008
        assert results() == []
    ((name, saved),) = recall(database, f"drills for {you}").items()
    for key in saved.keys() - {"picks"}:  # which only Today and One chord use
        for nonsense in (None, "x", [[99, 0]] * 9):
            remember(database, f"drills for {you}", {name: saved | {key: nonsense}})
            assert results() == [], key
    remember(database, f"drills for {you}", {name: saved})
    assert results() == [False]
    library.save(entry, {"title": "Two", "chords": ["Dm", "Gm"]})
    assert results() == []


def test_each_drill_keeps_its_own_place_until_it_is_finished():
    practice = PersonalPractice(Database(), Library())
    for skill in ("spell", "name", "hear", "name"):
        practice.drill_in(skill).give_up()
    hearing = practice.drill_in("hear")
    while not hearing.finished:
        hearing.give_up()
        hearing.next()
    answered = [len(practice.drill_in(skill).results) for skill in ("spell", "name", "hear")]
    assert answered == [1, 2, 0]


def test_an_answer_and_its_place_are_saved_together_or_not_at_all(monkeypatch):
    def refuse(*_):
        raise StoreError("the disk is full")

    database = Database()
    monkeypatch.setattr(Bookmark, "keep", refuse)
    drill = PersonalPractice(database, Library()).drill_in("spell")
    with pytest.raises(StoreError):
        drill.give_up()
    assert (drill.results, drill.mark, database.read("SELECT * FROM answers")) == ([], None, [])


@pytest.mark.parametrize("game", GAMES)
@in_fake_time
async def test_a_game_goes_on_from_its_last_move(visit, game):
    async with visit("/") as (page, app):
        table = app.open_tables.start_as_before(game)
        table.stand_in(0)
        await page.go(f"/game/{table.id}")
        await page.until(lambda: table.version >= 4)
    async with visit("/game/1") as (page, _):
        assert page.page_session.screen.handle.version >= table.version
        assert page.page_session.screen.handle.players == table.record.players
    async with visit("/") as (page, _):
        await page.see("^Continue your game")


@in_fake_time
async def test_an_unknown_or_stale_address_leads_somewhere(visit):
    async with visit("/") as (page, _):
        for route, notice in {
            "/nonsense/1": "",
            "/game/x": "",
            "/tutorial/chess": "",
            "/review/7": "There is no saved game number 7",
            "/lessons/0badf00d/edit": 'No lesson is called "0badf00d"',
            "/game/1": "There is no saved game number 1",
        }.items():
            page.run(page.page_session.tell, "")
            await page.go(route)
            assert (page.page_session.notice, bool(page.button("^Play Squeeze"))) == (notice, True)
        await page.tap("^Play Squeeze")  # it is game 1, so the address does not change
        await page.until(lambda: not page.button("^Play Squeeze"))
        assert page.page_session.screen.handle.id == 1
