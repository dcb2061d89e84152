"""The next step, the placement, and simulated beginners from one end to the other."""

from contextlib import closing
from datetime import date, timedelta
from random import Random
from statistics import mean

import pytest

from support.beginners import ABILITIES, GUESSER, HALF_KNOWER, Beginner, journey, response_to
from woodshed.lessons.library import Library
from woodshed.lessons.own_paths import PathEditor
from woodshed.path.games import game_on_the_path
from woodshed.path.personal import PersonalPath
from woodshed.path.placement import MOST_QUESTIONS
from woodshed.play.open_tables import OpenTables
from woodshed.practice.preferences import prefer
from woodshed.practice.today import plan_today
from woodshed.store.database import Database
from woodshed.store.profiles import current_person, switch_to
from woodshed.transfer.profile_file import read_profile
from woodshed.transfer.profiles import export_profile, import_profile


@pytest.fixture
def database():
    with closing(Database()) as opened:
        yield opened


def next_of(database, library=None, days=0):
    step = PersonalPath(database, library or Library(), date.today() + timedelta(days)).next_step()
    return step.lesson.name, step.stage


def answer_all(drill, knows=lambda question: True):
    while not drill.finished:
        if knows(drill.question):
            assert drill.answer(response_to(drill.question, True, None)).correct
        else:
            drill.give_up()
        drill.next()
    return len(drill.results)


def do(database, name, *stages):
    for stage in stages:
        path = PersonalPath(database, Library())
        path.begin(lesson := path.lesson_at(name))
        answer_all(path.round_in(lesson, stage))


@pytest.mark.parametrize("ability", ABILITIES)
def test_nobody_is_stuck_or_passed_without_knowing(ability):
    gone = journey(ABILITIES[ability], seed=0)
    assert gone.is_at_the_end
    assert len(gone.known) == 46
    assert max(gone.rounds.values()) <= 30
    assert mean(gone.known.values()) > 0.8
    assert min(gone.known.values()) > 0.6


@pytest.mark.parametrize("ability", [GUESSER, HALF_KNOWER])
def test_luck_passes_nobody(ability):
    assert journey(ability, seed=0, most_days=10).known == {}


def test_a_lesson_goes_from_its_steps_to_its_third_star(database):
    assert next_of(database) == ("starter-white-keys", "learn")
    do(database, "starter-white-keys", "helped")
    assert next_of(database) == ("starter-white-keys", "alone")
    do(database, "starter-white-keys", "alone")
    assert next_of(database) == next_of(database, days=2) == ("starter-staff", "learn")
    assert next_of(database, days=3) == ("starter-white-keys", "later")


def test_new_chords_are_met_with_help_though_the_lesson_has_old_ones(database):
    do(database, "white-key-triads", "alone")
    path = PersonalPath(database, Library())
    path.finish_steps(lesson := path.lesson_at("major-triads"))
    assert next_of(database) == ("major-triads", "helped")
    assert path.round_in(lesson, "helped").question.chord.root.accidental


def test_nothing_is_locked_and_looking_back_keeps_the_place(database):
    do(database, "starter-white-keys", "alone")
    do(database, "ninths", "helped")
    do(database, "starter-white-keys", "alone")
    assert next_of(database) == ("ninths", "alone")


def test_a_round_is_taken_up_where_it_was_left(database):
    path = PersonalPath(database, Library())
    drill = path.round_in(path.lesson_at("minor-triads"), "alone")
    drill.answer(response_to(drill.question, True, None))
    drill.next()
    again = path.round_in(path.lesson_at("minor-triads"), "alone")
    assert (again.number, again.question) == (2, drill.question)


def test_the_starter_drills_come_back_in_today_and_no_chord_does(database):
    path = PersonalPath(database, Library())
    path.begin(lesson := path.lesson_at("starter-thirds"))
    answer_all(path.round_in(lesson, "alone"), knows=lambda question: question.skill == "quality")
    today = plan_today(database, Library(), current_person(database), Random(0))
    assert sorted(today.picks) == sorted(item for item in lesson.items if item[0] == "build")


def knows_types(*names):
    return lambda question: question.chord.type.name in names


TRIADS = ("major", "minor", "diminished", "augmented")


@pytest.mark.parametrize(
    ("knows", "start", "asked"),
    [
        (knows_types(), "starter-white-keys", 2),
        (knows_types("note"), "starter-steps", 8),
        (knows_types("major"), "major-triads", 3),
        (knows_types(*TRIADS), "all-triads", 7),
        (knows_types(*TRIADS, "dominant-seventh"), "major-sevenths", 9),
        (lambda question: True, "elevenths-and-thirteenths", MOST_QUESTIONS),
    ],
)
def test_the_placement_skips_what_is_known(database, knows, start, asked):
    assert answer_all(PersonalPath(database, Library()).placement(Random(0)), knows) == asked
    assert next_of(database) == (start, "learn")


def test_the_placement_moves_someone_back_only_when_it_ends(database):
    do(database, "ninths", "helped")
    drill = PersonalPath(database, Library()).placement()
    for _ in range(2):
        drill.answer(response_to(drill.question, True, None))
        drill.next()
    assert next_of(database) == ("ninths", "alone")
    answer_all(drill, knows_types())
    assert next_of(database) == ("major-triads", "learn")


def test_a_game_from_the_path_leaves_the_saved_set_up(database):
    tables = OpenTables(database, Library())
    before = tables.last_plan("take-the-a-chord")
    lesson = PersonalPath(database, Library()).lesson_at("minor-triads")
    table = tables.table(game_on_the_path(tables, lesson, "take-the-a-chord"))
    assert (table.title, table.record.setup["chord_questions"]) == ("Minor triads", True)
    assert tables.last_plan("take-the-a-chord") == before


def test_a_lesson_that_is_chosen_for_practice_comes_up_in_today(database):
    do(database, "starter-white-keys", "helped")
    person = current_person(database)
    assert {skill for skill, _ in plan_today(database, Library(), person, Random(0)).picks} == {
        "find"
    }
    prefer(database, person, lesson="minor-sevenths")
    assert ("spell", "Cm7") in plan_today(database, Library(), person, Random(0)).picks


def test_deleting_the_current_lesson_keeps_someone_on_their_path(database, tmp_path):
    library = Library(tmp_path)
    for title in ("One", "Two"):
        PathEditor(library).add("Ours", library.add(f'title = "{title}"\nchords = ["C7"]'))
    path = PersonalPath(database, library)
    path.begin(path.lesson_at("my-one"))
    library.delete(library.entry("One"))
    assert next_of(database, library) == ("my-two", "helped")


def test_a_guesser_is_placed_at_the_start():
    for seed in range(20):
        with closing(Database()) as database:
            drill = PersonalPath(database, Library()).placement(Random(seed))
            Beginner(GUESSER, Random(seed)).work_through(drill)
            assert next_of(database)[0] in ("starter-white-keys", "starter-staff")


def test_stars_and_the_place_go_in_a_profiles_file(database):
    do(database, "minor-triads", "helped", "alone")
    data = export_profile(database, current_person(database))
    with closing(Database()) as other:
        switch_to(other, import_profile(other, read_profile("a.woodshed", data), None).person_id)
        path = PersonalPath(other, Library())
        assert path.standing(path.lesson_at("minor-triads")).stars == 2
        assert next_of(other) == ("diminished-and-augmented", "learn")


def test_a_teachers_path_is_ordered_and_opens_their_site(database, tmp_path):
    library = Library(tmp_path)
    editor = PathEditor(library)
    for title in ("Warm-up", "Autumn", "Rhythm"):
        editor.add("Year 9", library.add(f'# mine\ntitle = "{title}"\nchords = ["C7", "F7"]'))
    editor.move_up("Year 9", library.entry("Rhythm"))
    editor.remove(library.entry("Warm-up"))
    library.duplicate(library.entry("Rhythm"))
    editor.rename("Year 9", "Year 10")
    assert {name: [e.title for e in on] for name, on in editor.paths().items()} == {
        "Year 10": ["Rhythm", "Autumn"]
    }
    assert "# mine" in library.entry("Rhythm").path.read_text()
    assert next_of(database, library) == ("starter-white-keys", "learn")
    assert next_of(database, Library(published=tmp_path / "lessons")) == ("site-rhythm", "helped")
