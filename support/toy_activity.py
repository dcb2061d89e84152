"""Find the Note, a class activity that src/ knows nothing of.

The projector shows each of the lesson's chords in turn, and all pick its root or top note.
"""

from functools import partial

import flet as ft

from woodshed.classroom.activities.quiz import Phase, Quiz
from woodshed.classroom.registry import ActivityKind, SetupChoice
from woodshed.play.game import Verdict
from woodshed.ui.classroom.quiz import ProjectedQuiz, QuizScreen, step_button
from woodshed.ui.widgets.buttons import button
from woodshed.ui.widgets.words import text

_WANTED = {0: "root", -1: "top note"}  # by its place in the chord

KIND = ActivityKind(
    name="find-the-note",
    title="Find the Note",
    about="Everyone picks one note of the chord on the projector.",
    icon="SEARCH",
    activity="support.toy_activity:FindTheNote",
    student_screen="support.toy_activity:StudentsScreen",
    projector_screen="support.toy_activity:ProjectorsScreen",
    has_help=False,
)


class FindTheNote(Quiz):
    @classmethod
    def choices(cls, setup, lesson, headphones):
        labels = {place: f"The {name}" for place, name in _WANTED.items()}
        return [SetupChoice("wanted", "Find", labels, setup.own.get("wanted", 0))]

    @property
    def chord(self):
        return self.lesson.chords[self.number - 1]

    @property
    def wanted(self):
        return self.setup.own.get("wanted", 0)

    def for_students(self):
        return sorted(map(str, self.chord.notes))

    def mark(self, response):
        right = str(self.chord.notes[self.wanted])
        return Verdict(
            response == right, "find", (self.chord.symbol,), f"It was {right}.", self.chord
        )

    def _go_on(self):
        self._enter(Phase.ASKING if self.number < len(self.lesson.chords) else Phase.OVER)


class StudentsScreen(QuizScreen):
    def draw_question(self, seen):
        if seen.verdict:
            said = self.praise() if seen.verdict.correct else seen.verdict.explanation
            return self.framed(text(said, 24))
        if seen.response:
            return self.framed(text(f"You picked {seen.response}", 24))
        send = partial(self.send, seen.number)
        return self.framed(*(button(f"Pick {n}", partial(send, n)) for n in self.quiz.question()))


class ProjectorsScreen(ProjectedQuiz[FindTheNote]):
    def draw(self):
        quiz = self.quiz
        asking = f"Find the {_WANTED[quiz.wanted]} of {quiz.chord.symbol}"
        words = asking if quiz.phase == Phase.ASKING else self.verdict()
        return ft.Column(
            [self.bar(quiz.title, ""), text(words, 40), step_button(self.session, quiz)]
        )

    def keep_up(self):
        """It makes no sound."""
