"""Imagines the hidden cards, in ways that agree with all that a seat has seen."""

import numpy as np

from woodshed.games.take_the_a_chord.cards import Card, full_deck
from woodshed.games.take_the_a_chord.events import Played
from woodshed.games.take_the_a_chord.playouts import Floats, Ints, code_of
from woodshed.games.take_the_a_chord.view import View


def unseen_cards(view: View) -> list[Card]:
    """Those in other hands, and those never dealt."""
    seen = {view.turned_up, *view.hand, *(played.card for played in _played_this_round(view))}
    return [card for card in full_deck(len(view.hand_sizes)) if card not in seen]


def missing_colours(view: View) -> list[set[str]]:
    """By seat. Whoever neither follows the colour nor matches a letter has none of that colour."""
    seats, plays = len(view.hand_sizes), _played_this_round(view)
    missing: list[set[str]] = [set() for _ in range(seats)]
    for index, played in enumerate(plays):
        down = [earlier.card for earlier in plays[index - index % seats : index]]
        matches = any(card.letter == played.card.letter for card in down)
        if down and played.card.colour != down[0].colour and not matches:
            missing[played.seat].add(down[0].colour)
    return missing


def imagine(view: View, deals: int, luck: np.random.Generator) -> Ints:
    """Card codes by slot, seat and deal. Every deal that fits the view is equally likely."""
    seats, cards, missing = len(view.hand_sizes), unseen_cards(view), missing_colours(view)
    # The undealt cards are one more hand, after the last seat's.
    room = [0 if seat == view.seat else size for seat, size in enumerate(view.hand_sizes)]
    room.append(len(cards) - sum(room))
    may_hold = np.array([[card.colour not in gone for gone in (*missing, ())] for card in cards])

    # A state is the room left in every hand, as one number with a digit for each.
    shape = [size + 1 for size in room]
    room_in = np.indices(shape).reshape(len(room), -1)
    digit = np.array([np.prod(shape[hand + 1 :], dtype=int) for hand in range(len(room))])
    ways = _ways_to_deal(may_hold, room_in, digit)

    hands = np.zeros((max(room), len(room), deals), dtype=np.int8)
    state, each_deal = np.full(deals, room_in.shape[1] - 1), np.arange(deals)
    for card, running_total in zip(cards, ways, strict=True):
        totals = running_total.take(state, axis=1)
        holder = (totals <= luck.random(deals) * totals[-1]).sum(axis=0)
        state -= digit[holder]
        hands[room_in[holder, state], holder, each_deal] = code_of(card)
    dealt = np.zeros((len(view.hand), seats, deals), dtype=np.int8)
    dealt[: len(hands)] = hands[: len(dealt), :seats]
    dealt[:, view.seat] = [[code_of(card)] for card in view.hand]
    return dealt


def _ways_to_deal(may_hold: Ints, room_in: Ints, digit: Ints) -> list[Floats]:
    """For each card, by hand and state: the ways to deal it to that hand or an earlier one, and
    then deal all later cards. Drawing by these counts never leads to a dead end."""
    states = np.arange(room_in.shape[1])
    after_taking = np.maximum(states - digit[:, None], 0)
    ways_for_the_rest = (states == 0).astype(float)
    ways: list[Floats] = []
    for allowed in may_hold[::-1]:
        can_take = (room_in > 0) & allowed[:, None]
        ways.append((ways_for_the_rest[after_taking] * can_take).cumsum(axis=0))
        ways_for_the_rest = ways[-1][-1]
    return ways[::-1]


def _played_this_round(view: View) -> list[Played]:
    return [e for e in view.events if isinstance(e, Played) and e.round == view.round]
