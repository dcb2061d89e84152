"""A drill: a question at a time, what was wrong with the answer, and how it went."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pkgutil import resolve_name
from typing import Any

import flet as ft

from woodshed.errors import WoodshedError
from woodshed.practice.drill import Drill
from woodshed.practice.note_by_note import HELD, HeardNote
from woodshed.practice.questions import Mark, PlayQuestion
from woodshed.practice.registry import drill_kind
from woodshed.sound.chord_collector import PlayedChord
from woodshed.theory.display import Display
from woodshed.ui.keys.keys import KeyEvent, Keys
from woodshed.ui.practice.forms import AnswerForm
from woodshed.ui.practice.microphone_form import MicrophoneForm, microphone_switch
from woodshed.ui.practice.pieces import WIDEST, full_page, outcome, paper, remark, tally, width_for
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import stacked
from woodshed.ui.widgets.buttons import Action, button
from woodshed.ui.widgets.chrome import Back, scrolling_page, top_bar
from woodshed.ui.widgets.words import bold, display

_HANDS_FREE_PAUSE = 1.2
_TO_SEE_A_MISS = 0.8  # on a slow device, a double tap would sweep its explanation away
_QUIZ_PAUSE = 0.6  # so that the second tap of two cannot answer the next question
_LONGEST_FOR_A_REST = 6  # a quiz has no Next, and a band room is never silent


class _Countdown(ft.Observable):
    """Apart from the screen, so that a tick does not disturb typing."""

    seconds: int | None = None


class DrillScreen(Screen):
    """Shows a drill, with the form that each question's kind registered.

    Where the answer is played, the microphone's form can stand in for that.
    """

    has_own_display = True

    def __init__(
        self,
        session: PageSession,
        drill: Drill,
        title: str | Callable[[], str],
        lesson_display: object = None,
        back: Back = None,
        ending: Callable[[], list[ft.Control]] = list,
    ) -> None:
        """`ending` gives what the last page offers next."""
        super().__init__(session)
        self._drill, self._title, self._back, self._ending = drill, title, back, ending
        self._display = session.display_for(drill.person_id, lesson_display)
        self._keys = Keys(session, self._hear_key, self._hear_chord, latching=True)
        self._countdown = _Countdown()
        self._task: asyncio.Task[None] | None = None
        self._form: AnswerForm[Any] | None = None
        self._tries = 0
        self._has_keys = False
        self._takes_another_try = False  # by microphone: the last one's notes have ended

    def display(self) -> Display:
        drill, form = self._drill, self._form
        if drill.finished:
            return self._display
        if form and form.question == drill.question:
            return form.part
        return drill.question.display(self._display)

    def enter(self) -> None:
        self.session.microphone.open(self)
        if not self._form:
            self._begin()
            return
        self._open_inputs()
        if not self._drill.mark:  # back after a reload, with the answer as far as it had got
            self._drill.start_clock()
            self._run(self._count_down())
            self._form.resume()
        else:
            self._go_on_unasked(self._drill.mark)

    def leave(self) -> None:
        self._keys.close()
        self._has_keys = False
        self.session.microphone.close()
        self._stop_hands_free()
        self._drill.stop_clock()

    def follow_microphone(self) -> None:
        """It has been turned on or off, or its instrument has changed."""
        form, wanted = self._form, self._microphones_display()
        shown = form.chosen if form and form.is_heard else None
        if form and not self._drill.mark and wanted != shown:
            self._begin()

    def is_paused(self) -> bool:
        try:
            self._drill.gate()
        except WoodshedError:
            return True
        return False

    def hear_note(self, note: HeardNote) -> None:
        """After a miss, holding a note is trying again."""
        mark = self._drill.mark
        is_missed = mark is not None and not mark.correct
        if is_retry := is_missed and self._takes_another_try and note.stage == HELD:
            self._try_again()
        if self._form and not self._drill.mark:
            self._form.hear_note(note, is_retry)

    def press(self, key: str, shift: bool) -> None:
        if self._form and not self._drill.mark:
            self._form.press(key)

    def draw(self) -> ft.Control:
        session, drill, form = self.session, self._drill, self._form
        title = self._title() if callable(self._title) else self._title
        if drill.finished or not form:
            return scrolling_page(session, title, self.last_page(), WIDEST, back=self._back)
        mark, question = drill.mark, drill.question
        wide, width = session.frame.wide, width_for(session)
        stage: list[ft.Control]
        if mark and drill.is_quiz:
            saved = ft.Semantics(live_region=True, content=display("Saved", 34, theme.SOFT_INK))
            stage, below = [saved], []
        elif mark:
            way = form.way_after(mark)
            stage = form.missed_stage(mark, way, width) if way else form.solved_stage(mark)
            below = [remark(mark.reason, mark.correct, wide), *form.review(mark, width)]
        else:
            prompt = bold(question.prompt, 20 if wide else 16, theme.SOFT_INK)
            prompt.text_align = ft.TextAlign.CENTER
            stage = [prompt, *(form.hinted_stage(width - 24) if drill.shows_hint else form.stage())]
            hint = [remark(question.hint, None, wide)] if drill.shows_hint else []
            below = [*hint, *form.entry(width)]
        if not (mark and drill.is_quiz):
            below.append(self._actions(form, mark))
        body = stacked(
            [tally(drill.results, drill.total, drill.is_quiz), paper(stage), *below],
            10 if wide else 6,
            key=f"{self._tries} {bool(mark)}",  # new controls, so that one takes the focus
        )
        subtitle = f"{self.place()} · {title}"
        bar = top_bar(
            session,
            drill_kind(question.skill).title,
            subtitle,
            self._back,
            [_Clock(self._countdown)],
        )
        bar.key = f"bar {body.key}"  # or the focus would fall back to one of its buttons
        return full_page(session, bar, body)

    def place(self) -> str:
        drill = self._drill
        return "Once more" if drill.is_repeat else f"{drill.number} of {drill.total}"

    def finish(self) -> None:
        """The last question has just been left."""

    def last_page(self) -> list[ft.Control]:
        drill = self._drill
        sections = outcome(self.session, drill.results, drill.missed_chords, drill.total)
        return [*sections[:1], *self._ending(), *sections[1:]]

    def _actions(self, form: AnswerForm[Any], mark: Mark | None) -> ft.Control:
        actions: dict[str, Action] = {}
        if not mark:
            giving_up = "I don't know" if self._drill.is_quiz else "Show me"
            actions[giving_up] = partial(self._settle, self._drill.give_up)
            if form.has_check:
                actions["Check"] = form.check
        elif not mark.correct:
            if self._drill.has_hint_to_give:
                actions["Hint"] = partial(self._try_again, with_hint=True)
            actions["Try again"] = self._try_again
        if mark:
            actions["Next"] = self._next
        buttons = []
        if not mark and isinstance(form.question, PlayQuestion):
            buttons.append(microphone_switch(self.session, form.is_heard))
        for label, action in actions.items():
            main = label in ("Check", "Next")
            focused = main and bool(mark or not form.takes_the_focus)
            is_missed = mark and not mark.correct
            once = (
                self.session.once(action, _TO_SEE_A_MISS)
                if is_missed
                else self.session.once(action)
            )
            buttons.append(button(label, once, primary=main, expand=True, autofocus=focused))
        return ft.Row(buttons, spacing=6)

    def _begin(self) -> None:
        drill = self._drill
        self._keys.clear()
        self._stop_hands_free()
        self._tries += 1
        self._form = None
        if not drill.finished:
            heard_as = self._microphones_display()
            make: Callable[..., AnswerForm[Any]] = (
                MicrophoneForm if heard_as else resolve_name(drill_kind(drill.question.skill).form)
            )
            self._form = make(
                self.session, drill.question, self._keys, self._hand_in, heard_as or self._display
            )
            self._form.keep_fretboard = self._keep_fretboard
        self._open_inputs()
        if self._form and not drill.mark:
            drill.start_clock()
            self._form.begin()
        self._keys.typed = bool(self._form and self._form.is_played and not drill.mark)
        self._run(self._count_down())
        self.notify()

    def _microphones_display(self) -> Display | None:
        """None unless the microphone is to answer this question."""
        drill, microphone = self._drill, self.session.microphone
        is_played = not drill.finished and isinstance(drill.question, PlayQuestion)
        return microphone.display(self._display) if is_played and microphone.is_chosen else None

    @property
    def _is_heard(self) -> bool:
        return self._form is not None and self._form.is_heard

    def _open_inputs(self) -> None:
        """The microphone stays open between questions, as a browser may ask for it each time."""
        microphone, is_heard = self.session.microphone, self._is_heard
        if is_heard and self._has_keys:
            self._keys.close()  # or their sound would be taken for an answer
        elif not (is_heard or self._has_keys):
            self._keys.open()
        self._has_keys = not is_heard
        if is_heard or self._drill.finished:
            microphone.listen(is_heard and microphone.is_chosen)

    def _stop_hands_free(self) -> None:
        self._takes_another_try = False
        if self._form:
            self._form.stop()

    def _keep_fretboard(self, fretboard: str, hand: str) -> None:
        self._display = replace(self._display, fretboard=fretboard, hand=hand)
        if person := self._drill.person_id:
            self.session.choose_display(person, "fretboard", fretboard)
            self.session.choose_display(person, "hand", hand)

    def _hand_in(self, response: str) -> None:
        self._settle(partial(self._drill.answer, response))

    def _settle(self, settle: Callable[[], Mark | None]) -> None:
        if self._form and (mark := settle()):
            self.session.tell("")
            self.session.menu.close()  # its button is about to go
            self._countdown.seconds = None
            self._keys.clear()
            self._keys.typed = False
            self._stop_hands_free()
            if not self._drill.is_quiz:
                self._form.sound(mark)
            self._go_on_unasked(mark)
            self.notify()

    def _go_on_unasked(self, mark: Mark) -> None:
        if self._drill.is_quiz:
            self._run(self._ask_the_next())
        elif self._is_heard:
            self._run(self._go_on_after_a_rest(mark))

    def _try_again(self, with_hint: bool = False) -> None:
        self._drill.try_again(with_hint)
        self._begin()

    def _next(self) -> None:
        self.session.sound.stop()
        self._drill.next()
        if self._drill.finished:
            self.finish()
        self._begin()

    def _hear_key(self, event: KeyEvent) -> None:
        if self._form and not self._drill.mark:
            self._form.hear_key(event)

    def _hear_chord(self, played: PlayedChord) -> None:
        """With both hands on a keyboard, playing is trying again, and a right chord moves on."""
        mark = self._drill.mark
        if not (self._form and self._form.is_played) or (mark and mark.correct):
            return
        if mark and self._drill.is_quiz:
            return
        if mark:
            self._try_again()
        self._form.hear_chord(played)
        if self._drill.mark and self._drill.mark.correct and not self._drill.is_quiz:
            self._run(self._move_on())

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        self._task = self.session.start(work)

    async def _move_on(self) -> None:
        await asyncio.sleep(_HANDS_FREE_PAUSE)
        self._next()

    async def _go_on_after_a_rest(self, mark: Mark) -> None:
        """So that the rest of an arpeggio is no answer to what comes next."""
        await self.session.microphone.rest(_HANDS_FREE_PAUSE)
        if mark.correct:
            self._next()
        else:
            self._takes_another_try = True

    async def _ask_the_next(self) -> None:
        if self._is_heard:  # the arpeggio may not be over
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_FOR_A_REST):
                    await self.session.microphone.rest(_QUIZ_PAUSE)
        while self._drill.mark:
            await asyncio.sleep(_QUIZ_PAUSE)
            with suppress(WoodshedError):  # the class is paused
                self._next()

    async def _count_down(self) -> None:
        for seconds, wait in self._drill.countdown():
            self._countdown.seconds = seconds
            with self.session.guard():  # if it cannot be saved, it is tried again
                if seconds == 1 and self._form:
                    self._form.hurry()
                self._settle(self._drill.time_out_if_due)
            await asyncio.sleep(wait)


@ft.component
def _Clock(countdown: _Countdown) -> ft.Control:
    seconds = countdown.seconds
    return display("" if seconds is None else f"{seconds} s", 22, theme.ACCENT)
