import pytest

from woodshed.music.grooves import Feel, GrooveError, grooves, parse_grooves

GOOD = """format = 1
[march]
title = "March"
tempo = 100
swing = 0.5
solo_bars = 4
bass = "R---5---"
comping = [["..x-..X. x-------"]]
fill = {}
drums = [{ kick = "x...x..." }]
"""


def test_the_three_grooves_ship():
    assert list(grooves()) == ["swing", "bossa", "ballad"]


def test_a_pattern_gives_its_strokes_and_repeats():
    pattern = parse_grooves(GOOD)["march"].comping[0][0]
    assert list(pattern.strokes(2)) == [(2, 2, "x"), (6, 1, "X")]
    assert list(pattern.strokes(1)) == [(0, 8, "x")]


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("format = 1", "format = 2", "format = 1"),
        ("[march]", "[march", "not valid TOML"),
        ("tempo = 100", "", "has no tempo"),
        ("100", "20", "from 60 to 240"),
        ("0.5", '"even"', "wrong kind"),
        ("0.5", "0.9", "swing should be"),
        ("= 4", "= 5", "4 or 8"),
        ("R---5---", "R---5--", "eight of"),
        ("R---5---", "5---R---", "start on R"),
        ("kick", "gong", "not one of the drums"),
        ('{ kick = "x...x..." }', "", "each have a pattern"),
    ],
)
def test_a_faulty_groove_is_refused_with_its_cause(good, bad, cause):
    with pytest.raises(GrooveError, match=cause):
        parse_grooves(GOOD.replace(good, bad))


@pytest.mark.parametrize(("groove", "tempo"), [("polka", None), ("swing", 59), ("swing", 241)])
def test_a_feel_is_checked(groove, tempo):
    with pytest.raises(GrooveError):
        Feel(groove, tempo)
