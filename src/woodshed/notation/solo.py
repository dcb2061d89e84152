"""Draws a few bars of a solo, always in the same frame."""

import re
from dataclasses import replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from xml.sax.saxutils import escape

import resvg_py

from woodshed.music.score import BAR
from woodshed.music.solo import Bar, Solo
from woodshed.notation.engraver import engrave
from woodshed.notation.score_xml import line_xml

_INK = "#1a2138"
# In verovio's units, where the staff is 720 high.
_CLEF, _BAR, _MARGIN = 700, 4000, 60
_ABOVE, _HEIGHT = 1200, 2700
_SYMBOL_SIZE, _SYMBOL_RISE = 400, 840
_SPACING: dict[str, object] = {"spacingLinear": 0.18, "spacingNonLinear": 0.5}
_LETTER_WIDTH = 0.62  # of the font's size, at most


def solo_aspect(bars: int) -> float:
    """Width over height."""
    return (_staff_length(bars) + 2 * _MARGIN) / _HEIGHT


@lru_cache(maxsize=64)
def solo_png(solo: Solo, first_bar: int, bars: int, width: int) -> bytes:
    """One system, from `first_bar`, counted from 0."""
    png = resvg_py.svg_to_bytes(
        svg_string=solo_svg(solo, first_bar, bars, width),
        skip_system_fonts=True,
        font_files=[str(_symbol_font())],
    )
    return bytes(png)


def solo_svg(solo: Solo, first_bar: int, bars: int, width: int) -> str:
    shown = solo.bars[first_bar : first_bar + bars]
    if first_bar < 0 or not shown:
        raise ValueError(f"a solo of {len(solo.bars)} bars has no bar {first_bar}")
    notes = [
        replace(note, start=max(0, start), length=note.length + min(0, start))
        for index, bar in enumerate(solo.bars[: first_bar + bars], -first_bar)
        for note in bar.notes
        if (start := index * BAR + note.start) + note.length > 0
    ]
    svg = _one_system(line_xml(notes, len(shown)), bars)
    staves = re.findall(r'class="staff">\s*<path d="M(\d+) (\d+) L(\d+)', svg)
    top = int(staves[0][1])
    symbols = "".join(
        _symbol(bar, max(int(left), _CLEF - 100) + 100, int(right), top - _SYMBOL_RISE)
        for bar, (left, _, right) in zip(shown, staves, strict=True)
    )
    length = max(_staff_length(bars), int(staves[-1][2])) + 2 * _MARGIN
    frame = f'viewBox="{-_MARGIN} {top - _ABOVE} {length} {_HEIGHT}" preserveAspectRatio="none"'
    svg = re.sub(
        r'(<svg class="definition-scale"[^>]*?)viewBox="[^"]*"([^>]*>)',
        lambda match: match[1] + frame + match[2] + symbols,
        svg,
    )
    size = f'width="{width}" height="{round(width / solo_aspect(bars))}" fill="{_INK}"'
    svg = re.sub(r'width="\d+px" height="\d+px"', size, svg, count=1)
    return svg.replace('color="black"', f'color="{_INK}"')


def _staff_length(bars: int) -> int:
    return _CLEF + _BAR * bars


def _one_system(line: str, bars: int) -> str:
    """Stretched to the staff's length. Bars too crowded for it run over, to be squeezed in."""
    page = {"pageWidth": _staff_length(bars) // 10, "minLastJustification": 0}
    svg = engrave(line, _SPACING | page)
    return svg if svg.count('class="system"') == 1 else engrave(line, _SPACING | {"breaks": "none"})


def _symbol(bar: Bar, left: int, right: int, baseline: int) -> str:
    text = bar.chord.pretty
    size = min(_SYMBOL_SIZE, (right - left) / (_LETTER_WIDTH * len(text)))
    font = f'font-family="STIXGeneral" font-weight="bold" font-size="{size:.0f}"'
    return f'<text x="{left}" y="{baseline}" {font}>{escape(text)}</text>'


def _symbol_font() -> Path:
    """One that has ♭ and ♯. Finding matplotlib saves the cost of importing it."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin, "matplotlib is not installed"
    return Path(spec.origin).parent / "mpl-data/fonts/ttf/STIXGeneralBol.ttf"
