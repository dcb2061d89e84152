"""The search, against spellings, tunings and shapes that did not come from it."""

from pathlib import Path

import pytest

from support.fifths import moved, pitch_class
from woodshed.frets.customs import customs
from woodshed.frets.fingering import fingering
from woodshed.frets.grip import Grip
from woodshed.frets.instruments import FRETTED, GUITAR, UKULELE, Place, as_tab
from woodshed.frets.shapes import first_shape, shapes_of, why_no_shape
from woodshed.practice.questions import PlayQuestion
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES
from woodshed.theory.grading import VOICINGS
from woodshed.theory.symbols import parse_symbol

TUNINGS = {"guitar": (40, 45, 50, 55, 59, 64), "ukulele": (67, 60, 64, 69)}
ROOTS = ("C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B")
TABLE = (Path(__file__).parents[1] / "theory" / "types_on_c.tsv").read_text(encoding="utf-8")
ON_C = dict(row.split("\t") for row in TABLE.splitlines() if not row.startswith("#"))
# Model-labelled. Most are in the table of customs, but not those after each blank line.
BOOKS = {
    "guitar": """
        C x32010 A x02220 G 320003 E 022100 D xx0232 Am x02210 Em 022000 Dm xx0231 C7 x32310
        A7 x02020 G7 320001 E7 020100 D7 xx0212 B7 x21202 Cmaj7 x32000 Fmaj7 xx3210 Am7 x02010
        Dm7 xx0211 Dsus4 xx0233 Asus2 x02200 Cadd9 x32030 E5 022xxx G5 355xxx D/F# 200232
        F 133211 Bb x13331 B x24442 Bm x24432 F#m 244222 Cm x35543 Gm 355333 F7 131211
        Bm7 x24232 C9 x32333 Bm7b5 x2323x
    """,
    "ukulele": """
        C 0003 D 2220 F 2010 G 0232 A 2100 Bb 3211 Am 2000 Dm 2210 Em 0432 Gm 0231 Bm 4222
        C7 0001 D7 2223 E7 1202 G7 0212 A7 0100 B7 2322 Cmaj7 0002 Am7 0000 C#m 1104

        C6 0000 G6 0202 F6 2213 Csus4 0013 Csus2 0233 Dsus4 0230 Cdim7 2323 C+ 1003 Eb7 3334
        Ab7 1323 C#7 1112 C5 0033 Cadd9 0203
    """,
}


def sounded(name, frets):
    return [low + fret for low, fret in zip(TUNINGS[name], frets, strict=True) if fret is not None]


def assert_a_hand_can_hold(frets, fingers):
    assert [fret and 1 for fret in frets] == [finger and 1 for finger in fingers]
    held = [(fingers[s], fret, s) for s, fret in enumerate(frets) if fret]
    assert {finger for finger, *_ in held} <= {1, 2, 3, 4}
    for finger, fret, string in held:
        for other, its_fret, its_string in held:
            assert its_fret - fret <= 3
            assert other <= finger or its_fret >= fret
            if other == finger and its_string != string:
                assert its_fret == fret
                assert all(under and under >= fret for under in frets[string:its_string])
                assert 0 not in frets[string:]
    played = [string for string, fret in enumerate(frets) if fret is not None]
    inner = set(range(played[0], played[-1])) - set(played)
    assert not inner or (inner == {played[0] + 1} and frets[played[0]])


@pytest.mark.parametrize("name", FRETTED)
def test_every_type_on_every_root_has_true_shapes_or_says_why_not(name):
    assert len(ON_C) == len(CHORD_TYPES)
    without = []
    for symbol, spelling in ON_C.items():
        for root in ROOTS:
            chord, words = parse_symbol(root + symbol[1:]), spelling.split()
            notes = map(pitch_class, moved([word.strip("()") for word in words], root))
            sounds = list(zip(notes, words, strict=True))
            needed = {sound for sound, word in sounds if "(" not in word}
            if not (shapes := shapes_of(chord, FRETTED[name])):
                has_strings = len(needed) <= len(TUNINGS[name])
                assert ("reach" if has_strings else "strings") in why_no_shape(chord, FRETTED[name])
                without += [len(needed)] * has_strings
            for shape in shapes:
                keys = sounded(name, shape.frets)
                assert needed <= {key % 12 for key in keys} <= {sound for sound, _ in sounds}
                assert PlayQuestion(chord, "any").mark(" ".join(map(str, keys))).correct
                assert_a_hand_can_hold(shape.frets, shape.fingers)
    # Only a chord that takes every string can be out of reach.
    assert set(without) <= {len(TUNINGS[name])}
    assert len(without) < 8


@pytest.mark.parametrize("name", FRETTED)
@pytest.mark.parametrize("voicing", VOICINGS)
def test_play_it_takes_each_shape_in_any_voicing_and_over_any_bass(name, voicing):
    count = 0
    for symbol in ("C", "F#m", "G7", "Ebmaj7", "Bm7b5", "A9", "Dsus4", "C Ger+6", "E7alt"):
        plain = parse_symbol(symbol)
        for bass in (None, *plain.notes, parse_symbol("Bb").root):
            chord = Chord(plain.tonic, plain.type, bass)
            lowest = bass or (chord.root if voicing == "root-position" else None)
            for shape in shapes_of(chord, FRETTED[name], voicing):
                keys, count = sounded(name, shape.frets), count + 1
                assert PlayQuestion(chord, voicing).mark(" ".join(map(str, keys))).correct
                assert not lowest or min(keys) % 12 == pitch_class(str(lowest))
                assert_a_hand_can_hold(shape.frets, shape.fingers)
    assert count > 60


@pytest.mark.parametrize("name", FRETTED)
def test_the_first_shape_is_the_one_in_a_beginners_book(name):
    words = BOOKS[name].split()
    book = dict(zip(words[::2], words[1::2], strict=True))
    found = {s: as_tab(first_shape(parse_symbol(s), FRETTED[name]).frets) for s in book}
    assert found == book


@pytest.mark.parametrize("name", FRETTED)
def test_the_search_can_finger_every_customary_shape_and_so_can_a_hand(name):
    for frets, custom in customs(FRETTED[name]).items():
        assert fingering(frets), as_tab(frets)
        assert_a_hand_can_hold(frets, custom.fingers)


@pytest.mark.parametrize(
    "frets", [(1, 0, 3, 3, 2, 1), (1, 2, 3, 4, 2, 3), (1, None, 5, 5, 5, None), (1, 3, 3, 2, 1, 0)]
)
def test_some_frets_fit_no_hand(frets):
    assert fingering(frets) is None


def test_a_ukuleles_bass_is_its_lowest_note_and_not_its_first_string():
    assert first_shape(parse_symbol("C/E"), UKULELE).frets == (0, 4, 0, 3)
    assert first_shape(parse_symbol("C/G"), UKULELE).frets != (0, 0, 0, 3)
    assert "5 notes" in why_no_shape(parse_symbol("C9/G"), UKULELE)


def test_notes_to_count_lie_along_one_string_or_else_near_the_nut():
    assert GUITAR.along_a_string([60, 64]) == {60: Place(4, 1), 64: Place(4, 5)}
    assert UKULELE.along_a_string([60, 81]) is None
    assert list(GUITAR.across_the_strings([60, 64, 67]).values()) == [(1, 3), (2, 2), (3, 0)]


def test_a_shape_is_typed_as_it_is_written():
    grip = Grip(GUITAR)
    for key in ("Backspace", "+", "X", "9", "=", "Numpad 7", "Q", "3", "Backspace", "0"):
        grip.type(key)
    assert grip.frets == (None, 10, 7, 0, None, None)
