import resource
import subprocess
import sys
from random import Random

import pytest

from woodshed.errors import WoodshedError
from woodshed.games.squeeze.records import rules_of
from woodshed.lessons.draft import Draft
from woodshed.lessons.lesson_file import lesson_text, parse_lesson, parse_toml
from woodshed.lessons.library import Library, file_stem
from woodshed.music.grooves import Feel
from woodshed.play.game_set import game_phrase
from woodshed.play.registry import GAMES, replay, warnings_for
from woodshed.play.simulation import simulate
from woodshed.store.record import parse_record
from woodshed.theory.keys import parse_key
from woodshed.theory.symbols import parse_symbol, parse_type

COMMENTED = """\
# For Tuesdays
title = "Mine"  # working title
chords = [
    "C",  # start here
    "Dm",
    "G7",  # then this
]

[squeeze]  # keep it easy
deal = "five"
"""


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


def chords(symbols):
    return [parse_symbol(symbol) for symbol in symbols.split()]


def symbols(holder):
    return " ".join(chord.symbol for chord in holder.chords)


def own(library):
    return [entry.title for entry in library.entries() if not entry.built_in]


def test_the_course_is_whole():
    entries = Library().entries()
    assert len(entries) >= 20
    assert [entry.error for entry in entries if entry.error] == []
    assert entries[0].title == "First major triads"


def test_saving_keeps_comments(library):
    entry = library.add(COMMENTED)
    draft = Draft(parse_toml(COMMENTED))
    draft.toggle(chords("Dm"))
    draft.add(chords("Am C"))
    draft.set("title", "Ours")
    draft.set("timer", 20)
    draft.set("clef", "bass", "display")
    saved = library.save(entry, draft.fields)
    assert (saved.title, symbols(saved.lesson), saved.lesson.timer) == ("Ours", "C G7 Am", 20)
    text = entry.path.read_text()
    comments = ("For Tuesdays", "working title", "start here", "then this", "keep it easy")
    assert [comment for comment in comments if f"# {comment}" not in text] == []
    assert parse_lesson(text).display == {"clef": "bass"}


def test_a_save_that_fails_leaves_the_old_file(library, tmp_path):
    entry = library.add(COMMENTED)
    with pytest.raises(WoodshedError, match="needs a title"):
        library.rename(entry, " ")
    rename = "import sys, pathlib; from woodshed.lessons.library import Library as L;"
    rename += "import woodshed.games; woodshed.games.register_games();"
    rename += "l = L(pathlib.Path(sys.argv[1])); l.rename(l.entry('Mine'), 'New')"
    done = subprocess.run(
        [sys.executable, "-B", "-c", rename, tmp_path],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
    )
    assert b"Cannot write" in done.stderr
    assert [path.read_text() for path in entry.path.parent.iterdir()] == [COMMENTED]


def test_a_built_in_lesson_is_copied_and_never_changed(library):
    blues = library.entry("blues")
    before = blues.path.read_bytes()
    assert not library.rename(blues, "My blues").built_in
    library.duplicate(blues)
    with pytest.raises(WoodshedError, match="cannot be deleted"):
        library.delete(blues)
    assert (own(library), blues.path.read_bytes()) == (
        ["My blues", "The blues in F (copy)"],
        before,
    )


def test_deleting_can_be_undone_even_once_the_name_is_taken_again(library):
    library.delete(library.add(COMMENTED))
    assert own(library) == []
    library.add(COMMENTED.replace('"Dm"', '"Em"'))
    library.undo_delete()
    assert sorted(symbols(e.lesson) for e in library.entries()[:2]) == ["C Dm G7", "C Em G7"]


def test_a_broken_file_is_listed_with_its_error_and_hides_no_others(library):
    folder = library.add(COMMENTED).path.parent
    (folder / "Oops.toml").write_text('title = "Oops"\ncords = ["C"]')
    (folder / "a folder.toml").mkdir()
    assert own(library) == ["a folder.toml", "Mine", "Oops.toml"]
    assert 'Did you mean "chords"' in library.entry("Oops").error
    (folder / "Oops.toml").write_text('title = "Mended"\nchords = ["C"]')
    assert library.find("oops").title == "Mended"


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("../../x/y", "x-y"),
        ('=1+1 "<b>"\r\n', "1-1-b"),
        ("E♭ für Zoë", "eb-fur-zoe"),
        ("和弦", "lesson"),
        ("CON", "lesson-con"),
    ],
)
def test_a_title_stays_text(library, tmp_path, title, stem):
    entry = library.add(lesson_text({"title": title, "chords": ["C"]}))
    assert (entry.title, file_stem(title)) == (title.strip(), stem)
    assert entry.path == tmp_path / "lessons" / f"{stem}.toml"


def test_unticking_one_root_keeps_the_rest_of_its_type():
    draft = Draft({"types": ["m", "7"], "roots": ["C", "F"], "key": "F", "numerals": ["V7", "I"]})
    draft.toggle(chords("C7"))
    assert draft.fields == {
        "types": ["m"],
        "roots": ["C", "F"],
        "key": "F",
        "numerals": ["I"],
        "chords": ["F7"],
    }
    draft.toggle_type(parse_type("m"))
    draft.toggle_type(parse_type("dim"))
    assert len(draft.chords) == 2 + 12


def test_numerals_follow_the_key_and_outlive_it():
    draft = Draft()
    draft.set_key(parse_key("C"))
    for numeral in ("ii7", "V7", "I", "I"):
        draft.toggle_numeral(numeral)
    draft.set_key(parse_key("Eb"))
    assert symbols(draft) == "Fm7 Bb7"
    draft.set_key(None)
    assert draft.fields == {"chords": ["Fm7", "Bb7"]}


@pytest.mark.parametrize("game", GAMES)
def test_a_teachers_own_type_plays_and_sounds_from_its_record_alone(game):
    draft = Draft({"title": "Fourths", "roots": ["D", "Eb", "G"], "types": ["m"]})
    draft.add_own_type("So What", "1, 4 b7 ♭3 5")
    lesson = parse_lesson(lesson_text(draft.fields))
    assert " ".join(map(str, lesson.chords[-2].notes)) == "Eb Ab Db Gb Bb"
    played = next(
        simulate(
            lambda players, _: GAMES[game].deal(lesson, players, Random(2)), ["easy"] * 2, 1, 0
        )
    )
    record = parse_record(played.record.to_json())
    assert replay(record).to_play is None
    assert game_phrase(record, Feel()).tones
    if game == "squeeze":
        assert rules_of(record).targets[-2].chord.pretty == "E♭ So What"


@pytest.mark.parametrize(
    ("name", "degrees", "cause"),
    [
        ("m7", "1 4", "already means"),
        ("q", "4 b7", "starting with 1"),
        ("q", "1 8", "not a degree"),
        ("q", "1 2 9", "twice"),
        ("", "1 4", "1 to 24"),
    ],
)
def test_a_bad_own_type_changes_nothing(name, degrees, cause):
    draft = Draft()
    with pytest.raises(WoodshedError, match=cause):
        draft.add_own_type(name, degrees)
    assert draft.fields == {}


@pytest.mark.parametrize(
    ("listed", "warning"),
    [
        ("C F G", ""),
        ("C F", "Too few"),
        ("C6 Am7 G", "C6 = Am7"),
        ("C F Cpedal", "two or more notes"),
    ],
)
def test_warnings(listed, warning):
    found = warnings_for(chords(listed))
    assert [warning in text for text in found] == [True] * bool(warning)
