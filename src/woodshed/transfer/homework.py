"""Takes students' profile files into a class's reports, under any homework set as a file."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePath
from typing import Self

from woodshed.lessons.lesson import Lesson
from woodshed.lessons.lesson_file import parse_lesson
from woodshed.play.registry import GAMES
from woodshed.practice.questions import CHANGES
from woodshed.practice.registry import DRILLS
from woodshed.practice.theory_drills import THEORY_DRILLS
from woodshed.progress.days import midnight
from woodshed.progress.report import HOMEWORK, PRACTICE, meetings_of
from woodshed.store.answers import remove_given
from woodshed.store.classes import ClassError, may_be_short_for, name_words, students
from woodshed.store.database import Database
from woodshed.store.entries import owners
from woodshed.store.marks import has_answered_in
from woodshed.store.meetings import add_work_at_home, lessons_in
from woodshed.store.profiles import YOU
from woodshed.transfer.profile_file import Given, Profile
from woodshed.transfer.profiles import add_missing, holder_of, missing

_LONGEST_BREAK = 300  # seconds between two answers of one run
_OTHER_PRACTICE = "Other practice"


@dataclass(frozen=True, slots=True)
class Task:
    """A piece of homework: when it was set, and the chords that practising it brings up."""

    activity_id: int
    since: float
    chords: frozenset[str]
    extras: Mapping[str, frozenset[str]]  # by skill: other chords that the lesson brings up

    @classmethod
    def of(cls, activity_id: int, since: float, lesson: Lesson) -> Self:
        extras = {kind.answer_skill(lesson): kind.other_chords(lesson) for kind in GAMES.values()}
        extras |= {skill: drill.extras(lesson) for skill, drill in DRILLS.items() if drill.extras}
        extras |= {drill.skill: list(drill.items(lesson)) for drill in THEORY_DRILLS}
        symbols = {skill: frozenset(c.symbol for c in chords) for skill, chords in extras.items()}
        return cls(activity_id, since, frozenset(c.symbol for c in lesson.chords), symbols)

    def share_of(self, run: Sequence[Given]) -> list[Given]:
        """The answers that practising its lesson can have brought about."""
        about = [(a, _chords_in(a.candidates)) for a in run if a.at >= self.since]
        touches_it = any(chords & self.chords for _, chords in about)

        def fits(skill: str, chords: frozenset[str]) -> bool:
            if skill == CHANGES or not chords:  # a progression is the same under any lesson
                return touches_it
            return chords - self.chords <= self.extras.get(skill, frozenset())

        return [answer for answer, chords in about if fits(answer.skill, chords)]


def share_out(tasks: Sequence[Task], answers: Sequence[Given]) -> dict[Given, int]:
    """Each answer's activity. The task that fits most of a run comes first, then by order."""
    places: dict[Given, int] = {}
    for run in _runs(answers):
        shares = [(task.activity_id, task.share_of(run)) for task in tasks]
        for activity_id, share in sorted(shares, key=lambda pair: -len(pair[1])):
            for answer in share:
                places.setdefault(answer, activity_id)
    return places


@lru_cache(maxsize=4096)
def _chords_in(candidates: str) -> frozenset[str]:
    return frozenset(json.loads(candidates))


def _runs(answers: Sequence[Given]) -> Iterator[list[Given]]:
    """Unbroken runs of one drill or game. An answer that its chord alone settles stands alone."""
    runs: defaultdict[str, list[Given]] = defaultdict(list)
    for answer in answers:
        if answer.skill in DRILLS and not DRILLS[answer.skill].extras:
            yield [answer]
            continue
        activity = "".join(answer.skill.partition("-")[:2])  # a game's skills all begin alike
        if runs[activity] and answer.at - runs[activity][-1].at > _LONGEST_BREAK:
            yield runs.pop(activity)
        runs[activity].append(answer)
    yield from runs.values()


@dataclass(frozen=True, slots=True)
class Receipt:
    """What became of the answers in a file that was handed in."""

    added: int
    known: int  # had been handed in before
    other: int  # fit no homework, and were left out


def student_for(database: Database, class_id: int, file_name: str, profile: Profile) -> int | None:
    """Whose file it is, where that is beyond doubt."""
    listed = students(database, class_id)
    if holder := holder_of(database, profile, owners(database, class_id)):
        return holder
    named = _named(listed, profile.name, PurePath(file_name).stem)
    # Their own next file would have had their earlier answers in it.
    return None if named is None or _has_handed_in(database, class_id, named) else named


def namesake_of(database: Database, class_id: int, file_name: str, profile: Profile) -> str:
    """The student whom its name points to, if any. For saying why a file is in doubt."""
    listed = students(database, class_id)
    return listed.get(_named(listed, profile.name, PurePath(file_name).stem) or 0, "")


def hand_in(
    database: Database,
    class_id: int,
    person_id: int,
    profile: Profile,
    everything: bool = False,
    meeting_id: int | None = None,
) -> Receipt:
    """Each answer goes to one homework: to the meeting's, if one is named and the answer fits."""
    if person_id not in owners(database, class_id):
        raise ClassError("That student is no longer in the class")
    tasks = _tasks(database, class_id, meeting_id)
    new = missing(database, person_id, profile.answers)
    places = share_out(tasks, profile.answers)
    if everything and any(answer not in places for answer in new):
        places = dict.fromkeys(profile.answers, _other_practice(database, class_id)) | places
    placed = [answer for answer in profile.answers if answer in places]
    added = add_missing(database, person_id, placed, places.get)
    return Receipt(added, len(profile.answers) - len(new), len(new) - added)


def take_back(database: Database, person_id: int, profile: Profile) -> None:
    """The file was not theirs, so none of its answers is, whenever it was handed in."""
    remove_given(database, person_id, {answer[:4] for answer in profile.answers})


def _has_handed_in(database: Database, class_id: int, person_id: int) -> bool:
    files = (m for m in meetings_of(database, class_id) if m.kind in (HOMEWORK, PRACTICE))
    at_home = [activity for meeting in files for activity in meeting.activity_ids]
    return has_answered_in(database, person_id, at_home)


def _named(listed: Mapping[int, str], profile_name: str, file_stem: str) -> int | None:
    """Both "sam" and "lee_sam" find Sam Lee, unless there is another Sam, or a Samuel."""
    names = {who: name_words(known) for who, known in listed.items()}
    words = name_words(profile_name) - {YOU.casefold()}
    in_file = {word for word in name_words(file_stem) - {YOU.casefold()} if not word.isdigit()}
    if any(in_file & name for name in names.values()):  # otherwise it is not a name at all
        words |= in_file
    found = [who for who, name in names.items() if words and may_be_short_for(words, name)]
    return found[0] if len(found) == 1 and words <= names[found[0]] else None


def _tasks(database: Database, class_id: int, preferred: int | None) -> list[Task]:
    """In the order that they get an answer: the preferred, then the latest, then the smallest."""
    tasks = {}
    for meeting in meetings_of(database, class_id):
        if meeting.kind == HOMEWORK:
            lesson = parse_lesson(lessons_in(database, [meeting.id])[0])
            tasks[meeting.id] = Task.of(meeting.activity_ids[0], midnight(meeting.day), lesson)
    # A lesson that was set again is preferred too, so that each week keeps its own practice.
    wanted = tasks[preferred].chords if preferred in tasks else None
    return sorted(tasks.values(), key=lambda t: (t.chords != wanted, -t.since, len(t.chords)))


def _other_practice(database: Database, class_id: int) -> int:
    with database.transaction():
        for meeting in meetings_of(database, class_id):
            if meeting.kind == PRACTICE:
                return meeting.activity_ids[0]
        return add_work_at_home(database, class_id, PRACTICE, _OTHER_PRACTICE, "")[1]
