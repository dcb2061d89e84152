"""A MIDI keyboard on a real port, and the pages that may and may not have it."""

import asyncio
from contextlib import closing

import pytest

from support.hour import on_the_loop
from support.people import LAPTOP, join, teacher_of
from support.running import woodshed
from support.wire import Device
from woodshed.practice.preferences import prefer
from woodshed.sound.chord_collector import ROLL_SECONDS
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.profiles import current_person


@pytest.fixture
def practise(jack, keyboard, tmp_path, start_app):
    async def practise(path, chords, **preferences):
        folder = tmp_path / "data"
        (folder / "lessons").mkdir(parents=True)
        (folder / "lessons" / "one.toml").write_text(f'title = "One"\nchords = {chords}')
        with closing(Database(folder / FILE_NAME)) as database:
            prefer(database, current_person(database), lesson="my-one", **preferences)
        return await Device(start_app("--midi-in", "keys", env=jack.env)).open(path, size=LAPTOP)

    return practise


def answers(tmp_path):
    with closing(Database(tmp_path / "data" / FILE_NAME)) as database:
        return list(map(tuple, database.read("SELECT response, correct FROM answers ORDER BY id")))


async def slowly(keyboard, *pitches):
    for pitch in pitches:
        keyboard.press(pitch)
        await asyncio.sleep(1.5 * ROLL_SECONDS)


@on_the_loop
async def test_a_slow_hand_is_not_marked_half_way(practise, keyboard, tmp_path):
    page = await practise("/practice/play", ["C7"])
    await page.see("Listening to Test Keys")
    await slowly(keyboard, 60, 64, 67, 70)
    await page.see("^Right")
    assert answers(tmp_path) == [("C E G Bb", 1)]


@on_the_loop
async def test_a_keyboard_that_goes_mid_chord_has_not_answered(practise, keyboard, tmp_path):
    page = await practise("/practice/play", ["C7"])
    await page.see("Listening to Test Keys")
    await slowly(keyboard, 60, 64)
    keyboard.unplug()
    await page.until(lambda: not page.shows("Listening to Test Keys"))

    await page.say("midi ports", state="on", inputs=["In the browser"])
    for pitch in (60, 67):
        await page.say("midi", data=[0x90, pitch, 80])
    await page.say("midi gone")
    await asyncio.sleep(1.5 * ROLL_SECONDS)
    for pitch in (60, 64, 67, 70):
        await page.say("midi", data=[0x90, pitch, 80])
    await page.see("^Right")
    assert answers(tmp_path) == [("C E G Bb", 1)]


@on_the_loop
async def test_common_tones_and_a_late_finger_in_changes(practise, keyboard, tmp_path):
    page = await practise("/practice/changes", ["Dm7", "G7", "Cmaj7"], wait=True, keys=1)
    await page.tap("^Start")
    await page.see("The band waits for you")
    await slowly(keyboard, 62, 65, 72, 69)
    await page.until(lambda: answers(tmp_path))
    keyboard.release(69, 72)
    keyboard.press(67, 71)
    await page.until(lambda: len(answers(tmp_path)) == 2)
    assert answers(tmp_path) == [("D F C", 1), ("D F G B", 1)]


@on_the_loop
async def test_a_students_piano_and_the_teachers_ports_never_meet(jack, keyboard, synth, start_app):
    app = start_app("class", "--midi-in", "keys", "--midi-out", "synth", env=jack.env)
    settings = await teacher_of(app).open("/settings", size=LAPTOP)
    _, student = await join(app, "Sam")
    board = await teacher_of(app).open("/class/now", size=LAPTOP)
    for label in ("^Drill", "^Play it", "^Start Drill"):
        await board.tap(label)
    await student.see("^Shown on")

    await student.say("key", pitch=62, velocity=84)
    await student.tap("^Check")
    await student.until(lambda: student.button("^Try again"))
    await student.tap("^Try again")
    await student.see("^Shown on")
    keyboard.press(40, 41, 42)
    await settings.see("^Held: E 2, F 2, F.*G.* 2")
    await student.tap("^Mute")
    await student.until(lambda: student.button("^Unmute"))
    keyboard.press(43)
    await settings.see("G 2$")
    synth.wait_until(lambda: synth.sounding() == {40, 41, 42, 43})
    assert synth.struck() == [40, 41, 42, 43]
    await asyncio.sleep(2 * ROLL_SECONDS)
    assert not student.button("^Try again")


@on_the_loop
async def test_a_keyboard_that_the_browser_has_too_is_heard_once(jack, keyboard, start_app):
    page = await Device(start_app(env=jack.env)).open("/settings", size=LAPTOP)
    await page.see("^Listening to Test Keys")
    await page.say("midi ports", state="on", inputs=["Test Keys"])
    await page.see("^The browser has the keyboard")
    keyboard.press(60)
    await page.say("midi", data=[0x90, 64, 80])
    await page.see("^Held: E 4$")
    await asyncio.sleep(ROLL_SECONDS)  # for the port's own key, which is not to come

    await page.say("midi gone")
    await page.say("midi ports", state="on", inputs=[])
    await page.see("^Listening to Test Keys")
    keyboard.press(67)
    await page.see("^Held: G 4$")
    assert [message["pitch"] for message in page.told if message["kind"] == "strike"] == [67]


def test_a_keyboard_that_is_not_there_is_refused_with_the_choices(jack, keyboard, tmp_path):
    ran = woodshed("--no-browser", "--port", 0, "--data-dir", tmp_path, "--midi-in", "tuba")
    assert ran.returncode == 2
    assert 'No MIDI keyboard is called "tuba". Choose from: "Test Keys:midi".' in ran.stderr
