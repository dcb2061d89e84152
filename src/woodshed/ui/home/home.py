"""The first screen: one large next step, the games, and a few quiet ways to the rest."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from woodshed.path.personal import PersonalPath
from woodshed.play.open_tables import GameStarter, PastGames
from woodshed.play.registry import GAMES, GameKind
from woodshed.progress.wording import short_date
from woodshed.store.own_homework import ListedHomework
from woodshed.theory.symbols import parse_symbol
from woodshed.ui.path.wording import ACTIONS
from woodshed.ui.progress.keeping import STRIP_HEIGHT, HomeOffer
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import CENTRE, centred, stacked
from woodshed.ui.widgets.buttons import TOUCH, Action, tappable
from woodshed.ui.widgets.cards import CARD_ASPECT, card, note_face
from woodshed.ui.widgets.chrome import top_bar
from woodshed.ui.widgets.notes import hear_label
from woodshed.ui.widgets.stars import stars
from woodshed.ui.widgets.words import bold, display, one_line, text

_FAN_WIDTH = 3.7  # in cards
_MIDDLE = ft.TextAlign.CENTER
_PLACES = (
    ("Your path", ft.Icons.ROUTE, "/path"),
    ("Today", ft.Icons.TODAY, "/today"),
    ("Tunes", ft.Icons.QUEUE_MUSIC, "/tunes"),
    ("Challenges", ft.Icons.EMOJI_EVENTS, "/challenges"),
    ("More", ft.Icons.APPS, "/more"),
)
_HERO, _GAMES, _ROW, _GAP = 104, 62, 48, 8  # heights on a phone


class HomeScreen(Screen):
    """The app's name, and the ways in."""

    def __init__(
        self,
        session: PageSession,
        starter: GameStarter,
        past: PastGames,
        name: Callable[[], str],
        homework: Sequence[ListedHomework],
        path: Callable[[], PersonalPath],
        offer: HomeOffer | None = None,
    ) -> None:
        """`name` and `path` give the current profile's."""
        super().__init__(session)
        self._starter, self._past, self._profile_name = starter, past, name
        self._homework, self._path, self._offer = homework, path, offer

    def draw(self) -> ft.Control:
        session, wide = self.session, self.session.frame.wide
        width = min(420, session.frame.width / 2 - 40 if wide else session.frame.width - 32)
        ways_in = self._ways_in()
        offers = [ft.Container(self._offer.draw(), width=width)] if self._offer else []
        # On a phone, the cards and then the name get whatever height the buttons leave.
        spare = session.frame.height - 300 - _HERO - _GAMES - (STRIP_HEIGHT + 14) * len(offers)
        spare -= (_ROW + _GAP) * (len(ways_in) - 2) - 48 * (not session.holds_classes)
        beside_menu = min(474, session.frame.width - width - 96)
        card_width = beside_menu / _FAN_WIDTH if wide else min(96, spare / 1.9)
        name = centred(
            [
                *([self._fan(card_width)] if card_width > 44 else []),
                display("Woodshed", 68 if wide else 38),
                text("Chord spelling you can hear", 22 if wide else 17, theme.MUTED),
            ],
            tight=True,
        )
        menu = stacked([*ways_in, *self._places()], _GAP, width=width, tight=True)
        centre = ft.MainAxisAlignment.CENTER
        has_room, gap = wide or spare >= 0, min(110, session.frame.width - width - beside_menu - 64)
        body = (
            ft.Row([centred([name, *offers], 24, tight=True), menu], alignment=centre, spacing=gap)
            if wide
            else centred([*([name] if has_room else []), menu, *offers], 14)
        )
        glow = ft.RadialGradient(
            colors=[theme.FELT, theme.ROOM],
            radius=0.95,
            center=ft.Alignment(-0.3, -0.1) if wide else ft.Alignment(0, -0.55),
        )
        content = ft.Container(body, alignment=CENTRE, expand=True, padding=ft.Padding(0, 0, 0, 12))
        bar = top_bar(session, "" if has_room else "Woodshed", back=None, extras=[self._profile()])
        return ft.Container(stacked([bar, content], 0), gradient=glow)

    @property
    def _is_roomy(self) -> bool:
        return self.session.frame.wide and self.session.frame.height >= 660

    def _profile(self) -> ft.Control:
        name = self._profile_name()
        face = ft.Row(
            [ft.Icon(ft.Icons.PERSON, color=theme.TEXT), bold(name, 15)], spacing=4, tight=True
        )
        return tappable(
            face,
            f"Profile: {name}",
            partial(self.session.go, "/profiles"),
            radius=22,
            padding=ft.Padding.symmetric(horizontal=10),
            height=TOUCH,
        )

    def _fan(self, width: float) -> ft.Control:
        chord, height = parse_symbol("Cm7"), width / CARD_ASPECT
        cards: list[ft.Control] = []
        for index, note in enumerate(chord.notes):
            lean = index - 1.5
            dealt = card(
                note_face(note, width * 0.85),
                width,
                height,
                theme.BRASS if index == 3 else theme.CREAM,
            )
            dealt.left, dealt.top = width * (0.2 + 0.76 * index), width * (0.04 + 0.07 * lean**2)
            dealt.rotate = 0.15 * lean
            dealt.shadow = None  # without a GPU, a first blur holds the screen up by 0.2 s
            cards.append(dealt)
        fan = ft.Stack(
            cards,
            width=width * _FAN_WIDTH,
            height=height + width * 0.4,
            clip_behavior=ft.ClipBehavior.NONE,
        )
        return tappable(fan, hear_label(chord), partial(self.session.sound.play_chord, chord))

    def _ways_in(self) -> list[ft.Control]:
        go, path = self.session.go, self._path()
        ways = [self._homework_step(*self._homework) if self._homework else self._next_step(path)]
        if (path.is_new or not path.has_a_star) and not self._homework:
            skip = partial(go, "/path/placement")
            ways.append(self._row("Find my place", "if you know some already", ft.Icons.FLAG, skip))
        if under_way := self._past.under_way():
            resume = partial(go, f"/game/{under_way.id}")
            ways.append(self._row("Continue your game", under_way.title, ft.Icons.REPLAY, resume))
        return [*ways, ft.Row([*map(self._game, GAMES.values())], spacing=_GAP)]

    def _homework_step(self, first: ListedHomework, *others: ListedHomework) -> ft.Control:
        about = f"Due {short_date(first.due)}" if first.due else "To hand in"
        about += f", and {len(others)} more" if others else ""
        route = "/homework" if others else first.route
        return self._hero("Homework", first.title, about, route)

    def _next_step(self, path: PersonalPath) -> ft.Control:
        if not (step := path.next_step()):
            return self._hero("Your path is done", "Today", "Ten minutes on what is due", "/today")
        lesson, earned = step.lesson, path.standing(step.lesson).stars
        heading = "Start here" if path.is_new else "Next"
        return self._hero(heading, lesson.title, ACTIONS[step.stage], step.route, earned)

    def _hero(
        self, heading: str, title: str, about: str, route: str, earned: int | None = None
    ) -> ft.Control:
        roomy = self._is_roomy
        size = (30 if roomy else 24) * (1 if len(title) < 19 else 0.8)
        marks = [] if earned is None else [stars(earned, 22 if roomy else 18, theme.INK)]
        words = [
            ft.Row([bold(heading.upper(), 13, theme.INK), *marks], spacing=10),
            display(title, size, theme.INK, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS),
            one_line(text(about, 17 if roomy else 15, theme.INK)),
        ]
        play = ft.Container(
            ft.Icon(ft.Icons.PLAY_ARROW, color=theme.BRASS, size=36),
            width=60 if roomy else 52,
            height=60 if roomy else 52,
            bgcolor=theme.INK,
            shape=ft.BoxShape.CIRCLE,
        )
        return tappable(
            ft.Row([ft.Column([*words], spacing=1, tight=True, expand=True), play], spacing=8),
            f"{heading}: {title}. {about}",
            self.session.once(partial(self.session.go, route)),
            theme.BRASS,
            theme.ACCENT,
            radius=20,
            padding=ft.Padding(18, 0, 14, 0),
            height=144 if roomy else _HERO,
            autofocus=True,
        )

    def _row(self, label: str, about: str, icon: ft.IconData, action: Action) -> ft.Control:
        words = [bold(label, 16), one_line(text(about, 14, theme.MUTED, expand=True))]
        return tappable(
            ft.Row([ft.Icon(icon, color=theme.ACCENT, size=20), *words], spacing=8),
            label,
            self.session.once(action),
            edge=theme.LINE,
            radius=14,
            padding=ft.Padding.symmetric(horizontal=12),
            height=_ROW,
        )

    def _game(self, kind: GameKind) -> ft.Control:
        starter, about, roomy = self._starter, "Play", self._is_roomy
        if starter.suggested and (plan := starter.last_plan(kind.name)).lesson:
            about = plan.chosen_lesson(starter.library).title

        def start() -> None:
            self.session.go(f"/game/{starter.start_as_before(kind.name)}")

        words = [
            one_line(text(about, 14, theme.ACCENT)),
            one_line(display(kind.title, 21 if roomy else 17)),
            *[text(kind.blurb, 14, theme.MUTED, max_lines=2, text_align=_MIDDLE)] * roomy,
        ]
        return tappable(
            centred(words, 1),
            f"Play {kind.title}",
            self.session.once(start),
            theme.RAISED,
            theme.LINE,
            radius=16,
            padding=ft.Padding.symmetric(horizontal=6),
            height=108 if roomy else _GAMES,
            expand=True,
        )

    def _places(self) -> list[ft.Control]:
        go = self.session.go
        tiles = [
            tappable(
                centred(
                    [
                        ft.Icon(icon, color=theme.ACCENT, size=24),
                        bold(label, 14 if self.session.frame.wide else 13, no_wrap=True),
                    ],
                    2,
                ),
                label,
                partial(go, route),
                height=68 if self._is_roomy else 56,
                expand=True,
            )
            for label, icon, route in _PLACES
        ]
        rows: list[ft.Control] = [ft.Row(tiles, spacing=0)]
        if self.session.holds_classes:
            links = [
                tappable(
                    text(label, 15, theme.MUTED),
                    label,
                    partial(go, route),
                    height=TOUCH,
                    expand=True,
                )
                for label, route in (("Start a class", "/class"), ("Lessons", "/lessons"))
            ]
            rule = ft.Border(top=ft.BorderSide(1, theme.LINE))
            rows.append(ft.Container(ft.Row(links, spacing=0), border=rule))
        return rows
