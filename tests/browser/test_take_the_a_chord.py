import json
import re
from contextlib import closing
from pathlib import Path

import mido
import pytest

from support.dealing import (
    EXAMPLE_CHORDS,
    EXAMPLE_MOVES,
    EXAMPLE_SOLOS,
    example_pitches,
    improvising_decks,
    take_example,
)
from support.driving import PHONE
from support.fifths import pitch_class
from support.hosts import on_both_hosts
from support.running import woodshed
from woodshed.play.open_tables import OpenTables
from woodshed.play.plan import Player
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.games import add_moves
from woodshed.store.settings import Settings, save_settings


@pytest.fixture
def deal_example(tmp_path):
    def deal(players, settings=None, **setup):
        (tmp_path / "data").mkdir()
        with closing(Database(tmp_path / "data" / FILE_NAME)) as database:
            record = take_example([player.name for player in players], **setup)
            OpenTables(database).seat("Test", record, players, ["learn"] * 2)
            save_settings(database, settings or Settings(speed="fast"))
        return EXAMPLE_CHORDS

    return deal


def play(tab, card):
    tab.tap(re.compile(f"^Play {card},"))


def test_the_last_tricks_with_an_improvisation_and_every_card_heard(
    deal_example, start_app, open_tab, tmp_path
):
    """tests/ui/test_take_screen.py plays the same game from its start."""
    chords, already = deal_example([Player("North"), Player("East")]), 29
    with closing(Database(tmp_path / "data" / FILE_NAME)) as database:
        add_moves(database, 1, 1, EXAMPLE_MOVES[:already], finished=False)
    tab = open_tab(start_app(), PHONE, "/game/1", listening=True)
    for number, card in enumerate(EXAMPLE_MOVES[already:], already + 1):
        tab.button(re.compile(f"^Play {card},|^Show my cards")).wait_for()
        if tab.button("Show my cards").count():
            tab.tap("Show my cards")
        tab.ear.wait_for_silence(within=20)  # or the last card may ring on into this one
        heard = tab.ear.count()
        play(tab, card)
        keys = tab.ear.pitches(heard, band=True)
        assert {key % 12 for key in keys} == example_pitches(card)
        assert min(keys) % 12 == pitch_class(card[-1])
        if number in EXAMPLE_SOLOS:
            tab.see(re.compile(f"solo.*, over .*{chords[card]}"))
            tab.ear.wait_for(heard + 2)
            assert not tab.ear.is_silent()
            tab.tap("Skip")
            tab.button("Skip").wait_for(state="detached")
            tab.ear.wait_for_silence()
    tab.see("North won")
    tab.see("North: 30 points")
    tab.see("East: 25 points")
    assert [reply.url for reply in tab.answered if reply.status >= 400] == []

    tab.page.set_viewport_size({"width": 1366, "height": 768})
    tab.button("Louder").wait_for()  # the wide layout, so that the next tap lands on it
    heard = tab.ear.count()
    tab.tap("Hear the set")
    tab.ear.wait_for(heard + 1)
    assert not tab.ear.is_silent()
    tab.tap("Stop")
    tab.ear.wait_for_silence()
    with tab.page.expect_download() as download:
        tab.tap("MIDI")
    markers = [m.text for m in mido.MidiFile(download.value.path()) if m.type == "marker"]
    assert [m for m in markers if ": " in m] == [f"{c}: {chords[c]}" for c in EXAMPLE_MOVES]
    assert markers.count("improvisation") == len(EXAMPLE_SOLOS)
    with tab.page.expect_download() as download:
        tab.tap("Record")
    assert json.loads(woodshed("replay", Path(download.value.path()), "--json").stdout)["over"]
    tab.tap("Step through")
    tab.tap("Next")
    tab.see("North played red A")


def test_the_tutorial_teaches_a_round_against_bots(start_app, open_tab):
    tab = open_tab(start_app(), PHONE, "/tutorial")
    tab.tap("Learn Take the A Chord")
    cards = ["red D", "yellow B", "green G", "yellow C", "red B", "blue B", "yellow D", "green C"]
    for step, card in enumerate(cards, 1):
        tab.see(f"Step {step} of 9")
        if step == 3:
            play(tab, "red B")
            tab.see("You hold green, so you must follow green")
        if step == 5:
            tab.see("2 tricks + spotlight worth 30")
            tab.see("One more trick would drop your round from 30 to 10 points.")
        if step == 7:
            tab.see("The band's solo for you")
            tab.tap("Skip")
            tab.see("1 set aside, +15")
        if step == 8:
            tab.see("The top letter is D. Strongest first: D, E, F, G, A, B, C")
        play(tab, card)
    tab.tap("Play a real game")
    tab.see("was turned up")
    tab.tap("Hint")
    tab.see("Hint: ")
    assert tab.button(re.compile(", suggested$")).count() == 1


@on_both_hosts
def test_spell_to_play(deal_example, start_host, open_tab):
    deal_example([Player("You"), Player("Sax", "hard")], spell_to_play=True)
    tab = open_tab(start_host(), PHONE, "/game/1", listening=True)
    play(tab, "yellow E")
    tab.see("Spell Em7: 4 notes")
    for key in ("Note E", "Note G", "Sharpen it", "Note B", "Note D", "Play it"):
        tab.tap(key)
    tab.see("E minor 7 is E G B D. G sharp would make the third major.")
    for key in "edbg":
        tab.page.keyboard.press(key)
    tab.see("E D B G")
    tab.press("n")
    tab.see("You: 0 points")
    tab.ear.wait_for(2)
    tab.reload()
    tab.see(re.compile("won with|set aside"))


def test_a_question_earns_applause_that_outlasts_a_reload(deal_example, start_host, open_tab):
    chords = dict.fromkeys(EXAMPLE_CHORDS, "D5")  # only one question can be asked about it
    players = [Player("You"), Player("Sax", "hard")]
    deal_example(players, chord_questions=True, card_chords=[chords] * 3)
    tab = open_tab(start_host(), PHONE, "/game/1")
    tab.see("The band: piano, bass, drums and vibraphone")
    play(tab, "red A")
    tab.see("Which note completes D power: D ?")
    tab.tap("Answer A")
    tab.see("applause 1")
    tab.reload()
    tab.see("applause 1")
    assert not tab.button("Answer A").count()


def test_a_solo_is_taken_on_all_three_keyboards_and_kept(
    jack, keyboard, deal_example, start_app, open_tab
):
    slow = Settings(groove="ballad", tempo=60)
    deal_example([Player("Sax", "easy"), Player("You")], slow, decks=improvising_decks())
    app = start_app(env=jack.env)
    with closing(Database(app.folder / FILE_NAME)) as database:
        add_moves(database, 1, 1, ["red A"], finished=False)
    tab = open_tab(app, path="/game/1", listening=True)
    play(tab, "yellow A")
    tab.tap("Take the solo")
    tab.see(re.compile("^Play over A major 7: A C sharp E G sharp"))
    keyboard.press(73)
    keyboard.release(73)
    tab.page.keyboard.down("d")
    tab.tap(re.compile("^Key G sharp or A flat 4, lit G sharp"))
    tab.see("Play over A minor 7: A C E G")
    tab.button(re.compile("^Key G 4, lit G")).wait_for()
    tab.page.keyboard.up("d")
    tab.page.keyboard.press("n")
    tab.see("Your solo is kept")

    tab.reload()
    tab.tap("Last solo")
    tab.see("Your solo, over Amaj7, Am7")
    tab.ear.wait_for(1)
    record = app.record()
    (solo,) = record["solos"]
    assert (solo["move"], sorted(key for _, _, key, _ in solo["notes"])) == (2, [64, 68, 73])
    (beats_held,) = [length for _, length, key, _ in solo["notes"] if key == 64]
    assert beats_held > 0.5  # a key whose release is not heard lasts 0.4
    assert [reply.url for reply in tab.answered if reply.status >= 400] == []
