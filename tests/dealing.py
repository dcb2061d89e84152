"""Sets up games of Squeeze for tests."""

from collections import Counter
from pathlib import Path

from woodshed.games.squeeze.cards import full_deck
from woodshed.games.squeeze.game import Squeeze
from woodshed.games.squeeze.rules import Options
from woodshed.lessons.lesson import Lesson, chord_grid
from woodshed.theory.symbols import parse_symbol, parse_type

RECORDS = Path(__file__).parent / "records"


def rules_for(types="", chords="", **options):
    grid = chord_grid([parse_type(name) for name in types.split()], "common")
    listed = tuple(parse_symbol(symbol) for symbol in chords.split())
    return Lesson("Test", grid + listed, squeeze=Options(**options)).squeeze_rules()


def stacked_deck(rules, *hands, stock=""):
    """A whole deck that deals these five-card hands, with these cards on top of the stock."""
    top = [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]
    top += stock.split()
    return [*top, *(Counter(full_deck(rules.chords.pitches)) - Counter(top)).elements()]


def position(rules, *hands, stock="", moves=""):
    """A game with just these cards in it, after these moves."""
    game = Squeeze(
        rules,
        hands=[hand.split() for hand in hands],
        stock=stock.split()[::-1],
        scores=[0] * len(hands),
        size=rules.chords.sizes[0],
    )
    for move in moves.split():
        game.play(move)
    return game
