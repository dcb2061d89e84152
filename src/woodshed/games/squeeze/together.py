"""One game of Squeeze for everyone: the class shares a hand, and plays against a bot."""

from dataclasses import replace
from functools import lru_cache
from random import Random, SystemRandom

from woodshed.classroom.activities.activity import bot_level
from woodshed.classroom.activities.quiz import Phase, Quiz
from woodshed.classroom.registry import Setup, SetupChoice
from woodshed.games.squeeze import records
from woodshed.games.squeeze.bots import BOTS
from woodshed.games.squeeze.coach import judge
from woodshed.games.squeeze.game import Completed, Squeeze, SqueezeView
from woodshed.games.squeeze.kind import KIND
from woodshed.lessons.lesson import Lesson
from woodshed.play.game import IllegalMoveError, Verdict, after_move
from woodshed.store.record import parse_record

PLAYERS, CLASS = ("The class", "Sax"), 0
_AFTER_CARD, _AFTER_CHORD = 1.6, 4.0  # seconds


class TogetherQuiz(Quiz):
    """A game of Squeeze in which each of the class's turns is a question.

    Each student's card is marked as their own answer. The commonest right one is played.
    """

    @classmethod
    def choices(cls, setup: Setup, lesson: Lesson, headphones: bool) -> list[SetupChoice]:
        return [bot_level(setup, ("easy", "medium"))]

    @classmethod
    def warm_up(cls, setup: Setup, lesson: Lesson) -> None:
        records.start(KIND.deal(lesson, PLAYERS, Random()))

    @property
    def skill(self) -> str:
        return KIND.answer_skill(self.lesson)

    @property
    def bot(self) -> str:
        """Never the hard one, which would have to think off the event loop."""
        return "easy" if self.setup.bot == "easy" else "medium"

    @property
    def view(self) -> SqueezeView:
        return self._game().view(CLASS)

    @property
    def question(self) -> SqueezeView:
        """The game as it stood when the class was last asked."""
        return _replayed(self._state["record"], self._state["asked_at"]).view(CLASS)

    @property
    def headline(self) -> str:
        ours, theirs = self._game().scores
        if ours == theirs:
            return f"A draw, at {ours} all"
        winner = PLAYERS[0 if ours > theirs else 1]
        return f"{winner} won, {max(ours, theirs)} to {min(ours, theirs)}"

    def prepare(self) -> None:
        super().prepare()
        deal = KIND.deal(self.lesson, PLAYERS, SystemRandom())
        self._save(record=deal.to_json(), asked_at=0)

    def for_students(self) -> tuple[SqueezeView, str]:
        """The class's view of the game, and the level of the bot."""
        return self.view, self.bot

    def mark(self, response: str) -> Verdict:
        if (verdict := judge(self.question, response)) is None:
            raise IllegalMoveError("Choose one of the class's cards")
        return replace(verdict, skill=f"{KIND.name}-{verdict.skill}")

    def tick(self) -> None:
        super().tick()
        if self.phase == Phase.BETWEEN:
            scored = any(isinstance(event, Completed) for event in self._game().events[-1:])
            if self._elapsed >= (_AFTER_CHORD if scored else _AFTER_CARD):
                self._go_on()

    def _show_answer(self) -> None:
        right = [vote.response for vote, _ in self.spread() if vote.correct]
        view = self.question
        fitting = replace(view, legal=tuple(m for m in view.legal if judge(view, m)) or view.legal)
        self._play(right[0] if right else BOTS["medium"](fitting, Random()), Phase.SHOWING)

    def _go_on(self) -> None:
        game = self._game()
        if game.to_play is None:
            self._enter(Phase.OVER)
        elif game.to_play == CLASS:
            self._enter(Phase.ASKING, asked_at=len(parse_record(self._state["record"]).moves))
        else:
            self._play(BOTS[self.bot](game.view(game.to_play), Random()), Phase.BETWEEN)

    def _play(self, move: str, phase: Phase) -> None:
        _, moves = after_move(self._game(), move)
        record = parse_record(self._state["record"])
        self._enter(phase, record=replace(record, moves=(*record.moves, *moves)).to_json())

    def _game(self) -> Squeeze:
        return _replayed(self._state["record"], None)


@lru_cache(maxsize=128)
def _replayed(text: str, moves: int | None) -> Squeeze:
    record = parse_record(text)
    game = records.start(record)
    for move in record.moves[:moves]:
        game.play(move)
    return game
