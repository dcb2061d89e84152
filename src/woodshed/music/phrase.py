"""Timed MIDI notes. Everything that is heard is a Phrase."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, order=True, slots=True)
class Tone:
    """One key, pressed at `start` and let go `length` later. Times are in seconds."""

    start: float
    length: float
    pitch: int
    velocity: int = 80
    channel: int = 0

    @property
    def end(self) -> float:
        return self.start + self.length


@dataclass(frozen=True, slots=True)
class Phrase:
    tones: tuple[Tone, ...] = ()

    @property
    def length(self) -> float:
        """Seconds until the last key is let go."""
        return max((tone.end for tone in self.tones), default=0.0)

    @property
    def last_strike(self) -> float:
        """Seconds until the last key is pressed."""
        return max((tone.start for tone in self.tones), default=0.0)

    def then(self, other: "Phrase", gap: float = 0.0) -> "Phrase":
        """This phrase, a rest of `gap` seconds, and the other."""
        offset = self.length + gap if self.tones else 0.0
        later = (replace(tone, start=tone.start + offset) for tone in other.tones)
        return Phrase((*self.tones, *later))
