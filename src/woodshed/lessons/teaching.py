"""What a lesson teaches before it asks, and where it stands on a path."""

from dataclasses import dataclass

from woodshed.theory.figures import Figure
from woodshed.theory.keys import Key
from woodshed.theory.voicing import Placed


@dataclass(frozen=True, slots=True)
class TeachingStep:
    """A few words, some notes to see and hear, and some keys to find."""

    say: str
    shown: tuple[Placed, ...]
    is_chord: bool  # whether those sound together, or one after another
    ask: str
    find: tuple[Placed, ...]
    start: Placed | None = None  # the key to count up from
    counts_letters: bool = False  # and otherwise half steps
    key: Key | None = None  # whose signature its staff has
    figures: tuple[Figure, ...] = ()  # shown and played in four parts, in place of the notes


@dataclass(frozen=True, slots=True)
class Teaching:
    """A lesson's steps, and its place."""

    steps: tuple[TeachingStep, ...] = ()
    unit: str = ""
    path: str = ""  # the name of a teacher's path that it is on
    place: int = 0  # there
    skills: tuple[str, ...] = ("spell",)  # the drills that earn its stars
