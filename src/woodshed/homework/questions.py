"""Each student's own questions, which the teacher's app makes again from the seed in their code.

Nothing that this makes may ever change, or old codes would be marked against other questions.
"""

from collections.abc import Iterator

from woodshed.homework.assignment import Assignment
from woodshed.homework.chance import LastingRandom
from woodshed.lessons.equal_chords import equally_hard
from woodshed.practice.questions import Question
from woodshed.practice.registry import ask, decoy_for, items_for
from woodshed.theory.chord import Chord


class OwnQuestions:
    """The assignment deals the chords, and the seed swaps each for one as hard, and orders them.

    Whether a question is inverted, or is a decoy, is the same for everyone. Rounds go on for ever.
    """

    def __init__(self, assignment: Assignment, seed: int) -> None:
        self._assignment, self._seed = assignment, seed
        self._dealt = {skill: self._chords_for(skill) for skill, _ in assignment.task.asks}
        self._slots: list[tuple[str, Chord, int]] = []  # each has its number before the shuffle
        self._made: dict[int, Question] = {}

    def __getitem__(self, index: int) -> Question:
        while index >= len(self._slots):
            self._deal_a_round()
        if index not in self._made:
            (skill, chord, number), lesson = self._slots[index], self._assignment.lesson
            chance = LastingRandom(f"{self._assignment.key} question {number}")
            question = ask(skill, chord, lesson, chance)
            self._made[index] = decoy_for(question, lesson, chance) or question
        return self._made[index]

    def _deal_a_round(self) -> None:
        for skill, count in self._assignment.task.asks:
            first = len(self._slots)
            slots = [(skill, next(self._dealt[skill]), first + n) for n in range(count)]
            LastingRandom(f"{self._seed} order {first}").shuffle(slots)
            self._slots += slots

    def _chords_for(self, skill: str) -> Iterator[Chord]:
        """Every chord comes once before any comes again."""
        chords = items_for(skill, self._assignment.lesson)
        everyones = LastingRandom(f"{self._assignment.key} {skill}")
        own = LastingRandom(f"{self._seed} {skill}")
        while True:
            swaps: dict[Chord, Chord] = {}
            for group in equally_hard(chords):
                swaps.update(zip(group, own.sample(group, len(group)), strict=True))
            yield from map(swaps.__getitem__, everyones.sample(chords, len(chords)))
