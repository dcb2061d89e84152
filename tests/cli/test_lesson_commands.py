import re
import subprocess
import sys
import tomllib

import pytest

from woodshed.paper import sheets
from woodshed.theory.display import Display

LESSON = '# for Monday\ntitle = "Mine"\nchords = ["Bb7"]  # the hard one\n'


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(("name", "text"), [("a.toml", LESSON), ("Mine.csv", "Chord\nB♭7\nBb7")])
def test_check_spells_the_chords(run, write, name, text):
    outcome = run("lesson", "check", write(name, text), "--json")
    assert outcome.status == 0
    assert outcome.lines == [{"title": "Mine", "chords": {"Bb7": ["Bb", "D", "F", "Ab"]}}]


def test_check_says_what_was_passed_over(run, write):
    outcome = run("lesson", "check", write("a.txt", "D D"))
    assert outcome.out == "a (1 chord)\nD  D F# A\n"
    assert outcome.err == "woodshed: note: 1 repeat was counted once\n"


@pytest.mark.parametrize(
    ("text", "passed_over"),
    [
        ("Key: F\nTempo: 120\nTime: 3/4\nFeel: waltz\nComposer: Nobody\n| F | C7 |", []),
        ("Key: D dorian\n| Dm7 | G7 |", []),
        ("Key: G\n1 4 5 6m", []),
        ("{key: F}\n{tempo: 120}\n{time: 3/4}\n{artist: Nobody}\n| F | C7 |", ['"artist"']),
        ("Key: F\nCapo: 2\n| F |\nKey: F#\n| F# |", ['"Capo: 2", "Key: F#"']),
        ("Key: F\nF C7", ['"Key: F"']),  # with no bars, there is no tune to keep it
    ],
)
def test_check_does_not_say_that_what_it_used_was_passed_over(run, write, text, passed_over):
    outcome = run("lesson", "check", write("a.txt", text))
    assert (outcome.status, re.findall("passed over: (.*)", outcome.err)) == (0, passed_over)


def test_check_gives_each_problem_a_line(run, write):
    outcome = run("lesson", "check", write("a.csv", "Chord\nCmja7\nF\nX7"), "--json")
    first, second = outcome.err.splitlines()
    assert (outcome.status, outcome.out) == (2, "")
    assert 'row 2: "Cmja7"' in first and 'row 4: "X7"' in second


def test_a_missing_file_is_named(run, tmp_path):
    assert run("lesson", "check", tmp_path / "gone.csv").refused("gone.csv: cannot be read")


def test_import_writes_a_lesson(run, write, tmp_path):
    out = tmp_path / "out.toml"
    assert run("lesson", "import", write("a.cho", '{t: "Hi"}\n[C-7]a [F7]'), "-o", out).status == 0
    assert tomllib.loads(out.read_text()) == {"format": 1, "title": '"Hi"', "chords": ["Cm7", "F7"]}
    assert list(run("lesson", "check", out, "--json").lines[0]["chords"]) == ["Cm7", "F7"]


def test_import_writes_nothing_if_an_entry_is_unreadable(run, write, tmp_path):
    out = tmp_path / "out.toml"
    assert run("lesson", "import", write("a.txt", "C X7"), "-o", out).refused("X7")
    assert not out.exists()


def test_import_replaces_only_when_told_and_keeps_comments(run, write):
    command = ("lesson", "import", write("a.toml", LESSON), "-o", out := write("b.toml", "old"))
    assert run(*command).refused("--force")
    assert out.read_text() == "old"
    assert run(*command, "--force").status == 0
    assert out.read_text() == LESSON


def test_list_shows_a_broken_file_among_the_rest(run, write, tmp_path):
    write("lessons/good.toml", LESSON)
    write("lessons/bad.toml", 'title = "No chords"')
    outcome = run("lesson", "list", "--json", "--data-dir", tmp_path)
    lessons = {line["name"]: line for line in outcome.lines}
    assert (lessons["my-good"]["title"], lessons["my-good"]["chords"]) == ("Mine", 1)
    assert "needs chords" in lessons["my-bad"]["error"]
    assert lessons["major-triads"]["built_in"]


def test_print_makes_a_pdf_of_any_file(run, write, tmp_path):
    out = tmp_path / "out.pdf"
    assert run("lesson", "print", write("a.txt", "C"), "--what", "chart", "-o", out).status == 0
    assert out.read_bytes().startswith(b"%PDF")


def test_print_lays_its_options_over_the_lessons(run, write, tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(sheets, "sheet_pdf", lambda *a, **k: calls.append((a[1], k)) or b"pdf")
    write("lessons/a.toml", LESSON + '[display]\nclef = "bass"\nnames = "german"\n')
    options = ("--what", "cards", "--paper", "Letter", "--clef", "alto", "--data-dir", tmp_path)
    assert run("lesson", "print", "Mine", *options, "-o", tmp_path / "o.pdf").status == 0
    display = Display(clef="alto", names="german")
    assert calls == [("cards", {"paper": "letter", "game": "squeeze", "display": display})]


def test_print_does_not_write_over_its_source(run, write):
    source = write("a.csv", "C")
    assert run("lesson", "print", source, "--what", "chart", "-o", source).refused(".pdf")
    assert source.read_text() == "C"


def test_heavy_libraries_load_only_when_needed():
    code = "import sys, woodshed.cli.main, woodshed.lessons.importing.readers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"openpyxl", "defusedxml", "reportlab", "numpy"} & set(loaded)


@pytest.mark.parametrize(
    "command",
    [
        "lesson check {file}",
        "lesson import {file} -o {folder}/out.toml",
        "lesson print {file} --what chart -o {folder}/out.pdf",
        "simulate squeeze --games 1 --bots easy,easy --lesson {file} --data-dir {folder}",
    ],
)
def test_an_open_question_names_the_flag_that_settles_it(run, write, tmp_path, command):
    file = write("a.txt", "| F | B | C7 |")
    arguments = [word.format(file=file, folder=tmp_path) for word in command.split()]
    refused = run(*arguments)
    assert refused.status == 2
    assert 'line 1: "B": B may be the German name of B flat' in refused.err
    assert "--written-in german for Bb, or --written-in english for B." in refused.err
    assert run(*arguments, "--written-in", "german").status == 0


def test_a_flag_gives_its_reading(run, write):
    file = write("a.txt", "C7+")
    outcome = run("lesson", "check", file, "--json", "--seven-plus", "major-seventh")
    assert outcome.lines[0]["chords"] == {"Cmaj7": ["C", "E", "G", "B"]}
