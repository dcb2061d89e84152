"""The table of chord types. A new type is one row."""

import re
from dataclasses import dataclass, field

from woodshed.theory.degrees import ORDINALS, Degree, degrees_of
from woodshed.theory.display import current_display

# Family: rows of name, suffix, degrees. Where music21 has the type, the name is music21's.
_ROWS = {
    "Triads": """
        major                               _            1 3 5
        minor                               m            1 b3 5
        diminished                          dim          1 b3 b5
        augmented                           +            1 3 #5
        major-flat-five                     (b5)         1 3 b5
        minor-sharp-five                    m#5          1 b3 #5
    """,
    "Sevenths": """
        dominant-seventh                    7            1 3 5 b7
        major-seventh                       maj7         1 3 5 7
        minor-seventh                       m7           1 b3 5 b7
        half-diminished-seventh             m7b5         1 b3 b5 b7
        diminished-seventh                  dim7         1 b3 b5 bb7
        minor-major-seventh                 m(maj7)      1 b3 5 7
        augmented-seventh                   7#5          1 3 #5 b7
        augmented-major-seventh             maj7#5       1 3 #5 7
        seventh-flat-five                   7b5          1 3 b5 b7
        major-seventh-flat-five             maj7b5       1 3 b5 7
        minor-seventh-sharp-five            m7#5         1 b3 #5 b7
        diminished-major-seventh            dim(maj7)    1 b3 b5 7
    """,
    "Sixths": """
        major-sixth                         6            1 3 5 6
        minor-sixth                         m6           1 b3 5 6
        six-nine                            6/9          1 3 5 6 9
        minor-six-nine                      m6/9         1 b3 5 6 9
        six-nine-sharp-eleven               6/9#11       1 3 5 6 9 #11
        minor-six-nine-add-eleven           m6/9add11    1 b3 5 6 9 11
        minor-flat-six                      m(b6)        1 b3 5 b6
    """,
    "Suspended": """
        suspended-fourth                    sus4         1 4 5
        suspended-second                    sus2         1 2 5
        suspended-second-and-fourth         sus2sus4     1 2 4 5
        suspended-fourth-seventh            7sus4        1 4 5 b7
        suspended-second-seventh            7sus2        1 2 5 b7
        suspended-fourth-ninth              9sus4        1 4 5 b7 9
        suspended-fourth-13th               13sus4       1 4 5 b7 9 13
        suspended-fourth-seventh-flat-nine  7sus4b9      1 4 5 b7 b9
        suspended-fourth-13th-flat-nine     13sus4b9     1 4 5 b7 b9 13
        suspended-fourth-major-seventh      maj7sus4     1 4 5 7
        suspended-second-major-seventh      maj7sus2     1 2 5 7
        suspended-fourth-major-ninth        maj9sus4     1 4 5 7 9
        suspended-fourth-sixth              6sus4        1 4 5 6
        suspended-second-sixth              6sus2        1 2 5 6
        suspended-fourth-add-nine           sus4add9     1 4 5 9
    """,
    "Added notes": """
        add-nine                            add9         1 3 5 9
        minor-add-nine                      m(add9)      1 b3 5 9
        add-two                             add2         1 2 3 5
        minor-add-two                       m(add2)      1 2 b3 5
        add-four                            add4         1 3 4 5
        minor-add-four                      m(add4)      1 b3 4 5
        add-eleven                          add11        1 3 5 11
        minor-add-eleven                    m(add11)     1 b3 5 11
        add-sharp-eleven                    add#11       1 3 5 #11
        add-flat-nine                       addb9        1 3 5 b9
        augmented-add-nine                  +add9        1 3 #5 9
        dominant-seventh-add-eleven         7add11       1 3 5 b7 11
        dominant-seventh-add-thirteen       7add13       1 3 5 b7 13
        major-seventh-add-thirteen          maj7add13    1 3 5 7 13
        minor-seventh-add-eleven            m7add11      1 b3 5 b7 11
        minor-seventh-add-thirteen          m7add13      1 b3 5 b7 13
        half-diminished-seventh-add-eleven  m7b5add11    1 b3 b5 b7 11
    """,
    "Ninths": """
        dominant-ninth                      9            1 3 5 b7 9
        major-ninth                         maj9         1 3 5 7 9
        minor-ninth                         m9           1 b3 5 b7 9
        minor-major-ninth                   m(maj9)      1 b3 5 7 9
        augmented-dominant-ninth            9#5          1 3 #5 b7 9
        augmented-major-ninth               maj9#5       1 3 #5 7 9
        half-diminished-ninth               m9b5         1 b3 b5 b7 9
        half-diminished-minor-ninth         m7b5b9       1 b3 b5 b7 b9
        diminished-ninth                    dim9         1 b3 b5 bb7 9
        diminished-minor-ninth              dim7b9       1 b3 b5 bb7 b9
        minor-seventh-flat-nine             m7b9         1 b3 5 b7 b9
    """,
    "Elevenths": """
        dominant-11th                       11           1 3 5 b7 9 11
        major-11th                          maj11        1 3 5 7 9 11
        minor-11th                          m11          1 b3 5 b7 9 11
        minor-major-11th                    m(maj11)     1 b3 5 7 9 11
        augmented-11th                      11#5         1 3 #5 b7 9 11
        augmented-major-11th                maj11#5      1 3 #5 7 9 11
        half-diminished-11th                m11b5        1 b3 b5 b7 9 11
        diminished-11th                     dim11        1 b3 b5 bb7 9 11
        major-seventh-sharp-eleven          maj7#11      1 3 5 7 #11
        major-ninth-sharp-eleven            maj9#11      1 3 5 7 9 #11
    """,
    "Thirteenths": """
        dominant-13th                       13           1 3 5 b7 9 11 13
        major-13th                          maj13        1 3 5 7 9 11 13
        minor-13th                          m13          1 b3 5 b7 9 11 13
        minor-major-13th                    m(maj13)     1 b3 5 7 9 11 13
        augmented-dominant-13th             13#5         1 3 #5 b7 9 11 13
        augmented-major-13th                maj13#5      1 3 #5 7 9 11 13
        half-diminished-13th                m13b5        1 b3 b5 b7 9 11 13
        major-13th-sharp-eleven             maj13#11     1 3 5 7 9 #11 13
    """,
    "Altered dominants": """
        seventh-flat-nine                   7b9          1 3 5 b7 b9
        seventh-sharp-nine                  7#9          1 3 5 b7 #9
        seventh-sharp-eleven                7#11         1 3 5 b7 #11
        seventh-flat-thirteen               7b13         1 3 5 b7 b13
        altered-dominant                    7alt         1 3 b7 b9 #9 b5 b13
        seventh-flat-five-flat-nine         7b5b9        1 3 b5 b7 b9
        seventh-flat-five-sharp-nine        7b5#9        1 3 b5 b7 #9
        seventh-sharp-five-flat-nine        7#5b9        1 3 #5 b7 b9
        seventh-sharp-five-sharp-nine       7#5#9        1 3 #5 b7 #9
        seventh-flat-nine-sharp-nine        7b9#9        1 3 5 b7 b9 #9
        seventh-flat-nine-sharp-eleven      7b9#11       1 3 5 b7 b9 #11
        seventh-sharp-nine-sharp-eleven     7#9#11       1 3 5 b7 #9 #11
        seventh-flat-nine-flat-thirteen     7b9b13       1 3 5 b7 b9 b13
        seventh-sharp-nine-flat-thirteen    7#9b13       1 3 5 b7 #9 b13
        seventh-sharp-eleven-flat-thirteen  7#11b13      1 3 5 b7 #11 b13
        ninth-flat-five                     9b5          1 3 b5 b7 9
        ninth-sharp-eleven                  9#11         1 3 5 b7 9 #11
        ninth-flat-thirteen                 9b13         1 3 5 b7 9 b13
        eleventh-flat-nine                  11b9         1 3 5 b7 b9 11
        thirteenth-flat-five                13b5         1 3 b5 b7 9 11 13
        thirteenth-flat-nine                13b9         1 3 5 b7 b9 11 13
        thirteenth-sharp-nine               13#9         1 3 5 b7 #9 11 13
        thirteenth-sharp-eleven             13#11        1 3 5 b7 9 #11 13
        thirteenth-flat-nine-sharp-eleven   13b9#11      1 3 5 b7 b9 #11 13
        thirteenth-sharp-nine-sharp-eleven  13#9#11      1 3 5 b7 #9 #11 13
    """,
    # These count from the tonic of a key. music21's own Neapolitan is not the textbook chord.
    "In a key": """
        Neapolitan                          N6           b2 4 b6
        Italian                             It+6         b6 1 #4
        French                              Fr+6         b6 1 2 #4
        German                              Ger+6        b6 1 b3 #4
    """,
    "Others": """
        power                               5            1 5
        pedal                               pedal        1
        Tristan                             Tristan      1 #4 #6 #9
    """,
}

OWN_FAMILY = "My own"
_JAZZ_SIGNS = (
    (r"^m(7|9|11|13)b5", r"ø\1"),
    (r"^m\(maj(\d+)\)", r"-Δ\1"),
    (r"maj(?=\d)", "Δ"),
    (r"^m", "-"),
    (r"^dim", "°"),
)
_THIRD, _FIFTH, _NINTH, _ELEVENTH, _THIRTEENTH = degrees_of("3 5 9 11 13")
_ALTERED_TENSIONS = frozenset(degrees_of("b9 #9 b5 b13"))
_NUMBER_WORDS = {
    **{word: number for number, word in ORDINALS.items()},
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "nine": 9,
    "eleven": 11,
    "thirteen": 13,
}
_NUMBER_WORD = re.compile(
    rf"(?i)\b({'|'.join(_NUMBER_WORDS)})\b|(?<=\d)(?:st|nd|rd|th)(?![a-z])",
)


def with_digits(text: str) -> str:
    """Writes "seventh", "seven" and "7th" as 7."""
    return _NUMBER_WORD.sub(lambda word: str(_NUMBER_WORDS.get(word[0].lower(), "")), text)


@dataclass(frozen=True, slots=True)
class ChordType:
    """Types are equal when their degrees are, however they are written."""

    name: str = field(compare=False)
    suffix: str = field(compare=False)
    degrees: tuple[Degree, ...]
    family: str = field(default="", compare=False)

    @property
    def takes_key(self) -> bool:
        """Whether its symbol names a key, and not its root."""
        return self.degrees[0] != Degree(1)

    @property
    def is_own(self) -> bool:
        """Whether a teacher made it up, so that its suffix means nothing to the parser."""
        return self.family == OWN_FAMILY

    @property
    def pretty_suffix(self) -> str:
        suffix = self.suffix
        if self.is_own:
            return suffix
        if current_display().symbols == "jazz":
            for standard, jazz in _JAZZ_SIGNS:
                suffix = re.sub(standard, jazz, suffix)
        return re.sub(r"b(?=\d)", "♭", suffix).replace("#", "♯")

    @property
    def spoken(self) -> str:
        """As a musician says it: "minor 7"."""
        if self.is_own:
            return self.name
        if self.takes_key:
            return f"{self.name} sixth"
        if self.family == "Suspended" and not self.suffix.startswith("sus"):
            words = self.suffix.replace("maj", "major ").replace("b", " flat ")
            return words.replace("sus", " sus ")
        words = with_digits(self.name).replace("-", " ")
        words = words.replace("augmented 11", "11 sharp 5")  # or it would be heard as a ♯11
        return words.replace("half dim", "half-dim").replace("6 9", "6/9")

    @property
    def optional(self) -> frozenset[Degree]:
        """The degrees that a player may leave out."""
        if self.suffix == "7alt":
            return _ALTERED_TENSIONS
        spare = set(self.unvoiced)
        if self._fifth_is_spare:
            spare.add(_FIFTH)
        if self._stacks_to(_THIRTEENTH):
            spare |= {_NINTH, _ELEVENTH}
        elif self._stacks_to(_ELEVENTH):
            spare.add(_NINTH)
        return frozenset(spare).intersection(self.degrees)

    @property
    def unvoiced(self) -> frozenset[Degree]:
        """The degrees that a pianist does leave out."""
        if self.suffix == "7alt":
            return frozenset(degrees_of("b9 b5"))
        # A natural eleventh grinds against a major third, so one of the two goes.
        if _THIRD in self.degrees and self._stacks_to(_ELEVENTH):
            return frozenset({_ELEVENTH if _THIRTEENTH in self.degrees else _THIRD})
        return frozenset()

    @property
    def _fifth_is_spare(self) -> bool:
        """Not where the rest would be another chord: C E♭ A♭ is not Cm(♭6), nor C F A C6sus4."""
        numbers = {degree.number for degree in self.degrees}
        if len(self.degrees) < 4 or 7 in numbers:
            return len(self.degrees) >= 4
        has_neighbour = any(degree.semitones % 12 in (6, 8) for degree in self.degrees)
        return 3 in numbers and (len(self.degrees) > 4 or not has_neighbour)

    def _stacks_to(self, top: Degree) -> bool:
        return top in self.degrees and {7, 9} <= {degree.number for degree in self.degrees}


CHORD_TYPES = tuple(
    ChordType(name, suffix.strip("_"), degrees_of(degrees), family)
    for family, rows in _ROWS.items()
    for name, suffix, degrees in (row.split(maxsplit=2) for row in rows.strip().splitlines())
)
FAMILIES = tuple(_ROWS)
_BY_DEGREES = {frozenset(chord_type.degrees): chord_type for chord_type in CHORD_TYPES}


def listed_type(degrees: frozenset[Degree]) -> ChordType | None:
    return _BY_DEGREES.get(degrees)
