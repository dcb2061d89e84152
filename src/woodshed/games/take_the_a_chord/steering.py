"""A rule of thumb for steering toward the best number of tricks, in many deals at once.

It reads only what the mover may know: their own hand, the trick, and the tricks they have.
"""

from functools import lru_cache

import numpy as np

from woodshed.games.take_the_a_chord.playouts import RANKS, Floats, Playouts, letter_of
from woodshed.games.take_the_a_chord.tricks import IMPROVISATION_POINTS

_STRENGTHS = 32  # how finely the strength of a hand is graded
_CONTROL = 0.1  # how far a player can push the chance of a later trick, up or down
_KEY_STAYS = 0.75  # how much of a card's strength should outlast the key changes to come
_WINS_OWN_IMPROVISATION = 0.5
_MOST_TRICKS = 20  # more than any sum below can reach


def promise(playouts: Playouts) -> Floats:
    """By slot and deal: roughly what the round should score if the mover plays that card."""
    seats, later = playouts.seats, playouts.cards_left - 1
    ranks = playouts.rank(playouts.hand)
    rank_index = ranks.astype(np.intp)
    to_follow = seats - 1 - len(playouts.trick)

    wins = _chance_to_hold(to_follow).take(rank_index)
    if playouts.trick:
        wins *= ranks < playouts.rank(np.array(playouts.trick)).min(axis=0)
    has_spotlight = playouts.spotlight == playouts.to_play
    gain = 1 + playouts.set_aside + ((ranks < 2) & ~has_spotlight)
    bonus = playouts.set_aside * np.float32(IMPROVISATION_POINTS)
    if later and not to_follow:
        improvises = letter_of(playouts.hand) == letter_of(playouts.trick[0])
        wins += improvises * (_WINS_OWN_IMPROVISATION - wins)
        gain += improvises * (2 + playouts.set_aside - gain)
        bonus = bonus + improvises * np.float32(IMPROVISATION_POINTS)

    strengths = _lasting_strength(seats).take(rank_index)
    kept = (strengths.sum(axis=0) - strengths) * ((_STRENGTHS - 1) / max(1, later))
    taken = playouts.of_mover(playouts.tricks) + has_spotlight
    place = (kept + 0.5).astype(np.intp) * _MOST_TRICKS + taken
    prospects = _prospects(playouts.points, later)
    if_lost, if_won = prospects.take(place), prospects.take(place + gain) + bonus
    expected: Floats = if_lost + wins * (if_won - if_lost)
    return expected


@lru_cache
def _chance_to_hold(rivals: int) -> Floats:
    """By rank: the chance that none of so many cards is stronger."""
    return ((1 - np.arange(RANKS) / RANKS) ** rivals).astype(np.float32)


@lru_cache
def _lasting_strength(seats: int) -> Floats:
    """By rank: the chance that the card wins a later trick."""
    return _KEY_STAYS * _chance_to_hold(seats - 1) + (1 - _KEY_STAYS) / seats


@lru_cache
def _prospects(points: tuple[int, ...], to_come: int) -> Floats:
    """The points to expect with so many tricks to come, by strength of hand and tricks taken."""
    if not to_come:
        table = np.take(points, np.arange(_MOST_TRICKS), mode="clip")
        return np.tile(table.astype(np.float32), (_STRENGTHS, 1))
    if_lost = _prospects(points, to_come - 1)
    gain = np.diff(if_lost, append=if_lost[:, -1:])
    strength = np.linspace(0, 1, _STRENGTHS)[:, None]
    wins = strength + np.sign(gain) * _CONTROL * 4 * strength * (1 - strength)
    prospects: Floats = (if_lost + wins * gain).astype(np.float32)
    return prospects
