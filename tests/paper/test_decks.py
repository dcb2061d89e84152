from collections import Counter

import pytest

from support.fifths import note_at
from support.pdf_reading import cards_of, lesson_of, pages_of, staves_of
from woodshed.games.squeeze.rules import SqueezeOptions
from woodshed.games.take_the_a_chord.options import TakeOptions
from woodshed.paper.sheets import sheet_pdf
from woodshed.theory.display import Display
from woodshed.theory.keys import parse_key

TAKE = "take-the-a-chord"
COLOURS = ("red", "yellow", "green", "blue", "purple")


def test_the_squeeze_deck_is_the_lesson_s_deck():
    pdf = sheet_pdf(lesson_of("C#, Bbm7"), "cards")
    cards = cards_of(pdf)
    faces = Counter("wild" if "Wild" in words else words[0] for words in cards)
    assert faces == {"C♯/D♭": 12, "F": 12, "G♯/A♭": 12, "A♯/B♭": 12, "wild": 6}
    assert sum("?" in words for words in cards) == 4
    assert all(("E♯" in words) == (words[0] == "F") for words in cards)
    assert Counter(staves_of(pdf)) == {"C# Db": 12, "F": 12, "G# Ab": 12, "A# Bb": 12}
    assert "C♯ C♯ E♯ G♯ B♭m7 B♭ D♭ F A♭" in pages_of(pdf)[0]


def test_a_transposed_card_has_the_everyday_names_of_its_written_pitch():
    pdf = sheet_pdf(lesson_of("Eb, E"), "cards", "letter", display=Display("bass", instrument="Bb"))
    faces = Counter(words[0] for words in cards_of(pdf) if "Wild" not in words)
    assert faces == dict.fromkeys(["F", "A", "C", "F♯/G♭", "A♯/B♭", "C♯/D♭"], 8)
    assert set(staves_of(pdf)) == {"F", "A", "C", "F# Gb", "A# Bb", "C# Db"}


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        (SqueezeOptions(first_card="any"), "is any note of the chord", "root"),
        (SqueezeOptions(deal="all"), "deal all the cards evenly", "draw"),
        (SqueezeOptions(naming=True), "The spelling must fit", "every name of its pitch"),
        (SqueezeOptions(lead="rotate"), "the player after its leader leads", "and leads the next"),
    ],
)
def test_the_rules_follow_the_lesson_s_options(options, said, unsaid):
    usual, changed = (
        pages_of(sheet_pdf(lesson_of("C", options=(chosen,)), "cards"))[0]
        for chosen in (SqueezeOptions(), options)
    )
    assert said in changed and said not in usual
    assert unsaid in usual and unsaid not in changed
    assert "Joseph E. Reed" in changed


def test_the_sizes_take_turns_only_where_they_differ():
    assert "take turns: 3, then 4 notes" in pages_of(sheet_pdf(lesson_of("G7, C"), "cards"))[0]
    assert "take turns" not in pages_of(sheet_pdf(lesson_of("G, C"), "cards"))[0]


def test_take_the_a_chord_has_each_card_once_with_its_chord():
    pdf = sheet_pdf(lesson_of("Bbm7, F#m7"), "cards", game=TAKE)
    *cards, spotlight = cards_of(pdf)
    roots = ["A", "Bb", "C", "D", "E", "F#", "G"] * 5
    spelled = [[note_at(root, degree) for degree in ("1", "b3", "5", "b7")] for root in roots]
    assert [words[0] for words in cards] == [colour for colour in COLOURS for _ in range(7)]
    for words, notes in zip(cards, spelled, strict=True):
        pretty = [note.replace("b", "♭").replace("#", "♯") for note in notes]
        assert words[1:6] == [f"{pretty[0]}m7", *pretty]
        assert words[-1] == notes[0][0]
    assert staves_of(pdf) == [" ".join(notes) for notes in spelled]
    assert spotlight[0] == "Spotlight"


def test_diatonic_cards_carry_the_written_letter_of_their_root():
    lesson = lesson_of("Bb", key=parse_key("Bb major"), options=(TakeOptions("diatonic"),))
    cards = cards_of(sheet_pdf(lesson, "cards", game=TAKE, display=Display(instrument="Eb")))
    assert " ".join(f"{words[10]}:{words[1]}" for words in cards[:7]) == (
        "F:F♯m7♭5 G:Gmaj7 A:Am7 B:Bm7 C:Cmaj7 D:D7 E:Em7"
    )


def test_the_mat_has_the_circle_and_the_lesson_s_own_points():
    lesson = lesson_of("C", options=(TakeOptions(points=(5, 4, 3, 2, 1, 0, -1, -2, -3, 99)),))
    rules, mat, *_ = pages_of(sheet_pdf(lesson, "cards", game=TAKE))
    assert "Saashi" in rules and "take three" not in rules
    assert "A B C E D F G" in mat  # clockwise, so the two at the foot read E D from the left
    assert "Tricks 0 1 2 3 4 5 6 7 8 9 Points 5 4 3 2 1 0 −1 −2 −3 99" in mat
