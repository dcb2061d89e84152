import pytest

from woodshed.classroom.activities.drilling import SeededQuestions
from woodshed.lessons.lesson_file import parse_lesson
from woodshed.practice.registry import DRILLS

TWELVE_OF_EACH = f"""
title = "Twelve of each"
types = ["major", "m"]
keys = {["C", "G", "D", "A", "E", "B", "F", "Bb", "Eb", "Ab", "Db", "Gb"]}
figures = ["V"]
progressions = {[f"I {a} {b}" for a in ("ii", "iii", "IV", "vi") for b in ("V", "V7", "I")]}
inversions = true
"""


@pytest.mark.parametrize("skill", DRILLS)
def test_a_restart_midway_finds_the_same_questions(skill):
    lesson = parse_lesson(TWELVE_OF_EACH)
    before, after = (SeededQuestions(lesson, skill, 10, "7/1") for _ in range(2))
    asked = list(before)
    assert [after[place] for place in reversed(range(10))] == asked[::-1]
    assert len({question.chord for question in asked}) == 10
    assert {question.skill for question in asked} == {skill}
    assert list(SeededQuestions(lesson, skill, 10, "7/2")) != asked
