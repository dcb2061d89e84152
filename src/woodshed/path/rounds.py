"""Chooses the questions of a round: one go at a lesson, for one of its stars."""

from collections.abc import Sequence
from itertools import cycle, islice, zip_longest
from random import Random

from woodshed.path.paths import Item
from woodshed.path.stars import LATEST_TRIES, WITH_HELP, LessonStanding

LEARN, HELPED, ALONE, LATER = STAGES = ("learn", "helped", "alone", "later")


def picks_for(standing: LessonStanding, stage: str, chance: Random) -> list[Item]:
    choose = {HELPED: _helped, ALONE: _alone}.get(stage, _later)
    waiting, picks = choose(standing, chance), list[Item]()
    while waiting:  # to spell a figure gives away its name, so the two are kept apart
        picks.append(next((i for i in waiting if not _follows_its_twin(i, picks)), waiting[0]))
        waiting.remove(picks[-1])
    return picks


def _follows_its_twin(item: Item, before: Sequence[Item]) -> bool:
    return any(symbol == item[1] and skill != item[0] for skill, symbol in before[-2:])


def _later(standing: LessonStanding, chance: Random) -> list[Item]:
    longest_ago = sorted(_shuffled(standing, chance), key=lambda item: _last_day(standing, item))
    return chance.sample(longest_ago[: standing.asked_later], standing.asked_later)


def _helped(standing: LessonStanding, chance: Random) -> list[Item]:
    """What the first star needs, the plainest first, and then whatever was last missed."""
    items, kinds = standing.lesson.items, standing.lesson.by_kind(only_new=True)

    def signs(item: Item) -> int:
        return sum(abs(note.accidental) for note in items[item].notes)

    needed = [
        sorted((item for item in kind if item not in standing.found), key=signs)[:more]
        for kind, more in zip(kinds, standing.still_to_find(), strict=True)
    ]
    picks = _in_turn(needed)[:LATEST_TRIES]
    rest = [item for item in _weakest_first(standing, chance) if item not in picks]
    return [*picks, *rest][: max(WITH_HELP, len(picks))]


def _alone(standing: LessonStanding, chance: Random) -> list[Item]:
    """In a small lesson some come twice, though never one straight after itself."""
    picks = _weakest_first(standing, chance)[:LATEST_TRIES]
    first = chance.sample(picks, len(picks))
    again = chance.sample(picks, len(picks))
    if again[0] == first[-1]:
        again.reverse()
    return [*first, *islice(cycle(again), LATEST_TRIES - len(first))]


def _weakest_first(standing: LessonStanding, chance: Random) -> list[Item]:
    """Those that were missed, then those never tried, and then the longest untried."""
    marks, order = standing.marks, {item: n for n, item in enumerate(standing.marks)}
    return sorted(
        _shuffled(standing, chance),
        key=lambda item: ({False: 0, None: 1, True: 2}[marks.get(item)], order.get(item, 0)),
    )


def _shuffled(standing: LessonStanding, chance: Random) -> list[Item]:
    """With the lesson's kinds taking turns."""
    return _in_turn([chance.sample(kind, len(kind)) for kind in standing.lesson.by_kind()])


def _in_turn(kinds: Sequence[Sequence[Item]]) -> list[Item]:
    return [item for turn in zip_longest(*kinds) for item in turn if item]


def _last_day(standing: LessonStanding, item: Item) -> int:
    return day.toordinal() if (day := standing.last_days.get(item)) else 0
