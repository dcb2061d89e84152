"""What a lesson holds for a theory class: keys, figures, progressions and inversions."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from woodshed.theory.chord import Chord
from woodshed.theory.figures import Figure
from woodshed.theory.in_a_key import FiguredProgression, KeySignature

# The skills of their drills, which are saved with each answer.
SIGNATURE, FIGURE, ANALYSE, CADENCE = "signature", "figure", "analyse", "cadence"
INVERT, EYE, EAR, HAND = INVERSION_SKILLS = ("invert", "eye", "ear", "hand")
THEORY_KEYS = ("figures", "keys", "progressions", "inversions", "staff")  # of a lesson's file
STAVES = ("single", "grand")


@dataclass(frozen=True, slots=True)
class TheoryWork:
    """All of it is empty in a lesson that only has symbols."""

    signatures: tuple[KeySignature, ...] = ()
    figures: tuple[Figure, ...] = ()
    progressions: tuple[FiguredProgression, ...] = ()
    inversions: tuple[str, ...] = ()  # the skills in which they are drilled
    is_grand: bool = False  # whether a chord that is to be read is spread over two staves

    @classmethod
    def of(cls, items: Iterable[Chord]) -> "TheoryWork":
        """With those of the items that are more than a chord."""
        items = list(items)
        return cls(
            tuple(item for item in items if isinstance(item, KeySignature)),
            tuple(item for item in items if isinstance(item, Figure)),
            tuple(item for item in items if isinstance(item, FiguredProgression)),
        )

    @property
    def skills(self) -> tuple[str, ...]:
        """Those that the lesson is for. Beside figures, signatures are only on offer."""
        in_keys = (FIGURE, ANALYSE) * bool(self.figures) + (CADENCE,) * bool(self.progressions)
        return (*(in_keys or (SIGNATURE,) * bool(self.signatures)), *self.inversions)

    def to_fields(self) -> dict[str, Any]:
        """Its items, each by its whole name, as a lesson's file lists them."""
        fields = {
            "keys": [str(each.key) for each in self.signatures],
            "figures": [each.symbol for each in self.figures],
            "progressions": [each.symbol for each in self.progressions],
        }
        return {name: listed for name, listed in fields.items() if listed}


def plain_chord(item: Chord) -> Chord:
    return Chord(item.tonic, item.type, item.bass)
