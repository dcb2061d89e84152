from random import Random

import pytest

from woodshed.lessons.library import Library
from woodshed.music.grooves import Feel
from woodshed.music.phrase import BASS, DRUMS
from woodshed.practice.changes import Run, Take, backing
from woodshed.practice.progressions import changes_in
from woodshed.store.database import Database
from woodshed.store.profiles import current_person
from woodshed.theory.display import Display, shown_as

LESSON = Library().find("minor-two-five-one")
TWO_FIVE_ONE = changes_in("two-five-one", 1, LESSON, Random(0))
DM7, G7 = (62, 65, 69, 72), (62, 65, 67, 71)


def symbols(progression, keys):
    return " ".join(c.chord.symbol for c in changes_in(progression, keys, LESSON, Random(0)))


def test_progressions_go_round_the_keys():
    assert symbols("two-five-one", 12).split()[2::3] == [
        f"{tonic}maj7"
        for tonic in ["C", "F", "Bb", "Eb", "Ab", "Db", "Gb", "B", "E", "A", "D", "G"]
    ]
    assert "Abm7 Db7 Gbmaj7 C#m7 F#7 Bmaj7" in symbols("two-five-one", 12)
    assert symbols("minor-two-five-one", 4).endswith("Cm7b5 F7 Bbm7 Fm7b5 Bb7 Ebm7")
    assert symbols("turnaround", 1) == "Cmaj7 Am7 Dm7 G7"
    assert symbols("lesson", 1).startswith("Dm7b5 G7b9 Cm7 Em7b5")


def test_a_transposing_player_reads_the_usual_keys():
    with shown_as(Display(instrument="Eb")):
        changes = changes_in("two-five-one", 12, LESSON, Random(0))
        tonics = " ".join(change.chord.root.pretty for change in changes[2::3])
    assert tonics == "A D G C F B♭ E♭ A♭ D♭ F♯ B E"


def test_the_band_counts_in_and_the_bass_takes_each_root_on_its_downbeat():
    tones = backing(TWO_FIVE_ONE, Feel("swing", 120)).tones
    assert [tone.start for tone in tones if tone.start < 2] == [0, 0.5, 1, 1.5]
    assert {tone.channel for tone in tones} == {BASS, DRUMS}
    downbeats = [tone for tone in tones if tone.channel == BASS and tone.start % 2 == 0]
    assert [(tone.start, tone.pitch % 12) for tone in downbeats][:3] == [(2, 2), (4, 7), (6, 0)]


def played(*strokes, voicing="any"):
    """At 120, the first chord's bar starts at 2 s and the second's at 4."""
    take = Take(120, voicing)
    events = [(down, 1, key) for keys, down, _ in strokes for key in keys]
    events += [(up, 0, key) for keys, _, up in strokes for key in keys]
    for at, is_down, key in sorted(events):
        (take.press if is_down else take.release)(key, at)
    return take


@pytest.mark.parametrize(
    ("at", "words"),
    [(1.74, "Too early"), (1.75, None), (2, None), (3, None), (3.01, "Nothing by beat 3")],
)
def test_a_chord_counts_from_an_eighth_before_its_bar_until_beat_three(at, words):
    mark, _ = played((DM7, at, at + 1)).mark(TWO_FIVE_ONE[0])
    assert mark.correct is (words is None)
    assert (words or "") in mark.reason


@pytest.mark.parametrize(
    ("strokes", "correct"),
    [
        ([(DM7, 2, 4.05), ((55, 59, 77), 4, 5)], True),  # legato
        ([((62, 65), 2, 6), ((69, 72), 2, 3.9), ((67, 71), 4, 5)], True),  # common tones held
        ([((key,), 4 + 0.25 * n, 4.1 + 0.25 * n) for n, key in enumerate(G7)], True),  # tapped
        ([((key,), 4 + 0.04 * n, 5) for n, key in enumerate((*G7, 73))], False),  # a wrong top note
        ([(DM7, 2, 6), (G7, 4, 5)], False),  # the last chord is still down
        ([(G7, 2, 6)], False),  # never struck
    ],
)
def test_what_counts_as_the_chord(strokes, correct):
    assert played(*strokes).mark(TWO_FIVE_ONE[1])[0].correct is correct


def test_a_rootless_voicing_counts_where_it_is_allowed():
    stroke = ((53, 57, 60, 64), 2, 3)
    assert played(stroke, voicing="rootless").mark(TWO_FIVE_ONE[0])[0].correct
    assert not played(stroke).mark(TWO_FIVE_ONE[0])[0].correct


def test_a_run_stops_when_nobody_plays():
    database = Database()
    changes = changes_in("two-five-one", 12, LESSON, Random(0))
    run, take = Run(database, current_person(database), changes), played((DM7, 2, 3))
    while not run.is_abandoned:
        run.settle(*take.mark(run.change), move_on=True)
    assert run.results == [True, False, False, False, False]
    assert database.read("SELECT DISTINCT skill FROM answers") == [("changes",)]
