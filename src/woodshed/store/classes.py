"""Classes and their students."""

import re
import time
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from woodshed.errors import WoodshedError, quoted
from woodshed.store.database import Database

LONGEST_NAME, LONGEST_CLASS_NAME = 40, 60
MOST_STUDENTS = 500
WHOLE_CLASS = "Whole class"  # a row of every report, and so no student's name
_UNSEEN = ("Cc", "Cf", "Cs")
_JOINERS = "\u200c\u200d"  # Persian and the Indic scripts spell with these
# Unicode calls these letters or symbols, but they are drawn as a gap.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
# These are not drawn at all. At most they alter the sign beside them, as in an emoji.
_UNDRAWN = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2065\ufe00-\ufe0f\ufff0-\ufff8"
    "\U000e0000-\U000e0fff]"
)


class ClassError(WoodshedError):
    """Something cannot be done to a class or a student."""


@dataclass(frozen=True, slots=True)
class SavedClass:
    """A class, as the list of classes has it."""

    id: int
    name: str


def tidy_name(typed: str, longest: int = LONGEST_NAME) -> str:
    """On one line, and with nothing unseen that could make two names look alike."""
    spaced = " ".join(unicodedata.normalize("NFC", _BLANKS.sub(" ", typed[: 20 * longest])).split())
    seen = "".join(c for c in spaced if unicodedata.category(c) not in _UNSEEN or c in _JOINERS)
    name = " ".join(seen.split()).strip(f" {_JOINERS}")
    if all(unicodedata.category(sign)[0] in "MZ" for sign in _UNDRAWN.sub("", name)):
        raise ClassError("Type a name first")
    if len(name) > longest:
        raise ClassError(f"{quoted(name)} is too long: a name may have {longest} characters")
    return name


def as_seen(name: str) -> str:
    """A key that is equal for names that a reader would take for the same."""
    drawn = _UNDRAWN.sub("", _BLANKS.sub(" ", name))
    return " ".join(unicodedata.normalize("NFKC", drawn).casefold().split())


def namesakes(name: str) -> Iterator[str]:
    """The name, and then "Sam 2", "Sam 3" and so on."""
    yield name
    for number in count(2):
        yield f"{name[: LONGEST_NAME - len(str(number)) - 1].rstrip()} {number}"


def add_class(database: Database, name: str) -> int:
    name = tidy_name(name, LONGEST_CLASS_NAME)
    return database.write("INSERT INTO classes (name, created_at) VALUES (?, ?)", name, time.time())


def classes(database: Database) -> list[SavedClass]:
    """The one that met last comes first."""
    rows = database.read(
        "SELECT id, name FROM classes ORDER BY coalesce("
        "(SELECT max(started_at) FROM meetings WHERE class_id = classes.id), created_at) DESC"
    )
    return [SavedClass(*row) for row in rows]


def class_name(database: Database, class_id: int) -> str:
    if not (rows := database.read("SELECT name FROM classes WHERE id = ?", class_id)):
        raise ClassError("That class is no longer saved")
    return str(rows[0][0])


def founded_at(database: Database, class_id: int) -> float:
    class_name(database, class_id)  # says so, if it has been deleted
    return float(database.read("SELECT created_at FROM classes WHERE id = ?", class_id)[0][0])


def rename_class(database: Database, class_id: int, name: str) -> None:
    name = tidy_name(name, LONGEST_CLASS_NAME)
    database.write("UPDATE classes SET name = ? WHERE id = ?", name, class_id)


def students(database: Database, class_id: int) -> dict[int, str]:
    """By name."""
    query = "SELECT id, name FROM people WHERE class_id = ? AND merged_into IS NULL"
    return dict(sorted(database.read(query, class_id), key=lambda row: alphabetical(row[1])))


def alphabetical(name: str) -> str:
    """A key that puts Émile among the Es."""
    return unicodedata.normalize("NFKD", name).casefold()


def name_words(name: str) -> set[str]:
    """In small letters and with no accents, so that "LEE, Zoe" has those of "Zoë Lee"."""
    return set(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", alphabetical(name))))


def may_be_short_for(words: set[str], name: set[str]) -> bool:
    """Whether each of the words starts one of the name's, as those of "Sam L" do."""
    return all(any(whole.startswith(word) for whole in name) for word in words)


def add_student(
    database: Database, class_id: int, name: str, typed_in_meeting: int | None = None
) -> int:
    """A name that is taken gets a number."""
    known = students(database, class_id)
    if len(known) >= MOST_STUDENTS:
        raise ClassError(f"A class list may have {MOST_STUDENTS} students")
    taken = set(map(as_seen, known.values()))
    name = next(free for free in namesakes(_students_name(name)) if as_seen(free) not in taken)
    return database.write(
        "INSERT INTO people (name, class_id, typed_in_meeting) VALUES (?, ?, ?)",
        *(name, class_id, typed_in_meeting),
    )


def typed_in(database: Database, meeting_id: int) -> set[int]:
    """The students who were not on the list until that meeting."""
    rows = database.read("SELECT id FROM people WHERE typed_in_meeting = ?", meeting_id)
    return {person for (person,) in rows}


def rename_student(database: Database, class_id: int, person_id: int, name: str) -> str:
    name = _students_name(name)
    for who, known in students(database, class_id).items():
        if who != person_id and as_seen(known) == as_seen(name):
            raise ClassError(f"{quoted(known)} is another student on the list: add an initial")
    database.write(
        "UPDATE people SET name = ? WHERE id = ? AND class_id = ?", name, person_id, class_id
    )
    return name


def drop_if_unused(database: Database, person_id: int) -> bool:
    """Takes a student off the list, unless they have played. Says whether it did."""
    with database.transaction():
        uses = [f"{table} WHERE person_id = ?1" for table in ("answers", "seats")]
        uses += [
            "hand_ins WHERE person_id = ?1 AND (tries OR mark)",
            "people WHERE merged_into = ?1",
        ]
        if any(database.read(f"SELECT 1 FROM {use} LIMIT 1", person_id) for use in uses):
            return False
        database.write("DELETE FROM people WHERE id = ?", person_id)
        return True


def help_levels(database: Database, class_id: int) -> dict[int, str]:
    """Of the students who have one of their own. It lasts from one meeting to the next."""
    query = "SELECT id, help FROM help_levels JOIN people ON id = person_id WHERE class_id = ?"
    return dict(database.read(query, class_id))


def set_help_level(database: Database, person_id: int, level: str | None) -> None:
    if level is None:
        database.write("DELETE FROM help_levels WHERE person_id = ?", person_id)
    else:
        database.write("REPLACE INTO help_levels (person_id, help) VALUES (?, ?)", person_id, level)


def _students_name(typed: str) -> str:
    if as_seen(name := tidy_name(typed)) == as_seen(WHOLE_CLASS):
        raise ClassError(f'"{WHOLE_CLASS}" is what reports call everyone: choose another name')
    return name
