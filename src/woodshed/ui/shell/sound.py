"""Sends a page's phrases and keys to its own instruments, the server's MIDI port or both."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from woodshed.music.chords import chord_phrase
from woodshed.music.phrase import BAND, PIANO, Phrase
from woodshed.sound.playback import Playback
from woodshed.store.settings import Settings
from woodshed.theory.chord import Chord
from woodshed.ui.keys.page_midi import PageMidi
from woodshed.ui.shell.settings import MidiRouting, SharedSettings

_BEATS_A_BAR = 4


def packed_notes(phrase: Phrase) -> list[tuple[int, int, int, int, int]]:
    """Each is (milliseconds since the last began, its length in them, pitch, velocity, channel).

    A key that MIDI lacks is left out, as it is on a port and in a MIDI file.
    """
    notes, last = [], 0
    for tone in sorted(phrase.tones, key=lambda tone: tone.start):
        if 0 <= tone.pitch <= 127 and tone.velocity > 0 and tone.channel in BAND:
            start, length = round(1000 * tone.start), round(1000 * tone.length)
            notes.append((start - last, length, int(tone.pitch), tone.velocity, tone.channel))
            last = start
    return notes


class Sound:
    """What one page plays. A guest's has settings of its own, and no way to the server's ports."""

    def __init__(
        self,
        send: Callable[..., None],
        shared: SharedSettings,
        routing: MidiRouting,
        midi: PageMidi,
        guest: bool,
    ) -> None:
        self.guest = guest
        self.speakers_only = False  # for a projector, while the port follows another table
        self._send, self._shared, self._routing, self._midi = send, shared, routing, midi
        self._own = Settings() if guest else None
        self._last: Phrase | None = None
        self._changes = 0
        self._playback: Playback | None = None
        self._silenced = False
        self._screens_levels: Mapping[int, float] | None = None
        self._mix_sent: dict[str, object] = {}
        self._keys_on_port: set[tuple[int, int]] = set()
        self._keys_in_page: set[int] = set()

    @property
    def settings(self) -> Settings:
        return self._own or self._shared.current

    @property
    def volume(self) -> float:
        return self.settings.volume

    @property
    def muted(self) -> bool:
        return self.settings.muted

    @property
    def changes(self) -> int:
        """Goes up whenever a phrase is played or stopped."""
        return self._changes

    @property
    def silenced(self) -> bool:
        """By the teacher. The page's own mute button cannot undo it."""
        return self._silenced

    @silenced.setter
    def silenced(self, silenced: bool) -> None:
        if silenced and not self._silenced:
            self.stop()
        self._silenced = silenced
        self.sync()

    @property
    def is_in_page(self) -> bool:
        """Whether the page is to play, and not the server's port alone."""
        return self.settings.output != "port" or not self._has_port

    def latency(self) -> float:
        """The listener's setting, in seconds."""
        return self.settings.latency / 1000

    def play(self, phrase: Phrase) -> None:
        """It takes over from the last phrase. Keys that are down ring on."""
        if phrase.tones:
            self._last = phrase
            self._begin(phrase, to_page=self.is_in_page and not self._is_quiet)

    def follow(self, phrase: Phrase, latency: float | None = None) -> Playback:
        """Plays it, and says where it has got to. `latency` replaces the listener's setting."""
        self._last = phrase
        playback = Playback(self.latency() if latency is None else latency)
        # Sent even when muted, so that unmuting brings the band in where it has got to.
        self._begin(phrase, to_page=self.is_in_page, id=self._changes + 1)
        self._playback = playback
        return playback

    def start(self, phrase: Phrase, latency: float | None = None) -> Playback:
        """Follows a phrase that is to be played along with, so nothing else goes on under it."""
        self.stop()
        playback = self.follow(phrase, latency)
        self._last = None  # hearing that again would cut this off
        return playback

    def extend(self, phrase: Phrase) -> None:
        """Adds to the phrase that is being followed. It is timed from that one's start."""
        if not self._playback:
            return
        if self.is_in_page:
            self._send("extend", notes=packed_notes(phrase))
        if self._to_port:
            from_now = phrase.later(self._playback.asked_at - time.monotonic())
            still_due = tuple(tone for tone in from_now.tones if tone.start >= 0)
            self._routing.play(Phrase(still_due), self, self.levels, takes_over=False)
            self._send("port plays", seconds=from_now.length)

    @property
    def levels(self) -> Mapping[int, float]:
        return self._screens_levels or self.settings.levels

    def set_levels(self, levels: Mapping[int, float] | None) -> None:
        """In place of those in Settings, until it is given None."""
        self._screens_levels = levels
        self.sync()

    def loop(self, phrase: Phrase, bars: int) -> None:
        """Plays these bars round and round, in the page, until something else is played."""
        self.stop()
        self._last = None
        bar = _BEATS_A_BAR * 60 / phrase.tempo
        self._to_page(phrase, loop={"seconds": bars * bar, "bar": bar})

    def set_pace(self, ratio: float) -> None:
        """From its next bar, a loop goes that many times as fast as it was written."""
        self._send("pace", ratio=ratio)

    def playback(self, its_id: object) -> Playback | None:
        """The phrase that a page's report is about, unless another has followed it."""
        return self._playback if its_id == self._changes else None

    def play_chord(self, chord: Chord) -> None:
        self.play(chord_phrase(chord))

    def again(self) -> None:
        if self._last:
            self.play(self._last)

    def strike(
        self, pitch: int, velocity: int, channel: int = PIANO, page: bool = True, port: bool = True
    ) -> None:
        """One note, until it is damped. A key may have reached one of the two by a quicker way."""
        if port and self._to_port:
            self._keys_on_port.add((pitch, channel))
            loudness = velocity * self.volume * self.settings.levels[channel]
            self._routing.devices.strike(pitch, min(127, max(1, round(loudness))), channel)
        if page and self.is_in_page and not self._is_quiet:
            self._keys_in_page.add(pitch)
            self._send("strike", pitch=pitch, velocity=velocity, channel=channel)

    def damp(self, pitch: int) -> None:
        if pitch in self._keys_in_page:
            self._keys_in_page.remove(pitch)
            self._send("damp", pitch=pitch)
        for key in [key for key in self._keys_on_port if key[0] == pitch]:
            self._keys_on_port.remove(key)
            self._routing.devices.strike(pitch, 0, key[1])

    def stop(self) -> None:
        """Stops the phrase. Keys that are down ring on."""
        self._changes += 1
        self._playback = None
        self._send("stop")
        if self._routing.output_user is self:
            self._routing.devices.stop(keys_too=False)
            self._send("port plays", seconds=0)

    def toggle_mute(self) -> None:
        if not self.guest:
            self._routing.devices.stop(keys_too=True)
        self.change(muted=not self.muted)

    def set_volume(self, volume: float) -> None:
        self.change(volume=volume, muted=False)

    def change(self, **changes: Any) -> None:
        if self._own:
            self._own = replace(self._own, **changes)
            self.sync()
        else:
            self._shared.change(**changes)

    def sync(self) -> None:
        """Tells the page its volume and levels, if they have changed."""
        mix = {"volume": self.volume, "muted": self._is_quiet, "levels": self.levels}
        if mix != self._mix_sent:
            self._mix_sent = mix
            self._send("mix", **mix)

    def forget_page(self) -> None:
        """A page that is reloaded knows nothing of what it was told."""
        self._mix_sent = {}

    def _begin(self, phrase: Phrase, to_page: bool, **more: object) -> None:
        self._changes += 1
        self._playback = None
        if to_page:
            self._to_page(phrase, **more)
        else:
            self._send("stop")
        if self._to_port:
            self._routing.play(phrase, self, self.levels)
            self._send("port plays", seconds=phrase.length)  # for its microphone to ignore

    def _to_page(self, phrase: Phrase, **more: object) -> None:
        self._send("play", notes=packed_notes(phrase), **more)

    @property
    def _is_quiet(self) -> bool:
        return self.muted or self._silenced

    @property
    def _has_port(self) -> bool:
        """The page's own MIDI output goes first: both may lead to one synth."""
        allowed = not (self.guest or self.speakers_only or self._midi.is_playing_out)
        return allowed and self.settings.output != "speakers" and self._routing.devices.has_output

    @property
    def _to_port(self) -> bool:
        return self._has_port and not self._is_quiet
