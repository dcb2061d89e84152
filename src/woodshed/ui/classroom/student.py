"""A student's page: the code, their name, and then whatever the class is doing.

No field here takes the focus by itself. In Flutter's build for Safari, one that has it when a
screen reader is switched on never hears what is typed.
"""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name

import flet as ft

from woodshed.classroom.attendance import NameTakenError
from woodshed.classroom.joining import Admission, CodeWanted, JoinHandle
from woodshed.classroom.student_handle import StudentHandle
from woodshed.store.classes import LONGEST_NAME
from woodshed.theory.display import Display
from woodshed.theory.parts import as_read
from woodshed.ui.classroom.award_cards import own_finale
from woodshed.ui.classroom.homework import CodeDrop
from woodshed.ui.classroom.pieces import (
    MIDDLE,
    Drawn,
    Subscription,
    announced,
    figure,
    headline,
    initial,
    link_button,
    middle,
    narrow_page,
    narrow_width,
    note,
    short_field,
)
from woodshed.ui.keys.midi_panel import StudentsMidi
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.table.renderer import drawing, on_tap
from woodshed.ui.widgets.arranging import centred, flowing, panel
from woodshed.ui.widgets.buttons import button, tappable
from woodshed.ui.widgets.chrome import top_bar
from woodshed.ui.widgets.notes import chord_tile
from woodshed.ui.widgets.parts import inset
from woodshed.ui.widgets.words import bold, display, text

_MOST_NAMES = 80  # on a longer list, typing one's name is quicker, and finds it too


def screen_for(
    session: PageSession, admission: Admission, place: StudentHandle | JoinHandle | CodeWanted
) -> Screen:
    if isinstance(place, StudentHandle):
        return InClassScreen(session, admission, place)
    if isinstance(place, JoinHandle):
        return NameScreen(session, admission, place)
    return CodeScreen(session, admission, place)


class CodeScreen(Screen):
    """Asks for a class's code."""

    def __init__(self, session: PageSession, admission: Admission, wanted: CodeWanted) -> None:
        super().__init__(session)
        self._admission, self._wanted, self._typed = admission, wanted, wanted.code

    def draw(self) -> ft.Control:
        code = short_field(
            self,
            "Class code",
            self._typed,
            16,
            self._submit,
            capitalization=ft.TextCapitalization.CHARACTERS,
        )
        about = middle(text(self._wanted.news or "Type the code that is on the projector.", 17))
        parts = [
            ft.Icon(ft.Icons.MEETING_ROOM, size=56, color=theme.ACCENT),
            middle(display("Join your class", 34)),
            announced(about),
            code,
            button("Go in", self._submit, ft.Icons.ARROW_FORWARD, primary=True, height=52),
        ]
        if seat := self._wanted.seat:
            go_back = partial(self.session.go, f"/join/{seat.code}")
            parts.append(link_button(f"I am {seat.name}: take me back", go_back))
        return narrow_page(self.session, top_bar(self.session, "Woodshed"), parts)

    def _submit(self) -> None:
        if not self._typed.strip():
            return
        session, code = self.session, self._admission.code_meant_by(self._typed)
        if session.page.route.endswith(route := f"/join/{code}"):
            session.show(screen_for(session, self._admission, self._admission.arrive(code)))
        else:
            session.go(route)


class NameScreen(Screen):
    """Asks who is joining, and sorts out a name that is taken."""

    def __init__(self, session: PageSession, admission: Admission, joining: JoinHandle) -> None:
        super().__init__(session)
        self.taken: tuple[int, str] | None = None  # who has the name that was given
        self._admission, self._joining, self._typed = admission, joining, ""
        self._asked = joining.asking
        self._subscription = Subscription(session, self._catch_up)

    def enter(self) -> None:
        self._subscription.open(self._joining.watch)
        self._subscription.tell()

    def leave(self) -> None:
        self._subscription.close()

    def draw(self) -> ft.Control:
        joining = self._joining
        if joining.barred:
            words = "Your teacher has taken this device out of the class."
            parts = _heading(ft.Icons.BLOCK, "Ask your teacher", words)
        elif joining.asking:
            words = "Put your hand up. Your teacher can give you your seat back with one tap."
            parts = _heading(ft.Icons.BACK_HAND, "Ask your teacher", words)
            parts.append(button("Never mind", self._withdraw))
        elif self.taken:
            parts = self._namesake(*self.taken)
        else:
            parts = self._naming()
        return narrow_page(
            self.session, top_bar(self.session, joining.class_name, back=None), parts
        )

    def _naming(self) -> list[ft.Control]:
        joining = self._joining
        names = list(joining.names().items())
        names = names if len(names) <= _MOST_NAMES else []
        if joining.locked:
            words = "If you were here before, type your name to ask for your seat back."
            parts = _heading(ft.Icons.LOCK, "The room is locked", words)
        else:
            words = "Tap your name, or type it." if names else "Type your name, and you are in."
            parts = _heading(ft.Icons.WAVING_HAND, "Who is playing?", words)
        field = short_field(
            self,
            "Your name",
            self._typed,
            LONGEST_NAME,
            self._join,
            capitalization=ft.TextCapitalization.WORDS,
            expand=True,
        )
        join = button("Join", self._join, primary=True, height=54)
        parts.append(ft.Row([field, join], vertical_alignment=ft.CrossAxisAlignment.START))
        picks = []
        for person, name in names:
            pick = self.session.once(partial(self._try, partial(joining.pick, person)))
            picks.append(ft.Container(_name_button(name=name).control(pick), key=person))
        return [*parts, flowing(picks, alignment=MIDDLE)]

    def _namesake(self, person_id: int, name: str) -> list[ft.Control]:
        def ask() -> None:
            self._joining.ask_for_seat(person_id)
            self._asked, self.taken = True, None

        another = partial(self._try, partial(self._joining.join, name, namesake=True))
        return [
            *_heading(
                ft.Icons.PEOPLE, f"{name} is here already", "Is that you, on another device?"
            ),
            button("Yes: give me my seat back", ask, primary=True),
            button("No: I have the same name", None if self._joining.locked else another),
            button("Change the name", partial(setattr, self, "taken", None)),
        ]

    def _join(self) -> None:
        self._try(partial(self._joining.join, self._typed))

    def _try(self, join: Callable[[], StudentHandle]) -> None:
        try:
            self._go_to(join())
        except NameTakenError as taken:
            self.taken = taken.person_id, taken.name

    def _go_to(self, place: StudentHandle | CodeWanted) -> None:
        self.session.show(screen_for(self.session, self._admission, place))

    def _withdraw(self) -> None:
        self._joining.withdraw()
        self._asked = False
        self.notify()

    def _catch_up(self) -> None:
        if (handle := self._joining.handle()) or self._joining.closed:
            self._go_to(handle or CodeWanted("That class has ended."))
            return
        if self._asked and not self._joining.asking:
            self._asked = False
            self.session.tell("Your teacher did not move that seat to this device.")
        self.notify()


class InClassScreen(Screen):
    """Shows a student the running activity's own screen, a pause, or a page to wait on."""

    def __init__(self, session: PageSession, admission: Admission, handle: StudentHandle) -> None:
        super().__init__(session)
        self.paused = handle.paused
        self._admission, self._handle = admission, handle
        self._display = session.display_for(handle.person_id, handle.lesson_display)
        self._subscription = Subscription(session, self._catch_up)
        self.part: Screen
        if handle.kind and handle.part:
            self.part = resolve_name(handle.kind.student_screen)(session, handle)
        else:
            self.part = Drawn(
                session, partial(waiting_page, session, handle, CodeDrop(session, handle))
            )
        self._stage = handle.stage

    def display(self) -> Display:
        return self.part.display() if self.part.has_own_display else self._display

    def enter(self) -> None:
        self.session.sound.silenced = self._handle.silenced
        self._subscription.open(self._handle.attend)
        self.part.enter()

    def leave(self) -> None:
        self.part.leave()
        self.session.sound.silenced = False
        with self.session.guard():
            self._subscription.close()

    def press(self, key: str, shift: bool) -> None:
        if not self.paused:
            self.part.press(key, shift)

    def draw(self) -> ft.Control:
        if not self.paused:
            return inset(self.part)
        parts = [
            ft.Icon(ft.Icons.PAUSE_CIRCLE, size=96, color=theme.ACCENT),
            announced(middle(display("Paused", 44))),
            middle(note("Eyes on your teacher. Everything is just as you left it.", 18)),
        ]
        return narrow_page(self.session, top_bar(self.session, self._handle.name, back=None), parts)

    def _catch_up(self) -> None:
        session, handle = self.session, self._handle
        if handle.part and handle.part.get_ready():  # drawing it takes a turn of its own
            return
        if not handle.valid:
            wanted = CodeWanted(handle.why_invalid, handle.code)
            session.show(CodeScreen(session, self._admission, wanted))
        elif self._stage != handle.stage:
            session.show(InClassScreen(session, self._admission, handle))
        else:
            if handle.paused:
                session.sound.stop()
            session.sound.silenced, self.paused = handle.silenced, handle.paused
            self.part.notify()


def waiting_page(
    session: PageSession, handle: StudentHandle, code_drop: Screen | None = None
) -> ft.Control:
    marks = handle.marks()
    questions = marks.asked + handle.unanswered() if marks else 0
    played = questions > 0
    finale = handle.finale()
    is_last = bool(finale and finale.whole_class)
    celebrating = own_finale(finale) if finale else []
    is_over = played or bool(celebrating)
    words = (
        "We stop there" if handle.was_cut_short else "That is the set" if is_over else "You are in"
    )
    words = f"{'Thanks for playing' if is_last else words}, {handle.name}"
    parts: list[ft.Control] = [
        centred([initial(handle.name, 56 if is_over else 96)]),
        announced(middle(headline(words, 30, narrow_width(session)))),
        *celebrating,
    ]
    if not is_last:
        parts.append(
            middle(note(f"Your teacher will start {'the next one' if is_over else 'soon'}.", 17))
        )
    if marks and played and not is_last:
        figures = [figure(f"{marks.right} of {questions}", "right first time")]
        if place := handle.place():
            figures.append(figure(_ordinal(place), "in the class"))
        parts.append(panel("", [ft.Row(figures, alignment=ft.MainAxisAlignment.SPACE_AROUND)]))
    if chords := handle.missed_chords():
        tiles = [
            chord_tile(as_read(chord), 128, partial(session.sound.play_chord, chord))
            for chord in chords
        ]
        parts.append(panel("Worth another look", [flowing(tiles, alignment=MIDDLE)]))
    if code_drop and handle.has_homework:
        parts.append(inset(code_drop))
    parts.append(StudentsMidi(session, session.midi))
    parts.append(
        link_button(f"Not {handle.name}? Join another class", partial(session.go, "/join"))
    )
    return narrow_page(session, top_bar(session, handle.class_name, back=None), parts)


def _ordinal(number: int) -> str:
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"


@drawing
def _name_button(*, name: str) -> ft.Control:
    """Drawn once, since every student's page lists them all. A long one runs to two lines."""
    words = middle(bold(name, 15))
    padding = ft.Padding.symmetric(horizontal=18)
    inside = ft.Container(words, padding=ft.Padding.symmetric(vertical=15))
    return tappable(inside, name, on_tap, theme.RAISED, theme.LINE, 14, padding)


def _heading(icon: ft.IconData, title: str, words: str) -> list[ft.Control]:
    sign = ft.Icon(icon, size=48, color=theme.ACCENT)
    return [sign, middle(display(title, 30)), middle(note(words, 17))]
