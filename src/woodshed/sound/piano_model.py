"""Reads the numbers that describe the piano, from sounds/piano.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from woodshed.errors import WoodshedError, quoted
from woodshed.resources import shipped_folder
from woodshed.sound.room import Room

FORMAT = 1


@dataclass(frozen=True, eq=False)
class Register:
    """Neighbouring keys that take their tone from one measured key."""

    key: int
    top_key: int
    inharmonicity: float
    gain: float
    attack: float
    knock: NDArray[np.float64]
    partials: NDArray[np.float64]


@dataclass(frozen=True)
class Touch:
    """How the sound follows a key's speed, and its release."""

    velocity: int
    loudness_exponent: float
    felt_corner: float
    felt_exponent: float
    damper_decay: float


@dataclass(frozen=True, eq=False)
class PianoModel:
    touch: Touch
    room: Room
    registers: tuple[Register, ...]

    def register(self, pitch: int) -> Register:
        return next((each for each in self.registers if pitch <= each.top_key), self.registers[-1])

    def inharmonicity(self, pitch: int) -> float:
        keys = [each.key for each in self.registers]
        logs = np.log([each.inharmonicity for each in self.registers])
        return float(np.exp(np.interp(pitch, keys, logs)))


def read_model(text: str) -> PianoModel:
    try:
        table = tomllib.loads(text)
        if table["format"] != FORMAT:
            raise WoodshedError(
                f"piano.toml has format {quoted(table['format'])}; this version reads {FORMAT}."
            )
        registers = tuple(
            Register(**row | {name: np.array(row[name], float) for name in ("knock", "partials")})
            for row in table["register"]
        )
        return PianoModel(Touch(**table["touch"]), Room(**table["room"]), registers)
    except (KeyError, TypeError, ValueError) as error:
        raise WoodshedError(f"piano.toml is damaged: {quoted(error, 80)}.") from error


@cache
def shipped_model() -> PianoModel:
    return read_model((shipped_folder("sounds") / "piano.toml").read_text(encoding="utf-8"))
