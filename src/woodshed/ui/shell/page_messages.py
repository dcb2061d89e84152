"""Checks what a page's own scripts send, and passes it on. Anything else is ignored."""

import math
import time
from typing import Any, TypeGuard

from woodshed.errors import quoted
from woodshed.practice.note_by_note import STAGES, HeardNote
from woodshed.ui.keys.page_microphone import LEVELS, TunerReading
from woodshed.ui.shell.session import PageSession

_OLDEST_KEY = 20.0  # seconds
_FARTHEST_START = 7200.0  # seconds, either side of now
_MOST_LATENCY = 2000  # milliseconds
_MOST_CENTS = 50


def receive(session: PageSession, message: dict[str, Any]) -> None:
    """Its times are in milliseconds, on the page's clock."""
    if not _is_time(sent := message.get("now")):
        return
    kind, playback = message.get("kind"), session.sound.playback(message.get("id"))
    session.clock.note(sent / 1000, playback.asked_at if playback else None)
    now, keyboards = time.monotonic(), session.keyboards
    at = session.clock.here(given / 1000) if _is_time(given := message.get("at")) else now
    played_at = min(now, max(now - _OLDEST_KEY, at))
    with session.guard():
        match kind, message:
            case "timing", {"latency": latency} if playback and _is_time(latency):
                if abs(at - now) < _FARTHEST_START and 0 <= latency <= _MOST_LATENCY:
                    playback.correct(at, latency / 1000)
            case "keycaps", {"keycaps": dict(seen), "language": str(language), "lowest": lowest}:
                session.keycaps.learn(seen, language, lowest)
            case "key", {"pitch": pitch, "velocity": velocity} if _are_under(128, pitch, velocity):
                keyboards.hear_computer_key(pitch, velocity, played_at)
            case "finger", _:
                keyboards.note_finger(played_at)
            case "midi", {"data": [status, key, value]} if _are_under(256, status, key, value):
                keyboards.hear_midi(bytes([status, key, value]), played_at)
            case "midi gone", _:
                keyboards.let_go_of_midi(played_at)
            case "caught up", {"number": number}:
                keyboards.note_caught_up(number)
            case "midi ports", _:
                _learn_of_ports(session, message)
            case _:
                _hear_microphone(session, message)


def _hear_microphone(session: PageSession, report: dict[str, Any]) -> None:
    microphone, key, cents = session.microphone, report.get("key"), report.get("cents")
    if type(cents) is int and abs(cents) <= _MOST_CENTS and (key is None or _are_under(128, key)):
        match report:
            case {"kind": "note", "stage": str(stage)} if stage in STAGES and key is not None:
                microphone.hear(HeardNote(stage, key, cents))
            case {"kind": "tuner", "level": level, "isDeaf": bool(is_deaf)}:
                if _are_under(LEVELS + 1, level):
                    microphone.learn_reading(TunerReading(key, cents, level, is_deaf))
    match report:
        case {"kind": "microphone choices", "on": bool(on), "instrument": str(instrument)}:
            microphone.learn_choices(on, instrument)
        case {"kind": "microphone", "state": str(state)} if microphone.is_wanted:
            microphone.learn_state(state)
            if microphone.problem:
                session.tell(microphone.problem)


def _learn_of_ports(session: PageSession, report: dict[str, Any]) -> None:
    midi = session.midi
    before, was_on = {*midi.inputs}, midi.state == "on"
    midi.learn(report)
    session.sync()
    for name in before ^ {*midi.inputs}:
        session.notify()  # a screen may say which keyboard it listens to
        if was_on and midi.state == "on":
            change = "was disconnected" if name in before else "is connected"
            session.tell(f"MIDI keyboard {quoted(name, limit=100)} {change}.")


def _is_time(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and abs(value) < 1e13 and math.isfinite(value)


def _are_under(limit: int, *values: object) -> bool:
    return all(type(value) is int and 0 <= value < limit for value in values)
