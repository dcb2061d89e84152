"""The chord that each card stands for. It never changes the rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

from woodshed.games.take_the_a_chord.cards import LETTERS, ROUNDS, Card, colours_for, full_deck
from woodshed.games.take_the_a_chord.solos import TakenSolo
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.degrees import degree_between
from woodshed.theory.figures import NUMERALS
from woodshed.theory.keys import Key
from woodshed.theory.notes import Note
from woodshed.theory.numerals import SEVENTHS, TRIADS, parse_numeral
from woodshed.theory.roots import NATURALS
from woodshed.theory.spelling import SpellingError, spell
from woodshed.theory.symbols import parse_type

HARMONIES = ("by-colour", "diatonic")
# In the diatonic harmony, a card's colour says how its chord is voiced.
VOICINGS = {
    "red": "close",
    "yellow": "drop 2",
    "green": "drop 3",
    "blue": "drop 2 and 4",
    "purple": "block",
}
_USUAL_TYPES = ("maj7", "m7", "7", "m7b5", "dim7")


@dataclass(frozen=True, slots=True)
class Harmony:
    """The chord of each card in each round, and the solos over them."""

    kind: str
    rounds: tuple[Mapping[Card, Chord], ...]
    seed: int  # for the band's solos
    solos: Mapping[int, TakenSolo] = field(default_factory=dict)  # people's own, by move

    def chord(self, round_number: int, card: Card) -> Chord:
        return self.rounds[round_number][card]

    def voicing(self, card: Card) -> str | None:
        """None leaves it to the pianist."""
        return VOICINGS[card.colour] if self.kind == "diatonic" else None


def by_colour(
    seats: int, seed: int, chords: Sequence[Chord] = (), key: Key | None = None
) -> Harmony:
    """The letter is the root, and the colour is one of the types among a lesson's chords."""
    chance, colours = Random(seed), colours_for(seats)
    roots_by_type: dict[ChordType, list[Note]] = {}
    for chord in chords:
        roots_by_type.setdefault(chord.type, []).append(chord.root)
    types = list(roots_by_type) or list(map(parse_type, _USUAL_TYPES))
    roots = _roots_of(chords, key)
    rounds = []
    for _ in range(ROUNDS):
        drawn = sorted(chance.sample(types, min(len(types), len(colours))), key=types.index)
        type_of = {colour: drawn[index % len(drawn)] for index, colour in enumerate(colours)}
        taught = Counter(root for each in drawn for root in roots_by_type.get(each, ()))
        root_of = {letter: chance.choice(_roots_on(letter, roots, taught)) for letter in LETTERS}
        rounds.append(
            {card: _rooted(root_of[card.letter], type_of[card.colour]) for card in full_deck(seats)}
        )
    return Harmony("by-colour", tuple(rounds), seed)


def from_lesson(seats: int, seed: int, chords: Sequence[Chord], key: Key | None) -> Harmony:
    """By colour. But of particular chords, a letter's cards take that letter's in turn."""
    usual = by_colour(seats, seed, chords, key)
    if not are_particular(chords, key):
        return usual
    chance, colours = Random(f"{seed} turns"), colours_for(seats)
    rounds = [dict(each) for each in usual.rounds]
    for letter in LETTERS:
        own = [chord for chord in chords if chord.root.letter == letter]
        own = own or [chord for chord in _fillers(chords, key) if chord.root.letter == letter]
        if not own:
            continue
        # A card keeps its chord all game, as a printed one does, unless some would be left out.
        stride = len(colours) if len(own) > len(colours) else 0
        first = chance.randrange(len(own)) if len(own) > ROUNDS * len(colours) else 0
        for number, chord_of in enumerate(rounds):
            for turn, colour in enumerate(colours, first + number * stride):
                chord_of[Card(colour, letter)] = own[turn % len(own)]
    return replace(usual, rounds=tuple(rounds))


def are_particular(chords: Sequence[Chord], key: Key | None) -> bool:
    """Whether they were picked one by one, as a tune's are, and are not some types on some roots.

    Only the chords can say, because a homework link does not carry how they were chosen.
    """
    if any(chord.bass for chord in chords):
        return True
    types, roots = {chord.type for chord in chords}, {chord.root for chord in chords}
    on_naturals = {chord for chord in chords if chord.tonic in NATURALS}
    if len(on_naturals) == len(types) * len(NATURALS):
        return False
    is_grid = len(set(chords)) == len(types) * len({root.letter for root in roots})
    has_one_root_a_letter = len(roots) == len({root.letter for root in roots})
    return not (is_grid and has_one_root_a_letter and roots <= set(_roots_of(chords, key)))


def _fillers(chords: Sequence[Chord], key: Key | None) -> list[Chord]:
    """The key's chords, for letters that a lesson lacks. Among triads, they are triads too."""
    if key is None:
        return []
    numerals = SEVENTHS if any(len(chord.notes) > 3 for chord in chords) else TRIADS
    return [parse_numeral(numeral, key) for numeral in numerals[key.minor]]


def diatonic(seats: int, seed: int, key: Key) -> Harmony:
    """The letter is that degree's seventh chord."""
    sevenths = (parse_numeral(n, key) for n in SEVENTHS[key.minor])
    chord_of = {chord.root.letter: chord for chord in sevenths}
    return Harmony(
        "diatonic", ({card: chord_of[card.letter] for card in full_deck(seats)},) * ROUNDS, seed
    )


def possible_chords(kind: str | None, chords: Sequence[Chord], key: Key | None) -> set[Chord]:
    """Every chord that a card may stand for, in a game on a lesson with these."""
    found = {*chords, *_fillers(chords, key)}
    if key or kind == "diatonic":
        found |= set(diatonic(3, 0, key or Key(Note("C"))).rounds[0].values())
    roots = set(_roots_of(chords, key))
    roots |= {Note(letter) for letter in LETTERS if all(root.letter != letter for root in roots)}
    for chord_type in {chord.type for chord in chords}:
        for root in roots:
            with suppress(SpellingError):  # then no card has it
                found.add(_rooted(root, chord_type))
    return found


def _roots_of(chords: Sequence[Chord], key: Key | None) -> list[Note]:
    return [parse_numeral(n, key).root for n in NUMERALS] if key else [c.root for c in chords]


def _roots_on(letter: str, roots: Sequence[Note], taught: Counter[Note]) -> list[Note]:
    """Those on which the lesson has the most of these types: its A♯dim7 is no reason for A♯maj7."""
    named = list(dict.fromkeys(root for root in roots if root.letter == letter)) or [Note(letter)]
    return [root for root in named if taught[root] == max(taught[other] for other in named)]


def _rooted(root: Note, chord_type: ChordType) -> Chord:
    """A type that takes a key gets the key which puts its root on this note."""
    on_c = Chord(Note("C"), chord_type)
    return Chord(spell(root, degree_between(on_c.root, on_c.tonic)), chord_type)
