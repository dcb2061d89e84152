"""Pieces of a table that are drawn once, and then handed to any page that shows the same.

Flet spends a fifth of a millisecond on each control that a page is sent or checks, and a table has
hundreds. So a face is built from ordinary controls, and kept as Flet would send it. A page gets
controls of its own only where Flet needs them: down to a button, say.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache, wraps
from typing import Any, ParamSpec, cast

import flet as ft
import msgpack
from flet.messaging.protocol import configure_encode_object_for_msgpack

from woodshed.theory.display import Display, current_display
from woodshed.ui.visit import handler
from woodshed.ui.widgets.buttons import Action

_MOST_FACES = 3000  # about 25 MB
# What must stay one control from draw to draw: a button, a picture, and words that are read out.
_LASTING = {"on_click", "src", "live_region"}
_Arguments = ParamSpec("_Arguments")
_encode = configure_encode_object_for_msgpack(ft.BaseControl)


class _Sealed(Enum):
    """Flet sends an Enum's value without looking inside it, as it does for nothing else."""

    @classmethod
    def of(cls, value: object) -> object:
        if not isinstance(value, dict | list):
            return value
        sealed = object.__new__(cls)
        sealed._name_, sealed._value_ = "sealed", value
        return sealed

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Sealed) and self._value_ == other._value_

    __hash__ = Enum.__hash__


@ft.control("Container")  # type: ignore[arg-type]
class _Lean(ft.BaseControl):
    """Stands for a control of any kind, without the eighty fields that make one slow."""

    content: Any = None
    disabled: bool = False
    on_click: ft.ControlEventHandler["_Lean"] | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    layers: tuple[tuple[str, Mapping[str, object]], ...]  # kinds and properties, innermost first
    inside: object
    whole: object | None  # all of it, where no layer has to be a page's own

    def control(self, action: Action | None = None) -> ft.Control:
        """The action is what its button does."""
        content = self.inside
        for kind, properties in self.layers:
            content = layer = _lean(kind, properties, content)
            if action and kind == "TextButton":
                layer.on_click = handler(action)
        layer.key = None  # it may have siblings of its kind
        return cast(ft.Control, content)

    def around(self, other: "Face", action: Action | None, **more: object) -> ft.Control:
        """This face, which is one bare control, with the other as its content."""
        ((kind, properties),) = self.layers
        content: Any = other.whole
        if content is None:
            content = other.control(action)
            content.key = content._c
        return cast(ft.Control, _lean(kind, {**properties, **more}, content))


def _lean(kind: str, properties: Mapping[str, object], content: object) -> _Lean:
    # By its key, Flet replaces a control of another kind, where it would have patched it.
    lean = _Lean(key=kind, content=content)
    lean._c = kind
    lean._values.update(properties)
    return lean


def on_tap() -> None:
    """What a face gives its button. Each page says what that does."""


def face(draw: Callable[_Arguments, ft.Control]) -> Callable[_Arguments, Face]:
    """For a drawing that depends only on its arguments and the display, with one button at most."""

    @wraps(draw)
    def drawn(*arguments: Hashable, **more: Hashable) -> Face:
        return _drawn(draw, current_display(), *arguments, **more)

    return cast(Callable[_Arguments, Face], drawn)


@lru_cache(maxsize=_MOST_FACES)
def _drawn(
    draw: Callable[..., ft.Control], _: Display, /, *arguments: Hashable, **more: Hashable
) -> Face:
    chain = [_as_sent(draw(*arguments, **more))]
    while isinstance(chain[-1].get("content"), dict):
        chain.append(chain[-1]["content"])
    needed = [depth for depth, sent in enumerate(chain, 1) if _LASTING & sent.keys()]
    own = chain[: max(needed, default=1)]
    layers = tuple((sent["_c"], _properties(sent)) for sent in reversed(own))
    return Face(
        layers, _Sealed.of(own[-1].get("content")), None if needed else _Sealed.of(chain[0])
    )


def _as_sent(control: ft.BaseControl) -> Any:
    """The plain data that a browser gets for it."""

    def encode(thing: object) -> object:
        if isinstance(thing, ft.BaseControl):
            thing.before_update()
        return _encode(thing)

    return msgpack.unpackb(msgpack.packb(control, default=encode), strict_map_key=False)


def _properties(sent: Mapping[str, object]) -> dict[str, object]:
    apart = ("_c", "_i", "key", "content", "on_click")
    return {name: _Sealed.of(value) for name, value in sent.items() if name not in apart}
