"""Keeps the notes that a voice has lately made, within a limit of memory."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock

from woodshed.sound.samples import Samples

# Makes the sound of a pitch, at a velocity, held for so many seconds.
Voice = Callable[[int, int, float], Samples]


class NoteCache:
    """A voice that remembers. Threads may share it, so its notes are read-only."""

    def __init__(self, voice: Voice, max_bytes: int) -> None:
        self._voice = voice
        self._max_bytes = max_bytes
        self._bytes = 0
        self._notes: OrderedDict[tuple[int, int, float], Samples] = OrderedDict()
        self._lock = Lock()

    def __call__(self, pitch: int, velocity: int, length: float) -> Samples:
        key = (pitch, velocity, length)
        with self._lock:
            if key in self._notes:
                self._notes.move_to_end(key)
                return self._notes[key]
        # Made outside the lock, so that one player's new note never delays another's old one.
        note = self._voice(*key)
        note.flags.writeable = False
        with self._lock:
            if key not in self._notes and note.nbytes <= self._max_bytes:
                self._notes[key] = note
                self._bytes += note.nbytes
                while self._bytes > self._max_bytes:
                    self._bytes -= self._notes.popitem(last=False)[1].nbytes
        return note
