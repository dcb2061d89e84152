"""The forms whose answers are written, by typing or by tapping letters."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from woodshed.errors import WoodshedError
from woodshed.music.chords import struck
from woodshed.practice.questions import AnswerError, Mark, NameQuestion, as_saved
from woodshed.practice.written_notes import WrittenNotes
from woodshed.theory.as_typed import typed_notes, typed_symbol
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.display import current_display, shown_as
from woodshed.theory.keys import Key, written_signature
from woodshed.theory.notes import LETTERS, MOST_ACCIDENTALS, Note, parse_notes, spellings, written
from woodshed.theory.voicing import stack
from woodshed.ui.keys.keys import KeyEvent
from woodshed.ui.practice.forms import AnswerForm, Asked, fitted
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, handler
from woodshed.ui.widgets.arranging import CENTRE, described
from woodshed.ui.widgets.buttons import Action, tappable
from woodshed.ui.widgets.counting import marked_keys
from woodshed.ui.widgets.inputs import text_field
from woodshed.ui.widgets.staves import StaffTouch, staff_to_read
from woodshed.ui.widgets.words import display, style, text

_LONGEST = 80


class WritingPad:
    """A field that holds an answer, and the keys below it, which write into the field."""

    def __init__(self, form: AnswerForm[Any], label: str, read: Callable[[], object]) -> None:
        """`read` is called whenever they have typed."""
        self._form, self._label, self._read = form, label, read
        self.text = ""

    def rows(self, *keys: list[ft.Control]) -> list[ft.Control]:
        form = self._form
        field = text_field(
            self._label,
            self.text,
            self._typed,
            on_submit=handler(form.check),
            autofocus=form.takes_the_focus,
            text_align=ft.TextAlign.CENTER,
            dense=not form.wide,
        )
        field.text_style = style(24 if form.wide else 19)
        return [field, *(ft.Row(row, spacing=4) for row in keys)]

    def key(self, face: str, label: str, action: Action, fill: str = theme.CREAM) -> ft.Control:
        icon = {"⌫": ft.Icons.BACKSPACE, "⇄": ft.Icons.SWAP_HORIZ}.get(face)
        size = (26 if self._form.wide else 21) * (
            1.4 if face.isdigit() else 1 if len(face) < 8 else 0.7
        )
        content = ft.Icon(icon, color=theme.INK) if icon else display(face, size, theme.INK)
        height = 56 if self._form.wide else 46
        return tappable(content, label, action, fill, theme.OUTLINE, height=height, expand=True)

    def _typed(self, typed: str) -> None:
        self.text = typed[:_LONGEST]
        self._read()


class _NotePad(WritingPad):
    """A pad whose first keys are the notes."""

    _form: "SpellingForm[Any] | SymbolForm"

    def rows(self, *keys: list[ft.Control]) -> list[ft.Control]:
        letters = [Note(letter).as_sounding(self._form.display) for letter in LETTERS]
        add = self._form.add
        return super().rows(
            [self.key(n.pretty, f"Note {n.pretty}", partial(add, n)) for n in letters], *keys
        )

    def sign_keys(self, more: Mapping[str, tuple[str, Action]]) -> list[ft.Control]:
        form = self._form
        signs: dict[str, tuple[str, Action]] = {
            "♭": ("Flatten it", partial(form.alter_last, partial(_moved, -1))),
            "♯": ("Sharpen it", partial(form.alter_last, partial(_moved, 1))),
            **more,
        }
        if form.keys.midi_name:
            signs["⇄"] = "Respell it", partial(form.alter_last, _respelled)
        signs["⌫"] = "Rub it out", form.rub_out
        return [self.key(sign, label, act, theme.BRASS) for sign, (label, act) in signs.items()]

    def hear_key(self, event: KeyEvent) -> None:
        if event.down:  # a key has no spelling: Respell gives its other names
            self._form.add(spellings(event.pitch % 12)[0].as_sounding(self._form.display))


def _moved(step: int, note: Note) -> Note:
    moved = replace(note, accidental=note.accidental + step)
    signs = max(abs(moved.accidental), abs(moved.as_written().accidental))
    return moved if signs <= MOST_ACCIDENTALS else note


def _respelled(note: Note) -> Note:
    names = [
        name.as_sounding(current_display()) for name in spellings(note.as_written().pitch_class)
    ]
    names = [name for name in names if abs(name.accidental) <= MOST_ACCIDENTALS]
    return names[(names.index(note) + 1) % len(names)] if note in names else names[0]


class _Spelt(ft.Observable):
    """Apart from the screen, so that typing redraws the staff and never the field."""

    so_far = WrittenNotes()


class SpellingForm(AnswerForm[Asked]):
    """Takes notes, by their names or by tapping the staff, where they appear as they come."""

    is_written = True
    takes_one_note = False  # so that a second takes its place
    given: tuple[Note, ...] = ()
    key: Key | None = None  # whose signature the staff has

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._pad, self._spelt = (
            _NotePad(self, "Your note" if self.takes_one_note else "Your notes", self.read_text),
            _Spelt(),
        )
        self._touch = StaffTouch(self._tap, self._begin_drag)

    def stage(self) -> list[ft.Control]:
        return [*super().stage(), self.staff()]

    def staff(self) -> ft.Control:
        return fitted(_Staff(self._spelt, self.given, self.key, self._touch))

    def hinted_stage(self, width: float) -> list[ft.Control]:
        """With the chord's keys, each marked with its half steps from the first."""
        if self.given:
            return self.stage()
        chord = self.question.chord
        first = 60 + chord.tonic.as_written().pitch_class
        marks = {first + degree.semitones: str(degree.semitones) for degree in chord.type.degrees}
        height = max(56, min(130, (self.session.frame.height - 420) / 3))
        keys = marked_keys(
            marks | {first: chord.tonic.pretty}, marks, width * (0.6 if self.wide else 1), height
        )
        pictures = [self.staff(), ft.Semantics(content=keys, exclude_semantics=True)]
        beside = [ft.Row(pictures, expand=True)] if self.wide else pictures
        return [self.symbol(self.question.shown_chord, 0.8), *beside]

    def notes_in(self, response: str) -> Collection[Note] | None:
        return (*self.given, *parse_notes(response))

    def entry(self, width: float) -> list[ft.Control]:
        return self._pad.rows(self._pad.sign_keys({}))

    def hear_key(self, event: KeyEvent) -> None:
        self._pad.hear_key(event)

    def add(self, note: Note) -> None:
        self._write(self._to_add_to.with_note(note))

    def alter_last(self, change: Callable[[Note], Note]) -> None:
        self._write(self._so_far.altered(change))

    def rub_out(self) -> None:
        self._write(self._so_far.without_the_latest())

    def read_text(self) -> None:
        with suppress(WoodshedError):  # it may be half-way through a word
            self._show(self._so_far.with_names(typed_notes(self._pad.text, self.display)))

    def check(self) -> None:
        self.hand_in(as_saved(typed_notes(self._pad.text, self.display)))

    @property
    def _so_far(self) -> WrittenNotes:
        return replace(self._spelt.so_far, given=self.given)

    @property
    def _to_add_to(self) -> WrittenNotes:
        return WrittenNotes(self.given) if self.takes_one_note else self._so_far

    def _tap(self, step: int) -> None:
        self._write(self._to_add_to.tapped(step, written_signature(self.key)))

    def _begin_drag(self, start: int) -> Callable[[int], None]:
        """Each move starts from the notes as they were, so those that it passes over stay."""
        before, sharps = self._to_add_to, written_signature(self.key)
        return lambda end: self._write(before.dragged(start, end, sharps))

    def _write(self, so_far: WrittenNotes) -> None:
        self._show(so_far)
        self._pad.text = written(so_far.notes)
        self.redraw()

    def _show(self, so_far: WrittenNotes) -> None:
        before, self._spelt.so_far = self._so_far, so_far
        if Counter(so_far.notes) - Counter(before.notes) and not self.keys.held:
            self.session.sound.play(struck([so_far.latest_key], length=0.6))


@ft.component
def _Staff(
    spelt: _Spelt, given: tuple[Note, ...], key: Key | None, touch: StaffTouch
) -> ft.Control:
    session: PageSession = ft.context.page.data
    with shown_as(session.screen.display()):
        staff = touch.staff(replace(spelt.so_far, given=given).on_the_staff, written_signature(key))
        names = written(spelt.so_far.notes)
    staff = described(
        f"On the staff: {names}." if names else "An empty staff", staff, container=True
    )
    # Over the picture, so that the staff keeps its place when this goes.
    how = text(
        "" if spelt.so_far.notes else "Tap the staff, or the letters below", 14, theme.SOFT_INK
    )
    caption = ft.Container(
        how, left=0, right=0, bottom=0, alignment=CENTRE, ignore_interactions=True
    )
    return ft.Stack([staff, caption], alignment=CENTRE, clip_behavior=ft.ClipBehavior.NONE)


class SymbolForm(AnswerForm[NameQuestion]):
    """Shows notes on the staff, and takes a chord symbol."""

    is_written = True

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._pad = _NotePad(self, "Its symbol", self.read_text)
        self._notes: list[Note] = []  # the root, and then the bass
        self._type: ChordType | None = None
        self._slash = False

    def stage(self) -> list[ft.Control]:
        return [fitted(staff_to_read(self.question.shown, is_grand=self.question.is_grand))]

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        return [self.symbol(self.question.symbol, 0.6), *self.stage()]

    def notes_in(self, response: str) -> Collection[Note] | None:
        """The way starts from the root, so it is no help to someone who has yet to find that."""
        named = self.question.own_types.parse_symbol(response) if response else None
        return named.notes if named and named.root == self.question.chord.root else None

    def entry(self, width: float) -> list[ft.Control]:
        pad = self._pad
        types = [
            pad.key(each.pretty_suffix or "major", each.spoken, partial(self._choose, each))
            for each in self.question.types
        ]
        signs = pad.sign_keys({"/": ("Over a bass", self._add_slash)})
        rows = [types] if self.wide or len(types) < 5 else [types[:3], types[3:]]
        return pad.rows(signs, *rows)

    def hear_key(self, event: KeyEvent) -> None:
        self._pad.hear_key(event)

    def add(self, note: Note) -> None:
        self._notes[self._slash :] = [note]
        self._write(note)

    def alter_last(self, change: Callable[[Note], Note]) -> None:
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

    def read_text(self) -> None:
        self._notes, self._type, self._slash = [], None, False
        with suppress(WoodshedError):
            chord = typed_symbol(self._pad.text, self.question.own_types, self.display)
            self._notes = [chord.tonic, *([chord.bass] if chord.bass else [])]
            self._type, self._slash = chord.type, bool(chord.bass)

    def check(self) -> None:
        if not self._pad.text.strip():
            raise AnswerError("Give its root, and then its type.")
        self.hand_in(typed_symbol(self._pad.text, self.question.own_types, self.display).symbol)

    def sound(self, mark: Mark) -> None:
        self.session.sound.play(struck(placed.midi for placed in self.question.shown))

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
        self._pad.text = root + ("/" if self._slash else "") + "".join(bass)
        if sounded and not self.keys.held:
            self.session.sound.play(struck([stack((sounded,))[0].midi], length=0.6))
        self.redraw()
