"""The questions on figures: to spell one in a key, and to name that of a written chord."""

from dataclasses import dataclass
from random import Random

from woodshed.lessons.lesson import Lesson
from woodshed.lessons.theory_work import ANALYSE, FIGURE
from woodshed.practice.questions import AnswerError, Mark, Question, as_saved, notes_given
from woodshed.theory.chord import Chord
from woodshed.theory.degrees import degree_between
from woodshed.theory.figures import Figure, parse_figure
from woodshed.theory.four_parts import open_voicing
from woodshed.theory.grading import fault_in, spelled_out
from woodshed.theory.inversions import bass_role
from woodshed.theory.notes import Note, written
from woodshed.theory.voicing import Placed, stack


@dataclass(frozen=True)
class SpellFigureQuestion(Question):
    """From a figure in a key to its notes."""

    skill = FIGURE
    chord: Figure
    from_the_bass: bool

    @property
    def prompt(self) -> str:
        order = ", starting from the bass" if self.from_the_bass else ""
        return f"Spell its {len(self.chord.notes)} notes{order}"

    @property
    def hint(self) -> str:
        chord = self.chord
        if chord.type.takes_key:
            steps = " ".join(degree.pretty for degree in chord.type.degrees)
            return f"It is {steps}, counting from {chord.tonic.pretty}.{_bass_of(chord)}"
        return f"{_root_of(chord)} The chord on it is {chord.type.spoken}.{_bass_of(chord)}"

    @property
    def solution(self) -> str:
        return _meaning(self.chord)

    @property
    def outline(self) -> str:
        return f"{super().outline} {self.from_the_bass}"

    def mark(self, response: str) -> Mark:
        notes, chord = notes_given(response), self.chord
        fault = fault_in(chord, notes)
        if (
            fault
            and not chord.type.takes_key
            and chord.root.letter not in (n.letter for n in notes)
        ):
            fault = f"{_root_of(chord)} {self.solution}"
        elif fault:
            fault = fault.replace(spelled_out(chord), self.solution) + _signs_missed(chord, notes)
        elif self.from_the_bass and notes[0] != chord.notes_from_bass[0]:
            fault = f"Right notes, but the bass comes first. {self.solution}"
        return self._marked(fault, as_saved(notes))


@dataclass(frozen=True)
class NameFigureQuestion(Question):
    """From a chord under a key signature to its figure."""

    skill = ANALYSE
    chord: Figure
    shown: tuple[Placed, ...]  # lowest first
    is_grand: bool
    others: tuple[str, ...]  # the lesson's figures, which say what signs the answer may need

    @property
    def prompt(self) -> str:
        return f"Give its numeral and figures in {self.chord.key.pretty}"

    @property
    def hint(self) -> str:
        chord = self.chord
        notes = f"From the bass, it is {written(chord.notes_from_bass)}."
        if chord.type.takes_key:
            return f"{notes} Two of them make an augmented sixth."
        return f"{notes} Its root is {chord.root.pretty}. {_step_of(chord)}"

    @property
    def solution(self) -> str:
        return _meaning(self.chord)

    def mark(self, response: str) -> Mark:
        if not response.strip():
            raise AnswerError("Give its numeral, and then its figures.")
        chord = self.chord
        named = parse_figure(response, chord.key)
        if set(named.notes) != set(chord.notes):
            fault = f"{named.numeral} would be {written(named.notes_from_bass)}."
            fault += _about_its_case(named, chord)
        elif named.notes_from_bass[0] != chord.notes_from_bass[0]:
            fault = f"Right chord, but {named.numeral} has its {bass_role(named)} in the bass."
        else:
            also = f" {named.numeral} names the same chord." if named.figure != chord.figure else ""
            return Mark(True, self.solution + also, named.symbol, chord)
        return self._marked(f"{fault} {self.solution}", named.symbol)


def ask_to_spell(figure: Chord, lesson: Lesson, chance: Random) -> Question:
    """Once a lesson has an inversion, the bass always counts, or the prompt would give it away."""
    assert isinstance(figure, Figure)
    theory = lesson.theory
    has_inversions = any(each.bass or each.type.takes_key for each in (figure, *theory.figures))
    return SpellFigureQuestion(figure, has_inversions or bool(theory.inversions))


def ask_to_name(figure: Chord, lesson: Lesson, chance: Random) -> Question:
    assert isinstance(figure, Figure)
    others = tuple(dict.fromkeys(each.figure for each in (*lesson.theory.figures, figure)))
    is_grand = lesson.theory.is_grand
    return NameFigureQuestion(figure, to_be_read(figure, is_grand), is_grand, others)


def to_be_read(chord: Chord, is_grand: bool) -> tuple[Placed, ...]:
    """From its bass up: in four parts, or as close as its notes go."""
    return open_voicing(chord) if is_grand else stack(chord.notes_from_bass)


def _meaning(figure: Figure) -> str:
    notes = written(figure.notes_from_bass)
    if figure.type.takes_key:
        return f"{figure.pretty} is the {figure.type.spoken}: {notes}."
    if figure.bass:
        plain = Chord(figure.tonic, figure.type).title
        return f"{figure.pretty} is {plain} with its {bass_role(figure)} in the bass: {notes}."
    return f"{figure.pretty} is {figure.plain.title}: {notes}."


def _root_of(figure: Figure) -> str:
    key, number = figure.local_key, degree_between(figure.local_key.tonic, figure.root).number
    moved = f"Think in {key.pretty}, the chord after the slash. " if key != figure.key else ""
    note = key.note_on(number)
    change = "raised" if figure.root.accidental > note.accidental else "lowered"
    altered = f", {change} here to {figure.root.pretty}" if figure.root != note else ""
    return f"{moved}Note {number} of {key.pretty} is {note.pretty}{altered}."


def _step_of(figure: Figure) -> str:
    if figure.local_key != figure.key:
        return f"It belongs to {figure.local_key.pretty}, whose numeral goes after a slash."
    return f"Which note of the scale is that, if {figure.key.tonic.pretty} is note 1?"


def _bass_of(figure: Figure) -> str:
    return f" Its {bass_role(figure)} is in the bass." if figure.bass else ""


def _signs_missed(figure: Figure, given: tuple[Note, ...]) -> str:
    """The two commonest slips: to forget the signature, and to leave a leading note low."""
    key = figure.key
    for note in figure.notes:
        in_key = key.note_on(degree_between(key.tonic, note).number)
        if note in given:
            continue
        if (
            note == in_key
            and note.as_written().accidental
            and Note(note.as_written().letter) in (each.as_written() for each in given)
        ):
            return f" {note.pretty} is in the key signature."
        if key.minor and in_key == key.note_on(7) != note and in_key in given:
            return f" In minor, this chord raises note 7 to {note.pretty}."
    return ""


def _about_its_case(named: Figure, asked: Figure) -> str:
    if named.figure != asked.figure and named.figure.lower() == asked.figure.lower():
        return " Capitals are for major, and small letters for minor."
    return ""
