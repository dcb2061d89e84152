"""Adds students from a pasted list or a file, after showing how it was read."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from woodshed.class_lists.id_columns import id_columns, kind_in
from woodshed.class_lists.name_tables import NameTable
from woodshed.class_lists.reading import (
    ClassList,
    fitted,
    pasted_class_list,
    read_class_list,
)
from woodshed.classroom.records import ClassRecords
from woodshed.errors import WoodshedError
from woodshed.store.classes import MOST_STUDENTS
from woodshed.store.entries import ID_KINDS
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import Screen
from woodshed.ui.widgets.arranging import flowing, stacked
from woodshed.ui.widgets.buttons import Action, button, small_button
from woodshed.ui.widgets.chord_sheet import caution
from woodshed.ui.widgets.file_button import FileButton
from woodshed.ui.widgets.inputs import choice, menu, pill, text_field
from woodshed.ui.widgets.words import bold, counted, one_line, text

_ROLES = {"": "Not a name", "whole": "Whole name", "first": "First name", "last": "Last name"}
_OTHER_ROLES = {"known as": "Known as", "group": "Class", "id": "ID or email"}
_MOST_COLUMNS, _ROWS_SHOWN, _WIDTH = 12, 4, 140
_MOST_SHOWN = 60


def name_columns(table: NameTable, change: Callable[[NameTable], object]) -> list[ft.Control]:
    def column(at: int) -> ft.Control:
        role = table.roles.get(at, "")
        options = _ROLES | ({role: _OTHER_ROLES[role]} if role in _OTHER_ROLES else {})
        top, *rest = (row[at] or " " for row in table.rows[:_ROWS_SHOWN])
        color = theme.TEXT if role else theme.MUTED
        cells = [
            (bold if table.has_headings else text)(top, 15, color),
            *(text(cell, 15, color) for cell in rest),
        ]
        return ft.Column(
            [
                menu(f"Column {at + 1}", options, role, partial(give_role, at), _WIDTH),
                ft.Container(stacked([*map(one_line, cells)], 4), padding=ft.Padding(14, 0, 0, 6)),
            ],
            width=_WIDTH,
        )

    def give_role(at: int, role: str) -> None:
        change(table.with_role(at, role))

    used = [at for at in range(table.width) if any(row[at] for row in table.rows[:_ROWS_SHOWN])]
    return [
        bold("Which columns hold the names?", 17),
        flowing(
            [column(at) for at in sorted({*used[:_MOST_COLUMNS], *table.roles})],
            vertical_alignment=ft.CrossAxisAlignment.START,
        ),
        choice(
            "The first row is",
            {True: "Headings", False: "A student"},
            table.has_headings,
            lambda has_headings: change(replace(table, has_headings=has_headings)),
        ),
    ]


class Enrolment:
    """The panel that adds students."""

    def __init__(self, screen: Screen, records: ClassRecords, on_added: Action) -> None:
        self._screen, self._records, self._on_added = screen, records, on_added
        self._file_button = FileButton(screen.session, self._receive)
        self._reset()

    @property
    def is_open(self) -> bool:
        return self._is_pasting or self._list is not None

    def draw(self) -> ft.Control:
        fault = [caution(self._fault)] if self._fault else []
        if self._list:
            is_guess = self._table(self._list).is_guess
            step = self._ask_for_columns if is_guess else self._preview
            return stacked([*step(self._list), *fault])
        if self._is_pasting:
            return stacked([*self._paste_box(), *fault])
        paste = button("Type or paste names", self._open_box, ft.Icons.CONTENT_PASTE)
        return stacked([flowing([paste, self._file_button.draw("CSV or XLSX")]), *fault])

    def _reset(self) -> None:
        self._list: ClassList | None = None
        self._is_pasting = self._swapped = False
        self._typed = self._fault = self._group = self._id_kind = ""
        self._left_out: set[int] = set()
        self._screen.notify()

    def _open_box(self) -> None:
        self._is_pasting, self._fault = True, ""
        self._screen.notify()

    def _paste_box(self) -> list[ft.Control]:
        field = text_field(
            "Names, one to a line",
            self._typed,
            partial(setattr, self, "_typed"),
            multiline=True,
            min_lines=5,
            max_lines=10,
            autofocus=True,
        )
        read = small_button("Read the list", self._read_pasted, primary=True)
        return [field, flowing([read, small_button("Cancel", self._reset)])]

    def _table(self, found: ClassList) -> NameTable:
        return found.tables[found.sheet_of(self._group)]

    def _group_menu(self, found: ClassList) -> list[ft.Control]:
        groups = {group: group for group in found.groups}
        take = menu("Take", groups, self._group, self._choose, 240)
        return [ft.Row([take])] if len(groups) > 1 else []

    def _ask_for_columns(self, found: ClassList) -> list[ft.Control]:
        table, names = self._table(found), self._chosen(found)
        go_on = partial(self._read_as, replace(table, is_guess=False)) if names else None
        first = f"The first student is {names[0]}." if names else "Choose a column of names."
        actions = [small_button("Next", go_on, primary=True), small_button("Cancel", self._reset)]
        return [
            *self._group_menu(found),
            *name_columns(table, self._read_as),
            ft.Semantics(live_region=True, content=text(first, 15)),
            flowing(actions, 6),
        ]

    def _read_as(self, table: NameTable) -> None:
        if self._list:
            sheet = self._list.sheet_of(self._group)
            self._list = replace(self._list, tables=self._list.tables | {sheet: table})
            self._choose(sheet)

    def _preview(self, found: ClassList) -> list[ft.Control]:
        names, chosen = self._names(found), self._chosen(found)
        ids, most = self._ids(found), MOST_STUDENTS + 1
        new = len(self._records.newcomers(chosen[:most], ids[:most], self._id_kind))
        sure = sum(not name.is_doubtful for name in found.groups[self._group])
        parts = [bold(f"Found {counted(sure, 'name')}", 17), *self._group_menu(found)]
        if found.remark:
            parts.append(caution(found.remark))
        ticks = [
            pill(name, at not in self._left_out, partial(self._toggle, at))
            for at, name in enumerate(names[:_MOST_SHOWN])
        ]
        notes = ["Tap a name to leave it out, or to put it back."]
        if names[_MOST_SHOWN:]:
            notes.append(f"The first {_MOST_SHOWN} are shown.")
        if len(chosen) > MOST_STUDENTS:
            notes, new = [f"A class may have {MOST_STUDENTS} students: take one class only."], 0
        elif new < len(chosen):
            notes.append(f"Already in the class: {len(chosen) - new}.")
        actions = [
            small_button(f"Add {counted(new, 'student')}", self._add if new else None, primary=True)
        ]
        if ids and not new and len(chosen) <= MOST_STUDENTS:
            actions = [small_button("Keep their IDs", self._add, primary=True)]
        if any(name.first and name.last for name in found.groups[self._group]):
            actions.append(small_button("Swap first and last", self._swap, ft.Icons.SWAP_HORIZ))
        if (table := self._table(found)).width > 1:
            ask = partial(self._read_as, replace(table, is_guess=True))
            actions.append(small_button("Choose columns", ask, ft.Icons.VIEW_COLUMN))
        actions.append(small_button("Cancel", self._reset))
        return [
            *parts,
            *self._id_menus(table),
            text(" ".join(notes), 14, theme.MUTED),
            flowing(actions, 6),
            flowing(ticks, 6),
        ]

    def _id_menus(self, table: NameTable) -> list[ft.Control]:
        def keep(column: str) -> None:
            self._id_kind = kind_in(table, int(column)) if column else ""
            group, left_out = self._group, self._left_out
            self._read_as(table.with_id_column(int(column) if column else None))
            self._group, self._left_out = group, left_out

        def call_it(kind: str) -> None:
            self._id_kind = kind
            self._screen.notify()

        if not (
            columns := {
                str(at): f"Keep too: {heading}" for at, heading in id_columns(table).items()
            }
        ):
            return []
        kept = str(table.id_column) if str(table.id_column) in columns else ""
        menus = [menu("Keep too", {"": "Keep only the names"} | columns, kept, keep, 240)]
        if kept:
            kinds = {kind: f"It is their {words}" for kind, words in ID_KINDS.items()}
            menus.append(menu("Kind", kinds, self._id_kind, call_it, 210))
        about = (
            "An ID or email goes into your exports, so that Canvas or Moodle finds each student."
        )
        if kept and self._records.id_kind() not in ("", self._id_kind):
            about = f"It replaces the {ID_KINDS[self._records.id_kind()]} that the class has now."
        return [flowing(menus, 6), text(about, 14, theme.MUTED)]

    def _ids(self, found: ClassList) -> list[str]:
        """Of those chosen, or none if no column is kept."""
        names = found.groups[self._group] if self._table(found).id_column is not None else []
        return [name.school_id for at, name in enumerate(names) if at not in self._left_out]

    def _names(self, found: ClassList) -> list[str]:
        return [fitted(name.written(self._swapped)) for name in found.groups[self._group]]

    def _chosen(self, found: ClassList) -> list[str]:
        return [name for at, name in enumerate(self._names(found)) if at not in self._left_out]

    def _choose(self, group: str) -> None:
        names = self._list.groups[group] if self._list else []
        self._group = group
        self._left_out = {at for at, name in enumerate(names) if name.is_doubtful}
        self._screen.notify()

    def _toggle(self, at: int) -> None:
        self._left_out ^= {at}
        self._screen.notify()

    def _swap(self) -> None:
        self._swapped = not self._swapped
        self._screen.notify()

    def _read_pasted(self) -> None:
        self._screen.session.start(self._read(partial(pasted_class_list, self._typed)))

    async def _receive(self, name: str, data: bytes) -> None:
        await self._read(partial(read_class_list, name, data))

    async def _read(self, read: partial[ClassList]) -> None:
        try:
            self._list, self._fault = await self._screen.session.jobs.run(read), ""
            self._choose(next(iter(self._list.groups)))
        except WoodshedError as error:
            self._fault = str(error)
            self._screen.notify()

    def _add(self) -> None:
        if self._list:
            ids = self._ids(self._list)
            self._records.enrol(self._chosen(self._list), ids, self._id_kind if ids else "")
            self._reset()
            self._on_added()
