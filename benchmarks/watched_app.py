"""The woodshed command, which also prints at its end how late its event loop ran, and when."""

import asyncio
import json
import sys
import time

from woodshed.cli.main import main
from woodshed.server.door import NetworkDoor

_TICK = 0.01


def _watch(delays):
    serve = NetworkDoor.serve

    def tick(due):
        now = time.perf_counter()
        delays.append((time.time(), now - due))
        asyncio.get_running_loop().call_later(_TICK, tick, now + _TICK)

    def serve_and_watch(door, protocol):
        serve(door, protocol)
        tick(time.perf_counter())

    NetworkDoor.serve = serve_and_watch


if __name__ == "__main__":
    noted = []
    _watch(noted)
    status = main()
    print(json.dumps(noted))
    sys.exit(status)
