"""Phrases rendered to WAV, kept by name until a browser fetches them."""

import asyncio
import hashlib
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor

from woodshed.music.phrase import Phrase
from woodshed.sound.wav import wav_bytes

_MOST_SECONDS = 900  # about 60 MB


class Clips:
    def __init__(self) -> None:
        self._clips: OrderedDict[str, tuple[Future[bytes], float]] = OrderedDict()
        self._renderer = ThreadPoolExecutor(max_workers=2, thread_name_prefix="clips")

    def add(self, phrase: Phrase) -> str:
        """Starts rendering it, off the caller's thread, and returns its name."""
        name = hashlib.sha256(repr(phrase).encode()).hexdigest()[:24]
        if name not in self._clips:
            self._clips[name] = self._renderer.submit(wav_bytes, phrase), phrase.length + 1
        self._clips.move_to_end(name)
        while len(self._clips) > 1 and sum(n for _, n in self._clips.values()) > _MOST_SECONDS:
            self._clips.popitem(last=False)
        return name

    async def wav(self, name: str) -> bytes | None:
        clip = self._clips.get(name)
        # Shielded, so that a browser that gives up does not cancel it for everyone.
        return await asyncio.shield(asyncio.wrap_future(clip[0])) if clip else None

    def close(self) -> None:
        self._renderer.shutdown(cancel_futures=True)
