"""The small pictures on cards. Each is drawn about the origin, one unit to each side."""

import math
from collections.abc import Callable, Sequence

from reportlab.pdfgen.canvas import Canvas

Points = Sequence[tuple[float, ...]]


def draw_emblem(canvas: Canvas, name: str, x: float, y: float, radius: float, colour: str) -> None:
    canvas.saveState()
    canvas.transform(radius, 0, 0, radius, x, y)
    canvas.setFillColor(colour)
    canvas.setStrokeColor(colour)
    canvas.setLineCap(1)
    _EMBLEMS[name](canvas)
    canvas.restoreState()


def _fill(canvas: Canvas, points: Points) -> None:
    """A pair is a straight line's end, and six numbers are a curve."""
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        if len(point) == 2:
            path.lineTo(*point)
        else:
            path.curveTo(*point)
    path.close()
    canvas.drawPath(path, stroke=0, fill=1)


def _rays(canvas: Canvas, count: int, inner: float, outer: float) -> None:
    for index in range(count):
        x, y = math.sin(index * math.tau / count), math.cos(index * math.tau / count)
        canvas.line(inner * x, inner * y, outer * x, outer * y)


def _heart(canvas: Canvas) -> None:
    left = [(-0.45, -0.5, -1, -0.15, -1, 0.35), (-1, 0.95, -0.2, 1.1, 0, 0.48)]
    right = [(0.2, 1.1, 1, 0.95, 1, 0.35), (1, -0.15, 0.45, -0.5, 0, -0.92)]
    _fill(canvas, [(0, -0.92), *left, *right])


def _sun(canvas: Canvas) -> None:
    canvas.circle(0, 0, 0.48, stroke=0, fill=1)
    canvas.setLineWidth(0.17)
    _rays(canvas, 8, 0.72, 0.95)


def _tree(canvas: Canvas) -> None:
    side = [(0.55, 0.22), (0.28, 0.22), (0.85, -0.58), (0.15, -0.58), (0.15, -1)]
    _fill(canvas, [(0, 1), *side, *((-x, y) for x, y in reversed(side))])


def _drop(canvas: Canvas) -> None:
    right = [(0.3, 0.55, 0.7, 0.15, 0.7, -0.3), (0.7, -0.69, 0.39, -1, 0, -1)]
    left = [(-0.39, -1, -0.7, -0.69, -0.7, -0.3), (-0.7, 0.15, -0.3, 0.55, 0, 1)]
    _fill(canvas, [(0, 1), *right, *left])


def _moon(canvas: Canvas) -> None:
    outer = [(-0.45, 0.92, -0.9, 0.52, -0.9, 0), (-0.9, -0.52, -0.48, -0.94, 0.04, -0.94)]
    tip, inner = (0.42, -0.94, 0.75, -0.7, 0.9, -0.38), (0.05, -0.65, -0.55, 0.25, 0.05, 0.94)
    _fill(canvas, [(0.05, 0.94), *outer, tip, inner])


def _star(canvas: Canvas) -> None:
    corners = ((1 - 0.58 * (index % 2), index * math.tau / 10) for index in range(10))
    _fill(canvas, [(reach * math.sin(turn), reach * math.cos(turn)) for reach, turn in corners])


def _clock(canvas: Canvas) -> None:
    canvas.setLineWidth(0.05)
    _rays(canvas, 12, 0.72, 0.8)
    canvas.setLineWidth(0.1)
    canvas.circle(0, 0, 0.95)
    canvas.lines([(0, 0, 0, 0.56), (0, 0, 0.36, -0.2)])


_EMBLEMS: dict[str, Callable[[Canvas], None]] = {
    "heart": _heart,
    "sun": _sun,
    "tree": _tree,
    "drop": _drop,
    "moon": _moon,
    "star": _star,
    "clock": _clock,
}
