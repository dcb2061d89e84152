"""What a move shows about a person's chord spelling."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Verdict:
    correct: bool
    skill: str
    chords: tuple[str, ...]  # the name of the chord that it was about, or of each candidate
    explanation: str = ""
    example: str | None = None  # the chord that the explanation spells
