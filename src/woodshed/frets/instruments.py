"""The fretted instruments, and where a note is on each."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from woodshed.theory.display import Display, current_display

Frets = tuple[int | None, ...]  # one for each string: 0 is open, and None is not played
_MIDDLE_C = 60
REACH = 4  # how many frets a hand covers


class Place(NamedTuple):
    """A string, counted from 0 in a diagram's order, and a fret of it."""

    string: int
    fret: int


@dataclass(frozen=True, slots=True)
class Fretted:
    """A fretted instrument, in its usual tuning."""

    name: str
    letters: str  # of its strings, in a diagram's order
    tuning: tuple[int, ...]  # their MIDI notes, as they sound
    last_fret: int

    @property
    def strings(self) -> range:
        return range(len(self.tuning))

    @property
    def is_re_entrant(self) -> bool:
        """Whether its first string is not its lowest, as on a ukulele."""
        return self.tuning[0] != min(self.tuning)

    @property
    def as_written(self) -> "Fretted":
        """In the octave where its tunes are written, which for a guitar is the next one up."""
        lift = (_MIDDLE_C - min(self.tuning)) // 12 * 12
        return replace(self, tuning=tuple(pitch + lift for pitch in self.tuning))

    def pitch(self, place: Place) -> int:
        return self.tuning[place.string] + place.fret

    def pitches(self, frets: Frets) -> list[int]:
        return [self.pitch(place) for place in places_in(frets)]

    def places(self, frets: Iterable[int]) -> list[Place]:
        """On every string, the lowest fret first."""
        return [Place(string, fret) for fret in frets for string in self.strings]

    def nearest(self, pitch: int, among: Collection[Place]) -> Place | None:
        """Where the note is, or else its nearest octave, as low on the neck as it can be."""
        alike = (place for place in among if (self.pitch(place) - pitch) % 12 == 0)
        return min(alike, key=lambda p: (abs(self.pitch(p) - pitch), p.fret), default=None)

    def along_a_string(self, pitches: Collection[int]) -> dict[int, Place] | None:
        """All on one string, where a half step is a fret, in the octave nearest to the nut."""
        lowest, span = min(pitches), max(pitches) - min(pitches)
        first, string = min(((lowest - self.tuning[s]) % 12, s) for s in self.strings)
        if first + span > self.last_fret + 2:
            return None
        return {pitch: Place(string, first + pitch - lowest) for pitch in pitches}

    def across_the_strings(self, pitches: Collection[int]) -> dict[int, Place]:
        """Near the nut, rising as they do as far as the instrument's range lets them."""
        drop = (min(pitches, default=0) - min(self.tuning)) // 12 * 12
        near = self.places(range(REACH + 1))
        return {pitch: self.nearest(pitch - drop, near) or near[0] for pitch in pitches}


GUITAR = Fretted("guitar", "EADGBE", (40, 45, 50, 55, 59, 64), 14)
UKULELE = Fretted("ukulele", "GCEA", (67, 60, 64, 69), 12)
FRETTED = {instrument.name: instrument for instrument in (GUITAR, UKULELE)}


def chosen_fretboard(display: Display | None = None) -> Fretted | None:
    """That of the display, or of the current one. None is the keyboard."""
    return FRETTED.get((display or current_display()).fretboard)


def places_in(frets: Frets) -> list[Place]:
    return [Place(string, fret) for string, fret in enumerate(frets) if fret is not None]


def as_tab(frets: Frets) -> str:
    """As players write it: x32010, or x-10-12-12-12-10."""
    marks = ["x" if fret is None else str(fret) for fret in frets]
    return ("-" if any(len(mark) > 1 for mark in marks) else "").join(marks)
