"""Spelled notes: a letter and its accidental, with no octave."""

import re
from dataclasses import dataclass

from woodshed.errors import WoodshedError, quoted

LETTERS = "CDEFGAB"
MOST_ACCIDENTALS = 3
_NATURAL_PITCHES = dict(zip(LETTERS, (0, 2, 4, 5, 7, 9, 11), strict=True))
_ASCII_SIGNS = str.maketrans({"♭": "b", "♯": "#", "𝄫": "bb", "𝄪": "##", "×": "x", "\ufe0f": ""})
_TIMES = {"": 1, "double": 2, "triple": 3}

# For use inside longer patterns. An upper-case B is never a flat.
NOTE_PATTERN = (
    r"(?P<letter>[A-Ha-h])"
    r"(?:[ -]?(?i:(?P<times>double|triple)?[ -]?(?P<word>flat|sharp|natural))"
    r"|(?P<signs>b{1,3}|\#?x|x\#|\#{1,3}|♮))?"
)


class NoteError(WoodshedError):
    pass


@dataclass(frozen=True, slots=True)
class Note:
    letter: str
    accidental: int = 0  # sharps count up, flats down

    def __str__(self) -> str:
        return self.letter + ascii_signs(self.accidental)

    @property
    def pretty(self) -> str:
        return self.letter + ("♯" if self.accidental > 0 else "♭") * abs(self.accidental)

    @property
    def spoken(self) -> str:
        """The name for a screen reader: "B flat"."""
        if not self.accidental:
            return self.letter
        times = ("", "double ", "triple ")[abs(self.accidental) - 1]
        return f"{self.letter} {times}{'sharp' if self.accidental > 0 else 'flat'}"

    @property
    def semitones(self) -> int:
        """Above the C of its written octave, so C♭ is -1 and B♯ is 12."""
        return _NATURAL_PITCHES[self.letter] + self.accidental

    @property
    def pitch_class(self) -> int:
        return self.semitones % 12


def ascii_signs(accidental: int) -> str:
    return ("#" if accidental > 0 else "b") * abs(accidental)


def with_ascii_signs(text: str) -> str:
    return text.translate(_ASCII_SIGNS)


def note_from_match(match: re.Match[str]) -> Note:
    """The note that NOTE_PATTERN matched."""
    letter = match["letter"].upper().replace("H", "B")
    if match["word"]:
        direction = {"flat": -1, "sharp": 1, "natural": 0}[match["word"].lower()]
        return Note(letter, direction * _TIMES[(match["times"] or "").lower()])
    signs = match["signs"] or ""
    return Note(letter, signs.count("#") + 2 * signs.count("x") - signs.count("b"))


def parse_note(text: str) -> Note:
    match = re.fullmatch(NOTE_PATTERN, with_ascii_signs(text.strip()))
    if not match:
        raise NoteError(f"{quoted(text)} is not a note: write a letter from A to G, as in F# or Bb")
    return note_from_match(match)


def parse_notes(text: str) -> tuple[Note, ...]:
    """Notes set apart by spaces or commas. "B flat" counts as one."""
    joined = re.sub(r"(?i)\s+(?=double|triple|flat|sharp|natural)", "-", text)
    return tuple(parse_note(word) for word in re.split(r"[\s,;]+", joined) if word)


def spellings(pitch_class: int, most_accidentals: int = 2) -> tuple[Note, ...]:
    """The names of a pitch, plainest first, and sharps before flats."""
    names = (
        Note(letter, (pitch_class - natural + 6) % 12 - 6)
        for letter, natural in _NATURAL_PITCHES.items()
    )
    usable = (note for note in names if abs(note.accidental) <= most_accidentals)
    return tuple(sorted(usable, key=lambda note: (abs(note.accidental), -note.accidental)))


def everyday_names(pitch_class: int) -> tuple[Note, ...]:
    """A white key's name, or both names of a black key."""
    names = spellings(pitch_class, most_accidentals=1)
    return names if names[0].accidental else names[:1]


def accidental_signs(notes: tuple[Note, ...]) -> int:
    return sum(abs(note.accidental) for note in notes)


def written(notes: tuple[Note, ...]) -> str:
    """Notes as running text: "D F♯ A"."""
    return " ".join(note.pretty for note in notes)
