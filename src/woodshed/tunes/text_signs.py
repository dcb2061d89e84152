"""The directions, keys and signs of a chart, as people write them."""

import re
from typing import Any

from woodshed.theory.keys import Key, parse_key
from woodshed.tunes.bars import Jump

# How many fifths each one's tonic is above that of the major key with its signature.
MODES = {"lydian": -1, "major": 0, "ionian": 0, "mixolydian": 1}
MODES |= {"dorian": 2, "minor": 3, "aeolian": 3, "phrygian": 4, "locrian": 5}
_LONGEST_BAR = 2000  # characters
METRE = re.compile(r"\(?([0-9]{1,2}/[0-9]{1,2})\)?")
IN_WORDS = str.maketrans(
    {"𝄆": "|:", "𝄇": ":|", "𝄂": "||", "𝄁": "||", "‖": "||", "𝄀": "|", "│": "|", "¦": "|"}
    | {"𝄎": " % ", "𝄏": " %% ", "𝄋": " Segno ", "𝄌": " Coda ", "𝄐": " ", "×": "x", "⊕": " Coda "}
    | {"\ue047": " Segno ", "\ue048": " Coda "}  # in a music font
    | {"\u00a0": " ", "\u200b": "", "\ufeff": ""}
)
_TYPED_SEGNO = re.compile(r"(?i)(?<!\S)(?:[$§]|\((?:[$§]|sign)\))(?!\S)")
_WHEN = r"(?:,? \(?(?:on )?(?:the )?(?:last|2nd|second) (?:time|x)(?: only)?\)?)?"
# By now a sign is a word. One that is in a direction, or beside it, is only its picture.
_PICTURE = r"(?: coda| \( coda \))?"
_JUMP = re.compile(
    r"(?ia)(?<!\S)(?:segno )?\(?"
    r"(?:(?P<top>D\. ?C|DC(?= ?al)|da ?capo)|D\. ?S|DS(?= ?al)|dal ?segno)"
    r"(?:\.? (?:al )?segno|\.? \( segno \))?"
    r"(?:[., ]*(?:al|to|take) ?(?P<ending>[1-9])(?:st|nd|rd|th|\.)? ?end(?:ing)?)?"
    rf"(?:[., ]*(?:al ?|to ?|(?=coda))(?P<until>fine|coda){_PICTURE}(?: segno)?)?"
    r"(?:[., ]*\(?(?:(?P<repeats>with|con|take|w/)|no|without|senza) ?(?:the )?r[ei]p[a-z]*)?"
    rf"[.)]*{_WHEN}[.,)]*(?!\S)"
)
_MARK = re.compile(
    rf"(?ia)(?<!\S)\(?(?:(?P<leave>(?:coda )?(?:to|al) coda{_PICTURE})|(?P<name>coda|segno|fine))"
    rf"{_WHEN}[.)]?(?!\S)"
)


def jump_in(words: str) -> Jump | None:
    """If they are a direction and no more, so that it needs no dots. "D.C. for solos" is advice."""
    words = re.sub(r"(?ia)^\(?D\.? ?([CS])\b", r"D.\1", words.rstrip(" ,.)"))
    rest, signs = signs_in(words)
    return None if rest.strip() else signs.get("jump")


def signs_in(text: str) -> tuple[str, dict[str, Any]]:
    """The text without its directions, and those as a Bar's fields."""
    signs: dict[str, Any] = {}
    text = " ".join(text.translate(IN_WORDS).split())
    if len(text) > _LONGEST_BAR:
        return text, signs
    text = _TYPED_SEGNO.sub("Segno", text)
    if jump := _JUMP.search(text):
        until: Any = (jump["until"] or "").lower()
        signs["jump"] = Jump(
            not jump["top"], until, int(jump["ending"] or 0), bool(jump["repeats"])
        )
        text = f"{text[: jump.start()]} {text[jump.end() :]}"
    for mark in _MARK.finditer(text):
        name = "to_coda" if mark["leave"] else mark["name"].lower()
        # After a bar's chords, a coda sign is the one to leave from.
        is_last = name == "coda" and _MARK.sub("", METRE.sub("", text[: mark.start()])).strip()
        signs["to_coda" if is_last else name] = True
    return _MARK.sub(" ", text), signs


def key_named(text: str) -> Key:
    """A mode is the major or minor key on its tonic. An aside, such as "(concert)", is dropped."""
    name = re.sub(r"(?i) ?\(.*| concert$| blues$|^concert |\.$", "", text)
    tonic, _, mode = name.rpartition(" ")
    if tonic and mode.lower() in MODES:
        return Key(parse_key(tonic).tonic, MODES[mode.lower()] > 1)
    return parse_key(name)
