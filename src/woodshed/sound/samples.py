"""The form that all synthesised sound takes: mono, 32-bit, with full scale at 1."""

import numpy as np
from numpy.typing import NDArray

# Only a cymbal has much above 14 kHz, and smaller files reach a classroom sooner.
SAMPLE_RATE = 32_000

# A note held longer than this is ended anyway, which bounds its size.
LONGEST_HOLD = 20.0
NEPERS_PER_DB = float(np.log(10) / 20)

Samples = NDArray[np.float32]
Floats = NDArray[np.float64]


def frames(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)


def times(count: int) -> Samples:
    """The time in seconds of each of the first `count` samples."""
    return np.arange(count, dtype=np.float32) / np.float32(SAMPLE_RATE)


def fade_in(count: int) -> Samples:
    """A rise from 0 towards 1 with no corner at either end. Reversed, it is a fade-out."""
    return np.sin(np.linspace(0, np.pi / 2, count, endpoint=False, dtype=np.float32)) ** 2
