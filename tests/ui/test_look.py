from itertools import combinations

import pytest

from woodshed.ui import theme
from woodshed.ui.squeeze.layout import Layout
from woodshed.ui.visit import Frame
from woodshed.ui.widgets.basics import spoken

SIZES = [(360, 640), (412, 915), (768, 1024), (1366, 650), (1366, 768), (1920, 1080)]


def luminance(colour):
    channels = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("palette", theme.PALETTES.values(), ids=theme.PALETTES)
def test_text_contrast(palette):
    grounds = [name for name in palette if name.startswith(("surface", "secondary"))]
    pairs = [
        (palette[text], palette[ground])
        for ground in grounds
        for text in ("on_surface", "on_surface_variant", "primary")
    ]
    pairs += [
        (palette["on_error_container"], palette["error_container"]),
        (theme.SOFT_INK, theme.CREAM),
    ]
    pairs += [(theme.INK, card) for card in (theme.CREAM, theme.DULL_CREAM, theme.BRASS)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    return across > 0.01 and down > 0.01


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("chart_open", [False, True])
@pytest.mark.parametrize("piles", range(1, 15))
def test_the_table_fits_with_nothing_on_top_of_anything(size, chart_open, piles):
    frame = Frame.of_window(*size)
    layout = Layout(frame, chart_open)
    hand = layout.hand_boxes(piles)
    boxes = [*hand, layout.action, layout.status, layout.seats, layout.staff, layout.keys]
    boxes += [layout.chips, layout.caption, *layout.cards.card_row(7, layout.gap)]
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    assert all(
        0 <= b.left < b.right <= frame.width and 0 <= b.top < b.bottom <= frame.height
        for b in boxes
    )
    assert all(min(b.width, b.height) * frame.scale >= 44 for b in [*hand, layout.action])


def test_signs_are_read_out_as_words():
    assert spoken("B♭♭ and F♯m7♭5: E♭.") == "B double flat and F sharp m7 flat 5: E flat."
