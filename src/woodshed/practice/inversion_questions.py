"""The questions on inversions: written, by eye, by ear and by hand."""

from dataclasses import dataclass
from random import Random

from woodshed.lessons.lesson import Lesson
from woodshed.lessons.theory_work import EAR, EYE, HAND, INVERT
from woodshed.music.chords import in_turn, struck
from woodshed.music.phrase import Phrase
from woodshed.practice.figure_questions import to_be_read
from woodshed.practice.questions import (
    ChoiceQuestion,
    EarQuestion,
    Mark,
    PlayQuestion,
    Question,
    as_saved,
    notes_given,
)
from woodshed.theory.chord import Chord
from woodshed.theory.grading import ROOT_POSITION, fault_in, spelled_out
from woodshed.theory.inversions import (
    bass_role,
    position_of,
    positions_of,
    sounds_alike_inverted,
)
from woodshed.theory.notes import Note, parse_notes, written
from woodshed.theory.voicing import Placed, stack


@dataclass(frozen=True)
class InversionQuestion(Question):
    """What they share. Its chord is a slash chord, unless it is in root position."""

    @property
    def shown_chord(self) -> Chord:
        """A slash would give the bass away."""
        return Chord(self.chord.tonic, self.chord.type)

    @property
    def hint(self) -> str:
        position, notes = position_of(self.chord), written(self.chord.notes)
        return f"Its notes are {notes}. In {position}, the {bass_role(self.chord)} is the lowest."

    @property
    def solution(self) -> str:
        chord = self.chord
        return (
            f"{self.shown_chord.title} in {position_of(chord)} has its {bass_role(chord)} "
            f"in the bass: {written(chord.notes_from_bass)}."
        )

    def _explained(self, fault: str | None, lowest: Note) -> str | None:
        """A fault in the usual words, with what the position asks for."""
        if fault and spelled_out(self.chord) in fault:
            return fault.replace(spelled_out(self.chord), self.solution)
        return fault and f"Right notes, but {lowest.pretty} is at the bottom. {self.solution}"


@dataclass(frozen=True)
class WriteInversionQuestion(InversionQuestion):
    """From a symbol and a position to its notes. The first is the bass."""

    skill = INVERT

    @property
    def prompt(self) -> str:
        return f"Spell it in {position_of(self.chord)}, from the bass"

    def mark(self, response: str) -> Mark:
        notes = notes_given(response)
        fault = fault_in(self.chord, notes, ROOT_POSITION)
        return self._marked(self._explained(fault, notes[0]), as_saved(notes))


@dataclass(frozen=True)
class PlayInversionQuestion(InversionQuestion, PlayQuestion):
    """From a symbol and a position to an instrument."""

    skill = HAND

    @property
    def prompt(self) -> str:
        return f"Play it in {position_of(self.chord)}"

    def mark(self, response: str) -> Mark:
        mark = super().mark(response)
        fault = None if mark.correct else mark.reason
        return self._marked(self._explained(fault, parse_notes(mark.response)[0]), mark.response)


@dataclass(frozen=True)
class _WhichPosition(InversionQuestion, ChoiceQuestion):
    """The type is named, since the same notes may be another chord another way up."""

    @property
    def prompt(self) -> str:
        return f"This chord is {self.chord.type.spoken}. Which way up is it?"

    @property
    def options(self) -> dict[str, str]:
        return {each.symbol: position_of(each) for each in positions_of(self.chord)}

    def chord_of(self, response: str) -> Chord:
        self.check_offered(response)
        return next(each for each in positions_of(self.chord) if each.symbol == response)

    def mark(self, response: str) -> Mark:
        chosen = self.chord_of(response)
        lowest = chosen.notes_from_bass[0].pretty
        fault = f"{self.solution} In {position_of(chosen)}, {lowest} would be the lowest."
        return self._marked(None if chosen == self.chord else fault, response)


@dataclass(frozen=True)
class SeeInversionQuestion(_WhichPosition):
    """From the staff to a position."""

    skill = EYE
    shown: tuple[Placed, ...]  # lowest first
    is_grand: bool

    @property
    def hint(self) -> str:
        notes, lowest = written(self.chord.notes), self.shown[0].note.pretty
        return f"From its root, it is {notes}. Which of those is its lowest note, {lowest}?"


@dataclass(frozen=True)
class HearInversionQuestion(_WhichPosition, EarQuestion):
    """From a sound to a position."""

    skill = EAR

    @property
    def hint(self) -> str:
        notes = self.chord.notes_from_bass
        place = ("first", "second", "third", "last")[notes.index(self.chord.root)]
        return f"Hear it broken, from the bass up, and sing along. The {place} note is its root."

    def phrase(self, is_apart: bool = False) -> Phrase:
        return self.phrase_of(self.chord.symbol, is_apart)

    def phrase_of(self, response: str, is_apart: bool = False) -> Phrase:
        """Close, so that the gaps between its notes tell, with the bass brought out."""
        keys = [placed.midi for placed in stack(self.chord_of(response).notes_from_bass)]
        keys = [key - 12 * (keys[0] > 65) for key in keys]
        if is_apart:
            return in_turn((struck([key], length=0.5) for key in keys), gap=0)
        return struck(keys, length=1.6, accent=keys[0])


def inverted_in(skill: str, lesson: Lesson) -> tuple[Chord, ...]:
    """Every position of the lesson's chords, if it has turned that skill on."""
    every = lesson.theory.positions if skill in lesson.theory.inversions else ()
    return tuple(c for c in every if not sounds_alike_inverted(c)) if skill == EAR else every


def ask_by_eye(chord: Chord, lesson: Lesson, chance: Random) -> Question:
    is_grand = lesson.theory.is_grand
    return SeeInversionQuestion(chord, to_be_read(chord, is_grand), is_grand)
