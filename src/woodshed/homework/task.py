"""What an assignment asks for, apart from its lesson."""

import re
from dataclasses import dataclass
from datetime import date

from woodshed.errors import WoodshedError, quoted
from woodshed.lessons.lesson import GIVEN_HELP, Lesson
from woodshed.play.registry import GAMES
from woodshed.practice.registry import DRILLS

QUESTION_COUNTS, GAME_COUNTS, MINUTES = range(1, 101), range(1, 6), range(1, 31)
YEARS = range(2000, 2100)
USUAL_MIX = (("spell", 6), ("name", 4))
Counts = tuple[tuple[str, int], ...]


class HomeworkError(WoodshedError):
    """An assignment, a link or a code that cannot be used."""


@dataclass(frozen=True, slots=True)
class HomeworkTask:
    """Some questions, or those in rounds for some minutes, or else some games."""

    asks: Counts = ()  # each drill's skill, and how many questions
    minutes: int = 0
    game: str = ""
    games: int = 0
    is_quiz: bool = False
    help: str = "chart"
    due: date | None = None

    @property
    def questions(self) -> int:
        """In one round."""
        return sum(count for _, count in self.asks)

    @property
    def out_of(self) -> int:
        return self.games or self.minutes or self.questions

    @property
    def unit(self) -> str:
        """What its mark counts."""
        return "game" if self.games else "minute" if self.minutes else "question"

    @property
    def words(self) -> str:
        amount = f"{self.out_of} {self.unit}{'s' * (self.out_of != 1)}"
        if self.games:
            return f"Finish {amount} of {GAMES[self.game].title}"
        if self.minutes or len(self.asks) == 1:
            return f"{amount} of {', '.join(DRILLS[skill].title for skill, _ in self.asks)}"
        return f"{amount}: {', '.join(f'{DRILLS[s].title} ({count})' for s, count in self.asks)}"

    @property
    def label(self) -> str:
        """A word or two, to tell it from other homework on the same lesson."""
        if self.games:
            return GAMES[self.game].title
        return f"{self.minutes} min" if self.minutes else "quiz" if self.is_quiz else "practice"

    def check(self) -> None:
        if self.game or self.games:
            self._check_games()
        else:
            self._check_questions()
        if self.is_quiz and (self.games or self.minutes):
            raise HomeworkError("A quiz is a number of questions: games and minutes are practice")
        if self.help not in GIVEN_HELP:
            raise HomeworkError(f"The help should be {' or '.join(GIVEN_HELP)}")
        if self.is_quiz and self.help != "test":
            raise HomeworkError("A quiz gives no help")
        if self.due and self.due.year not in YEARS:
            raise HomeworkError(f"It cannot be due in the year {self.due.year}")

    def _check_games(self) -> None:
        if self.game not in GAMES:
            raise HomeworkError(f"There is no game {quoted(self.game)}: try {' or '.join(GAMES)}")
        if self.asks or self.minutes:
            raise HomeworkError("A homework is questions, minutes or games, and not games as well")
        _check_within(self.games, GAME_COUNTS, "games")

    def _check_questions(self) -> None:
        skills = [skill for skill, _ in self.asks]
        for skill, count in self.asks:
            if skill not in DRILLS:
                raise HomeworkError(f"There is no drill {quoted(skill)}: try {', '.join(DRILLS)}")
            if skills.count(skill) > 1:
                raise HomeworkError(f"{quoted(skill)} is asked for twice")
            _check_within(count, QUESTION_COUNTS, "questions")
        _check_within(self.questions, QUESTION_COUNTS, "questions")
        if self.minutes:
            _check_within(self.minutes, MINUTES, "minutes")


def usual_mix(lesson: Lesson) -> Counts:
    """Ten questions or so, in the skills that the lesson is for."""
    own = [skill for skill in lesson.theory.skills if DRILLS[skill].items(lesson)]
    return tuple((skill, -(-10 // len(own))) for skill in own) or USUAL_MIX


def parse_counts(typed: str) -> Counts:
    """From "spell:6,name:4"."""
    counts = []
    for part in filter(str.strip, re.split("[,;]", typed)):
        if not (match := re.fullmatch(r"\s*([^:=]+?)\s*[:=]\s*([0-9]{1,6})\s*", part)):
            raise HomeworkError(f"{quoted(part.strip())} should be a name and a count, as spell:6")
        counts.append(("-".join(match[1].lower().split()).removesuffix("-it"), int(match[2])))
    return tuple(counts)


def _check_within(number: int, allowed: range, things: str) -> None:
    if number not in allowed:
        raise HomeworkError(f"A homework has from {allowed[0]} to {allowed[-1]} {things}")
