"""What makes an answer of notes that come one after another. Keys are MIDI numbers."""

import pytest

from woodshed.practice.inversion_questions import PlayInversionQuestion
from woodshed.practice.note_by_note import HeardNote, NoteByNote
from woodshed.practice.questions import PlayQuestion
from woodshed.theory.symbols import parse_symbol


def trying(symbol, *keys, voicing="any"):
    answer = NoteByNote(PlayQuestion(parse_symbol(symbol), voicing))
    return play(answer, *keys)


def play(answer, *keys, end="held", cents=0):
    for key in keys:
        for stage in ("heard", end):
            answer.hear(HeardNote(stage, key, cents))
    return answer


def names(answer):
    return " ".join(map(str, answer.notes))


def test_any_octave_any_order_and_a_repeat_will_do():
    answer = trying("Fm7b5", 83, 41, 41, 56, 65)
    assert (names(answer), answer.pause) == ("Cb F Ab", None)
    assert play(answer, 51, 77).is_right and answer.pause
    assert [str(placed.note) for placed in answer.on_a_staff] == ["F", "Ab", "Cb", "Eb"]


@pytest.mark.parametrize(("symbol", "voicing"), [("C/E", "any"), ("E+", "root-position")])
def test_the_first_note_is_the_bass_even_if_it_is_the_highest(symbol, voicing):
    other = 55 if symbol == "C/E" else 56
    assert trying(symbol, 76, 48, other, voicing=voicing).is_right
    wrong = trying(symbol, 48, other, 76, voicing=voicing)
    assert wrong.pause and not wrong.is_right


def test_it_waits_longer_where_a_note_may_follow_and_longest_for_a_wrong_one():
    whole, fifthless = trying("C9", 60, 64, 67, 70, 74), trying("C9", 60, 64, 70, 74)
    assert fifthless.is_right
    assert whole.pause < fifthless.pause < trying("C", 60, 63, 67).pause
    assert trying("C", 61).pause is None


def test_a_wrong_note_can_be_rubbed_out():
    answer = trying("C", 60, 67, 63)
    answer.rub_out()
    assert play(answer, 64).is_right


def test_quick_notes_of_the_chord_count_and_a_crack_does_not():
    answer = play(trying("C", 60), 70, end="short")
    assert names(answer) == "C" and "too short" in answer.doubt
    assert play(answer, 64, 67, end="short").is_right and not answer.doubt


def test_a_scoop_through_a_note_of_the_chord_does_not_play_it():
    answer = play(play(trying("Cmaj7"), 59, end="passed"), 60)
    assert (names(answer), answer.doubt) == ("C", "")


def test_a_quick_tension_cannot_clash():
    answer = play(trying("C7", 64, 70, voicing="rootless"), 73, end="short")
    assert play(answer, 74).is_right


def test_a_quick_chromatic_scale_is_no_answer():
    answer = play(trying("C"), *range(60, 68), end="short")
    assert not answer.is_right and answer.pause is None


def test_a_stray_note_near_a_quarter_tone_is_asked_for_again():
    answer = play(trying("C", 60, 67), 63, cents=40)
    assert (names(answer), answer.pause) == ("C G", None)
    assert "between two notes" in answer.doubt


def test_a_note_that_turns_out_to_be_between_two_is_taken_back():
    assert names(play(trying("C", 60), 64, end="between", cents=-45)) == "C"


@pytest.mark.parametrize("stage", ["between", "unclear"])
def test_a_doubtful_bass_is_asked_for_again_and_not_marked(stage):
    answer = trying("C/E")
    answer.hear(HeardNote(stage, 64, 48))
    assert "again" in answer.doubt
    play(answer, 67, 72, 76)
    assert (answer.keys, answer.pause) == ([], None) and "bottom" in answer.doubt
    assert play(answer, 64, 67, 72).is_right


def test_the_starting_note_is_the_bass_in_the_middle_of_a_voice():
    assert [trying(symbol).starting_key() for symbol in ("C", "G7", "D/F#")] == [60, 55, 66]


def test_where_the_bass_is_the_question_the_starting_note_is_the_root():
    answer = NoteByNote(PlayInversionQuestion(parse_symbol("C/G"), "root-position"))
    assert answer.starting_key() == 60
    assert play(answer, 67, 60, 64).is_right
