"""The players, each with their tricks on the score curve."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft
from flet import canvas

from woodshed.games.take_the_a_chord.narration import one_more, worth_of_a_win
from woodshed.ui import theme
from woodshed.ui.table.faces import face
from woodshed.ui.table.pieces import seat_panel
from woodshed.ui.table.stage import piece
from woodshed.ui.take.layout import Layout
from woodshed.ui.take.scene import Scene
from woodshed.ui.widgets.arranging import centred
from woodshed.ui.widgets.words import bold, counted, display, one_line, signed, text

SPOTLIGHT = ft.Icons.STAR
_USUAL_REACH = 6


class _Standing(NamedTuple):
    score: int
    won: int  # tricks, without the spotlight
    spotlight: bool
    bonus: int
    set_aside: int
    points: tuple[int, ...]


def seats(layout: Layout, scene: Scene) -> list[ft.Control]:
    view, bots, controls = scene.view, scene.table.bots_seated, []
    for seat, box in enumerate(layout.seat_boxes):
        standing = _Standing(
            score=view.scores[seat],
            won=view.tricks[seat],
            spotlight=view.spotlight == seat,
            bonus=view.bonuses[seat],
            set_aside=view.set_aside,
            points=view.points,
        )
        drawn = _seat(scene.players[seat], bots[seat], standing, view.to_play == seat, box.width)
        controls.append(piece(f"seat-{seat}", box, drawn))
    return controls


@face
def _seat(name: str, bot: str | None, standing: _Standing, turn: bool, width: float) -> ft.Control:
    score, won, lit, bonus, set_aside, points = standing
    color, muted = (theme.INK,) * 2 if turn else (theme.TEXT, theme.MUTED)
    accent = theme.INK if turn else theme.ACCENT
    roomy, tricks = width > 200, won + lit
    next_one = one_more(points, tricks, set_aside)
    taken = counted(won, "trick") + " + spotlight" * lit
    worth = signed(points[tricks]) + f" + {bonus}" * bool(bonus)
    heading: list[ft.Control] = [one_line(bold(name, 17 if roomy else 13, color, expand=True))]
    if lit:
        heading.append(ft.Icon(SPOTLIGHT, size=18 if roomy else 14, color=accent))
    heading.append(display(signed(score), 20 if roomy else 14, color))
    content: ft.Control
    if roomy:
        words: list[ft.Control] = [
            ft.Row(heading, spacing=4),
            one_line(text(f"{taken}: {worth}", 13, muted)),
            one_line(bold(next_one, 13, color)),
        ]
        curve = _curve(points, tricks, width * 0.33, 54, color, accent)
        content = ft.Row([ft.Column(words, spacing=0, tight=True, expand=True), curve], spacing=10)
    else:
        short = f"next {signed(worth_of_a_win(points, tricks, set_aside), plus=True)}"
        curve = _curve(points, tricks, width - 12, 28, color, accent)
        content = centred(
            [
                ft.Row(heading, spacing=1),
                curve,
                one_line(bold(short, 11.5, color)),
            ]
        )
    label = f"{name}{f', {bot} bot' if bot else ''}: {counted(score, 'point')}, {taken}"
    return seat_panel(content, f"{label} worth {worth}, {next_one}", turn, width)


def _curve(
    points: Sequence[int], tricks: int, width: float, height: float, color: str, accent: str
) -> ft.Control:
    """Points against tricks, with a numbered bead where the seat stands."""
    shown, bead = points[: max(_USUAL_REACH, tricks + 1) + 1], min(10, height * 0.27)
    low, spread = min(shown), max(shown) - min(shown) or 1
    spots = [
        ft.Offset(
            bead + index * (width - 2 * bead) / (len(shown) - 1),
            height - bead - (value - low) * (height - 2 * bead) / spread,
        )
        for index, value in enumerate(shown)
    ]
    here, faint = spots[tricks], ft.Colors.with_opacity(0.7, color)
    number = ft.TextStyle(
        size=bead * 1.5,
        height=1,
        weight=ft.FontWeight.BOLD,
        color=theme.BRASS if accent == theme.INK else theme.ROOM,
    )
    shapes = [
        canvas.Points(list(spots), canvas.PointMode.POLYGON, ft.Paint(faint, stroke_width=1.5)),
        canvas.Points(
            list(spots),
            canvas.PointMode.POINTS,
            ft.Paint(color, stroke_width=4, stroke_cap=ft.StrokeCap.ROUND),
        ),
        canvas.Circle(here.x, here.y, bead, ft.Paint(accent)),
        canvas.Text(here.x, here.y, str(tricks), number, alignment=ft.Alignment.CENTER),
    ]
    return canvas.Canvas(shapes, width=width, height=height)
