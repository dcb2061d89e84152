"""Where everything goes on the Squeeze table, so that nothing scrolls and cards can fly."""

import math
from dataclasses import dataclass
from typing import Any

from woodshed.notation import keyboard, staff
from woodshed.ui.visit import Frame
from woodshed.ui.widgets.cards import CARD_ASPECT
from woodshed.ui.widgets.chrome import BAR_HEIGHT

_WIDEST = 1240
_SIDE_CHART = 300


@dataclass(frozen=True, slots=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def place(self) -> dict[str, Any]:
        """As a Flet control's arguments."""
        return {"left": self.left, "top": self.top, "width": self.width, "height": self.height}

    def holding(self, width: float, height: float) -> "Box":
        """A box of that size with the same centre."""
        left, top = self.left + (self.width - width) / 2, self.top + (self.height - height) / 2
        return Box(left, top, width, height)

    def row(self, count: int, widest: float, gap: float) -> list["Box"]:
        """Equal boxes side by side, centred."""
        width = min(widest, (self.width - gap * (count - 1)) / max(1, count))
        left = self.holding(count * (width + gap) - gap, self.height).left
        return [Box(left + i * (width + gap), self.top, width, self.height) for i in range(count)]

    def card_row(self, count: int, gap: float) -> list["Box"]:
        boxes = self.row(count, self.height * CARD_ASPECT, gap)
        return [box.holding(box.width, min(self.height, box.width / CARD_ASPECT)) for box in boxes]


class Layout:
    def __init__(self, frame: Frame, chart_open: bool) -> None:
        self.wide = wide = frame.wide
        self.gap = gap = 12 if wide else 6
        margin = 20 if wide else 8
        whole = min(_WIDEST if wide else 620, frame.width - 2 * margin)
        left = (frame.width - whole) / 2
        width = whole - (_SIDE_CHART + gap if wide and chart_open else 0)
        bottom = frame.height - (16 if wide else 8)
        roomy = min(1.0, max(0.0, (frame.height - 520) / 248))
        self.seats = Box(left, BAR_HEIGHT, width, 46 + 12 * roomy * wide)
        if wide:
            hand_height = 92 + 52 * roomy
            self.hand = Box(left, bottom - hand_height, whole, hand_height)
            self.status = Box(left, self.hand.top - gap - 72, whole - 220 - gap, 68)
            self.action = Box(self.status.right + gap, self.status.top, 220, 68)
        else:
            self.action = Box(left, bottom - 46, whole, 46)
            hand_height = 116 + max(0.0, min(60, (frame.height - 640) / 3))
            self.hand = Box(left, self.action.top - gap - hand_height, whole, hand_height)
            self.status = Box(left, self.hand.top - gap - 82, whole, 78)
        felt_top = self.seats.bottom + gap
        self.felt = Box(left, felt_top, width, self.status.top - gap - felt_top)
        top = self.seats.top
        beside = Box(self.felt.right + gap, top, _SIDE_CHART, self.felt.bottom - top)
        self.chart = beside if wide else Box(left, top, whole, self.felt.bottom - top)
        self._lay_felt()

    def hand_boxes(self, piles: int) -> list[Box]:
        """One row while the cards are big enough to tap, and otherwise two."""
        hand, gap = self.hand, 8 if self.wide else 5
        if self.wide or piles * (46 + gap) - gap <= hand.width:
            return hand.holding(hand.width, hand.height - 8).card_row(piles, gap)
        upper, height = math.ceil(piles / 2), (hand.height - 8) / 2
        rows = ((hand.top, upper), (hand.bottom - height, piles - upper))
        widest = max(52, height * CARD_ASPECT)
        return [
            box
            for top, count in rows
            for box in Box(hand.left, top, hand.width, height).row(count, widest, gap)
        ]

    def _lay_felt(self) -> None:
        felt, pad = self.felt, 20 if self.wide else 8
        left, width = felt.left + pad, felt.width - 2 * pad
        self.chips = Box(left, felt.bottom - min(pad, 14) - 44, width, 44)
        self.caption = Box(left, self.chips.top - (24 if self.wide else 19), width, 18)
        top = felt.top + min(pad, 14)
        room = self.caption.top - 4 - top
        if self.wide:
            side = width * 0.25
            staff_height = min(room, side * 0.9 / staff.ASPECT)
            self.staff = Box(left, top, side, room).holding(side, staff_height)
            self.keys = Box(left + width - side, top, side, room).holding(
                side, side / keyboard.ASPECT
            )
            self.cards = Box(left, top, width, room).holding(width / 2 - 2 * pad, min(room, 170))
            return
        staff_height = min((room - 6) * 0.52, width * 0.44 / staff.ASPECT)
        cards_room = room - staff_height - 6
        self.cards = Box(left, top, width, cards_room).holding(width, min(cards_room, 150))
        self.staff = Box(left, top + room - staff_height, width * 0.42, staff_height)
        keys_width = width - self.staff.width - pad
        beside = Box(self.staff.right + pad, self.staff.top, keys_width, staff_height)
        self.keys = beside.holding(keys_width, min(staff_height, keys_width / keyboard.ASPECT))
