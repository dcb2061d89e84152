"""The players, each with their tricks on the score curve."""

from collections.abc import Sequence

import flet as ft
from flet import canvas

from woodshed.games.take_the_a_chord.narration import one_more, worth_of_a_win
from woodshed.ui import theme
from woodshed.ui.table.layout import Box
from woodshed.ui.table.pieces import seat_panel
from woodshed.ui.take.layout import Layout
from woodshed.ui.take.scene import Scene
from woodshed.ui.widgets.arranging import centred
from woodshed.ui.widgets.words import bold, counted, display, one_line, signed, text

SPOTLIGHT = ft.Icons.STAR
_USUAL_REACH = 6


def seats(layout: Layout, scene: Scene) -> list[ft.Control]:
    return [_seat(scene, seat, box) for seat, box in enumerate(layout.seat_boxes)]


def _seat(scene: Scene, seat: int, box: Box) -> ft.Control:
    view, name, bot = scene.view, scene.players[seat], scene.table.seats[seat].bot
    turn, tricks, lit = view.to_play == seat, view.counted_tricks(seat), view.spotlight == seat
    color, muted = (theme.INK,) * 2 if turn else (theme.TEXT, theme.MUTED)
    accent = theme.INK if turn else theme.ACCENT
    roomy, bonus = box.width > 200, view.bonuses[seat]
    next_one = one_more(view.points, tricks, view.set_aside)
    taken = counted(view.tricks[seat], "trick") + " + spotlight" * lit
    worth = signed(view.points[tricks]) + f" + {bonus}" * bool(bonus)
    heading: list[ft.Control] = [one_line(bold(name, 17 if roomy else 13, color, expand=True))]
    if lit:
        heading.append(ft.Icon(SPOTLIGHT, size=18 if roomy else 14, color=accent))
    heading.append(display(signed(view.scores[seat]), 20 if roomy else 14, color))
    content: ft.Control
    if roomy:
        words: list[ft.Control] = [
            ft.Row(heading, spacing=4),
            one_line(text(f"{taken}: {worth}", 13, muted)),
            one_line(bold(next_one, 13, color)),
        ]
        curve = _curve(view.points, tricks, box.width * 0.33, 54, color, accent)
        content = ft.Row([ft.Column(words, spacing=0, tight=True, expand=True), curve], spacing=10)
    else:
        short = f"next {signed(worth_of_a_win(view.points, tricks, view.set_aside), plus=True)}"
        curve = _curve(view.points, tricks, box.width - 12, 28, color, accent)
        content = centred(
            [
                ft.Row(heading, spacing=1),
                curve,
                one_line(bold(short, 11.5, color)),
            ]
        )
    label = f"{name}{f', {bot} bot' if bot else ''}: {counted(view.scores[seat], 'point')}, {taken}"
    return seat_panel(seat, content, f"{label} worth {worth}, {next_one}", turn, box)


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
