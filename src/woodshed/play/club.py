"""Seats players at new tables, and reopens saved ones."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from random import SystemRandom
from weakref import WeakValueDictionary

from woodshed.errors import WoodshedError
from woodshed.games.catalogue import kind_of, replay
from woodshed.games.record import Record
from woodshed.lessons.library import Library
from woodshed.play.plan import Plan, Player
from woodshed.play.table import Table
from woodshed.store.answers import person_named
from woodshed.store.database import Database
from woodshed.store.games import Seat, add_game, load_game
from woodshed.store.settings import recall, remember


class Club:
    def __init__(self, database: Database, library: Library | None = None) -> None:
        self.database, self.library = database, library or Library()
        self.suggested: str | None = None  # a lesson for each game's next plan
        # Two tabs on one game must share its Table.
        self._open: WeakValueDictionary[int, Table] = WeakValueDictionary()

    def table(self, game_id: int) -> Table:
        if (table := self._open.get(game_id)) is None:
            table = self._open[game_id] = Table(self.database, load_game(self.database, game_id))
        return table

    def last_plan(self, game: str) -> Plan:
        try:
            plan = Plan.from_fields(recall(self.database, f"plan for {game}"))
        except (TypeError, KeyError, WoodshedError):  # none yet, or one that makes no sense
            plan = Plan.usual(game)
        if (name := self.suggested or plan.lesson) is None:
            return plan
        try:
            lesson = self.library.find(name)
        except WoodshedError:  # it has been deleted, or broken
            return replace(Plan.usual(game), players=plan.players)
        return plan.with_lesson(name, lesson) if self.suggested else plan

    def start(self, plan: Plan) -> Table:
        lesson, players = plan.chosen_lesson(self.library), plan.named_players()
        names = tuple(player.name for player in players)
        deal = lesson.deal(plan.game, names, SystemRandom(), plan.spell_to_play)
        deal = replace(
            deal, setup=deal.setup | {"timer": lesson.timer, "display": dict(lesson.display)}
        )
        if plan.lesson != self.suggested:
            self.suggested = None
        with self.database.transaction():
            remember(self.database, f"plan for {plan.game}", plan.to_fields())
            game_id = self.seat(lesson.title, deal, players, [plan.help] * len(players))
        return self.table(game_id)

    def rematch(self, table: Table) -> Table:
        """The same chords and players, with the seats moved on by one."""
        order = [*range(1, len(table.seats)), 0]
        players = [Player(table.record.players[seat], table.seats[seat].bot) for seat in order]
        moved_on = replace(table.record, players=tuple(player.name for player in players))
        deal = kind_of(moved_on).deal_again(moved_on, SystemRandom())
        deal = replace(deal, setup=table.record.setup | deal.setup)
        helps = [table.seats[seat].help for seat in order]
        return self.table(self.seat(table.title, deal, players, helps))

    def seat(
        self, title: str, deal: Record, players: Sequence[Player], helps: Sequence[str]
    ) -> int:
        """Saves a game that is dealt already, and returns its id."""
        replay(deal)  # a game that could not be opened again must not be saved
        extras = {"bots": [player.bot for player in players], "bot_seed": secrets.randbits(32)}
        deal = replace(deal, setup=deal.setup | extras)
        with self.database.transaction():
            seats = [
                Seat(
                    person_id=None if player.bot else person_named(self.database, player.name),
                    bot=player.bot,
                    token=secrets.token_urlsafe(16),
                    help=level,
                )
                for player, level in zip(players, helps, strict=True)
            ]
            return add_game(self.database, title, deal, seats)
