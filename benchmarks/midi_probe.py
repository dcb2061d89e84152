"""The other programs of the `echo` row, which wait for a line on stdin once their ports are open.

`probe` is a keyboard and a synth for each echo. It prints the round trips, in ms, as JSON.
`bare` is the least that an echo can be.
"""

import json
import queue
import random
import sys
import time

import rtmidi

ECHOES = ("ours", "bare")
_NOTES = 400


def probe() -> None:
    arrivals: queue.SimpleQueue[tuple[float, list[int]]] = queue.SimpleQueue()
    keyboards, synths = {}, {}
    for echo in ECHOES:
        keyboards[echo] = rtmidi.MidiOut(rtmidi.API_UNIX_JACK, name=f"keys for {echo}")
        keyboards[echo].open_virtual_port("out")
        synths[echo] = rtmidi.MidiIn(rtmidi.API_UNIX_JACK, name=f"synth for {echo}")
        synths[echo].open_virtual_port("in")
    _wait_for_the_word()
    for synth in synths.values():
        synth.set_callback(lambda event, _: arrivals.put((time.perf_counter(), event[0])))
    trips: dict[str, list[float]] = {echo: [] for echo in ECHOES}
    chance = random.Random(0)
    for number in range(_NOTES):
        for echo in ECHOES:
            for status in (0x90, 0x80):
                time.sleep(chance.uniform(0, 0.0107))  # anywhere in JACK's cycle
                sent = time.perf_counter()
                keyboards[echo].send_message([status, 40 + number % 48, 64])
                arrived, message = arrivals.get(timeout=5)
                assert message[:2] == [status, 40 + number % 48], message
                trips[echo].append(1000 * (arrived - sent))
    print(json.dumps(trips), flush=True)
    for synth in synths.values():
        synth.cancel_callback()
    _leave(*keyboards.values(), *synths.values())


def bare() -> None:
    midi_in, midi_out = rtmidi.MidiIn(rtmidi.API_UNIX_JACK), rtmidi.MidiOut(rtmidi.API_UNIX_JACK)
    midi_in.open_port(midi_in.get_ports().index("keys for bare:out"))
    midi_out.open_port(midi_out.get_ports().index("synth for bare:in"))
    midi_in.set_callback(lambda event, _: midi_out.send_message(event[0]))
    _wait_for_the_word()
    midi_in.cancel_callback()
    _leave(midi_in, midi_out)


def _wait_for_the_word() -> None:
    time.sleep(0.1)
    print("ready", flush=True)
    sys.stdin.readline()


def _leave(*clients: rtmidi.MidiIn | rtmidi.MidiOut) -> None:
    time.sleep(0.1)
    for client in clients:
        client.delete()


if __name__ == "__main__":
    {"probe": probe, "bare": bare}[sys.argv[1]]()
