"""Imagines the hidden cards, in ways that agree with all that a seat has seen."""

from collections import Counter
from random import Random

from woodshed.games.squeeze.cards import WILDS, full_deck
from woodshed.games.squeeze.events import Drew, Passed, Played, Refilled
from woodshed.games.squeeze.game import Squeeze
from woodshed.games.squeeze.rules import HAND_SIZE
from woodshed.games.squeeze.view import View

RuledOut = frozenset[str]  # the cards that one hidden card cannot be


def unseen_cards(view: View) -> list[str]:
    cards = Counter(full_deck(view.rules.chords.pitches))
    cards.subtract(view.hand)
    cards.subtract(event.play.card for event in view.events if isinstance(event, Played))
    return list(cards.elements())


def ruled_out(view: View) -> list[list[RuledOut]]:
    """For each card of each hand. A draw or a pass shows that nothing in the hand fits."""
    chords, seats = view.rules.chords, len(view.hand_sizes)
    deals_all = view.rules.options.deal == "all"
    dealt = len(full_deck(chords.pitches)) // seats if deals_all else HAND_SIZE
    hands = [[RuledOut()] * dealt for _ in range(seats)]
    for event in view.events:
        match event:
            case Drew() | Passed():
                # A drawn card that fits may be kept back, but it seldom is.
                fitting = set(chords.fitting(event.size, event.table))
                if len(event.table) == event.size - 1:
                    fitting.update(WILDS)
                hands[event.seat] = [card | fitting for card in hands[event.seat]]
                if isinstance(event, Drew):
                    hands[event.seat].append(RuledOut())
            case Refilled(seat, cards):
                hands[seat] += [RuledOut()] * cards
            case Played(seat, play):
                hand = hands[seat]
                could_be = [card for card in hand if play.card not in card]
                hand.remove(max(could_be, key=len) if could_be else hand[-1])
    return hands


def imagine(view: View, known: list[list[RuledOut]], chance: Random) -> Squeeze:
    """A whole game that looks just like this one from the viewer's seat."""
    pool = unseen_cards(view)
    chance.shuffle(pool)
    hands = [list(view.hand) if seat == view.seat else [] for seat in range(len(known))]
    hidden = [(seat, card) for seat, hand in enumerate(known) if seat != view.seat for card in hand]
    for seat, impossible in sorted(hidden, key=lambda slot: -len(slot[1])):
        index = next((index for index, card in enumerate(pool) if card not in impossible), 0)
        hands[seat].append(pool.pop(index))
    chance.shuffle(pool)
    return Squeeze(
        rules=view.rules,
        hands=hands,
        stock=pool[: view.stock],
        scores=list(view.scores),
        size=view.size,
        to_play=view.to_play,
        table=view.table,
        leader=view.leader,
        drawn=view.drawn,
        passes=view.passes,
        last_chord=view.last_chord,
    )
