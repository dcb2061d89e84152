"""How the questions of Squeeze it are shown and answered."""

from functools import partial
from typing import Any

import flet as ft

from woodshed.games.squeeze.drill import WhichAreLeft, WhichCompletes
from woodshed.music.chords import struck
from woodshed.theory.chord import Chord
from woodshed.theory.notes import Note, written
from woodshed.theory.voicing import stack
from woodshed.ui.practice.forms import AnswerForm, fitted, numbered, option_grid, option_tile
from woodshed.ui.practice.written_forms import SpellingForm
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession
from woodshed.ui.widgets.arranging import described, flowing
from woodshed.ui.widgets.notes import staff_picture
from woodshed.ui.widgets.words import bold, display, one_line


def form_for(
    session: PageSession, question: WhichAreLeft | WhichCompletes, *more: Any
) -> AnswerForm[Any]:
    if isinstance(question, WhichAreLeft):
        return PickingForm(session, question, *more)
    return CompletingForm(session, question, *more)


class PickingForm(AnswerForm[WhichAreLeft]):
    """Offers the chords in play, of which any number may be picked."""

    _picked: frozenset[Chord] = frozenset()

    def begin(self) -> None:
        self.session.sound.play(struck(placed.midi for placed in stack(self.question.given)))

    def stage(self) -> list[ft.Control]:
        given = self.question.given
        return [_so_far(self.wide, given), fitted(staff_picture(stack(given), 340))]

    def entry(self, width: float) -> list[ft.Control]:
        tiles = []
        for number, (seen, chord) in enumerate(self.question.shown.items(), 1):
            toggle, picked = partial(self._toggle, chord), chord in self._picked
            tiles.append(option_tile(number, seen.pretty, seen.title, toggle, self.wide, picked))
        return option_grid(tiles, self.wide)

    def check(self) -> None:
        self.hand_in(", ".join(c.symbol for c in self.question.choices if c in self._picked))

    def press(self, key: str) -> None:
        choices = list(self.question.shown.values())
        if (index := numbered(key, choices)) is not None:
            self._toggle(choices[index])

    def _toggle(self, chord: Chord) -> None:
        self._picked ^= {chord}
        self.redraw()


class CompletingForm(SpellingForm[WhichCompletes]):
    """Takes one more note, beside those that are given."""

    takes_one_note = True

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.given = self.question.given

    def begin(self) -> None:
        self.session.sound.play(struck(placed.midi for placed in stack(self.given)))

    def stage(self) -> list[ft.Control]:
        size = 22 if self.wide else 16
        symbols = [bold(chord.pretty, size, theme.SOFT_INK) for chord in self.question.shown]
        in_play = flowing(symbols, size, alignment=ft.MainAxisAlignment.CENTER)
        in_play.run_spacing = 0
        return [in_play, _so_far(self.wide, self.given, " + ?"), self.staff()]


def _so_far(wide: bool, notes: tuple[Note, ...], after: str = "") -> ft.Control:
    shown = one_line(display(written(notes) + after, 48 if wide else 30, theme.INK))
    return described(f"So far: {written(notes)}.", shown, container=True)
