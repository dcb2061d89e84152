"""How long the microphone ignores the browser's MIDI output, with the page's scripts in Node."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")

PAGE = Path(__file__).parents[2] / "src" / "woodshed" / "page"
SET_UP = """
import { MidiPort } from "./audio/midi-port.js";
import { OwnSound } from "./microphone/own-sound.js";

let now = 0, isPluggedIn = true;
performance.now = () => 1000 * now;
const own = new OwnSound(), c = { channel: 0, pitch: 60 }, e = { channel: 0, pitch: 64 };
const output = { send() { if (!isPluggedIn) throw new Error("gone"); } };
const port = new MidiPort(output, (bytes, time) => own.noteMidi(bytes, time));
let deafUntil = 0;
own.onChange = () => { deafUntil = now + own.deafness({}).seconds; };
const look = () => console.log(deafUntil);
"""


def deaf_until(steps):
    """In seconds, as the worklet had been told at each `look()`."""
    command = ["node", "--input-type=module", "--eval", SET_UP + steps]
    done = subprocess.run(command, cwd=PAGE, stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_it_is_deaf_until_a_second_after_the_last_key_lifts():
    steps = """
        port.choose(1, 32); look();
        port.press(c, 80, 200); port.press(e, 80, 200);
        now = 1; port.release(c, 1200); look();
        now = 3; port.release(e, 3200); look();
    """
    before, with_one_down, after = deaf_until(steps)
    assert (before, after) == (0, pytest.approx(4.2)) and with_one_down > 20


def test_a_key_that_was_down_at_unplugging_does_not_lengthen_later_waits():
    steps = """
        port.press(c, 80, 100);
        isPluggedIn = false; port.releaseAll(); isPluggedIn = true;
        now = 60; port.press(e, 80, 60000); port.release(e, 61000); look();
    """
    assert deaf_until(steps) == [62]
