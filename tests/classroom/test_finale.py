"""The finale, on the projector and on students' phones."""

import asyncio

import pytest

from support.fake_time import in_fake_time
from support.homework import LESSON, SPELLED, Teacher
from support.memory_host import memory_app
from support.pages import Page
from woodshed.classroom.celebration import finale_phrase
from woodshed.classroom.registry import Setup
from woodshed.classroom.school import School
from woodshed.homework.task import HomeworkTask
from woodshed.lessons.library import Library
from woodshed.music.grooves import Feel, grooves
from woodshed.music.phrase import BAND
from woodshed.play.open_tables import OpenTables
from woodshed.store.database import Database
from woodshed.theory.symbols import parse_symbol


async def opened(app, route, **options):
    await (page := Page(app, **options)).go(route)
    return page


async def drilled(folder, **marks):
    """A class whose students have given these answers, 1 for right, to a drill of five."""
    library = Library(folder)
    app = memory_app(OpenTables(Database(), library))
    app.school = School(app.open_tables, asyncio.get_running_loop().time)
    room, phones = app.school.start(app.school.add_class("Year 8")), {}
    for name in marks:
        page = phones[name] = await opened(app, f"/join/{room.code}", student=name, size=(360, 640))
        await page.type_into("Your name", name)
        await page.tap("^Join$")
    room.start(Setup("drill", library.add(LESSON).name, questions=5))
    projector = await opened(app, f"/class/{room.id}/projector")
    await projector.see("^0 right first time, between us. The goal is")
    for name, theirs in marks.items():
        await phones[name].see("^1 of 5")
        drill = room.running.held_by(room.attendance.named(name))
        for mark in theirs:
            drill.answer(SPELLED[drill.question.chord.symbol] if mark == "1" else "C C#")
            drill.next()
    return app, room, projector, phones


@in_fake_time
async def test_an_open_projector_follows_the_theme(tmp_path):
    app, _, projector, phones = await drilled(tmp_path, Ana="1")
    await (teacher := await opened(app, "/settings")).tap("^Daylight")
    for page in (teacher, projector):
        await page.until(lambda page=page: page.root["theme_mode"] == "light")
    for page in (teacher, projector, *phones.values()):
        await page.close()


@in_fake_time
async def test_a_goal_is_cheered_and_then_the_band_plays_and_awards_are_revealed(tmp_path):
    app, room, projector, phones = await drilled(tmp_path, Ana="11111", Ben="1011", Cy="00")
    await projector.see("^Goal 1 reached")
    room.end_activity()
    await projector.see("^Longest run: Ana. 5 in a row")
    assert {note[4] for note in projector.last_told("play")["notes"]} == set(BAND)
    assert not projector.shows("Ben")
    await projector.see("^Chord collector: Ben. 3 chords")
    assert not projector.shows("Cy|^Place ")
    await phones["Ana"].see("^Longest run: 5 in a row")
    await phones["Cy"].see("^Your moment: You took on 2 questions")
    assert phones["Cy"].shows("^We stop there") and not phones["Cy"].shows("Ana|Ben")
    assert not phones["Ana"].shows("^We stop there")

    room.change(rankings=True)
    await projector.see("^Place 1: Ana, 5 points")
    room.rename(room.attendance.named("Ana").id, "Anna")
    room.remove(room.attendance.named("Ben").id)
    await projector.until(
        lambda: projector.shows("^Longest run: Anna") and not projector.shows("Ben")
    )
    reloaded = await opened(app, f"/class/{room.id}/projector")
    await reloaded.see("^Place 1: Anna")
    await reloaded.tap("^How we did")
    await reloaded.see("^Chords to take to the woodshed")
    app.school.end(room)


@in_fake_time
async def test_the_whole_class_has_a_finale_which_reduced_motion_shows_at_once(tmp_path):
    app, room, projector, phones = await drilled(tmp_path, Ana="111", Ben="10101")
    projector.run(setattr, projector.page_session, "system_reduces_motion", True)
    room.start(Setup("listening"))
    teacher = await opened(app, f"/class/{room.id}")
    await teacher.tap("^End class")
    await asyncio.sleep(1)  # any sooner would be a double tap
    await teacher.tap("^Finale first")
    await projector.see("^Longest run: Ana")
    await projector.see("^Chord collector: Ben")
    assert projector.page_session.screen.part.revealed is None
    await phones["Ana"].see("^Thanks for playing, Ana")
    assert phones["Ana"].shows("^Longest run: 3 in a row")
    await teacher.tap("^End class")
    await teacher.tap("^End it")
    await teacher.see("^CSV")
    assert projector.shows("^Thanks for playing") and projector.shows("^Longest run: Ana")


@in_fake_time
async def test_do_it_in_class_keeps_the_homework_until_the_class_has_started():
    teacher = Teacher("Sam Lee")
    teacher.set(HomeworkTask((("spell", 3),)))
    app = memory_app(OpenTables(teacher.database))
    page = await opened(app, "/classes/1/homework/1")
    for label in ("^Do it in class", "^Start a class", "^Start the homework"):
        await asyncio.sleep(1)  # any sooner would be a double tap
        await page.tap(label)
    await page.see("^End the activity")
    (room,) = app.school.rooms.values()
    assert (room.running.assignment.title, room.next_homework) == ("Week 2", None)
    app.school.end(room)


@pytest.mark.parametrize("groove", grooves())
def test_the_band_plays_the_chords_that_it_is_given_and_stops(groove):
    for symbols in (["C5"], ["Dm7", "G7b9", "C/E"], ["F#m7b5", "B7", "Em", "Abmaj7"]):
        phrase = finale_phrase([*map(parse_symbol, symbols)], "1", Feel(groove))
        marked = [marker.text for marker in phrase.markers if marker.text != "improvisation"]
        assert list(dict.fromkeys(marked)) == symbols
        assert 25 < phrase.length < 40
