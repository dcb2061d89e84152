"""How the starter unit's questions are shown and answered."""

from functools import partial
from typing import TypeVar

import flet as ft

from woodshed.music.chords import in_turn, struck
from woodshed.practice.basics import (
    BasicQuestion,
    BuildQuestion,
    IntervalQuestion,
    KeyQuestion,
    ReadQuestion,
    SizeQuestion,
)
from woodshed.practice.questions import Mark
from woodshed.theory.notes import Note
from woodshed.theory.voicing import Placed, rising
from woodshed.theory.way import Way, ways_in
from woodshed.ui.keys.keys import KeyEvent
from woodshed.ui.keys.piano import RIGHT, WRONG, Light, one_row_for, piano
from woodshed.ui.practice.forms import AnswerForm, fitted, option_tile
from woodshed.ui.practice.pieces import width_for
from woodshed.ui.practice.way import counted_keys, counted_letters, way_pictures
from woodshed.ui.practice.written_forms import SpellingForm
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import described
from woodshed.ui.widgets.counting import exact_row, marked_keys, named_row
from woodshed.ui.widgets.words import display

_Basic = TypeVar("_Basic", bound=BasicQuestion, covariant=True)


class _BasicForm(AnswerForm[_Basic]):
    """What they share: the notes sound one after the other, and a miss counts up from the first."""

    def sound(self, mark: Mark) -> None:
        self.play_notes()

    def play_notes(self) -> None:
        self.session.sound.play(in_turn((struck([n.midi], 0.6) for n in self.notes), gap=0))

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        return [fitted(self.row(200))]

    def way_after(self, mark: Mark) -> Way | None:
        return None if mark.correct else next(iter(ways_in(self.question.chord)), None)

    def missed_stage(self, mark: Mark, way: Way, width: float) -> list[ft.Control]:
        return [way_pictures(way, width - 24, self.room_for_the_way(), self.wide)]

    def hinted_stage(self, width: float) -> list[ft.Control]:
        return self.stage()

    @property
    def notes(self) -> tuple[Placed, ...]:
        return rising(self.question.chord.notes)

    @property
    def inner_width(self) -> float:
        return width_for(self.session) - 24

    def height_of(self, on_a_phone: float) -> float:
        """A picture's, which grows with the page."""
        return on_a_phone * max(0.7, min(1.5, (self.session.frame.height - 360) / 280))

    def row(self, height: float) -> ft.Control:
        names = [placed.note.pretty for placed in self.notes]
        row = named_row([[n] for n in self.notes], names, self.inner_width, self.height_of(height))
        return described(" up to ".join(names), row, container=True)

    def large(self, note: Note, scale: float = 1) -> ft.Control:
        return display(note.pretty, scale * (110 if self.wide else 76), theme.INK)


class KeyForm(_BasicForm[KeyQuestion]):
    """Takes one key of any piano."""

    has_check, is_played = False, True
    _pressed: int | None = None

    def stage(self) -> list[ft.Control]:
        return [fitted(self.large(self.question.chord.root))]

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        if len(self.notes) == 1:
            return [fitted(self.large(self.question.answer))]
        keys = counted_keys(self.question.way, self.inner_width, self.height_of(100))
        return [_unspoken(keys)]

    def way_after(self, mark: Mark) -> None:
        """A step is found by its keys alone, which the solved stage counts."""

    def entry(self, width: float) -> list[ft.Control]:
        return [self._piano(width, self._start)]

    def review(self, mark: Mark, width: float) -> list[ft.Control]:
        answer, lit = self.question.answer, self._start
        if self._pressed is not None and not mark.correct:
            lit[self._pressed % 12] = Light("×", WRONG)
        name = answer.pretty if len(self.notes) == 1 else str(self.question.way.half_steps)
        return [self._piano(width, lit | {answer.pitch_class: Light(name, RIGHT)})]

    def hear_key(self, event: KeyEvent) -> None:
        if event.down:
            self._pressed = event.pitch
            self.hand_in(str(event.pitch))

    def sound(self, mark: Mark) -> None:
        if not mark.correct:  # or they have just heard it
            super().sound(mark)

    @property
    def _start(self) -> dict[int, Light]:
        root = self.notes[0]
        return {root.midi: Light(root.note.pretty)} if len(self.notes) > 1 else {}

    def _piano(self, width: float, lit: dict[int, Light]) -> ft.Control:
        """On a phone a second octave would be a second row, where nobody could count."""
        root = self.notes[0].midi
        row = one_row_for([root, root + 3]) if len(self.notes) > 1 and not self.wide else None
        return piano(self.keys, width, 190 if self.wide else 140, lit, row)


class _OneNoteForm(_BasicForm[_Basic], SpellingForm[_Basic]):
    """Takes one written note."""

    takes_one_note = True


class ReadingForm(_OneNoteForm[ReadQuestion]):
    """Shows a note on the staff."""

    @property
    def notes(self) -> tuple[Placed, ...]:
        return (self.question.placed,)

    def stage(self) -> list[ft.Control]:
        signs = {0: "", 1: ", with a sharp", -1: ", with a flat"}
        label = f"A note {self.question.where}{signs[self.question.answer.accidental]}"
        return [fitted(described(label, self._staff("", 165), container=True))]

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        return [fitted(self._staff(self.question.answer.pretty, 200))]

    def _staff(self, name: str, height: float) -> ft.Control:
        return exact_row([self.notes], [name], self.inner_width, self.height_of(height))


class BuildingForm(_OneNoteForm[BuildQuestion]):
    """Shows the lower note, with a keyboard to count on."""

    def stage(self) -> list[ft.Control]:
        root = self.notes[0]
        marks = {root.midi: root.note.pretty, root.midi + 11: ""}
        keys = marked_keys(marks, [root.midi], self.inner_width, self.height_of(90))
        return [
            self.large(root.note, 0.6),
            _unspoken(keys),
        ]


class PairForm(_BasicForm[IntervalQuestion]):
    """Shows two notes, and offers some names for their interval."""

    has_check = False

    def begin(self) -> None:
        self.play_notes()

    def stage(self) -> list[ft.Control]:
        if isinstance(self.question, SizeQuestion):
            return [fitted(self.row(150))]
        marks = {placed.midi: placed.note.pretty for placed in self.notes}
        keys = marked_keys(marks, marks, self.inner_width, self.height_of(90))
        pictures = [
            fitted(self.row(120)),
            _unspoken(keys),
        ]
        return [ft.Row(pictures, expand=True)] if self.wide else pictures

    def missed_stage(self, mark: Mark, way: Way, width: float) -> list[ft.Control]:
        """The remark says in words what it counts."""
        if isinstance(self.question, SizeQuestion):
            return [_unspoken(counted_letters(way, width - 24, self.height_of(200)))]
        return [
            fitted(self.row(130)),
            _unspoken(counted_keys(way, width - 24, self.height_of(110))),
        ]

    def entry(self, width: float) -> list[ft.Control]:
        tiles = [
            option_tile(number, name, name, partial(self.hand_in, name), self.wide)
            for number, name in self._by_digit.items()
        ]
        return [ft.Row(tiles[at : at + 3], spacing=8) for at in range(0, len(tiles), 3)]

    def press(self, key: str) -> None:
        for digit, name in self._by_digit.items():
            if key.removeprefix("Numpad ") == str(digit):
                self.hand_in(name)

    @property
    def _by_digit(self) -> dict[int, str]:
        """A size is picked by its own number."""
        first = 2 if isinstance(self.question, SizeQuestion) else 1
        return dict(enumerate(self.question.choices, first))


def _unspoken(picture: ft.Control) -> ft.Control:
    """Its loose letters and numbers would mean nothing to a screen reader."""
    return fitted(ft.Semantics(content=picture, exclude_semantics=True))
