"""Tells the page's own scripts whether a menu is open."""

from collections.abc import Callable


class PageMenu:
    """The menu that is open on a page, if any. Flet has no way to close one, but the page has."""

    def __init__(self, send: Callable[..., None]) -> None:
        self._send, self._is_open = send, False

    def note(self, is_open: bool, chosen: int = 0) -> None:
        """`chosen` is the place of the item from which the arrow keys start."""
        self._is_open = is_open
        self._send("menu", isOpen=is_open, chosen=chosen)

    def close(self) -> None:
        """Otherwise it would stay over the next screen."""
        if self._is_open:
            self._is_open = False
            self._send("menu", isOpen=False, mustClose=True)

    def forget_page(self) -> None:
        self._is_open = False
