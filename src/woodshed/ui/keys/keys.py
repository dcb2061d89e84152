"""What a screen holds to be played: one stream of keys, whichever keyboard they come from."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import flet as ft

from woodshed.music.phrase import PIANO
from woodshed.sound.gathering import ROLL_SECONDS, Gathering, Played
from woodshed.ui.visit import Visit

MIDDLE_C = 60
# The home row is the white keys, and the row above it the black.
TYPED_KEYS = "AWSEDFTGYHUJKOLP;"
_OCTAVE_KEYS = {"Z": -12, "X": 12}
_TYPED_OCTAVES = range(24, 97)
_VELOCITY = 84
_TAP_SECONDS = 0.4
_LATCHED_SECONDS = 1.0
# A release is lost if the window loses the focus while the key is down.
_LONGEST_HOLD = 8.0


@dataclass(frozen=True, slots=True)
class KeyEvent:
    """A key goes down or, at velocity 0, comes up. `at` is `time.monotonic()` on its arrival."""

    pitch: int
    velocity: int
    at: float
    midi: bool = False

    @property
    def down(self) -> bool:
        return self.velocity > 0


class Keys(ft.Observable):
    """Open it when the screen enters, close it when that leaves, and pass it `Screen.press`.

    While `latching`, a tap or a computer key stays down until it is pressed again, and makes no
    chord: the screen reads `held` when it is told to. A MIDI key never latches. `fewest` is how
    many keys the chord should have, so that a slow hand is not judged half-way.
    """

    def __init__(
        self,
        visit: Visit,
        on_key: Callable[[KeyEvent], object] | None = None,
        on_chord: Callable[[Played], object] | None = None,
        latching: bool = False,
        sounding: bool = True,
        channel: int = PIANO,
    ) -> None:
        self.latching, self.sounding, self.channel = latching, sounding, channel
        self.fewest = 3
        self.held: frozenset[int] = frozenset()
        self.typed_from = MIDDLE_C
        self._visit, self._on_key, self._on_chord = visit, on_key, on_chord
        self._open = False
        self._gathering = Gathering()
        self._rolling: asyncio.TimerHandle | None = None
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._latched: set[int] = set()
        self._ringing: set[int] = set()
        self._typed: dict[str, int] = {}
        self._listener: ft.KeyboardListener | None = None

    @property
    def midi_name(self) -> str | None:
        """The MIDI keyboard that plays this page, if there is one."""
        return None

    def open(self) -> None:
        self._open = True

    def close(self) -> None:
        self._open = False
        self.clear()
        for pitch in list(self._ringing):
            self._damp(pitch)

    def clear(self) -> None:
        """Starts afresh, as for a new question. No release is reported for what was down."""
        if self._rolling:
            self._rolling.cancel()
        self._gathering.clear()
        self._latched.clear()
        self._rolling, self.held = None, frozenset()

    def press(self, key: str) -> bool:
        """A key of the computer's went down. Returns whether it belongs to the piano."""
        if key in _OCTAVE_KEYS:
            if self.typed_from + _OCTAVE_KEYS[key] in _TYPED_OCTAVES:
                self.typed_from += _OCTAVE_KEYS[key]
        elif len(key) == 1 and key in TYPED_KEYS:
            self._typed[key] = self.typed_from + TYPED_KEYS.index(key)
            self.tap(self._typed[key])
            if not self.latching:
                self._visit.start(self._take_focus())
        else:
            return False
        return True

    def listening(self, content: ft.Control) -> ft.Control:
        """The page hears only of presses. Releases go to this control, while it has the focus."""

        def keep(event: ft.KeyDownEvent) -> None:
            if (pitch := self._typed.get(event.key)) and pitch in self.held - self._latched:
                self._after(_LONGEST_HOLD, pitch, self.lift)

        def let_go(event: ft.KeyUpEvent) -> None:
            if event.key in self._typed:
                with self._visit.guard():
                    self.lift(self._typed.pop(event.key))

        self._listener = ft.KeyboardListener(
            content, include_semantics=False, on_key_down=keep, on_key_up=let_go
        )
        return self._listener

    def tap(self, pitch: int) -> None:
        """A key that comes up by itself, unless it latches."""
        self.touch(pitch, _TAP_SECONDS)

    def touch(self, pitch: int, longest: float = _LONGEST_HOLD) -> None:
        if not self._open:
            return
        now = time.monotonic()
        if pitch in self._latched:
            self._latched.remove(pitch)
            self._damp(pitch)
            self._up(KeyEvent(pitch, 0, now))
            return
        if self.latching:
            self._latched.add(pitch)
            self._after(_LATCHED_SECONDS, pitch, self._damp)
        else:
            self._after(longest, pitch, self.lift)
        if self.sounding:
            self._ringing.add(pitch)
            self._visit.sound.strike(pitch, _VELOCITY, self.channel)
        self._down(KeyEvent(pitch, _VELOCITY, now))

    def lift(self, pitch: int) -> None:
        if pitch not in self._latched:
            self._damp(pitch)
            self._up(KeyEvent(pitch, 0, time.monotonic()))

    async def _take_focus(self) -> None:
        with suppress(RuntimeError):  # the piano is no longer on the page
            if self._listener:
                await self._listener.focus()

    def _down(self, event: KeyEvent) -> None:
        self._up(KeyEvent(event.pitch, 0, event.at, event.midi))
        self.held |= {event.pitch}
        if event.pitch not in self._latched:
            self._gathering.strike(event.pitch, event.at)
            if self._rolling:
                self._rolling.cancel()
            self._rolling = self._later(ROLL_SECONDS, self._settle)
        if self._on_key:
            self._on_key(event)

    def _up(self, event: KeyEvent) -> None:
        if event.pitch in self.held:
            self.held -= {event.pitch}
            if self._on_key:
                self._on_key(event)
            if not self._rolling:
                self._settle()

    def _settle(self) -> None:
        self._rolling = None
        played = self._gathering.settle(self.held - self._latched, self.fewest)
        if played and self._on_chord:
            self._on_chord(played)

    def _damp(self, pitch: int) -> None:
        if timer := self._timers.pop(pitch, None):
            timer.cancel()
        if pitch in self._ringing:
            self._ringing.remove(pitch)
            self._visit.sound.damp(pitch)

    def _after(self, seconds: float, pitch: int, action: Callable[[int], None]) -> None:
        if pitch in self._timers:
            self._timers[pitch].cancel()
        self._timers[pitch] = self._later(seconds, partial(action, pitch))

    def _later(self, seconds: float, action: Callable[[], None]) -> asyncio.TimerHandle:
        def guarded() -> None:
            with self._visit.guard():
                action()

        return asyncio.get_running_loop().call_later(seconds, guarded)
