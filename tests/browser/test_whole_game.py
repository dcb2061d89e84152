import json
import math
import re
from pathlib import Path

from support.driving import PHONE, TALL
from support.fifths import pitch_class
from support.running import woodshed

KEYS = {"C": "C", "C#": "C sharp or D flat", "D": "D", "D#": "D sharp or E flat", "E": "E"}
KEYS |= {"F": "F", "F#": "F sharp or G flat", "G": "G", "G#": "G sharp or A flat", "A": "A"}
KEYS |= {"A#": "A sharp or B flat", "B": "B"}


def cards_in_hand(tab):
    return sorted(re.findall(r'button "Play ([^,"]+(?:, \d+ cards)?)', tab.labels()))


def take_turn(tab):
    """Asks for a hint once the help has faded, and plays a card that is lit, or else none."""
    if tab.button("Hint").is_enabled():
        tab.press("h")
        tab.until(tab.button("Hint").is_disabled)
    before, hand = tab.labels(), cards_in_hand(tab)
    lit = tab.page.get_by_role("button", name=re.compile(", fits$"), disabled=False)
    if not lit.count():
        if "draw" not in (none_fits := tab.button(re.compile("^No card fits"))).inner_text():
            hand = None  # a pass leaves it as it is
        none_fits.click()
    elif "wild" not in lit.first.inner_text():
        lit.first.click()
    else:
        on_table = tab.button(re.compile("^Hear the table")).inner_text().partition(": ")[2]
        chord = tab.button(re.compile("^Hear . .*major:")).first.inner_text().partition(": ")[2]
        (missing,) = pitches_named(chord) - pitches_named(on_table)
        lit.first.click()
        tab.tap(f"Call it {list(KEYS.values())[missing]}")
    tab.until(lambda: tab.labels() != before and cards_in_hand(tab) != hand)


def pitches_named(spoken):
    written = spoken.replace(" flat", "b").replace(" sharp", "#")
    return {pitch_class(note) for note in written.split()}


def tables_after_each_card(record):
    """Worked out from the moves alone. Every chord has three notes."""
    table, passes, drew = [], 0, False
    for move in record["moves"]:
        if move == "pass":
            passes += not drew
            if passes == len(record["players"]):
                table, passes = [], 0
        elif move != "draw":
            table, passes = [*table, pitch_class(move.rpartition("=")[2])], 0
            yield set(table)
            table = table if len(table) < 3 else []
        drew = move == "draw"


def test_a_whole_game_on_a_phone_with_every_card_heard(site, open_tab):
    """On the site, the harder host: its one thread has both the bots and the screen."""
    tab = open_tab(site, TALL, "/settings", reduced_motion="no-preference", listening=True)
    tab.tap("Fast")
    tab.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    tab.button("Show the volume").wait_for()  # the narrow layout
    tab.tap("Back")
    tab.tap("Play Squeeze")
    tab.see("Your turn: lead")
    for _ in range(200):
        tab.see(re.compile("Your turn|right first time"))
        if tab.button("Play again").count():
            break
        take_turn(tab)
    tab.see("100% right first time")

    with tab.page.expect_download() as download:
        tab.tap("Record")
    path = Path(download.value.path())
    report = json.loads(woodshed("replay", path, "--json").stdout)
    assert report["over"]
    tab.see(f"You: {report['scores'][0]} point")

    tables = list(tables_after_each_card(json.loads(path.read_text())))
    assert tab.ear.count() == len(tables)
    assert sum(len(table) == 3 for table in tables) == len(report["spelled"]) > 3
    onsets = [-math.inf, *map(tab.ear.onset, range(len(tables))), math.inf]
    cards = chords = 0
    for index, table in enumerate(tables):
        # A card cannot be named if the next cuts it short, or if the last table's notes ring on.
        last, onset, following = onsets[index : index + 3]
        if onset - last > (0.45 if len(table) > 1 else 3) and following - onset > 0.3:
            cards += 1
            assert tab.ear.table(index, 0, 0.3) == table
        if len(table) == 3 and following - onset > 1.9:
            chords += 1
            voiced = tab.ear.pitches(index, 1.5, 1.9)
            assert {key % 12 for key in voiced} == table
            assert {(key - min(voiced)) % 12 for key in voiced} == {0, 4, 7}
    assert cards > len(tables) / 4 and chords > 1
    assert [reply.url for reply in tab.answered if reply.status >= 400] == []

    tab.tap("Step through")
    tab.see("The cards are dealt")
    tab.tap("Last turn")
    tab.see(re.compile("won|tied"))
