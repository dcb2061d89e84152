"""The tunes of a playlist, to search and pick from."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from woodshed.lessons.importing.tunes.found import FoundTune
from woodshed.lessons.importing.tunes.picking import MOST_PICKED, Picking
from woodshed.tunes.tune import Tune
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import Screen
from woodshed.ui.widgets.arranging import described, flowing, flowing_width, stacked
from woodshed.ui.widgets.buttons import Action, button, icon_button, tappable
from woodshed.ui.widgets.inputs import SearchField, pill
from woodshed.ui.widgets.words import bold, counted, display, one_line, text

_AT_ONCE = 24
_NARROWEST, _HEIGHT = 330, 76


class TunePicker:
    """It draws a page at a time, so a long playlist is as quick as a short one."""

    def __init__(
        self,
        screen: Screen,
        tunes: Sequence[FoundTune],
        take: Callable[[list[FoundTune]], object],
        cancel: Action,
        takes_several: bool,
    ) -> None:
        self._screen, self._take, self._cancel = screen, take, cancel
        self._picking, self._takes_several = Picking(tunes), takes_several
        self._among, self._page = "all", 0
        self._searches = self._seek, screen.notify  # the same each time, for the field's memo

    def draw(self, widest: float, more: Sequence[ft.Control] = ()) -> ft.Control:
        picking, found = self._picking, self._picking.found(self._among)
        self._page = min(self._page, max(0, len(found) - 1) // _AT_ONCE)
        shown = found[self._page * _AT_ONCE :][:_AT_ONCE]
        width = flowing_width(min(widest, self._screen.session.frame.width - 24), _NARROWEST)
        what = "tunes" if self._takes_several else "a tune"
        title = display(f"Pick {what} from these {len(picking.tunes):,}", 23)
        close = icon_button(ft.Icons.CLOSE, "Cancel the import", self._cancel)
        tiles = flowing([self._tile(at, width) for at in shown])
        pages = [self._pages(len(found)) for _ in ("above", "below") if len(found) > _AT_ONCE]
        return stacked(
            [
                ft.Row([ft.Semantics(header=True, content=title, expand=True), close]),
                SearchField(
                    "Search the tunes", "A title, a composer or a feel", "", *self._searches
                ),
                flowing([*self._filters(found), *more, *pages[:1]]),
                tiles if found else text("No tune here has that.", color=theme.MUTED),
                *pages[1:],
            ]
        )

    def footer(self) -> ft.Control:
        picking = self._picking
        picked = [picking.tunes[at] for at in sorted(picking.picked)]
        labels = {0: "Pick a tune, or several", 1: "Open it in the editor"}
        label = labels.get(len(picked), f"Save {len(picked)} lessons")
        take = self._screen.session.once(partial(self._take, picked)) if picked else None
        return ft.Row([button(label, take, primary=True, expand=True)])

    def _filters(self, found: Sequence[int]) -> list[ft.Control]:
        picking, names = self._picking, {"all": "All"}
        if self._takes_several:
            names["picked"] = f"{len(picking.picked)} picked"
        if picking.unread:
            names["unread"] = f"{len(picking.unread):,} not read"
        controls = [
            pill(words, among == self._among, partial(self._show, among, 0))
            for among, words in names.items()
            if len(names) > 1
        ]
        read = [at for at in found if picking.tunes[at].tune]
        if self._takes_several and 1 < len(read) <= MOST_PICKED:
            verb = "Unpick" if {*read} <= picking.picked else "Pick"
            toggle = partial(self._toggle, read)
            controls.append(button(f"{verb} all {len(read)}", toggle, size=15, height=44))
        return controls

    def _tile(self, at: int, width: int) -> ft.Control:
        title, tune, error, _ = found = self._picking.tunes[at]
        if not tune:
            return _unread(title, error, width)
        is_picked, about = at in self._picking.picked, _about(tune)
        chords = "  ".join(chord.pretty for chord in tune.chords[:8])
        lines = [bold(title, 17), text(about, 14, theme.MUTED), text(chords, 14, theme.ACCENT)]
        box = ft.Icons.CHECK_BOX if is_picked else ft.Icons.CHECK_BOX_OUTLINE_BLANK
        icon = box if self._takes_several else ft.Icons.MUSIC_NOTE
        mark = ft.Icon(icon, color=theme.ACCENT if is_picked else theme.OUTLINE)
        words = stacked([*map(one_line, lines)], 2, tight=True, expand=True)
        take = self._screen.session.once(partial(self._take, [found]))
        return tappable(
            ft.Row([mark, words], spacing=12),
            f"{title}. {about}",
            partial(self._toggle, [at]) if self._takes_several else take,
            theme.RAISED if is_picked else theme.PANEL,
            theme.ACCENT if is_picked else theme.LINE,
            14,
            ft.Padding.symmetric(horizontal=12),
            selected=is_picked if self._takes_several else None,
            width=width,
            height=_HEIGHT,
        )

    def _pages(self, count: int) -> ft.Control:
        first = self._page * _AT_ONCE
        last = min(count, first + _AT_ONCE)
        back = partial(self._show, self._among, self._page - 1) if first else None
        on = partial(self._show, self._among, self._page + 1) if last < count else None
        return ft.Row(
            [
                icon_button(ft.Icons.CHEVRON_LEFT, "Earlier tunes", back),
                text(f"{first + 1:,} to {last:,} of {count:,}", 15, theme.MUTED),
                icon_button(ft.Icons.CHEVRON_RIGHT, "Later tunes", on),
            ],
            alignment=ft.MainAxisAlignment.CENTER,
            spacing=0,
            tight=True,
        )

    def _seek(self, typed: str) -> None:
        self._picking.sought = typed
        self._show(self._among, 0)

    def _show(self, among: str, page: int) -> None:
        self._among, self._page = among, page
        self._screen.notify()

    def _toggle(self, places: Sequence[int]) -> None:
        self._picking.toggle(places)
        self._screen.notify()


def _about(tune: Tune) -> str:
    parts = (tune.key.pretty, counted(len(tune.chorus), "bar"), tune.feel, tune.composer)
    return " · ".join(filter(None, parts))


def _unread(title: str, error: str, width: int) -> ft.Control:
    why = f"Not read: {error}"
    lines = [one_line(bold(title, 17, theme.MUTED)), text(why, 14, theme.MUTED)]
    words = stacked(lines, 2, tight=True, expand=True)
    row = ft.Row([ft.Icon(ft.Icons.WARNING_AMBER, color=theme.ACCENT), words], spacing=12)
    return ft.Container(
        described(f"{title}. {why}", row, container=True),
        width=width,
        padding=ft.Padding.symmetric(horizontal=12, vertical=10),
        border=ft.Border.all(1, theme.LINE),
        border_radius=14,
    )
