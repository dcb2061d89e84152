"""What every game offers to tables, bots and records."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol, Self, TypeVar

from woodshed.errors import WoodshedError

BOT_LEVELS = ("easy", "medium", "hard")
View_co = TypeVar("View_co", covariant=True)


class IllegalMoveError(WoodshedError):
    """The message says which rule the move breaks."""


class SetupError(WoodshedError):
    """The players, rules or deck cannot make a game."""


class Game(Protocol[View_co]):
    """A game under way. Moves are strings in record notation, and seats count from 0."""

    @property
    def to_play(self) -> int | None:
        """The seat to move, or None once the game is over."""

    @property
    def scores(self) -> Sequence[int]: ...

    def legal_moves(self) -> list[str]:
        """Each once, sorted."""

    def forced_move(self) -> str | None:
        """The next move, if it is a formality that nobody need be asked about."""

    def play(self, move: str) -> str:
        """Makes the move and returns it in standard notation, or raises and changes nothing."""

    def view(self, seat: int | None) -> View_co:
        """All that the seat may know. An onlooker is None."""

    def report(self) -> dict[str, Any]:
        """This game's own keys for `woodshed replay`."""

    def copy(self) -> Self: ...


# A bot is given its seat's view and nothing else.
Bot = Callable[[Any, Random], str]


def winners(scores: Sequence[int]) -> list[int]:
    """A tie is shared."""
    return [seat for seat, score in enumerate(scores) if score == max(scores)]
