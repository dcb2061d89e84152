"""The saved classes, and each one's list, reports and homework."""

from collections.abc import Callable
from functools import partial

import flet as ft

from woodshed.classroom.records import ClassRecords
from woodshed.homework.due_dates import due_words
from woodshed.homework.marks import AssignmentMarks, HomeworkBook
from woodshed.progress.report import ASSIGNMENT, ReportedMeeting
from woodshed.progress.wording import long_date, short_date
from woodshed.ui.homework.taking_in import TakingInPanel, WhosePanel
from woodshed.ui.progress.enrolment import Enrolment
from woodshed.ui.progress.figures import WIDEST, pager
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import flowing, panel, stacked
from woodshed.ui.widgets.buttons import button, link, small_button
from woodshed.ui.widgets.chrome import columns, scrolling_page
from woodshed.ui.widgets.inputs import pill
from woodshed.ui.widgets.small_forms import Deletion, NameForm
from woodshed.ui.widgets.words import counted, text

_LATEST_MEETINGS, _MORE_HOMEWORK = 4, 10
_STUDENTS_SHOWN = 60


class ClassesScreen(Screen):
    """The list of saved classes."""

    def __init__(
        self,
        session: PageSession,
        saved: Callable[[], list[ClassRecords]],
        add: Callable[[str], int],
    ) -> None:
        super().__init__(session)
        self._saved, self._add_class = saved, add
        self._adding = NameForm(self, "Name of the class", "Add the class", self._add)

    def draw(self) -> ft.Control:
        saved = self._saved()
        new = button("New class", self._adding.open, ft.Icons.ADD, primary=True)
        words = "Each class keeps its list, its reports and its homework, on this computer only."
        top = [
            text(words, 15, theme.MUTED),
            self._adding.draw() if self._adding.is_open else flowing([new]),
        ]
        sections = [panel("" if saved else "No classes yet", top), *map(self._entry, saved)]
        return scrolling_page(self.session, "Classes", sections)

    def _entry(self, saved: ClassRecords) -> ft.Control:
        meetings = saved.meetings()
        about = counted(len(saved.students()), "student")
        if meetings:
            about += f" · last on {short_date(meetings[-1].day)}: {meetings[-1].name}"
        return link(
            saved.name, about, partial(self.session.go, f"/classes/{saved.id}"), theme.PANEL
        )

    def _add(self, name: str) -> None:
        self.session.go(f"/classes/{self._add_class(name)}")


class ClassScreen(Screen):
    """A saved class's page."""

    first_student, homework_shown = 0, _LATEST_MEETINGS
    book: HomeworkBook | None = None

    def __init__(self, session: PageSession, records: ClassRecords) -> None:
        super().__init__(session)
        self._records, self._path = records, f"/classes/{records.id}"
        self._enrolment = Enrolment(self, records, self.enter)
        self._taking_in = TakingInPanel(self, records, self.enter)
        self._whose = WhosePanel(self, records, self.enter)
        self._renaming = NameForm(self, "New name", "Save the name", records.rename)
        self._deletion = Deletion(self, self._delete)

    def enter(self) -> None:
        async def look() -> None:
            self.book = await self._records.homework.book()
            self.notify()  # a profile file changes the reports alone

        self.session.start(look())

    def draw(self) -> ft.Control:
        session = self.session
        meeting = self._records.meeting_now
        start = button(
            "Back to the class" if meeting else "Start the class",
            partial(
                session.go, f"/class/{meeting}" if meeting else f"/class?class={self._records.id}"
            ),
            ft.Icons.PLAY_ARROW,
            primary=not self._enrolment.is_open,  # the names that are waiting come first
        )
        asking = self._whose.draw(self.book) if self.book else []
        records = [self._homework(), self._reports(), self._renaming_and_deleting()]
        body = columns(session, [*asking, self._students()], records)
        return scrolling_page(session, self._records.name, [body], WIDEST, start, back="/classes")

    def _students(self) -> ft.Control:
        listed = list(self._records.students().items())
        if self._enrolment.is_open:
            return panel("Add students", [self._enrolment.draw()])
        first = self.first_student if self.first_student < len(listed) else 0
        names = [
            pill(name, False, partial(self.session.go, f"{self._path}/students/{who}"))
            for who, name in listed[first : first + _STUDENTS_SHOWN]
        ]
        turn_to = partial(setattr, self, "first_student")
        words = "With a list, students pick their names as they join. Without one, they type them."
        parts = [
            self._enrolment.draw(),
            flowing(names, 6) if names else text(words, 15, theme.MUTED),
            *pager("students", first, _STUDENTS_SHOWN, len(listed), turn_to),
        ]
        return panel(counted(len(listed), "student") if listed else "No students yet", parts)

    def _reports(self) -> ft.Control:
        if not (meetings := self._records.meetings()):
            words = "Each meeting and each homework gets a report here."
            return panel("Reports", [text(words, 15, theme.MUTED)])
        others = [meeting for meeting in reversed(meetings) if meeting.kind != ASSIGNMENT]
        links = [*map(self._link, others[:_LATEST_MEETINGS])]
        if len(meetings) > 1 or not links:
            go = partial(self.session.go, f"{self._path}/report")
            links.append(link("All together", "Each student, in class and at home", go))
        go = partial(self.session.go, f"{self._path}/stars")
        links.append(link("Stars", "Each student, in each lesson of a path", go))
        return panel("Reports", [stacked(links, 6)])

    def _link(self, meeting: ReportedMeeting) -> ft.Control:
        go = partial(self.session.go, f"{self._path}/report?meeting={meeting.id}")
        return link(meeting.name, long_date(meeting.day), go)

    def _homework(self) -> ft.Control:
        go, every = self.session.go, self.book.assignments if self.book else []
        actions = [button("Set homework", partial(go, f"{self._path}/homework/new"), ft.Icons.ADD)]
        if every:
            actions.append(
                button("Grade book", partial(go, f"{self._path}/homework"), ft.Icons.GRID_ON)
            )
        links = stacked([*map(self._homework_link, every[::-1][: self.homework_shown])], 6)
        if every[self.homework_shown :]:
            more = partial(setattr, self, "homework_shown", self.homework_shown + _MORE_HOMEWORK)
            links.controls.append(small_button("Earlier homework", more, ft.Icons.EXPAND_MORE))
        words = text(
            "It goes out as a link, and comes back as a code from each student.", 15, theme.MUTED
        )
        return panel(
            "Homework", [flowing(actions), links if every else words, *self._taking_in.draw()]
        )

    def _homework_link(self, marks: AssignmentMarks) -> ft.Control:
        due = due_words(marks.assignment.task.due)
        about = f"{marks.handed_in} of {len(marks.standings)} in · {due}"
        go = partial(self.session.go, f"{self._path}/homework/{marks.saved.id}")
        return link(marks.assignment.name, about, go)

    def _renaming_and_deleting(self) -> ft.Control:
        if self._renaming.is_open:
            return panel("", [self._renaming.draw()])
        if self._deletion.is_open:
            return self._deletion.draw(
                self._records.name, "That is its students, answers, games and reports."
            )
        rename = partial(self._renaming.open, self._records.name)
        actions = [
            small_button("Rename the class", rename, ft.Icons.EDIT),
            self._deletion.button("Delete the class"),
        ]
        return panel("", [flowing(actions, 6)])

    async def _delete(self) -> None:
        remark = await self._records.delete()
        self.session.tell(f"{self._records.name} has been deleted. {remark}".strip())
        self.session.go("/classes")
