"""Simulated beginners, who go down the path by always taking its next step. No person took part.

Each has a grasp of every kind of question, and a memory of every single one. Both grow with each
answer, and the memory fades. Sharps and flats make a question harder. Every answer is given as
text, and marked.

    python -m support.beginners
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from random import Random
from statistics import mean

from support.answers import right_answer
from woodshed.games import register_games
from woodshed.lessons.library import Library
from woodshed.path.personal import PersonalPath
from woodshed.path.rounds import LEARN
from woodshed.practice.basics import IntervalQuestion, KeyQuestion, NoteQuestion
from woodshed.practice.figure_questions import NameFigureQuestion
from woodshed.practice.questions import ChoiceQuestion, PlayQuestion
from woodshed.practice.signature_questions import GiveSignatureQuestion, NameKeyQuestion
from woodshed.store.database import Database
from woodshed.theory.keys import signature_name
from woodshed.theory.notes import LETTERS

FIRST_DAY = date(2026, 1, 5)
ANSWERS_A_DAY, MOST_DAYS, STUDENTS = 60, 250, 10


@dataclass(frozen=True)
class Ability:
    taught: float  # the grasp that a lesson's steps give
    rate: float  # how much of what is left to learn goes with each answer
    slips: float  # the chance of a miss that is only carelessness
    ceiling: float = 1


ABILITIES = {
    "quick": Ability(0.7, 0.25, 0.02),
    "middling": Ability(0.45, 0.1, 0.05),
    "slow": Ability(0.2, 0.04, 0.1),
}
GUESSER = Ability(0, 0, 0)
HALF_KNOWER = Ability(0.6, 0.2, 0, ceiling=0.5)


def response_to(question, is_right, chance):
    """A wrong one is a key or a half step out, or any other choice."""
    if isinstance(question, IntervalQuestion):
        return question.right_choice if is_right else chance.choice(question.choices)
    if isinstance(question, KeyQuestion):
        return str(60 + (question.answer.pitch_class if is_right else chance.randrange(12)))
    if is_right and not isinstance(question, NoteQuestion):
        return right_answer(question)
    if isinstance(question, ChoiceQuestion):
        return chance.choice(list(question.options))
    if isinstance(question, NameFigureQuestion):
        return chance.choice(question.others)
    if isinstance(question, GiveSignatureQuestion):
        return signature_name(chance.randint(-7, 7))
    if isinstance(question, NameKeyQuestion):
        return chance.choice(LETTERS)
    if isinstance(question, PlayQuestion):
        return " ".join(str(60 + note.pitch_class) for note in question.chord.notes[1:])
    notes = [question.answer] if isinstance(question, NoteQuestion) else list(question.chord.notes)
    if not is_right:
        at = chance.randrange(len(notes))
        notes[at] = replace(notes[at], accidental=0 if notes[at].accidental else 1)
    return " ".join(map(str, notes))


class Beginner:
    def __init__(self, ability, chance):
        self.ability, self.chance = ability, chance
        self._grasp, self._memory = defaultdict(float), defaultdict(float)

    def chance_of(self, skill, chord):
        """With no help."""
        signs = sum(abs(note.accidental) for note in chord.notes)
        worked_out = self._grasp[skill, chord.type.name] ** (1 + signs / 3)
        known = 1 - (1 - worked_out) * (1 - self._memory[skill, chord.symbol])
        return min(known, self.ability.ceiling) * (1 - self.ability.slips)

    def knows(self, lesson):
        return mean(self.chance_of(item[0], chord) for item, chord in lesson.items.items())

    def read_steps(self, lesson):
        for (skill, _), chord in lesson.items.items():
            kind = skill, chord.type.name
            self._grasp[kind] = max(self._grasp[kind], self.ability.taught)

    def answer(self, question, has_hint):
        skill, chord, rate = question.skill, question.chord, self.ability.rate
        alone = self.chance_of(skill, chord)
        is_right = self.chance.random() < (1 - (1 - alone) / 2 if has_hint and rate else alone)
        self._grasp[skill, chord.type.name] += rate * (1 - self._grasp[skill, chord.type.name])
        self._memory[skill, chord.symbol] += 2 * rate * (1 - self._memory[skill, chord.symbol])
        return response_to(question, is_right, self.chance)

    def sleep(self):
        for item in self._memory:
            self._memory[item] *= 0.9
        for kind in self._grasp:
            self._grasp[kind] *= 0.998

    def work_through(self, drill):
        answers = 0
        while not drill.finished:
            drill.answer(self.answer(drill.question, drill.shows_hint))
            drill.next()
            answers += 1
        return answers


@dataclass
class Journey:
    days: int = 0
    rounds: Counter = field(default_factory=Counter)  # by lesson, up to its second star
    known: dict = field(
        default_factory=dict
    )  # by lesson: the chance of a right answer as it was left
    stars: int = 0
    is_at_the_end: bool = False


def journey(ability, seed, most_days=MOST_DAYS, last_lesson=None):
    chance, database, gone = Random(seed), Database(), Journey()
    beginner, library, dated = Beginner(ability, chance), Library(), 0
    while gone.days < most_days and not gone.is_at_the_end:
        day, answers = FIRST_DAY + timedelta(gone.days), 0
        path = PersonalPath(database, library, day)
        while answers < ANSWERS_A_DAY and (step := path.next_step()):
            lesson, current = step.lesson, path.current()
            path.begin(lesson)
            if step.stage == LEARN:
                beginner.read_steps(lesson)
                path.finish_steps(lesson)
            else:
                answers += beginner.work_through(path.round_in(lesson, step.stage, chance))
                gone.rounds[lesson.name] += lesson is current
                noon = datetime.combine(day, time(12)).timestamp()
                database.write("UPDATE answers SET answered_at = ? WHERE id > ?", noon, dated)
                dated = database.read("SELECT max(id) FROM answers")[0][0]
                path.look_again()
            if current and path.current() is not current:
                gone.known[current.name] = beginner.knows(current)
        gone.days += 1
        gone.stars = sum(path.standing(each).stars for each in path.path.lessons)
        gone.is_at_the_end = path.current() is None or last_lesson in gone.known
        beginner.sleep()
    return gone


def main():
    register_games()
    print(f"Simulated: {STUDENTS} students of each ability, about {ANSWERS_A_DAY} answers a day")
    for name, ability in ABILITIES.items():
        runs = [journey(ability, seed) for seed in range(STUDENTS)]
        known = [share for run in runs for share in run.known.values()]
        rounds = [count for run in runs for count in run.rounds.values()]
        print(
            f"{name}: {sum(run.is_at_the_end for run in runs)} reach the end, in "
            f"{mean(run.days for run in runs):.0f} days. Rounds in a lesson: {mean(rounds):.1f}, "
            f"at most {max(rounds)}. Known on leaving it: {mean(known):.0%}, "
            f"at least {min(known):.0%}."
        )
    for name, ability in {"guesses": GUESSER, "never knows over half": HALF_KNOWER}.items():
        passed = [len(journey(ability, seed, 10).known) for seed in range(STUDENTS)]
        print(f"{name}: lessons passed in 10 days: {mean(passed):.1f}, at most {max(passed)}.")


if __name__ == "__main__":
    main()
