"""One lesson on the path: its stars, and the ways into it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from woodshed.path.paths import PathLesson
from woodshed.path.personal import NextStep, PersonalPath
from woodshed.path.rounds import ALONE, LATER, LEARN
from woodshed.play.registry import GAMES
from woodshed.ui.path.wording import ACTIONS, STARS, how_to_earn
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import centred, panel, stacked
from woodshed.ui.widgets.buttons import Action, button, link
from woodshed.ui.widgets.chrome import scrolling_page
from woodshed.ui.widgets.stars import star, stars
from woodshed.ui.widgets.words import counted, display, text

WIDEST = 560


@dataclass(frozen=True, slots=True)
class LessonWays:
    """A person in one lesson, and where its screens can lead."""

    session: PageSession
    personal: PersonalPath
    lesson: PathLesson
    open_at: Callable[[str], None]
    start_game: Callable[[str], int]

    def to(self, stage: str, lesson: PathLesson | None = None) -> Action:
        route = NextStep(lesson or self.lesson, stage).route
        return self.session.once(partial(self.open_at, route))

    def game_buttons(self, first_is_main: bool = False) -> list[ft.Control]:
        def play(game: str) -> None:
            self.session.go(f"/game/{self.start_game(game)}?then=path")

        return [
            button(
                f"Play {kind.title}",
                self.session.once(partial(play, game)),
                ft.Icons.STYLE,
                primary=first_is_main and not number,
                autofocus=first_is_main and not number,
            )
            for number, (game, kind) in enumerate(GAMES.items())
            if self.lesson.has_chords
        ]


class LessonPage(Screen):
    """What a tap on the map opens."""

    def __init__(self, ways: LessonWays) -> None:
        super().__init__(ways.session)
        self._ways = ways

    def draw(self) -> ft.Control:
        ways, lesson = self._ways, self._ways.lesson
        standing, steps = ways.personal.standing(lesson), lesson.lesson.teaching.steps
        title = display(lesson.title, 26, text_align=ft.TextAlign.CENTER)
        heading = [stars(standing.stars, 44), ft.Semantics(header=True, content=title)]
        if about := lesson.lesson.description:
            heading.append(text(about, 16, theme.MUTED, text_align=ft.TextAlign.CENTER))
        about_steps = f"{counted(len(steps), 'short step')}, to see, hear and try"
        book = ft.Icon(ft.Icons.AUTO_STORIES, color=theme.ACCENT, size=24)
        rows = [link("The steps", about_steps, ways.to(LEARN), mark=book)] if steps else []
        for number, (stage, name) in enumerate(STARS.items()):
            # Too soon for the third star, it is another round without help.
            is_early = stage == LATER and standing.third_star_from != standing.today
            go, mark = ways.to(ALONE if is_early else stage), star(standing.stars > number, 28)
            rows.append(link(name, how_to_earn(stage, standing), go, mark=mark))
        if left := ways.personal.left_behind_by(lesson):
            words = f"If you start this, your path goes on from here, and not from {left.title}."
            heading.append(text(words, 15, theme.ACCENT, text_align=ft.TextAlign.CENTER))
        sections = [ft.Container(centred(heading, 6), padding=8), stacked(rows, 6)]
        if games := ways.game_buttons():
            sections.append(panel("Play with its chords", [stacked(games, 8)]))
        footer = None
        if to_do := ways.personal.stage_in(lesson):
            footer = button(
                ACTIONS[to_do], ways.to(to_do), ft.Icons.PLAY_ARROW, True, height=54, autofocus=True
            )
        unit = lesson.lesson.teaching.unit or ways.personal.path_of(lesson).name
        return scrolling_page(self.session, unit, sections, WIDEST, footer, back="/path")
