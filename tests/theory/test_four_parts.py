"""Four-part writing, judged by music21's rules of voice leading."""

from itertools import combinations, pairwise

import pytest
from music21 import voiceLeading

from woodshed.lessons.library import Library
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES
from woodshed.theory.four_parts import in_four_parts, open_voicing
from woodshed.theory.in_a_key import parse_progression
from woodshed.theory.keys import Key
from woodshed.theory.notes import parse_notes

LESSONS = [entry.lesson for entry in Library().entries()]
PROGRESSIONS = list(dict.fromkeys(each for one in LESSONS for each in one.theory.progressions))
TAUGHT = [step.figures for one in LESSONS for step in one.teaching.steps if step.figures]


def faults_in(figures):
    chords, faults = in_four_parts(figures), []
    for figure, parts in zip(figures, chords, strict=True):
        notes = [placed.note for placed in parts]
        assert notes[0] == figure.notes_from_bass[0]
        assert {*figure.notes[:2], *figure.notes[3:]} <= set(notes) <= set(figure.notes)
        assert all(low.midi < high.midi for low, high in pairwise(parts))
    for was, parts in pairwise(chords):
        assert abs(parts[0].midi - was[0].midi) in (*range(10), 12)
        leaps = zip(was[1:], parts[1:], strict=True)
        faults += [[str(old), str(new)] for old, new in leaps if abs(new.midi - old.midi) == 6]
        for low, high in combinations(range(4), 2):
            names = (was[high], parts[high], was[low], parts[low])
            moves = voiceLeading.VoiceLeadingQuartet(
                *(each.note.letter + str(each)[1:].replace("b", "-") for each in names)
            )
            if moves.parallelFifth() or moves.parallelOctave():
                faults.append([str(each) for each in names])
    return faults


@pytest.mark.parametrize("progression", PROGRESSIONS, ids=lambda each: each.symbol)
def test_the_courses_progressions_have_no_parallels_or_tritone_leaps(progression):
    for sharps in range(-3, 4):
        assert not faults_in(progression.in_key(Key.with_signature(sharps, progression.minor)))


def test_nor_have_the_steps():
    assert len(TAUGHT) > 20
    assert [faults_in(figures) for figures in TAUGHT] == [[]] * len(TAUGHT)


def test_a_deceptive_cadence_steps_up_in_the_bass_and_doubles_the_key_note():
    for text in ("I IV V vi", "i iv V VI"):
        _, four, five, six = in_four_parts(parse_progression(text, text[0] == "i").figures)
        assert [six[0].staff_step - 1, four[0].staff_step + 1] == [five[0].staff_step] * 2
        assert [str(placed.note) for placed in six].count("C") == 2


@pytest.mark.parametrize("text", ["i iio6 V7 VI", "i Ger65 Cad64 V VI", "I ii65 V7 vi", "iv V VI"])
def test_any_way_to_a_deceptive_cadence_can_be_sung_and_doubles_the_key_note(text):
    progression = parse_progression(text, True)
    for sharps in range(-3, 4):
        figures = progression.in_key(key := Key.with_signature(sharps, progression.minor))
        assert not faults_in(figures)
        assert [placed.note for placed in in_four_parts(figures)[-1]].count(key.tonic) == 2


def test_a_seventh_falls_and_a_perfect_cadence_ends_on_the_key_note():
    *_, dominant, home = in_four_parts(parse_progression("I ii6 V7 I", False).figures)
    seventh = next(n for n, placed in enumerate(dominant) if str(placed.note) == "F")
    assert dominant[seventh].midi - home[seventh].midi == 1
    assert str(home[-1].note) == "C"


@pytest.mark.parametrize(
    "text", ["I V9 V13 V11 I", "i N6 It6 Fr43 Ger65 Cad64", "I I+ viio7/ii ii42"]
)
def test_any_figures_can_be_played(text):
    figures = parse_progression(text, text[0] == "i").figures
    for figure, parts in zip(figures, in_four_parts(figures), strict=True):
        assert parts[0].note == figure.notes_from_bass[0]
        assert len(parts) == 4 and {placed.note for placed in parts} <= set(figure.notes)


def test_an_open_voicing_of_any_type_has_every_note_over_its_bass():
    for chord_type in CHORD_TYPES:
        for root in parse_notes("C F#"):
            chord = Chord(root, chord_type)
            for bass in (None, chord.notes[-1]):
                parts = open_voicing(Chord(root, chord_type, bass))
                assert {placed.note for placed in parts} == set(chord.notes)
                assert min(parts, key=lambda each: each.midi).note == (bass or chord.root)
