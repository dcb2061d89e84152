"""A MIDI keyboard and a synth on the page's own computer."""

import re
from contextlib import closing
from pathlib import Path

import pytest

from support.dealing import improvising_decks, rules_for, take_example
from support.driving import PHONE, TALL
from support.hosts import on_both_hosts
from woodshed.play.open_tables import OpenTables
from woodshed.play.plan import Player
from woodshed.practice.preferences import prefer
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.games import add_moves
from woodshed.store.profiles import current_person
from woodshed.store.settings import Settings, save_settings

FAKE_MIDI = Path(__file__).with_name("fake_midi.js").read_text()
NOTE_OFF, NOTE_ON = 0x80, 0x90
PEDAL_DOWN, PEDAL_UP = [0xB0, 64, 127], [0xB0, 64, 0]
C_MAJOR_7 = [48, 60, 64, 67, 71]


@pytest.fixture
def open_with_midi(open_tab):
    def open_with_midi(app, path, is_allowed=True, **options):
        allowed = ["midi", "midi-sysex"] * is_allowed
        options |= {"scripts": [FAKE_MIDI], "host": "127.0.0.1", "permissions": allowed}
        return open_tab(app, path=path, **options)

    return open_with_midi


def send(tab, *messages):
    tab.page.evaluate("(messages) => messages.forEach(midi.play)", list(messages))


def down(*pitches):
    return [[NOTE_ON, pitch, 80] for pitch in pitches]


def up(*pitches):
    return [[NOTE_OFF, pitch, 64] for pitch in pitches]


def wait_for_keyboard(tab, tabs=1):
    """Until that many tabs have been told to listen to it, as each then asks for a lock.

    A site holds another, which is named after its address.
    """
    asking = """navigator.locks.query().then(({held, pending}) =>
      [held, pending].map((locks) => locks.filter(({name}) => !name.includes("://")).length))"""
    tab.until(lambda: tab.page.evaluate(asking) == [1, tabs - 1])


def test_keys_sound_with_no_server_hold_with_the_pedal_and_let_go(start_app, open_with_midi):
    app = start_app()
    tab = open_with_midi(app, "/settings", size=TALL, is_allowed=False, listening=True)
    tab.tap("Connect a MIDI keyboard")
    tab.see("Connected to Test Keys.")
    wait_for_keyboard(tab)
    with app.frozen():
        send(tab, PEDAL_DOWN, *down(48, 64), *up(48, 64))
        assert tab.ear.pitches(0, 0.7, 1.1) == {48, 64}
    send(tab, PEDAL_UP)
    tab.ear.wait_for_silence()

    send(tab, *down(36))
    tab.see("Held: C 2")
    assert not tab.ear.is_silent()
    tab.page.evaluate("midi.unplug()")
    tab.ear.wait_for_silence()
    tab.see("No keys are held.")
    tab.see("No keyboard is plugged into this device.")
    assert tab.ear.count() == 2  # the server has sounded none of them again


def test_a_chosen_output_plays_and_its_echo_is_not_taken_for_keys(start_app, open_with_midi):
    def sent(kind):
        return [key for status, key, *_ in tab.page.evaluate("midi.sent") if status == kind]

    tab = open_with_midi(start_app(), "/settings", size=TALL, listening=True)
    tab.tap("Test Synth")
    tab.button("Play too").wait_for()
    wait_for_keyboard(tab)
    tab.page.evaluate("midi.isLoopedBack = true")
    tab.tap("Play a test chord")
    tab.page.wait_for_function(
        "() => midi.sent.filter(([status]) => status === 0x80).length >= 10 && !midi.inFlight"
    )
    assert sent(NOTE_ON) == C_MAJOR_7 * 2  # a key that was heard would have been played as well
    assert sorted(sent(NOTE_OFF)) == sorted(C_MAJOR_7 * 2)
    send(tab, *down(62))
    tab.see(re.compile("Held: D 4$"))
    assert (sent(NOTE_ON)[10:], tab.ear.count()) == ([62], 0)


def test_one_keyboard_plays_only_the_later_of_two_tabs(start_app, open_with_midi):
    app = start_app()
    first = open_with_midi(app, "/settings", listening=True)
    wait_for_keyboard(first)
    second = open_with_midi(app, "/settings", listening=True, context=first.context)
    wait_for_keyboard(second, tabs=2)
    for tab in (first, second):
        send(tab, *down(60))
    second.see("Held: C 4")
    assert (first.ear.count(), second.ear.count()) == (0, 1)

    second.page.close()
    wait_for_keyboard(first)
    send(first, *down(62))
    first.see(re.compile("Held: D 4$"))


@on_both_hosts
def test_a_key_plays_a_card_and_a_chord_answers_a_drill(deal, start_host, open_with_midi, tmp_path):
    deal(rules_for("m7"), [Player("You"), Player("Friend")], "D A F# B B", "F G G G E")
    (lessons := tmp_path / "data" / "lessons").mkdir()
    (lessons / "one.toml").write_text('title = "One"\nchords = ["C7"]')
    with closing(Database(tmp_path / "data" / FILE_NAME)) as database:
        prefer(database, current_person(database), lesson="my-one")
    tab = open_with_midi(start_host(), "/game/1", size=PHONE, listening=True)
    tab.tap("Show my cards")
    tab.button("Play D, fits").wait_for()
    wait_for_keyboard(tab)
    send(tab, *down(38), *up(38))
    tab.see("Pass the device to Friend")
    assert tab.ear.pitches(0) == {62}  # the card sounds, and not the key

    tab.open("/practice/play")
    wait_for_keyboard(tab)
    send(tab, *down(48, 64, 67, 70))
    tab.see("Right. C dominant 7")


@on_both_hosts
def test_a_solo_keeps_a_key_with_its_velocity(start_host, open_with_midi, tmp_path):
    players = [Player("Sax", "easy"), Player("You")]
    (tmp_path / "data").mkdir()
    with closing(Database(tmp_path / "data" / FILE_NAME)) as database:
        record = take_example(["Sax", "You"], decks=improvising_decks())
        OpenTables(database).seat("Test", record, players, ["learn"] * 2)
        add_moves(database, 1, 1, ["red A"], finished=False)
        save_settings(database, Settings(groove="ballad", tempo=60))
    tab = open_with_midi(app := start_host(), "/game/1")
    tab.tap(re.compile("^Play yellow A,"))
    tab.tap("Take the solo")
    tab.see(re.compile("^Play over A major 7"))
    send(tab, [NOTE_ON, 73, 101])
    tab.see("Play over A minor 7")
    send(tab, *up(73))
    tab.page.keyboard.press("n")
    tab.see("Your solo is kept")
    record = app.record()
    assert [note[2:] for solo in record["solos"] for note in solo["notes"]] == [[73, 101]]


def test_a_plain_http_address_says_why_it_has_no_midi(start_app, open_tab):
    app = start_app("class")
    tab = open_tab(app, PHONE, app.join_path)
    tab.type_into("Your name", "Sam")
    tab.tap("Join")
    tab.tap("Have a MIDI keyboard?")
    tab.see("This address is plain http, so play on the screen")
    assert tab.button("Connect a MIDI keyboard").count() == 0
