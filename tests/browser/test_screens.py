import re

from playwright.sync_api import expect

from support.hosts import on_both_hosts


def test_looking_up_and_charting_chords(start_app, open_tab):
    tab = open_tab(start_app(), listening=True)
    tab.tap_in_more("Chords")
    tab.type_into("A symbol", "Abm")
    tab.tap("Hear A flat minor: A flat C flat E flat")
    assert tab.ear.pitch_classes(0, 1.0, 1.5) == {8, 11, 3}
    tab.type_into("A symbol", "A# D F")
    tab.see("sounds like B flat")
    tab.type_into("A symbol", "Cmja7")
    tab.tap("Show Cmaj7")
    tab.see("Hear C major 7: C E G B")
    tab.tap("diminished")
    tab.tap("All 21")
    tab.see("Hear C flat diminished: C flat E double flat G double flat")

    cmaj7 = tab.ear.pitches(1, 1.1, 1.6)
    assert {key % 12 for key in cmaj7} == {0, 4, 7, 11}
    tab.tap("Mute")
    tab.button("Unmute").wait_for()
    tab.tap("Hear it again")
    tab.tap("Quieter")
    tab.see("Volume 3 of 5")
    assert tab.ear.count() == 2
    tab.tap("Hear it again")
    assert tab.ear.pitches(2, 1.1, 1.6) == cmaj7


@on_both_hosts
def test_a_menu_takes_the_arrow_keys_and_closes_with_its_screen(start_host, open_tab):
    tab = open_tab(start_host())
    items = tab.page.get_by_role("menuitem")

    def open_the_menu():
        tab.tap(re.compile("^Seat 2"))
        items.first.wait_for()
        tab.page.locator("html[data-menu]").wait_for(state="attached")

    tab.tap_in_more("Set up a game")
    open_the_menu()
    # The first goes to the item that is chosen, which is the easy bot.
    for key, place in (("ArrowDown", 1), ("ArrowDown", 2), ("ArrowUp", 1), ("ArrowUp", 0)):
        tab.press(key)
        expect(items.nth(place)).to_be_focused()
    tab.press("Enter")
    tab.see("Seat 2: Person")
    open_the_menu()
    tab.page.go_back()
    tab.see("Open Past games")
    assert items.count() == 0


@on_both_hosts
def test_setting_up_a_game_of_ones_own(start_host, open_tab):
    tab = open_tab(start_host())
    tab.tap_in_more("Settings")
    tab.see("Your device asks for less motion")
    tab.tap("Back")
    tab.tap_in_more("Set up a game")
    tab.tap("Pick my own")
    tab.tap("diminished")
    tab.tap("Remove seat 3")
    tab.type_into("Name 1", "Zoë")
    tab.tap("All the cards")
    tab.tap(re.compile("^Seat 2"))
    tab.page.get_by_role("menuitem", name="Hard bot").click()
    tab.see("Seat 2: Hard bot")
    tab.tap("Chart")
    tab.tap("Deal")
    tab.see("Zoë: 0 points, 27 cards, to play")
    tab.see("Sax, hard bot")
    tab.tap("Next page")
    tab.see("Hear C sharp diminished: C sharp E G")
    assert tab.button(re.compile(", fits")).count() == 0
    tab.open("/game/99")
    tab.see("There is no saved game number 99")
    tab.tap_in_more("Past games")
    tab.see("Under way: Zoë 0, Sax 0")
