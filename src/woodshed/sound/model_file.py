"""Reads the numbers that describe an instrument or the room, from its file in sounds/."""

import tomllib
from collections.abc import Callable
from typing import Any, TypeVar

from woodshed.errors import WoodshedError, quoted
from woodshed.resources import shipped_folder

FORMAT = 1

Model = TypeVar("Model")


def shipped_text(name: str) -> str:
    return (shipped_folder("sounds") / f"{name}.toml").read_text(encoding="utf-8")


def read_model(name: str, text: str, build: Callable[[dict[str, Any]], Model]) -> Model:
    try:
        table = tomllib.loads(text)
        if (found := table.pop("format")) != FORMAT:
            raise WoodshedError(
                f"{name}.toml has format {quoted(found)}; this version reads {FORMAT}."
            )
        return build(table)
    except (KeyError, TypeError, ValueError) as error:
        raise WoodshedError(f"{name}.toml is damaged: {quoted(error, 80)}.") from error
