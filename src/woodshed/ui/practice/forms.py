"""How a drill's question is shown and answered, and the forms that are picked from."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Generic, TypeVar

import flet as ft

from woodshed.practice.note_by_note import HeardNote
from woodshed.practice.questions import (
    SHOWN,
    TIMED_OUT,
    ChoiceQuestion,
    EarQuestion,
    HearQuestion,
    Mark,
    Question,
)
from woodshed.sound.chord_collector import PlayedChord
from woodshed.theory.chord import Chord
from woodshed.theory.display import Display
from woodshed.theory.notes import Note
from woodshed.theory.parts import as_read
from woodshed.theory.voicing import stack_of
from woodshed.theory.way import Way, first_not_found, ways_in
from woodshed.ui.keys.keys import KeyEvent, Keys
from woodshed.ui.practice.way import counted_aloud, way_pictures, way_tabs
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession
from woodshed.ui.widgets.arranging import CENTRE, centred
from woodshed.ui.widgets.buttons import Action, button, tappable
from woodshed.ui.widgets.notes import staff_picture
from woodshed.ui.widgets.words import bold, display, one_line, text

Asked = TypeVar("Asked", bound=Question, covariant=True)
_Picked = TypeVar("_Picked", bound=ChoiceQuestion, covariant=True)
_Heard = TypeVar("_Heard", bound=EarQuestion, covariant=True)


class AnswerForm(Generic[Asked]):
    """One try at one question: it shows the question, takes an answer, and sounds."""

    has_check = True  # whether the answer is built up, and then handed in
    is_written = False  # in a field
    is_played = False  # on a piano, as which the computer's keys then serve
    is_heard = False  # by the microphone, so that both hands are on an instrument
    keep_fretboard: Callable[[str, str], object]  # the screen saves a fretboard and a hand
    _way: Way | None = None  # that they have asked to see

    def __init__(
        self,
        session: PageSession,
        question: Asked,
        keys: Keys,
        hand_in: Callable[[str], object],
        chosen: Display,
    ) -> None:
        """`chosen` is how the person likes chords shown, which a question may depart from."""
        self.chosen, self.display = chosen, question.display(chosen)
        self.session, self.question, self.keys, self.hand_in = session, question, keys, hand_in
        session.parts.add(self)
        # On a phone, its own keyboard would cover the page.
        self.takes_the_focus = self.is_written and self.wide

    @property
    def wide(self) -> bool:
        """Asked each time, since a tablet may be turned during a question."""
        return self.session.frame.wide

    @property
    def part(self) -> Display:
        """How the whole screen shows chords, while this is on it."""
        return self.display

    def begin(self) -> None:
        """The question has come into sight."""

    def resume(self) -> None:
        """It is in sight again after a reload, with its answer as far as it had got."""

    def hurry(self) -> None:
        """Time is nearly up."""

    def stop(self) -> None:
        """It has been marked or left, and must not hand itself in."""

    def stage(self) -> list[ft.Control]:
        """On the music paper, under the prompt."""
        return [self.symbol(self.question.shown_chord)]

    def solved_stage(self, mark: Mark) -> list[ft.Control]:
        chord = as_read(mark.chord)
        return [self.symbol(chord, 0.6), fitted(staff_picture(stack_of(chord), 340))]

    def notes_in(self, response: str) -> Collection[Note] | None:
        """Those of a saved answer, if a miss is to show the way to one that it lacks."""
        return None

    def way_after(self, mark: Mark) -> Way | None:
        gave_none = mark.response in (SHOWN, TIMED_OUT)
        found = None if mark.correct else self.notes_in("" if gave_none else mark.response)
        if found is None or not (missed := first_not_found(as_read(mark.chord), found)):
            return None
        return self._way or missed

    def missed_stage(self, mark: Mark, way: Way, width: float) -> list[ft.Control]:
        """In place of the solved one."""

        def show(chosen: Way) -> None:
            self._way = chosen
            self.session.sound.play(counted_aloud(chosen))
            self.redraw()

        chord = as_read(mark.chord)
        called = chord.pretty if chord.type.suffix else chord.title  # a lone letter is like a note
        name = one_line(display(called, 34 if self.wide else 22, theme.INK))
        name.expand, name.expand_loose = True, True
        heading = ft.Row(
            [name, way_tabs(ways_in(chord), way, show)],
            spacing=16,
            alignment=ft.MainAxisAlignment.CENTER,
        )
        return [heading, way_pictures(way, width - 24, self.room_for_the_way() - 48, self.wide)]

    def room_for_the_way(self) -> float:
        """The paper's height, less what is kept for a long remark."""
        return self.session.frame.height - (270 if self.wide else 240)

    def hinted_stage(self, width: float) -> list[ft.Control]:
        """In place of the plain one, while a hint is shown."""
        return self.stage()

    def entry(self, width: float) -> list[ft.Control]:
        raise NotImplementedError

    def review(self, mark: Mark, width: float) -> list[ft.Control]:
        """In place of the entry, once it is marked."""
        return []

    def check(self) -> None:
        """Hands in what has been built up."""

    def sound(self, mark: Mark) -> None:
        self.session.sound.play_chord(mark.chord)

    def press(self, key: str) -> None:
        """A key of the computer's."""

    def hear_key(self, event: KeyEvent) -> None:
        """A key of any piano."""

    def hear_chord(self, played: PlayedChord) -> None:
        """Some keys that were played together."""

    def hear_note(self, note: HeardNote, is_retry: bool) -> None:
        """From the microphone. With `is_retry`, this note began the try."""

    def symbol(self, chord: Chord, scale: float = 1) -> ft.Control:
        room = min(700, self.session.frame.width - 48)
        size = min(scale * (84 if self.wide else 54), 1.7 * room / len(chord.pretty))
        return one_line(display(chord.pretty, size, theme.INK))

    def redraw(self) -> None:
        self.session.screen.notify()


def fitted(picture: ft.Control) -> ft.Control:
    """It takes whatever height is left."""
    return ft.Container(picture, expand=True, alignment=ft.Alignment.CENTER)


class ChoiceForm(AnswerForm[_Picked]):
    """Offers a few answers to pick from."""

    has_check = False
    chosen_response = ""

    def entry(self, width: float) -> list[ft.Control]:
        tiles = [
            option_tile(number, name, name, partial(self._choose, response), self.wide)
            for number, (response, name) in enumerate(self.question.options.items(), 1)
        ]
        return option_grid(tiles, self.wide)

    def press(self, key: str) -> None:
        responses = list(self.question.options)
        if (index := numbered(key, responses)) is not None:
            self._choose(responses[index])

    def _choose(self, response: str) -> None:
        self.chosen_response = response
        self.hand_in(response)


class ListeningForm(ChoiceForm[_Heard]):
    """Plays the question, and after a miss the right answer beside the one that was picked."""

    _is_apart = False

    def begin(self) -> None:
        self._play(False)

    def stage(self) -> list[ft.Control]:
        size = 150 if self.wide else 104
        ways = [
            tappable(
                centred(
                    [ft.Icon(icon, color=theme.INK, size=size / 2.4), bold(way, 17, theme.INK)]
                ),
                f"Hear it {way.lower()}",
                partial(self._play, is_apart),
                theme.BRASS,
                theme.INK,
                radius=size / 2,
                width=size,
                height=size,
            )
            for way, icon, is_apart in (
                ("Together", ft.Icons.PLAY_ARROW, False),
                (self.question.second_way, ft.Icons.STAIRS, True),
            )
        ]
        row = ft.Row(ways, spacing=size / 4, alignment=ft.MainAxisAlignment.CENTER)
        sound = self.session.sound
        silent = (
            [text("The sound is off.", 16, theme.SOFT_INK)] if sound.muted or sound.silenced else []
        )
        return [ft.Container(row, expand=True, alignment=CENTRE), *silent]

    def review(self, mark: Mark, width: float) -> list[ft.Control]:
        if mark.correct or not self.chosen_response:
            return []
        compare = partial(self.sound, mark)
        return [button("The right one, then yours", compare, ft.Icons.COMPARE_ARROWS)]

    def sound(self, mark: Mark) -> None:
        if mark.correct or not self.chosen_response:
            self.sound_the_answer(mark)
        else:
            self.session.sound.play(self.question.comparison(self.chosen_response, self._is_apart))

    def sound_the_answer(self, mark: Mark) -> None:
        self._play(False)

    def room_for_the_way(self) -> float:
        return super().room_for_the_way() - 56

    def press(self, key: str) -> None:
        if key in ("T", "B"):
            self._play(key == "B")
        else:
            super().press(key)

    def _play(self, is_apart: bool) -> None:
        self._is_apart = is_apart
        self.session.sound.play(self.question.phrase(is_apart))


class HearingForm(ListeningForm[HearQuestion]):
    """Plays a chord, and offers a few types to pick from."""

    def notes_in(self, response: str) -> Collection[Note]:
        return self.question.chord_of(self.chosen_response).notes if self.chosen_response else ()

    def sound_the_answer(self, mark: Mark) -> None:
        self.session.sound.play_chord(mark.chord)


def numbered(key: str, choices: Sequence[object]) -> int | None:
    numbers = [str(number + 1) for number in range(len(choices))]
    key = key.removeprefix("Numpad ")
    return numbers.index(key) if key in numbers else None


def option_tile(
    number: int, words: str, label: str, action: Action, wide: bool, picked: bool | None = None
) -> ft.Control:
    colour = theme.INK if picked else theme.TEXT
    size = (24 if wide else 20) if len(words) < 13 else (18 if wide else 15)
    name = display(words, size, colour, expand=True, text_align=ft.TextAlign.CENTER)
    tick = ft.Icon(ft.Icons.CHECK, size=18, color=colour if picked else ft.Colors.TRANSPARENT)
    face = [text(str(number), 14, colour, width=18), name, tick] if wide else [name]
    return tappable(
        ft.Row([*face, *([tick] if picked and not wide else [])], spacing=0),
        label,
        action,
        theme.BRASS if picked else theme.RAISED,
        theme.OUTLINE,
        radius=14,
        padding=ft.Padding.symmetric(horizontal=10),
        selected=picked,
        height=72 if wide else 56,
        expand=True,
    )


def option_grid(options: list[ft.Control], wide: bool) -> list[ft.Control]:
    across = 3 if wide and len(options) != 4 else 2
    return [ft.Row(options[at : at + across], spacing=8) for at in range(0, len(options), across)]
