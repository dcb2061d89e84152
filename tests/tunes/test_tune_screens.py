"""Playing along, typing a tune, and Changes over a whole one."""

import asyncio

import pytest

from support.fake_time import in_fake_time
from support.pages import Page
from woodshed.homework.assignment import new_assignment, read_link
from woodshed.homework.task import HomeworkTask
from woodshed.lessons.lesson_file import parse_lesson
from woodshed.practice.changes import ChangesRun, TimedKeys, mark_in_time, tune_backing
from woodshed.practice.progressions import OWN, changes_in
from woodshed.store.profiles import current_person

PHONE = (360, 640)


@in_fake_time
async def test_the_band_plays_a_tune_through_for_an_alto_and_marks_nothing(app):
    page = Page(app)
    await page.tap("^Tunes$")
    await page.tap("^Open Jazz blues")
    await page.choose("E♭ part")
    await page.choose("2 choruses")
    await page.tap("^Guide tones$")
    await page.see("^D7. Guide tones: F sharp C$")
    await page.tap("^Play$")
    await page.see("^Now. Bar 4: A minor 7, D dominant 7")
    await page.see("^Chorus 2 of 2 · E♭ part in D major · 140$")
    assert page.last_told("play")["notes"][0][4] == 9
    await page.tap("^Less piano$")
    await page.until(lambda: page.last_told("mix")["levels"]["0"] == 0.75)
    await page.see("^Play$")
    assert len([told for told in page.told if told["kind"] == "play"]) == 1
    assert len([told for told in page.told if told["kind"] == "extend"]) == 7
    assert app.database.read("SELECT count(*) FROM answers") == [(0,)]
    await page.go("/")
    await page.until(lambda: page.last_told("mix")["levels"]["0"] == 1)
    await page.go("/tunes/jazz-blues")
    await page.see("^Piano 75 %$")
    assert page.shows("^Choruses: 2 choruses$")
    await page.close()


@in_fake_time
async def test_on_a_phone_the_chart_follows_the_music(app):
    page = Page(app, PHONE)
    await page.go("/tunes/rhythm-changes")
    await page.tap("^Play$")
    await page.see("^Now. Bar 1: ")
    assert not page.shows("^Bar 26")
    await page.see("^Now. Bar 9: ending 2")
    await page.see("^Now. Bar 22: ")
    assert not page.shows("^Bar 1: ")
    await page.close()


@pytest.mark.parametrize("solo", ["Model", "Trade fours"])
@in_fake_time
async def test_a_loop_with_a_solo_goes_round_the_keys(app, solo):
    page = Page(app)
    await page.go("/tunes/major-blues")
    await page.tap("^Loop some bars$")
    await page.tap("^Bar 9: ")
    await page.see("^To bar 12")
    for words in ("^Up a half step$", f"^{solo}$", "^Play$"):
        await page.tap(words)
    await page.see("^Chorus 2 · B major")
    assert page.shows("^Now. Bar 9: F sharp dominant 7")
    assert bool(page.shows("^Your four$")) == (solo == "Trade fours")
    await page.tap("^Stop$")
    told = len(page.told)
    await asyncio.sleep(30)
    assert [message for message in page.told[told:] if message["kind"] == "extend"] == []
    assert page.page_session.notice == ""
    await page.close()


@pytest.mark.parametrize(
    ("button", "shown"),
    [
        ("Drill its chords", "^1 of 6 · Major blues"),
        ("Squeeze", "Major blues"),
        ("Take the A Chord", "Round 1|Major blues"),
    ],
)
@in_fake_time
async def test_one_tap_drills_or_deals_its_chords(app, button, shown):
    page = Page(app)
    await page.go("/tunes/major-blues")
    await page.tap(f"^{button}$")
    await page.until(lambda: not page.button("^Drill its chords") and page.shows(shown))
    await page.close()


@in_fake_time
async def test_a_tune_is_typed_beside_its_chart_and_a_fault_loses_nothing(app):
    page = Page(app)
    await page.go("/lessons/new?tab=tune")
    await page.type_into("The tune", "Walk\n| Dm7 G7 | C |")
    await page.see("It plays 2 bars")
    await page.type_into("The tune", "Walk\n|: Dm7 G7 | Q :|")
    await page.see("^Line 2, bar 2: ")
    await page.tap("^Save")
    await page.see("^Mend the tune first")
    await page.go("/")
    await page.see("^Play Squeeze")
    await page.go("/lessons/new?tab=tune")
    await page.see("^Line 2, bar 2: ")
    await page.type_into("The tune", "Walk\n|: Dm7 G7 | C6 :|")
    await page.see("It plays 4 bars")
    await page.tap("^Save 3 chords")
    await page.see("^Play$")
    entry = app.library.entry("Walk")
    assert [chord.symbol for chord in entry.lesson.chords] == ["Dm7", "G7", "C6"]
    assert 'tune = """' in entry.path.read_text()
    assert "\n|: Dm7 G7 | C6 :|" in entry.path.read_text()
    await page.close()


@in_fake_time
async def test_homework_carries_its_tune(app):
    entry = app.library.entry("minor-blues")
    task = HomeworkTask((("spell", 3),), 0, "", 0, False, "chart", None)
    assignment = new_assignment(app.library.text_of(entry), task, "a")
    assert read_link(assignment.route).lesson.tune == entry.lesson.tune
    page = Page(app, PHONE)
    await page.go(assignment.route)
    await page.tap("^Play along with the tune$")
    await page.tap("^Play$")
    await page.see("^Now. Bar 2: C minor 7")
    await page.tap("^Back$")
    await page.see("^Play along with the tune$")
    await page.close()


WALTZ = parse_lesson('title = "W"\ntune = """\n3/4\n|: C | % | F . G7 :|\n| N.C. | Am |"""')
KEYS = {"C": (60, 64, 67), "F": (65, 69, 72), "G7": (67, 71, 74, 77), "Am": (69, 72, 76)}


@pytest.mark.parametrize(("late", "marks"), [(0, [True] * 7), (1, [1, 1, 0, 1, 1, 0, 1])])
@in_fake_time
async def test_changes_marks_a_whole_tune(app, late, marks):
    changes = changes_in(OWN, 1, WALTZ, None)
    starts = [0, 6, 8, 9, 15, 17, 21]
    assert [(c.chord.symbol, c.start) for c in changes] == list(
        zip(["C", "F", "G7", "C", "F", "G7", "Am"], starts, strict=True)
    )
    phrase, count_in = tune_backing(WALTZ.tune, 60)
    assert (count_in, {tone.channel for tone in phrase.tones}) == (3, {1, 9})
    run, keys = (
        ChangesRun(app.database, current_person(app.database), changes),
        TimedKeys(60, "any", 3),
    )
    for change, start in zip(changes, starts, strict=True):
        for key in () if late and change.chord.symbol == "G7" else KEYS[change.chord.symbol]:
            keys.press(key, 3 + start)
            keys.release(key, 3.4 + start)

    async def at_once(*_):
        pass

    async for _ in mark_in_time(run, keys, at_once, at_once):
        pass
    assert run.results == marks


@in_fake_time
async def test_changes_shows_the_tunes_chart(app):
    page = Page(app, PHONE)
    await page.go("/tunes/major-blues")
    await page.tap("^Options$")
    await page.tap("^Mark my playing$")
    await page.see("^The whole tune$")
    await page.tap("^In time$")
    await page.tap("^Start$")
    await page.see("^Bar 3 of 12$")
    assert page.shows("^Now. Bar 3: B flat dominant 7")
    await page.close()


@in_fake_time
async def test_changes_is_in_the_chosen_key_and_leads_back_to_the_tune(app):
    page = Page(app)
    await page.go("/tunes/major-blues")
    await page.choose("G major")
    await page.tap("^Mark my playing$")
    await page.tap("^Wait for me$")
    await page.tap("^Start$")
    await page.see("^Now. Bar 1: G dominant 7")
    await page.tap("^Back$")
    await page.see("^Drill its chords$")
    await page.close()


@in_fake_time
async def test_bars_that_are_never_played_are_pointed_out(app):
    page = Page(app)
    await page.go("/lessons/new?tab=tune")
    await page.type_into("The tune", "Walk\n| C Fine | G D.C. al Fine | F | Am |")
    await page.see("^Bars 3 to 4 are never played")
    await page.tap("^Save 4 chords")
    await page.see("^Play$")
    assert page.shows("^Bars 3 to 4 are never played")
    await page.close()
