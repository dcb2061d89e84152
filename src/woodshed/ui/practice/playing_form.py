"""The form whose answer is played."""

from collections.abc import Collection, Iterable

import flet as ft

from woodshed.practice.questions import Mark, PlayQuestion
from woodshed.sound.chord_collector import PlayedChord
from woodshed.theory.display import shown_as
from woodshed.theory.grading import is_on_the_way, names_of_keys, notes_allowed
from woodshed.theory.notes import Note, parse_notes
from woodshed.theory.parts import part_for
from woodshed.ui.keys.piano import RIGHT, WRONG, Light, piano
from woodshed.ui.practice.forms import AnswerForm
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import CENTRE
from woodshed.ui.widgets.words import bold, text


class PlayingForm(AnswerForm[PlayQuestion]):
    """Takes a chord from the screen's piano, the computer's keys or a MIDI keyboard."""

    is_played = True
    _played: Collection[int] = ()

    def begin(self) -> None:
        chord, voicing = self.question.chord, self.question.voicing
        self.keys.unfinished = lambda keys: is_on_the_way(chord, keys, voicing)

    def stage(self) -> list[ft.Control]:
        name = self.keys.midi_name
        how = f"Listening to {name}" if name else "Press its keys, and then Check"
        symbol = ft.Container(self.symbol(self.question.chord), expand=True, alignment=CENTRE)
        return [symbol, *self._part(), text(how, 15, theme.SOFT_INK)]

    def _part(self) -> list[ft.Control]:
        """For a transposing player, who reads every other drill at written pitch."""
        if self.chosen.instrument == "C":
            return []
        with shown_as(part_for(self.question.chord, self.chosen)):
            words = f"At concert pitch, for the piano. Your part has {self.question.chord.pretty}"
        return [bold(words, 17 if self.wide else 14, theme.INK, text_align=ft.TextAlign.CENTER)]

    def entry(self, width: float) -> list[ft.Control]:
        return [piano(self.keys, width, piano_height(self.wide))]

    def notes_in(self, response: str) -> Collection[Note]:
        return parse_notes(response)

    def room_for_the_way(self) -> float:
        return super().room_for_the_way() - (piano_height(True) if self._keeps_its_keys else 0)

    @property
    def _keeps_its_keys(self) -> bool:
        """Whether there is room for the piano as well as the way."""
        return self.wide and self.session.frame.height >= 700

    def review(self, mark: Mark, width: float) -> list[ft.Control]:
        if self.way_after(mark) and not self._keeps_its_keys:
            return []
        lit = lights(self.question, self._played)
        return [piano(self.keys, width, piano_height(self.wide), lit)]

    def check(self) -> None:
        self._hand_in(self.keys.held)

    def sound(self, mark: Mark) -> None:
        if not (mark.correct and self.keys.midi_name):  # they have just heard it
            super().sound(mark)

    def hear_chord(self, played: PlayedChord) -> None:
        self._hand_in(played.keys)

    def _hand_in(self, keys: Iterable[int]) -> None:
        self._played = sorted(keys)
        self.hand_in(" ".join(map(str, self._played)))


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
