"""Those who want to hear of a change."""

from collections.abc import Callable

Unwatch = Callable[[], None]


class Watchers:
    def __init__(self) -> None:
        self._watchers: dict[object, Callable[[], None]] = {}

    def __bool__(self) -> bool:
        return bool(self._watchers)

    def add(self, watcher: Callable[[], None]) -> Unwatch:
        key = object()
        self._watchers[key] = watcher

        def unwatch() -> None:
            self._watchers.pop(key, None)

        return unwatch

    def tell(self) -> None:
        for watcher in list(self._watchers.values()):
            watcher()
