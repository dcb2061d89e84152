"""A seed decides the same on every computer. tests/browser/test_same_seed.py tries a site."""

import ast
import json
import math
import os
import re
import subprocess
import sys
from decimal import Decimal, localcontext
from importlib import import_module
from random import Random

import pytest

from support import same_seed
from support.wheel import ROOT
from woodshed.arithmetic import power, rough_exp

PINNED = json.loads((ROOT / "support" / "same_seed.json").read_bytes())
SOURCE = ROOT / "src" / "woodshed"
# These lean on the C library, which may round them either way.
INEXACT = re.compile(
    r"pow|exp|exp2|expm1|log|log2|log10|log1p|a?(sin|cos|tan)h?|atan2|hypot|cbrt|gauss|\w+variate"
)


def test_a_seed_gives_what_it_always_has_and_nothing_is_seeded_by_a_hash(monkeypatch):
    kinds, seed = set(), Random.seed

    def note_the_kind(chance, given=None):
        kinds.add(type(given))
        seed(chance, given)

    import_module("music21")  # a library of its own makes an unseeded Random as it loads
    monkeypatch.setattr(Random, "seed", note_the_kind)
    assert json.loads(same_seed.digests()) == PINNED
    assert kinds == {int, str}  # Random would take the hash of a float


def test_the_order_of_sets_decides_nothing():
    other = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    command = [sys.executable, "-m", "support.same_seed"]
    printed = subprocess.check_output(command, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": other})
    assert json.loads(printed) == PINNED


def test_nothing_that_a_seed_decides_uses_a_hash_or_the_c_librarys_arithmetic():
    folders = ("theory", "music", "practice", "games/*")
    paths = [path for folder in folders for path in SOURCE.glob(f"{folder}/*.py")]
    found = [
        f"{path.name}:{node.lineno}"
        for path in paths
        if path.name != "paper.py"
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(getattr(node, "op", None), ast.Pow) or is_unportable_call(node)
    ]
    assert len(paths) > 50
    assert found == []


def is_unportable_call(node):
    name = ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""
    return name in ("hash", "id") or INEXACT.fullmatch(name)


def test_a_power_is_the_nearest_float():
    chance = Random(0)
    with localcontext(prec=200):
        for _ in range(500):
            base, exponent = chance.uniform(-20, 20), chance.randrange(60)
            assert power(base, exponent) == float(Decimal(base) ** exponent)
    assert (power(0.0, 0), power(0.0, 3)) == (1, 0)


def test_rough_exp_is_near_and_never_falls():
    for tenths in range(-40, 41):
        assert rough_exp(tenths / 10) == pytest.approx(math.exp(tenths / 10), rel=0.01)
    values = [rough_exp(x) for x in range(-3000, 3000, 7)]
    assert values == sorted(values)
    assert 0 < values[0] < values[-1] < math.inf
