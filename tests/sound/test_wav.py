import hashlib
import io
import subprocess
import sys
import wave

import numpy as np

from woodshed.music.phrase import Phrase, Tone
from woodshed.sound.mixer import mix
from woodshed.sound.samples import SAMPLE_RATE
from woodshed.sound.wav import wav_bytes

LOUD_CHORD = Phrase(tuple(Tone(0, 0.5, pitch, 127) for pitch in (36, 55, 64, 70)))


def test_the_file_holds_the_mix_as_mono_16_bit_pcm():
    with wave.open(io.BytesIO(wav_bytes(LOUD_CHORD))) as file:
        assert file.getparams()[:3] == (1, 2, SAMPLE_RATE)
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
    np.testing.assert_allclose(samples, mix(LOUD_CHORD) * 32767, atol=0.51)
    assert samples[0] == samples[-1] == 0


def test_an_empty_phrase_is_a_valid_empty_file():
    with wave.open(io.BytesIO(wav_bytes(Phrase()))) as file:
        assert file.getnframes() == 0


def test_another_process_writes_the_same_bytes():
    program = (
        "import hashlib\n"
        "from woodshed.music.phrase import Phrase, Tone\n"
        "from woodshed.sound.wav import wav_bytes\n"
        f"print(hashlib.sha256(wav_bytes({LOUD_CHORD!r})).hexdigest())"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.strip() == hashlib.sha256(wav_bytes(LOUD_CHORD)).hexdigest()
