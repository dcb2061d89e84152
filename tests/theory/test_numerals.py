import pytest
from music21 import roman

from woodshed.errors import WoodshedError
from woodshed.theory.keys import parse_key
from woodshed.theory.numerals import as_figured_bass, parse_numeral


@pytest.mark.parametrize(
    ("key", "numeral", "notes"),
    [
        ("C major", "I7", "C E G Bb"),
        ("C", "I6", "C E G A"),
        ("C", "Imaj7", "C E G B"),
        ("C", "ii7", "D F A C"),
        ("C", "ii-7", "D F A C"),
        ("C", "iv6", "F Ab C D"),
        ("C", "V7b9", "G B D F Ab"),
        ("C", "iim7b5", "D F Ab C"),
        ("C", "ii7b5", "D F Ab C"),
        ("C", "V7/V", "D F# A C"),
        ("C", "vii°7/ii", "C# E G Bb"),
        ("C", "V7/V/V", "A C# E G"),
        ("C", "bVI", "Ab C Eb"),
        ("C", "#iv°7", "F# A C Eb"),
        ("C", "Vsus4", "G C D"),
        ("C minor", "bVI", "Ab C Eb"),
        ("Cm", "VI", "Ab C Eb"),
        ("Cm", "VII7", "Bb D F Ab"),
        ("Cm", "vii°7", "B D F Ab"),
        ("Cm", "imaj7", "C Eb G B"),
        ("Cm", "V7/III", "Bb D F Ab"),
        ("Cm", "N6", "Db F Ab"),
        ("Cm", "It+6", "Ab C F#"),
        ("F minor", "iiø7", "G Bb Db F"),
        ("G# minor", "V7", "D# F## A# C#"),
    ],
)
def test_numerals_read_as_on_a_lead_sheet(key, numeral, notes):
    assert " ".join(map(str, parse_numeral(numeral, parse_key(key)).notes)) == notes


@pytest.mark.parametrize("numeral", ["VIII", "Iv", "X", "", "V7/", "V65", "Dm7", "ii+6"])
def test_a_bad_numeral_is_refused(numeral):
    with pytest.raises(WoodshedError):
        parse_numeral(numeral, parse_key("C"))


@pytest.mark.parametrize("key", ["C7", "X major", "C/E"])
def test_a_bad_key_is_refused(key):
    with pytest.raises(WoodshedError, match="is not a key"):
        parse_key(key)


@pytest.mark.parametrize(
    ("key", "figures"),
    [
        *(
            (
                key,
                "I6 I64 I6/4 ii6 ii65 IV43 V6 V65 V6/5 V43 V42 V2 viio6 viiø43 viio65 V43/V V65/ii",
            )
            for key in ("C", "Eb", "F#")
        ),
        *(
            (key, "i6 i64 iio6 iiø65 III+6 iv6 V65 V42 VI65 viio6 viio42")
            for key in ("a", "f", "c#")
        ),
    ],
)
def test_figured_bass_is_read_as_music21_reads_it(key, figures):
    ours = parse_key(key + "m" * key[0].islower())
    for figure in figures.split():
        chord = as_figured_bass(figure, ours)
        theirs = roman.RomanNumeral(figure.replace("6/", "6"), key[0] + key[1:].replace("b", "-"))
        names = [pitch.name.replace("-", "b") for pitch in theirs.pitches]
        assert list(map(str, chord.notes_from_bass)) == names, figure


@pytest.mark.parametrize(
    ("figure", "notes"),
    [
        ("iv65", "Ab C Eb F"),
        ("i42", "Bb C Eb G"),
        ("bVII65", "D F Ab Bb"),
        ("bVI43", "Eb G Ab C"),
        ("IV65", "A C E F"),
    ],
)
def test_a_chord_borrowed_from_the_minor_borrows_its_seventh_too(figure, notes):
    chord = as_figured_bass(figure, parse_key("C"))
    assert " ".join(map(str, chord.notes_from_bass)) == notes


def test_a_figure_that_is_no_numeral_is_told_its_chord():
    with pytest.raises(WoodshedError, match=r"figured bass.* in C major it is G7/D"):
        parse_numeral("V43", parse_key("C"))
