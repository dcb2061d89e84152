"""How the questions on key signatures are shown and answered."""

import re
from functools import partial
from typing import Any

import flet as ft

from woodshed.practice.questions import Mark, as_saved
from woodshed.practice.signature_questions import (
    GiveSignatureQuestion,
    NameKeyQuestion,
    SignatureQuestion,
)
from woodshed.theory.as_typed import typed_notes
from woodshed.theory.keys import MOST_SIGNS, signature_name, signature_notes
from woodshed.theory.notes import written
from woodshed.ui.practice.forms import AnswerForm, fitted
from woodshed.ui.practice.written_forms import SpellingForm
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession
from woodshed.ui.widgets.arranging import described
from woodshed.ui.widgets.buttons import tappable
from woodshed.ui.widgets.staves import signed_staff_picture
from woodshed.ui.widgets.words import bold, display

_STEPS = {"Arrow Up": 1, "Arrow Down": -1, "S": 1, "F": -1}


def form_for(session: PageSession, question: SignatureQuestion, *more: Any) -> AnswerForm[Any]:
    if isinstance(question, GiveSignatureQuestion):
        return SignatureBuildingForm(session, question, *more)
    assert isinstance(question, NameKeyQuestion)
    return KeyNamingForm(session, question, *more)


class SignatureBuildingForm(AnswerForm[GiveSignatureQuestion]):
    """Shows a key, and a staff to which sharps or flats are added."""

    _sharps = 0

    def stage(self) -> list[ft.Control]:
        so_far = f"So far: {signature_name(self._sharps)}"
        count = bold(so_far, 20 if self.wide else 17, theme.SOFT_INK)
        return [
            _key_name(self, 1),
            _signature(self._sharps),
            ft.Semantics(live_region=True, content=count),
        ]

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        return _solved(self)

    def entry(self, width: float) -> list[ft.Control]:
        flats = "Take a sharp off" if self._sharps > 0 else "Add a flat"
        sharps = "Take a flat off" if self._sharps < 0 else "Add a sharp"
        keys = [
            tappable(
                bold(words, 21 if self.wide else 18, theme.INK),
                words,
                partial(self._move, step),
                theme.CREAM,
                theme.OUTLINE,
                height=64 if self.wide else 56,
                expand=True,
            )
            for words, step in ((flats, -1), (sharps, 1))
        ]
        return [ft.Row(keys, spacing=6)]

    def press(self, key: str) -> None:
        if key in _STEPS:
            self._move(_STEPS[key])

    def check(self) -> None:
        self.hand_in(signature_name(self._sharps))

    def _move(self, step: int) -> None:
        self._sharps = max(-MOST_SIGNS, min(MOST_SIGNS, self._sharps + step))
        self.redraw()


class KeyNamingForm(SpellingForm[NameKeyQuestion]):
    """Shows a signature, and takes the note of its key."""

    takes_one_note = True

    def stage(self) -> list[ft.Control]:
        return [_signature(self.question.key.signature)]

    def hinted_stage(self, width: float) -> list[ft.Control]:
        return self.stage()

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        return _solved(self)

    def notes_in(self, response: str) -> None:
        """A key is not found by counting up a chord."""

    def check(self) -> None:
        """They may well type "E minor", or "Em"."""
        mode = "min(or)?|m" if self.question.key.minor else "maj(or)?"
        name = re.sub(rf"(?i)(?<=.) ?({mode})$", "", self._pad.text.strip())
        self.hand_in(as_saved(typed_notes(name, self.display)))


def _key_name(form: AnswerForm[SignatureQuestion], scale: float) -> ft.Control:
    return display(form.question.key.pretty, scale * (64 if form.wide else 42), theme.INK)


def _solved(form: AnswerForm[SignatureQuestion]) -> list[ft.Control]:
    return [_key_name(form, 0.8), _signature(form.question.key.signature)]


def _signature(sharps: int) -> ft.Control:
    signs = written(signature_notes(sharps)) or signature_name(0)
    staff = signed_staff_picture((), sharps)
    return fitted(described(f"A signature of {signs}", staff, container=True))
