"""Playing along in class: the projector's band, and a student's own part, which follows it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from woodshed.classroom.activities.playing_along import PlayAlongActivity, PlayAlongHandle
from woodshed.classroom.room import Room
from woodshed.classroom.student_handle import StudentHandle
from woodshed.practice.play_along import Moment
from woodshed.theory.display import Display
from woodshed.ui.classroom.dashboard import DashboardPart
from woodshed.ui.classroom.pieces import TopBar
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.tunes.chart import whole_chart
from woodshed.ui.tunes.choices import part_menu
from woodshed.ui.tunes.chord_panel import chord_panel
from woodshed.ui.tunes.following import Follower, moving_sheet
from woodshed.ui.tunes.play_along_screen import PlayAlongScreen
from woodshed.ui.widgets.arranging import centred, stacked
from woodshed.ui.widgets.buttons import button
from woodshed.ui.widgets.chrome import BAR_HEIGHT, top_bar

_WIDEST, _PANEL, _MENU = 820, 100, 48


class ProjectedPlayAlong(PlayAlongScreen):
    """The teacher starts and stops the band here."""

    def __init__(
        self, session: PageSession, room: Room, activity: PlayAlongActivity, bar: TopBar
    ) -> None:
        shown = session.display_for(None, activity.lesson.display)
        super().__init__(session, activity.lesson.title, activity.tune, shown, activity.chosen)
        self._activity, self._bar = activity, bar

    def enter(self) -> None:
        super().enter()
        self._activity.watchers.add(self._stop_for_a_pause)
        self._activity.bands.append(self._run)

    def leave(self) -> None:
        self._activity.watchers.discard(self._stop_for_a_pause)
        self._activity.bands[:] = [band for band in self._activity.bands if band != self._run]
        super().leave()

    def bar(self, subtitle: str) -> ft.Control:
        return self._bar(self._title, subtitle)

    def play(self) -> None:
        self._activity.check_open()
        self._stop_the_others()
        super().play()

    def arrive_at(self, moment: Moment | None) -> None:
        super().arrive_at(moment)
        self._activity.show(moment)

    def _change(self, **changes: Any) -> None:
        super()._change(**changes)
        self._stop_the_others()
        self._activity.show(self.moment)

    def _stop_the_others(self) -> None:
        """Projectors share their choices, and the class follows one band."""
        for band in self._activity.bands:
            if band != self._run:
                band(False)

    def _run(self, playing: bool) -> None:
        if playing or self.is_playing:
            self.session.soon(self.play if playing else self.stop)
        self.session.soon(self.notify)

    def _stop_for_a_pause(self) -> None:
        if self._activity.paused and self.is_playing:
            self.session.soon(self.stop)


class PlayAlongPart(DashboardPart):
    """It starts and stops the band, which sounds on the projector's page."""

    def actions(self) -> list[ft.Control]:
        once, run = self.dashboard.session.once, self.activity.run_band
        return [
            button("Start the band", once(partial(run, True)), ft.Icons.PLAY_ARROW, True),
            button("Stop the band", partial(run, False), ft.Icons.STOP),
        ]

    def reminders(self) -> list[str]:
        opening = "" if self.dashboard.room.projectors else "Open the projector above. "
        return [f"{opening}The key, the tempo and the solos are set on the projector's page."]


class StudentsPart(Screen):
    """The chart, for the student's own instrument. It makes no sound."""

    has_own_display = True

    def __init__(self, session: PageSession, handle: StudentHandle) -> None:
        super().__init__(session)
        self._title = handle.lesson_title
        self._band: PlayAlongHandle = handle.part
        self.shown = session.display_for(handle.person_id, handle.lesson_display)
        self._unwatch: Callable[[], None] = lambda: None
        self._follower = Follower()

    def display(self) -> Display:
        return self.shown

    def enter(self) -> None:
        self._unwatch = self._band.watch(partial(self.session.soon, self.notify))

    def leave(self) -> None:
        self._unwatch()

    def draw(self) -> ft.Control:
        frame, moment, tune = self.session.frame, self._band.moment, self._band.tune
        chosen, width = self._band.choices, min(_WIDEST, frame.width - 12)
        how, room = chosen.arrangement(tune), frame.height - BAR_HEIGHT - _PANEL - _MENU - 22
        now = self._follower.place(tune, how, self.shown, frame.wide, moment)
        if moment:
            sheet = moving_sheet(now, how, moment, width, room)
        else:
            whole = whole_chart(now.chart, width, room)
            sheet = ft.Column([whole], height=room, scroll=ft.ScrollMode.AUTO)
        parts = [
            sheet,
            chord_panel(now.chart, now.chord, chosen.showing, width, _PANEL),
            part_menu(self.shown, self._choose_part, width),
        ]
        return stacked([top_bar(self.session, self._title, now.key, None), centred(parts, 6)], 0)

    def _choose_part(self, instrument: str, clef: str) -> None:
        self.shown = replace(self.shown, instrument=instrument, clef=clef)
