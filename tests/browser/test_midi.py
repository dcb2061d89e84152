import signal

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
