"""Forms as people write them are played as they mean, or else a remark or an error says so."""

import pytest

from woodshed.errors import WoodshedError
from woodshed.lessons.importing.readers import import_file, import_text
from woodshed.lessons.importing.tunes.reading import read_tunes
from woodshed.tunes.text_reader import parse_tune
from woodshed.tunes.text_writer import tune_text


def played(tune):
    return " ".join(bar.chords[0].chord.symbol for bar in tune.chorus)


def found(text, name="a.txt"):
    (only,) = read_tunes(name, text.encode())
    assert only.tune, only.error
    return only


def grid(*lines):
    return "\n".join(["{start_of_grid}", *lines, "{end_of_grid}"])


ENDINGS = "C F G C F Am"
FORMS = [
    ("| C | F | To Coda ⊕\n| G | Am | D.C. al Coda\n⊕ Coda | D | E |", "C F G Am C F D E"),
    ("| C | F ⊕ To Coda |\n| G D.C. al ⊕ Coda |\n| ⊕ D |", "C F G C F D"),
    ("| Segno C | F To Coda | G | Am D.S. 𝄋 al Coda |\n| 𝄌 D | E |", "C F G Am C F D E"),
    ("| E | 𝄋 C | F To Coda (𝄌) | G 𝄋 D.S. al Coda 𝄌 |\n| 𝄌 D |", "E C F G C F D"),
    ("|: C | F |1. G :|2. Am ||\n[B]\n| D | E :|\n| A |", f"{ENDINGS} D E D E A"),
    ("|: C | F |1. G :|2. Am |\n[B]\n| D :| x3\n| A |", f"{ENDINGS} D D D A"),
    ("|: C | F |1. G :|2. Am || D |1. E :|2. A |", f"{ENDINGS} D E D A"),
    ("|: C |1. G :|2. Am || D :|3. E |", "C G C Am D C E"),
    ("|: C | F |\n1st ending: | G :|\n2nd ending: | Am |", ENDINGS),
    ("|: C | F |\n1. | G :|\n2. | Am |", ENDINGS),
    ("|: C | F |\n1 | G :|\n2 | Am |", ENDINGS),
    *(
        (f"|: C | F |\n{first}\n| G :|\n{second}\n| Am |", ENDINGS)
        for first, second in [
            ("1st ending:", "2nd ending:"),
            ("[1st ending]", "[2nd ending]"),
            ("1st time", "2nd time"),
            ("First ending", "Second ending"),
            ("Ending 1:", "Ending 2:"),
            ("1.", "2."),
        ]
    ),
    (
        "1 | C | G | C | G |\n5 | F | G | F | G |\n9 | Am | C | Am | C |\n13 | D |",
        "C G C G F G F G Am C Am C D",
    ),
    ("1 |: C | F |\n3 |1. G :|\n4 |2. Am |", ENDINGS),
    ("| E |\n1.\n| C |\n2.\n| % |", "E C C"),
    ("| C | G | 2\n| F | D | 4", "C G F D"),
    ("|: C :| F Fine | G |\nD.C. al Fine (no repeats)", "C C F G C F"),
    ("| C | F Fine | G |\nD.C. al Fine, slowly", "C F G C F"),
    ("| C |\nTo Coda (last time)\n| G |\nD.C. al Coda last time\nCoda\n| D |", "C G C D"),
    ("| C | F | G | Am |\nA | D | E | A |", "C F G Am A D E A"),
    ("| C | F | G | Am |\nA | D | E | F |", "C F G Am A D E F"),
    ("| C | F |\nA | D | E |", "C F D E"),
    ("[A] x2\n| C | F |\n[B]\n| G |", "C F C F G"),
    ("A (x2)\n| C | F |\nB\n| G |", "C F C F G"),
    ("Song\nVerse x2:\n| C |\n| F |\nChorus: x3\n| G |", "C F C F G G G"),
    ("Verse x2: | C | F |\nChorus: | G |", "C F C F G"),
    ("| C | F |\nx2\n| G |", "C F C F G"),
    *(
        (text.replace("$", sign), "E C F G C F")
        for sign in ("$", "§", "(Sign)", "($)")
        for text in (
            "| E | $ C | F Fine | G D.S. al Fine |",
            "| E |\n$\n| C | F Fine | G |\nD.S. $ al Fine",
            "| E |\n$ | C | F Fine | G | D.S. al Fine",
        )
    ),
    ("| C | F |\nI paid $ 5 for a (sign) that shines\n| G |", "C F G"),
    ("| C | G | %% | F |", "C G C G F"),
    ("| C | G | %% | | F |", "C G C G F"),
    ("|: C | G | %% :|", "C G C G C G C G"),
]


@pytest.mark.parametrize(("text", "chorus"), FORMS)
def test_a_form_is_played_as_it_is_meant(text, chorus):
    tune, chart = parse_tune(text), found(text)
    assert (played(tune), played(chart.tune), chart.remarks) == (chorus, chorus, ())
    assert parse_tune(tune_text(tune)) == tune and "x2" not in tune.title
    imported = import_text(text)
    assert imported.tune and played(imported.tune) == chorus, (imported.problems, imported.remarks)


@pytest.mark.parametrize(
    ("text", "beats"),
    [
        ("Song\nKey: G | Time: 3/4 | Tempo: 120\n| G | C |", [3, 3]),
        ("Song\nTime - 3/4\n| G | C |", [3, 3]),
        ("Song - 3/4\n| G | C |", [3, 3]),
        ("Song\nKey of G - 3/4\n| G | C |", [3, 3]),
        ("Song\nMedium jazz waltz in 3/4\n| G | C |", [3, 3]),
        ("Medium jazz waltz in 3/4\n| G | C |", [3, 3]),
        ("| G |\nBridge (3/4):\n| C |", [4, 3]),
        ("| G |\nBridge (3/4): | C |", [4, 3]),
        ("| G |\n[B] 3/4\n| C |", [4, 3]),
        ("| G |\n3/4 time\n| C |", [4, 3]),
    ],
)
def test_a_metre_is_read_among_other_words(text, beats):
    for tune in (parse_tune(text), found(text).tune):
        assert [bar.time.beats for bar in tune.chorus] == beats


@pytest.mark.parametrize(
    "text",
    [
        "| C | G |\nD.C. for solos",
        "| C | G |\nplay the verse 3 times and stop",
        "| C | G |\nthe drummer may go to 3/4 about here",
        "| C |\n[A] x2",
        "| C |\nRepeat",
        "| C Fine |\n| G | D.C. al Fine |",
        "| C |\n| G |\nx2",
        "| C |\nA | D | E | F |",
    ],
)
def test_a_doubt_is_refused_when_typed_and_remarked_on_when_imported(text):
    with pytest.raises(WoodshedError, match=r"^line [23]: "):
        parse_tune(text)
    assert found(text).remarks[0].startswith("line ")


@pytest.mark.parametrize(
    ("lines", "chorus"),
    [
        (["| C . . . | F . . . |", "|| . . . . | G . . . |"], "C F F G"),
        (["|: C . . . | . . . . :| . . . . |: G . . . :|"], "C C C C C G G"),
        (["| C . . . | F . . . | x2", "| G . . . |"], "C F C F G"),
        (["| C . . . | F . . . | %% . . . | . . . . | G . . . |"], "C F C F G"),
        (["1 | C . . . | F . . . |", "3 | G . . . |", "4 | D . . . |"], "C F G D"),
        (["| C . . . | Fine", "| G . . . |", "{c: D.C. al Fine (no repeats)}"], "C G C"),
    ],
)
def test_a_grid_loses_no_bar(lines, chorus):
    assert played(found(grid(*lines), "a.cho").tune) == chorus


def score(*barlines):
    chord = "<harmony><root><root-step>{}</root-step></root><kind>major</kind></harmony>"
    rest = "<note><rest/><duration>4</duration></note>"
    measures = (
        f"<measure>{chord.format(root)}{rest}<barline>{signs}</barline></measure>"
        for root, signs in zip("CGFDE", barlines, strict=True)
    )
    return f'<score-partwise><part id="P1">{"".join(measures)}</part></score-partwise>'


@pytest.mark.parametrize(("stop", "times"), [("stop", 2), ("discontinue", 3)])
def test_a_scores_last_ending_stops_with_its_bracket(stop, times):
    text = score(
        "",
        '<ending number="1" type="start"/><repeat direction="backward"/>',
        f'<ending number="2" type="start"/><ending number="2" type="{stop}"/>',
        f'<repeat direction="backward" times="{times}"/>',
        "",
    )
    assert played(found(text, "a.musicxml").tune) == f"C G C F {'D ' * times}E"


def test_bars_that_are_never_played_are_named():
    ending = '<ending number="{}" type="start"/>'.format
    back = '<repeat direction="backward"/>'
    for text, name in [
        ("| C Fine | G D.C. al Fine | F |", "a.txt"),
        (grid("| C . . . | Fine", "| G . . . | D.C. al Fine", "| F . . . |"), "a.cho"),
        (score("", ending(1) + back, ending(5), ending(2), ""), "a.musicxml"),
    ]:
        assert "bar 3 is never played, as the form is written" in found(text, name).remarks


@pytest.mark.parametrize("top", ["see irealb://foo", "X: 1\nK: C"])
def test_a_text_chart_is_not_lost_to_another_format(top):
    imported = import_file("a.txt", f"{top}\n| C | F | G7 |".encode())
    assert not imported.problems and played(imported.tune) == "C F G7"


def test_a_section_that_is_only_named_again_is_remarked_on():
    (remark,) = found("[A]\n| C |\n[B]\n| G |\n[A]\nwalking to the harbour wall").remarks
    assert remark == '"A" is named again with no bars, and is not played again'


@pytest.mark.parametrize(
    ("start", "stop"),
    [
        (
            '<Spanner type="Volta"><Volta><endings>2</endings></Volta></Spanner>',
            '<Spanner type="Volta"><prev/></Spanner>',
        ),
        ('<Volta id="3"><endings>2</endings></Volta>', '<endSpanner id="3"/>'),
    ],
)
def test_a_musescore_ending_stops_with_its_volta(start, stop):
    back = "<endRepeat>2</endRepeat>"
    signs = ["", f"<Volta><endings>1</endings></Volta>{back}", start, stop + back, ""]
    rest = "<Rest><durationType>whole</durationType></Rest>"
    measures = "".join(
        f"<Measure>{sign}<Harmony><root>{root}</root></Harmony>{rest}</Measure>"
        for sign, root in zip(signs, (14, 15, 13, 16, 18), strict=True)
    )
    text = f'<museScore version="3.02"><Score><Staff id="1">{measures}</Staff></Score></museScore>'
    assert played(found(text, "a.mscx").tune) == "C G C F D D E"


def test_an_abc_melody_is_not_taken_for_chords():
    with pytest.raises(WoodshedError, match="no chord symbols"):
        import_text("X: 1\nK: C\n| C2 D2 | E2 G2 |")


def test_a_playlist_is_read_in_steps():
    text = "\n".join(f"irealbook://Tune {n}=Nobody=Swing=C=n=[C   |G7   Z" for n in range(100))
    assert len(list(import_text.steps(text))) >= 3
    assert len(import_text(text).tunes) == 100


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("[A]\n      Fine\n| C | F  |\n[B]\n     D.C. al Fine\n| G | Am    |", "C F G Am C F"),
        ("      Fine\n| C | F  | D |\n      D.C. al Fine\n| G | Am    |", "C F D G Am C F"),
        ("| C | F |\n     Fine\n| G | Am |\n     D.C. al Fine", "C F G Am C F"),
        (
            "      Segno   To Coda\n| E | C     | F       |\n\n   D.S. al Coda\n| G      |\n"
            "Coda\n| D |",
            "E C F G C F D",
        ),
        ("          1.____ 2.____\n|: C | F | G   :| Am   |", ENDINGS),
        ("|: C | F |\n1.____\n| G :|\n2.____\n| Am |", ENDINGS),
        ("| C | F |\nla la la\n     Fine\n| G | Am |\nla la\n     D.C. al Fine", "C F G Am C F"),
        ("          Fine\n| C | F | D\n| G | Am D.C. al Fine", "C F D G Am C F D"),
        ("| C To Coda | F D.C. al Coda |\n\n    Coda\n| D | E |", "C F C D E"),
        ("          1st ending  2nd ending\n|: C | F | G        :| Am |", ENDINGS),
        ("           1    2\n|: C | F | G :| Am |", ENDINGS),
        ("[Verse]\n| C |\n[Chorus]\n| D |\n[Verse]\n[Piano only]\n| Am |", "C D Am"),
        ("[Chorus]\n| C | F |\n[Verse]\n| G |\n[chorus]", "C F G C F"),
        ("[A]\n| C | F |\n[B]\n| G |\nRepeat A and B", "C F G C F G"),
        ("[Intro] | G |\n[A] | % | F |\n[B] | D |\nRepeat A", "G G F D G F"),
        ("Form: ABA\n[A]\n| C | F |\n[B]\n| D | G |\n| C | F |", "C F D G C F"),
        ("Form: AABA\n[A]\n| C |\n| C |\n[B]\n| D |\n[A]\n| C |", "C C D C"),
        ("Form: Intro A A B A'\n[Intro] | E |\n[A] | C |\nBridge: | G |", "E C C G C"),
        ("Form: AABA\n[A] | C | F |\n[B] | G |", "C F C F G C F"),
        ("Form: AABA\n[A] |: C | F :|\n[B] | G |\n[A] | C | D |", "C F C F G C D"),
        ("[A]\n| C | F |\n[A]\n[B]\n| G |\n[A]", "C F C F G C F"),
        ("[A]\n| C | F |\n[B]\n| G |\nRepeat A", "C F G C F"),
        ("[Verse]\n| C | F |\n\n[Verse]\nwalking to the harbour wall", "C F"),
    ],
)
def test_marks_above_the_bars_and_sections_named_again_are_followed(text, order):
    tune = parse_tune(text)
    assert played(tune) == played(parse_tune(tune_text(tune))) == order
    indented = "\r\n".join(f"    {line}" for line in text.split("\n"))
    assert played(found(text).tune) == played(found(indented).tune) == order
    assert played(import_text(text).tune) == order


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("| C |\n    Fine\n| F |\n    D.C. al Fine\n| G |", "line 2: .* above or below"),
        ("Form: AABA\n[A] |: C :|\n[B] | G |", "line 1: the form AABA cannot be followed"),
        ("[A] | C |\n[B] | G |\n(Repeat A section twice)", "cannot be followed"),
        ("[Intro] | G |\n[A] | | F |\n[B] | D |\nRepeat A", "cannot be followed"),
        pytest.param("| C |" + "\n2" * 4000, "at most 4,000 lines", id="too long"),
        ("[A] | Segno C |\n[B] | G |\n[A]", "named again with no bars"),
    ],
)
def test_a_form_that_cannot_be_told_is_refused(text, cause):
    with pytest.raises(WoodshedError, match=cause):
        parse_tune(text)


@pytest.mark.parametrize(
    ("heading", "tonic", "about"),
    [
        ("Key: c", "Cm7", ("C minor", None, "")),
        ("Key: c", "Cmaj7", ("C major", None, "")),
        ("Walk\nBossa, 150 bpm, F minor", "Cm7", ("F minor", 150, "bossa")),
        ("Bossa, 150 bpm, F minor", "Cm7", ("F minor", 150, "bossa")),
    ],
)
def test_a_loose_heading_is_read(heading, tonic, about):
    tune = parse_tune(f"{heading}\n| {tonic} | G7 | {tonic} |")
    assert (str(tune.key), tune.tempo, tune.feel) == about


@pytest.mark.parametrize(
    ("bar", "chords"),
    [
        ("Dm7,G7", "Dm7:2 G7:2"),
        ("Dm7,G7, C,A7", "Dm7:1 G7:1 C:1 A7:1"),
        ("(Dm7,G7)", "Dm7:2 G7:2"),
        ("Dm7:3,G7:1", "Dm7:3 G7:1"),
        ("G7(b9,#11),C", "G7b9#11:2 C:2"),
    ],
)
def test_a_comma_parts_two_chords_but_not_a_suffix(bar, chords):
    for tune in (parse_tune(f"| {bar} |"), import_text(f"| {bar} |").tune):
        assert " ".join(f"{c.symbol}:{beats}" for c, beats in tune.bars[0].chords) == chords


@pytest.mark.parametrize("bars", ["| Dm7,G7 |", grid("| Dm7,G7 . . . |")])
def test_chords_with_a_comma_between_are_both_transposed(bars):
    tune = found(f"{{key: C}}\n{{transpose: 2}}\n{bars}", "a.cho").tune
    assert [chord.symbol for chord in tune.chords] == ["Em7", "A7"]


SUNG_CHORUS = "{soc}\n| F | G |\nwords to sing\n{eoc}"


@pytest.mark.parametrize(
    ("text", "chorus"),
    [
        (f"| C |\n{SUNG_CHORUS}\n| Am |\n{{chorus}}\n| C |", "C F G Am F G C"),
        (f"{{key: C}}\n{SUNG_CHORUS}\n{{transpose: 2}}\n{{chorus: Last}}", "F G G A"),
        (f"{SUNG_CHORUS}\n{{soc}}|: C :|{{eoc}}\n{{chorus}}\n{{chorus}}", "F G C C C C C C"),
        (f"{{soc}}\n{grid('| F . . . | G . . . |')}\n{{eoc}}\n| C |\n{{chorus}}", "F G C F G"),
        ('{sog label="Chorus"}\n| F . . . |\n{eog}\n| C |\n{chorus}', "F C F"),
        ("| C |\n{soc}\nonly words\n{eoc}\n{chorus}\n| G |", "C G"),
        ("{chorus}\n{soc}\n| C |\n{chorus}\n{eoc}", "C"),
    ],
)
def test_chordpros_chorus_is_played_again(text, chorus):
    assert played(found(text, "a.cho").tune) == chorus
    assert played(import_file("a.cho", text.encode()).tune) == chorus


def test_a_chorus_keeps_its_metre_and_later_lines_their_numbers():
    song = f"{SUNG_CHORUS}\n{{time: 3/4}}\n| C |\n{{chorus}}\n| Am |"
    assert [bar.time.beats for bar in found(song, "a.cho").tune.bars] == [4, 4, 3, 4, 4, 3]
    (faulty,) = read_tunes("a.cho", song.replace("Am", "Amja7").encode())
    assert faulty.error.startswith("line 8, bar 6")


def test_too_many_choruses_cost_only_the_form():
    song = "{soc}\n" + "| C | G | F | G |\n" * 100 + "{eoc}\n" + "{chorus}\n" * 100
    imported = import_file("a.cho", song.encode())
    assert (len(imported.chords), imported.tune) == (3, None)
    assert "with each chorus, its text has over" in imported.remarks[-1]
