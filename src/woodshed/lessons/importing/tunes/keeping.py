"""Decides whether an import keeps the form of its file, as well as its chords."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from woodshed.errors import WoodshedError, quoted
from woodshed.lessons.importing.bars import LABELS, NO_CHORDS, SIGNS
from woodshed.lessons.importing.chart import DETAILS, KEY_LINE
from woodshed.lessons.importing.chordpro import DIRECTIVES
from woodshed.lessons.importing.findings import LONGEST_TITLE, Findings
from woodshed.lessons.importing.imported import Imported, UnreadableError
from woodshed.lessons.importing.tunes.charts import key_line
from woodshed.lessons.importing.tunes.found import FoundTune
from woodshed.steps import Steps
from woodshed.theory.chord import Chord
from woodshed.tunes.text_header import TuneHeader
from woodshed.tunes.text_labels import metre_in
from woodshed.tunes.text_reader import parse_tune
from woodshed.tunes.text_sections import letters_of_form
from woodshed.tunes.text_writer import tune_text
from woodshed.tunes.tune import Tune

_NOT_KEPT = "The form was not kept"
_OF_THE_FORM = (LABELS, NO_CHORDS, SIGNS)
_MOST_NAMED = 5
_CHARTS_IN_A_STEP = 24


def with_form(findings: Findings, name: str) -> Steps[Imported]:
    """The form never changes which chords a file gives, or their order."""
    found: list[FoundTune] = []
    for each in findings.read_form(name):
        found.append(each)
        if len(found) % _CHARTS_IN_A_STEP == 0:
            yield
    return _imported(findings, name, found)


def _imported(findings: Findings, name: str, found: Sequence[FoundTune]) -> Imported:
    if found and not (findings.chords or findings.problems):
        if len(found) > 1:
            return Imported(name, (), (), (), tunes=tuple(found))
        if findings.has_only_tunes:
            return imported_tune(found[0])
    imported = findings.result(name)
    if len(found) != 1:
        return replace(imported, tunes=tuple(found))
    tune, cause = found[0].tune, found[0].error
    if tune and imported.problems and _are_only_signs(findings, tune):
        imported = replace(imported, chords=tune.chords, problems=())
    if tune and not (cause := _disagreement(tune, imported.chords, findings.is_score)):
        findings.withdraw(DETAILS, partial(_is_followed, findings, tune))
        findings.withdraw(DIRECTIVES, _directives_in(tune).__contains__)
        own = [r for r in findings.result(name).remarks if not r.startswith(_OF_THE_FORM)]
        is_named = findings.title or tune.title == name
        title = imported.title if is_named else tune.title[:LONGEST_TITLE].strip()
        remarks = (*own, *found[0].remarks)
        return replace(imported, title=title, tune=replace(tune, title=title), remarks=remarks)
    if imported.problems:  # they say why
        return imported
    return replace(imported, remarks=(*imported.remarks, f"{_NOT_KEPT}: {cause}"))


def imported_tune(found: FoundTune) -> Imported:
    """One that was picked, or the only one of its file."""
    if not (tune := found.tune):
        raise UnreadableError(
            f"has a chart, {quoted(found.title)}, that cannot be read: {found.error}"
        )
    title = found.title[:LONGEST_TITLE].strip() or "Untitled"
    if cause := _disagreement(tune, tune.chords, is_score=False):
        return Imported(title, tune.chords, (), (*found.remarks, f"{_NOT_KEPT}: {cause}"))
    return Imported(title, tune.chords, (), found.remarks, tune=tune)


def _is_followed(findings: Findings, tune: Tune, line: str) -> bool:
    """Whether the tune is as a line about the song says. A second key, for one, is not kept."""
    if key := KEY_LINE.fullmatch(line):
        return key_line(findings, key[1]).startswith(f"Key: {tune.key.tonic} ")
    said = TuneHeader()
    with suppress(WoodshedError):
        said.read_about(line)
    return bool(
        letters_of_form(line)
        or (said.tempo and said.tempo == tune.tempo)
        or (said.feel and said.feel == tune.feel)
        or (said.composer and said.composer == tune.composer)
        or metre_in(line)[1] in {str(bar.time) for bar in tune.bars}
    )


def _directives_in(tune: Tune) -> set[str]:
    """Those of ChordPro's that count only for a tune."""
    kept = {"time": True, "tempo": tune.tempo, "composer": tune.composer}
    return {name for name, value in kept.items() if value}


def _are_only_signs(findings: Findings, tune: Tune) -> bool:
    """Whether the problems are all in lines that the tune's reader read whole, as C:3 G:1 is."""
    in_form = all(problem.place in findings.lines_of_form for problem in findings.problems)
    return in_form and {*findings.chords} <= {*tune.chords}


def _disagreement(tune: Tune, chords: Sequence[Chord], is_score: bool) -> str:
    """A score's bars are all of it, though a pickup or a second part may have other chords."""
    if extra := [chord for chord in tune.chords if chord not in chords]:
        return f"its bars can also be read as having {_named(extra)}"
    in_bars = frozenset(tune.chords)
    if not is_score and (outside := [chord for chord in chords if chord not in in_bars]):
        return f"it has chords outside its bars: {_named(outside)}"
    try:
        is_same = parse_tune(tune_text(tune)).chorus == tune.chorus
    except WoodshedError:
        is_same = False
    return "" if is_same else "it cannot be written as a lesson's tune"


def _named(chords: Sequence[Chord]) -> str:
    more = len(chords) - _MOST_NAMED
    names = ", ".join(chord.symbol for chord in chords[:_MOST_NAMED])
    return names + (f" and {more} more" if more > 0 else "")
