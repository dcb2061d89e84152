"""Puts Hebrew and Arabic in the order and the shapes in which they are drawn.

A PDF draws from left to right, a glyph for a character. This is enough for a title or a sentence,
and is not the whole of Unicode's algorithm.
"""

import re
import unicodedata

_LETTER = "[\u05d0-\u05f4\u0621-\u064a\u066e-\u06d3\ufb1d-\ufdff\ufe70-\ufefc]"
_STRETCH = re.compile(rf"{_LETTER}(?:[\W\d]*{_LETTER})*")
_MIRRORED = str.maketrans("()[]<>", ")(][><")
# Unicode's own table of Arabic shapes: "<initial> 0628" names the initial form of beh.
_SHAPES = {
    (chr(int(parts[1], 16)), parts[0].strip("<>")): chr(code)
    for code in (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEF5))
    if len(parts := unicodedata.decomposition(chr(code)).split()) == 2
}
_FORMS = {(True, True): "medial", (True, False): "final", (False, True): "initial"}


def as_drawn(line: str) -> str:
    return _STRETCH.sub(lambda match: _reversed(_joined(match[0])), line)


def _reversed(stretch: str) -> str:
    return "".join(reversed(re.findall(r"\d+|.", stretch))).translate(_MIRRORED)


def _joined(stretch: str) -> str:
    padded = f" {stretch} "
    shaped = []
    for before, letter, after in zip(padded, stretch, padded[2:], strict=False):
        form = _FORMS.get((_joins(before, letter), _joins(letter, after)), "")
        shaped.append(_SHAPES.get((letter, form), letter))
    return "".join(shaped)


def _joins(first: str, second: str) -> bool:
    return (first, "initial") in _SHAPES and (second, "final") in _SHAPES
