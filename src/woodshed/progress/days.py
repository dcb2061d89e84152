"""Days as this computer's clock has them, and the streak of days with practice."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from woodshed.store.database import Database

DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Streak:
    days: int  # up to today, or to yesterday while today is still to come
    best: int
    practised: frozenset[date]


def midnight(day: date) -> float:
    """When the day starts. Not every day has 24 hours."""
    return datetime.combine(day, time.min).timestamp()


def streak_of(database: Database, person_id: int, today: date) -> Streak:
    practised = _days_practised(database, person_id, today)
    runs: dict[date, int] = {}
    for day in practised:
        runs[day] = runs.get(day - DAY, 0) + 1
    days = runs.get(today) or runs.get(today - DAY, 0)
    return Streak(days, max(runs.values(), default=0), frozenset(practised))


def _days_practised(database: Database, person_id: int, today: date) -> list[date]:
    """It hops from day to day, so the number of answers in each does not matter."""
    query = "SELECT max(answered_at) FROM answers WHERE person_id = ? AND answered_at < ?"
    days, before = [], midnight(today + DAY)
    while (last := database.read(query, person_id, before)[0][0]) is not None:
        days.append(date.fromtimestamp(last))
        before = min(last, midnight(days[-1]))
    return list(dict.fromkeys(reversed(days)))
