"""The progressions that Changes plays, taken round the keys."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

from woodshed.lessons.lesson import Lesson
from woodshed.music.backing.pulses import quarters_a_pulse
from woodshed.music.score import BAR, BEAT
from woodshed.theory.chord import Chord
from woodshed.theory.keys import Key
from woodshed.theory.notes import parse_notes
from woodshed.theory.numerals import parse_numeral
from woodshed.tunes.tune import Tune

BEATS = BAR // BEAT
OWN = "lesson"
KEY_COUNTS = (1, 4, 12)
# A title, and a numeral for each bar. A dash holds the chord before.
PROGRESSIONS = {
    "two-five-one": ("ii–V–I", "ii7 V7 Imaj7 -"),
    "minor-two-five-one": ("Minor ii–V–i", "iiø7 V7 i7 -"),
    "turnaround": ("I–vi–ii–V", "Imaj7 vi7 ii7 V7"),
    "one-four-five": ("I–IV–V–I", "I IV V I"),
    OWN: ("This lesson's chords", ""),
}
_ROUND_THE_KEYS = {
    False: parse_notes("C F Bb Eb Ab Db Gb B E A D G"),
    True: parse_notes("C F Bb Eb G# C# F# B E A D G"),
}
_MOST_OF_A_LESSON = 24


@dataclass(frozen=True, slots=True)
class Change:
    """One chord of a progression, and the bars that it lasts for."""

    chord: Chord
    bar: int  # the first that it lasts for, from 0
    bars: int = 1
    timing: tuple[float, float] | None = None  # in a tune: its start and length, in beats

    @property
    def start(self) -> float:
        """In beats, from the first bar."""
        return self.timing[0] if self.timing else BEATS * self.bar

    @property
    def beats(self) -> float:
        return self.timing[1] if self.timing else BEATS * self.bars


def changes_in(progression: str, keys: int, lesson: Lesson, chance: Random) -> list[Change]:
    """Keys go down by fifths from C. A lesson gives its whole tune, or a stretch of its chords."""
    if progression == OWN and lesson.tune:
        return _through(lesson.tune)
    if progression == OWN:
        start = chance.randint(0, max(0, len(lesson.chords) - _MOST_OF_A_LESSON))
        chords = lesson.chords[start : start + _MOST_OF_A_LESSON]
        return [Change(chord, bar) for bar, chord in enumerate(chords)]
    numerals = PROGRESSIONS[progression][1].split()
    minor = "i7" in numerals
    changes: list[Change] = []
    for turn, tonic in enumerate(_ROUND_THE_KEYS[minor][:keys]):
        for bar, numeral in enumerate(numerals, turn * len(numerals)):
            if numeral == "-":
                changes[-1] = Change(changes[-1].chord, changes[-1].bar, changes[-1].bars + 1)
            else:
                changes.append(Change(parse_numeral(numeral, Key(tonic, minor)), bar))
    return changes


def bar_starts(tune: Tune) -> list[float]:
    """In the beats of its tempo, for each bar of a chorus and for its end."""
    quarters = (Fraction(4 * bar.time.beats, bar.time.unit) for bar in tune.chorus)
    return [
        float(at / quarters_a_pulse(tune.time)) for at in accumulate(quarters, initial=Fraction())
    ]


def _through(tune: Tune) -> list[Change]:
    """A chord that goes on from one bar to the next is played once."""
    changes: list[Change] = []
    before: Chord | None = None
    for number, (bar, (start, end)) in enumerate(
        zip(tune.chorus, pairwise(bar_starts(tune)), strict=True)
    ):
        at = start
        for chord, beats in bar.chords:
            length = float(beats / bar.time.beats) * (end - start)
            if chord and chord == before:
                last = changes[-1]
                changes[-1] = replace(last, timing=(last.start, last.beats + length))
            elif chord:
                changes.append(Change(chord, number, timing=(at, length)))
            at, before = at + length, chord
    return changes
