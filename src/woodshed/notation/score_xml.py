"""The band's music as a MusicXML score."""

from collections.abc import Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement

from woodshed.music.grooves import Feel
from woodshed.music.phrase import BAND, BASS, DRUMS, PIANO, SOLO
from woodshed.music.score import BAR, BEAT, Passage, Written
from woodshed.notation.clefs import CLEFS
from woodshed.notation.musicxml import add_children, document_bytes
from woodshed.notation.rhythm import bars_of
from woodshed.notation.staff_xml import KIT, Staff, add_staff, drum_notes

_CLEFS: dict[str, dict[str, object]] = {
    **{name: {"sign": clef.sign, "line": clef.line} for name, clef in CLEFS.items()},
    "double bass": {"sign": "F", "line": 4, "clef_octave_change": -1},
    "percussion": {"sign": "percussion"},
}
_LOWEST_TREBLE = 57  # two ledger lines down


def score_bytes(passage: Passage, title: str, feel: Feel) -> bytes:
    """Solo, piano, bass and drums. Eighths are written straight, as in any jazz chart."""
    score = Element("score-partwise", version="4.0")
    add_children(SubElement(score, "work"), work_title=title)
    part_list = SubElement(score, "part-list")
    for channel, staves in _parts(passage).items():
        _list_part(part_list, channel)
        part = _add_part(score, channel, staves, has_time=True)
        if channel == SOLO:
            part[0].insert(1, _tempo(feel))
        add_children(SubElement(part[-1], "barline"), bar_style="light-heavy")
    return document_bytes(score)


def line_xml(notes: Sequence[Written], bars: int, clef: str) -> str:
    """One bare staff."""
    score = Element("score-partwise", version="4.0")
    listed = SubElement(SubElement(score, "part-list"), "score-part", id=f"P{SOLO}")
    SubElement(listed, "part-name")
    _add_part(score, SOLO, [Staff(bars_of(notes, bars), clef)], has_time=False)
    return document_bytes(score).decode()


def _parts(passage: Passage) -> dict[int, list[Staff]]:
    bars = passage.length // BAR
    solo, piano, bass = (
        [note for note in passage.notes if note.channel == channel]
        for channel in (SOLO, PIANO, BASS)
    )
    right, left = (
        [
            replace(note, pitches=pitches)
            for note in piano
            if (pitches := tuple(p for p in note.pitches if (p.midi >= _LOWEST_TREBLE) == is_right))
        ]
        for is_right in (True, False)
    )
    return {
        SOLO: [Staff(bars_of(solo, bars), "treble", signs=passage.signs)],
        PIANO: [Staff(bars_of(right, bars), "treble"), Staff(bars_of(left, bars), "bass", 2)],
        BASS: [Staff(bars_of(bass, bars), "double bass")],
        DRUMS: [Staff(bars_of(drum_notes(passage.hits), bars), "percussion")],
    }


def _list_part(part_list: Element, channel: int) -> None:
    part = SubElement(part_list, "score-part", id=f"P{channel}")
    add_children(part, part_name=BAND[channel].name)
    kit = {f"D{drum.value}": drum for drum in KIT} if channel == DRUMS else {}
    names = {key: drum.name.replace("_", " ").capitalize() for key, drum in kit.items()}
    names = names or {f"I{channel}": "Vibraphone" if channel == SOLO else BAND[channel].name}
    for key, name in names.items():
        add_children(SubElement(part, "score-instrument", id=key), instrument_name=name)
    for key in names:
        midi = SubElement(part, "midi-instrument", id=key)
        add_children(midi, midi_channel=channel + 1, midi_program=BAND[channel].program + 1)
        if kit:
            add_children(midi, midi_unpitched=kit[key] + 1)


def _tempo(feel: Feel) -> Element:
    direction = Element("direction", placement="above")
    add_children(SubElement(direction, "direction-type"), words=f"{feel.style.title} ")
    metronome = SubElement(SubElement(direction, "direction-type"), "metronome")
    add_children(metronome, beat_unit="quarter", per_minute=feel.beats_a_minute)
    SubElement(direction, "sound", tempo=str(feel.beats_a_minute))
    return direction


def _add_part(score: Element, channel: int, staves: list[Staff], has_time: bool) -> Element:
    part = SubElement(score, "part", id=f"P{channel}")
    for index in range(len(staves[0].bars)):
        bar = SubElement(part, "measure", number=str(index + 1))
        if not index:
            _add_attributes(bar, staves, has_time)
        for staff in staves:
            if staff.number > 1:
                add_children(SubElement(bar, "backup"), duration=BAR)
            add_staff(bar, staff, index)
    return part


def _add_attributes(bar: Element, staves: list[Staff], has_time: bool) -> None:
    attributes = add_children(SubElement(bar, "attributes"), divisions=BEAT)
    if has_time:
        add_children(SubElement(attributes, "time"), beats=4, beat_type=4)
    add_children(attributes, staves=len(staves))
    for staff in staves:
        add_children(SubElement(attributes, "clef", number=str(staff.number)), **_CLEFS[staff.clef])
