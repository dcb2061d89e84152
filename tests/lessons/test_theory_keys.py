"""A lesson's keys for a theory class: in its file, its editor and its homework."""

import pytest

from support.answers import EVERY_DRILL, right_answer
from woodshed.homework.assignment import new_assignment, read_link
from woodshed.homework.questions import OwnQuestions
from woodshed.homework.task import HomeworkTask
from woodshed.lessons.draft import Draft, figures_typed
from woodshed.lessons.lesson import LessonError
from woodshed.lessons.lesson_file import lesson_text, parse_lesson
from woodshed.lessons.theory_work import TheoryWork
from woodshed.practice.registry import NothingToAskError
from woodshed.practice.theory_drills import THEORY_DRILLS
from woodshed.theory.keys import parse_key
from woodshed.theory.symbols import parse_symbol


def lesson(text):
    return parse_lesson(f'title = "Theory"\n{text}')


def symbols(items):
    return [item.symbol for item in items]


def test_numerals_keep_their_lead_sheet_meaning_beside_figures():
    both = lesson('key = "C"\nnumerals = ["I6", "I7"]\nfigures = ["I6", "I7"]')
    assert symbols(both.chords) == ["C6", "C7", "C/E", "Cmaj7"]
    assert symbols(both.theory.figures) == ["I6 in C major", "I7 in C major"]
    assert lesson('key = "C"\nnumerals = ["I6"]').theory == TheoryWork()


def test_figures_are_in_every_key_unless_they_name_their_own():
    work = lesson('key = "F"\nkeys = ["Em", "F"]\nfigures = ["V2", "V42", "iv in G minor"]').theory
    assert symbols(work.figures) == ["V42 in F major", "V42 in E minor", "iv in G minor"]
    assert [str(each.key) for each in work.signatures] == ["F major", "E minor", "G minor"]


def test_keys_alone_are_a_lesson_on_signatures():
    alone = lesson('keys = ["Bb", "F# minor"]')
    assert (symbols(alone.chords), alone.teaching.skills) == (["Bb", "F#m"], ("signature",))


@pytest.mark.parametrize(
    ("key", "progression", "mode", "chords"),
    [
        ("A minor", "VI iv V I", "minor", "F Dm E A"),  # with a Picardy third
        ("A minor", "III VI V I", "minor", "C F E A"),
        ("A minor", "iii IV V I", "major", "C#m D E A"),
        ("A minor", "I iv V I", "major", "A Dm E"),
        ("C major", "iv V I", "major", "Fm G C"),
        ("C major", "it6 V I", "major", None),
        ("C major", "io7 I", "major", None),
        ("C major", "iv V i", "minor", "Fm G Cm"),
        ("C major", "III V in c", "minor", "Eb G"),
    ],
)
def test_a_progressions_mode(key, progression, mode, chords):
    heard = lesson(f'key = "{key}"\nprogressions = ["{progression}"]')
    assert heard.theory.progressions[0].symbol.endswith(f" in {mode}")
    assert not chords or symbols(heard.chords) == chords.split()


def test_a_small_letter_is_a_figures_minor_key():
    assert symbols(lesson('figures = ["VI in f#"]').chords) == ["D"]


def test_a_progression_brings_its_chords():
    heard = lesson('key = "D minor"\nprogressions = ["i iv6 V", "I-V in major"]')
    assert symbols(heard.chords) == ["Dm", "Gm/Bb", "A", "D"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('figures = ["V7"]', "needs a key"),
        ('key = "C"\nfigures = ["V8", "Q"]', 'Cannot read "V8" .* Cannot read "Q"'),
        ('key = "C"\nfigures = "V7"', "should be a list"),
        ('keys = ["G#"]', "write Ab major"),
        ('key = "C"\nprogressions = ["I", "V"]', "should have 2 to 6 figures"),
        ('chords = ["C"]\ninversions = "yes"', "should be true, with no quotes"),
        ('chords = ["C"]\ninversions = ["ears"]', 'Did you mean "ear"'),
        ('chords = ["C9"]\ninversions = true', "needs a triad or a seventh"),
        ('chords = ["C+"]\ninversions = ["ear"]', "sounds different"),
        ('chords = ["C"]\nstaff = "great"', 'Did you mean "grand"'),
        ('chords = ["C"]\n[[steps]]\nsay = "Hear"\nfigures = "V I"', "needs a key"),
        ('[[steps]]\nsay = "Hear"\nchord = "C"\nfigures = ["V"]', "belongs above"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(LessonError, match=cause):
        lesson(text)


def test_the_editor_adds_and_takes_out_a_figure_however_it_is_written():
    draft = Draft({"title": "T", "key": "C major", "numerals": ["I6"]})
    draft.add_to("figures", ["V6/5", "V65", "I6"])
    assert symbols(draft.chords) == ["C6", "G7/B", "C/E"]
    draft.set_key(parse_key("D"))
    draft.toggle_in("figures", "V65")
    assert symbols(draft.chords) == ["D6", "D/F#"]
    assert "format = 2" in lesson_text(draft.fields)
    draft.remove([parse_symbol("D/F#")])
    assert "figures" not in draft.fields and "format = 1" in lesson_text(draft.fields)


def test_an_edit_that_would_lose_figures_or_do_nothing_is_refused():
    fields = {"key": "C major", "progressions": ["I V"]}
    draft = Draft(fields)
    with pytest.raises(LessonError, match="needs a key"):
        draft.set_key(None)
    with pytest.raises(LessonError, match="is in a progression"):
        draft.remove([parse_symbol("G")])
    assert draft.fields == fields


def test_a_link_carries_every_theory_drill():
    task = HomeworkTask(tuple((kind.skill, 2) for kind in THEORY_DRILLS))
    sent = read_link(new_assignment(EVERY_DRILL, task, "class").link_at("https://example.org/"))
    assert sent.lesson.theory == parse_lesson(EVERY_DRILL).theory
    asked = [OwnQuestions(sent, 7)[n] for n in range(task.questions)]
    assert sorted(each.skill for each in asked) == sorted(2 * [k.skill for k in THEORY_DRILLS])
    assert all(each.mark(right_answer(each)).correct for each in asked)


def test_homework_in_a_drill_that_the_lesson_lacks_is_refused():
    with pytest.raises(NothingToAskError, match="has nothing for Spell a figure"):
        new_assignment('title = "T"\nchords = ["C"]', HomeworkTask((("figure", 2),)), "class")


def test_taking_a_chord_out_leaves_its_figure_in_the_other_keys():
    draft = Draft({"key": "C", "keys": ["G"], "figures": ["I", "IV", "V"]})
    draft.remove([parse_symbol("G")])
    assert draft.get("figures") == ["I in C major", "IV", "V in G major"]
    with pytest.raises(LessonError, match="is in a progression"):
        Draft({"key": "C", "figures": ["V"], "progressions": ["I V"]}).remove([parse_symbol("G")])


def test_a_key_in_the_other_mode_gets_only_the_figures_that_are_usual_there():
    work = lesson('keys = ["C", "Am"]\nfigures = ["iii", "V7", "V7/vi", "V43/V", "Ger65"]').theory
    asked = {minor: [f.figure for f in work.figures if f.key.minor == minor] for minor in (0, 1)}
    assert asked == {0: ["iii", "V7", "V7/vi", "V43/V", "Ger65"], 1: ["V7", "V43/V", "Ger65"]}


def test_figures_are_typed_as_a_list_in_which_one_may_name_its_key():
    typed = "I, ii6 V 6/5; iv6 in C minor, V7 of V"
    assert figures_typed(typed) == ["I", "ii6", "V6/5", "iv6 in C minor", "V7/V"]
