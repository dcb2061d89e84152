"""Runs the real command in a process of its own."""

import signal
import subprocess
import sys

COMMAND = [sys.executable, "-m", "woodshed"]
# Not a local name, so that browsers treat the app as they would on a school's network.
HOST = "class.test"


def woodshed(*arguments, **more):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=120, **more
    )


class RunningApp:
    def __init__(self, folder, *arguments, port=0, **more):
        self.folder = folder
        chosen = [] if port is None else ["--port", port]
        options = ["--no-browser", "--data-dir", folder, "--allow-host", HOST, *chosen, *arguments]
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, options)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            # A job in the background inherits an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **more,
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address.startswith("http://"), self.process.communicate()[1]
        self.port = int(self.address.rpartition(":")[2])
        self.output = None

    def stop(self, how=signal.SIGINT):
        """Returns what it went on to print, on stdout and stderr."""
        if self.output is None:
            self.process.send_signal(how)
            try:
                self.output = self.process.communicate(timeout=30)
            finally:
                self.process.kill()
        return self.output
