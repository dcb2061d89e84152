"""A lesson: a chord set with its settings, and with each game's options."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, ClassVar, Self, TypeVar

from woodshed.errors import WoodshedError
from woodshed.lessons.teaching import Teaching
from woodshed.lessons.theory_work import TheoryWork
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.grading import ANY
from woodshed.theory.keys import Key
from woodshed.theory.notes import Note
from woodshed.theory.roots import roots_in
from woodshed.tunes.tune import Tune

GIVEN_HELP = ("learn", "chart", "test")  # what one answer may have had, from most to least
FADING = "fading"  # at a game: whichever of those the person needs, move by move
HELP_LEVELS = (FADING, *GIVEN_HELP)
TIMERS = range(3, 301)
MOST_CHORDS = 2000
_Options = TypeVar("_Options", bound="GameOptions")


class LessonError(WoodshedError):
    """A lesson that cannot be read, found or saved."""


@dataclass(frozen=True, slots=True)
class GameOptions:
    """One game's options. A game that has any extends this, with a default for each."""

    KEYS: ClassVar[tuple[str, ...]] = ()  # of the game's section in a lesson file
    FLAGS: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # of `simulate`; a switch has no choices

    @classmethod
    def from_section(cls, section: dict[str, Any], lesson_fields: Mapping[str, Any]) -> Self:
        """Reads the game's section of a lesson file, which has no keys but KEYS."""
        return cls(**section)

    @classmethod
    def as_typed(cls, section: Mapping[str, Any]) -> dict[str, str]:
        """Those of a section's options that are typed in the editor, as text."""
        return {}

    @classmethod
    def from_typed(cls, typed: Mapping[str, str]) -> dict[str, Any]:
        """That text as a section holds it. None leaves an option out."""
        return {}

    @classmethod
    def check_draft(cls, section: Mapping[str, Any], lesson_fields: Mapping[str, Any]) -> None:
        """Raises, in the editor's words, if the lesson lacks something that the options need."""

    @classmethod
    def from_plan(cls, saved: Mapping[str, Any]) -> Self:
        return cls(**{name: saved[name] for name in cls().to_plan() if name in saved})

    def to_plan(self) -> dict[str, Any]:
        """The game's own fields of a saved plan."""
        return asdict(self)

    def for_lesson(self, lesson: "Lesson", before: "Lesson") -> Self:
        """With whatever the lesson asks for. Otherwise the person's own choices stay."""
        kind = type(self)
        usual, asked, earlier = kind(), lesson.options_of(kind), before.options_of(kind)
        kept = {
            name: own
            for name, own in asdict(self).items()
            if own != getattr(earlier, name) and getattr(asked, name) == getattr(usual, name)
        }
        return replace(asked, **kept)

    def applied_to(self, lesson: "Lesson") -> "Lesson":
        """The lesson as it is played, with a plan's options in place of its own."""
        return lesson.with_options(self)

    def on_the_path(self) -> Self:
        """The options for a game that is started from a lesson on the path."""
        return self


# By the game's name, which heads its section of a lesson file. Registering a game fills it.
OPTION_SECTIONS: dict[str, type[GameOptions]] = {}


@dataclass(frozen=True, slots=True)
class Lesson:
    """A set of chords, and how it is to be played and shown."""

    title: str
    chords: tuple[Chord, ...]
    description: str = ""
    key: Key | None = None
    help: str | None = None  # None leaves it to the player
    timer: int | None = None  # seconds for a turn
    display: Mapping[str, str] = field(default_factory=dict)  # defaults, which a person may change
    voicing: str = ANY  # what a played answer may be
    options: tuple[GameOptions, ...] = ()  # at most one for each game
    teaching: Teaching = field(default_factory=Teaching)
    theory: TheoryWork = field(default_factory=TheoryWork)
    tune: Tune | None = None  # its chords are among the lesson's
    old_titles: tuple[str, ...] = ()  # by which it is still found

    def options_of(self, kind: type[_Options]) -> _Options:
        """The usual ones, if the lesson has none of that kind."""
        return next((each for each in self.options if type(each) is kind), kind())

    def with_options(self, options: GameOptions) -> Self:
        others = (other for other in self.options if type(other) is not type(options))
        return replace(self, options=(*others, options))


def chord_grid(types: Iterable[ChordType], roots: str | tuple[Note, ...]) -> tuple[Chord, ...]:
    """Each type on each root. The roots are a list, or the name of a set."""
    return tuple(
        Chord(root, chord_type)
        for chord_type in types
        for root in (roots_in(roots, chord_type) if isinstance(roots, str) else roots)
    )
