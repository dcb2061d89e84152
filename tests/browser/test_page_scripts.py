"""What the page's own scripts do: keys by position, a lost connection, and an old browser."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from support.browser_relay import Relay
from support.driving import PHONE, TALL
from support.running import HOST

KEEP_THE_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); window.socket = this; }
}"""


def test_an_azerty_keyboard_and_a_screen_reader_play_the_piano(start_app, open_tab):
    tab = open_tab(start_app(), path="/settings", listening=True)
    tab.see("On the computer, A is middle C")
    devtools = tab.context.new_cdp_session(tab.page)
    keys = {"KeyA": "q", "KeyW": "z", "Semicolon": "m", "KeyQ": "a"}
    for code, key in keys.items():
        devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": code, "key": key})
    tab.see("Held: C 4, C sharp or D flat 4, E 5")
    for code, key in keys.items():
        devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", "code": code, "key": key})
    tab.see("No keys are held. On the computer, Q is middle C, and W and X change octave.")

    tab.ear.wait_for(3)
    tab.button("Key G 4").evaluate("(key) => key.click()")  # with no pointer, as a reader does
    tab.ear.wait_for(4)


def test_a_computer_key_sounds_with_no_word_from_the_server(start_app, open_tab):
    app = start_app()
    tab = open_tab(app, path="/settings", listening=True)
    tab.see("On the computer, A is middle C")
    with app.frozen():
        tab.page.keyboard.down("h")
        assert tab.ear.pitches(0) == {69}
    tab.see("Held: A 4")
    tab.page.keyboard.up("h")
    tab.ear.wait_for_silence()
    assert tab.ear.count() == 1


def test_the_band_plays_through_a_broken_socket_and_no_tap_is_lost(start_app, open_tab):
    with Relay(start_app()) as relay:
        tab, loads = open_tab(relay, TALL, "/settings", listening=True), []
        tab.page.on("load", lambda page: loads.append(page))
        tab.tap("Hear the band")
        tab.button("Stop the band").wait_for()
        began = tab.ear.onset(0)
        relay.is_losing = True
        tab.tap("Quieter")
        tab.until(lambda: relay.has_lost_a_request)
        with tab.page.expect_websocket():
            relay.cut()
        tab.see("Volume 3 of 5")
        # Notes are handed to the audio clock four seconds ahead, so these are not all from before.
        sound = tab.ear.between(began, tab.ear.now() + 5)
        assert min(part.std() for part in np.array_split(sound, len(sound) // 20_000)) > 0.001
        tab.tap("Stop the band")
        tab.ear.wait_for_silence()
        assert loads == []


def test_a_page_says_why_it_is_cut_off_and_comes_back(start_app, open_tab):
    app = start_app("class")
    student, errors = open_tab(app, PHONE, app.join_path, scripts=[KEEP_THE_SOCKET]), []
    student.page.on("pageerror", lambda error: errors.append(error))
    student.type_into("Your name", "Sa")
    cover = student.page.locator("#cut-off")

    with app.frozen():  # silence, as when the Wi-Fi goes
        expect(cover).to_contain_text("Connection lost")
        student.page.keyboard.type("unseen\n")
    expect(cover).to_be_hidden()
    student.page.keyboard.type("m")
    student.tap("Join")
    student.see("You are in, Sam")

    with student.page.expect_event("load"):
        student.page.evaluate("socket.close(1000)")
    student.see("You are in, Sam")

    app.stop()
    expect(cover).to_contain_text("Woodshed has stopped")
    app = start_app("class", port=app.port)
    expect(cover).to_be_hidden()
    student.see("You are in, Sam")

    teacher = open_tab(app, path=app.teacher_path)
    teacher.tap("End class")
    teacher.tap("End it, and see the report")
    expect(cover).to_contain_text("The class has ended")
    teacher.open("/class")
    expect(cover).to_be_visible()
    teacher.tap(re.compile("^Start a class"))
    expect(cover).to_be_hidden()
    student.see("Join your class")
    assert errors == []


@pytest.mark.parametrize(
    "age",
    [
        "delete window.WebAssembly",
        "WebAssembly.Module = function () { throw new EvalError('Refused') }",  # iOS 15
    ],
)
def test_a_browser_too_old_to_start_says_so(start_app, browser, age):
    with browser.new_context() as context:
        context.add_init_script(age)
        page = context.new_page()
        page.goto(f"http://{HOST}:{start_app().port}")
        expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
        expect(page.get_by_text("Tuning up")).to_be_hidden()
