"""The table's renderer, and each thing that it assumes about Flet's internals."""

import asyncio
import gc
from functools import partial
from importlib.metadata import version
from random import Random

import flet as ft
import msgpack
import pytest
from flet.controls.id_counter import ControlId
from flet.controls.object_patch import ObjectPatch

from support.pages import Page, settle
from woodshed.theory.display import Display, shown_as
from woodshed.theory.notes import Note
from woodshed.ui.shell.session import Screen
from woodshed.ui.table import renderer
from woodshed.ui.table.layout import Rect
from woodshed.ui.table.renderer import as_sent, drawing, on_tap, piece, tabletop
from woodshed.ui.widgets.buttons import tappable
from woodshed.ui.widgets.words import bold


def draw(note, live, *, words):
    stars = [ft.Icon(ft.Icons.STAR)] if note.letter == "E" else []
    row = ft.Row([bold(note.pretty), bold(words), *stars])
    return (
        row if note.letter == "F" and not live else tappable(row, words, on_tap if live else None)
    )


def without_ids(sent):
    if isinstance(sent, dict):
        kept = (name for name in sent if name not in ("_i", "semantics_label"))
        return {name: without_ids(sent[name]) for name in kept if sent[name] is not None}
    return list(map(without_ids, sent)) if isinstance(sent, list) else sent


def test_a_drawing_is_sent_as_its_controls_would_be_and_follows_the_display():
    for names, words in (("english", "B♭ D F"), ("german", "B♭ D F"), ("german", "\ue000{0}<b>")):
        with shown_as(Display(names=names)):
            sent = as_sent(drawing(draw)(Note("B"), True, words=words).control(print))
            assert without_ids(sent) == without_ids(as_sent(draw(Note("B"), True, words=words)))


class Scattered(Screen):
    pieces = ()

    def draw(self):
        return tabletop(bold("Bar"), self.pieces)


def pieces_in(sent):
    if isinstance(sent, dict) and sent.get("key") == "pieces":
        return sent["controls"]
    parts = sent.values() if isinstance(sent, dict) else sent if isinstance(sent, list) else ()
    return next((found for part in parts if (found := pieces_in(part)) is not None), None)


def test_patches_leave_a_browser_with_just_the_pieces_drawn_and_taps_find_them(app):
    chance, drawn, tapped = Random(1), drawing(draw), []

    def scatter(number):
        for key in chance.sample("abcdefg", chance.randint(0, 7)):
            live = chance.random() < 0.7
            yield piece(
                key,
                Rect(chance.choice([0, 50]), 0, 44, 44),
                drawn(Note(chance.choice("CDEF")), live, words=key),
                partial(tapped.append, (number, key)) if live else None,
                chance.choice([None, (200, ft.AnimationCurve.EASE_IN)]),
                chance.choice([None, 0.4]),
            )

    async def shuffle(app):
        page, seen = Page(app), set()
        page.run(page.page_session.show, screen := Scattered(page.page_session))
        for number in range(150):
            page.run(setattr, screen, "pieces", pieces := tuple(scatter(number)))
            await settle()
            assert without_ids(pieces_in(page.root)) == [
                without_ids(
                    {**p.frame.layers[0], **p.box.place, "key": p.key, "content": p.drawn.layers[0]}
                )
                for p in pieces
            ]
            tapped.clear()
            seen |= set(page.buttons().values())
            for button in seen if number % 10 == 0 else page.buttons().values():
                await page.event(button, "click")
            assert sorted(tapped) == sorted((number, p.key) for p in pieces if p.action)
        await page.close()

    asyncio.run(shuffle(app))


# If one of these fails after an upgrade, ui/table/renderer.py must follow Flet's change.


def test_flet_is_the_version_whose_client_was_tried():
    assert version("flet") == "1.0.5", (
        "The renderer gives the same ids to controls in different drawings, and patches them by "
        "path. Only a browser shows that Flet's client allows it: run test_playing.py and "
        "test_take_the_a_chord.py in tests/browser, and then change this number."
    )


def test_flet_sends_a_control_as_its_kind_its_id_and_the_fields_that_are_set():
    text = ft.Text("words")
    assert as_sent(text) == {"_c": "Text", "_i": text._i, "value": "words"}
    assert as_sent(ft.Stack([text]))["controls"] == [as_sent(text)]


def test_flet_sends_a_button_as_a_chain_of_contents_with_a_flag_for_its_handler():
    button = as_sent(tappable(bold("Shown"), "Said", print))["content"]
    assert (button["_c"], button["on_click"]) == (renderer._BUTTON, True)
    assert (button["content"]["label"], button["content"]["content"]["value"]) == ("Said", "Shown")


def test_flet_sends_whatever_is_in_a_controls_private_kind_and_values():
    bare = renderer._BareControl.like({"_c": "Text", "_i": 0, "value": "words"}, None)
    assert as_sent(bare) == {"_c": "Text", "_i": bare._i, "value": "words"}


def test_flet_sends_an_enums_value_without_looking_inside():
    data = {"_c": "Text", "controls": [{"gap": None}]}
    assert as_sent(renderer._BareControl(content=renderer._opaque(data)))["content"] == data


def test_flet_numbers_controls_from_one_counter_far_below_the_drawings_ids():
    first = ControlId.next()
    assert first < ft.Text()._i < renderer._FIRST_ID / 100


def flets_patch(old, new):
    patch, _, _ = ObjectPatch.from_diff(old, new, control_cls=ft.BaseControl, frozen=True)
    return on_the_wire(patch.to_message())


def on_the_wire(message):
    return msgpack.unpackb(msgpack.packb(message, default=renderer._encode), strict_map_key=False)


@pytest.mark.parametrize(
    ("after", "change", "arguments"),
    [
        ([1, 2, 3], "add", (("a", "b", 2), 3)),
        ([1], "remove", (("a", "b", 1),)),
        (7, "replace", (("a", "b"), 7)),
    ],
)
def test_flet_writes_a_patch_as_the_renderer_does(after, change, arguments):
    getattr(patch := renderer._Patch(), change)(*arguments)
    assert on_the_wire(patch.message) == flets_patch({"a": {"b": [1, 2]}}, {"a": {"b": after}})


def test_flet_writes_a_move_as_the_renderer_does():
    first, second = ft.Text(key="first"), ft.Text(key="second")
    (patch := renderer._Patch()).move(("a",), 1, 0)
    assert on_the_wire(patch.message) == flets_patch({"a": [first, second]}, {"a": [second, first]})


def test_flet_passes_by_a_control_that_it_has_seen():
    text = ft.Text("before", key="same")
    as_sent(text)
    text.value = "after"
    assert flets_patch({"a": [text]}, {"a": [text]})[1:] == []


def test_flet_finds_a_taps_control_in_an_index_that_holds_it_weakly(app):
    async def tap(app):
        page, tapped = Page(app), []
        page.run(page.page_session.show, screen := Scattered(page.page_session))
        drawn = drawing(draw)(Note("C"), True, words="Tap")
        lone = piece("lone", Rect(0, 0, 44, 44), drawn, partial(tapped.append, "once"))
        page.run(setattr, screen, "pieces", (lone,))
        button, index = (
            await page.until(lambda: page.button("Tap")),
            page.page_session.page.session.index,
        )
        await page.event(button, "click")
        assert (tapped, button in index) == (["once"], True)
        page.run(setattr, screen, "pieces", ())
        await settle()
        gc.collect()
        assert button not in index
        await page.close()

    asyncio.run(tap(app))


def test_flet_counts_an_observables_changes():
    observable = ft.Observable()
    before = observable.__version__
    observable.notice = "Changed"
    observable.notify()
    assert observable.__version__ == before + 2
