import asyncio
import threading
from contextlib import closing

import pytest

from tests.listening import pitches_in
from woodshed.music.chords import struck
from woodshed.sound import clips as clips_module
from woodshed.sound.clips import Clips


@pytest.fixture
def clips():
    with closing(Clips()) as clips:
        yield clips


def test_a_chord_passes_a_long_queue_whose_oldest_are_never_made(clips, monkeypatch):
    may_finish, made, render = threading.Event(), [], clips_module._render

    def slowly(phrase):
        if phrase.length < 100:
            return render(phrase)
        made.append(phrase.tones[0].pitch)
        may_finish.wait(20)
        return b"long"

    async def ask():
        names = [clips.add(struck([pitch], 300)) for pitch in range(40, 50)]
        chord = clips.add(struck([60, 64, 67]))
        assert chord == clips.add(struck([60, 64, 67]))
        assert pitches_in(await clips.wav(chord), 0, 0.5) == {60, 64, 67}
        impatient = asyncio.create_task(clips.wav(names[-1]))
        await asyncio.sleep(0)
        impatient.cancel()
        may_finish.set()
        assert [await clips.wav(name) for name in names] == [None] * 8 + [b"long"] * 2

    monkeypatch.setattr(clips_module, "_render", slowly)
    asyncio.run(ask())
    assert set(made) - {40} == {48, 49}
