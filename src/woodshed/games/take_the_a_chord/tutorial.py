"""The tutorial of Take the A Chord."""

from woodshed.games.take_the_a_chord.cards import Card, full_deck
from woodshed.games.take_the_a_chord.harmony import diatonic
from woodshed.games.take_the_a_chord.records import record_of
from woodshed.play.tutorial import Tutorial, stacked_deck
from woodshed.theory.keys import parse_key

# Each trick in the order played, with the seat that leads it.
_TRICKS = (
    (0, "red D", "red F", "red A"),
    (0, "yellow B", "yellow E", "yellow G"),
    (1, "green F", "green A", "green G"),
    (1, "yellow F", "yellow A", "yellow C"),
    (0, "red B", "red E", "red G"),
    (1, "green B", "green D", "blue B"),
    (0, "yellow D", "blue D", "blue G"),
    (1, "blue E", "blue F", "green C"),
)


def tutorial() -> Tutorial:
    players = ("You", "Sax", "Horn")
    hands = [
        [Card(*cards[(seat - leader) % 3].split()) for leader, *cards in _TRICKS]
        for seat in range(3)
    ]
    deck = stacked_deck(hands, [Card("blue", "C")], full_deck(3))
    return Tutorial(
        record_of(players, [deck] * 3, diatonic(3, 1, parse_key("C"))),
        tuple(card for _, *cards in _TRICKS for card in cards),
        {
            0: "The strongest letter wins a trick. C is the top letter, and each next one "
            "round the circle is weaker. Lead red D.",
            3: "D beat F and A. But you want three tricks, no more: see your curve. Lose one on "
            "purpose, with yellow B.",
            8: "You must follow the colour that was led, if you can. Sax led green, so play green "
            "G.",
            11: "Win with the top letter and you take the spotlight, which counts as one more "
            "trick. Play yellow C.",
            12: "Two tricks and the spotlight make three, worth 30. A fourth would cost 20, so "
            "stay low: lead red B.",
            17: "You may always match a letter in the trick, in any colour. Match the first "
            "card's from last place to improvise: blue B.",
            18: "That trick is set aside: the next winner takes it too, with 15 points. You lead "
            "again. Play yellow D.",
            23: "The Ds tied, so trump (blue) won. A repeated letter goes to the top, which makes "
            "C the weakest. Play green C.",
            24: "Three tricks, and 30 points! A game is three such rounds, and the most points "
            "wins.",
        },
    )
