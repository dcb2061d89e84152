"""The finale of an activity, or of a whole meeting: its awards, its podium and its chords."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from woodshed.classroom.activities.activity import Activity
from woodshed.classroom.awards import Award, awards_for, good_figure, showings_of
from woodshed.classroom.registry import Setup, activity_kind
from woodshed.lessons.theory_work import plain_chord
from woodshed.store import meetings
from woodshed.store.classes import ClassError
from woodshed.store.database import Database
from woodshed.theory.chord import Chord

_CHORDS, _PLACES = 4, 3


@dataclass(frozen=True, slots=True)
class PodiumStep:
    """One place on the podium. A tie shares it."""

    place: int
    people: tuple[int, ...]
    points: int


@dataclass(frozen=True, slots=True)
class Finale:
    """All that a finale shows. It is worked out once, for every page in the room."""

    whole_class: bool  # or only its last activity
    awards: tuple[Award, ...]
    podium: tuple[PodiumStep, ...]  # to be shown only with rankings on
    figures: Mapping[int, str]  # each person's own
    totals: tuple[tuple[int, str], ...]  # a count, and of what
    goals: int
    chords: tuple[Chord, ...]  # for the band, which does not play if nothing was done


def finale_of(
    database: Database, meeting_id: int, last: Activity, people: Sequence[int], whole_class: bool
) -> Finale:
    """Answers whose marks are secret count for nothing in it."""
    saved = [
        (activity_id, setup, state)
        for activity_id, setup, state in meetings.activities_at(database, meeting_id)
        if whole_class or activity_id == last.id
    ]
    public = [activity_id for activity_id, setup, _ in saved if not _has_secret_marks(setup)]
    answers = meetings.answers_during(database, public)
    showings = showings_of(answers, people)
    goals = [state["goal"] for _, _, state in saved if "goal" in state]
    totals: Counter[str] = Counter()
    for goal in goals:
        totals[goal["unit"]] += goal["count"]
    known = Counter(one.chord for one in answers if one.correct and one.chord)
    return Finale(
        whole_class=whole_class,
        awards=tuple(awards_for(showings)),
        podium=podium_of({person: shown.right for person, shown in showings.items()}),
        figures={person: good_figure(shown) for person, shown in showings.items()},
        totals=tuple((count, unit) for unit, count in totals.items() if count),
        goals=sum(goal["reached"] for goal in goals),
        chords=_chords_for_the_band(last, known) if answers or totals.total() else (),
    )


def podium_of(points: Mapping[int, int]) -> tuple[PodiumStep, ...]:
    """Below first place it stays in the top half, or it would show who came last."""
    steps, above = [], 0
    for score in sorted(set(points.values()) - {0}, reverse=True):
        people = tuple(person for person in points if points[person] == score)
        if above >= _PLACES or (above and above + len(people) > (len(points) + 1) // 2):
            break
        steps.append(PodiumStep(above + 1, people, score))
        above += len(people)
    return tuple(steps)


def _has_secret_marks(fields: meetings.Fields) -> bool:
    try:
        setup = Setup().changed(**fields)
        return activity_kind(setup.kind).activity_class.has_secret_marks(setup)
    except ClassError:  # a kind that is no longer registered
        return True


def _chords_for_the_band(last: Activity, known: Counter[str]) -> tuple[Chord, ...]:
    """Those most often right, or else played, in the lesson's order: that may be a tune's."""
    lesson = last.lesson.chords
    right = filter(None, (last.chord_called(symbol) for symbol, _ in known.most_common(12)))
    chords = [*dict.fromkeys([*map(plain_chord, right), *last.latest_chords().values()])] or lesson
    places = {chord: place for place, chord in enumerate(lesson)}
    return tuple(sorted(chords[:_CHORDS], key=lambda chord: places.get(chord, len(places))))
