"""Reads the chord symbols of a MusicXML score."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from woodshed.errors import WoodshedError, quoted
from woodshed.files import decode_text
from woodshed.lessons.importing.findings import Findings
from woodshed.lessons.importing.harmony import chord_of, is_blank, is_rootless
from woodshed.lessons.importing.imported import UnreadableError
from woodshed.lessons.importing.words import chord_in
from woodshed.theory.notes import ascii_signs

CONTAINER = "META-INF/container.xml"
# Woodshed writes these chords as words, since programs disagree on their roots.
_IN_A_KEY = re.compile(r"\S+ (?:N6|(?:It|Fr|Ger)\+6)(?:/\S+)?")
_SIGNS = {str(number): ascii_signs(number) for number in (-2, -1, 1, 2)}


def read_packed_score(findings: Findings, members: dict[str, bytes]) -> None:
    names = [name for name in members if name.endswith(("xml", "XML")) and "/" not in name]
    if CONTAINER in members:
        names = [e.get("full-path", "") for e in _parse(members[CONTAINER]).iter("rootfile")]
    if not names or names[0] not in members:
        raise UnreadableError("has no score in it: export it again as MusicXML")
    read_score(findings, members[names[0]])


def read_score(findings: Findings, data: bytes) -> None:
    score = _parse(data)
    if score.tag not in ("score-partwise", "score-timewise"):
        raise UnreadableError("is XML, but not a MusicXML score: export it as MusicXML")
    titles = (score.findtext(path, "").strip() for path in ("work/work-title", "movement-title"))
    findings.title = next(filter(None, titles), "")
    transposed = set()
    for part, number, bar in _bars(score):
        place = f"bar {number if number.isalnum() and len(number) < 9 else quoted(number)}"
        for element in bar.iter():
            if element.tag == "chromatic" and (element.text or "").strip("- ") not in ("0", "12"):
                transposed.add(part)
            elif element.tag == "words":
                _read_words(findings, place, (element.text or "").strip())
            elif element.tag == "harmony":
                _read_harmony(findings, place, element)
                if part in transposed:
                    findings.remark("The chords of a transposing part were taken as written")


def _parse(data: bytes) -> Element:
    try:
        try:
            root: Element = fromstring(data)
        except ParseError:
            # An editor may have saved it in another encoding than the one it declares.
            root = fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", decode_text(data)))
    except DefusedXmlException:
        raise UnreadableError("defines XML entities, which are not read: export it again") from None
    except (ParseError, ValueError, LookupError) as error:
        raise UnreadableError(f"is not valid XML ({error}): export it again") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _bars(score: Element) -> Iterator[tuple[str, str, Element]]:
    for outer in score:
        for inner in outer:
            part, bar = (outer, inner) if outer.tag == "part" else (inner, outer)
            if (part.tag, bar.tag) == ("part", "measure"):
                yield part.get("id", ""), bar.get("number", "?"), inner


def _read_words(findings: Findings, place: str, words: str) -> None:
    findings.count(1)
    if _IN_A_KEY.fullmatch(words):
        findings.read(place, words)
    elif chord_in(words):
        findings.remark("Text that is not entered as a chord symbol was passed over", words)


def _read_harmony(findings: Findings, place: str, harmony: Element) -> None:
    findings.count(1)
    kind = harmony.findtext("kind", "").strip()
    if kind == "none":
        shown = next(harmony.iter("kind")).get("text") or "N.C."
        findings.remark("Marks for no chord were passed over", shown)
        return
    if is_blank(harmony):
        findings.remark('Symbols of the kind "other" that name no notes were passed over', place)
        return
    try:
        chord = chord_of(harmony)
        if is_rootless(harmony):
            findings.remark("Chords that leave out their root were spelled with it", chord.symbol)
    except WoodshedError as error:
        root = harmony.findtext("root/root-step", "").strip()
        root += _SIGNS.get(harmony.findtext("root/root-alter", "").strip(), "")
        suggestion = "Enter it again as an ordinary chord symbol, such as C7, or remove it."
        findings.problem(place, f"{root} {kind}".strip(), str(error), suggestion)
        return
    if chord.type.takes_key:
        findings.remark("The root of these was read as the key they are in", chord.symbol)
    findings.add(chord)
