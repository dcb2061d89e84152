"""Photographs every screen in a real browser, and remakes the README's picture.

Run it as `python -m scripts.screenshots [dark|light] [phone|chromebook|projector]...`.
"""

import re
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driving import CHROMEBOOK, PHONE, PROJECTOR, Tab, launch_chromium
from tests.running import RunningApp
from woodshed.games.catalogue import TAKE, kind_of
from woodshed.games.squeeze.rules import Options
from woodshed.lessons.library import Library
from woodshed.play.club import Club
from woodshed.play.plan import Plan, Player
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.games import add_moves
from woodshed.store.settings import Settings, save_settings

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "screenshots"
SIZES = {"phone": PHONE, "chromebook": CHROMEBOOK, "projector": PROJECTOR}
GO_TO = "(to) => { history.pushState(null, '', to); dispatchEvent(new PopStateEvent('popstate')); }"
FOUR = (Player("You"), Player(bot="easy"), Player(bot="medium"), Player(bot="hard"))

# Each game is played by medium bots until the first seat's view passes the test, or to its end.
GAMES: dict[str, tuple[Plan, Callable[[Any], object] | None]] = {
    "squeeze": (
        Plan(lesson="minor-sevenths", options=Options("any")),
        lambda view: (
            len(view.table) == 2
            and len(view.candidates) > 1
            and len(view.hand) > 4
            and view.legal[0] != "draw"
        ),
    ),
    "squeeze-27-cards": (
        Plan(lesson="five-sevenths", options=Options("any", "all", True), players=FOUR[:2]),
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
            TAKE, None, ("minor-major-13th", "altered-dominant"), players=FOUR, spell_to_play=True
        ),
        lambda view: view.trick[1:],
    ),
    "take-results": (Plan(TAKE, "white-key-sevenths", players=FOUR), None),
}
PATHS = {
    **{name: f"/game/{number}" for number, name in enumerate(GAMES, 1)},
    **{"squeeze-review": "/review/4", "take-review": "/review/7", "home": "/"},
    **{name: f"/{name}" for name in ("new", "chords", "history", "settings", "rules", "tutorial")},
    **{"lessons": "/lessons", "lesson": "/lessons/blues", "editor": "/lessons/blues/edit"},
}
# A tap that leads to one more thing to see.
TAPS = {
    "squeeze-27-cards": "^Play . sharp",
    "take-long-names": "^Play .*(win|ahead|loses)",
    "take": "^Hint",
    "new": "^Take the A",
    "editor": "^Settings$",
    "take-review": "^Last turn",
}


def save_games(folder: Path, theme: str) -> None:
    with closing(Database(folder / FILE_NAME)) as database:
        save_settings(database, Settings(theme=theme))
        for plan, stop in GAMES.values():
            players, lesson = plan.named_players(), plan.chosen_lesson(Library())
            names = tuple(player.name for player in players)
            for chance in map(Random, count(3)):
                deal = lesson.deal(plan.game, names, chance, plan.spell_to_play)
                game, moves = kind_of(deal).start(deal), []
                while (seat := game.to_play) is not None:
                    if seat == 0 and stop and stop(game.view(0)):
                        break
                    moves.append(game.play(kind_of(deal).bots["medium"](game.view(seat), chance)))
                if (game.to_play is None) == (stop is None):
                    break
            game_id = Club(database).seat(lesson.title, deal, players, [plan.help] * len(names))
            add_moves(database, game_id, 1, moves, game.to_play is None)


def photograph(tab: Tab, prefix: str) -> None:
    def snap(name: str) -> None:
        tab.page.mouse.move(0, 0)
        tab.page.wait_for_timeout(1800)
        tab.page.screenshot(path=FOLDER / f"{prefix}-{name}.png")

    for name, path in PATHS.items():
        tab.page.evaluate(
            GO_TO,
            path,
        )
        snap(name)
        if name in TAPS:
            tab.tap(re.compile(TAPS[name]))
            snap(f"{name}-tapped")


def make_readme_picture() -> None:
    laptop = Image.open(FOLDER / "dark-chromebook-squeeze.png")
    phone = Image.open(FOLDER / "dark-phone-take.png").resize((432, 768), Image.Resampling.LANCZOS)
    picture = Image.new("RGBA", (laptop.width + 16 + phone.width, laptop.height))
    picture.paste(laptop)
    picture.paste(phone, (laptop.width + 16, 0))
    picture.save(ROOT / "docs" / "screenshot.png", optimize=True)


def main(arguments: list[str]) -> None:
    theme = "light" if "light" in arguments else "dark"
    sizes = [name for name in SIZES if name in arguments] or list(SIZES)
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        save_games(Path(folder), theme)
        app, browser = RunningApp(folder), launch_chromium(playwright)
        try:
            for size in sizes:
                tab = Tab(
                    browser, app.port, SIZES[size], device_scale_factor=2 if size == "phone" else 1
                )
                photograph(tab, f"{theme}-{size}")
                tab.context.close()
        finally:
            print(app.stop()[1], end="", file=sys.stderr)
    if theme == "dark" and {"phone", "chromebook"} <= set(sizes):
        make_readme_picture()


if __name__ == "__main__":
    main(sys.argv[1:])
