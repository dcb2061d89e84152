"""Which chords the cards get, from a plan or a lesson."""

import json
from dataclasses import replace
from random import Random

import pytest

from support.dealing import TAKE
from woodshed.cli.main import main
from woodshed.games.take_the_a_chord.harmony import are_particular, by_colour, possible_chords
from woodshed.games.take_the_a_chord.options import TakeOptions
from woodshed.games.take_the_a_chord.records import deal, harmony_for, harmony_of
from woodshed.lessons.lesson import Lesson
from woodshed.lessons.library import Library
from woodshed.play.open_tables import OpenTables
from woodshed.play.plan import Plan
from woodshed.store.database import Database
from woodshed.theory.keys import parse_key
from woodshed.theory.symbols import parse_symbol

IN_B_FLAT = {"Bbmaj7", "Cm7", "Dm7", "Ebmaj7", "F7", "Gm7", "Am7b5"}
TUNE = "Cm7 F7 Bbmaj7 Ebmaj7 Am7b5 D7b9 Gm7 C7 Fm7 Bb7"


def lesson_of(symbols, key=None):
    return Lesson("Tune", tuple(map(parse_symbol, symbols.split())), key=key and parse_key(key))


def dealt(lesson, seats=4, seed=0):
    return deal(lesson, tuple("ABCD"[:seats]), Random(seed)).setup["card_chords"]


def on(letter, rounds):
    return [[chord for card, chord in each.items() if card[-1] == letter] for each in rounds]


def test_a_first_game_and_a_simulation_are_diatonic_in_b_flat(tmp_path):
    main(
        [
            "simulate",
            TAKE,
            "--bots",
            "easy,easy",
            "--games",
            "1",
            "--records",
            str(tmp_path),
            "--data-dir",
            str(tmp_path / "data"),
        ]
    )
    simulated = json.loads(next(tmp_path.glob("*.json")).read_text())
    for setup in (OpenTables(Database()).start_as_before(TAKE).record.setup, simulated):
        assert setup["rules"]["harmony"] == "diatonic"
        assert all(set(chords.values()) == IN_B_FLAT for chords in setup["card_chords"])


def test_the_usual_plan_takes_another_key_or_a_lessons_harmony():
    library, usual = Library(), Plan.usual(TAKE)
    in_f = replace(usual, options=replace(usual.options, key="F major")).chosen_lesson(library)
    assert (in_f.title, on("E", dealt(in_f))[0][0]) == ("Sevenths in F major", "Em7b5")
    for plan in (usual.with_lesson("flat-keys", library), Plan(TAKE, "flat-keys")):
        assert set(on("F", dealt(plan.chosen_lesson(library)))[0]) == {"Fmaj7", "Fm7", "F7"}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_tunes_cards_are_its_chords_in_turn(seats):
    rounds = dealt(lesson_of(TUNE), seats)
    assert all(set(chords.values()) == set(TUNE.split()) for chords in rounds)
    assert on("B", rounds) == [["Bbmaj7", "Bb7", "Bbmaj7", "Bb7", "Bbmaj7"][: seats + 1]] * 3


def test_a_printed_deck_has_the_chords_of_any_games_first_round():
    printed = harmony_for(lesson_of(TUNE), 4, 0).rounds[0]
    played = harmony_of(deal(lesson_of(TUNE), ("A", "B", "C"), Random(9))).rounds[0]
    assert played.items() <= printed.items()


def test_more_chords_than_colours_go_on_into_the_next_round():
    assert on("C", dealt(lesson_of("C C7 Cm C#dim7 C/E G7"), seats=2)) == [
        ["C", "C7", "Cm"],
        ["C#dim7", "C/E", "C"],
        ["C7", "Cm", "C#dim7"],
    ]


@pytest.mark.parametrize(
    ("symbols", "key", "filled"),
    [
        ("F7 Bb7 Gm7", "F", {"Em7b5"}),
        ("F Bb Gm", "F", {"Edim"}),
        ("F7 Bb7 Gm7", None, {"E7", "Em7"}),
    ],
)
def test_a_letter_that_the_lesson_lacks_comes_from_its_key_or_its_types(symbols, key, filled):
    lesson = lesson_of(symbols, key)
    assert set(on("E", dealt(lesson))[0]) == filled
    chords = set(harmony_for(lesson, 4, 0).rounds[0].values())
    assert chords <= possible_chords("by-colour", lesson.chords, lesson.key)


@pytest.mark.parametrize(
    "name", ["major-triads", "white-key-sevenths", "five-sevenths", "flat-keys"]
)
def test_types_on_roots_keep_a_type_to_each_colour(name):
    lesson = Library().find(name).with_options(TakeOptions())
    assert harmony_for(lesson, 4, 5) == by_colour(4, 5, lesson.chords, lesson.key)


@pytest.mark.parametrize(("symbols", "key"), [("Bb7 B7", None), ("C/E F", None), ("C7 F7", "D")])
def test_one_type_is_particular_where_a_colour_would_lose_a_chord(symbols, key):
    lesson = lesson_of(symbols, key)
    assert are_particular(lesson.chords, lesson.key)
    assert set(symbols.split()) <= set(dealt(lesson)[0].values())
