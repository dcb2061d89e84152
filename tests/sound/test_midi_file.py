import io

import mido
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from woodshed.music.phrase import Phrase, Tone
from woodshed.sound.midi_file import midi_bytes
from woodshed.sound.midi_messages import strokes


def read(*tones):
    return mido.MidiFile(file=io.BytesIO(midi_bytes(Phrase(tones))))


def notes(*tones):
    found, now = [], 0.0
    for message in read(*tones):
        now += message.time
        if message.type in ("note_on", "note_off"):
            found.append((round(now, 2), message.type, message.note))
    return found


def test_the_file_is_type_1_with_a_piano_track():
    file = read(Tone(0.5, 1, 60, velocity=101, channel=2))
    assert file.type == 1
    [piano] = [track for track in file.tracks if track.name == "Piano"]
    [press] = [message for message in piano if message.type == "note_on"]
    assert (press.note, press.velocity, press.channel) == (60, 101, 2)
    assert file.length == pytest.approx(1.5)


@pytest.mark.parametrize("lengths", [(2, 2), (3, 1)])
def test_a_key_struck_again_sounds_until_the_last_release(lengths):
    assert notes(Tone(0, lengths[0], 60), Tone(1, lengths[1], 60)) == [
        (0, "note_on", 60),
        (1, "note_off", 60),
        (1, "note_on", 60),
        (3, "note_off", 60),
    ]


def test_a_long_phrase_does_not_drift():
    assert notes(*(Tone(step * 0.0301, 0.01, 60) for step in range(1001)))[-2][0] == 30.1


def test_what_midi_cannot_say_is_left_out():
    impossible = Tone(0, 1, 128), Tone(0, 1, 60, 0), Tone(0, 1, 60, channel=16)
    assert notes(*impossible, Tone(0, float("inf"), 60)) == []


@pytest.mark.parametrize(("volume", "velocities"), [(0, []), (0.001, [1, 0]), (9, [127, 0])])
def test_volume_keeps_velocity_in_range(volume, velocities):
    assert [s.velocity for s in strokes(Phrase((Tone(0, 1, 60),)), volume)] == velocities


@settings(deadline=None)
@given(st.lists(st.builds(Tone, st.floats(-1, 2), st.floats(0, 2), st.just(60)), max_size=8))
def test_every_press_has_its_own_release(tones):
    assert [kind for _, kind, _ in notes(*tones)] == ["note_on", "note_off"] * len(tones)
