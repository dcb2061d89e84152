"""What a player's taps and keys do in Take the A Chord, and what happens between tricks."""

import asyncio
from random import Random

from woodshed.games.take_the_a_chord.cards import Card
from woodshed.games.take_the_a_chord.coach import refusal, spelled_move
from woodshed.games.take_the_a_chord.events import Scored, SetAside, Won
from woodshed.games.take_the_a_chord.hint import Hint, hint
from woodshed.games.take_the_a_chord.records import harmony_of, spells_to_play
from woodshed.games.take_the_a_chord.view import View
from woodshed.music.solo import Solo
from woodshed.music.take_the_a_chord import solo_at, turn_phrase
from woodshed.play.table import Table
from woodshed.theory.notes import LETTERS, MOST_ACCIDENTALS, Note
from woodshed.ui.table.sitting import Interlude, Sitting
from woodshed.ui.take.scene import round_just_scored
from woodshed.ui.take.speller import FLAT, RUB_OUT, SHARP
from woodshed.ui.visit import Visit

_SPELLING_KEYS = {
    "Backspace": RUB_OUT,
    "Arrow Down": FLAT,
    "-": FLAT,
    "Arrow Up": SHARP,
    "=": SHARP,
}
_MOST_NOTES = 9
_READING_SECONDS = 1.6  # for the sentence that says who won


class TakeSitting(Sitting[View]):
    refused = ""
    advice: Hint | None = None
    picked: Card | None = None  # a card that has yet to be spelled
    spelled: tuple[Note, ...] = ()
    solo: Solo | None = None
    solo_bar = 0
    scored: Scored | None = None  # a round whose scores have yet to be dismissed

    def __init__(self, visit: Visit, table: Table) -> None:
        super().__init__(visit, table)
        self.harmony = harmony_of(table.record)

    @property
    def paused(self) -> bool:
        return self.scored is not None

    @property
    def waiting(self) -> bool:
        return self.solo is not None

    @property
    def last_improvisation(self) -> int | None:
        """Its place among the events."""
        return max(
            (i for i, e in enumerate(self.view.events) if isinstance(e, SetAside)), default=None
        )

    def enter(self) -> None:
        super().enter()
        self.solo, self.scored = None, round_just_scored(self.view)

    def show_turn(self, before: View) -> Interlude:
        events, since = self.view.events, len(before.events)
        if self.solo:
            self.visit.sound.stop()
        phrase = turn_phrase(events, since, self.harmony, self.visit.studio.feel)
        self.visit.sound.play(phrase)
        self.solo, self.scored = None, round_just_scored(self.view)
        self.lingering = any(isinstance(event, Won | SetAside) for event in events[since:])
        _, after_card, after_trick = self.pauses
        if (self.last_improvisation or 0) >= since:
            return self._improvise(after=phrase.length + 0.2)
        if self.lingering:
            return asyncio.sleep(phrase.last_strike + after_trick * _READING_SECONDS)
        return asyncio.sleep(after_card + 0.2)

    def press(self, key: str, shift: bool) -> None:
        if self.picked and (key in tuple(LETTERS) or key in _SPELLING_KEYS):
            self.spell(_SPELLING_KEYS.get(key, key))
        elif key.isdecimal() and 0 < int(key) <= len(self.view.hand) and not self.picked:
            self.pick(self.view.hand[int(key) - 1])
        elif key == "N":
            self.visit.once(self.go_on)()
        elif key == "H":
            self.ask_for_hint()
        else:
            super().press(key, shift)

    def pick(self, card: Card) -> None:
        if not self.my_turn or card not in self.view.hand:
            return
        self.refused = refusal(self.view, card) or ""
        if self.refused:
            return
        if spells_to_play(self.table.record):
            self.picked = card
        else:
            self.submit(str(card))

    def spell(self, key: str) -> None:
        self.miss, notes = None, self.spelled
        if key == RUB_OUT:
            self.spelled = notes[:-1]
        elif key not in (FLAT, SHARP):
            self.spelled = (*notes, Note(key).as_sounding())[:_MOST_NOTES]
        elif (
            notes
            and abs(signs := notes[-1].accidental + (1 if key == SHARP else -1)) <= MOST_ACCIDENTALS
        ):
            self.spelled = (*notes[:-1], Note(notes[-1].letter, signs))

    def put_back(self) -> None:
        self.picked, self.spelled, self.refused, self.advice = None, (), "", None

    def go_on(self) -> None:
        """Hands in a spelling, skips a solo, or leaves a round's scores."""
        if self.picked and self.spelled:
            move, self.spelled = spelled_move(self.picked, self.spelled), ()
            self.submit(move)
        elif self.solo:
            self.solo = None
            self.visit.sound.stop()
            self.pace(asyncio.sleep(self.pauses[0]))
        elif self.scored and not self.lingering:
            self.scored = None
            self.start_clock()
            self.pace(asyncio.sleep(self.pauses[2]))

    def hear_last_solo(self) -> None:
        self.pace(self._improvise(after=0))

    def ask_for_hint(self) -> None:
        async def think(view: View) -> None:
            advice = await asyncio.to_thread(hint, view, Random(self.table.version))
            if view is self.view:
                self.advice, self.refused = advice, ""

        if self.my_turn and not self.picked:
            self.visit.start(think(self.view))

    async def _improvise(self, after: float) -> None:
        if (index := self.last_improvisation) is None:
            return
        studio = self.visit.studio
        solo = await asyncio.to_thread(solo_at, self.view.events, index, self.harmony, studio.feel)
        studio.clips.add(solo.phrase)  # it renders while the card's chord rings
        await asyncio.sleep(after)
        self.solo, self.lingering = solo, False
        self.visit.sound.play(solo.phrase)
        clock = asyncio.get_running_loop().time
        began = clock()
        for bar in range(len(solo.bars)):
            self.solo_bar = bar
            await asyncio.sleep(began + (bar + 1) * solo.seconds_per_bar - clock())
        self.solo = None
