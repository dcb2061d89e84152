"""Makes or changes a lesson, beside a live preview of its chords."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from woodshed.errors import WoodshedError
from woodshed.games.catalogue import TAKE
from woodshed.games.take_the_a_chord.records import checked_points
from woodshed.lessons.draft import Draft
from woodshed.lessons.importing.imported import Imported
from woodshed.lessons.importing.readers import import_file, import_text
from woodshed.lessons.lesson_file import LONGEST_DESCRIPTION, LONGEST_TITLE, parse_toml
from woodshed.lessons.lesson_writer import lesson_text
from woodshed.theory.chord_types import FAMILIES
from woodshed.theory.display import Display
from woodshed.ui import theme
from woodshed.ui.editor.degrees import degrees
from woodshed.ui.editor.grid import grid
from woodshed.ui.editor.settings import points_text, settings
from woodshed.ui.visit import Screen, Visit
from woodshed.ui.widgets.arranging import flowing, panel
from woodshed.ui.widgets.buttons import Action, button
from woodshed.ui.widgets.chord_sheet import caution, chord_sheet
from woodshed.ui.widgets.chrome import scrolling_page, side_by_side
from woodshed.ui.widgets.file_button import FileButton
from woodshed.ui.widgets.inputs import pills, text_field
from woodshed.ui.widgets.words import counted, text

NEW, _IMPORTED = "new", "imported"
_TABS = {
    "grid": "Grid",
    "key": "Key",
    "paste": "Paste",
    "own": "My own type",
    "settings": "Settings",
}
_WIDEST, _PREVIEW = 1320, 470
_MOST_PROBLEMS = 200


def begin_import(visit: Visit, imported: Imported) -> None:
    """Opens the editor on what a file held, with whatever could not be read."""
    draft = Draft({"title": imported.title[:LONGEST_TITLE]})
    draft.add(imported.chords)
    visit.studio.drafts[_IMPORTED], visit.studio.last_import = draft, imported
    visit.go(f"/lessons/{_IMPORTED}/edit")


class EditorScreen(Screen):
    tab = "grid"
    family = FAMILIES[0]
    all_roots = False
    page = 0

    def __init__(self, visit: Visit, key: str) -> None:
        super().__init__(visit)
        studio, self._key = visit.studio, key
        self._library = studio.club.library
        self._entry = None if key in (NEW, _IMPORTED) else self._library.admit(key)
        self._saved = parse_toml(self._library.text_of(self._entry)) if self._entry else {}
        if self._entry and self._entry.built_in:
            self._saved["title"] = f"{self._entry.title} (copy)"
        # Unsaved work is kept when the screen is left.
        self._draft = studio.drafts.get(key) or Draft(self._saved)
        self.report = studio.last_import if key == _IMPORTED and key in studio.drafts else None
        self._typed = {"pasted": "", "name": "", "degrees": ""}
        self._typed["points"] = points_text(self._draft.get("points", TAKE) or ())
        self._file_button = FileButton(visit, self._add_file)

    def display(self) -> Display:
        """At concert pitch, since that is what the file holds."""
        return replace(
            self.visit.studio.display_for(None, self._draft.get("display")), instrument="C"
        )

    def leave(self) -> None:
        if self._draft.fields == self._saved:
            self.visit.studio.drafts.pop(self._key, None)
        else:
            self.visit.studio.drafts[self._key] = self._draft

    def draw(self) -> ft.Control:
        visit, draft = self.visit, self._draft
        whole = min(_WIDEST, visit.frame.width - 24)
        # Typing does not redraw: an echo from the server could overtake the next key.
        names = [
            text_field(
                "Title",
                draft.get("title") or "",
                partial(draft.set, "title"),
                max_length=LONGEST_TITLE,
                counter="",
            ),
            text_field(
                "Description",
                " ".join((draft.get("description") or "").split()),
                partial(draft.set, "description"),
                multiline=True,
                max_lines=4,
                max_length=LONGEST_DESCRIPTION,
                counter="",
            ),
        ]
        tabs = pills(_TABS, self.tab, partial(setattr, self, "tab"))
        left = [
            panel("", names),
            *self._report(),
            panel("", [tabs, ft.Divider(color=theme.LINE, height=1), *self._tab()]),
        ]
        preview = chord_sheet(
            visit,
            draft.chords,
            _PREVIEW if visit.frame.wide else whole,
            self.page,
            partial(setattr, self, "page"),
            lambda chord: self._edit(draft.remove, [chord])(),
        )
        footer = [
            button("Discard", visit.once(self._discard), expand=True),
            button(
                f"Save {counted(len(draft.chords), 'chord')}",
                visit.once(self._save),
                primary=True,
                expand=True,
            ),
        ]
        body = side_by_side(visit, left, preview, whole - _PREVIEW - 12)
        title = "Edit a lesson" if self._entry else "New lesson"
        return scrolling_page(visit, title, [body], _WIDEST, ft.Row(footer), back="/lessons")

    def _tab(self) -> list[ft.Control]:
        draft = self._draft
        match self.tab:
            case "grid":
                show_family, roots = partial(setattr, self, "family"), self.all_roots
                return grid(
                    draft,
                    self._edit,
                    self.family,
                    show_family,
                    roots,
                    partial(setattr, self, "all_roots", not roots),
                )
            case "key":
                return degrees(draft, self._edit)
            case "paste":
                add = button(
                    "Add these chords", lambda: self.visit.start(self._add_pasted()), primary=True
                )
                return [
                    self._field(
                        "Chords, a chart or cells",
                        "pasted",
                        multiline=True,
                        min_lines=5,
                        max_lines=10,
                        hint_text="| Dm7 G7 | Cmaj7 % |",
                    ),
                    flowing([add, self._file_button.draw("Add from a file")]),
                ]
            case "own":
                add_type = self._edit(
                    lambda: draft.add_own_type(self._typed["name"], self._typed["degrees"])
                )
                return [
                    text("Count the degrees along the root's major scale.", 15, theme.MUTED),
                    self._field("Type's name", "name", hint_text="quartal"),
                    self._field("Degrees", "degrees", hint_text="1 4 b7"),
                    flowing([button("Add this type", add_type, primary=True)]),
                ]
        return settings(
            draft, self._edit, self._typed["points"], partial(self._typed.__setitem__, "points")
        )

    def _field(self, label: str, name: str, **more: object) -> ft.Control:
        return text_field(
            label, self._typed[name], partial(self._typed.__setitem__, name), key=name, **more
        )

    def _report(self) -> list[ft.Control]:
        if not (report := self.report):
            return []
        problems = [caution(str(problem)) for problem in report.problems[:_MOST_PROBLEMS]]
        if more := len(report.problems[_MOST_PROBLEMS:]):
            problems.append(
                text(f"And {more} more. The command woodshed lesson check lists them all.")
            )
        title = f"Read {counted(len(report.chords), 'chord')}"
        title += f", and could not read {len(report.problems)}" * bool(report.problems)
        return [
            panel(title, [*problems, *(text(remark, 15, theme.MUTED) for remark in report.remarks)])
        ]

    def _edit(self, change: Callable[..., object], *arguments: object) -> Action:
        def act() -> None:
            change(*arguments)
            self.notify()

        return act

    def _add(self, imported: Imported) -> None:
        self._draft.add(imported.chords)
        self.report = imported
        self.notify()

    async def _add_pasted(self) -> None:
        self._add(await asyncio.to_thread(import_text, self._typed["pasted"]))

    async def _add_file(self, name: str, data: bytes) -> None:
        self._add(await asyncio.to_thread(import_file, name, data))

    def _save(self) -> None:
        draft, words = self._draft, re.findall(r"[^\s,]+", self._typed["points"].replace("−", "-"))
        points = [int(word) if re.fullmatch(r"[+-]?[0-9]{1,9}", word) else word for word in words]
        draft.set("points", list(checked_points(points)) if points else None, TAKE)
        if not (draft.get("title") or "").strip():
            raise WoodshedError("Give the lesson a title first")
        if not draft.chords:
            raise WoodshedError("Add some chords first")
        if draft.get("harmony", TAKE) == "diatonic" and not draft.key:
            raise WoodshedError("The diatonic harmony needs a key: pick one under Key")
        library, fields = self._library, draft.fields
        saved = (
            library.save(self._entry, fields) if self._entry else library.add(lesson_text(fields))
        )
        self._saved = fields
        self.visit.go(f"/lessons/{saved.key}")

    def _discard(self) -> None:
        self._draft = Draft(self._saved)
        self.visit.go(f"/lessons/{self._entry.key}" if self._entry else "/lessons")
