"""Reads iReal Pro's links, alone or in a playlist."""

import re
from collections.abc import Iterator

from woodshed.errors import WoodshedError, quoted
from woodshed.lessons.importing.tunes.found import FoundTune
from woodshed.lessons.importing.tunes.ireal_bars import bars_in
from woodshed.lessons.importing.tunes.ireal_links import LINK, LinkedChart, charts_in
from woodshed.lessons.importing.tunes.loose_form import all_remarks, one_line
from woodshed.theory.keys import parse_key
from woodshed.tunes.bars import Metre, TuneError
from woodshed.tunes.transposing import usual_key
from woodshed.tunes.tune import TUNE_TEMPOS, Tune, feel_named, likely_key

LONGEST_PLAYLIST, LONGEST_CHART = 10_000_000, 10_000  # characters
MOST_CHARTS = 10_000
_NO_NAME = "iReal Pro playlist"
_OTHER_STYLES = {
    "bossa": re.compile("(?i)afox|bai[aã]o|choro|frevo|forr|mambo|montuno|merengue|chacarera"),
    "straight": re.compile("(?i)rnb|bluegrass|house|smooth|hip.hop"),
}


def is_ireal(text: str) -> bool:
    return bool(LINK.search(text))


def read_ireal(text: str) -> Iterator[FoundTune]:
    """Each chart in turn. There is always one at least, if only to say what is wrong."""
    if len(text) > LONGEST_PLAYLIST:
        yield FoundTune(_NO_NAME, None, f"a playlist has at most {LONGEST_PLAYLIST:,} characters")
        return
    count = 0
    for count, chart in enumerate(charts_in(text), 1):
        if count > MOST_CHARTS:
            yield FoundTune(_NO_NAME, None, f"only the first {MOST_CHARTS:,} charts are read")
            return
        # They are kept as they are sorted: "Girl, The".
        title = re.sub(r"^(.+), (The|An?)$", r"\2 \1", one_line(chart.title)) or "Untitled"
        try:
            yield _found(title, chart)
        except WoodshedError as error:
            yield FoundTune(title, None, str(error))
    if not count:
        yield FoundTune(_NO_NAME, None, "its link has no chart in it: copy the whole link again")


def _found(title: str, chart: LinkedChart) -> FoundTune:
    if len(chart.music) > LONGEST_CHART:
        raise TuneError(f"a chart has at most {LONGEST_CHART:,} characters")
    if chart.is_cut_short:
        raise TuneError("its link is cut short: copy the whole link again")
    remarks: list[str] = []
    bars = bars_in(chart.music, remarks)
    try:
        key = parse_key(chart.key)
    except WoodshedError:
        key = likely_key(bars)
        remarks.append(f"{quoted(chart.key)} is not a key, so it is taken to be in {key}")
    tempo = _number(chart.tempo)
    feel = _feel(chart, bars[0].time)
    tune = Tune(title, key, bars, tempo if tempo in TUNE_TEMPOS else None, feel, _composer(chart))
    # Keys are numbered by their signatures, so 0 is both C major and A minor.
    if (number := _number(chart.played_in)) is not None and number < 12:
        played_in = usual_key((number - 3 * key.minor) % 12, key.minor)
        if played_in.tonic.pitch_class != key.tonic.pitch_class:
            remarks.append(
                f"it is kept in {key}, as written, though iReal played it in {played_in}"
            )
    return FoundTune(title, tune, remarks=all_remarks(tune, remarks))


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,3}", text) else None


def _composer(chart: LinkedChart) -> str:
    """A name of two words has its surname first."""
    name = one_line(chart.composer)
    return re.sub(r"^([^ ,&(]+) ([^ ,&(]+)$", r"\2 \1", name)


def _feel(chart: LinkedChart, time: Metre) -> str:
    """By the groove that it is set to, such as "Jazz-Even 8ths", or else by its style."""
    family, _, groove = chart.groove[:80].partition("-")
    for words in (groove, chart.style[:80], family):
        others = (feel for feel, signs in _OTHER_STYLES.items() if signs.search(words))
        # A slow bossa is a bossa.
        feel = feel_named(re.sub("(?i)slow", "", words)) or next(others, "") or feel_named(words)
        if feel:
            return "waltz" if feel == "swing" and time == Metre(3, 4) else feel
    return ""
