"""Gives a chord's notes their octaves: stacked for the staff, or voiced for the ear."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, count, pairwise, product

from woodshed.theory.chord import Chord
from woodshed.theory.notes import LETTERS, Note

TREBLE_MIDDLE_LINE = 4 * 7 + LETTERS.index("B")
_SECOND_LEDGER_LINE_BELOW = 3 * 7 + LETTERS.index("A")
_LOWEST_OCTAVE, _HIGHEST_OCTAVE = 2, 6
_LOWEST_BASS = 40
_RIGHT_HAND = range(53, 80)
_RIGHT_HAND_CENTRE = 65


@dataclass(frozen=True, slots=True)
class Placed:
    """A note in an octave. The octave goes by the letter, so C♭4 is the key below middle C."""

    note: Note
    octave: int

    def __str__(self) -> str:
        return f"{self.note}{self.octave}"

    @property
    def midi(self) -> int:
        return 12 * (self.octave + 1) + self.note.semitones

    @property
    def staff_step(self) -> int:
        return 7 * self.octave + LETTERS.index(self.note.letter)


MIDDLE_C = Placed(Note("C"), 4)


def stack(notes: tuple[Note, ...], bass: Note | None = None) -> tuple[Placed, ...]:
    """Each note just above the one before, as a textbook draws it, lying well on a treble staff."""
    steps: list[int] = []
    for note in notes:
        letter = LETTERS.index(note.letter)
        step = steps[-1] + (letter - steps[-1]) % 7 if steps else letter
        if step in steps:
            # Two notes cannot share a line, so the D♭ of C7alt moves down from its D♯.
            steps[-1] = next(free for free in count(step, -7) if free not in steps)
        steps.append(step)
    if bass:
        lowest = min(steps)
        notes = (bass, *notes)
        steps.insert(0, lowest - 1 - (lowest - 1 - LETTERS.index(bass.letter)) % 7)
    middle = (min(steps) + max(steps)) / 2
    octaves = int((TREBLE_MIDDLE_LINE + 2.5 - middle) // 7)
    octaves += min(steps) + 7 * octaves < _SECOND_LEDGER_LINE_BELOW
    return tuple(
        # Only a wild answer, such as nine notes each a seventh above the last, meets these limits.
        Placed(note, min(max(step // 7 + octaves, _LOWEST_OCTAVE), _HIGHEST_OCTAVE))
        for note, step in zip(notes, steps, strict=True)
    )


def stack_of(chord: Chord) -> tuple[Placed, ...]:
    """An inversion is turned over, unless it is taller than an octave and would leave the staff."""
    is_close = chord.bass in chord.notes and chord.type.degrees[-1].number <= 7
    return stack(chord.notes_from_bass) if is_close else stack(chord.notes, chord.bass)


def rising(notes: Iterable[Note], start: Placed = MIDDLE_C) -> tuple[Placed, ...]:
    """Each note on the first line or space for it, at or above the one before."""
    placed, step = [], start.staff_step
    for note in notes:
        step += (LETTERS.index(note.letter) - step) % 7
        placed.append(Placed(note, step // 7))
    return tuple(placed)


@lru_cache(maxsize=1024)
def voice(chord: Chord) -> tuple[Placed, ...]:
    """A two-handed voicing, lowest note first: the bass, and the rest around middle C."""
    bass = _placings(chord.bass or chord.root, range(_LOWEST_BASS, _LOWEST_BASS + 12))[0]
    upper = chord.voiced_notes
    if len(upper) > 4 and bass.note == chord.root:
        upper = upper[1:]
    reach = range(max(_RIGHT_HAND.start, bass.midi + 5), _RIGHT_HAND.stop)
    hands = (
        sorted(hand, key=lambda placed: placed.midi)
        for hand in product(*(_placings(note, reach) for note in upper))
    )
    return (bass, *min(hands, key=lambda hand: _awkwardness(chord, hand)))


def _placings(note: Note, reach: range) -> list[Placed]:
    return [placed for octave in range(1, 8) if (placed := Placed(note, octave)).midi in reach]


def _awkwardness(chord: Chord, hand: list[Placed]) -> float:
    keys = [placed.midi for placed in hand]
    cost = abs(sum(keys) / len(keys) - _RIGHT_HAND_CENTRE) + (keys[-1] - keys[0]) / 2
    for low, high in pairwise(keys):
        cost += 4 * (high - low == 1) + 3 * (high - low <= 2 and low < 58)  # rubs, and mud
        cost += max(0, high - low - 7)
    cost += 8 * sum(high - low == 13 for low, high in combinations(keys, 2))  # minor ninths
    if len(keys) > 1:
        cost += 6 * (keys[-1] - keys[-2] == 1)  # a rub blurs the top note
    # Tensions sound as tensions above the third and the seventh.
    numbers = [chord.degree_of(placed.note).number for placed in hand]
    return cost + 3 * sum(low > 7 and high in (3, 7) for low, high in combinations(numbers, 2))
