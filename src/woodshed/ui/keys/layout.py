"""Where each key of the on-screen piano goes."""

from dataclasses import dataclass

from woodshed.ui.widgets.buttons import TOUCH

_WHITE_STEPS = (0, 2, 4, 5, 7, 9, 11)
_MOST_OCTAVES = 4
_SHORTEST_ROW, _ROW_GAP = 68, 6
_BLACK_WIDTH, _BLACK_HEIGHT = 0.68, 0.58


@dataclass(frozen=True, slots=True)
class KeyPlace:
    pitch: int
    left: float
    top: float
    width: float
    height: float

    @property
    def black(self) -> bool:
        return self.pitch % 12 not in _WHITE_STEPS


def key_places(width: float, height: float, lowest: int | None = None) -> list[KeyPlace]:
    """As many octaves as fit a finger, from the C at or below `lowest`, with the white keys first.

    Where only one fits across, a second goes above it if there is the height.
    """
    across = max(7, int(width // TOUCH))
    octaves = min(_MOST_OCTAVES, across // 7)
    first = (60 if octaves <= 2 else 48) if lowest is None else lowest - lowest % 12
    if octaves == 1 and height >= 2 * _SHORTEST_ROW + _ROW_GAP:
        row = (height - _ROW_GAP) / 2
        places = _row(first, 7, width, row + _ROW_GAP, row) + _row(first + 12, 7, width, 0, row)
    else:
        places = _row(first, min(across, 7 * octaves + 3), width, 0, height)
    return sorted(places, key=lambda place: place.black)


def _row(first: int, whites: int, width: float, top: float, height: float) -> list[KeyPlace]:
    pitches = [first + 12 * (index // 7) + _WHITE_STEPS[index % 7] for index in range(whites)]
    white, black = width / whites, _BLACK_WIDTH * width / whites
    places = [KeyPlace(pitch, i * white, top, white, height) for i, pitch in enumerate(pitches)]
    return places + [
        KeyPlace(pitch + 1, (i + 1) * white - black / 2, top, black, _BLACK_HEIGHT * height)
        for i, pitch in enumerate(pitches[:-1])
        if pitch + 1 not in pitches
    ]
