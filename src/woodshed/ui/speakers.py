"""Sound in this page's browser."""

import time
from contextlib import suppress
from itertools import count

import flet as ft
from flet_audio import Audio

from woodshed.music.phrase import Phrase
from woodshed.sound.clips import Clips

# One Audio plays one sound, so it takes a few for a note to ring on under the next.
_PLAYERS = 3
_MAY_RING_ON = 0.6


class Speakers:
    def __init__(self, page: ft.Page, clips: Clips) -> None:
        self._page, self._clips = page, clips
        self._players: list[Audio] = []
        self._held_until: dict[int, float] = {}
        self._takes = count()

    def play(self, phrase: Phrase, volume: float) -> None:
        self.stop(sparing=_MAY_RING_ON)
        take = next(self._takes)
        index = take % _PLAYERS
        # A player starts when its source changes, so even a repeat needs a new address.
        source = f"sound/{self._clips.add(phrase)}.wav?take={take}"
        if index == len(self._players):
            self._players.append(Audio(src=source, autoplay=True, volume=volume))
        else:
            player = self._players[index]
            player.src, player.autoplay, player.volume = source, True, volume
            player.update()
        self._held_until[index] = time.monotonic() + phrase.length

    def set_volume(self, volume: float) -> None:
        for player in self._players:
            player.volume = volume
            player.update()

    def stop(self, sparing: float = 0.0) -> None:
        """Stops each sound that has more than `sparing` seconds to go."""
        for index, until in list(self._held_until.items()):
            if until - time.monotonic() > sparing:
                del self._held_until[index]
                self._page.run_task(self._pause, self._players[index])

    def forget(self) -> None:
        """The page has gone. If it is reloaded, it must not start its last sounds again."""
        self._held_until.clear()
        for player in self._players:
            player.autoplay = False
            player.update()

    async def _pause(self, player: Audio) -> None:
        with suppress(RuntimeError):  # the page was closed before it answered
            await player.pause()
