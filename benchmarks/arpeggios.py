"""Arpeggios on FluidR3's instruments, in a room, and the marking of what is heard in them."""

import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import mido
import numpy as np

from benchmarks.results import CannotMeasureError
from support.microphone import RATE, in_a_room

SOUND_FONT = Path("/usr/share/sounds/sf2/FluidR3_GM.sf2")
# General MIDI's program, and the lowest and highest keys that it sounds.
INSTRUMENTS = {
    "Soprano saxophone": (64, 56, 87),
    "Alto saxophone": (65, 49, 80),
    "Tenor saxophone": (66, 44, 75),
    "Baritone saxophone": (67, 37, 68),
    "Trumpet": (56, 52, 82),
    "Trombone": (57, 40, 70),
    "Flute": (73, 60, 93),
    "Clarinet": (71, 50, 89),
    "Guitar": (25, 40, 76),
    "Voice": (53, 45, 79),
}
_CHORDS = ((0, 4, 7, 11), (0, 4, 7, 10), (0, 3, 7, 10), (0, 3, 6, 10), (0, 3, 6, 9), (0, 4, 7, 9))
_LEVEL, _NOISE = 0.05, 0.005  # RMS: 20 dB apart
_BEND_A_CENT = 8192 / 200


class Played(NamedTuple):
    start: float
    end: float
    key: int


@dataclass
class Score:
    """What became of some notes. `delays` has one for each that was right."""

    delays: list[float] = field(default_factory=list)
    wrong: int = 0
    doubtful: int = 0
    missed: int = 0
    extra: int = 0
    held_in_error: int = 0  # of the wrong and the extra: only these could cost a mark


def arpeggios(instrument: str, chords: int, seed: int) -> tuple[np.ndarray, list[Played]]:
    """Half are slurred, or on the guitar left to ring. Each note has its own tuning and vibrato."""
    program, lowest, highest = INSTRUMENTS[instrument]
    chance = np.random.default_rng([seed, program])
    events = [(0.0, mido.Message("program_change", channel=n, program=program)) for n in range(4)]
    notes, now = [], 0.7
    for number, root in enumerate(np.linspace(lowest, highest - 11, chords).round().astype(int)):
        steps = _CHORDS[chance.integers(len(_CHORDS))][:: chance.choice([1, 1, -1])]
        length, is_slurred = chance.uniform(0.35, 0.6), number % 2 == 1
        last_end = now + len(steps) * length
        for channel, step in enumerate(steps):
            end = now + length - (0 if is_slurred else 0.07)
            notes.append(Played(now, now + length, int(root + step)))
            end = last_end if is_slurred and instrument == "Guitar" else end
            events += _messages(notes[-1], end, channel, chance)
            now += length
        now += 0.6
    dry = _rendered(events, now)
    playing = np.concatenate([dry[int(start * RATE) : int(end * RATE)] for start, end, _ in notes])
    return in_a_room(dry * _LEVEL / playing.std(), chance, _NOISE), notes


def score(notes: Sequence[Played], reports: Sequence[Mapping[str, Any]]) -> Score:
    """A note goes by the first that is heard during it. Any of another name after that is extra."""
    result = Score()
    told = [report for report in reports if report["kind"] == "note"]
    starts = [note.start + 0.05 for note in notes]
    for index, note in enumerate(notes):
        until = starts[index + 1] if index + 1 < len(notes) else note.end + 0.6
        during = [each for each in told if starts[index] <= each["at"] < until]
        heard = [each for each in during if each["stage"] == "heard"]
        others = [each for each in heard if (each["key"] - note.key) % 12]
        if not heard:
            is_doubted = any(each["stage"] in ("between", "unclear") for each in during)
            result.doubtful += is_doubted
            result.missed += not is_doubted
        elif heard[0] in others:
            result.wrong += 1
        else:
            result.delays.append(heard[0]["at"] - note.start)
        result.extra += sum(each is not heard[0] for each in others)
        # The note before may be held only now, under its right name or a wrong one.
        right = {each.key % 12 for each in notes[max(0, index - 1) : index + 1]}
        right -= {each["key"] % 12 for each in others}
        held = [each["key"] % 12 for each in during if each["stage"] == "held"]
        result.held_in_error += sum(key not in right for key in held)
    return result


def _messages(
    note: Played, end: float, channel: int, chance: np.random.Generator
) -> list[tuple[float, mido.Message]]:
    off, depth = chance.uniform(-30, 30), chance.uniform(10, 25)
    speed, phase = chance.uniform(5, 6.5), chance.uniform(0, 2 * np.pi)
    times = np.arange(note.start - 0.005, end + 0.1, 0.005)
    bends = _BEND_A_CENT * (off + depth * np.sin(2 * np.pi * speed * times + phase))
    key = {"channel": channel, "note": note.key}
    return [
        *(
            (float(time), mido.Message("pitchwheel", channel=channel, pitch=int(bend)))
            for time, bend in zip(times, bends, strict=True)
        ),
        (note.start, mido.Message("note_on", velocity=int(chance.integers(70, 105)), **key)),
        (end, mido.Message("note_off", **key)),
    ]


def _rendered(events: list[tuple[float, mido.Message]], seconds: float) -> np.ndarray:
    if not shutil.which("fluidsynth") or not SOUND_FONT.is_file():
        raise CannotMeasureError("install fluidsynth and fluid-soundfont-gm")
    song = mido.MidiFile(ticks_per_beat=500)  # at the default tempo, a tick is a millisecond
    track, last = song.add_track(), 0
    for time, message in sorted(events, key=lambda event: event[0]):
        track.append(message.copy(time=round(1000 * time) - last))
        last = round(1000 * time)
    track.append(mido.MetaMessage("marker", time=1000))
    with tempfile.TemporaryDirectory() as folder:
        midi, raw = Path(folder, "notes.mid"), Path(folder, "notes.raw")
        song.save(midi)
        options = f"-niq -R0 -C0 -g1 -r{RATE} -Ofloat -Traw".split()
        subprocess.run(["fluidsynth", *options, "-F", raw, SOUND_FONT, midi], check=True)
        return np.fromfile(raw, np.float32).reshape(-1, 2).mean(axis=1)[: int(seconds * RATE)]
