from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from woodshed.games.take_the_a_chord.cards import Card, card_named, full_deck
from woodshed.games.take_the_a_chord.coach import preview, refusal
from woodshed.games.take_the_a_chord.game import KeyChanged, Played, SetAside, TakeTheAChord, Won
from woodshed.games.take_the_a_chord.harmony import by_colour, diatonic
from woodshed.games.take_the_a_chord.narration import another_trick, news
from woodshed.games.take_the_a_chord.records import shuffled_decks
from woodshed.lessons.library import Library
from woodshed.play.game import IllegalMoveError
from woodshed.theory.keys import parse_key
from woodshed.theory.symbols import parse_symbol

NAMES = ("North", "East", "South", "West")


def after(*tricks, players=4, turned_up="blue E", spare=1):
    """Plays these tricks from seat 0. Each player is handed a card just as they need it."""
    game = TakeTheAChord(players, [full_deck(players)] * 3)
    game.turned_up = card_named(turned_up)
    game.key = game.turned_up.letter
    filler = Card("purple", "A")
    game.hands = [[filler] * (len(tricks) + spare) for _ in range(players)]
    for name in ", ".join(tricks).split(", "):
        game.hands[game.to_play][0:1] = [card_named(name)]
        game.play(name)
    return game


@pytest.mark.parametrize(
    ("trick", "winner", "key", "leader", "spotlight", "sentence"),
    [
        (
            "red D, red G, green F, red A",
            2,
            "E",
            2,
            None,
            "South won with green F: F was the strongest letter, counting from E.",
        ),
        (
            "red D, red E, red C, red A",
            1,
            "E",
            1,
            1,
            "East won with red E, taking the spotlight: E is the top letter.",
        ),
        (
            "red D, red G, blue G, red A",
            2,
            "G",
            2,
            None,
            "South won with blue G: the Gs tied, and blue is trump. South repeated G, which "
            "makes it the top letter and takes the lead.",
        ),
        (
            "red D, red G, red A, green G",
            1,
            "G",
            3,
            None,
            "East won with red G: the Gs tied with no trump, and it came first. West repeated G, "
            "which makes it the top letter and takes the lead.",
        ),
        (
            "red C, red F, green C, green F",
            1,
            "C",
            2,
            None,
            "East won with red F: the Fs tied with no trump, and it came first. South repeated C, "
            "which makes it the top letter and takes the lead.",
        ),
    ],
)
def test_who_wins_who_leads_and_why(trick, winner, key, leader, spotlight, sentence):
    game = after(trick)
    assert (game.tricks.index(1), game.key, game.to_play, game.spotlight) == (
        winner,
        key,
        leader,
        spotlight,
    )
    assert news(game.events, NAMES) == sentence


def test_improvisations_chain_and_change_nothing_until_they_are_won():
    game = after("red E, red A, red B, green E", "yellow C, yellow A, yellow B, blue C")
    assert (game.tricks, game.key, game.spotlight, game.to_play) == ([0] * 4, "E", None, 2)
    game = after(
        "red E, red A, red B, green E",
        "yellow C, yellow A, yellow B, blue C",
        "green A, green F, green B, green C",
    )
    assert (game.tricks, game.bonuses) == ([0, 0, 0, 3], [0, 0, 0, 30])


def test_with_two_players_a_trick_set_aside_changes_the_key():
    game = after("red B, green B", players=2, turned_up="yellow E")
    assert (game.key, game.to_play, game.set_aside) == ("B", 1, 1)


def test_the_last_trick_is_never_set_aside_and_the_spotlight_counts_as_a_trick():
    game = after("red E, red A, red B, green E", spare=0)
    assert (game.scores, game.round, game.to_play, game.spotlight) == ([20, 0, 0, 0], 1, 1, None)


def test_a_refused_card_says_which_rule_it_breaks():
    game = after("red D, red G")
    game.hands[2] = [Card("red", "A"), Card("blue", "G"), Card("blue", "A")]
    assert game.legal_moves() == ["blue G", "red A"]
    assert refusal(game.view(2), Card("blue", "A")) == (
        "You hold red, so you must follow red, or else play a letter that is already in the "
        "trick: D or G."
    )
    with pytest.raises(IllegalMoveError, match="must follow"):
        game.play("blue A")


@pytest.mark.parametrize(
    ("standing", "words"),
    [
        ({}, "A first trick would lift your round from 0 to 10 points."),
        (
            {"tricks": (2, 0)},
            "One more trick would lift your round from 20 to 30 points, the best.",
        ),
        (
            {"tricks": (2, 0), "spotlight": 0},
            "One more trick would drop your round from 30 to 10 points.",
        ),
        (
            {"tricks": (5, 0), "bonuses": (0, 15)},
            "One more trick would drop your round from 0 to −10 points.",
        ),
        (
            {"tricks": (3, 0), "bonuses": (15, 0)},
            "One more trick would drop your round from 45 to 25 points.",
        ),
        (
            {"tricks": (1, 0), "set_aside": 1},
            "The next trick, with the one set aside, would lift your round from 10 to 45 points.",
        ),
        (
            {"tricks": (3, 0), "set_aside": 2},
            "The next trick, with the 2 set aside, would drop your round from 30 to 20 points.",
        ),
        (
            {"tricks": (2, 0), "hand": (Card("red", "C"),)},
            "One more trick would lift your round from 20 to 30 points, the best. "
            "With the spotlight: 10.",
        ),
        (
            {"tricks": (1, 0), "hand": (Card("red", "C"),), "spotlight": 0},
            "One more trick would lift your round from 20 to 30 points, the best.",
        ),
        ({"points": (7,) * 10}, "A first trick would leave your round at 7 points."),
        (
            {"points": tuple(range(10)), "tricks": (2, 0)},
            "One more trick would lift your round from 2 to 3 points.",
        ),
        ({"tricks": (3, 0), "to_play": None}, "This round brought you 30 points."),
    ],
)
def test_what_another_trick_would_do(standing, words):
    dealt = TakeTheAChord(2, shuffled_decks(2, Random(0))).view(0)
    assert another_trick(replace(dealt, **{"key": "C", "hand": ()} | standing), 0) == words


def playing(players, seed):
    chance = Random(seed)
    game = TakeTheAChord(players, shuffled_decks(players, chance))
    for _ in range(3 * players * (6 if players == 2 else 8)):
        yield game
        game.play(chance.choice(game.legal_moves()))
    assert game.to_play is None


GAMES = given(st.integers(2, 4), st.integers(0, 10**6))


@settings(max_examples=40)
@GAMES
def test_every_game_ends_with_no_card_or_trick_lost(players, seed):
    for game in playing(players, seed):
        played = [e.card for e in game.events if isinstance(e, Played) and e.round == game.round]
        dealt = game.decks[game.round][: players * (6 if players == 2 else 8)]
        assert Counter(sum(game.hands, played)) == Counter(dealt)
        assert sum(game.tricks) + game.set_aside == len(played) // players
        assert news(game.events, NAMES)


@settings(max_examples=20)
@GAMES
def test_no_view_shows_a_hidden_card(players, seed):
    chance = Random(seed)
    for game in playing(players, seed):
        for seat in (None, *range(players)):
            twin = game.copy()
            twin.decks = shuffled_decks(players, chance)
            twin.hands = [
                hand if n == seat else chance.sample(twin.decks[0], len(hand))
                for n, hand in enumerate(game.hands)
            ]
            assert twin.view(seat) == game.view(seat)


@settings(max_examples=25)
@GAMES
def test_a_card_does_what_it_said_it_would(players, seed):
    for game in playing(players, seed):
        view = game.view(game.to_play)
        for move in view.legal if len(view.trick) == players - 1 else ():
            said, twin = preview(view, card_named(move)), game.copy()
            twin.play(move)
            events = twin.events[len(game.events) :]
            mine = [e for e in events if isinstance(e, Won) and e.winner.seat == view.seat]
            changed = [e for e in events if isinstance(e, KeyChanged) and e.old != e.new]
            assert (said == "starts an improvisation") == isinstance(events[1], SetAside)
            assert said.startswith("wins") == bool(mine)
            assert ("spotlight" in said) == any(won.takes_spotlight for won in mine)
            assert "top goes" not in said or said.endswith(changed[0].new)


def symbols(harmony, colour, round_number=0):
    return " ".join(
        harmony.chord(round_number, Card(colour, letter)).symbol for letter in "ABCDEFG"
    )


@pytest.mark.parametrize(
    ("key", "chords"),
    [
        ("Bb major", "Am7b5 Bbmaj7 Cm7 Dm7 Ebmaj7 F7 Gm7"),
        ("C minor", "Abmaj7 Bdim7 Cm7 Dm7b5 Ebmaj7 Fm7 G7"),
        ("G# minor", "A#m7b5 Bmaj7 C#m7 D#7 Emaj7 F##dim7 G#m7"),
    ],
)
def test_the_diatonic_harmony(key, chords):
    harmony = diatonic(4, 0, parse_key(key))
    assert symbols(harmony, "red") == symbols(harmony, "purple", 2) == chords


def test_by_colour_with_no_lesson():
    harmony = by_colour(4, 0)
    assert [harmony.chord(0, card).symbol for card in full_deck(4)[6::7]] == [
        "Gmaj7",
        "Gm7",
        "G7",
        "Gm7b5",
        "Gdim7",
    ]
    assert len({symbols(by_colour(2, seed), "green", n) for seed in range(3) for n in range(3)}) > 1


def test_by_colour_takes_types_and_accidentals_from_the_lesson():
    chords = [parse_symbol(symbol) for symbol in ("Bb6", "F#m", "Gb6", "G#m")]
    assert symbols(by_colour(3, 0, chords, parse_key("Eb")), "green") == "Ab6 Bb6 C6 D6 Eb6 F6 G6"
    drawn = {symbols(by_colour(3, seed, chords), "blue") for seed in range(12)}
    assert drawn == {"Am Bbm Cm Dm Em F#m Gbm", "Am Bbm Cm Dm Em F#m G#m"}


def test_the_letter_is_the_root_even_where_the_type_takes_a_key():
    harmony = by_colour(2, 0, [parse_symbol("C German")])
    assert " ".join(map(str, harmony.chord(0, Card("red", "A")).notes)) == "Ab C Eb F#"


def test_a_lessons_remote_roots_are_not_dealt_with_its_other_types():
    chords = Library().find("five-sevenths").chords
    dealt = {chord for seed in range(5) for chord in by_colour(4, seed, chords).rounds[0].values()}
    assert dealt <= set(chords)
