"""The built-in lessons, in course order."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from woodshed.errors import quoted
from woodshed.lessons.lesson import Lesson, LessonError
from woodshed.lessons.lesson_file import read_lesson
from woodshed.resources import shipped_folder


@cache
def built_in_lessons() -> Mapping[str, Lesson]:
    """By name, which is the file's name less its number: the course can be reordered freely."""
    paths = sorted(shipped_folder("lessons").glob("*.toml"))
    return {path.stem.partition("-")[2]: read_lesson(path) for path in paths}


def find_lesson(name_or_file: str) -> Lesson:
    lessons = built_in_lessons()
    for name, lesson in lessons.items():
        if name_or_file.lower() in (name, lesson.title.lower()):
            return lesson
    path = Path(name_or_file)
    if path.suffix or len(path.parts) > 1:
        return read_lesson(path)
    raise LessonError(f"No lesson is called {quoted(name_or_file)}: try {', '.join(lessons)}")
