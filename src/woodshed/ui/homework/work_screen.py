"""One assignment, for a student: its first page, the work, and handing it in."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from woodshed.homework.assignment import Assignment
from woodshed.homework.attempt import Attempt
from woodshed.homework.personal import PersonalHomework
from woodshed.homework.work import StudentWork
from woodshed.play.seat_handle import SeatHandle
from woodshed.play.table import Table
from woodshed.practice.play_along import SavedChoices
from woodshed.store.classes import LONGEST_NAME
from woodshed.theory.display import Display
from woodshed.ui.homework.work_pages import copyable, how_far, mark_row, misses, notice, task_card
from woodshed.ui.practice.drill_screen import DrillScreen
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen, handler
from woodshed.ui.table.screen import TableChrome, table_screen
from woodshed.ui.tunes.play_along_screen import PlayAlongScreen
from woodshed.ui.widgets.arranging import flowing, panel
from woodshed.ui.widgets.buttons import button, small_button
from woodshed.ui.widgets.chrome import Back, scrolling_page, top_bar
from woodshed.ui.widgets.inputs import text_field
from woodshed.ui.widgets.parts import inset
from woodshed.ui.widgets.small_forms import NameForm
from woodshed.ui.widgets.words import bold, text

_HOW = (
    "Copy this code, and paste it where your teacher asked. Do it now: a shared computer forgets."
)
_ON_THE_HOME_SCREEN = "Is Woodshed on your home screen? Paste this link there, under Homework."


class AssignmentScreen(Screen):
    """Work that reaches the teacher by itself, as in a class. The drill or game is its `part`."""

    has_own_display = True
    part: Screen | None = None
    title = "Homework"

    def __init__(self, session: PageSession, work: StudentWork, back: Back = None) -> None:
        super().__init__(session)
        self._work, self._back = work, back
        self._table: Table | None = None
        self._unwatch: Callable[[], None] | None = None

    def display(self) -> Display:
        return self.part.display() if self.part else self._chosen_display()

    def enter(self) -> None:
        if self._table:  # before the table's own screen, so that a move is kept and then shown
            self._unwatch = self._table.watch(partial(self.session.soon, self._work.note_move))
        if self.part:
            self.part.enter()

    def leave(self) -> None:
        if self._unwatch:
            self._unwatch()
        self._unwatch = None
        if self.part:
            self.part.leave()

    def press(self, key: str, shift: bool) -> None:
        if self.part:
            self.part.press(key, shift)

    def draw(self) -> ft.Control:
        if self.part:
            return ft.Container(inset(self.part), key=str(id(self.part)), expand=True)
        latest = self._work.latest
        if latest and not self._work.is_under_way:
            sections, footer = self._result(latest), None
        else:
            sections, footer = self._first_page(latest), self._start_button(latest)
        if self._work.assignment.lesson.tune:
            along = button("Play along with the tune", self._play_along, ft.Icons.QUEUE_MUSIC)
            sections = [*sections, along]
        return scrolling_page(self.session, self.title, sections, 560, footer, self._back)

    def _first_page(self, latest: Attempt | None) -> list[ft.Control]:
        sections = [task_card(self._work.assignment)]
        if latest and _is_begun(latest):
            sections.append(bold(f"You have done {how_far(self._work, latest)}.", 17))
        return sections

    def _start_button(self, latest: Attempt | None) -> ft.Control:
        label = "Carry on" if latest and _is_begun(latest) else "Start"
        start = self.session.once(self._start)
        return button(label, start, ft.Icons.PLAY_ARROW, primary=True, height=52)

    def _result(self, latest: Attempt) -> list[ft.Control]:
        work = self._work
        sections = [mark_row(work, latest), self._handing_in(work.counted or latest)]
        sections += misses(self.session, work, latest, self._chosen_display())
        if work.may_try_again:
            again = self.session.once(partial(self._try_again, latest))
            sections.append(button("Try again, with new questions", again, ft.Icons.REPLAY))
        return sections

    def _handing_in(self, counted: Attempt) -> ft.Control:
        return notice(ft.Icons.TASK_ALT, f"Your teacher has {self._which(counted)}.")

    def _which(self, counted: Attempt) -> str:
        work = self._work
        if counted != work.latest:
            return f"your best attempt, {work.marked(counted).mark} of {work.task.out_of}"
        return "your work"

    def _chosen_display(self) -> Display:
        return self.session.display_for(self._work.person_id, self._work.assignment.lesson.display)

    def _start(self) -> None:
        self._go_on()

    def _play_along(self) -> None:
        lesson, back = self._work.assignment.lesson, partial(self._show, None)
        assert lesson.tune
        shown = self._chosen_display()
        self._show(
            PlayAlongScreen(self.session, lesson.title, lesson.tune, shown, SavedChoices(), back)
        )

    def _try_again(self, latest: Attempt) -> None:
        self._work.begin(latest.name)
        self._go_on()

    def _go_on(self) -> None:
        """To the next round or game, or else to the result."""
        work = self._work
        work.catch_up()
        if not work.is_under_way:
            self._show(None)
        elif work.task.games:
            table = work.table()
            chrome = TableChrome(self._table_bar, self._after_a_game)
            self._show(table_screen(self.session, SeatHandle.at_home(table), chrome), table)
        else:
            drill = work.drill(on_overtaken=self._go_on)
            drill.on_finish = self._go_on
            title = self._minutes_done if work.task.minutes else work.assignment.title
            shown = work.assignment.lesson.display
            self._show(DrillScreen(self.session, drill, title, shown, self._take_a_break))

    def _minutes_done(self) -> str:
        return how_far(self._work, latest) if (latest := self._work.latest) else ""

    def _take_a_break(self) -> None:
        self._work.catch_up()
        self._show(None)

    def _show(self, part: Screen | None, table: Table | None = None) -> None:
        self.leave()
        self.session.sound.stop()
        self._table, self.part = table, part
        self.enter()
        self.notify()

    def _table_bar(self, title: str, subtitle: str, extras: Sequence[ft.Control]) -> ft.Control:
        return top_bar(self.session, title, subtitle, self._take_a_break, extras)

    def _after_a_game(self) -> list[ft.Control]:
        label = "Next game" if self._work.is_under_way else "Finish"
        go_on = self.session.once(self._go_on)
        return [button(label, go_on, primary=True, expand=True, autofocus=True)]


class OwnAssignmentScreen(AssignmentScreen):
    """Work from a link. It asks for a name, and gives a code to hand in."""

    is_handing_in = False  # before it is finished

    def __init__(
        self,
        session: PageSession,
        personal: PersonalHomework,
        assignment: Assignment,
        back: Back,
        offers_link: bool = False,
    ) -> None:
        super().__init__(session, personal.open(assignment), back)
        self._personal, self._offers_link = personal, offers_link
        self._typed = personal.usual_name()
        self._renaming = NameForm(self, "Your full name", "Save the name", self._rename)
        self._switching = NameForm(self, "Their full name", "Switch", self._switch)

    def _first_page(self, latest: Attempt | None) -> list[ft.Control]:
        sections = super()._first_page(latest)
        if self._personal.system:
            return sections
        if not latest:
            return [*sections, self._name_field(), *self._link_to_copy()]
        if self.is_handing_in and (counted := self._work.counted):
            sections.append(self._handing_in(counted))
        elif any(map(_is_begun, (latest, self._work.counted or latest))):
            hand_in = partial(setattr, self, "is_handing_in", True)
            sections.append(button("Hand in what I have", hand_in, ft.Icons.OUTBOX))
        return [*sections, self._whose(latest)]

    def _result(self, latest: Attempt) -> list[ft.Control]:
        whose = [] if self._personal.system else [self._whose(latest)]
        return [*super()._result(latest), *whose]

    def _name_field(self) -> ft.Control:
        return text_field(
            "Your full name",
            self._typed,
            partial(setattr, self, "_typed"),
            on_submit=handler(self.session.once(self._start)),
            max_length=LONGEST_NAME,
            counter="",
            helper="As your teacher has it on the class list",
            capitalization=ft.TextCapitalization.WORDS,
        )

    def _link_to_copy(self) -> list[ft.Control]:
        """An iPhone opens a link in Safari, whose storage the installed app does not share."""
        if not self._offers_link:
            return []
        copy = self._copy_button("Copy the link", f"#{self._work.assignment.route}")
        return [text(_ON_THE_HOME_SCREEN, 15, theme.MUTED), flowing([copy])]

    def _handing_in(self, counted: Attempt) -> ft.Control:
        if self._personal.system:
            return super()._handing_in(counted)
        is_in = self._personal.is_handed_in(self._work)
        done = self.session.once(partial(self._note_handed_in, not is_in))
        label, icon = (
            ("Not yet, after all", ft.Icons.UNDO)
            if is_in
            else ("I have handed it in", ft.Icons.CHECK)
        )
        actions = [
            self._copy_button("Copy the code", counted.code, not is_in),
            small_button(label, done, icon),
        ]
        words = "Here is your code, in case your teacher asks for it again." if is_in else _HOW
        if counted != self._work.latest:
            words += f" It holds {self._which(counted)}."
        parts = [text(words, 15, theme.MUTED), flowing(actions, 6), copyable(counted.code)]
        return panel("Handed in" if is_in else "Hand it in", parts)

    def _copy_button(self, label: str, words: str, primary: bool = False) -> ft.Control:
        copied, copy = partial(self.session.tell, "Copied."), ft.CopyToClipboard(words)
        return small_button(label, copied, ft.Icons.CONTENT_COPY, primary, in_page=copy)

    def _whose(self, latest: Attempt) -> ft.Control:
        for form in (self._renaming, self._switching):
            if form.is_open:
                return panel("", [form.draw()])
        ways = [
            small_button("Correct the name", partial(self._renaming.open, latest.name)),
            small_button("I am someone else", self._switching.open),
        ]
        return panel("", [text(f"This is the work of {latest.name}.", 15), flowing(ways, 6)])

    def _start(self) -> None:
        if not self._work.latest and self._personal.is_someone_else(self._typed):
            self._switch(self._typed)
        if not self._work.latest:
            self._work.begin(self._typed)
        self.is_handing_in = False
        self._go_on()

    def _note_handed_in(self, handed_in: bool) -> None:
        self._personal.note_handed_in(self._work, handed_in)
        self.notify()

    def _rename(self, name: str) -> None:
        self._work.rename(name)

    def _switch(self, name: str) -> None:
        self._personal.switch_to(name)
        self._work, self._typed = self._personal.open(self._work.assignment), name.strip()
        self.is_handing_in = False


def _is_begun(attempt: Attempt) -> bool:
    return bool(attempt.replies or attempt.games)
