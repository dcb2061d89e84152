"""A lesson: a chord set with its settings."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from woodshed.errors import WoodshedError
from woodshed.games.squeeze.chord_set import target_for
from woodshed.games.squeeze.rules import Options, Rules
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.notes import Note
from woodshed.theory.numerals import Key
from woodshed.theory.roots import roots_in

HELP_LEVELS = ("learn", "chart", "test")


class LessonError(WoodshedError):
    pass


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    chords: tuple[Chord, ...]
    description: str = ""
    key: Key | None = None
    help: str | None = None  # None leaves it to the player
    squeeze: Options = field(default_factory=Options)

    def squeeze_rules(self, options: Options | None = None) -> Rules:
        return Rules(tuple(target_for(chord) for chord in self.chords), options or self.squeeze)


def chord_grid(types: Iterable[ChordType], roots: str | tuple[Note, ...]) -> tuple[Chord, ...]:
    """Each type on each root. The roots are a list, or the name of a set."""
    return tuple(
        Chord(root, chord_type)
        for chord_type in types
        for root in (roots_in(roots, chord_type) if isinstance(roots, str) else roots)
    )
