"""The tutorial: the game's own screen, with a guide in place of the news."""

import flet as ft

from woodshed.play.tutorial import STEPS, Step, tutorial_table
from woodshed.ui.screens.game import GameScreen
from woodshed.ui.screens.home import start_playing
from woodshed.ui.squeeze.layout import Layout
from woodshed.ui.squeeze.scene import Scene
from woodshed.ui.squeeze.status import status
from woodshed.ui.visit import Visit
from woodshed.ui.widgets.basics import button


class TutorialScreen(GameScreen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, tutorial_table())

    @property
    def _step(self) -> Step | None:
        return STEPS.get(self.table.version)

    @property
    def my_turn(self) -> bool:
        return self._step is not None and self._step.move is not None

    def submit(self, move: str) -> None:
        """A wrong move is explained as in any game. A right one must be the script's."""
        if self._step and move != self._step.move and move in self.view.legal:
            self.visit.tell("That is allowed too. For now, follow the guide.")
        else:
            super().submit(move)

    def lit_cards(self) -> set[str] | None:
        return {self._step.move.partition("=")[0]} if self._step and self._step.move else None

    def status(self, layout: Layout, scene: Scene) -> ft.Control:
        if not self._step or self.miss or self.picked:
            return super().status(layout, scene)
        number = list(STEPS.values()).index(self._step) + 1
        return status(layout, f"Step {number} of {len(STEPS)}", self._step.advice)

    def action(self) -> ft.Control:
        if self._step and not self._step.move:
            return button("Play a real game", lambda: start_playing(self.visit), primary=True)
        return super().action()
