"""Sends a page's phrases to the speakers, the MIDI port or both."""

import asyncio
from collections.abc import Callable

import flet as ft

from woodshed.music.chords import chord_phrase
from woodshed.music.phrase import Phrase
from woodshed.theory.chord import Chord
from woodshed.ui.speakers import Speakers
from woodshed.ui.studio import Studio


class Sound:
    def __init__(self, page: ft.Page, studio: Studio) -> None:
        self._studio = studio
        self._speakers = Speakers(page, studio.clips)
        self._last: Phrase | None = None
        self._changes = 0

    def play(self, phrase: Phrase) -> None:
        if not phrase.tones:
            return
        self._last = phrase
        self._changes += 1
        settings, port = self._studio.settings, self._studio.port
        if settings.muted:
            return
        to_port = settings.output != "speakers" and port.connected
        if to_port:
            port.stop()
            port.play(phrase, settings.volume)
            self._studio.port_user = self
        if settings.output != "port" or not to_port:
            self._speakers.play(phrase, settings.volume)

    async def play_when_made(self, make: Callable[[], Phrase]) -> None:
        """For a long phrase. It is dropped if something else is played or stopped first."""
        changes = self._changes
        phrase = await asyncio.to_thread(make)
        if changes == self._changes:
            self.play(phrase)

    def play_chord(self, chord: Chord) -> None:
        self.play(chord_phrase(chord))

    def again(self) -> None:
        if self._last:
            self.play(self._last)

    def stop(self) -> None:
        self._changes += 1
        self._speakers.stop()
        if self._studio.port_user is self:
            self._studio.port.stop()

    def toggle_mute(self) -> None:
        self._speakers.stop()
        self._studio.port.stop()
        self._studio.change(muted=not self._studio.settings.muted)

    def set_volume(self, volume: float) -> None:
        self._speakers.set_volume(volume)
        self._studio.change(volume=volume, muted=False)

    def leave(self) -> None:
        self._speakers.forget()
        self.stop()
