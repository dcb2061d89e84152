"""The frets that someone has put down so far, one to a string."""

from collections.abc import Collection

from woodshed.frets.instruments import Frets, Fretted, Place, places_in


class Grip:
    """It knows which string each note is on, which the notes alone do not say."""

    def __init__(self, instrument: Fretted) -> None:
        self.instrument = instrument
        self.frets: Frets = (None,) * len(instrument.strings)
        self._typed = 0  # how many strings, from the first

    @property
    def pitches(self) -> set[int]:
        return set(self.instrument.pitches(self.frets))

    def put(self, string: int, fret: int | None) -> None:
        self.frets = (*self.frets[:string], fret, *self.frets[string + 1 :])

    def toggle(self, place: Place) -> None:
        """A second tap on a place mutes its string."""
        self.put(place.string, None if self.frets[place.string] == place.fret else place.fret)

    def keep_only(self, pitches: Collection[int]) -> None:
        """Mutes each string whose note has been let go by other means."""
        for place in places_in(self.frets):
            if self.instrument.pitch(place) not in pitches:
                self.put(place.string, None)

    def type(self, key: str) -> Place | None:
        """Takes a shape as it is written, such as x32010, and gives the place that is to sound.

        A plus moves the last string up a fret, for those past 9, and Backspace takes it back.
        """
        key, last = key.removeprefix("Numpad "), self._typed - 1
        fret: int | None
        if key in ("X", "-", "Subtract", *"0123456789"):
            string, fret = self._typed % len(self.frets), int(key) if key.isdigit() else None
            self._typed = string + 1
        elif key in ("+", "=", "Add") and last >= 0:
            string, fret = last, min((self.frets[last] or 0) + 1, self.instrument.last_fret)
        elif key == "Backspace" and last >= 0:
            string, fret, self._typed = last, None, last
        else:
            return None
        self.put(string, fret)
        return None if fret is None else Place(string, fret)
