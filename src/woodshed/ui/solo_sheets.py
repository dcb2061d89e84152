"""Solos that are on show, kept by name until a browser fetches their staves."""

from collections import OrderedDict

from woodshed.music.solo import Solo

WIDEST_SHEET = 2400
_MOST_SOLOS = 64


class SoloSheets:
    def __init__(self) -> None:
        self._solos: OrderedDict[str, Solo] = OrderedDict()

    def address(self, solo: Solo, first_bar: int, bars: int, pixels: int) -> str:
        name = f"{hash(solo.bars) % 2**64:x}"
        self._solos[name] = solo
        self._solos.move_to_end(name)
        while len(self._solos) > _MOST_SOLOS:
            self._solos.popitem(last=False)
        return f"solo/{name}/{first_bar}/{bars}/{min(pixels, WIDEST_SHEET)}.png"

    def named(self, name: str) -> Solo | None:
        return self._solos.get(name)
