"""The drills on figures, signatures, inversions and progressions: their marks and their reasons."""

import time
from random import Random

import pytest

from woodshed.lessons.lesson_file import parse_lesson
from woodshed.lessons.library import Library
from woodshed.practice.cadence_questions import CadenceQuestion
from woodshed.practice.drill import Drill
from woodshed.practice.figure_questions import SpellFigureQuestion, ask_to_name
from woodshed.practice.inversion_questions import (
    HearInversionQuestion,
    PlayInversionQuestion,
    WriteInversionQuestion,
)
from woodshed.practice.questions import AnswerError
from woodshed.practice.registry import NothingToAskError, drills_for, items_for, questions_on
from woodshed.practice.schedule import DAY
from woodshed.practice.signature_questions import GiveSignatureQuestion, NameKeyQuestion
from woodshed.practice.today import PersonalPractice, plan_today
from woodshed.practice.written_notes import WrittenNotes
from woodshed.progress.wording import chord_name, response_name
from woodshed.store.database import Database
from woodshed.theory.display import Display, shown_as
from woodshed.theory.in_a_key import in_short, parse_progression, saved_in_a_key
from woodshed.theory.keys import NumeralError, parse_key
from woodshed.theory.notes import Note, parse_notes, written
from woodshed.theory.symbols import parse_symbol
from woodshed.theory.voicing import Placed


def lesson(text):
    return parse_lesson(f'title = "Theory"\n{text}')


def check(mark, words):
    assert mark.correct is (words is None), mark.reason
    assert (words or "") in mark.reason


@pytest.mark.parametrize(
    ("figure", "answer", "words"),
    [
        ("V65 in Eb major", "D F Ab Bb", None),
        ("V65 in Eb major", "D Bb F Ab", None),
        ("V65 in Eb major", "Bb D F Ab", "the bass comes first. V⁶₅ in E♭ major is"),
        ("Ger65 in C minor", "C Eb F# Ab", "first. Ger⁶₅ in C minor is the German sixth: A♭"),
        ("V65 in Eb major", "D F A Bb", "A♭ is in the key signature"),
        ("V65 in Eb major", "D F G# Bb", "Right sound"),
        ("V65 in Eb major", "D Ab Bb", "Its fifth, F, is missing"),
        ("V in C minor", "G Bb D", "raises note 7 to B"),
        ("ii in G major", "C E G", "Note 2 of G major is A."),
        ("viio in D minor", "E G Bb", "Note 7 of D minor is C, raised here to C♯."),
        ("V7/V in C major", "G B F", "Think in G major"),
        ("Ger65 in C minor", "Ab C Eb F#", None),
        ("Ger65 in C minor", "Ab C Eb Gb", "Right sound"),
    ],
)
def test_a_figure_is_spelled_from_its_bass(figure, answer, words):
    check(SpellFigureQuestion(saved_in_a_key(figure), True).mark(answer), words)


def test_the_order_counts_only_in_a_lesson_with_inversions():
    for figures, counts in (('["I", "V"]', False), ('["I", "V6"]', True)):
        asked = questions_on(lesson(f'key = "C"\nfigures = {figures}'), "figure", 2, Random(0))
        tonic = next(question for question in asked if question.chord.figure == "I")
        assert tonic.mark("E G C").correct is not counts
        assert ("from the bass" in tonic.prompt) is counts


@pytest.mark.parametrize(
    ("figure", "answer", "words"),
    [
        ("V65 in Eb major", "V6/5", None),
        ("V65 in Eb major", "V⁶₅", None),
        ("Cad64 in A minor", "i64", None),
        ("N6 in A minor", "bII6", None),
        ("I7 in C major", "Imaj7", None),
        ("V65 in Eb major", "V43", "Right chord, but V⁴₃ has its fifth in the bass."),
        ("V65 in Eb major", "V6", "V⁶ would be D F B♭."),
        ("ii in C major", "II", "Capitals are for major"),
        ("viiø7 in C major", "viio7", "vii°⁷ would be B D F A♭."),
        ("Ger65 in C major", "V7/N", "would be A♭ C E♭ G♭."),
    ],
)
def test_any_figure_of_the_same_notes_and_bass_names_a_chord(figure, answer, words):
    question = ask_to_name(saved_in_a_key(figure), lesson('chords = ["C"]'), Random(0))
    check(question.mark(answer), words)


def test_what_is_no_figure_is_not_marked():
    question = ask_to_name(saved_in_a_key("V in C major"), lesson('chords = ["C"]'), Random(0))
    with pytest.raises(NumeralError):
        question.mark("G")
    with pytest.raises(AnswerError):
        question.mark(" ")


def test_a_transposing_player_reads_a_figure_in_their_own_key():
    alto = Display(instrument="Eb")
    for concert, shown, notes in (("Eb", "C", "B D F G"), ("B", "A♭", "G B♭ D♭ E♭")):
        question = SpellFigureQuestion(saved_in_a_key(f"V65 in {concert} major"), True)
        with shown_as(question.display(alto)):
            assert question.chord.pretty == f"V⁶₅ in {shown} major"
            assert written(question.chord.notes_from_bass) == notes


@pytest.mark.parametrize(
    ("kind", "key", "answer", "words"),
    [
        (GiveSignatureQuestion, "Eb major", "3 flats", None),
        (GiveSignatureQuestion, "A minor", "no sharps or flats", None),
        (
            GiveSignatureQuestion,
            "F# minor",
            "6 sharps",
            "of D♯ minor. F♯ minor has 3 sharps: F♯ C♯ G♯.",
        ),
        (NameKeyQuestion, "Gb major", "Gb", None),
        (NameKeyQuestion, "Gb major", "F#", "F♯ major has 6 sharps."),
        (NameKeyQuestion, "C minor", "Eb", "C minor shares the signature of E♭ major"),
        (NameKeyQuestion, "Ab major", "G#", "No signature is for G♯ major."),
    ],
)
def test_signatures_go_both_ways(kind, key, answer, words):
    check(kind(saved_in_a_key(f"key of {key}")).mark(answer), words)


@pytest.mark.parametrize(
    ("symbol", "answer", "words"),
    [
        ("G7/F", "F G B D", None),
        ("G7/F", "G B D F", "third inversion has its seventh in the bass: F G B D."),
        ("Dm", "F A D", "but F is at the bottom. D minor in root position has its root"),
        ("Dm/F", "F# A D", "F♯ would make the third major"),
    ],
)
def test_an_inversion_is_written_and_played_from_its_bass(symbol, answer, words):
    chord = parse_symbol(symbol)
    check(WriteInversionQuestion(chord).mark(answer), words)
    keys = [36 + 12 * n + note.pitch_class for n, note in enumerate(parse_notes(answer))]
    question = PlayInversionQuestion(chord, "root-position")
    check(question.mark(" ".join(map(str, keys))), words)
    assert "/" not in question.shown_chord.symbol


def test_an_inversion_sounds_over_its_bass_and_evenly_spaced_chords_are_not_asked_by_ear():
    every = lesson('chords = ["C", "C+", "Bdim7", "C7b5", "C9", "F/G"]\ninversions = true')
    assert [c.symbol for c in items_for("ear", every)] == ["C", "C/E", "C/G"]
    assert len(items_for("eye", every)) == 14
    question = HearInversionQuestion(parse_symbol("C/G"))
    assert [tone.pitch % 12 for tone in question.phrase(True).tones] == [7, 0, 4]
    assert min(tone.pitch for tone in question.phrase().tones) % 12 == 7
    check(question.mark("C/E"), "In first inversion, E would be the lowest.")


def test_a_progression_is_played_in_several_keys_among_choices_that_sound_different():
    own = lesson('key = "C"\nprogressions = ["I Cad64 V I", "I I64 V I"]')
    asked = questions_on(own, "cadence", 20, Random(0))
    assert len({question.key for question in asked}) > 3
    for question in asked:
        sounds = {question.phrase_of(response).tones for response in question.options}
        assert len(sounds) == len(question.options) == 3
        assert question.mark(question.chord.symbol).correct
        home = question.key.tonic.pitch_class
        assert [(t.pitch - home) % 12 for t in question.phrase(True).tones] == [0, 7, 7, 0]


def test_a_missed_progression_says_which_chord_differed():
    right, wrong = (saved_in_a_key(f"I-IV-V-{last} in major") for last in ("vi", "I"))
    question = CadenceQuestion(right, right.figures[0].key, (right, wrong))
    check(question.mark(wrong.symbol), "a deceptive cadence")
    check(
        question.mark(wrong.symbol), "Chord 4 was vi, and not I: its bass is note 6 of the scale."
    )


def test_a_lesson_offers_only_the_drills_that_it_has_something_for():
    usual = ["spell", "name", "hear", "play", "squeeze"]
    assert list(drills_for(Library().find("triads-in-c"))) == usual
    figures = lesson('key = "C"\nfigures = ["I6"]\ninversions = ["hand"]')
    assert list(drills_for(figures)) == ["figure", "analyse", "hand", "signature", *usual]
    with pytest.raises(NothingToAskError, match="has nothing for Progressions"):
        questions_on(figures, "cadence", 1, Random(0))


@pytest.mark.parametrize(
    ("name", "skill"),
    [
        ("figured-sevenths", "analyse"),
        ("cadences", "cadence"),
        ("minor-signatures", "signature"),
        ("inverted-triads", "eye"),
    ],
)
def test_a_miss_comes_back_in_today_even_from_another_lesson(name, skill):
    database, library = Database(), Library()
    practice = PersonalPractice(database, library)
    (question,) = questions_on(library.find(name), skill, 1, Random(1))
    Drill(database, practice.person_id, [question]).give_up()
    today = plan_today(database, library, practice.person_id, Random(0), time.time() + DAY)
    assert today.due == 1
    assert (skill, question.chord) in [(each.skill, each.chord) for each in today.questions]
    about = practice.drill_about(question.chord.symbol, with_sound=True)
    assert about.total and about.question.chord == question.chord


def test_today_starts_a_theory_lesson_with_its_own_skills():
    practice = PersonalPractice(Database(), Library())
    practice.prefer(lesson="numerals-in-major")
    today = practice.today()
    assert {question.skill for question in today.questions} == {"figure", "analyse"}
    assert (today.known, today.size) == (0, 14)


def test_reports_name_what_was_asked_and_answered():
    assert chord_name("V65/V in Bb major") == "V⁶₅/V in B♭ major"
    assert chord_name("key of F# minor") == "Key of F♯ minor"
    assert response_name("I-IV-V in major") == "I–IV–V"
    assert response_name("2 flats") == "2 flats"


def step(name, octave):
    return Placed(Note(name), octave).staff_step


def test_a_tap_on_the_staff_follows_the_signature_and_the_lowest_note_is_the_bass():
    answer = WrittenNotes().tapped(step("B", 4), -3).tapped(step("D", 4), -3)
    answer = answer.tapped(step("G", 4), -3).dragged(step("G", 4), step("A", 4), -3)
    assert written(answer.notes) == "D A♭ B♭" and answer.latest_key == 68
    assert written(answer.altered(lambda note: Note(note.letter)).notes) == "D A B♭"
    assert written(answer.without_the_latest().notes) == "D B♭"
    assert written(answer.tapped(step("D", 4), -3).notes) == "A♭ B♭"
    assert str(answer.with_note(Note("F")).on_the_staff[-1]) == "F5"


def test_a_note_dragged_back_to_where_it_was_keeps_its_sign_and_is_the_one_that_sounds():
    answer = WrittenNotes().with_names(parse_notes("D F# A"))
    back = answer.dragged(step("F", 4), step("F", 4), 0)
    assert written(back.notes) == "D F♯ A" and back.latest_key == 66


def test_named_notes_stay_where_they_are_when_the_staff_is_tapped():
    named = WrittenNotes().with_names(parse_notes("E G"))
    answer = named.tapped(step("C", 4), 0)
    assert answer.on_the_staff[:2] == named.on_the_staff
    assert written(answer.notes) == "C E G"


def test_a_tap_is_at_written_pitch():
    with shown_as(Display(instrument="Bb")):
        answer = WrittenNotes().tapped(step("F", 4), 2)
        assert answer.notes == (Note("E"),) and answer.latest_key == 64


def test_a_key_and_a_progression_are_not_summed_up_by_a_chords_notes():
    with shown_as(Display(instrument="Bb")):
        assert in_short(saved_in_a_key("key of Eb major")) == "B♭ E♭ A♭"
        assert in_short(saved_in_a_key("I-IV-V-vi in major")) == "deceptive cadence"


@pytest.mark.parametrize(
    ("right", "wrong", "how"),
    [
        ("I V7 I", "I V I", "over the same bass, it has note 4 of the scale"),
        ("I V I", "I V7 I", "it lacks note 4 of the scale"),
        ("I IV I", "I V I", "its bass is note 4 of the scale"),
    ],
)
def test_a_wrong_progression_is_told_apart_by_what_differs(right, wrong, how):
    choices = tuple(parse_progression(text, False) for text in (right, wrong))
    question = CadenceQuestion(choices[0], parse_key("D"), choices)
    assert question.mark(choices[1].symbol).reason.endswith(f": {how}.")


def test_a_cadential_six_four_goes_to_five_in_every_choice():
    (question,) = questions_on(
        lesson('key = "Em"\nprogressions = ["i Cad64 V i"]'), "cadence", 1, Random(0)
    )
    assert set(question.options) == {f"i-Cad64-V-{last} in minor" for last in ("i", "VI", "iv6")}


def test_spare_choices_are_in_the_mode_that_a_progression_names():
    named = lesson('key = "C"\nprogressions = ["i iv V I in major"]')
    (question,) = questions_on(named, "cadence", 1, Random(0))
    assert [choice.minor for choice in question.choices] == [False] * 3


def test_a_lone_progression_is_not_always_the_answer_and_counting_its_chords_is_no_help():
    asked = questions_on(lesson('key = "Am"\nprogressions = ["V i"]'), "cadence", 20, Random(0))
    assert len({question.chord for question in asked}) == 3
    assert {len(choice.figures) for question in asked for choice in question.choices} == {2}
