"""The teacher's button that moves a question on."""

from functools import partial
from typing import Any

import flet as ft

from woodshed.classroom.quiz import Phase, Quiz
from woodshed.ui.visit import Visit
from woodshed.ui.widgets.buttons import button


def step_button(visit: Visit, quiz: Quiz, **more: Any) -> ft.Control:
    step = visit.once(partial(quiz.step, quiz.number, quiz.phase))
    if quiz.phase == Phase.ASKING:
        return button("Show the answer", step, ft.Icons.VISIBILITY, **more)
    return button(
        "Next", step if quiz.phase == Phase.SHOWING else None, ft.Icons.ARROW_FORWARD, True, **more
    )
