"""Says whose a code is from the name in it, where that is beyond doubt."""

from difflib import get_close_matches

from woodshed.store.classes import as_seen, may_be_short_for, name_words, students
from woodshed.store.database import Database
from woodshed.store.entries import merged_entries

_MOST_SUGGESTED = 4


class KnownNames:
    """A class's names. That of a merged entry stands for the student whose it is."""

    def __init__(self, database: Database, class_id: int) -> None:
        listed = {who: (name, who) for who, name in students(database, class_id).items()}
        self._entries = {
            entry: (_words(name), who)
            for entry, (name, who) in (listed | merged_entries(database, class_id)).items()
        }
        self._names = list(self._entries.values())

    def owner_of(self, name: str) -> int | None:
        """The entry whose whole name it is, unless it is part of another student's too.

        That may be a merged one, so that undoing the merge takes the code along.
        """
        words = _words(name)
        holders = {who for theirs, who in self._names if words <= theirs}
        whole = (entry for entry, (theirs, _) in self._entries.items() if words == theirs)
        return next(whole, None) if len(holders) == 1 else None

    def could_be(self, name: str) -> list[int]:
        """Those to offer the teacher, the likeliest first."""
        words = _words(name)
        near = [who for theirs, who in self._names if may_be_short_for(words, theirs)]
        near += [who for theirs, who in self._names if may_be_short_for(theirs, words)]
        spelt = {" ".join(sorted(theirs)): who for theirs, who in self._names}
        near += map(
            spelt.__getitem__, get_close_matches(" ".join(sorted(words)), spelt, cutoff=0.8)
        )
        return list(dict.fromkeys(near))[:_MOST_SUGGESTED]


def _words(name: str) -> set[str]:
    return name_words(name) or {as_seen(name)}
