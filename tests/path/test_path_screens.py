"""The path's screens, as a beginner and a teacher use them."""

import re

import pytest

from support.beginners import response_to
from support.fake_time import in_fake_time
from support.histories import a_term, answer
from support.pages import Page, settle
from woodshed.path.paths import paths_in
from woodshed.practice.basics import IntervalQuestion, KeyQuestion
from woodshed.store.classes import students
from woodshed.store.settings import choose_display
from woodshed.ui.keys.piano import key_name
from woodshed.ui.widgets.words import spoken

PHONE = (360, 640)


async def press(page, key):
    def find(control=page.root):
        if isinstance(control, dict) and re.match(label, str(control.get("label"))):
            return control["_i"]
        inside = control.values() if isinstance(control, dict) else control
        found = (find(each) for each in inside if isinstance(each, dict | list))
        return next(filter(None, found), None)

    label = spoken(f"Key {key_name(key)}")[:-1] + r"\d"
    await page.event(await page.until(lambda: find(page.root)), "click")


async def answer_rightly(page):
    question = page.page_session.screen._drill.question
    response = response_to(question, True, None)
    if isinstance(question, KeyQuestion):
        await press(page, int(response))
    elif isinstance(question, IntervalQuestion):
        await page.tap(f"^{response}$")
    else:
        await page.type_into("Your note" if len(response) < 3 else "Your notes", response)
        await page.tap("^Check$")
    await page.see("^Right\\. ")
    await page.tap("^Next$")
    await settle()


async def finish_the_round(page):
    await page.see(r"^1 of \d+ ·")
    while not page.shows("right at the first try"):
        await answer_rightly(page)


@in_fake_time
async def test_from_launch_to_a_major_triad_by_the_main_buttons(app):
    page = Page(app, PHONE)
    await page.tap("^Start here: The white keys")
    for lesson in paths_in(app.library)[0].lessons[:9]:
        for number, step in enumerate(lesson.lesson.teaching.steps, 1):
            await page.see(f"^Step {number} of")
            assert page.shows(f"^{lesson.title}$")
            for placed in step.find:
                await press(page, placed.midi)
            await page.see("^Yes: ")
            await page.tap("^Next$")
        await finish_the_round(page)
        assert page.shows("^Your first star$")
        await page.tap("^Try it without help$")
        await finish_the_round(page)
        await page.see("^2 of 3 stars$")
        if not lesson.has_chords:
            await page.tap("^Next lesson$")
    await page.tap("^Play Squeeze$")
    await page.see("First major triads")
    await page.go("/")
    await page.see("^Next: Major triads. Learn it$")
    await page.go("/progress")
    await page.see("^Practise D major: ")
    assert not page.shows("^Practise . (note|major 3rd)")
    assert page.page_session.notice == ""
    await page.close()


@in_fake_time
async def test_a_step_names_a_stray_key_and_then_points_the_way(app):
    page = Page(app, PHONE)
    await page.go("/path/starter-sharps-and-flats/learn")
    await press(page, 67)
    await page.see(r"^That is G. Now find F sharp")
    await press(page, 68)
    await page.see("^Key F sharp or G flat 4, lit")
    await page.go("/path/minor-triads/learn")
    await page.see("^Minor triads$")
    await press(page, 64)
    await page.see("^That is E. Play C minor")
    assert app.database.read("SELECT count(*) FROM answers") == [(0,)]
    await page.close()


@in_fake_time
async def test_keys_that_are_tapped_on_the_way_are_counted_on_one_row(app):
    page = Page(app, PHONE)
    await page.go("/path/starter-thirds/learn")
    await page.see("^Key F 4, lit F$")
    for key in (66, 67, 68):
        await press(page, key)
    await page.see("^Key G sharp or A flat 4, lit 3$")
    assert not page.shows("^That is")
    await page.go("/path/starter-fifths/learn")
    await page.see("^Fifths$")
    await page.tap("^Skip$")
    await page.see("^Key F sharp or G flat 5$")
    assert len([label for label in page.labels() if label.startswith("Key ")]) <= 14
    await page.close()


@pytest.mark.parametrize(
    ("display", "typed", "letter", "distance"),
    [
        (
            {},
            "D Gb A",
            "Count 3 letters: D E F. So the third is a kind of F.",
            "Count 4 half steps up from D. As a kind of F, that key is F sharp.",
        ),
        (
            {},
            "D F# B",
            "Count 5 letters: D E F G A.",
            "Count 7 half steps up from D. That key is A.",
        ),
        (
            {"instrument": "Bb"},
            "E G B",
            "Count 3 letters: E F G. So the third is a kind of G.",
            "Count 4 half steps up from E. As a kind of G, that key is G sharp.",
        ),
        ({"names": "german"}, "D F A", "D E F.", "As a kind of F, that key is Fis."),
    ],
)
@in_fake_time
async def test_a_miss_shows_the_way(app, display, typed, letter, distance):
    for name, value in display.items():
        choose_display(app.database, None, name, value)
    page = Page(app, PHONE)
    await page.go("/practice/chord?symbol=D")
    while not page.shows("^Spell it$"):
        await page.tap("^Show me$")
        await page.tap("^Next$")
        await settle()
    await page.type_into("Your notes", typed)
    await page.tap("^Check$")
    assert letter in await page.see("^Which letter")
    assert distance in await page.see("^How far")
    await page.tap("^The way to the fifth")
    await page.see("^How far. Count 7 half steps")
    await page.close()


@in_fake_time
async def test_a_lesson_says_when_starting_it_would_move_their_place(app):
    page = Page(app, PHONE)
    first, *_, last = paths_in(app.library)[0].lessons
    for lesson, is_said in ((first, False), (last, True)):
        await page.go(f"/path/{lesson.key}")
        await page.see("^Open The steps")
        assert bool(page.shows("goes on from here, and not from The white keys")) == is_said
    await page.close()


@in_fake_time
async def test_the_placement_ends_on_a_lesson(app):
    page = Page(app, PHONE)
    await page.tap("^Find my place$")
    for number in (1, 2):
        await page.see(f"^Question {number}")
        await page.tap("^I don't know$")
    await page.tap("^Start there$")
    await page.see("^Step 1 of 4")
    assert page.shows("^The white keys$")
    await page.close()


@in_fake_time
async def test_a_teacher_writes_a_step_and_puts_the_lesson_on_a_path(app):
    entry = app.library.add('title = "Ours"\nchords = ["D", "Dm", "G"]')
    page = Page(app)
    await page.go(f"/lessons/{entry.key}/edit")
    await page.tap("^Steps$")
    await page.tap("^Add a step$")
    await page.type_into("What to say (1)", "Lower the third.")
    await page.tap("^Settings$")
    await page.see("^How chords are shown$")
    await page.tap("^Save 3")
    await page.see('^In step 1: give it either a "chord"')
    await page.tap("^Steps$")
    await page.type_into("A chord to show (1)", "D")
    await page.type_into("Keys to find (1)", "F")
    await page.tap("^Save 3")
    await page.tap("^See its steps$")
    await page.see("^Lower the third.$")
    await page.go("/lessons/paths")
    await page.tap("^Add Ours$")
    await page.see("^Take Ours off the path$")
    await page.go("/path")
    await page.tap("^My path$")
    await page.tap("^Ours: 0 of 3 stars")
    await page.tap("^Learn it$")
    await page.see("^Find F.$")
    await page.go("/")
    await page.see("^Next: Ours. Learn it$")
    await page.close()


@in_fake_time
async def test_a_teacher_sees_the_classs_stars(app):
    a_term(app.database, ["Ada", "Ben"], meetings=1, answers=0)
    ada = next(iter(students(app.database, 1)))
    for chord in "CDEFGAB" * 2:
        answer(app.database, ada, chord, activity=1)
    page = Page(app)
    await page.go("/classes/1")
    await page.tap("^Open Stars")
    await page.see("^Ada: 2 in First major triads$")
    await page.see("^Ben: no stars here yet$")
    await page.close()
