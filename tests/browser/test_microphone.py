"""Play it through Chromium's fake capture device, and with the app's own sound fed back in."""

import re
from contextlib import closing

import numpy as np
import pytest

from support.driving import launch_chromium
from support.hosts import on_both_hosts
from support.microphone import RATE, capture_flags, tone
from support.sparing import FLAGS
from woodshed.practice.preferences import prefer
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.profiles import current_person

SECURE = {"host": "127.0.0.1", "path": "/practice/play"}
KEEP_THE_STREAM = """{
  const open = MediaDevices.prototype.getUserMedia;
  MediaDevices.prototype.getUserMedia = async function (wishes) {
    return (window.stream = await open.call(this, wishes));
  };
}"""
# The speakers reach the microphone late, and then once more from a wall.
FEED_BACK = """{
  const { connect } = AudioNode.prototype;
  let speakers;
  AudioNode.prototype.connect = function (target, ...more) {
    if (target instanceof AudioDestinationNode) speakers = this;
    return connect.call(this, target, ...more);
  };
  MediaDevices.prototype.getUserMedia = async () => {
    if (!window.isAllowed) throw new DOMException("", "NotAllowedError");
    const { context } = speakers, microphone = new MediaStreamAudioDestinationNode(context);
    for (const [delayTime, gain] of [[0.08, 1], [0.2, 0.4]]) {
      const late = speakers.connect(new DelayNode(context, { delayTime }));
      late.connect(new GainNode(context, { gain })).connect(microphone);
    }
    window.sing = (frequency) => {
      const voice = new OscillatorNode(context, { frequency, type: "triangle" });
      voice.connect(new GainNode(context, { gain: 0.2 })).connect(microphone);
      voice.start();
    };
    return (window.stream = microphone.stream);
  };
}"""
# Kept, as a busy machine may never paint so short a wait.
KEEP_THE_WAITS = """{
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (frame) {
    const { kind, isDeaf } = typeof frame === "string" ? JSON.parse(frame) : {};
    if (kind === "tuner") window.wait = isDeaf ? "begun" : window.wait && "over";
    send.call(this, frame);
  };
}"""
IS_RELEASED = "stream.getTracks().every((track) => track.readyState === 'ended')"


@pytest.fixture(scope="module")
def browser(playwright, tmp_path_factory):
    """Its microphone plays F A♭ C♭ E♭, over and over."""
    notes = [tone(np.full(RATE // 2, key + 0.2)) for key in (53, 56, 59, 63)]
    sound = np.concatenate([np.zeros(RATE // 2), *notes, np.zeros(RATE)])
    flags = capture_flags(sound, tmp_path_factory.mktemp("microphone") / "played.wav", loops=True)
    with closing(launch_chromium(playwright, flags=[*FLAGS, *flags])) as browser:
        yield browser


@pytest.fixture
def app(tmp_path, start_host):
    folder = tmp_path / "data"
    (folder / "lessons").mkdir(parents=True)
    (folder / "lessons" / "one.toml").write_text('title = "One"\nchords = ["Fm7b5"]')
    with closing(Database(folder / FILE_NAME)) as database:
        prefer(database, current_person(database), lesson="my-one")
    return start_host()


@on_both_hosts
def test_an_arpeggio_answers_and_leaving_gives_the_microphone_back(app, open_tab):
    tab = open_tab(app, scripts=[KEEP_THE_STREAM], permissions=["microphone"], **SECURE)
    tab.tap("Use the microphone")
    tab.see(re.compile(r"right of [1-9] so far|right at the first try"))  # it plays on
    tab.tap("Back")
    tab.until(lambda: tab.page.evaluate(IS_RELEASED))
    assert app.read("SELECT correct FROM answers ORDER BY id LIMIT 1") == [(1,)]


def test_a_refusal_the_apps_own_sound_and_unplugging(app, open_tab):
    tab = open_tab(app, scripts=[FEED_BACK, KEEP_THE_WAITS], listening=True, **SECURE)
    tab.tap("Use the microphone")
    tab.see("The browser did not allow the microphone")
    tab.page.evaluate("window.isAllowed = true")
    tab.tap("Use the microphone")
    tab.see("Play or sing")

    tab.tap("Starting note")  # F, which would count at once
    tab.ear.wait_for(1)
    tab.until(lambda: tab.page.evaluate("window.wait === 'over'"))
    tab.page.evaluate("sing(207.65)")
    tab.until(lambda: "So far" in tab.labels())
    assert "So far: A flat" in tab.labels()

    tab.page.evaluate("stream.getTracks()[0].dispatchEvent(new Event('ended'))")
    tab.see("The microphone was disconnected")
    tab.button("Use the microphone").wait_for()
    assert tab.page.evaluate(IS_RELEASED)
