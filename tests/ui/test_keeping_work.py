"""What a site offers when its storage can be thrown away, and how a teacher publishes one."""

from types import SimpleNamespace

import pytest

from support.fake_time import in_fake_time
from support.histories import answer
from support.memory_host import memory_app, memory_site
from support.pages import Page
from woodshed.lessons.library import Library
from woodshed.play.open_tables import OpenTables
from woodshed.store.database import Database
from woodshed.store.profiles import add_profile, current_name, current_person, switch_to
from woodshed.store.settings import choose_display, display_choices

LESSON = 'title = "Week 2"\nchords = ["F#m7"]\n'


def site(folder, answers=0, **storage):
    app = memory_site(OpenTables(Database(), Library(folder)), **storage)
    for _ in range(answers):
        give_an_answer(app)
    return app


def give_an_answer(app):
    answer(app.database, current_person(app.database), "C", None, 1.7e9)


async def home_again(page):
    await page.go("/chords")
    await page.go("/")


@in_fake_time
async def test_a_file_is_offered_whenever_there_is_something_to_lose(tmp_path):
    page = Page(app := site(tmp_path))
    await page.see("^Saved your work before")
    assert app.storage.times_asked == 0
    give_an_answer(app)
    await home_again(page)
    await page.see("^1 answer is only in this browser")
    assert app.storage.times_asked
    await app.files.download("You.woodshed")
    await page.see("^Your work is in a file too")
    entry = app.library.add(LESSON)
    await home_again(page)
    await page.see("^Your lessons are only in this browser")
    await page.go("/profiles")
    assert b"Week 2" in await app.files.download("You.woodshed")
    await page.go("/")
    await page.see("^Your work is in a file too")
    app.library.rename(entry, "Week 3")
    give_an_answer(app)
    give_an_answer(app)
    await home_again(page)
    await page.see("^2 answers are only in this browser")


@in_fake_time
async def test_the_end_of_a_drill_offers_it_too_and_says_when_nothing_lasts(tmp_path):
    page = Page(app := site(tmp_path, lasting="memory", home_screen="needed"))
    await page.go("/practice/chord?symbol=C")
    while not page.button("^Done"):
        await page.tap("^Show me|^Next|^Finish|^See")
    await page.see("answers will be lost when this page closes")
    assert b'"skill": "spell"' in await app.files.download(".woodshed")


@in_fake_time
async def test_an_iphone_carries_its_profile_to_the_home_screen(tmp_path):
    in_safari = site(tmp_path / "safari", home_screen="needed")
    switch_to(in_safari.database, add_profile(in_safari.database, "Sam"))
    in_safari.library.add(LESSON)
    give_an_answer(in_safari)
    page = Page(in_safari, (375, 629))
    await page.tap("^Keep it")
    await page.see("Add to Home Screen")
    file = await in_safari.files.download("Sam.woodshed")

    page = Page(installed := site(tmp_path / "installed", home_screen="installed"))
    await page.pick("^Open file", "notes.txt", b"C E G")
    await page.see("is not a Woodshed profile")
    await page.pick("^Open file", "Sam.woodshed", file)
    await page.see("^Added 1 answer and 1 lesson to Sam")
    await page.see("^Your work is in a file too")
    assert (current_name(installed.database), installed.library.own_texts()) == ("Sam", [LESSON])


@in_fake_time
async def test_lessons_and_the_clef_come_back_from_a_laptop_as_they_left(tmp_path):
    first = site(tmp_path / "first", answers=1)
    first.library.add(LESSON)
    choose_display(first.database, None, "clef", "bass")
    await Page(first).see("only in this browser")
    laptop = memory_app(OpenTables(Database(), Library(tmp_path / "laptop")))
    laptop.library.add('title = "The test"\nchords = ["C"]\n')
    await (page := Page(laptop)).go("/profiles")
    await page.pick("^Import", "You.woodshed", await first.files.download(".woodshed"))
    await page.tap("^Yes, put them together")  # the laptop's You has no answers, but may be anyone
    await page.see("^Added 1 answer and 1 lesson")

    page = Page(second := site(tmp_path / "second"))
    await page.pick("^Open file", "You.woodshed", await laptop.files.download(".woodshed"))
    await page.see("^Added 1 answer and 1 lesson")
    assert second.library.own_texts() == [LESSON]
    chosen = [display_choices(second.database, who) for who in (None, 1)]
    assert chosen == [{"clef": "bass"}, {}]


@in_fake_time
async def test_everyone_who_shares_the_browser_is_offered_a_file(tmp_path):
    app = site(tmp_path, answers=1)
    switch_to(app.database, add_profile(app.database, "Sam"))
    give_an_answer(app)
    await (page := Page(app)).see("^1 answer is only")
    await app.files.download("Sam.woodshed")
    await page.see("^The work of You is only in this browser")
    await app.files.download("You.woodshed")
    await page.see("^Your work is in a file too")


@in_fake_time
async def test_beside_another_persons_work_a_file_is_opened_under_profiles(tmp_path):
    app = site(tmp_path, answers=1)
    switch_to(app.database, add_profile(app.database, "Sam"))
    page = Page(app)
    await page.tap("^Profiles")
    await page.see("^Who is practising")


@pytest.mark.parametrize("route", ["/", "/home-screen"])
@in_fake_time
async def test_a_computer_is_offered_none_of_it(app, route):
    give_an_answer(app)
    page = Page(app)
    await page.go(route)
    await page.see("^Play Squeeze")
    assert not page.shows("this browser|Saved your work")


@in_fake_time
async def test_only_the_ticked_lessons_are_published(app):
    async def publish(lessons):
        return "".join(lessons).encode()

    app.publish = SimpleNamespace(site=publish)
    app.library.add(LESSON)
    app.library.add('title = "The test"\nchords = ["C"]\n')
    page = Page(app)
    await page.go("/lessons")
    await page.tap("^Publish")
    await page.see("^The course alone")
    assert await app.files.download("woodshed-site.zip") == b""
    for title in ("^The test", "^Week 2", "^The test"):
        await page.tap(title)
    await page.see("^The course and 1 lesson")
    assert await app.files.download("woodshed-site.zip") == LESSON.encode()


@in_fake_time
async def test_a_site_lists_its_teachers_lessons_first_and_cannot_publish(tmp_path):
    (tmp_path / "week-2.toml").write_text(LESSON)
    page = Page(memory_site(OpenTables(Database(), Library(tmp_path / "data", tmp_path))))
    await page.go("/lessons/publish")
    await page.see("^From your teacher")
    assert page.button("^Open Week 2") and not page.button("^Publish")
