"""The rules of both games."""

from functools import partial

import flet as ft

from woodshed.games.catalogue import GAMES, SQUEEZE, TAKE
from woodshed.ui import theme
from woodshed.ui.visit import Screen
from woodshed.ui.widgets.basics import button, panel, pills, text
from woodshed.ui.widgets.chrome import scrolling_page

_SQUEEZE = {
    "The idea": (
        "Two to five players spell chords together, one card each in turn. Whoever adds the last "
        "note scores a point, and leads the next chord.",
        "Each card squeezes out the chords that do not hold its note, until one is left.",
    ),
    "Your turn": (
        "A card fits if its note is not on the table yet, and some chord holds it along with all "
        "those that are. If you hold a card that fits, you must play one.*",
        "If none fits, draw a card. If that one fits, play it or keep it. With nothing left to "
        "draw, you pass.",
        "A wild can only finish a chord, and you say which note it is.",
        "When your hand runs out, you draw five more.",
    ),
    "The end": (
        "If everyone passes with nothing left to draw, the table is cleared, and whoever led it "
        "leads again.",
        "When a hand runs out and cannot be filled, the chord under way is the last. The game also "
        "ends if nobody can lead.* The most points wins, and a tie is shared.*",
    ),
    "Variations": (
        "The first card may be any note of the chord, and not just its root.",
        "All the cards may be dealt at the start, so that nobody draws.",
        "You may have to name each card as you play it: F♯ and G♭ are then different answers.*",
        "The lead may go round the table, which is fairer for two players.*",
        "If the chords are of different sizes, the sizes take turns, smallest first.*",
    ),
    "Keys": (
        "A to G play a card, and Shift makes it the sharp. W plays a wild, N says that no card "
        "fits, and Esc puts a card back. S shows your cards, H the chart, and R plays the last "
        "sound again. Tab and Enter reach everything else.",
    ),
}
_TAKE = {
    "The idea": (
        "Two to four players play three rounds of tricks, and each tries to take three: no fewer, "
        "and no more. Every card has a colour and a letter, and sounds a chord.",
        "After the deal a card is turned up. Its colour is trump, and its letter is the key.",
    ),
    "A trick": (
        "The leader plays any card. You must follow its colour if you can, but you may always play "
        "a letter that is already in the trick.",
        "The strongest letter wins, whatever its colour. The key is strongest, and each next "
        "letter "
        "round the circle is weaker. Between equal letters trump wins, or else the earlier card.*",
        "Winning with the key's letter takes the spotlight. Whoever holds it when the round ends "
        "counts one trick more.",
        "A letter that was played twice becomes the key, and the last to play it leads. Otherwise "
        "the winner leads.",
    ),
    "Improvisation": (
        "If the last card matches the first card's letter, nobody wins. The trick is set aside, "
        "the "
        "band plays a solo over its chords, and the last player leads again.",
        "The next winner takes each trick set aside too, with 15 points for each. A round's last "
        "trick is never set aside.* With two players, the letter becomes the key.*",
    ),
    "Scoring": (
        "One trick scores 10, two 20, three 30, four 10 and five nothing. None scores nothing, and "
        "each trick past five costs 10.* The most points wins, and a tie is shared.*",
    ),
    "Keys": (
        "1 to 8 play a card. H gives a hint, and N goes on: past a solo, or to the next round. To "
        "spell, type letters, with the up and down arrows for ♯ and ♭, and then N. S shows your "
        "cards, and R plays the last sound again.",
    ),
}
_RULES = {SQUEEZE: (_SQUEEZE, "Joseph E. Reed"), TAKE: (_TAKE, "Saashi")}


class RulesScreen(Screen):
    game = SQUEEZE

    def draw(self) -> ft.Control:
        rules, designer = _RULES[self.game]
        titles = {game: kind.title for game, kind in GAMES.items()}
        credit = f"{titles[self.game]} is a game by {designer}. A star marks a rule of our own."
        sections = [
            pills(titles, self.game, partial(setattr, self, "game")),
            *(panel(title, [text(line, 17) for line in lines]) for title, lines in rules.items()),
            text(credit, 15, theme.MUTED),
        ]
        learn = button(
            "Try the tutorial", partial(self.visit.go, f"/tutorial/{self.game}"), primary=True
        )
        return scrolling_page(self.visit, "How to play", sections, footer=learn)
