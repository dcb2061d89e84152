"""Measures FluidR3's sampled piano and writes sounds/piano.toml.

Run from the top of the checkout: python -m scripts.fit_piano
"""

import argparse
import itertools
from dataclasses import replace
from pathlib import Path

import numpy as np

from scripts.note_analysis import (
    decibels,
    envelope_window,
    envelopes,
    loudness,
    partials_of,
    string_of,
)
from scripts.sampled_piano import HOLD, SOUND_FONT, sampled_notes
from woodshed.resources import shipped_folder
from woodshed.sound.piano import Floats, frequency
from woodshed.sound.piano_model import Register
from woodshed.sound.samples import SAMPLE_RATE, Samples, frames

VELOCITY = 80
SOFT_VELOCITY = 50
# The font stretches each recording over a few keys. This is one key of each, and the top one.
REGISTERS = {top - 1: top for top in range(26, 79, 4)} | {82: 84, 88: 90, 93: 94, 99: 108}

# The RMS level of middle C's first half second, in dB.
MIDDLE_C_LEVEL = -21.0
MOST_PARTIALS = 120
FAINTEST_PARTIAL = -62
KNOCK_BANDS = 62.5 * 2.0 ** np.arange(8)
# Errors are weighed on amplitude to this power: between the linear and the dB scales.
COMPRESSION = 0.3
# A wider beat, by either measure, would pull the first partial out of tune.
FIRST_BEAT_CENTS = 1.8
FIRST_BEAT_HERTZ = 1.0
FASTEST_BEAT = 5.0
FASTEST_HANDOVER = 100
# A first partial that is lost in the knock is raised to this level, against the second.
FIRST_PARTIAL_FLOOR = -18

HEADER = """\
# The built-in piano. Written by scripts/fit_piano.py: change that, not this. See docs/piano.md.
# Measured from the piano of the FluidR3 Mono sound font (MIT licence),
# © 2000-2002, 2008 Frank Wen; mono version © 2014-2017 Michael Cowgill.
# Levels are in dB, decays in dB a second, frequencies in Hz and times in seconds.
format = 1

[touch]
velocity = {velocity}  # the blow at which the registers were measured
loudness_exponent = {loudness_exponent:.2f}  # amplitude goes as velocity to this power
damper_decay = {damper_decay:.0f}
# Chosen, not fitted: the font's tone does not change with velocity.
felt_corner = 1500  # the hammer is a low-pass filter with this corner,
felt_exponent = 0.9  # which moves as velocity to this power

# Chosen, not fitted.
[room]
level = -16  # of the reflections, against the direct sound
reverb_time = 0.6  # to fall by 60 dB
lowest = 250  # the reflections fall away outside this band
highest = 3500

# A register gives its tone to every key above the last register, up to top_key.
#   key            the MIDI key that was measured
#   inharmonicity  B: partial n lies at n √(1 + B n²); interpolated between the measured keys
#   gain           brings the register onto a smooth curve of loudness
#   attack         the time that the sound takes to rise
#   knock          the hammer's noise, by octave: [centre, level, decay]
#   partials       from the first up, each a prompt mode and an aftersound that beats against it:
#                  [level, decay, aftersound's relative level, its decay, beat, its phase in turns]
"""


def mode_pair(shapes: Floats, seconds: Floats) -> Floats:
    """Compressed envelopes, for rows of (log decay, level, log decay, root of beat, turn)."""
    decay, level, after_decay, beat, turn = shapes.T[:, :, np.newaxis].astype(np.float32)
    seconds = seconds.astype(np.float32)
    prompt = np.exp(np.maximum(-np.exp(decay) * seconds / 8.686, -20))
    after = np.exp(np.maximum((level - np.exp(after_decay) * seconds) / 8.686, -20))
    cross = 2 * prompt * after * np.cos(2 * np.pi * (beat**2 * seconds + turn))
    return np.maximum(prompt**2 + after**2 + cross, 1e-14) ** (COMPRESSION / 2)


def fit_partials(sound: Samples, key: int) -> Floats:
    """Fits two modes to each partial's envelope: the best of a grid, then a shrinking search."""
    first = envelope_window(key) / 2 + attack_of(sound) / 2
    seconds = first + np.linspace(0, 1, 110) ** 1.8 * (HOLD - 0.1 - first)
    measured = envelopes(sound, key, partials_of(sound, key, MOST_PARTIALS), seconds)
    peaks = decibels(measured.max(axis=1))
    measured = measured[: np.flatnonzero(peaks > peaks.max() + FAINTEST_PARTIAL)[-1] + 1]

    lowest = np.array([np.log(2), -50, np.log(2), 0, -np.inf])
    highest = np.array([np.log(900), 3, np.log(200), np.sqrt(FASTEST_BEAT), np.inf])
    first_beat = min(frequency(key) * (2 ** (FIRST_BEAT_CENTS / 1200) - 1), FIRST_BEAT_HERTZ)
    axes = (
        np.log(np.geomspace(3, 500, 12)),
        [-36, -27, -20, -14, -9, -4],
        np.log(np.geomspace(2, 64, 6)),
        np.linspace(0, np.sqrt(FASTEST_BEAT), 18),
        np.arange(6) / 6,
    )
    grid = np.array(list(itertools.product(*axes)))
    curves = mode_pair(grid, seconds)
    curves /= np.linalg.norm(curves, axis=1, keepdims=True)
    random = np.random.default_rng(key)
    rows = []
    for index, target in enumerate((measured**COMPRESSION).astype(np.float32)):
        highest[3] = np.sqrt(FASTEST_BEAT if index else first_beat)
        best = grid[np.argmax((curves @ target) * (grid[:, 3] <= highest[3]))]
        for reach in np.geomspace(1, 0.05, 14):
            steps = random.standard_normal((120, 5)) * [0.3, 3, 0.3, 0.06, 0.1] * reach
            tries = np.vstack([best, np.clip(best + steps, lowest, highest)])
            tried = mode_pair(tries, seconds)
            best = tries[np.argmax(tried @ target / np.linalg.norm(tried, axis=1))]
        curve = mode_pair(best[np.newaxis], seconds)[0]
        level = decibels(curve @ target / (curve @ curve)) / COMPRESSION
        rows.append([level, np.exp(best[0]), best[1], np.exp(best[2]), best[3] ** 2, best[4] % 1])
    if decibels(np.median(measured[0]) / np.median(measured[1])) < 1.5 * FIRST_PARTIAL_FLOOR:
        rows[0] = [rows[1][0] + FIRST_PARTIAL_FLOOR, *rows[1][1:4], 0, 0]
    # Handing over to an aftersound that is out of step bends the pitch, the more the faster it is.
    if rows[0][1] > FASTEST_HANDOVER:
        rows[0][5] = 0
    return np.array(rows)


def attack_of(sound: Samples) -> float:
    """The length of a fade-in that reaches half its height when the sound does."""
    size = np.abs(sound[: frames(0.1)])
    return float(np.clip(2 * np.argmax(size > size.max() / 2) / SAMPLE_RATE, 0.003, 0.03))


def fit_knock(sound: Samples, key: int) -> Floats:
    """The level and decay of the noise between the partials, in each octave."""
    window = np.hanning(frames(max(10 / frequency(key), 0.05))) ** 2
    hertz = np.fft.rfftfreq(len(window), 1 / SAMPLE_RATE)
    clearance = np.abs(hertz[:, np.newaxis] - partials_of(sound, key, 400)).min(axis=1)
    between = clearance > 3.2 * hertz[1]
    starts = np.arange(0, 0.4, 0.025)
    parts = np.array([sound[frames(start) :][: len(window)] for start in starts])
    density = np.abs(np.fft.rfft(parts * window)) ** 2 * 2 / SAMPLE_RATE / (window @ window)
    seconds = starts + len(window) / 2 / SAMPLE_RATE
    rows = []
    for centre in KNOCK_BANDS:
        band = between & (hertz > centre / 2**0.5) & (hertz < centre * 2**0.5)
        if band.any():
            # The median passes over stray partials; for noise it is ln 2 of the mean.
            power = np.median(density[:, band], axis=1) / np.log(2) * centre / 2**0.5
            levels = decibels(np.sqrt(power))
            decay = np.clip(-np.polyfit(seconds, levels, 1)[0], 20, 200)
            rows.append([centre, np.mean(levels + decay * seconds), decay])
    return np.array(rows)


def fit_register(sound: Samples, key: int) -> Register:
    return Register(
        key=key,
        top_key=REGISTERS[key],
        inharmonicity=string_of(sound, key)[1],
        gain=0.0,
        attack=attack_of(sound),
        knock=fit_knock(sound, key),
        partials=fit_partials(sound, key),
    )


def evened(registers: list[Register], sounds: list[Samples]) -> list[Register]:
    """The font jumps by up to 6 dB between neighbouring keys, which would unbalance chords."""
    keys = [register.key for register in registers]
    levels = [loudness(sound) for sound in sounds]
    curve = np.polynomial.Polynomial.fit(keys, levels, 2)
    return [
        replace(register, gain=MIDDLE_C_LEVEL + curve(register.key) - curve(60) - level)
        for register, level in zip(registers, levels, strict=True)
    ]


def damper_decay(sound: Samples) -> float:
    return (
        loudness(sound[frames(HOLD + 0.02) :], 0.05) - loudness(sound[frames(HOLD + 0.12) :], 0.05)
    ) / 0.1


def register_text(register: Register) -> str:
    def rows(table: Floats, places: list[int]) -> str:
        cells = ([f"{x:.{n}f}" for x, n in zip(row, places, strict=True)] for row in table)
        return "[\n" + "".join(f"  [{', '.join(row)}],\n" for row in cells) + "]"

    return f"""
[[register]]
key = {register.key}
top_key = {register.top_key}
inharmonicity = {register.inharmonicity:.3g}
gain = {register.gain:.1f}
attack = {register.attack:.4f}
knock = {rows(register.knock, [1, 1, 0])}
partials = {rows(register.partials, [1, 1, 1, 1, 2, 2])}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--font", type=Path, default=SOUND_FONT)
    parser.add_argument("--output", type=Path, default=shipped_folder("sounds") / "piano.toml")
    arguments = parser.parse_args()

    notes = [(key, velocity) for velocity in (VELOCITY, SOFT_VELOCITY) for key in REGISTERS]
    played = sampled_notes(notes, arguments.font)
    sounds, soft = played[: len(REGISTERS)], played[len(REGISTERS) :]
    drop = np.median([loudness(a) - loudness(b) for a, b in zip(sounds, soft, strict=True)])
    header = HEADER.format(
        velocity=VELOCITY,
        loudness_exponent=drop / decibels(VELOCITY / SOFT_VELOCITY),
        damper_decay=np.median([damper_decay(sound) for sound in sounds]),
    )
    registers = [fit_register(sound, key) for sound, key in zip(sounds, REGISTERS, strict=True)]
    text = header + "".join(map(register_text, evened(registers, sounds)))
    arguments.output.write_text(text, encoding="utf-8")
    print(f"Wrote {sum(len(each.partials) for each in registers)} partials to {arguments.output}")


if __name__ == "__main__":
    main()
