"""A screen that shows another, and passes on all that happens to it."""

from woodshed.ui.visit import Screen, Visit


class Host(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.part = Screen(visit)
        self.paused = False

    def enter(self) -> None:
        self.part.enter()

    def leave(self) -> None:
        self.part.leave()

    def press(self, key: str, shift: bool) -> None:
        if not self.paused:
            self.part.press(key, shift)
