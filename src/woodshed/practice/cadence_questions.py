"""The question on a cadence or a short progression, by ear."""

from dataclasses import dataclass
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
from woodshed.theory.parts import part_in

_MOST_CHOICES, _FEWEST_CHOICES = 4, 3
_SIGNATURES = range(-3, 4)  # of the keys that it is played in
# For a lesson with too few of its own, by whether the key is minor.
_EVERYDAY = {
    False: ("I IV V I", "I IV V vi", "I vi IV V", "I vi IV I"),
    True: ("i iv V i", "i iv V VI", "i VI iv V", "i VI iv i"),
}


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
            f"Chord {number} was {right.numeral}, over note {_bass_step(right)}, "
            f"and not {wrong.numeral}."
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
    own = [each for each in lesson.theory.progressions if each.minor == item.minor]
    spare = [parse_progression(text, item.minor) for text in _EVERYDAY[item.minor]]
    # One name for each sound, since I64 and Cad64 could not be told apart.
    by_sound = {_sound_of(each): each for each in (*spare, *own, item)}
    own = [each for each in dict.fromkeys([*own, item]) if by_sound[_sound_of(each)] == each]
    spare = [each for each in spare if by_sound[_sound_of(each)] == each and each not in own]
    others = [each for each in own if each != item]
    others = chance.sample(others, min(len(others), _MOST_CHOICES - 1))
    kept = [*others, item, *spare[: max(0, _FEWEST_CHOICES - len(own))]]
    key = Key.with_signature(chance.choice(_SIGNATURES), item.minor)
    return CadenceQuestion(item, key, tuple(sorted(kept, key=lambda each: each.symbol)))


def _sound_of(progression: FiguredProgression) -> tuple[tuple[int, ...], ...]:
    chords = ([note.pitch_class for note in each.notes_from_bass] for each in progression.figures)
    return tuple((bass, *sorted(above)) for bass, *above in chords)


def _bass_step(figure: Figure) -> str:
    bass, key = figure.notes_from_bass[0], figure.key
    number = degree_between(key.tonic, bass).number
    moved = bass.accidental - key.note_on(number).accidental
    return f"{'raised ' if moved > 0 else 'lowered ' if moved else ''}{number}"
