import pytest

from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES
from woodshed.theory.grading import (
    ANY,
    ROOT_POSITION,
    ROOTLESS,
    VOICINGS,
    fault_in,
    fault_in_playing,
)
from woodshed.theory.notes import parse_notes
from woodshed.theory.symbols import parse_symbol
from woodshed.theory.voicing import voice


@pytest.mark.parametrize(
    ("symbol", "answer", "fault"),
    [
        ("Fø7", "Eb Cb Ab F", None),
        ("C", "C E G C", None),
        ("C7alt", "C E Bb Db D# F# G#", None),
        ("C/Bb", "Bb C E G", None),
        (
            "Fø7",
            "F Ab B Eb",
            "Right sound, but the fifth of F is a kind of C: C♭, not B. "
            "F half-diminished 7 is F A♭ C♭ E♭.",
        ),
        ("Dm7", "D F# A C", "D minor 7 is D F A C. F♯ would make the third major."),
        ("Dm7", "D F A C E", "D minor 7 is D F A C. There is no E in it."),
        ("E7#9", "E G# B D", "E 7 sharp 9 is E G♯ B D F♯♯. Its sharp ninth, F♯♯, is missing."),
        ("G7", "G B D", "G dominant 7 is G B D F. Its seventh, F, is missing."),
    ],
)
def test_a_written_answer_is_marked_by_its_spelling(symbol, answer, fault):
    assert fault_in(parse_symbol(symbol), parse_notes(answer)) == fault


@pytest.mark.parametrize(
    ("symbol", "answer", "words"),
    [
        ("C7", "C E Bb", "Its fifth, G, is missing"),
        ("C/Bb", "C E G", "Its bass, B♭, is missing"),
        ("C/Bb", "C E G A#", "the bass of C/B♭ is a kind of B: B♭, not A♯"),
        ("Cdim7", "C Eb Gb A", "the seventh of C is a kind of B: B♭♭, not A"),
        ("C", "C E G Fb", "the third of C is a kind of E: E, not F♭"),
        ("Fø7", "F A B Eb", "A would make the third major"),  # not "right sound"
        ("Dm7", "F A C E", "There is no E in it"),
        ("C Fr+6", "Ab C D", "Its sharp fourth, F♯, is missing"),
        ("C Ger+6", "Ab C Eb Gb", "the sharp fourth of C is a kind of F: F♯, not G♭"),
        ("C", "", "Its root, C, is missing"),
    ],
)
def test_a_written_answer_has_every_note_under_its_own_name(symbol, answer, words):
    assert words in fault_in(parse_symbol(symbol), parse_notes(answer))


@pytest.mark.parametrize(
    ("symbol", "keys", "voicing", "words"),
    [
        ("C", [60, 64, 67], ANY, None),
        ("C", [40, 55, 72, 76, 91], ANY, None),
        ("C7", [60, 64, 70], ANY, None),
        ("C13", [48, 58, 64, 69], ANY, None),
        ("Fø7", [65, 68, 71, 75], ANY, None),
        ("Am7", [60, 64, 67, 69], ANY, None),
        ("C6", [57, 60, 64, 67], ANY, None),
        ("C", [60, 64], ANY, "Its fifth, G, is missing"),
        ("Cm7b5", [60, 63, 70], ANY, "Its fifth, G♭, is missing"),
        ("C", [60, 63, 67], ANY, "E♭ would make the third minor"),
        ("Dm", [62, 66, 69], ANY, "F♯ would make the third major"),
        ("Eb", [63, 67, 70, 73], ANY, "There is no D♭ in it"),
        ("C/E", [52, 60, 67], ANY, None),
        ("C/E", [60, 64, 67], ANY, "C/E has E at the bottom, not C"),
        ("C7/G", [60, 64, 70], ANY, "Its fifth, G, is missing"),
        ("C/Bb", [58, 60, 64, 67], ANY, None),
        ("C/Bb", [60, 64, 67, 70], ANY, "has B♭ at the bottom"),
        ("C", [48, 67, 76], ROOT_POSITION, None),
        ("C", [64, 67, 72], ROOT_POSITION, "root position has C at the bottom, not E"),
        ("C/E", [64, 67, 72], ROOT_POSITION, None),
        ("Dm7", [53, 57, 60, 64], ANY, "There is no E in it"),
        ("Dm7", [53, 57, 60, 64], ROOTLESS, None),
        ("Dm7", [50, 53, 57, 60], ROOTLESS, None),
        ("G7", [53, 57, 59, 64], ROOTLESS, None),
        ("G7", [53, 56, 59, 63], ROOTLESS, None),
        ("Cmaj7", [52, 55, 59, 62], ROOTLESS, None),
        ("C6", [52, 55, 57, 62], ROOTLESS, None),
        ("Dm7b5", [53, 56, 60, 67], ROOTLESS, None),
        ("G7", [53, 57, 64], ROOTLESS, "Its third, B, is missing"),
        ("G7", [53, 59, 60], ROOTLESS, "There is no C in it"),
        ("G7", [53, 56, 57, 59], ROOTLESS, "A♭ and A clash"),
        ("G7b9", [53, 57, 59, 64], ROOTLESS, "Its flat ninth is A♭, not A"),
        ("G7alt", [53, 57, 59], ROOTLESS, "not A"),
        ("Dm7", [53, 57, 60, 63], ROOTLESS, "There is no"),
        ("Cmaj7", [52, 53, 59], ROOTLESS, "There is no F in it"),
        ("C", [64, 67], ROOTLESS, "Its root, C, is missing"),
        ("C", [], ANY, "Its root, C, is missing"),
    ],
)
def test_a_played_answer_is_marked_by_its_sound(symbol, keys, voicing, words):
    fault = fault_in_playing(parse_symbol(symbol), keys, voicing)
    assert words in fault if words else fault is None


@pytest.mark.parametrize(
    ("symbol", "answer", "words"),
    [
        ("Dm7", "F A C E", None),
        ("G7", "F A B E", None),
        ("Ab7", "Gb Bb C F", None),
        ("Ab7", "Gb A# C F", "the ninth of A♭ is a kind of B: B♭, not A♯"),
    ],
)
def test_a_rootless_voicing_can_be_written_down(symbol, answer, words):
    fault = fault_in(parse_symbol(symbol), parse_notes(answer), ROOTLESS)
    assert words in fault if words else fault is None


@pytest.mark.parametrize("voicing", VOICINGS)
@pytest.mark.parametrize("root", parse_notes("C F# Db"))
def test_every_type_passes_as_it_is_voiced_and_fails_a_semitone_away(root, voicing):
    for chord_type in CHORD_TYPES:
        chord = Chord(root, chord_type)
        keys = [placed.midi for placed in voice(chord)]
        assert fault_in(chord, chord.notes, voicing) is None, chord.symbol
        assert fault_in_playing(chord, keys, voicing) is None, chord.symbol
        assert fault_in_playing(chord, [key + 1 for key in keys], voicing), chord.symbol
