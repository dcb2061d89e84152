"""An answer to Play it that is played or sung one note after another, in any octaves.

Only a note that was held, and was plainly nearer one pitch than another, can make it wrong.
"""

from dataclasses import dataclass

from woodshed.practice.questions import PlayQuestion
from woodshed.theory.grading import ROOT_POSITION, is_on_the_way, names_of_keys, notes_allowed
from woodshed.theory.notes import LETTERS, Note
from woodshed.theory.voicing import Placed, stack

# A note is heard at once. Then it is held, or ends short, or was only passed, as in a scoop.
HEARD, HELD, SHORT, PASSED = "heard", "held", "short", "passed"
BETWEEN, UNCLEAR = "between", "unclear"  # a sound that goes on, and is no note
STAGES = (HEARD, HELD, SHORT, PASSED, BETWEEN, UNCLEAR)
_DOUBTS = {
    SHORT: "That was too short to be sure of. Play it again, and hold it.",
    BETWEEN: "That was between two notes. Play it again.",
    UNCLEAR: "That was not clear. Play it again.",
}
_FROM_THE_BASS = "The first note was not clear. Start again from the bottom."
_TOO_QUICK = "That was too quick to follow. Start again, and hold each note."
_MOST_CENTS_OFF = 35
_MOST_SHORT_NOTES = 3  # or a scale would hold every chord
_LOW_C, _LOWEST_SUNG = 48, 55
# Seconds of silence before it is handed in.
_WHEN_WHOLE, _WHEN_MORE_MAY_COME, _TO_RUB_OUT = 0.5, 1.5, 2.5


@dataclass(frozen=True, slots=True)
class HeardNote:
    """What a microphone has made of a sound, at concert pitch."""

    stage: str
    key: int
    cents: int


class NoteByNote:
    """The notes of one try. Where the bass matters, it is the first."""

    def __init__(self, question: PlayQuestion) -> None:
        self._question, chord = question, question.chord
        self._bass = (chord.bass or chord.root).pitch_class
        self._members = {self._bass, *(note.pitch_class for note in chord.notes)}
        self.minds_the_bass = bool(chord.bass) or question.voicing == ROOT_POSITION
        self.hides_the_bass = question.shown_chord.bass != chord.bass  # finding it is the question
        self.doubt = ""  # what to ask for again
        self._pitches: list[int] = []
        self._just_taken: int | None = None  # heard, and not yet held or ended
        self._short_notes = 0
        self._may_lack_its_start = False

    @property
    def keys(self) -> list[int]:
        """Rising from the first that was played."""
        first = self._pitches[0] if self._pitches else 0
        return sorted(_LOW_C + first + (pitch - first) % 12 for pitch in self._pitches)

    @property
    def response(self) -> str:
        return " ".join(map(str, self.keys))

    @property
    def notes(self) -> tuple[Note, ...]:
        """In the order in which they were played."""
        chord, voicing = self._question.chord, self._question.voicing
        named = {note.pitch_class: note for note in names_of_keys(chord, self.keys, voicing)}
        return tuple(named[pitch] for pitch in self._pitches)

    @property
    def on_a_staff(self) -> tuple[Placed, ...]:
        """In thirds, over the bass if that matters."""
        notes, root = self.notes, LETTERS.index(self._question.chord.root.letter)
        bass = notes[0] if self.minds_the_bass and len(notes) > 1 else None
        above = sorted(
            notes[1:] if bass else notes,
            key=lambda note: 4 * (LETTERS.index(note.letter) - root) % 7,
        )
        return stack(tuple(above), bass) if above else ()

    @property
    def is_right(self) -> bool:
        return bool(self._pitches) and self._question.mark(self.response).correct

    @property
    def pause(self) -> float | None:
        """How long a silence hands it in. None while it is unfinished."""
        chord = self._question.chord
        if self.is_right:
            return _WHEN_WHOLE if self._members <= set(self._pitches) else _WHEN_MORE_MAY_COME
        fewest = len(chord.notes) - len(chord.optional_notes)
        if is_on_the_way(chord, self.keys, self._question.voicing) or len(self._pitches) < fewest:
            return None
        return _TO_RUB_OUT

    def starting_key(self) -> int:
        """For a singer. One who joins in with it is not heard, and so may seem to lack the bass."""
        self.doubt_the_start()
        pitch = self._question.chord.root.pitch_class if self.hides_the_bass else self._bass
        return _LOWEST_SUNG + (pitch - _LOWEST_SUNG) % 12

    def doubt_the_start(self) -> None:
        self._may_lack_its_start |= not self._pitches

    def hear(self, note: HeardNote) -> None:
        pitch = note.key % 12
        is_the_bass = self.minds_the_bass and not self._pitches
        fits = pitch == self._bass if is_the_bass else pitch in self._members
        just_taken, self._just_taken = self._just_taken, None
        if note.stage in (PASSED, BETWEEN, UNCLEAR):
            if self._pitches[-1:] == [just_taken]:  # it was this same sound
                self.rub_out()
            if note.stage != PASSED:
                self._ask_again(note.stage)
        elif pitch in self._pitches or (pitch == just_taken and note.stage != HEARD):
            return
        elif note.stage == SHORT:
            self._note_a_short_one()
        elif fits or (note.stage == HELD and abs(note.cents) <= _MOST_CENTS_OFF):
            self._just_taken = pitch if note.stage == HEARD else None
            self._add(pitch)
        elif note.stage == HELD:
            self._ask_again(BETWEEN)

    def rub_out(self) -> None:
        del self._pitches[-1:]
        self.doubt = ""

    def _add(self, pitch: int) -> None:
        self._pitches.append(pitch)
        self.doubt = ""
        allowed = notes_allowed(self._question.chord, self._question.voicing)
        all_belong = set(self._pitches) <= {note.pitch_class for note in allowed}
        lacks_its_bass = self.minds_the_bass and self._pitches[0] != self._bass
        if self._may_lack_its_start and all_belong and lacks_its_bass and self.pause:
            self._start_again(_FROM_THE_BASS)

    def _note_a_short_one(self) -> None:
        self._short_notes += bool(self._pitches)
        if self._short_notes > _MOST_SHORT_NOTES:
            self._start_again(_TOO_QUICK)
        else:
            self._ask_again(SHORT)

    def _ask_again(self, stage: str) -> None:
        self.doubt_the_start()
        self.doubt = _DOUBTS[stage]

    def _start_again(self, why: str) -> None:
        self._pitches, self.doubt = [], why
        self._short_notes, self._may_lack_its_start = 0, False
