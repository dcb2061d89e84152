"""The form whose answer is played."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import flet as ft

from woodshed.frets.instruments import Fretted, chosen_fretboard
from woodshed.frets.shapes import ChordShape, first_shape, minds_the_bass, why_no_shape
from woodshed.practice.questions import Mark, PlayQuestion
from woodshed.sound.chord_collector import PlayedChord
from woodshed.theory.display import Display, shown_as
from woodshed.theory.grading import ROOT_POSITION, is_on_the_way, names_of_keys, notes_allowed
from woodshed.theory.notes import Note, parse_notes
from woodshed.theory.parts import part_for
from woodshed.theory.way import Way
from woodshed.ui.keys.fret_hand import FretHand
from woodshed.ui.keys.fretboard import fretboard
from woodshed.ui.keys.keys import Keys
from woodshed.ui.keys.piano import RIGHT, WRONG, Light, piano
from woodshed.ui.practice.forms import AnswerForm, fitted
from woodshed.ui.practice.pieces import width_for
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession
from woodshed.ui.widgets.arranging import CENTRE
from woodshed.ui.widgets.diagrams import titled_shapes
from woodshed.ui.widgets.options import fretboard_menu
from woodshed.ui.widgets.words import bold, text


class PlayingForm(AnswerForm[PlayQuestion]):
    """Takes a chord from the screen's piano or fretboard, the computer's keys or MIDI."""

    is_played = True
    _played: Collection[int] = ()
    _hand: FretHand | None = None
    _theirs: ChordShape | None = None  # as they had it on the fretboard

    def begin(self) -> None:
        chord, voicing = self.question.chord, self.question.voicing
        self.keys.unfinished = lambda keys: is_on_the_way(chord, keys, voicing)

    def stage(self) -> list[ft.Control]:
        symbol = ft.Container(self.symbol(self.question.shown_chord), expand=True, alignment=CENTRE)
        how = text(self._how, 15 if self.wide else 14, theme.SOFT_INK, expand=True)
        return [symbol, *self._part(), ft.Row([how, self._menu()], spacing=8)]

    def hinted_stage(self, width: float) -> list[ft.Control]:
        """Between a hint and the keys there may be room for one row. A class has no other menu."""
        if self.wide and not self._instrument:
            return self.stage()
        chord = self.question.shown_chord
        symbol = self.symbol(chord, 1 if self.wide else min(0.8, 4.5 / len(chord.pretty)))
        part = [] if self._instrument else self._part()
        return [ft.Row([fitted(symbol), self._menu()], expand=True), *part]

    def _menu(self) -> ft.Control:
        menu = fretboard_menu(self.display, self._pick, 152)
        return ft.Container(menu, bgcolor=theme.RAISED, border_radius=12)

    @property
    def _instrument(self) -> Fretted | None:
        return fretboard_for(self.question, self.display)

    @property
    def _how(self) -> str:
        if name := self.keys.midi_name:
            return f"Listening to {name}"
        if (
            self._instrument
            and self._instrument.is_re_entrant
            and self.question.voicing == ROOT_POSITION
        ):
            return "The G string is tuned high, so the lowest note is seldom on it."
        if self._instrument:
            typed = "\nOr type its frets, with x for a silent string." if self.wide else ""
            return f"Tap each string that sounds, open ones too, and then Check.{typed}"
        if chosen := chosen_fretboard(self.display):
            reason = why_no_shape(self.question.chord, chosen, self.question.voicing)
            return f"{reason} Press its keys, and then Check"
        return "Press its keys, and then Check"

    def _part(self) -> list[ft.Control]:
        """For a transposing player, who reads every other drill at written pitch."""
        if self.chosen.instrument == "C":
            return []
        played_on = instrument.name if (instrument := self._instrument) else "piano"
        with shown_as(part_for(self.question.chord, self.chosen)):
            part = self.question.shown_chord.pretty
        words = f"At concert pitch, for the {played_on}. Your part has {part}"
        return [bold(words, 17 if self.wide else 14, theme.INK, text_align=ft.TextAlign.CENTER)]

    def entry(self, width: float) -> list[ft.Control]:
        hand = self._fret_hand
        return [chord_keys(self.session, self.keys, self.question, self.display, width, hand=hand)]

    def _pick(self, fretboard: str, hand: str) -> None:
        self.display = replace(self.display, fretboard=fretboard, hand=hand)
        self.keys.clear()
        self.redraw()
        self.keep_fretboard(fretboard, hand)

    @property
    def _fret_hand(self) -> FretHand | None:
        instrument = self._instrument
        if instrument != (self._hand and self._hand.instrument):
            self._hand = FretHand(self.keys, instrument) if instrument else None
        return self._hand

    def press(self, key: str) -> None:
        if hand := self._fret_hand:
            hand.type(key)

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        if not self._instrument:
            return super().solved_stage(mark)
        height = min(280, self.session.frame.height - 360)
        shapes = self._shapes(mark, width_for(self.session) - 24, height)
        return [self.symbol(mark.chord, 0.6), fitted(shapes)]

    def way_after(self, mark: Mark) -> Way | None:
        """Where there is room for only one of them, a right shape is of more use."""
        return None if self._instrument and not self._keeps_its_keys else super().way_after(mark)

    def _shapes(self, mark: Mark, width: float, height: float) -> ft.Control:
        """Theirs, beside the usual one if that is another."""
        chord, instrument = self.question.chord, self._instrument
        assert instrument
        usual = first_shape(chord, instrument, self.question.voicing)
        theirs = (
            None if self._theirs and usual and self._theirs.frets == usual.frets else self._theirs
        )
        other = "A right shape" if not mark.correct else "Another shape" if theirs else "Its shape"
        return titled_shapes(instrument, chord, {"Yours": theirs, other: usual}, width, height)

    def notes_in(self, response: str) -> Collection[Note]:
        return parse_notes(response)

    def room_for_the_way(self) -> float:
        return super().room_for_the_way() - (piano_height(True) if self._keeps_its_keys else 0)

    @property
    def _keeps_its_keys(self) -> bool:
        """Whether there is room for the piano as well as the way."""
        return self.wide and self.session.frame.height >= 700

    def review(self, mark: Mark, width: float) -> list[ft.Control]:
        has_way = self.way_after(mark)
        if self._instrument:
            shapes = self._shapes(mark, width, piano_height(True) - 12)
            card = ft.Container(shapes, padding=6, bgcolor=theme.CREAM, border_radius=20)
            return [card] if has_way else []
        if has_way and not self._keeps_its_keys:
            return []
        lit = lights(self.question, self._played)
        return [chord_keys(self.session, self.keys, self.question, self.display, width, lit)]

    def check(self) -> None:
        self._theirs = self._hand.shape if self._hand else None
        self._hand_in(self.keys.held, self._lowered_bass())

    def sound(self, mark: Mark) -> None:
        if not (mark.correct and self.keys.midi_name):  # they have just heard it
            super().sound(mark)

    def hear_chord(self, played: PlayedChord) -> None:
        self._hand_in(played.keys)

    def _lowered_bass(self) -> list[int]:
        """A slash chord's bass, put below a shape on a fretboard that may have it anywhere.

        It goes into the answer itself, since homework is marked again with no word of instruments.
        """
        instrument, bass = self._instrument, self.question.chord.bass
        if not (self._theirs and instrument and bass):
            return []
        if minds_the_bass(instrument, self.question.voicing):
            return []
        return [key % 12 for key in self.keys.held if key % 12 == bass.pitch_class]

    def _hand_in(self, keys: Iterable[int], lowered: Iterable[int] = ()) -> None:
        self._played = sorted(keys)
        self.hand_in(" ".join(map(str, [*lowered, *self._played])))


def fretboard_for(question: PlayQuestion, display: Display) -> Fretted | None:
    """The one that they have chosen, unless it has no shape for the chord."""
    instrument = chosen_fretboard(display)
    has_shape = instrument and first_shape(question.chord, instrument, question.voicing)
    return instrument if has_shape else None


def chord_keys(
    session: PageSession,
    keys: Keys,
    question: PlayQuestion,
    display: Display,
    width: float,
    lit: Mapping[int, Light] | None = None,
    hand: FretHand | None = None,
) -> ft.Control:
    """A fretboard or a piano, on which the question can be answered."""
    if instrument := fretboard_for(question, display):
        with shown_as(display):
            return fretboard(keys, instrument, width, lit, hand)
    with shown_as(replace(display, fretboard="none")):
        return piano(keys, width, piano_height(session.frame.wide), lit)


def piano_height(wide: bool) -> float:
    return 190 if wide else 220


def lights(question: PlayQuestion, played: Collection[int]) -> dict[int, Light]:
    """The chord's notes in every octave, and a cross on each key that had no place in it."""
    chord, voicing = question.chord, question.voicing
    allowed = {note.pitch_class for note in notes_allowed(chord, voicing)}
    fitting = [key for key in played if key % 12 in allowed]
    notes = (*names_of_keys(chord, fitting, voicing), chord.bass or chord.root, *chord.voiced_notes)
    lit = {note.pitch_class: Light(note.pretty, RIGHT) for note in notes}
    return lit | {key: Light("×", WRONG) for key in played if key not in fitting and key >= 12}
