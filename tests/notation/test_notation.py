import re
from xml.etree import ElementTree

import pytest
from music21 import converter, harmony
from music21.chord import Chord as ReadChord

from tests.fifths import ROOTS
from woodshed.notation.keyboard import keyboard_svg
from woodshed.notation.musicxml import musicxml_bytes
from woodshed.notation.staff import staff_png, staff_svg
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES
from woodshed.theory.notes import parse_note
from woodshed.theory.symbols import parse_symbol
from woodshed.theory.voicing import stack

# SMuFL's code points for the accidentals.
SIGNS = {
    "E260": "b",
    "E261": "",
    "E262": "#",
    "E263": "##",
    "E264": "bb",
    "E265": "###",
    "E266": "bbb",
}
SVG = "{http://www.w3.org/2000/svg}"


def read_staff(svg):
    """Reads the picture as a musician would: a letter by height, and the sign drawn beside it."""
    tree = ElementTree.fromstring(svg)
    lines = [
        int(path.get("d").split()[1])
        for path in tree.find(f".//{SVG}g[@class='staff']").findall(f"{SVG}path")
    ]
    step = (lines[1] - lines[0]) / 2
    _, top, _, height = map(float, tree.find(f"{SVG}svg").get("viewBox").split())
    notes = []
    for note in tree.iterfind(f".//{SVG}g[@class='note']"):
        glyphs = {
            use.get("{http://www.w3.org/1999/xlink}href")[1:5]: int(
                re.search(r"translate\(\S+ (-?\d+)", use.get("transform"))[1]
            )
            for use in note.iter(f"{SVG}use")
        }
        y = glyphs.pop("E0A2")
        assert top + 2 * step < y < top + height - 2 * step
        assert set(glyphs.values()) <= {y}
        above_bottom_line = round((lines[4] - y) / step)
        notes.append((y, "EFGABCD"[above_bottom_line % 7] + "".join(SIGNS[g] for g in glyphs)))
    assert len({y for y, _ in notes}) == len(notes), "two notes share a line"
    return [name for _, name in notes]


@pytest.mark.parametrize("root", ROOTS)
def test_every_type_is_right_on_the_staff(root):
    for chord_type in CHORD_TYPES:
        chord = Chord(parse_note(root), chord_type)
        assert sorted(read_staff(staff_svg(stack(chord.notes)))) == sorted(map(str, chord.notes))


def test_a_natural_is_drawn_where_its_letter_is_also_altered():
    chord = parse_symbol("C/Eb")
    svg = staff_svg(stack(chord.notes, chord.bass))
    assert "E261" in svg
    assert sorted(read_staff(svg)) == ["C", "E", "Eb", "G"]


def test_the_staff_is_a_png_of_the_width_asked_for():
    png = staff_png(stack(parse_symbol("C").notes), 240)
    assert (png[1:4], int.from_bytes(png[16:20])) == (b"PNG", 240)


@pytest.mark.parametrize(
    ("pressed", "white_keys"), [({60, 64, 67}, [0.5, 2.5, 4.5]), ({61, 70}, [1, 6]), ({59}, [3.5])]
)
def test_the_keyboard_marks_the_keys_pressed(pressed, white_keys):
    dots = sorted(float(x) / 40 for x in re.findall(r'cx="([\d.]+)"', keyboard_svg(pressed)))
    assert dots == pytest.approx(white_keys)


@pytest.mark.parametrize("root", ["C", "Fb", "B#"])
def test_music21_reads_back_the_notes_of_every_type(root):
    chords = [Chord(parse_note(root), chord_type) for chord_type in CHORD_TYPES]
    bars = converter.parseData(musicxml_bytes(chords), format="musicxml").parts[0]["Measure"]
    for chord, bar in zip(chords, bars, strict=True):
        (written,) = (n for n in bar.notes if not isinstance(n, harmony.Harmony))
        assert isinstance(written, ReadChord) or len(chord.notes) == 1
        assert {p.name.replace("-", "b") for p in written.pitches} == set(map(str, chord.notes))


def test_a_symbol_is_written_as_a_kind_and_its_changes():
    symbol = ElementTree.fromstring(musicxml_bytes([parse_symbol("Bb7#9/Ab")])).find(".//harmony")
    assert " ".join(text.strip() for text in symbol.itertext() if text.strip()) == (
        "B -1 dominant A -1 9 1 add"
    )
