"""Sound for the microphone: a room to play it in, the tracker in Node, and Chromium's device."""

import json
import subprocess
import wave
from pathlib import Path

import numpy as np

RATE = 48_000
_REVERBERATION, _DIRECT_OVER_ROOM_DB = 0.5, 6  # seconds to fall by 60 dB


def tracked(sound, rate=RATE):
    """The tracker's reports, each with its time."""
    command = ["node", Path(__file__).with_name("track_notes.js"), str(rate)]
    done = subprocess.run(
        command, input=sound.astype(np.float32).tobytes(), stdout=subprocess.PIPE, check=True
    )
    return json.loads(done.stdout)


def tone(pitches, rate=RATE, partials=(1, 0.7, 0.5, 0.3, 0.2, 0.1)):
    """A reedy one, from its MIDI pitch at each sample."""
    phase = 2 * np.pi * np.cumsum(440 * 2 ** ((pitches - 69) / 12)) / rate
    sound = sum(size * np.sin(number * phase) for number, size in enumerate(partials, 1))
    times = np.arange(len(pitches)) / rate
    return 0.08 * sound * np.minimum(1, np.minimum(times, times[::-1]) / 0.015)


def in_a_room(sound, chance, noise, rate=RATE):
    """With an echo, and pink noise and mains hum whose RMS together is `noise`."""
    times = np.arange(round(_REVERBERATION * rate)) / rate
    echo = chance.standard_normal(len(times)) * 10 ** (-3 * times / _REVERBERATION)
    echo[times < 0.005] = 0
    echo *= 10 ** (-_DIRECT_OVER_ROOM_DB / 20) / np.linalg.norm(echo)
    echo[0] = 1
    size = 1 << (len(sound) + len(echo)).bit_length()
    wet = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(echo, size))[: len(sound)]
    slope = np.maximum(np.fft.rfftfreq(size, 1 / rate), 40) ** -0.5
    pink = np.fft.irfft(np.fft.rfft(chance.standard_normal(size)) * slope)[: len(sound)]
    mains = 2 * np.pi * 60 * np.arange(len(sound)) / rate
    hum = np.sin(mains) + np.sin(2 * mains) + 0.5 * np.sin(3 * mains)
    return wet + noise * (0.9 * pink / pink.std() + 0.44 * hum / hum.std())


def capture_flags(sound, path, loops=False):
    """For a Chromium whose microphone gives this sound, from its start each time that it opens."""
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((32767 * np.clip(sound, -1, 1)).astype("<i2").tobytes())
    source = f"{path}" if loops else f"{path}%noloop"
    return ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={source}"]
