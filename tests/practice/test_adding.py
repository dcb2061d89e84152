"""A drill that src/ knows nothing of."""

import pytest

from support import toy_drill
from support.pages import at
from woodshed.practice.registry import DRILLS, drill_titles, register_drill
from woodshed.practice.schedule import catch_up
from woodshed.practice.today import PersonalPractice


@pytest.fixture
def app(app):
    register_drill(toy_drill.KIND)
    yield app
    del DRILLS["count"]


def test_a_new_drill_is_in_the_menu_and_its_misses_come_back_in_today(app):
    known = ["spell", "name", "hear", "play", "squeeze", "count", "changes"]
    assert [skill for skill in drill_titles() if skill in known] == known

    @at(app, "/practice")
    async def _(page):
        await page.see("^Count it")
        await page.go("/practice/count")
        await page.tap("^4 notes")
        await page.see("It has 3")

    practice = PersonalPractice(app.database, app.library)
    (card,) = catch_up(app.database, practice.person_id)
    assert (card.skill, card.missed) == ("count", True)
    assert ("count", card.chord) in {(q.skill, q.chord.symbol) for q in practice.today().questions}
