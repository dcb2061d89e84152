"""What takes over the felt between tricks: a solo on its staff, or a round's scores."""

from collections.abc import Sequence

import flet as ft

from woodshed.games.take_the_a_chord.events import Scored
from woodshed.notation.solo import solo_aspect
from woodshed.ui import theme
from woodshed.ui.table.faces import face
from woodshed.ui.table.layout import Box
from woodshed.ui.table.stage import piece
from woodshed.ui.take.layout import Layout
from woodshed.ui.widgets.arranging import CENTRE, centred, described, stacked
from woodshed.ui.widgets.words import bold, display, one_line, signed, text


def bars_shown(layout: Layout) -> int:
    return 4 if layout.wide else 2


def solo_panel(
    layout: Layout, title: str, picture: str, chords: tuple[str, ...], bar: int
) -> list[ft.Control]:
    """The line being played, above a strip of the solo's bars with this one lit."""
    inner, aspect = layout.inner, solo_aspect(bars_shown(layout))
    width = min(inner.width - 24, (inner.height - 92) * aspect)
    paper = inner.holding(width + 14, width / aspect + 14)
    heading = Box(inner.left, paper.top - 38, inner.width, 30)
    strip = Box(inner.left + 4, paper.bottom + 8, inner.width - 8, 28)
    cells = strip.row(len(chords), 120, 3)
    label = f"{title}, over {', '.join(dict.fromkeys(chords))}"
    return [
        piece("solo-title", heading, _title(title, label, layout.wide)),
        piece("solo-staff", paper, _paper(picture)),
        *(
            piece(f"solo-bar-{index}", cell, _bar(name, cell.width, index == bar))
            for index, (name, cell) in enumerate(zip(chords, cells, strict=True))
        ),
    ]


@face
def _title(title: str, label: str, wide: bool) -> ft.Control:
    words = one_line(display(title, 24 if wide else 18, theme.ACCENT))
    return described(label, centred([words]), container=True)


@face
def _paper(picture: str) -> ft.Control:
    return ft.Container(
        ft.Image(
            picture, fit=ft.BoxFit.CONTAIN, gapless_playback=True, exclude_from_semantics=True
        ),
        bgcolor=theme.CREAM,
        border=ft.Border.all(1, theme.OUTLINE),
        border_radius=12,
        padding=6,
    )


@face
def _bar(name: str, width: float, lit: bool) -> ft.Control:
    size = min(15, 1.6 * width / len(name))
    words = bold(name, size, theme.INK if lit else theme.TEXT, no_wrap=True)
    return ft.Container(
        ft.Semantics(content=words, exclude_semantics=True),
        alignment=CENTRE,
        bgcolor=theme.BRASS if lit else theme.PANEL,
        border_radius=7,
    )


def round_panel(
    layout: Layout, scored: Scored, players: tuple[str, ...], totals: tuple[int, ...]
) -> ft.Control:
    drawn = _round(scored, players, totals, layout.inner.width, layout.wide)
    return piece("round", layout.inner, drawn)


@face
def _round(
    scored: Scored, players: tuple[str, ...], totals: tuple[int, ...], width: float, wide: bool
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
    size = 19 if wide else 14
    sheet = score_sheet(
        ["", "Tricks", "Points", "Solos", "Total"], rows, size, widths=(4, 6, 3, 3, 3)
    )
    sheet.width = min(620, width - 16)
    title = display(f"Round {scored.round + 1}", size + 7, theme.ACCENT)
    return centred([title, sheet], 6)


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
