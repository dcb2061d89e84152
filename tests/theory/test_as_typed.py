import pytest

from woodshed.theory.as_typed import typed_notes, typed_symbol
from woodshed.theory.display import Display, shown_as
from woodshed.theory.notes import NoteError, parse_notes
from woodshed.theory.own_types import OwnTypes


@pytest.mark.parametrize(
    ("display", "typed", "sounding"),
    [
        ({}, "bb d f", "Bb D F"),
        ({}, "B flat, D, F", "Bb D F"),
        ({}, "CEbG", "C Eb G"),
        ({"names": "german"}, "EsGesB", "Eb Gb Bb"),
        ({}, "ceg", "C E G"),
        ({}, "F♯ A♯ Cx", "F# A# C##"),
        ({"names": "german"}, "B Des F H fis", "Bb Db F B F#"),
        ({"names": "fixed-do"}, "do Mib sol", "C Eb G"),
        ({"instrument": "Bb"}, "D F# A", "C E G"),
        ({"instrument": "Eb", "names": "german"}, "H Dis Fis", "D F# A"),
    ],
)
def test_notes_are_read_as_they_are_shown(display, typed, sounding):
    with shown_as(Display(**display)):
        assert typed_notes(typed) == parse_notes(sounding)


@pytest.mark.parametrize("typed", ["C E X", "cat", "C4", "cegb", "gbd"])
def test_what_is_no_note_is_named_in_the_error(typed):
    with pytest.raises(NoteError, match=typed.split()[-1]):
        typed_notes(typed)


@pytest.mark.parametrize(
    ("display", "typed", "sounding"),
    [
        ({}, "b♭-7/f", "Bbm7/F"),
        ({"instrument": "Bb"}, "D7/F#", "C7/E"),
        ({"names": "german"}, "B7/As", "Bb7/Ab"),
        ({"names": "german"}, "B♭m7", "Bbm7"),
        ({"names": "german"}, "Asus4", "Asus4"),
        ({"names": "german"}, "Es m7", "Ebm7"),
        ({"names": "german"}, "C6/9", "C6/9"),
        ({"names": "fixed-do"}, "Do m7/Mi♭", "Cm7/Eb"),
        ({"names": "fixed-do", "instrument": "F"}, "Sol7", "C7"),
    ],
)
def test_a_symbol_is_read_as_it_is_shown(display, typed, sounding):
    with shown_as(Display(**display)):
        assert typed_symbol(typed, OwnTypes()).symbol == sounding
