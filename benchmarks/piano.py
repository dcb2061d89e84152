"""Compares the built-in piano with FluidR3's sampled one, and measures its tuning and speed.

Run from the top of the checkout: python -m benchmarks.piano [--picture piano.png]
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from scripts.fit_piano import REGISTERS, SOFT_VELOCITY, VELOCITY
from scripts.note_analysis import (
    centroid,
    cents_off,
    decibels,
    envelopes,
    loudness,
    partials_of,
    string_of,
)
from scripts.sampled_piano import HOLD, SOUND_FONT, sampled_notes
from woodshed.music.phrase import Phrase, Tone
from woodshed.sound.piano import Floats, frequency, piano_note
from woodshed.sound.piano_model import shipped_model
from woodshed.sound.samples import SAMPLE_RATE, Samples, frames, times
from woodshed.sound.wav import wav_bytes

KEYS = range(21, 109)
UNFITTED_KEYS = [key for key in KEYS if key not in REGISTERS]
UNFITTED_VELOCITIES = (35, 110)
COMPARED = 3.0
# Differences are not counted where both sounds are this far below the reference's peak.
RANGE_DB = 60

Note = tuple[int, int]


def built_in(pitch: int, velocity: int) -> Samples:
    return piano_note(pitch, velocity, HOLD)


def without_its_register(pitch: int, velocity: int) -> Samples:
    """Our note, from a model that holds nothing measured from this key's recording."""
    model = shipped_model()
    others = tuple(each for each in model.registers if each is not model.register(pitch))
    return piano_note(pitch, velocity, HOLD, replace(model, registers=others))


def plain_tone(pitch: int, velocity: int) -> Samples:
    """The baseline: exact harmonics at 1/n, with one decay, which is quicker for higher keys."""
    seconds = times(frames(HOLD)).astype(float)
    numbers = range(1, min(int(12_000 / frequency(pitch)), 30) + 1)
    tone = sum(np.sin(2 * np.pi * n * frequency(pitch) * seconds) / n for n in numbers)
    decay = 12 * 2 ** ((pitch - 60) / 24)
    return (tone * 10 ** (-decay * seconds / 20)).astype(np.float32)


def as_loud_as(sound: Samples, reference: Samples) -> Samples:
    return sound * 10 ** ((loudness(reference) - loudness(sound)) / 20)


def spectrogram(sound: Samples, size: int = 2048) -> Floats:
    parts = np.lib.stride_tricks.sliding_window_view(sound, size)[:: size // 4]
    return decibels(np.abs(np.fft.rfft(parts * np.hanning(size))).T / size * 4)


def level_curve(sound: Samples) -> Floats:
    """The RMS level of every 50 ms."""
    parts = sound[: frames(COMPARED)].reshape(-1, frames(0.05))
    return decibels(parts.std(axis=1))


def partial_curves(sound: Samples, pitch: int) -> Floats:
    """The level of each of the first partials, every 20 ms."""
    count = int(np.clip(8000 / frequency(pitch), 1, 12))
    hertz = partials_of(sound, pitch, count)
    return decibels(envelopes(sound, pitch, hertz, np.arange(0.02, COMPARED, 0.02)))


def distance(ours: Floats, reference: Floats) -> float:
    """The mean difference in dB, wherever either is within range of the reference's peak."""
    floor = reference.max() - RANGE_DB
    difference = np.abs(np.maximum(ours, floor) - np.maximum(reference, floor))
    return float(difference[np.maximum(ours, reference) > floor].mean())


def differences(sound: Samples, reference: Samples, pitch: int) -> list[float]:
    sound, reference = (each[: frames(HOLD)] for each in (as_loud_as(sound, reference), reference))
    ours, theirs = partial_curves(sound, pitch), partial_curves(reference, pitch)
    return [
        distance(ours[:, :15].mean(axis=1), theirs[:, :15].mean(axis=1)),
        distance(ours, theirs),
        distance(level_curve(sound), level_curve(reference)),
        distance(*(spectrogram(each[: frames(COMPARED)]) for each in (sound, reference))),
        100 * abs(string_of(sound, pitch)[1] / string_of(reference, pitch)[1] - 1),
    ]


def report_likeness(sampled: dict[Note, Samples]) -> None:
    fitted = [(key, VELOCITY) for key in REGISTERS]
    unfitted = [(key, VELOCITY) for key in UNFITTED_KEYS]
    trials: list[tuple[str, Callable[[int, int], Samples], list[Note]]] = [
        ("Fitted keys", built_in, fitted),
        ("Other keys", built_in, unfitted),
        *(
            (f"Other keys, velocity {v}", built_in, [(key, v) for key in UNFITTED_KEYS[::3]])
            for v in UNFITTED_VELOCITIES
        ),
        ("Own recording left out", without_its_register, fitted),
        ("Baseline: plain harmonic tone", plain_tone, unfitted),
    ]
    print("| Median difference | Notes | Partial levels | Partial envelopes | Envelope ", end="")
    print("| Spectrogram | Inharmonicity |\n|---|---|---|---|---|---|---|")
    for name, voice, notes in trials:
        rows = [differences(voice(*note), sampled[note], note[0]) for note in notes]
        *levels, stiffness = np.median(rows, axis=0)
        cells = [name, str(len(notes)), *(f"{x:.1f} dB" for x in levels), f"{stiffness:.0f}%"]
        print(f"| {' | '.join(cells)} |")


def report_tuning_and_touch(sampled: dict[Note, Samples]) -> None:
    cents = [
        abs(cents_off(piano_note(key, velocity, 1.5), key))
        for key in KEYS
        for velocity in (30, 80, 127)
    ]
    print(f"\nTuning, {len(cents)} notes: median {np.median(cents):.2f}, worst {max(cents):.2f} c")
    soft, hard = UNFITTED_VELOCITIES
    for name, voice in ("built in", built_in), ("sampled", lambda *note: sampled[note]):
        pairs = [(voice(key, soft), voice(key, hard)) for key in UNFITTED_KEYS[::3]]
        louder = np.median([loudness(b) - loudness(a) for a, b in pairs])
        brighter = np.median([centroid(b) / centroid(a) for a, b in pairs])
        print(f"Velocity {soft} to {hard}, {name}: {louder:+.1f} dB, centroid x{brighter:.2f}")


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def report_speed() -> None:
    print(f"First note, with loading the model: {milliseconds(piano_note, 60, 80, 2):.0f} ms")
    cold = [milliseconds(piano_note, key, 80, 2) for key in KEYS]
    print(f"Uncached 2 s note: median {np.median(cold):.1f} ms, worst {max(cold):.1f} ms")
    chord = Phrase(tuple(Tone(0, 2, pitch) for pitch in (36, 48, 58, 64, 67, 69, 74)))
    first, *warm = (milliseconds(wav_bytes, chord) for _ in range(101))
    print(f"2 s chord of 7 notes to WAV: uncached {first:.0f} ms, cached {np.median(warm):.1f} ms")
    random = np.random.default_rng(0)
    tones = (
        Tone(bar * 2.0, 1.9, int(pitch))
        for bar in range(300)
        for pitch in random.choice(range(36, 89), 5, replace=False)
    )
    print(
        f"300 chords (10 minutes) to WAV: {milliseconds(wav_bytes, Phrase(tuple(tones))):.0f} ms\n"
    )


def draw(sampled: dict[Note, Samples], path: Path) -> None:
    pitches = (36, 48, 60, 70, 80, 87)
    figure = Figure(figsize=(20, 12), layout="constrained")
    for column, pitch in zip(figure.subplots(4, len(pitches)).T, pitches, strict=True):
        reference = sampled[pitch, VELOCITY]
        ours = as_loud_as(piano_note(pitch, VELOCITY, HOLD), reference)
        top = spectrogram(reference).max()
        for row, (name, sound, line) in enumerate(
            [("sampled", reference, ":"), ("ours", ours, "-")]
        ):
            column[row].imshow(
                spectrogram(sound[: frames(4)]),
                origin="lower",
                aspect="auto",
                extent=(0, 4, 0, SAMPLE_RATE / 2),
                vmin=top - 80,
                vmax=top,
            )
            column[row].set(title=f"Key {pitch}, {name}", ylim=(0, 9000))
            column[2].plot(np.arange(0, COMPARED, 0.05), level_curve(sound), line, label=name)
            for number, curve in enumerate(partial_curves(sound, pitch)[:4]):
                column[3].plot(np.arange(0.02, COMPARED, 0.02), curve, f"C{number}{line}")
        column[2].set(title="Level, dB")
        column[2].legend()
        column[3].set(title="First four partials, dB", xlabel="seconds", ylim=(-100, -20))
    figure.savefig(path, dpi=80)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--font", type=Path, default=SOUND_FONT)
    parser.add_argument("--picture", type=Path, help="write spectrograms and envelopes here")
    arguments = parser.parse_args()
    assert not {VELOCITY, SOFT_VELOCITY} & set(UNFITTED_VELOCITIES)

    report_speed()
    notes = [(key, VELOCITY) for key in KEYS]
    notes += [(key, velocity) for key in UNFITTED_KEYS[::3] for velocity in UNFITTED_VELOCITIES]
    sampled = dict(zip(notes, sampled_notes(notes, arguments.font), strict=True))
    if arguments.picture:
        draw(sampled, arguments.picture)
    report_likeness(sampled)
    report_tuning_and_touch(sampled)


if __name__ == "__main__":
    main()
