"""A student's place on the class list: their ID, and any second entries that are theirs too."""

from functools import partial

import flet as ft

from woodshed.classroom.records import ClassRecords
from woodshed.store.entries import ID_KINDS
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import Screen
from woodshed.ui.widgets.arranging import flowing, panel
from woodshed.ui.widgets.buttons import small_button
from woodshed.ui.widgets.inputs import menu
from woodshed.ui.widgets.small_forms import NameForm
from woodshed.ui.widgets.words import text


class EntriesPanel:
    """The part of a student's page that merges entries, and undoes that."""

    def __init__(self, screen: Screen, records: ClassRecords, person_id: int) -> None:
        self._screen, self._records, self._id = screen, records, person_id
        save = partial(records.set_school_id, person_id)
        self._id_form = NameForm(screen, "Their ID or email", "Save it", save)

    def draw(self, name: str) -> ft.Control:
        records, parts = self._records, self._school_id()
        for entry, (called, student) in records.merged().items():
            if student == self._id:
                undo = self._screen.session.once(partial(self._unmerge, entry))
                words = text(f"“{called}” is merged into {name}.", 15, expand=True)
                parts.append(ft.Row([words, small_button("Undo", undo, ft.Icons.UNDO)]))
        others = {str(who): called for who, called in records.students().items() if who != self._id}
        about = f"Is {name} on the list twice? Merge the other entry, and its work counts here."
        chooser = menu("Merge", {"": "Merge another entry"} | others, "", self._merge, 240)
        return panel("On the list", [*parts, text(about, 15, theme.MUTED), flowing([chooser])])

    def _school_id(self) -> list[ft.Control]:
        if not (kind := self._records.id_kind()):
            return []
        if self._id_form.is_open:
            return [self._id_form.draw()]
        value = self._records.school_ids().get(self._id, "")
        words = text(f"{ID_KINDS[kind]}: {value or 'none'}", 15, expand=True)
        return [
            ft.Row(
                [words, small_button("Change", partial(self._id_form.open, value), ft.Icons.EDIT)]
            )
        ]

    def _merge(self, entry: str) -> None:
        if entry:
            self._records.merge(int(entry), self._id)
            self._look_again()

    def _unmerge(self, entry: int) -> None:
        self._records.unmerge(entry, self._id)
        self._look_again()

    def _look_again(self) -> None:
        self._screen.enter()
        self._screen.notify()
