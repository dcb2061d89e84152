"""The end of a game: scores, accuracy, the chords spelled, and each miss to hear again."""

from collections import Counter
from functools import partial

import flet as ft

from woodshed.games.game import winners
from woodshed.games.squeeze.chord_set import Target
from woodshed.games.squeeze.view import View
from woodshed.music.squeeze import correction_phrase
from woodshed.play.summary import Miss, Summary
from woodshed.play.table import Table
from woodshed.theory.notes import written
from woodshed.ui import theme
from woodshed.ui.squeeze.seats import counted
from woodshed.ui.visit import Visit
from woodshed.ui.widgets.basics import (
    bold,
    button,
    centred,
    described,
    display,
    flowing,
    icon_button,
    panel,
    tappable,
    text,
)
from woodshed.ui.widgets.chrome import columns, scrolling_page
from woodshed.ui.widgets.notes import hear_label


def results(visit: Visit, table: Table, summary: Summary) -> ft.Control:
    view: View = table.view(None)

    def rematch() -> None:
        visit.go(f"/game/{visit.studio.club.rematch(table).id}")

    spelled = Counter(event.target for event in view.spelled)
    chips = [_spelled(visit, target, times) for target, times in spelled.items()]
    left = [
        panel("", [_headline(table, view), *_scores(table, view, summary)]),
        panel("Chords spelled", [flowing(chips, 6) if chips else text("None this time.")]),
    ]
    misses = [_miss(visit, table, miss, len(summary.first_tries) > 1) for miss in summary.misses]
    right = [panel("Misses to hear again", misses or [text("Not one. Well played!")])]
    actions: list[ft.Control] = [
        button("Play again", rematch, primary=True, expand=True, autofocus=True),
        button("Step through", lambda: visit.go(f"/review/{table.id}")),
        download_button(table.id),
    ]
    body = (
        columns(visit, left, right) if summary.first_tries else columns(visit, left[:1], left[1:])
    )
    return scrolling_page(
        visit, table.title, [body], widest=1040, footer=ft.Row(actions, spacing=8)
    )


def download_button(game_id: int) -> ft.Control:
    record = ft.Url(f"/records/{game_id}.json", target=ft.UrlTarget.BLANK)
    return icon_button(ft.Icons.DOWNLOAD, "Download the record", None, url=record)


def outcome(players: tuple[str, ...], scores: tuple[int, ...]) -> str:
    names = [players[seat] for seat in winners(scores)]
    return f"{names[0]} won" if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]} tied"


def _headline(table: Table, view: View) -> ft.Control:
    words = display(outcome(table.record.players, view.scores), 30, text_align=ft.TextAlign.CENTER)
    return centred([ft.Icon(ft.Icons.EMOJI_EVENTS, size=44, color=theme.ACCENT), words], 2)


def _scores(table: Table, view: View, summary: Summary) -> list[ft.Control]:
    rows: list[ft.Control] = []
    for seat in sorted(range(len(view.scores)), key=lambda seat: -view.scores[seat]):
        name, score = table.record.players[seat], view.scores[seat]
        detail = f"{table.seats[seat].bot} bot"
        if seat in summary.first_tries:
            right, asked = summary.first_tries[seat]
            detail = f"{right / max(1, asked):.0%} right first time ({right} of {asked})"
        bar = ft.ProgressBar(
            score / max(1, *view.scores), bar_height=6, border_radius=3, bgcolor=theme.RAISED
        )
        who = ft.Column(
            [
                flowing(
                    [bold(name, 18), text(detail, 15, theme.MUTED)],
                    vertical_alignment=ft.CrossAxisAlignment.END,
                ),
                bar,
            ],
            spacing=4,
            expand=True,
        )
        row = ft.Row([who, display(str(score), 28, width=40, text_align=ft.TextAlign.END)])
        rows.append(described(f"{name}: {counted(score, 'point')}, {detail}", row, container=True))
    return rows


def _spelled(visit: Visit, target: Target, times: int) -> ft.Control:
    name = target.chord.pretty + f" ×{times}" * (times > 1)
    face = centred([bold(name, 16, theme.INK), text(written(target.notes), 13, theme.INK)])
    hear = partial(visit.sound.play_chord, target.chord)
    padding = ft.Padding.symmetric(horizontal=12)
    return tappable(
        face, hear_label(target.chord), hear, theme.CREAM, theme.OUTLINE, padding=padding, height=48
    )


def _miss(visit: Visit, table: Table, miss: Miss, say_who: bool) -> ft.Control:
    words = f"{table.record.players[miss.seat]}: " * say_who + miss.explanation
    icon = ft.Icon(ft.Icons.PLAY_CIRCLE_OUTLINE, color=theme.ACCENT, size=28)
    row = ft.Container(ft.Row([icon, text(words, 15, expand=True)]), padding=10)
    hear = partial(visit.sound.play, correction_phrase(miss.view, miss.response, miss.chord))
    return tappable(row, f"Hear again: {words}", hear, theme.RAISED)
