"""The question on a cadence or a short progression, by ear."""

from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from woodshed.lessons.lesson import Lesson
from woodshed.lessons.theory_work import CADENCE
from woodshed.music.chords import in_parts
from woodshed.music.phrase import Phrase
from woodshed.practice.questions import EarQuestion, Mark, Question
from woodshed.theory.chord import Chord
from woodshed.theory.degrees import degree_between
from woodshed.theory.display import Display
from woodshed.theory.figures import Figure
from woodshed.theory.four_parts import Parts, in_four_parts
from woodshed.theory.in_a_key import FiguredProgression, parse_progression
from woodshed.theory.keys import Key
from woodshed.theory.notes import Note
from woodshed.theory.parts import part_in

_MOST_CHOICES, _FEWEST_CHOICES = 4, 3
_SIGNATURES = range(-3, 4)  # of the keys that it is played in
# For a lesson with too few of its own: other ways to end, by whether the key is minor.
_ENDINGS = {
    False: ("V I", "IV I", "V vi", "IV V", "ii V"),
    True: ("V i", "iv i", "V VI", "iv V", "VI V"),
}
_LAST_CHORDS = {False: ("I", "vi", "IV6", "V"), True: ("i", "VI", "iv6", "V")}


@dataclass(frozen=True)
class CadenceQuestion(EarQuestion):
    """From some chords in four parts to their numerals."""

    skill = CADENCE
    second_way = "Bass alone"
    chord: FiguredProgression
    key: Key  # that it is played in
    choices: tuple[FiguredProgression, ...]

    @property
    def prompt(self) -> str:
        return f"Which chords are these, in a {self.key.mode} key?"

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.chord.in_key(self.key)

    @property
    def parts(self) -> tuple[Parts, ...]:
        return in_four_parts(self.figures)

    @property
    def hint(self) -> str:
        steps = ", ".join(map(_bass_step, self.figures))
        return f"Sing the bass. In the key's scale, its notes are {steps}."

    @property
    def solution(self) -> str:
        return f"It was {self.chord.numerals}. {self.chord.about_its_cadence}".strip()

    @property
    def outline(self) -> str:
        return f"{super().outline} of {list(self.options)}"

    @property
    def options(self) -> dict[str, str]:
        """A cadence is named where that alone tells the choices apart."""
        cadences = {choice.cadence for choice in self.choices} - {""}
        are_named = len(cadences) == len(self.choices)
        return {
            each.symbol: f"{each.numerals}, {each.cadence}" if are_named else each.numerals
            for each in self.choices
        }

    def display(self, chosen: Display) -> Display:
        return part_in(self.key, chosen)

    def phrase(self, is_apart: bool = False) -> Phrase:
        return self.phrase_of(self.chord.symbol, is_apart)

    def phrase_of(self, response: str, is_apart: bool = False) -> Phrase:
        chords = in_four_parts(self._chosen(response).in_key(self.key))
        return in_parts([parts[:1] for parts in chords] if is_apart else chords)

    def mark(self, response: str) -> Mark:
        chosen = self._chosen(response)
        if chosen == self.chord:
            return self._marked(None, response)
        pairs = enumerate(zip(self.chord.figures, chosen.figures, strict=False), 1)
        differences = (
            f"Chord {number} was {right.numeral}, and not {wrong.numeral}: "
            f"{_how_to_tell(right, wrong)}."
            for number, (right, wrong) in pairs
            if right.plain != wrong.plain
        )
        first = next(differences, f"There were {len(self.figures)} chords.")
        return self._marked(f"{self.solution} {first}", response)

    def _chosen(self, response: str) -> FiguredProgression:
        self.check_offered(response)
        return next(choice for choice in self.choices if choice.symbol == response)


def ask_by_ear(item: Chord, lesson: Lesson, chance: Random) -> Question:
    """In any of several keys, so that it is known by its steps and not by its pitches."""
    assert isinstance(item, FiguredProgression)
    own = _alike(item, lesson)
    spare = _ended_otherwise(item)
    # One name for each sound, since I64 and Cad64 could not be told apart.
    by_sound = {_sound_of(each): each for each in (*spare, *own, item)}
    others, spare = (
        [p for p in lot if by_sound[_sound_of(p)] == p != item] for lot in (own, spare)
    )
    others = chance.sample(others, min(len(others), _MOST_CHOICES - 1))
    spare = [each for each in spare if each not in others and not _stands_still(each)]
    kept = [item, *others, *spare[: max(0, _FEWEST_CHOICES - 1 - len(others))]]
    key = Key.with_signature(chance.choice(_SIGNATURES), item.minor)
    return CadenceQuestion(item, key, tuple(sorted(kept, key=lambda each: each.symbol)))


def another_by_ear(question: CadenceQuestion, lesson: Lesson, chance: Random) -> Question | None:
    """Half the time, where the lesson has no other like it, and so it would need no listening."""
    if len(_alike(question.chord, lesson)) > 1 or chance.random() < 0.5:
        return None
    others = [choice for choice in question.choices if choice != question.chord]
    return replace(question, chord=chance.choice(others))


def _ended_otherwise(item: FiguredProgression) -> list[FiguredProgression]:
    """With two other last chords, or only one if the chord before those has to resolve."""
    is_bound = any(map(_must_resolve, item.figures[-3:-2]))
    kept, endings = (-1, _LAST_CHORDS) if is_bound else (-2, _ENDINGS)
    start, mode = " ".join(each.figure for each in item.figures[:kept]), item.figures[0].key.mode
    return [parse_progression(f"{start} {e} in {mode}", item.minor) for e in endings[item.minor]]


def _must_resolve(figure: Figure) -> bool:
    """As a secondary dominant must, an augmented sixth, a Neapolitan or a cadential six-four."""
    is_chromatic = figure.local_key != figure.key or figure.type.takes_key
    return is_chromatic or figure.figure.startswith(("Cad", "N", "I64", "i64"))


def _alike(item: FiguredProgression, lesson: Lesson) -> list[FiguredProgression]:
    """The lesson's own in its mode and of its length, which counting chords cannot tell apart."""
    kind = item.minor, len(item.figures)
    return [each for each in lesson.theory.progressions if (each.minor, len(each.figures)) == kind]


def _stands_still(progression: FiguredProgression) -> bool:
    return any(one == other for one, other in pairwise(progression.figures[-3:]))


def _sound_of(progression: FiguredProgression) -> tuple[tuple[int, ...], ...]:
    chords = ([note.pitch_class for note in each.notes_from_bass] for each in progression.figures)
    return tuple((bass, *sorted(above)) for bass, *above in chords)


def _how_to_tell(right: Figure, wrong: Figure) -> str:
    if right.notes_from_bass[0] != wrong.notes_from_bass[0]:
        return f"its bass is note {_bass_step(right)} of the scale"
    if extra := [note for note in right.notes if note not in wrong.notes]:
        return f"over the same bass, it has note {_step_of(extra[0], right.key)} of the scale"
    absent = (_step_of(note, right.key) for note in wrong.notes if note not in right.notes)
    return next((f"it lacks note {step} of the scale" for step in absent), "listen to what follows")


def _bass_step(figure: Figure) -> str:
    return _step_of(figure.notes_from_bass[0], figure.key)


def _step_of(note: Note, key: Key) -> str:
    number = degree_between(key.tonic, note).number
    moved = note.accidental - key.note_on(number).accidental
    return f"{'raised ' if moved > 0 else 'lowered ' if moved else ''}{number}"
