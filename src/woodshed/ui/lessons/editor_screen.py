"""Makes or changes a lesson, beside a live preview of its chords."""

import asyncio
from collections.abc import Callable
from functools import partial

import flet as ft

from woodshed.lessons.editing import LessonEdit
from woodshed.lessons.importing.imported import Imported
from woodshed.lessons.importing.readers import import_file, import_text
from woodshed.lessons.lesson_file import LONGEST_DESCRIPTION, LONGEST_TITLE
from woodshed.lessons.library import Entry
from woodshed.lessons.tune_typing import TuneTyping
from woodshed.theory.chord_types import FAMILIES
from woodshed.theory.display import Display
from woodshed.ui.lessons.editor_tabs import grid, settings
from woodshed.ui.lessons.importer import QUESTION_WIDTH, Importer
from woodshed.ui.lessons.key_tab import key_tab, numeral_questions
from woodshed.ui.lessons.steps_tab import steps_tab
from woodshed.ui.lessons.tune_tab import TuneField, tune_preview
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import flowing, panel, stacked
from woodshed.ui.widgets.buttons import Action, button
from woodshed.ui.widgets.chord_sheet import caution, chord_sheet
from woodshed.ui.widgets.chrome import scrolling_page, side_by_side
from woodshed.ui.widgets.file_button import FileButton
from woodshed.ui.widgets.inputs import pills, text_field
from woodshed.ui.widgets.words import bold, counted, text

_TABS = {
    "grid": "Grid",
    "key": "Key",
    "tune": "Tune",
    "paste": "Paste",
    "own": "My own type",
    "steps": "Steps",
    "settings": "Settings",
}
_WIDEST, _PREVIEW, _NARROW_PREVIEW = 1342, 470, 330
_PROBLEMS_AT_ONCE = 20
_TYPING_PAUSE = 0.3  # seconds, after which what was typed is written to disk


class EditorScreen(Screen):
    """The lesson editor."""

    tab = "grid"
    family = FAMILIES[0]
    all_roots = False
    page = 0
    problems_shown = _PROBLEMS_AT_ONCE
    is_discarding = False

    def __init__(self, session: PageSession, work: LessonEdit) -> None:
        super().__init__(session)
        self._work, self._draft, self._typed = work, work.draft, work.typed
        self._keeping: asyncio.Task[None] | None = None
        self._tune = TuneTyping(work)
        self._on_tune: Callable[[str], None] = self._type_tune  # the same each time
        self.tab = wanted if (wanted := session.query.get("tab", "")) in _TABS else self.tab
        self.as_figures = any(map(work.draft.get, ("figures", "keys", "progressions")))
        self._importer = Importer(self, self._add)
        self._file_button = FileButton(session, self._add_file)

    def display(self) -> Display:
        """At concert pitch, since that is what the file holds."""
        return self.session.display_for(None, self._draft.get("display")).at_concert_pitch

    def leave(self) -> None:
        if self._keeping:
            with self.session.guard():
                self._keep()

    def draw(self) -> ft.Control:
        session, draft = self.session, self._draft
        whole = min(_WIDEST, session.frame.width - 24)
        # The chords go two across, where three would crowd the tabs.
        is_tight = whole < 1300 and self.tab != "tune"
        side = (_NARROW_PREVIEW if is_tight else _PREVIEW) if session.frame.wide else whole
        title = "Edit a lesson" if self._work.entry else "New lesson"
        if self._importer.is_asking:
            return scrolling_page(
                session, title, [self._importer.draw()], QUESTION_WIDTH, back="/lessons"
            )
        # Typing does not redraw: an echo from the server could overtake the next key.
        names = [
            text_field(
                "Title",
                draft.get("title") or "",
                partial(self._type, draft.set, "title"),
                max_length=LONGEST_TITLE,
                counter="",
            ),
            text_field(
                "Description",
                " ".join((draft.get("description") or "").split()),
                partial(self._type, draft.set, "description"),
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
            *numeral_questions(session, draft, self._edit),
            panel("", [tabs, ft.Divider(color=theme.LINE, height=1), *self._tab()]),
        ]
        preview = chord_sheet(
            session,
            draft.chords,
            side,
            self.page,
            partial(setattr, self, "page"),
            lambda chord: self._edit(draft.remove, [chord])(),
        )
        if self.tab == "tune":
            preview = tune_preview(self._tune, side)
        body = side_by_side(session, left, preview, whole - side - 12)
        return scrolling_page(session, title, [body], _WIDEST, self._footer(), back="/lessons")

    def _footer(self) -> ft.Control:
        once = self.session.once
        if self.is_discarding:
            go_on = partial(setattr, self, "is_discarding", False)
            answers = [
                button("Keep editing", once(go_on), primary=True, expand=True),
                button("Discard it", once(self._discard), expand=True),
            ]
            question = bold("Discard your unsaved work?", 17, text_align=ft.TextAlign.CENTER)
            return stacked([question, ft.Row(answers)], 8, tight=True)
        save = f"Save {counted(len(self._draft.chords), 'chord')}"
        return ft.Row(
            [
                button("Discard", once(self._ask_to_discard), expand=True),
                button(save, once(self._save), primary=True, expand=True),
            ]
        )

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
                return key_tab(
                    draft, self._edit, self.as_figures, partial(setattr, self, "as_figures")
                )
            case "steps":
                return steps_tab(
                    draft, lambda *edit: self.session.once(self._edit(*edit)), self._type
                )
            case "tune":
                return [TuneField(self._tune, self._on_tune)]
            case "paste":
                add = button(
                    "Add these chords", lambda: self.session.start(self._add_pasted()), primary=True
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
            draft, self._edit, lambda label, name, hint: self._field(label, name, hint_text=hint)
        )

    def _field(self, label: str, name: str, **more: object) -> ft.Control:
        on_change = partial(self._type, self._typed.__setitem__, name)
        return text_field(label, self._typed[name], on_change, key=name, **more)

    def _report(self) -> list[ft.Control]:
        if not (report := self._work.report):
            return []
        problems = list(map(caution, report.problems[: self.problems_shown]))
        if more := len(report.problems[self.problems_shown :]):
            show = partial(setattr, self, "problems_shown", len(report.problems))
            problems.append(flowing([button(f"Show {more} more", show)]))
        remarks = [text(remark, 15, theme.MUTED) for remark in report.remarks]
        return [panel(report.title, [*problems, *remarks])]

    def _edit(self, change: Callable[..., object], *arguments: object) -> Action:
        def act() -> None:
            change(*arguments)
            self.notify()
            self._keep()

        return act

    def _type(self, change: Callable[[str, str], object], name: str, value: str) -> None:
        change(name, value)
        self._keeping = self._keeping or self.session.start(self._keep_soon())

    def _type_tune(self, typed: str) -> None:
        self._type(lambda _, value: self._tune.take(value), "tune", typed)
        self.notify()

    async def _keep_soon(self) -> None:
        await asyncio.sleep(_TYPING_PAUSE)
        if self._keeping:
            self._keep()

    def _keep(self) -> None:
        self._keeping = None
        self._work.keep()

    def _add(self, imported: Imported) -> None:
        self._work.add(imported)
        self.problems_shown = _PROBLEMS_AT_ONCE
        self._keep()

    async def _add_pasted(self) -> None:
        await self._importer.read(partial(import_text, self._typed["pasted"]))

    async def _add_file(self, name: str, data: bytes) -> None:
        await self._importer.read(partial(import_file, name, data))

    def _save(self) -> None:
        self._tune.finish()
        self._finish(
            self._work.save(), "tunes" if self.tab == "tune" and self._tune.tune else "lessons"
        )

    def _ask_to_discard(self) -> None:
        if self._work.has_changes:
            self.is_discarding = True
        else:
            self._discard()

    def _discard(self) -> None:
        self._finish(self._work.entry)

    def _finish(self, shown: Entry | None, area: str = "lessons") -> None:
        self._keeping = None
        self._work.drop()
        self.session.tell("")  # what stopped an earlier save no longer holds
        self.session.go(f"/{area}/{shown.key}" if shown else "/lessons")
