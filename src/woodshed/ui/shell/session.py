"""One open page: its size, its sound, its notice and the screen that it shows."""

import asyncio
import contextvars
import logging
import secrets
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import parse_qsl
from weakref import WeakSet

import flet as ft

from woodshed.errors import WoodshedError
from woodshed.ports import ClassNetwork, MakeFile
from woodshed.sound.playback import PageClock
from woodshed.store.database import StoreError
from woodshed.store.settings import Settings
from woodshed.theory.display import Display, shown_as
from woodshed.ui.keys.keycaps import Keycaps
from woodshed.ui.keys.page_keyboards import PageKeyboards
from woodshed.ui.keys.page_microphone import PageMicrophone
from woodshed.ui.keys.page_midi import PageMidi
from woodshed.ui.shell.app import App
from woodshed.ui.shell.double_tap import SECONDS, DoubleTapGuard
from woodshed.ui.shell.page_menu import PageMenu
from woodshed.ui.shell.sound import Sound
from woodshed.ui.shell.turns import in_turn

_Found = TypeVar("_Found")
_NOTICE_SECONDS = 8
_SMALLEST = (350, 600)
_SMALLEST_WIDE = (900, 520)
_LAPTOP = (1366, 768)
_NOT_SAVED = "That could not be saved on your teacher's computer. Tell your teacher."


@dataclass(frozen=True, slots=True)
class Caller:
    """Whoever opened a page."""

    device: str  # a token that lasts over reloads, tabs and restarts
    address: str
    is_owner: bool  # the teacher, or a person at their own computer


@dataclass(frozen=True, slots=True)
class Frame:
    """The room to draw in. A projector or a tiny window gets a usual size, scaled to fit."""

    width: float
    height: float
    scale: float

    @classmethod
    def of_window(cls, width: float, height: float) -> "Frame":
        least_width, least_height = _SMALLEST_WIDE if width > 1.4 * height else _SMALLEST
        shrink = min(1.0, width / least_width, height / least_height)
        scale = shrink * max(1.0, min(width / _LAPTOP[0], height / _LAPTOP[1]))
        return cls(width / scale, height / scale, scale)

    @property
    def wide(self) -> bool:
        return self.width >= _SMALLEST_WIDE[0] - 1


class Screen(ft.Observable):
    """What a page shows at one address. Setting a public attribute redraws it."""

    has_own_display = False  # whether that holds even within a class's screen

    def __init__(self, session: "PageSession") -> None:
        self.session = session
        session.parts.add(self)

    def draw(self) -> ft.Control:
        raise NotImplementedError

    def display(self) -> Display:
        """How chords are shown on it."""
        return self.session.display_for(None, None)

    def enter(self) -> None:
        """It has come into sight, for the first time or after a reload."""

    def leave(self) -> None:
        """It has gone out of sight. Its tasks are cancelled for it."""

    def press(self, key: str, shift: bool) -> None:
        """A key was pressed. `key` is its letter, or a name such as "Escape"."""


class PageSession(ft.Observable):
    """One open page, with what every screen needs of it. Of stored data it has only settings."""

    def __init__(self, page: ft.Page, app: App, caller: Caller, send: Callable[..., None]) -> None:
        """`send(kind, **fields)` sends a message to the page's own scripts."""
        self.page, self.jobs, self.files, self.routing = page, app.jobs, app.files, app.routing
        self._settings, self._guesses, self._network = app.shared_settings, app.guesses, app.network
        self.is_owner, self.device = caller.is_owner, caller.device
        self.clock, self.midi, self.keyboards = PageClock(), PageMidi(send), PageKeyboards(send)
        self.sound = Sound(send, self._settings, self.routing, self.midi, guest=not caller.is_owner)
        self.microphone = PageMicrophone(send, self.sound.latency)
        self.frame = Frame.of_window(page.width or _LAPTOP[0], page.height or _LAPTOP[1])
        self.keycaps, self.menu = Keycaps(), PageMenu(send)
        self.parts: WeakSet[object] = WeakSet()  # emptied with the session, as they form cycles
        self.screen = Screen(self)
        self.retry_address: Callable[[], None] | None = None  # while nothing was found at it
        self.notice = ""
        self.volume_shown = False
        self.system_reduces_motion = False
        self._name = secrets.token_hex(8)
        self._idle_since = time.monotonic()
        self._present = self._gone = False
        self._taps = DoubleTapGuard(app.tap_clock)
        self._tasks: set[asyncio.Task[None]] = set()
        self._notice_timer: asyncio.TimerHandle | None = None
        self._loop, self._context = asyncio.get_running_loop(), contextvars.copy_context()

    @property
    def settings(self) -> Settings:
        return self._settings.current

    @property
    def holds_classes(self) -> bool:
        return self._network is not None

    @property
    def network(self) -> ClassNetwork:
        if self._network is None:
            raise WoodshedError("A class cannot meet here")
        return self._network

    def change_settings(self, **changes: Any) -> None:
        self._settings.change(**changes)

    def choose_display(self, person_id: int, name: str, value: str) -> None:
        self._settings.choose_display(person_id, name, value)

    def display_for(self, person_id: int | None, lesson_choices: object) -> Display:
        """A person's choices, over everyone's, over the lesson's."""
        return self._settings.display_for(person_id, lesson_choices)

    @property
    def changes(self) -> int:
        """Goes up whenever the session changes, and so whenever a top bar may have."""
        return self.__version__

    @property
    def moves_things(self) -> bool:
        return not (self.system_reduces_motion or self.settings.reduce_motion)

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.page.route.partition("?")[2]))

    def offer(self, name: str, make: MakeFile, key: str = "") -> ft.Url:
        """A download for the owner, made when asked for. `key` tells two of one name apart."""

        async def as_shown() -> bytes:
            with shown_as(self.screen.display()):
                return await make()

        return self.link(self.files.offer(self._name, name, as_shown, key))

    def link(self, path: str) -> ft.Url:
        """In a tab of its own, so that the page keeps its connection."""
        return ft.Url(path, target=ft.UrlTarget.BLANK)

    def guess(self, look_up: Callable[[], _Found | None]) -> _Found | None:
        """Tries a class code, unless too many have been wrong."""
        self._guesses.check(self.device, self._idle_since)
        if (found := look_up()) is None:
            self._guesses.miss(self.device)
            self._idle_since = time.monotonic()
        return found

    def once(self, action: Callable[[], object], seconds: float = SECONDS) -> Callable[[], None]:
        """For a tap that changes what is under the finger, so that a double tap counts once."""
        return self._taps.once(action, seconds)

    def go(self, route: str) -> None:
        if self.retry_address and route == self.page.route:  # Flet would see no change
            self.retry_address()
        else:
            self.page.navigate(route)

    def show(self, screen: Screen) -> None:
        self.depart()
        self.withdraw_offers()
        self.menu.close()
        self.screen, self.volume_shown = screen, False
        self.arrive()

    def withdraw_offers(self) -> None:
        self.files.withdraw(self._name)

    def arrive(self) -> None:
        if not self._present:
            self._present = True
            if self.is_owner:  # they are about the MIDI port
                self.routing.listeners.add(self._hear_notice)
                self._settings.watchers.add(self._follow_settings)
            self.sync()
            self.screen.enter()
            self.notify()

    def depart(self) -> None:
        if self._present:
            self._present = False
            self.routing.listeners.discard(self._hear_notice)
            self._settings.watchers.discard(self._follow_settings)
            for task in self._tasks:
                task.cancel()
            self.screen.leave()
            self.microphone.close()
            self.sound.stop()

    def sync(self) -> None:
        """Tells the page of any change in its theme, and in how its scripts are to sound."""
        if self.page.theme_mode != (theme := ft.ThemeMode(self.settings.theme)):
            self.page.theme_mode = theme
            self.page.update()
        self.sound.sync()
        self.keyboards.sync()
        if self.is_owner:  # the page may have taken the keyboard, or the output
            self.routing.tune_echo()

    def forget_page(self) -> None:
        """The browser has gone. If it comes back, it will have been reloaded."""
        self.clock = PageClock()
        self.sound.forget_page()
        self.keyboards.forget_page()
        self.menu.forget_page()

    def take_apart(self) -> None:
        """The page has closed for good. What is left does nothing, if a late call reaches it."""
        self._gone = True
        if self._notice_timer:
            self._notice_timer.cancel()
        inputs = self.keycaps, self.keyboards, self.midi, self.microphone.tuner, self.microphone
        for part in [*self.parts, self.sound, self.menu, *inputs]:
            vars(part).clear()
        self._context = contextvars.Context()

    def tell(self, notice: str) -> None:
        self.notice = notice
        if self._notice_timer:
            self._notice_timer.cancel()
        if notice:
            seconds = max(_NOTICE_SECONDS, len(notice) / 10)  # long enough to read it
            self._notice_timer = self._loop.call_later(seconds, self.tell, "")

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Runs work for the screen, until that goes out of sight."""

        async def guarded() -> None:
            with self.guard():
                await work

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # in case it was cancelled unstarted
        return task

    def soon(self, action: Callable[[], None]) -> None:
        """For calls from another thread or page: Flet finds the page to update by context."""

        def guarded() -> None:
            if not self._gone:
                with self.guard():
                    action()

        if self._loop.is_closed():
            return
        if _page_in_context() is self.page:
            # Its own work takes no turn, or a screen would be drawn anew just after it was shown.
            self._loop.call_soon_threadsafe(guarded, context=self._context.copy())
        else:
            self._loop.call_soon_threadsafe(in_turn, self, guarded, self._context.copy())

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Runs the page's work in its display. A fault becomes a notice, and not a traceback."""
        display = Display()
        with suppress(WoodshedError):  # the work will meet the same fault, and report it
            display = self.screen.display()
        try:
            with shown_as(display):
                yield
        except StoreError as error:
            self.tell(str(error) if self.is_owner else _NOT_SAVED)
        except WoodshedError as error:
            self.tell(str(error))
        except Exception:
            logging.getLogger("woodshed").exception("A screen failed")
            self.sound.stop()
            self.tell("Something went wrong. Every move so far is saved.")

    def _hear_notice(self, notice: str) -> None:
        self.soon(lambda: self.tell(notice))
        self._follow_settings()  # a port has come or gone

    def _follow_settings(self) -> None:
        self.soon(self.sync)


def _page_in_context() -> ft.Page | None:
    try:
        return ft.context.page
    except RuntimeError:
        return None


def handler(action: Callable[..., object], with_value: bool = False) -> Callable[[Any], None]:
    """An event handler that calls the action, with the control's value if asked."""

    def handle(event: Any) -> None:
        if event.control.disabled:  # a browser can send an event that no person could
            return
        session: PageSession = ft.context.page.data
        with session.guard():
            action(*([event.control.value] if with_value else []))

    return handle
