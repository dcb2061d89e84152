import signal

from tests.jack import Keyboard
from tests.listening import pitches_in

C_MAJOR_7 = [48, 60, 64, 67, 71]


def heard(tab, index):
    return pitches_in(tab.sound(index), 0, 0.5)


def test_a_port_chosen_in_settings(jack, synth, start_app, open_tab):
    def released():
        synth.wait_until(lambda: not synth.sounding())

    def play_test_chord():
        before = len(synth.struck())
        tab.tap("Play a test chord")
        synth.wait_until(lambda: len(synth.struck()) > before)
        return before

    app = start_app(env=jack.env)
    tab = open_tab(app, path="/settings")
    tab.tap("MIDI port")
    tab.button(synth.name).wait_for()
    tab.button("Woodshed (virtual)").wait_for()
    play_test_chord()
    synth.wait_until(lambda: synth.struck() == C_MAJOR_7 * 2)
    assert tab.sounds_started() == 0

    synth.unplug()
    tab.see("Sound is on the speakers until it is back")
    tab.tap("Play a test chord")
    tab.wait_for_sounds(1)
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

    start_app(port=app.port, env=jack.env)
    tab.reload()
    tab.button("Woodshed (virtual)").wait_for()
    play_test_chord()
    tab.tap("Back")
    released()


def test_a_keyboard_plugged_in_shows_and_sounds_in_settings(jack, start_app, open_tab):
    tab = open_tab(start_app(env=jack.env), path="/settings")
    tab.see("No MIDI keyboard is plugged in.")
    keyboard = Keyboard(jack)
    try:
        keyboard.plug_in()
        tab.see("Listening to Test Keys:midi.")
        keyboard.press(60, 63, channel=7)
        tab.see("Held: C 4, D sharp or E flat 4")
        tab.wait_for_sounds(2)
        assert heard(tab, 0) | heard(tab, 1) == {60, 63}

        tab.tap("Have their own sound")
        tab.see("Have their own sound")
        tab.page.keyboard.press("x")
        tab.page.keyboard.down("h")
        tab.see("Held: C 4, D sharp or E flat 4, A 5")
        keyboard.press(67)
        tab.see("G 4, A 5")
        tab.page.keyboard.up("h")
        keyboard.unplug()
        tab.see("No keys are held.")
        tab.see("was disconnected")
        tab.tap("Key B 4")
        tab.wait_for_sounds(4)
        assert [heard(tab, 2), heard(tab, 3)] == [{81}, {71}]
    finally:
        keyboard.unplug()
