"""A profile as a file: a line of JSON for the person, and for each lesson, game and answer."""

import io
import json
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from woodshed.errors import WoodshedError, quoted
from woodshed.files import LARGEST_FILE, decode_text
from woodshed.lessons.lesson import GIVEN_HELP, HELP_LEVELS, MOST_CHORDS, TIMERS
from woodshed.lessons.lesson_file import parse_lesson
from woodshed.play.registry import kind_of, replay
from woodshed.practice.preferences import Preferences, preferences_from
from woodshed.store.answers import EARLIEST, LATEST
from woodshed.store.classes import tidy_name
from woodshed.store.own_homework import ListedHomework
from woodshed.store.record import Record, parse_record
from woodshed.theory.display import CHOICES

FORMAT = 3
SUFFIX = ".woodshed"
LARGEST = 200_000_000

_KIND = "woodshed profile"
_LONGEST_LINE = 3 * LARGEST_FILE  # a lesson or a record, with JSON's escapes
_LONGEST_TEXT = 2000
_NOT_ONE = "is not a Woodshed profile: choose a file made by Export, on the Profiles page"
_Rule = Callable[[Any], bool]
_ZIP = b"PK\x03\x04"


class ProfileFileError(WoodshedError):
    """A file that cannot be read as a profile."""


class Given(NamedTuple):
    """An answer, apart from whose it is and where it was given."""

    at: float
    skill: str
    candidates: str  # as JSON, the way that the database has them
    response: str
    correct: bool
    first_try: bool
    help: str
    seconds: float
    game: int | None = None  # its number in the file
    move: int | None = None


class CarriedGame(NamedTuple):
    """A game, in which every seat but the person's has a bot."""

    number: int
    title: str
    started_at: float
    played_at: float
    seat: int
    help: str
    record: Record


@dataclass(frozen=True, slots=True)
class Choices:
    """How a person has chords shown, and what they practise."""

    display: Mapping[str, str]
    practice: Preferences
    own_lesson: str = ""  # the text of the chosen lesson, if it is not a built-in one
    lessons: Sequence[str] = ()  # the text of any others that they take along
    homework: Sequence[ListedHomework] = ()


@dataclass(frozen=True, slots=True)
class Profile:
    """All that a profile's file holds."""

    name: str
    choices: Choices
    games: list[CarriedGame]
    answers: list[Given]  # oldest first


def profile_bytes(
    name: str, choices: Choices, games: Sequence[CarriedGame], count: int, answers: Iterable[Given]
) -> bytes:
    file = io.BytesIO()

    def write(fields: Mapping[str, Any]) -> None:
        file.write(f"{json.dumps(fields)}\n".encode())

    head = {"kind": _KIND, "format": FORMAT, "name": name, "answers": count, "games": len(games)}
    homework = [one._asdict() | {"due": one.due and str(one.due)} for one in choices.homework]
    write(head | asdict(choices) | {"lessons": len(choices.lessons), "homework": homework})
    for text in choices.lessons:
        write({"lesson": text})
    for game in games:
        write(game._asdict() | {"record": json.loads(game.record.to_json())})
    for answer in answers:
        marks = {"correct": bool(answer.correct), "first_try": bool(answer.first_try)}
        fields = answer._asdict() | marks | {"candidates": json.loads(answer.candidates)}
        write({key: value for key, value in fields.items() if value is not None})
    return file.getvalue()


def is_profile(file_name: str, data: bytes) -> bool:
    """Whether it was meant as one, which a backup may have been."""
    return file_name.lower().endswith(SUFFIX) or _KIND.encode() in data[:200] or _is_backup(data)


def read_homework(file_name: str, data: bytes) -> Profile:
    """A student's backup is not for restoring: it would replace the teacher's classes."""
    if _is_backup(data):
        raise ProfileFileError(
            f"{quoted(file_name)} is a backup, and not one profile. Ask the student to choose "
            f"Export under Profiles, and to send that {SUFFIX} file"
        )
    return read_profile(file_name, data)


def read_profile(file_name: str, data: bytes) -> Profile:
    """All of it is checked before any of it is used."""
    try:
        return _parse(data)
    except WoodshedError as error:
        raise ProfileFileError(f"{quoted(file_name)} {error}") from None


def _is_backup(data: bytes) -> bool:
    from woodshed.transfer.backup import is_backup  # a site's first screen need not wait for it

    return data.startswith(_ZIP) and is_backup(data)


def _parse(data: bytes) -> Profile:
    if len(data) > LARGEST:
        raise ProfileFileError(f"is larger than the limit of {LARGEST // 10**6} MB")
    if data.startswith(_ZIP):
        if _is_backup(data):
            from woodshed.transfer.backup import how_to_restore

            raise ProfileFileError(
                "is a backup of everything, and not one profile. To put it in place of all that "
                f"is on a computer where Woodshed is installed, {how_to_restore()}"
            )
        raise ProfileFileError(f"is a zip file: unpack it, and choose the {SUFFIX} file inside")
    if not data.isascii() or b"\0" in data or b"\r" in data:  # an editor has saved it again
        data = decode_text(data).encode()
    numbered = enumerate(io.BytesIO(data), 1)
    lines = ((number, line) for number, line in numbered if line.strip(b" \t\r\n\x1a"))
    head = _head(next(lines, (0, b""))[1])
    if head["format"] == 1:  # whatever other keys it has were ignored
        head = {key: head.get(key) for key in ("name", "display", "answers")} | {"games": 0}
    lessons, games, answers = [], [], []
    for number, line in lines:
        fields = _fields(line)
        if head.get("lessons") and "lesson" in fields:
            lessons.append(_lesson(number, fields["lesson"]))
        elif head.get("games") and "record" in fields:
            games.append(_game(number, fields))
        else:
            answers.append(_answer(number, fields))
    counts = head.get("lessons", 0), head.get("games"), head.get("answers")
    if (len(lessons), len(games), len(answers)) != counts:
        raise ProfileFileError("has been cut short or added to: export it again")
    try:
        name = tidy_name(head["name"] if _is_text(head.get("name")) else "")
    except WoodshedError:
        raise ProfileFileError("has no name that can be used: export it again") from None
    chosen = _lesson(1, head["own_lesson"]) if head.get("own_lesson") else ""
    practice = preferences_from(head.get("practice"))
    choices = Choices(_display(head.get("display")), practice, chosen, lessons, _homework(head))
    return Profile(name, choices, games, sorted(answers, key=lambda answer: answer.at))


def _lesson(number: int, text: Any) -> str:
    try:
        parse_lesson(text.encode().decode())
    except (WoodshedError, AttributeError, UnicodeError):
        raise _damaged(number, "its lesson cannot be read") from None
    return str(text)


def _homework(head: Mapping[str, Any]) -> list[ListedHomework]:
    """Its links and codes have checks of their own, which are made as each is opened."""
    try:
        listed = [ListedHomework(**fields) for fields in head.get("homework", ())]
        for one in listed:
            if not (_is_text(one.title) and one.packed.isascii() and one.codes.isascii()):
                raise ValueError
        return [
            one._replace(
                due=date.fromisoformat(str(one.due)) if one.due else None,
                handed_in=bool(one.handed_in),
            )
            for one in listed
        ]
    except (TypeError, ValueError, AttributeError):
        raise _damaged(1, "its homework cannot be read") from None


def _display(saved: object) -> dict[str, str]:
    made = saved.items() if isinstance(saved, dict) else ()
    return {key: value for key, value in made if value in CHOICES.get(key, ())}


def _head(line: bytes) -> dict[str, Any]:
    head = _fields(line)
    if head.get("kind") != _KIND or type(head.get("format")) is not int or head["format"] < 1:
        if f'"{_KIND}"'.encode() in line[:200]:
            raise _damaged(1, "it cannot be read")
        raise ProfileFileError(_NOT_ONE)
    if head["format"] > FORMAT:
        raise ProfileFileError(
            f"is in format {quoted(head['format'])}, and this Woodshed reads {FORMAT}: update it"
        )
    return head


def _damaged(number: int, cause: str) -> ProfileFileError:
    return ProfileFileError(f"is damaged at line {number}, where {cause}: export it again")


def _check(number: int, fields: Mapping[str, Any], rules: Mapping[str, _Rule]) -> None:
    for key, fits in rules.items():
        if not fits(fields.get(key)):
            cause = f'"{key}" is missing or makes no sense' if fields else "it cannot be read"
            raise _damaged(number, cause)


def _game(number: int, fields: dict[str, Any]) -> CarriedGame:
    _check(number, fields, _GAME_FITS)
    try:
        record = parse_record(json.dumps(fields["record"]))
        replay(record)
        kind_of(record).judge_for(record)
    except WoodshedError as error:
        raise _damaged(number, f"a game cannot be played ({error})") from None
    bots, levels = record.setup.get("bots"), tuple(kind_of(record).bots)
    is_seated = isinstance(bots, list) and len(bots) == len(record.players) > fields["seat"]
    if not (is_seated and bots and all(map(_is_text, record.players))) or not all(
        bot is None if seat == fields["seat"] else bot in levels for seat, bot in enumerate(bots)
    ):
        raise _damaged(number, "a game's seats make no sense")
    setup = dict(record.setup)
    if setup.get("timer") not in (None, *TIMERS):
        del setup["timer"]
    if "display" in setup:
        setup["display"] = _display(setup["display"])
    fields["record"] = replace(record, setup=setup)
    return CarriedGame._make(fields[key] for key in CarriedGame._fields)


def _answer(number: int, fields: dict[str, Any]) -> Given:
    _check(number, fields, _FITS)
    if not (_is_count(fields.get("game")) and _is_count(fields.get("move"))):
        fields["game"] = fields["move"] = None
    fields["candidates"] = json.dumps(fields["candidates"])
    for key in ("skill", "candidates", "response", "help"):
        fields[key] = sys.intern(fields[key])  # a million answers share a few hundred of these
    return Given._make(fields[key] for key in Given._fields)


def _fields(line: bytes) -> dict[str, Any]:
    try:
        fields = json.loads(line.decode()) if len(line) <= _LONGEST_LINE else None
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _is_text(value: object) -> bool:
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
        return False
    return value.isascii() or not any("\ud800" <= char <= "\udfff" for char in value)


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**63


def _within(least: float, most: float) -> _Rule:
    return lambda value: type(value) in (int, float) and least <= value <= most


_GAME_FITS: dict[str, _Rule] = {
    "number": _is_count,
    "title": _is_text,
    "started_at": _within(EARLIEST, LATEST),
    "played_at": _within(EARLIEST, LATEST),
    "seat": _is_count,
    "help": lambda value: value in HELP_LEVELS,
}
_FITS: dict[str, _Rule] = {
    "at": _within(EARLIEST, LATEST),
    "skill": _is_text,
    "candidates": lambda value: (
        isinstance(value, list) and len(value) <= MOST_CHORDS and all(map(_is_text, value))
    ),
    "response": _is_text,
    "correct": lambda value: isinstance(value, bool),
    "first_try": lambda value: isinstance(value, bool),
    "help": lambda value: value in GIVEN_HELP,
    "seconds": _within(0, LATEST),
}
