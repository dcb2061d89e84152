from random import Random

import pytest

from support.answers import right_answer
from woodshed.games.squeeze.drill import WhichAreLeft, WhichCompletes
from woodshed.lessons.lesson_file import parse_lesson
from woodshed.lessons.library import Library
from woodshed.practice.questions import (
    AnswerError,
    HearQuestion,
    NameQuestion,
    PlayQuestion,
    SpellQuestion,
    shown_response,
)
from woodshed.practice.registry import DRILLS, drills_for, questions_on
from woodshed.theory.notes import parse_notes
from woodshed.theory.symbols import parse_symbol, parse_type
from woodshed.theory.voicing import stack

ODD = """
title = "Odd ones"
chords = ["C/Bb", "Gmaj9/F#", "C5", "Cbdim7", "D quartal", "C Ger+6", "C pedal", "C split"]
own_types = { quartal = "1 4 b7", split = "1 b3 3 5" }
inversions = true
staff = "grand"
keys = ["Cb", "A#m"]
figures = ["Ger7", "It6", "V9", "N6", "V7/V/V"]
progressions = ["I V13 Ger65"]
"""
LESSONS = [parse_lesson(ODD), *(entry.lesson for entry in Library().entries())]


def chords(symbols):
    return tuple(map(parse_symbol, symbols.split()))


@pytest.mark.parametrize("skill", DRILLS)
def test_every_question_on_every_lesson_can_be_answered(skill):
    lessons = [lesson for lesson in LESSONS if skill in drills_for(lesson)]
    assert lessons
    for lesson in lessons:
        for question in questions_on(lesson, skill, min(21, 3 * len(lesson.chords)), Random(1)):
            mark = question.mark(right_answer(question))
            assert mark.correct, (question, mark)
            assert question.skill == skill
            assert question.prompt and question.hint
            choices = getattr(question, "choices", ())
            assert len(set(choices)) == len(choices) <= 6


def test_every_chord_comes_before_any_comes_again():
    lesson = Library().find("major-triads")
    asked = [question.chord for question in questions_on(lesson, "spell", 13, Random(2))]
    assert set(asked) == set(lesson.chords)


@pytest.mark.parametrize(
    ("shown", "named", "words"),
    [
        ("C E G A", "C6", None),
        ("C E G A", "Am7/C", None),
        ("C E G A", "Am7", None),
        ("E G A C", "C6/E", None),
        ("E G A C", "C6", None),
        ("E G A C", "C6/G", "Right notes, but E is at the bottom. E G A C is C6/E"),
        ("C E G A", "C7", "C7 would be C E G B♭."),
        ("C E G A", "B#6", "Right sound, but B♯6 is spelled B♯ D♯♯ F♯♯ G♯♯."),
    ],
)
def test_either_name_that_fits_the_staff_is_right(shown, named, words):
    mark = NameQuestion(parse_symbol("C6"), stack(parse_notes(shown)), ()).mark(named)
    assert mark.correct is (words is None)
    assert (words or "C6") in mark.reason


def test_about_half_of_the_chords_on_the_staff_are_inverted():
    lesson = Library().find("five-sevenths")
    questions = questions_on(lesson, "name", 200, Random(3))
    assert 70 < sum(q.shown[0].note != q.chord.root for q in questions) < 130
    assert all({placed.note for placed in q.shown} == set(q.chord.notes) for q in questions)
    assert all(("inverted" in q.prompt) == (q.shown[0].note != q.chord.root) for q in questions)


@pytest.mark.parametrize("name", ["white-key-triads", "minor-triads", "dominant-sevenths"])
def test_a_lesson_that_introduces_a_type_shows_no_inversion(name):
    questions = questions_on(Library().find(name), "name", 40, Random(3))
    assert all(question.shown[0].note == question.chord.root for question in questions)


def test_a_lessons_own_slash_chord_asks_for_its_bass():
    lesson = parse_lesson('title = "Inversions"\nchords = ["C/E"]')
    (question,) = questions_on(lesson, "name", 1, Random(0))
    assert "slash" in question.prompt
    assert [question.mark(name).correct for name in ("C/E", "C", "C/G")] == [True, False, False]


@pytest.mark.parametrize(
    ("heard", "chosen", "correct"),
    [
        *(("Csus4", "Csus2", False), ("Csus2", "Csus4", False), ("C6", "Cm7", False)),
        *(("Cm6", "Cm7b5", False), ("C6", "C7", False), ("C", "Cm", False)),
        *(("Cadd9", "Cadd2", True), ("C11", "C9sus4", True), ("C Ger+6", "C7", True)),
    ],
)
def test_a_type_is_right_if_it_sounds_the_same_over_the_root(heard, chosen, correct):
    assert HearQuestion(parse_symbol(heard), ()).mark(chosen).correct is correct


def test_a_chord_is_heard_together_broken_and_beside_the_wrong_choice():
    question = HearQuestion(parse_symbol("D"), ())
    together, broken = question.phrase(), question.phrase(True)
    assert {(tone.start, tone.pitch % 12) for tone in together.tones} == {(0, 2), (0, 6), (0, 9)}
    assert [tone.pitch % 12 for tone in sorted(broken.tones)] == [2, 6, 9]
    both = question.comparison(question.chord_for(parse_type("m")).symbol).tones
    assert {tone.pitch % 12 for tone in both if tone.start == 0} == {2, 6, 9}
    assert {tone.pitch % 12 for tone in both if tone.start > 1} == {2, 5, 9}


def test_a_slash_chord_is_heard_over_its_root():
    question = HearQuestion(parse_symbol("C/Bb"), ())
    for is_broken in (False, True):
        keys = [tone.pitch for tone in question.phrase(is_broken).tones]
        assert (min(keys) % 12, {key % 12 for key in keys}) == (0, {0, 4, 7})


def test_a_lesson_of_one_type_borrows_others_to_tell_it_from():
    lesson = Library().find("dominant-sevenths")
    questions = questions_on(lesson, "hear", 100, Random(0))
    assert [choice.suffix for choice in questions[0].choices] == ["7", "maj7", "m7"]
    assert 35 < sum(question.chord.type.suffix == "7" for question in questions) < 65


@pytest.mark.parametrize(
    ("picked", "words", "against"),
    [
        ("Fm, Ab", None, "Fm"),
        ("Fm", "A♭ is left too", "Ab"),
        ("Fm, Ab, E", "E major is E G♯ B. There is no A♭ in it.", "E"),
    ],
)
def test_chords_are_left_by_their_spelling(picked, words, against):
    mark = WhichAreLeft(parse_symbol("Fm"), parse_notes("Ab"), chords("Fm Ab E C")).mark(picked)
    assert (mark.correct, mark.chord.symbol) == (words is None, against)
    assert (words or "Fm is F A♭ C.") in mark.reason


@pytest.mark.parametrize(
    ("note", "words", "against"),
    [
        ("F#", None, "D"),
        ("F", None, "Dm"),
        ("E#", "the third of D is a kind of F: F, not E♯", "Dm"),
        ("G", "There is no G in it", "D"),
    ],
)
def test_any_note_that_completes_a_chord_in_play_is_right(note, words, against):
    mark = WhichCompletes(parse_symbol("D"), parse_notes("D A"), chords("D Dm G")).mark(note)
    assert (mark.correct, mark.chord.symbol) == (words is None, against)
    assert (words or "is D F") in mark.reason


@pytest.mark.parametrize(
    "question",
    [
        SpellQuestion(parse_symbol("C")),
        PlayQuestion(parse_symbol("C"), "any"),
        WhichAreLeft(parse_symbol("C"), parse_notes("C"), chords("C")),
    ],
)
def test_an_empty_answer_is_not_marked(question):
    with pytest.raises(AnswerError):
        question.mark("")


@pytest.mark.parametrize(
    ("skill", "saved", "shown"),
    [
        ("spell", "F Ab Cb", "F A♭ C♭"),
        ("hear", "Bbm7b5", "B♭m7♭5"),
        ("squeeze", "Bb, F#m", "B♭, F♯m"),
        ("name", "D quartal", "D quartal"),
        ("play", "timed out", "timed out"),
    ],
)
def test_a_saved_response_is_shown_with_its_signs(skill, saved, shown):
    assert shown_response(skill, saved) == shown
