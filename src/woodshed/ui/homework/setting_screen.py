"""The teacher's form for a new assignment."""

from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Any

import flet as ft

from woodshed.classroom.records import ClassRecords
from woodshed.homework.assignment import Assignment
from woodshed.homework.due_dates import parse_due
from woodshed.homework.task import (
    GAME_COUNTS,
    MINUTES,
    QUESTION_COUNTS,
    HomeworkError,
    HomeworkTask,
    usual_mix,
)
from woodshed.play.registry import GAMES, first_game
from woodshed.practice.registry import DRILLS, drills_for
from woodshed.ui.homework.preview import preview
from woodshed.ui.homework.work_pages import rules_of
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import flowing, panel, stacked
from woodshed.ui.widgets.buttons import button
from woodshed.ui.widgets.chrome import columns, scrolling_page
from woodshed.ui.widgets.inputs import choice, menu, pills, stepper, text_field
from woodshed.ui.widgets.words import counted, text

_UNITS = {"question": "Questions", "game": "Games", "minute": "Minutes"}
_HELP = {"learn": "Always shown", "chart": "After a miss", "test": "None"}
_TITLE_WIDTH = 110  # for the longest of the drills' titles
_DAYS_AHEAD = {"Tomorrow": 1, "In a week": 7, "In two weeks": 14}


class SettingScreen(Screen):
    """The lesson, what to do, how it is marked and when it is due."""

    unit, is_quiz, help = "question", False, "chart"
    games, minutes = 1, 10

    def __init__(self, session: PageSession, records: ClassRecords) -> None:
        super().__init__(session)
        self._records, self._homework = records, records.homework
        self._lessons, self._path = records.homework.lessons(), f"/classes/{records.id}"
        self.lesson, self.game = next(iter(self._lessons)), first_game().name
        self.counts: dict[str, int] = {}
        self._choose_lesson(self.lesson)
        self._due = str(date.today() + timedelta(7))

    def draw(self) -> ft.Control:
        session = self.session
        body = columns(session, [self._lesson(), self._what()], [self._marking(), self._when()])
        actions = [
            button("Preview", session.once(self._preview), ft.Icons.VISIBILITY, expand=True),
            button("Set it", session.once(self._set), ft.Icons.SEND, primary=True, expand=True),
        ]
        title = f"Homework for {self._records.name}"
        return scrolling_page(session, title, [body], 980, ft.Row(actions), self._path)

    def _lesson(self) -> ft.Control:
        titles = {key: entry.title for key, entry in self._lessons.items()}
        lesson = self._lessons[self.lesson].lesson
        size = text(counted(len(lesson.chords) if lesson else 0, "chord"), 15, theme.MUTED)
        lessons = menu("Lesson", titles, self.lesson, self._choose_lesson, 290)
        row = flowing([lessons, size], 12, vertical_alignment=ft.CrossAxisAlignment.CENTER)
        return panel("Lesson", [row])

    def _what(self) -> ft.Control:
        parts: list[ft.Control] = [pills(_UNITS, self.unit, self._pick("unit"))]
        if self.unit == "game":
            titles = {name: kind.title for name, kind in GAMES.items()}
            parts.append(choice("Game", titles, self.game, self._pick("game")))
            parts.append(stepper("Games", self.games, "", GAME_COUNTS, 1, self._pick("games")))
            return panel("What to do", parts)
        if self.unit == "minute":
            parts.append(
                stepper(
                    "Minutes", self.minutes, "", MINUTES, 1, self._pick("minutes"), _TITLE_WIDTH
                )
            )
            parts.append(text("These come in rounds, until the time is up:", 15, theme.MUTED))
        room = QUESTION_COUNTS[-1] - sum(self.counts.values())
        drills = [
            stepper(
                DRILLS[skill].title,
                n,
                "",
                range(n + room + 1),
                1,
                partial(self._count, skill),
                _TITLE_WIDTH,
            )
            for skill, n in self.counts.items()
        ]
        return panel("What to do", [*parts, stacked(drills, 0)])

    def _marking(self) -> ft.Control:
        task = self._task()
        parts: list[ft.Control] = []
        if self.unit == "question":
            kinds = {False: "Practice", True: "Quiz"}
            parts.append(pills(kinds, self.is_quiz, self._pick("is_quiz")))
        parts.append(text(rules_of(task), 15, theme.MUTED))
        if not task.is_quiz:
            named = GAMES[self.game].help_levels if task.games else {}
            levels = {level: label for level, (label, _) in named.items()} or _HELP
            chosen = task.help if task.help in levels else "test"
            parts.append(
                choice("Help" if task.games else "Hints", levels, chosen, self._pick("help"))
            )
        return panel("How it is marked", parts)

    def _when(self) -> ft.Control:
        days = {str(date.today() + timedelta(n)): words for words, n in _DAYS_AHEAD.items()}
        field = text_field("Due date", self._due, partial(setattr, self, "_due"), width=200)
        quick = pills(days | {"": "No date"}, self._due, self._choose_due)
        late = text("Work that is finished after that day is marked late.", 15, theme.MUTED)
        return panel("When it is due", [quick, flowing([field]), late])

    def _pick(self, name: str) -> "partial[Any]":
        return partial(setattr, self, name)

    def _choose_lesson(self, key: str) -> None:
        """The counts stay, unless the lesson has other drills."""
        self.lesson, lesson = key, self._lessons[key].lesson
        assert lesson
        if (offered := drills_for(lesson)).keys() != self.counts.keys():
            self.counts = dict.fromkeys(offered, 0) | dict(usual_mix(lesson))

    def _count(self, skill: str, count: int) -> None:
        self.counts = {**self.counts, skill: count}

    def _choose_due(self, day: str) -> None:
        self._due = day
        self.notify()

    def _task(self) -> HomeworkTask:
        """With no due date yet."""
        if self.unit == "game":
            return HomeworkTask(game=self.game, games=self.games, help=self.help)
        asks = tuple((skill, count) for skill, count in self.counts.items() if count)
        if self.unit == "minute":
            return HomeworkTask(asks, self.minutes, help=self.help)
        return HomeworkTask(asks, is_quiz=self.is_quiz, help="test" if self.is_quiz else self.help)

    def _draft(self) -> Assignment:
        due = parse_due(self._due) if self._due.strip() else None
        if due and due < date.today():
            raise HomeworkError(f"{due} has passed: choose a later day")
        assignment = self._homework.draft(self.lesson, replace(self._task(), due=due))
        self.session.tell("")  # whatever was wrong has been mended
        return assignment

    def _preview(self) -> None:
        preview(self, self._homework, self._draft())

    def _set(self) -> None:
        self.session.go(f"{self._path}/homework/{self._homework.set(self._draft())}")
