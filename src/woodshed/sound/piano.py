"""The piano's voice: one key, from the hammer's blow to the end of its echo."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from woodshed.sound.piano_model import PianoModel, Register, Touch, shipped_model
from woodshed.sound.samples import SAMPLE_RATE, Samples, fade_in, frames, times

Floats = NDArray[np.float64]

# A key held longer than this is damped anyway, which bounds the size of a note.
LONGEST_HOLD = 20.0

_NEPERS_PER_DB = float(np.log(10) / 20)
_HIGHEST_PARTIAL = 0.45 * SAMPLE_RATE
_DAMPER_LANDING = 0.015
_DAMPED_DB = 50
_KNOCK_LENGTH = 1.0
_FINAL_FADE = 0.05
_BLOCK = 256
_TILE = 16


def piano_note(
    pitch: int, velocity: int, length: float, model: PianoModel | None = None
) -> Samples:
    """A key held for `length` seconds. The sound rings on a little after that."""
    model = model or shipped_model()
    register, touch = model.register(pitch), model.touch
    attack = fade_in(frames(register.attack))
    held = max(frames(min(length, LONGEST_HOLD)), len(attack))
    damper = _damper(touch.damper_decay)

    sound = _strings(model, pitch, velocity, held + len(damper))
    knock = _knock(register, touch, pitch, velocity)[: len(sound)]
    sound[: len(knock)] += knock
    sound[: len(attack)] *= attack
    sound[held:] *= damper
    sound *= 10 ** (register.gain / 20) * (velocity / touch.velocity) ** touch.loudness_exponent
    return model.room.around(sound)


def frequency(pitch: int) -> float:
    """Equal temperament, from A = 440 Hz."""
    return 440 * 2 ** ((pitch - 69) / 12)


def partial_frequencies(first: float, inharmonicity: float, count: int) -> Floats:
    """A stiff string's partials, which run ever sharper than whole multiples of the first."""
    number = np.arange(1.0, count + 1)
    stretch: Floats = np.sqrt((1 + inharmonicity * number**2) / (1 + inharmonicity))
    return first * number * stretch


def _strings(model: PianoModel, pitch: int, velocity: int, count: int) -> Samples:
    """Each partial is two modes of a key's coupled strings. Slightly apart, they beat."""
    register = model.register(pitch)
    hertz = partial_frequencies(
        frequency(pitch), model.inharmonicity(pitch), len(register.partials)
    )
    hertz = hertz[hertz < _HIGHEST_PARTIAL]
    level, decay, after_level, after_decay, beat, turn = register.partials[: len(hertz)].T
    # A shorter string does everything sooner.
    pace = frequency(pitch) / frequency(register.key)
    prompt = 10 ** (level / 20) * _felt(model.touch, velocity, hertz)
    after = 10 ** (after_level / 20)
    # The modes sit either side of the true pitch, the one with more energy the nearer.
    after_share = after**2 * decay / (after**2 * decay + after_decay)
    prompt_hertz = hertz - pace * beat * after_share
    # Partials that all start in step would make a buzz with tall peaks.
    phase = np.random.default_rng(pitch).random(len(hertz))
    return _ring(
        amplitude=np.concatenate([prompt, prompt * after]),
        hertz=np.concatenate([prompt_hertz, prompt_hertz + pace * beat]),
        decay=np.concatenate([decay, after_decay]) * pace,
        phase=np.concatenate([phase, phase + turn]),
        count=count,
    )


def _ring(amplitude: Floats, hertz: Floats, decay: Floats, phase: Floats, count: int) -> Samples:
    """The sum of decaying sines, with `decay` in dB a second and `phase` in turns.

    A mode's course is the same in every block but for its starting state, so the whole sum is
    one matrix product, and needs a hundredth of the sines that the direct way does.
    """

    def course(seconds: Floats, start: Floats) -> tuple[Samples, Samples]:
        turns = np.outer(seconds, hertz) + start
        angle = (2 * np.pi * (turns - np.floor(turns))).astype(np.float32)
        # The floor keeps out subnormal numbers, which are slow.
        nepers = np.minimum(np.outer(seconds, decay * _NEPERS_PER_DB), 25)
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


def _felt(touch: Touch, velocity: int, hertz: Floats) -> Floats:
    """The gain at each frequency, against the fitted blow. Felt stiffens as it is hit harder."""
    corner = touch.felt_corner * (velocity / touch.velocity) ** touch.felt_exponent
    gain: Floats = np.hypot(1, hertz / touch.felt_corner) / np.hypot(1, hertz / corner)
    return gain


def _knock(register: Register, touch: Touch, pitch: int, velocity: int) -> Samples:
    """The hammer's thump through the soundboard: all that lies between the partials."""
    count = frames(_KNOCK_LENGTH)
    seconds = times(count)
    knock = np.zeros(count, np.float32)
    felt = _felt(touch, velocity, register.knock[:, 0]).tolist()
    for (centre, level, decay), gain in zip(register.knock.tolist(), felt, strict=True):
        envelope = gain * np.exp((level - decay * seconds) * _NEPERS_PER_DB)
        # Each key has its own stretch of the noise, or a chord's knocks would add up in step.
        knock += np.roll(_octave_of_noise(centre), pitch * 1201) * envelope
    knock[count // 2 :] *= fade_in(count - count // 2)[::-1]
    return knock


@lru_cache(maxsize=16)
def _octave_of_noise(centre: float) -> Samples:
    """A seamless loop of noise around one frequency, with an RMS level of 1."""
    count = frames(_KNOCK_LENGTH)
    hertz = np.fft.rfftfreq(count, 1 / SAMPLE_RATE)
    shape = np.maximum(1 - np.abs(np.log2(np.maximum(hertz, 1) / centre)), 0)
    phase = np.random.default_rng(round(centre)).random(len(hertz))
    noise = np.fft.irfft(shape * np.exp(2j * np.pi * phase), count).astype(np.float32)
    noise /= noise.std()
    return noise


@lru_cache(maxsize=2)
def _damper(decay: float) -> Samples:
    """The fall to silence after a key is let go. The felt lands gradually, so it cannot click."""
    landing, fade = frames(_DAMPER_LANDING), frames(_FINAL_FADE)
    grip = np.ones(landing + frames(_DAMPED_DB / decay), np.float32)
    grip[:landing] = fade_in(landing)
    fall: Samples = np.exp(-np.cumsum(grip) * (decay * _NEPERS_PER_DB / SAMPLE_RATE))
    fall[-fade:] *= fade_in(fade)[::-1]
    return fall
