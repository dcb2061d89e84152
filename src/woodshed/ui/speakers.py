"""Sound in this page's browser."""

import time
from contextlib import suppress
from itertools import count

import flet as ft
from flet_audio import Audio, AudioState, AudioStateChangeEvent

from woodshed.music.phrase import Phrase
from woodshed.sound.clips import Clips

# One Audio plays one sound, so it takes a few for a note to ring on under the next.
_PLAYERS = 4
_MAY_RING_ON = 0.6


class _Player:
    def __init__(self, page: ft.Page, source: str, seconds: float, volume: float) -> None:
        self._page = page
        self._wanted, self._seconds, self.held_until = True, seconds, 0.0
        self.audio = Audio(src=source, autoplay=True, volume=volume, on_state_change=self._changed)

    def play(self, source: str, seconds: float, volume: float) -> None:
        self._wanted, self._seconds, self.held_until = True, seconds, 0.0
        self.audio.src, self.audio.autoplay, self.audio.volume = source, True, volume
        self.audio.update()

    def stop(self) -> None:
        if self._wanted:
            self._wanted = False
            self._page.run_task(self._pause)

    def forget(self) -> None:
        self._wanted = self.audio.autoplay = False
        self.audio.update()

    async def _changed(self, event: AudioStateChangeEvent) -> None:
        if event.state == AudioState.PLAYING:
            self.held_until = time.monotonic() + self._seconds
            if not self._wanted:  # it was still loading when it was stopped
                await self._pause()

    async def _pause(self) -> None:
        with suppress(RuntimeError):  # the page was closed before it answered
            await self.audio.pause()


class Speakers:
    def __init__(self, page: ft.Page, clips: Clips) -> None:
        self._page, self._clips = page, clips
        self._players: list[_Player] = []
        self._takes = count()

    def play(self, phrase: Phrase, volume: float) -> None:
        now, take = time.monotonic(), next(self._takes)
        index = take % _PLAYERS
        for player in self._players[:index] + self._players[index + 1 :]:
            if player.held_until - now > _MAY_RING_ON:
                player.stop()
        # A player starts when its source changes, so even a repeat needs a new address.
        source = f"sound/{self._clips.add(phrase)}.wav?take={take}"
        if index == len(self._players):
            self._players.append(_Player(self._page, source, phrase.length, volume))
        else:
            self._players[index].play(source, phrase.length, volume)

    def set_volume(self, volume: float) -> None:
        for player in self._players:
            player.audio.volume = volume
            player.audio.update()

    def stop(self) -> None:
        for player in self._players:
            player.stop()

    def forget(self) -> None:
        """The page has gone. If it is reloaded, it must not start its last sounds again."""
        for player in self._players:
            player.forget()
