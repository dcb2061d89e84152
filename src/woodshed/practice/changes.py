"""Playing changes in time: the band's backing, and which keys count for which bar."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from woodshed.music.bass_line import bass_line
from woodshed.music.grooves import Feel
from woodshed.music.palette import palette_for
from woodshed.music.phrase import Drum, Phrase
from woodshed.music.rhythm_section import last_stroke, time_keeping
from woodshed.music.score import BAR, BEAT, Hit, Passage, in_order, perform
from woodshed.practice.drill import save_mark
from woodshed.practice.progressions import Change
from woodshed.practice.questions import CHANGES, Mark, Play
from woodshed.practice.responses import TIMED_OUT
from woodshed.store.database import Database
from woodshed.theory.chord import Chord
from woodshed.theory.grading import spelled_out

BEATS = BAR // BEAT
# In beats from the start of its bar: an eighth before it, and the start of beat 3.
_OPENS, _CLOSES = -0.5, 2
ROLL = 0.12  # keys this many seconds apart, or fewer, are one chord
_SILENT_CHORDS = 4  # in a row, and the player has gone


class PlayInTime(Play):
    skill = CHANGES


def backing(changes: Sequence[Change], feel: Feel, count_in: bool = True) -> Phrase:
    """Bass and drums. The piano's part is the student's."""
    chords = [change.chord for change in changes for _ in range(change.bars)]
    palettes = [palette_for(chord, frozenset()) for chord in (*chords, chords[-1])]
    bass = bass_line(palettes, feel.style.bass, 80, Random(0))
    drums = time_keeping(feel.style, len(chords))
    if not count_in:
        inside = tuple(note for note in bass if note.start < drums.length)
        return perform(drums.under(Passage(notes=inside)), feel)
    clicks = tuple(Hit(beat * BEAT, Drum.SIDE_STICK, 90 if beat else 110) for beat in range(BEATS))
    band = in_order([drums, last_stroke()]).under(Passage(notes=tuple(bass)))
    return perform(in_order([Passage(BAR, hits=clicks), band]), feel)


class Run:
    """A person's way through the changes. Each try is saved, and the first at each counts."""

    def __init__(self, database: Database, person_id: int, changes: Sequence[Change]) -> None:
        self._database, self._person_id, self.changes = database, person_id, changes
        self._first_tries: list[Mark] = []
        self._index = 0
        self.last: Mark | None = None

    @property
    def change(self) -> Change:
        return self.changes[min(self._index, len(self.changes) - 1)]

    @property
    def finished(self) -> bool:
        return self._index == len(self.changes)

    @property
    def is_abandoned(self) -> bool:
        responses = [mark.response for mark in self._first_tries[-_SILENT_CHORDS:]]
        return responses == [TIMED_OUT] * _SILENT_CHORDS and not self.finished

    @property
    def results(self) -> list[bool]:
        return [mark.correct for mark in self._first_tries]

    @property
    def missed(self) -> list[Chord]:
        return [mark.chord for mark in self._first_tries if not mark.correct]

    def settle(self, mark: Mark, seconds: float, move_on: bool) -> None:
        is_first = len(self._first_tries) == self._index
        save_mark(self._database, self._person_id, CHANGES, mark, is_first, seconds)
        if is_first:
            self._first_tries.append(mark)
        self.last = mark
        self._index += move_on


@dataclass(slots=True)
class _Stroke:
    key: int
    down: float
    up: float = float("inf")


@dataclass(slots=True)
class Take:
    """Once through the changes. Times are in seconds from the first click of the count-in."""

    tempo: int
    voicing: str
    _strokes: list[_Stroke] = field(default_factory=list)

    def time_of(self, bar: int, beat: float = 0) -> float:
        return ((bar + 1) * BEATS + beat) * 60 / self.tempo

    def closes(self, change: Change) -> float:
        return self.time_of(change.bar, _CLOSES)

    def press(self, key: int, at: float) -> None:
        self.release(key, at)
        self._strokes.append(_Stroke(key, at))

    def release(self, key: int, at: float) -> None:
        for stroke in self._strokes:
            if stroke.key == key:
                stroke.up = min(stroke.up, at)

    def mark(self, change: Change) -> tuple[Mark, float]:
        """With the seconds from the window's opening to the first key. Ask once it has closed."""
        opens, closes = self.time_of(change.bar, _OPENS), self.closes(change)
        rolls = [roll for roll in self._rolls() if opens <= roll[0].down <= closes]
        if not rolls:
            return self._missed(change, opens), closes - opens
        question = PlayInTime(change.chord, self.voicing)
        one_by_one = [stroke for roll in rolls for stroke in roll]  # as they are tapped
        tries = [self._with_held(strokes) for strokes in (*rolls, one_by_one)]
        marks = [question.mark(" ".join(map(str, keys))) for keys in tries]
        fullest = max(zip(tries, marks, strict=True), key=lambda pair: len(pair[0]))[1]
        return next((mark for mark in marks if mark.correct), fullest), rolls[0][0].down - opens

    def _missed(self, change: Change, opens: float) -> Mark:
        near = [s.down for s in self._strokes if opens - 60 / self.tempo <= s.down < opens]
        what = "Too early" if near else "Nothing by beat 3"
        return Mark(False, f"{what}. {spelled_out(change.chord)}", TIMED_OUT, change.chord)

    def _rolls(self) -> Iterator[list[_Stroke]]:
        roll: list[_Stroke] = []
        for stroke in self._strokes:
            if roll and stroke.down - roll[-1].down > ROLL:
                yield roll
                roll = []
            roll.append(stroke)
        if roll:
            yield roll

    def _with_held(self, roll: list[_Stroke]) -> set[int]:
        """Keys held over from the last chord count, unless a legato hand soon lets them go."""
        last = roll[-1].down
        held = (s for s in self._strokes if s.down <= last and s.up > last + ROLL)
        return {stroke.key for stroke in (*roll, *held)}
