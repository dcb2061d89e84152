"""A lesson's tune, with all that can be done with it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from woodshed.lessons.lesson import LessonError
from woodshed.lessons.library import Entry, Library, file_stem
from woodshed.music.grooves import TEMPOS
from woodshed.play.open_tables import GameStarter
from woodshed.play.registry import GAMES
from woodshed.play.tune_files import tune_file
from woodshed.practice.play_along import SavedChoices
from woodshed.practice.progressions import OWN
from woodshed.tunes.tune import Tune
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession
from woodshed.ui.tunes.play_along_screen import PlayAlongScreen
from woodshed.ui.widgets.arranging import flowing, panel
from woodshed.ui.widgets.buttons import small_button
from woodshed.ui.widgets.words import installed_only, text

_FILES = {"MIDI": ".mid", "MP3": ".mp3", "MusicXML": ".musicxml"}
_SHEETS = {"This chart": "lead-sheet", "C, B♭, E♭ and bass": "parts"}
_CHORUSES_IN_A_FILE = 3  # in place of round and round


class TuneScreen(PlayAlongScreen):
    """Playing along with a lesson's tune, whose chords can then be drilled, dealt or printed."""

    def __init__(
        self,
        session: PageSession,
        entry: Entry,
        person_id: int,
        choices: SavedChoices,
        starter: GameStarter,
        practise: Callable[..., object],
        choose: Callable[[str, str], object],
    ) -> None:
        """`practise` changes the person's choices for practice, and `choose` their display."""
        if not (entry.lesson and entry.lesson.tune):
            raise LessonError(f"{entry.title} has no tune: add one in the editor's Tune tab")
        shown = session.display_for(person_id, entry.lesson.display)
        super().__init__(session, entry.title, entry.lesson.tune, shown, choices)
        self._entry, self._lesson, self._starter = entry, entry.lesson, starter
        self._practise, self._choose = practise, choose

    def keep_part(self, instrument: str, clef: str) -> None:
        self._choose("instrument", instrument)
        self._choose("clef", clef)

    def keep_fretboard(self, fretboard: str, hand: str) -> None:
        self._choose("fretboard", fretboard)
        self._choose("hand", hand)

    def more(self) -> list[ft.Control]:
        session, go = self.session, self.session.go
        games = [
            small_button(kind.title, session.once(partial(self._deal, game)), ft.Icons.STYLE)
            for game, kind in GAMES.items()
        ]
        learning = [
            small_button("Drill its chords", partial(self._drill, "spell"), ft.Icons.SPELLCHECK),
            small_button("Play its chords", partial(self._drill, "play"), ft.Icons.MIC),
            small_button("Mark my playing", partial(self._drill, "changes"), ft.Icons.PIANO),
            *games,
        ]
        is_moved = self._tune is not self._written
        own_key = [
            text("The drill and the games are in the tune's own key.", 14, theme.MUTED)
        ] * is_moved
        edit = partial(go, f"/lessons/{self._entry.key}/edit?tab=tune")
        keeping = [
            *(
                small_button(name, None, ft.Icons.DOWNLOAD, url=self._file_url(suffix))
                for name, suffix in _FILES.items()
                if session.files.can_make(".wav" if suffix == ".mp3" else suffix)
            ),
            small_button("Edit a copy" if self._entry.built_in else "Edit", edit, ft.Icons.EDIT),
        ]
        sheets = [
            small_button(name, None, ft.Icons.PRINT, url=self._sheet_url(what))
            for name, what in _SHEETS.items()
            if session.files.can_make(".pdf")
        ]
        printing = (
            flowing(sheets, 6) if sheets else installed_only("Printed charts and audio files")
        )
        return [
            panel("Learn its chords", [flowing(learning, 6), *own_key]),
            panel("Take it with you", [flowing(keeping, 6), printing]),
        ]

    @property
    def _as_set(self) -> Tune:
        tune, chosen = self._tune, self._choices.current
        return replace(tune, tempo=chosen.tempo or tune.tempo, feel=chosen.feel or tune.feel)

    def _drill(self, skill: str) -> None:
        tempo = self._how.tempo_for(self._tune)
        in_time = {"progression": OWN, "tempo": min(TEMPOS[-1], max(TEMPOS[0], tempo))}
        self._practise(lesson=self._entry.name, **(in_time if skill == "changes" else {}))
        self.session.go(f"/practice/{skill}?tune={self._entry.key}")

    def _deal(self, game: str) -> None:
        library: Library = self._starter.library
        plan = self._starter.last_plan(game).with_lesson(self._entry.name, library)
        self.session.go(f"/game/{self._starter.start(plan)}")

    def _file_url(self, suffix: str) -> ft.Url:
        async def make() -> bytes:
            how, jobs = self._how, self.session.jobs
            # A file has one tempo.
            how = replace(how, choruses=how.choruses or _CHORUSES_IN_A_FILE, speed_up=0)
            if suffix != ".mp3":
                return await jobs.run(tune_file, self._as_set, how, suffix)
            self.session.soon(partial(self.session.tell, "The band is recording it…"))
            return await jobs.run_apart(tune_file, self._tune, how, suffix)

        return self.session.offer(file_stem(self._entry.title) + suffix, make)

    def _sheet_url(self, what: str) -> ft.Url:
        async def make() -> bytes:
            from woodshed.paper.sheets import sheet_pdf  # slow to load, and seldom needed

            lesson, paper = replace(self._lesson, tune=self._as_set), self.session.settings.paper
            return await self.session.jobs.run(sheet_pdf, lesson, what, paper, None, self._display)

        return self.session.offer(f"{file_stem(self._entry.title)}-{what}.pdf", make)
