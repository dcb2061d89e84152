"""The addresses of practice, and its menu: Today, the lesson, and the drills."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from woodshed.lessons.lesson import Lesson
from woodshed.lessons.library import Entry
from woodshed.practice.drill import Drill
from woodshed.practice.drill_kind import DrillKind
from woodshed.practice.questions import CHANGES
from woodshed.practice.registry import DRILLS, drills_for
from woodshed.practice.today import PersonalPractice, Today
from woodshed.theory.grading import ANY
from woodshed.transfer.profile_copies import ProfileCopies
from woodshed.ui.practice.changes_screen import ChangesScreen
from woodshed.ui.practice.drill_screen import DrillScreen
from woodshed.ui.progress.keeping import SaveOffer
from woodshed.ui.shell import theme
from woodshed.ui.shell.app import App
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import flowing, flowing_width, panel, stacked
from woodshed.ui.widgets.buttons import Action, button, small_button, tappable
from woodshed.ui.widgets.chrome import columns, scrolling_page
from woodshed.ui.widgets.inputs import choice, menu
from woodshed.ui.widgets.options import timer_choice
from woodshed.ui.widgets.words import counted, display, text

_WIDEST = 980
_CHANGES = (CHANGES, "Changes", "In time, over bass and drums", "QUEUE_MUSIC", "red")


def screen_at(app: App, session: PageSession, path: str) -> Screen:
    practice = PersonalPractice(app.database, app.library)
    lesson, what, with_sound = practice.lesson(), path.rpartition("/")[2], not session.sound.muted
    tune = session.query.get("tune", "")  # the one whose page led here
    back = f"/tunes/{tune}" if re.fullmatch(r"[\w-]+", tune) else "/practice"

    def again() -> None:
        session.show(screen_at(app, session, path))

    def screen(title: str, drill: Drill, back: str) -> Screen:
        offer = (
            SaveOffer(session, ProfileCopies(app.open_tables), app.storage) if app.storage else None
        )
        ending = partial(_ending, session, practice, again, offer)
        return DrillScreen(session, drill, title, lesson.display, back, ending)

    if what == "today":
        return screen("Today", practice.drill_for_today(with_sound), "/")
    if what == "chord":
        # Flutter unquotes the address bar, where # and + would not survive a reload.
        symbol = session.query.get("symbol", "").translate(str.maketrans("♯＋", "#+"))
        return screen("One chord", practice.drill_about(symbol, with_sound), "/progress")
    if what in DRILLS:
        return screen(practice.lesson_for(what).title, practice.drill_in(what), back)
    if what == CHANGES:
        return ChangesScreen(session, practice, back)
    return PracticeScreen(session, practice)


class PracticeScreen(Screen):
    """The menu of practice."""

    def __init__(self, session: PageSession, practice: PersonalPractice) -> None:
        super().__init__(session)
        self._practice, self._today = practice, practice.today()

    def draw(self) -> ft.Control:
        session = self.session
        width = min(_WIDEST, session.frame.width - 24)
        across = 3 if session.frame.wide else 2
        each = int((width - 8 * (across - 1)) / across)
        offered = drills_for(self._practice.lesson())
        drills = [(d.skill, d.title, d.about, d.icon, d.colour) for d in offered.values()]
        tiles = [self._tile(each, *drill) for drill in (*drills, _CHANGES)]
        sections = [self._lesson(width - 34), flowing(tiles)]
        if others := [kind for skill, kind in DRILLS.items() if skill not in offered]:
            sections.append(self._other_drills(others, width - 34))
        return scrolling_page(session, "Practice", [*sections, self._options()], _WIDEST)

    def _other_drills(self, kinds: list[DrillKind], width: float) -> ft.Control:
        wide = self.session.frame.wide
        each = flowing_width(width, 190 if wide else 140)
        buttons = [
            ft.Container(
                small_button(
                    kind.title,
                    partial(self.session.go, f"/practice/{kind.skill}"),
                    getattr(ft.Icons, kind.icon) if wide else None,
                ),
                width=each,
            )
            for kind in kinds
        ]
        about = text("These come from the path's lessons on keys and inversions.", 15, theme.MUTED)
        return panel("For a theory class", [about, flowing(buttons)])

    def _lesson(self, width: float) -> ft.Control:
        today, go = self._today, self.session.go
        entry = today.entry
        assert entry.lesson
        titles = self._practice.lesson_titles()
        known = f"You know {today.known} of its {counted(today.size, _thing_in(entry.lesson))}."
        work = f"Today has {today.due} due and {today.new} new."
        places = [
            button("Start Today", partial(go, "/today"), ft.Icons.PLAY_ARROW, True),
            button("Progress", partial(go, "/progress"), ft.Icons.INSIGHTS),
        ]
        return panel(
            "",
            [
                menu("Lesson", titles, entry.name, lambda name: self._prefer(lesson=name), width),
                ft.ProgressBar(
                    today.known / today.size,
                    bar_height=8,
                    border_radius=4,
                    color=theme.ACCENT,
                    bgcolor=theme.LINE,
                ),
                text(f"{known} {work}", 17),
                *_moving_on(today, lambda entry: self._prefer(lesson=entry.name)),
                flowing(places),
            ],
        )

    def _tile(
        self, width: int, skill: str, title: str, about: str, icon: str, colour: str
    ) -> ft.Control:
        wide = self.session.frame.wide
        badge = ft.Container(
            ft.Icon(getattr(ft.Icons, icon), color=theme.INK, size=28 if wide else 20),
            padding=12 if wide else 6,
            border_radius=12,
            bgcolor=theme.CARD_COLOURS[colour],
        )
        name = display(title, 23 if wide else 18 if len(title) < 12 else 15)
        blurb = text(about, 15 if wide else 14, theme.MUTED, height=None if wide else 34)
        face = (
            ft.Row([badge, stacked([name, blurb], 2, tight=True, expand=True)], spacing=14)
            if wide
            else stacked([ft.Row([badge, name], spacing=8), blurb], 6, tight=True)
        )
        return tappable(
            face,
            title,
            partial(self.session.go, f"/practice/{skill}"),
            theme.PANEL,
            theme.LINE,
            radius=16,
            padding=14 if wide else 10,
            width=width,
            height=104 if wide else 92,
        )

    def _options(self) -> ft.Control:
        chosen, lesson = self._practice.preferences, self._today.entry.lesson
        options = [timer_choice(chosen.timer, lambda timer: self._prefer(timer=timer), "question")]
        if lesson and lesson.voicing == ANY:
            ways = {False: "With the root", True: "Rootless too"}
            options.append(
                choice("Played chords", ways, chosen.rootless, lambda on: self._prefer(rootless=on))
            )
        return panel("", [columns(self.session, options[:1], options[1:])])

    def _prefer(self, **changes: Any) -> None:
        self._practice.prefer(**changes)
        self._today = self._practice.today()
        self.notify()


def _thing_in(lesson: Lesson) -> str:
    return next(iter(drills_for(lesson).values())).item_name


def _moving_on(today: Today, move: Callable[[Entry], object]) -> list[ft.Control]:
    if not (after := today.next_entry):
        return []
    return [
        text(f"You have mastered {today.entry.title}. Next is {after.title}.", 17, theme.ACCENT),
        button("Move on to the next lesson", partial(move, after), ft.Icons.SKIP_NEXT),
    ]


def _ending(
    session: PageSession, practice: PersonalPractice, again: Action, offer: SaveOffer | None
) -> list[ft.Control]:
    def move_to(entry: Entry) -> None:
        practice.prefer(lesson=entry.name)
        session.go("/practice")

    places = [
        button(
            "Done", session.once(partial(session.go, "/")), ft.Icons.CHECK, True, autofocus=True
        ),
        button("Go again", session.once(again), ft.Icons.REPLAY),
        button("Other drills", partial(session.go, "/practice"), ft.Icons.APPS),
        button("Progress", partial(session.go, "/progress"), ft.Icons.INSIGHTS),
    ]
    return [
        *_moving_on(practice.today(), move_to),
        flowing(places, alignment=ft.MainAxisAlignment.CENTER),
        *([offer.draw()] if offer else []),
    ]
