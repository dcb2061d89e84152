"""A Phrase as a WAV or MP3 file, for exports."""

import io
import wave
from collections.abc import Callable

import numpy as np
import soundfile

from woodshed.music.phrase import Phrase
from woodshed.sound.mixer import mix
from woodshed.sound.samples import SAMPLE_RATE


def wav_bytes(phrase: Phrase, progress: Callable[[float], None] | None = None) -> bytes:
    """Mono 16-bit PCM. The same phrase always gives the same bytes."""
    sound = mix(phrase, progress)
    sound *= 32767
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setnchannels(1)
        wav.setsampwidth(2)
        wav.setframerate(SAMPLE_RATE)
        wav.writeframes(np.rint(sound, out=sound).astype(np.int16).tobytes())
    return file.getvalue()


def mp3_bytes(phrase: Phrase, progress: Callable[[float], None]) -> bytes:
    """Mono. Mixing is the first half of the progress, and encoding the second."""
    sound, file = mix(phrase, lambda share: progress(share / 2)), io.BytesIO()
    with soundfile.SoundFile(file, "w", SAMPLE_RATE, 1, format="MP3") as mp3:
        for start in range(0, len(sound), SAMPLE_RATE):
            mp3.write(sound[start : start + SAMPLE_RATE])
            progress(0.5 + start / len(sound) / 2)
    return file.getvalue()
