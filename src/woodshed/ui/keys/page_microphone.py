"""The microphone of the device that a page is on, as its browser reports it: never its sound."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, Protocol

import flet as ft

from woodshed.practice.note_by_note import HeardNote
from woodshed.theory.display import CHOICES, Display

LEVELS = 5
_PROBLEMS = {
    "insecure": "Browsers offer the microphone only at an https address, or on the computer that "
    "runs Woodshed. This address is plain http, so use the keys.",
    "unsupported": "This browser cannot listen to a microphone. The keys still work.",
    "refused": "The browser did not allow the microphone. Allow it in this site's settings, "
    "beside the address, and try again. The keys still work.",
    "missing": "No microphone was found. Plug one in and try again, or use the keys.",
    "unplugged": "The microphone was disconnected. Plug it in and try again, or use the keys.",
    "failed": "The microphone would not start: another program may have it. The keys still work.",
}
_LONGEST_NOTE = 2.5  # seconds that are waited for: a string rings on, and a hum never ends
_BETWEEN_LOOKS = 0.1


class NoteListener(Protocol):
    """Whatever takes the notes that a page's microphone reports."""

    def hear_note(self, note: HeardNote) -> None: ...
    def follow_microphone(self) -> None: ...
    def is_paused(self) -> bool: ...


class TunerReading(NamedTuple):
    """What is sounding now. The page is deaf while the app's own sound may be in the room."""

    key: int | None = None
    cents: int = 0
    level: int = 0
    is_deaf: bool = False


class Tuner(ft.Observable):
    """Apart from the microphone, so that a reading redraws only the needle's panel."""

    reading = TunerReading()


class PageMicrophone(ft.Observable):
    """The state of a page's microphone, and the choices that its browser remembers."""

    def __init__(self, send: Callable[..., None], latency: Callable[[], float]) -> None:
        """`latency` gives how late the listener says that the app's sound is, in seconds."""
        self._send, self._latency = send, latency
        self.is_chosen = False
        self.instrument = ""  # in place of the one that chords are written for
        self.is_wanted = self.is_on = False
        self.problem = ""
        self.tuner = Tuner()
        self._listener: NoteListener | None = None
        self._note_at = self._deaf_at = float("-inf")

    @property
    def may_have_missed_a_note(self) -> bool:
        """One that began while the page was deaf or not yet listening, or the class paused."""
        return time.monotonic() < self._deaf_at + _LONGEST_NOTE

    def display(self, chosen: Display) -> Display:
        return replace(chosen, instrument=self.instrument or chosen.instrument)

    def choose(self, on: bool) -> None:
        self._send("choose microphone", choices={"on": on})
        self.learn_choices(on, self.instrument)

    def choose_instrument(self, instrument: str) -> None:
        self._send("choose microphone", choices={"instrument": instrument})
        self.instrument = instrument
        self._tell_listener()

    def open(self, listener: NoteListener) -> None:
        self._listener = listener

    def close(self) -> None:
        self._listener = None
        self.listen(False)

    def listen(self, wanted: bool) -> None:
        """Has the page take the microphone, or give it back."""
        if wanted != self.is_wanted:
            self.is_wanted, self.is_on, self.tuner.reading = wanted, False, TunerReading()
            self._send("listen", wanted=wanted, latency=self._latency())

    async def rest(self, seconds: float) -> None:
        """Waits until the player has been silent for this long, and not in a pause."""
        since = time.monotonic()
        while (now := time.monotonic()) < since + seconds:
            is_sounding = self.tuner.reading.key is not None and now < self._note_at + _LONGEST_NOTE
            if is_sounding or (self._listener and self._listener.is_paused()):
                since = now
            since = max(since, self._note_at)
            await asyncio.sleep(_BETWEEN_LOOKS)

    def learn_choices(self, on: bool, instrument: str) -> None:
        self.is_chosen, self.problem = on, ""
        self.instrument = instrument if instrument in CHOICES["instrument"] else ""
        if not on:
            self.listen(False)
        self._tell_listener()

    def learn_state(self, state: str) -> None:
        if not self.is_wanted:
            return
        self.is_on, self.tuner.reading = state == "on", TunerReading()
        self._deaf_at = time.monotonic()
        if state in _PROBLEMS:  # it is turned off, or every drill would say so again
            self.choose(False)
            self.problem = _PROBLEMS[state]

    def learn_reading(self, reading: TunerReading) -> None:
        if self.is_on:
            if reading.is_deaf or self.tuner.reading.is_deaf:
                self._deaf_at = time.monotonic()
            self.tuner.reading = reading

    def hear(self, note: HeardNote) -> None:
        if self.is_on and self._listener:
            self._note_at = time.monotonic()
            if self._listener.is_paused():
                self._deaf_at = self._note_at
            else:
                self._listener.hear_note(note)

    def _tell_listener(self) -> None:
        if self._listener:
            self._listener.follow_microphone()
