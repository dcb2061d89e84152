from support.pdf_reading import pages_of


def test_each_symbol_gets_a_line_and_a_bad_one_stops_nothing(run):
    outcome = run("shapes", "C", "Cmaj77", "C13#11", "--for", "ukulele", "--json")
    good, bad, too_large = outcome.lines
    assert outcome.status == 2
    assert good["input"] == "C"
    assert good["shapes"][0] == {"frets": [0, 0, 0, 3], "fingers": [0, 0, 0, 3]}
    assert bad.keys() == {"input", "error", "nearest"}
    assert too_large["shapes"] == []
    assert too_large["reason"] == "It needs 5 notes, and a ukulele has 4 strings."


def test_a_muted_string_is_null_and_no_shape_is_no_error(run):
    (line,) = run("shapes", "C", "--for", "guitar", "--json").lines
    assert line["shapes"][0] == {"frets": [None, 3, 2, 0, 1, 0], "fingers": [None, 3, 2, 0, 1, 0]}
    assert run("shapes", "C13#11", "--for", "ukulele").status == 0
    assert run("shapes", "C", "--for", "banjo").refused("guitar")
    assert run("shapes", "Q", "--for", "guitar").refused("Cannot read")


def test_sheets_have_diagrams_when_they_are_asked_for(run, tmp_path):
    def printed(lesson, what, *flags):
        arguments = ("--what", what, "-o", tmp_path / "a.pdf", "--data-dir", tmp_path, *flags)
        assert run("lesson", "print", lesson, *arguments).status == 0
        return pages_of((tmp_path / "a.pdf").read_bytes())

    lesson = tmp_path / "two.toml"
    lesson.write_text('title = "Two"\nchords = ["G7", "C13#11"]')
    assert "shapes" not in printed(lesson, "chart")[0]
    (chart,) = printed(lesson, "chart", "--fretboard", "ukulele", "--instrument", "Bb")
    assert "Concert G7 G D F B" in chart  # 0212, while the staff has A7
    assert "a ukulele has 4 strings" in chart
    sheet, key = printed(lesson, "worksheet-shapes", "--fretboard", "ukulele", "--hand", "left")
    assert "left-handed ukulele" in sheet
    assert "C13" not in sheet
    assert ["G B (D) F" in page for page in (sheet, key)] == [False, True]
    parts = printed("major-blues", "parts", "--fretboard", "guitar")
    assert ["Shapes for guitar" in page for page in parts] == [True, False, False, False]

    lesson.write_text('title = "None"\nchords = ["C13#11"]\n[display]\nfretboard = "ukulele"')
    arguments = ("--what", "worksheet-shapes", "-o", tmp_path / "b.pdf", "--data-dir", tmp_path)
    assert run("lesson", "print", lesson, *arguments).refused("has a ukulele shape")
