"""Searches the neck for the shapes that play a chord, and puts the most useful first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from woodshed.frets.customs import customs
from woodshed.frets.fingering import fingering
from woodshed.frets.instruments import REACH, Frets, Fretted, Place, places_in
from woodshed.theory.chord import Chord
from woodshed.theory.grading import ANY, ROOT_POSITION
from woodshed.theory.notes import Note

MOST_SHAPES = 6


@dataclass(frozen=True, slots=True)
class ChordShape:
    """A fret and a finger for each string. An open one has 0 for both, and a muted one None."""

    frets: Frets
    fingers: Frets

    @property
    def held(self) -> dict[int, list[Place]]:
        """What each finger holds. More than one place is a barre."""
        held: dict[int, list[Place]] = {}
        for place in places_in(self.frets):
            if finger := self.fingers[place.string]:
                held.setdefault(finger, []).append(place)
        return held


def shapes_of(chord: Chord, instrument: Fretted, voicing: str = ANY) -> tuple[ChordShape, ...]:
    """The best few, or none. Each is a right answer to Play it, with that voicing."""
    return _shapes(_as_voiced(chord, voicing), instrument)


def first_shape(chord: Chord, instrument: Fretted, voicing: str = ANY) -> ChordShape | None:
    return next(iter(shapes_of(chord, instrument, voicing)), None)


def why_no_shape(chord: Chord, instrument: Fretted, voicing: str = ANY) -> str:
    """For a chord that has none."""
    chord = _as_voiced(chord, voicing)
    needed, strings, name = _needed(chord), len(instrument.strings), instrument.name
    if len(needed) > strings:
        return f"It needs {len(needed)} notes, and a {name} has {strings} strings."
    if chord.bass and _shapes(replace(chord, bass=None), instrument):
        return f"With that bass at the bottom, it is out of a hand's reach on a {name}."
    return f"The {len(needed)} notes that it needs are out of a hand's reach on a {name}."


def _as_voiced(chord: Chord, voicing: str) -> Chord:
    return replace(chord, bass=chord.bass or chord.root) if voicing == ROOT_POSITION else chord


def _needed(chord: Chord) -> tuple[Note, ...]:
    """One for each sound."""
    notes = [note for note in chord.notes if note not in chord.optional_notes]
    notes += [chord.bass] if chord.bass else []
    return tuple({note.pitch_class: note for note in notes}.values())


@lru_cache(maxsize=2048)
def _shapes(chord: Chord, instrument: Fretted) -> tuple[ChordShape, ...]:
    # A guitar's chord stands on its root if it can. A ukulele has no bass to speak of.
    bass = chord.bass or (None if instrument.is_re_entrant else chord.root)
    found = _ranked(chord, instrument, bass)
    if not found and bass and not chord.bass:
        found = _ranked(chord, instrument, None)
    usual = customs(instrument)
    kept: list[ChordShape] = []
    for shape in found:
        if shape.frets in usual or not any(_are_alike(shape, other) for other in kept):
            kept.append(shape)
            if len(kept) == MOST_SHAPES:
                break
    return tuple(kept)


def _ranked(chord: Chord, instrument: Fretted, bass: Note | None) -> list[ChordShape]:
    usual, ranked = customs(instrument), []
    voiced = {note.pitch_class for note in chord.voiced_notes}
    spare = {note.pitch_class for note in chord.optional_notes}
    # With none of its tensions, an altered chord would be a plain seventh.
    one_of = spare if chord.type.suffix == "7alt" else set()
    # With no bass to tell them apart, a ukulele's C6 without its fifth is its Am.
    for_thinness = 30 if instrument.is_re_entrant else 14
    for frets in _candidates(chord, instrument, bass):
        sounds = {pitch % 12 for pitch in instrument.pitches(frets)}
        if (one_of and not one_of & sounds) or not (hand := fingering(frets)):
            continue
        thinness = len(voiced - sounds) + len(sounds & spare - voiced)
        cost, custom = hand.effort + _trouble(frets) + for_thinness * thinness, usual.get(frets)
        if custom and not (thinness and instrument.is_re_entrant):
            cost = custom.turn - 1000
        ranked.append((cost, ChordShape(frets, (custom or hand).fingers)))
    return [shape for _, shape in sorted(ranked, key=lambda pair: pair[0])]


def _candidates(chord: Chord, instrument: Fretted, bass: Note | None) -> Iterator[Frets]:
    """Every way to sound the needed notes and no strangers, within a hand's reach."""
    needed = frozenset(note.pitch_class for note in _needed(chord))
    allowed = needed | {note.pitch_class for note in chord.notes}
    tuning, count = instrument.tuning, len(instrument.tuning)
    neck = range(instrument.last_fret + 1)
    choices = [[fret for fret in neck if (open_ + fret) % 12 in allowed] for open_ in tuning]
    fewest = min(3, len(allowed))
    lowest = bass.pitch_class if bass else None
    first = None if instrument.is_re_entrant else lowest

    def grow(frets: Frets, lacking: frozenset[int], low: int, high: int) -> Iterator[Frets]:
        string = len(frets)
        sounding = string - frets.count(None)
        if not lacking and sounding >= fewest and frets[-1] is not None:
            yield frets + (None,) * (count - string)
        if string == count or len(lacking) > count - string:
            return
        # The finger on the bass note can lean on the next string, and no other inner one is muted.
        if not sounding or (sounding == 1 and frets[-1] and not instrument.is_re_entrant):
            yield from grow((*frets, None), lacking, low, high)
        for fret in choices[string]:
            sound = (tuning[string] + fret) % 12
            if not sounding and first not in (None, sound):
                continue
            if not fret:
                yield from grow((*frets, 0), lacking - {sound}, low, high)
            elif high - REACH < fret < low + REACH:
                yield from grow((*frets, fret), lacking - {sound}, min(low, fret), max(high, fret))

    for frets in grow((), needed, instrument.last_fret, 0):
        if lowest in (None, min(instrument.pitches(frets)) % 12):
            yield frets


def _trouble(frets: Frets) -> int:
    """Apart from the fingers': being far up the neck, and having strings to keep quiet."""
    places = places_in(frets)
    held = [place.fret for place in places if place.fret] or [0]
    before, after = places[0].string, len(frets) - 1 - places[-1].string
    inside = frets.count(None) - before - after
    if len(frets) == 4:  # a ukulele is strummed right across
        return 6 * max(held) + 60 * (before + after)
    stray_opens = frets.count(0) * max(0, max(held) - 3)
    silent = 2 * before + 4 * after + 9 * inside + 14 * max(0, 4 - len(places))
    return 3 * max(held) + 2 * (max(held) - min(held)) + 4 * stray_opens + silent


def _are_alike(one: ChordShape, other: ChordShape) -> bool:
    """Whether they differ on one string at most, besides those that either leaves out."""
    shared = [pair for pair in zip(one.frets, other.frets, strict=True) if None not in pair]
    differing = sum(mine != theirs for mine, theirs in shared)
    return len(shared) > 2 * differing and differing <= 1
