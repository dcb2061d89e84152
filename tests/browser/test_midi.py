import os
import signal
from contextlib import closing

import pytest

from support.driving import PHONE, TALL
from support.jack import Keyboard
from woodshed.practice.preferences import prefer
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.profiles import current_person

C_MAJOR_7 = [48, 60, 64, 67, 71]


def test_a_port_chosen_in_settings(jack, synth, start_app, open_tab):
    def released():
        synth.wait_until(lambda: not synth.sounding())

    def play_test_chord():
        before = len(synth.struck())
        tab.tap("Play a test chord")
        synth.wait_until(lambda: len(synth.struck()) > before)
        return before

    app = start_app(env=jack.env)
    tab = open_tab(app, TALL, "/settings", listening=True)
    tab.tap("MIDI port")
    tab.button(synth.name).wait_for()
    tab.button("Woodshed (virtual)").wait_for()
    play_test_chord()
    synth.wait_until(lambda: synth.struck() == C_MAJOR_7 * 2)
    assert tab.ear.count() == 0

    synth.unplug()
    tab.see("Sound is on the speakers until it is back")
    tab.tap("Play a test chord")
    assert tab.ear.pitches(0, 1.1, 1.6) == set(C_MAJOR_7)
    synth.plug_in()
    tab.see("is connected")
    tab.tap("Dismiss")

    play_test_chord()
    tab.tap("Mute")
    released()
    tab.tap("Unmute")
    play_test_chord()
    app.stop(signal.SIGKILL)
    released()

    with tab.coming_back():
        start_app(port=app.port, env=jack.env)
    tab.button("Woodshed (virtual)").wait_for()
    play_test_chord()
    tab.tap("Back")
    released()


def test_a_keyboard_plugged_in_shows_and_sounds_in_settings(jack, start_app, open_tab):
    tab = open_tab(start_app(env=jack.env), path="/settings", listening=True)
    tab.see("No MIDI keyboard is plugged in.")
    keyboard = Keyboard(jack)
    try:
        keyboard.plug_in()
        tab.see("Listening to Test Keys:midi.")
        keyboard.press(60, channel=7)
        assert tab.ear.pitches(0) == {60}
        keyboard.press(63, channel=7)
        tab.see("Held: C 4, D sharp or E flat 4")
        tab.ear.wait_for(2)

        tab.tap("Have their own sound")
        tab.see("Have their own sound")
        keyboard.release(60, 63, channel=7)
        tab.ear.wait_for_silence()
        tab.page.keyboard.press("x")
        tab.page.keyboard.down("h")
        assert tab.ear.pitches(2) == {81}
        keyboard.press(67)
        tab.see("Held: G 4, A 5")
        tab.page.keyboard.up("h")
        keyboard.unplug()
        tab.see("No keys are held.")
        tab.see("was disconnected")
        tab.tap("Key B 4")
        assert tab.ear.pitches(3, 0, 0.3) == {71}
    finally:
        keyboard.unplug()


def test_a_chord_played_into_a_port_is_graded_in_the_page(
    jack, keyboard, synth, tmp_path, start_app, open_tab
):
    folder = tmp_path / "data"
    (folder / "lessons").mkdir(parents=True)
    (folder / "lessons" / "one.toml").write_text('title = "One"\nchords = ["C7"]')
    with closing(Database(folder / FILE_NAME)) as database:
        prefer(database, current_person(database), lesson="my-one")
    app = start_app("--midi-in", "keys", "--midi-out", "synth", env=jack.env)
    tab = open_tab(app, path="/practice/play")
    tab.see("Listening to Test Keys:midi")

    keyboard.pedal(True)
    keyboard.press(60, 64, 67, 71, channel=3)
    keyboard.send("f8", "fe", "93 3c 00", "93 40 00", "93 43 00", "93 47 00")
    tab.button("Try again").wait_for()
    synth.wait_until(lambda: synth.struck()[:4] == [60, 64, 67, 71])
    assert 71 in synth.sounding()

    for pitch in (36, 52, 58):  # rolled, with no fifth, while the pedal holds the wrong B
        keyboard.press(pitch)
    tab.see("Right. ")
    tab.tap("Back")
    synth.wait_until(lambda: not synth.sounding())
    with closing(Database(folder / FILE_NAME)) as database:
        answers = database.read("SELECT response, correct, first_try FROM answers ORDER BY id")
    assert [tuple(answer) for answer in answers] == [("C E G B", 0, 1), ("C E Bb", 1, 0)]


def test_without_rtmidi_settings_says_how_to_get_it(tmp_path, monkeypatch, start_app, open_tab):
    for name in ("rtmidi", "rtmidi2"):
        (tmp_path / f"{name}.py").write_text(f"raise ModuleNotFoundError(name='{name}')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.delenv("MIDO_BACKEND", raising=False)
    tab = open_tab(start_app(), (PHONE[0], 4000), "/settings", listening=True)
    tab.see("-m pip install python-rtmidi")
    tab.tap("Key G 4")
    assert tab.ear.pitches(0, 0, 0.3) == {67}


@pytest.mark.parametrize("tapped_first", [False, True])
def test_the_first_computer_key_is_held_as_long_as_it_is_down(tapped_first, start_app, open_tab):
    tab = open_tab(start_app(), TALL, "/settings")
    tab.see("No keys are held.")
    if tapped_first:
        tab.tap("Faster")
        tab.see("148 beats a minute")
    tab.page.keyboard.down("h")
    tab.see("Held: A 4")
    tab.let_time_pass(1)  # a key whose release cannot be heard comes up sooner
    tab.page.keyboard.down("a")
    tab.see("Held: C 4, A 4")
    tab.page.keyboard.up("h")
    tab.page.keyboard.up("a")
    tab.see("No keys are held.")
