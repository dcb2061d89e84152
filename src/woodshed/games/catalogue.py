"""The games by name, and how a record becomes one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from woodshed.errors import quoted
from woodshed.games.game import Bot, Game, IllegalMoveError
from woodshed.games.record import Record, RecordError
from woodshed.games.squeeze import bots as squeeze_bots
from woodshed.games.squeeze import coach as squeeze_coach
from woodshed.games.squeeze import records as squeeze_records
from woodshed.games.verdict import Verdict


@dataclass(frozen=True, slots=True)
class GameKind:
    title: str
    start: Callable[[Record], Game[Any]]
    bots: Mapping[str, Bot]
    judge: Callable[[Any, str], Verdict | None]  # given a seat's view and a person's move


GAMES = {
    "squeeze": GameKind("Squeeze", squeeze_records.start, squeeze_bots.BOTS, squeeze_coach.judge)
}


def kind_of(record: Record) -> GameKind:
    if record.game not in GAMES:
        raise RecordError(f'"game" should be {" or ".join(GAMES)}, not {quoted(record.game)}')
    return GAMES[record.game]


def replay(record: Record) -> Game[Any]:
    game = kind_of(record).start(record)
    for number, move in enumerate(record.moves, 1):
        try:
            game.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number} ({quoted(move)}) is illegal: {error}") from None
    return game


def report(game: Game[Any]) -> dict[str, Any]:
    return {
        "over": game.to_play is None,
        "to_play": game.to_play,
        "legal": game.legal_moves(),
        "scores": list(game.scores),
        **game.report(),
    }
