"""A game of Squeeze, from the first card to the results."""

from functools import cached_property, partial

import flet as ft

from woodshed.games.squeeze.cards import (
    PITCH_CARDS,
    PITCH_OF,
    WILDS,
    card_for,
    card_name,
)
from woodshed.games.squeeze.coach import fitting_cards, names_to_offer
from woodshed.play.summary import Summary, summarise
from woodshed.play.table import Table
from woodshed.theory.notes import LETTERS, Note, everyday_names
from woodshed.ui import theme
from woodshed.ui.squeeze.board import board, stage
from woodshed.ui.squeeze.chart import chart
from woodshed.ui.squeeze.hand import Offer, hand, offers
from woodshed.ui.squeeze.layout import Layout
from woodshed.ui.squeeze.results import results
from woodshed.ui.squeeze.scene import Scene
from woodshed.ui.squeeze.seats import counted
from woodshed.ui.squeeze.sitting import Sitting
from woodshed.ui.squeeze.status import news, status
from woodshed.ui.visit import Visit
from woodshed.ui.widgets.basics import CENTRE, button, centred, icon_button, text
from woodshed.ui.widgets.chrome import top_bar


class GameScreen(Sitting):
    def __init__(self, visit: Visit, table: Table) -> None:
        super().__init__(visit, table)
        self.chart_open = self.help == "chart" and visit.frame.wide
        self.chart_page = 0

    @cached_property
    def _summary(self) -> Summary:
        return summarise(self.table)

    def draw(self) -> ft.Control:
        visit, view = self.visit, self.view
        if view.to_play is None and not self.lingering:
            return results(visit, self.table, self._summary)
        layout = Layout(visit.frame, self.chart_open)
        scene = Scene.at(self.table, view, self.lingering)
        controls: list[ft.Control] = []
        if layout.wide or not self.chart_open:
            controls += board(visit, layout, scene, learning=self.help == "learn")
        if self.chart_open:
            controls.append(chart(visit, layout.chart, view.live, self.chart_page, self._turn_page))
        action = ft.Container(self.action(), key="action", **layout.action.place)
        return stage(
            self._top_bar(), [*controls, self.status(layout, scene), *self._cards(layout), action]
        )

    def press(self, key: str, shift: bool) -> None:
        if key in tuple(LETTERS):
            self._press_letter(Note(key, shift))
        elif key == "W" and not self.picked:
            self.pick(next((card for card in self.view.hand if card in WILDS), ""))
        elif key == "N" and not self.picked:
            self.sit_out()
        elif key == "S":
            self.reveal()
        elif key == "Escape":
            self.put_back()
        elif key == "H":
            self._toggle_chart()
        elif key == "R":
            self.visit.sound.again()

    def status(self, layout: Layout, scene: Scene) -> ft.Control:
        if self.miss:
            example = self.miss.example and self.view.rules.chords.named(self.miss.example)
            hear = partial(self.visit.sound.play_chord, example.chord) if example else None
            return status(layout, "Not quite. Try again", self.miss.explanation, True, hear)
        return status(layout, self.prompt(), news(scene))

    def prompt(self) -> str:
        view = self.view
        if view.to_play is None:
            return "That was the last chord"
        name = self.table.record.players[view.to_play]
        if self.hidden_seat is not None:
            return f"Pass the device to {name}"
        if not self.my_turn:
            return f"{name} is thinking"
        if self.picked in WILDS and not self.picked_as:
            return "Which note is your wild?"
        if self.picked:
            return f"What is {card_name(self.picked_as or self.picked)} called here?"
        turn = "Your turn" if name == "You" else f"{name}, your turn"
        if view.drawn:
            return f"{turn}: play the new card, or keep it"
        if view.table:
            return f"{turn}: {'finish the chord' if view.one_short else 'add a note'}"
        chord = f"a {view.size}-note chord" if len(view.rules.chords.sizes) > 1 else "a chord"
        root = "the root of" if view.rules.options.first_card == "root" else "any note of"
        return f"{turn}: lead {root} {chord}"

    def action(self) -> ft.Control:
        view = self.view
        if self.hidden_seat is not None:
            return button("Show my cards", self.reveal, ft.Icons.VISIBILITY, primary=True)
        if self.picked:
            return button("Put it back", self.put_back, ft.Icons.UNDO)
        if view.drawn:
            return button("Keep it and pass", self.sit_out)
        stuck = self.my_turn and self.help == "learn" and not fitting_cards(view)
        label = f"No card fits: {'draw' if view.stock else 'pass'}"
        return button(label, self.sit_out if self.my_turn else None, primary=stuck)

    def lit_cards(self) -> set[str] | None:
        return fitting_cards(self.view) if self.my_turn and self.help == "learn" else None

    def _cards(self, layout: Layout) -> list[ft.Control]:
        if self.picked:
            return offers(self.visit, layout, self._offers())
        if self.view.hand:
            pick = self.pick if self.my_turn else None
            return hand(self.visit, layout, self.view.hand, pick, self.lit_cards(), self.fresh)
        words = "Hands are hidden between turns" if self.seat is None else "You have no cards left"
        blank = centred(
            [ft.Icon(ft.Icons.STYLE, size=36, color=theme.OUTLINE), text(words, color=theme.MUTED)],
            4,
        )
        return [ft.Container(blank, key="no-hand", alignment=CENTRE, **layout.hand.place)]

    def _offers(self) -> list[Offer]:
        card = self.picked_as or self.picked or ""
        if card in WILDS:
            return [(everyday_names(PITCH_OF[c]), partial(self.pick_pitch, c)) for c in PITCH_CARDS]
        return [((name,), partial(self.name_it, name)) for name in names_to_offer(self.view, card)]

    def _press_letter(self, note: Note) -> None:
        card = self.picked_as or self.picked
        if card is None:
            self.pick(card_for(note))
        elif card in WILDS:
            self.pick_pitch(card_for(note))
        elif named := [n for n in names_to_offer(self.view, card) if n.letter == note.letter]:
            self.name_it(named[0])

    def _top_bar(self) -> ft.Control:
        view = self.view
        stock = f"{counted(view.stock, 'card')} to draw" if view.stock else "No cards to draw"
        color = theme.ACCENT if self.chart_open else theme.TEXT
        label = "Hide the chart" if self.chart_open else "Show the chart"
        toggle = icon_button(ft.Icons.GRID_VIEW, label, self._toggle_chart, color)
        subtitle = "The last chord" if view.last_chord else stock
        return top_bar(
            self.visit, self.table.title, subtitle, extras=[toggle] * (self.help != "test")
        )

    def _toggle_chart(self) -> None:
        self.chart_open = not self.chart_open and self.help != "test"

    def _turn_page(self, page: int) -> None:
        self.chart_page = page
