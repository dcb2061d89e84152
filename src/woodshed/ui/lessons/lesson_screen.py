"""One lesson: its chords, and ways to play, print and change it."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

import flet as ft

from woodshed.lessons.library import Entry, Library, file_stem
from woodshed.lessons.theory_work import TheoryWork
from woodshed.paper.decks import DECKS
from woodshed.play.open_tables import GameStarter
from woodshed.play.registry import GAMES, first_game
from woodshed.theory.display import Display
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen, handler
from woodshed.ui.widgets.arranging import flowing, panel, stacked
from woodshed.ui.widgets.buttons import button
from woodshed.ui.widgets.chord_sheet import chord_sheet
from woodshed.ui.widgets.chrome import scrolling_page, side_by_side
from woodshed.ui.widgets.inputs import menu, text_field
from woodshed.ui.widgets.options import display_menu, fretboard_menu
from woodshed.ui.widgets.words import installed_only, text

_WIDEST, _SIDE = 1240, 440


def download_url(session: PageSession, library: Library, entry: Entry) -> ft.Url:
    async def make() -> bytes:
        return library.text_of(entry).encode()

    return session.offer(f"{file_stem(entry.title)}.toml", make, entry.key)


def delete(session: PageSession, library: Library, entry: Entry) -> None:
    library.delete(entry)
    session.screen.notify()
    session.go("/lessons")


def _theory_lines(work: TheoryWork) -> list[str]:
    lines = {
        "Figures": [each.numeral for each in work.figures],
        "Keys": [each.key.pretty for each in work.signatures],
        "Progressions": [each.numerals for each in work.progressions],
    }
    return [
        f"{title}: {', '.join(dict.fromkeys(names))}" for title, names in lines.items() if names
    ]


class LessonScreen(Screen):
    """One lesson's page."""

    page = 0
    renaming = False

    def __init__(
        self,
        session: PageSession,
        key: str,
        starter: GameStarter,
        person: Callable[[], int],
        practise: Callable[[str], object],
    ) -> None:
        """`person` gives the current profile, and `practise` makes a lesson theirs."""
        super().__init__(session)
        self._library, self._starter = starter.library, starter
        self._person, self._choose_for_practice = person, practise
        self.entry = self._library.admit(key)
        assert self.entry.lesson
        self._lesson, self._new_title = self.entry.lesson, self.entry.title
        for_everyone = session.display_for(None, self._lesson.display)
        self.printed = {
            name: getattr(for_everyone, name)
            for name in ("instrument", "clef", "fretboard", "hand")
        }

    def display(self) -> Display:
        return self.session.display_for(self._person(), self._lesson.display)

    def draw(self) -> ft.Control:
        session, lesson = self.session, self._lesson
        whole = min(_WIDEST, session.frame.width - 24)
        about = [text(lesson.description, 17)] if lesson.description else []
        about += [text(line, 16, theme.MUTED) for line in _theory_lines(lesson.theory)]
        games = [
            button(
                f"Play {kind.title}",
                session.once(partial(self._play, game)),
                ft.Icons.PLAY_ARROW,
                kind is first_game() and not (lesson.tune or lesson.theory.skills),
            )
            for game, kind in GAMES.items()
        ]
        is_for_drills = bool(lesson.theory.skills) and not lesson.tune
        practise = button("Practise it", self._practise, ft.Icons.FITNESS_CENTER, is_for_drills)
        along = partial(session.go, f"/tunes/{self.entry.key}")
        tune = [button("Play along", along, ft.Icons.QUEUE_MUSIC, True)] if lesson.tune else []
        ways = [practise, *games] if is_for_drills else [*tune, *games, practise]
        left = [
            panel(self.entry.title, [*about, *ways]),
            panel("", self._actions()),
            panel("Print", self._sheets()),
        ]
        width = whole - _SIDE - 12 if session.frame.wide else whole
        # The warnings are about games, which the course's theory lessons are not made for.
        warns = not (is_for_drills and self.entry.built_in)
        chords = chord_sheet(
            session, lesson.chords, width, self.page, partial(setattr, self, "page"), warns=warns
        )
        body = side_by_side(session, left, chords, _SIDE)
        return scrolling_page(session, "Lesson", [body], widest=_WIDEST, back="/lessons")

    def _actions(self) -> list[ft.Control]:
        session, entry = self.session, self.entry
        if self.renaming:
            name = text_field(
                "New title",
                self._new_title,
                partial(setattr, self, "_new_title"),
                on_submit=handler(self._rename),
                autofocus=True,
            )
            cancel = button("Cancel", partial(setattr, self, "renaming", False))
            return [name, flowing([button("Save the title", self._rename, primary=True), cancel])]
        small = partial(button, size=15, height=44)
        edit = partial(session.go, f"/lessons/{entry.key}/edit")
        actions = [
            small("Edit a copy" if entry.built_in else "Edit", edit, ft.Icons.EDIT),
            small("Duplicate", session.once(self._duplicate), ft.Icons.CONTENT_COPY),
            small(
                "Download", None, ft.Icons.DOWNLOAD, url=download_url(session, self._library, entry)
            ),
        ]
        if self._lesson.teaching.steps:
            steps = partial(session.go, f"/lessons/{entry.key}/steps")
            actions.append(small("See its steps", steps, ft.Icons.AUTO_STORIES))
        if not entry.built_in:
            actions.append(
                small("Rename", partial(setattr, self, "renaming", True), ft.Icons.TITLE)
            )
            actions.append(
                small(
                    "Delete",
                    session.once(partial(delete, session, self._library, entry)),
                    ft.Icons.DELETE,
                )
            )
        return [flowing(actions, 6)]

    def _sheets(self) -> list[ft.Control]:
        if not self.session.files.can_make(".pdf"):
            about = text("Download this lesson, and import it there.", 15, theme.MUTED)
            return [stacked([installed_only("Charts, worksheets and cards"), about], 2)]
        paper = self.session.settings.paper
        kinds = {"Chord chart": ("chart", ""), "Worksheet": ("worksheet", "")}
        kinds["Versions A and B"] = "worksheet-ab", ""
        if self.printed["fretboard"] != "none":
            kinds["Diagrams to fill in"] = "worksheet-shapes", ""
        kinds |= {f"{GAMES[game].title} cards": ("cards", game) for game in DECKS}
        sheets = [
            button(label, None, ft.Icons.PRINT, size=15, height=44, url=self._sheet_url(*kind))
            for label, kind in kinds.items()
        ]
        ways = [
            menu("Paper", {"a4": "A4", "letter": "Letter"}, paper, self._choose_paper, 104),
            display_menu("clef", self.printed["clef"], self._choose_printed, 108),
            display_menu("instrument", self.printed["instrument"], self._choose_printed, 170),
            fretboard_menu(Display.of(self.printed), self._choose_diagrams, 220, "No diagrams"),
        ]
        about = text("For a room with no devices.", 15, theme.MUTED)
        return [about, flowing(ways, 6), flowing(sheets, 6)]

    def _sheet_url(self, what: str, game: str) -> ft.Url:
        session, paper, printed = self.session, self.session.settings.paper, self.printed

        async def make() -> bytes:
            from woodshed.paper.sheets import sheet_pdf  # slow to load, and seldom needed

            lesson = self._library.find(self.entry.key)
            display = Display.of(asdict(session.display_for(None, lesson.display)), printed)
            return await session.jobs.run(sheet_pdf, lesson, what, paper, game, display)

        name = f"{file_stem(self.entry.title)}-{what}.pdf"
        return session.offer(name, make, f"{game} {paper} {printed}")

    def _choose_paper(self, paper: str) -> None:
        self.notify()
        self.session.change_settings(paper=paper)

    def _choose_printed(self, name: str, value: str) -> None:
        self.printed = self.printed | {name: value}

    def _choose_diagrams(self, fretboard: str, hand: str) -> None:
        self.printed = self.printed | {"fretboard": fretboard, "hand": hand}

    def _play(self, game: str) -> None:
        plan = self._starter.last_plan(game).with_lesson(self.entry.name, self._library)
        self.session.go(f"/game/{self._starter.start(plan)}")

    def _practise(self) -> None:
        self._choose_for_practice(self.entry.name)
        self.session.go("/practice")

    def _rename(self) -> None:
        self.entry, self.renaming = self._library.rename(self.entry, self._new_title), False

    def _duplicate(self) -> None:
        self.session.go(f"/lessons/{self._library.duplicate(self.entry).key}")
