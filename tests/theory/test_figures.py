"""Figures, against music21's RomanNumeral in every key, and against a textbook where they part."""

import pytest
from music21 import key as music21_key
from music21 import roman

from woodshed.theory.figures import parse_figure, pretty_figure
from woodshed.theory.in_a_key import KeySignature, parse_progression, saved_in_a_key
from woodshed.theory.keys import Key, NumeralError, parse_key, signature_notes
from woodshed.theory.symbols import parse_symbol

KEYS = [Key.with_signature(sharps, minor) for minor in (False, True) for sharps in range(-7, 8)]
TRIADS = {
    False: "I ii iii IV V vi viio iv i bVI bIII",
    True: "i iio III III+ iv IV v V VI vi vio VII viio",
}
SEVENTHS = {
    False: "I ii iii IV V vi viiø viio iiø iv",
    True: "i iiø iio III III+ iv IV V VI viø VII viio",
}
OTHERS = (
    "V6/5 I6/4 V2 V4/2 V643 V53 V9 bII bII6 Cad64 N N6 N53 It6 It+6 It53 Fr43 Fr65 Ger65 Ger7 "
    "Ger43 V/V V7/V V43/V V6/5/V vii°7/V viiø7/V viio6/V V7/iv V42/IV V7/V/V ii7/V Ger65/V "
    "Cad64/V V7/N V7/III V7/VI V7/vi V7/ii viio7/vi V7/VII V+ V+7 IVd7 #ivo7"
)


def figures_for(minor):
    triads = [f"{n}{figure}" for n in TRIADS[minor].split() for figure in ("", "6", "64")]
    sevenths = [
        f"{n}{figure}" for n in SEVENTHS[minor].split() for figure in ("7", "65", "43", "42")
    ]
    return [*triads, *sevenths, *OTHERS.split(), *([] if minor else ["IVmaj7", "IM65", "III+6"])]


def named(pitch):
    return pitch.name.replace("-", "b")


@pytest.mark.parametrize("key", KEYS, ids=str)
def test_every_figure_in_every_key_is_music21s(key):
    theirs = music21_key.Key(key.tonic.letter + str(key.tonic)[1:].replace("b", "-"), key.mode)
    assert key.signature == theirs.sharps
    assert list(map(str, signature_notes(key.signature))) == list(map(named, theirs.alteredPitches))
    for text in figures_for(key.minor):
        expected, figure = roman.RomanNumeral(text, theirs), parse_figure(text, key)
        notes = list(map(str, figure.notes_from_bass))
        assert sorted(notes) == sorted(map(named, expected.pitches)), text
        assert notes[0] == named(expected.bass()), text
        assert parse_symbol(figure.plain.symbol) == figure.plain
        assert saved_in_a_key(figure.symbol) == figure


@pytest.mark.parametrize(
    ("text", "key", "notes"),
    [
        ("bVI", "C minor", "Ab C Eb"),  # music21 lowers it twice
        ("bVII6", "C minor", "D F Bb"),
        ("#viio7", "C minor", "B D F Ab"),  # and raises this twice
        ("IVmaj7", "C minor", "F A C E"),  # it passes over the "maj"
        ("iM7", "C minor", "C Eb G B"),
        ("vii7", "C minor", "B D F# A"),
        ("bVII7", "C major", "Bb D F Ab"),
        ("V7b9", "C major", "G B D F Ab"),
        ("V7#5", "C major", "G B D# F"),
        ("V7b5/V", "C major", "D F# Ab C"),
        ("Ger°3", "C minor", "F# Ab C Eb"),
        ("Vb9", "C minor", "G B D F Ab"),
    ],
)
def test_where_music21_and_a_textbook_part_it_is_the_textbooks(text, key, notes):
    assert " ".join(map(str, parse_figure(text, parse_key(key)).notes_from_bass)) == notes


@pytest.mark.parametrize(
    ("usual", "others"),
    [
        (
            "V65/V",
            ["V6/5/V", "V7b/V", "V65 of V", " V 6/5 / V ", "V⁶₅/V", "V⁶⁵/V", "V653/V", "Ⅴ65/Ⅴ"],
        ),
        ("viio7", ["vii°7", "viiº7", "vii˚7", "vii07", "viidim7", "VIIo7"]),
        ("iiø65", ["iiØ6/5", "ii/o65", "ii∅65"]),
        ("viiø7", ["viiø"]),
        ("IVM7", ["IVmaj7", "IVΔ7", "IVMaj7"]),
        ("V42", ["V2", "V7d", "V4/2", "V642"]),
        ("bII6", ["♭II6", "bIIb", "bII63"]),
        ("Ger65", ["Ger", "Ger+6", "Ger6", "Gr6", "ger6/5"]),
        ("It6", ["It", "It+6", "it6"]),
        ("Cad64", ["cad6/4"]),
    ],
)
def test_a_figure_as_people_type_it(usual, others):
    key = parse_key("Eb major")
    for text in (usual, pretty_figure(usual), *others):
        assert parse_figure(text, key) == parse_figure(usual, key), text
    assert parse_figure(usual, key).figure == usual


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "write one like"),
        ("VIII", "write one like"),
        ("Vi", "write one like"),
        ("G7", "write one like"),
        ("iim7b5", "write one like"),
        ("V8", "a triad takes 6 or 64"),
        ("V54", "a triad takes 6 or 64"),
        ("iiø6", "with a seventh, the figure is"),
        ("IM", "with a seventh, the figure is"),
        ("V7/", "after a slash comes a plain numeral"),
        ("V/V7", "after a slash comes a plain numeral"),
        ("Cad6", "the cadential chord is Cad64"),
        ("It42", "the Italian sixth takes one of"),
        ("V" + "/V" * 20, "too long"),
        ("#VII/#VII/#VII/#VII", "more than 3 accidentals"),
    ],
)
def test_what_is_no_figure_is_refused_with_its_cause(text, cause):
    with pytest.raises(NumeralError, match=cause):
        parse_figure(text, parse_key("C major"))


@pytest.mark.parametrize(
    ("text", "minor", "cadence"),
    [
        ("I IV V7 I", False, "authentic"),
        ("i-iv-i", True, "plagal"),
        ("I, V/V, V", False, "half"),
        ("i iv V VI", True, "deceptive"),
        ("I V bVI", False, "deceptive"),
        ("I V vi IV", False, ""),
        ("i v i", True, ""),
        ("I #ivo7 I", False, ""),
        ("I V/IV IV", False, ""),
        ("I IV I64", False, ""),
        ("I V IV6", False, ""),
    ],
)
def test_a_progression_knows_its_cadence(text, minor, cadence):
    progression = parse_progression(text, minor)
    assert progression.cadence == cadence
    assert saved_in_a_key(progression.symbol) == progression


def test_a_key_past_seven_signs_has_no_signature():
    with pytest.raises(NumeralError, match="G# major has no signature: write Ab major"):
        KeySignature.of(parse_key("G#"))


@pytest.mark.parametrize(
    "symbol", ["C", "C Ger+6", "Neapolitan in C", "D quartal", "key of H#x", "3 flats"]
)
def test_no_other_saved_name_is_taken_for_one_in_a_key(symbol):
    assert saved_in_a_key(symbol) is None


@pytest.mark.parametrize(
    ("text", "minor", "symbol"),
    [
        ("i iv V i", False, "i-iv-V-i in minor"),
        ("ii6 V 7 I6/4", True, "ii6-V7-I64 in major"),
        ("It6 V i", False, "It6-V-i in minor"),
        ("iv, V7 of V, V", True, "iv-V7/V-V in minor"),
        ("I V in minor", False, "I-V in minor"),
    ],
)
def test_a_progression_is_in_the_mode_of_its_home_chord(text, minor, symbol):
    assert parse_progression(text, minor).symbol == symbol
