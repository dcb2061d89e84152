"""What has happened in a game of Squeeze. Everyone at the table may know all of it."""

from dataclasses import dataclass

from woodshed.games.squeeze.cards import Play
from woodshed.games.squeeze.chord_set import Notes, Target


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    play: Play
    size: int
    table: Notes  # with this note on it


@dataclass(frozen=True, slots=True)
class Drew:
    """No card in the hand fitted."""

    seat: int
    size: int
    table: Notes


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int
    size: int
    table: Notes
    after_draw: bool


@dataclass(frozen=True, slots=True)
class Refilled:
    seat: int
    cards: int


@dataclass(frozen=True, slots=True)
class Completed:
    seat: int
    target: Target
    plays: tuple[Play, ...]


@dataclass(frozen=True, slots=True)
class Discarded:
    plays: tuple[Play, ...]


Event = Played | Drew | Passed | Refilled | Completed | Discarded
