"""Each kind of question, as its registered form draws it."""

from contextlib import closing
from random import Random

import pytest

from support.answers import EVERY_DRILL
from support.memory_host import memory_app
from support.pages import at, settle
from woodshed.lessons.lesson_file import parse_lesson
from woodshed.lessons.library import Library
from woodshed.play.open_tables import OpenTables
from woodshed.practice.registry import DRILLS, questions_on
from woodshed.practice.today import PersonalPractice
from woodshed.store.database import Database
from woodshed.ui.practice.drill_screen import DrillScreen
from woodshed.ui.shell.session import Frame

SHOWN = {
    "SpellQuestion": "^Note C",
    "NameQuestion": "^On the staff, from the bottom",
    "HearQuestion": "^Hear it broken",
    "PlayQuestion": "^Press its keys",
    "SpellFigureQuestion": "in C major$",
    "NameFigureQuestion": "^Figure 6 5",
    "GiveSignatureQuestion": "^Add a sharp",
    "NameKeyQuestion": "^A signature of no sharps",
    "CadenceQuestion": "^Hear it bass alone",
    "WriteInversionQuestion": "from the bass$",
    "SeeInversionQuestion": "^second inversion",
    "HearInversionQuestion": "^Hear it broken",
    "PlayInversionQuestion": "^Play it in (root|first|second)",
    "WhichAreLeft": "^So far: ",
    "WhichCompletes": "^So far: ",
}


def one_of_each_kind():
    lesson = parse_lesson(EVERY_DRILL)
    asked = (each for skill in DRILLS for each in questions_on(lesson, skill, 10, Random(0)))
    return {type(question).__name__: question for question in asked}


def test_every_kind_of_question_is_tried_here():
    assert one_of_each_kind().keys() == SHOWN.keys()


@pytest.mark.parametrize("kind", SHOWN)
def test_a_form_shows_its_question_and_then_its_answer(kind):
    with (
        closing(Database()) as database,
        closing(memory_app(OpenTables(database, Library()))) as app,
    ):
        drill = PersonalPractice(database, app.library).drill([one_of_each_kind()[kind]])

        @at(app)
        async def _(page):
            session = page.page_session
            page.run(session.show, page.run(DrillScreen, session, drill, "Triads"))
            await settle()
            await page.see(SHOWN[kind])
            await page.tap("^Show me")
            await page.see("^Not yet")


def test_a_question_is_laid_out_again_when_the_window_changes_shape():
    with (
        closing(Database()) as database,
        closing(memory_app(OpenTables(database, Library()))) as app,
    ):

        @at(app, "/practice/analyse")
        async def _(page):
            await page.see("^Figure 6 5")
            session = page.page_session

            def longest_row():
                return max(len(row.controls) for row in session.screen._form.entry(300)[1:])

            assert page.run(longest_row) == 14
            page.run(setattr, session, "frame", Frame.of_window(360, 640))
            assert page.run(longest_row) == 7
