"""The drills' questions, and how each marks an answer.

A response is text at concert pitch, as it is saved: notes, or symbols set apart by commas.
Only Play it differs, and takes MIDI numbers.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from woodshed.errors import WoodshedError
from woodshed.music.chords import in_turn, struck
from woodshed.music.phrase import Phrase
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.display import Display
from woodshed.theory.grading import (
    ROOT_POSITION,
    ROOTLESS,
    fault_in,
    fault_in_playing,
    names_of_keys,
    role_of,
    spelled_out,
)
from woodshed.theory.in_a_key import saved_in_a_key
from woodshed.theory.notes import Note, parse_notes, written
from woodshed.theory.own_types import OwnTypes, own_types_table
from woodshed.theory.parts import part_for
from woodshed.theory.symbols import parse_symbol
from woodshed.theory.voicing import Placed, voice

TIMED_OUT, SHOWN = "timed out", "shown"
SPELL, NAME, HEAR, PLAY, CHANGES = "spell", "name", "hear", "play", "changes"


def shown_response(response: str) -> str:
    """In the current display. One that does not read, such as a teacher's own type, is as saved."""
    if response == SHOWN:
        return "did not know"
    if item := saved_in_a_key(response):
        return item.pretty
    with suppress(WoodshedError):  # a report pools skills, and C+ or E7 would read as a note too
        if len(response.split()) == 1:
            return parse_symbol(response).pretty
    if ", " not in response:
        with suppress(WoodshedError):  # a card that had to be spelled is saved as "card=notes"
            return written(parse_notes(response.rpartition("=")[2]))
    with suppress(WoodshedError):
        return ", ".join(parse_symbol(symbol).pretty for symbol in response.split(", "))
    return response


class AnswerError(WoodshedError):
    """A response that is no answer at all, and so is not marked."""


@dataclass(frozen=True, slots=True)
class Mark:
    """What an answer was found to be, and why."""

    correct: bool
    reason: str
    response: str  # as it is saved
    chord: Chord  # the one that it counts for or against


@dataclass(frozen=True)
class Question:
    """One thing to answer about a chord. Each drill has its own kind."""

    skill: ClassVar[str]
    chord: Chord

    @property
    def prompt(self) -> str:
        raise NotImplementedError

    @property
    def shown_chord(self) -> Chord:
        """The one whose symbol stands over the question."""
        return self.chord

    @property
    def hint(self) -> str:
        return recipe(self.chord)

    @property
    def solution(self) -> str:
        return spelled_out(self.chord)

    @property
    def outline(self) -> str:
        """All that decides which answers are right. A homework's code holds a checksum of it."""
        return f"{self.skill} {self.chord.symbol}"

    def display(self, chosen: Display) -> Display:
        """How it is shown, and its answer read, for a person who has made these choices."""
        return part_for(self.chord, chosen)

    def mark(self, response: str) -> Mark:
        raise NotImplementedError

    def chord_saved_as(self, symbol: str) -> Chord:
        """The chord that a saved answer to it counted for or against."""
        return self.chord

    def _marked(self, fault: str | None, response: str) -> Mark:
        return Mark(fault is None, fault or self.solution, response, self.chord)


@dataclass(frozen=True)
class ChoiceQuestion(Question):
    """One that is answered by picking."""

    @property
    def options(self) -> dict[str, str]:
        """Each response, and what it is called."""
        raise NotImplementedError

    def check_offered(self, response: str) -> None:
        if response not in self.options:
            raise AnswerError("Choose one of the answers.")


@dataclass(frozen=True)
class EarQuestion(ChoiceQuestion):
    """One that is heard. It can be played whole, or in a second way that is easier to follow."""

    second_way: ClassVar[str] = "Broken"

    def phrase(self, is_apart: bool = False) -> Phrase:
        raise NotImplementedError

    def phrase_of(self, response: str, is_apart: bool = False) -> Phrase:
        """What it would have sounded like, if that had been the answer."""
        raise NotImplementedError

    def comparison(self, response: str, is_apart: bool = False) -> Phrase:
        """The right answer, and then this one."""
        return in_turn([self.phrase(is_apart), self.phrase_of(response, is_apart)])


@dataclass(frozen=True)
class SpellQuestion(Question):
    """From a symbol to its notes."""

    skill = SPELL

    @property
    def prompt(self) -> str:
        count = len({*self.chord.notes, self.chord.bass or self.chord.root})
        return f"Spell its {count} notes" if count > 1 else "Spell it"

    def mark(self, response: str) -> Mark:
        notes = notes_given(response)
        return self._marked(fault_in(self.chord, notes), as_saved(notes))


@dataclass(frozen=True)
class PlayQuestion(Question):
    """From a symbol to the keys of a piano."""

    skill = PLAY
    voicing: str

    @property
    def prompt(self) -> str:
        if self.chord.bass:
            return f"Play it, with {self.chord.bass.pretty} at the bottom"
        ways = {ROOT_POSITION: "in root position", ROOTLESS: "with its root, or rootless"}
        return f"Play it {ways.get(self.voicing, 'in any inversion')}"

    def display(self, chosen: Display) -> Display:
        """A piano does not transpose, so the symbol names the very keys to press."""
        return chosen.at_concert_pitch

    def mark(self, response: str) -> Mark:
        if not (keys := [int(word) for word in response.split()]):
            raise AnswerError("Play some notes first.")
        notes = names_of_keys(self.chord, keys, self.voicing)
        return self._marked(fault_in_playing(self.chord, keys, self.voicing), as_saved(notes))


@dataclass(frozen=True)
class NameQuestion(Question):
    """From the staff to a symbol."""

    skill = NAME
    shown: tuple[Placed, ...]  # lowest first
    types: tuple[ChordType, ...]  # offered as keys; any other may be typed
    is_grand: bool = False  # whether they are on two staves

    @property
    def prompt(self) -> str:
        if self.chord.bass:
            return "Name this chord, with a slash for its bass"
        return "Name this chord. It is inverted" if self.symbol.bass else "Name this chord"

    @property
    def hint(self) -> str:
        notes = f"From the bottom, the notes are {written(self._notes)}."
        if self.chord.type.takes_key:
            return f"{notes} The key is {self.chord.tonic.pretty}."
        slash = ", so the bass goes after a slash" if self.chord.bass else ""
        return f"{notes} The root is {self.chord.root.pretty}{slash}."

    @property
    def solution(self) -> str:
        return f"{written(self._notes)} is {self.symbol.pretty}: {self.symbol.title}."

    @property
    def outline(self) -> str:
        return f"{self.skill} {self.symbol.symbol}"

    @property
    def symbol(self) -> Chord:
        lowest = self._notes[0]
        return Chord(
            self.chord.tonic, self.chord.type, None if lowest == self.chord.root else lowest
        )

    @property
    def own_types(self) -> OwnTypes:
        return own_types_of(Chord(self.chord.tonic, chord_type) for chord_type in self.types)

    @property
    def _notes(self) -> tuple[Note, ...]:
        return tuple(dict.fromkeys(placed.note for placed in self.shown))

    def mark(self, response: str) -> Mark:
        named = self.own_types.parse_symbol(response)
        notes, shown = {*named.notes, named.bass or named.root}, set(self._notes)
        lowest = self._notes[0]
        # The bass counts only where the prompt asks for it, or the answer gives one.
        minds_bass = self.chord.bass or named.bass
        if notes == shown and (not minds_bass or (named.bass or named.root) == lowest):
            also = f" {named.pretty} is as good a name." if named.root != self.chord.root else ""
            return Mark(True, self.solution + also, named.symbol, self.chord)
        if notes == shown:
            fault = f"Right notes, but {lowest.pretty} is at the bottom."
        elif {note.pitch_class for note in notes} == {note.pitch_class for note in shown}:
            fault = f"Right sound, but {named.pretty} is spelled {written(named.notes)}."
        else:
            fault = f"{named.pretty} would be {written(named.notes)}."
        return self._marked(f"{fault} {self.solution}", named.symbol)


@dataclass(frozen=True)
class HearQuestion(EarQuestion):
    """From a sound to its type."""

    skill = HEAR
    choices: tuple[ChordType, ...]

    @property
    def prompt(self) -> str:
        return "What kind of chord is this?"

    @property
    def hint(self) -> str:
        notes = self.chord.voiced_notes
        if len(notes) < 2:
            return "It has one note."
        # The note that fewest of the other choices have is the one to listen for.
        others = [self.chord_for(choice) for choice in self.choices]
        telling = min(notes[1:], key=lambda note: sum(note in other.notes for other in others))
        steps = (telling.pitch_class - self.chord.root.pitch_class) % 12
        return (
            f"Hear it broken, and listen for its {role_of(self.chord, telling)}: "
            f"{steps} half steps above the bass."
        )

    @property
    def solution(self) -> str:
        return f"It was {self.chord_for(self.chord.type).title}: {written(self.chord.notes)}."

    def chord_for(self, choice: ChordType) -> Chord:
        return Chord(self.chord.tonic, choice)

    @property
    def options(self) -> dict[str, str]:
        return {self.chord_for(choice).symbol: choice.spoken for choice in self.choices}

    def chord_of(self, response: str) -> Chord:
        return own_types_of(map(self.chord_for, self.choices)).parse_symbol(response)

    def phrase(self, is_apart: bool = False) -> Phrase:
        """Always over its root: another bass would make it another type to the ear."""
        return _sounded(self.chord_for(self.chord.type), is_apart)

    def phrase_of(self, response: str, is_apart: bool = False) -> Phrase:
        return _sounded(self.chord_of(response), is_apart)

    def mark(self, response: str) -> Mark:
        chosen = self.chord_of(response)
        if chosen.type == self.chord.type:
            return self._marked(None, chosen.symbol)
        if _heard_over_the_root(chosen) == _heard_over_the_root(self.chord):
            also = f" The same sound is called {chosen.type.spoken} too."
            return Mark(True, self.solution + also, chosen.symbol, self.chord)
        fault = f"{self.solution} {chosen.title} would be {written(chosen.notes)}."
        return self._marked(fault, chosen.symbol)


def recipe(chord: Chord) -> str:
    degrees = " ".join(degree.pretty for degree in chord.type.degrees)
    letters = " ".join(note.pretty_letter for note in chord.notes)
    steps = ", ".join(str(degree.semitones) for degree in chord.type.degrees)
    bass = f" {chord.bass.pretty} goes under it." if chord.bass else ""
    counting = f"Half steps up from {chord.tonic.pretty}: {steps}."
    return f"It is {degrees}, on the letters {letters}. {counting}{bass}"


def notes_given(response: str) -> tuple[Note, ...]:
    if not (notes := parse_notes(response)):
        raise AnswerError("Give a note first.")
    return notes


def as_saved(notes: Iterable[Note]) -> str:
    return " ".join(map(str, notes))


def own_types_of(chords: Iterable[Chord]) -> OwnTypes:
    return OwnTypes(own_types_table(chords))


def _heard_over_the_root(chord: Chord) -> set[int]:
    """Csus2 has the notes of Gsus4, but over its own root it is another sound."""
    return {(note.pitch_class - chord.root.pitch_class) % 12 for note in chord.voiced_notes}


def _sounded(chord: Chord, is_broken: bool) -> Phrase:
    keys = [placed.midi for placed in voice(chord)]
    if not is_broken:
        return struck(keys, length=1.6)
    # In the order of its degrees, and slowly enough to sing back.
    rising = [keys[0] + 12]
    for note in chord.voiced_notes[1:]:
        rising.append(rising[-1] + (note.pitch_class - rising[-1]) % 12)
    return in_turn((struck([key], length=0.5) for key in rising), gap=0)
