"""What takes over the felt between tricks: a solo on its staff, or a round's scores."""

from collections.abc import Sequence

import flet as ft

from woodshed.games.take_the_a_chord.events import Scored
from woodshed.notation.solo import solo_aspect
from woodshed.ui import theme
from woodshed.ui.take.layout import Layout
from woodshed.ui.widgets.arranging import CENTRE, centred, described, stacked
from woodshed.ui.widgets.words import bold, display, one_line, signed, text


def bars_shown(layout: Layout) -> int:
    return 4 if layout.wide else 2


def solo_panel(
    layout: Layout, title: str, picture: str, chords: Sequence[str], bar: int
) -> ft.Control:
    """The line being played, above a strip of the solo's bars with this one lit."""
    inner, bars = layout.inner, bars_shown(layout)
    width = min(inner.width - 24, (inner.height - 92) * solo_aspect(bars))
    staff = ft.Image(
        picture,
        width=width,
        height=width / solo_aspect(bars),
        gapless_playback=True,
        exclude_from_semantics=True,
    )
    cell = min(120, (inner.width - 8) / len(chords) - 3)
    strip: list[ft.Control] = [
        ft.Container(
            bold(
                name,
                min(15, 1.6 * cell / len(name)),
                theme.INK if index == bar else theme.TEXT,
                no_wrap=True,
            ),
            width=cell,
            height=28,
            alignment=CENTRE,
            bgcolor=theme.BRASS if index == bar else theme.PANEL,
            border_radius=7,
        )
        for index, name in enumerate(chords)
    ]
    parts = [
        one_line(display(title, 24 if layout.wide else 18, theme.ACCENT)),
        ft.Container(
            staff,
            bgcolor=theme.CREAM,
            border=ft.Border.all(1, theme.OUTLINE),
            border_radius=12,
            padding=6,
        ),
        ft.Row(strip, spacing=3, alignment=ft.MainAxisAlignment.CENTER),
    ]
    label = f"{title}, over {', '.join(dict.fromkeys(chords))}"
    return ft.Container(
        described(label, centred(parts, 8), container=True), key="solo", **inner.place
    )


def round_panel(
    layout: Layout, scored: Scored, players: Sequence[str], totals: Sequence[int]
) -> ft.Control:
    rows = [
        [
            name,
            str(scored.tricks[seat]) + " + spotlight" * (scored.spotlight == seat),
            signed(scored.points[seat] - scored.bonuses[seat]),
            signed(scored.bonuses[seat], plus=True),
            signed(totals[seat]),
        ]
        for seat, name in enumerate(players)
    ]
    size = 19 if layout.wide else 14
    sheet = score_sheet(
        ["", "Tricks", "Points", "Solos", "Total"], rows, size, widths=(4, 6, 3, 3, 3)
    )
    sheet.width = min(620, layout.inner.width - 16)
    title = display(f"Round {scored.round + 1}", size + 7, theme.ACCENT)
    return ft.Container(centred([title, sheet], 6), key="round", **layout.inner.place)


def score_sheet(
    heads: Sequence[str], rows: Sequence[Sequence[str]], size: float, widths: Sequence[int]
) -> ft.Column:
    def line(cells: Sequence[str], heading: bool) -> ft.Control:
        parts: list[ft.Control] = []
        for index, (cell, width) in enumerate(zip(cells, widths, strict=True)):
            write = bold if index in (0, len(cells) - 1) else text
            align = ft.TextAlign.CENTER if index else ft.TextAlign.START
            color = theme.MUTED if heading else theme.TEXT
            parts.append(
                one_line(write(cell, size - heading, color, expand=width, text_align=align))
            )
        label = ", ".join(f"{head} {cell}".strip() for head, cell in zip(heads, cells, strict=True))
        row = ft.Row(parts, spacing=2)
        return (
            ft.Semantics(content=row, exclude_semantics=True)
            if heading
            else described(label, row, container=True)
        )

    return stacked([line(heads, True), *(line(row, False) for row in rows)], size * 0.55)
