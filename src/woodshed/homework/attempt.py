"""One student's go at an assignment, and the hand-in code that holds it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from woodshed.errors import WoodshedError
from woodshed.homework.packing import PackingError, pack, unpack
from woodshed.store.answers import EARLIEST, LATEST
from woodshed.store.classes import tidy_name
from woodshed.theory.display import CHOICES

FORMAT = 1
PREFIX = f"WS{FORMAT}-"
MOST_REPLIES = 300
LONGEST_THOUGHT, LONGEST_SPELL = 1200, 60  # tenths of a second, and seconds
_MOST_MOVES, _LONGEST_TEXT = 1000, 400


class Reply(NamedTuple):
    """A first try at a question."""

    text: str  # as the question's `mark` takes it, or empty for none
    tenths: int  # of a second, spent thinking
    spent: int = 0  # seconds since the reply before, where the task is in minutes
    instrument: str = "C"  # these two say how it was shown, which can decide what is right
    respelling: int = 0


class GameTry(NamedTuple):
    """A first try at a turn."""

    move: int  # its number, from 1
    text: str  # empty if it is the move that was made
    tenths: int


class GamePlayed(NamedTuple):
    """One game, without its deal, which follows from the attempt's seed."""

    moves: tuple[str, ...] = ()
    tries: tuple[GameTry, ...] = ()


@dataclass(frozen=True, slots=True)
class Attempt:
    """All that a code holds. There is no mark in it."""

    assignment: str  # its key
    name: str
    seed: int
    started_at: int
    ended_at: int  # the time of the last answer or move
    replies: tuple[Reply, ...] = ()
    games: tuple[GamePlayed, ...] = ()
    asked: int = 0  # a checksum of the questions and deals, to know that they were made alike

    @property
    def code(self) -> str:
        """In groups, so that it can wrap."""
        return PREFIX + "-".join(re.findall(".{1,10}", self.packed))

    @property
    def packed(self) -> str:
        times = [self.started_at, self.ended_at - self.started_at]
        replies = [*zip(*self.replies, strict=True)]  # by column, which packs smaller
        games = [[game.moves, [*zip(*game.tries, strict=True)]] for game in self.games]
        key = bytes.fromhex(self.assignment)
        return pack([key, self.name, self.seed, *times, self.asked, replies, games])

    def leads_to(self, later: "Attempt") -> bool:
        """Whether that is this attempt, at the same point or further on."""
        if (self.seed, self.started_at) != (later.seed, later.started_at):
            return False
        pairs: list[tuple[Any, Any]] = [(self.replies, later.replies)]
        for ours, theirs in zip(self.games, later.games, strict=False):
            pairs += [(ours.moves, theirs.moves), ([*_turns(ours)], [*_turns(theirs)])]
        is_start = all(whole[: len(part)] == part for part, whole in pairs)
        return is_start and len(self.games) <= len(later.games)


def furthest_of(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Each attempt once, as far as it has got."""
    found: dict[int, Attempt] = {}
    for attempt in attempts:
        found[attempt.seed] = max(found.get(attempt.seed, attempt), attempt, key=_steps)
    return list(found.values())


def _steps(attempt: Attempt) -> int:
    return len(attempt.replies) + sum(1 + len(g.moves) + len(g.tries) for g in attempt.games)


@lru_cache(maxsize=256)
def unpack_attempt(packed: str) -> Attempt:
    try:
        match unpack(packed):
            case [bytes(key), str(name), int(seed), int(start), int(took), int(asked), *rest]:
                columns, games = rest
                replies = tuple(Reply(*row) for row in zip(*columns, strict=True))
                played = tuple(_game(*game) for game in games)
                is_timed = EARLIEST <= start <= start + took < LATEST
                are_replies = len(replies) <= MOST_REPLIES and all(map(_is_reply, replies))
                if is_timed and are_replies and 0 <= seed < 2**32:
                    ends = start, start + took
                    return Attempt(key.hex(), tidy_name(name), seed, *ends, replies, played, asked)
    except PackingError:
        raise
    except (ValueError, TypeError, WoodshedError):
        pass
    raise PackingError("was not made by Woodshed")


def _turns(game: GamePlayed) -> list[int]:
    return [each.move for each in game.tries]


def _game(moves: list[Any], columns: list[Any]) -> GamePlayed:
    tries = tuple(GameTry(*row) for row in zip(*columns, strict=True))
    game = GamePlayed(tuple(moves), tries)
    are_tries = all(_is_thought(one.text, one.tenths) and type(one.move) is int for one in tries)
    are_moves = len(moves) <= _MOST_MOVES and all(_is_thought(move, 0) for move in moves)
    if not (are_tries and are_moves and _turns(game) == sorted(set(_turns(game)))):
        raise ValueError
    return game


def _is_reply(reply: Reply) -> bool:
    return (
        _is_thought(reply.text, reply.tenths)
        and _is_within(reply.spent, range(LONGEST_SPELL + 1))
        and reply.instrument in CHOICES["instrument"]
        and _is_within(reply.respelling, range(-2, 3))
    )


def _is_thought(text: object, tenths: object) -> bool:
    is_text = isinstance(text, str) and len(text) <= _LONGEST_TEXT
    return is_text and _is_within(tenths, range(LONGEST_THOUGHT + 1))


def _is_within(number: object, allowed: range) -> bool:
    return type(number) is int and number in allowed
