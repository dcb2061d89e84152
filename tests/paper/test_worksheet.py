import re

from support.pdf_reading import drawing_of, lesson_of, pages_of, staves_of
from woodshed.lessons.lesson import Lesson, chord_grid
from woodshed.lessons.lesson_file import parse_lesson
from woodshed.paper.questions import questions, second_version
from woodshed.paper.sheets import sheet_pdf
from woodshed.theory.chord_types import CHORD_TYPES
from woodshed.theory.display import Display
from woodshed.theory.symbols import parse_symbol

SPELLED = {"Ebm": "Eb Gb Bb", "F#7": "F# A# C# E", "C/E": "E G C", "Dbmaj7": "Db F Ab C"}


def plain(text):
    return text.replace("♭", "b").replace("♯", "#")


def test_the_key_answers_the_questions_on_a_page_of_its_own():
    pdf = sheet_pdf(lesson_of(", ".join(SPELLED)), "worksheet")
    sheet, key = map(plain, pages_of(pdf))
    assert "Answer key" in key and "Answer" not in sheet
    asked = re.search(r"1\. (\S+) 2\. (\S+) 3\. (\S+) 4\. (\S+) Name these", sheet).groups()
    assert sorted(asked) == sorted(SPELLED)
    assert sheet.endswith("5. 6. 7. 8.")
    staves = staves_of(pdf)
    assert staves[:4] == [""] * 4
    assert staves[8:12] == [SPELLED[symbol] for symbol in asked]
    for number, symbol in enumerate(asked, 1):
        assert f"{number}. {symbol} {SPELLED[symbol]}" in key
    named = [re.search(rf" {number}\. (\S+)", key)[1] for number in range(5, 9)]
    assert staves[4:8] == staves[12:] == [SPELLED[symbol] for symbol in named]


def test_the_key_gives_every_chord_with_those_notes_and_none_that_only_sounds_alike():
    key = pages_of(sheet_pdf(lesson_of("C6, Am7, Am7/G, Ab7, C Ger+6"), "worksheet"))[1]
    for answer in (
        "C6 or Am7 C E G A",
        "Am7 or C6 A C E G",
        "Am7/G or C6 or Am7 A C E G over G",
        ". A♭7 A♭ C E♭ G♭",
        ". C Ger+6 A♭ C E♭ F♯",
    ):
        assert answer in key.partition("Name these")[2]


def test_a_long_lesson_gets_24_different_questions_with_every_type_among_them():
    chords = (*chord_grid(CHORD_TYPES[:3], "all"), parse_symbol("G7"))
    to_spell, to_name = questions(chords)
    assert len({*to_spell, *to_name}) == 24
    assert parse_symbol("G7") in to_spell
    pages = pages_of(sheet_pdf(Lesson("Long", chords), "worksheet", "letter"))
    assert ["Answer key" in page for page in pages] == [False, False, True, True]
    assert pages[1].endswith("23. 24.")


def test_a_slash_chord_has_a_blank_for_each_note_once():
    key = plain(pages_of(sheet_pdf(lesson_of("G7/F, C/Bb, C9/E"), "worksheet"))[1])
    spelt = re.split(r" \d\. ", key.partition(" Name these")[0])[1:]
    assert sorted(spelt) == ["C/Bb Bb C E G", "C9/E E G Bb D C", "G7/F F G B D"]


def test_a_transposed_sheet_has_the_usual_roots():
    lesson, alto = lesson_of("A#dim, G#m"), Display(instrument="Eb")
    key = plain(pages_of(sheet_pdf(lesson, "worksheet", display=alto))[1])
    assert key.count("Gdim G Bb Db") == key.count("Fm F Ab C") == 2
    assert "#" not in plain(pages_of(sheet_pdf(lesson, "chart", display=alto))[0])


def test_versions_a_and_b_ask_other_questions_as_hard_and_each_has_its_key():
    spelled = {"D": "D F# A", "A": "A C# E", "Gm": "G Bb D", "Cm": "C Eb G", "E7": "E G# B D"}
    pdf = sheet_pdf(lesson_of(", ".join(spelled)), "worksheet-ab")
    pages, asked = [plain(page) for page in pages_of(pdf)], []
    assert len(pages) == 4
    for letter, sheet, key in zip("AB", pages[:2], pages[2:], strict=True):
        assert f"Worksheet {letter}" in sheet and f"Answer key {letter}" in key
        asked.append(re.findall(r"\d\. (\S+)", sheet.partition("Name these")[0]))
        for number, symbol in enumerate(asked[-1], 1):
            assert f"{number}. {symbol} {spelled[symbol]}" in key
    assert sorted(asked[0]) == sorted(asked[1]) == sorted(spelled)
    assert all(one != other for one, other in zip(*asked, strict=True))


def test_version_b_of_a_long_lesson_has_other_chords_with_as_many_signs():
    def difficulty(chords):
        return sorted(
            (c.type.name, len(re.findall("[b#]", " ".join(map(str, c.notes))))) for c in chords
        )

    chords = chord_grid(CHORD_TYPES[:4], "common")
    first = questions(chords)[0]
    second = second_version(first, chords)
    assert difficulty(first) == difficulty(second) and len(set(second) - set(first)) >= 4


def test_figures_are_asked_both_ways_under_their_key_signature():
    lesson = parse_lesson('title = "T"\nkey = "Eb"\nfigures = ["V65"]')
    sheet, key = map(plain, pages_of(sheet_pdf(lesson, "worksheet")))
    assert "Spell these chords" not in sheet and "D F Ab Bb" not in sheet
    assert re.search(r"1\. Eb major: V⁶ ?₅ D F Ab Bb .* 2\. Eb major V⁶ ?₅", key)
    assert re.search("Bb7/D V⁶ ?₅ in Eb major", plain(pages_of(sheet_pdf(lesson, "chart"))[0]))
    drawn = drawing_of(sheet_pdf(lesson, "worksheet"))
    assert drawn.count("accidentalFlat Do") == 4 * 3  # the signature gives both of the chord's


def test_keys_inversions_and_progressions_have_sections_of_their_own():
    keys = pages_of(sheet_pdf(parse_lesson('title = "T"\nkeys = ["F#m"]'), "worksheet-ab"))
    assert len(keys) == 4 and "2. Which minor key? F♯ minor" in keys[2]
    text = 'title = "T"\nkey = "D"\nprogressions = ["I V"]\ninversions = true\nstaff = "grand"'
    whole = plain(" ".join(pages_of(sheet_pdf(parse_lesson(text), "worksheet"))))
    for answer in ("A, first inversion C# E A", "major D, second inversion", "In a major key I V"):
        assert answer in whole.partition("Answer key")[2]
        assert answer not in whole.partition("Answer key")[0]
