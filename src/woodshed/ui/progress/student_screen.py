"""One student, over all of a class's meetings."""

from functools import partial

import flet as ft

from woodshed.classroom.records import ClassRecords
from woodshed.progress.report import ASSIGNMENT, ClassReport, ReportedMeeting, StudentMarks
from woodshed.progress.tally import Tally
from woodshed.progress.wording import chord_name, long_date, short_date
from woodshed.store.classes import ClassError
from woodshed.ui.progress.entries import EntriesPanel
from woodshed.ui.progress.figures import (
    WIDEST,
    accuracy,
    answered,
    colour_of,
    figure,
    figures,
    in_words,
    pace,
    square,
    trends,
)
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import centred, described, flowing, panel, stacked
from woodshed.ui.widgets.buttons import link, small_button
from woodshed.ui.widgets.chrome import columns, scrolling_page
from woodshed.ui.widgets.small_forms import Deletion, NameForm
from woodshed.ui.widgets.words import display, one_line, text

_MOST_CHORDS, _MOST_MEETINGS = 24, 8


class StudentReportScreen(Screen):
    """A student's page in the class's records."""

    report: ClassReport | None = None

    def __init__(self, session: PageSession, records: ClassRecords, person_id: int) -> None:
        super().__init__(session)
        self._records, self._id = records, person_id
        if (name := records.students().get(person_id)) is None:
            raise ClassError("That student is no longer in the class")
        self._name, self._path = name, f"/classes/{records.id}"
        self._renaming = NameForm(self, "New name", "Save the name", self._rename)
        self._entries = EntriesPanel(self, records, person_id)
        self._deletion = Deletion(self, self._delete)

    def enter(self) -> None:
        async def look() -> None:
            self.report = await self._records.report()

        self.session.start(look())

    def draw(self) -> ft.Control:
        sections = []
        if self.report and (student := self.report.students.get(self._id)):
            sections = [*self._record(self.report, student), self._entries.draw(self._name)]
            sections.append(self._renaming_and_deleting())
        return scrolling_page(self.session, self._name, sections, WIDEST, back=self._path)

    def _record(self, report: ClassReport, student: StudentMarks) -> list[ft.Control]:
        if not (total := student.total).questions:
            return [panel("No answers yet", [text("They appear here once they are given.")])]
        out_of = f" of {total.questions:,}" if total.unanswered else ""
        tiles = [
            figure(f"{len(student.meetings)} of {len(report.meetings)}", "meetings, homework too"),
            figure(answered(total), f"answered, {student.helped:,} with help"),
            accuracy(total, f"right{out_of}; class {report.everyone.total.percent}%"),
            pace(total),
        ]
        tallies = [
            (meeting, student.meetings.get(meeting.id, Tally())) for meeting in report.meetings
        ]
        weakest = sorted(student.chords.items(), key=lambda one: (one[1].percent, -one[1].tries))
        chords = flowing([_chord(*one) for one in weakest[:_MOST_CHORDS]], 6)
        meetings = stacked([self._link(*one) for one in tallies[::-1][:_MOST_MEETINGS]], 6)
        return [
            figures(self.session.frame, tiles),
            trends(self.session, [(short_date(meeting.day), tally) for meeting, tally in tallies]),
            columns(
                self.session,
                [panel("Chords, weakest first", [chords])],
                [panel("Latest meetings", [meetings])],
            ),
        ]

    def _link(self, meeting: ReportedMeeting, tally: Tally) -> ft.Control:
        place = "homework/" if meeting.kind == ASSIGNMENT else "report?meeting="
        go = partial(self.session.go, f"{self._path}/{place}{meeting.id}")
        if not tally.questions:
            return link(meeting.name, f"{long_date(meeting.day)} · no answers", go)
        about = f"{long_date(meeting.day)} · {in_words(tally)}"
        return link(meeting.name, about, go, mark=square(tally, 52, 36, "%"))

    def _renaming_and_deleting(self) -> ft.Control:
        if self._renaming.is_open:
            return panel("", [self._renaming.draw()])
        if self._deletion.is_open:
            return self._deletion.draw(self._name, "Their answers leave every report.")
        rename = small_button("Rename", partial(self._renaming.open, self._name), ft.Icons.EDIT)
        return flowing([rename, self._deletion.button("Delete the student")], 6)

    def _rename(self, name: str) -> None:
        self._name = self._records.rename_student(self._id, name)

    async def _delete(self) -> None:
        remark = await self._records.delete_student(self._id)
        self.session.tell(f"{self._name} has been deleted. {remark}".strip())
        self.session.go(self._path)


def _chord(symbol: str, tally: Tally) -> ft.Control:
    name = chord_name(symbol)
    face = [
        one_line(display(name, 17 if len(name) < 9 else 13, theme.INK)),
        text(f"{tally.right} of {tally.tries}", 13, theme.INK),
    ]
    tile = ft.Container(
        centred(face), width=94, height=52, border_radius=10, bgcolor=colour_of(tally)
    )
    return described(f"{name}: {in_words(tally)}", tile, container=True)
