"""A lesson's steps, one at a time: words, a staff to see and hear, and a piano to try."""

import re

import flet as ft

from woodshed.lessons.lesson import Lesson
from woodshed.music.chords import broken, in_parts, in_turn, struck
from woodshed.path.step_try import StepTry
from woodshed.theory.display import Display
from woodshed.theory.four_parts import in_four_parts
from woodshed.theory.keys import written_signature
from woodshed.theory.notes import written
from woodshed.theory.voicing import Placed
from woodshed.ui.keys.keys import KeyEvent, Keys
from woodshed.ui.keys.piano import RIGHT, WRONG, Light, height_to_play, one_row_for, piano
from woodshed.ui.practice.pieces import full_page, paper, width_for
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import CENTRE, described, stacked
from woodshed.ui.widgets.buttons import Action, button, tappable
from woodshed.ui.widgets.chrome import top_bar
from woodshed.ui.widgets.counting import named_row
from woodshed.ui.widgets.staves import figured_row
from woodshed.ui.widgets.words import bold, text

# A step with such words needs the keys in sight, even for someone who has chosen a fretboard.
_OF_THE_PIANO = re.compile(r"(?i)(black|white) keys?|keys? (to the )?(left|right)|piano|keyboard")


class StepsScreen(Screen):
    """The steps. Any of them can be passed over."""

    number = 0

    def __init__(
        self,
        session: PageSession,
        lesson: Lesson,
        back: str,
        finish: Action,
        person_id: int | None = None,
    ) -> None:
        super().__init__(session)
        self._chosen = session.display_for(person_id, lesson.display)
        self._lesson, self._steps = lesson, lesson.teaching.steps
        self._back, self._finish = back, finish
        self._keys = Keys(self.session, self._hear_key, typed=True)
        self._try = StepTry(self._steps[0])

    def display(self) -> Display:
        """Their words name the notes in English, at concert pitch, so the pictures do too."""
        step, chosen = self._try.step, self._chosen
        is_about_keys = _OF_THE_PIANO.search(f"{step.say} {step.ask}")
        fretboard = {} if is_about_keys else {"fretboard": chosen.fretboard, "hand": chosen.hand}
        return Display.of({"clef": self._lesson.display.get("clef")}, fretboard)

    def enter(self) -> None:
        self._keys.open()
        self._play(self._try.step.shown)

    def leave(self) -> None:
        self._keys.close()

    def press(self, key: str, shift: bool) -> None:
        if key == "Arrow Right":
            self._next()
        elif key == "Arrow Left" and self.number:
            self._turn_to(self.number - 1)

    def draw(self) -> ft.Control:
        session, title = self.session, self._lesson.title
        wide, width, step = session.frame.wide, width_for(session), self._try.step
        # A second row, for a second octave, is hard to count on.
        row = None if wide else one_row_for([n.midi for n in (*self._try.marked, *step.find)])
        keys_height = height_to_play(170 if wide else 128 if row else 168, session.frame)
        size = 21 if wide else 16
        line_width = width - (72 if wide else 22)
        lines = 1 + int(len(step.say) * size * 0.47 / (line_width - 10))
        room = session.frame.height - keys_height - 1.2 * size * lines - (262 if wide else 222)
        words = text(step.say, size, theme.INK, text_align=ft.TextAlign.CENTER, width=line_width)
        body = stacked(
            [
                self._progress(),
                paper([ft.Semantics(live_region=True, content=words), self._staff(width, room)]),
                self._task(),
                piano(self._keys, width, keys_height, self._lights(), row),
                self._buttons(),
            ],
            10 if wide else 6,
        )
        place = f"Step {self.number + 1} of {len(self._steps)}"
        return full_page(session, top_bar(session, title, place, self._back), body)

    def _progress(self) -> ft.Control:
        bars: list[ft.Control] = [
            ft.Container(
                expand=True,
                height=8,
                border_radius=3,
                bgcolor=theme.ACCENT if number <= self.number else theme.LINE,
            )
            for number in range(len(self._steps))
        ]
        return ft.Row(bars, spacing=4)

    def _staff(self, width: float, room: float) -> ft.Control:
        step, found = self._try.step, self._try.found
        is_new = not set(step.find) <= set(step.shown)
        places: list[list[Placed]]
        if step.is_chord:
            places = [list(step.shown), *[found] * is_new]
        else:
            places = [[placed] for placed in step.shown]
            places += [[placed] * (placed in found) for placed in step.find if is_new]
        names = [written(tuple(placed.note for placed in place)) or "?" for place in places]
        if step.figures:
            row = figured_row(step.figures, width - 28, max(60, min(300, room)))
            label = f"Hear {', '.join(figure.numeral for figure in step.figures)}"
        else:
            height, sharps = max(60, min(230, room)), written_signature(step.key)
            row = named_row(places, names, width - 28, height, sharps)
            label = f"Hear {written(tuple(placed.note for placed in step.shown))}"
        heard = tappable(row, label, lambda: self._play(step.shown))
        return ft.Container(heard, expand=True, alignment=CENTRE)

    def _task(self) -> ft.Control:
        is_done, wide, words = self._try.is_done, self.session.frame.wide, self._try.remark
        ink = theme.INK if is_done else theme.TEXT
        icon = ft.Icon(ft.Icons.CHECK_CIRCLE if is_done else ft.Icons.TOUCH_APP, color=ink, size=24)
        box = ft.Container(
            ft.Row([icon, bold(words, 19 if wide else 15, ink, expand=True)], spacing=10),
            height=58 if wide else 56,
            padding=ft.Padding.symmetric(horizontal=12),
            border_radius=14,
            bgcolor=RIGHT if is_done else theme.RAISED,
        )
        return described(words, box, container=True, live_region=True)

    def _lights(self) -> dict[int, Light]:
        tried = self._try
        lit = {placed.midi: Light(placed.note.pretty) for placed in tried.marked}
        lit |= {key: Light(str(count), theme.CREAM) for key, count in tried.counted.items()}
        lit |= {placed.midi: Light("?", theme.BRASS) for placed in tried.pointed_out}
        lit |= {placed.midi: Light(placed.note.pretty, RIGHT) for placed in tried.found}
        return lit if tried.stray is None else {tried.stray: Light("×", WRONG)} | lit

    def _buttons(self) -> ft.Control:
        once = self.session.once
        back = once(lambda: self._turn_to(self.number - 1)) if self.number else None
        is_done = self._try.is_done
        onward = button(
            "Next" if is_done else "Skip",
            once(self._next),
            primary=is_done,
            expand=True,
            autofocus=is_done,
            key=f"{self.number} {is_done}",  # a new button, so that it takes the focus
        )
        return ft.Row([button("Previous", back, expand=True), onward], spacing=6)

    def _hear_key(self, event: KeyEvent) -> None:
        if event.down:
            self._try.press(event.pitch)
            self.notify()

    def _play(self, notes: tuple[Placed, ...]) -> None:
        keys = [placed.midi for placed in notes]
        if figures := self._try.step.figures:
            self.session.sound.play(in_parts(in_four_parts(figures)))
        elif self._try.step.is_chord:
            self.session.sound.play(in_turn([broken(keys), struck(keys)], gap=0.08))
        else:
            self.session.sound.play(in_turn((struck([key], length=0.45) for key in keys), gap=0))

    def _next(self) -> None:
        if self.number + 1 < len(self._steps):
            self._turn_to(self.number + 1)
        else:
            self._finish()

    def _turn_to(self, number: int) -> None:
        self._try, self.number = StepTry(self._steps[number]), number
        self._play(self._try.step.shown)
