"""Phrases in this page's browser."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

import flet as ft
from flet_audio import Audio, AudioState, AudioStateChangeEvent

from woodshed.music.phrase import Phrase
from woodshed.sound.clips import Clips

# One Audio plays one sound, so it takes a few for a note to ring on under the next.
_PLAYERS = 4
MOST_READY = 8
_MAY_RING_ON = 0.6
_SECONDS_TO_START = 4.0
_POSITION_CHECKS, _SECONDS_BETWEEN_CHECKS = 3, 0.04


def clip_address(name: str) -> str:
    return f"sound/{name}.wav"


class Player:
    def __init__(self, page: ft.Page) -> None:
        self._page = page
        self._wanted, self._seconds, self.held_until = False, 0.0, 0.0
        self._loaded: str | None = None  # a clip that has not been played yet
        self._playing = asyncio.Event()
        self._audio: Audio | None = None

    def load(self, name: str) -> None:
        self._set(self._new_address(name), autoplay=False)
        self._loaded = name

    def play(self, name: str, seconds: float, volume: float) -> None:
        self._wanted, self._seconds, self.held_until = True, seconds, 0.0
        self._playing.clear()
        # With a slash it is a new source to Flet, which starts it, but the same one to the
        # browser, which keeps it loaded. Calling `resume` would have to wait for the redraw.
        loaded = self._audio.src if self._audio and name == self._loaded else None
        source, self._loaded = f"/{loaded!s}" if loaded else self._new_address(name), None
        self._set(source, autoplay=True, volume=volume)

    def set_volume(self, volume: float) -> None:
        if self._audio:
            self._audio.volume = volume
            self._audio.update()

    async def started(self) -> None:
        """A browser that has not been tapped yet never starts, so this gives up in the end."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._playing.wait(), _SECONDS_TO_START)

    async def start_time(self) -> float:
        """Worked back from the position that was quickest to fetch. Flet's events run late."""
        readings = [(float("inf"), time.monotonic())]
        with suppress(RuntimeError, TimeoutError):
            for _ in range(_POSITION_CHECKS if self._playing.is_set() else 0):
                assert self._audio
                await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
                asked = time.monotonic()
                position = await asyncio.wait_for(self._audio.get_current_position(), 1)
                trip = time.monotonic() - asked
                if position and position.in_milliseconds:
                    readings.append((trip, asked + trip / 2 - position.in_milliseconds / 1000))
        return min(readings)[1]

    def stop(self) -> None:
        if self._wanted:
            self._wanted = False
            self._page.run_task(self._pause)

    def forget(self) -> None:
        self._wanted = False
        if self._audio:
            self._audio.autoplay = False
            self._audio.update()

    def _new_address(self, name: str) -> str:
        """A player starts when its source changes, so a repeat needs an address of its own."""
        address = clip_address(name)
        repeat = self._audio and str(self._audio.src).lstrip("/") == address
        return f"{address}?again" if repeat else address

    def _set(self, source: str, autoplay: bool, volume: float = 1.0) -> None:
        if self._audio:
            self._audio.src, self._audio.autoplay, self._audio.volume = source, autoplay, volume
            self._audio.update()
        else:
            self._audio = Audio(source, autoplay, volume, on_state_change=self._changed)

    async def _changed(self, event: AudioStateChangeEvent) -> None:
        if event.state == AudioState.PLAYING:
            self._playing.set()
            self.held_until = time.monotonic() + self._seconds
            if not self._wanted:  # it was still loading when it was stopped
                await self._pause()

    async def _pause(self) -> None:
        with suppress(RuntimeError):  # the page was closed before it answered
            if self._audio and not self._wanted:
                await self._audio.pause()


class Speakers:
    def __init__(self, page: ft.Page, clips: Clips) -> None:
        self._page, self._clips = page, clips
        self._players: list[Player] = []  # the least lately used first
        self._ready: dict[str, Player] = {}
        self._spare: list[Player] = []

    def load(self, phrases: Sequence[Phrase]) -> None:
        """Each of these will start without a fetch, until others are loaded in their place."""
        names = [self._clips.add(phrase) for phrase in phrases[:MOST_READY]]
        self._spare += [self._ready.pop(name) for name in list(self._ready) if name not in names]
        for name in names:
            if name not in self._ready:
                self._ready[name] = self._idle_player()
                self._ready[name].load(name)

    def play(self, phrase: Phrase, volume: float) -> Player:
        name, now = self._clips.add(phrase), time.monotonic()
        if len(self._players) == _PLAYERS:
            self._spare.append(self._players.pop(0))
            if name in self._ready:
                self._spare[-1].stop()
        player = self._ready.pop(name, None) or self._idle_player()
        player.play(name, phrase.length, volume)
        for other in self._players:
            if other.held_until - now > _MAY_RING_ON:
                other.stop()
        self._players.append(player)
        return player

    def set_volume(self, volume: float) -> None:
        for player in self._players:
            player.set_volume(volume)

    def stop(self) -> None:
        for player in self._players:
            player.stop()

    def forget(self) -> None:
        """The page has gone. If it is reloaded, it must not start its last sounds again."""
        for player in (*self._players, *self._spare):
            player.forget()

    def _idle_player(self) -> Player:
        return self._spare.pop() if self._spare else Player(self._page)
