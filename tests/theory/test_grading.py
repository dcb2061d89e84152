import pytest

from woodshed.theory.grading import fault_in
from woodshed.theory.notes import parse_notes
from woodshed.theory.symbols import parse_symbol


@pytest.mark.parametrize(
    ("symbol", "answer", "fault"),
    [
        ("Fø7", "Eb Cb Ab F", None),
        ("C", "C E G C", None),
        ("C/Bb", "Bb C E G", None),
        (
            "Fø7",
            "F Ab B Eb",
            "Right sound, but the fifth of Fm7♭5 is a kind of C: C♭, not B. "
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
