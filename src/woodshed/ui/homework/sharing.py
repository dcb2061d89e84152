"""The ways in which an assignment goes out: a link, a QR code, a package, or in class."""

from functools import partial

import flet as ft

from woodshed.classroom.records import ClassRecords
from woodshed.homework.assignment import Assignment
from woodshed.ports import Publisher
from woodshed.ui.homework.preview import preview
from woodshed.ui.homework.work_pages import copyable
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import Screen, handler
from woodshed.ui.widgets.arranging import flowing, panel, stacked
from woodshed.ui.widgets.buttons import small_button
from woodshed.ui.widgets.file_button import file_name
from woodshed.ui.widgets.inputs import text_field
from woodshed.ui.widgets.qr import LONGEST_IN_QR, qr_code, qr_png
from woodshed.ui.widgets.small_forms import NameForm
from woodshed.ui.widgets.words import text

_NO_SITE = (
    "A link leads to your published site, so give its address once. "
    "The site need not be published again for new homework."
)
_MAKING = "Making the package. The first time can take a minute…"
_ADDRESS = "Your site's address"


class SharingPanel:
    """Asks for the site's address the first time, and then shows the link."""

    def __init__(self, screen: Screen, records: ClassRecords, publisher: Publisher | None) -> None:
        self._screen, self._records, self._publisher = screen, records, publisher
        self._session, self._homework, self._typed = screen.session, records.homework, ""
        self._moving = NameForm(screen, _ADDRESS, "Save the address", records.homework.choose_site)

    def draw(self, assignment: Assignment) -> ft.Control:
        site = self._homework.site()
        parts = [self._moving.draw()] if self._moving.is_open else []
        parts = parts or (self._link(assignment, site) if site else self._asking())
        others = [
            small_button(
                "Preview",
                partial(preview, self._screen, self._homework, assignment),
                ft.Icons.VISIBILITY,
            ),
            small_button(
                "Do it in class",
                self._session.once(partial(self._run, assignment)),
                ft.Icons.CAST_FOR_EDUCATION,
            ),
        ]
        if self._publisher:
            package = partial(self._package, self._publisher, assignment)
            url = self._session.offer(file_name(assignment.title, " SCORM.zip"), package)
            others.append(small_button("SCORM package", None, ft.Icons.ARCHIVE, url=url))
        return panel(
            "Send it out", [*parts, ft.Divider(height=1, color=theme.LINE), flowing(others, 6)]
        )

    def _asking(self) -> list[ft.Control]:
        typed, submit = partial(setattr, self, "_typed"), handler(self._save_site)
        field = text_field(_ADDRESS, self._typed, typed, on_submit=submit, hint_text="https://…")
        actions = [small_button("Make the link", self._save_site, ft.Icons.LINK, primary=True)]
        if self._publisher:
            publish = partial(self._session.go, "/lessons/publish")
            actions.append(small_button("I have no site yet", publish, ft.Icons.PUBLIC))
        return [text(_NO_SITE, 15, theme.MUTED), field, flowing(actions, 6)]

    def _link(self, assignment: Assignment, site: str) -> list[ft.Control]:
        link, session = assignment.link_at(site), self._session

        async def picture() -> bytes:
            return qr_png(link)

        copied, copy = partial(session.tell, "Copied."), ft.CopyToClipboard(link)
        actions = [small_button("Copy the link", copied, ft.Icons.CONTENT_COPY, True, in_page=copy)]
        shown = copyable(link, 12)
        if len(link) > LONGEST_IN_QR:
            words = "This lesson has too many chords for a QR code, and some apps may cut its link."
            shown = stacked([text(words, 15, theme.MUTED), shown])
        else:
            url = session.offer(file_name(assignment.title, " QR.png"), picture, site)
            actions.append(small_button("Save the QR code", None, ft.Icons.QR_CODE_2, url=url))
            code = qr_code(link, 168 if session.frame.wide else 128, "QR code of the link")
            beside: list[ft.Control] = [code, ft.Container(shown, expand=True)]
            shown = ft.Row(beside, vertical_alignment=ft.CrossAxisAlignment.START)
        actions.append(small_button("Another site", partial(self._moving.open, site)))
        return [flowing(actions, 6), shown]

    def _save_site(self) -> None:
        self._homework.choose_site(self._typed)
        self._screen.notify()

    def _run(self, assignment: Assignment) -> None:
        if self._records.meeting_now:
            self._session.go(f"/class/{self._records.run_in_class(assignment)}")
        else:
            self._session.go(f"/class?class={self._records.id}&homework={assignment.key}")
            self._session.tell("Start the class, and the homework will be ready to go.")

    async def _package(self, publisher: Publisher, assignment: Assignment) -> bytes:
        self._session.soon(partial(self._session.tell, _MAKING))
        try:
            return await publisher.scorm(assignment.route, assignment.title)
        finally:
            self._session.soon(partial(self._session.tell, ""))
