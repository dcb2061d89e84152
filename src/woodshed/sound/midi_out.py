"""Plays Phrases and single notes to a MIDI port, in time."""

import atexit
import heapq
import itertools
import logging
import threading
import time
from collections.abc import Callable
from typing import Self

from mido import Message

from woodshed.errors import quoted
from woodshed.music.phrase import Phrase
from woodshed.sound.midi_link import Link
from woodshed.sound.midi_messages import (
    Key,
    Keyboard,
    Stroke,
    is_for_band,
    program_changes,
    strokes,
)
from woodshed.sound.midi_ports import VIRTUAL_PORT, MidiError, find_port, means_virtual

LIVE_FINGER = "live"
# On Windows, Ctrl-C cannot interrupt a wait for a lock.
SECONDS_BETWEEN_INTERRUPTS = 0.1
SECONDS_TO_FLUSH = 1.0


class MidiOut:
    """Safe on any thread. Choosing a port, `disconnect`, `wait` and `close` block; no others do.

    What is played while no port is connected is dropped.
    """

    def __init__(self, on_change: Callable[[str], None] | None = None) -> None:
        """`on_change` gets a notice, on another thread, when the port is lost or comes back."""
        self._on_change = on_change
        self._link: Link | None = None
        self._keyboard = Keyboard()
        self._schedule: list[tuple[float, int, Stroke]] = []
        self._order = itertools.count()
        self._outbox: list[Message] = []
        self._sending = False
        self._closed = False
        self._state = threading.Condition()
        self._choosing = threading.RLock()
        threading.Thread(target=self._send_when_due, name="midi-out", daemon=True).start()
        atexit.register(self.close)

    @property
    def name(self) -> str | None:
        """The chosen port, even while it is unplugged."""
        link = self._link
        return link.name if link else None

    @property
    def connected(self) -> bool:
        link = self._link
        return link is not None and link.connected

    def connect(self, name: str) -> None:
        """Play to the port that `name` is all or part of. On MidiError the old port is kept."""
        with self._choosing:
            if self._closed:
                raise MidiError("The MIDI output has been closed.")
            name = find_port(name)
            # Opening a virtual port again would cut the DAW off.
            if name == self.name and self.connected:
                return
            link = Link(name, self._announce)
            link.open()
            if not link.connected:
                link.close()
                raise MidiError(link.problem)
            self._switch_to(link)

    def wait_for(self, name: str) -> None:
        """Play to the port with this full name, now or whenever it appears."""
        name = VIRTUAL_PORT if means_virtual(name) else name
        with self._choosing:
            if not self._closed and name != self.name:
                link = Link(name, self._announce)
                self._switch_to(link)
                link.open()

    def disconnect(self) -> None:
        with self._choosing:
            self._switch_to(None)

    def play(self, phrase: Phrase, volume: float = 1.0) -> None:
        """Start the phrase now, over whatever is playing. `volume` scales the velocities."""
        played = strokes(phrase, volume)
        # Chosen each time, as the device may have been reset. A lone piano leaves its sound alone.
        channels = {stroke.key.channel for stroke in played} if is_for_band(phrase) else set()
        with self._state:
            if self.connected:
                self._outbox += program_changes(channels)
                now = time.monotonic()
                for stroke in played:
                    heapq.heappush(self._schedule, (now + stroke.time, next(self._order), stroke))
                self._state.notify_all()

    def note_on(self, pitch: int, velocity: int, channel: int = 0) -> None:
        key = Key(channel, pitch)
        with self._state:
            if key.exists and self.connected:
                stroke = Stroke(0.0, key, min(velocity, 127), LIVE_FINGER)
                self._outbox += self._keyboard.messages_for(stroke)
                self._state.notify_all()

    def note_off(self, pitch: int, channel: int = 0) -> None:
        self.note_on(pitch, 0, channel)

    def stop(self) -> None:
        """Drop everything scheduled, and release everything that sounds."""
        with self._state:
            self._schedule.clear()
            self._outbox += self._keyboard.release_all()
            self._state.notify_all()

    def wait(self) -> None:
        """Return when everything scheduled has been sent, or the port is lost."""
        with self._state:
            while not self._is_idle():
                self._state.wait(SECONDS_BETWEEN_INTERRUPTS)

    def close(self) -> None:
        with self._choosing:
            self._switch_to(None)
            with self._state:
                self._closed = True
                self._state.notify_all()
        atexit.unregister(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _is_idle(self) -> bool:
        return self._closed or not (self._schedule or self._outbox or self._sending)

    def _switch_to(self, link: Link | None) -> None:
        with self._state:
            self.stop()
            self._state.wait_for(self._is_idle, SECONDS_TO_FLUSH)
            old, self._link = self._link, link
            # Anything played during that wait was meant for the old port.
            self.stop()
            self._outbox.clear()
        if old:
            old.close()

    def _announce(self, link: Link) -> None:
        with self._state:
            if link is not self._link:
                return
            if not link.connected:
                self.stop()
        change = "is connected" if link.connected else "was disconnected"
        try:
            if self._on_change:
                self._on_change(f"MIDI port {quoted(link.name, limit=100)} {change}.")
        except Exception:
            # The link's thread must live on, to pick the port up again.
            logging.getLogger(__name__).exception("A MIDI notice could not be shown")

    def _send_when_due(self) -> None:
        while True:
            with self._state:
                self._sending = False
                self._state.notify_all()
                self._wait_for_messages()
                if self._closed:
                    return
                link, messages, self._outbox = self._link, self._outbox, []
                self._sending = True
            # Outside the lock, so that a stalled port cannot stall a caller.
            if link:
                for message in messages:
                    link.send(message)

    def _wait_for_messages(self) -> None:
        while not self._closed:
            now = time.monotonic()
            while self._schedule and self._schedule[0][0] <= now:
                self._outbox += self._keyboard.messages_for(heapq.heappop(self._schedule)[2])
            if self._outbox:
                return
            self._state.wait(min(self._schedule[0][0] - now, 60.0) if self._schedule else None)
