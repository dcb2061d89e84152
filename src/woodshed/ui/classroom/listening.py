"""Listen together, on a student's device and on the projector."""

from collections import Counter
from functools import partial
from typing import Any

import flet as ft

from woodshed.classroom.activities.listening import ListeningQuiz
from woodshed.classroom.activities.quiz import Phase, QuizView
from woodshed.theory.parts import as_read
from woodshed.ui.classroom.pieces import (
    COLOURS,
    GOOD,
    MIDDLE,
    announced,
    middle,
    narrow_page,
    note,
    spotlit,
)
from woodshed.ui.classroom.quiz import ProjectedQuiz, QuizScreen, step_button
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import centred, flowing
from woodshed.ui.widgets.buttons import button, tappable
from woodshed.ui.widgets.chrome import BAR_HEIGHT, top_bar
from woodshed.ui.widgets.notes import chord_tile
from woodshed.ui.widgets.words import bold, display, text

# Each choice has a sign as well as a colour, and they match those on the projector.
_SIGNS = (
    ft.Icons.FAVORITE,
    ft.Icons.WB_SUNNY,
    ft.Icons.PARK,
    ft.Icons.WATER_DROP,
    ft.Icons.NIGHTLIGHT,
    ft.Icons.STAR,
)


def _choice_name(spoken: str) -> str:
    """With a capital, unless it starts with a numeral, whose case means something."""
    return spoken if "–" in spoken else spoken[:1].upper() + spoken[1:]


class ListeningScreen(QuizScreen):
    """Offers the answers to choose from, and then says how the student did."""

    def draw_question(self, seen: QuizView) -> ft.Control:
        session, choices = self.session, self.quiz.question()
        title = f"Question {seen.number}"
        bar = self.subtitle.shown(lambda subtitle: top_bar(session, title, subtitle, None))
        if seen.phase == Phase.ASKING and seen.response is None:
            return spotlit(bar, self._choices(seen.number, choices))
        return narrow_page(session, bar, self._outcome(seen, choices))

    def press(self, key: str, shift: bool) -> None:
        for number, response in enumerate(self.quiz.question(), 1):
            if key == str(number):
                self.send(self.quiz.view().number, response)

    def _choices(self, number: int, choices: dict[str, str]) -> ft.Control:
        frame = self.session.frame
        across = 1 if len(choices) <= 3 and not frame.wide else 2 if len(choices) == 4 else 3
        across = across if frame.wide else min(2, across)
        rows, room = -(-len(choices) // across), min(960, frame.width - 24)
        width = int((room - 10 * (across - 1)) / across)
        height = min(190, (frame.height - BAR_HEIGHT - 80) / rows - 10)
        tiles = []
        for (response, spoken), sign, colour in zip(choices.items(), _SIGNS, COLOURS, strict=False):
            name = middle(display(_choice_name(spoken), 28 if width > 250 else 20, theme.INK))
            face = centred([ft.Icon(sign, size=36, color=theme.INK), name], 4)
            send = partial(self.send, number, response)
            size: dict[str, Any] = {"width": width, "height": height}
            tiles.append(
                tappable(face, _choice_name(spoken), send, colour, theme.OUTLINE, 18, 8, **size)
            )
        grid = flowing(tiles, 10, width=room, alignment=ft.MainAxisAlignment.CENTER)
        return centred([display("What do you hear?", 24), grid], 14)

    def _outcome(self, seen: QuizView, choices: dict[str, str]) -> list[ft.Control]:
        verdict = seen.verdict
        if verdict:
            icon, colour = ft.Icons.CHECK, GOOD
            if not verdict.correct:
                icon, colour = ft.Icons.CLOSE, theme.CARD_COLOURS["red"]
            headline = self.praise() if verdict.correct else "Not this time"
            detail = middle(text(verdict.explanation, 18))
        elif seen.response is None:
            icon, colour, headline = ft.Icons.TIMER_OFF, theme.CREAM, "No answer this time"
            detail = middle(note("The answer is on the projector.", 18))
        else:
            index = list(choices).index(seen.response)
            icon, colour, headline = _SIGNS[index], COLOURS[index], "Your answer is in"
            detail = middle(note(f"You chose {choices[seen.response]}.", 18))
        sign = ft.Container(
            ft.Icon(icon, size=56, color=theme.INK), bgcolor=colour, padding=18, border_radius=46
        )
        parts = [centred([sign]), announced(middle(display(headline, 32))), detail]
        if verdict and (chord := verdict.example):
            hear = partial(self.session.sound.play_chord, chord)
            parts.append(centred([chord_tile(as_read(chord), 170, hear)]))
        return parts


class ProjectedListening(ProjectedQuiz[ListeningQuiz]):
    """Plays the question, and then shows how many chose each answer."""

    _heard: object = None

    def draw(self) -> ft.Control:
        session, quiz, question = self.session, self.quiz, self.quiz.question
        unit, play = min(1.0, self.frame.height / 680, self.frame.width / 680), session.sound.play
        if quiz.phase == Phase.ASKING:
            picture: ft.Control = ft.Icon(ft.Icons.HEARING, size=170 * unit, color=theme.ACCENT)
            words = [
                display(question.prompt, 50 * unit),
                self.turnout.shown(partial(note, size=28 * unit)),
            ]
        else:
            picture = chord_tile(question.chord, 230 * unit, partial(play, question.phrase()))
            words = [display(self.verdict(), 50 * unit), text(question.solution, 28 * unit)]
            words += [bold(leaders, 22 * unit, theme.ACCENT)] if (leaders := self.leaders()) else []
        said = ft.Column(words, spacing=6, tight=True, expand=True, expand_loose=True)
        heading = ft.Row([picture, said], spacing=36 * unit, alignment=MIDDLE)
        if not session.frame.wide:
            heading = flowing(
                [picture, ft.Column(words, spacing=6, tight=True)], 12, alignment=MIDDLE
            )
        actions = [
            button("Hear it together", partial(play, question.phrase()), ft.Icons.PLAY_ARROW),
            button(
                f"Hear it {question.second_way.lower()}",
                partial(play, question.phrase(True)),
                ft.Icons.TRENDING_UP,
            ),
            step_button(session, quiz),
        ]
        top = ft.Container(
            heading,
            height=300 * unit if session.frame.wide else None,
            padding=ft.Padding.symmetric(horizontal=32),
            alignment=ft.Alignment.CENTER,
        )
        body = centred(
            [top, self._choices(unit), flowing(actions, 12, alignment=MIDDLE)], 18 * unit
        )
        title = f"Question {quiz.number} of {quiz.setup.questions}"
        return self.over_the_goal(spotlit(self.bar(title, quiz.lesson.title), body))

    def keep_up(self) -> None:
        if self._heard != (now := (self.quiz.number, self.quiz.phase)) and not self.quiz.paused:
            self._heard = now
            self.session.sound.play(self.quiz.question.phrase())

    def _choices(self, unit: float) -> ft.Control:
        """Once the answer is shown, a tap plays it and then that choice, to compare."""
        quiz, question = self.quiz, self.quiz.question
        given = Counter(vote.response for vote in quiz.votes.values())
        width = max(100, min(280, (self.session.frame.width - 60) / len(question.options) - 12))
        tiles = []
        for (response, spoken), sign, colour in zip(
            question.options.items(), _SIGNS, COLOURS, strict=False
        ):
            label = _choice_name(spoken)
            parts: list[ft.Control] = [
                ft.Icon(sign, size=44 * unit, color=theme.INK),
                middle(display(label, min(30 * unit, width / 8), theme.INK)),
            ]
            compare = None
            if quiz.phase != Phase.ASKING:
                right = quiz.mark(response).correct
                mark = ft.Icon(
                    ft.Icons.CHECK if right else ft.Icons.CLOSE, size=36 * unit, color=theme.INK
                )
                parts.append(
                    ft.Row([mark, display(str(given[response]), 36 * unit, theme.INK)], tight=True)
                )
                label = f"{given[response]} chose {label}: {'right' if right else 'wrong'}"
                colour = GOOD if right else theme.DULL_CREAM
                compare = partial(self.session.sound.play, question.comparison(response))
            size: dict[str, Any] = {"width": width, "height": 190 * unit}
            tiles.append(
                tappable(centred(parts, 4), label, compare, colour, theme.OUTLINE, 20, 8, **size)
            )
        return flowing(tiles, 12, alignment=MIDDLE)
