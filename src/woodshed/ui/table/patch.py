"""Changes to one control, written straight into the form that Flet's client reads."""

from typing import Any

from flet.controls.object_patch import Operation

Path = tuple[str | int, ...]
# As numbers, since packing an Enum calls back into Python.
_ADD, _REMOVE = Operation.Add.value, Operation.Remove.value
_MOVE, _REPLACE = Operation.Move.value, Operation.Replace.value


class Patch:
    """A tree that numbers the places touched, and then the changes, which name them by number."""

    def __init__(self) -> None:
        root = [0]
        self._places: dict[Path, list[Any]] = {(): root}
        self.message: list[Any] = [root]

    def __bool__(self) -> bool:
        return len(self.message) > 1

    def add(self, path: Path, value: object) -> None:
        self.message.append((_ADD, self._place(path[:-1])[0], path[-1], value))

    def replace(self, path: Path, value: object) -> None:
        self.message.append((_REPLACE, self._place(path[:-1])[0], path[-1], value))

    def remove(self, path: Path) -> None:
        self.message.append((_REMOVE, self._place(path[:-1])[0], path[-1]))

    def move(self, within: Path, was: int, now: int) -> None:
        number = self._place(within)[0]
        self.message.append((_MOVE, number, was, number, now))

    def _place(self, path: Path) -> list[Any]:
        if (place := self._places.get(path)) is None:
            parent = self._place(path[:-1])
            if len(parent) == 1:
                parent.append({})
            place = parent[1][path[-1]] = self._places[path] = [len(self._places)]
        return place
