"""A score's measures as a reader finds them, and the tune that they make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from woodshed.errors import WoodshedError
from woodshed.lessons.importing.transposing import note_at
from woodshed.lessons.importing.tunes.found import FoundTune
from woodshed.lessons.importing.tunes.loose_form import all_remarks, one_line
from woodshed.theory.chord import Chord
from woodshed.theory.keys import Key
from woodshed.tunes.bars import COMMON_TIME, MOST_BEATS, Bar, Held, Jump, Metre, TuneError
from woodshed.tunes.form import MOST_WRITTEN
from woodshed.tunes.text_signs import MODES, signs_in
from woodshed.tunes.tune import (
    TUNE_TEMPOS,
    Tune,
    chords_in,
    feel_named,
    likely_key,
)

_AT_THE_START = ("section", "opens_repeat", "ending", "segno", "coda")
_LONGEST_DIRECTION = 80


@dataclass(slots=True)
class Measure:
    """What every part has in one measure. Places and lengths are in quarter notes."""

    time: Metre = COMMON_TIME
    length: Fraction = Fraction()  # of its notes
    is_irregular: bool = False  # the score says that it is meant to be of another length
    chords: dict[Fraction, Chord | None] = field(default_factory=dict)
    repeats: int = 0  # how far back the measure is that a % sign stands for
    signs: dict[str, Any] = field(default_factory=dict)  # a Bar's fields
    aside: Jump | None = None  # words beside a jump that say more of it
    ends_an_ending: bool = False  # its bracket stops here
    late: set[str] = field(default_factory=set)  # a segno or a coda sign that is past its start

    @property
    def full(self) -> Fraction:
        return Fraction(4 * self.time.beats, self.time.unit)

    @property
    def is_short(self) -> bool:
        return 0 < self.length < self.full

    def mark(self, signs: dict[str, Any], is_late: bool = False) -> None:
        for name, value in signs.items():
            if is_late and name in ("segno", "coda"):
                self.late.add(name)
            else:
                self.signs.setdefault(name, value)


@dataclass(slots=True)
class ScoreReading:
    """What has been read of a score."""

    title: str = ""
    composer: str = ""
    signature: int | None = None  # sharps, or flats below zero, as it sounds
    mode: str = ""
    quarters_a_minute: float = 0
    feel: str = ""
    measures: list[Measure] = field(default_factory=list)
    remarks: dict[str, None] = field(default_factory=dict)
    fault: str = ""  # the first thing that keeps it from being a tune

    def measure(self, index: int) -> Measure:
        while len(self.measures) <= index:
            self.measures.append(Measure())
        return self.measures[index]

    def refuse(self, index: int, cause: object) -> None:
        self.fault = self.fault or f"bar {index + 1}: {cause}"

    def read_words(self, index: int, words: str) -> dict[str, Any]:
        """Gives the directions in them. Above the first bars, they may name the feel."""
        words = " ".join(words[:_LONGEST_DIRECTION].split())
        rest, signs = signs_in(words)
        if "jump" in signs or "to_coda" in signs:  # any sign beside these is only their picture
            return {name: value for name, value in signs.items() if name not in ("segno", "coda")}
        if re.match(r"(?i)\(?(?:al [1-9]|with rep|take rep|con rep)", words):
            self.measure(index).aside = signs_in(f"D.C. {words}")[1].get("jump")
        elif index < 2 and not signs:
            self.feel = self.feel or feel_named(words)
        return {} if re.search(r"\w", re.sub(r"(?i)\(.*\)|last time|only", "", rest)) else signs

    def found(self, name: str) -> FoundTune:
        """`name` is the title if it has none."""
        title = one_line(self.title) or name
        try:
            if self.fault:
                raise TuneError(self.fault)
            if len(self.measures) > MOST_WRITTEN + 1:
                raise TuneError(f"it has more than the limit of {MOST_WRITTEN:,} bars")
            _place_late_signs(self.measures)
            bars = _bars_of(self._without_pickups())
            tempo = self._tempo(bars[0].time) if bars else None
            composer = one_line(self.composer)
            tune = Tune(title, self._key(bars), bars, tempo, self.feel, composer)
        except WoodshedError as error:
            return FoundTune(title, None, str(error))
        return FoundTune(title, tune, remarks=all_remarks(tune, list(self.remarks)))

    def _without_pickups(self) -> list[Measure]:
        """A pickup is the end of the bar before it. The first has none, and is left out."""
        kept: list[Measure] = []
        for each, after in zip(self.measures, [*self.measures[1:], None], strict=False):
            before = kept[-1] if kept else None
            if not (each.is_short and after):
                kept.append(each)
                continue
            if before and before.is_short and before.length + each.length == before.full:
                before.chords |= {before.length + at: c for at, c in each.chords.items()}
                before.length = before.full
                before.mark({n: v for n, v in each.signs.items() if n not in _AT_THE_START})
            elif each is self.measures[0] and (each.is_irregular or after.length == after.full):
                self.remarks["The pickup before the first bar is not part of the form"] = None
                if each.chords and not after.chords:
                    after.chords[Fraction()] = each.chords[max(each.chords)]
            else:
                kept.append(each)
                continue
            after.mark({n: v for n, v in each.signs.items() if n in _AT_THE_START})
        return kept

    def _key(self, bars: Sequence[Bar]) -> Key:
        likely, signature = likely_key(bars), self.signature
        if signature is None or abs(signature) > 12:
            return likely
        if self.mode in MODES:
            return Key(note_at(signature + MODES[self.mode]), MODES[self.mode] > 1)
        major, minor = Key(note_at(signature)), Key(note_at(signature + 3), True)
        roots = {chord.root for chord in chords_in(bars)}
        if likely == minor or (major.tonic not in roots and minor.tonic in roots):
            return minor
        return major if signature or major.tonic in roots else likely

    def _tempo(self, time: Metre) -> int | None:
        if not 0 < self.quarters_a_minute < 10_000:
            return None
        tempo = round(self.quarters_a_minute * time.unit / (12 if time.is_compound else 4))
        if tempo not in TUNE_TEMPOS:
            self.remarks[f"A tempo of {tempo} is beyond the band, and was passed over"] = None
        return tempo if tempo in TUNE_TEMPOS else None


def passes_in(text: str) -> tuple[int, ...]:
    """The numbers over an ending, such as "1, 2" or "1.-3."."""
    numbers = [int(number) for number in re.findall("[0-9]{1,4}", text[:40])]
    if not all(1 <= number <= 9 for number in numbers):
        raise TuneError("an ending's number should be from 1 to 9")
    if len(numbers) == 2 and re.search("[-–]", text):
        return tuple(range(min(numbers), max(numbers) + 1))
    return tuple(sorted(set(numbers)))


def _place_late_signs(measures: Sequence[Measure]) -> None:
    """Of two coda signs, the first is the one to leave from."""
    codas = [n for n, each in enumerate(measures) if "coda" in {*each.late, *each.signs}]
    has_exit = any("to_coda" in each.signs for each in measures)
    if not has_exit and len(codas) > 1 and any("jump" in each.signs for each in measures):
        leaving = measures[codas[0]]
        is_late = "coda" in leaving.late
        leaving.late.discard("coda")
        leaving.signs.pop("coda", None)
        measures[max(0, codas[0] - (not is_late))].signs["to_coda"] = True
    for each, after in pairwise(measures):
        if "coda" in each.late and "to_coda" in each.signs:
            each.late.remove("coda")
        after.mark(dict.fromkeys(each.late, True))
    for each in measures if has_exit and not codas else ():
        if each.signs.get("section", "").lower() == "coda":
            each.signs["coda"] = bool(each.signs.pop("section"))


def _bars_of(measures: Sequence[Measure]) -> tuple[Bar, ...]:
    bars: list[Bar] = []
    ending: tuple[int, ...] = ()
    for at, each in enumerate(measures):
        is_last = each is measures[-1] or "times" in each.signs  # a pickup fills these out
        bar = replace(_bar_of(each, is_last), **each.signs)
        if bar.jump and (more := each.aside):
            jump = replace(bar.jump, ending=more.ending, with_repeats=more.with_repeats)
            bar = replace(bar, jump=jump)
        if 0 < each.repeats <= len(bars) and (source := bars[-each.repeats]).time == bar.time:
            bar = replace(bar, chords=bar.chords or source.chords)
            bar = replace(bar, is_simile=each.repeats == 1 and bar.chords == source.chords)
        is_past = bar.section or (bars and bars[-1].double_bar)
        ending = bar.ending or (() if bar.opens_repeat or (is_past and 1 not in ending) else ending)
        if each.ends_an_ending and ending and 1 not in ending and not bar.times:
            # A double bar keeps a later closing sign from being taken for this ending's.
            bar = replace(bar, double_bar=bar.double_bar or _closes_unopened(measures[at + 1 :]))
        if bar.times:  # a count that the ending's numbers already give
            bar = replace(bar, times=2) if ending and bar.times == ending[-1] + 1 else bar
            ending = ()
        bars.append(bar)
    return tuple(bars)


def _closes_unopened(measures: Sequence[Measure]) -> bool:
    signs = (each.signs for each in measures if each.signs.keys() & {"opens_repeat", "times"})
    return "opens_repeat" not in next(signs, ["opens_repeat"])


def _bar_of(measure: Measure, is_last: bool) -> Bar:
    time, length = measure.time, max(measure.length, measure.full)
    beats = measure.length * time.unit / 4
    is_own = measure.is_irregular and not (is_last and measure.is_short)
    if is_own and beats.denominator == 1 and 1 <= beats <= MOST_BEATS:
        time, length = Metre(int(beats), time.unit), measure.length
    starts = {
        _rounded(max(at, Fraction()) / length * time.beats): chord
        for at, chord in sorted(measure.chords.items())
    }
    edges = [*(start for start in starts if start < time.beats), Fraction(time.beats)]
    return Bar(tuple(Held(starts[start], end - start) for start, end in pairwise(edges)), time)


def _rounded(beats: Fraction) -> Fraction:
    return beats if beats.denominator <= 16 else Fraction(round(beats * 12), 12)
