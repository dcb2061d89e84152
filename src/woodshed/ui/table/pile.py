"""One control that holds all of a table's pieces, and tells the browser itself what has changed.

Flet's own comparison took half of the server's time with ten classes playing.
"""

import weakref
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import flet as ft
from flet.controls.id_counter import ControlId
from flet.controls.object_patch import ObjectPatch
from flet.messaging.protocol import Message, MessageAction, PatchControlBody

from woodshed.ui.table.faces import Face, Lean
from woodshed.ui.table.layout import Box
from woodshed.ui.table.sealed import Sent, as_sent, sealed
from woodshed.ui.visit import handler
from woodshed.ui.widgets.buttons import Action

_STACK = as_sent(ft.Stack(left=0, top=0, right=0, bottom=0))
_Change = dict[str, Any]


class Piece(NamedTuple):
    key: str
    box: Box
    frame: Face  # a bare container, which says how it moves and fades
    face: Face
    action: Action | None


class _Laid:
    """A piece as the browser has it. Its controls keep their ids, and so their focus and state."""

    def __init__(self, piece: Piece) -> None:
        self.piece, self._ids = piece, [ControlId.next()]
        self._button: Lean | None = None
        self.sent = self._frame() | {"content": self._content()}

    def change_to(self, piece: Piece) -> Sent:
        """Returns the properties that are new."""
        old, self.piece, new = self.piece, piece, {}
        if piece.frame is not old.frame or (piece.box is not old.box and piece.box != old.box):
            frame = self._frame()
            names = (frame.keys() | self.sent.keys()) - {"content"}
            new = {
                name: frame.get(name) for name in names if frame.get(name) != self.sent.get(name)
            }
        if piece.face is not old.face:
            new["content"] = self._content()
        self.sent.update(new)
        return new

    def _frame(self) -> Sent:
        piece = self.piece
        return {**piece.frame.layers[0], **piece.box.place, "_i": self._ids[0], "key": piece.key}

    def _content(self) -> Sent:
        layers = self.piece.face.layers
        self._ids += (ControlId.next() for _ in range(len(layers) + 1 - len(self._ids)))
        inner: Sent | None = None
        for sent, id_ in reversed(list(zip(layers, self._ids[1:], strict=False))):
            own = {**sent, "_i": self._button_id() if "on_click" in sent else id_}
            inner = own if inner is None else own | {"content": inner}
        assert inner
        return inner

    def _button_id(self) -> int:
        if self._button is None:
            # Flet finds a tap's control in an index, from which it drops when the piece goes.
            page, laid = ft.context.page, weakref.ref(self)
            self._button = Lean(on_click=handler(lambda: _act(laid())))
            self._button._parent = weakref.ref(page)  # type: ignore[attr-defined]
            page.session.index[self._button._i] = self._button
        return self._button._i


def _act(laid: _Laid | None) -> None:
    if laid and laid.piece.action:
        laid.piece.action()


@ft.control("Stack")  # type: ignore[arg-type]
class Pile(ft.BaseControl):
    def holding(self, pieces: Sequence[Piece]) -> "Pile":
        self._pieces, self._known = pieces, False
        self._laid: dict[str, _Laid] = {}
        self._sent: list[Sent] = []
        self._values.update({name: sealed(_STACK[name]) for name in _STACK.keys() - {"_c", "_i"}})
        self._values["controls"] = sealed(self._sent)
        return self

    def _migrate_state(self, other: ft.BaseControl) -> None:
        """Flet calls this on the pile that takes the place of one that the browser has."""
        super()._migrate_state(other)
        if isinstance(other, Pile):
            self._laid, self._sent, self._known = other._laid, other._sent, True
            self._values.update(other._values)

    def before_update(self) -> None:
        changes = [*self._take_away(), *self._lay()]
        if changes and self._known:
            patch = PatchControlBody(self._i, ObjectPatch(changes).to_message())
            ft.context.page.session.connection.send_message(
                Message(MessageAction.PATCH_CONTROL, patch)
            )

    def will_unmount(self) -> None:
        self._laid.clear()  # so that a late tap finds nothing

    def _take_away(self) -> Iterator[_Change]:
        for key in self._laid.keys() - {piece.key for piece in self._pieces}:
            del self._laid[key], self._sent[index := self._place_of(key)]
            yield {"op": "remove", "path": ["controls", index]}

    def _lay(self) -> Iterator[_Change]:
        for index, piece in enumerate(self._pieces):
            if (laid := self._laid.get(piece.key)) is None:
                laid = self._laid[piece.key] = _Laid(piece)
                self._sent.insert(index, laid.sent)
                yield {"op": "add", "path": ["controls", index], "value": laid.sent}
                continue
            if self._sent[index] is not laid.sent:
                self._sent.insert(index, self._sent.pop(was := self._place_of(piece.key)))
                yield {"op": "move", "from": ["controls", was], "path": ["controls", index]}
            for name, value in laid.change_to(piece).items():
                yield {"op": "replace", "path": ["controls", index, name], "value": value}

    def _place_of(self, key: str) -> int:
        return next(index for index, sent in enumerate(self._sent) if sent["key"] == key)
