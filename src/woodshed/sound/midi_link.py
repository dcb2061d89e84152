"""A connection to one MIDI port that mends itself when the port goes and comes back."""

import threading
from collections.abc import Callable

from mido import Message

from woodshed.sound.midi_messages import Key
from woodshed.sound.midi_ports import NO_ANSWER
from woodshed.sound.midi_process import SECONDS_TO_ANSWER, DriverProcess

SECONDS_BETWEEN_RESTARTS = 0.5


class Link:
    def __init__(self, name: str, on_change: Callable[["Link"], None]) -> None:
        """`on_change` is called on the link's thread, for each change after the first attempt."""
        self.name = name
        self.connected = False
        self.problem = NO_ANSWER
        self._on_change = on_change
        self._driver: DriverProcess | None = None
        self._struck: set[Key] = set()
        self._lock = threading.Lock()
        self._tried = threading.Event()
        self._closed = threading.Event()

    def open(self) -> None:
        """Returns after the first attempt. If that failed, the link goes on trying."""
        threading.Thread(target=self._keep_open, name="midi-link", daemon=True).start()
        self._tried.wait(SECONDS_TO_ANSWER)
        self._tried.set()

    def send(self, message: Message) -> None:
        with self._lock:
            driver = self._driver if self.connected else None
            if driver and message.type == "note_on":
                self._struck.add(Key(message.channel, message.note))
        if driver:
            driver.send(message.hex())

    def close(self) -> None:
        """The driver releases whatever still sounds."""
        with self._lock:
            self._closed.set()
            self.connected = False
            driver = self._driver
        if driver:
            driver.finish()

    def _keep_open(self) -> None:
        while not self._closed.is_set():
            if driver := self._start_driver():
                for report in driver.reports():
                    if "opened" in report:
                        self._resume(driver, report["opened"])
                    else:
                        self.problem = report["problem"]
                    self._tried.set()
                self._set_connected(False)
                driver.finish()
            self._tried.set()
            self._closed.wait(SECONDS_BETWEEN_RESTARTS)

    def _start_driver(self) -> DriverProcess | None:
        with self._lock:
            try:
                self._driver = None if self._closed.is_set() else DriverProcess("hold", self.name)
            except (OSError, ValueError):
                self._driver = None
            return self._driver

    def _resume(self, driver: DriverProcess, name: str) -> None:
        # Nobody knows which releases got through as the port went, so repeat them all.
        for key in self._struck:
            driver.send(key.note_off().hex())
        self.name = name
        self._set_connected(True)

    def _set_connected(self, connected: bool) -> None:
        with self._lock:
            if self._closed.is_set() or connected == self.connected:
                return
            self.connected = connected
        if self._tried.is_set():
            self._on_change(self)
