import pytest
from matplotlib.ft2font import FT2Font

from support.fifths import note_at
from support.staff_reading import CLEFS, WRITTEN_UP, bottom_line, marks_of, notes_on
from woodshed.font_files import SIGNS_FONT
from woodshed.music.grooves import Feel
from woodshed.music.score import Written
from woodshed.music.solo import SoloBar, improvise, solo_of
from woodshed.notation.rhythm import bars_of, beams
from woodshed.notation.solo import solo_aspect, solo_system
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES
from woodshed.theory.display import Display, shown_as
from woodshed.theory.notes import Note, parse_note
from woodshed.theory.symbols import parse_symbol
from woodshed.theory.voicing import Placed

TRICKS = ["Dm7 G7 Cmaj7 D7", "Gbm7b5 Cb7 Gbdim7", "F#7alt A#m7b5 F#maj7#5", "B#7#9 Fbdim7"]


def solo(trick, chain=2):
    chords = [parse_symbol(symbol) for symbol in trick.split()]
    return solo_of(improvise(chords, chain, trick, Feel().style), Feel()).bars


def read(system):
    notes = notes_on(marks_of(system.engraving.svg(system.frame)))
    return [Placed(parse_note(name[:-1]), int(name[-1])) for name in notes]


@pytest.mark.parametrize("trick", TRICKS)
@pytest.mark.parametrize(("chain", "bars"), [(1, 4), (2, 2), (3, 4)])
def test_the_staff_reads_as_the_notes_that_are_played(trick, chain, bars):
    played = solo(trick, chain)
    for first in range(0, 8, bars):
        system, shown = solo_system(played, first, bars), played[first : first + bars]
        assert read(system) == [note.pitches[0] for bar in shown for note in bar.notes]
        assert [label.text for label in system.labels] == [bar.chord.pretty for bar in shown]


@pytest.mark.parametrize("bars", [2, 4])
def test_every_system_has_one_shape_and_only_a_crowded_one_is_drawn_smaller(bars):
    plain = solo_system([SoloBar(parse_symbol("C"), ())] * bars, 0, bars)
    for trick in TRICKS:
        staff, _, frame, _ = solo_system(solo(trick, 3), 8 - bars, bars)
        shape = (frame.right - frame.left) / (frame.top - frame.bottom)
        assert shape == pytest.approx(solo_aspect(bars), 0.001)
        assert frame == plain.frame or staff.bounds.right > plain.engraving.bounds.right
        assert frame.right < 1.3 * plain.frame.right


@pytest.mark.parametrize("clef", CLEFS)
@pytest.mark.parametrize("instrument", WRITTEN_UP)
def test_a_solo_is_written_for_the_clef_and_instrument_in_one_octave(clef, instrument):
    played = solo(TRICKS[0], 3)
    sounding = [note.pitches[0] for bar in played for note in bar.notes]
    with shown_as(Display(clef=clef, instrument=instrument)):
        systems = [solo_system(played, first, 4) for first in range(0, len(played), 4)]
    written = [placed for system in systems for placed in read(system)]
    assert bottom_line(marks_of(systems[0].engraving.svg(systems[0].frame))) == CLEFS[clef]
    assert [str(p.note) for p in written] == [
        note_at(str(p.note), WRITTEN_UP[instrument]) for p in sounding
    ]
    assert len({a.midi - b.midi for a, b in zip(written, sounding, strict=True)}) == 1


@pytest.mark.parametrize(
    ("instrument", "sounding", "written"),
    [
        ("Eb", "C4 D4 G5", "A4 B4 E6"),
        ("Eb", "C4 D4 C6", "A4 B3 A5"),  # A6 would be too high
        ("F", "D4 E4 D6", "A3 B3 A5"),  # a horn has those notes
    ],
)
def test_a_saxophone_is_written_nothing_below_its_low_b_flat(instrument, sounding, written):
    notes = [Placed(Note(name[0]), int(name[1])) for name in sounding.split()]
    bar = SoloBar(parse_symbol("C"), tuple(Written(6 * n, 6, (p,)) for n, p in enumerate(notes)))
    with shown_as(Display(instrument=instrument)):
        assert list(map(str, read(solo_system([bar], 0, 1)))) == written.split()


def test_a_sharp_on_the_third_ledger_line_below_is_not_cut_off():
    """Transposing can put a solo's lowest note there."""
    low = Placed(Note("F", 1), 3)
    assert read(solo_system([SoloBar(parse_symbol("D"), (Written(0, 6, (low,)),))], 0, 1)) == [low]


def test_a_solo_s_symbols_follow_the_display():
    with shown_as(Display(symbols="jazz", names="german", instrument="Bb")):
        (label,) = solo_system([SoloBar(parse_symbol("Amaj7"), ())], 0, 1).labels
    assert label.text == "HΔ7"


def test_the_font_has_every_sign_of_the_jazz_symbols():
    with shown_as(Display(symbols="jazz")):
        used = "".join(Chord(Note("C"), chord_type).pretty for chord_type in CHORD_TYPES)
    assert set("Δø°") < set(used) <= set(map(chr, FT2Font(str(SIGNS_FONT)).get_charmap()))


@pytest.mark.parametrize(
    ("start", "length", "written"),
    [
        (9, 15, "r6 r3 3~ 12"),
        (3, 6, "r3 6 r3 r12"),
        (0, 9, "9 r3 r12"),
        (21, 6, "r12 r6 r3 3~"),
    ],
)
def test_a_note_is_cut_so_that_beat_three_shows(start, length, written):
    bar, _ = bars_of([Written(start, length, (Placed(Note("C"), 5),))], 2)
    values = (f"{'r' * (not v.pitches)}{v.length}{'~' * v.tied_on}" for v in bar)
    assert " ".join(values) == written


def test_a_triplet_has_a_beam_of_its_own():
    lengths = {0: 2, 2: 2, 4: 2, 6: 3, 9: 3, 12: 3, 15: 3, 18: 3, 21: 3}
    (bar,) = bars_of([Written(*span, (Placed(Note("C"), 5),)) for span in lengths.items()], 1)
    assert " ".join(beams(bar).values()) == (
        "begin continue end begin end begin continue continue end"
    )
