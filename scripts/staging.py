"""What the screenshots show: games stopped at telling moments, some practice, and a class."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from support.dealing import TAKE
from support.running import RunningApp
from support.wire import Device
from woodshed.games import register_games
from woodshed.games.squeeze.rules import SqueezeOptions
from woodshed.games.take_the_a_chord.options import TakeOptions
from woodshed.lessons.library import Library
from woodshed.play import registry
from woodshed.play.open_tables import OpenTables
from woodshed.play.plan import Plan, Player
from woodshed.play.registry import kind_of
from woodshed.practice.drill import Drill
from woodshed.practice.questions import SPELL
from woodshed.practice.registry import questions_on
from woodshed.store.classes import add_class
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.games import add_moves
from woodshed.store.profiles import current_person
from woodshed.store.settings import Settings, choose_display, save_settings

register_games()  # a plan needs its game

CLASSMATES = ("Ana", "Ben", "Chloé", "Dev", "Emeka", "Freya", "Gus")
FOUR = (Player("You"), Player(bot="easy"), Player(bot="medium"), Player(bot="hard"))

# Each game is played by medium bots until the first seat's view passes the test, or to its end.
GAMES: dict[str, tuple[Plan, Callable[[Any], object] | None]] = {
    "squeeze": (
        Plan(lesson="minor-sevenths", options=SqueezeOptions("any")),
        lambda view: (
            len(view.table) == 2
            and len(view.candidates) > 1
            and len(view.hand) > 4
            and view.legal[0] != "draw"
        ),
    ),
    "squeeze-27-cards": (
        Plan(lesson="five-sevenths", options=SqueezeOptions("any", "all", True), players=FOUR[:2]),
        lambda view: view.table,
    ),
    "squeeze-chart": (
        Plan(lesson=None, types=("dominant-13th",), help="chart"),
        lambda view: view.table[3:],
    ),
    "squeeze-results": (Plan(), None),
    "take": (
        Plan(TAKE, "flat-keys", players=FOUR),
        lambda view: len(view.trick) == 3 and view.spotlight is not None,
    ),
    "take-long-names": (
        Plan(
            TAKE,
            None,
            ("minor-major-13th", "altered-dominant"),
            players=FOUR,
            options=TakeOptions(spell_to_play=True),
        ),
        lambda view: view.trick[1:],
    ),
    "take-results": (Plan(TAKE, "white-key-sevenths", players=FOUR), None),
}


def stage(folder: Path, theme: str, fretboard: str, with_a_class: bool) -> None:
    with closing(Database(folder / FILE_NAME)) as database:
        save_settings(database, Settings(theme=theme))
        choose_display(database, None, "fretboard", fretboard)
        if with_a_class:
            add_class(database, "Harmony")
        save_games(database)
        save_practice(database)


def save_games(database: Database) -> None:
    for plan, stop in GAMES.values():
        players, lesson = plan.named_players(), plan.chosen_lesson(Library())
        names = tuple(player.name for player in players)
        for chance in map(Random, count(3)):
            deal = registry.GAMES[plan.game].deal(lesson, names, chance)
            game, moves = kind_of(deal).start(deal), []
            while (seat := game.to_play) is not None:
                if seat == 0 and stop and stop(game.view(0)):
                    break
                moves.append(game.play(kind_of(deal).bots["medium"](game.view(seat), chance)))
            if (game.to_play is None) == (stop is None):
                break
        game_id = OpenTables(database).seat(lesson.title, deal, players, [plan.help] * len(names))
        add_moves(database, game_id, 1, moves, game.to_play is None)


def save_practice(database: Database) -> None:
    """By someone who is surer of chords with no sharps or flats."""
    chance = Random(0)
    for name in ("all-triads", "five-sevenths"):
        questions = questions_on(Library().find(name), SPELL, 90, chance)
        drill = Drill(database, current_person(database), questions, "chart", None)
        while not drill.finished:
            notes = drill.question.chord.notes
            if chance.random() < 0.15 * sum(abs(note.accidental) for note in notes):
                drill.give_up()
            else:
                drill.answer(" ".join(map(str, notes)))
            drill.next()


@contextmanager
def classmates(app: RunningApp) -> Iterator[None]:
    """Students with no browser. They need a thread, since Playwright has this one's event loop."""
    dismissed = threading.Event()

    async def attend() -> None:
        pages = [await Device(app).open(app.join_path) for _ in CLASSMATES]
        for page, name in zip(pages, CLASSMATES, strict=True):
            await page.type_into("Your name", name)
            await page.tap("^Join$")
        await asyncio.to_thread(dismissed.wait)

    with ThreadPoolExecutor(1) as thread:
        attending = thread.submit(asyncio.run, attend())
        try:
            yield
        finally:
            dismissed.set()
        attending.result()
