"""Draws a chord's diagram, and notes on a stretch of the neck, for a screen or for paper.

All of it is strokes with round ends, so a dot is a short one and a barre a longer. y goes down.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from woodshed.frets.instruments import REACH, Fretted, Place, places_in
from woodshed.frets.shapes import ChordShape
from woodshed.notation.engraving import svg_document
from woodshed.theory.chord import Chord
from woodshed.theory.display import current_display, shown_as
from woodshed.theory.grading import names_of_keys

_INK, _WIRE, _IVORY, _PRESSED, _BLUE = "#141b31", "#7b8098", "#fffdf6", "#e6b54f", "#85b9f7"
_STRING_GAP = 40
Point = tuple[float, float]


class NeckStroke(NamedTuple):
    """A straight line with round ends."""

    start: Point
    end: Point
    weight: float
    colour: str


class Legend(NamedTuple):
    """A few letters, centred on a point."""

    words: str
    centre: Point
    size: float
    colour: str = _INK
    is_vital: bool = False  # whether it must be shown, however small the picture


@dataclass(slots=True)
class NeckDrawing:
    """The strokes, from the back to the front, and the letters over them."""

    width: float
    height: float
    strokes: list[NeckStroke] = field(default_factory=list)
    legends: list[Legend] = field(default_factory=list)

    def line(self, start: Point, end: Point, weight: float, colour: str = _INK) -> None:
        self.strokes.append(NeckStroke(start, end, weight, colour))

    def dot(self, at: Point, size: float, colour: str = _INK) -> None:
        self.line(at, (at[0] + 0.1, at[1]), size, colour)

    def ring(self, at: Point, size: float, inside: str = _IVORY) -> None:
        self.dot(at, size)
        self.dot(at, size - 6, inside)

    def cross(self, at: Point, reach: float) -> None:
        for lean in (reach, -reach):
            self.line((at[0] - reach, at[1] - lean), (at[0] + reach, at[1] + lean), 3.5)

    def svg(self, has_ground: bool = False) -> str:
        """Without the legends, since a page's SVG has no fonts."""
        width, height = round(self.width), round(self.height)
        paths = [f'<rect width="{width}" height="{height}" rx="14" fill="{_IVORY}"/>'] * has_ground
        for (weight, colour), alike in groupby(self.strokes, lambda s: (s.weight, s.colour)):
            moves = "".join(f"M{a:.4g} {b:.4g}L{c:.4g} {d:.4g}" for (a, b), (c, d), *_ in alike)
            paths.append(f'<path stroke="{colour}" stroke-width="{weight:g}" d="{moves}"/>')
        return svg_document(width, height, f'<g stroke-linecap="round">{"".join(paths)}</g>')


class _Neck:
    """Some frets of a neck: upright as in a book, or on its side as its player sees it."""

    def __init__(
        self, instrument: Fretted, frets: range, is_left_handed: bool, aspect: float | None
    ) -> None:
        """With no `aspect` it is upright, and has room below for a line of letters."""
        self._frets, self._strings = frets, len(instrument.strings)
        self._is_mirrored, self._is_upright = is_left_handed, aspect is None
        breadth = _STRING_GAP * (self._strings - 1)
        if aspect is None:
            self._edge, self._nut, self._step = 54.0, 42.0, 50.0
            size = (breadth + 2 * self._edge, self._nut + self._step * len(frets) + 44)
        else:
            self._edge, self._nut = 30.0, 68.0
            size = (aspect * (breadth + 72), breadth + 72)
            self._step = (size[0] - self._nut - 14) / len(frets)
        self.drawing = drawing = NeckDrawing(*size)
        last = self._strings - 1
        for wire in range(len(frets) + 1):
            drawing.line(self._point(0, wire), self._point(last, wire), 3, _WIRE)
        for string in range(self._strings):
            drawing.line(self._point(string, 0), self._point(string, len(frets)), 2.5)
        if frets[0] == 1:
            drawing.line(self._point(0, 0), self._point(last, 0), 9)

    def at(self, place: Place) -> Point:
        """An open string's place is behind the nut."""
        along = place.fret - self._frets[0] + 0.5 if place.fret else -0.56 * self._nut / self._step
        return self._point(place.string, along)

    def number(self, fret: int, size: float) -> None:
        at = self._point(-0.92 if self._is_upright else -0.66, fret - self._frets[0] + 0.5)
        self.drawing.legends.append(Legend(str(fret), at, size, is_vital=True))

    def below(self, string: int) -> Point:
        return self._point(string, len(self._frets) + 0.48)

    def _point(self, across: float, along: float) -> Point:
        down = self._nut + along * self._step
        if self._is_upright:
            x, y = self._edge + across * _STRING_GAP, down
        else:
            x, y = down, self._edge + (self._strings - 1 - across) * _STRING_GAP
        return (self.drawing.width - x if self._is_mirrored else x), y


def diagram(
    instrument: Fretted,
    shape: ChordShape | None,
    is_left_handed: bool = False,
    names: Mapping[int, str] | None = None,
) -> NeckDrawing:
    """`names` go under the strings. With no shape it is empty, and has no nut, to be filled in."""
    held = [fret for fret in shape.frets if fret] if shape else []
    first = 2 if not shape else 1 if max(held, default=0) <= REACH else min(held)
    frets = range(first, max(first + REACH, max(held, default=0) + 1))
    neck = _Neck(instrument, frets, is_left_handed, None)
    drawing = neck.drawing
    for string, name in (names or {}).items():
        drawing.legends.append(Legend(name, neck.below(string), min(27, 58 / len(name))))
    if not shape:
        return drawing
    if first > 1:
        neck.number(first, 30)
    for string, fret in enumerate(shape.frets):
        if fret is None:
            drawing.cross(neck.at(Place(string, 0)), 8)
        elif not fret:
            drawing.ring(neck.at(Place(string, 0)), 24)
        else:
            drawing.dot(neck.at(Place(string, fret)), 35)
    for finger, places in shape.held.items():
        if len(places) > 1:
            drawing.line(neck.at(places[0]), neck.at(places[-1]), 35)
        drawing.legends.append(Legend(str(finger), neck.at(places[0]), 27, _IVORY))
    return drawing


def neck_with(
    instrument: Fretted,
    marks: Mapping[Place, str],
    pressed: Collection[Place],
    is_left_handed: bool,
    aspect: float,
) -> NeckDrawing:
    """On its side, from the nut. A place with an empty mark is only kept in sight."""
    frets = range(1, max([REACH, *(place.fret for place in (*marks, *pressed))]) + 1)
    neck = _Neck(instrument, frets, is_left_handed, aspect)
    for fret in (3, 5, 7, 9, 12) if len(frets) > REACH else ():
        if fret in frets:
            neck.number(fret, 22)
    for place in dict.fromkeys([*pressed, *(place for place, mark in marks.items() if mark)]):
        mark = marks.get(place, "")
        neck.drawing.ring(
            neck.at(place), 50 if mark else 40, _PRESSED if place in pressed else _BLUE
        )
        if mark:
            neck.drawing.legends.append(Legend(mark, neck.at(place), min(32, 58 / len(mark))))
    return neck.drawing


def chord_diagram(instrument: Fretted, chord: Chord, shape: ChordShape) -> NeckDrawing:
    """For the current display's hand, with each string's note under it, at concert pitch."""
    display = current_display()
    with shown_as(display.at_concert_pitch):
        names = {
            place.string: names_of_keys(chord, [instrument.pitch(place)])[0].pretty
            for place in places_in(shape.frets)
        }
    return diagram(instrument, shape, display.hand == "left", names)
