"""What the app remembers between launches."""

import json
from dataclasses import asdict, dataclass, fields
from typing import Any

from woodshed.store.database import Database


@dataclass(frozen=True, slots=True)
class Settings:
    volume: float = 0.8
    muted: bool = False
    output: str = "speakers"  # or "port", or "both"
    midi_port: str | None = None
    speed: str = "brisk"
    groove: str = "swing"
    tempo: int | None = None  # None is the groove's own
    theme: str = "dark"
    reduce_motion: bool = False


def recall(database: Database, name: str) -> Any:
    rows = database.read("SELECT value FROM settings WHERE name = ?", name)
    return json.loads(rows[0][0]) if rows else None


def remember(database: Database, name: str, value: object) -> None:
    database.write("REPLACE INTO settings (name, value) VALUES (?, ?)", name, json.dumps(value))


def load_settings(database: Database) -> Settings:
    saved = recall(database, "settings") or {}
    return Settings(**{f.name: saved[f.name] for f in fields(Settings) if f.name in saved})


def save_settings(database: Database, settings: Settings) -> None:
    remember(database, "settings", asdict(settings))
