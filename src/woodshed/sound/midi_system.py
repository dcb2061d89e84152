"""The computer's MIDI system, through mido. Only the driver process uses this."""

import os
from typing import Any

import mido

from woodshed.errors import quoted
from woodshed.sound.midi_ports import NO_VIRTUAL_PORTS, VIRTUAL_PORT, MidiError, Ports

RTMIDI = "mido.backends.rtmidi"
# Our outputs show up as inputs. rtmidi gives the second name to its end of a connection.
OUR_OWN_PORTS = (VIRTUAL_PORT, ":RtMidi output")


class MidiSystem:
    """The backend that MIDO_BACKEND names, or else the first of rtmidi's that works."""

    def __init__(self) -> None:
        self._scanner: Any = None
        try:
            self._backend, devices = _working_backend()
        except Exception as error:  # A backend is any module, and may raise anything.
            raise MidiError(_explain(error)) from error
        has_virtual = self._backend.name == RTMIDI and self._backend.api != "WINDOWS_MM"
        self.ports = Ports(_names(devices, "is_output"), _names(devices, "is_input"), has_virtual)

    def outputs_now(self) -> list[str]:
        """Cheap enough to call many times a second."""
        if self._backend.name != RTMIDI:
            return list(self._backend.get_output_names())
        import rtmidi

        # mido makes two new clients for each listing, and each makes JACK reorder its graph.
        if self._scanner is None:
            api = getattr(rtmidi, f"API_{self._backend.api}")
            self._scanner = rtmidi.MidiOut(api, name="Woodshed scanner")
        while True:
            try:
                return [name for name in self._scanner.get_ports() if name]
            except rtmidi.InvalidPortError:
                continue  # A port went between being counted and being named.

    def open_output(self, name: str) -> Any:
        if name == VIRTUAL_PORT and not self.ports.can_make_virtual:
            raise MidiError(NO_VIRTUAL_PORTS)
        options = {"virtual": True, "client_name": "Woodshed"} if name == VIRTUAL_PORT else {}
        try:
            return self._backend.open_output(name, **options)
        except Exception as error:
            raise MidiError(
                f"MIDI port {quoted(name, limit=100)} would not open; "
                "close any other program that is using it."
            ) from error

    def close(self) -> None:
        if self._scanner is not None:
            # Garbage collection does not free an rtmidi client.
            self._scanner.delete()
            self._scanner = None


def _working_backend() -> tuple[Any, list[dict[str, Any]]]:
    named = mido.Backend(os.environ.get("MIDO_BACKEND") or RTMIDI, load=True)
    if not hasattr(named.module, "get_devices"):
        raise ValueError("not a backend")
    candidates = [named]
    if named.name == RTMIDI and not named.api:
        # Left to choose, rtmidi gives up at the first system that fails, and may choose
        # differently for inputs and outputs.
        candidates = [mido.Backend(RTMIDI, api) for api in named.module.get_api_names()]
    failures = []
    for backend in candidates:
        options = {"api": backend.api} if backend.api else {}
        try:
            return backend, backend.module.get_devices(**options)
        except OSError as failure:
            failures.append(failure)
    raise failures[0]


def _names(devices: list[dict[str, Any]], direction: str) -> tuple[str, ...]:
    names = (device["name"] for device in devices if device[direction])
    return tuple(name for name in names if name and not any(own in name for own in OUR_OWN_PORTS))


def _explain(error: Exception) -> str:
    setting, said = os.environ.get("MIDO_BACKEND"), str(error)
    if isinstance(error, ModuleNotFoundError) and error.name == "rtmidi":
        return (
            "python-rtmidi is not installed (Python 3.13 and later need a C++ compiler for it); "
            'run pip install ".[midi]" in the Woodshed folder.'
        )
    if isinstance(error, ImportError) and "libasound" in said:
        return "The ALSA library is missing; install it (libasound2 on Debian and Ubuntu)."
    if isinstance(error, OSError) and "JACK" in said:
        return "No JACK server is running; start one, or unset MIDO_BACKEND."
    if isinstance(error, OSError) and "ALSA" in said:
        return "This computer has no ALSA sequencer; run sudo modprobe snd-seq, or start JACK."
    cause = quoted(said, limit=80)
    if setting:
        return (
            f"MIDO_BACKEND is {quoted(setting, limit=60)}, which does not work here ({cause}); "
            "correct it or unset it."
        )
    return f"The MIDI system would not start ({cause}); restart it, or reinstall python-rtmidi."
