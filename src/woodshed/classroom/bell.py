"""Reads the time at which the school's bell goes."""

import re
from datetime import datetime, timedelta

from woodshed.errors import quoted
from woodshed.store.classes import ClassError

_TIME = re.compile(r"(\d{1,2})(?:\s*[:.h ]?\s*(\d\d))?\s*(?:([ap])\.?m?\.?)?", re.IGNORECASE)
_FURTHEST = timedelta(hours=8)


def next_bell(typed: str, now: datetime) -> datetime:
    """At one o'clock, "1:45" is the quarter to two that is coming."""
    match = _TIME.fullmatch(typed.strip())
    if not match or int(match[1]) > 23 or int(match[2] or 0) > 59:
        raise ClassError(f"{quoted(typed)} is not a time: write it like 10:45")
    hour, minute, half = int(match[1]), int(match[2] or 0), (match[3] or "").lower()
    hours = [hour] if hour > 12 else [hour % 12, hour % 12 + 12]
    if half and hour <= 12:
        hours = [hours[half == "p"]]
    today = [now.replace(hour=h, minute=minute, second=0, microsecond=0) for h in hours]
    bell = min(time if time > now else time + timedelta(days=1) for time in today)
    if bell - now > _FURTHEST:
        raise ClassError(f"{quoted(typed)} has passed: it is {now:%H:%M} now")
    return bell
