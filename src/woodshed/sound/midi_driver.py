"""The program that touches MIDI ports. `midi_process` starts it, and says why it is separate.

`list` reports the ports. `hold NAME` opens that port as soon as it is there, and sends it each
line of stdin as a message in hex. It ends when stdin closes, the port goes or it has waited long.
"""

import contextlib
import os
import queue
import signal
import sys
import threading
import time
from dataclasses import asdict
from typing import Any

from mido import Message

from woodshed.errors import quoted
from woodshed.sound.midi_messages import Key
from woodshed.sound.midi_ports import VIRTUAL_PORT, MidiError, Ports, same_device
from woodshed.sound.midi_process import report
from woodshed.sound.midi_system import MidiSystem

SECONDS_BETWEEN_CHECKS = 0.1
SECONDS_BETWEEN_ATTEMPTS = 0.5
# Each failure to reach a MIDI system leaks a few kilobytes, so a fresh driver takes over.
MOST_ATTEMPTS = 600
# JACK moves messages and connections once a cycle, and loses what is sent across a change.
SECONDS_TO_SETTLE = 0.05
SECONDS_TO_LINGER = 10


class Driver:
    def __init__(self) -> None:
        self._system: MidiSystem | None = None
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._sounding: set[Key] = set()

    def hold(self, name: str) -> None:
        signal.signal(signal.SIGTERM, lambda *_: self._lines.put(None))
        threading.Thread(target=self._read_stdin, daemon=True).start()
        if port := self._open_when_present(name):
            time.sleep(SECONDS_TO_SETTLE)
            report(opened=port.name)
            try:
                self._forward(port)
            finally:
                for key in self._sounding:
                    port.send(key.note_off())
                time.sleep(SECONDS_TO_SETTLE)
                self._close_system()
                port.close()
        self._close_system()

    def _close_system(self) -> None:
        if self._system:
            self._system.close()

    def _read_stdin(self) -> None:
        for line in sys.stdin:
            self._lines.put(line)
        if sys.platform != "win32":
            # If the app was killed, nobody else is left to end a driver that hangs on closing.
            signal.alarm(SECONDS_TO_LINGER)
        self._lines.put(None)

    def _open_when_present(self, name: str) -> Any:
        for _ in range(MOST_ATTEMPTS):
            try:
                self._system = self._system or MidiSystem()
                if name == VIRTUAL_PORT:
                    return self._system.open_output(name)
                if device := same_device(name, self._system.outputs_now()):
                    return self._system.open_output(device)
                report(problem=f"MIDI port {quoted(name, limit=100)} is not plugged in.")
            except MidiError as error:
                report(problem=str(error))
            with contextlib.suppress(queue.Empty):
                if self._lines.get(timeout=SECONDS_BETWEEN_ATTEMPTS) is None:
                    break
        return None

    def _forward(self, port: Any) -> None:
        assert self._system
        # Sending to an unplugged port raises nothing, so only the list of ports can tell.
        while port.name == VIRTUAL_PORT or port.name in self._system.outputs_now():
            next_check = time.monotonic() + SECONDS_BETWEEN_CHECKS
            with contextlib.suppress(queue.Empty):
                while (left := next_check - time.monotonic()) > 0:
                    line = self._lines.get(timeout=left)
                    if line is None:
                        return
                    self._send(port, Message.from_hex(line))

    def _send(self, port: Any, message: Message) -> None:
        if message.type == "note_on":
            self._sounding.add(Key(message.channel, message.note))
        port.send(message)
        if message.type == "note_off":
            self._sounding.discard(Key(message.channel, message.note))


def report_ports() -> None:
    try:
        ports = MidiSystem().ports
    except MidiError as error:
        ports = Ports(problem=str(error))
    report(**asdict(ports))


if __name__ == "__main__":
    if sys.argv[1] == "list":
        report_ports()
    else:
        try:
            Driver().hold(sys.argv[2])
        finally:
            # An ordinary exit aborts if a thread is still reading stdin.
            os._exit(0)
