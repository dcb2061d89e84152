"""What all open pages share: the tables, the settings, the clips and the MIDI port."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from woodshed.classroom.school import School
from woodshed.lessons.draft import Draft
from woodshed.lessons.importing.imported import Imported
from woodshed.music.grooves import Feel
from woodshed.music.phrase import BAND, Drum, Phrase, Tone
from woodshed.notation.staff import staff_png
from woodshed.play.club import Club
from woodshed.sound.clips import Clips
from woodshed.sound.midi_out import MidiOut
from woodshed.sound.mixer import mix
from woodshed.store.settings import display_choices, load_settings, save_settings
from woodshed.theory.display import Display
from woodshed.ui.solo_sheets import SoloSheets
from woodshed.ui.uploads import Uploads


class Studio:
    def __init__(self, club: Club, midi_out: str | None = None) -> None:
        """A port named on the command line is used for this run, and is not remembered."""
        self.club = club
        self.school = School(club)
        self.clips = Clips()
        self.solos = SoloSheets()
        self.settings = load_settings(club.database)
        self.uploads = Uploads()
        self.drafts: dict[str, Draft] = {}  # unsaved work, by lesson
        self.last_import: Imported | None = None
        self.deleted_lesson: tuple[str, Path] | None = None  # its title, and where it went
        self.listeners: set[Callable[[str], None]] = set()  # called on any thread
        self.port = MidiOut(on_change=self._announce)
        self.port_user: object = None  # so that one tab's leaving does not cut off another
        if midi_out is not None:
            self.port.connect(midi_out)
            output = "both" if self.settings.output == "both" else "port"
            self.settings = replace(self.settings, output=output, midi_port=self.port.name)

    @property
    def port_is_missing(self) -> bool:
        return self.settings.output != "speakers" and not self.port.connected

    @property
    def feel(self) -> Feel:
        return Feel(self.settings.groove, self.settings.tempo)

    def display_for(self, person_id: int | None, lessons: object) -> Display:
        """A person's choices, over everyone's, over the lesson's."""
        people = dict.fromkeys([None, person_id])
        return Display.of(lessons, *(display_choices(self.club.database, who) for who in people))

    def change(self, **changes: Any) -> None:
        """Takes effect first: mute must work even when the disk is full."""
        self.settings = replace(self.settings, **changes)
        database = self.club.database
        save_settings(database, replace(load_settings(database), **changes))

    def play_to_port(self, phrase: Phrase, user: object = None) -> None:
        """It takes over from what the port was playing. With no port, or muted, it is dropped."""
        if not self.settings.muted:
            self.port.stop()
            self.port.play(phrase, self.settings.volume)
            self.port_user = user

    async def choose_output(self, output: str, port: str | None) -> None:
        if output == "speakers" or port is None:
            await asyncio.to_thread(self.port.disconnect)
        elif port == self.settings.midi_port:
            await asyncio.to_thread(self.port.wait_for, port)
        else:
            await asyncio.to_thread(self.port.connect, port)
        self.change(output=output, midi_port=port)

    def warm_up(self) -> None:
        """Does the slow first times while the browser is still loading."""
        if self.port_is_missing and self.settings.midi_port:
            self.port.wait_for(self.settings.midi_port)
            if not self.port.connected:
                self._announce(f'MIDI port "{self.settings.midi_port}" is not connected.')
        self.club.library.entries()
        staff_png(())
        mix(Phrase(tuple(Tone(0, 0.5, Drum.RIDE, channel=channel) for channel in BAND)))

    def close(self) -> None:
        self.school.close()
        self.port.close()
        self.clips.close()

    def _announce(self, notice: str) -> None:
        if not self.port.connected:
            notice += " Sound is on the speakers until it is back."
        for listener in list(self.listeners):
            listener(notice)
