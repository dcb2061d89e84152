"""Reads the lines about a tune: its title, composer, key, metre, tempo and feel."""

import re
from collections.abc import Sequence

from woodshed.errors import WoodshedError, quoted
from woodshed.theory.keys import Key
from woodshed.tunes.bars import Bar, Metre, TuneError, parse_metre
from woodshed.tunes.text_signs import METRE, key_named
from woodshed.tunes.tune import (
    FEELS,
    TUNE_TEMPOS,
    feel_named,
)

ABOUT = re.compile(
    r"(?i)(?P<name>title|composer|key|time(?: signature)?|met(?:re|er)|tempo|bpm|feel|style|groove)"
    r"(?: ?[:=] ?| of | (?=[A-G0-9]))(?P<value>.*)"
)
_SAME_AS = {"met": "tim", "bpm": "tem", "sty": "fee", "gro": "fee"}
_METRES = {"c": "4/4", "common": "4/4", "c|": "2/2", "cut": "2/2", "cut time": "2/2"}
TEMPO = re.compile(r"(?i)[♩q] ?= ?([0-9]+)|([0-9]+) ?bpm")
_KEY = re.compile(r"[A-G][b#♭♯]? (?i:major|minor)")


class TuneHeader:
    """What has been said about a tune so far. `bars` are those that have been read."""

    def __init__(self, bars: Sequence[Bar] = ()) -> None:
        self._bars = bars
        self.title = self.composer = self.feel = ""
        self.key: Key | None = None
        self.has_a_small_key = False
        self.tempo: int | None = None
        self.time = Metre()

    def read_about(self, line: str) -> bool:
        if not re.match("(?i)(title|composer) ?:", line):
            parts = re.split(r"(?i)[,;]? (?=(?:key|time|tempo|feel|style) ?:)|[,;] ", line)
            is_about = any(
                ABOUT.match(p) or METRE.fullmatch(p) or TEMPO.fullmatch(p) or _KEY.fullmatch(p)
                for p in parts[: 1 + 3 * bool(self.title or feel_named(parts[0]))]
            )
            if len(parts) > 1 and is_about and not (self._bars and ":" not in line):
                for part in parts:
                    if not self.read_about(f"Key: {part}" if _KEY.fullmatch(part) else part):
                        self.feel = self.feel or feel_named(part)
                return True
        if metre := METRE.fullmatch(line):
            self.time = parse_metre(metre[1])
        elif tempo := TEMPO.fullmatch(line):
            self._set("tem", tempo[1] or tempo[2])
        elif about := ABOUT.fullmatch(line):
            if ":" not in line and about["name"].lower() in (
                "title",
                "composer",
                "feel",
                "style",
                "groove",
            ):
                return False  # a title, such as Groove City
            try:
                self._set(about["name"][:3].lower(), about["value"])
            except WoodshedError:
                if ":" in line or "=" in line:
                    raise
                return False  # a title, such as Time After Dark
        return bool(metre or TEMPO.fullmatch(line) or ABOUT.fullmatch(line))

    def read_style(self, line: str, longest: int = 3) -> None:
        """Such as "Medium swing ♩=120"."""
        tempo = TEMPO.search(line)
        if len(TEMPO.sub("", METRE.sub("", line)).split()) <= longest:
            self.feel = self.feel or feel_named(METRE.sub("", line))
            if tempo:
                self._set("tem", tempo[1] or tempo[2])

    def _set(self, name: str, value: str) -> None:
        match _SAME_AS.get(name, name):
            case "tit":
                self.title = value
            case "com":
                self.composer = value
            case "key":
                self.has_a_small_key |= not self.key and bool(re.fullmatch("[a-g][b#♭♯]?", value))
                self.key = self.key or key_named(value)
            case "tim":
                self.time = parse_metre(_METRES.get(value.lower(), value))
            case "tem":
                number = re.search(r"[0-9]{1,9}", value)
                if number and int(number[0]) not in TUNE_TEMPOS:
                    least, most = TUNE_TEMPOS[0], TUNE_TEMPOS[-1]
                    raise TuneError(f"the tempo should be from {least} to {most}, not {number[0]}")
                self.tempo = int(number[0]) if number else None
                self.feel = self.feel or feel_named(value)
            case "fee":
                if not (feel := feel_named(value)) and name == "fee":  # a style may be anything
                    raise TuneError(f"{quoted(value)} is not a feel: try {', '.join(FEELS)}")
                self.feel = feel or self.feel
