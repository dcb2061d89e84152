"""Adds up decaying sines, which is what a string, a bar or a cymbal rings with."""

import numpy as np

from woodshed.sound.samples import NEPERS_PER_DB, SAMPLE_RATE, Floats, Samples

_BLOCK = 256
_TILE = 16


def ring(amplitude: Floats, hertz: Floats, decay: Floats, phase: Floats, count: int) -> Samples:
    """The sum of decaying sines, with `decay` in dB a second and `phase` in turns.

    A mode's course is the same in every block but for its starting state, so the whole sum is
    one matrix product, and needs a hundredth of the sines that the direct way does.
    """

    def course(seconds: Floats, start: Floats) -> tuple[Samples, Samples]:
        turns = np.outer(seconds, hertz) + start
        angle = (2 * np.pi * (turns - np.floor(turns))).astype(np.float32)
        # The floor keeps out subnormal numbers, which are slow.
        nepers = np.minimum(np.outer(seconds, decay * NEPERS_PER_DB), 25)
        size = np.exp(-nepers.astype(np.float32))
        return size * np.sin(angle), size * np.cos(angle)

    blocks = -(-count // (_BLOCK * _TILE)) * _TILE
    block_sin, block_cos = course(np.arange(blocks) * _BLOCK / SAMPLE_RATE, phase)
    step_sin, step_cos = course(np.arange(_BLOCK) / SAMPLE_RATE, np.zeros_like(phase))
    states = np.hstack([block_sin, block_cos]) * np.tile(amplitude, 2).astype(np.float32)
    steps = np.hstack([step_cos, step_sin]).reshape(-1, _TILE, states.shape[1])
    # Small tiles keep BLAS on this thread. Its own threads spin, and are slow on a busy machine.
    tiles = states.reshape(-1, 1, _TILE, states.shape[1]) @ steps.transpose(0, 2, 1).copy()
    sound: Samples = tiles.transpose(0, 2, 1, 3).ravel()[:count]
    return sound
