"""Steps through a saved game, a turn at a time."""

import flet as ft

from woodshed.games.squeeze.cards import PASS
from woodshed.games.squeeze.events import Completed
from woodshed.games.squeeze.narration import turns
from woodshed.music.squeeze import turn_phrase
from woodshed.play.summary import positions
from woodshed.play.table import Table
from woodshed.ui import theme
from woodshed.ui.squeeze.board import board, stage
from woodshed.ui.squeeze.hand import hand
from woodshed.ui.squeeze.layout import Layout
from woodshed.ui.squeeze.results import download_button, outcome
from woodshed.ui.squeeze.scene import Scene
from woodshed.ui.squeeze.status import news, status
from woodshed.ui.visit import Screen, Visit
from woodshed.ui.widgets.basics import CENTRE, Action, button, icon_button, text
from woodshed.ui.widgets.chrome import top_bar


class ReviewScreen(Screen):
    def __init__(self, visit: Visit, table: Table) -> None:
        super().__init__(visit)
        self.table = table
        self.step = 0
        moves = (*table.record.moves, None)
        # A draw and its pass are one step.
        self._views = [
            view
            for view, move in zip(positions(table.record), moves, strict=True)
            if not (view.drawn and move == PASS)
        ]

    def draw(self) -> ft.Control:
        visit, view, players = self.visit, self._views[self.step], self.table.record.players
        last_turn = turns(view.events)[-1] if view.events else []
        scene = Scene.at(self.table, view, any(isinstance(e, Completed) for e in last_turn))
        layout = Layout(visit.frame, chart_open=False)
        over = view.to_play is None
        headline = (
            outcome(players, view.scores)
            if view.to_play is None
            else f"{players[view.to_play]} to play"
        )
        # While a game can still be resumed, its hands stay hidden.
        if self.table.to_play is None and not over:
            cards = hand(visit, layout, view.hand, None)
        else:
            words = text(
                "The end" if over else "Hands show once the game is over", color=theme.MUTED
            )
            cards = [ft.Container(words, key="no-hand", alignment=CENTRE, **layout.hand.place)]
        subtitle = f"Turn {self.step} of {len(self._views) - 1}"
        return stage(
            top_bar(
                visit, self.table.title, subtitle, "/history", [download_button(self.table.id)]
            ),
            [
                *board(visit, layout, scene, learning=True),
                status(layout, headline, news(scene, most_turns=1) or "The cards are dealt."),
                *cards,
                ft.Container(self._stepper(), key="action", **layout.action.place),
            ],
        )

    def press(self, key: str, shift: bool) -> None:
        steps = {
            "Arrow Left": self.step - 1,
            "Arrow Right": self.step + 1,
            "Home": 0,
            "End": len(self._views),
        }
        if key in steps:
            self._go_to(steps[key])

    def _stepper(self) -> ft.Control:
        step, last = self.step, len(self._views) - 1

        def to(target: int) -> Action | None:
            return (lambda: self._go_to(target)) if 0 <= target <= last and target != step else None

        return ft.Row(
            [
                icon_button(ft.Icons.FIRST_PAGE, "First turn", to(0)),
                icon_button(ft.Icons.CHEVRON_LEFT, "Previous turn", to(step - 1)),
                button("Next", to(step + 1), primary=True, expand=True, height=46),
                icon_button(ft.Icons.LAST_PAGE, "Last turn", to(last)),
            ],
            spacing=0,
        )

    def _go_to(self, step: int) -> None:
        self.step = max(0, min(step, len(self._views) - 1))
        view = self._views[self.step]
        if view.events:
            self.visit.sound.play(turn_phrase(turns(view.events)[-1], view.rules.chords))
