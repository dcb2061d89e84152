"""Takes in codes, pasted or in files, and asks whose those are that no name settles."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from woodshed.classroom.records import ClassRecords
from woodshed.errors import WoodshedError
from woodshed.homework.marks import AssignmentMarks, HomeworkBook, Standing
from woodshed.homework.taking_in import Intake
from woodshed.store.assignments import HandIn
from woodshed.transfer.profile_file import LARGEST, is_profile
from woodshed.ui.progress.profile_files import ProfileFilesPanel
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import Screen
from woodshed.ui.widgets.arranging import flowing, panel, stacked
from woodshed.ui.widgets.buttons import small_button
from woodshed.ui.widgets.chord_sheet import caution
from woodshed.ui.widgets.file_button import FileButton
from woodshed.ui.widgets.inputs import menu, text_field
from woodshed.ui.widgets.words import bold, counted, text

_MOST_FAULTS, _MOST_ASKED, _MOST_RECEIPTS = 20, 8, 40


class TakingInPanel:
    """The two ways in, and what came of the latest codes."""

    def __init__(
        self,
        screen: Screen,
        records: ClassRecords,
        on_taken: Callable[[], object],
        about: int | None = None,
    ) -> None:
        """`about` is the assignment whose page it is on. It takes the codes of any other too."""
        self._about = about
        self._screen, self._homework, self._on_taken = screen, records.homework, on_taken
        self._profile_files = ProfileFilesPanel(screen, records, on_taken)
        self._file_button = FileButton(screen.session, self._receive, LARGEST, many=True)
        self._is_pasting, self._typed = False, ""
        self._receipts: dict[str, tuple[str, list[str]]] = {}  # words and faults, by file

    def draw(self) -> list[ft.Control]:
        parts = self._paste_box() if self._is_pasting else [self._buttons()]
        for words, faults in list(self._receipts.values())[::-1][:_MOST_RECEIPTS]:
            parts += [ft.Semantics(live_region=True, content=bold(words, 15))] * bool(words)
            parts += map(caution, faults[:_MOST_FAULTS])
            if more := len(faults[_MOST_FAULTS:]):
                parts.append(text(f"And {more} more.", 15, theme.MUTED))
        return [*parts, *self._profile_files.files()]

    def _buttons(self) -> ft.Control:
        paste = small_button("Paste codes", partial(self._show_box, True), ft.Icons.CONTENT_PASTE)
        return flowing([paste, self._file_button.draw("Take in files", small_button)], 6)

    def _paste_box(self) -> list[ft.Control]:
        typed = partial(setattr, self, "_typed")
        field = text_field(
            "Any text with codes in it",
            self._typed,
            typed,
            multiline=True,
            min_lines=4,
            max_lines=8,
        )
        field.autofocus = True
        take = small_button(
            "Take them in", self._screen.session.once(self._take_pasted), primary=True
        )
        return [field, flowing([take, small_button("Cancel", partial(self._show_box, False))], 6)]

    def _show_box(self, is_shown: bool) -> None:
        self._is_pasting = is_shown
        self._screen.notify()

    def _take_pasted(self) -> None:
        async def take() -> None:
            intake = await self._homework.take_text(self._typed)
            if intake.new or intake.known:
                self._is_pasting, self._typed = False, ""
            self._note("", intake)

        self._screen.session.start(take())

    async def _receive(self, name: str, data: bytes) -> None:
        if is_profile(name, data):
            return await self._profile_files.receive(name, data)
        try:
            self._note(name, await self._homework.take_file(name, data))
        except WoodshedError as error:
            self._receipts[name] = "", [str(error)]
            self._screen.notify()

    def _note(self, source: str, intake: Intake) -> None:
        words = f"{source}: {intake.words}" if source else intake.words
        if any(saved.id != self._about for saved in intake.new):
            words += f" For {'; '.join(map(self._homework.name_of, list(intake.new)[:5]))}."
            if intake.unplaced and self._about:
                words += " The class's page asks about them all."
        self._receipts.pop(source, None)
        self._receipts[source] = words, intake.faults
        self._on_taken()
        self._screen.notify()


class WhosePanel:
    """Asks about each code that has no student."""

    def __init__(
        self, screen: Screen, records: ClassRecords, on_change: Callable[[], object]
    ) -> None:
        self._screen, self._homework, self._on_change = screen, records.homework, on_change
        self._shows_aside = False

    def draw(self, book: HomeworkBook) -> list[ft.Control]:
        unplaced = [(marks, one) for marks in book.assignments for one in marks.unplaced]
        waiting = [pair for pair in unplaced if self._shows_aside or not pair[1].set_aside]
        parts: list[ft.Control] = []
        if aside := len(unplaced) - len(waiting):
            parts.append(
                flowing(
                    [small_button(f"Show {counted(aside, 'code')} set aside", self._show_aside)]
                )
            )
        if not waiting:
            return parts
        names = self._homework.known_names()
        guesses = {one.id: names.could_be(one.name) for _, one in waiting}
        rows = [self._ask(book, *pair, guesses[pair[1].id]) for pair in waiting[:_MOST_ASKED]]
        strangers = [one for _, one in waiting if not (guesses[one.id] or one.set_aside)]
        if (count := len({one.name.casefold() for one in strangers})) > 1:
            add = self._once(self._homework.add_strangers)
            rows.insert(0, flowing([small_button(f"Add all {count} new names to the class", add)]))
        about = text("A code counts for nobody until you say whose it is.", 15, theme.MUTED)
        return [panel(f"{counted(len(waiting), 'code')} to place", [about, *rows, *parts])]

    def _ask(
        self, book: HomeworkBook, marks: AssignmentMarks, one: HandIn, guesses: Sequence[int]
    ) -> ft.Control:
        give, listed = partial(self._homework.give, marks, one), book.students
        likely = [
            small_button(listed[who], self._once(give, who), ft.Icons.PERSON)
            for who in guesses
            if who in listed
        ]
        everyone = {"": "Someone else" if likely else "Choose a student"} | {
            str(who): n for who, n in listed.items()
        }

        def choose(who: str) -> None:
            if who:
                self._once(give, int(who))()

        answers = [
            *likely,
            *([menu(f"Whose is {one.name}", everyone, "", choose, 190)] if listed else []),
            small_button(
                f"Add {one.name}",
                self._once(self._homework.add_student_for, marks, one),
                ft.Icons.PERSON_ADD,
            ),
            *([] if one.set_aside else [small_button("Set aside", self._once(give, None, True))]),
        ]
        standing = Standing(marks.assignment.task, one)
        about = (
            f"{marks.assignment.name} · {one.mark} of {standing.task.out_of} · {standing.status}"
        )
        words = [bold(f"Whose is “{one.name}”?", 16), text(about, 14, theme.MUTED)]
        parts = stacked([stacked(words, 0), flowing(answers, 6)], 8)
        return ft.Container(
            parts, padding=12, border_radius=12, bgcolor=theme.ROOM, key=str(one.id)
        )

    def _once(self, change: Callable[..., object], *arguments: object) -> Callable[[], None]:
        def act() -> None:
            change(*arguments)
            self._on_change()

        return self._screen.session.once(act)

    def _show_aside(self) -> None:
        self._shows_aside = True
        self._screen.notify()
