"""How the questions on figures and progressions are shown and answered."""

import re
from collections.abc import Collection
from functools import partial
from typing import Any

import flet as ft

from woodshed.music.chords import struck
from woodshed.practice.cadence_questions import CadenceQuestion
from woodshed.practice.figure_questions import NameFigureQuestion, SpellFigureQuestion, to_be_read
from woodshed.practice.questions import Mark
from woodshed.theory.chord import Chord
from woodshed.theory.figures import NUMERALS, Figure, pretty_figure
from woodshed.theory.notes import Note, parse_notes
from woodshed.ui.practice.forms import AnswerForm, ListeningForm, fitted
from woodshed.ui.practice.pieces import width_for
from woodshed.ui.practice.written_forms import SpellingForm, WritingPad
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import described
from woodshed.ui.widgets.staves import figured_row, staff_to_read
from woodshed.ui.widgets.words import bold, display

_FIGURES = [pretty_figure(each) for each in ("6", "64", "7", "65", "43", "42")]
_QUALITIES = {"°": "Diminished", "ø": "Half-diminished", "+": "Augmented"}
# Keys that only some lessons need: what calls for each, its face and its label.
_RARE_KEYS = (
    ("(^|/)b", "♭", "Lowered"),
    ("#", "♯", "Raised"),
    ("M", "M", "Major seventh"),
    ("(?<!Ca)d", "d", "Minor seventh"),
    ("(?<!b)9", "⁹", "Figure 9"),
    ("b9", "♭⁹", "Figure flat 9"),
    ("11", "¹¹", "Figure 11"),
    ("13", "¹³", "Figure 13"),
    ("53", "⁵₃", "Figure 5 3"),
    ("Cad", "Cad", "Cadential"),
    ("N", "N", "Neapolitan"),
    ("It", "It", "Italian"),
    ("Fr", "Fr", "French"),
    ("Ger", "Ger", "German"),
)
# The last thing written, by its kind. A key takes the place of one of its own kind.
_ENDINGS = (r"(Cad|Ger|Fr|It|N|[IViv]+)$", r"[°ø+]$", r"[0-9¹³⁴⁵⁶⁷⁹₂₃₄₅]+$")
_KEYS_IN_A_ROW = 7


def figure_heading(figure: Figure, wide: bool, scale: float = 1) -> ft.Control:
    """The key, and then the numeral, as an analysis has them."""
    key = bold(f"{figure.key.pretty}:", scale * (34 if wide else 24), theme.SOFT_INK)
    numeral = display(figure.numeral, scale * (76 if wide else 50), theme.INK)
    row = ft.Row([key, numeral], spacing=14, alignment=ft.MainAxisAlignment.CENTER)
    return described(figure.title, row, container=True)


class FigureSpellingForm(SpellingForm[SpellFigureQuestion]):
    """Takes a figure's notes, under the key's signature."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.key = self.question.chord.key

    def symbol(self, chord: Chord, scale: float = 1) -> ft.Control:
        return figure_heading(self.question.chord, self.wide, scale)

    def hinted_stage(self, width: float) -> list[ft.Control]:
        return [self.symbol(self.question.chord, 0.8), self.staff()]

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        staff = staff_to_read(to_be_read(mark.chord, is_grand=False), self.key)
        return [self.symbol(mark.chord, 0.8), fitted(staff)]

    def notes_in(self, response: str) -> Collection[Note] | None:
        """The way starts from the root, so it is no help to someone who has yet to find that."""
        notes = parse_notes(response)
        return notes if self.question.chord.root in notes else None


class FigureNamingForm(AnswerForm[NameFigureQuestion]):
    """Shows a chord under a key signature, and takes its numeral and figures."""

    is_written = True

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._pad = WritingPad(self, "Its numeral", lambda: None)

    def stage(self) -> list[ft.Control]:
        question = self.question
        return [fitted(staff_to_read(question.shown, question.chord.key, question.is_grand))]

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        return [figure_heading(self.question.chord, self.wide, 0.8), *self.stage()]

    def entry(self, width: float) -> list[ft.Control]:
        def keys(faces: dict[str, str], fill: str = theme.CREAM) -> list[ft.Control]:
            return [
                self._pad.key(face, label, partial(self._add, face), fill)
                for face, label in faces.items()
            ]

        figures = " ".join(f"/{each}" for each in self.question.others)
        rare = {face: label for wanted, face, label in _RARE_KEYS if re.search(wanted, figures)}
        major = keys({each: f"Major {n}, {each}" for n, each in enumerate(NUMERALS, 1)})
        minor = keys(
            {each.lower(): f"Minor {n}, {each.lower()}" for n, each in enumerate(NUMERALS, 1)}
        )
        digits = keys({each: f"Figure{each}" for each in _FIGURES})
        signs = keys(_QUALITIES | {"/": "Of another chord"} | rare, theme.BRASS)
        rub_out = self._pad.key("⌫", "Rub it out", self._rub_out, theme.BRASS)
        if self.wide:
            return self._pad.rows([*major, *minor], [*signs, *digits, rub_out])
        rows = [signs[at : at + _KEYS_IN_A_ROW] for at in range(0, len(signs), _KEYS_IN_A_ROW)]
        return self._pad.rows(major, minor, *rows, [*digits, rub_out])

    def check(self) -> None:
        self.hand_in(self._pad.text.strip())

    def sound(self, mark: Mark) -> None:
        self.session.sound.play(struck(placed.midi for placed in self.question.shown))

    def _add(self, face: str) -> None:
        text = self._pad.text.strip()
        for ending in _ENDINGS:
            if re.fullmatch(ending, face):
                text = re.sub(ending, "", text)
        self._pad.text = text + face
        self.redraw()

    def _rub_out(self) -> None:
        self._pad.text = re.sub("|".join([*_ENDINGS, ".$"]), "", self._pad.text.strip(), count=1)
        self.redraw()


class CadenceForm(ListeningForm[CadenceQuestion]):
    """Plays a progression, and afterwards shows it in four parts."""

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        question = self.question
        height = min(380, self.room_for_the_way() - 64)
        row = figured_row(question.figures, width_for(self.session) - 24, height)
        key = bold(f"In {question.key.pretty}", 20 if self.wide else 16, theme.SOFT_INK)
        return [key, fitted(described(question.chord.title, row, container=True))]
