"""What a page's own scripts are told, and what is made of their reports."""

import asyncio

import pytest

from support.pages import Page, at, settle
from support.tables import squeeze_table, take_table
from support.wire import page_time
from woodshed.games.take_the_a_chord.records import harmony_of
from woodshed.music.turnaround import turnaround
from woodshed.practice.preferences import prefer
from woodshed.practice.progressions import OWN
from woodshed.store.profiles import current_person
from woodshed.store.settings import load_settings
from woodshed.ui.shell.page_messages import receive

F_SEVEN = (65, 69, 72, 75)


@pytest.fixture
def app(app):
    app.library.add('title = "One"\nchords = ["F7"]')
    person = current_person(app.database)
    prefer(app.database, person, lesson="my-one", keys=1, wait=False, tempo=120)
    return app


def told(page, kind):
    return [message for message in page.told if message["kind"] == kind]


def answers(app):
    return [
        tuple(row) for row in app.open_tables.database.read("SELECT response, correct FROM answers")
    ]


async def plug_in(page):
    await page.say("midi ports", state="on", inputs=["Stage piano"])
    await page.until(lambda: page.last_told("piano")["midi"])


def test_a_browsers_keyboard_plays_a_card_which_is_sent_as_notes(app):
    @at(app)
    async def _(page):
        page.show(squeeze_table(app, "D A F B B", "F G G G E"))
        await page.tap("Show my cards")
        await plug_in(page)
        assert page.last_told("piano")["midiChannel"] is None  # the card sounds for itself
        await page.say("midi", data=[0x90, 50, 90])
        await page.see("^Hear the table: D$")
        assert {note[2] % 12 for note in page.last_told("play")["notes"]} == {2}


def test_a_browsers_keyboard_answers_a_drill_and_is_not_sounded_again(app):
    @at(app, "/practice/play")
    async def _(page):
        await plug_in(page)
        await page.see("^Listening to Stage piano")
        played = [[0xB0, 64, 127], [0x90, 61, 50], [0x80, 61, 0], [0x99, 42, 90]]
        for data in played:  # a slip that the pedal holds, and a hi-hat
            await page.say("midi", data=data, at=page_time() - 1000)
        for pitch in F_SEVEN:
            await page.say("midi", data=[0x90, pitch, 80])
        await page.see("^Right")
        assert told(page, "strike") == []

    assert answers(app) == [("F A C Eb", 1)]


def test_the_page_is_told_when_its_keys_are_a_piano_and_which_are_latched(app):
    @at(app, "/practice/play")
    async def _(page):
        await page.say("key", pitch=65, velocity=84)
        await page.say("key", pitch=65, velocity=0)
        wishes = page.last_told("piano")
        assert (wishes["typed"], wishes["channel"], wishes["latched"]) == (True, 0, [65])
        await page.tap("^Check")
        await page.until(lambda: page.last_told("piano")["latched"] == [])
        assert not page.last_told("piano")["typed"]
        await page.go("/practice/spell")
        await page.say("key", pitch=65, velocity=84)
        assert not page.last_told("piano")["typed"] and told(page, "strike") == []


@pytest.mark.parametrize(("beats_early", "is_right"), [(0, 1), (2, 0)])
def test_changes_is_marked_by_when_keys_were_played_and_heard(app, beats_early, is_right):
    """The keys reach the server at once in both cases, while its own clock is still counting in."""
    prefer(app.open_tables.database, current_person(app.open_tables.database), progression=OWN)

    @at(app, "/practice/changes")
    async def _(page):
        await page.tap("^Start")
        backing, now = await page.until(lambda: page.last_told("play")), page_time()
        timing = {"kind": "timing", "id": backing["id"], "at": now - 2400, "latency": 40}
        key = {"kind": "key", "velocity": 84, "at": now - 400 - 500 * beats_early}
        for message in (timing, *(key | {"pitch": pitch} for pitch in F_SEVEN)):
            page.run(receive, page.page_session, message | {"now": page_time()})
        await page.until(lambda: answers(app))

    assert [right for _, right in answers(app)] == [is_right]


def test_changes_waits_for_keys_that_the_network_is_holding_up(app):
    prefer(app.open_tables.database, current_person(app.open_tables.database), progression=OWN)

    @at(app, "/practice/changes")
    async def _(page):
        await page.tap("^Start")
        backing, say = await page.until(lambda: page.last_told("play")), page.say
        page.say = lambda *_, **__: settle()  # nothing gets through
        zero = page_time() - 3600  # so the first bar's time is up
        await say("timing", id=backing["id"], at=zero, latency=0)
        asked = await page.until(lambda: page.last_told("catch up"))
        await say("caught up", number=asked["number"] - 1)
        for pitch in F_SEVEN:
            await say("key", pitch=pitch, velocity=84, at=zero + 2000)
        assert answers(app) == []
        await say("caught up", number=asked["number"])
        await page.until(lambda: answers(app))

    assert answers(app) == [("F A C Eb", 1)]


def test_a_solo_keeps_the_times_of_keys_that_were_held_up(app):
    async def lesson():
        table = take_table(app)  # four beats a second
        page = Page(app).show(table)
        for label in ("^Show my cards", "^Play yellow A", "^Take the solo"):
            await page.tap(label)
        await page.until(lambda: (page.last_told("piano") or {}).get("typed"))
        await plug_in(page)
        zero = page_time() - 2000
        await page.say("timing", id=page.last_told("play")["id"], at=zero, latency=0)
        for data, milliseconds in (([0x90, 69, 70], 1250), ([0x80, 69, 0], 1750)):
            await page.say("midi", data=data, at=zero + milliseconds)
        await page.close()
        return table

    (note,) = harmony_of(asyncio.run(lesson()).record).solos[2].notes
    assert note == (pytest.approx(1, abs=0.02), pytest.approx(2, abs=0.02), 69, 70)


def test_the_band_loops_in_settings_and_follows_its_tempo_and_levels(app):
    app.shared_settings.change(tempo=100)

    @at(app, "/settings")
    async def _(page):
        other = Page(app)
        await page.tap("^Hear the band")
        assert page.last_told("play")["loop"] == {"seconds": 9.6, "bar": 2.4}
        await page.tap("^Faster")
        await page.tap("^Less drums")
        await page.see("^Drums 75 %")
        assert (page.last_told("pace")["ratio"], len(told(page, "play"))) == (1.1, 1)
        for each in (page, other):
            await each.until(lambda each=each: each.last_told("mix")["levels"]["9"] == 0.75)
        await page.tap("^Stop the band")
        assert page.told[-1] == {"kind": "stop"}
        await other.close()

    assert load_settings(app.open_tables.database).drums_level == 75


@pytest.mark.parametrize(
    ("state", "reason"), [("insecure", "plain http"), ("unsupported", "This browser has no MIDI")]
)
def test_it_says_why_there_is_no_web_midi(app, state, reason):
    @at(app, "/settings")
    async def _(page):
        await page.tap("^Connect a MIDI keyboard")
        assert page.last_told("choose midi")["choices"] == {"on": True}
        await page.say("midi ports", state=state)
        await page.see(reason)
        assert not page.button("^Connect a MIDI keyboard")


NONSENSE = [None, True, -1, 128, 1e308, 10**400, float("nan"), "60", "\ud800", [], {}, [[1]] * 3]
SENSE = {
    "key": {"pitch": 60, "velocity": 0, "at": 1},
    "midi": {"data": [0x80, 60, 0], "at": 1},
    "timing": {"id": 1, "at": 1, "latency": 0},
    "keycaps": {"keycaps": {"KeyA": "a"}, "language": "en", "lowest": 60},
    "midi ports": {"state": "on", "inputs": ["a"], "outputs": ["b"], "output": "b"},
    "finger": {"at": 1},
    "caught up": {"number": 1},
}


def test_nonsense_from_a_page_does_nothing(app):
    @at(app, "/settings")
    async def _(page):
        await plug_in(page)
        page.run(page.page_session.sound.start, turnaround(app.settings.feel))
        for kind, fields in SENSE.items():
            for name in (*fields, "now"):
                for value in NONSENSE:
                    await page.say(kind, **fields | {name: value})
        for value in NONSENSE:
            await page.say("midi ports", state="on", inputs=[value, "a"], outputs=[value])
            await page.say("keycaps", keycaps={"KeyA": value}, language="en", lowest=60)
        for data in ([0xF0, 1, 0xF7], [0x90, 200, 1], [60, 60, 60], [0xF8, 0, 0], [0x90, 60]):
            await page.say("midi", data=data)
        await settle()
        assert "went wrong" not in page.page_session.notice and page.shows("^No keys are held")
