"""Writes chords in four parts, for a grand staff, as a harmony exercise would have them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise, product

from woodshed.theory.chord import Chord
from woodshed.theory.degrees import Degree
from woodshed.theory.figures import Figure
from woodshed.theory.notes import Note
from woodshed.theory.spelling import spell
from woodshed.theory.voicing import Placed, rising

Parts = tuple[Placed, ...]  # from the bass up

_RANGES = range(40, 61), range(48, 68), range(55, 75), range(60, 80)
_CENTRES = 48, 57, 64, 70
_FORBIDDEN, _POOR = 1000, 40
_SHORTLIST = 40


@lru_cache(maxsize=1024)
def open_voicing(chord: Chord) -> Parts:
    """Every one of its notes, spread over both staves."""
    notes = chord.notes_from_bass
    if len(notes) not in (3, 4):
        bass = _placings(notes[0], range(43, 55))[0]
        return bass, *rising(notes[1:], Placed(Note("A"), 3))
    return min(
        _voicings(notes),
        key=lambda parts: _cost(chord, parts) + _POOR * (parts[3].midi - parts[1].midi < 12),
    )


@lru_cache(maxsize=256)
def in_four_parts(figures: tuple[Figure, ...]) -> tuple[Parts, ...]:
    """The smoothest way through them: no parallel fifths or octaves, and sevenths fall."""
    ways: list[tuple[int, tuple[Parts, ...]]] = [(0, ())]
    for number, figure in enumerate(figures):
        before, is_last = figures[number - 1], number == len(figures) - 1
        further = []
        for own, parts in _best_voicings(figure):
            ends_badly = is_last and figure.root == figure.key.tonic != parts[3].note
            cost, way = min(
                (
                    (so_far + (_move(before, way[-1], parts) if way else 0), way)
                    for so_far, way in ways
                ),
                key=lambda each: each[0],
            )
            further.append((cost + own + _POOR // 2 * ends_badly, (*way, parts)))
        ways = further
    return min(ways, key=lambda each: each[0])[1]


@lru_cache(maxsize=512)
def _best_voicings(figure: Figure) -> list[tuple[int, Parts]]:
    notes = figure.notes_from_bass
    # A fifth may go where it must: always from a ninth chord, and else to let a leading note rise.
    spare = [n for n in notes[1:] if figure.degree_of(n) == Degree(5) and not figure.type.takes_key]
    without = [
        note for note in notes if note not in (*spare, *figure.optional_notes) or note == notes[0]
    ]
    found = [(_cost(figure, parts), parts) for parts in _voicings(notes)]
    if len(without) < len(notes) and not figure.bass:
        found += [(_cost(figure, parts) + 14, parts) for parts in _voicings(without[:4])]
    found = found or [(0, parts) for parts in _voicings((*without[:3], without[-1]))]
    return sorted(found, key=lambda each: each[0])[:_SHORTLIST]


def _voicings(notes: Sequence[Note]) -> Iterator[Parts]:
    """Each has all of those notes, with the first in the bass."""
    upper = ([each for note in notes for each in _placings(note, reach)] for reach in _RANGES[1:])
    for parts in product(_placings(notes[0], _RANGES[0]), *upper):
        gaps = [high.midi - low.midi for low, high in pairwise(parts)]
        is_spaced = 2 < gaps[0] <= 19 and all(0 < gap <= 12 for gap in gaps[1:])
        if is_spaced and len({placed.note for placed in parts}) == len(notes):
            yield parts


def _placings(note: Note, reach: range) -> list[Placed]:
    return [placed for octave in range(1, 7) if (placed := Placed(note, octave)).midi in reach]


def _cost(chord: Chord, parts: Parts) -> int:
    cost = sum(abs(placed.midi - centre) for placed, centre in zip(parts, _CENTRES, strict=True))
    notes = [placed.note for placed in parts]
    for note in (note for note in dict.fromkeys(notes) if notes.count(note) > 1):
        if note in _tendencies(chord):
            cost += 4 * _FORBIDDEN
        elif note != _to_double(chord):
            # The key note may be doubled anywhere, as after a deceptive cadence.
            cost += _POOR // 2 if isinstance(chord, Figure) and note == chord.key.tonic else _POOR
    return cost // 4


def _to_double(chord: Chord) -> Note:
    if chord.type.takes_key:
        return chord.tonic
    has_its_fifth_below = chord.bass and chord.bass in chord.notes[2:]
    is_weak_on_its_root = chord.type.name == "diminished" or (
        isinstance(chord, Figure) and chord.figure.startswith(("N", "bII6"))
    )
    return chord.bass if chord.bass and (has_its_fifth_below or is_weak_on_its_root) else chord.root


def _tendencies(chord: Chord) -> dict[Note, int]:
    """The notes that have to go somewhere, each with its way: up is 1."""
    if chord.type.takes_key:
        return {chord.root: -1, chord.notes[-1]: 1} if chord.type.name != "Neapolitan" else {}
    ways = {note: -1 for note in chord.notes if chord.degree_of(note).number in (7, 9)}
    if isinstance(chord, Figure):
        leading = spell(chord.local_key.tonic, Degree(7))
        ways |= {leading: 1} if leading in chord.notes[:2] else {}
    return ways


def _move(before: Figure, was: Parts, parts: Parts) -> int:
    steps = [new.midi - old.midi for old, new in zip(was, parts, strict=True)]
    cost = sum(map(abs, steps[1:])) + abs(steps[3]) + abs(steps[0]) // 2
    cost += _FORBIDDEN * (abs(steps[0]) > 9 and abs(steps[0]) != 12)
    for low, high in combinations(range(4), 2):
        apart, was_apart = (parts[high].midi - parts[low].midi) % 12, was[high].midi - was[low].midi
        if apart in (0, 7) and was_apart % 12 == apart and steps[low] % 12:
            cost += _FORBIDDEN
    tendencies, arrived = _tendencies(before), {placed.note for placed in parts}
    for voice, (old, new) in enumerate(zip(was, parts, strict=True)):
        way = tendencies.get(old.note)
        if way and old.note not in arrived and steps[voice] * way not in (1, 2):
            # An inner voice may let a leading note fall, to fill the chord.
            cost += _POOR // 4 if way > 0 and voice in (1, 2) else 4 * _POOR
        is_augmented_second = abs(new.staff_step - old.staff_step) == 1 and abs(steps[voice]) > 2
        is_tritone = abs(steps[voice]) == 6 and voice > 0
        cost += 2 * _POOR * (is_augmented_second or is_tritone)
        cost += _POOR * (abs(steps[voice]) > 7 and voice > 0)
    # After a deceptive cadence the key note is doubled, and the bass is not.
    if steps[0] in (1, 2) and was[0].note == before.root == before.key.note_on(5):
        cost += _POOR * any(placed.note == parts[0].note for placed in parts[1:])
    return cost
