"""How the questions on inversions are shown and answered. Playing one takes the usual form."""

from collections.abc import Collection

import flet as ft

from woodshed.music.chords import struck
from woodshed.practice.figure_questions import to_be_read
from woodshed.practice.inversion_questions import (
    HearInversionQuestion,
    SeeInversionQuestion,
    WriteInversionQuestion,
)
from woodshed.practice.questions import Mark
from woodshed.theory.notes import Note
from woodshed.ui.practice.forms import ChoiceForm, ListeningForm, fitted
from woodshed.ui.practice.written_forms import SpellingForm
from woodshed.ui.widgets.staves import staff_to_read


class InversionSpellingForm(SpellingForm[WriteInversionQuestion]):
    """Takes a chord's notes from its bass up."""

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        return [self.symbol(mark.chord, 0.6), _from_the_bass(mark)]

    def notes_in(self, response: str) -> Collection[Note] | None:
        """Someone who gave no notes is shown the inversion, and not the way to its third."""
        return super().notes_in(response) or None


class InversionSeeingForm(ChoiceForm[SeeInversionQuestion]):
    """Shows a chord on the staff, and offers its positions."""

    def stage(self) -> list[ft.Control]:
        return [fitted(staff_to_read(self.question.shown, is_grand=self.question.is_grand))]

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        return [self.symbol(mark.chord, 0.6), *self.stage()]

    def sound(self, mark: Mark) -> None:
        keys = [placed.midi for placed in self.question.shown]
        self.session.sound.play(struck(keys, accent=keys[0]))


class InversionHearingForm(ListeningForm[HearInversionQuestion]):
    """Plays a chord, and offers its positions."""

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        return [self.symbol(mark.chord, 0.6), _from_the_bass(mark)]


def _from_the_bass(mark: Mark) -> ft.Control:
    return fitted(staff_to_read(to_be_read(mark.chord, is_grand=False)))
