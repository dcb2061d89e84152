"""The form whose answer is played or sung into the microphone, a note at a time."""

import asyncio
from collections.abc import Collection
from functools import cached_property

import flet as ft

from woodshed.music.chords import struck
from woodshed.practice.note_by_note import HeardNote, NoteByNote
from woodshed.practice.questions import Mark, PlayQuestion
from woodshed.theory.display import Display, shown_as
from woodshed.theory.grading import names_of_keys
from woodshed.theory.notes import Note, parse_notes, written
from woodshed.theory.parts import part_for
from woodshed.ui.keys.page_microphone import PageMicrophone
from woodshed.ui.keys.tuner import INSTRUMENTS, tuner_panel
from woodshed.ui.practice.forms import AnswerForm, fitted
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession
from woodshed.ui.widgets.arranging import centred, described, stacked
from woodshed.ui.widgets.buttons import Action, button, tappable
from woodshed.ui.widgets.inputs import menu
from woodshed.ui.widgets.notes import staff_picture
from woodshed.ui.widgets.words import bold, display, one_line, text

_STARTING_NOTE_SECONDS = 0.9


class MicrophoneForm(AnswerForm[PlayQuestion]):
    """Stands in for the keys, in the player's own transposition. It hands itself in."""

    is_heard = True
    _waiting: asyncio.Task[None] | None = None
    _is_hurried = False

    @cached_property
    def answer(self) -> NoteByNote:
        return NoteByNote(self.question)

    @property
    def part(self) -> Display:
        return part_for(self.question.chord, self.chosen)

    def begin(self) -> None:
        self.session.sound.stop()  # nothing is heard while it plays

    def resume(self) -> None:
        self._follow_the_answer()

    def stage(self) -> list[ft.Control]:
        answer, names = self.answer, written(self.answer.notes)
        size = min(34 if self.wide else 24, (560 if self.wide else 480) / max(1, len(names)))
        so_far = described(
            f"So far: {names}" if names else "No notes yet",
            one_line(display(names or " ", size, theme.SOFT_INK)),
            container=True,
            live_region=True,
        )
        symbol = self.question.shown_chord
        staff = fitted(staff_picture(answer.on_a_staff, 380))
        if not self.wide:
            return [self.symbol(symbol, 0.8), staff, so_far]
        scale = min(1, 7 / len(symbol.pretty))
        named = centred([self.symbol(symbol, scale), so_far], 10, expand=True)
        return [
            ft.Row([named, staff], expand=True, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
        ]

    def entry(self, width: float) -> list[ft.Control]:
        microphone, wide = self.session.microphone, self.wide
        status = _Status(microphone, self.answer.doubt, self.answer.minds_the_bass, wide)
        listening = ft.Container(
            stacked([tuner_panel(microphone, self._name_of, wide), status], 4),
            padding=ft.Padding.symmetric(horizontal=16 if wide else 10, vertical=12 if wide else 6),
            border_radius=16,
            bgcolor=theme.PANEL,
            border=ft.Border.all(1, theme.LINE),
        )
        rub_out = self._rub_out if self.answer.keys else None
        start = "Hear the root" if self.answer.hides_the_bass else "Starting note"
        tools = [
            menu(
                "Written for",
                INSTRUMENTS,
                self.chosen.instrument,
                microphone.choose_instrument,
                (width - 12) / 3 if wide else 156,
            ),
            button(start, self._give_a_note, ft.Icons.MUSIC_NOTE, expand=True)
            if wide
            else tappable(
                bold(start, 15),
                start,
                self._give_a_note,
                theme.RAISED,
                theme.LINE,
                radius=14,
                expand=True,
                height=48,
            ),
            _tool("Rub out", ft.Icons.BACKSPACE_OUTLINED, rub_out, wide),
        ]
        return [listening, ft.Row(tools, spacing=6)]

    def notes_in(self, response: str) -> Collection[Note]:
        return parse_notes(response)

    def review(self, mark: Mark, width: float) -> list[ft.Control]:
        if mark.correct:
            return []
        words = "Play it again when you are ready."
        return [text(words, 15, theme.MUTED, text_align=ft.TextAlign.CENTER)]

    def room_for_the_way(self) -> float:
        return super().room_for_the_way() - 28

    def check(self) -> None:
        if self.answer.keys:
            self.hand_in(self.answer.response)
        else:
            self.session.tell("Play or sing a note first.")

    def sound(self, mark: Mark) -> None:
        if not mark.correct:  # otherwise they have just heard it
            super().sound(mark)

    def press(self, key: str) -> None:
        if key == "Backspace":
            self._rub_out()
        elif key == "S":
            self._give_a_note()

    def hear_note(self, note: HeardNote, is_retry: bool) -> None:
        before = self.answer.keys, self.answer.doubt
        if is_retry or self.session.microphone.may_have_missed_a_note:
            self.answer.doubt_the_start()
        self.answer.hear(note)
        if before != (self.answer.keys, self.answer.doubt):
            self._follow_the_answer()

    def hurry(self) -> None:
        """Time is nearly up, so a right answer waits for no silence."""
        self._is_hurried = True
        if self.answer.is_right:
            self.check()

    def stop(self) -> None:
        """It will not hand itself in, unless it hears more."""
        if self._waiting and self._waiting is not asyncio.current_task():
            self._waiting.cancel()

    def _follow_the_answer(self) -> None:
        """Shows it, and if it is finished, waits for the silence that hands it in."""
        self.stop()
        self.redraw()
        if self._is_hurried and self.answer.is_right:
            self.check()
        elif pause := self.answer.pause:
            self._waiting = self.session.start(self._hand_in_after(pause))

    async def _hand_in_after(self, pause: float) -> None:
        await self.session.microphone.rest(pause)
        self.check()

    def _rub_out(self) -> None:
        self.answer.rub_out()
        self._follow_the_answer()

    def _give_a_note(self) -> None:
        sound = self.session.sound
        if sound.muted or sound.silenced:
            self.session.tell("The sound is off.")
        else:
            sound.play(struck([self.answer.starting_key()], _STARTING_NOTE_SECONDS))

    def _name_of(self, key: int) -> str:
        with shown_as(self.part):
            return names_of_keys(self.question.chord, [key], self.question.voicing)[0].pretty


def microphone_switch(session: PageSession, is_on: bool) -> ft.Control:
    """Between the microphone and the keys."""
    label = "Use the keys" if is_on else "Use the microphone"

    def choose() -> None:
        session.tell("")  # a refusal may no longer hold
        session.microphone.choose(not is_on)

    switch = session.once(choose)
    return _tool(label, ft.Icons.PIANO if is_on else ft.Icons.MIC, switch, session.frame.wide)


def _tool(label: str, icon: ft.IconData, action: Action | None, wide: bool) -> ft.Control:
    """A phone has room only for its icon."""
    if wide:
        return button(label, action, icon, expand=True)
    glyph = ft.Icon(icon, color=theme.TEXT if action else theme.MUTED, size=22)
    fill = theme.RAISED if action else theme.PANEL
    return tappable(glyph, label, action, fill, theme.LINE, radius=14, width=52, height=48)


@ft.component
def _Status(microphone: PageMicrophone, doubt: str, minds_the_bass: bool, wide: bool) -> ft.Control:
    how = "from the bottom up" if minds_the_bass else "in any octave"
    words = doubt or f"Play or sing one note at a time, {how}."
    if not microphone.is_on:
        words = "Waiting for the microphone. If the browser asks, choose Allow."
    size, centre = 17 if wide else 14, ft.TextAlign.CENTER
    said = (
        bold(words, size, theme.ACCENT, text_align=centre)
        if words == doubt
        else text(words, size, theme.MUTED, text_align=centre)
    )
    box = ft.Container(said, height=24 if wide else 36, alignment=ft.Alignment.CENTER)
    return ft.Semantics(live_region=True, container=True, content=box)
