"""How a person likes chords shown.

It works as a locale does: every `pretty` name follows the display that is current, so a sentence
cannot mix two of them. `str()` is for storage, and is always English and at concert pitch.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace

CHOICES: Mapping[str, tuple[str, ...]] = {
    "clef": ("treble", "bass", "alto", "tenor"),
    "symbols": ("standard", "jazz"),
    "names": ("english", "german", "fixed-do"),
    "instrument": ("C", "Bb", "Eb", "F"),
    "fretboard": ("none", "guitar", "ukulele"),
    "hand": ("right", "left"),
}
# How many fifths above its sound an instrument is written.
_FIFTHS = {"C": 0, "F": 1, "Bb": 2, "Eb": 3}


@dataclass(frozen=True, slots=True)
class Display:
    """The clef, symbols, note names and instrument in which chords are shown."""

    clef: str = "treble"
    symbols: str = "standard"
    names: str = "english"
    instrument: str = "C"
    fretboard: str = "none"  # shown in place of the keyboard, and always at concert pitch
    hand: str = "right"  # a left-handed fretboard is mirrored
    respelling: int = 0  # -1 writes E♯ as F, and 1 F as E♯. Nobody chooses it: see parts.py

    @classmethod
    def of(cls, *layers: object) -> "Display":
        """From stored choices, the later over the earlier. One that makes no sense is passed by."""
        chosen = (item for layer in layers if isinstance(layer, Mapping) for item in layer.items())
        return cls(**{key: value for key, value in chosen if value in CHOICES.get(key, ())})

    @property
    def fifths(self) -> int:
        return _FIFTHS[self.instrument] + 12 * self.respelling

    @property
    def at_concert_pitch(self) -> "Display":
        return replace(self, instrument="C", respelling=0)

    @property
    def for_written_notes(self) -> "Display":
        """For notes that are transposed already, which only a keyboard can show."""
        return replace(self.at_concert_pitch, fretboard="none" if self.fifths else self.fretboard)

    @property
    def in_english(self) -> "Display":
        """For pictures beside fixed words, which name notes in English and at concert pitch."""
        return Display(clef=self.clef, fretboard=self.fretboard, hand=self.hand)


_USUAL = Display()
_CURRENT = ContextVar("display", default=_USUAL)


def current_display() -> Display:
    return _CURRENT.get()


@contextmanager
def shown_as(display: Display) -> Iterator[None]:
    token = _CURRENT.set(display)
    try:
        yield
    finally:
        _CURRENT.reset(token)
