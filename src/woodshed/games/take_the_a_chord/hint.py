"""The hard bot's card, and a reason for it that a child can follow."""

from dataclasses import dataclass
from random import Random

from woodshed.games.take_the_a_chord.cards import Card
from woodshed.games.take_the_a_chord.search import forecasts
from woodshed.games.take_the_a_chord.tricks import playable
from woodshed.games.take_the_a_chord.view import View


@dataclass(frozen=True, slots=True)
class Hint:
    card: Card
    reason: str


def hint(view: View, chance: Random) -> Hint:
    """For the seat to move."""
    if len(view.legal) == 1:
        return Hint(playable(view.hand, view.cards_down)[0], "It is the only card you may play.")
    best = forecasts(view, chance)[0]
    outcome = "win" if best.wins_trick > 0.5 else "not win"
    return Hint(best.card, f"It will probably {outcome} this trick, and gives you the best chance.")
