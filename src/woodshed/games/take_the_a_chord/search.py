"""Tries each legal card in many imagined deals: information-set Monte Carlo."""

from dataclasses import dataclass
from random import Random

import numpy as np

from woodshed.games.take_the_a_chord.cards import ROUNDS, Card
from woodshed.games.take_the_a_chord.guessing import imagine
from woodshed.games.take_the_a_chord.playouts import Floats, Ints, Playouts
from woodshed.games.take_the_a_chord.steering import promise
from woodshed.games.take_the_a_chord.tricks import IMPROVISATION_POINTS, playable
from woodshed.games.take_the_a_chord.view import View

# Counted in playouts and not in seconds, so that a seed always gives the same game.
_PLAYOUTS = 4000
_WHIM = 0.4  # how often another player is imagined to play any legal card


@dataclass(frozen=True, slots=True)
class Forecast:
    """What came of playing one card. Each chance is a share of its playouts."""

    card: Card
    wins_game: float
    wins_trick: float
    ends_with: tuple[float, ...]  # by number of tricks, spotlight included


def forecasts(view: View, chance: Random) -> list[Forecast]:
    """One for each legal card, best first."""
    assert view.seat is not None
    luck = np.random.default_rng(chance.getrandbits(64))
    cards = playable(view.hand, view.cards_down)
    deals = _PLAYOUTS // len(cards)
    # Every card meets the same deals and the same luck, so that less of the difference is noise.
    playouts = Playouts(view, np.tile(imagine(view, deals, luck), len(cards)))
    playouts.play(np.repeat([view.hand.index(card) for card in cards], deals))
    while playouts.trick:
        playouts.play(_likely_slots(playouts, view.seat, deals, luck))
    wins_trick = playouts.tricks[view.seat] > view.tricks[view.seat]
    while playouts.cards_left:
        playouts.play(_likely_slots(playouts, view.seat, deals, luck))
    by_card = zip(
        cards,
        _chance_to_win(view, playouts.round_points())[view.seat].reshape(-1, deals),
        wins_trick.reshape(-1, deals),
        playouts.counted_tricks()[view.seat].reshape(-1, deals),
        strict=True,
    )
    found = [
        Forecast(
            card,
            wins_game=float(game.mean()),
            wins_trick=float(trick.mean()),
            ends_with=tuple((np.bincount(counts, minlength=len(view.points)) / deals).tolist()),
        )
        for card, game, trick, counts in by_card
    ]
    return sorted(found, key=lambda forecast: -forecast.wins_game)


def _likely_slots(playouts: Playouts, me: int, deals: int, luck: np.random.Generator) -> Ints:
    """The searcher steers. So do the others, but not always."""
    if playouts.cards_left == 1:
        return np.zeros(playouts.deals, dtype=np.intp)
    dice = luck.random((playouts.cards_left + 1, deals), dtype=np.float32)
    dice = np.tile(dice, playouts.deals // deals)
    steers = (playouts.to_play == me) | (dice[-1] >= _WHIM)
    liking = promise(playouts) * steers + dice[:-1] * 0.01
    slots: Ints = np.where(playouts.playable(), liking, -np.inf).argmax(axis=0)
    return slots


def _chance_to_win(view: View, round_points: Ints) -> Floats:
    """By seat and deal. A lead counts for less the more rounds are still to come."""
    totals = round_points + np.array(view.scores)[:, None]
    swing = max(IMPROVISATION_POINTS, np.ptp(view.points[:6]))
    doubt = swing * (0.1 + 0.35 * np.sqrt(ROUNDS - 1 - view.round))
    odds = np.exp((totals - totals.max(axis=0)) / doubt)
    chances: Floats = odds / odds.sum(axis=0)
    return chances
