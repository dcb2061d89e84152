"""A student's handle on a room. Their screen holds nothing else, and every action is checked."""

from collections.abc import Callable

from woodshed.classroom.roll import Student
from woodshed.classroom.room import Room
from woodshed.classroom.watchers import Unwatch


class Desk:
    def __init__(self, room: Room, student: Student) -> None:
        self._room, self._student, self._device = room, student, student.device

    @property
    def valid(self) -> bool:
        """Not once the class has ended, the student is removed, or their seat has moved device."""
        student = self._room.roll.students.get(self._student.id)
        return not self._room.closed and student is self._student and student.device == self._device

    @property
    def person_id(self) -> int:
        return self._student.id

    @property
    def name(self) -> str:
        return self._student.name

    @property
    def class_name(self) -> str:
        return self._room.name

    def attend(self, watcher: Callable[[], None]) -> Unwatch:
        """The student is online, and the watcher hears of changes, until the result is called."""
        unwatch = self._student.pages.add(watcher)
        self._room.follow(self._student)

        def leave() -> None:
            unwatch()
            self._room.follow(self._student)

        return leave
