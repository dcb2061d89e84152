"""Moves a tune to another key, or writes it for a transposing instrument."""

from dataclasses import replace
from functools import lru_cache

from woodshed.theory.chord import Chord
from woodshed.theory.display import Display
from woodshed.theory.keys import Key
from woodshed.theory.notes import Note
from woodshed.tunes.bars import Held
from woodshed.tunes.tune import Tune

_IN_FIFTHS = "FCGDAEB"
# Places on the line of fifths, where C is 0.
_EVERYDAY = range(-6, 11)  # G♭ to A♯
_MOST_IN_A_SIGNATURE = 6


def usual_key(pitch_class: int, minor: bool) -> Key:
    """With up to five sharps or six flats."""
    return Key(_note((7 * pitch_class - 3 * minor + 6) % 12 - 6 + 3 * minor), minor)


def in_key(tune: Tune, tonic: Note) -> Tune:
    """It stays major or minor."""
    if not (fifths := _place(tonic) - _place(tune.key.tonic)):
        return tune
    key = Key(tonic, tune.key.minor)
    bars = tuple(
        replace(
            bar,
            chords=tuple(Held(c and moved(c, fifths, key), beats) for c, beats in bar.chords),
        )
        for bar in tune.bars
    )
    return replace(tune, key=key, bars=bars)


def written_for(tune: Tune, instrument: str) -> Tune:
    """The part for a C, Bb, Eb or F instrument, in a key that its player would be given."""
    if not (fifths := Display(instrument=instrument).fifths):
        return tune
    key = Key(_note(_place(tune.key.tonic) + fifths), tune.key.minor)
    if abs(key.signature) > _MOST_IN_A_SIGNATURE:
        key = usual_key(key.tonic.pitch_class, key.minor)
    return in_key(tune, key.tonic)


@lru_cache(maxsize=4096)
def moved(chord: Chord, fifths: int, key: Key) -> Chord:
    """By the exact interval, unless that gives a name such as F♭ which the new key lacks."""
    own = range(key.signature - 1, key.signature + 6)

    def plain(place: int) -> int:
        while place not in _EVERYDAY and (place not in own or not -8 <= place <= 12):
            place += 12 if place < 0 else -12
        return place

    root = plain(_place(chord.tonic) + fifths)
    alone = Chord(_note(root), chord.type)
    if not chord.bass:
        return alone
    bass = _place(chord.bass) + root - _place(chord.tonic)
    return replace(alone, bass=_note(bass if _note(bass) in alone.notes else plain(bass)))


def _place(note: Note) -> int:
    return _IN_FIFTHS.index(note.letter) - 1 + 7 * note.accidental


def _note(place: int) -> Note:
    accidental, letter = divmod(place + 1, 7)
    return Note(_IN_FIFTHS[letter], accidental)
