"""The first screen: one tap to a game."""

from functools import partial

import flet as ft

from woodshed.store.games import latest_games
from woodshed.theory.symbols import parse_symbol
from woodshed.ui import theme
from woodshed.ui.visit import Screen, Visit
from woodshed.ui.widgets.basics import (
    CENTRE,
    bold,
    button,
    centred,
    display,
    one_line,
    stacked,
    tappable,
    text,
)
from woodshed.ui.widgets.cards import CARD_ASPECT, card, note_face
from woodshed.ui.widgets.chrome import top_bar
from woodshed.ui.widgets.notes import hear_label

_PLACES = (
    ("Set up a game", ft.Icons.GROUPS, "/new"),
    ("Tutorial", ft.Icons.SCHOOL, "/tutorial"),
    ("Chords", ft.Icons.PIANO, "/chords"),
    ("Past games", ft.Icons.HISTORY, "/history"),
    ("Rules", ft.Icons.MENU_BOOK, "/rules"),
    ("Settings", ft.Icons.SETTINGS, "/settings"),
)


def start_playing(visit: Visit) -> None:
    """A new game, set up as the last one was."""
    club = visit.studio.club
    visit.go(f"/game/{club.start(club.last_plan()).id}")


class HomeScreen(Screen):
    def draw(self) -> ft.Control:
        visit, wide = self.visit, self.visit.frame.wide
        width = min(420, visit.frame.width - 32)
        name = centred(
            [
                self._fan(128 if wide else min(96, visit.frame.height * 0.11)),
                display("Woodshed", 68 if wide else 42),
                text("Chord spelling you can hear", 22 if wide else 17, theme.MUTED),
            ],
            tight=True,
        )
        menu = stacked([self._play_buttons(), self._places(width)], 14, width=width, tight=True)
        centre = ft.MainAxisAlignment.CENTER
        body = (
            ft.Row([name, menu], alignment=centre, spacing=min(110, visit.frame.width - 880))
            if wide
            else centred([name, menu], 20)
        )
        glow = ft.RadialGradient(
            colors=[theme.FELT, theme.ROOM],
            radius=0.95,
            center=ft.Alignment(-0.3, -0.1) if wide else ft.Alignment(0, -0.55),
        )
        content = ft.Container(
            body, alignment=CENTRE, expand=True, padding=ft.Padding(0, 0, 0, 40 if wide else 16)
        )
        return ft.Container(stacked([top_bar(visit, "", back=None), content], 0), gradient=glow)

    def _fan(self, width: float) -> ft.Control:
        chord, height = parse_symbol("Cm7"), width / CARD_ASPECT
        cards: list[ft.Control] = []
        for index, note in enumerate(chord.notes):
            lean = index - 1.5
            dealt = card(
                note_face(note, width * 0.85),
                width,
                height,
                theme.BRASS if index == 3 else theme.CREAM,
            )
            dealt.left, dealt.top = width * (0.2 + 0.76 * index), width * (0.04 + 0.07 * lean**2)
            dealt.rotate = 0.15 * lean
            cards.append(dealt)
        fan = ft.Stack(
            cards,
            width=width * 3.7,
            height=height + width * 0.4,
            clip_behavior=ft.ClipBehavior.NONE,
        )
        return tappable(fan, hear_label(chord), partial(self.visit.sound.play_chord, chord))

    def _play_buttons(self) -> ft.Control:
        visit, club = self.visit, self.visit.studio.club
        new = partial(start_playing, visit)
        latest = latest_games(club.database, 1)
        if not latest or latest[0].finished:
            first = button(
                "Play Squeeze", new, ft.Icons.PLAY_ARROW, True, 22, height=64, autofocus=True
            )
            players = len(club.last_plan().players)
            about = f"{club.last_plan().chosen_lesson().title}, {players} players"
            return stacked(
                [first, one_line(text(about, 15, theme.MUTED, text_align=ft.TextAlign.CENTER))], 8
            )
        resume = partial(visit.go, f"/game/{latest[0].id}")
        first = button(
            "Continue your game", resume, ft.Icons.PLAY_ARROW, True, 21, height=60, autofocus=True
        )
        return stacked([first, button("New game", new, height=44)], 8)

    def _places(self, width: float) -> ft.Control:
        tiles: list[ft.Control] = [
            tappable(
                centred([ft.Icon(icon, color=theme.ACCENT, size=26), bold(label, 15)], 4),
                label,
                partial(self.visit.go, route),
                theme.PANEL,
                theme.LINE,
                radius=14,
                width=int((width - 16) / 3),
                height=92 if self.visit.frame.wide else 72,
            )
            for label, icon, route in _PLACES
        ]
        return ft.Row(tiles, wrap=True, spacing=8, run_spacing=8)
