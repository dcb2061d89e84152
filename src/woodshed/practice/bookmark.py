"""How far a person has got in a drill of their own, so that a reload or a restart resumes it."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from random import Random
from typing import Any

from woodshed.errors import WoodshedError
from woodshed.practice.drill import Drill, DrillPlace
from woodshed.practice.questions import Question
from woodshed.store.database import Database, StoreError
from woodshed.store.settings import recall, remember

_LASTS = 6 * 3600  # seconds after the last answer; later, it is a new sitting
_MOST_DRILLS = 8  # since all their places are written with each answer

Picks = Sequence[tuple[str, str]]  # a skill and a chord's symbol for each


@dataclass(frozen=True, slots=True)
class DrillRecipe:
    """What makes the same questions again."""

    picks: Picks
    seed: int


class Bookmark:
    """A person's place in one drill. `name` tells it from the others that they have under way."""

    def __init__(self, database: Database, person_id: int, name: str) -> None:
        self._database, self._setting, self._name = database, f"drills for {person_id}", name

    def resumed(
        self,
        make: Callable[[Picks, Random], list[Question]],
        pick: Callable[[], Picks],
        start: Callable[[list[Question], DrillPlace | None], Drill],
    ) -> Drill:
        """The drill as far as it had got, or else a new one. Either keeps its place."""
        place = None
        if recipe := self.recipe():
            with suppress(WoodshedError, KeyError):  # a chord's lesson has gone, or a drill has
                questions = make(recipe.picks, Random(recipe.seed))
                place = self.place_in(questions)
        if not (recipe and place):
            recipe = DrillRecipe(pick(), Random().getrandbits(32))
            questions = make(recipe.picks, Random(recipe.seed))
        drill = start(questions, place)
        drill.keep, drill.on_finish = partial(self.keep, recipe, questions), self.drop
        if place and drill.finished:  # its last page shows this once
            self.drop()
        return drill

    def recipe(self) -> DrillRecipe | None:
        """None unless the drill is under way."""
        saved: Any = self._under_way().get(self._name)
        with suppress(TypeError, KeyError, ValueError):  # there is none, or it makes no sense
            if 0 <= time.time() - saved["at"] < _LASTS:
                picks = [(str(skill), str(symbol)) for skill, symbol in saved["picks"]]
                return DrillRecipe(picks, int(saved["seed"]))
        return None

    def place_in(self, questions: Sequence[Question]) -> DrillPlace | None:
        """None if they are not those that were being asked, as after an edit of the lesson."""
        saved: Any = self._under_way().get(self._name)
        with suppress(TypeError, KeyError, ValueError):
            place = DrillPlace(
                [(bool(right), str(symbol)) for right, symbol in saved["first_tries"]],
                [(range(len(questions)).index(n), bool(again)) for n, again in saved["to_come"]],
            )
            if saved["asked"] == _outline(questions) and len(place.first_tries) <= len(questions):
                return place
        return None

    def keep(self, recipe: DrillRecipe, questions: Sequence[Question], place: DrillPlace) -> None:
        fields = {"at": time.time(), "asked": _outline(questions)}
        latest = (self._name, fields | asdict(recipe) | place._asdict())
        places = [*self._others().items(), latest][-_MOST_DRILLS:]
        remember(self._database, self._setting, dict(places))

    def drop(self) -> None:
        with suppress(StoreError):  # on a full disk, the drill's last page must still show
            remember(self._database, self._setting, self._others())

    def _under_way(self) -> dict[str, Any]:
        """Each drill's place by its name, with the latest last."""
        saved = recall(self._database, self._setting)
        return saved if isinstance(saved, dict) else {}

    def _others(self) -> dict[str, Any]:
        return {name: place for name, place in self._under_way().items() if name != self._name}


def _outline(questions: Sequence[Question]) -> list[str]:
    return [question.outline for question in questions]
