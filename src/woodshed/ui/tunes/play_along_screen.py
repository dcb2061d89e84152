"""Playing along: the chart, the chord of the moment, and the band's controls. Nothing is marked."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import flet as ft

from woodshed.music.backing.performance import Arrangement, Performance, bars_in_chorus
from woodshed.practice.play_along import (
    LEVEL_FIELDS,
    SHOWINGS,
    Moment,
    PlayAlongChoices,
    SavedChoices,
    moments,
)
from woodshed.theory.display import Display
from woodshed.tunes.tune import Tune, unplayed_bars
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.tunes.chart import SoloChart, chart_of, whole_chart
from woodshed.ui.tunes.choices import band_choices, part_menu, showing_pills
from woodshed.ui.tunes.chord_panel import chord_panel
from woodshed.ui.tunes.following import ChartPlace, Follower, moving_sheet
from woodshed.ui.widgets.arranging import stacked
from woodshed.ui.widgets.buttons import button, icon_button
from woodshed.ui.widgets.chord_sheet import caution
from woodshed.ui.widgets.chrome import BAR_HEIGHT, Back, scrolling_page, top_bar
from woodshed.ui.widgets.options import fretboard_menu

_SIDE, _LOW_PANEL, _BUTTON = 390, 100, 52
_WHILE_IT_PLAYS = {"showing", *LEVEL_FIELDS.values()}  # any other change starts the band again


class PlayAlongScreen(Screen):
    """One tune, and the band that plays it."""

    has_own_display = True
    is_playing = is_choosing = False
    moment: Moment | None = None
    pointed: tuple[int, int] | None = None  # the place that was tapped, and which of its chords

    def __init__(
        self,
        session: PageSession,
        title: str,
        tune: Tune,
        shown: Display,
        choices: SavedChoices,
        back: Back = "/tunes",
    ) -> None:
        super().__init__(session)
        self._title, self._written, self._choices, self._back = title, tune, choices, back
        self._display = shown
        self._in_key = cache(lambda key: PlayAlongChoices(key=key).applied_to(tune))
        self._task: asyncio.Task[None] | None = None
        self._follower, self._unplayed = Follower(), unplayed_bars(tune)
        self._tap: Callable[[int], None] = self._point_at  # the same each time, for kept rows

    def display(self) -> Display:
        return self._display

    def enter(self) -> None:
        self.session.sound.set_levels(self._choices.current.levels)

    def leave(self) -> None:
        self.stop()
        self.session.sound.set_levels(None)

    def press(self, key: str, shift: bool) -> None:
        if key == "P":
            self.session.once(self.stop if self.is_playing else self.play)()

    def bar(self, subtitle: str) -> ft.Control:
        return top_bar(self.session, self._title, subtitle, self._back)

    def more(self) -> list[ft.Control]:
        """Panels below the band's."""
        return []

    def keep_part(self, instrument: str, clef: str) -> None:
        """The player has chosen another part."""

    def keep_fretboard(self, fretboard: str, hand: str) -> None:
        """The player has chosen other diagrams, or none."""

    def arrive_at(self, moment: Moment | None) -> None:
        self.moment = moment

    def draw(self) -> ft.Control:
        session, frame, chosen = self.session, self.session.frame, self._choices.current
        if self.is_choosing and not frame.wide:
            done = partial(setattr, self, "is_choosing", False)
            sections = [showing_pills(chosen, self._change), *self._panels(frame.width - 24)]
            footer = button("Done", done, primary=True)
            return scrolling_page(session, self._title, sections, footer=footer, back=done)
        chart, _, chord = now = self._place()
        room = frame.height - BAR_HEIGHT - 12
        if frame.wide:
            sheet = self._sheet(now, frame.width - _SIDE - 36, room)
            below = [showing_pills(chosen, self._change), *self._panels(_SIDE)]
            side = [
                chord_panel(
                    chart, chord, chosen.showing, _SIDE, 200 if frame.height > 640 else 110
                ),
                self._play_button(),
                stacked(below, 8, expand=True, scroll=ft.ScrollMode.AUTO),
            ]
            body: ft.Control = ft.Row(
                [sheet, stacked(side, 8, width=_SIDE, height=room)], spacing=12
            )
        else:
            width = frame.width - 12
            choose = button(
                "Options",
                partial(setattr, self, "is_choosing", True),
                ft.Icons.TUNE,
                height=_BUTTON,
            )
            turn = SHOWINGS[(SHOWINGS.index(chosen.showing) + 1) % len(SHOWINGS)]
            show = icon_button(
                ft.Icons.SWAP_HORIZ, f"Show the {turn}", partial(self._change, showing=turn)
            )
            parts = [
                self._sheet(now, width, room - _LOW_PANEL - _BUTTON - 10),
                chord_panel(chart, chord, chosen.showing, width, _LOW_PANEL),
                ft.Row([choose, ft.Container(self._play_button(), expand=True), show], spacing=6),
            ]
            body = stacked(parts, 6)
        side_room = 12 if frame.wide else 6
        padded = ft.Container(body, padding=ft.Padding(side_room, 0, side_room, 0))
        return stacked([self.bar(self._subtitle(now.key)), padded], 0)

    def play(self) -> None:
        self.stop()
        self.is_playing = True
        self._task = self.session.start(self._play())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self.session.sound.stop()
        self._task, self.is_playing = None, False
        self.arrive_at(None)

    async def _play(self) -> None:
        sound, how = self.session.sound, self._how
        try:
            async for moment in moments(Performance(self._tune, how), sound.start, sound.extend):
                self.arrive_at(moment)
        finally:
            if self._task is asyncio.current_task():
                self._task = None  # so that the last chord rings on
                self.stop()

    def _play_button(self) -> ft.Control:
        label, icon, action = "Play", ft.Icons.PLAY_ARROW, self.play
        if self.is_playing:
            label, icon, action = "Stop", ft.Icons.STOP, self.stop
        once = self.session.once(action)
        return button(label, once, icon, True, size=19, height=_BUTTON, autofocus=True)

    def _subtitle(self, key: str) -> str:
        how = self._how
        if not self.moment:
            feel = how.feel_for(self._tune).title()
            return (
                "Count-in" if self.is_playing else f"{key} · {feel} · {how.tempo_for(self._tune)}"
            )
        timed = self.moment.timed
        of = f" of {how.choruses}" if how.choruses else ""
        return f"Chorus {timed.chorus + 1}{of} · {key} · {timed.tempo}"

    @property
    def _tune(self) -> Tune:
        """In the chosen key."""
        return self._in_key(self._choices.current.key)

    @property
    def _how(self) -> Arrangement:
        return self._choices.current.arrangement(self._tune)

    def _sheet(self, now: ChartPlace, width: float, room: float) -> ft.Control:
        how = self._how
        if self.is_playing:
            return moving_sheet(now, how, self.moment, width, room)
        looped: set[int] = set()
        if how.loop and not isinstance(now.chart, SoloChart):
            looped = {bar.written for bar in bars_in_chorus(self._tune, how, 0)}
        sheet = whole_chart(now.chart, width, room, now.lit, looped, self._tap)
        parts = [*(caution(f"{said.capitalize()}.") for said in self._unplayed[:1]), sheet]
        return ft.Column(parts, width=width, height=room, scroll=ft.ScrollMode.AUTO)

    def _place(self) -> ChartPlace:
        wide, pointed = self.session.frame.wide, None if self.is_playing else self.pointed
        return self._follower.place(
            self._tune, self._how, self._display, wide, self.moment, pointed
        )

    def _panels(self, width: float) -> Sequence[ft.Control]:
        part = [
            part_menu(self._display, self._choose_part, (width - 42) / 2),
            fretboard_menu(self._display, self._choose_fretboard, width - 34, "No chord diagrams"),
        ]
        chosen = self._choices.current
        return [
            *band_choices(self._written, chosen, self._change, self._display, part, width),
            *self.more(),
        ]

    def _point_at(self, place: int) -> None:
        """Another tap on a bar goes on to its next chord."""
        index = self.pointed[1] + 1 if self.pointed and place == self.pointed[0] else 0
        self.pointed = place, index
        chart, chosen = self._place().chart, self._choices.current
        sounding = chart_of(self._tune, Display())
        bar = chart.bars[place] if isinstance(chart, SoloChart) else sounding.bar_at(place)
        if chord := bar.chords[index % len(bar.chords)].chord:
            self.session.sound.play_chord(chord)
        if self._how.loop and not isinstance(chart, SoloChart):
            last = min(len(self._tune.bars), place + 1 + chosen.loop_to - chosen.loop_from)
            self._choices.change(loop_from=place + 1, loop_to=last)

    def _choose_part(self, instrument: str, clef: str) -> None:
        self._display = replace(self._display, instrument=instrument, clef=clef)
        self.notify()
        self.keep_part(instrument, clef)

    def _choose_fretboard(self, fretboard: str, hand: str) -> None:
        self._display = replace(self._display, fretboard=fretboard, hand=hand)
        self.notify()
        self.keep_fretboard(fretboard, hand)

    def _change(self, **changes: Any) -> None:
        self.notify()
        try:
            self._choices.change(**changes)
        finally:  # on a full disk, it still holds for now
            self.session.sound.set_levels(self._choices.current.levels)
            if changes.keys() - _WHILE_IT_PLAYS:
                self.pointed = None
                if self.is_playing:
                    self.play()
