"""A class's stars: a row for each student, and a column for each lesson of a unit."""

from collections.abc import Mapping
from functools import partial

import flet as ft

from woodshed.classroom.records import ClassRecords
from woodshed.path.class_stars import ClassStars
from woodshed.ui.progress.figures import WIDEST, page_width
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import CENTRE, described, panel, stacked
from woodshed.ui.widgets.chrome import scrolling_page
from woodshed.ui.widgets.gradual import gradually, kept
from woodshed.ui.widgets.inputs import menu, pills
from woodshed.ui.widgets.words import bold, one_line, text

Stars = Mapping[int, Mapping[str, int]]  # by student, and then by lesson
_ABOUT = (
    "One star is with help, two without it, and three still known some days later. They count "
    "Spell it in class and in homework. For a student's own path, take in their profile's file, "
    "and choose Count those too."
)
_FILLS = (None, theme.CARD_COLOURS["blue"], theme.CARD_COLOURS["green"], theme.BRASS)
_MOST_ACROSS = 8


class StarsScreen(Screen):
    """The stars of one unit at a time."""

    stars: Stars | None = None
    unit = 0

    def __init__(self, session: PageSession, records: ClassRecords, saved: ClassStars) -> None:
        super().__init__(session)
        self._records, self._saved = records, saved
        self._units = [
            (f"{title}, from {at + 1}" if at else title, lessons[at : at + _MOST_ACROSS])
            for path in saved.paths
            for title, lessons in path.units()
            for at in range(0, len(lessons), _MOST_ACROSS)
        ]

    def enter(self) -> None:
        async def look() -> None:
            is_first, students = self.stars is None, list(self._records.students())
            self.stars = stars = await self.session.jobs.run(self._saved.of, students)
            totals = [
                sum(own[each.name] for own in stars.values() for each in unit)
                for _, unit in self._units
            ]
            if is_first:
                self.unit = totals.index(max(totals))

        self.session.start(look())

    def draw(self) -> ft.Control:
        titles = {number: title for number, (title, _) in enumerate(self._units)}
        frame = self.session.frame
        units: ft.Control = pills(titles, self.unit, partial(setattr, self, "unit"))
        if not frame.wide:  # where so many pills would fill the screen
            named = {str(number): title for number, title in titles.items()}
            units = menu("Unit", named, str(self.unit), self._choose_unit, page_width(frame))
        sections = [text(_ABOUT, 15, theme.MUTED), units]
        if self.stars is not None:
            empty = [text("The class has no students yet.")]
            sections.append(panel("", self._grid(self.stars) if self.stars else empty))
        back = f"/classes/{self._records.id}"
        return scrolling_page(
            self.session, f"Stars: {self._records.name}", sections, WIDEST, back=back
        )

    def _choose_unit(self, number: str) -> None:
        self.unit = int(number)

    def _grid(self, stars: Stars) -> list[ft.Control]:
        wide, lessons = self.session.frame.wide, self._units[self.unit][1]
        name_width = 190 if wide else 84
        each = min(130, (page_width(self.session.frame) - 34 - name_width) / len(lessons)) - 3
        titles = tuple(lesson.title for lesson in lessons)
        heads = [
            bold(title if wide else str(n), 13, width=each, text_align=ft.TextAlign.CENTER)
            for n, title in enumerate(titles, 1)
        ]
        heading = ft.Row(
            [ft.Container(width=name_width - 3), *heads],
            spacing=3,
            vertical_alignment=ft.CrossAxisAlignment.END,
        )
        rows = {
            who: (name, titles, tuple(stars[who][one.name] for one in lessons), name_width, each)
            for who, name in self._records.students().items()
            if who in stars
        }
        key = [] if wide else [text(f"{n}. {t}", 14, theme.MUTED) for n, t in enumerate(titles, 1)]
        grid = gradually(_Row, rows, partial(stacked, spacing=3), 5)
        return [stacked([*key, ft.Semantics(content=heading, exclude_semantics=True), grid], 4)]


@kept
def _Row(
    name: str, titles: tuple[str, ...], earned: tuple[int, ...], name_width: float, each: float
) -> ft.Control:
    def cell(count: int) -> ft.Control:
        marks = ft.Row(
            [ft.Icon(ft.Icons.STAR_ROUNDED, size=20, color=theme.INK) for _ in range(count)],
            spacing=0,
            tight=True,
        )
        return ft.Container(
            marks if each >= 62 else bold(str(count or ""), 15, theme.INK),
            width=each,
            height=32,
            alignment=CENTRE,
            border_radius=8,
            bgcolor=_FILLS[count] or theme.RAISED,
        )

    row = ft.Row([one_line(text(name, 15, width=name_width - 3)), *map(cell, earned)], spacing=3)
    said = [f"{count} in {title}" for title, count in zip(titles, earned, strict=True) if count]
    return described(f"{name}: {', '.join(said) or 'no stars here yet'}", row, container=True)
