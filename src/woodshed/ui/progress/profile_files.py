"""Takes in students' exported practice, and asks whose a file is when its name does not say."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from woodshed.classroom.records import ClassRecords
from woodshed.errors import WoodshedError
from woodshed.transfer.homework import Receipt
from woodshed.transfer.profile_file import LARGEST, Profile, read_homework
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import Screen
from woodshed.ui.widgets.arranging import flowing, stacked
from woodshed.ui.widgets.buttons import small_button
from woodshed.ui.widgets.chord_sheet import caution
from woodshed.ui.widgets.file_button import FileButton
from woodshed.ui.widgets.inputs import menu
from woodshed.ui.widgets.words import bold, counted, text

_MOST_FILES = 100
_CHOOSE, _NEW = "", "new"


@dataclass(eq=False)
class _HandedIn:
    file_name: str
    profile: Profile | None = None
    person_id: int | None = None
    receipt: Receipt | None = None
    fault: str = ""
    doubt: str = ""  # why its name does not settle whose it is


class ProfileFilesPanel:
    """What came of each profile file that was handed in."""

    def __init__(
        self,
        screen: Screen,
        records: ClassRecords,
        on_taken: Callable[[], object],
        meeting_id: int | None = None,
    ) -> None:
        self._meeting_id = meeting_id
        self._screen, self._records, self._on_taken = screen, records, on_taken
        self._file_button = FileButton(screen.session, self.receive, LARGEST, many=True)
        self._files: list[_HandedIn] = []

    def button(self) -> ft.Control:
        return self._file_button.draw("Take in files")

    def files(self) -> list[ft.Control]:
        listed = self._records.students() if self._files else {}
        return [self._draw(file, listed) for file in self._files]

    def _draw(self, file: _HandedIn, listed: dict[int, str]) -> ft.Control:
        if file.fault:
            return caution(file.fault)
        parts: list[ft.Control]
        if receipt := file.receipt:
            said = text(f"{listed.get(file.person_id or 0, '')}: {_in_words(receipt)}", 15)
            once = self._screen.session.once
            rest = small_button("Count those too", once(partial(self._take_rest, file)))
            undo = small_button("Not theirs", once(partial(self._disown, file)), ft.Icons.UNDO)
            actions = flowing([rest, undo] if receipt.other else [undo], 6)
            parts = [ft.Semantics(live_region=True, content=said), actions]
        else:
            name = file.profile.name if file.profile else ""
            whose = {_CHOOSE: "Choose a student"} | {str(who): n for who, n in listed.items()}
            whose[_NEW] = f"Add {name} to the class"
            chooser = menu("Whose", whose, _CHOOSE, partial(self._assign, file), 240)
            parts = [bold(f"Whose is {file.file_name}?", 15), ft.Row([chooser])]
            if file.doubt:
                parts.insert(1, text(file.doubt, 15, theme.MUTED))
        return ft.Container(stacked(parts, 6), padding=10, border_radius=12, bgcolor=theme.ROOM)

    async def receive(self, name: str, data: bytes) -> None:
        file = _HandedIn(name)
        try:
            file.profile = await self._screen.session.jobs.run(read_homework, name, data)
            file.person_id = await self._records.student_for(name, file.profile)
            namesake = self._records.namesake_of(name, file.profile)
            if namesake and not file.person_id:
                file.doubt = (
                    f"{namesake} has handed in a file with other answers, "
                    "so one of the two may be somebody else's."
                )
            await self._take(file)
        except WoodshedError as error:
            file.profile, file.fault = None, str(error)
        # Two students' files may well both be called "You".
        waiting = [one for one in self._files if not _is_superseded(one, file)]
        self._files = [file, *waiting][:_MOST_FILES]
        self._screen.notify()

    def _assign(self, file: _HandedIn, whose: str) -> None:
        if whose != _CHOOSE and file.profile and not file.person_id:
            if whose == _NEW:
                whose = str(self._records.add_student(file.profile.name))
            file.person_id = int(whose)
            self._screen.session.start(self._take(file))

    def _take_rest(self, file: _HandedIn) -> None:
        self._screen.session.start(self._take(file, everything=True))

    def _disown(self, file: _HandedIn) -> None:
        if file.profile and file.person_id:
            self._records.take_back(file.person_id, file.profile)
            file.person_id = file.receipt = None
            self._on_taken()
            self._screen.notify()

    async def _take(self, file: _HandedIn, everything: bool = False) -> None:
        if file.profile and file.person_id:
            file.receipt = await self._records.hand_in(
                file.person_id, file.profile, everything, self._meeting_id
            )
            self._on_taken()
            self._screen.notify()


def _is_superseded(old: _HandedIn, new: _HandedIn) -> bool:
    is_same_student = old.person_id is not None and old.person_id == new.person_id
    return old.file_name == new.file_name and (old.profile is None or is_same_student)


def _in_words(receipt: Receipt) -> str:
    words = f"added {counted(receipt.added, 'answer')}." if receipt.added else "nothing new."
    if receipt.known:
        words += f" Handed in before: {receipt.known:,}."
    if receipt.other:
        words += f" On other chords, or from before the homework was set: {receipt.other:,}."
    return words
