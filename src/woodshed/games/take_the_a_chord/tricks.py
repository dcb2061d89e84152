"""The rules of one trick."""

from collections.abc import Sequence

from woodshed.games.take_the_a_chord.cards import LETTERS, Card

DEFAULT_POINTS = (0, 10, 20, 30, 10, 0, -10, -20, -30, -40)
IMPROVISATION_POINTS = 15


def steps_from_key(letter: str, key: str) -> int:
    """0 for the key itself, which is the strongest, and 6 for the weakest."""
    return (LETTERS.index(letter) - LETTERS.index(key)) % len(LETTERS)


def playable(hand: Sequence[Card], trick: Sequence[Card]) -> list[Card]:
    if not trick or all(card.colour != trick[0].colour for card in hand):
        return list(hand)
    letters = {card.letter for card in trick}
    return [card for card in hand if card.colour == trick[0].colour or card.letter in letters]


def strongest(trick: Sequence[Card], key: str, trump: str) -> int:
    """The place in the trick of the card that wins it."""
    ranks = [(steps_from_key(card.letter, key), card.colour != trump) for card in trick]
    return ranks.index(min(ranks))


def key_changer(trick: Sequence[Card]) -> int | None:
    """The place of the last card of a repeated letter. Of two such letters, the leader's counts."""
    letters = [card.letter for card in trick]
    repeated = next((letter for letter in letters if letters.count(letter) > 1), None)
    return None if repeated is None else len(letters) - 1 - letters[::-1].index(repeated)
