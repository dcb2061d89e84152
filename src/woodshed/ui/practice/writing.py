"""Answers that are written, by typing or by tapping letters: notes, and chord symbols."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from woodshed.errors import WoodshedError
from woodshed.music.chords import struck
from woodshed.practice.questions import AnswerError, Mark, Name, as_saved
from woodshed.practice.squeezing import WhichCompletes
from woodshed.theory.as_typed import typed_notes, typed_symbol
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.display import shown_as
from woodshed.theory.notes import LETTERS, MOST_ACCIDENTALS, Note, names_shown, spellings, written
from woodshed.theory.voicing import stack
from woodshed.ui import theme
from woodshed.ui.keys.keys import KeyEvent
from woodshed.ui.practice.answering import Answering, Asked, fitted
from woodshed.ui.visit import Visit, handler
from woodshed.ui.widgets.arranging import described, flowing
from woodshed.ui.widgets.buttons import Action, tappable
from woodshed.ui.widgets.inputs import text_field
from woodshed.ui.widgets.notes import staff_picture
from woodshed.ui.widgets.words import bold, display, style

_MOST_NOTES, _LONGEST = 9, 80


class Writing(Answering[Asked]):
    """The field holds the answer. The keys below it write into the field."""

    label = ""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.text = ""

    @property
    def takes_the_focus(self) -> bool:
        return self.wide  # on a phone, its own keyboard would cover the page

    def entry(self, width: float) -> list[ft.Control]:
        field = text_field(
            self.label,
            self.text,
            self.typed,
            on_submit=handler(self.check),
            autofocus=self.takes_the_focus,
            text_align=ft.TextAlign.CENTER,
            dense=not self.wide,
        )
        field.text_style = style(24 if self.wide else 19)
        letters = [Note(letter).as_sounding() for letter in LETTERS]
        names = [self.key(n.pretty, f"Note {n.pretty}", partial(self.add, n)) for n in letters]
        return [field, _key_row(names), *map(_key_row, self.more_keys())]

    def more_keys(self) -> list[list[ft.Control]]:
        raise NotImplementedError

    def add(self, note: Note) -> None:
        raise NotImplementedError

    def alter(self, change: Callable[[Note], Note]) -> None:
        """Changes the last note."""
        raise NotImplementedError

    def rub_out(self) -> None:
        raise NotImplementedError

    def typed(self, text: str) -> None:
        self.text = text[:_LONGEST]

    def hear_key(self, event: KeyEvent) -> None:
        if event.down:  # a key has no spelling: Respell gives its other names
            self.add(names_shown(event.pitch % 12)[0])

    def sign_keys(self, more: Mapping[str, tuple[str, Action]]) -> list[ft.Control]:
        signs: dict[str, tuple[str, Action]] = {
            "♭": ("Flatten it", partial(self.alter, partial(_moved, -1))),
            "♯": ("Sharpen it", partial(self.alter, partial(_moved, 1))),
            **more,
            **(
                {"⇄": ("Respell it", partial(self.alter, _respelled))}
                if self.keys.midi_name
                else {}
            ),
            "⌫": ("Rub it out", self.rub_out),
        }
        return [self.key(sign, label, act, theme.BRASS) for sign, (label, act) in signs.items()]

    def key(self, face: str, label: str, action: Action, fill: str = theme.CREAM) -> ft.Control:
        icon = {"⌫": ft.Icons.BACKSPACE, "⇄": ft.Icons.SWAP_HORIZ}.get(face)
        size = (26 if self.wide else 21) * (1 if len(face) < 8 else 0.7)
        content = ft.Icon(icon, color=theme.INK) if icon else display(face, size, theme.INK)
        height = 56 if self.wide else 46
        return tappable(content, label, action, fill, theme.OUTLINE, height=height, expand=True)


class Spelt(ft.Observable):
    """Apart from the screen, so that typing redraws the staff and never the field."""

    notes: tuple[Note, ...] = ()


class WritingNotes(Writing[Asked]):
    label = "Your notes"
    given: tuple[Note, ...] = ()

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._spelt = Spelt()

    def stage(self) -> list[ft.Control]:
        return [*super().stage(), self.staff()]

    def staff(self) -> ft.Control:
        return fitted(_Staff(self._spelt, self.given))

    def more_keys(self) -> list[list[ft.Control]]:
        return [self.sign_keys({})]

    def add(self, note: Note) -> None:
        self._write((*self._spelt.notes, note))

    def alter(self, change: Callable[[Note], Note]) -> None:
        if notes := self._spelt.notes:
            self._write((*notes[:-1], change(notes[-1])))

    def rub_out(self) -> None:
        self._write(self._spelt.notes[:-1])

    def typed(self, text: str) -> None:
        super().typed(text)
        with suppress(WoodshedError):  # it may be half-way through a word
            self._show(typed_notes(self.text))

    def check(self) -> None:
        self.hand_in(as_saved(typed_notes(self.text)))

    def _write(self, notes: tuple[Note, ...]) -> None:
        self._show(notes)
        self.text = written(self._spelt.notes)
        self.redraw()

    def _show(self, notes: tuple[Note, ...]) -> None:
        before, self._spelt.notes = self._spelt.notes, notes[:_MOST_NOTES]
        if self._spelt.notes != before[: len(notes)] and not self.keys.held:
            last = stack((*self.given, *self._spelt.notes))[-1]
            self.visit.sound.play(struck([last.midi], length=0.6))


class Completing(WritingNotes[WhichCompletes]):
    label = "Your note"

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.given = self.question.given

    def begin(self) -> None:
        self.visit.sound.play(struck(placed.midi for placed in stack(self.given)))

    def stage(self) -> list[ft.Control]:
        size = 22 if self.wide else 16
        symbols = [bold(chord.pretty, size, theme.SOFT_INK) for chord in self.question.choices]
        in_play = flowing(symbols, size, alignment=ft.MainAxisAlignment.CENTER)
        in_play.run_spacing = 0
        return [in_play, self.notes_so_far(self.given, " + ?"), self.staff()]

    def add(self, note: Note) -> None:
        self._write((note,))


class Naming(Writing[Name]):
    label = "Its symbol"

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._notes: list[Note] = []  # the root, and then the bass
        self._type: ChordType | None = None
        self._slash = False

    def stage(self) -> list[ft.Control]:
        notes = written(tuple(placed.note for placed in self.question.shown))
        staff = staff_picture(self.question.shown, 400)
        return [fitted(described(f"On the staff, from the bottom: {notes}", staff, container=True))]

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        return [self.symbol(self.question.symbol, 0.6), *self.stage()]

    def more_keys(self) -> list[list[ft.Control]]:
        types = [
            self.key(each.pretty_suffix or "major", each.spoken, partial(self._choose, each))
            for each in self.question.types
        ]
        signs = self.sign_keys({"/": ("Over a bass", self._add_slash)})
        return [signs, types] if self.wide or len(types) < 5 else [signs, types[:3], types[3:]]

    def add(self, note: Note) -> None:
        self._notes[self._slash :] = [note]
        self._write(note)

    def alter(self, change: Callable[[Note], Note]) -> None:
        if self._notes:
            self._notes[-1] = change(self._notes[-1])
            self._write(self._notes[-1])

    def rub_out(self) -> None:
        if self._slash:
            self._slash, self._notes = False, self._notes[:1]
        elif self._type:
            self._type = None
        else:
            self._notes = []
        self._write()

    def typed(self, text: str) -> None:
        super().typed(text)
        self._notes, self._type, self._slash = [], None, False
        with suppress(WoodshedError):
            chord = typed_symbol(self.text, self.question.own_types)
            self._notes = [chord.tonic, *([chord.bass] if chord.bass else [])]
            self._type, self._slash = chord.type, bool(chord.bass)

    def check(self) -> None:
        if not self.text.strip():
            raise AnswerError("Give its root, and then its type.")
        self.hand_in(typed_symbol(self.text, self.question.own_types).symbol)

    def sound(self, mark: Mark) -> None:
        self.visit.sound.play(struck(placed.midi for placed in self.question.shown))

    def _choose(self, chord_type: ChordType) -> None:
        self._type = chord_type
        self._write()

    def _add_slash(self) -> None:
        self._slash = bool(self._notes)
        self._write()

    def _write(self, sounded: Note | None = None) -> None:
        root, *bass = [note.pretty for note in self._notes] or [""]
        if self._notes and self._type:
            root = Chord(self._notes[0], self._type).pretty
        self.text = root + ("/" if self._slash else "") + "".join(bass)
        if sounded and not self.keys.held:
            self.visit.sound.play(struck([stack((sounded,))[0].midi], length=0.6))
        self.redraw()


@ft.component
def _Staff(spelt: Spelt, given: tuple[Note, ...]) -> ft.Control:
    visit: Visit = ft.context.page.data
    notes = tuple(dict.fromkeys((*given, *spelt.notes)))
    with shown_as(visit.screen.display()):
        return staff_picture(stack(notes) if notes else (), 340)


def _key_row(keys: list[ft.Control]) -> ft.Control:
    return ft.Row(keys, spacing=4)


def _moved(step: int, note: Note) -> Note:
    moved = replace(note, accidental=note.accidental + step)
    return moved if abs(moved.accidental) <= MOST_ACCIDENTALS else note


def _respelled(note: Note) -> Note:
    names = spellings(note.pitch_class)
    return names[(names.index(note) + 1) % len(names)] if note in names else names[0]
