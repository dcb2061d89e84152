import os

import pytest

from support.fifths import note_at
from support.running import woodshed


def test_spell_prints_a_line_a_symbol_and_goes_on_past_a_bad_one(run):
    outcome = run("spell", "E♭-7/B♭", "Cmja7", "C German", "--json")
    first, bad, last = outcome.lines
    assert first == {
        "input": "E♭-7/B♭",
        "symbol": "Ebm7/Bb",
        "root": "Eb",
        "bass": "Bb",
        "notes": ["Eb", "Gb", "Bb", "Db"],
        "optional": ["Bb"],
    }
    assert (bad["input"], "Cmaj7" in bad["error"], outcome.status) == ("Cmja7", True, 2)
    assert (last["root"], last["bass"], last["notes"]) == ("Ab", None, ["Ab", "C", "Eb", "F#"])


def test_each_listed_type_spells_as_its_degrees_say(run):
    types = run("types", "--json").lines
    assert len(types) >= 110
    for symbols in ([f"F#{t['suffix']}" for t in types], [f"F# {t['name']}" for t in types]):
        spelled = run("spell", *symbols, "--json").lines
        assert [line["notes"] for line in spelled] == [
            [note_at("F#", degree) for degree in t["degrees"]] for t in types
        ]


def test_name(run):
    assert run("name", "C", "E", "G", "A", "--json").lines[0]["names"] == ["C6", "Am7/C"]
    misspelt = run("name", "A#", "D", "F", "--json").lines[0]
    assert (misspelt["names"], misspelt["sounds_like"]) == ([], "Bb")
    assert "sounds like B♭" in run("name", "A# D F").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["name", "C", "X"], '"X" is not a note'),
        (["name", " "], "at least one note"),
        (["spell"], "SYMBOL"),
        (["spell", "C\n\x1b[31m"], "Cannot read"),
        (["juggle"], "invalid choice"),
        (["--port", "70000"], "0 to 65535"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, cause):
    assert run(*arguments).refused(cause)


def test_a_terminal_without_flats_does_not_crash_it():
    done = woodshed("name", "A#", "D", "F", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("Fø7 Eb Cb Ab F", 0, "Right. F half-diminished 7 is F A♭ C♭ E♭."),
        ("Fø7 F Ab B Eb", 1, "Right sound, but the fifth of F is a kind of C: C♭"),
        ("Fø7 65 68 71 75", 0, "Right."),
        ("C7 60,64,70", 0, "Right."),
        ("C 60 64", 1, "G, is missing"),
        ("Dm7 53 57 60 64", 1, "There is no E"),
        ("Dm7 53 57 60 64 --rootless", 0, "Right."),
        ("G7 F A B E --rootless", 0, "Right."),
        ("C 64 67 72 --root-position", 1, "C at the bottom"),
    ],
)
def test_check_marks_names_by_spelling_and_numbers_by_sound(run, arguments, status, words):
    outcome = run("check", *arguments.split(), "--json")
    (line,) = outcome.lines
    assert (outcome.status, line["correct"]) == (status, status == 0)
    assert words in line["reason"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["C", "C", "64", "G"], "all as names"),
        (["C", "60", "128"], "0 to 127"),
        (["C", "60", "-1"], "0 to 127"),
        (["C", "60.5"], "0 to 127"),
        (["C", "C", "X"], "not a note"),
        (["C", " "], "at least one note"),
        (["Cmja7", "C"], "Cmaj7"),
    ],
)
def test_check_refuses_what_it_cannot_mark(run, arguments, cause):
    assert run("check", *arguments).refused(cause)


def test_numeral_prints_a_line_a_figure_and_goes_on_past_a_bad_one(run):
    outcome = run("numeral", "V6/5/V", "V8", "I", "Ger65", "--key", "Eb major", "--json")
    first, bad, tonic, german = outcome.lines
    assert first == {
        "input": "V6/5/V",
        "symbol": "F7/A",
        "bass": "A",
        "notes": ["A", "C", "Eb", "F"],
    }
    assert (sorted(bad), outcome.status) == (["error", "input"], 2)
    assert (tonic["symbol"], tonic["bass"]) == ("Eb", "Eb")
    assert (german["symbol"], german["notes"]) == ("Eb Ger+6", ["Cb", "Eb", "Gb", "A"])
    assert run("numeral", "III", "--key", "bb", "--json").lines[0]["notes"] == ["Db", "F", "Ab"]
    assert run("numeral", "I", "--key", "E dorian").status == 2
