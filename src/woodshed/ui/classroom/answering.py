"""A student's part in a question that is put to everyone."""

import math
from contextlib import suppress

import flet as ft

from woodshed.classroom.desk import Ballot, Desk
from woodshed.classroom.quiz import Phase
from woodshed.play.table import StaleViewError
from woodshed.ui.classroom.pieces import Live
from woodshed.ui.classroom.waiting import waiting_page
from woodshed.ui.visit import Screen, Visit
from woodshed.ui.widgets.words import counted


class Answering(Screen):
    def __init__(self, visit: Visit, desk: Desk) -> None:
        super().__init__(visit)
        self.desk = desk
        self.subtitle = Live(visit, self._time_or_name)

    def draw_question(self, ballot: Ballot) -> ft.Control:
        raise NotImplementedError

    def enter(self) -> None:
        self.visit.start(self.subtitle.follow(0.5))

    def draw(self) -> ft.Control:
        if self.desk.activity_id is None or not self.desk.valid:
            return ft.Container()  # the page is about to move on
        ballot = self.desk.ballot()
        over = ballot.phase == Phase.OVER
        return waiting_page(self.visit, self.desk) if over else self.draw_question(ballot)

    def send(self, number: int, response: str) -> None:
        with suppress(StaleViewError):  # a second tap, or a late one
            self.desk.answer(number, response)

    def praise(self) -> str:
        marks = self.desk.marks()
        return f"Right! {marks.streak} in a row" if marks and marks.streak > 2 else "Right!"

    def _time_or_name(self) -> str:
        seconds = self.desk.seconds_left
        return (
            self.desk.name if seconds is None else f"{counted(math.ceil(seconds), 'second')} left"
        )
