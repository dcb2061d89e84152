"""Looks up a chord by its symbol or its notes, and charts any type on every root."""

from dataclasses import replace
from functools import partial

import flet as ft

from woodshed.lessons.lesson import chord_grid
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES
from woodshed.theory.display import Display, shown_as
from woodshed.theory.look_up import look_up
from woodshed.theory.voicing import stack
from woodshed.ui import theme
from woodshed.ui.visit import Screen, Visit
from woodshed.ui.widgets.arranging import centred, flowing, panel
from woodshed.ui.widgets.buttons import button, tappable
from woodshed.ui.widgets.chrome import scrolling_page, side_by_side
from woodshed.ui.widgets.inputs import choice, pills
from woodshed.ui.widgets.notes import (
    chord_tile,
    hear_label,
    keyboard_picture,
    staff_picture,
    tile_width,
)
from woodshed.ui.widgets.search_field import SearchField
from woodshed.ui.widgets.type_picker import ROOT_CHOICES, type_picker
from woodshed.ui.widgets.words import bold, display, text

_WIDEST = 1240
_SIDE = 420


class ChordsScreen(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.typed = self.filled_in = ""
        self.found = look_up("Cmaj7")
        self.shown = self.found.chords[0]
        self.type, self.family, self.roots = CHORD_TYPES[0], CHORD_TYPES[0].family, "common"

    def display(self) -> Display:
        """What is typed here is already at written pitch, so only the sound is transposed."""
        return replace(super().display(), instrument="C")

    def enter(self) -> None:
        self.filled_in = self.typed

    def draw(self) -> ft.Control:
        frame = self.visit.frame
        whole = min(_WIDEST, frame.width - 24)
        side, rest = (_SIDE, whole - _SIDE - 12) if frame.wide else (whole, whole)
        body = side_by_side(self.visit, [self._look_up(side)], self._chart(rest), side)
        return scrolling_page(self.visit, "Chords", [body], widest=_WIDEST)

    def _look_up(self, width: float) -> ft.Control:
        found = self.found
        parts = [
            SearchField(
                "A symbol, or some notes",
                "F#m7b5, or C E G A",
                self.filled_in,
                self._search,
                self._hear,
                key=self.filled_in,
            )
        ]
        if found.remark:
            parts.append(ft.Semantics(live_region=True, content=text(found.remark, 15)))
        if suggestion := found.suggestion:
            parts.append(
                ft.Row([button(f"Show {suggestion.pretty}", partial(self._fill_in, suggestion))])
            )
        if len(found.chords) > 1:
            parts.append(pills({c: c.pretty for c in found.chords}, self.shown, self._show))
        if found.chords:
            parts.append(self._detail(self.shown, width - 34))
        return panel("Look up", parts, width=width)

    def _detail(self, chord: Chord, width: float) -> ft.Control:
        placed, spare = stack(chord.notes, chord.bass), chord.optional_notes
        size = min(
            26,
            1.35 * width / sum(len(note.pretty) + 1 + 2 * (note in spare) for note in chord.notes),
        )
        notes = [
            centred(
                [
                    display(f"({note.pretty})" if note in spare else note.pretty, size, theme.INK),
                    bold(degree.pretty, 14, theme.SOFT_INK),
                ]
            )
            for note, degree in zip(chord.notes, chord.type.degrees, strict=True)
        ]
        footnotes = ["Degrees count from the key."] * chord.type.takes_key
        footnotes += ["A player may leave out the notes in brackets."] * bool(spare)
        title = ft.Row(
            [
                display(chord.pretty, min(34, 1.3 * width / len(chord.pretty)), theme.INK),
                ft.Icon(ft.Icons.PLAY_CIRCLE, color=theme.INK, size=28),
            ],
            tight=True,
        )
        face = centred(
            [
                title,
                text(chord.title, 16, theme.SOFT_INK, text_align=ft.TextAlign.CENTER),
                staff_picture(placed, min(230, width * 0.62)),
                flowing(notes, size * 0.55, alignment=ft.MainAxisAlignment.CENTER),
                ft.Container(
                    keyboard_picture(placed, min(330, width - 28)), margin=ft.Margin(0, 8, 0, 6)
                ),
                *(text(note, 14, theme.SOFT_INK) for note in footnotes),
            ],
            2,
        )
        content = ft.Container(face, padding=14, width=width)
        return tappable(content, hear_label(chord), self._hear, theme.CREAM, theme.OUTLINE)

    def _chart(self, width: float) -> ft.Control:
        _, tile = tile_width(width - 34)
        tiles = [
            chord_tile(chord, tile, partial(self._play, chord))
            for chord in chord_grid([self.type], self.roots)
        ]
        degrees = " ".join(degree.pretty for degree in self.type.degrees)
        name = self.type.spoken
        return panel(
            "Chart",
            [
                type_picker(
                    self.family, self._show_family, [self.type], partial(setattr, self, "type")
                ),
                choice(
                    "Keys" if self.type.takes_key else "Roots",
                    ROOT_CHOICES,
                    self.roots,
                    partial(setattr, self, "roots"),
                ),
                display(f"{name[0].upper()}{name[1:]}: {degrees}", 19, theme.ACCENT),
                flowing(tiles),
            ],
            width=width,
        )

    def _show_family(self, family: str) -> None:
        self.family = family
        self.type = next(chord_type for chord_type in CHORD_TYPES if chord_type.family == family)

    def _search(self, typed: str) -> None:
        self.typed, self.found = typed, look_up(typed)
        if self.found.chords:
            self.shown = self.found.chords[0]

    def _fill_in(self, chord: Chord) -> None:
        self.filled_in = chord.symbol + " " * (self.filled_in == chord.symbol)  # a new key
        self._search(chord.symbol)
        self._hear()

    def _show(self, chord: Chord) -> None:
        self.shown = chord
        self._hear()

    def _hear(self) -> None:
        if self.found.chords:
            self._play(self.shown)

    def _play(self, chord: Chord) -> None:
        with shown_as(super().display()):
            sounding = Chord(
                chord.tonic.as_sounding(), chord.type, chord.bass and chord.bass.as_sounding()
            )
        self.visit.sound.play_chord(sounding)
