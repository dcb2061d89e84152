"""The rules of Squeeze."""

import flet as ft

from woodshed.ui import theme
from woodshed.ui.visit import Screen
from woodshed.ui.widgets.basics import button, panel, text
from woodshed.ui.widgets.chrome import scrolling_page

_SECTIONS = {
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
_CREDIT = "Squeeze is a game by Joseph E. Reed. A star marks a rule that is Woodshed's own."


class RulesScreen(Screen):
    def draw(self) -> ft.Control:
        sections: list[ft.Control] = [
            panel(title, [text(paragraph, 17) for paragraph in paragraphs])
            for title, paragraphs in _SECTIONS.items()
        ]
        sections.append(text(_CREDIT, 15, theme.MUTED))
        learn = button("Try the tutorial", lambda: self.visit.go("/tutorial"), primary=True)
        return scrolling_page(self.visit, "How to play", sections, footer=learn)
