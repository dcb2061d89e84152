"""The tutorial: a real game of Squeeze on a stacked deck, with a line for each step."""

from collections import Counter
from dataclasses import dataclass

from woodshed.games.squeeze.cards import full_deck
from woodshed.games.squeeze.records import record_of
from woodshed.lessons.lesson import Lesson, chord_grid
from woodshed.play.club import Club
from woodshed.play.plan import Player
from woodshed.play.table import Table
from woodshed.store.database import Database
from woodshed.theory.symbols import parse_type


@dataclass(frozen=True, slots=True)
class Step:
    move: str | None  # None ends the tutorial
    advice: str


_YOUR_HAND = ("C", "G", "D", "?", "A#")
# Only one of these ever fits, so the bot follows the script without knowing it.
_BOTS_HAND = ("E", "B", "B", "C#", "G#")
_TOP_OF_STOCK = ("C", "F", "G")

# By the number of moves made so far.
STEPS = {
    0: Step("C", "You spell chords together, a note at a time. The first card is the root: tap C."),
    2: Step(
        "G",
        "Sax's E squeezed out C minor, so only C major is left. The last note scores: tap it.",
    ),
    3: Step("D", "A point for you! Whoever scores leads the next chord. Lead your D."),
    6: Step(
        "draw",
        "These chords need F, F♯ or A, and you hold none. Tap “No card fits” to draw one.",
    ),
    7: Step("F", "You drew an F, and it fits. Play it, and watch D major get squeezed out."),
    10: Step("?=A", "A wild can only be a chord's last note. Tap yours, and choose the note."),
    11: Step(None, "That is the whole game. When the cards run out, the most chords wins."),
}


def tutorial_table() -> Table:
    """In memory, so that it leaves nothing in anyone's history."""
    triads = chord_grid([parse_type("major"), parse_type("minor")], "common")
    rules = Lesson("Tutorial", triads).squeeze_rules()
    dealt = [card for pair in zip(_YOUR_HAND, _BOTS_HAND, strict=True) for card in pair]
    top = [*dealt, *_TOP_OF_STOCK]
    rest = Counter(full_deck(rules.chords.pitches)) - Counter(top)
    players = (Player("You"), Player("Sax", "easy"))
    deal = record_of(rules, ("You", "Sax"), [*top, *rest.elements()])
    club = Club(Database())
    return club.table(club.seat("Tutorial", deal, players, ["learn", "learn"]))
