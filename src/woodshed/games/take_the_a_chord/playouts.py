"""The rest of one round, played in thousands of deals at once.

These are the rules of `game.py` again, in arrays whose last axis runs over the deals. Every deal
is always at the same place in the same trick, though not at the same seat.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from woodshed.games.take_the_a_chord.cards import COLOURS, LETTERS, Card
from woodshed.games.take_the_a_chord.tricks import IMPROVISATION_POINTS
from woodshed.games.take_the_a_chord.view import View

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

NOBODY = -1
RANKS = 2 * len(LETTERS)


def code_of(card: Card) -> int:
    return COLOURS.index(card.colour) << 3 | LETTERS.index(card.letter)


def colour_of(codes: Ints) -> Ints:
    return codes >> 3


def letter_of(codes: Ints) -> Ints:
    return codes & 7


class Playouts:
    def __init__(self, view: View, hands: Ints) -> None:
        """`hands` holds card codes by slot, seat and deal. A short hand's last slot is unused."""
        assert view.to_play is not None
        self.cards_left, self.seats, self.deals = hands.shape
        self.points = view.points
        self.trump = COLOURS.index(view.trump)
        self.key = self._in_every_deal(LETTERS.index(view.key))
        self.trick = [self._in_every_deal(code_of(card)) for card in view.cards_down]
        self.set_aside = self._in_every_deal(view.set_aside)
        self.spotlight = self._in_every_deal(NOBODY if view.spotlight is None else view.spotlight)
        self.tricks = np.array([self._in_every_deal(count) for count in view.tricks])
        self.improvisations = np.array(
            [self._in_every_deal(bonus // IMPROVISATION_POINTS) for bonus in view.bonuses]
        )
        self._hands = hands.astype(np.int8).reshape(self.cards_left, -1)
        self._each_deal = np.arange(self.deals)
        self._each_seat = np.arange(self.seats, dtype=np.int8)[:, None]
        self._turn_to(self._in_every_deal(view.to_play))

    def of_mover(self, by_seat: Ints) -> Ints:
        values: Ints = by_seat.take(self._mover)
        return values

    def playable(self) -> Flags:
        """By slot of the mover's hand, and deal."""
        if not self.trick:
            return np.ones(self.hand.shape, dtype=bool)
        follows: Flags = colour_of(self.hand) == colour_of(self.trick[0])
        allowed = follows | ~follows.any(axis=0)
        letters = letter_of(self.hand)
        for card in self.trick:
            allowed |= letters == letter_of(card)
        return allowed

    def rank(self, codes: Ints) -> Ints:
        """0 for the key's letter in the trump colour, and upwards from there to weaker cards."""
        steps = letter_of(codes) - self.key
        steps += (steps < 0) * np.int8(len(LETTERS))
        ranks: Ints = 2 * steps + (colour_of(codes) != self.trump)
        return ranks

    def play(self, slots: Ints) -> None:
        """The mover of each deal plays the card in that slot of their hand."""
        slots = slots.astype(np.intp)
        self.trick.append(self.hand.take(slots * self.deals + self._each_deal))
        self._hands.put(slots * self._hands.shape[1] + self._mover, self.hand[-1])
        next_seat = self._round_the_table(self.to_play + 1)
        self._turn_to(next_seat if len(self.trick) < self.seats else self._settle(next_seat))

    def counted_tricks(self) -> Ints:
        """By seat and deal, with the spotlight."""
        counted: Ints = self.tricks + (self.spotlight == self._each_seat)
        return counted

    def round_points(self) -> Ints:
        bonuses = IMPROVISATION_POINTS * self.improvisations.astype(int)
        points: Ints = np.take(self.points, self.counted_tricks()) + bonuses
        return points

    def _in_every_deal(self, value: int) -> Ints:
        return np.full(self.deals, value, dtype=np.int8)

    def _round_the_table(self, seats: Ints) -> Ints:
        wrapped: Ints = seats - (seats >= self.seats) * np.int8(self.seats)
        return wrapped

    def _turn_to(self, seats: Ints) -> None:
        self.to_play = seats
        self._mover = seats.astype(np.intp) * self.deals + self._each_deal
        self.hand: Ints = self._hands[: self.cards_left].take(self._mover, axis=1)

    def _settle(self, leader: Ints) -> Ints:
        """Awards the trick or sets it aside, and returns who leads the next."""
        cards = np.array(self.trick)
        letters = letter_of(cards)
        self.trick = []
        self.cards_left -= 1
        improvised = (letters[0] == letters[-1]) & (self.cards_left > 0)

        # With the place in its two low bits, the least number is the earliest strongest card.
        best = (self.rank(cards) << 2 | self._each_seat).min(axis=0)
        winner = self._round_the_table(leader + (best & 3))
        takes = (winner == self._each_seat) & ~improvised
        self.tricks += takes * (1 + self.set_aside)
        self.improvisations += takes * self.set_aside
        self.spotlight = np.where((best >> 3 == 0) & ~improvised, winner, self.spotlight)
        self.set_aside = (self.set_aside + 1) * improvised

        # Later pairs overwrite earlier ones, so the leader's letter and its last card prevail.
        place, key = best & 3, self.key
        for first in reversed(range(self.seats - 1)):
            for last in range(first + 1, self.seats):
                repeated = letters[first] == letters[last]
                place = place + repeated * (last - place)
                key = key + repeated * (letters[last] - key)
        self.key = key if self.seats == 2 else np.where(improvised, self.key, key)
        return self._round_the_table(leader + place)
