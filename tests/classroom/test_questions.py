import pytest

from support.answers import EVERY_DRILL
from woodshed.classroom.activities.drilling import SeededQuestions
from woodshed.lessons.lesson_file import parse_lesson
from woodshed.practice.registry import DRILLS


@pytest.mark.parametrize("skill", DRILLS)
def test_a_restart_midway_finds_the_same_questions(skill):
    lesson = parse_lesson(EVERY_DRILL)
    before, after = (SeededQuestions(lesson, skill, 10, "7/1") for _ in range(2))
    asked = list(before)
    assert [after[place] for place in reversed(range(10))] == asked[::-1]
    assert len({question.chord for question in asked}) == min(10, len(DRILLS[skill].items(lesson)))
    assert {question.skill for question in asked} == {skill}
    assert list(SeededQuestions(lesson, skill, 10, "7/2")) != asked
