"""Take the A Chord's part of a record: its score table, its decks and its chords."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from woodshed.errors import WoodshedError, quoted
from woodshed.games.take_the_a_chord.cards import (
    DEFAULT_POINTS,
    ROUNDS,
    Card,
    card_named,
    full_deck,
)
from woodshed.games.take_the_a_chord.game import TakeTheAChord, check_seats
from woodshed.games.take_the_a_chord.harmony import (
    HARMONIES,
    Harmony,
    by_colour,
    diatonic,
    from_lesson,
)
from woodshed.games.take_the_a_chord.options import TakeOptions, checked_points
from woodshed.games.take_the_a_chord.replies import replies_in
from woodshed.games.take_the_a_chord.solos import TakenSolo, solos_field, solos_in
from woodshed.lessons.lesson import Lesson
from woodshed.store.record import Record, RecordError, required
from woodshed.theory.chord import Chord
from woodshed.theory.keys import Key
from woodshed.theory.notes import Note
from woodshed.theory.own_types import OwnTypes, own_types_table

GAME = "take-the-a-chord"


def shuffled_decks(seats: int, chance: Random) -> list[list[Card]]:
    check_seats(seats)
    deck = full_deck(seats)
    return [chance.sample(deck, len(deck)) for _ in range(ROUNDS)]


def deal(lesson: Lesson, players: tuple[str, ...], chance: Random) -> Record:
    options, decks = lesson.options_of(TakeOptions), shuffled_decks(len(players), chance)
    harmony = harmony_for(lesson, len(players), chance.getrandbits(32))
    return record_of(
        players, decks, harmony, options.points, options.spell_to_play, options.chord_questions
    )


def harmony_for(lesson: Lesson, seats: int, seed: int) -> Harmony:
    if lesson.options_of(TakeOptions).harmony == "diatonic":
        return diatonic(seats, seed, lesson.key or Key(Note("C")))
    return from_lesson(seats, seed, lesson.chords, lesson.key)


def deal_again(record: Record, chance: Random) -> Record:
    harmony = replace(harmony_of(record), seed=chance.getrandbits(32))
    decks = shuffled_decks(len(record.players), chance)
    points, asks = start(record).points, record.setup.get("chord_questions") is True
    return record_of(record.players, decks, harmony, points, spells_to_play(record), asks)


def record_of(
    players: tuple[str, ...],
    decks: Sequence[Sequence[Card]],
    harmony: Harmony,
    points: Sequence[int] = DEFAULT_POINTS,
    spell_to_play: bool = False,
    chord_questions: bool = False,
) -> Record:
    setup = {
        "rules": {"points": list(points), "harmony": harmony.kind},
        "decks": [[str(card) for card in deck] for deck in decks],
        "card_chords": [
            {str(card): chord.symbol for card, chord in chords.items()} for chords in harmony.rounds
        ],
        "solo_seed": harmony.seed,
        "spell_to_play": spell_to_play,
        "chord_questions": chord_questions,
    }
    own = own_types_table(chord for chords in harmony.rounds for chord in chords.values())
    return Record(GAME, players, setup | ({"own_types": own} if own else {}))


def start(record: Record) -> TakeTheAChord:
    """The game as it was dealt."""
    points = checked_points(required(required(record.setup, "rules", dict), "points", list))
    game = TakeTheAChord(len(record.players), _decks(record), points)
    if record.setup.keys() & {"card_chords", "solo_seed", "solos"}:
        harmony_of(record)  # a fault in them should show now, and not when a card sounds
    replies_in(record)
    return game


def spells_to_play(record: Record) -> bool:
    return record.setup.get("spell_to_play") is True


def harmony_of(record: Record) -> Harmony:
    """A record that names no chords gets the usual ones, and always the same."""
    seats, setup = len(record.players), record.setup
    dealt = " ".join(str(card) for deck in _decks(record) for card in deck)
    seed = required(setup, "solo_seed", int) if "solo_seed" in setup else zlib.crc32(dealt.encode())
    if "card_chords" not in setup:
        return replace(by_colour(seats, seed), solos=solos_in(setup))
    if (kind := setup["rules"].get("harmony", HARMONIES[0])) not in HARMONIES:
        raise RecordError(f'"harmony" should be {" or ".join(HARMONIES)}, not {quoted(kind)}')
    rounds = required(setup, "card_chords", list)
    if len(rounds) != ROUNDS or not all(isinstance(chords, dict) for chords in rounds):
        raise RecordError(f'"card_chords" should be {ROUNDS} objects, one a round')
    own = OwnTypes(setup.get("own_types"))
    chords = tuple({card: _chord(c, card, own) for card in full_deck(seats)} for c in rounds)
    return Harmony(kind, chords, seed, solos_in(setup))


def with_solo(record: Record, solo: TakenSolo) -> Record:
    """It replaces any earlier take."""
    solos = solos_in(record.setup) | {solo.move: solo}
    return replace(record, setup=record.setup | {"solos": solos_field(solos.values())})


def _chord(chords: dict[str, Any], card: Card, own: OwnTypes) -> Chord:
    try:
        return own.parse_symbol(required(chords, str(card), str))
    except WoodshedError as error:
        raise RecordError(f'in "card_chords": {error}') from None


def _decks(record: Record) -> list[list[Card]]:
    decks = []
    for number, names in enumerate(required(record.setup, "decks", list), 1):
        if not isinstance(names, list):
            raise RecordError(f"deck {number} should be a list of cards")
        decks.append([_card(name, number) for name in names])
    return decks


def _card(name: object, deck_number: int) -> Card:
    if not isinstance(name, str) or (card := card_named(name)) is None:
        raise RecordError(
            f'deck {deck_number} holds {quoted(name)}, which is no card like "green G"'
        )
    return card
