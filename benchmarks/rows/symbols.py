"""Reading and spelling a songbook's symbols, beside music21 and pychord.

The book is 300 made-up tunes of 40 symbols, from common changes in the usual keys. Each reader
gives the names of every chord's notes, and gets flats as it writes them. Woodshed starts with its
caches empty. Imports are not timed. Times are of the processor, and the best of five, except
music21's, which reads the book once.
"""

import time

import pychord
from music21.harmony import ChordSymbol

from benchmarks.results import Comparison
from benchmarks.songbook import songbook
from woodshed.theory.spelling import spell
from woodshed.theory.symbols import parse_symbol


def by_woodshed(symbol):
    return [str(note) for note in parse_symbol(symbol).notes]


def by_woodshed_unparsed(symbol):
    parse_symbol.cache_clear()
    return by_woodshed(symbol)


def by_woodshed_unspelled(symbol):
    spell.cache_clear()
    return by_woodshed_unparsed(symbol)


def by_music21(symbol):
    return [pitch.name for pitch in ChordSymbol(symbol).pitches]


def by_pychord(symbol):
    return pychord.Chord(symbol).components()


def milliseconds(read, symbols, runs=5):
    times = []
    for _ in range(runs):
        parse_symbol.cache_clear()
        spell.cache_clear()
        start = time.process_time()
        for symbol in symbols:
            read(symbol)
        times.append(1000 * (time.process_time() - start))
    return min(times)


def measure():
    book = songbook()
    symbols = [root + suffix for root, suffix in book]
    for_music21 = [root.replace("b", "-") + suffix for root, suffix in book]
    ours = milliseconds(by_woodshed, symbols)
    music21s = milliseconds(by_music21, for_music21, runs=1)
    pychords = milliseconds(by_pychord, symbols)
    work = f"Read and spell {len(symbols):,} symbols, {len(set(symbols))} of them different"
    yield Comparison(work, ours, "ms", "music21", music21s, within=1 / 100)
    yield Comparison("The same", ours, "ms", "pychord", pychords, within=1)

    some, each = symbols[:2000], 1000 / len(symbols)
    new_symbol = 1000 * milliseconds(by_woodshed_unparsed, some) / len(some)
    all_new = 1000 * milliseconds(by_woodshed_unspelled, some) / len(some)
    yield Comparison("One symbol, uncached", all_new, "µs", "music21", music21s * each)
    work = "One symbol, with only its intervals cached"
    yield Comparison(work, new_symbol, "µs", "pychord", pychords * each)
