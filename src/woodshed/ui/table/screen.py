"""The screen for a game in play. A game subclasses it, to draw its table and take its moves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

import flet as ft

from woodshed.play.follower import Interlude, TableFollower
from woodshed.play.game_music import Turn
from woodshed.play.seat_handle import SeatHandle
from woodshed.play.summary import Summary
from woodshed.play.tutorial import Tutorial
from woodshed.theory.display import Display
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.table.layout import TableLayout
from woodshed.ui.table.pieces import ActionButton, action_buttons, cloth, score_list, status, tab
from woodshed.ui.table.renderer import tabletop
from woodshed.ui.table.results import SetPlayer, results
from woodshed.ui.table.review import ReviewScreen
from woodshed.ui.widgets.buttons import icon_button
from woodshed.ui.widgets.chrome import scrolling_page, top_bar
from woodshed.ui.widgets.words import counted

_HURRY_SECONDS = 5
_View = TypeVar("_View")


@dataclass(frozen=True, slots=True)
class TableChrome:
    """What goes round a game, which differs at home, in a class and in a tutorial."""

    # Given a title, a subtitle and the game's own buttons. None is the usual bar.
    top_bar: Callable[[str, str, Sequence[ft.Control]], ft.Control] | None = None
    ending: Callable[[], Sequence[ft.Control]] = tuple  # the buttons under the results
    ranked: bool = True  # whether the results show who won, and the scores
    downloads: Callable[[], Sequence[ft.Control]] = tuple
    tutorial: Tutorial | None = None
    after_tutorial: tuple[str, Callable[[], None]] | None = None  # a button's label and action
    how_to_play: Callable[[], None] | None = None  # in the usual bar, during play
    back: str = "/"  # where the usual bar leads


class TableScreen(Screen, Generic[_View]):
    """A page at a table. The least that a game overrides is `choices`."""

    def __init__(self, session: PageSession, handle: SeatHandle, chrome: TableChrome) -> None:
        super().__init__(session)
        self.handle, self.chrome = handle, chrome
        self.follower: TableFollower[_View] = TableFollower(
            handle, session, self.notify, self.put_back
        )
        session.parts.add(self.follower)
        self._unwatch: Callable[[], None] | None = None
        self._displays: dict[int | None, Display] = {}
        self._bar: tuple[object, ft.Control] | None = None
        self._set = SetPlayer(session, handle.band)
        self.set_up()

    # For a game to override.

    def set_up(self) -> None:
        """Makes the game's own attributes."""

    def choices(self) -> list[ActionButton]:
        """The next things to do."""
        raise NotImplementedError

    def words(self) -> tuple[str, str]:
        """What to do now, and what has just happened."""
        return self.whose_turn(), ""

    def draw_table(self) -> ft.Control:
        """The scores on a bare felt, until a game draws its own pieces with `laid_out`."""
        frame, handle = self.session.frame, self.handle
        layout = TableLayout(frame, 0, 0, frame.width / 2, self.follower.onlooker)
        view: Any = self.view
        scores = score_list(layout, tuple(zip(handle.players, view.scores, strict=True)))
        bar = self.top_bar(handle.title, handle.kind.title)
        return self.laid_out(bar, layout, [cloth(layout), scores], tuple)

    def result_panels(self) -> list[ft.Control]:
        """The game's own, under the scores."""
        return []

    def extras(self) -> list[ft.Control]:
        """For the top bar. Call `refresh` when they change."""
        return []

    def show_turn(self, before: _View, turn: Turn) -> Interlude | None:
        """Shows the move that followed that view, and returns what is still to come of it."""
        self.session.sound.play(turn.phrase)
        return self.follower.linger(turn.seconds) if turn.lingers else None

    def show_change(self) -> None:
        """The table has changed, but not by a move: a seat, say, or a pause."""
        self.refresh()

    @property
    def half_made(self) -> bool:
        """Whether a move has been begun, and needs more taps."""
        return False

    def put_back(self) -> None:
        """Forgets a move that was half made."""

    @property
    def covers_handover(self) -> bool:
        """Whether something is to be seen or heard before the device is passed on."""
        return False

    # For a game to use.

    @property
    def view(self) -> _View:
        return self.follower.view

    @property
    def my_turn(self) -> bool:
        return self.follower.my_turn and not self.tutorial_is_over

    @property
    def guided_move(self) -> str | None:
        """The one move that a tutorial wants."""
        tutorial = self.chrome.tutorial
        return tutorial.move_at(self.handle.version) if tutorial and self.my_turn else None

    @property
    def tutorial_is_over(self) -> bool:
        tutorial = self.chrome.tutorial
        return tutorial is not None and tutorial.move_at(self.handle.version) is None

    @cached_property
    def summary(self) -> Summary:
        """Once the game is over."""
        return self.handle.summary()

    def whose_turn(self) -> str:
        return self.follower.whose_turn(roomy=self.session.frame.wide)

    def submit(self, move: str) -> None:
        """In a tutorial, a wrong move is explained, and a right one must be the script's."""
        view: Any = self.view
        if self.chrome.tutorial and move != self.guided_move and move in view.legal:
            self.session.tell("That is allowed too. For now, follow the guide.")
        else:
            self.follower.submit(move)

    def top_bar(self, title: str, subtitle: str = "") -> ft.Control:
        """It has too many buttons to be drawn at every move."""
        looks = (title, subtitle, self.session.changes)
        if not self._bar or self._bar[0] != looks:
            if self.chrome.top_bar:
                self._bar = looks, self.chrome.top_bar(title, subtitle, self.extras())
            else:
                self._bar = (
                    looks,
                    top_bar(self.session, title, subtitle, self.chrome.back, self._own_extras()),
                )
        return self._bar[1]

    def refresh(self) -> None:
        """Redraws it, top bar and all."""
        self._bar = None
        self.notify()

    def laid_out(
        self,
        bar: ft.Control,
        layout: TableLayout,
        shared: Sequence[ft.Control],
        hand: Callable[[], Sequence[ft.Control]],
    ) -> ft.Control:
        """The game's own pieces, with the status line, the timer and the buttons."""
        placed = [*shared, self.status(layout)]
        if (left := self.follower.seconds_left) is not None:
            words = f"{counted(left, 'second')} left"
            placed.append(tab(layout, "timer", layout.status, words, left <= _HURRY_SECONDS))
        if not self.follower.onlooker:
            placed += [*hand(), *action_buttons(layout, self._buttons())]
        return tabletop(bar, placed)

    def status(self, layout: TableLayout) -> ft.Control:
        if miss := self.follower.miss:
            hear = partial(self.session.sound.play_chord, miss.example) if miss.example else None
            return status(layout, "Not quite. Try again", miss.explanation, True, hear)
        advice, version = self.chrome.tutorial and self.chrome.tutorial.advice, self.handle.version
        if advice and version in advice and not self.half_made:
            step = list(advice).index(version) + 1
            return status(layout, f"Step {step} of {len(advice)}", advice[version])
        return status(layout, *self.words())

    # As a screen.

    def draw(self) -> ft.Control:
        if self.follower.to_play is not None or self.follower.lingering:
            return self.draw_table()
        session, chrome, title = self.session, self.chrome, self.handle.title
        panels, files = self.result_panels(), chrome.downloads()
        body = results(session, self.handle, self.summary, self._set, panels, chrome.ranked, files)
        ending = list(chrome.ending())
        page = scrolling_page(
            session, title, [body], 1040, ft.Row(ending, spacing=12) if ending else None
        )
        assert isinstance(page, ft.Column)
        page.controls[0] = self.top_bar(title)
        return page

    def display(self) -> Display:
        """The display of whoever holds the device."""
        seat = self.follower.holder
        person = None if seat is None else self.handle.person_at(seat)
        if person not in self._displays:
            self._displays[person] = self.session.display_for(person, self.handle.lesson_display)
        chosen = self._displays[person]
        # A tutorial's words are in English, at concert pitch, so the cards must be too.
        return chosen.in_english if self.chrome.tutorial else chosen

    def enter(self) -> None:
        soon, tell = self.session.soon, self.session.tell
        self._unwatch = self.handle.watch(
            lambda: soon(self._catch_up), lambda trouble: soon(partial(tell, trouble))
        )
        self._displays = {}
        self.follower.open()

    def leave(self) -> None:
        if self._unwatch:
            self._unwatch()
        self._unwatch = None
        self.follower.close()

    def press(self, key: str, shift: bool) -> None:
        actions = {
            "S": self.follower.reveal,
            "Escape": self.put_back,
            "R": self.session.sound.again,
        }
        if key in actions:
            actions[key]()

    def _own_extras(self) -> list[ft.Control]:
        if not self.chrome.how_to_play or self.follower.to_play is None:
            return self.extras()
        rules = icon_button(ft.Icons.HELP_OUTLINE, "How to play", self.chrome.how_to_play)
        return [*self.extras(), rules]

    def _buttons(self) -> list[ActionButton]:
        once, follower = self.session.once, self.follower
        if self.tutorial_is_over and self.chrome.after_tutorial:
            label, play = self.chrome.after_tutorial
            return [ActionButton(label, once(play), primary=True)]
        if follower.hidden_seat is not None and not self.covers_handover:
            reveal = once(follower.reveal_by_tap) if follower.offer_reveal() else None
            return [ActionButton("Show my cards", reveal, ft.Icons.VISIBILITY, True)]
        return self.choices()

    def _catch_up(self) -> None:
        if not self._unwatch:
            return
        follower, before, interlude = self.follower, self.view, None
        if not follower.catch_up():
            self.show_change()
            return
        with self.session.guard():  # a fault in the sound must not stop the game
            turn = self.handle.band.turn
            interlude = self.show_turn(before, turn)
            follower.lingering = turn.lingers
        follower.run(interlude)
        follower.drive()


@dataclass(frozen=True, slots=True)
class GameScreens:
    """A game's screens, which its `GameKind` names."""

    table: type[TableScreen[Any]]
    review: type[ReviewScreen[Any]] | None = None


def screens_of(handle: SeatHandle) -> GameScreens:
    screens: GameScreens = resolve_name(handle.kind.screens)
    return screens


def table_screen(session: PageSession, handle: SeatHandle, chrome: TableChrome) -> TableScreen[Any]:
    return screens_of(handle).table(session, handle, chrome)
