"""An assignment, and the link that carries all of it."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, lru_cache
from random import Random
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from woodshed.errors import WoodshedError, quoted
from woodshed.homework.packing import LONGEST, PackingError, leading_part, pack, unpack
from woodshed.homework.task import HomeworkError, HomeworkTask
from woodshed.lessons.lesson import Lesson
from woodshed.lessons.lesson_file import lesson_from, parse_toml
from woodshed.lessons.theory_work import THEORY_KEYS
from woodshed.play.registry import GAMES
from woodshed.practice.registry import items_for
from woodshed.store.own_homework import LINK_FORMAT, route_of
from woodshed.theory.own_types import own_types_table
from woodshed.tunes.text_writer import tune_text

_IN_A_LINK = re.compile(r"(?i)(?:/|%2F)homework(?:/|%2F)([0-9]{1,4})-")
_ASK_AGAIN = "Copy the whole of it again, or ask your teacher for it"
_KEPT = (
    "key",
    "voicing",
    "display",
    *THEORY_KEYS,
)  # of a lesson's fields, besides its chords and title


@dataclass(frozen=True)
class Assignment:
    """A lesson and a task. Its packed text is never made afresh, since its key depends on it."""

    packed: str
    task: HomeworkTask = field(compare=False)
    lesson_fields: Mapping[str, Any] = field(compare=False)

    @property
    def key(self) -> str:
        """A code names its assignment by this, so an edited link gives codes that nobody takes."""
        return hashlib.sha256(self.packed.encode()).hexdigest()[:12]

    @property
    def title(self) -> str:
        return " ".join(self.lesson_fields["title"].split())

    @property
    def name(self) -> str:
        return f"{self.title}, {self.task.label}"

    @cached_property
    def lesson(self) -> Lesson:
        return lesson_from(dict(self.lesson_fields))

    @property
    def route(self) -> str:
        return route_of(self.packed)

    def link_at(self, site: str) -> str:
        return f"{site}#{self.route}"


def new_assignment(lesson_file: str, task: HomeworkTask, salt: str) -> Assignment:
    """From a lesson's text. The `salt` tells it from the same homework in another class."""
    task.check()
    written = parse_toml(lesson_file)
    lesson = lesson_from(written)
    # Chord by chord, so that no later change to a set of roots can change the questions.
    fields = {"title": lesson.title, "chords": ",".join(chord.symbol for chord in lesson.chords)}
    more = {name: written[name] for name in (*_KEPT, task.game) if name in written}
    if lesson.tune:
        more["tune"] = tune_text(lesson.tune)
    if own := own_types_table(lesson.chords):
        more["own_types"] = own
    due = task.due.toordinal() if task.due else 0
    asked = [task.asks, task.minutes, task.game, task.games, task.is_quiz, task.help, due]
    try:
        packed = pack([hashlib.sha256(salt.encode()).digest()[:4], asked, *fields.values(), more])
    except PackingError as error:
        raise HomeworkError(f"The link {error}: choose a lesson with fewer chords") from None
    _check_playable(assignment := unpack_assignment(packed))
    return assignment


@lru_cache(maxsize=256)
def unpack_assignment(packed: str) -> Assignment:
    """Its lesson is not read until it is wanted."""
    with suppress(ValueError, OverflowError):
        match unpack(packed):
            case [
                bytes(),
                [list(asks), int(minutes), str(game), int(games), bool(quiz), str(help), int(due)],
                str(title),
                str(chords),
                dict(more),
            ]:
                day = date.fromordinal(due) if due else None
                task = HomeworkTask(tuple(map(_ask, asks)), minutes, game, games, quiz, help, day)
                task.check()
                kept = {
                    name: more[name] for name in (*_KEPT, game, "own_types", "tune") if name in more
                }
                fields = {"title": title, "chords": chords.split(","), **kept}
                return Assignment(packed, task, fields)
    raise PackingError("was not made by Woodshed")


def read_link(text: str) -> Assignment:
    """From a link or its route, with whatever else was pasted around it."""
    if not (start := _IN_A_LINK.search(text)):
        if re.search("(?i)/homework", text):
            raise HomeworkError(f"This link has been cut short. {_ASK_AGAIN}")
        raise HomeworkError("That is not a homework link: one has #/homework/ in it")
    if int(start[1]) != LINK_FORMAT:
        raise HomeworkError(
            f"This link is in format {int(start[1])}, and this Woodshed reads {LINK_FORMAT}. "
            "Reload the page, or ask your teacher to publish the site again"
        )
    try:
        rest = re.sub(r"[\s>=]", "", unquote(text[start.end() :][: 2 * LONGEST]))
        assignment = unpack_assignment(leading_part(rest))
        _check_playable(assignment)
    except PackingError as error:
        raise HomeworkError(f"This link {error}. {_ASK_AGAIN}") from None
    except WoodshedError as error:
        raise HomeworkError(f"This link's homework cannot be done here. {error}") from None
    except (TypeError, AttributeError):  # a lesson's fields can hold more than its file's could
        raise HomeworkError(f"This link was not made by Woodshed. {_ASK_AGAIN}") from None
    return assignment


def site_address(typed: str) -> str:
    """Of the site's first page, from that of any of its screens."""
    address = typed.strip().partition("#")[0]
    with suppress(ValueError):
        parts = urlsplit(address if "://" in address else f"https://{address}")
        is_host = re.fullmatch(r"[\w-]+(\.[\w-]+)+|localhost|[0-9a-f:]+:\w*", parts.hostname or "")
        if parts.scheme in ("http", "https") and is_host and parts.port != 0 and not parts.username:
            path = quote(parts.path, "/%:@!$&'()*+,;=")
            path += "" if path.endswith(("/", ".html", ".htm")) else "/"
            return parts._replace(path=path, query=quote(parts.query, "=&%+/")).geturl()
    raise HomeworkError(
        f"{quoted(typed, 80)} is not a site's address: it is like https://example.org/woodshed/"
    )


def _ask(pair: object) -> tuple[str, int]:
    match pair:
        case [str(skill), int(count)]:
            return skill, count
    raise ValueError


def _check_playable(assignment: Assignment) -> None:
    lesson, game = assignment.lesson, assignment.task.game
    for skill, _ in assignment.task.asks:
        items_for(skill, lesson)
    if game:
        kind = GAMES[game]
        kind.start(kind.deal(lesson, tuple(map(str, range(kind.seats[0]))), Random(0)))
