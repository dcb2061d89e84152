"""Single notes in this page's browser, for as long as their keys are down."""

import asyncio
from concurrent.futures import Future
from contextlib import suppress

import flet as ft
from flet_audio import Audio, ReleaseMode

from woodshed.music.phrase import Phrase, Tone
from woodshed.sound.clips import Clips
from woodshed.ui.speakers import clip_address, load

_VOICES = 10
_LONGEST_NOTE = 3.0
# Every key is one clip, so that a browser fetches it once. A softer blow turns the volume down.
_VELOCITY = 100
_SHORTEST_NOTE, _SECONDS_TO_LOAD = 0.12, 1.0
# A player has no fade, and stopping it dead would click.
_DAMPING, _SECONDS_A_STEP = (0.6, 0.3, 0.12, 0.03), 0.025


class _Voice:
    def __init__(self, page: ft.Page, name: str, volume: float) -> None:
        self._page, self.name = page, name
        self.pitch: int | None = None  # while its key is down
        self._ending: Future[None] | None = None
        self._struck_at, self._loaded = page.loop.time(), asyncio.Event()
        self._audio = Audio(
            clip_address(name), True, volume, release_mode=ReleaseMode.STOP, on_loaded=self._begin
        )

    def strike(self, name: str, volume: float) -> None:
        if self._ending:
            self._ending.cancel()
        loaded, self.name, self._struck_at = name == self.name, name, self._page.loop.time()
        load(self._audio, clip_address(name), volume)
        if loaded:
            self._page.run_task(self._replay)
        else:
            self._loaded.clear()

    def damp(self) -> None:
        if self.pitch is not None:
            self.pitch, self._ending = None, self._page.run_task(self._fade)

    def forget(self) -> None:
        self._audio.autoplay = False
        self._audio.update()

    def _begin(self) -> None:
        self._struck_at = self._page.loop.time()
        self._loaded.set()

    async def _replay(self) -> None:
        with suppress(RuntimeError):  # the page was closed before it answered
            await self._audio.play()

    async def _fade(self) -> None:
        with suppress(TimeoutError):  # a short note must be heard even if it was slow to fetch
            await asyncio.wait_for(self._loaded.wait(), _SECONDS_TO_LOAD)
        await asyncio.sleep(self._struck_at + _SHORTEST_NOTE - self._page.loop.time())
        volume = self._audio.volume
        with suppress(RuntimeError):
            for share in _DAMPING:
                self._audio.volume = volume * share
                self._audio.update()
                await asyncio.sleep(_SECONDS_A_STEP)
            await self._audio.pause()


class Voices:
    def __init__(self, page: ft.Page, clips: Clips) -> None:
        self._page, self._clips = page, clips
        self._voices: list[_Voice] = []  # the least lately struck first

    def strike(self, pitch: int, velocity: int, channel: int, volume: float) -> None:
        name = self._clips.add(Phrase((Tone(0, _LONGEST_NOTE, pitch, _VELOCITY, channel),)))
        volume *= min(1.0, velocity / _VELOCITY) ** 1.5
        voice = next((voice for voice in self._voices if voice.name == name), None)
        if voice is None and len(self._voices) < _VOICES:
            voice = _Voice(self._page, name, volume)
        else:
            voice = voice or min(self._voices, key=lambda voice: voice.pitch is not None)
            self._voices.remove(voice)
            voice.strike(name, volume)
        voice.pitch = pitch
        self._voices.append(voice)

    def damp(self, pitch: int) -> None:
        for voice in self._voices:
            if voice.pitch == pitch:
                voice.damp()

    def stop(self) -> None:
        for voice in self._voices:
            voice.damp()

    def forget(self) -> None:
        """The page has gone. If it is reloaded, it must not strike its last notes again."""
        for voice in self._voices:
            voice.forget()
