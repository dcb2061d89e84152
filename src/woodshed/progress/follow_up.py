"""Makes a lesson from the chords that a class missed most."""

from collections import Counter
from contextlib import suppress

from woodshed.errors import WoodshedError
from woodshed.lessons.lesson import Lesson
from woodshed.lessons.lesson_file import lesson_text, parse_lesson
from woodshed.lessons.library import Entry, Library
from woodshed.lessons.theory_file import INVERSION_WAYS
from woodshed.lessons.theory_work import TheoryWork
from woodshed.progress.report import ClassReport
from woodshed.progress.wording import short_date
from woodshed.store.classes import ClassError
from woodshed.store.database import Database
from woodshed.store.meetings import lessons_in
from woodshed.theory.chord import Chord
from woodshed.theory.in_a_key import saved_in_a_key
from woodshed.theory.inversions import inversions_of, sounds_alike_inverted
from woodshed.theory.own_types import own_types_table
from woodshed.theory.symbols import parse_symbol

_MOST_CHORDS = 8


def follow_up_lesson(database: Database, library: Library, report: ClassReport) -> Entry:
    """A second tap finds the lesson that the first one made."""
    taught = _taught(database, report)
    if not (chords := _most_missed(taught, report)):
        raise ClassError("No chord was missed, so there is nothing to make a lesson from")
    day = short_date(report.meetings[-1].day)
    work = TheoryWork.of(chords)
    plain = [chord for chord in chords if chord not in work.items]
    fields: dict[str, object] = {
        "title": f"Most missed: {report.class_name}, {day}",
        "description": "The chords that the class missed most, hardest first.",
        "chords": [chord.symbol for chord in plain],
        **work.to_fields(),
    }
    skills = {skill for lesson in taught for skill in lesson.theory.inversions}
    if skills and not all(map(sounds_alike_inverted, inversions_of(plain))):
        fields["inversions"] = [way for way, skill in INVERSION_WAYS.items() if skill in skills]
    if any(lesson.theory.is_grand for lesson in taught):
        fields["staff"] = "grand"
    if own := own_types_table(chords):
        fields["own_types"] = own
    text = lesson_text(fields)
    lesson = parse_lesson(text)
    made = (entry for entry in library.entries() if entry.lesson == lesson)
    return next(made, None) or library.add(text)


def _most_missed(lessons: list[Lesson], report: ClassReport) -> list[Chord]:
    """After those missed by name come those that were still possible at a missed turn."""
    shared: Counter[str] = Counter()
    for missed in report.missed_among_several:
        symbols = missed.chord.split(", ")
        shared.update(dict.fromkeys(symbols if len(symbols) <= _MOST_CHORDS else (), missed.misses))
    wanted = [*(missed.chord for missed in report.missed), *(s for s, _ in shared.most_common())]
    # Only the lessons themselves know the notes of a teacher's own types.
    taught, chords = {chord.symbol: chord for each in lessons for chord in each.chords}, []
    for symbol in dict.fromkeys(wanted):
        with suppress(WoodshedError):
            chords.append(taught.get(symbol) or saved_in_a_key(symbol) or parse_symbol(symbol))
    return chords[:_MOST_CHORDS]


def _taught(database: Database, report: ClassReport) -> list[Lesson]:
    taught = []
    for text in lessons_in(database, [meeting.id for meeting in report.meetings]):
        with suppress(WoodshedError):
            taught.append(parse_lesson(text))
    return taught
