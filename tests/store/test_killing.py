import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

from woodshed.store.database import Database

PRACTISING = Path(__file__).with_name("practising.py")


def test_a_kill_at_any_moment_loses_no_answer_that_was_marked(tmp_path):
    path, chance, before = tmp_path / "woodshed.db", Random(5), []
    for run in range(6):
        command = [sys.executable, PRACTISING, path, str(run)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
            marked = [process.stdout.readline() for _ in range(chance.randint(1, 300))]
            time.sleep(chance.uniform(0, 0.05))
            process.kill()
            marked = "".join([*marked, *process.stdout]).split("\n")[:-1]
        with closing(Database(path)) as database:
            saved = [text for (text,) in database.read("SELECT response FROM answers ORDER BY id")]
            assert database.read("PRAGMA integrity_check") == [("ok",)]
        assert marked
        assert before + marked in (saved, saved[:-1])  # the last may be saved, but not yet shown
        before = saved
