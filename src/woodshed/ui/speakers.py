"""Phrases in this page's browser."""

import asyncio
import time
from contextlib import suppress

import flet as ft
from flet_audio import Audio, AudioState, AudioStateChangeEvent

from woodshed.music.phrase import Phrase
from woodshed.sound.clips import RING_SECONDS, Clips

# One Audio plays one sound, so it takes a few for a note to ring on under the next.
_PLAYERS = 4
_MAY_RING_ON = 0.6
_SECONDS_TO_START = 4.0
_POSITION_CHECKS, _SECONDS_BETWEEN_CHECKS = 3, 0.04


def clip_address(name: str, last: object = None) -> str:
    """A player starts when its source changes, so a repeat on the same one needs a new address."""
    address = f"sound/{name}.wav"
    return f"{address}?again" if address == last else address


def load(audio: Audio, address: str, volume: float) -> None:
    """It plays if the address is a new one."""
    if not audio.autoplay:  # sent ahead, as the page acts on a source before it reads further
        audio.autoplay = True
        audio.update()
    audio.src, audio.volume = address, volume
    audio.update()


class Player:
    def __init__(self, page: ft.Page, name: str, seconds: float, volume: float) -> None:
        self._page = page
        self._wanted, self._seconds, self.held_until = True, seconds, 0.0
        self._playing, self._asked_at = asyncio.Event(), time.monotonic()
        self.audio = Audio(
            src=clip_address(name), autoplay=True, volume=volume, on_state_change=self._changed
        )

    def play(self, name: str, seconds: float, volume: float) -> None:
        self._wanted, self._seconds, self.held_until = True, seconds, 0.0
        self._playing.clear()
        self._asked_at = time.monotonic()
        load(self.audio, clip_address(name, self.audio.src), volume)

    @property
    def silent_from(self) -> float:
        return max(self.held_until, self._asked_at + self._seconds) + RING_SECONDS

    async def started(self) -> None:
        """A browser that has not been tapped yet never starts, so this gives up in the end."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._playing.wait(), _SECONDS_TO_START)

    async def start_time(self) -> float:
        """Worked back from the position that was quickest to fetch. Flet's events run late."""
        readings = [(float("inf"), time.monotonic())]
        with suppress(RuntimeError, TimeoutError):
            for _ in range(_POSITION_CHECKS if self._playing.is_set() else 0):
                await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
                asked = time.monotonic()
                position = await asyncio.wait_for(self.audio.get_current_position(), 1)
                trip = time.monotonic() - asked
                if position and position.in_milliseconds:
                    readings.append((trip, asked + trip / 2 - position.in_milliseconds / 1000))
        return min(readings)[1]

    def stop(self) -> None:
        if self._wanted:
            self._wanted = False
            self._page.run_task(self._pause)

    def forget(self) -> None:
        self._wanted = self.audio.autoplay = False
        self.audio.update()

    async def _changed(self, event: AudioStateChangeEvent) -> None:
        if event.state == AudioState.PLAYING:
            self._playing.set()
            self.held_until = time.monotonic() + self._seconds
            if not self._wanted:  # it was still loading when it was stopped
                await self._pause()

    async def _pause(self) -> None:
        with suppress(RuntimeError):  # the page was closed before it answered
            if not self._wanted:
                await self.audio.pause()


class Speakers:
    def __init__(self, page: ft.Page, clips: Clips) -> None:
        self._page, self._clips = page, clips
        self._players: list[Player] = []  # the least lately used first

    def play(self, phrase: Phrase, volume: float) -> Player:
        name, now = self._clips.add(phrase), time.monotonic()
        # A new player costs Flet as much as a redraw does, so a silent one is used again.
        all_ring = not self._players or now < self._players[0].silent_from
        if all_ring and len(self._players) < _PLAYERS:
            player = Player(self._page, name, phrase.length, volume)
        else:
            player = self._players.pop(0)
            player.play(name, phrase.length, volume)
        for other in self._players:
            if other.held_until - now > _MAY_RING_ON:
                other.stop()
        self._players.append(player)
        return player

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
