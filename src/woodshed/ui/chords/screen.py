"""Looks up a chord by its symbol or its notes, and charts any type on every root."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from woodshed.frets.instruments import Fretted, chosen_fretboard
from woodshed.frets.shapes import shapes_of, why_no_shape
from woodshed.lessons.lesson import chord_grid
from woodshed.music.chords import struck
from woodshed.notation.fretboard import chord_diagram
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES
from woodshed.theory.display import Display
from woodshed.theory.look_up import Found, look_up
from woodshed.theory.notes import written
from woodshed.theory.parts import transposed
from woodshed.theory.symbols import parse_symbol
from woodshed.theory.voicing import stack, stack_of
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import CENTRE, centred, flowing, panel, stacked
from woodshed.ui.widgets.buttons import button, tappable
from woodshed.ui.widgets.chrome import scrolling_page, side_by_side
from woodshed.ui.widgets.diagrams import neck_picture, shape_in_words
from woodshed.ui.widgets.inputs import SearchField, choice, pills
from woodshed.ui.widgets.notes import (
    chord_tile,
    hear_label,
    keyboard_picture,
    staff_picture,
    tile_width,
)
from woodshed.ui.widgets.options import fretboard_menu
from woodshed.ui.widgets.type_picker import ROOT_CHOICES, type_picker
from woodshed.ui.widgets.words import bold, display, one_line, text

_WIDEST = 1240
_SIDE = 420


class ChordsScreen(Screen):
    """The chord finder and chart."""

    def __init__(
        self, session: PageSession, person_id: int | None, keep: Callable[[str, str], object]
    ) -> None:
        """`keep` saves one of the person's choices of display."""
        super().__init__(session)
        self._keep = keep
        self._chosen = session.display_for(person_id, None)
        self.is_written = True  # whether what is typed and charted is, or is at concert pitch
        self.typed = self.filled_in = ""
        self.found = Found((parse_symbol("Cmaj7"),))
        self.shown = self.found.chords[0]
        self.type, self.family, self.roots = CHORD_TYPES[0], CHORD_TYPES[0].family, "common"

    def display(self) -> Display:
        """A chord is shown as it is typed. Its transposition is shown beside it."""
        chosen = self._chosen
        return chosen.for_written_notes if self.is_written else chosen.at_concert_pitch

    def enter(self) -> None:
        self.filled_in = self.typed

    def draw(self) -> ft.Control:
        frame = self.session.frame
        whole = min(_WIDEST, frame.width - 24)
        side, rest = (_SIDE, whole - _SIDE - 12) if frame.wide else (whole, whole)
        body = side_by_side(self.session, [self._look_up(side)], self._chart(rest), side)
        return scrolling_page(self.session, "Chords", [body], widest=_WIDEST)

    def _look_up(self, width: float) -> ft.Control:
        found = self.found
        parts = [
            SearchField(
                "A symbol, or some notes",
                f"{parse_symbol('F#m7b5').pretty}, or {written(parse_symbol('C6').notes)}",
                self.filled_in,
                self._search,
                self._hear,
                key=self.filled_in,
            )
        ]
        if self._transposes:
            ways = {True: self._pitch_name(True), False: self._pitch_name(False)}
            parts.append(choice("I am reading", ways, self.is_written, self._choose_pitch))
        if found.remark:
            parts.append(ft.Semantics(live_region=True, content=text(found.remark, 15)))
        if suggestion := found.suggestion:
            parts.append(
                ft.Row([button(f"Show {suggestion.pretty}", partial(self._fill_in, suggestion))])
            )
        if len(found.chords) > 1:
            parts.append(pills({c: c.pretty for c in found.chords}, self.shown, self._show))
        if found.chords:
            if self._transposes:
                parts.append(self._counterpart(self.shown, width - 34))
            parts.append(self._detail(self.shown, width - 34))
        parts.append(ft.Row([fretboard_menu(self._chosen, self._choose_fretboard, width - 34)]))
        if found.chords and (instrument := chosen_fretboard(self._chosen)):
            parts += self._shapes(instrument, width - 34)
        return panel("Look up", parts, width=width)

    @property
    def _transposes(self) -> bool:
        return self._chosen.instrument != "C"

    @property
    def _instrument(self) -> str:
        return self._chosen.instrument.replace("b", "♭")

    def _pitch_name(self, is_written: bool) -> str:
        return f"Written for {self._instrument}" if is_written else "Concert pitch"

    def _counterpart(self, chord: Chord, width: float) -> ft.Control:
        other = transposed(chord, self._chosen, to_concert=self.is_written)
        label = (
            f"Written {chord.pretty} sounds, at concert pitch, as"
            if self.is_written
            else f"Concert {chord.pretty} is written for {self._instrument} as"
        )
        words = [
            bold(label, 14, theme.SOFT_INK),
            one_line(display(other.pretty, 26, theme.INK)),
            bold(written(other.notes), 16, theme.INK),
        ]
        staff = staff_picture(stack(other.notes, other.bass), 110)
        row = ft.Row([stacked(words, 0, tight=True, expand=True), staff])
        content = ft.Container(row, padding=ft.Padding(16, 8, 10, 8), width=width)
        spoken = f"{label} {other.title}: {written(other.notes)}"
        return tappable(content, spoken, self._hear, theme.CREAM, theme.OUTLINE)

    def _detail(self, chord: Chord, width: float) -> ft.Control:
        placed, spare = stack_of(chord), chord.optional_notes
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
        footnotes = ["Degrees count from the key."] if chord.type.takes_key else []
        if spare:
            footnotes.append("A player may leave out the notes in brackets.")
        title = ft.Row(
            [
                display(chord.pretty, min(34, 1.3 * width / len(chord.pretty)), theme.INK),
                ft.Icon(ft.Icons.PLAY_CIRCLE, color=theme.INK, size=28),
            ],
            tight=True,
        )
        keys = []
        instrument = chosen_fretboard()
        if not (instrument and shapes_of(chord, instrument)):  # or those come next
            picture = keyboard_picture(placed, min(330, width - 28))
            keys = [ft.Container(picture, margin=ft.Margin(0, 8, 0, 6))]
        face = centred(
            [
                *(
                    [bold(self._pitch_name(self.is_written), 14, theme.SOFT_INK)]
                    if self._transposes
                    else []
                ),
                title,
                text(chord.title, 16, theme.SOFT_INK, text_align=ft.TextAlign.CENTER),
                staff_picture(placed, min(230, width * 0.62)),
                flowing(notes, size * 0.55, alignment=ft.MainAxisAlignment.CENTER),
                *keys,
                *(text(note, 14, theme.SOFT_INK) for note in footnotes),
            ],
            2,
        )
        content = ft.Container(face, padding=14, width=width)
        return tappable(content, hear_label(chord), self._hear, theme.CREAM, theme.OUTLINE)

    def _shapes(self, instrument: Fretted, width: float) -> list[ft.Control]:
        """Each can be heard, as its strings sound."""
        chord, each = self.shown, (width - 16) // 3
        if self.is_written:
            chord = transposed(chord, self._chosen, to_concert=True)
        tiles = []
        for number, shape in enumerate(shapes_of(chord, instrument), 1):
            picture = neck_picture(chord_diagram(instrument, chord, shape), each - 4, each)
            tiles.append(
                tappable(
                    ft.Container(picture, width=each, height=each + 12, alignment=CENTRE),
                    f"Hear shape {number}: {shape_in_words(instrument, shape)}",
                    partial(self.session.sound.play, struck(instrument.pitches(shape.frets))),
                    theme.CREAM,
                    theme.OUTLINE,
                )
            )
        if not tiles:
            return [text(why_no_shape(chord, instrument), 15)]
        heading = f"Shapes for {'concert ' * self._transposes}{chord.pretty}"
        return [bold(heading, 15, theme.MUTED), flowing(tiles)]

    def _choose_fretboard(self, fretboard: str, hand: str) -> None:
        self._chosen = replace(self._chosen, fretboard=fretboard, hand=hand)
        self.notify()
        self._keep("fretboard", fretboard)
        self._keep("hand", hand)

    def _chart(self, width: float) -> ft.Control:
        _, tile = tile_width(width - 34)
        tiles = [
            chord_tile(chord, tile, partial(self._play, chord))
            for chord in chord_grid([self.type], self.roots)
        ]
        degrees = " ".join(degree.pretty for degree in self.type.degrees)
        name = self.type.spoken
        return panel(
            f"Chart · {self._pitch_name(self.is_written)}" if self._transposes else "Chart",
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
        self.typed, self.found = typed, look_up(typed, self.display())
        if self.found.chords:
            self.shown = self.found.chords[0]

    def _fill_in(self, chord: Chord) -> None:
        # It is the field's key, so it must change even when the chord does not.
        self.filled_in = f"{chord.pretty} " if self.filled_in == chord.pretty else chord.pretty
        self._search(chord.pretty)
        self._hear()

    def _show(self, chord: Chord) -> None:
        self.shown = chord
        self._hear()

    def _hear(self) -> None:
        if self.found.chords:
            self._play(self.shown)

    def _play(self, chord: Chord) -> None:
        if self.is_written:
            chord = transposed(chord, self._chosen, to_concert=True)
        self.session.sound.play_chord(chord)

    def _choose_pitch(self, is_written: bool) -> None:
        self.is_written = is_written
