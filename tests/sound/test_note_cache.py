import weakref

import numpy as np
import pytest

from woodshed.sound.note_cache import NoteCache


def counting_cache(max_bytes):
    """A cache of notes that take 400 bytes a second, and the list of pitches that it made."""
    made = []

    def voice(pitch, velocity, length):
        made.append(pitch)
        return np.full(round(100 * length), pitch, np.float32)

    return NoteCache(voice, max_bytes), made


def test_the_note_unused_for_longest_goes_first():
    cache, made = counting_cache(800)
    for pitch in (60, 62, 60, 64, 60, 62):
        assert cache(pitch, 80, 1)[0] == pitch
    assert made == [60, 62, 64, 62]


def test_velocity_and_length_tell_notes_apart():
    cache, made = counting_cache(8000)
    for velocity, length in (80, 1), (81, 1), (80, 2), (80, 1):
        cache(60, velocity, length)
    assert len(made) == 3


def test_the_memory_held_stays_within_the_limit():
    cache, _ = counting_cache(4000)
    notes = [weakref.ref(cache(pitch, 80, 1 + pitch % 4)) for pitch in range(100)]
    assert 2400 < sum(note().nbytes for note in notes if note() is not None) <= 4000


def test_a_note_too_big_to_keep_drives_nothing_out():
    cache, made = counting_cache(800)
    for pitch, length in (60, 1), (62, 5), (60, 1):
        cache(pitch, 80, length)
    assert made == [60, 62]


def test_a_kept_note_cannot_be_changed():
    cache, _ = counting_cache(800)
    with pytest.raises(ValueError, match="read-only"):
        cache(60, 80, 1)[0] = 0
