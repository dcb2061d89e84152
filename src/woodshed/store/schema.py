"""The database's tables. Migration N takes a database from version N - 1 to N.

A released migration is never edited: a change is a new one at the end.
"""

from pathlib import Path

APPLICATION_ID = int.from_bytes(b"Wshd")

_FILES = Path(__file__).with_name("migrations").glob("[0-9]*.sql")
MIGRATIONS = tuple(
    file.read_text(encoding="utf-8")
    for file in sorted(_FILES, key=lambda file: int(file.name.partition("_")[0]))
)
