"""Reads the values of ABC's fields: metre, note length, key, tempo and the order of parts."""

import re
from fractions import Fraction

from woodshed.errors import quoted
from woodshed.theory.keys import Key
from woodshed.theory.notes import parse_note
from woodshed.tunes.bars import Metre, TuneError, parse_metre
from woodshed.tunes.form import MOST_WRITTEN
from woodshed.tunes.tune import TUNE_TEMPOS

_FRACTION = r"([1-9][0-9]{0,2})/([1-9][0-9]{0,2})"
_MINOR_MODES = ("m", "min", "aeo", "dor", "phr", "loc")


def metre_of(value: str) -> Metre | None:
    """None for free time."""
    value = value.replace(" ", "")
    if value.lower() in ("", "none"):
        return None
    if added := re.match(r"\(?([0-9]{1,2}(?:\+[0-9]{1,2})*)\)?/([0-9]+)", value):
        value = f"{sum(map(int, added[1].split('+')))}/{added[2]}"
    return parse_metre({"C": "4/4", "C|": "2/2"}.get(value.upper(), value))


def note_length_of(value: str) -> Fraction:
    if not (length := re.match(rf"{_FRACTION}|1$", value.replace(" ", ""))):
        raise TuneError(f"{quoted(value)} is not a note length: write one like L:1/8")
    return Fraction(length[0])


def key_of(value: str) -> Key | None:
    """A mode counts as major or minor by its third."""
    if not (key := re.match(r"([A-G][b#]?) *([A-Za-z]{0,3})", value)):
        return None
    return Key(parse_note(key[1]), key[2].lower() in _MINOR_MODES)


def tempo_of(value: str, time: Metre, note_length: Fraction) -> int | None:
    """In quarter notes, or dotted ones in compound time, whatever note the field counts."""
    value = re.sub(r'"[^"]*"', "", value).strip()
    if not (said := re.fullmatch(r"(?:([^=]*)= *)?([0-9]{1,3})", value)):
        return None
    beat, counted = Fraction(3 if time.is_compound else 2, 8), said[1] or ""
    if notes := re.findall(_FRACTION, counted):
        length = sum((Fraction(int(over), int(under)) for over, under in notes), Fraction())
    elif old := re.fullmatch("[CL]([1-9]?) *", counted):
        length = note_length * int(old[1] or 1)
    else:
        length = beat
    tempo = round(int(said[2]) * length / beat)
    return tempo if tempo in TUNE_TEMPOS else None


def parts_of(value: str) -> str:
    """Written out, so that "A(BC)2" is "ABCBC". Empty if it is only words."""
    value = re.sub(r"[. ]", "", value)
    if not re.fullmatch(r"(?:[A-Z)][0-9]{0,4}|\()+", value):
        return ""
    groups = [""]
    for sign, count in re.findall(r"([A-Z()])([0-9]*)", value):
        if sign == "(":
            groups.append("")
            continue
        if sign == ")" and len(groups) == 1:
            return ""
        parts = groups.pop() if sign == ")" else sign
        if len(groups[-1]) + len(parts) * int(count or 1) > MOST_WRITTEN:
            raise TuneError(f"the order of its parts passes the limit of {MOST_WRITTEN:,} bars")
        groups[-1] += parts * int(count or 1)
    return groups[0] if len(groups) == 1 else ""
