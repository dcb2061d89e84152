"""The choices that set up a game of Squeeze."""

import unicodedata
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from woodshed.errors import quoted
from woodshed.games.game import SetupError
from woodshed.games.squeeze.rules import Options
from woodshed.lessons.lesson import Lesson, chord_grid
from woodshed.lessons.library import built_in_lessons
from woodshed.theory.symbols import parse_type

LONGEST_NAME = 16
_BOT_NAMES = ("Sax", "Bass", "Drums", "Vibes", "Horn", "Flute")


@dataclass(frozen=True, slots=True)
class Player:
    name: str = ""
    bot: str | None = None  # its level


@dataclass(frozen=True, slots=True)
class Plan:
    """The chords are a built-in lesson's or, with no lesson, these types on these roots."""

    lesson: str | None = "major-triads"
    types: tuple[str, ...] = ("major",)
    roots: str = "common"
    options: Options = field(default_factory=Options)
    help: str = "learn"
    players: tuple[Player, ...] = (Player("You"), Player(bot="easy"), Player(bot="medium"))

    def chosen_lesson(self) -> Lesson:
        if self.lesson:
            return built_in_lessons()[self.lesson]
        if not self.types:
            raise SetupError("Pick at least one chord type")
        types = [parse_type(name) for name in self.types]
        names = [chord_type.spoken for chord_type in types]
        title = ", ".join(names) if len(names) <= 3 else f"{len(names)} chord types"
        return Lesson(title[0].upper() + title[1:], chord_grid(types, self.roots))

    def with_lesson(self, name: str) -> Self:
        lesson = built_in_lessons()[name]
        return replace(self, lesson=name, options=lesson.squeeze, help=lesson.help or self.help)

    def named_players(self) -> tuple[Player, ...]:
        """A bot takes an instrument's name, and a person with none takes the seat's number."""
        typed = [" ".join(unicodedata.normalize("NFC", p.name).split()) for p in self.players]
        people = {
            seat: typed[seat] or f"Player {seat + 1}"
            for seat, player in enumerate(self.players)
            if not player.bot
        }
        taken = [name.casefold() for name in people.values()]
        for name in people.values():
            if len(name) > LONGEST_NAME:
                raise SetupError(f"{quoted(name)} is longer than {LONGEST_NAME} letters")
            if taken.count(name.casefold()) > 1:
                raise SetupError(f"Two players are called {quoted(name)}: tell them apart")
        spare = (name for name in _BOT_NAMES if name.casefold() not in taken)
        return tuple(
            Player(people.get(seat) or next(spare), player.bot)
            for seat, player in enumerate(self.players)
        )

    def to_fields(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        known = fields["lesson"] is None or fields["lesson"] in built_in_lessons()
        return cls(
            lesson=fields["lesson"] if known else cls().lesson,
            types=tuple(fields["types"]),
            roots=fields["roots"],
            options=Options(**fields["options"]),
            help=fields["help"],
            players=tuple(Player(**player) for player in fields["players"]),
        )
