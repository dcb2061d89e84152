"""Lays out a person's chords by root and type."""

from collections.abc import Mapping
from dataclasses import dataclass

from woodshed.progress.tally import Tally
from woodshed.progress.wording import saved_chord
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES, ChordType
from woodshed.theory.notes import Note
from woodshed.theory.roots import common_roots

_PLACES = {chord_type.name: place for place, chord_type in enumerate(CHORD_TYPES)}


@dataclass(frozen=True, slots=True)
class Cell:
    chord: Chord
    tally: Tally


@dataclass(frozen=True, slots=True)
class Strip:
    """One type, on the roots that have been tried and on those that are usual for it."""

    type: ChordType
    cells: dict[Note, Cell]

    def by_pitch(self) -> list[list[Cell]]:
        """Upwards from C, as the current display writes them. F♯ and G♭ share a place."""
        places: list[list[Cell]] = [[] for _ in range(12)]
        for root in sorted(self.cells, key=lambda root: -root.accidental):
            places[root.as_written().pitch_class].append(self.cells[root])
        return places


def strips_of(tallies: Mapping[str, Tally]) -> list[Strip]:
    """An inversion counts with its chord."""
    strips: dict[str, Strip] = {}  # by name, since teachers' own types cannot be told by degrees
    for symbol, tally in tallies.items():
        if chord := saved_chord(symbol):
            if (name := chord.type.name) not in strips:
                strips[name] = _untried(chord.type)
            cells = strips[name].cells
            so_far = cells[chord.tonic].tally if chord.tonic in cells else Tally()
            cells[chord.tonic] = Cell(Chord(chord.tonic, chord.type), so_far + tally)
    order = sorted(strips, key=lambda name: (_PLACES.get(name, len(_PLACES)), name))
    return [strips[name] for name in order]


def _untried(chord_type: ChordType) -> Strip:
    roots = () if chord_type.is_own else common_roots(chord_type)
    return Strip(chord_type, {root: Cell(Chord(root, chord_type), Tally()) for root in roots})
