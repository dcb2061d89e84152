"""The teacher's page for one assignment: its link, who has handed in, and what they got wrong."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

import flet as ft

from woodshed.classroom.records import ClassRecords
from woodshed.homework.due_dates import due_words
from woodshed.homework.marks import AssignmentMarks, HomeworkBook, Standing
from woodshed.homework.spreadsheets import assignment_csv, assignment_xlsx, day_of, homework_grades
from woodshed.ports import Publisher
from woodshed.progress.report import Missed
from woodshed.progress.school_systems import Grades
from woodshed.progress.wording import response_name, short_date, skill_name
from woodshed.store.assignments import HandIn
from woodshed.ui.homework.sharing import SharingPanel
from woodshed.ui.homework.taking_in import TakingInPanel, WhosePanel
from woodshed.ui.progress.downloads import mark_downloads
from woodshed.ui.progress.figures import (
    WIDEST,
    accuracy,
    figure,
    figures,
    in_two_columns,
    mistake,
    pager,
    square,
)
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import flowing, panel, stacked
from woodshed.ui.widgets.buttons import small_button, tappable
from woodshed.ui.widgets.chrome import columns, scrolling_page
from woodshed.ui.widgets.gradual import Sections, in_sections
from woodshed.ui.widgets.small_forms import Deletion
from woodshed.ui.widgets.words import bold, display, one_line, text

_STUDENTS_SHOWN, _QUESTIONS_SHOWN, _RESPONSES_SHOWN = 40, 12, 3
_TAKING_IN = "Paste any text that has students' codes in it, or give the CSV or XLSX from a form."


class AssignmentPage(Screen):
    """Sends it out, takes it in, and shows the marks."""

    book: HomeworkBook | None = None
    opened: int | None = None  # the student whose attempts are listed
    first_student = first_question = 0

    def __init__(
        self, session: PageSession, records: ClassRecords, its_id: int, publisher: Publisher | None
    ) -> None:
        super().__init__(session)
        self._records, self._homework, self._id = records, records.homework, its_id
        self._path = f"/classes/{records.id}"
        self._questions: list[tuple[str, Missed]] = []
        self._sharing = SharingPanel(self, records, publisher)
        self._taking_in = TakingInPanel(self, records, self.enter, its_id)
        self._whose, self._deletion = (
            WhosePanel(self, records, self.enter),
            Deletion(self, self._delete),
        )

    def enter(self) -> None:
        async def look() -> None:
            book = await self._homework.book(self._id)
            self._questions = await self._homework.questions(book.assignments[0])
            self.book = book

        self.session.start(look())

    def draw(self) -> ft.Control:
        sections = [in_sections(self.session, self._sections(self.book))] if self.book else []
        return scrolling_page(self.session, self._records.name, sections, WIDEST, back=self._path)

    def _sections(self, book: HomeworkBook) -> Sections:
        marks = book.assignments[0]
        sections: Sections = {
            "heading": partial(_heading, marks),
            "ways": partial(self._ways, book),
        }
        if marks.unplaced:
            sections["whose"] = lambda: stacked(self._whose.draw(book))
        if marks.handed_in:
            sections["figures"] = partial(self._figures, marks)
        if book.students:
            sections["students"] = partial(self._students, book)
        if self._questions:
            sections["questions"] = self._question_by_question
        if self._deletion.is_open:
            words = "That is its marks, and the means to mark any code that is still to come."
            sections["deleting"] = partial(self._deletion.draw, marks.assignment.title, words)
        else:
            sections["deleting"] = lambda: flowing([self._deletion.button("Delete this homework")])
        return sections

    def _ways(self, book: HomeworkBook) -> ft.Control:
        marks = book.assignments[0]
        back = [panel("Take it in", [text(_TAKING_IN, 15, theme.MUTED), *self._taking_in.draw()])]
        if book.students:
            title = f"{book.class_name} {marks.assignment.title} {day_of(marks)}"
            files = mark_downloads(
                self.session, title, (self._csv, self._xlsx), self._grades, book.id_kind
            )
            back.append(panel("For your grade book", [flowing(files, 6)]))
        return columns(self.session, [self._sharing.draw(marks.assignment)], back)

    def _figures(self, marks: AssignmentMarks) -> ft.Control:
        standings = marks.standings.values()
        unfinished = sum(bool(it.counted and not it.counted.finished) for it in standings)
        tiles = [
            figure(f"{marks.handed_in} of {len(standings)}", "handed in"),
            accuracy(marks.average, "average mark"),
            figure(str(sum(standing.is_late for standing in standings)), "late"),
            figure(str(unfinished), "unfinished"),
        ]
        return figures(self.session.frame, tiles)

    def _students(self, book: HomeworkBook) -> ft.Control:
        marks, parts = book.assignments[0], []
        if missing := [book.students[who] for who, it in marks.standings.items() if not it.counted]:
            parts.append(panel(f"Not handed in: {len(missing)}", [text(", ".join(missing), 16)]))
        done = [(who, standing) for who, standing in marks.standings.items() if standing.counted]
        first = self.first_student if self.first_student < len(done) else 0
        rows = [self._student(book, *one) for one in done[first : first + _STUDENTS_SHOWN]]
        turn_to = partial(setattr, self, "first_student")
        more = pager("students", first, _STUDENTS_SHOWN, len(done), turn_to)
        if rows:
            parts.append(panel("Marks", [in_two_columns(self.session, rows), *more]))
        return stacked(parts)

    def _student(self, book: HomeworkBook, who: int, standing: Standing) -> ft.Control:
        assert standing.counted
        name, about = book.students[who], _in_words(standing, standing.counted)
        lines = [one_line(bold(name, 16)), text(about, 14, theme.MUTED)]
        lines += (bold(note, 14, theme.ACCENT) for note in standing.notes)
        face = ft.Row(
            [square(standing.mark, 56, 40, "%"), stacked(lines, 0, expand=True)], spacing=12
        )
        toggle = partial(setattr, self, "opened", None if self.opened == who else who)
        label = ". ".join([f"{name}: {about}", *standing.notes])
        row = tappable(ft.Container(face, padding=4), label, toggle)
        if self.opened != who:
            return row
        attempts = [self._attempt(book.assignments[0], one) for one in standing.hand_ins]
        return ft.Container(
            stacked([row, *attempts], 4), padding=6, border_radius=12, bgcolor=theme.ROOM
        )

    def _attempt(self, marks: AssignmentMarks, one: HandIn) -> ft.Control:
        def disown() -> None:
            self._homework.give(marks, one, None)
            self.enter()

        words = f"As “{one.name}”: {_in_words(Standing(marks.assignment.task, one), one)}"
        undo = small_button("Not theirs", self.session.once(disown), ft.Icons.UNDO)
        return ft.Row([text(words, 14, expand=True), undo])

    def _question_by_question(self) -> ft.Control:
        first = self.first_question if self.first_question < len(self._questions) else 0
        rows = [self._question(*one) for one in self._questions[first : first + _QUESTIONS_SHOWN]]
        turn_to = partial(setattr, self, "first_question")
        more = pager("questions", first, _QUESTIONS_SHOWN, len(self._questions), turn_to)
        return panel("Question by question", [in_two_columns(self.session, rows), *more])

    def _question(self, skill: str, one: Missed) -> ft.Control:
        headline = f"{skill_name(skill)}: missed {one.misses} of {one.tries}"
        return mistake(self.session, one.chord, headline, _given(one.responses, skill))

    async def _csv(self) -> bytes:
        return assignment_csv(await self._homework.book(self._id))

    async def _xlsx(self) -> bytes:
        book = await self._homework.book(self._id)
        questions = await self._homework.questions(book.assignments[0])
        return await self.session.jobs.run(assignment_xlsx, book, questions)

    async def _grades(self) -> Grades:
        return homework_grades(await self._homework.book(self._id))

    async def _delete(self) -> None:
        remark = await self._records.delete_meeting(self._id)
        self.session.tell(f"The homework has been deleted. {remark}".strip())
        self.session.go(self._path)


def _heading(marks: AssignmentMarks) -> ft.Control:
    task = marks.assignment.task
    about = " · ".join(["Quiz" if task.is_quiz else "Practice", task.words, due_words(task.due)])
    title = ft.Semantics(header=True, content=display(marks.assignment.title, 28))
    return stacked([title, text(about, 16, theme.MUTED)], 2)


def _in_words(standing: Standing, one: HandIn) -> str:
    done = datetime.fromtimestamp(one.ended_at)
    when = f"{short_date(done.date())}, {done:%H:%M}{', in class' * bool(one.activity_id)}"
    return f"{one.mark} of {standing.task.out_of} · {standing.status} · {when}"


def _given(responses: Sequence[tuple[str, int]], skill: str) -> str:
    commonest = responses[:_RESPONSES_SHOWN]
    given = ", ".join(f"{response_name(what, skill)}\u00a0({times})" for what, times in commonest)
    return f"Given: {given}" if given else "Everyone had it right"
