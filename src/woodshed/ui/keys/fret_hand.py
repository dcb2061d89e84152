"""A hand on the screen's fretboard, which plays a screen's keys."""

from collections.abc import Collection

import flet as ft

from woodshed.frets.grip import Grip
from woodshed.frets.instruments import REACH, Fretted, Place, places_in
from woodshed.frets.shapes import ChordShape
from woodshed.ui.keys.keys import Keys


class FretHand(ft.Observable):
    """While the keys latch, a string keeps one note. Two strings may hold the same one."""

    def __init__(self, keys: Keys, instrument: Fretted) -> None:
        self._keys, self._grip = keys, Grip(instrument)
        self._touched: dict[int, Place] = {}  # where each note was last played
        self.instrument = instrument
        self.position = 1  # the first fret in sight, where they do not all fit

    @property
    def places(self) -> list[Place]:
        """Those of the keys that are held. One from another keyboard takes a free string."""
        instrument, held = self.instrument, self._keys.held
        places = [p for p in places_in(self._grip.frets) if instrument.pitch(p) in held]
        near = instrument.places([0, *range(self.position, self.position + REACH)])
        for pitch in sorted(held - set(map(instrument.pitch, places))):
            free = [p for p in near if all(p.string != taken.string for taken in places)]
            if place := instrument.nearest(pitch, free) or instrument.nearest(pitch, near):
                places.append(place)
        return places

    @property
    def shape(self) -> ChordShape | None:
        """What is held, with no fingers. None if the strings cannot show just that."""
        on_string = dict(self.places)
        frets = tuple(on_string.get(string) for string in self.instrument.strings)
        is_exact = on_string and set(self.instrument.pitches(frets)) == self._keys.held
        return ChordShape(frets, (None,) * len(frets)) if is_exact else None

    def place_of(self, pitch: int, among: Collection[Place]) -> Place | None:
        """Where to light a note: where it was played, if it has been."""
        touched = self._touched.get(pitch)
        return touched if touched in among else self.instrument.nearest(pitch, among)

    def move(self, frets: int) -> None:
        self.position = min(max(1, self.position + frets), self.instrument.last_fret + 1 - REACH)

    def touch(self, place: Place, lifts_itself: bool = False) -> None:
        keys, pitch = self._keys, self.instrument.pitch(place)
        self._touched[pitch] = place
        if keys.latching:
            before = self._catch_up()
            self._grip.toggle(place)
            self._latch(before, place)
        else:
            self._grip.put(*place)
            (keys.tap if lifts_itself else keys.touch)(pitch)
        self.notify()

    def lift(self, place: Place) -> None:
        if not self._keys.latching:
            self._keys.lift(self.instrument.pitch(place))

    def type(self, key: str) -> None:
        before = self._catch_up()
        place = self._grip.type(key)
        self._latch(before, place)
        if place and place.fret and place.fret - self.position not in range(REACH):
            self.move(place.fret - self.position - (REACH - 1) * (place.fret > self.position))
        self.notify()

    def _catch_up(self) -> set[int]:
        """Takes in what other keyboards have done, and gives the notes that the strings hold."""
        self._grip.keep_only(self._keys.held)
        for place in self.places:
            is_exact = self.instrument.pitch(place) in self._keys.held
            if is_exact and self._grip.frets[place.string] is None:
                self._grip.put(*place)
        return self._grip.pitches

    def _latch(self, before: set[int], struck: Place | None) -> None:
        """A touch latches a key, or lets a latched one go."""
        keys = self._keys
        for pitch in before - self._grip.pitches:
            keys.touch(pitch)
        if struck and self._grip.frets[struck.string] == struck.fret:
            pitch = self.instrument.pitch(struck)
            if pitch in keys.held:  # on another string, and it is to sound again
                keys.touch(pitch)
            keys.touch(pitch)
