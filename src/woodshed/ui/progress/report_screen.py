"""How a class did, in one meeting or over all of them."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from woodshed.classroom.records import ClassRecords
from woodshed.progress.grade_book import grade_book_csv, grade_book_xlsx, report_grades
from woodshed.progress.report import (
    ASSIGNMENT,
    HOMEWORK,
    ClassReport,
    Missed,
    ReportedMeeting,
    StudentMarks,
)
from woodshed.progress.school_systems import Grades
from woodshed.progress.tally import Tally
from woodshed.progress.wording import chord_name, long_date, response_name, short_date
from woodshed.ui.progress.downloads import mark_downloads
from woodshed.ui.progress.figures import (
    GAP,
    WIDEST,
    accuracy,
    answered,
    figure,
    figures,
    in_two_columns,
    in_words,
    inside,
    legend,
    mistake,
    pace,
    page_width,
    pager,
    right_of_all,
    square,
)
from woodshed.ui.progress.profile_files import ProfileFilesPanel
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import flowing, panel, stacked
from woodshed.ui.widgets.buttons import TOUCH, button, small_button, tappable
from woodshed.ui.widgets.chrome import scrolling_page
from woodshed.ui.widgets.gradual import Sections, gradually, in_sections, kept
from woodshed.ui.widgets.inputs import menu, pill, pills
from woodshed.ui.widgets.small_forms import Deletion
from woodshed.ui.widgets.words import bold, one_line, text

_WIDEST_SQUARE = 110
_RULE = 5
_ROWS_AT_A_TIME = 2
_STUDENTS_SHOWN = 40
_REFRESH_SECONDS = 15
_MISSES_SHOWN, _RESPONSES_SHOWN = 8, 3
_ABOUT_THE_MAP = (
    "The percentage right first time. All counts every question that was set, answered or not. "
    "Tap a student for more."
)


@dataclass(frozen=True, slots=True)
class Column:
    """A column of the map: a chord, or a meeting."""

    heading: str
    tally_of: Callable[[StudentMarks], Tally | None]


def columns_that_fit(width: float) -> int:
    narrowest = 60 if width > 600 else 50
    return max(1, int((width - _name_width(width) - _RULE) // narrowest) - 1)


def class_grid(
    everyone: StudentMarks,
    students: Sequence[tuple[int, StudentMarks]],
    columns: Sequence[Column],
    width: float,
    open_student: Callable[[int], object],
) -> ft.Control:
    side = _name_width(width)
    size = min(_WIDEST_SQUARE, int((width - side - _RULE - GAP) / (len(columns) + 1)) - GAP)

    def row(student: StudentMarks, person_id: int | None) -> tuple[object, ...]:
        cells = tuple((column.heading, column.tally_of(student) or Tally()) for column in columns)
        return student.name, student.total, cells, side, size, person_id, open_student

    def heading(words: str) -> ft.Control:
        small = max(map(len, words.split()), default=0) * 8.5 > size
        centre = ft.TextAlign.CENTER
        return bold(words, 11.5 if small else 14, width=size, text_align=centre, max_lines=3)

    top = _line(ft.Container(width=side), heading("All"), [heading(c.heading) for c in columns])
    top.vertical_alignment = ft.CrossAxisAlignment.END
    parts = {person_id: row(student, person_id) for person_id, student in students}
    rows = gradually(_Row, parts, partial(stacked, spacing=0), _ROWS_AT_A_TIME)
    rows = ft.Container(rows, height=TOUCH * len(parts))  # so that nothing below it moves
    rule = ft.Divider(height=9, color=theme.LINE)
    return stacked([top, ft.Container(height=4), _Row(*row(everyone, None)), rule, rows], 0)


@kept
def _Row(
    called: str,
    total: Tally,
    cells: Sequence[tuple[str, Tally]],
    side: int,
    size: int,
    person_id: int | None,
    open_student: Callable[[int], object],
) -> ft.Control:
    squares = [square(tally, size, TOUCH - GAP) for _, tally in cells]
    name = one_line((text if person_id else bold)(called, 15, width=side))
    name.max_lines = 2
    tried = (f"{heading}, {in_words(tally)}" for heading, tally in cells if tally.questions)
    label = "; ".join([f"{called}: {in_words(total)}", *tried])
    go = partial(open_student, person_id) if person_id else None
    line = _line(name, square(total, size, TOUCH - GAP), squares)
    return tappable(line, label, go, radius=7, height=TOUCH)


def _line(name: ft.Control, total: ft.Control, rest: Sequence[ft.Control]) -> ft.Row:
    return ft.Row([name, total, ft.Container(width=_RULE), *rest], spacing=GAP)


def _name_width(width: float) -> int:
    return 180 if width > 600 else 86


class ReportScreen(Screen):
    """A class's report."""

    report: ClassReport | None = None
    by_meeting = False
    lowest_first = False
    first_column = 0
    first_student = 0

    def __init__(self, session: PageSession, records: ClassRecords, meeting_id: int | None) -> None:
        super().__init__(session)
        self._records, self._path = records, f"/classes/{records.id}"
        self._meetings = records.meetings()
        self._meeting = next((m for m in self._meetings if m.id == meeting_id), None)
        if meeting_id and not self._meeting:
            session.tell("Nothing was started in that meeting, so this is the report on them all.")
        self.by_meeting = not self._meeting and len(self._meetings) > 1
        self._meeting_id = self._meeting.id if self._meeting else None
        self._handing_in = ProfileFilesPanel(
            self, records, lambda: session.start(self._look()), self._meeting_id
        )
        self._deletion = Deletion(self, self._delete)

    def enter(self) -> None:
        async def follow() -> None:
            await self._look()
            while self._records.meeting_now:
                await asyncio.sleep(_REFRESH_SECONDS)
                await self._look()

        self.session.start(follow())

    async def _look(self) -> None:
        if (report := await self._records.report(self._meeting_id)) != self.report:
            self._meetings, self.report = self._records.meetings(), report

    async def _written(self, write: Callable[[ClassReport], bytes]) -> bytes:
        return await self.session.jobs.run(write, await self._records.report(self._meeting_id))

    def draw(self) -> ft.Control:
        sections = [in_sections(self.session, self._sections(self.report))] if self.report else []
        return scrolling_page(self.session, self._records.name, sections, WIDEST, back=self._path)

    def _sections(self, report: ClassReport) -> Sections:
        meeting = self._meeting
        sections: Sections = {"actions": partial(self._actions, report)}
        if meeting and meeting.kind == HOMEWORK:
            sections["homework"] = partial(self._homework, meeting)
        if report.everyone.total.tries:
            sections["figures"] = partial(self._figures, report)
            if report.missed or report.missed_among_several:
                sections["missed"] = partial(self._missed, report)
            sections["map"] = partial(self._map, report)
        elif not meeting or meeting.kind != HOMEWORK:
            sections["none"] = lambda: panel(
                "No answers yet", [text("They appear here once they are given.")]
            )
        if meeting and self._deletion.is_open:
            words = "That is its answers and its games."
            if meeting.kind == ASSIGNMENT:
                words = "That is the homework and all its marks."
            sections["deleting"] = partial(self._deletion.draw, meeting.name, words)
        elif meeting:
            sections["deleting"] = lambda: flowing([self._deletion.button("Delete this report")])
        return sections

    def _figures(self, report: ClassReport) -> ft.Control:
        total = report.everyone.total
        took_part = sum(bool(student.total.tries) for student in report.students.values())
        count = answered(total)
        tiles = [
            figure(f"{took_part} of {len(report.students)}", "students answered"),
            figure(count, "question answered" if count == "1" else "questions answered"),
            accuracy(total, right_of_all(total, self.session.frame.width >= WIDEST)),
            pace(total),
        ]
        return figures(self.session.frame, tiles)

    def _actions(self, report: ClassReport) -> ft.Control:
        session, meeting = self.session, self._meeting
        every = {str(m.id): f"{short_date(m.day)}: {m.name}" for m in reversed(self._meetings)}
        chooser = menu(
            "Report on",
            {"": "All together"} | every,
            str(meeting.id) if meeting else "",
            lambda chosen: session.go(f"{self._path}/report?meeting={chosen}"),
            min(380, page_width(session.frame)),
        )
        title = f"{report.class_name} {meeting.day if meeting else 'all meetings'}"
        tables = partial(self._written, grade_book_csv), partial(self._written, grade_book_xlsx)
        actions = [chooser, *mark_downloads(session, title, tables, self._grades, report.id_kind)]
        if meeting and meeting.kind == ASSIGNMENT:
            go = partial(session.go, f"{self._path}/homework/{meeting.id}")
            actions.append(small_button("The homework's page", go, ft.Icons.ASSIGNMENT))
        return flowing(actions, vertical_alignment=ft.CrossAxisAlignment.CENTER)

    async def _grades(self) -> Grades:
        return report_grades(await self._records.report(self._meeting_id))

    def _homework(self, meeting: ReportedMeeting) -> ft.Control:
        steps = (
            "This homework went out as a file. Take in the profile files that students exported. "
            f"Practice on its chords counts from {long_date(meeting.day)}."
        )
        parts = [text(steps, 15, theme.MUTED), flowing([self._handing_in.button()])]
        return panel(meeting.name, [*parts, *self._handing_in.files()])

    def _missed(self, report: ClassReport) -> ft.Control:
        worst = sorted([*report.missed, *report.missed_among_several], key=lambda m: -m.misses)
        rows = [self._miss(missed) for missed in worst[:_MISSES_SHOWN]]
        make = self.session.once(partial(self._make_lesson, report))
        follow_up = button("Make a lesson from these", make, ft.Icons.LIBRARY_ADD, primary=True)
        return panel("Most missed", [in_two_columns(self.session, rows), flowing([follow_up])])

    def _miss(self, missed: Missed) -> ft.Control:
        commonest = missed.responses[:_RESPONSES_SHOWN]
        given = ", ".join(
            f"{response_name(response)}\u00a0({times})" for response, times in commonest
        )
        headline = f"Missed {missed.misses} of {missed.tries}"
        return mistake(self.session, missed.chord, headline, f"Given: {given}")

    def _map(self, report: ClassReport) -> ft.Control:
        width, columns = inside(page_width(self.session.frame)), self._columns(report)
        room, students = columns_that_fit(width), list(report.students.items())
        if self.lowest_first:
            students.sort(key=lambda one: (not one[1].total.questions, one[1].total.percent or 0))
        first = self.first_column if self.first_column < len(columns) else 0
        grid = class_grid(
            report.everyone,
            students[self.first_student :][:_STUDENTS_SHOWN],
            columns[first : first + room],
            width,
            self._open_student,
        )
        order = partial(setattr, self, "lowest_first", not self.lowest_first)
        choices = [pill("Lowest first", self.lowest_first, order)]
        if len(report.meetings) > 1:
            views = pills({True: "By meeting", False: "By chord"}, self.by_meeting, self._view)
            choices = [*views.controls, *choices]
        across, down = (partial(setattr, self, name) for name in ("first_column", "first_student"))
        parts = [
            text(_ABOUT_THE_MAP, 15, theme.MUTED),
            flowing(choices),
            *pager("meetings" if self.by_meeting else "chords", first, room, len(columns), across),
            grid,
            *pager("students", self.first_student, _STUDENTS_SHOWN, len(students), down),
            legend(),
        ]
        return panel("Each student", parts)

    def _open_student(self, person_id: int) -> None:
        self.session.go(f"{self._path}/students/{person_id}")

    def _columns(self, report: ClassReport) -> list[Column]:
        if self.by_meeting:
            return [Column(_heading(m), partial(_in_meeting, m.id)) for m in report.meetings[::-1]]
        return [Column(chord_name(chord), partial(_on_chord, chord)) for chord in report.chords]

    def _view(self, by_meeting: bool) -> None:
        self.by_meeting, self.first_column = by_meeting, 0

    def _make_lesson(self, report: ClassReport) -> None:
        entry = self._records.follow_up_lesson(report)
        self.session.go(f"/lessons/{entry.key}")

    async def _delete(self) -> None:
        if self._meeting:
            remark = await self._records.delete_meeting(self._meeting.id)
            self.session.tell(f"The report has been deleted. {remark}".strip())
            self.session.go(self._path)


def _heading(meeting: ReportedMeeting) -> str:
    return short_date(meeting.day) + ("\nat home" if meeting.is_at_home else "")


def _in_meeting(meeting_id: int, student: StudentMarks) -> Tally | None:
    return student.meetings.get(meeting_id)


def _on_chord(chord: str, student: StudentMarks) -> Tally | None:
    return student.chords.get(chord)
