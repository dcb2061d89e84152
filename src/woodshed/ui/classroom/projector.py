"""The page for the projector. It shows no hand, no secret, and no mistake with a name on it."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from woodshed.classroom.codes import spaced
from woodshed.classroom.listening import Listening
from woodshed.classroom.quiz import Phase, Quiz
from woodshed.classroom.room import Room
from woodshed.classroom.tables import Tables
from woodshed.classroom.together import Together
from woodshed.classroom.watchers import Unwatch
from woodshed.play.table import Table
from woodshed.theory.display import Display
from woodshed.theory.symbols import parse_symbol
from woodshed.ui import theme
from woodshed.ui.classroom.host import Host
from woodshed.ui.classroom.pieces import Live, clock_face, inset, spotlit
from woodshed.ui.classroom.projected_listening import ProjectedListening
from woodshed.ui.classroom.projected_together import ProjectedTogether
from woodshed.ui.classroom.wall import Welcome, Working, WrapUp
from woodshed.ui.screens.tables import table_screen
from woodshed.ui.table.place import Place
from woodshed.ui.visit import Screen, Visit
from woodshed.ui.widgets.arranging import centred
from woodshed.ui.widgets.buttons import TOUCH, button
from woodshed.ui.widgets.chrome import top_bar
from woodshed.ui.widgets.words import bold, display


class ProjectorScreen(Host):
    def __init__(self, visit: Visit, room: Room) -> None:
        super().__init__(visit)
        self._room, self._stage = room, _stage_of(room)
        self._display = visit.studio.display_for(
            None, room.activity and room.activity.lesson.display
        )
        self._corner = Live(visit, self._corner_words)
        self._unwatch: Unwatch | None = None
        self.part = self._chosen_part()

    def display(self) -> Display:
        return self._display

    def enter(self) -> None:
        self._unwatch = self._room.projectors.add(lambda: self.visit.soon(self._catch_up))
        self._room.dashboards.tell()
        self._follow_switches()
        self.visit.soon(self._catch_up)
        self.visit.start(self._corner.follow(0.5))
        super().enter()

    def leave(self) -> None:
        super().leave()
        if self._unwatch:
            self._unwatch()
        self._unwatch = None
        self._room.dashboards.tell()
        self.visit.sound.silenced = self.visit.sound.speakers_only = False

    def draw(self) -> ft.Control:
        if self._room.closed:
            thanks = centred([display("Thanks for playing", 64)])
            return spotlit(top_bar(self.visit, self._room.name, back="/class"), thanks)
        # A table or a question stays in sight, since a pause is for talking about it.
        if self.paused and isinstance(self.part, Working):
            sign = ft.Icon(ft.Icons.PAUSE_CIRCLE, size=160, color=theme.ACCENT)
            return spotlit(self._bar(self._room.name, ""), centred([sign, display("Paused", 80)]))
        return inset(self.part)

    def _bar(self, title: str, subtitle: str, extras: Sequence[ft.Control] = ()) -> ft.Control:
        corner = self._corner.shown(lambda words: bold(words, 22, theme.ACCENT))
        extras = [ft.Container(corner, padding=ft.Padding(0, 0, 12, 0)), *extras]
        return top_bar(self.visit, title, subtitle, f"/class/{self._room.id}", extras)

    def _corner_words(self) -> str:
        room = self._room
        if not (room.running and self.visit.frame.wide):
            return ""
        left = clock_face(room.seconds_left)
        code = "" if room.controls.locked else f"Code {spaced(room.code)}"
        return "  ·  ".join(
            filter(None, ("Paused" * room.controls.paused, left and f"{left} left", code))
        )

    def _chosen_part(self) -> Screen:
        visit, room, activity = self.visit, self._room, self._room.running
        if room.controls.code_shown or not room.activity:
            return Welcome(visit, room, self._welcome_bar)
        if not activity or (isinstance(activity, Quiz) and activity.phase == Phase.OVER):
            return WrapUp(visit, room, self._bar)
        if isinstance(activity, Together):
            return ProjectedTogether(visit, room, activity, self._bar)
        if isinstance(activity, Listening):
            return ProjectedListening(visit, room, activity, self._bar)
        if table := _projected_table(room):
            bar = partial(self._table_bar, room.controls.projected)
            place = Place(None, bar, help=activity.setup.help, ranked=room.controls.rankings)
            return table_screen(visit, table, place)
        return Working(visit, room, self._bar)

    def _welcome_bar(self, title: str, subtitle: str) -> ft.Control:
        """Some browsers play no sound in a tab until it has been tapped."""
        test = partial(self.visit.sound.play_chord, parse_symbol("C6/9"))
        check = button("Test the sound", test, ft.Icons.MUSIC_NOTE, size=15, height=TOUCH)
        return self._bar(title, subtitle, [check] * self.visit.frame.wide)

    def _table_bar(
        self, number: int | None, title: str, subtitle: str, extras: Sequence[ft.Control]
    ) -> ft.Control:
        return self._bar(f"Table {number}: {title}", subtitle, extras)

    def _follow_switches(self) -> None:
        controls, sound = self._room.controls, self.visit.sound
        on_headphones = controls.headphones and _projected_table(self._room) is not None
        sound.silenced = controls.muted or on_headphones
        sound.speakers_only = controls.followed is not None
        self.paused = controls.paused

    def _catch_up(self) -> None:
        if self._unwatch and self._stage != _stage_of(self._room):
            self.visit.show(ProjectorScreen(self.visit, self._room))
        elif self._unwatch:
            self._follow_switches()
            self.part.notify()


def _projected_table(room: Room) -> Table | None:
    tables = room.running
    return tables.tables.get(room.controls.projected or 0) if isinstance(tables, Tables) else None


def _stage_of(room: Room) -> object:
    running, controls, table = room.running, room.controls, _projected_table(room)
    over = isinstance(running, Quiz) and running.phase == Phase.OVER
    return room.closed, running, over, controls.code_shown, table, table and controls.rankings
