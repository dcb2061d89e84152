import pytest

from woodshed.errors import WoodshedError
from woodshed.theory.numerals import parse_key, parse_numeral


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
