"""Plays FluidR3's sampled piano through FluidSynth, as the reference to fit and compare with."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import mido
import numpy as np

from woodshed.sound.samples import SAMPLE_RATE, Samples, frames

SOUND_FONT = Path("/usr/share/sounds/sf3/FluidR3Mono_GM.sf3")
HOLD = 3.5
_SLOT = 5.0


def sampled_notes(notes: list[tuple[int, int]], font: Path = SOUND_FONT) -> list[Samples]:
    """Each (pitch, velocity), dry, held for HOLD seconds and cut to begin where it sounds."""
    if not shutil.which("fluidsynth") or not font.is_file():
        raise SystemExit(f"This needs fluidsynth and {font} (Debian: fluidr3mono-gm-soundfont).")
    # At the default tempo, this makes a tick a millisecond.
    song = mido.MidiFile(ticks_per_beat=500)
    track = song.add_track()
    for pitch, velocity in notes:
        track.append(mido.Message("note_on", note=pitch, velocity=velocity))
        track.append(mido.Message("note_off", note=pitch, time=round(HOLD * 1000)))
        track.append(mido.MetaMessage("marker", time=round((_SLOT - HOLD) * 1000)))
    with tempfile.TemporaryDirectory() as folder:
        midi, raw = Path(folder, "notes.mid"), Path(folder, "notes.raw")
        song.save(midi)
        options = f"-niq -R0 -C0 -g1 -r{SAMPLE_RATE} -Ofloat -Traw"
        subprocess.run(["fluidsynth", *options.split(), "-F", raw, font, midi], check=True)
        sound = np.fromfile(raw, np.float32).reshape(-1, 2).mean(axis=1)
    slots = (sound[frames(index * _SLOT) :][: frames(_SLOT)] for index in range(len(notes)))
    return [slot[np.argmax(np.abs(slot) > 0.01 * np.abs(slot).max()) :] for slot in slots]
