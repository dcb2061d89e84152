"""A simulation of Today beside random order. No person took part.

The model is not FSRS's own. Recall of each chord and skill halves every `half_life` days. An
answer that is right lengthens that, and one that is wrong halves it. Random order is a deck of
the whole lesson, shuffled whenever it runs out.

    python -m support.forgetting
"""

from dataclasses import dataclass
from datetime import datetime
from itertools import count
from random import Random
from statistics import mean

from woodshed.games import register_games
from woodshed.lessons.library import Library
from woodshed.practice.drill import Drill
from woodshed.practice.preferences import prefer
from woodshed.practice.questions import Mark
from woodshed.practice.registry import drills_for
from woodshed.practice.schedule import DAY
from woodshed.practice.today import plan_today
from woodshed.store.database import Database
from woodshed.store.profiles import current_person

LESSON, DAYS, DAYS_TO_THE_TEST, STUDENTS = "all-triads", 30, 7, 20
_START = datetime(2026, 1, 5, 17).timestamp()

Item = tuple[str, str]  # a skill and a chord


@dataclass(frozen=True)
class Model:
    first_half_life: float  # in days, for an item of middling ease
    growth: float  # the most that a right answer adds, as a multiple of the half-life
    spacing: float  # the share of that which depends on having nearly forgotten


MODELS = {
    "spacing helps": Model(2, 4, 0.75),
    "spacing makes no difference": Model(2, 1.5, 0),
    "a quick learner": Model(8, 4, 0.75),
}


class Memory:
    def __init__(self, model: Model, eases: dict[Item, float], chance: Random) -> None:
        self._model, self._eases, self._chance = model, eases, chance
        self._traces: dict[Item, tuple[float, float]] = {}  # the day last seen, and the half-life

    def recall(self, item: Item, day: float) -> float:
        if item not in self._traces:
            return 0
        seen, half_life = self._traces[item]
        return float(2 ** ((seen - day) / half_life))

    def answer(self, item: Item, day: float) -> bool:
        model, recall = self._model, self.recall(item, day)
        first = model.first_half_life * self._eases[item]
        _, half_life = self._traces.get(item, (day, first))
        if correct := self._chance.random() < recall:
            half_life *= 1 + model.growth * (1 - model.spacing * recall)
        else:
            half_life = max(first, half_life / 2)
        self._traces[item] = (day, half_life)
        return correct


def recall_after(model: Model, seed: int) -> tuple[float, float, int]:
    """The share of the lesson recalled after Today and after random order, and the answers."""
    chance, database, library = Random(seed), Database(), Library()
    person = current_person(database)
    prefer(database, person, lesson=LESSON)
    lesson = library.find(LESSON)
    items = [(skill, chord.symbol) for skill in drills_for(lesson) for chord in lesson.chords]
    eases = {item: chance.lognormvariate(0, 0.7) for item in items}
    planned, random = Memory(model, eases, chance), Memory(model, eases, chance)
    shuffled = (item for _ in count() for item in chance.sample(items, len(items)))
    answers = 0
    for day in range(DAYS):
        now = _START + day * DAY
        drill = Drill(
            database, person, plan_today(database, library, person, chance, now).questions
        )
        before = answers
        while not drill.finished:
            question, moment = drill.question, day + (answers - before) * 15 / DAY
            correct = planned.answer((question.skill, question.chord.symbol), moment)
            random.answer(next(shuffled), moment)
            drill.settle(lambda asked, right=correct: Mark(right, "", "", asked.chord))
            drill.next()
            answers += 1
        database.write("UPDATE answers SET answered_at = ? WHERE id > ?", now, before)
    day = DAYS - 1 + DAYS_TO_THE_TEST
    scores = [mean(memory.recall(item, day) for item in items) for memory in (planned, random)]
    return scores[0], scores[1], answers


def main() -> None:
    register_games()
    print(f"Simulated: {STUDENTS} students, {DAYS} days, tested {DAYS_TO_THE_TEST} days later")
    for name, model in MODELS.items():
        runs = [recall_after(model, seed) for seed in range(STUDENTS)]
        planned, random, answers = (mean(column) for column in zip(*runs, strict=True))
        wins = sum(run[0] > run[1] for run in runs)
        print(
            f"{name}: Today {planned:.0%}, random {random:.0%}, with {answers:.0f} answers each."
            f" Today is ahead for {wins} of {STUDENTS}."
        )


if __name__ == "__main__":
    main()
