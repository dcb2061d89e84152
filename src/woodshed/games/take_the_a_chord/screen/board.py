"""The table of Take the A Chord: its places, the circle of letters, the trick and a hand."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import flet as ft

from woodshed.games.take_the_a_chord.cards import (
    IMPROVISATION_POINTS,
    LETTERS,
    Card,
    steps_from_key,
)
from woodshed.games.take_the_a_chord.coach import preview
from woodshed.games.take_the_a_chord.game import SetAside, TakeView, Trick, Won
from woodshed.games.take_the_a_chord.harmony import Harmony
from woodshed.games.take_the_a_chord.screen.cards import (
    bare_face,
    colour_sign,
    held_face,
    played_face,
)
from woodshed.theory.chord import Chord
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import Frame, PageSession
from woodshed.ui.table.band import STAGE_ASPECT
from woodshed.ui.table.layout import Rect, TableLayout
from woodshed.ui.table.pieces import flying_card, held_card
from woodshed.ui.table.renderer import Motion, animated, drawing, gliding, piece, reused
from woodshed.ui.widgets.arranging import CENTRE, centred, described
from woodshed.ui.widgets.words import bold, display, one_line, text

_CHIP_HEIGHT = 24
_STEP = 2 * math.pi / len(LETTERS)
_TURNING = 900
SPOTLIGHT_ICON = ft.Icons.STAR


class TakeLayout(TableLayout):
    """Where everything goes on the table of Take the A Chord."""

    def __init__(self, frame: Frame, players: int, onlooker: bool = False) -> None:
        seats, between = (54, 8) if frame.wide and frame.height >= 600 else (47, 4)
        spare = (frame.height - 520) / 5 + 28 if frame.wide else (frame.height - 640) / 6 + 40
        stage = min(78, max(32, spare))
        super().__init__(frame, seats + between + stage, action_width=350, onlooker=onlooker)
        self.frame = frame
        self.seat_boxes = replace(self.seats, height=seats).row(
            players, 300, self.gap if self.wide else 4
        )
        # Under the seats, the band is beside the words on what another trick would do.
        strip = replace(self.seats, top=self.seats.bottom - stage, height=stage)
        width = (
            strip.width * 0.4 if self.wide else min(strip.width * 0.46, stage * STAGE_ASPECT - 26)
        )
        self.stage = replace(strip, left=strip.right - width, width=width)
        self.outlook = replace(strip, width=strip.width - width - self.gap)
        pad = 10 if self.wide and frame.height >= 600 else 5
        self.inner = inner = self.felt.holding(
            self.felt.width - 2 * pad, self.felt.height - 2 * pad
        )
        counts = ((players + 1) // 2, players // 2)
        if self.wide:
            middle = inner.holding(min(330, inner.width * 0.34), inner.height)
            width = min(176, (middle.left - inner.left) / 2 - self.gap)
            height = min(inner.height, width * 1.55)
            sides = [
                Rect(left, inner.top, middle.left - inner.left, inner.height)
                for left in (inner.left, middle.right)
            ]
            self.slots = [
                box.holding(width, height)
                for side, count in zip(sides, counts, strict=True)
                for box in side.row(count, width, self.gap)
            ]
        else:
            width = inner.width * 0.27
            middle = inner.holding(inner.width - 2 * width - 8, inner.height)
            height = min((inner.height - 5) / 2, width * 1.55)

            def column(left: float, count: int) -> list[Rect]:
                top = inner.holding(0, count * (height + 5) - 5).top
                return [Rect(left, top + row * (height + 5), width, height) for row in range(count)]

            # Clockwise: up the left, and down the right.
            self.slots = column(inner.left, counts[0])[::-1] + column(
                inner.right - width, counts[1]
            )
        # The circle has trump above it, and the spotlight and the tricks set aside below.
        below = _CHIP_HEIGHT * (1 if self.wide else 2)
        size = min(middle.width, middle.height - _CHIP_HEIGHT - below - 8)
        top = middle.holding(0, size + _CHIP_HEIGHT + below + 8).top
        self.trump = Rect(middle.left, top, middle.width, _CHIP_HEIGHT)
        self.circle = Rect(middle.holding(size, 0).left, self.trump.bottom + 4, size, size)
        self.stakes = Rect(middle.left, self.circle.bottom + 4, middle.width, below)

    def hand_boxes(self, cards: int) -> list[Rect]:
        if self.wide:
            return self.hand.row(cards, 118, 8)
        return self.hand.row(cards, 92, 5) if cards <= 4 else self.two_rows(cards, 112, 5)

    def end_felt_above(self, room: Rect) -> None:
        less = max(0, self.felt.bottom + self.gap - room.top)
        self.felt = replace(self.felt, height=self.felt.height - less)
        self.inner = replace(self.inner, height=self.inner.height - less)


@dataclass(frozen=True)
class TakeScene:
    """What the table of Take the A Chord shows at one moment."""

    view: TakeView
    players: tuple[str, ...]
    bots: tuple[str | None, ...]
    harmony: Harmony
    lingering: bool  # a trick that has just ended stays a moment, to be read
    applause: tuple[int | None, ...]  # by seat, and None for one that is asked no questions
    is_playing: bool  # and not looking back, so that the seat in view is "you"

    @cached_property
    def ended(self) -> list[Won | SetAside]:
        return [event for event in self.view.events if isinstance(event, Won | SetAside)]

    @property
    def just_ended(self) -> Won | SetAside | None:
        return self.ended[-1] if self.lingering and self.ended and not self.view.trick else None

    @property
    def trick(self) -> Trick:
        return self.just_ended.trick if self.just_ended else self.view.trick

    def chord(self, card: Card) -> Chord:
        return self.harmony.chord(self.view.round, card)


def _circle(session: PageSession, box: Rect, key: str) -> list[ft.Control]:
    """The key is at the top, and each next letter clockwise is weaker."""
    motion = gliding(session, _TURNING, ft.AnimationCurve.EASE_IN_OUT)
    ring = reused("ring", (box, key, motion), partial(_ring, box, key, motion))
    return [piece("dial", box, _dial(box.width, key)), ring]


@drawing
def _dial(size: float, key: str) -> ft.Control:
    whole = Rect(0, 0, size, size)
    ranks = [
        ft.Container(
            bold(str(step + 1), max(10, size * 0.058), theme.MUTED),
            alignment=CENTRE,
            **_on_ring(size, step, size * 0.205, 20).place,
        )
        for step in range(len(LETTERS))
    ]
    track = ft.Container(
        border=ft.Border.all(2, theme.OUTLINE),
        border_radius=size,
        **whole.holding(size * 0.75, size * 0.75).place,
    )
    hub = centred(
        [text("top", max(11, size * 0.06), theme.MUTED), display(key, size * 0.15, theme.ACCENT)]
    )
    order = ", ".join(sorted(LETTERS, key=lambda letter: steps_from_key(letter, key)))
    layers = ft.Stack([track, *ranks, ft.Container(hub, **whole.place)])
    return described(f"The top letter is {key}. Strongest first: {order}", layers, container=True)


def _ring(box: Rect, key: str, motion: Motion) -> ft.Control:
    turn = LETTERS.index(key) * _STEP
    letters = [
        _disc(box.width, step, steps_from_key(letter, key), turn, motion).control()
        for step, letter in enumerate(LETTERS)
    ]
    return ft.Stack(letters, rotate=-turn, **box.place, **animated(motion))


@drawing
def _disc(size: float, step: int, weakness: int, turn: float, motion: Motion) -> ft.Control:
    width = size * 0.25
    letter = display(LETTERS[step], width * 0.62, theme.INK)
    return ft.Container(
        ft.Semantics(content=letter, exclude_semantics=True),  # the dial reads them out
        alignment=CENTRE,
        bgcolor=theme.CREAM if weakness else theme.BRASS,
        border=ft.Border.all(1, theme.SOFT_INK),
        border_radius=width,
        rotate=turn,  # against the ring, so that it stays upright
        scale=1 - 0.055 * weakness,
        **_on_ring(size, step, size * 0.375, width).place,
        **animated(motion),
    )


def _on_ring(size: float, step: int, radius: float, width: float) -> Rect:
    left, top = radius * math.sin(step * _STEP), -radius * math.cos(step * _STEP)
    return Rect(left, top, size, size).holding(width, width)


def trick_and_circle(
    session: PageSession, layout: TakeLayout, scene: TakeScene, hear: Callable[[Chord], object]
) -> list[ft.Control]:
    view = scene.view
    slots = [
        piece(f"slot-{seat}", box, _slot(seat == view.to_play, box.width, name=name))
        for seat, (name, box) in enumerate(zip(scene.players, layout.slots, strict=True))
    ]
    holder = "nobody" if view.spotlight is None else scene.players[view.spotlight][:9]
    return [
        *slots,
        *_circle(session, layout.circle, view.key),
        piece("trump", layout.trump, _trump(view.trump, layout.wide)),
        piece("stakes", layout.stakes, _stakes(view.set_aside, layout.wide, holder=holder)),
        *_trick(session, layout, scene, hear),
    ]


@drawing
def _slot(turn: bool, width: float, *, name: str) -> ft.Control:
    return ft.Container(
        one_line(text(name, 14, theme.MUTED)),
        alignment=CENTRE,
        padding=4,
        border=ft.Border.all(2, theme.ACCENT) if turn else ft.Border.all(1, theme.OUTLINE),
        border_radius=width * 0.11,
    )


def hand(
    session: PageSession,
    layout: TakeLayout,
    scene: TakeScene,
    pick: Callable[[Card], object] | None,
    helping: bool,
    lit: str | None = None,
) -> list[ft.Control]:
    view, controls = scene.view, []
    for card, box in zip(view.hand, layout.hand_boxes(len(view.hand)), strict=True):
        advising, allowed = helping and bool(view.legal), str(card) in view.legal
        note = "trump" if card.colour == view.trump else card.colour if box.height < 100 else ""
        if advising:
            note = preview(view, card) if allowed else f"must follow {view.trick[0].card.colour}"
        chord, suggested = scene.chord(card), str(card) == lit
        more = (f": {note}" if advising else "") + (", suggested" if suggested else "")
        dull = advising and not allowed
        drawn = held_face(card, chord, box.size, dull, suggested, bool(pick), note=note, more=more)
        place = replace(box, top=box.top - (8 if layout.wide else 3)) if suggested else box
        controls.append(held_card(session, str(card), drawn, pick and partial(pick, card), place))
    return controls


def _trick(
    session: PageSession, layout: TakeLayout, scene: TakeScene, hear: Callable[[Chord], object]
) -> list[ft.Control]:
    view, ended, number = scene.view, scene.just_ended, len(scene.ended)
    size, controls = layout.slots[0].size, []

    def unseen(trick: int, seat: int, at: Rect, card: Card | None) -> None:
        place = at.holding(size.width, size.height)
        controls.append(
            flying_card(session, f"{trick}-{seat}", bare_face(card, size), place, False)
        )

    if scene.ended and not ended:
        gone = scene.ended[-1]
        away = layout.seat_boxes[gone.winner.seat] if isinstance(gone, Won) else layout.stakes
        for played in gone.trick:
            unseen(number - 1, played.seat, away, played.card)
    for played in scene.trick:
        chord, won = scene.chord(played.card), isinstance(ended, Won) and ended.winner == played
        deed = "won" if won else "led" if played == scene.trick[0] else ""
        drawn = played_face(played.card, chord, size, deed, player=scene.players[played.seat])
        key = f"{number - 1 if ended else number}-{played.seat}"
        slot = layout.slots[played.seat]
        controls.append(flying_card(session, key, drawn, slot, True, partial(hear, chord)))
    if (seat := view.to_play) is not None:
        unseen(number, seat, layout.hand if seat == view.seat else layout.seat_boxes[seat], None)
    return controls


@drawing
def _trump(colour: str, wide: bool) -> ft.Control:
    fill = theme.CARD_COLOURS[colour]
    return centred([_chip(colour_sign(colour, 15), f"{colour} is trump", fill, wide)])


@drawing
def _stakes(set_aside: int, wide: bool, *, holder: str) -> ft.Control:
    star = ft.Icon(SPOTLIGHT_ICON, size=15, color=theme.ACCENT)
    stakes = [_chip(star, f"spotlight: {holder}", None, wide)]
    if set_aside:
        words = f"{set_aside} set aside, +{IMPROVISATION_POINTS * set_aside}"
        layers = ft.Icon(ft.Icons.LAYERS, size=15, color=theme.INK)
        stakes.append(_chip(layers, words, theme.BRASS, wide))
    if wide:
        return ft.Row(stakes, spacing=2, alignment=ft.MainAxisAlignment.CENTER)
    return centred(stakes, 2)


def _chip(sign: ft.Control, words: str, fill: str | None, wide: bool) -> ft.Control:
    shown = bold(words, 14 if wide else 12.5, theme.INK if fill else theme.TEXT, no_wrap=True)
    return ft.Container(
        ft.Row([sign, shown], spacing=4, tight=True),
        bgcolor=fill,
        padding=ft.Padding.symmetric(horizontal=8),
        height=22,
        border_radius=11,
    )
