"""Any registered game, at as many tables as the class needs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pkgutil import resolve_name
from random import Random, SystemRandom
from typing import Any

from woodshed.classroom.activities.activity import (
    Activity,
    ActivityHandle,
    RoomContext,
    TableGroup,
    bot_level,
)
from woodshed.classroom.activities.table_chords import ChordFollower
from woodshed.classroom.attendance import Attendee, Unwatch
from woodshed.classroom.goal import Effort
from woodshed.classroom.registry import Setup, SetupChoice
from woodshed.errors import WoodshedError
from woodshed.lessons.lesson import Lesson
from woodshed.play.game import BOT_LEVELS
from woodshed.play.plan import Player
from woodshed.play.registry import GAMES, kind_of, replay
from woodshed.play.seat_handle import SeatHandle
from woodshed.play.table import RefusedError, Table
from woodshed.progress.report import levels
from woodshed.store.classes import ClassError
from woodshed.store.meetings import SavedActivity, moves_made
from woodshed.store.record import Record
from woodshed.theory.chord import Chord

STAND_IN_AFTER = 20  # seconds offline, which is longer than a reload takes
AGAIN_AFTER = 15  # seconds that the first to ask for another game waits for the rest


def share_out(
    people: Sequence[int], size: int, chance: Random, levels: Mapping[int, float] | None = None
) -> list[list[int]]:
    """Onto as few tables as will do, evenly, so that nobody is left alone with the bots.

    With levels, like sits with like.
    """
    order = chance.sample(people, len(people))
    if levels is not None:
        order.sort(key=lambda person: levels.get(person, 0.5))
    count = -(-len(order) // size)
    groups = [order[len(order) * n // count : len(order) * (n + 1) // count] for n in range(count)]
    # A table's number must not tell the class who is weakest.
    return [chance.sample(group, len(group)) for group in chance.sample(groups, count)]


class TablesActivity(Activity):
    """A class shared out among tables of one game.

    Tables are numbered from 1, and a table keeps its number from one game to the next.

    Dealing them all at once would hold up the server. So the class is shared out at the start,
    and each table is dealt when one of its students first looks for it, or else at a tick.
    """

    dashboard_part = "woodshed.ui.classroom.tables:TablesPart"

    def __init__(self, context: RoomContext, saved: SavedActivity) -> None:
        super().__init__(context, saved)
        games = () if self.ended else self._state.get("games", ())
        self.tables = {
            number: context.open_tables.table(game) for number, game in enumerate(games, 1)
        }
        self._undealt: list[list[int]] = []  # each table's people
        self._unwatch: dict[int, Unwatch] = {}
        self._heard: dict[int, int] = {}  # the version, by table number
        self._missed_since: dict[int, float] = {}  # by person
        self._ready_since: dict[int, float] = {}  # for another game, by person
        self._chords: dict[int, ChordFollower] = {}  # by table number
        self._is_marked: bool | None = None  # whether the game's turns are, once one is dealt

    @classmethod
    def choices(cls, setup: Setup, lesson: Lesson, headphones: bool) -> list[SetupChoice]:
        game, ways = GAMES[setup.kind], {False: "At random", True: "By level"}
        sizes, options = {n: str(n) for n in game.seats}, _game_options(setup)
        return [
            SetupChoice("table_size", "Seats at a table", sizes, _table_size(setup)),
            SetupChoice("by_level", "Fill the tables", ways, setup.by_level),
            bot_level(setup, BOT_LEVELS),
            *(
                SetupChoice(name, title, labels, options[name], folded=True)
                for name, (title, labels) in game.class_options.items()
            ),
        ]

    @classmethod
    def warm_up(cls, setup: Setup, lesson: Lesson) -> None:
        game = GAMES[setup.kind]
        replay(game.deal(lesson, tuple(map(str, range(game.seats[0]))), Random()))
        for name in filter(None, (game.screens, game.music)):
            resolve_name(name)

    @property
    def skill(self) -> str:
        return GAMES[self.setup.kind].answer_skill(self.lesson)

    @property
    def unfinished(self) -> int:
        playing = (t for t in self.tables.values() if t.version and t.to_play is not None)
        return sum(len(self.seated_at(table)) for table in playing)

    def handle_for(self, student: Attendee, check: Callable[[], None]) -> "TablesHandle":
        return TablesHandle(self, student, check)

    def progress(self, student: Attendee) -> tuple[str, float]:
        table = self.table_numbered(self.number_of(student))
        if not table or (seat := table.seat_of(student.id)) is None:
            return "", 0
        if seat in table.away:
            return "a bot stands in", 0
        score = table.scores[seat]
        waited = table.waited if seat == table.to_play and not table.paused else 0
        return f"{score} {'point' if score == 1 else 'points'}".replace("-", "−"), waited

    def groups(self) -> list[TableGroup]:
        return [
            TableGroup(number, seated, len(table.seats) - len(seated), table.to_play is None)
            for number, table in self.tables.items()
            if (seated := tuple(self.seated_at(table).values()))
        ]

    def table_numbered(self, number: int | None) -> Table | None:
        return self.tables.get(number or 0)

    def latest_chords(self) -> dict[int, Chord]:
        for number, table in self.tables.items():
            if number not in self._chords or self._chords[number].table is not table:
                self._chords[number] = ChordFollower(table)
        return {n: chord for n in self.tables if (chord := self._chords[n].latest())}

    def effort(self) -> Effort:
        """Where the game marks nothing, every turn counts."""
        if self._is_marked is None and self.tables:
            self._is_marked = _marks_turns(self.tables[1].record)
        effort = super().effort()
        if self._is_marked is False:
            turns = moves_made(self._database, self.id)
            return Effort("turns played at our tables", turns, effort.students)
        return effort

    def number_of(self, student: Attendee) -> int | None:
        seated = (n for n, table in self.tables.items() if table.seat_of(student.id) is not None)
        return next(seated, None)

    def seated_at(self, table: Table) -> dict[int, Attendee]:
        """By seat."""
        present = self._attendance.students
        people = enumerate(seat.person_id for seat in table.seats)
        return {seat: present[who] for seat, who in people if who is not None and who in present}

    def is_ready(self, student: Attendee) -> bool:
        return student.id in self._ready_since

    def prepare(self) -> None:
        self.tables, self._undealt = self._shared_out()

    def deal_for(self, student: Attendee) -> bool:
        """Deals their table, if it has yet to be. Says whether it did."""
        if group := self._group_of(student):
            self._deal_group(group)
        return bool(group)

    def reshuffle(self) -> None:
        """Everyone to a new table and a new game."""
        with self._database.transaction():
            tables, undealt = self._shared_out()
        for number in self.tables:
            self._shut(number)
        self.tables, self._undealt = tables, undealt
        self.run()
        self._context.tell_everyone()

    def run(self) -> None:
        for number, table in self.tables.items():
            self._open(number, table)
            # A crash may have come between two steps of seating someone, or of removing them.
            for seat in set(range(len(table.seats))) - self.seated_at(table).keys():
                if not table.seats[seat].bot:
                    table.vacate(seat)
        for student in self._attendance.students.values():
            if not self._group_of(student):
                self.follow(student)

    def tick(self) -> None:
        now, students = self._context.clock(), self._attendance.students
        if self._undealt:
            self._deal_group(self._undealt[0])
        elif sum(len(self.seated_at(table)) for table in self.tables.values()) < len(students):
            for student in students.values():  # the disk refused to seat one
                self.follow(student)
        for number, table in list(self.tables.items()):
            self._update_stand_ins(table)
            online = [student for student in self.seated_at(table).values() if student.online]
            asked = [self._ready_since[s.id] for s in online if self.is_ready(s)]
            if asked and (len(asked) == len(online) or now - min(asked) >= AGAIN_AFTER):
                self.deal_again(number)

    def follow(self, student: Attendee) -> None:
        self.deal_for(student)
        table = self.tables[self.number_of(student) or self._seat_latecomer(student)]
        seat = table.seat_of(student.id)
        assert seat is not None
        if table.record.players[seat] != student.name:
            table.rename(seat, student.name)
        if table.seats[seat].help != self.help_for(student):
            table.set_help(seat, self.help_for(student))
        self._update_stand_ins(table)

    def dismiss(self, student: Attendee) -> None:
        self._ready_since.pop(student.id, None)
        for table in self.tables.values():
            if (seat := table.seat_of(student.id)) is not None:
                table.vacate(seat)
                self._update_stand_ins(table)

    def hand_over(self, giver: Attendee, taker: Attendee) -> None:
        if number := self.number_of(giver):
            table = self.tables[number]
            seat, misses = table.seat_of(giver.id) or 0, table.misses
            table.vacate(seat)
            self._sit(taker, table, seat)
            table.misses = misses  # or their next try would be a second first one

    def pause(self, paused: bool) -> None:
        super().pause(paused)
        self._missed_since.clear()
        for table in self.tables.values():
            table.pause(paused)

    def stop(self) -> None:
        super().stop()
        for number in self.tables:
            self._shut(number)

    def ask_again(self, student: Attendee) -> None:
        self.check_open()
        if self._table(self.number_of(student)).to_play is not None:
            raise RefusedError("This game is not over yet")
        self._ready_since.setdefault(student.id, self._context.clock())
        student.pages.tell()

    def deal_again(self, number: int) -> None:
        with self._database.transaction():
            table = self._context.open_tables.rematch(self._table(number))
            self._save_as(number, table)
        self._open(number, table)

    def move(self, student: Attendee, number: int | None) -> None:
        """To a bot's seat at that table, or with no number to a new one."""
        if number is not None and number == self.number_of(student):
            return
        if number is not None and not _bot_seats(self._table(number)):
            raise ClassError(f"Table {number} is full: swap two students instead")
        self.dismiss(student)
        if number is None:
            self._new_table(student)
        else:
            self._sit(student, self.tables[number], _bot_seats(self.tables[number])[0])

    def swap(self, one: Attendee, other: Attendee) -> None:
        """Each takes over the other's hand and score."""
        first, second = (self._table(self.number_of(student)) for student in (one, other))
        here, there = first.seat_of(one.id), second.seat_of(other.id)
        if first is not second and here is not None and there is not None:
            self.dismiss(one)
            self.dismiss(other)
            self._sit(one, second, there)
            self._sit(other, first, here)

    def _table(self, number: int | None) -> Table:
        if self.ended or number is None or number not in self.tables:
            raise ClassError("That table is no longer playing")
        return self.tables[number]

    def _shared_out(self) -> tuple[dict[int, Table], list[list[int]]]:
        """The first table is dealt, so that a lesson that cannot be played is refused at once."""
        known = levels(self._database, self._attendance.class_id) if self.setup.by_level else None
        groups = share_out(
            list(self._attendance.students), _table_size(self.setup), SystemRandom(), known
        )
        tables = [
            self._deal([self._attendance[person] for person in group]) for group in groups[:1]
        ]
        self._save(games=[table.id for table in tables])
        return dict(enumerate(tables, 1)), groups[1:]

    def _group_of(self, student: Attendee) -> list[int] | None:
        return next((group for group in self._undealt if student.id in group), None)

    def _deal_group(self, group: list[int]) -> None:
        present = [
            self._attendance[person] for person in group if person in self._attendance.students
        ]
        if students := [student for student in present if not self.number_of(student)]:
            self._update_stand_ins(self.tables[self._new_table(*students)])
        self._undealt.remove(group)

    def _deal(self, students: Sequence[Attendee]) -> Table:
        setup, bots = self.setup, _table_size(self.setup) - len(students)
        return self._context.open_tables.deal(
            setup.kind,
            GAMES[setup.kind].with_options(
                replace(self.lesson, timer=setup.timer), _game_options(setup)
            ),
            [*(Player(s.name, person_id=s.id) for s in students), *[Player(bot=setup.bot)] * bots],
            [*map(self.help_for, students), *[setup.help] * bots],
            self.id,
        )

    def _seat_latecomer(self, student: Attendee) -> int:
        """In a bot's seat beside other students, if there is one, and best in a game under way."""
        spare = {n: t for n, t in self.tables.items() if _bot_seats(t) and self.seated_at(t)}
        if not spare:
            return self._new_table(student)
        number = min(spare, key=lambda n: (spare[n].to_play is None, -len(_bot_seats(spare[n]))))
        self._sit(student, spare[number], _bot_seats(spare[number])[0])
        return number

    def _new_table(self, *students: Attendee) -> int:
        empty = (number for number, table in self.tables.items() if not self.seated_at(table))
        number = next(empty, len(self.tables) + 1)
        with self._database.transaction():
            table = self._deal(students)
            self._save_as(number, table)
        self._open(number, table)
        return number

    def _sit(self, student: Attendee, table: Table, seat: int) -> None:
        table.sit(seat, student.id, student.name, self.help_for(student))
        student.pages.tell()

    def _save_as(self, number: int, table: Table) -> None:
        self._save(games=[each.id for each in (self.tables | {number: table}).values()])

    def _open(self, number: int, table: Table) -> None:
        if number in self._unwatch:
            self._shut(number)
        self.tables[number], self._heard[number] = table, table.version
        self._unwatch[number] = table.watch(partial(self._hear, number))
        table.driver.listeners.add(self._context.warn)
        table.pause(self.paused)
        for student in self.seated_at(table).values():
            self._ready_since.pop(student.id, None)
        self._context.tell_some(self.seated_at(table).values())

    def _shut(self, number: int) -> None:
        if unwatch := self._unwatch.pop(number, None):
            unwatch()
        self.tables[number].driver.stop()
        self.tables[number].pause()

    def _hear(self, number: int) -> None:
        if self._heard[number] != (table := self.tables[number]).version:
            self._heard[number] = table.version
            self._context.moved(number, table)

    def _update_stand_ins(self, table: Table) -> None:
        """A bot stands in only while someone is waiting: if the Wi-Fi fails, no game runs on."""
        now, seated = self._context.clock(), self.seated_at(table)
        attended = any(student.online for student in seated.values())
        for seat, student in seated.items():
            if student.online or self.paused or not attended:
                self._missed_since.pop(student.id, None)
            elif now - self._missed_since.setdefault(student.id, now) >= STAND_IN_AFTER:
                table.stand_in(seat)
            if student.online:
                table.stand_in(seat, False)
        # Nor may the turn timer count a miss against someone who cannot see the question.
        asked = None if table.to_play is None else seated.get(table.to_play)
        if attended and (not asked or asked.online or table.bot_to_play):
            table.driver.start()
        else:
            table.driver.stop()


class TablesHandle(ActivityHandle[TablesActivity]):
    """One student's hold on whichever seat they have."""

    @property
    def number(self) -> int | None:
        """Of their table."""
        self.get_ready()
        return self._activity.number_of(self._student)

    @property
    def stage(self) -> object:
        return self._token(self._activity.table_numbered(self.number))

    @property
    def wants_another_game(self) -> bool:
        return self._activity.is_ready(self._student)

    def get_ready(self) -> bool:
        self._check()
        return self._activity.deal_for(self._student)

    def seat(self) -> SeatHandle | None:
        table = self._activity.table_numbered(self.number)
        return SeatHandle(table, self._token(table)) if table else None

    def ask_for_another_game(self) -> None:
        self._check()
        self._activity.ask_again(self._student)

    def _token(self, table: Table | None) -> str | None:
        return table.seats[table.seat_of(self._student.id) or 0].token if table else None


def _marks_turns(record: Record) -> bool:
    kind = kind_of(record)
    game = kind.start(record)
    try:
        return kind.judge_for(record)(game.view(game.to_play), game.legal_moves()[0]) is not None
    except WoodshedError:  # it wants more than the move, to mark that
        return True


def _table_size(setup: Setup) -> int:
    seats = GAMES[setup.kind].seats
    return max(seats[0], min(seats[-1], setup.table_size))


def _game_options(setup: Setup) -> dict[str, Any]:
    game = GAMES[setup.kind]
    usual = {name: next(iter(labels)) for name, (_, labels) in game.class_options.items()}
    chosen = {**usual, **game.class_defaults, **setup.own}
    return {name: chosen[name] for name in usual}


def _bot_seats(table: Table) -> list[int]:
    return [number for number, seat in enumerate(table.seats) if seat.bot]
