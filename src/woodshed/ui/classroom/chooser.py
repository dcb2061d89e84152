"""The teacher's choice of a lesson and an activity."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from woodshed.classroom.activities.homework import homework_setup
from woodshed.classroom.registry import Setup, activity_kind, activity_kinds
from woodshed.classroom.room import Room
from woodshed.homework.assignment import Assignment
from woodshed.lessons.lesson import GIVEN_HELP, Lesson
from woodshed.practice.registry import drills_for
from woodshed.ui.classroom.pieces import HELP, middle, note
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import centred, flowing, panel, stacked
from woodshed.ui.widgets.buttons import button, tappable
from woodshed.ui.widgets.gradual import Sections, in_sections
from woodshed.ui.widgets.inputs import choice, menu
from woodshed.ui.widgets.options import timer_choice
from woodshed.ui.widgets.words import bold, counted

_MINUTES = (5, 10, 15, 20)
_MOST_HOMEWORK = 12


class ActivityChooser(Screen):
    """The part of the dashboard that sets up the next activity, and starts it."""

    def __init__(self, session: PageSession, room: Room) -> None:
        super().__init__(session)
        self._room = room
        self._lessons: dict[str, Lesson] = {}
        self.setup = room.last_setup()
        self.more = False
        self._read_lessons()
        if room.suggested_lesson in self._lessons:
            self._choose_lesson(room.suggested_lesson or "")

    async def follow_the_library(self) -> None:
        """A lesson may be made or edited in another tab, as from the report."""
        while True:
            if not self._room.running:
                self._read_lessons()
            await asyncio.sleep(2)

    def draw(self) -> ft.Control:
        sections: Sections = {
            "kinds": lambda: stacked(
                [self._kinds(), note(activity_kind(self.setup.kind).about)], 8
            ),
            "lesson": self._lesson,
            "choices": lambda: self._in_pairs(self._choices()),
            "start": self._start_row,
        }
        if self._room.homework.is_any_set():
            sections["homework"] = self._homework
        if chosen := self._room.next_homework:
            sections = {"chosen": partial(self._chosen_homework, chosen)} | sections
        title = "What next?" if self._room.activity else "Choose an activity"
        return panel(title, [in_sections(self.session, sections, 14)])

    def _lesson(self) -> ft.Control:
        titles = {name: each.title for name, each in self._lessons.items()}
        lessons = menu("Lesson", titles, self.setup.lesson, self._choose_lesson, width=300)
        size = note(counted(len(self._lessons[self.setup.lesson].chords), "chord"))
        return flowing([lessons, size], 12, vertical_alignment=ft.CrossAxisAlignment.CENTER)

    def _start_row(self) -> ft.Control:
        more = button(
            "Fewer choices" if self.more else "More choices",
            partial(setattr, self, "more", not self.more),
            ft.Icons.EXPAND_LESS if self.more else ft.Icons.EXPAND_MORE,
            size=15,
            height=44,
        )
        label = f"Start {activity_kind(self.setup.kind).title}"
        start = button(
            label, self.session.once(self._start), ft.Icons.PLAY_ARROW, not self._room.next_homework
        )
        return flowing([start, more], 12, vertical_alignment=ft.CrossAxisAlignment.CENTER)

    def _chosen_homework(self, chosen: Assignment) -> ft.Control:
        start = self.session.once(partial(self._start, homework_setup(chosen)))
        parts = [
            bold(f"{chosen.title}: {chosen.task.words}", 17),
            flowing([button("Start the homework", start, ft.Icons.ASSIGNMENT, True)]),
            ft.Divider(height=8, color=theme.LINE),
        ]
        return stacked(parts, 8)

    def _homework(self) -> ft.Control:
        latest = {one.key: one for one in self._room.homework.assignments()[::-1][:_MOST_HOMEWORK]}
        titles = {key: f"{one.title}: {one.task.words}" for key, one in latest.items()}

        def start(key: str) -> None:
            if key:
                self._start(homework_setup(latest[key]))

        return flowing([menu("Homework", {"": "Or start a homework"} | titles, "", start, 300)])

    def _read_lessons(self) -> None:
        if self._lessons != (lessons := self._room.lessons()):
            self._lessons = lessons
            if self.setup.lesson not in lessons:
                self._choose_lesson(next(iter(lessons)))
            self.notify()

    def _kinds(self) -> ft.Control:
        wide, tiles = self.session.frame.wide, []
        for kind in activity_kinds().values():
            chosen, title = kind.name == self.setup.kind, kind.title
            icon = ft.Icon(
                getattr(ft.Icons, kind.icon), size=28, color=theme.INK if chosen else theme.ACCENT
            )
            name = middle(bold(title, 15 if wide else 13, theme.INK if chosen else theme.TEXT))
            tiles.append(
                tappable(
                    centred([icon, name], 4),
                    title,
                    partial(self._change, kind=kind.name),
                    theme.BRASS if chosen else theme.RAISED,
                    theme.LINE,
                    radius=14,
                    padding=4,
                    selected=chosen,
                    expand=wide,
                    height=88,
                    width=None if wide else 94,
                )
            )
        return ft.Row(tiles, spacing=8) if wide else flowing(tiles)

    def _choices(self) -> list[ft.Control]:
        setup, pick, headphones = self.setup, self._pick, self._room.controls.headphones
        kind = activity_kind(setup.kind)
        own = kind.activity_class.choices(setup, self._lessons[setup.lesson], headphones)

        def rows(folded: bool) -> list[ft.Control]:
            wanted = (each for each in own if each.folded == folded)
            return [choice(c.title, c.labels, c.value, pick(c.name), c.note) for c in wanted]

        choices = rows(folded=False)
        if kind.has_help:
            choices.append(choice("Help", HELP, setup.help, pick("help")))
        sounds = {True: "On each device", False: "Only the projector"}
        choices.append(choice("Sound", sounds, headphones, self._choose_sound))
        if self.more:
            lengths: dict[int | None, str] = {None: "Open", **{n: str(n) for n in _MINUTES}}
            choices.append(choice("Length in minutes", lengths, setup.minutes, pick("minutes")))
            choices += [timer_choice(setup.timer, pick("timer")), *rows(folded=True)]
        return choices

    def _in_pairs(self, choices: list[ft.Control]) -> ft.Control:
        if not self.session.frame.wide:
            return stacked(choices)
        cells: list[ft.Control] = [ft.Container(each, expand=True) for each in choices]
        top = ft.CrossAxisAlignment.START
        return stacked(
            [ft.Row(cells[n : n + 2], vertical_alignment=top) for n in range(0, len(cells), 2)]
        )

    def _pick(self, name: str) -> Callable[[object], None]:
        return lambda value: self._change(**{name: value})

    def _change(self, **changes: Any) -> None:
        self.setup = self.setup.changed(**changes)

    def _choose_lesson(self, name: str) -> None:
        lesson = self._lessons[name]
        level = lesson.help if lesson.help in GIVEN_HELP else None  # a class's help does not fade
        offered = list(drills_for(lesson))
        is_kept = self.setup.drill in (lesson.theory.skills or offered)
        drill = self.setup.drill if is_kept else offered[0]
        self._change(lesson=name, help=level or self.setup.help, timer=lesson.timer, drill=drill)

    def _choose_sound(self, headphones: bool) -> None:
        self._room.change(headphones=headphones)

    def _start(self, chosen: Setup | None = None) -> None:
        async def start(setup: Setup) -> None:
            await self.session.jobs.run(self._room.get_ready_for, setup)
            if not (self._room.closed or self._room.running):  # as after a second tap
                self._room.start(setup)

        self.session.start(start(chosen or self.setup))
