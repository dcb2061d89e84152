"""Adds up the notes of a Phrase, and keeps the sum from clipping."""

from collections.abc import Callable

import numpy as np

from woodshed.errors import WoodshedError
from woodshed.music.phrase import BAND, BASS, DRUMS, PIANO, SOLO, Phrase, Tone
from woodshed.sound.kit import drum_note
from woodshed.sound.note_cache import NoteCache, Voice
from woodshed.sound.pitched import voice_of
from woodshed.sound.room import shipped_room
from woodshed.sound.samples import SAMPLE_RATE, Samples, frames

# Room below full scale for the peaks that a browser's resampler finds between samples.
CEILING = 0.89
LONGEST_PHRASE = 3600.0

# Space is made at the start for a cymbal on the last beat, as growing means copying.
_USUAL_RING = 4.0
_LIMITER_BLOCK = 256
# In dB a second. Recovery is slower than a piano's decay, so a limited chord still dies away.
_LIMITER_ATTACK = 200.0
_LIMITER_RECOVERY = 2.0

_VOICES: dict[int, Voice] = {
    PIANO: NoteCache(voice_of("piano"), max_bytes=64 * 2**20),
    BASS: NoteCache(voice_of("bass"), max_bytes=16 * 2**20),
    SOLO: NoteCache(voice_of("vibraphone"), max_bytes=24 * 2**20),
    DRUMS: drum_note,  # which keeps its own strokes
}


def mix(phrase: Phrase, progress: Callable[[float], None] | None = None) -> Samples:
    """The sound of a phrase, until its last note has died away. Safe to call from any thread.

    `progress` is told the share of the notes that are done.
    """
    for tone in phrase.tones:
        _check(tone)
    # In MIDI, a note with no velocity is no note.
    tones = sorted(tone for tone in phrase.tones if tone.velocity)
    sound = np.zeros(frames(phrase.length + _USUAL_RING), np.float32)
    end = frames(phrase.length)
    for done, tone in enumerate(tones):
        if progress:
            progress(done / len(tones))
        # Lengths that differ by a rounding error should share a cached note.
        note = _VOICES[tone.channel](tone.pitch, tone.velocity, round(tone.length, 2))
        start = frames(tone.start)
        end = max(end, start + len(note))
        if end > len(sound):
            sound = np.pad(sound, (0, end - len(sound)))
        sound[start : start + len(note)] += note
    sound = shipped_room().around(sound[:end]) if tones else sound[:end]
    _limit(sound)
    return sound


def _check(tone: Tone) -> None:
    if tone.channel not in _VOICES:
        known = ", ".join(f"{channel} ({BAND[channel].name})" for channel in _VOICES)
        raise WoodshedError(f"No instrument plays on channel {tone.channel}; use {known}.")
    if not (0 <= tone.pitch <= 127 and 0 <= tone.velocity <= 127):
        raise WoodshedError(
            f"A note has pitch {tone.pitch} and velocity {tone.velocity}; each must be 0 to 127."
        )
    if not (tone.start >= 0 and tone.length >= 0 and tone.end <= LONGEST_PHRASE):
        raise WoodshedError(
            f"A note runs from {tone.start:g} to {tone.end:g} seconds; "
            f"sound must run forwards, within 0 to {LONGEST_PHRASE:g} seconds."
        )


def _limit(sound: Samples) -> None:
    """Turns the volume down smoothly, just ahead of any peak that would pass the ceiling."""
    starts = np.arange(0, len(sound), _LIMITER_BLOCK)
    peaks = np.maximum(np.maximum.reduceat(sound, starts), -np.minimum.reduceat(sound, starts))
    if not (peaks > CEILING).any():
        return
    excess = 20 * np.log10(np.maximum(peaks / CEILING, 1), dtype=np.float64)
    # The gain is set at the blocks' edges, and each edge must suit the block on either side.
    cut = np.maximum(np.append(excess, 0), np.insert(excess, 0, 0))
    seconds = np.arange(len(cut)) * _LIMITER_BLOCK / SAMPLE_RATE
    recovery, attack = seconds * _LIMITER_RECOVERY, seconds * _LIMITER_ATTACK
    cut = np.maximum.accumulate(cut + recovery) - recovery
    cut = np.maximum.accumulate((cut - attack)[::-1])[::-1] + attack
    edges = (10 ** (-cut / 20)).astype(np.float32)
    gain = np.outer(np.diff(edges), np.arange(_LIMITER_BLOCK, dtype=np.float32) / _LIMITER_BLOCK)
    gain += edges[:-1, np.newaxis]
    sound *= gain.ravel()[: len(sound)]
