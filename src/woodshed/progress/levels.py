"""How well each student has been doing lately, for seating like with like."""

from woodshed.store.classes import students
from woodshed.store.database import Database

_LATELY = 100  # first tries


def levels(database: Database, class_id: int) -> dict[int, float]:
    """From 0 to 1. Everyone starts with one right and one wrong, so a few answers say little."""
    query = (
        "SELECT (total(correct) + 1) / (count(*) + 2) FROM (SELECT correct FROM answers"
        " WHERE person_id = ? AND first_try ORDER BY answered_at DESC LIMIT ?)"
    )
    return {who: database.read(query, who, _LATELY)[0][0] for who in students(database, class_id)}
