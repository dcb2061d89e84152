"""Changes: setting up a progression, playing it over the band, and how it went."""

import asyncio
from bisect import bisect
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import flet as ft

from woodshed.music.grooves import TEMPOS, Feel
from woodshed.practice.changes import (
    ChangesRun,
    PlayInTime,
    TimedKeys,
    UntimedChanges,
    backing,
    mark_in_time,
    tune_backing,
)
from woodshed.practice.preferences import Preferences
from woodshed.practice.progressions import BEATS, KEY_COUNTS, OWN, PROGRESSIONS, Change, bar_starts
from woodshed.practice.today import PersonalPractice
from woodshed.sound.chord_collector import PlayedChord
from woodshed.sound.playback import Playback
from woodshed.store.settings import LATENCIES
from woodshed.theory.display import Display
from woodshed.theory.grading import is_on_the_way
from woodshed.tunes.tune import Tune
from woodshed.ui.keys.keys import KeyEvent, Keys
from woodshed.ui.keys.piano import height_to_play
from woodshed.ui.practice.pieces import (
    RIGHT,
    WIDEST,
    WRONG,
    full_page,
    outcome,
    paper,
    remark,
    tally,
    width_for,
)
from woodshed.ui.practice.playing_form import chord_keys, fretboard_for, lights, piano_height
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.tunes.chart import chart_of, following_chart
from woodshed.ui.widgets.arranging import CENTRE, described, flowing, panel, stacked
from woodshed.ui.widgets.buttons import button
from woodshed.ui.widgets.chrome import scrolling_page, top_bar
from woodshed.ui.widgets.inputs import choice, stepper
from woodshed.ui.widgets.words import counted, display, one_line, text

_KEYS = dict(zip(KEY_COUNTS, ("C only", "Four keys", "All twelve"), strict=True))
_WAYS = {True: "Wait for me", False: "In time"}
_ABOUT = {
    True: "The band plays each chord's bar, and waits until you have it.",
    False: "After four clicks, a chord counts from an eighth before its bar until beat 3.",
}
_ACROSS = 4


class ChangesScreen(Screen):
    """Changes, from its set-up to its result."""

    run: ChangesRun | None = None
    playing = False
    beat: int | None = None  # from the first click of the count-in

    def __init__(self, session: PageSession, practice: PersonalPractice, back: str) -> None:
        super().__init__(session)
        self._practice, self._lesson, self._back = practice, practice.lesson_for_changes(), back
        self._display = session.display_for(practice.person_id, self._lesson.display)
        self._keys = Keys(session, self._hear_key, self._hear_chord)
        # While it is playing, there is one of these two.
        self._untimed: UntimedChanges | None = None
        self._timed: tuple[TimedKeys, Playback] | None = None
        self._task: asyncio.Task[None] | None = None

    def display(self) -> Display:
        return self._display.at_concert_pitch  # a piano does not transpose

    def enter(self) -> None:
        self._keys.open()

    def leave(self) -> None:
        self._keys.close()
        self._stop()

    def draw(self) -> ft.Control:
        session, run = self.session, self.run
        if run and self.playing:
            return self._stage(run)
        again = "Go again" if run else "Start"
        start = button(again, session.once(self._start), ft.Icons.PLAY_ARROW, True, autofocus=True)
        if run and run.results:
            change = button("Change the setup", partial(setattr, self, "run", None), ft.Icons.TUNE)
            score, *missed = outcome(session, run.results, run.missed, len(run.changes))
            ways_on = flowing([start, change], alignment=ft.MainAxisAlignment.CENTER)
            sections = [score, ways_on, *missed]
            return scrolling_page(session, "Changes", sections, WIDEST, back=self._back)
        setup = _setup(session, self._practice.preferences, self._prefer, bool(self._lesson.tune))
        return scrolling_page(session, "Changes", setup, WIDEST, start, self._back)

    def _stage(self, run: ChangesRun) -> ft.Control:
        session, waiting = self.session, self._untimed
        wide, width, last = session.frame.wide, width_for(session), run.last
        missed = last if last and not last.correct else None
        question = PlayInTime(run.change.chord, self._lesson.voicing)
        lit = lights(question, waiting.tried) if waiting and missed else None
        actions = [button("Stop", session.once(self._stop), expand=True)]
        if waiting:
            check = session.once(lambda: self._try(self._keys.held))
            actions.append(button("Check", check, primary=True, expand=True, autofocus=True))
        beat = BEATS * (run.change.bar + 1) if waiting else self.beat
        advice = [self._advice(question)] if waiting and (wide or not missed) else []
        if tune := self._tune:
            sheet = self._chart(tune, run, width - 22)
        else:
            sheet = _lead_sheet(run, beat, not waiting, width - 22, wide)
        parts = [
            tally(run.results, len(run.changes)),
            paper([*sheet, *advice]),
            *([remark(missed.reason, False, wide)] if missed else []),
            chord_keys(session, self._keys, question, self.display(), width, lit),
            ft.Row(actions, spacing=6),
        ]
        tempo = self._practice.preferences.tempo
        how = "The band waits for you" if waiting else f"{tempo} beats a minute"
        if self._display.instrument != "C":
            how = f"At concert pitch · {how}"
        bar = top_bar(session, "Changes", how, self._back)
        return full_page(session, bar, stacked(parts, 10 if wide else 6))

    @property
    def _tune(self) -> Tune | None:
        return self._lesson.tune if self._practice.preferences.progression == OWN else None

    def _chart(self, tune: Tune, run: ChangesRun, width: float) -> list[ft.Control]:
        frame, bar, words = self.session.frame, run.change.bar, run.change.chord.pretty
        if not self._untimed:
            beat = (self.beat or 0) - (self._timed[0].count_in if self._timed else 1)
            bar = min(len(tune.chorus) - 1, max(0, bisect(bar_starts(tune), beat) - 1))
            words = "Count-in" if beat < 0 else f"Bar {bar + 1} of {len(tune.chorus)}"
        keys = height_to_play(piano_height(frame.wide), frame)
        room = frame.height - keys - (310 if frame.wide else 258)
        chart = chart_of(tune, self.display())
        lit = tune.chorus[bar].written
        return [display(words, 20, theme.INK), following_chart(chart, width, max(80, room), lit)]

    def _advice(self, question: PlayInTime) -> ft.Control:
        keys = counted(question.key_count, "key")
        words = f"Press its {keys}, and the band goes on. With fewer, tap Check."
        if fretboard_for(question, self.display()):
            words = "Tap its notes, and the band goes on."
        if name := self._keys.midi_name:
            words = f"Play it on {name}, and the band goes on."
        return text(words, 15, theme.SOFT_INK, text_align=ft.TextAlign.CENTER)

    def _feel(self) -> Feel:
        return Feel(self.session.settings.groove, self._practice.preferences.tempo)

    def _prefer(self, **changes: Any) -> None:
        self._practice.prefer(**changes)
        self.notify()

    def _start(self) -> None:
        self.run = run = self._practice.changes(self._lesson)
        self._set_playing(True)
        self.beat, self._keys.latching = None, self._practice.preferences.wait
        if self._practice.preferences.wait:
            self._untimed = UntimedChanges(run, self._lesson.voicing)
            self._wait_for(run.change)
        else:
            self._task = self.session.start(self._keep_time(run))

    def _set_playing(self, playing: bool) -> None:
        self.playing = self._keys.typed = playing
        self._timed = self._untimed = None

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._set_playing(False)
        self._keys.clear()
        self.session.sound.stop()

    async def _keep_time(self, run: ChangesRun) -> None:
        session, feel = self.session, self._feel()
        try:
            if tune := self._tune:
                phrase, count_in = await session.jobs.run(tune_backing, tune, feel.beats_a_minute)
            else:
                phrase, count_in = await session.jobs.run(backing, run.changes, feel), BEATS
            playback = session.sound.start(phrase)
            keys = TimedKeys(feel.beats_a_minute, self._lesson.voicing, count_in)
            self._timed = keys, playback
            async for beat in mark_in_time(run, keys, playback.until, session.keyboards.catch_up):
                self.beat = beat
                self.notify()
            if run.is_abandoned:
                session.sound.stop()
            if run.has_unmarked:
                session.tell("No keys were played, so those bars were not marked.")
        finally:
            self._set_playing(False)

    def _wait_for(self, change: Change) -> None:
        self._keys.clear()
        self._keys.unfinished = lambda keys: is_on_the_way(change.chord, keys, self._lesson.voicing)
        self.session.sound.play(backing([change], self._feel(), count_in=False))

    def _try(self, keys: Iterable[int]) -> None:
        if not (self.run and self._untimed):
            return
        mark = self._untimed.try_keys(keys)
        self._keys.clear()
        if self.run.finished:
            self._set_playing(False)
        elif mark.correct:
            self._wait_for(self.run.change)
        self.notify()

    def _hear_key(self, event: KeyEvent) -> None:
        tapped, held = event.down and not event.midi, self._keys.held
        if self._timed:
            keys, playback = self._timed
            (keys.press if event.down else keys.release)(event.pitch, playback.seconds_at(event.at))
        elif self._untimed and tapped and self._untimed.question.is_ready(held):
            self._try(held)

    def _hear_chord(self, played: PlayedChord) -> None:
        if self._untimed and not self._untimed.fills_out_the_last(played.keys):
            self._try(played.keys)


def _setup(
    session: PageSession, chosen: Preferences, prefer: Callable[..., object], has_tune: bool
) -> list[ft.Control]:
    def set_latency(latency: int) -> None:
        session.screen.notify()
        session.change_settings(latency=latency)

    titles = {name: title for name, (title, _) in PROGRESSIONS.items()}
    titles |= {OWN: "The whole tune"} if has_tune else {}
    what = [choice("Progression", titles, chosen.progression, lambda p: prefer(progression=p))]
    if chosen.progression != OWN:
        what.append(choice("Round the keys", _KEYS, chosen.keys, lambda keys: prefer(keys=keys)))
    how = [
        choice("Timing", _WAYS, chosen.wait, lambda wait: prefer(wait=wait), _ABOUT[chosen.wait]),
        stepper("Tempo", chosen.tempo, "bpm", TEMPOS, 10, lambda tempo: prefer(tempo=tempo)),
    ]
    if not chosen.wait:
        how += [
            stepper("Latency", session.settings.latency, "ms", LATENCIES, 20, set_latency),
            text("Raise it if you are marked late, as with wireless headphones.", 14, theme.MUTED),
        ]
    horns = text("This marks keys and frets. On any other instrument, play along.", 15)
    along = button("Play along with a tune", partial(session.go, "/tunes"), ft.Icons.QUEUE_MUSIC)
    return [panel("What to play", what), panel("How", how), panel("", [horns, flowing([along])])]


def _lead_sheet(
    run: ChangesRun, beat: int | None, in_time: bool, width: float, wide: bool
) -> list[ft.Control]:
    """`beat` counts from the first click, and is None until then."""
    now = -1 if beat is None else beat // BEATS - 1
    bars = run.changes[-1].bar + run.changes[-1].bars
    first = min(max(0, now), bars - 1) // _ACROSS * _ACROSS
    lines = [
        ft.Row(
            [
                _bar(run, bar, bar == now, width / _ACROSS, wide)
                for bar in range(start, min(bars, start + _ACROSS))
            ],
            spacing=0,
        )
        for start in range(first, min(bars, first + 2 * _ACROSS), _ACROSS)
    ]
    gap = ft.Container(height=8 if wide else 2)
    return [*([_beats(beat, wide)] if in_time else []), gap, *lines]


def _beats(beat: int | None, wide: bool) -> ft.Control:
    size = 26 if wide else 18
    if beat is None or beat < BEATS:
        count = "Ready" if beat is None else "  ".join(map(str, range(1, beat + 2)))
        return display(count, size, theme.INK, height=size * 1.3)
    dots: list[ft.Control] = [
        ft.Container(
            width=size,
            height=size,
            shape=ft.BoxShape.CIRCLE,
            bgcolor=theme.INK if number == beat % BEATS else None,
            border=ft.Border.all(2, theme.INK),
        )
        for number in range(BEATS)
    ]
    return ft.Row(dots, spacing=size / 2, tight=True, height=size * 1.3)


def _bar(run: ChangesRun, bar: int, is_now: bool, width: float, wide: bool) -> ft.Control:
    index = max(index for index, change in enumerate(run.changes) if change.bar <= bar)
    change = run.changes[index]
    starts = change.bar == bar
    name = change.chord.pretty if starts else "%"
    size = min(40 if wide else 24, 1.55 * (width - 10) / len(name))
    face: list[ft.Control] = [
        ft.Container(one_line(display(name, size, theme.INK)), alignment=CENTRE)
    ]
    label = f"{'Now' if is_now else 'Bar'} {bar + 1}: {change.chord.title}"
    if starts and index < len(run.results):
        right = run.results[index]
        icon = ft.Icon(ft.Icons.CHECK if right else ft.Icons.CLOSE, size=size / 2, color=theme.INK)
        fill = RIGHT if right else WRONG
        face.append(ft.Container(icon, right=4, top=2, bgcolor=fill, shape=ft.BoxShape.CIRCLE))
        label += ", right" if right else ", missed"
    line = ft.BorderSide(2, theme.INK)
    box = ft.Container(
        ft.Stack(face),
        width=width,
        height=96 if wide else 54,
        margin=ft.Margin.symmetric(vertical=6 if wide else 2),
        bgcolor=theme.BRASS if is_now else None,
        border=ft.Border(left=ft.BorderSide.none() if bar % _ACROSS else line, right=line),
    )
    return described(label, box, container=True)
