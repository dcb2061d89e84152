"""Codes come back in any wrapping, and each counts once, for the right student."""

import csv
import io
import quopri
import re
import textwrap
from dataclasses import replace
from datetime import date, datetime
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from support.homework import PRACTICE, QUIZ, Student, Teacher
from woodshed.homework.assignment import new_assignment
from woodshed.homework.found_codes import codes_in, codes_in_file
from woodshed.homework.marks import question_by_question
from woodshed.homework.packing import pack, unpack
from woodshed.homework.taking_in import give_to, place_by_name
from woodshed.homework.task import HomeworkError
from woodshed.progress.report import report_on
from woodshed.store.classes import add_student

TEACHER = Teacher("Sam Lee")
SAMS = Student(TEACHER.set()).answer("1101111011")
CODE, ATTEMPT = SAMS.code, SAMS.work.latest


def wrapped(text, width, before=""):
    return textwrap.indent("\n".join(textwrap.wrap(text, width, break_on_hyphens=False)), before)


@pytest.mark.parametrize(
    "text",
    [
        f"Hi Miss,{CODE}Thanks Sam",
        f'"{CODE.lower()}"',
        f"“{CODE.replace('-', '–')}”",
        *(wrapped(f"Hi {CODE} bye", width, "> > ") for width in (4, 5, 6, 40, 72)),
        wrapped(CODE, 30).replace("\n", "\r\n"),
        wrapped(CODE, 30).replace("\n", "<br>\n&gt; "),
        CODE.replace("-", "-\u200b"),
        quopri.encodestring(f"Zoë says {CODE}".encode()).decode(),
        f"See news1-2 and WS1-3. {CODE}",
    ],
)
def test_a_code_is_found_in_whatever_mail_made_of_it(text):
    assert [found.attempt for found in codes_in(text)] == [ATTEMPT]


def test_a_code_of_ten_answers_is_short_and_holds_nothing_else():
    assert len(CODE) < 260
    words = [part for part in unpack(ATTEMPT.packed) if isinstance(part, str)]
    assert words == ["Sam Lee"] and len(ATTEMPT.replies) == 10


def form(*rows):
    return [("Timestamp", "Name", "Your code"), *(("2027-01-14", *row) for row in rows)]


def as_csv(rows, encoding="utf-8", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "save",
    [
        as_csv,
        as_xlsx,
        lambda rows: as_csv(rows, "utf-16", delimiter="\t"),
        lambda rows: as_csv(rows, "cp1252", delimiter=";"),
    ],
)
def test_a_forms_export_gives_its_codes_and_names_the_damaged_ones(save):
    rows = form(
        ("Zoë Ng", CODE[:-30]),
        ("Al Roy", CODE[25:]),
        ("Bo", "none, sorry"),
        ("Sam", wrapped(CODE, 50)),
    )
    cut, headless, whole = codes_in_file("form", save(rows))
    assert " 2, " in cut.which and "Zoë Ng" in cut.which and "cut short" in cut.fault
    assert " 3, " in headless.which and "Al Roy" in headless.which and "its start" in headless.fault
    assert whole.attempt == ATTEMPT


def test_a_code_with_any_letter_changed_is_never_marked():
    for at in range(4, len(CODE) - 1):
        if CODE[at] != "-":
            (found,) = codes_in(CODE[:at] + "AB"[CODE[at] == "A"] + CODE[at + 1 :])
            assert not found.attempt and "damaged" in found.fault


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.4", "save it as"),
        (b"PK\x03\x04", "damaged"),
        (b"WS1-AAAA " * 6000, "more than 5,000 codes"),
        (b"x" * 5_000_001, "5 MB"),
    ],
    ids=lambda value: str(value[:8]),
)
def test_a_file_that_cannot_be_read_is_named(data, cause):
    with pytest.raises(HomeworkError, match=f'"form.csv" .*{cause}'):
        codes_in_file("form.csv", data)


@given(
    st.integers(0, 7),
    st.recursive(st.none() | st.integers(-9, 2**40) | st.text(max_size=5), st.lists, max_leaves=9),
)
def test_a_forged_code_is_refused_or_marked_no_higher(place, value):
    fields = unpack(ATTEMPT.packed)
    fields[place] = value
    intake = TEACHER.take(f"WS1-{pack(fields)}")
    assert intake.faults or (TEACHER.marks()["Sam Lee"][0] or 0) <= 8


def test_a_code_counts_once_and_a_later_one_of_the_same_attempt_replaces_it():
    teacher = Teacher("Sam Lee", "Al Roy")
    student = Student(teacher.set())
    early = student.answer("110").code
    assert teacher.take(early, early).words == "Took in 1 code. Taken in before: 1."
    assert teacher.marks() == {"Al Roy": (None, "Not handed in"), "Sam Lee": (2, "Unfinished")}
    total = report_on(teacher.database, 1).everyone.total
    assert (total.right, total.tries, total.percent) == (2, 3, 20)
    assert teacher.take(student.answer("1111111").code, early).known == 1
    assert teacher.marks()["Sam Lee"] == (9, "Handed in") and teacher.notes() == {}
    assert report_on(teacher.database, 1).everyone.total.tries == 10


@pytest.mark.parametrize(
    ("task", "mark", "note"), [(PRACTICE, 9, "the best"), (QUIZ, 4, "the first")]
)
def test_of_attempts_in_two_browsers_the_best_counts_or_a_quizs_first(task, mark, note):
    teacher = Teacher("Sam Lee")
    first, second = (
        Student(teacher.set(task)).answer(marks).work.latest
        for marks in ("1111000000", "1111111110")
    )
    teacher.take(second.code, replace(first, started_at=first.started_at - 60).code)
    assert (
        teacher.marks()["Sam Lee"][0] == report_on(teacher.database, 1).everyone.total.right == mark
    )
    assert teacher.notes() == {"Sam Lee": [f"2 attempts: {note} counts"]}


@pytest.mark.parametrize(
    ("marks", "when", "status"),
    [
        ("1" * 10, "2020-01-15 23:59", "Handed in"),
        ("1" * 10, "2020-01-16 00:00", "Late"),
        ("1", "2020-01-15 12:00", "Unfinished"),
        ("1", "2020-01-17 12:00", "Unfinished, late"),
    ],
)
def test_late_is_after_the_day_that_it_is_due(marks, when, status):
    teacher, at = Teacher("Sam Lee"), int(datetime.fromisoformat(when).timestamp())
    attempt = (
        Student(teacher.set(replace(PRACTICE, due=date(2020, 1, 15)))).answer(marks).work.latest
    )
    teacher.take(replace(attempt, started_at=at - 99, ended_at=at).code)
    assert teacher.marks() == {"Sam Lee": (len(marks), status)}


def test_a_copied_code_is_flagged_and_two_honest_ones_are_not():
    teacher = Teacher("Sam Lee", "Al Roy", "Bo Day")
    sam, bo = (Student(teacher.set(), name).answer("1" * 10) for name in ("Sam Lee", "Bo Day"))
    teacher.take(sam.code, bo.code, replace(sam.work.latest, name="Al Roy").code)
    assert teacher.notes() == {
        "Al Roy": ["Same answers and times as Sam Lee"],
        "Sam Lee": ["Same answers and times as Al Roy"],
    }


@pytest.mark.parametrize(
    ("typed", "owner"),
    [
        ("LEE, sam", "Sam Lee"),
        ("zoe ng", "Zoë Ng"),
        ("Anna Roy", "Anna Roy"),
        *((name, None) for name in ("Sam", "Sam Lea", "Jo Day", "Ann Roy", "Max")),
    ],
)
def test_a_name_is_matched_only_if_it_is_whole_and_nobody_elses(typed, owner):
    teacher = Teacher("Sam Lee", "Zoë Ng", "Jo Day", "Jo Day 2", "Anna Roy")
    intake = teacher.take(Student(teacher.set(), typed).answer("1").code)
    assert [name for name, (mark, _) in teacher.marks().items() if mark] == [owner] * bool(owner)
    assert intake.unplaced == (not owner)


def test_a_code_waits_for_its_student_and_can_be_taken_from_the_wrong_one():
    teacher = Teacher("Al Roy")
    teacher.take(code := Student(teacher.set()).answer("11").code)
    marks, database = teacher.book().assignments[0], teacher.database
    (waiting,) = marks.unplaced
    give_to(database, marks.saved, waiting, teacher.students["Al Roy"], False)
    assert teacher.take(code).known == 1 and teacher.marks()["Al Roy"][0] == 2
    give_to(database, marks.saved, waiting, None, False)
    assert report_on(database, 1).everyone.total.questions == 0
    sam = add_student(database, 1, "Sam Lee")
    place_by_name(database, 1, [sam])  # as when the teacher has said that it is not theirs
    assert teacher.marks()["Sam Lee"][0] is None
    place_by_name(database, 1, [])
    assert teacher.marks() == {"Al Roy": (None, "Not handed in"), "Sam Lee": (2, "Unfinished")}


def test_a_code_from_an_edited_link_or_for_other_questions_is_refused():
    teacher = Teacher("Sam Lee")
    real = Student(teacher.set(QUIZ)).answer("1" * 10).work.latest
    easier = new_assignment('title = "Week 2"\nchords = ["Dm7"]', PRACTICE, "")
    codes = Student(easier.route).answer("1").code, replace(real, seed=real.seed ^ 1).code
    unknown, other = teacher.take(*codes).faults
    assert "not set on this computer" in unknown and "other questions" in other


def test_the_class_is_counted_question_by_question():
    teacher = Teacher("Sam Lee", "Al Roy")
    link = teacher.set(replace(QUIZ, asks=(("spell", 1), ("name", 1))), 'title="A"\nchords=["E7"]')
    teacher.take(Student(link).answer("01").code, Student(link, "Al Roy").answer("00").code)
    found = question_by_question(teacher.database, teacher.book().assignments[0])
    assert [(skill, one.chord, one.misses, one.tries, one.responses) for skill, one in found] == [
        ("spell", "E7", 2, 2, (("C C#", 2),)),
        ("name", "E7", 1, 2, (("C+", 1),)),
    ]


def test_a_code_with_the_start_of_another_format_among_its_letters_is_read():
    # A whole name changes, so that several groups do. A seed may change the end of none.
    names = ("".join(Random(n).choices("abcdefghijklmnop", k=20)) for n in range(100_000))
    codes = (replace(ATTEMPT, name=name).code for name in names)
    code = next(code for code in codes if re.search("WS[2-7]-", code))
    assert [found.attempt.code for found in codes_in(f"{code} {code}")] == [code, code]
    assert "format 2" in codes_in(CODE.replace("WS1", "WS2"))[0].fault


def test_correcting_a_name_leaves_one_attempt():
    teacher = Teacher("Sam Lee")
    student = Student(teacher.set(QUIZ), "Lee Sam")
    teacher.take(student.answer("11").code)
    student.work.rename("Sam Lee")
    teacher.take(student.answer("1111111").code)
    assert (teacher.marks(), teacher.notes()) == ({"Sam Lee": (9, "Unfinished")}, {})


def test_a_link_in_place_of_a_code_is_named_in_a_form_and_passed_over_in_mail():
    (found,) = codes_in_file("form", as_csv(form(("Al Roy", link := TEACHER.set()))))
    assert "Al Roy" in found.which and "link" in found.fault
    assert codes_in(f"Hi\n> Class, do {link}") == []
