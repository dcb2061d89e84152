from itertools import pairwise
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.band import any_chord, bass_of, mud, on, pitches_of, played_out
from support.fifths import ROOTS
from woodshed.games.take_the_a_chord.cards import COLOURS, Card
from woodshed.games.take_the_a_chord.game import KeyChanged, Played, Scored, SetAside, Won
from woodshed.games.take_the_a_chord.harmony import Harmony, by_colour, diatonic
from woodshed.games.take_the_a_chord.music import solo_at, turn_phrase
from woodshed.music.grooves import Feel
from woodshed.music.phrase import BASS, PIANO, SOLO
from woodshed.play.registry import replay
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES
from woodshed.theory.keys import Key
from woodshed.theory.notes import parse_note
from woodshed.theory.symbols import parse_symbol

CARDS = [Card(colour, "G") for colour in COLOURS]


def laid(chords, kind="by-colour"):
    """The events and the harmony of these chords, played one after another."""
    harmony = Harmony(kind, (dict(zip(CARDS, chords, strict=False)),), 0)
    return [Played(0, seat, card) for seat, card in enumerate(harmony.rounds[0])], harmony


def hand_of(events, index, harmony):
    """The piano's keys for a card, once they are seen to be its chord."""
    chord = harmony.chord(events[index].round, events[index].card)
    phrase = turn_phrase(events[: index + 1], index, harmony, Feel())
    (bass,), piano = on(BASS, phrase.tones), sorted(t.pitch for t in on(PIANO, phrase.tones))
    assert {tone.start for tone in phrase.tones} == {0}
    assert [marker.text for marker in phrase.markers] == [f"{events[index].card}: {chord.symbol}"]
    assert bass.pitch % 12 == bass_of(chord) and 33 <= bass.pitch < piano[0]
    assert pitches_of(chord, needed=True) <= {key % 12 for key in (bass.pitch, *piano)}
    assert {key % 12 for key in piano} <= pitches_of(chord)
    assert not mud([bass.pitch, *piano])
    return piano


@pytest.mark.parametrize("root", ROOTS)
def test_a_card_of_any_type_sounds_its_chord_clearly(root):
    for chord_type in CHORD_TYPES:
        events, harmony = laid([Chord(parse_note(root), chord_type)])
        hand_of(events, 0, harmony)


@settings(max_examples=60)
@given(st.lists(any_chord, min_size=5, max_size=5), st.sampled_from(["by-colour", "diatonic"]))
def test_so_does_a_card_after_any_others_in_any_voicing(chords, kind):
    events, harmony = laid(chords, kind)
    for index in range(5):
        hand_of(events, index, harmony)


def test_the_voices_move_little_from_card_to_card():
    harmony = by_colour(4, 0)
    events = replay(played_out(4, harmony)).events
    hands = [hand_of(events, i, harmony) for i, e in enumerate(events) if isinstance(e, Played)]
    moves = [abs(a - b) for old, new in pairwise(hands) for a, b in zip(old, new, strict=True)]
    assert fmean(moves) < 1.5 and max(moves) <= 5


@pytest.mark.parametrize(("tonic", "minor"), [("C", False), ("Gb", False), ("C#", True)])
def test_in_the_diatonic_harmony_the_colour_is_the_voicing(tonic, minor):
    harmony = diatonic(4, 0, Key(parse_note(tonic), minor))
    events = replay(played_out(4, harmony)).events
    for index, event in enumerate(events):
        if isinstance(event, Played):
            hand = hand_of(events, index, harmony)
            close = sorted({hand[-1] - (hand[-1] - key) % 12 for key in hand})
            fourth, third, second, top = close
            assert hand == sorted(
                {
                    "red": close,
                    "yellow": [fourth, third, second - 12, top],
                    "green": [fourth, third - 12, second, top],
                    "blue": [fourth - 12, third, second - 12, top],
                    "purple": [top - 12, *close],
                }[event.card.colour]
            )


def test_a_diatonic_solo_stays_in_its_key_but_for_approach_notes():
    harmony = diatonic(2, 0, Key(parse_note("C"), False))
    events = replay(played_out(2, harmony)).events
    solos = [
        solo_at(events, i, harmony, Feel()) for i, e in enumerate(events) if type(e) is SetAside
    ]
    assert solos
    for solo in solos:
        for tone, after in pairwise(on(SOLO, solo.phrase.tones)):
            assert tone.pitch % 12 in (0, 2, 4, 5, 7, 9, 11) or abs(after.pitch - tone.pitch) == 1


def after_the_chord(chord, following, feel):
    (played,), harmony = laid([chord])
    phrase = turn_phrase([played, *following(played)], 0, harmony, feel)
    return [tone for tone in phrase.tones if tone.start > 0]


CUES = {
    "spotlight": lambda played: [Won((played,), played, "G", "red", 0)],
    "key change": lambda played: [KeyChanged("A", "G", 0)],
    "tag": lambda played: [Scored(0, (), None, (), ())],
}


def test_each_cue_is_its_own_short_single_line_after_the_chord():
    for index, chord_type in enumerate(CHORD_TYPES):
        chord = Chord(parse_note(ROOTS[index % len(ROOTS)]), chord_type)
        cues = [after_the_chord(chord, events, Feel("ballad")) for events in CUES.values()]
        for cue in cues:
            assert all(tone.start >= 1 and tone.end < 3 for tone in cue)
            assert all(tone.end <= after.start for tone, after in pairwise(on(PIANO, cue)))
            assert not on(SOLO, cue)
        assert len({tuple(tone.pitch for tone in on(PIANO, cue)) for cue in cues} - {()}) == 3


def test_there_is_no_cue_when_nothing_changes():
    def following(played):
        return [Won((played,), played, "A", "red", 0), KeyChanged("G", "G", 0)]

    assert after_the_chord(parse_symbol("G7"), following, Feel()) == []
