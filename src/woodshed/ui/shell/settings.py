"""The settings that all pages share, and the host's MIDI devices as those settings direct them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from woodshed.midi.keys import KeyListener
from woodshed.music.phrase import Phrase
from woodshed.ports import MidiDevices
from woodshed.store.database import Database
from woodshed.store.settings import (
    Settings,
    choose_display,
    display_choices,
    load_settings,
    save_settings,
)
from woodshed.theory.display import Display


class SharedSettings:
    """The settings in force, which may differ from those saved for the length of one run."""

    def __init__(self, database: Database) -> None:
        self.current: Settings = load_settings(database)
        self.watchers: set[Callable[[], None]] = set()  # called on any thread
        self._database = database

    def change(self, **changes: Any) -> None:
        """Takes effect first: mute must work even when the disk is full."""
        self.change_for_this_run(**changes)
        save_settings(self._database, replace(load_settings(self._database), **changes))

    def change_for_this_run(self, **changes: Any) -> None:
        self.current = replace(self.current, **changes)
        for watcher in list(self.watchers):
            watcher()

    def choose_display(self, person_id: int, name: str, value: str) -> None:
        choose_display(self._database, person_id, name, value)

    def display_for(self, person_id: int | None, lesson_choices: object) -> Display:
        """A person's choices, over everyone's, over the lesson's."""
        people = dict.fromkeys([None, person_id])
        return Display.of(lesson_choices, *(display_choices(self._database, who) for who in people))


class MidiRouting:
    """Keeps the host's MIDI devices and the settings in step."""

    def __init__(self, devices: MidiDevices, settings: SharedSettings) -> None:
        self.devices, self._settings = devices, settings
        self.listeners: set[Callable[[str], None]] = set()  # told of a device, on any thread
        self.output_user: object = None  # so that one tab's leaving does not cut off another
        devices.on_change = self._announce
        settings.watchers.add(self.tune_echo)

    @property
    def output_is_missing(self) -> bool:
        return self._settings.current.output != "speakers" and not self.devices.has_output

    def play(
        self,
        phrase: Phrase,
        user: object = None,
        levels: Mapping[int, float] | None = None,
        takes_over: bool = True,
    ) -> None:
        """It takes over from what the output was playing. With none, or muted, it is dropped."""
        settings = self._settings.current
        if not settings.muted:
            if takes_over:
                self.devices.stop(keys_too=False)
            self.devices.play(phrase.at_levels(levels or settings.levels), settings.volume)
            self.output_user = user

    def listen(self, listener: KeyListener) -> None:
        self.tune_echo()
        self.devices.listen(listener, lambda: self._settings.current.midi_in)

    def use_for_this_run(self, **ports: str) -> None:
        """A port that was named on the command line is open now."""
        if "midi_port" in ports and self._settings.current.output != "both":
            ports["output"] = "port"
        self._settings.change_for_this_run(**ports)

    async def choose_output(self, output: str, port: str | None) -> None:
        is_remembered = port == self._settings.current.midi_port
        await self.devices.choose_output(None if output == "speakers" else port, is_remembered)
        self._settings.change(output=output, midi_port=port)

    async def choose_keyboard(self, name: str | None) -> None:
        self._settings.change(midi_in=name)
        await self.devices.choose_keyboard(name)

    async def find_remembered_output(self) -> None:
        if self.output_is_missing and (port := self._settings.current.midi_port):
            await self.devices.choose_output(port, may_be_absent=True)
            if not self.devices.has_output:
                self._announce(f'MIDI port "{port}" is not connected.', True)

    def tune_echo(self) -> None:
        settings = self._settings.current
        echoes = settings.echo and settings.output != "speakers" and not settings.muted
        self.devices.set_echo_volume(settings.volume if echoes else 0)

    def _announce(self, notice: str, is_output: bool) -> None:
        if is_output and not self.devices.has_output:
            notice += " Sound is on the speakers until it is back."
        for listener in list(self.listeners):
            listener(notice)
