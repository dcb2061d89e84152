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
_PLAYOUTS = 8000
_WHIM = 0.4  # how often another player is imagined to play any legal card


@dataclass(frozen=True, slots=True)
class Forecast:
    """What came of playing one card. Each number is a mean over its playouts."""

    card: Card
    merit: float  # from 0 to 1: roughly the chance of winning the game
    wins_trick: float
    loses_trick: float  # a trick that is set aside is neither won nor lost
    earns_bonus: float  # from an improvisation that is not yet won
    points: float  # for this round
    rival_points: float
    ends_with: tuple[float, ...]  # by number of tricks, spotlight included


def forecasts(view: View, chance: Random) -> list[Forecast]:
    """One for each legal card, best first."""
    me = view.seat
    assert me is not None
    luck = np.random.default_rng(chance.getrandbits(64))
    cards = playable(view.hand, view.cards_down)
    deals = _PLAYOUTS // len(cards)
    # Every card meets the same deals and the same luck, so that less of the difference is noise.
    playouts = Playouts(view, np.tile(imagine(view, deals, luck), len(cards)))
    playouts.play(np.repeat([view.hand.index(card) for card in cards], deals))
    while playouts.trick:
        playouts.play(_likely_slots(playouts, me, deals, luck))
    wins_trick = playouts.tricks[me] > view.tricks[me]
    loses_trick = ~wins_trick & (playouts.set_aside == 0)
    while playouts.cards_left:
        playouts.play(_likely_slots(playouts, me, deals, luck))
    points, counted = playouts.round_points(), playouts.counted_tricks()[me]
    merit = _chance_to_win(view, points)[me]
    earns_bonus = playouts.improvisations[me] * IMPROVISATION_POINTS > view.bonuses[me]

    def forecast_of(card: Card, own: slice) -> Forecast:
        endings = np.bincount(counted[own], minlength=len(view.points)) / deals
        return Forecast(
            card,
            merit=float(merit[own].mean()),
            wins_trick=float(wins_trick[own].mean()),
            loses_trick=float(loses_trick[own].mean()),
            earns_bonus=float(earns_bonus[own].mean()),
            points=float(points[me, own].mean()),
            rival_points=float(np.delete(points[:, own], me, axis=0).mean()),
            ends_with=tuple(endings.tolist()),
        )

    found = [forecast_of(card, slice(n * deals, (n + 1) * deals)) for n, card in enumerate(cards)]
    return sorted(found, key=lambda forecast: -forecast.merit)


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
