"""Sets up games for tests."""

import asyncio
import json
from collections import Counter
from pathlib import Path

from support.fifths import moved, pitch_class
from woodshed.games.squeeze import records
from woodshed.games.squeeze.game import Squeeze
from woodshed.games.squeeze.rules import SqueezeOptions, full_deck
from woodshed.lessons.lesson import Lesson, chord_grid
from woodshed.play import band, driver
from woodshed.play.game_music import Turn
from woodshed.play.plan import Player
from woodshed.play.registry import GAMES
from woodshed.store.record import parse_record
from woodshed.theory.symbols import parse_symbol, parse_type

SQUEEZE, TAKE = "squeeze", "take-the-a-chord"
RECORDS = Path(__file__).parents[1] / "tests" / "records"
EXAMPLE_CHORDS = {
    f"{colour} {letter}": letter + suffix
    for colour, suffix in (("red", "maj7"), ("yellow", "m7"), ("green", "7"))
    for letter in "ABCDEFG"
}
EXAMPLE_MOVES = json.loads((RECORDS / "take-two-players.json").read_text())["moves"]
EXAMPLE_SOLOS = (6, 26, 30)  # the moves that start an improvisation, counted from 1
_ON_C = {"red": "C E G B", "yellow": "C Eb G Bb", "green": "C E G Bb"}


def example_pitches(card):
    """The pitch classes of its chord."""
    colour, letter = card.split()
    return set(map(pitch_class, moved(_ON_C[colour].split(), letter)))


def rules_for(types="", chords="", **options):
    grid = chord_grid([parse_type(name) for name in types.split()], "common")
    listed = tuple(parse_symbol(symbol) for symbol in chords.split())
    return records.rules_for(Lesson("Test", grid + listed, options=(SqueezeOptions(**options),)))


def stacked_deck(rules, *hands, stock=""):
    """A whole deck that deals these five-card hands, with these cards on top of the stock."""
    top = [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]
    top += stock.split()
    return [*top, *(Counter(full_deck(rules.chords.pitches)) - Counter(top)).elements()]


def position(rules, *hands, stock="", moves=""):
    """A game with just these cards in it, after these moves."""
    game = Squeeze(
        rules,
        hands=[hand.split() for hand in hands],
        stock=stock.split()[::-1],
        scores=[0] * len(hands),
        size=rules.chords.sizes[0],
    )
    for move in moves.split():
        game.play(move)
    return game


def take_example(players, **setup):
    """The deal of the two-player example."""
    fields = json.loads((RECORDS / "take-two-players.json").read_text())
    fields |= {"players": players, "moves": [], "card_chords": [EXAMPLE_CHORDS] * 3}
    return parse_record(json.dumps(fields | setup))


def improvising_decks():
    """Red A and then yellow A start an improvisation, over Amaj7 and Am7."""
    swap = {"red E": "yellow A", "yellow A": "red E"}
    decks = take_example([]).setup["decks"]
    return [[swap.get(card, card) for card in deck] for deck in decks]


def deal_for_class(open_tables, game, *names, helps=None, timer=None, spell_to_play=False):
    """A name is a new student, and None is a bot."""
    write = open_tables.database.write
    write("INSERT INTO classes (name, created_at) VALUES ('Class', 0)")
    write("INSERT INTO meetings (class_id, started_at) VALUES (1, 0)")
    activity = write(
        "INSERT INTO activities (meeting_id, kind, title, lesson, started_at)"
        " VALUES (1, ?, 'Test', '', 0)",
        game,
    )
    student = "INSERT INTO people (name, class_id) VALUES (?, 1)"
    players = [Player(n, person_id=write(student, n)) if n else Player(bot="easy") for n in names]
    lesson = Lesson("Test", chord_grid([parse_type("m7")], "common"), timer=timer)
    kind = GAMES[game]
    lesson = kind.with_options(lesson, dict.fromkeys(kind.class_options, spell_to_play))
    return open_tables.deal(game, lesson, players, helps or ["learn"] * len(names), activity)


def hurry(monkeypatch):
    """No driver rests between moves."""
    monkeypatch.setattr(band.Band, "turn", Turn(seconds=0))
    monkeypatch.setattr(driver, "_SETTLING_SECONDS", 0)
    monkeypatch.setattr(driver, "_RETRY_SECONDS", 0.01)


async def until(condition):
    async with asyncio.timeout(45):
        while not condition():
            await asyncio.sleep(0.005)
