"""The screen of Take the A Chord: what a player's taps and keys do, in play and looking back."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

import flet as ft

from woodshed.games.take_the_a_chord.asking import Asking, replies_at
from woodshed.games.take_the_a_chord.cards import ROUNDS, Card
from woodshed.games.take_the_a_chord.coach import refusal, spelled_move
from woodshed.games.take_the_a_chord.game import Scored, SetAside, TakeView, Won
from woodshed.games.take_the_a_chord.hint import Hint, hint
from woodshed.games.take_the_a_chord.interludes import (
    Interludes,
    as_the_round_ended,
    harmony_at,
    round_just_scored,
)
from woodshed.games.take_the_a_chord.music import solo_at, turn_phrase
from woodshed.games.take_the_a_chord.narration import last_turn, narrate, news, opening_aim
from woodshed.games.take_the_a_chord.questions import Choice, ChordQuestion
from woodshed.games.take_the_a_chord.replies import applause
from woodshed.games.take_the_a_chord.screen.board import (
    TakeLayout,
    TakeScene,
    hand,
    trick_and_circle,
)
from woodshed.games.take_the_a_chord.screen.panels import (
    FLAT,
    RUB_OUT,
    SHARP,
    piano_panel,
    room_to_play,
    round_panel,
    score_sheet,
    solo_panel,
    speller,
)
from woodshed.games.take_the_a_chord.screen.question import (
    ANSWER_KEYS,
    applause_panel,
    question_panel,
)
from woodshed.games.take_the_a_chord.screen.seats import seats
from woodshed.music.chords import chord_phrase
from woodshed.music.phrase import SOLO, Phrase
from woodshed.music.solo import Solo
from woodshed.play.follower import Interlude
from woodshed.play.game_music import Turn
from woodshed.play.seat_handle import SeatHandle
from woodshed.theory.chord import Chord
from woodshed.theory.display import Display
from woodshed.theory.notes import LETTERS, MOST_ACCIDENTALS, Note, written
from woodshed.theory.parts import part_for
from woodshed.ui.keys.keys import KeyEvent, Keys
from woodshed.ui.table.band import Bandstand, band
from woodshed.ui.table.layout import TableLayout
from woodshed.ui.table.pieces import ActionButton, action_buttons, cloth, no_hand, status
from woodshed.ui.table.renderer import tabletop
from woodshed.ui.table.review import ReviewScreen, ReviewStep
from woodshed.ui.table.screen import GameScreens, TableScreen
from woodshed.ui.widgets.arranging import panel
from woodshed.ui.widgets.words import signed

_SPELLING_KEYS = {
    "Backspace": RUB_OUT,
    "Arrow Down": FLAT,
    "-": FLAT,
    "Arrow Up": SHARP,
    "=": SHARP,
}
_MOST_NOTES = 9


class TakeScreen(TableScreen[TakeView]):
    """A game of Take the A Chord, from the first card to the results."""

    def set_up(self) -> None:
        session = self.session
        self.put_back()
        self.bandstand = Bandstand(session, self.notify)
        self.interludes = Interludes(
            self.follower,
            session,
            self._open_piano,
            session.keyboards.catch_up,
            self.bandstand.move_to,
        )
        self.asking = Asking(self.follower, session)
        session.parts.update((self.interludes, self.asking))
        self._seat_displays: dict[int, Display] = {}
        self._search: tuple[int, asyncio.Task[Hint]] | None = None

    def put_back(self) -> None:
        self.picked: Card | None = None  # a card that has yet to be spelled
        self.spelled: tuple[Note, ...] = ()
        self.refused = ""
        self.advice: Hint | None = None

    @property
    def half_made(self) -> bool:
        return self.picked is not None

    @property
    def covers_handover(self) -> bool:
        return bool(self.interludes.solo or self.interludes.scored or self.asking.holds_play)

    def display(self) -> Display:
        chosen = super().display()
        if self.interludes.backing:  # a piano does not transpose
            return chosen.at_concert_pitch
        if question := self._question:
            if question.seat not in self._seat_displays:
                person, lesson = self.handle.person_at(question.seat), self.handle.lesson_display
                self._seat_displays[question.seat] = self.session.display_for(person, lesson)
            return part_for(question.chord, self._seat_displays[question.seat])
        if self.picked:
            return part_for(harmony_at(self.handle).chord(self.view.round, self.picked), chosen)
        return chosen

    def enter(self) -> None:
        super().enter()
        self._seat_displays = {}
        self.bandstand.rest()
        self.interludes.open()
        self.asking.open()

    def leave(self) -> None:
        with self.session.guard():
            self.interludes.finish_solo()
        super().leave()

    def show_turn(self, before: TakeView, turn: Turn) -> Interlude | None:
        self.interludes.follow_move()
        self.asking.follow()
        self._play(turn.phrase)
        return self.interludes.after(turn)

    def show_change(self) -> None:
        super().show_change()
        self.interludes.follow_change()
        self.asking.follow()

    def draw_table(self) -> ft.Control:
        session, between, lingering = self.session, self.interludes, self.follower.lingering
        view = as_the_round_ended(self.view, between.scored) if between.scored else self.view
        if self.asking.question and self.asking.question.seat != view.seat:
            view = replace(view, seat=None, hand=(), legal=())  # the device is passed for it
        scene = _scene(self.handle, view, lingering, is_playing=True)
        layout = TakeLayout(session.frame, len(scene.players), self.follower.onlooker)
        if between.backing:
            layout.end_felt_above(room_to_play(layout))
        transposed = between.backing and super().display().instrument != "C"
        subtitle = "At concert pitch" if transposed else self.handle.title
        bar = self.top_bar(f"Round {view.round + 1} of {ROUNDS}", subtitle)
        shared = [*seats(layout, scene), *band(layout.stage, self.bandstand.poses), cloth(layout)]
        if between.backing:
            done = ActionButton("Done", session.once(between.finish_solo), ft.Icons.CHECK, True)
            shared += piano_panel(layout, between.backing, self._piano, between.bar)
            return tabletop(bar, [*shared, *action_buttons(layout, [done])])
        if between.solo and not between.scored:
            shared += self._solo_panel(layout, between.solo)
        elif between.scored and not lingering:
            shared.append(round_panel(layout, between.scored, scene.players, view.scores))
        elif question := self._question:
            shared += question_panel(layout, question, self.asking.given, self._answer)
        else:
            shared += trick_and_circle(session, layout, scene, self._hear)
        return self.laid_out(bar, layout, shared, partial(self._cards, layout, scene))

    def result_panels(self) -> list[ft.Control]:
        view = self.view
        rounds = [event for event in view.events if isinstance(event, Scored)]
        rows = [
            [name, *(signed(each.points[seat]) for each in rounds), signed(view.scores[seat])]
            for seat, name in enumerate(self.handle.players)
        ]
        heads = ["", *(f"Round {scored.round + 1}" for scored in rounds), "Total"]
        panels: list[ft.Control] = [
            panel("Round by round", [score_sheet(heads, rows, 15, [1] * len(heads))])
        ]
        handle = self.handle
        if handle.is_on("chord_questions") and handle.seats:
            names = {seat: handle.players[seat] for seat in handle.seats}
            panels.insert(0, applause_panel(names, replies_at(handle)))
        return panels

    def status(self, layout: TableLayout) -> ft.Control:
        if self.refused:
            return status(layout, "Not that card", self.refused, wrong=True)
        if (question := self._question) and (given := self.asking.given):
            headline = "Right" if given == question.answer else "Not this time"
            return status(
                layout,
                headline,
                question.explanation(given),
                hear=partial(self._hear, question.chord),
            )
        return super().status(layout)

    def words(self) -> tuple[str, str]:
        view, players = self.view, self.handle.players
        if scored := self.interludes.scored:
            return "That ends the round", news(as_the_round_ended(view, scored).events, players)
        if question := self._question:
            who = "" if len(self.follower.seats) == 1 else f"{players[question.seat]}: "
            played = f"{players[question.played_by]} just played {question.chord.title}."
            return f"{who}A question for applause", f"{played} Your score is safe either way."
        if self.asking.holds_play:
            return "That ends the trick", news(view.events, players)
        if self.picked:
            chord = harmony_at(self.handle).chord(view.round, self.picked)
            so_far = written(self.spelled) or "Tap a note, and then ♭ or ♯ if it needs one."
            name = chord.title if chord.pretty == chord.tonic.pretty else chord.pretty
            return f"Spell {name}: {len(chord.notes_from_bass)} notes", so_far
        if self.advice:
            return f"Hint: {self.advice.card}", self.advice.reason
        headline = self.whose_turn()
        if self.my_turn:
            headline += (
                f": follow {view.trick[0].card.colour} if you can" if view.trick else " to lead"
            )
        elif self.interludes.solo:
            headline = "An improvisation"
        return headline, f"{opening_aim(view)} {news(view.events, players)}".strip()

    def choices(self) -> list[ActionButton]:
        once, between = self.session.once, self.interludes
        go_on, hear = once(self._go_on), once(between.hear_last_solo)
        if between.scored:
            label = "Next round" if self.view.to_play is not None else "Results"
            return [ActionButton(label, None if self.follower.lingering else go_on, primary=True)]
        if self._question and self.asking.given:
            return [ActionButton("Go on", go_on, primary=True)]
        if self._question or self.asking.holds_play:
            return [
                ActionButton(
                    "Skip the question", go_on if self._question else None, ft.Icons.SKIP_NEXT
                )
            ]
        if self.picked:
            return [
                ActionButton("Put it back", once(self.put_back)),
                ActionButton("Play it", go_on if self.spelled else None, primary=True),
            ]
        take = ActionButton("Take the solo", once(between.take_solo), None, bool(between.solo), 1.9)
        if between.solo and between.may_take_solo:
            return [take, ActionButton("Again", hear), ActionButton("Skip", go_on)]
        if between.solo:
            return [
                ActionButton("Again", hear, ft.Icons.REPLAY),
                ActionButton("Skip", go_on, ft.Icons.SKIP_NEXT, primary=True),
            ]
        last = None if between.last_improvisation is None else hear
        ask = self._ask_for_hint if self._may_hint else None
        if between.may_take_solo:
            return [take, ActionButton("Last solo", last, share=1.4), ActionButton("Hint", ask)]
        return [
            ActionButton("Last solo", last, ft.Icons.MUSIC_NOTE),
            ActionButton("Hint", ask, ft.Icons.LIGHTBULB),
        ]

    def press(self, key: str, shift: bool) -> None:
        if self.interludes.backing:
            if key in ("N", "Escape") and key not in self.session.keycaps.letters.values():
                self.interludes.finish_solo()
        elif (question := self._question) and key in ANSWER_KEYS[: len(question.choices)]:
            self._answer(question.choices[ANSWER_KEYS.index(key)])
        elif key == "T":
            self.interludes.take_solo()
        elif self.picked and (key in tuple(LETTERS) or key in _SPELLING_KEYS):
            self._spell(_SPELLING_KEYS.get(key, key))
        elif key.isdecimal() and 0 < int(key) <= len(self.view.hand) and not self.picked:
            self._pick(self.view.hand[int(key) - 1])
        elif key == "N":
            self.session.once(self._go_on)()
        elif key == "H":
            self._ask_for_hint()
        else:
            super().press(key, shift)

    @property
    def _question(self) -> ChordQuestion | None:
        """The one that is on the felt."""
        return None if self.interludes.solo else self.asking.shown

    def _answer(self, choice: Choice) -> None:
        if (question := self._question) and not self.asking.given:
            self.asking.answer(choice)
            self._hear(question.chord)

    def _hear(self, chord: Chord) -> None:
        self._play(chord_phrase(chord))

    def _play(self, phrase: Phrase) -> None:
        self.session.sound.play(phrase)
        self.bandstand.move_to(phrase)

    def _cards(self, layout: TakeLayout, scene: TakeScene) -> list[ft.Control]:
        if self.picked:
            return speller(layout, self._spell)
        if not scene.view.hand:
            over = self.interludes.scored
            return [no_hand(layout, "No cards left" if over else "Hands are hidden between turns")]
        lit = self.guided_move or (str(self.advice.card) if self.advice else None)
        pick = self._pick if self.my_turn else None
        return hand(self.session, layout, scene, pick, self.follower.help == "learn", lit)

    def _solo_panel(self, layout: TakeLayout, solo: Solo) -> list[ft.Control]:
        between = self.interludes
        event = self.view.events[between.last_improvisation or 0]
        assert isinstance(event, SetAside)
        name = self.handle.players[event.trick[-1].seat]
        if between.taken_solo:
            title = "Your solo" if name == "You" else f"{name}'s solo"
        else:
            title = f"The band's solo for {'you' if name == 'You' else name}"
        if event.chain > 1:
            title += f": {event.chain} in a row!"
        return solo_panel(layout, title, solo, between.bar)

    def _open_piano(self) -> Callable[[], None]:
        def hear(event: KeyEvent) -> None:
            self.interludes.hear_key(event.pitch, event.velocity, event.at)

        self._piano = Keys(self.session, hear, typed=True, channel=SOLO)
        self._piano.open()
        return self._piano.close

    def _pick(self, card: Card) -> None:
        if not self.my_turn or card not in self.view.hand:
            return
        self.refused = refusal(self.view, card) or ""
        if self.refused:
            return
        if self.handle.is_on("spell_to_play"):
            self.picked = card
        else:
            self.submit(str(card))

    def _spell(self, key: str) -> None:
        self.follower.miss, notes = None, self.spelled
        if key == RUB_OUT:
            self.spelled = notes[:-1]
        elif key not in (FLAT, SHARP):
            self.spelled = (*notes, Note(key).as_sounding(self.display()))[:_MOST_NOTES]
        elif notes:
            signs = notes[-1].accidental + (1 if key == SHARP else -1)
            if abs(signs) <= MOST_ACCIDENTALS:
                self.spelled = (*notes[:-1], Note(notes[-1].letter, signs))

    def _go_on(self) -> None:
        """Hands in a spelling, skips a solo or a question, or leaves a round's scores."""
        if self.picked and self.spelled:
            move, self.spelled = spelled_move(self.picked, self.spelled), ()
            self.submit(move)
        elif self._question:
            self.asking.go_on()
        elif not self.tutorial_is_over:
            self.interludes.go_on()

    @property
    def _may_hint(self) -> bool:
        """In a class it is help, which the teacher may have turned off."""
        return self.my_turn and (not self.handle.in_class or self.follower.help == "learn")

    def _ask_for_hint(self) -> None:
        async def show(view: TakeView, search: asyncio.Task[Hint]) -> None:
            advice = await asyncio.shield(search)
            if view is self.view:
                self.advice, self.refused = advice, ""

        if self.chrome.tutorial:
            self.session.tell("In a real game, this suggests a card and says why.")
        elif self._may_hint and not self.picked:
            # One search for each turn, however often it is asked for.
            version = self.handle.version
            if not self._search or self._search[0] != version:
                job = self.session.jobs.run(hint, self.view, Random(version))
                self._search = version, asyncio.create_task(job)
            self.session.start(show(self.view, self._search[1]))


class TakeReview(ReviewScreen[TakeView]):
    """A saved game of Take the A Chord, a card at a time."""

    def draw_step(self, view: TakeView) -> ReviewStep:
        session = self.session
        label = "Last trick: " if view.to_play is None else ""  # its winner may have lost the game
        if scored := round_just_scored(view):
            view = as_the_round_ended(view, scored)
        turn = view.events[last_turn(view.events) :]
        scene = _scene(self.handle, view, any(isinstance(event, Won | SetAside) for event in turn))
        layout = TakeLayout(session.frame, len(scene.players))
        return ReviewStep(
            layout,
            [
                *seats(layout, scene),
                *band(layout.stage),
                cloth(layout),
                *trick_and_circle(session, layout, scene, session.sound.play_chord),
            ],
            hand(session, layout, scene, None, helping=True),
            label + narrate(turn, scene.players),
        )

    def sound_of(self, view: TakeView) -> Phrase:
        events, harmony, feel = view.events, harmony_at(self.handle), self.session.settings.feel
        since = last_turn(events)
        phrase = turn_phrase(events, since, harmony, feel)
        if any(isinstance(event, SetAside) for event in events[since:]):
            return phrase.then(solo_at(events, since + 1, harmony, feel).phrase, 0.2)
        return phrase


def _scene(
    handle: SeatHandle, view: TakeView, lingering: bool, is_playing: bool = False
) -> TakeScene:
    asks, replies = is_playing and handle.is_on("chord_questions"), replies_at(handle)
    claps = tuple(
        applause(replies, seat) if asks and not bot else None
        for seat, bot in enumerate(handle.bots)
    )
    return TakeScene(
        view, handle.players, handle.bots_seated, harmony_at(handle), lingering, claps, is_playing
    )


SCREENS = GameScreens(TakeScreen, TakeReview)
