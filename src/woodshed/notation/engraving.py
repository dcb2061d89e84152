"""Music that has been laid out: glyphs and filled paths, for a screen or for paper.

Lengths are the font's, with y upwards from the staff's middle line.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from woodshed.notation.clefs import CLEFS
from woodshed.notation.glyphs import CLEF_GLYPHS, SPACE, Extent, glyph

INK = "#1a2138"
CLEF_ROOM = 880  # from the start of a staff
_CLEF_INDENT, _STAFF_LINE = 110, 24


class Stamp(NamedTuple):
    """A glyph in its place."""

    name: str
    x: int
    y: int


class Shape(NamedTuple):
    """A filled outline, such as a stem or a tie. All run anticlockwise, so that they can merge."""

    kind: str
    x: int
    y: int
    path: str  # SVG's relative commands, from that point

    @property
    def outline(self) -> str:
        return f"M{self.x} {self.y}{self.path}z"


@dataclass(slots=True)
class Engraving:
    """Some glyphs and shapes, and the room that they take."""

    stamps: list[Stamp] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    extents: list[Extent] = field(default_factory=list)

    @property
    def bounds(self) -> Extent:
        lefts, bottoms, rights, tops = zip(*self.extents or [Extent(0, 0, 0, 0)], strict=True)
        return Extent(min(lefts), min(bottoms), max(rights), max(tops))

    def stamp(self, name: str, x: int, y: int) -> None:
        self.stamps.append(Stamp(name, x, y))
        self.extents += [extent.moved(x, y) for extent in glyph(name).extents]

    def rule(self, kind: str, extent: Extent) -> None:
        left, bottom, right, top = extent
        path = f"h{right - left}v{top - bottom}h{left - right}"
        self.shapes.append(Shape(kind, left, bottom, path))
        self.extents.append(extent)

    def add(self, other: "Engraving", x: int, y: int = 0) -> None:
        self.stamps += [stamp._replace(x=stamp.x + x, y=stamp.y + y) for stamp in other.stamps]
        self.shapes += [shape._replace(x=shape.x + x, y=shape.y + y) for shape in other.shapes]
        self.extents += [extent.moved(x, y) for extent in other.extents]

    def svg(self, frame: Extent) -> str:
        """Short, since a page is sent it: each outline comes once."""
        names = list(dict.fromkeys(stamp.name for stamp in self.stamps))
        outlines = (f'<path id="g{n}" d="{glyph(name).outline}"/>' for n, name in enumerate(names))
        uses = (
            f'<use href="#g{names.index(name)}" x="{x}" y="{y}"/>' for name, x, y in self.stamps
        )
        return svg_document(
            frame.right - frame.left,
            frame.top - frame.bottom,
            f"<defs>{''.join(outlines)}</defs>"
            f'<g fill="{INK}" transform="matrix(1 0 0 -1 {-frame.left} {frame.top})">'
            f'<path d="{"".join(shape.outline for shape in self.shapes)}"/>{"".join(uses)}</g>',
        )


def svg_document(width: int, height: int, content: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{content}</svg>'


def empty_staff(clef: str, length: int) -> Engraving:
    staff = Engraving()
    for y in range(-2 * SPACE, 3 * SPACE, SPACE):
        staff.rule("line", Extent(0, y - _STAFF_LINE // 2, length, y + _STAFF_LINE // 2))
    staff.stamp(CLEF_GLYPHS[CLEFS[clef].sign], _CLEF_INDENT, (CLEFS[clef].line - 3) * SPACE)
    return staff
