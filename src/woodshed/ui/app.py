"""Opens the app in a page, and picks the screen for each address."""

import re
from collections.abc import Callable
from contextlib import suppress

import flet as ft

from woodshed.games.catalogue import GAMES, SQUEEZE, TAKE
from woodshed.play.table import Table
from woodshed.ui import theme
from woodshed.ui.screens.chords import ChordsScreen
from woodshed.ui.screens.editor import NEW, EditorScreen
from woodshed.ui.screens.history import HistoryScreen
from woodshed.ui.screens.home import HomeScreen
from woodshed.ui.screens.lesson import LessonScreen
from woodshed.ui.screens.lessons import LessonsScreen
from woodshed.ui.screens.review import SqueezeReview, TakeReview
from woodshed.ui.screens.rules import RulesScreen
from woodshed.ui.screens.settings import SettingsScreen, apply_theme
from woodshed.ui.screens.setup import SetupScreen
from woodshed.ui.screens.squeeze import SqueezeScreen
from woodshed.ui.screens.take_the_a_chord import TakeScreen
from woodshed.ui.screens.tutorial import TutorialsScreen, tutorial_screen
from woodshed.ui.studio import Studio
from woodshed.ui.visit import Frame, Screen, Visit, handler
from woodshed.ui.widgets.buttons import icon_button
from woodshed.ui.widgets.chrome import top_bar
from woodshed.ui.widgets.words import text

_SCREENS: dict[str, Callable[[Visit], Screen]] = {
    "/new": SetupScreen,
    "/tutorial": TutorialsScreen,
    "/rules": RulesScreen,
    "/chords": ChordsScreen,
    "/lessons": LessonsScreen,
    "/history": HistoryScreen,
    "/settings": SettingsScreen,
}
_TABLE_SCREENS: dict[tuple[str, str], Callable[[Visit, Table], Screen]] = {
    ("game", SQUEEZE): SqueezeScreen,
    ("game", TAKE): TakeScreen,
    ("review", SQUEEZE): SqueezeReview,
    ("review", TAKE): TakeReview,
}


async def open_page(page: ft.Page, studio: Studio) -> None:
    visit = page.data = Visit(page, studio)

    def follow_route() -> None:
        screen: Screen | None = None
        with visit.guard():
            screen = _screen_at(visit, page.route)
        visit.show(screen or HomeScreen(visit))

    def resize() -> None:
        if page.width and page.height:
            visit.frame = Frame.of_window(page.width, page.height)

    def reconnect() -> None:
        resize()
        visit.arrive()

    def disconnect() -> None:
        visit.sound.leave()
        visit.depart()

    def press(event: ft.KeyboardEvent) -> None:
        if not (event.ctrl or event.alt or event.meta):
            with visit.guard():
                visit.screen.press(event.key, event.shift)

    page.title, page.padding, page.spacing = "Woodshed", 0, 0
    page.theme, page.dark_theme = theme.theme("light"), theme.theme("dark")
    page.on_route_change, page.on_resize = handler(follow_route), handler(resize)
    page.on_connect, page.on_disconnect = handler(reconnect), handler(disconnect)
    page.on_keyboard_event = press
    apply_theme(visit)
    follow_route()
    page.render(Window, visit)
    with suppress(RuntimeError):  # the page was closed before it answered
        features = await ft.SemanticsService().get_accessibility_features()
        visit.system_reduces_motion = features.reduce_motion or features.disable_animations


def _screen_at(visit: Visit, route: str) -> Screen:
    path = route.partition("?")[0].rstrip("/")
    if match := re.fullmatch(r"/(game|review)/([0-9]{1,12})", path):
        table = visit.studio.club.table(int(match[2]))
        return _TABLE_SCREENS[match[1], table.record.game](visit, table)
    if match := re.fullmatch(r"/lessons/(\w+)(/edit)?", path):
        editing = match[2] or match[1] == NEW
        return EditorScreen(visit, match[1]) if editing else LessonScreen(visit, match[1])
    if (game := path.removeprefix("/tutorial/")) in GAMES:
        return tutorial_screen(visit, game)
    return _SCREENS.get(path, HomeScreen)(visit)


@ft.component
def Window(visit: Visit) -> ft.Control:
    frame = visit.frame
    layers = [ScreenView(visit.screen, key=id(visit.screen))]  # type: ignore[call-arg]
    if visit.notice:
        layers.append(_notice(visit))
    stage = ft.Stack(layers, left=0, top=0, width=frame.width, height=frame.height)
    stage.scale = ft.Scale(frame.scale, alignment=ft.Alignment.TOP_LEFT)
    return ft.Stack([stage], expand=True, clip_behavior=ft.ClipBehavior.NONE)


@ft.component
def ScreenView(screen: Screen) -> ft.Control:
    frame = screen.visit.frame
    drawn: ft.Control = ft.Column([top_bar(screen.visit, "Woodshed")])  # a way out, if it fails
    with screen.visit.guard():
        drawn = screen.draw()
    return ft.Container(drawn, width=frame.width, height=frame.height, bgcolor=theme.ROOM)


def _notice(visit: Visit) -> ft.Control:
    width = min(560, visit.frame.width - 16)
    words = ft.Semantics(live_region=True, content=text(visit.notice, color=theme.INK), expand=True)
    dismiss = icon_button(ft.Icons.CLOSE, "Dismiss", lambda: visit.tell(""), color=theme.INK)
    return ft.Container(
        ft.Row([words, dismiss]),
        left=(visit.frame.width - width) / 2,
        top=52,
        width=width,
        padding=ft.Padding(16, 6, 4, 6),
        border_radius=12,
        border=ft.Border.all(2, theme.BRASS),
        bgcolor=theme.CREAM,
        shadow=ft.BoxShadow(blur_radius=18, color="#88000000"),
    )
