import json
from dataclasses import dataclass

import pytest

from woodshed.cli.main import main


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def refused(self, cause):
        assert (self.status, len(self.err.splitlines())) == (2, 1), self.err
        return cause in self.err


@pytest.fixture
def run(capsys):
    def run(*arguments):
        return Outcome(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run
