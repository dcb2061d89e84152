"""The page's tracker of a microphone's notes, run in Node on sound of known pitch."""

import shutil

import numpy as np
import pytest

from support.microphone import RATE, in_a_room, tone, tracked

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


def steady(pitch, seconds=0.5, vibrato=0.0, rate=RATE):
    return pitch + vibrato * np.sin(2 * np.pi * 5.5 * np.arange(int(seconds * rate)) / rate)


def notes_in(*sounds, rate=RATE):
    """Each stage that is reported, with its pitch class, as the sounds follow one another."""
    rest = np.zeros(int(0.4 * rate))
    sound = in_a_room(np.concatenate([rest, *sounds, rest]), np.random.default_rng(0), 0.005, rate)
    reports = (each for each in tracked(sound, rate) if each["kind"] == "note")
    return [(each["stage"], each["key"] % 12) for each in reports]


def held(*keys):
    return [(stage, key % 12) for key in keys for stage in ("heard", "held")]


@pytest.mark.parametrize("rate", [48_000, 44_100, 16_000])
def test_notes_are_named_from_a_baritones_lowest_to_a_flutes_highest(rate):
    keys = (37, 44, 53, 62, 71, 79, 88, 93)
    pitches = (steady(key + 0.3 * (-1) ** n, vibrato=0.15, rate=rate) for n, key in enumerate(keys))
    sounds = (tone(each, rate, (1, 0.7, 0.5)) for each in pitches)
    assert notes_in(*sounds, rate=rate) == held(*keys)


def test_a_slur_to_the_next_semitone_is_a_note():
    assert notes_in(tone(np.concatenate([steady(47), steady(48)]))) == held(47, 48)


def test_strings_that_ring_on_hide_no_later_note_and_make_none():
    keys, sound = (52, 55, 59, 62), np.zeros(3 * RATE)
    for start, key in zip(range(0, 2 * RATE, RATE // 2), keys, strict=True):
        plucked = tone(steady(key, 3))[: len(sound) - start]
        sound[start:] += plucked * np.exp(-np.arange(len(plucked)) / RATE)
    assert [key for stage, key in notes_in(sound) if stage == "heard"] == [4, 7, 11, 2]


def test_a_string_that_is_plucked_again_before_it_was_held_is_heard_again():
    plucked = tone(steady(55, 0.22)) * np.geomspace(1, 0.18, int(0.22 * RATE))
    found = notes_in(plucked, tone(steady(55)))
    assert [stage for stage, _ in found].count("heard") == 2


def test_a_quick_scoop_is_not_heard_and_a_slow_one_is_taken_back():
    quick, slow = np.linspace(55, 57, RATE // 10), np.linspace(56, 57, RATE // 4)
    assert notes_in(tone(np.concatenate([quick, steady(57)]))) == held(57)
    found = notes_in(tone(np.concatenate([slow, steady(57)])))
    assert found == [("heard", 8), ("passed", 8), *held(57)]


@pytest.mark.parametrize("side", [-1, 1], ids=["flat", "sharp"])
def test_a_player_who_starts_every_note_off_its_pitch_is_allowed_for(side):
    def note(key, off):
        start = 0.35 * np.interp(np.arange(RATE // 2) / RATE, [0.14, 0.18], [1, 0])
        return np.pad(tone(key + side * (off + start)), (0, RATE // 10))

    keys = (60, 64, 67, 70, 65, 62)
    found = notes_in(*(note(key, 0) for key in keys), note(57, 0.25))
    assert found == held(*keys, 57)


def test_a_crack_is_never_held():
    found = notes_in(tone(steady(67, 0.08)), tone(steady(64)))
    assert found[-2:] == held(64) and ("held", 7) not in found


def test_a_singers_wide_vibrato_is_one_note():
    assert [key for stage, key in notes_in(tone(steady(65, 1, 0.6))) if stage == "held"] == [5]


def test_a_quarter_tone_is_doubted_and_the_note_is_taken_once_it_is_tuned():
    found = notes_in(tone(np.concatenate([steady(60.5, 0.8), steady(60.05, 0.8)])))
    assert [stage for stage, _ in found if stage != "heard"] == ["between", "held"]
    assert found[-2:] == held(60)


def test_a_note_in_loud_breath_is_unclear():
    note = tone(steady(60, 1))
    breath = np.convolve(np.random.default_rng(1).standard_normal(RATE), np.ones(8), "same")
    assert {stage for stage, _ in notes_in(note + 0.016 * breath)} == {"unclear"}


def test_hum_noise_and_claps_are_no_notes():
    clap = np.random.default_rng(2).standard_normal(RATE) * np.exp(-40 * np.arange(RATE) / RATE)
    assert notes_in(np.zeros(RATE), 0.4 * clap, 0.1 * clap) == []


def test_syllables_that_rise_and_fall_are_no_notes():
    chance = np.random.default_rng(3)
    starts, falls = chance.uniform(46, 54, 16), chance.choice([-3, -2, 2], 16)
    glides = (np.linspace(at, at + by, RATE // 6) for at, by in zip(starts, falls, strict=True))
    found = notes_in(*(np.pad(tone(glide), (0, RATE // 20)) for glide in glides))
    assert {"heard", "held"}.isdisjoint(stage for stage, _ in found)


def test_the_tuner_reads_the_cents_and_is_silent_while_nothing_changes():
    sound = np.concatenate([np.zeros(RATE), tone(steady(68.8, 5)), np.zeros(3 * RATE)])
    readings = [(each["key"], each["cents"]) for each in tracked(sound) if each["kind"] == "tuner"]
    assert (69, -20) in readings and readings[-1] == (None, 0)
    assert len(readings) < 8
