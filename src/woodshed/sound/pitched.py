"""The voice of the piano, the bass and the vibraphone: one note, from its attack to its echo."""

from functools import lru_cache

import numpy as np

from woodshed.sound.modes import ring
from woodshed.sound.note_cache import Voice
from woodshed.sound.pitched_model import PitchedModel, Register, Touch, Tremolo, shipped_model
from woodshed.sound.samples import (
    LONGEST_HOLD,
    NEPERS_PER_DB,
    SAMPLE_RATE,
    Floats,
    Samples,
    fade_in,
    frames,
    times,
)

_HIGHEST_PARTIAL = 0.45 * SAMPLE_RATE
_DAMPER_LANDING = 0.015
_DAMPED_DB = 50
_KNOCK_LENGTH = 1.0
_FINAL_FADE = 0.05


def voice_of(name: str) -> Voice:
    """The instrument in that file of sounds/, which is not read until it plays."""
    return lambda *note: pitched_note(shipped_model(name), *note)


def pitched_note(model: PitchedModel, pitch: int, velocity: int, length: float) -> Samples:
    """A key held for `length` seconds. The sound rings on a little after that."""
    register, touch = model.register(pitch), model.touch
    attack = fade_in(frames(register.attack))
    held = max(frames(min(length, LONGEST_HOLD)), len(attack))
    damper = _damper(touch.damper_decay)

    sound = _partials(model, pitch, velocity, held + len(damper))
    knock = _knock(register, touch, pitch, velocity)[: len(sound)]
    sound[: len(knock)] += knock
    if model.tremolo:
        sound *= swell(model.tremolo, len(sound))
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


def _partials(model: PitchedModel, pitch: int, velocity: int, count: int) -> Samples:
    """Each partial is two modes, as of a key's coupled strings. Slightly apart, they beat."""
    register = model.register(pitch)
    if register.ratios is None:
        stiffness = model.inharmonicity(pitch)
        hertz = partial_frequencies(frequency(pitch), stiffness, len(register.partials))
    else:
        hertz = frequency(pitch) * register.ratios
    hertz = hertz[hertz < _HIGHEST_PARTIAL]
    level, decay, after_level, after_decay, beat, turn = register.partials[: len(hertz)].T
    # A shorter string does everything sooner.
    pace = (frequency(pitch) / frequency(register.key)) ** model.touch.pace_exponent
    prompt = 10 ** (level / 20) * felt(model.touch, velocity, hertz)
    if lift := model.lift:
        prompt *= 10 ** (lift.level / (1 + (lift.corner / hertz) ** 4) / 20)
    after = 10 ** (after_level / 20)
    # The modes sit either side of the true pitch, the one with more energy the nearer.
    after_share = after**2 * decay / (after**2 * decay + after_decay)
    prompt_hertz = hertz - pace * beat * after_share
    # Partials that all start in step would make a buzz with tall peaks.
    phase = np.random.default_rng(pitch).random(len(hertz))
    return ring(
        amplitude=np.concatenate([prompt, prompt * after]),
        hertz=np.concatenate([prompt_hertz, prompt_hertz + pace * beat]),
        decay=np.concatenate([decay, after_decay]) * pace,
        phase=np.concatenate([phase, phase + turn]),
        count=count,
    )


def felt(touch: Touch, velocity: int, hertz: Floats) -> Floats:
    """The gain at each frequency, against the fitted blow. Felt stiffens as it is hit harder."""
    corner = touch.felt_corner * (velocity / touch.velocity) ** touch.felt_exponent
    gain: Floats = np.hypot(1, hertz / touch.felt_corner) / np.hypot(1, hertz / corner)
    return gain


def swell(tremolo: Tremolo, count: int) -> Samples:
    """The gain as a vibraphone's fans open and close its resonators."""
    wave = np.sin(2 * np.pi * (tremolo.rate * times(count) + tremolo.phase))
    gain: Samples = np.exp(tremolo.depth * NEPERS_PER_DB * wave)
    return gain


def _knock(register: Register, touch: Touch, pitch: int, velocity: int) -> Samples:
    """The thump of the hammer, finger or mallet: all that lies between the partials."""
    count = frames(_KNOCK_LENGTH)
    seconds = times(count)
    knock = np.zeros(count, np.float32)
    gains = felt(touch, velocity, register.knock[:, 0]).tolist()
    for (centre, level, decay), gain in zip(register.knock.tolist(), gains, strict=True):
        envelope = gain * np.exp((level - decay * seconds) * NEPERS_PER_DB)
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
    fall: Samples = np.exp(-np.cumsum(grip) * (decay * NEPERS_PER_DB / SAMPLE_RATE))
    fall[-fade:] *= fade_in(fade)[::-1]
    return fall
