"""The controls for how the band plays a tune."""

from collections.abc import Callable
from functools import partial

import flet as ft

from woodshed.music.backing.performance import FOURS, MODEL, MOST_CHORUSES
from woodshed.music.grooves import tune_grooves
from woodshed.practice.play_along import LEVEL_FIELDS, LEVELS, SHOWINGS, PlayAlongChoices
from woodshed.theory.display import Display, shown_as
from woodshed.tunes.transposing import usual_key
from woodshed.tunes.tune import FEELS, TUNE_TEMPOS, Tune
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import flowing, panel, stacked
from woodshed.ui.widgets.buttons import button
from woodshed.ui.widgets.inputs import choice, menu, pill, pills, stepper
from woodshed.ui.widgets.words import text

Change = Callable[..., object]  # takes fields of PlayAlongChoices
PARTS = {
    "C treble": "C part",
    "Bb treble": "B♭ part",
    "Eb treble": "E♭ part",
    "F treble": "F part",
    "C bass": "Bass clef",
    "C alto": "Alto clef",
}
_CHORUSES = (0, 1, 2, 3, 4, 6, 8, 12, 20, MOST_CHORUSES)
_SPEED_UPS = {0: "Same tempo", 4: "+4", 8: "+8"}
_KEY_STEPS = {0: "Same key", 1: "Up a half step", 5: "Up a fourth", 10: "Down a step"}
_SOLOS = {"": "Yours", MODEL: "Model", FOURS: "Trade fours"}
_ANOTHER = "Another solo"


def part_menu(shown: Display, pick: Callable[[str, str], object], width: float) -> ft.Control:
    """`pick` is given an instrument and a clef."""
    own = f"{shown.instrument} {shown.clef}"
    parts = PARTS if own in PARTS else PARTS | {own: f"{shown.instrument}, {shown.clef} clef"}
    return menu("Part", parts, own, lambda part: pick(*part.split()), width)


def showing_pills(chosen: PlayAlongChoices, change: Change) -> ft.Control:
    names = {name: name.capitalize() for name in SHOWINGS}
    return pills(names, chosen.showing, lambda name: change(showing=name))


def band_choices(
    tune: Tune,
    chosen: PlayAlongChoices,
    change: Change,
    shown: Display,
    own_menus: list[ft.Control],
    width: float,
) -> list[ft.Control]:
    """`tune` is as it was written, and `own_menus` are for the player's part and diagrams."""
    how, half = chosen.arrangement(tune), (width - 42) / 2
    own = tune.key.tonic.pitch_class
    with shown_as(shown.at_concert_pitch):
        keys = {str(n): usual_key(n, tune.key.minor).pretty for n in range(12)}
        keys[str(own)] = tune.key.pretty
    feels = {name: tune_grooves()[name].title for name in FEELS}
    counts = (*_CHORUSES, chosen.choruses)
    choruses = {str(n): f"{n} chorus{'es' * (n > 1)}" if n else "Endless" for n in counts}
    key = str(own if chosen.key is None else chosen.key)
    menus = [
        menu("Concert key", keys, key, lambda n: change(key=int(n)), half),
        own_menus[0],
        menu("Feel", feels, how.feel_for(tune), lambda name: change(feel=name), half),
        menu("Choruses", choruses, str(chosen.choruses), lambda n: change(choruses=int(n)), half),
        *own_menus[1:],
    ]
    tempo = stepper("Tempo", how.tempo_for(tune), "bpm", TUNE_TEMPOS, 5, lambda n: change(tempo=n))
    concert = [text("The key is the concert one.", 14, theme.MUTED)] * (shown.instrument != "C")
    solo = [choice("Whose solo", _SOLOS, chosen.solo, lambda name: change(solo=name))]
    if chosen.solo == MODEL:
        another = button(_ANOTHER, partial(change, seed=chosen.seed + 1), ft.Icons.SHUFFLE, size=15)
        solo.append(flowing([another]))
    each_time = [
        choice("Each chorus", _SPEED_UPS, chosen.speed_up, lambda n: change(speed_up=n)),
        pills(_KEY_STEPS, chosen.key_step, lambda n: change(key_step=n)),
    ]
    levels = [
        stepper(name.title(), getattr(chosen, name), "%", LEVELS, 25, partial(_set, change, name))
        for name in LEVEL_FIELDS.values()
    ]
    return [
        panel("", [tempo, flowing(menus), *concert, *_loop(tune, chosen, change), *solo]),
        panel("", each_time),
        panel("The band", [stacked(levels, 0)]),
    ]


def _set(change: Change, name: str, value: int) -> None:
    change(**{name: value})


def _loop(tune: Tune, chosen: PlayAlongChoices, change: Change) -> list[ft.Control]:
    bars = range(1, len(tune.bars) + 1)
    if not chosen.arrangement(tune).loop:
        begin = partial(change, loop_from=1, loop_to=min(4, len(bars)))
        return [flowing([pill("Loop some bars", False, begin)])]

    def move_start(first: int) -> None:
        change(loop_from=first, loop_to=max(first, chosen.loop_to))

    def move_end(last: int) -> None:
        change(loop_from=min(last, chosen.loop_from), loop_to=last)

    ends = [
        stepper("From bar", chosen.loop_from, "", bars, 1, move_start),
        stepper("To bar", chosen.loop_to, "", bars, 1, move_end),
        text("Or tap a bar of the chart, to start the loop there.", 14, theme.MUTED),
    ]
    stop = pill("Loop some bars", True, partial(change, loop_from=0, loop_to=0))
    return [flowing([stop]), stacked(ends, 0)]
