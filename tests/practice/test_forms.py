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
